"""A study joins a model to the data at hand, if there is any."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from functools import cached_property, wraps
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import numpy as np

from pcacli.arrays import Array, Floats
from pcacli.dataset.chunk import Chunk
from pcacli.dataset.reader import Dataset
from pcacli.detect.schema import Kind
from pcacli.errors import Notice
from pcacli.model.model import Model
from pcacli.model.preparation import Preparation
from pcacli.model.scored_rows import DroppedRows, Rows, fitted_rows
from pcacli.model.steps.step import apply_steps, skipped_rows
from pcacli.options import DisplayOptions, ReadOptions
from pcacli.stats.eigen import Eigensystem

if TYPE_CHECKING:
    from pcacli.stats.clustering import Clusters

T = TypeVar("T")


class Fit(NamedTuple):
    """It holds what a fit knows that its model does not keep."""

    reading: ReadOptions
    system: Eigensystem
    clusters: Clusters | None = None
    first_rows: Sequence[Floats] = ()  # as prepared
    losses: DroppedRows | None = None
    notices: Sequence[Notice] = ()


class Study:
    """A study is a model alone, with its fitted rows, or with new rows. It also holds the display options.

    Asking it for one thing never changes what it gives for another. It only caches what it has computed.
    """

    def __init__(
        self,
        model: Model,
        display: DisplayOptions,
        dataset: Dataset | None = None,
        fit: Fit | None = None,
        origin: str = "",
    ) -> None:
        self.model, self.display, self.dataset, self.fit = model, display, dataset, fit
        self.origin = origin  # the file of a saved model or of a matrix
        self.cache: dict[object, Any] = {}

    def with_display(self, display: DisplayOptions) -> Study:
        """Return the same study with other display options."""
        other = copy(self)
        other.display = display
        return other

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"cache": {}}

    @property
    def name(self) -> str:
        return self.dataset.name if self.dataset else self.origin

    @property
    def data(self) -> Dataset:
        assert self.dataset, "tables that need rows say so"
        return self.dataset

    @property
    def has_fitted_rows(self) -> bool:
        """Return whether the rows at hand are those that the model was fitted to."""
        return self.dataset is not None and self.fit is not None

    @property
    def has_new_rows(self) -> bool:
        return self.dataset is not None and self.fit is None

    @property
    def n_rows(self) -> int:
        return self.data.rows if self.has_new_rows else self.model.n_samples

    @property
    def n_scored(self) -> int:
        """Return how many rows at hand have scores. With no rows at hand, return how many were fitted."""
        return (
            self.data.rows - self.losses.count - self.preparation.n_skipped
            if self.has_new_rows
            else self.model.n_samples
        )

    def is_a(self, kind: Kind) -> bool:
        return kind in self.model.schema.kinds

    def has(self, side: str) -> bool:
        """Return whether the rows at hand have this key in `Chunk.side`."""
        return self.dataset is not None and side in self.dataset.side_names

    @property
    def group(self) -> str | None:
        """Return the groups' key in `Chunk.side`: that of --group, or else that of the sheet's own classes."""
        return next(filter(self.has, ("group", "class")), None)

    @cached_property
    def preparation(self) -> Preparation:
        """Return the model's steps, ready for the rows at hand."""
        return self.model.preparation.bind(self.data) if self.has_new_rows else self.model.preparation

    def rows(self, dataset: Dataset | None = None) -> Iterator[Rows]:
        """Yield the fitted rows, or every new one. `dataset` may be the same rows with more columns beside them."""
        dataset = dataset or self.data
        return self.new_rows(dataset.chunks()) if self.has_new_rows else fitted_rows(self.model, dataset)

    def rows_holding(self, index: int) -> Rows:
        """Return the chunk that holds the row with this index among all the study's rows."""
        return next(rows for rows in self.rows() if index < rows.span.stop)

    def new_rows(self, chunks: Iterator[Chunk]) -> Iterator[Rows]:
        start, losses, steps = 0, DroppedRows(), self.preparation.steps
        for chunk in chunks:
            values, whole = apply_steps(steps, chunk, self.data)
            losses.add(chunk, whole | skipped_rows(steps, chunk))
            if not whole.all():
                losses.unseen |= dict.fromkeys(level for step in steps for level in step.unseen(chunk))
            yield Rows(self.model, chunk, values, start, whole, self.preparation)
            start += len(chunk)
        self.cache[DroppedRows] = losses

    @property
    def losses(self) -> DroppedRows:
        """Return the rows that gaps or weights kept out of the fit, or the new rows that gaps leave without scores."""
        if self.has_new_rows and DroppedRows not in self.cache:
            for _ in self.rows():
                pass
        dropped: DroppedRows | None = self.fit.losses if self.fit else self.cache.get(DroppedRows)
        return dropped or DroppedRows()

    def gather(self, compute: Callable[[Rows], Array]) -> Array:
        """Compute something for every row, and return all of it in one array."""
        return np.concatenate([compute(rows) for rows in self.rows()])


def cached(compute: Callable[[Study], T]) -> Callable[[Study], T]:
    """Compute a function once for each study. It must not depend on the display or the language."""

    @wraps(compute)
    def wrapper(study: Study) -> T:
        if wrapper not in study.cache:
            study.cache[wrapper] = compute(study)
        result: T = study.cache[wrapper]
        return result

    return wrapper
