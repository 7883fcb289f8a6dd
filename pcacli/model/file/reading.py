"""A model from its file. One that has been edited must be refused before it gives a wrong answer."""

import json
from collections.abc import Mapping
from typing import Any, TypeVar

import numpy as np

from pcacli.arrays import Floats
from pcacli.detect.schema import Schema
from pcacli.errors import Error, UsageError
from pcacli.io.source import Source
from pcacli.model.file.consistency import first_fault
from pcacli.model.file.migration import MIGRATIONS
from pcacli.model.file.writing import FORMAT_VERSION
from pcacli.model.model import Clustering, Deferred, Description, Model
from pcacli.model.preparation import Preparation
from pcacli.model.projection import Ordinal
from pcacli.model.steps.order import ORDER
from pcacli.model.steps.step import require
from pcacli.options import LIKE, FitOptions, ReadOptions, declared
from pcacli.stats.limits import SpeMoments
from pcacli.stats.moments import ColumnSummary
from pcacli.stats.regression import CrossValidation, LeastSquares, Regression

Record = Mapping[str, Any]
Saved = TypeVar("Saved", FitOptions, ReadOptions)
_STEPS = {kind.key: kind for kind in ORDER}
_LARGEST = 1e300
_SIGNS_OF_DAMAGE = (ValueError, TypeError, LookupError, ArithmeticError, AttributeError, RecursionError)


class _Unknown(Exception):
    """An option or a step that a later release has added."""


def load(source: Source) -> Model:
    if not source.is_model:
        raise Error("not-a-model", file=source.name)
    with source.failing_as("model-damaged", *_SIGNS_OF_DAMAGE):
        record = json.loads(source.read_bytes())
        if record["version"] > FORMAT_VERSION:
            raise Error("model-too-new", file=source.name, version=record["version"], known=FORMAT_VERSION)
        for version in range(record["version"], FORMAT_VERSION):
            record = MIGRATIONS[version](record)
        try:
            model = _model(record)
        except _Unknown as unknown:
            raise Error("model-has-unknown-part", file=source.name, name=unknown) from None
        require(list(model.names) == record["names"], "names")
        if part := first_fault(model):
            raise ValueError(part)
        return model


def _model(record: Record) -> Model:
    schema, options = Schema.restored(record["table"]), _options(FitOptions, record["options"])
    preparation = _preparation(schema, record["steps"])
    width, kept = len(preparation.names), _count(record, "kept")
    return Model(
        schema=schema,
        options=options,
        reading=_options(ReadOptions, record["reading"]),
        preparation=preparation,
        rows=_count(record, "rows"),
        mean=_numbers(record, "mean", width, undefined=bool(options.from_matrix)),
        sd=_numbers(record, "sd", width),
        scale=_numbers(record, "scale", width),
        eigenvalues=_numbers(record, "eigenvalues", width),
        eigenvectors=_numbers(record, "eigenvectors", width, -1),
        kept=kept,
        oriented=tuple(record["oriented"]),
        axes=_numbers(record, "axes", kept, kept) if "axes" in record else None,
        correlation=_numbers(record, "correlation", width, width) if "correlation" in record else None,
        ordinal=_ordinal(record["ordinal"], width) if "ordinal" in record else None,
        description=_description(record["description"], preparation) if "description" in record else None,
        composite_range=_range(record) if "composite_range" in record else None,
        clustering=_clustering(record["clustering"], kept) if "clustering" in record else None,
        regression=_regression(record["regression"], kept, width) if "regression" in record else None,
        held_out_spe=_held_out_spe(record["held_out_spe"]) if "held_out_spe" in record else None,
    )


def _options(kind: type[Saved], record: Record) -> Saved:
    options, values = declared(kind), {}
    for name, value in record.items():
        if name not in options:
            raise _Unknown(name)
        is_implied = any((name, value) in implied.items() for implied in LIKE.values())
        try:
            values[name] = value if is_implied else options[name].checked(name, value)
        except UsageError:
            raise ValueError(name) from None
    return kind(**values)


def _preparation(schema: Schema, records: list[Record]) -> Preparation:
    preparation = Preparation(schema.indicators)
    for record in records:
        if record["step"] not in _STEPS:
            raise _Unknown(record["step"])
        step = _STEPS[record["step"]].restored(record, len(preparation.names))
        preparation = Preparation(schema.indicators, (*preparation.steps, step))
    places = [ORDER.index(type(step)) for step in preparation.steps]
    require(places == sorted(set(places)), "steps")
    return preparation


def _count(record: Record, key: str) -> int:
    require(type(record[key]) is int and 0 <= record[key] < 2**53, key)
    return int(record[key])


def _numbers(record: Record, key: str, *shape: int, undefined: bool = False) -> Floats:
    """An array of this shape, in which −1 is any length. It may hold nulls if it may be `undefined`."""
    array = np.array(record[key], float)
    require(
        array.ndim == len(shape) and all(want in (-1, got) for want, got in zip(shape, array.shape, strict=True)), key
    )
    require(((np.abs(array) < _LARGEST) | (np.isnan(array) & undefined)).all(), key)
    return array


def _number(record: Record, key: str) -> float:
    return float(_numbers(record, key, undefined=True))


def _range(record: Record) -> tuple[float, float]:
    low, high = _numbers(record, "composite_range", 2).tolist()
    return low, high


def _description(record: Record, preparation: Preparation) -> Description:
    n_features, observed = len(preparation.names), None
    low, high = (_numbers(record, key, n_features) for key in ("low", "high"))
    if "observed" in record:
        columns = (_numbers(record["observed"], key, n_features, undefined=True) for key in ColumnSummary._fields)
        observed = ColumnSummary(*columns)
    missing = _numbers(record, "missing", len(preparation.inputs))
    return Description(_count(record, "rows_read"), missing, low, high, _count(record, "n_filled"), observed)


def _ordinal(record: Record, n_features: int) -> Ordinal:
    shares = tuple(tuple(map(float, own)) for own in record["shares"])
    require(len(shares) == n_features and all(min(own) >= 0 and np.isclose(sum(own), 1) for own in shares), "shares")
    return Ordinal(_numbers(record, "pearson", n_features, n_features), shares, record["is_smoothed"] is True)


def _held_out_spe(record: Record) -> Deferred[SpeMoments]:
    moments = SpeMoments(float(_numbers(record, "mean")), float(_numbers(record, "sd")))
    require(min(moments) >= 0, "held_out_spe")
    return Deferred(lambda: moments)


def _clustering(record: Record, kept: int) -> Clustering:
    return Clustering(_numbers(record, "centres", -1, kept), _number(record, "silhouette"))


def _regression(record: Record, kept: int, width: int) -> Regression:
    direct = record.get("direct")
    return Regression(
        coefficients=_numbers(record, "coefficients", kept + 1),
        errors=_numbers(record, "errors", kept + 1, undefined=True),
        rows=_count(record, "rows"),
        freedom=_count(record, "freedom"),
        r2=_number(record, "r2"),
        rmse=_number(record, "rmse"),
        cv_rmse=_number(record, "cv_rmse"),
        sd_ratios=None if record.get("sd_ratios") is None else _numbers(record, "sd_ratios", width),
        direct=_least_squares(direct, width) if direct else None,
        cross_validation=_cross_validation(curve) if (curve := record.get("cross_validation")) else None,
    )


def _cross_validation(record: Record) -> CrossValidation:
    rmse = _numbers(record, "rmse", -1)
    return CrossValidation(rmse, _numbers(record, "se", len(rmse)))


def _least_squares(record: Record, width: int) -> LeastSquares:
    return LeastSquares(
        coefficients=_numbers(record, "coefficients", width + 1),
        p=_numbers(record, "p", width, undefined=True),
        vif=_numbers(record, "vif", width),
        correlations=_numbers(record, "correlations", width),
        r2=_number(record, "r2"),
    )
