"""Model files: versioned JSON with the fields of `Model`. docs/model-format.md describes them."""

import json
from dataclasses import fields, is_dataclass, replace
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

import numpy as np

from pcacli.arrays import Floats
from pcacli.errors import Error
from pcacli.model.consistency import first_fault
from pcacli.model.model import WIDEST_SAVED_WHOLE, Model
from pcacli.options import Fitting, Reading
from pcacli.readers import Source, looks_like_model
from pcacli.version import VERSION

FORMAT, FORMAT_VERSION = "pcacli-model", 1


def dumps(model: Model) -> str:
    if model.width > WIDEST_SAVED_WHOLE:
        model = replace(model, correlation=None)
    record = {"format": FORMAT, "version": FORMAT_VERSION, "written_by": f"pcacli {VERSION}"} | _plain(model)
    lines = (f' "{key}": {json.dumps(value, ensure_ascii=False, allow_nan=False)}' for key, value in record.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, np.ndarray | float):
        return np.where(np.isfinite(value), np.asarray(value, object), np.array(None)).tolist()
    return [_plain(item) for item in value] if isinstance(value, tuple) else value


def load(source: Source) -> Model:
    if not looks_like_model(source.path):
        raise Error("not-a-model", file=source.name)
    with source.failing_as("model-damaged", ValueError, TypeError, LookupError, ArithmeticError, RecursionError):
        record = json.loads(source.path.read_bytes())
        if record["version"] > FORMAT_VERSION:
            raise Error("model-too-new", file=source.name, version=record["version"], known=FORMAT_VERSION)
        model: Model = _typed(record, Model, "model")
        if part := first_fault(model):
            raise ValueError(part)
        return model


def _typed(value: Any, kind: Any, name: str) -> Any:
    """The JSON value as the annotated type. A ValueError names the field that is not."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return None if value is None else _typed(value, next(each for each in arguments if each is not NoneType), name)
    if kind == Floats and isinstance(value, list):
        return np.array(value, float)
    if origin is tuple and isinstance(value, list):
        return tuple(_typed(item, arguments[0], name) for item in value)
    if origin is dict and isinstance(value, dict):
        return {key: _typed(item, arguments[1], name) for key, item in value.items()}
    if isinstance(kind, type) and is_dataclass(kind) and isinstance(value, dict):
        return kind(
            **{
                field: _typed(value[field], hint, field)
                for field, hint in get_type_hints(kind).items()
                if field in value or (kind not in (Fitting, Reading) and field != "decimal")
            }
        )
    if kind is float and (value is None or (type(value) in (int, float) and abs(value) < 1e150)):
        return np.nan if value is None else float(value)
    if type(value) is not kind or kind is float:
        raise ValueError(name)
    return value
