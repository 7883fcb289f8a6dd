"""Groups, weights or a target that Python gives as a Series or an array, in the place of a column."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pcacli.arrays import Array, Indices
from pcacli.detect.request import NUMBER_SIDES
from pcacli.errors import Error
from pcacli.io.cells.parser import cell_text
from pcacli.io.formats import Input
from pcacli.io.size_limits import LARGEST
from pcacli.io.source import Source
from pcacli.options import ReadOptions


class Supplied:
    """One value for each row of the frames or arrays that were given, or else for each row of data that is read."""

    def __init__(self, option: str, series: Any, inputs: Sequence[Input], reading: ReadOptions) -> None:
        self.option = option
        self.name = cell_text(getattr(series, "name", None)) or option
        self._starts: list[int] = []  # These are the inputs' first indices, where the values go by the frames' rows.
        if not (reading.transpose or reading.pivot or any(isinstance(each, Source) for each in inputs)):
            frames: Sequence[Any] = inputs
            self._starts = np.cumsum([0, *map(len, frames)]).tolist()
            if len(frames) == 1 and hasattr(frames[0], "iloc") and hasattr(series, "iloc"):
                series = self._aligned(series, frames[0].index)
        self.values = self._as_array(series)
        if self._starts:
            self.check_length(0)

    def _aligned(self, series: Any, index: Any) -> Any:
        if series.index.equals(index):
            return series
        if not series.index.is_unique or not index.isin(series.index).all():
            raise Error("supplied-index", option=self.option)
        return series.reindex(index)

    def _as_array(self, series: Any) -> Array:
        is_plain = isinstance(getattr(series, "dtype", None), np.dtype) and series.dtype.kind in "fiub"
        cells = np.asarray(series, None if is_plain else object)
        if hasattr(series, "isna") and not is_plain:
            cells = np.where(np.asarray(series.isna()), np.array(None), cells)
        if cells.ndim == 0 or cells.size != len(cells):
            raise Error("supplied-shape", option=self.option)
        if self.option not in NUMBER_SIDES:
            return np.array(list(map(cell_text, cells.ravel().tolist())), object)
        try:
            values = cells.astype(float).reshape(-1, 1)
        except (TypeError, ValueError):
            raise Error("supplied-numbers", option=self.option) from None
        if (np.abs(values) > LARGEST).any():
            raise Error("supplied-numbers", option=self.option)
        return values

    def check_length(self, rows_read: int) -> None:
        rows = self._starts[-1] if self._starts else rows_read
        if len(self.values) != rows:
            raise Error("supplied-length", option=self.option, count=len(self.values), rows=rows)

    def take(self, file: int, rows: Indices, rows_before: int) -> Array:
        """Too few values are refused only when all the rows have been counted."""
        indices = self._starts[file] + rows - 1 if self._starts else rows_before + np.arange(len(rows))
        return self.values.take(indices, axis=0, mode="clip") if len(self.values) else np.ones((len(rows), 1))
