"""These steps need the rows' order in time. They are --missing interpolate and --diff."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Self

import numpy as np

from pcacli.arrays import ROUNDING, Array, Extent, Floats, Indices, Mask, Texts
from pcacli.dataset.chunk import Chunk
from pcacli.dataset.reader import Dataset
from pcacli.detect.periods import DAYS_IN_A_YEAR, in_years
from pcacli.detect.schema import Kind
from pcacli.errors import Error, Notice, UsageError, notice
from pcacli.i18n import Message, phrase
from pcacli.model.steps.step import Indicator, Sample, Step, apply_steps
from pcacli.options import FitOptions
from pcacli.stats import series
from pcacli.stats.grouping import factorize

MAX_CELLS = 50_000_000  # Any row may be another's neighbour in time, so all of them are held at once.
MAX_ROWS_FOR_TREND = 2000
LONG_STEP = 1.5  # times the median step between periods
LONGEST_HOLIDAY = 14 / DAYS_IN_A_YEAR  # Markets close for some days, and their prices then skip no period.
_ROWS_PER_FILE = 2**40


class _Timeline(NamedTuple):
    """It holds all the rows after the earlier steps, sorted by their keys, with each row's unit and time."""

    keys: Indices
    values: Floats
    gaps: Mask  # in the sheet's own values
    units: Indices
    times: Floats


def _row_keys(chunk: Chunk) -> Indices:
    """Return a number for each row that no row of any other stacked file shares."""
    return chunk.file * _ROWS_PER_FILE + chunk.rows


def _read_timeline(sample: Sample, by_unit: bool, option: str) -> _Timeline:
    dataset = sample.dataset
    n_cells = dataset.rows * len(dataset.names)
    if "time" not in dataset.side_names:
        raise UsageError("needs-time", file=dataset.name, option=option)
    if n_cells > MAX_CELLS:
        raise Error("too-large-to-order", file=dataset.name, option=option, most=MAX_CELLS)
    keys, values, gaps, units, periods = [], [], [], [], []
    unit_numbers: dict[str, int] = {}
    for chunk in dataset.chunks():
        keys.append(_row_keys(chunk))
        values.append(apply_steps(sample.steps, chunk, dataset)[0])
        gaps.append(np.isnan(chunk.values))
        units.append(factorize(chunk.labels, unit_numbers) if by_unit else np.zeros(len(chunk), np.intp))
        periods.append(chunk.side["time"])
    times = in_years(np.concatenate(periods))
    order = np.argsort(np.concatenate(keys), kind="stable")

    def joined(parts: list[Array]) -> Array:
        return np.asarray(np.concatenate(parts)[order])

    timeline = _Timeline(joined(keys), joined(values), joined(gaps), joined(units), times[order])
    _check_periods(timeline, dataset, option)
    return timeline


def _check_periods(timeline: _Timeline, dataset: Dataset, option: str) -> None:
    previous = series.previous_rows(timeline.units, timeline.times)
    is_repeated = (previous >= 0) & (timeline.times[previous] == timeline.times)
    for code, is_wrong in (("no-period", np.isnan(timeline.times)), ("period-twice", is_repeated)):
        if not is_wrong.any():
            continue
        for chunk in dataset.chunks():
            for row in np.flatnonzero(_row_keys(chunk) == timeline.keys[is_wrong.argmax()]).tolist():
                raise Error(code, option=option, text=chunk.side["time"][row], **dataset.cell(chunk, row, "time"))


class _TimeStep(Step):
    """It works within each unit of a panel, or along a series. It computes all its results when it is bound."""

    def __init__(self, by_unit: bool) -> None:
        self.by_unit = by_unit
        self._keys, self._results = np.empty(0, np.intp), np.empty((0, 0))

    @classmethod
    def _for_fit(cls, sample: Sample) -> Self:
        dataset = sample.dataset
        dataset.verify()
        is_named_by_time = dataset.label_names == dataset.side_names.get("time")
        by_unit = Kind.PANEL in dataset.schema.kinds or (dataset.labels_repeat and not is_named_by_time)
        return cls(by_unit).bind(sample)

    @classmethod
    def from_record(cls, record: Mapping[str, Any], n_features: int) -> Self:
        return cls(record["by_unit"] is True)

    def to_record(self) -> dict[str, Any]:
        return {"by_unit": self.by_unit}

    def details(self, names: Sequence[Message]) -> dict[str, object]:
        return {"within": phrase("step.within-units") if self.by_unit else ""}

    def _indices(self, chunk: Chunk) -> Indices:
        return self._keys.searchsorted(_row_keys(chunk))


class Interpolation(_TimeStep):
    """A gap lies on the line between the values before and after it. At an end, it takes the nearest value."""

    key = "interpolate"
    formula = r"x_t = x_a + \frac{t − a}{b − a} (x_b − x_a)"
    fills = estimates = True

    @classmethod
    def from_options(cls, options: FitOptions, sample: Sample) -> Self | None:
        return cls._for_fit(sample) if options.missing == "interpolate" else None

    def bind(self, sample: Sample) -> Self:
        step = type(self)(self.by_unit)
        if sample.dataset.gaps.any():
            timeline = _read_timeline(sample, self.by_unit, "--missing interpolate")
            has_gaps = timeline.gaps.any(axis=1)
            step._keys = timeline.keys[has_gaps]
            step._results = series.interpolate(timeline.values, timeline.units, timeline.times)[has_gaps]
        return step

    def apply(self, values: Floats, chunk: Chunk, dataset: Dataset) -> Floats:
        has_gaps = np.isnan(values).any(axis=1)
        if has_gaps.any():
            values[has_gaps] = self._results[self._indices(chunk)[has_gaps]]
        return values


class Difference(_TimeStep):
    """It subtracts from each row the one before it in time. A first row has no change, and is skipped."""

    key = "diff"
    _is_first: Mask
    _previous_gaps: Mask
    _n_long_steps = 0

    def __init__(self, by_unit: bool, follows_log: bool = False) -> None:
        super().__init__(by_unit)
        self.follows_log = follows_log

    @classmethod
    def from_options(cls, options: FitOptions, sample: Sample) -> Self | None:
        return cls._for_fit(sample) if options.diff else None

    @classmethod
    def from_record(cls, record: Mapping[str, Any], n_features: int) -> Self:
        return cls(record["by_unit"] is True, record["follows_log"] is True)

    def to_record(self) -> dict[str, Any]:
        return super().to_record() | {"follows_log": self.follows_log}

    def bind(self, sample: Sample) -> Self:
        timeline = _read_timeline(sample, self.by_unit, "--diff")
        previous = series.previous_rows(timeline.units, timeline.times)
        step = type(self)(self.by_unit, follows_log=any(earlier.key == "log" for earlier in sample.steps))
        step._keys, step._results = timeline.keys, _changes(timeline.values, previous)
        step._is_first = previous < 0
        step._previous_gaps = timeline.gaps[previous] & ~step._is_first[:, None]
        step.n_skipped = int(np.count_nonzero(step._is_first))
        has_change = ~np.isnan(step._results).all(axis=1)
        step._n_long_steps = _count_long_steps((timeline.times - timeline.times[previous])[has_change])
        return step

    def apply(self, values: Floats, chunk: Chunk, dataset: Dataset) -> Floats:
        return self._results[self._indices(chunk)]

    def skipped(self, chunk: Chunk) -> Mask:
        return self._is_first[self._indices(chunk)]

    def spread_gaps(self, gaps: Mask, chunk: Chunk) -> Mask:
        return gaps | self._previous_gaps[self._indices(chunk)]

    def undo(self, values: Floats, undoable: Mask) -> Floats:
        undoable[:] = False  # The levels are gone.
        return values

    def rename_columns(self, indicators: list[Indicator]) -> list[Indicator]:
        return [
            column._replace(term=f"Δ{column.term}", marks=(*column.marks, "prepared.diff"), is_change=True)
            for column in indicators
        ]

    def details(self, names: Sequence[Message]) -> dict[str, object]:
        return super().details(names) | {
            "returns": phrase("step.diff-returns") if self.follows_log else "",
            "longer": phrase("step.diff-longer", count=self._n_long_steps) if self._n_long_steps else "",
        }

    def notices(self) -> list[Notice]:
        notices = [notice("first-periods", count=self.n_skipped)]
        if self._n_long_steps:
            notices.append(notice("skipped-periods", count=self._n_long_steps))
        return notices


def _count_long_steps(steps: Floats) -> int:
    if not len(steps):
        return 0
    return int(np.count_nonzero(steps > max(LONG_STEP * np.median(steps), LONGEST_HOLIDAY)))


def _changes(values: Floats, previous: Indices) -> Floats:
    changes = values - values[previous]
    changes[previous < 0] = np.nan
    # A column that rises by equal steps must come out constant, or its rounding errors would be analysed.
    levels, steps = Extent.of(values), Extent.of(changes)
    is_steady = steps.high - steps.low <= ROUNDING * np.maximum(np.abs(levels.low), np.abs(levels.high))
    changes[:, is_steady] = changes[:, is_steady].clip(max=steps.low[is_steady])
    return changes


def trend_notices(rows: Sequence[Floats], periods: Sequence[Texts], options: FitOptions) -> Iterator[Notice]:
    """Suggest --diff for a series in which most indicators drift, where that option would work."""
    if options.diff or options.best or options.polychoric or not periods:
        return
    stride = -(-sum(map(len, rows)) // MAX_ROWS_FOR_TREND)
    values, times = np.vstack(rows)[::stride], in_years(np.concatenate(periods)[::stride])
    order = np.argsort(times)
    if not (np.diff(times[order]) > 0).all():
        return
    n_drifting = int(np.count_nonzero(series.drifts(values[order], times[order])))
    if n_drifting > values.shape[1] / 2:
        yield notice("shared-trend", count=n_drifting, total=values.shape[1])._replace(kind="advice")
