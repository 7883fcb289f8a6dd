"""What each indicator is divided by. Only here does it matter which kind of scaling was asked for."""

import numpy as np

from pcacli.arrays import Floats
from pcacli.options import FitOptions
from pcacli.stats.moments import Moments

# The power of the standard deviation, by the word that reports use for the result.
_POWERS = {"standardized": 1.0, "pareto": 0.5, "centred": 0.0}


def scaling(options: FitOptions) -> str:
    if options.covariance:
        return "centred"
    return "pareto" if options.pareto else "standardized"


def scale_for(sd: Floats, options: FitOptions) -> Floats:
    return np.where(sd > 0, sd, 1) ** _POWERS[scaling(options)]


def scale_of(moments: Moments, options: FitOptions, ddof: int, levels: int = 0) -> Floats:
    """The last `levels` columns are categories' levels, which FAMD divides by the root of their share."""
    scale = scale_for(moments.sd(ddof), options)
    if levels:
        shares = moments.mean[-levels:]
        scale[-levels:] = np.where(shares > 0, np.sqrt(shares.clip(0) * moments.count / (moments.count - ddof)), 1)
    return scale
