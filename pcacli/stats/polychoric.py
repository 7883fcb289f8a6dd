"""Polychoric correlations by Olsson's (1979) two steps, with no continuity correction.

Each column's categories are taken as slices of a normal variable. The cuts come from the column's own shares,
and each correlation then maximizes the likelihood of its pair's cross-table.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from pcacli.arrays import Floats, Mask, ratio

_ROWS_AT_ONCE = 4096
_FAR = 9.0  # No normal variable reaches this many standard deviations, so it stands for infinity.
_TOLERANCE = 1e-9
_MAX_STEPS = 100
_MIN_PROBABILITY = 1e-14  # A cell's probability is a difference, so anything smaller is rounding.
_MIN_EIGENVALUE = 1e-12
_MAX_SIMULATED_ROWS = 2000
_MIN_DRAWS, _MAX_DRAWS = 20, 200
_CELLS_FOR_DRAWS = 500_000

Shares = tuple[tuple[float, ...], ...]  # of each column's categories, in their order


class Polychoric(NamedTuple):
    """The matrix, and what it was estimated from."""

    correlation: Floats
    shares: Shares
    is_smoothed: bool  # whether it had to be changed, because it was not positive definite


def polychoric(batches: Iterable[tuple[Floats, Floats | None]], levels: Sequence[Floats]) -> Polychoric:
    """Estimate the matrix from batches of rows with their weights. `levels` holds each column's sorted values."""
    tables = _cross_tables(batches, levels)
    n_features = len(levels)
    margins = np.einsum("iiaa->ia", tables)
    shares = margins / margins.sum(axis=1, keepdims=True)
    first, second = np.triu_indices(n_features, 1)
    cuts = _cuts(shares)
    matrix = np.eye(n_features)
    matrix[first, second] = matrix[second, first] = _correlations(tables[first, second], cuts[first], cuts[second])
    own_shares = tuple(tuple(row[: len(own)]) for row, own in zip(shares.tolist(), levels, strict=True))
    values, vectors = np.linalg.eigh(matrix)
    if values[0] >= _MIN_EIGENVALUE:
        return Polychoric(matrix, own_shares, is_smoothed=False)
    # As in psych's cor.smooth, negative eigenvalues become zero and the diagonal is brought back to 1.
    root = vectors * np.sqrt(np.where(values < _MIN_EIGENVALUE, 0, values))
    root /= np.linalg.norm(root, axis=1, keepdims=True)
    matrix = (root @ root.T).clip(-1, 1)
    np.fill_diagonal(matrix, 1)
    return Polychoric(matrix, own_shares, is_smoothed=True)


def _cross_tables(batches: Iterable[tuple[Floats, Floats | None]], levels: Sequence[Floats]) -> Floats:
    """Return the counts by first column, second column, first category and second category."""
    columns = np.repeat(np.arange(len(levels)), [len(own) for own in levels])
    categories, all_levels = np.concatenate([np.arange(len(own)) for own in levels]), np.concatenate(levels)
    counts = np.zeros((len(columns), len(columns)))
    for values, weights in batches:
        for start in range(0, len(values), _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            # Single precision is twice as quick, and counts this many rows exactly.
            one_hot = (values[rows][:, columns] == all_levels).astype(np.float32)
            counts += one_hot.T @ (one_hot if weights is None else one_hot * weights[rows, None])
    size = categories.max() + 1
    tables = np.zeros((len(levels), len(levels), size, size))
    tables[columns[:, None], columns, categories[:, None], categories] = counts
    return tables


def _cuts(shares: Floats) -> Floats:
    """Return the normal quantiles that bound each category, from −∞ to ∞."""
    from scipy.special import ndtri

    below = np.pad(np.cumsum(shares, axis=1), ((0, 0), (1, 0)))
    cuts = ndtri(below / below[:, -1:]).clip(-_FAR, _FAR)
    return np.where(cuts == 0, np.finfo(float).eps, cuts)  # Owen's formula divides by them.


def _correlations(tables: Floats, row_cuts: Floats, column_cuts: Floats) -> Floats:
    """Maximize all the tables' likelihoods together, by Newton's method inside a shrinking bracket."""
    agree, disagree = _has_concordant_rows(tables), _has_concordant_rows(tables[:, :, ::-1])
    # Where no two rows disagree, the likelihood rises all the way to a correlation of 1.
    rho = agree.astype(float) - disagree
    low, high = np.full(len(rho), -1.0), np.ones(len(rho))
    active = np.flatnonzero(agree & disagree)
    for _ in range(_MAX_STEPS):
        if not len(active):
            break
        current = rho[active]
        slope, curvature = _derivatives(tables[active], row_cuts[active], column_cuts[active], current)
        low[active] = np.where(slope > 0, current, low[active])
        high[active] = np.where(slope < 0, current, high[active])
        newton = current - ratio(slope, curvature, np.nan)
        is_inside = (low[active] <= newton) & (newton <= high[active]) & (np.abs(newton) < 1)
        rho[active] = np.where(is_inside, newton, (low[active] + high[active]) / 2)
        active = active[np.abs(rho[active] - current) > _TOLERANCE]
    return rho


def _has_concordant_rows(tables: Floats) -> Mask:
    """Return whether, in each table, some row of data is above another in both columns."""
    up_to = tables.cumsum(axis=1).cumsum(axis=2)
    return np.asarray(((tables[:, 1:, 1:] > 0) & (up_to[:, :-1, :-1] > 0)).any(axis=(1, 2)))


def _derivatives(tables: Floats, row_cuts: Floats, column_cuts: Floats, rho: Floats) -> tuple[Floats, Floats]:
    """Return the first and second derivatives of each table's log-likelihood."""
    h, k, r = row_cuts[:, :, None], column_cuts[:, None, :], rho[:, None, None]
    variance = 1 - r**2
    distance = (h**2 - 2 * r * h * k + k**2) / variance
    density = np.exp(-distance / 2) / (2 * np.pi * np.sqrt(variance))  # This is the derivative of the CDF in rho.
    corners = _bivariate_cdf(h, k, r), density, density * (r + h * k - r * distance) / variance
    probability, first, second = (np.diff(np.diff(each, axis=1), axis=2) for each in corners)
    is_impossible = ((tables > 0) & (probability < _MIN_PROBABILITY)).any(axis=(1, 2))
    probability = probability.clip(_MIN_PROBABILITY)
    slope = np.sum(tables * first / probability, axis=(1, 2))
    curvature = np.sum(tables * (second / probability - (first / probability) ** 2), axis=(1, 2))
    # A correlation that rules out an observed cell has gone too far, and the bracket alone brings it back.
    return np.where(is_impossible, -np.sign(rho), slope), np.where(is_impossible, 0, curvature)


def _bivariate_cdf(h: Floats, k: Floats, rho: Floats) -> Floats:
    """Return P(X < h, Y < k) for standard normal X and Y, by Owen's (1956) formula."""
    from scipy.special import ndtr, owens_t

    h_tail, k_tail, root = ndtr(h), ndtr(k), np.sqrt(1 - rho**2)
    cdf = np.minimum(h_tail, k_tail)  # It is exact at the edges, where one bound is infinite.
    h, k = h[:, 1:-1], k[:, :, 1:-1]
    wedges = owens_t(h, (k / h - rho) / root) + owens_t(k, (h / k - rho) / root)
    cdf[:, 1:-1, 1:-1] = (h_tail[:, 1:-1] + k_tail[:, :, 1:-1] - (h * k < 0)) / 2 - wedges
    return np.asarray(cdf)


@lru_cache(maxsize=1)
def parallel_thresholds(n_samples: int, shares: Shares, seed: int) -> Floats:
    """Return the 95th percentile of each eigenvalue, over independent columns with these shares.

    Polychoric correlations vary more by chance than Pearson's do, so the thresholds of normal noise would be too low.
    """
    random, n_rows = np.random.default_rng(seed), min(n_samples, _MAX_SIMULATED_ROWS)
    quantiles = (np.arange(n_rows) + 0.5) / n_rows
    answers = np.column_stack([np.searchsorted(np.cumsum(own), quantiles) for own in shares]).astype(float)
    levels = [np.unique(column) for column in answers.T]
    n_cells = (len(shares) * (max(map(len, levels)) + 1)) ** 2 / 2
    draws = [
        np.linalg.eigvalsh(polychoric([(random.permuted(answers, axis=0), None)], levels).correlation)[::-1]
        for _ in range(int(np.clip(_CELLS_FOR_DRAWS / n_cells, _MIN_DRAWS, _MAX_DRAWS)))
    ]
    # Chance correlations, and so the eigenvalues' distances from 1, shrink with the root of the number of rows.
    return np.asarray(1 + (np.quantile(draws, 0.95, axis=0) - 1) * np.sqrt(n_rows / n_samples))
