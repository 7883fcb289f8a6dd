"""This module gives the rows of a study with their scores, and keeps count of those that have none."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from pcacli.arrays import Floats, Mask
from pcacli.dataset.chunk import Chunk
from pcacli.dataset.reader import Dataset
from pcacli.i18n import Listing, Message, phrase
from pcacli.model.preparation import Preparation
from pcacli.model.projection import Projection
from pcacli.model.steps.step import Sample, row_weights

MAX_NAMED_ROWS = 1000  # A notice shows a run of rows in a few words, so it can name many.


class Rows:
    """It holds a chunk with its prepared values. Among new rows, one that is not `whole` has NaN for scores."""

    def __init__(
        self,
        model: Projection,
        chunk: Chunk,
        prepared: Floats,
        start: int = 0,
        whole: Mask | None = None,
        preparation: Preparation | None = None,
    ) -> None:
        self.model, self.chunk = model, chunk
        self.preparation = preparation or model.preparation  # New rows bring one that is bound to their data.
        self.known = prepared  # Only the cells that lack a value are NaN.
        self.is_complete = np.ones(len(chunk), bool) if whole is None else whole
        self.span = slice(start, start + len(chunk))  # among all the study's rows

    @cached_property
    def prepared(self) -> Floats:
        return self.known if self.is_complete.all() else np.where(self.is_complete[:, None], self.known, np.nan)

    @property
    def is_filled(self) -> Mask:
        """Return whether each row's scores rest on an estimate for a gap. A zero from --missing zero is no estimate."""
        return np.asarray(self.is_complete & self.preparation.estimated(self.chunk).any(axis=1))

    @property
    def weights(self) -> Floats | None:
        return row_weights(self.chunk)

    @property
    def z(self) -> Floats:
        return (self.prepared - self.model.mean) / self.model.scale

    def project(self, coefficients: Floats) -> Floats:
        if self.model.is_near_zero:
            product = (coefficients.T @ self.prepared.T).T
            product -= self.model.mean @ coefficients
            return product
        return (self.prepared - self.model.mean) @ coefficients

    @cached_property
    def scores(self) -> Floats:
        return self.project(self.model.unscaled_coefficients)

    @property
    def plain_scores(self) -> Floats:
        """Return ZV, which is neither rotated nor scaled."""
        return self.z @ np.where(self.model.sqrt_eigenvalues > 0, self.model.vectors, 0)

    @property
    def composite(self) -> Floats:
        return self.scores @ self.model.composite_weights


def fitted_rows(model: Projection, dataset: Dataset) -> Iterator[Rows]:
    """Yield the rows of the dataset that its own fit uses."""
    start = 0
    for chunk, values, _ in Sample.of(dataset, model.preparation.steps).usable():
        yield Rows(model, chunk, values, start)
        start += len(chunk)


class DroppedRows:
    """It counts the rows that gaps make unusable, and remembers where the first of them are."""

    def __init__(self) -> None:
        self.count = 0
        self._rows: defaultdict[int, list[int]] = defaultdict(list)  # by file
        self.unseen: dict[str, None] = {}  # The fit did not have these levels of categories.

    def add(self, chunk: Chunk, whole: Mask) -> None:
        rows = chunk.rows[~whole]
        if len(rows) and self.count < MAX_NAMED_ROWS:
            self._rows[chunk.file] += rows[: MAX_NAMED_ROWS - self.count].tolist()
        self.count += len(rows)

    def places(self, dataset: Dataset) -> Message:
        by_file: list[Message] = [dataset.row_places(file, rows) for file, rows in self._rows.items()]
        if len(dataset.inputs) > 1:
            files = (dataset.files[file] for file in self._rows)
            by_file = [phrase("in-file", file=file, text=text) for file, text in zip(files, by_file, strict=True)]
        listing = Listing(by_file, most=3, joiner="semicolon")
        return phrase("among-them", rows=listing) if self.count > MAX_NAMED_ROWS else listing
