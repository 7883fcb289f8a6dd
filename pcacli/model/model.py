"""The result of a fit: a frozen record, and short functions of it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from pcacli.arrays import Floats, ratio
from pcacli.model.preparation import Preparation
from pcacli.options import Fitting, Options, Reading
from pcacli.readers import Schema
from pcacli.readers.selection import Units
from pcacli.stats import rotation
from pcacli.stats.regression import Regression

WIDEST = 1000  # indicators, past which nothing of size p × p is formed unless the rows outnumber them
WIDEST_SAVED_WHOLE = 200


@dataclass(frozen=True)
class Description:
    """The fitted rows, as far as a report without them needs."""

    rows_read: int
    missing: Floats
    low: Floats
    high: Floats


@dataclass(frozen=True)
class Clustering:
    centres: Floats
    silhouette: float


@dataclass(frozen=True)
class Model:
    names: tuple[str, ...]
    options: Fitting
    rows: int
    mean: Floats
    sd: Floats
    eigenvalues: Floats  # all p
    eigenvectors: Floats  # a column each; past WIDEST_SAVED_WHOLE indicators, only the kept ones
    kept: int
    preparation: Preparation
    correlation: Floats | None = None
    description: Description | None = None  # None for a matrix
    reading: Reading = field(default_factory=Reading)  # how new data is read
    units: Units | None = None
    labels: tuple[str, ...] = ()
    side: dict[str, tuple[str, ...]] = field(default_factory=dict)  # the columns of --target and the like, by name
    oriented: tuple[int, ...] = ()  # the indicator by which --orient has signed each of the first components
    axes: Floats | None = None  # the rotation
    composite_range: tuple[float, ...] | None = None
    clustering: Clustering | None = None
    regression: Regression | None = None
    decimal: str = ""

    @property
    def schema(self) -> Schema:
        units, sizes = (self.units.names, tuple(self.units.sizes.tolist())) if self.units else ((), ())
        return Schema(self.names, self.labels, self.side, units=units, sizes=sizes, decimal=self.decimal)

    def beside(self, options: Options) -> tuple[Model, Options]:
        """This model and a run's options, each as the other changes it."""
        options = options.beside(self.reading, self.options)
        return replace(self, options=options.fitting), options

    @property
    def width(self) -> int:
        return len(self.names)

    @property
    def scale(self) -> Floats:
        return np.ones(self.width) if self.options.covariance else np.where(self.sd > 0, self.sd, 1)

    @property
    def rank(self) -> int:
        return int(np.count_nonzero(self.eigenvalues))

    @property
    def contributions(self) -> Floats:
        return ratio(self.eigenvalues, self.eigenvalues.sum())

    @property
    def vectors(self) -> Floats:
        return self.eigenvectors[:, : self.kept]

    @property
    def roots(self) -> Floats:
        """The kept components' standard deviations."""
        return np.sqrt(self.eigenvalues[: self.kept])

    def as_correlations(self, loadings: Floats) -> Floats:
        return ratio(loadings, (self.sd / self.scale)[:, None])

    @cached_property
    def loadings(self) -> Floats:
        return self.as_correlations(self.vectors * self.roots)

    @property
    def communalities(self) -> Floats:
        squares: Floats = np.sum(self.loadings**2, axis=1)
        return squares

    @property
    def plain_components(self) -> list[str]:
        return [f"PC{number}" for number in range(1, self.kept + 1)]

    # From here on, a component is a rotated one if the model was rotated.

    @property
    def components(self) -> list[str]:
        return self.plain_components if self.axes is None else [f"R{name[1:]}" for name in self.plain_components]

    @property
    def pattern(self) -> Floats:
        return self.loadings if self.axes is None else rotation.pattern(self.loadings, self.axes)

    @property
    def signed(self) -> Floats:
        """What the sign rule looks at."""
        return self.vectors if self.axes is None else self.pattern

    @property
    def variances(self) -> Floats:
        if self.axes is None:
            return self.eigenvalues[: self.kept]
        return rotation.explained(self.vectors * self.roots, self.axes)

    @property
    def shares(self) -> Floats:
        return ratio(self.variances, self.eigenvalues.sum())

    @property
    def has_unit_scores(self) -> bool:
        return self.options.unit_scores or self.axes is not None

    @cached_property
    def score_coefficients(self) -> Floats:
        unit = ratio(self.vectors, self.roots)
        return unit if self.axes is None else unit @ self.axes

    @cached_property
    def projection(self) -> Floats:
        """Z times this is the scores."""
        return self.score_coefficients if self.has_unit_scores else self.vectors * (self.roots > 0)

    @cached_property
    def unscaled_projection(self) -> Floats:
        """The centred data times this is the scores."""
        return self.projection / self.scale[:, None]

    @property
    def composite_weights(self) -> Floats:
        return self.shares / (self.shares.sum() if self.options.composite == "normalized" else 1)

    def rebuild(self, scores: Floats) -> Floats:
        """Rows in the sheet's units, from their scores."""
        back = self.vectors * (self.roots if self.has_unit_scores else 1)
        back = back if self.axes is None else rotation.pattern(back, self.axes)
        return self.preparation.undo(scores @ back.T * self.scale + self.mean)
