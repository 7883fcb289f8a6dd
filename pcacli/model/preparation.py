"""Preparation is everything that is done to the sheet's indicators before they are centred and scaled."""

from __future__ import annotations

from functools import cached_property
from typing import TypeVar

import numpy as np

from pcacli.arrays import Floats, Mask
from pcacli.dataset.chunk import Chunk
from pcacli.dataset.reader import Dataset
from pcacli.model.steps.by_column import Best, Log, Log1p, Negative, Reverse, Top
from pcacli.model.steps.categories import Categories
from pcacli.model.steps.filling import Estimates, Zeros
from pcacli.model.steps.normalization import LogRatios, Shares, StandardNormalVariate
from pcacli.model.steps.step import Indicator, Sample, Step
from pcacli.model.steps.time_series import Difference, Interpolation
from pcacli.options import FitOptions

S = TypeVar("S", bound=Step)

# The steps run in this order. To add one, write its class and list it here.
ORDER: tuple[type[Step], ...] = (
    Zeros,
    Interpolation,
    Reverse,
    Shares,
    StandardNormalVariate,
    LogRatios,
    Log,
    Log1p,
    Difference,
    Negative,
    Best,
    Estimates,
    Top,
    Categories,
)


class Preparation:
    """It holds the steps in their order, with the names of the columns that they start from."""

    def __init__(self, inputs: tuple[str, ...], steps: tuple[Step, ...] = ()) -> None:
        self.inputs, self.steps = inputs, steps

    @staticmethod
    def fit(dataset: Dataset, options: FitOptions) -> Preparation:
        """Fit the steps that the options ask for. Each one learns from the output of the steps before it."""
        sample = Sample.of(dataset)
        for step_class in ORDER:
            if step := step_class.from_options(options, sample):
                sample = sample.then(step)
        return Preparation(dataset.names, sample.steps)

    @property
    def learns(self) -> bool:
        return any(step.learns for step in self.steps)

    def refit(self, sample: Sample) -> Preparation:
        for step in self.steps:
            sample = sample.then(step.refit(sample))
        return Preparation(self.inputs, sample.steps)

    def bind(self, dataset: Dataset) -> Preparation:
        sample = Sample(dataset, lambda: ((chunk, None) for chunk in dataset.chunks()))
        for step in self.steps:
            sample = sample.then(step.bind(sample))
        return Preparation(self.inputs, sample.steps)

    @property
    def n_skipped(self) -> int:
        """Return how many rows at hand get no result by design, as the first period does under --diff."""
        return sum(step.n_skipped for step in self.steps)

    def step(self, kind: type[S]) -> S | None:
        return next((step for step in self.steps if isinstance(step, kind)), None)

    @cached_property
    def indicators(self) -> list[Indicator]:
        """Return the columns that come out of the steps."""
        result = [Indicator(name, index, name) for index, name in enumerate(self.inputs)]
        for step in self.steps:
            result = step.rename_columns(result)
        return result

    @property
    def signs(self) -> Floats:
        """Return −1 for each column whose sign a step has changed, and 1 for the others."""
        return np.array([-1.0 if column.turned else 1.0 for column in self.indicators])

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.indicators) if self.steps else self.inputs

    @cached_property
    def sources(self) -> list[int]:
        """Return each prepared column's index among the inputs. The levels of categories come last and have none."""
        if not self.steps:
            return list(range(len(self.inputs)))
        return [column.source for column in self.indicators if column.source is not None]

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
        """Return the values in the sheet's units, as far as the steps can be undone."""
        undone, undoable = values.copy(), np.ones(len(self.inputs), bool)
        for step in reversed(self.steps):
            undone = step.undo(undone, undoable)
        return np.hstack([undone[:, self.sources], values[:, len(self.sources) :]])

    @property
    def undone_names(self) -> list[str]:
        return [column.term if column.is_distance or column.is_change else column.name for column in self.indicators]
