"""A model as the record that its file holds."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from pcacli.model.model import WIDEST_SAVED_WHOLE, Model
from pcacli.options import OPTIONS, FitOptions, ReadOptions
from pcacli.version import VERSION

FORMAT, FORMAT_VERSION = "pcacli-model", 3


def dumps(model: Model) -> str:
    """With a line for each key, so that a person can find their way in it."""
    lines = (
        f' "{key}": {json.dumps(_plain(value), ensure_ascii=False, allow_nan=False)}'
        for key, value in _record(model).items()
        if value is not None
    )
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _record(model: Model) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        "written_by": f"pcacli {VERSION}",
        "names": model.names,
        "options": _not_default(model.options) | (_column_options(model) if model.schema.withheld else {}),
        "reading": _not_default(model.reading),
        "table": model.schema.record(),
        "steps": [{"step": step.key, **step.record()} for step in model.preparation.steps],
        "rows": model.rows,
        "mean": model.mean,
        "sd": model.sd,
        "scale": model.scale,
        "eigenvalues": model.eigenvalues,
        "eigenvectors": model.eigenvectors,
        "kept": model.kept,
        "oriented": model.oriented,
        "axes": model.axes,
        "correlation": model.correlation if model.width <= WIDEST_SAVED_WHOLE else None,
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


def _not_default(options: FitOptions | ReadOptions) -> dict[str, Any]:
    return {name: value for name, value in vars(options).items() if value != OPTIONS[name].default}


def _plain(value: Any) -> Any:
    """As JSON's own types, with null for what is undefined."""
    if hasattr(value, "_asdict"):
        value = {key: item for key, item in value._asdict().items() if item is not None}
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, np.ndarray | float):
        return np.where(np.isfinite(value), np.asarray(value, object), np.array(None)).tolist()
    return list(map(_plain, value)) if isinstance(value, list | tuple) else value
