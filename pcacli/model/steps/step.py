"""This module defines what every step of preparation can do, and the rows that it learns from."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from pcacli.arrays import Floats, Mask, rows_where
from pcacli.dataset.chunk import Chunk
from pcacli.dataset.reader import Dataset
from pcacli.errors import Error, Notice
from pcacli.i18n import Message, phrase
from pcacli.options import FitOptions


class Indicator(NamedTuple):
    """It describes a column as the steps so far have made it."""

    name: str  # for machines
    source: int | None  # This is its index among the sheet's indicators. A category's level has none.
    term: str  # This is what it has become, such as ln(income), apart from a change of sign.
    marks: tuple[str, ...] = ()  # the phrases that show people what it has become
    turned: bool = False  # If so, its values are minus its term.
    is_distance: bool = False  # A distance from a best value cannot be undone.
    is_change: bool = False  # A change from one period to the next cannot be undone.

    def title(self, name: Message) -> Message:
        for mark in self.marks:
            name = phrase(mark, name=name)
        return name


class Step:
    """A step can learn, apply, undo, name and save itself. Its `key` is its name in a model file."""

    key: ClassVar[str]
    formula: ClassVar[str] = ""  # in the TeX of report.formulas
    fills: ClassVar[bool] = False  # If so, a row with gaps may be complete after it.
    estimates: ClassVar[bool] = False  # If so, it fills gaps with guesses. A stated zero is no guess.
    learns: ClassVar[bool] = False  # If so, a resample or a fold has to fit it again.
    n_skipped = 0  # `skipped` marks this many rows in the data that the step is bound to.

    @classmethod
    def from_options(cls, options: FitOptions, sample: Sample) -> Self | None:
        """Return the fitted step, or None if the options do not ask for it."""
        raise NotImplementedError

    @classmethod
    def from_record(cls, record: Mapping[str, Any], n_features: int) -> Self:
        """Read the step from a model file. Raise ValueError if the record does not fit so many columns."""
        return cls()

    def to_record(self) -> dict[str, Any]:
        return vars(self)

    def column_options(self, names: Sequence[str]) -> dict[str, Sequence[str]]:
        """Return the option that chose this step's columns, with each column given by its name."""
        return {}

    def refit(self, sample: Sample) -> Self:
        return self

    def bind(self, sample: Sample) -> Self:
        """Return the step ready for the sample's rows, which have been through the steps before it."""
        return self

    def skipped(self, chunk: Chunk) -> Mask | None:
        """Return the rows that get no result by design, and not because of a gap."""
        return None

    def apply(self, values: Floats, chunk: Chunk, dataset: Dataset) -> Floats:
        """Return the values after this step, which may change them in place. A gap that it does not fill stays NaN."""
        raise NotImplementedError

    def spread_gaps(self, gaps: Mask, chunk: Chunk) -> Mask:
        """Return the cells of the sheet's indicators whose result rests on a gap, given those before this step."""
        return gaps

    def undo(self, values: Floats, undoable: Mask) -> Floats:
        """Undo the step in the `undoable` columns, and clear the mask where earlier steps can no longer be undone."""
        return values

    def rename_columns(self, indicators: list[Indicator]) -> list[Indicator]:
        return indicators

    def details(self, names: Sequence[Message]) -> dict[str, object]:
        """Return what fills the blanks of its sentence in a report, given the names of the sheet's indicators."""
        return {}

    def notices(self) -> Iterable[Notice]:
        """Return what the user should know about the step's result."""
        return ()

    def unseen(self, chunk: Chunk) -> Iterable[str]:
        """Return the levels in new rows that the step has not learned, which leave those rows without scores."""
        return ()

    @property
    def relations(self) -> int:
        """Return how many exact linear relations the step sets up among the columns."""
        return 0


def require(holds: object, part: str) -> None:
    """Refuse this part of a model file unless the condition holds."""
    if not holds:
        raise ValueError(part)


def read_indices(indices: Any, n_features: int) -> tuple[int, ...]:
    require(all(type(index) is int and 0 <= index < n_features for index in indices), "steps")
    return tuple(indices)


def read_numbers(numbers: Any, *shape: int) -> Floats:
    array = np.array(numbers, float).reshape(shape)
    require(np.isfinite(array).all(), "steps")
    return array


def apply_steps(steps: Sequence[Step], chunk: Chunk, dataset: Dataset) -> tuple[Floats, Mask]:
    """Return the chunk's values after the steps, and which of its rows are complete."""
    values = chunk.values.copy(order="K") if steps else chunk.values
    for step in steps:
        values = step.apply(values, chunk, dataset)
    whole = np.ones(len(chunk), bool)
    if steps:
        whole &= ~np.isnan(values.sum(axis=1))
    if chunk.may_have_gaps and not any(step.fills for step in steps):
        whole &= ~np.isnan(chunk.values).any(axis=1)
    return values, whole & ~skipped_rows(steps, chunk)


def skipped_rows(steps: Sequence[Step], chunk: Chunk) -> Mask:
    skipped = np.zeros(len(chunk), bool)
    for step in steps:
        if (mask := step.skipped(chunk)) is not None:
            skipped |= mask
    return skipped


def row_weights(chunk: Chunk) -> Floats | None:
    return chunk.side["weights"][:, 0] if "weights" in chunk.side else None


class Part(NamedTuple):
    """It holds some rows with their values after some steps."""

    chunk: Chunk
    values: Floats
    weights: Floats | None

    def take(self, which: Mask) -> Part:
        if which.all():
            return self
        chunk = self.chunk.take(which)
        values = chunk.values if self.values is self.chunk.values else rows_where(which, self.values)
        return Part(chunk, values, None if self.weights is None else self.weights[which])


class Sample(NamedTuple):
    """It holds the weighted rows of a fit, a resample or a fold, which can be read again, and the steps so far."""

    dataset: Dataset
    draw: Callable[[], Iterable[tuple[Chunk, Floats | None]]]
    steps: tuple[Step, ...] = ()

    @staticmethod
    def of(dataset: Dataset, steps: tuple[Step, ...] = ()) -> Sample:
        def draw() -> Iterator[tuple[Chunk, Floats | None]]:
            for chunk in dataset.chunks():
                weights = row_weights(chunk)
                if weights is not None and len(below := np.flatnonzero(weights < 0)):
                    raise Error("negative-weight", **dataset.cell(chunk, below[0], "weights"))
                yield chunk, weights

        return Sample(dataset, draw, steps)

    def then(self, step: Step) -> Sample:
        return self._replace(steps=(*self.steps, step))

    def judged(self) -> Iterator[tuple[Part, Mask]]:
        """Yield every row that no step skips, with whether a fit can use it."""
        for chunk, weights in self.draw():
            values, whole = apply_steps(self.steps, chunk, self.dataset)
            is_usable = whole if weights is None else whole & (weights > 0)
            counts = ~skipped_rows(self.steps, chunk)
            yield Part(chunk, values, weights).take(counts), is_usable[counts]

    def usable(self) -> Iterator[Part]:
        return (part.take(whole) for part, whole in self.judged() if whole.any())

    def rows_with_values(self) -> Iterator[Part]:
        """Yield the rows that have some weight and at least one value."""
        for part, _ in self.judged():
            counts = ~np.all(np.isnan(part.values), axis=1)
            if part.weights is not None:
                counts &= part.weights > 0
            if counts.any():
                yield part.take(counts)

    def column_indices(self, specs: Sequence[str], option: str) -> tuple[int, ...]:
        """Return the indices of the indicators that an option names."""
        self.dataset.verify()  # Only a whole pass settles which columns are indicators.
        return tuple(dict.fromkeys(self.dataset.indicator_indices(specs, option)))
