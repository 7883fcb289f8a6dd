"""The cells of a table's sheet as XML, a column at a time.

openpyxl builds the workbook around them. It would spend many times as long on writing them one by one.
"""

import io
import re
from collections.abc import Callable, Sequence
from html import escape
from typing import IO, NamedTuple

import numpy as np
from openpyxl.utils import get_column_letter

from pcacli.arrays import Array
from pcacli.blocks import Column, Table
from pcacli.blocks.numbers import NumberFormat, display_width
from pcacli.errors import Error
from pcacli.i18n import printable
from pcacli.writers.elements import full_title
from pcacli.writers.xlsx.looks import HEADING, WRAPPED, Look, number_format

MAX_ROWS, MAX_COLUMNS, LONGEST_TEXT = 1_048_576, 16_384, 32_767
WIDEST = 70  # characters of a column, past which its text wraps
_WIDEST_HEADING = 24
_ROWS_AT_ONCE, _ROWS_MEASURED = 2000, 200
_PLAIN_NUMBER = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d+)?", re.ASCII)
_SPECIAL = re.compile(r"[^\w .]|_")
_EMPTY = "/>"

Styler = Callable[[Look], int]  # gives the workbook's number for a look
Value = str | float | None


class Filling(NamedTuple):
    """A sheet's rows as XML, which ends where the file stands."""

    xml: IO[bytes]
    rows: int
    columns: int


class CellXml:
    """A table's rows, written to `xml`, with the widths that they need."""

    def __init__(self, table: Table, notation: NumberFormat, style: Styler, xml: IO[bytes]) -> None:
        if len(table.columns) > MAX_COLUMNS:
            raise Error("too-wide-for-excel", table=table.id, most=MAX_COLUMNS)
        self.table, self.notation, self.style, self.xml = table, notation, style, xml
        self.rows = 0
        titles = list(map(full_title, table.columns))
        self.widths = [min(display_width(title), _WIDEST_HEADING) for title in titles]
        starts = "".join(f'<c r="{get_column_letter(place + 1)}{{0}}"{{{place + 1}}}' for place in range(len(titles)))
        self._row = f'<row r="{{0}}">{starts}</row>'
        self._write([[_text(title, style(HEADING))] for title in titles])
        for part in table.parts():
            if self.rows + len(part[0]) > MAX_ROWS:
                raise Error("too-long-for-excel", table=table.id, most=MAX_ROWS)
            for start in range(0, len(part[0]), _ROWS_AT_ONCE):
                some = (values[start : start + _ROWS_AT_ONCE] for values in part)
                self._write([self._column(place, values) for place, values in enumerate(some)])

    def filling(self) -> Filling:
        return Filling(self.xml, self.rows, len(self.widths))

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
            self.widths[place] = max(self.widths[place], *map(display_width, texts[:_ROWS_MEASURED]))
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
            looks = {each: Look(number_format=number_format(column, each)) for each in sorted(set(decimals))}
            starts = {each: f' s="{self.style(look)}"><v>' for each, look in looks.items()}
            spelled = [f"{starts[count]}{value!r}</v></c>" for count, value in zip(decimals, numbers, strict=True)]
        for row in np.flatnonzero(~np.isfinite(values)).tolist():
            spelled[row] = _EMPTY
        return spelled


def ragged(titles: Sequence[str], columns: Sequence[Sequence[Value]], heading: int) -> Filling:
    """Columns of any lengths, under titles in the style that has the number `heading`."""
    rows: list[list[str]] = [[] for _ in range(1 + max(map(len, columns)))]
    for place, (title, values) in enumerate(zip(titles, columns, strict=True), 1):
        letter = get_column_letter(place)
        rows[0].append(f'<c r="{letter}1"' + (_text(title, heading) if title else f' s="{heading}"/>'))
        for row, value in enumerate(values, 1):
            if value is not None:
                spelled = _text(value, 0) if isinstance(value, str) else f"><v>{value!r}</v></c>"
                rows[row].append(f'<c r="{letter}{row + 1}"{spelled}')
    xml = io.BytesIO()
    xml.writelines(f'<row r="{number}">{"".join(row)}</row>'.encode() for number, row in enumerate(rows, 1))
    return Filling(xml, len(rows), len(columns))


def storable(text: str) -> str:
    """As much as a cell holds, with nothing that XML refuses or that Excel would take for a character's code."""
    lines = "\n".join(map(printable, text.split("\n")))
    return re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", lines[:LONGEST_TEXT])


def _text(text: str, style: int) -> str:
    """An inline string, which no spreadsheet runs as a formula."""
    text = escape(storable(text), quote=False) if _SPECIAL.search(text) else text[:LONGEST_TEXT]
    return f' s="{style}" t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>' if text else _EMPTY
