"""CSV and TSV: one table, at full precision."""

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
from pcacli.writers.destination import Destination

if TYPE_CHECKING:
    import polars as pl


_FORMULA = r"^[=+\-@\t\r]"
_HARMLESS = r"^(?:[-+]?[0-9., ]*[0-9](?:[eE][-+]?[0-9]+)?%?|-+)$"


def _guarded(cell: object) -> object:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    if isinstance(cell, bool):
        return str(cell).lower()
    return f"'{cell}" if isinstance(cell, str) and re.match(_FORMULA, cell) and not re.match(_HARMLESS, cell) else cell


def write_csv(report: Report, out: Destination) -> None:
    if not (tables := report.tables()):
        return
    table = tables[0].for_machines()
    separator = "," if out.format == "csv" else "\t"

    def spelled(rows: Iterable[Iterable[object]]) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=separator, lineterminator="\n").writerows(map(_guarded, row) for row in rows)
        return text.getvalue().encode(errors="replace")

    def pieces() -> Iterable[bytes]:
        for part in table.parts():
            if not is_large(part):
                yield spelled(zip(*map(in_python, table.columns, part), strict=True))
                continue
            import polars as pl

            texts, buffer = pl.col(pl.String), io.BytesIO()
            risky = texts.str.contains(_FORMULA) & ~texts.str.contains(_HARMLESS)
            guarded = pl.when(risky).then(texts.str.replace("^", "'")).when(texts != "").then(texts)
            in_polars(table.columns, part).with_columns(guarded).write_csv(
                buffer, include_header=False, separator=separator
            )
            yield buffer.getvalue()

    rest = iter(pieces())
    start = spelled([[column.id for column in table.columns]]) + next(rest, b"")
    # Without the mark, Excel shows Chinese as nonsense; with it, some programs misread plain ASCII.
    if out.is_file and not start.isascii():
        out.stream.write(codecs.BOM_UTF8)
    out.stream.write(start)
    out.stream.writelines(rest)


def _spelled(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, allow_nan=False).encode(errors="replace")


def _records(table: Table) -> Iterator[bytes]:
    ids = [column.id for column in table.columns]
    for part in table.parts():
        if is_large(part):
            yield in_polars(table.columns, part).write_ndjson().rstrip("\n").replace("\n", ",\n").encode()
        else:
            rows = zip(*map(in_python, table.columns, part), strict=True)
            yield from (_spelled(dict(zip(ids, row, strict=True))) for row in rows)


def write_json(report: Report, out: Destination) -> None:
    out.stream.write(b'{"tables": {')
    for place, table in enumerate(report.tables()):
        out.stream.write((b",\n" if place else b"\n") + _spelled(table.id) + b": [")
        out.stream.writelines((b",\n" if n else b"\n") + each for n, each in enumerate(_records(table.for_machines())))
        out.stream.write(b"]")
    notices = [_spelled({"code": each.code, "message": each.message}) for each in report.notices()]
    out.stream.write(b'},\n"notices": [' + b",\n".join(notices) + b"]}\n")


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
