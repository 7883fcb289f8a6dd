"""Parquet, SPSS, Stata and MATLAB files."""

import io
import json
import warnings
from functools import partial
from typing import Any

import numpy as np

from pcacli.arrays import Array
from pcacli.errors import Error
from pcacli.io.cells.sheet import Sheet, Tab
from pcacli.io.formats import frames
from pcacli.io.source import Source
from pcacli.options import ReadOptions

_UNNAMED_INDEX = "__index_level_"


def tabs(source: Source, reading: ReadOptions) -> list[Tab]:
    with source.failing_as("damaged", BaseException), warnings.catch_warnings(action="ignore"):
        if source.format == "matlab":
            return _matlab(source, reading)
        sheet = _parquet(source, reading) if source.format == "parquet" else _labelled(source, reading)
    return [Tab("", lambda: sheet)]


def _parquet(source: Source, reading: ReadOptions) -> Sheet:
    import polars as pl

    file = source.path or source.read_bytes()
    guard = partial(source.failing_as, "damaged", BaseException)
    sheet = frames.of_polars(pl.scan_parquet(file, glob=False), reading, guard)
    with source.content.open() as opened:
        index = json.loads(pl.read_parquet_metadata(source.path or opened).get("pandas", "{}")).get("index_columns", ())
    stored = list(sheet.names or ())
    row_names = tuple(column for column, name in enumerate(stored) if name in index or name.startswith(_UNNAMED_INDEX))
    names = ["" if name.startswith(_UNNAMED_INDEX) else name for name in stored]
    return sheet.then(lambda each: each._replace(names=names, row_names=row_names))


def _labelled(source: Source, reading: ReadOptions) -> Sheet:
    """An SPSS or Stata file, with the labels of its variables and of their values."""
    import pyreadstat

    read = pyreadstat.read_sav if source.format == "spss" else pyreadstat.read_dta
    try:
        columns, about = read(io.BytesIO(source.read_bytes()), encoding=reading.encoding or None, output_format="dict")
    except (pyreadstat.ReadstatError, UnicodeError) as failure:
        if isinstance(failure, UnicodeError) or "encoding" in str(failure) or "character set" in str(failure):
            raise Error("bad-encoding", file=source.name, reason=str(failure)) from None
        raise
    names = list(columns)
    return frames.of_arrays(
        [_array(cells) for cells in columns.values()],
        names,
        reading,
        wordings={column: label for column, name in enumerate(names) if (label := about.column_names_to_labels[name])},
        value_labels={
            column: labels for column, name in enumerate(names) if (labels := about.variable_value_labels.get(name))
        },
    )


def _array(cells: Any) -> Array:
    is_numeric = set(map(type, cells)) <= {float, int, np.float64, np.int64, type(None)}
    return np.array(cells, float if is_numeric else object)


def _matlab(source: Source, reading: ReadOptions) -> list[Tab]:
    from scipy.io import loadmat

    if source.start().startswith(b"MATLAB 7.3"):
        raise Error("matlab-hdf5", file=source.name)
    with source.content.open() as file:
        variables = loadmat(file)  # type: ignore[arg-type]

    def load(name: str) -> Sheet:
        return frames.sheet_of(variables[name], reading)._replace(name=name)

    return [Tab(name, partial(load, name)) for name, value in variables.items() if _is_a_table(name, value)]


def _is_a_table(name: str, value: object) -> bool:
    """No variable's name starts with an underscore, as `__function_workspace__` does."""
    is_matrix = isinstance(value, np.ndarray) and value.ndim == 2 and value.size > 0 and value.dtype.kind in "fiu"
    return is_matrix and not name.startswith("_")
