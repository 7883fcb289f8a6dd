"""A projection holds the components, and turns a prepared row into its scores."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from pcacli.arrays import Floats, ratio
from pcacli.model.preparation import Preparation
from pcacli.model.scaling import scaling
from pcacli.options import FitOptions
from pcacli.stats import eigen, factor_rotation
from pcacli.stats.polychoric import Shares


class Leading(NamedTuple):
    """It holds the first components, kept or not. The kept ones are rotated if the model is."""

    ids: list[str]
    coefficients: Floats  # The centred data times these gives the scores.
    loadings: Floats
    shares: Floats  # of all the variance


class Ordinal(NamedTuple):
    """It holds what a fit on polychoric correlations keeps of the observed answers."""

    pearson: Floats  # These ordinary correlations decide how the scores vary.
    shares: Shares
    is_smoothed: bool


_NEAR_ZERO = 100  # A mean within this many standard deviations of zero is near it.


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Projection:
    """It holds the components of a fit's rows, or of a resample's."""

    options: FitOptions
    preparation: Preparation
    n_samples: int
    mean: Floats
    sd: Floats
    scale: Floats  # Z is the prepared data less the mean, over this
    eigenvalues: Floats  # There are p of them.
    eigenvectors: Floats  # Each is a column. A wide table has only the first ones.
    n_components: int
    oriented: tuple[int, ...] = ()  # --orient has signed the first components by these indicators.
    axes: Floats | None = None  # the rotation
    ordinal: Ordinal | None = None  # only under --polychoric

    @property
    def names(self) -> tuple[str, ...]:
        return self.preparation.names

    @property
    def n_features(self) -> int:
        return len(self.scale)

    @property
    def scaling(self) -> str:
        """Return the word for Z: standardized, centred or pareto."""
        return scaling(self.options)

    @property
    def is_standardized(self) -> bool:
        """Return whether every column of Z has variance 1, so that its matrix holds correlations."""
        return bool(np.array_equal(self.scale, self.sd))

    @property
    def rank(self) -> int:
        return int(np.count_nonzero(self.eigenvalues))

    @property
    def dimension(self) -> int:
        """Return how many components there would be if there were enough rows."""
        return max(self.rank, self.n_features - self.preparation.relations)

    @property
    def contributions(self) -> Floats:
        return ratio(self.eigenvalues, self.eigenvalues.sum())

    @property
    def vectors(self) -> Floats:
        return self.eigenvectors[:, : self.n_components]

    @property
    def sqrt_eigenvalues(self) -> Floats:
        """Return the kept components' standard deviations."""
        return np.sqrt(self.eigenvalues[: self.n_components])

    @property
    def raw_loadings(self) -> Floats:
        """Return the loadings in the units of Z."""
        return self.vectors * self.sqrt_eigenvalues

    def as_correlations(self, loadings: Floats) -> Floats:
        spreads = self.sd / self.scale
        if self.options.from_matrix:
            # Dropping a rounded matrix's negative eigenvalues adds a little to each indicator's variance.
            held = self.eigenvectors**2 @ self.eigenvalues[: self.eigenvectors.shape[1]]
            spreads = np.maximum(spreads, np.sqrt(held))
        return ratio(loadings, spreads[:, None])

    @cached_property
    def loadings(self) -> Floats:
        return self.as_correlations(self.raw_loadings).clip(-1, 1)

    @property
    def communalities(self) -> Floats:
        return np.asarray(np.sum(self.loadings**2, axis=1).clip(max=1))

    @property
    def plain_components(self) -> list[str]:
        return [f"PC{number}" for number in range(1, self.n_components + 1)]

    # From here on, a component is a rotated one if the model was rotated.

    @property
    def is_rotated(self) -> bool:
        return self.axes is not None

    @property
    def components(self) -> list[str]:
        return (
            [f"RC{number}" for number in range(1, self.n_components + 1)] if self.is_rotated else self.plain_components
        )

    @cached_property
    def pattern(self) -> Floats:
        return self.loadings if self.axes is None else factor_rotation.pattern(self.loadings, self.axes)

    @property
    def signed(self) -> Floats:
        """Return the matrix that the sign rule looks at."""
        return self.pattern if self.is_rotated else self.vectors

    @property
    def variances(self) -> Floats:
        return (
            self.eigenvalues[: self.n_components]
            if self.axes is None
            else factor_rotation.explained(self.raw_loadings, self.axes)
        )

    @property
    def shares(self) -> Floats:
        return ratio(self.variances, self.eigenvalues.sum())

    @property
    def has_unit_scores(self) -> bool:
        return self.options.unit_scores or self.is_rotated

    @cached_property
    def score_coefficients(self) -> Floats:
        """Return the matrix that turns Z into scores of variance 1."""
        unit = ratio(self.vectors, self.sqrt_eigenvalues)
        return unit if self.axes is None else unit @ self.axes

    @cached_property
    def coefficients(self) -> Floats:
        """Return the matrix that turns Z into the scores."""
        return self.score_coefficients if self.has_unit_scores else np.where(self.sqrt_eigenvalues > 0, self.vectors, 0)

    @cached_property
    def is_near_zero(self) -> bool:
        """Return whether rows may be multiplied before centring, which spares a copy and costs at most two digits."""
        return bool((np.abs(self.mean) <= _NEAR_ZERO * self.sd).all())

    @cached_property
    def unscaled_coefficients(self) -> Floats:
        """Return the matrix that turns the centred data into the scores."""
        return self.coefficients / self.scale[:, None]

    @property
    def composite_weights(self) -> Floats:
        return ratio(self.shares, self.shares.sum()) if self.options.composite == "normalized" else self.shares

    @property
    def n_plottable(self) -> int:
        """Return how many components `leading` can give."""
        return max(self.n_components, min(self.rank, self.eigenvectors.shape[1]))

    @cached_property
    def observed(self) -> Self:
        """Return the same kept subspace, with axes on which the observed rows are uncorrelated.

        T² and SPE need this. It is the model itself, except under --polychoric, whose eigenvalues are latent.
        """
        if not self.ordinal:
            return self
        n_kept = min(self.n_components, self.rank)
        values, vectors = eigen.decompose_in_blocks(self.ordinal.pearson, self.eigenvectors, n_kept)
        return replace(self, eigenvalues=values, eigenvectors=vectors, n_components=n_kept, axes=None, ordinal=None)

    def score_covariance(self, coefficients: Floats) -> Floats:
        """Return the covariance, over the fitted rows, of the centred data times these coefficients."""
        on_z = coefficients * self.scale[:, None]
        if self.ordinal:
            return on_z.T @ self.ordinal.pearson @ on_z
        on_components = self.eigenvectors.T @ on_z
        return np.asarray(on_components.T * self.eigenvalues[: len(on_components)] @ on_components)

    def leading(self, count: int) -> Leading:
        more = slice(self.n_components, count)
        vectors, values = self.eigenvectors[:, more], self.eigenvalues[more]
        divisors = np.sqrt(values) if self.has_unit_scores else np.ones(len(values))
        return Leading(
            [*self.components, *(f"PC{number + 1}" for number in range(self.n_components, count))][:count],
            np.hstack([self.unscaled_coefficients, ratio(vectors, divisors) / self.scale[:, None]])[:, :count],
            np.hstack([self.pattern, self.as_correlations(vectors * np.sqrt(values))])[:, :count],
            np.r_[self.shares, self.contributions[more]][:count],
        )

    def rebuild(self, scores: Floats) -> Floats:
        """Rebuild rows in the sheet's units from their scores."""
        back = self.raw_loadings if self.has_unit_scores else self.vectors
        if self.axes is not None:
            back = factor_rotation.pattern(back, self.axes)
        return self.preparation.undo(scores @ back.T * self.scale + self.mean)
