"""Writes the cells of a table's sheet as XML, a column at a time.

openpyxl builds the workbook around them. It would take many times as long to write them one by one.
"""

import io
import re
from collections.abc import Sequence
from html import escape
from typing import IO, NamedTuple

import numpy as np
from openpyxl.utils import get_column_letter

from pcacli.arrays import Array
from pcacli.blocks import Column, Table
from pcacli.blocks.numbers import NumberFormat
from pcacli.errors import Error
from pcacli.i18n import printable
from pcacli.i18n.wrapping import display_width
from pcacli.writers.elements import full_title
from pcacli.writers.xlsx.cell_style import HEADING, WRAPPED, CellStyle, format_code

MAX_ROWS, MAX_COLUMNS, MAX_TEXT_LENGTH = 1_048_576, 16_384, 32_767
MAX_COLUMN_WIDTH = 70  # Text that is wider than this many characters wraps.
_MAX_HEADING_WIDTH = 24
_CHUNK_ROWS, _ROWS_MEASURED = 2000, 200
_PLAIN_NUMBER = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d+)?", re.ASCII)
_SPECIAL = re.compile(r"[^\w .]|_")
_EMPTY = "/>"

Value = str | float | None


class SheetData(NamedTuple):
    """These are the rows of a sheet as XML. The XML ends at the file's current position."""

    xml: IO[bytes]
    n_rows: int
    n_columns: int


class TableCells:
    """This writes the rows of a table to `xml`, and measures the widths that its columns need.

    `styles` holds the workbook's number for each style, and grows as new styles are used.
    """

    def __init__(self, table: Table, number_format: NumberFormat, styles: dict[CellStyle, int], xml: IO[bytes]) -> None:
        if len(table.columns) > MAX_COLUMNS:
            raise Error("too-wide-for-excel", table=table.id, most=MAX_COLUMNS)
        self.table, self.number_format, self.styles, self.xml = table, number_format, styles, xml
        self.n_rows = 0
        titles = list(map(full_title, table.columns))
        self.widths = [min(display_width(title), _MAX_HEADING_WIDTH) for title in titles]
        starts = "".join(f'<c r="{get_column_letter(index + 1)}{{0}}"{{{index + 1}}}' for index in range(len(titles)))
        self._row = f'<row r="{{0}}">{starts}</row>'
        self._write([[_text(title, self._style_id(HEADING))] for title in titles])
        for part in table.parts():
            if self.n_rows + len(part[0]) > MAX_ROWS:
                raise Error("too-long-for-excel", table=table.id, most=MAX_ROWS)
            for start in range(0, len(part[0]), _CHUNK_ROWS):
                chunk = (values[start : start + _CHUNK_ROWS] for values in part)
                self._write([self._column(index, values) for index, values in enumerate(chunk)])

    def sheet_data(self) -> SheetData:
        return SheetData(self.xml, self.n_rows, len(self.widths))

    def _style_id(self, style: CellStyle) -> int:
        return self.styles.setdefault(style, len(self.styles) + 1)

    def _write(self, columns: list[list[str]]) -> None:
        numbers = map(str, range(self.n_rows + 1, self.n_rows + 1 + len(columns[0])))
        self.xml.write("".join(map(self._row.format, numbers, *columns)).encode())
        self.n_rows += len(columns[0])

    def _column(self, index: int, values: Array) -> list[str]:
        column, is_first = self.table.columns[index], self.n_rows == 1
        if values.dtype.kind not in "OU":
            if is_first:
                self.widths[index] = max(self.widths[index], self._width(values))
            return self._numbers(column, values)
        texts = values.tolist()
        if is_first:
            self.widths[index] = max(self.widths[index], *map(display_width, texts[:_ROWS_MEASURED]))
        style = self._style_id(WRAPPED) if self.widths[index] > MAX_COLUMN_WIDTH else 0
        if column.style == "cell":
            return [f"><v>{text}</v></c>" if _PLAIN_NUMBER.fullmatch(text) else _text(text, style) for text in texts]
        return [_text(text, style) for text in texts]

    def _width(self, values: Array) -> int:
        return len(f"{-np.fmax.reduce(np.abs(values)):.{self.number_format.digits}f}"[:_MAX_HEADING_WIDTH])

    def _numbers(self, column: Column, values: Array) -> list[str]:
        numbers = values.tolist()
        if column.style == "flag":
            xml_text = [f' t="b"><v>{int(value == 1)}</v></c>' for value in numbers]
        elif column.style in ("text", "cell"):
            xml_text = list(map("><v>%r</v></c>".__mod__, numbers))
        else:
            decimals = self.number_format.decimals(column, values, self.table.of_rows).tolist()
            styles = {count: CellStyle(format_code=format_code(column, count)) for count in sorted(set(decimals))}
            starts = {count: f' s="{self._style_id(style)}"><v>' for count, style in styles.items()}
            xml_text = [f"{starts[count]}{value!r}</v></c>" for count, value in zip(decimals, numbers, strict=True)]
        for row in np.flatnonzero(~np.isfinite(values)).tolist():
            xml_text[row] = _EMPTY
        return xml_text


def columns_to_xml(titles: Sequence[str], columns: Sequence[Sequence[Value]], heading: int) -> SheetData:
    """Write columns that may differ in length. `heading` is the number of the style for their titles."""
    rows: list[list[str]] = [[] for _ in range(1 + max(map(len, columns)))]
    for index, (title, values) in enumerate(zip(titles, columns, strict=True), 1):
        letter = get_column_letter(index)
        rows[0].append(f'<c r="{letter}1"' + (_text(title, heading) if title else f' s="{heading}"/>'))
        for row, value in enumerate(values, 1):
            if value is not None:
                xml_text = _text(value, 0) if isinstance(value, str) else f"><v>{value!r}</v></c>"
                rows[row].append(f'<c r="{letter}{row + 1}"{xml_text}')
    xml = io.BytesIO()
    xml.writelines(f'<row r="{number}">{"".join(row)}</row>'.encode() for number, row in enumerate(rows, 1))
    return SheetData(xml, len(rows), len(columns))


def cell_text(text: str) -> str:
    """Cut text to what a cell holds, and escape what XML refuses or Excel would take for a character's code."""
    lines = "\n".join(map(printable, text.split("\n")))
    return re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", lines[:MAX_TEXT_LENGTH])


def _text(text: str, style: int) -> str:
    """Write an inline string, which no spreadsheet runs as a formula."""
    text = escape(cell_text(text), quote=False) if _SPECIAL.search(text) else text[:MAX_TEXT_LENGTH]
    return f' s="{style}" t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>' if text else _EMPTY
