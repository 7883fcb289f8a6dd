"""Converting a report's table to a pandas DataFrame."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from pcacli.arrays import Array
from pcacli.blocks import Column, Table
from pcacli.io.source import Source
from pcacli.model.study import Study


def to_frame(table: Table, study: Study) -> pd.DataFrame:
    """Return the table indexed by its first column. Rows that came from a DataFrame keep that frame's index."""
    if table.unlabelled and (_input_index(study) is not None or not study.data.label_names):
        columns, (rows, *pieces) = _columns_in_pieces(table.unlabelled())
        return _build_frame(columns[1:], pieces, _row_index(np.concatenate(rows), study))
    columns, pieces = _columns_in_pieces(table)
    if columns[0].style != "text":
        return _build_frame(columns, pieces, None)
    start = 2 if [column.id for column in columns[:2]] == ["label", "row"] else 1
    return _build_frame(columns[start:], pieces[start:], pd.Index(np.concatenate(pieces[0]), name=columns[0].id))


def _columns_in_pieces(table: Table) -> tuple[Sequence[Column], list[Sequence[Array]]]:
    table = table.for_machines()
    return table.columns, list(zip(*table.parts(), strict=True)) or [[np.empty(0)]] * len(table.columns)


def _build_frame(columns: Sequence[Column], pieces: Sequence[Sequence[Array]], index: pd.Index | None) -> pd.DataFrame:
    pairs = list(zip(columns, pieces, strict=True))
    if pairs and all(parts[0].dtype == float and column.style not in ("count", "flag") for column, parts in pairs):
        # pandas takes one block many times faster than one column at a time.
        block = np.empty((len(columns), sum(map(len, pieces[0]))))
        for line, parts in zip(block, pieces, strict=True):
            np.concatenate(parts, out=line)
        return pd.DataFrame(block.T, index, _column_index(tuple(column.id for column in columns)).copy(), copy=False)
    return pd.DataFrame({column.id: _with_dtype(column, np.concatenate(parts)) for column, parts in pairs}, index)


@lru_cache(8)
def _column_index(names: tuple[str, ...]) -> pd.Index:
    """Return a cached index, because making one from strings is a tenth of a small `transform`."""
    return pd.Index(names)


def _input_index(study: Study) -> pd.Index | None:
    """Return the index of the one DataFrame that the rows come from, unless another label was asked for."""
    (first, *others), reading = study.data.inputs, study.data.reading
    if isinstance(first, pd.DataFrame) and not (others or reading.transpose or reading.label or reading.pivot):
        return first.index
    return None


def _row_index(rows: Array, study: Study) -> pd.Index:
    if (index := _input_index(study)) is not None:
        return index.copy() if len(rows) == len(index) else index[rows - 1]
    return pd.Index(rows if isinstance(study.data.inputs[0], Source) else rows - 1, name="label")


def _with_dtype(column: Column, values: Array) -> Any:
    if column.style not in ("count", "flag") or values.dtype.kind != "f":
        return values
    gaps = np.isnan(values)
    known = np.where(gaps, 0, values).astype(np.int64 if column.style == "count" else bool)
    if not gaps.any():
        return known
    return pd.arrays.IntegerArray(known, gaps) if column.style == "count" else pd.arrays.BooleanArray(known, gaps)


def name_array_columns(data: object, names: tuple[str, ...]) -> object:
    """Give the model's column names to an array that is as wide as the model."""
    if isinstance(data, np.ndarray) and data.ndim in (1, 2) and data.shape[-1] == len(names):
        return pd.DataFrame(np.atleast_2d(data), columns=list(names), copy=False)
    return data
