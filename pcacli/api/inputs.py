"""What Python callers hand in, as the inputs and options that the commands have."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from pcacli.errors import UsageError
from pcacli.i18n import LANGUAGES, use_language
from pcacli.io.formats import Input
from pcacli.io.paths import expand_paths
from pcacli.io.source import Source
from pcacli.options import OPTIONS, Options, named, parse

if TYPE_CHECKING:
    import pandas as pd
    from numpy.typing import ArrayLike

    Data: TypeAlias = "File | pd.DataFrame | ArrayLike | Sequence[File | pd.DataFrame]"

File: TypeAlias = str | os.PathLike[str]
Value: TypeAlias = "File | float | bool | Iterable[object] | Mapping[str, object] | None"
_MAY_BE_VALUES = ("group", "weights", "target")  # and not only a column's name


def inputs_of(data: Any) -> list[Input]:
    if isinstance(data, str | os.PathLike):
        return [Source(name) for name in expand_paths([os.fspath(data)])]
    if isinstance(data, list | tuple):
        if data and all(isinstance(each, str | os.PathLike) for each in data):
            return [Source(name) for name in expand_paths(list(map(os.fspath, data)))]
        if data and all(isinstance(each, str | os.PathLike) or hasattr(each, "columns") for each in data):
            return [each for item in data for each in inputs_of(item)]
        return [np.array(data, object)]
    if isinstance(data, Mapping):
        import pandas as pd

        return [pd.DataFrame({name: pd.Series(column) for name, column in data.items()})]
    if hasattr(data, "iloc"):
        return [data.copy(deep=False)]  # so that sorting or dropping rows in place cannot relabel the results
    return [data]


def options_of(given: Mapping[str, Any], takes: Iterable[str]) -> Options:
    """`takes` are the options that the function at hand has a use for."""
    language = given.get("lang")
    with use_language(language if language in LANGUAGES else None):
        if unknown := named(given).keys() - {*takes}:
            name = min(unknown)
            raise UsageError("option-not-here" if name in OPTIONS else "unknown-option", name=name)
        return parse(given)


def supplied_in(given: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, object]]:
    """The options with a name in the place of each Series or array, and those values by option."""
    supplied = {
        option: value
        for option in _MAY_BE_VALUES
        if hasattr(value := given.get(option), "__len__") and not isinstance(value, str) and len(value) > 1  # type: ignore[arg-type]
    }
    return {
        **given,
        **{option: str(getattr(value, "name", None) or option) for option, value in supplied.items()},
    }, supplied
