"""Writes CSV, TSV and JSON at full precision. Python writes small tables, and polars writes large ones."""

from __future__ import annotations

import codecs
import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from pcacli.arrays import Array
from pcacli.blocks import Column, Part, Report, Table
from pcacli.writers import Destination

if TYPE_CHECKING:
    import polars as pl

# Below these sizes, importing polars takes longer than it saves.
MAX_PYTHON_CELLS, MAX_PYTHON_ROWS = 20_000, 50
_FORMULA = r"^[=+\-@\t\r]"
_NUMBER_OR_DASHES = r"^(?:[-+]?[0-9., ]*[0-9](?:[eE][-+]?[0-9]+)?%?|-+)$"


def write_csv(report: Report, out: Destination) -> None:
    """Write the first table as CSV or TSV."""
    if not (tables := report.tables()):
        return
    table = tables[0].for_machines()
    separator = "," if out.format == "csv" else "\t"
    chunks = (_csv_chunk(table.columns, part, separator) for part in table.parts())
    start = _csv_rows([[column.id for column in table.columns]], separator) + next(chunks, b"")
    # Without the byte-order mark, Excel garbles Chinese. With it, some programs misread plain ASCII.
    if out.is_file and not start.isascii():
        out.stream.write(codecs.BOM_UTF8)
    out.stream.write(start)
    out.stream.writelines(chunks)


def _csv_chunk(columns: Sequence[Column], part: Part, separator: str) -> bytes:
    if not _is_large(part):
        return _csv_rows(_python_rows(columns, part), separator)
    import polars as pl

    texts, buffer = pl.col(pl.String), io.BytesIO()
    is_formula = texts.str.contains(_FORMULA) & ~texts.str.contains(_NUMBER_OR_DASHES)
    escaped = pl.when(is_formula).then(texts.str.replace("^", "'")).when(texts != "").then(texts)
    _polars_frame(columns, part).with_columns(escaped).write_csv(buffer, include_header=False, separator=separator)
    return buffer.getvalue()


def _csv_rows(rows: Iterable[Iterable[object]], separator: str) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(map(_csv_cell, row) for row in rows)
    return text.getvalue().encode(errors="replace")


def _csv_cell(value: object) -> object:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str) and re.match(_FORMULA, value) and not re.match(_NUMBER_OR_DASHES, value):
        return f"'{value}"
    return value


def write_json(report: Report, out: Destination) -> None:
    """Write every table as a list of records, and then the notices."""
    out.stream.write(b'{"tables": {')
    for index, table in enumerate(report.tables()):
        out.stream.write((b",\n" if index else b"\n") + _to_json(table.id) + b": [")
        for number, records in enumerate(_json_records(table.for_machines())):
            out.stream.write((b",\n" if number else b"\n") + records)
        out.stream.write(b"]")
    notices = [_to_json({"code": notice.code, "message": notice.message}) for notice in report.notices()]
    out.stream.write(b'},\n"notices": [' + b",\n".join(notices) + b"]}\n")


def _json_records(table: Table) -> Iterator[bytes]:
    ids = [column.id for column in table.columns]
    for part in table.parts():
        if _is_large(part):
            yield _polars_frame(table.columns, part).write_ndjson().rstrip("\n").replace("\n", ",\n").encode()
        else:
            yield from (_to_json(dict(zip(ids, row, strict=True))) for row in _python_rows(table.columns, part))


def _to_json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, allow_nan=False).encode(errors="replace")


def _is_large(part: Part) -> bool:
    n_rows = len(part[0])
    return n_rows * len(part) > MAX_PYTHON_CELLS and n_rows > MAX_PYTHON_ROWS


def _python_rows(columns: Sequence[Column], part: Part) -> Iterator[tuple[object, ...]]:
    def to_list(column: Column, values: Array) -> list[object]:
        if values.dtype.kind != "f":
            return list(values.tolist())
        is_finite = np.isfinite(values)
        dtype = {"count": int, "flag": bool}.get(column.style, float)
        objects = np.where(is_finite, values, 0).astype(dtype).astype(object)
        objects[~is_finite] = None
        return list(objects.tolist())

    return zip(*map(to_list, columns, part), strict=True)


def _polars_frame(columns: Sequence[Column], part: Part) -> pl.DataFrame:
    import polars as pl

    def to_series(column: Column, values: Array) -> pl.Series:
        if values.dtype.kind in "OU":
            try:
                return pl.Series(column.id, values.tolist(), pl.String)
            except UnicodeEncodeError:  # The name of a file may not be UTF-8.
                return pl.Series(column.id, [text and text.encode(errors="replace").decode() for text in values])
        if (is_infinite := np.isinf(values)).any():
            values = np.where(is_infinite, np.nan, values)
        numbers = pl.Series(column.id, values, nan_to_null=True)
        return numbers.cast({"count": pl.Int64, "flag": pl.Boolean}.get(column.style, numbers.dtype))

    return pl.DataFrame([to_series(column, values) for column, values in zip(columns, part, strict=True)])
