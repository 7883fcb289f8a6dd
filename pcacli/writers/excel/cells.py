"""The cells of a table's sheet as XML, a column at a time.

XlsxWriter builds the workbook around them. It would spend ten times as long on writing them one by one.
"""

import re
from collections.abc import Callable
from html import escape
from typing import IO

import numpy as np
from xlsxwriter.utility import xl_col_to_name

from pcacli.arrays import Array
from pcacli.errors import Error
from pcacli.locales import printable
from pcacli.report.numbers import Notation
from pcacli.report.parts import Column, Table
from pcacli.writers.document import cells
from pcacli.writers.document.grids import whole_title
from pcacli.writers.excel.looks import HEADING, WRAPPED, number_format

MOST_ROWS, MOST_COLUMNS, LONGEST_TEXT = 1_048_576, 16_384, 32_767
WIDEST = 70  # characters of a column, past which its text wraps
_WIDEST_HEADING = 24
_ROWS_AT_ONCE, _ROWS_MEASURED = 2000, 200
_PLAIN_NUMBER = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d+)?", re.ASCII)
_SPECIAL = re.compile(r"[^\w .]|_")
_EMPTY = "/>"

Styler = Callable[[str], int]  # from the name of a look to the workbook's number for it


class CellXml:
    """A table's rows, written to `xml`, with the widths that they need."""

    def __init__(self, table: Table, notation: Notation, style: Styler, xml: IO[bytes]) -> None:
        if len(table.columns) > MOST_COLUMNS:
            raise Error("too-wide-for-excel", table=table.id, most=MOST_COLUMNS)
        self.table, self.notation, self.style, self.xml = table, notation, style, xml
        self.rows = 0
        titles = list(map(whole_title, table.columns))
        self.widths = [min(cells(title), _WIDEST_HEADING) for title in titles]
        starts = "".join(f'<c r="{xl_col_to_name(place)}{{0}}"{{{place + 1}}}' for place in range(len(titles)))
        self._row = f'<row r="{{0}}">{starts}</row>'
        self._write([[_text(title, style(HEADING))] for title in titles])
        for part in table.parts():
            if self.rows + len(part[0]) > MOST_ROWS:
                raise Error("too-long-for-excel", table=table.id, most=MOST_ROWS)
            for start in range(0, len(part[0]), _ROWS_AT_ONCE):
                some = (values[start : start + _ROWS_AT_ONCE] for values in part)
                self._write([self._column(place, values) for place, values in enumerate(some)])

    def _write(self, columns: list[list[str]]) -> None:
        numbers = map(str, range(self.rows + 1, self.rows + 1 + len(columns[0])))
        self.xml.write("".join(map(self._row.format, numbers, *columns)).encode())
        self.rows += len(columns[0])

    def _column(self, place: int, values: Array) -> list[str]:
        column, is_first = self.table.columns[place], self.rows == 1
        if values.dtype.kind not in "OU":
            if is_first:
                self.widths[place] = max(self.widths[place], self._width(values))
            return self._numbers(column, values)
        texts = values.tolist()
        if is_first:
            self.widths[place] = max(self.widths[place], *map(cells, texts[:_ROWS_MEASURED]))
        style = self.style(WRAPPED) if self.widths[place] > WIDEST else 0
        if column.style == "cell":
            return [f"><v>{text}</v></c>" if _PLAIN_NUMBER.fullmatch(text) else _text(text, style) for text in texts]
        return [_text(text, style) for text in texts]

    def _width(self, values: Array) -> int:
        return len(f"{-np.fmax.reduce(np.abs(values)):.{self.notation.digits}f}"[:_WIDEST_HEADING])

    def _numbers(self, column: Column, values: Array) -> list[str]:
        numbers = values.tolist()
        if column.style == "flag":
            spelled = [f' t="b"><v>{int(value == 1)}</v></c>' for value in numbers]
        elif column.style in ("text", "cell"):
            spelled = list(map("><v>%r</v></c>".__mod__, numbers))
        else:
            decimals = self.notation.decimals(column, values, self.table.of_rows).tolist()
            starts = {each: f' s="{self.style(number_format(column, each))}"><v>' for each in sorted(set(decimals))}
            spelled = [f"{starts[count]}{value!r}</v></c>" for count, value in zip(decimals, numbers, strict=True)]
        for row in np.flatnonzero(~np.isfinite(values)).tolist():
            spelled[row] = _EMPTY
        return spelled


def _text(text: str, style: int) -> str:
    """An inline string, which no spreadsheet runs as a formula."""
    if _SPECIAL.search(text):
        lines = "\n".join(map(printable, text.split("\n")))
        text = re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", escape(lines[:LONGEST_TEXT], quote=False))
    else:
        text = text[:LONGEST_TEXT]
    return f' s="{style}" t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>' if text else _EMPTY
