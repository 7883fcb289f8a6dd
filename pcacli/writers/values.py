"""A table's columns as plain values for programs: in Python for a few rows, in polars for many."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from pcacli.arrays import Array
from pcacli.blocks import Column, Part

if TYPE_CHECKING:
    import polars as pl

MANY_CELLS = 20_000


def is_large(part: Part) -> bool:
    return len(part[0]) * len(part) > MANY_CELLS and len(part[0]) > 50


def in_python(column: Column, values: Array) -> list[object]:
    if values.dtype.kind != "f":
        return list(values.tolist())
    known = np.isfinite(values)
    typed = np.where(known, values, 0).astype({"count": int, "flag": bool}.get(column.style, float)).astype(object)
    typed[~known] = None
    return list(typed.tolist())


def in_polars(columns: Sequence[Column], part: Part) -> pl.DataFrame:
    import polars as pl

    def series(column: Column, values: Array) -> pl.Series:
        if values.dtype.kind in "OU":
            try:
                return pl.Series(column.id, values.tolist(), pl.String)
            except UnicodeEncodeError:  # a file's name that is not UTF-8
                return pl.Series(column.id, [text and text.encode(errors="replace").decode() for text in values])
        numbers = pl.Series(
            column.id,
            np.where(np.isinf(values), np.nan, values) if np.isinf(values).any() else values,
            nan_to_null=True,
        )
        return numbers.cast({"count": pl.Int64, "flag": pl.Boolean}.get(column.style, numbers.dtype))

    return pl.DataFrame([series(column, values) for column, values in zip(columns, part, strict=True)])
