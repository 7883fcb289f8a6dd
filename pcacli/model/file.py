"""A model file is versioned JSON, which docs/model-format.md describes.

A file that has been edited must be refused before it gives a wrong answer.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

import numpy as np

from pcacli.arrays import Floats
from pcacli.detect.schema import Schema
from pcacli.errors import Error, UsageError
from pcacli.io.source import Source
from pcacli.model.migration import MIGRATIONS
from pcacli.model.model import MAX_SAVED_FEATURES, Clustering, Deferred, Description, Model
from pcacli.model.preparation import ORDER, Preparation
from pcacli.model.projection import Ordinal
from pcacli.model.scaling import scale_from_sd
from pcacli.model.steps.step import require
from pcacli.options import LIKE, OPTIONS, FitOptions, ReadOptions, options_of
from pcacli.stats.control_limits import SpeMoments
from pcacli.stats.least_squares import CrossValidation, LeastSquares, Regression
from pcacli.stats.moments import ColumnSummary
from pcacli.version import VERSION

FORMAT, FORMAT_VERSION = "pcacli-model", 3
Record = Mapping[str, Any]
SavedOptions = TypeVar("SavedOptions", FitOptions, ReadOptions)
_STEPS = {kind.key: kind for kind in ORDER}
_MAX_MAGNITUDE = 1e300
_DAMAGE_ERRORS = (ValueError, TypeError, LookupError, ArithmeticError, AttributeError, RecursionError)


def dumps(model: Model) -> str:
    """Return the file's text, with a line for each key so that a person can find their way in it."""
    lines = (
        f' "{key}": {json.dumps(_to_json_types(value), ensure_ascii=False, allow_nan=False)}'
        for key, value in _to_record(model).items()
        if value is not None
    )
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _to_record(model: Model) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        "written_by": f"pcacli {VERSION}",
        "names": model.names,
        "options": _changed_options(model.options) | (_column_options(model) if model.schema.withheld else {}),
        "reading": _changed_options(model.reading),
        "table": model.schema.to_record(),
        "steps": [{"step": step.key, **step.to_record()} for step in model.preparation.steps],
        "rows": model.n_samples,
        "mean": model.mean,
        "sd": model.sd,
        "scale": model.scale,
        "eigenvalues": model.eigenvalues,
        "eigenvectors": model.eigenvectors,
        "kept": model.n_components,
        "oriented": model.oriented,
        "axes": model.axes,
        "correlation": model.correlation if model.n_features <= MAX_SAVED_FEATURES else None,
        "ordinal": model.ordinal,
        "description": model.description,
        "composite_range": model.composite_range,
        "clustering": model.clustering,
        "regression": model.regression,
        "held_out_spe": model.held_out_spe and model.held_out_spe.value,
    }


def _column_options(model: Model) -> dict[str, Sequence[str]]:
    """List each option's own columns, because a range such as `a:c` may end at a name that must not be saved."""
    options: dict[str, Sequence[str]] = {name: model.schema.side.get(name, ()) for name in ("extra", "categorical")}
    options["orient"] = tuple(model.names[index] for index in model.oriented)
    for step in model.preparation.steps:
        options |= step.column_options(model.preparation.inputs)
    return {name: columns for name, columns in options.items() if columns}


def _changed_options(options: FitOptions | ReadOptions) -> dict[str, Any]:
    return {name: value for name, value in vars(options).items() if value != OPTIONS[name].default}


def _to_json_types(value: Any) -> Any:
    """Convert a value to JSON's own types, with null for a number that is undefined."""
    if hasattr(value, "_asdict"):
        value = {key: item for key, item in value._asdict().items() if item is not None}
    if isinstance(value, Mapping):
        return {key: _to_json_types(item) for key, item in value.items()}
    if isinstance(value, np.ndarray | float):
        return np.where(np.isfinite(value), np.asarray(value, object), np.array(None)).tolist()
    # A plain tuple holds only text or finite numbers, and may be very long.
    return list(map(_to_json_types, value)) if isinstance(value, list) else value


class _UnknownPart(Exception):
    """The file holds an option or a step that a later release has added."""


def load(source: Source) -> Model:
    if not source.is_model:
        raise Error("not-a-model", file=source.name)
    with source.failing_as("model-damaged", *_DAMAGE_ERRORS):
        record = json.loads(source.read_bytes())
        if record["version"] > FORMAT_VERSION:
            raise Error("model-too-new", file=source.name, version=record["version"], known=FORMAT_VERSION)
        for version in range(record["version"], FORMAT_VERSION):
            record = MIGRATIONS[version](record)
        try:
            model = _read_model(record)
        except _UnknownPart as unknown:
            raise Error("model-has-unknown-part", file=source.name, name=unknown) from None
        require(list(model.names) == record["names"], "names")
        with np.errstate(all="ignore"):
            _check_options(model)
            _check_eigensystem(model)
        return model


def _read_model(record: Record) -> Model:
    schema, options = Schema.from_record(record["table"]), _read_options(FitOptions, record["options"])
    preparation = _read_preparation(schema, record["steps"])
    n_features, kept = len(preparation.names), _read_count(record, "kept")
    return Model(
        schema=schema,
        options=options,
        reading=_read_options(ReadOptions, record["reading"]),
        preparation=preparation,
        n_samples=_read_count(record, "rows"),
        mean=_read_array(record, "mean", n_features, undefined=bool(options.from_matrix)),
        sd=_read_array(record, "sd", n_features),
        scale=_read_array(record, "scale", n_features),
        eigenvalues=_read_array(record, "eigenvalues", n_features),
        eigenvectors=_read_array(record, "eigenvectors", n_features, -1),
        n_components=kept,
        oriented=tuple(record["oriented"]),
        axes=_read_array(record, "axes", kept, kept) if "axes" in record else None,
        correlation=_read_array(record, "correlation", n_features, n_features) if "correlation" in record else None,
        ordinal=_read_ordinal(record["ordinal"], n_features) if "ordinal" in record else None,
        description=_read_description(record["description"], preparation) if "description" in record else None,
        composite_range=_read_range(record) if "composite_range" in record else None,
        clustering=_read_clustering(record["clustering"], kept) if "clustering" in record else None,
        regression=_read_regression(record["regression"], kept, n_features) if "regression" in record else None,
        held_out_spe=_read_held_out_spe(record["held_out_spe"]) if "held_out_spe" in record else None,
    )


def _read_options(kind: type[SavedOptions], record: Record) -> SavedOptions:
    options, values = options_of(kind), {}
    for name, value in record.items():
        if name not in options:
            raise _UnknownPart(name)
        is_implied = any((name, value) in implied.items() for implied in LIKE.values())
        try:
            values[name] = value if is_implied else options[name].parse(name, value)
        except UsageError:
            raise ValueError(name) from None
    return kind(**values)


def _read_preparation(schema: Schema, records: list[Record]) -> Preparation:
    preparation = Preparation(schema.indicators)
    for record in records:
        if record["step"] not in _STEPS:
            raise _UnknownPart(record["step"])
        step = _STEPS[record["step"]].from_record(record, len(preparation.names))
        preparation = Preparation(schema.indicators, (*preparation.steps, step))
    indices = [ORDER.index(type(step)) for step in preparation.steps]
    require(indices == sorted(set(indices)), "steps")
    return preparation


def _read_count(record: Record, key: str) -> int:
    require(type(record[key]) is int and 0 <= record[key] < 2**53, key)
    return int(record[key])


def _read_array(record: Record, key: str, *shape: int, undefined: bool = False) -> Floats:
    """Read an array of this shape, in which −1 is any length. It may hold nulls only if it may be `undefined`."""
    array = np.array(record[key], float)
    require(
        array.ndim == len(shape) and all(want in (-1, got) for want, got in zip(shape, array.shape, strict=True)), key
    )
    require(((np.abs(array) < _MAX_MAGNITUDE) | (np.isnan(array) & undefined)).all(), key)
    return array


def _read_number(record: Record, key: str) -> float:
    return float(_read_array(record, key, undefined=True))


def _read_range(record: Record) -> tuple[float, float]:
    low, high = _read_array(record, "composite_range", 2).tolist()
    return low, high


def _read_description(record: Record, preparation: Preparation) -> Description:
    n_features, observed = len(preparation.names), None
    low, high = (_read_array(record, key, n_features) for key in ("low", "high"))
    if "observed" in record:
        columns = (_read_array(record["observed"], key, n_features, undefined=True) for key in ColumnSummary._fields)
        observed = ColumnSummary(*columns)
    missing = _read_array(record, "missing", len(preparation.inputs))
    return Description(_read_count(record, "rows_read"), missing, low, high, _read_count(record, "n_filled"), observed)


def _read_ordinal(record: Record, n_features: int) -> Ordinal:
    shares = tuple(tuple(map(float, own)) for own in record["shares"])
    require(len(shares) == n_features and all(min(own) >= 0 and np.isclose(sum(own), 1) for own in shares), "shares")
    return Ordinal(_read_array(record, "pearson", n_features, n_features), shares, record["is_smoothed"] is True)


def _read_held_out_spe(record: Record) -> Deferred[SpeMoments]:
    moments = SpeMoments(float(_read_array(record, "mean")), float(_read_array(record, "sd")))
    require(min(moments) >= 0, "held_out_spe")
    return Deferred(lambda: moments)


def _read_clustering(record: Record, kept: int) -> Clustering:
    return Clustering(_read_array(record, "centres", -1, kept), _read_number(record, "silhouette"))


def _read_regression(record: Record, kept: int, n_features: int) -> Regression:
    direct = record.get("direct")
    return Regression(
        coefficients=_read_array(record, "coefficients", kept + 1),
        errors=_read_array(record, "errors", kept + 1, undefined=True),
        rows=_read_count(record, "rows"),
        freedom=_read_count(record, "freedom"),
        r2=_read_number(record, "r2"),
        rmse=_read_number(record, "rmse"),
        cv_rmse=_read_number(record, "cv_rmse"),
        sd_ratios=None if record.get("sd_ratios") is None else _read_array(record, "sd_ratios", n_features),
        direct=_read_least_squares(direct, n_features) if direct else None,
        cross_validation=_read_cross_validation(curve) if (curve := record.get("cross_validation")) else None,
    )


def _read_cross_validation(record: Record) -> CrossValidation:
    rmse = _read_array(record, "rmse", -1)
    return CrossValidation(rmse, _read_array(record, "se", len(rmse)))


def _read_least_squares(record: Record, n_features: int) -> LeastSquares:
    return LeastSquares(
        coefficients=_read_array(record, "coefficients", n_features + 1),
        p=_read_array(record, "p", n_features, undefined=True),
        vif=_read_array(record, "vif", n_features),
        correlations=_read_array(record, "correlations", n_features),
        r2=_read_number(record, "r2"),
    )


def _check_options(model: Model) -> None:
    """Check that the model holds what its options ask for, and nothing else."""
    options, keys = model.options, {step.key for step in model.preparation.steps}
    for name in ("reverse", "log", "log1p", "diff", "negative", "best", "categorical"):
        require(bool(getattr(options, name)) == (name in keys), name)
    filler = {"drop": None, "mean": "estimate", "iterative": "estimate"}.get(options.missing, options.missing)
    require(keys & {"zero", "interpolate", "estimate"} == {filler} - {None}, "missing")
    require(keys & {"sum", "snv", "clr"} == {options.normalize} - {""}, "normalize")
    require(bool(options.orient) == bool(model.oriented), "oriented")
    require(options.polychoric == bool(model.ordinal), "ordinal")
    require(bool(options.clusters) == bool(model.clustering), "clustering")
    require(bool(options.target) == bool(model.regression), "regression")
    require(options.ranks == (model.composite_range is not None), "composite_range")
    for name in ("target", "weights", "categorical"):
        require(bool(getattr(options, name)) == bool(model.schema.side.get(name)), "side")


def _check_eigensystem(model: Model) -> None:
    """Check that the numbers agree with each other. Each check relies on those before it."""
    n_features, kept, values, n_numeric = (
        model.n_features,
        model.n_components,
        model.eigenvalues,
        len(model.preparation.sources),
    )
    require(len(set(model.names)) == n_features > 1, "names")
    require(model.n_samples >= 2, "rows")
    require((model.sd > 0).all(), "sd")
    require((model.scale > 0).all(), "scale")
    require(np.allclose(model.scale[:n_numeric] / scale_from_sd(model.sd[:n_numeric], model.options), 1), "scale")
    require((np.diff(values) <= 0).all() and values[-1] >= 0 < values[0], "eigenvalues")
    slack = 0.1 if model.options.from_matrix else 1e-6  # A rounded matrix may have lost its negative eigenvalues.
    require(abs(values.sum() / np.sum((model.sd / model.scale) ** 2) - 1) < slack, "eigenvalues")
    require(1 <= kept <= model.eigenvectors.shape[1] <= n_features, "kept")
    require(len(model.oriented) <= kept, "oriented")
    require(all(type(index) is int and 0 <= index < n_features for index in model.oriented), "oriented")
    require(np.allclose(model.vectors.T @ model.vectors, np.eye(kept), atol=1e-3), "eigenvectors")
    require(bool(model.options.rotate and kept > 1) == model.is_rotated, "axes")
    if model.axes is not None:
        require(np.allclose(np.linalg.norm(model.axes, axis=0), 1), "axes")
        require(np.linalg.matrix_rank(model.axes) == kept, "axes")
    for name, matrix in (("correlation", model.correlation), ("pearson", model.ordinal and model.ordinal.pearson)):
        if matrix is not None:
            require(np.abs(matrix).max() <= 1 == matrix.diagonal().min(), name)
