"""Counts, means and centred cross-products can be merged, so memory does not grow with the rows."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np

from pcacli.arrays import Extent, Floats, ratio


@dataclass(frozen=True, eq=False, repr=False)
class Moments:
    """The cross-products are `square` plus RᵀR for each R in `roots`.

    Roots are centred rows. They are folded into the p×p square once they outnumber the columns,
    so wide data never forms it.
    """

    count: int
    weight: float
    mean: Floats
    low: Floats
    high: Floats
    roots: tuple[Floats, ...] = ()
    square: Floats | None = None

    @staticmethod
    def of(rows: Floats, weights: Floats | None = None, extent: Extent | None = None) -> Moments:
        count, (low, high, sums) = len(rows), extent or Extent.of(rows)
        # Centring first keeps the digits of values near 1e9.
        if weights is None:
            weight, mean = float(count), sums / count
            root = rows - mean
        else:
            weight = float(weights.sum())
            mean = weights @ rows / weight
            root = (rows - mean) * np.sqrt(weights)[:, None]
        return Moments(count, weight, mean, low, high, *_fold((root,) if count > 1 else (), None))

    def __add__(self, other: Moments) -> Moments:
        weight = self.weight + other.weight
        step = other.mean - self.mean
        between = np.sqrt(self.weight / weight * other.weight) * step[None, :]
        squares = [part.square for part in (self, other) if part.square is not None]
        return Moments(
            self.count + other.count,
            weight,
            self.mean + step * (other.weight / weight),
            np.minimum(self.low, other.low),
            np.maximum(self.high, other.high),
            *_fold((*self.roots, *other.roots, between), reduce(np.add, squares) if squares else None),
        )

    @cached_property
    def root(self) -> Floats:
        return self.roots[0] if len(self.roots) == 1 else np.vstack([np.empty((0, len(self.mean))), *self.roots])

    @property
    def cross(self) -> Floats:
        return self.root.T @ self.root if self.square is None else self.square

    @cached_property
    def sums_of_squares(self) -> Floats:
        if self.square is not None:
            return self.square.diagonal()
        return np.asarray(sum((np.einsum("ij,ij->j", root, root) for root in self.roots), np.zeros(len(self.mean))))

    def times(self, matrix: Floats) -> Floats:
        """Multiply the cross-products by a matrix, without forming them."""
        return self.root.T @ (self.root @ matrix) if self.square is None else self.square @ matrix

    def sums_of_squares_after(self, linear: Callable[[Floats], Floats], centre: Floats) -> Floats:
        """Return each column's sum of squares, after a linear function of the rows less `centre`."""
        step = np.sqrt(self.weight) * (self.mean - centre)
        if self.square is None:
            return np.asarray(np.sum(linear(np.vstack([self.root, step])) ** 2, axis=0))
        return linear(linear(self.square + np.outer(step, step)).T).diagonal()

    def divisor(self, ddof: int) -> float:
        """Return n − ddof, with the weights scaled to average one."""
        return self.weight * (self.count - ddof) / self.count

    def sd(self, ddof: int) -> Floats:
        return np.sqrt(self.sums_of_squares / self.divisor(ddof))

    def leading(self, n_features: int) -> Moments:
        """Return the moments of the first columns alone."""
        first = slice(n_features)
        if self.square is None:
            roots, square = _fold((self.root[:, first],), None)  # The rows may outnumber the columns that are left.
        else:
            roots, square = (), self.square[first, first]
        return Moments(self.count, self.weight, self.mean[first], self.low[first], self.high[first], roots, square)


class ColumnSummary(NamedTuple):
    """It holds each column's descriptive statistics."""

    mean: Floats
    sd: Floats
    low: Floats
    high: Floats


def summarize_observed(batches: Iterable[tuple[Floats, Floats | None]], centre: Floats, ddof: int) -> ColumnSummary:
    """Summarize the values that are not NaN, in batches of rows with their weights.

    `centre` lies near the means, and keeps the digits of large values.
    """
    counts, totals, sums, squares = np.zeros((4, len(centre)))
    low, high = np.full((2, len(centre)), np.nan)
    for values, weights in batches:
        weights = np.ones(len(values)) if weights is None else weights
        is_observed, offsets, extent = ~np.isnan(values), np.nan_to_num(values - centre), Extent.of(values)
        counts += is_observed.sum(axis=0)
        totals += weights @ is_observed
        sums += weights @ offsets
        squares += weights @ offsets**2
        low, high = np.fmin(low, extent.low), np.fmax(high, extent.high)
    shift = ratio(sums, totals, np.nan)
    variance = ratio((squares - shift * sums).clip(0) * counts, totals * (counts - ddof), np.nan)
    return ColumnSummary(centre + shift, np.sqrt(variance), low, high)


def to_correlation(covariance: Floats) -> Floats:
    sd = np.sqrt(covariance.diagonal())
    correlation: Floats = (covariance / np.outer(sd, sd)).clip(-1, 1)
    np.fill_diagonal(correlation, 1)
    return correlation


def merge_moments(parts: Iterable[Moments | None]) -> Moments | None:
    total = None
    for part in filter(None, parts):
        total = total + part if total else part
    return total


def _fold(roots: tuple[Floats, ...], square: Floats | None) -> tuple[tuple[Floats, ...], Floats | None]:
    if not roots or (square is None and sum(map(len, roots)) <= roots[0].shape[1]):
        return roots, square
    root = roots[0] if len(roots) == 1 else np.vstack(roots)
    product = root.T @ root
    return (), product if square is None else square + product
