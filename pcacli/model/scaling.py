"""Scaling decides what each indicator is divided by. Only this module knows the kinds of scaling."""

import numpy as np

from pcacli.arrays import Floats
from pcacli.options import FitOptions
from pcacli.stats.moments import Moments

# Each kind of scaling divides by this power of the standard deviation.
_POWERS = {"standardized": 1.0, "pareto": 0.5, "centred": 0.0}


def scaling(options: FitOptions) -> str:
    if options.covariance:
        return "centred"
    return "pareto" if options.pareto else "standardized"


def scale_from_sd(sd: Floats, options: FitOptions) -> Floats:
    return np.where(sd > 0, sd, 1) ** _POWERS[scaling(options)]


def scale_from_moments(moments: Moments, options: FitOptions, n_levels: int = 0) -> Floats:
    """Return the divisors. The last `n_levels` columns are levels, which FAMD divides by the root of their share."""
    ddof = options.ddof
    scale = scale_from_sd(moments.sd(ddof), options)
    if n_levels:
        shares = moments.mean[-n_levels:]
        scale[-n_levels:] = np.where(shares > 0, np.sqrt(shares.clip(0) * moments.count / (moments.count - ddof)), 1)
    return scale
