"""How cells and sheets look."""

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

USUAL_SIZE = 11  # points
PIXELS_A_CHARACTER, _PADDING = 7, 5  # of a column's width
_A4 = 9  # Excel's number for the paper


class Look(NamedTuple):
    """A cell's style. Colours are written `#RRGGBB`, and are empty for the usual."""

    bold: bool = False
    size: int = USUAL_SIZE
    ink: str = ""
    underlined: bool = False
    fill: str = ""
    rule: str = ""  # the colour of a line under the cell
    across: Literal["left", "center", "right"] | None = None
    down: Literal["top", "center"] | None = None
    indent: int = 0
    wraps: bool = False
    number_format: str = "General"


HEADING = Look(bold=True, fill="#E8EDF2", rule="#000000", across="center", down="center", wraps=True)
WRAPPED = Look(down="top", wraps=True)


def styled(sheet: Worksheet, look: Look) -> Cell:
    """A cell that stands nowhere in the sheet, and whose style others can take."""
    cell, font = Cell(sheet, 1, 1), copy(DEFAULT_FONT)
    font.b, font.sz, font.u = look.bold, look.size, "single" if look.underlined else None
    if look.ink:
        font.color = opaque(look.ink)
    cell.font, cell.number_format = font, look.number_format
    cell.alignment = Alignment(look.across, look.down, wrap_text=look.wraps or None, indent=look.indent)
    if look.fill:
        cell.fill = PatternFill("solid", opaque(look.fill))
    if look.rule:
        cell.border = Border(bottom=Side("thin", opaque(look.rule)))
    return cell


def opaque(colour: str) -> Color:
    return Color(colour.upper().replace("#", "FF"))


def number_format(column: Column, decimals: int) -> str:
    """It shows a value as a document would, and leaves the value whole."""
    if decimals == BLANK:
        return ";;;"
    if decimals == POWER:
        return "0.00E+00"
    fixed = f"{0:.{decimals}f}"
    if column.style == "p":
        least = f"{10.0**-decimals:.{decimals}f}"
        return f'[<{least}]"<{least}";{fixed}'
    return f"{fixed}%" if column.style == "percent" else fixed


def new_sheet(workbook: Workbook, name: str) -> Worksheet:
    """It prints on A4, one page wide."""
    sheet: Worksheet = workbook.create_sheet(name)
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    sheet.page_setup.paperSize, sheet.page_setup.orientation, sheet.page_setup.fitToHeight = _A4, "portrait", 0
    sheet.page_margins = PageMargins(left=0.4, right=0.4, top=0.75, bottom=0.75, header=0.3, footer=0.3)
    return sheet


def set_width(sheet: Worksheet, column: int, characters: float) -> None:
    """Columns count from 0. A file's widths include the padding, which those that Excel shows do not."""
    sheet.column_dimensions[get_column_letter(column + 1)].width = characters + _PADDING / PIXELS_A_CHARACTER


def cell_name(row: int, column: int) -> str:
    """Both count from 0."""
    return f"{get_column_letter(column + 1)}{row + 1}"
