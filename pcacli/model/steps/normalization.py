"""The steps of --normalize work across each row, so that only its profile counts and not its size."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Self

import numpy as np

from pcacli.arrays import Floats, Mask, is_constant
from pcacli.dataset.chunk import Chunk
from pcacli.dataset.reader import Dataset
from pcacli.errors import Error
from pcacli.i18n import Message, phrase
from pcacli.model.steps.step import Indicator, Sample, Step, read_numbers, require
from pcacli.options import FitOptions

# A zero becomes this share of its column's least positive value (Martín-Fernández et al., 2003).
ZERO_REPLACEMENT = 0.65


class _RowStep(Step):
    """Its key is the value of --normalize that asks for it."""

    mark: ClassVar[str]  # This phrase names an indicator after the step, whose correlations are not the sheet's.

    @classmethod
    def from_options(cls, options: FitOptions, sample: Sample) -> Self | None:
        return cls() if options.normalize == cls.key else None

    def undo(self, values: Floats, undoable: Mask) -> Floats:
        undoable[:] = False  # Each row's size is gone.
        return values

    def rename_columns(self, indicators: list[Indicator]) -> list[Indicator]:
        function = "share" if self.key == "sum" else self.key
        return [
            column._replace(term=f"{function}({column.term})", marks=(*column.marks, self.mark))
            for column in indicators
        ]

    @property
    def relations(self) -> int:
        return 1

    def _refuse_negatives(self, values: Floats, chunk: Chunk, dataset: Dataset) -> None:
        if len(negative := np.argwhere(values < 0)):
            raise Error("negative-part", how=self.key, **dataset.cell(chunk, *negative[0].tolist()))

    def _refuse_rows(self, code: str, unfit: Mask, chunk: Chunk, dataset: Dataset) -> None:
        if unfit.any():
            raise Error(code, how=self.key, **dataset.cell(chunk, int(unfit.argmax()), 0))


class Shares(_RowStep):
    """It gives each value as a share of its row's sum."""

    key, mark = "sum", "prepared.sum"
    formula = r"y_{ij} = \frac{x_{ij}}{\sum{k=1}{p}{x_{ik}}}"

    def apply(self, values: Floats, chunk: Chunk, dataset: Dataset) -> Floats:
        self._refuse_negatives(values, chunk, dataset)
        sums = values.sum(axis=1)
        self._refuse_rows("row-of-zeros", sums == 0, chunk, dataset)
        values /= sums[:, None]
        return values


class StandardNormalVariate(_RowStep):
    """It subtracts each row's own mean, and divides by the row's own standard deviation."""

    key, mark = "snv", "prepared.snv"
    formula = r"y_{ij} = \frac{x_{ij} − m_i}{d_i}"

    def apply(self, values: Floats, chunk: Chunk, dataset: Dataset) -> Floats:
        self._refuse_rows("flat-row", is_constant(values.min(axis=1), values.max(axis=1)), chunk, dataset)
        values -= values.mean(axis=1, keepdims=True)
        values /= np.sqrt(np.einsum("ij,ij->i", values, values) / (values.shape[1] - 1))[:, None]
        return values


class LogRatios(_RowStep):
    """It gives Aitchison's centred log-ratios, which are logarithms less their row's mean."""

    key, mark = "clr", "prepared.clr"
    formula = r"y_{ij} = ln x_{ij} − \frac{1}{p} \sum{k=1}{p}{ln x_{ik}}"
    learns = True

    def __init__(self, floors: Floats, zeros: int = 0) -> None:
        self.floors = floors  # These stand for a zero in each column.
        self.zeros = zeros  # The fit had this many.

    @classmethod
    def from_options(cls, options: FitOptions, sample: Sample) -> Self | None:
        if options.normalize != cls.key:
            return None
        sample.dataset.verify()
        return cls(np.full(len(sample.dataset.names), np.nan)).refit(sample)

    @classmethod
    def from_record(cls, record: Mapping[str, Any], n_features: int) -> Self:
        floors = read_numbers(record["floors"], n_features)
        require((floors > 0).all(), "floors")
        return cls(floors, int(record["zeros"]))

    def refit(self, sample: Sample) -> Self:
        """A column with no positive value keeps the floor that it had, which at first is NaN."""
        least, zeros = np.full(len(self.floors), np.inf), 0
        for part in sample.usable():
            least = np.minimum(least, part.values.min(axis=0, where=part.values > 0, initial=np.inf))
            zeros += int(np.count_nonzero(part.values == 0))
        return type(self)(np.where(least < np.inf, ZERO_REPLACEMENT * least, self.floors), zeros)

    def apply(self, values: Floats, chunk: Chunk, dataset: Dataset) -> Floats:
        self._refuse_negatives(values, chunk, dataset)
        self._refuse_rows("row-of-zeros", values.sum(axis=1) == 0, chunk, dataset)
        np.log(np.where(values == 0, self.floors, values), out=values)
        values -= values.mean(axis=1, keepdims=True)
        return values

    def undo(self, values: Floats, undoable: Mask) -> Floats:
        """Return shares of the row's sum, because the sum itself is lost."""
        parts = np.exp(values[:, undoable] - np.fmax.reduce(values, axis=1, keepdims=True))
        values[:, undoable] = parts / np.nansum(parts, axis=1, keepdims=True)
        return super().undo(values, undoable)

    def details(self, names: Sequence[Message]) -> dict[str, object]:
        return {"zeros": phrase("step.clr-zeros", count=self.zeros) if self.zeros else ""}
