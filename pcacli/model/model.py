"""A model is the result of a fit, and holds all that a model file does."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from pcacli.arrays import Floats
from pcacli.detect.schema import Schema
from pcacli.model.projection import Projection
from pcacli.options import Options, ReadOptions
from pcacli.stats import control_limits
from pcacli.stats.adequacy import Adequacy, adequacy
from pcacli.stats.least_squares import Regression
from pcacli.stats.moments import ColumnSummary

T = TypeVar("T")

MAX_MATRIX_FEATURES = 1000  # With more indicators, nothing of size p × p is formed unless the rows outnumber them.
MAX_SAVED_FEATURES = 200
N_LEADING_COMPONENTS = 10  # A wider model holds this many, kept or not.


class Deferred(Generic[T]):
    """It holds a costly value that most runs never need. The value is computed on first use, or on pickling."""

    def __init__(self, compute: Callable[[], T]) -> None:
        self._compute = compute

    @cached_property
    def value(self) -> T:
        return self._compute()

    def __getstate__(self) -> dict[str, T]:
        return {"value": self.value}


class Description(NamedTuple):
    """It describes the fitted rows, so that a report can be written without them."""

    rows_read: int
    missing: Floats  # by the sheet's indicator
    low: Floats
    high: Floats
    n_filled: int  # cells, in the fitted rows
    observed: ColumnSummary | None = None  # without the estimates, if any gap was filled with one


class Clustering(NamedTuple):
    """It holds the clusters' centres among the scores, and how well they stand apart."""

    centres: Floats
    silhouette: float


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Model(Projection):
    """A model is a projection, with the way to read new rows for it and whatever was fitted to its scores."""

    schema: Schema
    reading: ReadOptions  # New rows are read with these too.
    correlation: Floats | None = None
    description: Description | None = None  # None for a matrix
    composite_range: tuple[float, float] | None = None
    clustering: Clustering | None = None
    regression: Regression | None = None
    held_out_spe: Deferred[control_limits.SpeMoments] | None = None  # only with more indicators than rows

    @property
    def column_summary(self) -> ColumnSummary:
        """Return the prepared indicators' statistics over the fitted rows, without the estimates that filled gaps."""
        assert self.description, "a matrix has no rows to describe"
        return self.description.observed or ColumnSummary(
            self.mean, self.sd, self.description.low, self.description.high
        )

    @property
    def covariance(self) -> Floats:
        """Return the covariances of the prepared values as they were observed, under --polychoric too."""
        assert self.correlation is not None, "tables that need the matrix say so"
        return (self.ordinal.pearson if self.ordinal else self.correlation) * np.outer(self.sd, self.sd)

    @cached_property
    def adequacy(self) -> Adequacy:
        """Return KMO and Bartlett's test. The test holds only for Pearson's correlations, so it always uses those."""
        assert self.correlation is not None, "tables that need the matrix say so"
        result = adequacy(self.correlation, self.n_samples)
        if self.ordinal and not np.isnan(result.chi2):
            return result._replace(chi2=adequacy(self.ordinal.pearson, self.n_samples).chi2)
        return result

    def control_limits(self, alpha: float, new: bool) -> tuple[float, float]:
        """Return the limits of T² and SPE for new or for fitted rows. Either is NaN where it can tell nothing."""
        n_components = min(self.n_components, self.observed.rank, self.rank, self.n_samples - 1)
        design = self.n_samples, n_components, self.options.ddof, alpha, new
        if self.held_out_spe:
            spe = control_limits.box_spe_limit(self.held_out_spe.value, self.eigenvalues, *design)
        else:
            spe = control_limits.spe_limit(self.observed.eigenvalues, *design)
        return control_limits.t2_limit(*design), spe

    def merge_options(self, options: Options) -> tuple[Model, Options]:
        """Combine this model's options with those of a run, and return the model and the options that result."""
        options = options.merge_saved(self.reading, self.options)
        return self if options.fitting is self.options else replace(self, options=options.fitting), options
