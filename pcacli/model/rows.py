"""Rows as a projection sees them."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from pcacli.arrays import Floats, Mask
from pcacli.dataset.chunk import Chunk
from pcacli.dataset.reader import Dataset
from pcacli.model.preparation import Preparation
from pcacli.model.projection import Projection
from pcacli.model.steps.step import Sample, weights_of


class Rows:
    """A chunk with its prepared values. Among new rows, one that is not `whole` has NaN for scores."""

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
        self.known = prepared  # with NaN only where a value is lacking
        self.whole = np.ones(len(chunk), bool) if whole is None else whole
        self.span = slice(start, start + len(chunk))  # among all the study's rows

    @cached_property
    def prepared(self) -> Floats:
        return self.known if self.whole.all() else np.where(self.whole[:, None], self.known, np.nan)

    @property
    def is_filled(self) -> Mask:
        """Whether each row's scores rest on an estimate for a gap. A zero from --missing zero is no estimate."""
        return np.asarray(self.whole & self.preparation.estimated(self.chunk).any(axis=1))

    @property
    def weights(self) -> Floats | None:
        return weights_of(self.chunk)

    @property
    def z(self) -> Floats:
        return (self.prepared - self.model.mean) / self.model.scale

    def along(self, coefficients: Floats) -> Floats:
        if self.model.is_near_zero:
            return (coefficients.T @ self.prepared.T).T - self.model.mean @ coefficients
        return (self.prepared - self.model.mean) @ coefficients

    @cached_property
    def scores(self) -> Floats:
        return self.along(self.model.unscaled_coefficients)

    @property
    def plain_scores(self) -> Floats:
        """ZV: neither rotated nor scaled."""
        return self.z @ np.where(self.model.roots > 0, self.model.vectors, 0)

    @property
    def composite(self) -> Floats:
        return self.scores @ self.model.composite_weights


def fitted_rows(model: Projection, dataset: Dataset) -> Iterator[Rows]:
    """Those of the dataset's rows that its own fit uses."""
    start = 0
    for chunk, values, _ in Sample.of(dataset, model.preparation.steps).usable():
        yield Rows(model, chunk, values, start)
        start += len(chunk)
