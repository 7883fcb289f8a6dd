"""CSV and TSV: one table, at full precision."""

import codecs
import csv
import io
import re
from collections.abc import Iterable

from pcacli.blocks import Report
from pcacli.writers.destination import Destination
from pcacli.writers.values import in_polars, in_python, is_large

_FORMULA = r"^[=+\-@\t\r]"
_HARMLESS = r"^(?:[-+]?[0-9., ]*[0-9](?:[eE][-+]?[0-9]+)?%?|-+)$"


def _guarded(cell: object) -> object:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    if isinstance(cell, bool):
        return str(cell).lower()
    return f"'{cell}" if isinstance(cell, str) and re.match(_FORMULA, cell) and not re.match(_HARMLESS, cell) else cell


def write(report: Report, out: Destination) -> None:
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
