"""Whether the parts of a loaded model agree with one another."""

from collections.abc import Iterator

import numpy as np

from pcacli.model.model import Model
from pcacli.model.scaling import scale_for

Claims = Iterator[tuple[str, object]]  # a part's name, and what must be true of it; each rests on those before


def first_fault(model: Model) -> str | None:
    with np.errstate(all="ignore"):
        return next((name for check in (_options, _eigensystem) for name, holds in check(model) if not holds), None)


def _options(model: Model) -> Claims:
    """What was asked for is there, and nothing else is."""
    asked, keys = model.options, {step.key for step in model.preparation.steps}
    for name in ("reverse", "log", "log1p", "diff", "negative", "best", "categorical"):
        yield name, bool(getattr(asked, name)) == (name in keys)
    filler = {"drop": None, "mean": "estimate", "iterative": "estimate"}.get(asked.missing, asked.missing)
    yield "missing", keys & {"zero", "interpolate", "estimate"} == {filler} - {None}
    yield "normalize", keys & {"sum", "snv", "clr"} == {asked.normalize} - {""}
    yield "oriented", bool(asked.orient) == bool(model.oriented)
    yield "ordinal", asked.polychoric == bool(model.ordinal)
    yield "clustering", bool(asked.clusters) == bool(model.clustering)
    yield "regression", bool(asked.target) == bool(model.regression)
    yield "composite_range", asked.ranks == (model.composite_range is not None)
    for name in ("target", "weights", "categorical"):
        yield "side", bool(getattr(asked, name)) == bool(model.schema.side.get(name))


def _eigensystem(model: Model) -> Claims:
    width, kept, values, measured = model.width, model.kept, model.eigenvalues, len(model.preparation.sources)
    yield "names", len(set(model.names)) == width > 1
    yield "rows", model.rows >= 2
    yield "sd", (model.sd > 0).all()
    yield (
        "scale",
        (model.scale > 0).all()
        and np.allclose(model.scale[:measured] / scale_for(model.sd[:measured], model.options), 1),
    )
    yield "eigenvalues", (np.diff(values) <= 0).all() and values[-1] >= 0 < values[0]
    slack = 0.1 if model.options.from_matrix else 1e-6  # a rounded matrix's negative eigenvalues may have been dropped
    yield "eigenvalues", abs(values.sum() / np.sum((model.sd / model.scale) ** 2) - 1) < slack
    yield "kept", 1 <= kept <= model.eigenvectors.shape[1] <= width
    yield "oriented", len(model.oriented) <= kept and all(type(p) is int and 0 <= p < width for p in model.oriented)
    yield "eigenvectors", np.allclose(model.vectors.T @ model.vectors, np.eye(kept), atol=1e-3)
    yield "axes", bool(model.options.rotate and kept > 1) == model.is_rotated
    if model.axes is not None:
        yield "axes", np.allclose(np.linalg.norm(model.axes, axis=0), 1) and np.linalg.matrix_rank(model.axes) == kept
    for name, matrix in (("correlation", model.correlation), ("pearson", model.ordinal and model.ordinal.pearson)):
        if matrix is not None:
            yield name, np.abs(matrix).max() <= 1 == matrix.diagonal().min()
