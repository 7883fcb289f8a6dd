"""The model as it would be on bootstrap resamples of its rows."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pcacli import progress
from pcacli.arrays import rows_where
from pcacli.model.model import Model
from pcacli.model.preparation import weights_of
from pcacli.model.study import Rows, Study
from pcacli.stats import eigen, rotation
from pcacli.stats.bootstrap import align, resampler
from pcacli.stats.moments import Moments, merged


def resampled(study: Study, components: int) -> Iterator[Model]:
    """One model a resample, with its first `components` in the fitted model's order and signs."""
    model, options = study.model, study.model.options
    random = np.random.default_rng(options.seed)
    assert study.eigensystem, "only a fit is resampled"
    fitted = np.c_[model.vectors, study.eigensystem.vectors(components)[:, model.kept :]]
    held = list(study.rows()) if study.data.small else None
    for _ in progress.track(range(options.bootstrap), "progress.resampling"):
        counts = resampler(model.rows, random)
        moments = merged(_drawn(rows, counts(len(rows.chunk))) for rows in held or study.rows())
        assert moments
        moments = replace(moments, count=model.rows)
        system = eigen.decompose(moments, eigen.scale_of(moments, options.ddof, options.covariance), options.ddof)
        values = system.values
        vectors = np.pad(system.vectors(2 * components), ((0, 0), (0, max(0, components - system.count))))
        order, signs = align(fitted, vectors)
        again = replace(
            model,
            mean=moments.mean,
            sd=moments.sd(options.ddof),
            eigenvalues=np.r_[values[order], np.delete(values, order)],
            eigenvectors=vectors[:, order] * signs,
        )
        yield again if model.axes is None else _rotated_like(model, again)


def _drawn(rows: Rows, counts: np.ndarray) -> Moments | None:
    own, drawn = weights_of(rows.chunk), counts > 0
    weights = counts * (1.0 if own is None else own)
    return Moments.of(rows_where(drawn, rows.prepared), weights[drawn]) if drawn.any() else None


def _rotated_like(model: Model, again: Model) -> Model:
    if not again.roots.all():  # too few different rows were drawn to rotate
        return again
    loadings = again.vectors * again.roots
    left, _, right = np.linalg.svd(again.loadings.T @ model.pattern)
    axes = rotation.rotate(loadings, model.options.rotate, model.options.seed, start=left @ right)
    order, signs = align(model.pattern, rotation.pattern(again.loadings, axes))
    return replace(again, axes=axes[:, order] * signs)
