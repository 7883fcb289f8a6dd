"""The components as they would be on bootstrap resamples of the fitted rows."""

from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from dataclasses import replace

import numpy as np

from pcacli import progress
from pcacli.arrays import Floats, rows_where
from pcacli.dataset.chunk import Chunk
from pcacli.model.ordinal import Batches, resample_polychoric
from pcacli.model.preparation import Preparation
from pcacli.model.projection import Projection
from pcacli.model.rows import Rows
from pcacli.model.scaling import scale_of
from pcacli.model.steps.step import Sample
from pcacli.model.study import Study
from pcacli.stats import eigen, rotation
from pcacli.stats.bootstrap import align, resampler
from pcacli.stats.moments import Moments, merged

_ROWS_FOR_SIGNS = 2000
_MOST_DRAWS_FOR_SIGNS, _FEWEST_DRAWS_FOR_SIGNS = 200, 40
_WORK_FOR_SIGNS = 1e9  # multiplications, roughly


def resampled(study: Study, components: int) -> Iterator[Projection]:
    """One projection a resample, with its first `components` in the fitted model's order and signs."""
    model = study.model
    random = np.random.default_rng(model.options.seed)
    held = list(study.rows()) if study.data.small else None

    def drawn(random: np.random.Generator) -> Iterator[tuple[Rows, Floats]]:
        counts = resampler(model.rows, random)
        for rows in held or study.rows():
            times = counts(len(rows.chunk)).astype(float)
            yield rows, times if rows.weights is None else times * rows.weights

    for _ in progress.track(range(model.options.bootstrap), "progress.resampling"):
        if model.preparation.learns or model.ordinal:
            # Each of several passes has to meet the same resample, so each replays the same random numbers.
            start = deepcopy(random)
            preparation, batches = _relearned(study, lambda start=start: drawn(deepcopy(start)))  # type: ignore[misc]
            for _ in drawn(random):
                pass
            yield _like(model, preparation, batches, components)
        else:
            yield _like(
                model, model.preparation, lambda: ((rows.prepared, times) for rows, times in drawn(random)), components
            )


def _relearned(study: Study, drawn: Callable[[], Iterable[tuple[Rows, Floats]]]) -> tuple[Preparation, Batches]:
    def draw() -> Iterator[tuple[Chunk, Floats]]:
        return ((rows.chunk, weights) for rows, weights in drawn())

    preparation = study.model.preparation.relearned(Sample(study.data, draw))
    sample = Sample(study.data, draw, preparation.steps)
    return preparation, lambda: ((part.values, part.weights) for part in sample.usable())


def _moments(batches: Batches) -> Moments:
    found = merged(
        Moments.of(rows_where(weights > 0, values), weights[weights > 0])
        for values, weights in batches()
        if weights is not None and weights.any()
    )
    assert found, "a resample has as many rows as the fit"
    return found


def on_fitted_indicators(model: Projection, again: Projection, matrix: Floats, absent: float) -> Floats:
    """A resample's rows of a matrix, in the fit's order. Under --top, some of the fit's may be `absent`."""
    if again.names == model.names:
        return matrix
    places = {name: place for place, name in enumerate(again.names)}
    padded = np.vstack([matrix, np.full(matrix.shape[1], absent)])
    return np.asarray(padded[[places.get(name, -1) for name in model.names]])


def _like(model: Projection, preparation: Preparation, batches: Batches, components: int) -> Projection:
    options, moments = model.options, replace(_moments(batches), count=model.rows)
    scale = scale_of(moments, options, options.ddof, preparation.levels)
    if model.ordinal:
        system = eigen.decompose_matrix(resample_polychoric(batches).correlation, model.width)
    else:
        system = eigen.decompose(moments, scale, options.ddof)
    vectors = np.pad(system.vectors(2 * components), ((0, 0), (0, max(0, components - system.count))))
    unaligned = Projection(
        options=options,
        preparation=preparation,
        rows=model.rows,
        mean=moments.mean,
        sd=moments.sd(options.ddof),
        scale=scale,
        eigenvalues=system.values,
        eigenvectors=vectors,
        kept=model.kept,
    )
    order, signs = align(model.eigenvectors[:, :components], on_fitted_indicators(model, unaligned, vectors, 0))
    values = np.r_[system.values[order], np.delete(system.values, order)]
    again = replace(unaligned, eigenvalues=values, eigenvectors=vectors[:, order] * signs)
    if not (model.is_rotated and again.roots.all()):  # too few different rows may have been drawn to rotate
        return again
    loadings = on_fitted_indicators(model, again, again.loadings, 0)
    left, _, right = np.linalg.svd(loadings.T @ model.pattern)
    axes = rotation.rotate(again.raw_loadings, options.rotate, options.seed, start=left @ right)
    order, signs = align(model.pattern, rotation.pattern(loadings, axes))
    return replace(again, axes=axes[:, order] * signs)


def signs_by_the_rule(model: Projection, again: Projection) -> Floats:
    """For each aligned component of a resample, −1 if a fit of that resample would give it the other sign."""
    return eigen.signs(on_fitted_indicators(model, again, again.signed, 0), model.options.sign, model.oriented)


def flip_rates(study: Study) -> Floats:
    """For each component, the share of resamples in which the sign rule would turn it round.

    A long table is stood in for by rows spread over it, whose resamples stray further by √(all rows / those rows).
    """
    model = study.model
    step = -(-model.rows // _ROWS_FOR_SIGNS)
    values = study.gather(lambda rows: rows.prepared[-rows.span.start % step :: step])
    weights = np.ones(len(values))
    if model.options.weights:
        weights = study.gather(lambda rows: np.asarray(rows.weights)[-rows.span.start % step :: step])
    draws = int(
        np.clip(_WORK_FOR_SIGNS / (values.size * min(values.shape)), _FEWEST_DRAWS_FOR_SIGNS, _MOST_DRAWS_FOR_SIGNS)
    )
    if model.ordinal:  # Each draw then estimates a whole polychoric matrix.
        draws = _FEWEST_DRAWS_FOR_SIGNS
    counts = np.random.default_rng(model.options.seed).multinomial(
        len(values), np.full(len(values), 1 / len(values)), draws
    )

    def margins(weights: Floats) -> Floats:
        again = _like(model, model.preparation, lambda: [(values, weights)], model.kept)
        return eigen.sign_margins(again.signed, model.options.sign)

    strays = np.array([margins(each * weights) for each in counts]) - margins(weights)
    own = eigen.sign_margins(model.signed, model.options.sign)
    return np.asarray(np.mean(own + strays * np.sqrt(len(values) / model.rows) < 0, axis=0))
