"""A model with the data at hand, if any. It caches what several analyses share."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property, wraps
from typing import Any, TypeVar

import numpy as np

from pcacli.arrays import Array, Floats, Mask
from pcacli.errors import Notice
from pcacli.locales import phrase
from pcacli.model.model import Model
from pcacli.model.preparation import used
from pcacli.options import Reading
from pcacli.readers.chunk import Chunk
from pcacli.readers.dataset import Dataset
from pcacli.stats.clusters import Clusters
from pcacli.stats.eigen import Eigensystem

T = TypeVar("T")


class Rows:
    """A chunk as the model sees it. In new data, a row that gaps leave unusable is all NaN."""

    def __init__(self, model: Model, chunk: Chunk, prepared: Floats, start: int) -> None:
        self.model, self.chunk, self.prepared = model, chunk, prepared
        self.span = slice(start, start + len(chunk))

    @property
    def z(self) -> Floats:
        return (self.prepared - self.model.mean) / self.model.scale

    @cached_property
    def scores(self) -> Floats:
        return (self.prepared - self.model.mean) @ self.model.unscaled_projection

    @property
    def plain_scores(self) -> Floats:
        """ZV: neither rotated nor scaled."""
        return self.z @ (self.model.vectors * (self.model.roots > 0))

    @property
    def whole(self) -> Mask:
        return ~np.isnan(self.scores[:, 0])

    @property
    def composite(self) -> Floats:
        return self.scores @ self.model.composite_weights


class Study:
    def __init__(self, model: Model, dataset: Dataset | None = None, new: bool = False, origin: str = "") -> None:
        self.model, self.dataset, self.new = model, dataset, new
        self.origin = origin  # the file of a saved model or of a matrix
        self.matrix_reading: Reading | None = None
        self.name = dataset.name if dataset else origin
        self.remarks: list[Notice] = []
        self.eigensystem: Eigensystem | None = None  # of the fit, if that was made here
        self.clusters: Clusters | None = None  # of the fitted rows
        self.sample: Floats = np.empty((0, model.width))  # the first of the fitted rows
        self.cache: dict[object, Any] = {}

    @property
    def data(self) -> Dataset:
        assert self.dataset, "tables that need rows say so"
        return self.dataset

    @property
    def fitted(self) -> bool:
        """Whether the rows at hand are those that the model was fitted to."""
        return self.dataset is not None and not self.new

    @property
    def size(self) -> int:
        return self.data.rows if self.new else self.model.rows

    def rows(self) -> Iterator[Rows]:
        start = 0
        for chunk, prepared in self._new() if self.new else used(self.data, self.model.preparation):
            yield Rows(self.model, chunk, prepared, start)
            start += len(chunk)

    def _new(self) -> Iterator[tuple[Chunk, Floats]]:
        gaps = Gaps(self.data)
        for chunk in self.data.chunks():
            yield chunk, self.prepare(chunk, gaps)
        self.remark(gaps.notice("rows-unscored"))

    def prepare(self, chunk: Chunk, gaps: Gaps) -> Floats:
        prepared, whole = self.model.preparation.apply(self.data, chunk)
        gaps.add(chunk, whole)
        return prepared if whole.all() else np.where(whole[:, None], prepared, np.nan)

    def gather(self, compute: Callable[[Rows], Array]) -> Array:
        """Something of every row, in memory at once."""
        return np.concatenate([compute(rows) for rows in self.rows()])

    def remark(self, *notices: Notice | None) -> None:
        self.remarks += [each for each in notices if each and each not in self.remarks]

    @property
    def notices(self) -> list[Notice]:
        return [*(self.dataset.notices() if self.dataset else ()), *self.remarks]


def shared(compute: Callable[[Study], T]) -> Callable[[Study], T]:
    """Compute this once a study."""

    @wraps(compute)
    def cached(study: Study) -> T:
        if compute not in study.cache:
            study.cache[compute] = compute(study)
        result: T = study.cache[compute]
        return result

    return cached


class Gaps:
    """Counts the rows that cannot be used, and names the first of them."""

    NAMED = 1000

    def __init__(self, dataset: Dataset) -> None:
        self.dataset, self.count = dataset, 0
        self._rows: dict[int, list[int]] = {}  # by file

    def add(self, chunk: Chunk, whole: Mask) -> None:
        if len(rows := chunk.rows[~whole]) and self.count < self.NAMED:
            self._rows.setdefault(chunk.file, []).extend(rows[: self.NAMED - self.count].tolist())
        self.count += len(rows)

    def notice(self, code: str) -> Notice | None:
        places = []
        for file, rows in self._rows.items():
            text = self.dataset.row_places(file, rows[: 50 if self.count > self.NAMED else None])
            places.append(
                phrase("in-file", file=self.dataset.files[file], text=text) if len(self.dataset.inputs) > 1 else text
            )
        return (
            Notice(code, {"count": self.count, "rows": places + ["…"] * (self.count > self.NAMED)}) if places else None
        )
