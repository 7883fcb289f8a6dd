"""From an eigensystem to components: how many to keep, their signs, and their rotation."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from pcacli.arrays import Floats, ratio
from pcacli.errors import UsageError
from pcacli.model.model import FIRST_COMPONENTS, WIDEST_SAVED_WHOLE
from pcacli.model.preparation import Preparation
from pcacli.model.projection import Ordinal, Projection
from pcacli.options import FitOptions
from pcacli.stats import eigen, polychoric, retention, rotation

FACTOMINER_KEEPS = 5


class Decomposed(NamedTuple):
    """Prepared data or a matrix, as far as its eigensystem."""

    preparation: Preparation
    rows: int
    mean: Floats
    sd: Floats
    scale: Floats
    system: eigen.Eigensystem
    ordinal: Ordinal | None = None


def extracted(
    found: Decomposed, options: FitOptions, orient: Sequence[int], by_prediction: Callable[[], int] | None = None
) -> Projection:
    """`by_prediction` gives the count for -k cv."""
    system, width = found.system, len(found.scale)
    kept = by_prediction() if by_prediction and options.keep == "cv" else max(1, _how_many(found, options))
    if len(orient) > kept:
        raise UsageError("orient-too-many", count=len(orient), kept=kept)
    rank = int(np.count_nonzero(system.values))
    vectors = system.vectors(None if width <= WIDEST_SAVED_WHOLE else max(kept, min(rank, FIRST_COMPONENTS)))
    vectors = vectors * eigen.signs(vectors, options.sign, orient)
    axes = None
    if options.rotate and kept > 1:
        if kept > rank:
            raise UsageError("rotate-null", rank=rank)
        axes = _axes(vectors[:, :kept] * np.sqrt(system.values[:kept]), found.sd / found.scale, options, orient)
    return Projection(
        options=options,
        preparation=found.preparation,
        rows=found.rows,
        mean=found.mean,
        sd=found.sd,
        scale=found.scale,
        eigenvalues=system.values,
        eigenvectors=vectors,
        kept=kept,
        oriented=tuple(orient),
        axes=axes,
        ordinal=found.ordinal,
    )


def _how_many(found: Decomposed, options: FitOptions) -> int:
    width, rule = len(found.scale), options.keep
    most = min(found.rows - 1, found.system.count)
    fixed = {"all": width, "econ": most, "five": min(FACTOMINER_KEEPS, most)}
    if rule in fixed:
        return fixed[rule]
    if not rule.isdecimal():
        return kept_by(rule, found.system.values, found, options.seed)
    if int(rule) > most:
        raise UsageError("keep-too-many", count=rule, most=most, rows=found.rows, indicators=width)
    return int(rule)


def kept_by(rule: str, values: Floats, data: Decomposed | Projection, seed: int) -> int:
    """How many components pass a rule, which may be none."""
    # An eigenvalue that a step has made zero is no part of the average.
    values = values[: max(int(np.count_nonzero(values)), len(values) - data.preparation.relations)]
    if rule == "kaiser":
        return retention.by_kaiser(values)
    if rule == "broken-stick":
        return retention.by_broken_stick(values)
    if rule == "parallel":
        return retention.by_parallel(values, parallel_thresholds(data, seed))
    return retention.by_share(values, float(rule.removesuffix("%")) / 100)


def parallel_thresholds(data: Decomposed | Projection, seed: int) -> Floats:
    if data.ordinal:
        return polychoric.parallel_thresholds(data.rows, data.ordinal.shares, seed)
    standardized = np.array_equal(data.sd, data.scale)
    thresholds = retention.parallel_thresholds(data.rows, (data.sd / data.scale) ** 2, standardized, seed)
    # Where steps tie the indicators together, fewer eigenvalues share the same variance.
    free = len(data.scale) - data.preparation.relations
    return thresholds[:free] * (len(data.scale) / free)


def _axes(loadings: Floats, spreads: Floats, options: FitOptions, orient: Sequence[int]) -> Floats:
    """The rotation, with its components in order of variance and signed by the rule."""
    axes = rotation.rotate(loadings, options.rotate, options.seed)
    # SPSS leaves promax's components in the order of the varimax that it starts from.
    follows_varimax = options.like == "spss" and options.rotate == "promax"
    ordering = rotation.rotate(loadings, "varimax", options.seed) if follows_varimax else axes
    variances = rotation.explained(loadings, ordering)
    pattern = ratio(rotation.pattern(loadings, axes), spreads[:, None])
    order = np.lexsort((np.abs(pattern).round(6).argmax(axis=0), -(variances / np.sum(spreads**2)).round(8)))
    return axes[:, order] * eigen.signs(pattern[:, order].round(10), options.sign, orient)
