"""These steps fill a row's gaps from that row alone. A row with no value at all is never filled."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np

from pcacli import progress
from pcacli.arrays import Floats, Mask, ratio
from pcacli.dataset.chunk import Chunk
from pcacli.dataset.reader import Dataset
from pcacli.errors import Notice, notice
from pcacli.i18n import Message
from pcacli.model.scaling import scale_from_moments
from pcacli.model.steps.step import Part, Sample, Step, read_numbers, require
from pcacli.options import FitOptions
from pcacli.stats import imputation
from pcacli.stats.eigen import decompose
from pcacli.stats.imputation import Imputer
from pcacli.stats.moments import Moments, merge_moments

MAX_MISSING_SHARE = 0.5  # A row that lacks more would get scores that say little about that row.
MAX_ITERATIONS = 500
TOLERANCE = 1e-7  # A mean and a standard deviation may still move by this many standard deviations.


class Zeros(Step):
    """A gap means that the amount is zero."""

    key = "zero"
    fills = True

    @classmethod
    def from_options(cls, options: FitOptions, sample: Sample) -> Self | None:
        return cls() if options.missing == "zero" else None

    def apply(self, values: Floats, chunk: Chunk, dataset: Dataset) -> Floats:
        gaps = np.isnan(values)
        values[gaps & ~gaps.all(axis=1, keepdims=True)] = 0
        return values


class Estimates(Step):
    """A gap is its column's mean, or what the row's other values say of it along the first components.

    A row that lacks more than half of its values is not filled, and nothing is learned from it.
    """

    key = "estimate"
    fills = estimates = True

    def __init__(self, imputer: Imputer, converged: bool = True) -> None:
        self.imputer, self.converged = imputer, converged

    @classmethod
    def from_options(cls, options: FitOptions, sample: Sample) -> Self | None:
        if options.missing not in ("mean", "iterative"):
            return None
        sample.dataset.verify()
        means = cls(Imputer.constant(_observed_means(sample)))
        if options.missing == "mean" or not sample.dataset.gaps.any():
            return means
        return cls(*_fit_imputer(sample, options, means.imputer))

    @classmethod
    def from_record(cls, record: Mapping[str, Any], n_features: int) -> Self:
        centre, scale = (read_numbers(record[key], n_features) for key in ("centre", "scale"))
        require((scale > 0).all(), "imputer")
        return cls(Imputer(centre, scale, read_numbers(record["factors"], n_features, len(record["factors"][0]))))

    def to_record(self) -> dict[str, Any]:
        return self.imputer._asdict()

    def apply(self, values: Floats, chunk: Chunk, dataset: Dataset) -> Floats:
        return np.where(_is_fillable(values)[:, None], self.imputer.fill(values), values)

    def details(self, names: Sequence[Message]) -> dict[str, object]:
        return {"rank": self.imputer.factors.shape[1]}

    def notices(self) -> Iterator[Notice]:
        if not self.converged:
            yield notice("fill-unsettled", count=MAX_ITERATIONS, rank=self.imputer.factors.shape[1])


def _is_fillable(values: Floats) -> Mask:
    return np.asarray(np.isnan(values).sum(axis=1) <= MAX_MISSING_SHARE * values.shape[1])


def _fillable_parts(sample: Sample) -> Iterator[Part]:
    return (part.take(_is_fillable(part.values)) for part in sample.rows_with_values())


def _observed_means(sample: Sample) -> Floats:
    sums, totals = np.zeros((2, len(sample.dataset.names)))
    for _, values, weights in _fillable_parts(sample):
        weights = np.ones(len(values)) if weights is None else weights
        sums += weights @ np.nan_to_num(values)
        totals += weights @ ~np.isnan(values)
    return ratio(sums, totals)


def _fit_imputer(sample: Sample, options: FitOptions, imputer: Imputer) -> tuple[Imputer, bool]:
    """Fill the gaps from the components and refit, until neither changes. Also return whether that happened."""

    def rows_with_gaps(part: Part) -> Part:
        return part.take(np.any(np.isnan(part.values), axis=1))

    # Whole rows never change, so they are summed once.
    whole = merge_moments(Moments.of(part.values, part.weights) for part in sample.usable())
    held = list(map(rows_with_gaps, _fillable_parts(sample))) if sample.dataset.is_small else None

    def filled_moments(imputer: Imputer) -> Moments | None:
        parts = (part for part in held or map(rows_with_gaps, _fillable_parts(sample)) if len(part.values))
        return merge_moments([whole, *(Moments.of(imputer.fill(part.values), part.weights) for part in parts)])

    moments, rank = filled_moments(imputer), None
    for _ in progress.track(range(MAX_ITERATIONS), "progress.imputing"):
        if moments is None or moments.count < 3 or not moments.sums_of_squares.any():
            return imputer, True
        scale = scale_from_moments(moments, replace(options, ddof=1))
        system = decompose(moments, scale, 1)
        if rank is None:
            is_stated = options.keep.isdecimal()
            wanted = int(options.keep) if is_stated else imputation.default_rank(system.values, moments.count)
            rank = min(wanted, len(scale) - 1, moments.count - 2, system.count)
        imputer = Imputer.low_rank(moments.mean, scale, system, rank, moments.count)
        before, moments = moments, filled_moments(imputer)
        if moments and _has_converged(before, moments):
            return imputer, True
    return imputer, False


def _has_converged(before: Moments, after: Moments) -> bool:
    change = np.abs(after.mean - before.mean) + np.abs(after.sd(1) - before.sd(1))
    return bool((change <= TOLERANCE * after.sd(1) + np.spacing(np.abs(after.mean)) * 4).all())
