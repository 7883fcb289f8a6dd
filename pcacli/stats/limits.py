"""Control limits for Hotelling's T² and the squared prediction error (SPE)."""

from typing import NamedTuple

import numpy as np

from pcacli.arrays import Floats

MIN_HELD_OUT_ROWS = 5  # Fewer residuals give no usable variance.
_EXACT_FIT = 1e-9  # An SPE under this share of the total variance is rounding.


class SpeMoments(NamedTuple):
    """The mean and the standard deviation of the SPE of rows that were held out of the fit."""

    mean: float
    sd: float


def t2_limit(rows: int, kept: int, ddof: int, alpha: float, new: bool) -> float:
    """Beta for the fitted rows and F for new ones (Tracy, Young and Mason, 1992)."""
    from scipy.special import betaincinv, fdtri

    if new:
        limit = kept * (rows + 1) / (rows * (rows - kept)) * fdtri(kept, rows - kept, 1 - alpha)
    elif rows > kept + 1:
        limit = (rows - 1) / rows * betaincinv(kept / 2, (rows - kept - 1) / 2, 1 - alpha)
    else:
        return np.nan  # every fitted row has the same T²
    return float((rows - ddof) * limit)


def spe_limit(values: Floats, rows: int, kept: int, ddof: int, alpha: float, new: bool) -> float:
    """A shifted, scaled chi-square with the first three moments of SPE (Pearson's approximation)."""
    from scipy.special import chdtri

    rest = values[kept:]
    if not rest.any():
        # An exact relation among the indicators is broken by any residual; too few rows say nothing.
        return _EXACT_FIT * float(values.sum()) if 0 < len(rest) < rows - 1 - kept else np.nan
    first, second, third = (float(np.sum((rest / rest[0]) ** power)) for power in (1, 2, 3))
    freedom = second**3 / third**2
    limit = rest[0] * (first + (chdtri(freedom, alpha) - freedom) * third / second) * (rows - ddof) / rows
    # The fit has made its own rows' residuals small; a new row also carries the error of the mean and the axes.
    return float(limit * ((rows + 1) * (rows - 1) / (rows - 1 - kept) ** 2 if new else 1))


def box_spe_limit(
    held_out: SpeMoments, values: Floats, rows: int, kept: int, ddof: int, alpha: float, new: bool
) -> float:
    """Return the quantile of a scaled chi-square with the mean and the variance of held-out SPE (Box, 1954).

    With more indicators than rows, the eigenvalues that are not kept are too few and too large, so a limit that is
    built on them is far too high. The fitted rows' limit is lower than that of new rows, as their mean SPE is.
    """
    from scipy.special import chdtri

    rounding = _EXACT_FIT * float(values.sum())
    if held_out.mean <= rounding:
        return rounding
    mean = held_out.mean if new else float(values[kept:].sum()) * (rows - ddof) / rows
    if not (mean and held_out.sd):
        return np.nan
    freedom = 2 * (held_out.mean / held_out.sd) ** 2
    return float(mean * chdtri(freedom, alpha) / freedom)
