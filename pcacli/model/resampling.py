"""The bootstrap fits the components again on resamples of the fitted rows."""

from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from dataclasses import replace

import numpy as np

from pcacli import progress
from pcacli.arrays import Floats, Indices, rows_where
from pcacli.dataset.chunk import Chunk
from pcacli.model.ordinal import Batches, resample_polychoric
from pcacli.model.preparation import Preparation
from pcacli.model.projection import Projection
from pcacli.model.scaling import scale_from_moments
from pcacli.model.scored_rows import Rows
from pcacli.model.steps.step import Sample
from pcacli.model.study import Study
from pcacli.stats import eigen, factor_rotation
from pcacli.stats.moments import Moments, merge_moments

_ROWS_FOR_SIGNS = 2000
_MAX_DRAWS_FOR_SIGNS, _MIN_DRAWS_FOR_SIGNS = 200, 40
_MAX_QUICKLY_ROTATED = 10
_WORK_FOR_SIGNS = 1e9  # This is a rough count of multiplications.


def bootstrap_projections(study: Study, components: int) -> Iterator[Projection]:
    """Yield a projection for each resample, with its first `components` in the fitted model's order and signs."""
    model = study.model
    rng = np.random.default_rng(model.options.seed)
    held = list(study.rows()) if study.data.is_small else None

    def draw_rows(rng: np.random.Generator) -> Iterator[tuple[Rows, Floats]]:
        counts = _resampler(model.n_samples, rng)
        for rows in held or study.rows():
            times = counts(len(rows.chunk)).astype(float)
            yield rows, times if rows.weights is None else times * rows.weights

    for _ in progress.track(range(model.options.bootstrap), "progress.resampling"):
        if model.preparation.learns or model.ordinal:
            # Each of several passes has to meet the same resample, so each replays the same random numbers.
            start = deepcopy(rng)
            preparation, batches = _refit_steps(study, lambda start=start: draw_rows(deepcopy(start)))  # type: ignore[misc]
            for _ in draw_rows(rng):
                pass
            yield _aligned_projection(model, preparation, batches, components)
        else:
            yield _aligned_projection(
                model, model.preparation, lambda: ((rows.prepared, times) for rows, times in draw_rows(rng)), components
            )


def _resampler(n_samples: int, rng: np.random.Generator) -> Callable[[int], Indices]:
    """Return a function that says how often each of the next rows is drawn, so that resampling can stream."""
    draws_left = rows_left = n_samples

    def counts(size: int) -> Indices:
        nonlocal draws_left, rows_left
        draws = int(rng.binomial(draws_left, size / rows_left))
        draws_left, rows_left = draws_left - draws, rows_left - size
        return np.bincount(rng.integers(size, size=draws), minlength=size)

    return counts


def _refit_steps(study: Study, draw_rows: Callable[[], Iterable[tuple[Rows, Floats]]]) -> tuple[Preparation, Batches]:
    def draw() -> Iterator[tuple[Chunk, Floats]]:
        return ((rows.chunk, weights) for rows, weights in draw_rows())

    preparation = study.model.preparation.refit(Sample(study.data, draw))
    sample = Sample(study.data, draw, preparation.steps)
    return preparation, lambda: ((part.values, part.weights) for part in sample.usable())


def _moments(batches: Batches) -> Moments:
    moments = merge_moments(
        Moments.of(rows_where(weights > 0, values), weights[weights > 0])
        for values, weights in batches()
        if weights is not None and weights.any()
    )
    assert moments, "a resample has as many rows as the fit"
    return moments


def reindex_like_fit(model: Projection, resample: Projection, matrix: Floats, absent: float) -> Floats:
    """Put the rows of a resample's matrix in the fit's order. One that its --top left out is filled with `absent`."""
    if resample.names == model.names:
        return matrix
    indices = {name: index for index, name in enumerate(resample.names)}
    padded = np.vstack([matrix, np.full(matrix.shape[1], absent)])
    return np.asarray(padded[[indices.get(name, -1) for name in model.names]])


def _aligned_projection(model: Projection, preparation: Preparation, batches: Batches, components: int) -> Projection:
    options, moments = model.options, replace(_moments(batches), count=model.n_samples)
    scale = scale_from_moments(moments, options, preparation.levels)
    if model.ordinal:
        system = eigen.decompose_matrix(resample_polychoric(batches).correlation, model.n_features)
    else:
        system = eigen.decompose(moments, scale, options.ddof)
    vectors = np.pad(system.vectors(2 * components), ((0, 0), (0, max(0, components - system.count))))
    unaligned = Projection(
        options=options,
        preparation=preparation,
        n_samples=model.n_samples,
        mean=moments.mean,
        sd=moments.sd(options.ddof),
        scale=scale,
        eigenvalues=system.values,
        eigenvectors=vectors,
        n_components=model.n_components,
    )
    order, signs = eigen.align(model.eigenvectors[:, :components], reindex_like_fit(model, unaligned, vectors, 0))
    values = np.r_[system.values[order], np.delete(system.values, order)]
    resample = replace(unaligned, eigenvalues=values, eigenvectors=vectors[:, order] * signs)
    if not (model.is_rotated and resample.sqrt_eigenvalues.all()):  # The drawn rows may be too few to rotate.
        return resample
    loadings = reindex_like_fit(model, resample, resample.loadings, 0)
    left, _, right = np.linalg.svd(loadings.T @ model.pattern)
    axes = factor_rotation.rotate(resample.raw_loadings, options.rotate, options.seed, start=left @ right)
    order, signs = eigen.align(model.pattern, factor_rotation.pattern(loadings, axes))
    return replace(resample, axes=axes[:, order] * signs)


def rule_signs(model: Projection, resample: Projection) -> Floats:
    """Return −1 for each aligned component that a fit of this resample would give the other sign, and else 1."""
    return eigen.signs(reindex_like_fit(model, resample, resample.signed, 0), model.options.sign, model.oriented)


def flip_rates(study: Study) -> Floats:
    """Return, for each component, the share of resamples in which the sign rule would reverse it.

    A long table is thinned first. Resamples of the thinned rows vary more, by √(all rows / those rows).
    """
    model = study.model
    step = -(-model.n_samples // _ROWS_FOR_SIGNS)
    values = study.gather(lambda rows: rows.prepared[-rows.span.start % step :: step])
    weights = np.ones(len(values))
    if model.options.weights:
        weights = study.gather(lambda rows: np.asarray(rows.weights)[-rows.span.start % step :: step])
    affordable = _WORK_FOR_SIGNS / (values.size * min(values.shape))
    draws = int(np.clip(affordable, _MIN_DRAWS_FOR_SIGNS, _MAX_DRAWS_FOR_SIGNS))
    # Each draw then estimates a whole polychoric matrix, or rotates many components.
    if model.ordinal or (model.is_rotated and model.n_components > _MAX_QUICKLY_ROTATED):
        draws = _MIN_DRAWS_FOR_SIGNS
    rng = np.random.default_rng(model.options.seed)
    counts = rng.multinomial(len(values), np.full(len(values), 1 / len(values)), draws)

    def margins(weights: Floats) -> Floats:
        resample = _aligned_projection(model, model.preparation, lambda: [(values, weights)], model.n_components)
        return eigen.sign_margins(resample.signed, model.options.sign)

    deviations = np.array([margins(times * weights) for times in counts]) - margins(weights)
    own = eigen.sign_margins(model.signed, model.options.sign)
    return np.asarray(np.mean(own + deviations * np.sqrt(len(values) / model.n_samples) < 0, axis=0))
