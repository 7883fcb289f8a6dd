"""Extraction turns an eigensystem into components: it chooses how many to keep, signs them and rotates them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pcacli.arrays import Floats, ratio
from pcacli.errors import UsageError
from pcacli.model.model import MAX_SAVED_FEATURES, N_LEADING_COMPONENTS
from pcacli.model.preparation import Preparation
from pcacli.model.projection import Ordinal, Projection
from pcacli.options import FitOptions
from pcacli.stats import eigen, factor_rotation, polychoric, retention

FACTOMINER_COMPONENTS = 5


class Decomposition(NamedTuple):
    """It holds the statistics of the prepared data, or of a matrix, with their eigensystem."""

    preparation: Preparation
    n_samples: int
    mean: Floats
    sd: Floats
    scale: Floats
    system: eigen.Eigensystem
    correlation: Floats | None  # None for a very wide table
    ordinal: Ordinal | None = None


def extract_components(
    decomposition: Decomposition, options: FitOptions, orient: Sequence[int], n_components: int | None = None
) -> Projection:
    """Keep, sign and rotate the components. `n_components` is the count that -k cv has chosen."""
    system, n_features = decomposition.system, len(decomposition.scale)
    kept = n_components or max(1, _count_components(decomposition, options))
    if len(orient) > kept:
        raise UsageError("orient-too-many", count=len(orient), kept=kept)
    rank = system.rank
    vectors = system.vectors(None if n_features <= MAX_SAVED_FEATURES else max(kept, min(rank, N_LEADING_COMPONENTS)))
    vectors = vectors * eigen.signs(vectors, options.sign, orient)
    axes = None
    if options.rotate and kept > 1:
        if kept > rank:
            raise UsageError("rotate-null", rank=rank)
        axes = _rotation_axes(
            vectors[:, :kept] * np.sqrt(system.values[:kept]), decomposition.sd / decomposition.scale, options, orient
        )
    return Projection(
        options=options,
        preparation=decomposition.preparation,
        n_samples=decomposition.n_samples,
        mean=decomposition.mean,
        sd=decomposition.sd,
        scale=decomposition.scale,
        eigenvalues=system.values,
        eigenvectors=vectors,
        n_components=kept,
        oriented=tuple(orient),
        axes=axes,
        ordinal=decomposition.ordinal,
    )


def _count_components(decomposition: Decomposition, options: FitOptions) -> int:
    n_features, rule = len(decomposition.scale), options.keep
    max_components = min(decomposition.n_samples - 1, decomposition.system.count)
    fixed = {"all": n_features, "econ": max_components, "five": min(FACTOMINER_COMPONENTS, max_components)}
    if rule in fixed:
        return fixed[rule]
    if not rule.isdecimal():
        return count_by_rule(rule, decomposition.system.values, decomposition, options.seed)
    if int(rule) > max_components:
        raise UsageError(
            "keep-too-many", count=rule, most=max_components, rows=decomposition.n_samples, indicators=n_features
        )
    return int(rule)


def count_by_rule(rule: str, values: Floats, data: Decomposition | Projection, seed: int) -> int:
    """Return how many components pass a rule, which may be none."""
    # An eigenvalue that a step has made zero is no part of the average.
    values = values[: max(int(np.count_nonzero(values)), len(values) - data.preparation.relations)]
    if rule == "kaiser":
        return retention.by_kaiser(values)
    if rule == "broken-stick":
        return retention.by_broken_stick(values)
    if rule == "parallel":
        return retention.by_parallel(values, parallel_thresholds(data, seed))
    return retention.by_share(values, float(rule.removesuffix("%")) / 100)


def parallel_thresholds(data: Decomposition | Projection, seed: int) -> Floats:
    if data.ordinal:
        return polychoric.parallel_thresholds(data.n_samples, data.ordinal.shares, seed)
    standardized = np.array_equal(data.sd, data.scale)
    thresholds = retention.parallel_thresholds(data.n_samples, (data.sd / data.scale) ** 2, standardized, seed)
    # Where steps tie the indicators together, fewer eigenvalues share the same variance.
    free = len(data.scale) - data.preparation.relations
    return thresholds[:free] * (len(data.scale) / free)


def _rotation_axes(loadings: Floats, spreads: Floats, options: FitOptions, orient: Sequence[int]) -> Floats:
    """Return the rotation, with its components in order of variance and signed by the rule."""
    axes = factor_rotation.rotate(loadings, options.rotate, options.seed)
    # SPSS leaves promax's components in the order of the varimax that it starts from.
    follows_varimax = options.like == "spss" and options.rotate == "promax"
    ordering = factor_rotation.rotate(loadings, "varimax", options.seed) if follows_varimax else axes
    variances = factor_rotation.explained(loadings, ordering)
    pattern = ratio(factor_rotation.pattern(loadings, axes), spreads[:, None])
    order = np.lexsort((np.abs(pattern).round(6).argmax(axis=0), -(variances / np.sum(spreads**2)).round(8)))
    return axes[:, order] * eigen.signs(pattern[:, order].round(10), options.sign, orient)
