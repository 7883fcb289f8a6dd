"""This module prepares a dataset's rows and sums them into moments, leaving out what cannot be used."""

from typing import NamedTuple

import numpy as np

from pcacli.arrays import Floats, Texts, is_constant
from pcacli.dataset.reader import Dataset
from pcacli.errors import Error, UsageError
from pcacli.io.size_limits import LARGEST
from pcacli.model.model import Description
from pcacli.model.preparation import Preparation
from pcacli.model.scored_rows import DroppedRows
from pcacli.model.steps.step import Sample
from pcacli.options import FitOptions
from pcacli.stats.moments import Moments, merge_moments, summarize_observed

MAX_SHORTER_SIDE = 10_000  # The rows or the indicators may be more, but not both.
SAMPLED_CELLS = 500_000
MIN_SAMPLED_ROWS = 8


class DataSummary(NamedTuple):
    """It holds what one pass over the prepared rows finds."""

    dataset: Dataset
    preparation: Preparation
    moments: Moments
    first_rows: list[Floats]  # The advice is based on these.
    first_periods: list[Texts]  # These are empty if the table has no periods.
    losses: DroppedRows


def summarize(dataset: Dataset, options: FitOptions) -> DataSummary:
    """Fit the steps and sum the rows.

    An indicator that proves constant over the usable rows is left out, which may make more rows usable.
    """
    while True:
        if options.normalize == "clr" and len(empty := _never_positive_columns(dataset, options)):
            dataset = dataset.without_constants(empty)
        summary = _summarize_rows(dataset, Preparation.fit(dataset, options))
        moments, preparation = summary.moments, summary.preparation
        constant = np.flatnonzero(is_constant(moments.low, moments.high)).tolist()
        if not constant:
            break
        for indicator in (preparation.indicators[index] for index in constant):
            if indicator.is_distance:
                raise UsageError("best-everywhere", name=indicator.name)
        dataset = dataset.without_constants([preparation.sources[index] for index in constant])
    if len(tiny := np.flatnonzero(moments.high - moments.low < 1 / LARGEST)):
        raise Error("too-small", file=dataset.name, column=preparation.names[tiny[0]])
    return summary


def _never_positive_columns(dataset: Dataset, options: FitOptions) -> list[int]:
    """Return the parts that no row has, for which no log-ratio can be formed."""
    dataset.verify()
    present = np.zeros(len(dataset.names), bool)
    sample = Sample.of(dataset)
    for part in sample.usable() if options.missing == "drop" else sample.rows_with_values():
        present |= (np.abs(part.values) > 0).any(axis=0)
    return np.flatnonzero(~present).tolist() if present.any() else []


def _summarize_rows(dataset: Dataset, preparation: Preparation) -> DataSummary:
    moments, first_rows, first_periods, losses = None, list[Floats](), list[Texts](), DroppedRows()
    for part, whole in Sample.of(dataset, preparation.steps).judged():
        losses.add(part.chunk, whole)
        chunk, values, weights = part.take(whole)
        if not values.size:
            continue
        if min(values.shape[1], len(values) + (moments.count if moments else 0)) > MAX_SHORTER_SIDE:
            raise Error("too-big-both-ways", file=dataset.name, most=MAX_SHORTER_SIDE)
        moments = merge_moments(
            [moments, Moments.of(values, weights, chunk.extent if values is chunk.values else None)]
        )
        wanted = max(MIN_SAMPLED_ROWS, SAMPLED_CELLS // values.shape[1]) - sum(map(len, first_rows))
        if wanted > 0:
            first_rows.append(values[:wanted])
            if "time" in chunk.side:
                first_periods.append(chunk.side["time"][:wanted])
    moments = _check_enough_rows(dataset, preparation, moments, losses)
    return DataSummary(dataset, preparation, moments, first_rows, first_periods, losses)


def describe(summary: DataSummary, options: FitOptions) -> Description:
    dataset, preparation, moments = summary.dataset, summary.preparation, summary.moments
    n_filled, observed = 0, None
    if options.missing != "drop" and dataset.gaps.any():
        # Means and estimates fill the changes that --diff gives, of which one gap in the sheet spoils two.
        fills_last = options.missing in ("mean", "iterative")
        for chunk, _, _ in Sample.of(dataset, preparation.steps).usable():
            n_filled += int(np.count_nonzero(preparation.gaps(chunk) if fills_last else np.isnan(chunk.values)))
    if preparation.estimates and dataset.gaps.any():
        parts = Sample.of(dataset, preparation.steps).usable()
        batches = (
            (np.where(preparation.estimated(chunk), np.nan, values), weights) for chunk, values, weights in parts
        )
        observed = summarize_observed(batches, moments.mean, options.ddof)
    return Description(dataset.rows, dataset.gaps.astype(float), moments.low, moments.high, n_filled, observed)


def _check_enough_rows(
    dataset: Dataset, preparation: Preparation, moments: Moments | None, losses: DroppedRows
) -> Moments:
    n_rows = dataset.rows - preparation.n_skipped
    if n_rows < 2:
        raise Error("too-few-rows", file=dataset.name, count=n_rows)
    if len(preparation.names) < 2:
        raise dataset.too_few_indicators()
    if moments is None or 2 * losses.count > n_rows:
        side = dataset.side_names
        at_fault = columns_with_gaps(dataset) or [*side.get("categorical", ()), *side.get("weights", ())]
        code = "too-many-unfilled" if any(step.fills for step in preparation.steps) else "too-many-gaps"
        raise Error(code, file=dataset.name, count=losses.count, rows=n_rows, columns=at_fault)
    if moments.count < 2:
        raise Error("too-few-rows", file=dataset.name, count=moments.count)
    return moments


def columns_with_gaps(dataset: Dataset) -> list[str]:
    """Return the name of each column that has gaps, with their count. The worst comes first."""
    gaps, names = dataset.gaps, dataset.names
    return [f"{names[index]} ({gaps[index]})" for index in np.argsort(-gaps, kind="stable")[: np.count_nonzero(gaps)]]
