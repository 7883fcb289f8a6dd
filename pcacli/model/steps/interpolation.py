"""--missing interpolate: a gap lies on the line between its unit's values before and after it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np

from pcacli.arrays import Floats, Indices
from pcacli.dataset.chunk import Chunk
from pcacli.dataset.reader import Dataset
from pcacli.detect.periods import in_years
from pcacli.detect.schema import Kind
from pcacli.errors import Error, UsageError
from pcacli.i18n import Message, phrase
from pcacli.model.steps.step import Sample, Step
from pcacli.options import FitOptions
from pcacli.stats.grouping import numbered
from pcacli.stats.imputation import interpolated

MOST_CELLS = 50_000_000  # any row may be a gap's neighbour, so all are held at once
Filled = Mapping[int, tuple[Indices, Floats]]  # by file: the sheet rows that had gaps, and their values now


class Interpolation(Step):
    """Linear in time, within each unit of a panel or along a series. An end takes the nearest value."""

    key = "interpolate"
    formula = r"x_t = x_a + \frac{t − a}{b − a} (x_b − x_a)"
    fills = estimates = True

    def __init__(self, by_unit: bool, filled: Filled | None = None) -> None:
        self.by_unit, self._filled = by_unit, filled or {}

    @classmethod
    def asked(cls, options: FitOptions, sample: Sample) -> Self | None:
        if options.missing != "interpolate":
            return None
        dataset = sample.dataset
        dataset.verify()
        named_by_time = dataset.label_names == dataset.side_names.get("time")
        by_unit = Kind.PANEL in dataset.schema.kinds or (dataset.labels_repeat and not named_by_time)
        return cls(by_unit).bound(dataset)

    @classmethod
    def restored(cls, record: Mapping[str, Any], width: int) -> Self:
        return cls(record["by_unit"] is True)

    def record(self) -> dict[str, Any]:
        return {"by_unit": self.by_unit}

    def details(self, names: Sequence[Message]) -> dict[str, object]:
        return {"within": phrase("step.within-units") if self.by_unit else ""}

    def bound(self, dataset: Dataset) -> Self:
        if not dataset.gaps.any():
            return type(self)(self.by_unit)
        if "time" not in dataset.side_names:
            raise UsageError("interpolate-needs-time", file=dataset.name)
        if dataset.rows * len(dataset.names) > MOST_CELLS:
            raise Error("too-large-to-interpolate", file=dataset.name, most=MOST_CELLS)
        chunks = list(dataset.chunks())
        values = np.vstack([chunk.values for chunk in chunks])
        filled = interpolated(values, *self._units_and_times(chunks, dataset))
        files = np.concatenate([np.full(len(chunk), chunk.file) for chunk in chunks])
        rows, gappy = np.concatenate([chunk.rows for chunk in chunks]), np.isnan(values).any(axis=1)
        by_file = {file: np.flatnonzero(gappy & (files == file)) for file in range(len(dataset.inputs))}
        by_file = {file: places[np.argsort(rows[places])] for file, places in by_file.items()}
        return type(self)(self.by_unit, {file: (rows[places], filled[places]) for file, places in by_file.items()})

    def _units_and_times(self, chunks: list[Chunk], dataset: Dataset) -> tuple[Indices, Floats]:
        known: dict[str, int] = {}
        units = np.concatenate(
            [numbered(chunk.labels, known) if self.by_unit else np.zeros(len(chunk), np.intp) for chunk in chunks]
        )
        times = in_years(np.concatenate([chunk.side["time"] for chunk in chunks]))
        order = np.lexsort((times, units))
        repeats = order[1:][(np.diff(units[order]) == 0) & (np.diff(times[order]) == 0)]
        for code, places in (("no-period", np.flatnonzero(np.isnan(times))), ("period-twice", np.sort(repeats))):
            row = int(places[0]) if len(places) else -1
            for chunk in chunks:
                if 0 <= row < len(chunk):
                    raise Error(code, text=chunk.side["time"][row], **dataset.cell(chunk, row, "time"))
                row -= len(chunk)
        return units, times

    def apply(self, values: Floats, chunk: Chunk, dataset: Dataset) -> Floats:
        gappy = np.isnan(values).any(axis=1)
        if gappy.any():
            rows, filled = self._filled[chunk.file]
            values[gappy] = filled[rows.searchsorted(chunk.rows[gappy])]
        return values
