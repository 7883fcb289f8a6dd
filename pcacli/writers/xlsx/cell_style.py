"""Defines how cells and sheets look."""

from copy import copy
from typing import Literal, NamedTuple

from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.styles import DEFAULT_FONT, Alignment, Border, Color, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.page import PageMargins
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from pcacli.blocks import Column
from pcacli.blocks.numbers import BLANK, POWER

DEFAULT_FONT_SIZE = 11
PIXELS_PER_CHARACTER, _PADDING = 7, 5  # A column's width is counted in characters.
_A4 = 9  # This is Excel's number for the paper size.


class CellStyle(NamedTuple):
    """This is the style of a cell. Colours are written `#RRGGBB`, and are empty for the default."""

    bold: bool = False
    size: int = DEFAULT_FONT_SIZE
    color: str = ""
    underlined: bool = False
    fill: str = ""
    rule: str = ""  # This is the colour of a line under the cell.
    horizontal: Literal["left", "center", "right"] | None = None
    vertical: Literal["top", "center"] | None = None
    indent: int = 0
    wraps: bool = False
    format_code: str = "General"


HEADING = CellStyle(bold=True, fill="#E8EDF2", rule="#000000", horizontal="center", vertical="center", wraps=True)
WRAPPED = CellStyle(vertical="top", wraps=True)


def styled_cell(sheet: Worksheet, style: CellStyle) -> Cell:
    """Return a cell that stands nowhere in the sheet, so that other cells can share its style."""
    cell, font = Cell(sheet, 1, 1), copy(DEFAULT_FONT)
    font.b, font.sz, font.u = style.bold, style.size, "single" if style.underlined else None
    if style.color:
        font.color = to_color(style.color)
    cell.font, cell.number_format = font, style.format_code
    cell.alignment = Alignment(style.horizontal, style.vertical, wrap_text=style.wraps or None, indent=style.indent)
    if style.fill:
        cell.fill = PatternFill("solid", to_color(style.fill))
    if style.rule:
        cell.border = Border(bottom=Side("thin", to_color(style.rule)))
    return cell


def to_color(colour: str) -> Color:
    return Color(colour.upper().replace("#", "FF"))


def format_code(column: Column, decimals: int) -> str:
    """Return Excel's code for showing a number as a document would. The value keeps its full precision."""
    if decimals == BLANK:
        return ";;;"
    if decimals == POWER:
        return "0.00E+00"
    fixed = f"{0:.{decimals}f}"
    if column.style == "p":
        smallest = f"{10.0**-decimals:.{decimals}f}"
        return f'[<{smallest}]"<{smallest}";{fixed}'
    return f"{fixed}%" if column.style == "percent" else fixed


def new_sheet(workbook: Workbook, name: str) -> Worksheet:
    """Add a sheet that prints on A4, one page wide."""
    sheet: Worksheet = workbook.create_sheet(name)
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    sheet.page_setup.paperSize, sheet.page_setup.orientation, sheet.page_setup.fitToHeight = _A4, "portrait", 0
    sheet.page_margins = PageMargins(left=0.4, right=0.4, top=0.75, bottom=0.75, header=0.3, footer=0.3)
    return sheet


def set_width(sheet: Worksheet, column: int, characters: float) -> None:
    """Set the width of a column, counted from 0. A file's widths include the padding, unlike those that Excel shows."""
    sheet.column_dimensions[get_column_letter(column + 1)].width = characters + _PADDING / PIXELS_PER_CHARACTER


def cell_name(row: int, column: int) -> str:
    """Return a name such as `B3` for a row and a column that are counted from 0."""
    return f"{get_column_letter(column + 1)}{row + 1}"
