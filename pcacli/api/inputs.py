"""Turning the arguments of a Python call into the inputs and options that the pipeline takes."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from pcacli.errors import UsageError
from pcacli.i18n import LANGUAGES, add_phrases, use_language
from pcacli.io.formats import Input
from pcacli.io.paths import expand_paths
from pcacli.io.source import Source
from pcacli.options import OPTIONS, Options, parse, resolve_aliases

if TYPE_CHECKING:
    import pandas as pd
    from numpy.typing import ArrayLike

    Data: TypeAlias = "File | pd.DataFrame | ArrayLike | Sequence[File | pd.DataFrame]"

File: TypeAlias = str | os.PathLike[str]
Value: TypeAlias = "File | float | bool | Iterable[object] | Mapping[str, object] | None"
DEFAULT_OPTIONS = parse({})  # Parsing them again would be a twentieth of a small `transform`.
_ARRAY_OPTIONS = ("group", "weights", "target")  # These take a Series or an array, as well as a column's name.


def to_inputs(data: Any) -> list[Input]:
    if isinstance(data, str | os.PathLike):
        return [Source(name) for name in expand_paths([os.fspath(data)])]
    if isinstance(data, list | tuple):
        if data and all(isinstance(item, str | os.PathLike) for item in data):
            return [Source(name) for name in expand_paths(list(map(os.fspath, data)))]
        if data and all(isinstance(item, str | os.PathLike) or hasattr(item, "columns") for item in data):
            return [source for item in data for source in to_inputs(item)]
        return [np.array(data, object)]
    if isinstance(data, Mapping):
        import pandas as pd

        return [pd.DataFrame({name: pd.Series(column) for name, column in data.items()})]
    return [data]


def parse_keywords(keywords: Mapping[str, Any], allowed: Iterable[str], language: str = "") -> Options:
    """Check the keywords against the options that the called function allows, and parse them."""
    if not keywords:
        return DEFAULT_OPTIONS
    with use_language(keywords["lang"] if keywords.get("lang") in LANGUAGES else language):
        if unknown := resolve_aliases(keywords).keys() - {*allowed}:
            name = min(unknown)
            raise UsageError("option-not-here" if name in OPTIONS else "unknown-option", name=name)
        return parse(keywords)


def split_supplied_values(keywords: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, object]]:
    """Return the keywords with a name in the place of each Series or array, and those arrays by option."""
    supplied = {
        option: value
        for option in _ARRAY_OPTIONS
        if hasattr(value := keywords.get(option), "__len__") and not isinstance(value, str) and len(value) > 1  # type: ignore[arg-type]
    }
    names = {option: str(getattr(value, "name", None) or option) for option, value in supplied.items()}
    return {**keywords, **names}, supplied


add_phrases(
    {
        "not-scores": (
            "Scores must be numbers, with one column for each of {names}.",
            "得分必须是数值，且 {names} 各占一列。",
        ),
        "option-not-here": ("The option “{name}” has no use here.", "选项“{name}”不能用在这里。"),
    }
)
