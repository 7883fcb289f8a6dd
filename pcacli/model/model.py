"""The result of a fit: all that a model file holds."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

from pcacli.arrays import Floats
from pcacli.detect.schema import Schema
from pcacli.model.projection import Projection
from pcacli.options import Options, ReadOptions
from pcacli.stats.regression import Regression

WIDEST = 1000  # indicators, past which nothing of size p × p is formed unless the rows outnumber them
WIDEST_SAVED_WHOLE = 200
FIRST_COMPONENTS = 10  # that a wider model holds, kept or not


class Description(NamedTuple):
    """The fitted rows, as far as a report without them needs."""

    rows_read: int
    missing: Floats  # by the sheet's indicator
    low: Floats
    high: Floats


class Clustering(NamedTuple):
    """The clusters' centres among the scores, and how well they stand apart."""

    centres: Floats
    silhouette: float


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Model(Projection):
    """A projection, with how to read new rows for it and what else was fitted to its scores."""

    schema: Schema
    reading: ReadOptions  # the options that new rows are read with too
    correlation: Floats | None = None
    description: Description | None = None  # None for a matrix
    composite_range: tuple[float, float] | None = None
    clustering: Clustering | None = None
    regression: Regression | None = None

    def beside(self, options: Options) -> tuple[Model, Options]:
        """This model and a run's options, each as the other changes it."""
        options = options.beside(self.reading, self.options)
        return self if options.fitting == self.options else replace(self, options=options.fitting), options
