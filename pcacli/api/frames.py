"""A table as a DataFrame."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd

from pcacli.arrays import Array
from pcacli.model.study import Study
from pcacli.readers import Source
from pcacli.report.parts import Column, Table


def frame_of(table: Table, study: Study) -> pd.DataFrame:
    """Indexed by its first column. Rows of a DataFrame keep that frame's own index."""
    table = table.for_machines()
    columns = list(zip(table.columns, table.whole(), strict=True))
    names = [column.id for column in table.columns]
    index: Any = None
    if names[:2] == ["label", "row"]:
        (_, labels), (_, rows), *columns = columns
        index = _of_rows(labels, rows, study)
    elif table.columns[0].style == "text":
        index = pd.Index(columns.pop(0)[1], name=names[0])
    if all(values.dtype == float and column.style not in ("count", "flag") for column, values in columns):
        # One block, which pandas takes many times faster than a column at a time.
        return pd.DataFrame(
            np.array([each for _, each in columns]).T, index, [each.id for each, _ in columns], copy=False
        )
    return pd.DataFrame({column.id: _typed(column, values) for column, values in columns}, index)


def own_index(study: Study) -> pd.Index | None:
    """That of the one DataFrame whose rows these are, unless another label was asked for."""
    (first, *others), reading = study.data.inputs, study.data.reading
    if isinstance(first, pd.DataFrame) and not (others or reading.transpose or reading.label or reading.pivot):
        return first.index
    return None


def _of_rows(labels: Array, rows: Array, study: Study) -> pd.Index:
    if (index := own_index(study)) is not None:
        return index if len(rows) == len(index) else index[rows - 1]
    if not study.data.label_names:
        labels = rows if isinstance(study.data.inputs[0], Source) else rows - 1
    return pd.Index(labels, name="label")


def _typed(column: Column, values: Array) -> Any:
    if column.style not in ("count", "flag") or values.dtype.kind != "f":
        return values
    gaps = np.isnan(values)
    known = np.where(gaps, 0, values).astype(np.int64 if column.style == "count" else bool)
    if not gaps.any():
        return known
    return pd.arrays.IntegerArray(known, gaps) if column.style == "count" else pd.arrays.BooleanArray(known, gaps)


def named_columns(data: object, names: tuple[str, ...]) -> object:
    """An array as wide as the model is taken in order."""
    if isinstance(data, np.ndarray) and data.ndim in (1, 2) and data.shape[-1] == len(names):
        return pd.DataFrame(np.atleast_2d(data), columns=list(names), copy=False)
    return data
