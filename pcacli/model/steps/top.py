"""--top: only the indicators that vary most."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np

from pcacli.arrays import Floats, Mask, ratio
from pcacli.dataset.chunk import Chunk
from pcacli.dataset.reader import Dataset
from pcacli.i18n import Message
from pcacli.model.steps.step import Indicator, Sample, Step, restored_places
from pcacli.options import FitOptions

_DIGITS_THAT_COUNT = 12  # so that rounding does not choose between equal variances


class Top(Step):
    """The columns of greatest variance, in the sheet's order. Of equals, the first is taken."""

    key = "top"
    learns = True

    def __init__(self, columns: tuple[int, ...], width: int) -> None:
        self.columns, self._width = columns, width

    @classmethod
    def asked(cls, options: FitOptions, sample: Sample) -> Self | None:
        if not options.top:
            return None
        sample.dataset.verify()
        width = len(sample.dataset.names)
        return cls(tuple(range(options.top)), width).relearned(sample) if options.top < width else None

    @classmethod
    def restored(cls, record: Mapping[str, Any], width: int) -> Self:
        return cls(restored_places(record["columns"], width), width)

    def record(self) -> dict[str, Any]:
        return {"columns": self.columns}

    def relearned(self, sample: Sample) -> Self:
        sums, squares = np.zeros((2, self._width))
        total, origin = 0.0, None
        for _, values, weights in sample.usable():
            origin = values[0] if origin is None else origin  # keeps the digits of values near 1e9
            offsets = values - origin
            weights = np.ones(len(values)) if weights is None else weights
            total, sums, squares = total + weights.sum(), sums + weights @ offsets, squares + weights @ offsets**2
        spreads = squares - ratio(sums**2, total)
        order = np.argsort(-ratio(spreads, spreads.max()).round(_DIGITS_THAT_COUNT), kind="stable")
        return type(self)(tuple(sorted(order[: len(self.columns)].tolist())), self._width)

    def apply(self, values: Floats, chunk: Chunk, dataset: Dataset) -> Floats:
        return values[:, self.columns]

    def undo(self, values: Floats, undoable: Mask) -> Floats:
        spread = np.full((len(values), self._width), np.nan)
        spread[:, self.columns] = values
        return spread

    def named(self, indicators: list[Indicator]) -> list[Indicator]:
        return [indicators[column] for column in self.columns]

    def details(self, names: Sequence[Message]) -> dict[str, object]:
        return {"count": len(self.columns), "total": self._width}
