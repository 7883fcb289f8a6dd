"""All that is done to the sheet's indicators before they are centred and scaled."""

from __future__ import annotations

from functools import cached_property
from typing import TypeVar

import numpy as np

from pcacli.arrays import Floats, Mask
from pcacli.dataset.chunk import Chunk
from pcacli.dataset.reader import Dataset
from pcacli.model.steps.step import Indicator, Sample, Step
from pcacli.options import FitOptions

S = TypeVar("S", bound=Step)


class Preparation:
    """Steps in their order, with the names of the columns that they start from."""

    def __init__(self, inputs: tuple[str, ...], steps: tuple[Step, ...] = ()) -> None:
        self.inputs, self.steps = inputs, steps

    @staticmethod
    def learned(dataset: Dataset, options: FitOptions) -> Preparation:
        """Each step that the options ask for learns from what the steps before it give."""
        sample = Sample.of(dataset)
        if options.prepares:
            from pcacli.model.steps.order import ORDER

            for kind in ORDER:
                if step := kind.asked(options, sample):
                    sample = sample.then(step)
        return Preparation(dataset.names, sample.steps)

    @property
    def learns(self) -> bool:
        return any(step.learns for step in self.steps)

    def relearned(self, sample: Sample) -> Preparation:
        for step in self.steps:
            sample = sample.then(step.relearned(sample))
        return Preparation(self.inputs, sample.steps)

    def bound(self, dataset: Dataset) -> Preparation:
        sample = Sample(dataset, lambda: ((chunk, None) for chunk in dataset.chunks()))
        for step in self.steps:
            sample = sample.then(step.bound(sample))
        return Preparation(self.inputs, sample.steps)

    @property
    def n_skipped(self) -> int:
        """How many of the rows at hand get no result by design, as the first period does under --diff."""
        return sum(step.n_skipped for step in self.steps)

    def step(self, kind: type[S]) -> S | None:
        return next((step for step in self.steps if isinstance(step, kind)), None)

    @cached_property
    def indicators(self) -> list[Indicator]:
        """The columns that come out."""
        found = [Indicator(name, place, name) for place, name in enumerate(self.inputs)]
        for step in self.steps:
            found = step.named(found)
        return found

    @property
    def signs(self) -> Floats:
        """That turn the columns back into their terms."""
        return np.array([-1.0 if each.turned else 1.0 for each in self.indicators])

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(each.name for each in self.indicators) if self.steps else self.inputs

    @cached_property
    def sources(self) -> list[int]:
        """The place among the inputs of each column that comes from one. The levels of categories follow these."""
        if not self.steps:
            return list(range(len(self.inputs)))
        return [each.source for each in self.indicators if each.source is not None]

    @property
    def levels(self) -> int:
        return len(self.names) - len(self.sources) if self.steps else 0

    @property
    def relations(self) -> int:
        return sum(step.relations for step in self.steps)

    @property
    def estimates(self) -> bool:
        return any(step.estimates for step in self.steps)

    def gaps(self, chunk: Chunk) -> Mask:
        """Return which of the sheet's indicators each row lacks before any gap is filled."""
        gaps = np.isnan(chunk.values)
        for step in self.steps:
            gaps = step.spread_gaps(gaps, chunk)
        return gaps

    def estimated(self, chunk: Chunk) -> Mask:
        """Return which of the prepared values are estimates, in rows that the steps have made whole."""
        if not self.estimates:
            return np.zeros((len(chunk), len(self.names)), bool)
        return np.pad(self.gaps(chunk)[:, self.sources], ((0, 0), (0, self.levels)))

    def undo(self, values: Floats) -> Floats:
        """Back to the sheet's units, as far as the steps allow."""
        undone, undoable = values.copy(), np.ones(len(self.inputs), bool)
        for step in reversed(self.steps):
            undone = step.undo(undone, undoable)
        return np.hstack([undone[:, self.sources], values[:, len(self.sources) :]])

    @property
    def undone_names(self) -> list[str]:
        return [each.term if each.is_distance or each.is_change else each.name for each in self.indicators]
