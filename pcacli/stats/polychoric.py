"""Polychoric correlations are estimated by Olsson's (1979) two steps, with no continuity correction.

Each column's categories are taken as slices of a normal variable. The cuts come from the column's own shares,
and each correlation then maximizes the likelihood of its pair's cross-table.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from pcacli.arrays import Floats, Indices, Mask, ratio

_ROWS_AT_ONCE = 4096
_TINY_SHARE = 1e-16  # It stands for the share of an empty category, whose quantile is infinite.
_N_NODES = 48
_MAX_START = 0.9
_TOLERANCE = 1e-8
_MAX_STEPS = 100
_MIN_PROBABILITY = 1e-290
_MIN_EIGENVALUE = 1e-12
_MAX_SIMULATED_ROWS = 2000
_MIN_DRAWS, _MAX_DRAWS = 20, 200
_CELLS_FOR_DRAWS = 500_000

Shares = tuple[tuple[float, ...], ...]  # of each column's categories, in their order


class Polychoric(NamedTuple):
    """It holds the matrix, and the shares that it was estimated from."""

    correlation: Floats
    shares: Shares
    is_smoothed: bool  # A matrix that is not positive definite has to be smoothed.


def polychoric(batches: Iterable[tuple[Floats, Floats | None]], levels: Sequence[Floats]) -> Polychoric:
    """Estimate the matrix from batches of rows with their weights. `levels` holds each column's sorted values."""
    tables = _cross_tables(batches, levels)
    n_features = len(levels)
    counts = np.einsum("iiaa->ia", tables)
    shares = counts / counts.sum(axis=1, keepdims=True)
    first, second = np.triu_indices(n_features, 1)
    margins = _Margins.of(shares)
    matrix = np.eye(n_features)
    matrix[first, second] = matrix[second, first] = _correlations(
        tables[first, second], margins.take(first), margins.take(second)
    )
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


class _Margins(NamedTuple):
    """It says where one column of each pair is cut into its categories."""

    cumulative: Floats  # the share of rows below each cut, from 0 to 1
    cuts: Floats  # the normal quantiles of those shares, without the two infinite ones

    @staticmethod
    def of(shares: Floats) -> "_Margins":
        from statistics import NormalDist

        cumulative = np.pad(np.cumsum(shares, axis=1), ((0, 0), (1, 0)))
        cumulative /= cumulative[:, -1:]
        quantiles = np.vectorize(NormalDist().inv_cdf, otypes=[float])
        return _Margins(cumulative, quantiles(cumulative[:, 1:-1].clip(_TINY_SHARE, 1 - _TINY_SHARE)))

    def take(self, which: Indices) -> "_Margins":
        return _Margins(self.cumulative[which], self.cuts[which])

    def reversed_where(self, is_reversed: Mask) -> "_Margins":
        return _Margins(
            np.where(is_reversed[:, None], 1 - self.cumulative[:, ::-1], self.cumulative),
            np.where(is_reversed[:, None], -self.cuts[:, ::-1], self.cuts),
        )


def _correlations(tables: Floats, rows: _Margins, columns: _Margins) -> Floats:
    """Maximize all the tables' likelihoods together, by Newton's method inside a shrinking bracket."""
    slope, curvature = _derivatives(tables, rows, columns, np.zeros(len(tables)))
    is_negative = slope < 0  # Reversing one column makes such a correlation positive.
    tables = np.where(is_negative[:, None, None], tables[:, :, ::-1], tables)
    columns = columns.reversed_where(is_negative)
    agree, disagree = _has_concordant_rows(tables), _has_concordant_rows(tables[:, :, ::-1])
    # Where no two rows disagree, the likelihood rises all the way to a correlation of 1.
    rho = np.where(disagree, np.abs(ratio(slope, curvature)).clip(max=_MAX_START), agree)
    low, high = np.zeros(len(rho)), np.ones(len(rho))
    active = np.flatnonzero(disagree)
    for _ in range(_MAX_STEPS):
        if not len(active):
            break
        current = rho[active]
        slope, curvature = _derivatives(tables[active], rows.take(active), columns.take(active), current)
        low[active] = np.where(slope > 0, current, low[active])
        high[active] = np.where(slope < 0, current, high[active])
        newton = current - ratio(slope, curvature, np.nan)
        is_inside = (low[active] <= newton) & (newton <= high[active]) & (newton < 1)
        rho[active] = np.where(is_inside, newton, (low[active] + high[active]) / 2)
        active = active[np.abs(rho[active] - current) > _TOLERANCE]
    return np.where(is_negative, -rho, rho)


def _has_concordant_rows(tables: Floats) -> Mask:
    """Return whether, in each table, some row of data is above another in both columns."""
    up_to = tables.cumsum(axis=1).cumsum(axis=2)
    return np.asarray(((tables[:, 1:, 1:] > 0) & (up_to[:, :-1, :-1] > 0)).any(axis=(1, 2)))


def _derivatives(tables: Floats, rows: _Margins, columns: _Margins, rho: Floats) -> tuple[Floats, Floats]:
    """Return the first and second derivatives of each table's log-likelihood."""
    h, k, r = rows.cuts[:, :, None], columns.cuts[:, None, :], rho[:, None, None]
    variance = 1 - r**2
    distance = (h**2 - 2 * r * h * k + k**2) / variance
    density = np.exp(-distance / 2) / (2 * np.pi * np.sqrt(variance))  # This is the derivative of the CDF in rho.
    probability = _cell_probabilities(rows, columns, r)
    is_possible = probability > _MIN_PROBABILITY
    first, second = (
        ratio(_by_cell(corners), np.where(is_possible & (tables > 0), probability, 0))
        for corners in (density, density * (r + h * k - r * distance) / variance)
    )
    slope, curvature = (np.sum(tables * term, axis=(1, 2)) for term in (first, second - first**2))
    # A correlation that rules out an observed cell is too high, and the bracket alone brings it back.
    is_too_high = ((tables > 0) & ~is_possible).any(axis=(1, 2))
    return np.where(is_too_high, -1, slope), np.where(is_too_high, 0, curvature)


def _cell_probabilities(rows: _Margins, columns: _Margins, rho: Floats) -> Floats:
    """Return the cells' probabilities at a correlation of 1, less what they gain between rho and 1 (Plackett, 1954).

    One careless answer can fall in a cell of probability 1e-30, which differences of the usual CDF would lose.
    """
    row_ends, column_ends = rows.cumulative[:, :, None], columns.cumulative[:, None, :]
    overlap = np.minimum(row_ends[:, 1:], column_ends[:, :, 1:]) - np.maximum(row_ends[:, :-1], column_ends[:, :, :-1])
    h, k, widest = rows.cuts[:, :, None], columns.cuts[:, None, :], np.arccos(rho)
    gap, product, integral = (h - k) ** 2 / 2, h * k, np.zeros_like(h * k)
    for node, weight in zip(*_quadrature(), strict=True):
        angle = widest * node
        integral += weight * np.exp(-gap / np.sin(angle) ** 2 - product / (1 + np.cos(angle)))
    return np.asarray(overlap.clip(0) - _by_cell(integral * widest / (2 * np.pi)))


@cache
def _quadrature() -> tuple[Floats, Floats]:
    """Return Gauss–Legendre nodes and weights on 0 to 1, squared so that they crowd where the integrand is steep."""
    nodes, weights = np.polynomial.legendre.leggauss(_N_NODES)
    roots = (nodes + 1) / 2
    return roots**2, weights * roots


def _by_cell(corners: Floats) -> Floats:
    """Turn values at the inner cuts into each cell's double difference. The values vanish at the outer edges."""
    return np.diff(np.diff(np.pad(corners, ((0, 0), (1, 1), (1, 1))), axis=1), axis=2)


@lru_cache(maxsize=1)
def parallel_thresholds(n_samples: int, shares: Shares, seed: int) -> Floats:
    """Return the 95th percentile of each eigenvalue, over independent columns with these shares.

    Polychoric correlations vary more by chance than Pearson's do, so the thresholds of normal noise would be too low.
    """
    rng, n_rows = np.random.default_rng(seed), min(n_samples, _MAX_SIMULATED_ROWS)
    quantiles = (np.arange(n_rows) + 0.5) / n_rows
    answers = np.column_stack([np.searchsorted(np.cumsum(own), quantiles) for own in shares]).astype(float)
    levels = [np.unique(column) for column in answers.T]
    n_cells = (len(shares) * (max(map(len, levels)) + 1)) ** 2 / 2
    draws = [
        np.linalg.eigvalsh(polychoric([(rng.permuted(answers, axis=0), None)], levels).correlation)[::-1]
        for _ in range(int(np.clip(_CELLS_FOR_DRAWS / n_cells, _MIN_DRAWS, _MAX_DRAWS)))
    ]
    # Chance correlations, and so the eigenvalues' distances from 1, shrink with the root of the number of rows.
    return np.asarray(1 + (np.quantile(draws, 0.95, axis=0) - 1) * np.sqrt(n_rows / n_samples))
