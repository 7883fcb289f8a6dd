"""Whether the parts of a loaded model agree. An edited one must be refused before it gives a wrong answer."""

from collections.abc import Iterator

import numpy as np

from pcacli.arrays import Floats
from pcacli.errors import UsageError
from pcacli.model.model import Model
from pcacli.options import OPTIONS, parse

Claims = Iterator[tuple[str, object]]  # a part's name, and what must be true of it; each rests on those before


def first_fault(model: Model) -> str | None:
    with np.errstate(all="ignore"):
        checks = (_options, _eigensystem, _preparation, _follow_on)
        return next((name for check in checks for name, holds in check(model) if not holds), None)


def _shaped(array: Floats, *shape: int) -> bool:
    return array.shape == shape and bool((np.abs(array) < 1e300).all())


def _options(model: Model) -> Claims:
    options = vars(model.options) | vars(model.reading)
    given = {name: value for name, value in options.items() if value != OPTIONS[name].default and value != "five"}
    try:
        parse(given)
    except UsageError:
        yield "options", False
    asked, prepared = model.options, model.preparation
    yield "log", bool(asked.log) == bool(prepared.log)
    yield "negative", bool(asked.negative) == bool(prepared.negative)
    yield "best", bool(asked.best) == bool(prepared.best)
    yield "missing", (asked.missing == "zero") == prepared.zero
    yield "imputer", (asked.missing in ("mean", "iterative")) == bool(prepared.imputer)
    yield "oriented", bool(asked.orient) == bool(model.oriented)
    yield "clustering", bool(asked.clusters) == bool(model.clustering)
    yield "regression", bool(asked.target) == bool(model.regression)
    yield "composite_range", asked.ranks == (model.composite_range is not None)
    yield "side", all(model.side.values()) and model.side.keys() <= OPTIONS.keys()
    yield "side", all(bool(getattr(asked, name)) == (name in model.side) for name in ("target", "weights"))


def _eigensystem(model: Model) -> Claims:
    width, kept, values, from_matrix = model.width, model.kept, model.eigenvalues, model.options.from_matrix
    yield "names", len(set(model.names)) == width > 1
    yield "rows", 2 <= model.rows < 2**53
    yield "mean", model.mean.shape == (width,) if from_matrix else _shaped(model.mean, width)
    yield "sd", _shaped(model.sd, width) and (model.sd > 0).all()
    yield "eigenvalues", _shaped(values, width) and (np.diff(values) <= 0).all() and values[-1] >= 0 < values[0]
    yield "eigenvalues", abs(values.sum() / np.sum((model.sd / model.scale) ** 2) - 1) < (0.1 if from_matrix else 1e-6)
    yield "eigenvectors", _shaped(model.eigenvectors, width, model.eigenvectors.shape[-1])
    yield "kept", 1 <= kept <= model.eigenvectors.shape[1] <= width and len(model.oriented) <= kept
    yield "eigenvectors", np.allclose(model.vectors.T @ model.vectors, np.eye(kept), atol=1e-3)
    yield "axes", bool(model.options.rotate and kept > 1) == (model.axes is not None)
    if (axes := model.axes) is not None:
        yield "axes", _shaped(axes, kept, kept) and np.allclose(np.linalg.norm(axes, axis=0), 1)
        yield "axes", np.linalg.matrix_rank(axes) == kept
    if (matrix := model.correlation) is not None:
        yield "correlation", _shaped(matrix, width, width) and np.abs(matrix).max() <= 1 == matrix.diagonal().min()


def _preparation(model: Model) -> Claims:
    width, prepared = model.width, model.preparation
    places = [*prepared.log, *prepared.negative, *(each.indicator for each in prepared.best), *model.oriented]
    yield "preparation", all(0 <= place < width for place in places)
    for best in prepared.best:
        yield "best", best.low <= best.high and (best.low > 0 or best.indicator not in prepared.log)
    if imputer := prepared.imputer:
        yield "imputer", _shaped(imputer.centre, width) and _shaped(imputer.scale, width) and (imputer.scale > 0).all()
        yield "imputer", _shaped(imputer.factors, width, imputer.factors.shape[-1])
    if described := model.description:
        yield "description", all(_shaped(each, width) for each in (described.missing, described.low, described.high))
    if model.units:
        yield "units", len(model.units.names) == width and _shaped(model.units.sizes, width)


def _follow_on(model: Model) -> Claims:
    if model.composite_range is not None:
        yield "composite_range", _shaped(np.array(model.composite_range), 2)
    if model.clustering:
        yield "clustering", _shaped(model.clustering.centres, len(model.clustering.centres), model.kept)
    if fitted := model.regression:
        yield "regression", _shaped(fitted.coefficients, model.kept + 1) and fitted.errors.shape == (model.kept + 1,)
