"""These are the control limits for Hotelling's T² and the squared prediction error (SPE)."""

from typing import NamedTuple

import numpy as np

from pcacli.arrays import Floats

MIN_HELD_OUT_ROWS = 5  # Fewer residuals give no usable variance.
_EXACT_FIT = 1e-9  # An SPE under this share of the total variance is rounding.


class SpeMoments(NamedTuple):
    """It holds the mean and the standard deviation of the SPE of rows that were held out of the fit."""

    mean: float
    sd: float


def t2_limit(n_samples: int, n_components: int, ddof: int, alpha: float, new: bool) -> float:
    """Use the beta distribution for the fitted rows, and F for new ones (Tracy, Young and Mason, 1992)."""
    from scipy.special import betaincinv, fdtri

    df = n_samples - n_components
    if new:
        limit = n_components * (n_samples + 1) / (n_samples * df) * fdtri(n_components, df, 1 - alpha)
    elif df > 1:
        limit = (n_samples - 1) / n_samples * betaincinv(n_components / 2, (df - 1) / 2, 1 - alpha)
    else:
        return np.nan  # Every fitted row has the same T².
    return float((n_samples - ddof) * limit)


def spe_limit(values: Floats, n_samples: int, n_components: int, ddof: int, alpha: float, new: bool) -> float:
    """Return the quantile of a shifted, scaled chi-square with the first three moments of SPE (Pearson)."""
    from scipy.special import chdtri

    rest = values[n_components:]
    if not rest.any():
        # An exact relation among the indicators is broken by any residual; too few rows say nothing.
        return _EXACT_FIT * float(values.sum()) if 0 < len(rest) < n_samples - 1 - n_components else np.nan
    first, second, third = (float(np.sum((rest / rest[0]) ** power)) for power in (1, 2, 3))
    df = second**3 / third**2
    limit = rest[0] * (first + (chdtri(df, alpha) - df) * third / second) * (n_samples - ddof) / n_samples
    # The fit has made its own rows' residuals small; a new row also carries the error of the mean and the axes.
    return float(limit * ((n_samples + 1) * (n_samples - 1) / (n_samples - 1 - n_components) ** 2 if new else 1))


def box_spe_limit(
    held_out: SpeMoments, values: Floats, n_samples: int, n_components: int, ddof: int, alpha: float, new: bool
) -> float:
    """Return the quantile of a scaled chi-square with the mean and the variance of held-out SPE (Box, 1954).

    With more indicators than rows, the eigenvalues that are not kept are too few and too large, so a limit that is
    built on them is far too high. The fitted rows' limit is lower than that of new rows, as their mean SPE is.
    """
    from scipy.special import chdtri

    rounding = _EXACT_FIT * float(values.sum())
    if held_out.mean <= rounding:
        return rounding
    mean = held_out.mean if new else float(values[n_components:].sum()) * (n_samples - ddof) / n_samples
    if not (mean and held_out.sd):
        return np.nan
    df = 2 * (held_out.mean / held_out.sd) ** 2
    return float(mean * chdtri(df, alpha) / df)
