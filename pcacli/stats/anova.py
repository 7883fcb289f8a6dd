"""These tests compare groups: one-way ANOVA, Tukey's test, and PERMANOVA (Anderson, 2001) for many columns."""

import math
from typing import NamedTuple

import numpy as np

from pcacli.arrays import Floats, Indices, ratio

PERMUTATIONS = 999
MAX_PERMUTED_CELLS = 1_000_000  # A larger table has rows enough for the limiting distribution.
_CELLS_AT_ONCE = 2_000_000


class Anova(NamedTuple):
    """It holds, for each column, the share of its variance that lies between the groups, with F and p."""

    r2: Floats
    f: Floats
    p: Floats
    df: tuple[int, int]


def _shares(between: Floats, total: Floats, sizes: Indices) -> tuple[Floats, Floats, tuple[int, int]]:
    df = len(sizes) - 1, int(sizes.sum()) - len(sizes)
    r2 = ratio(between, total, np.nan).clip(max=1)
    return r2, ratio(r2 * df[1], (1 - r2) * df[0], np.inf), df


def one_way(between: Floats, total: Floats, sizes: Indices) -> Anova:
    """Test each column, given its sums of squares."""
    from scipy.special import fdtrc

    r2, f, df = _shares(between, total, sizes)
    return Anova(r2, f, fdtrc(*df, f), df)


def permanova(between: float, total: float, sizes: Indices, shuffled: Floats) -> Anova:
    """Test all the columns together. `shuffled` holds the values of `between` for random groups."""
    r2, f, df = _shares(np.array([between]), np.array([total]), sizes)
    as_large = np.count_nonzero(shuffled >= between * (1 - 1e-9))
    p = max((1 + as_large) / (1 + len(shuffled)), smallest_p(sizes))
    return Anova(r2, f, np.array([p]), df)


def smallest_p(sizes: Indices) -> float:
    """Return the least p that a permutation test can give: one over the number of ways to form such groups."""
    n_of_each_size = np.unique(sizes, return_counts=True)[1]
    log_repeats = sum(math.lgamma(count + 1) for count in [*sizes, *n_of_each_size])
    return round(math.exp(log_repeats - math.lgamma(sizes.sum() + 1)), 12)


def permuted(centred: Floats, sizes: Indices, seed: int) -> Floats:
    """Return the sums of squares between random groups of these sizes."""
    if centred.shape[1] > len(centred):  # Only the distances between rows matter, and fewer columns keep those.
        values, vectors = np.linalg.eigh(centred @ centred.T)
        centred = vectors * np.sqrt(values.clip(0))
    rng, starts = np.random.default_rng(seed), np.cumsum(sizes) - sizes
    sums_of_squares = []
    n_batches = min(PERMUTATIONS, PERMUTATIONS * centred.size // _CELLS_AT_ONCE + 1)
    for batch in np.array_split(np.arange(PERMUTATIONS), n_batches):
        orders = rng.permuted(np.tile(np.arange(len(centred)), (len(batch), 1)), axis=1)
        sums = np.add.reduceat(centred[orders], starts, axis=1)
        sums_of_squares.append(np.sum(sums**2, axis=2) @ (1 / sizes))
    return np.concatenate(sums_of_squares)


def limiting(shares: Floats, groups: int, seed: int) -> Floats:
    """Draw from the limit of `permuted` for many rows, as a share of the variance. It is a weighted sum of χ²."""
    shares = shares[shares > 0]
    return np.asarray(np.random.default_rng(seed).chisquare(groups - 1, (PERMUTATIONS, len(shares))) @ shares)


def tukey_p(q: Floats, n_groups: int, df: int) -> Floats:
    """Return the chance that the studentized range of so many means is above each `q`, to about six digits.

    `scipy.stats.studentized_range` is slow to import, and integrates anew for every value.
    """
    from scipy.special import chdtri, ndtr

    # The chance that the range of standard normal values exceeds each width is an integral over the largest, z.
    widths, z = np.linspace(0, 16, 4001), np.linspace(-8, 16, 161)
    density = np.exp(-(z**2) / 2) * ndtr(z) ** (n_groups - 1)
    far_below = (ndtr(z - widths[1:, None]) / ndtr(z)).clip(max=np.nextafter(1, 0))
    exceeds = np.r_[1, -np.expm1((n_groups - 1) * np.log1p(-far_below)) @ density / density.sum()]

    # That is averaged over the estimate s of the standard deviation, on an even grid of log s².
    low, high = np.log(chdtri(df, [1 - 1e-15, 1e-15]) / df)
    log_variances = np.linspace(low, high, 401)
    weights = np.exp(df / 2 * (log_variances - np.expm1(log_variances)))
    log_exceeds, total = np.log(exceeds), np.zeros(np.shape(q))
    for s, weight in zip(np.exp(log_variances / 2), weights / weights.sum(), strict=True):
        total += weight * np.exp(np.interp(q * s, widths, log_exceeds, right=-np.inf))
    return total.clip(max=1)
