"""A sheet that is read from the top like a page, with paragraphs across its columns and tables in them.

Every row is given its height, since a spreadsheet does not fit one to merged cells.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial
from itertools import pairwise, product
from math import isfinite

from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.formatting.rule import Rule
from openpyxl.styles import Font, PatternFill
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.utils import quote_sheetname
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.worksheet.dimensions import SheetFormatProperties
from openpyxl.worksheet.hyperlink import Hyperlink

from pcacli.blocks import Report, formulas
from pcacli.blocks.formulas import Formula
from pcacli.blocks.numbers import NumberFormat, display_width
from pcacli.i18n import printable
from pcacli.writers.document import Element
from pcacli.writers.elements import Caption, Figure, Heading, Note, Paragraph, TextColumn, TextTable, min_heading_width
from pcacli.writers.ooxml import link_target
from pcacli.writers.typography import inline_formula, wrap_text
from pcacli.writers.xlsx.internals import share_style
from pcacli.writers.xlsx.looks import (
    HEADING,
    USUAL_SIZE,
    Look,
    cell_name,
    new_sheet,
    number_format,
    opaque,
    set_width,
    styled,
)
from pcacli.writers.xlsx.sheet_data import storable

TEXT_WIDTH = 88  # characters, as are the widths of columns
NARROWEST, WIDEST, MARGIN = 11, 44, 2
ROW_HEIGHT, GAP, TALLEST_ROW = 18, 9, 409  # points
POINTS_A_PIXEL = 0.75
LATIN_DENSITY, CHINESE_DENSITY = 1.08, 0.94  # cells of text that fit in the width of a digit
LEADING = 1.4
PLAIN = Look(down="top", wraps=True)
TITLE = PLAIN._replace(bold=True, size=16)
SECTION = PLAIN._replace(bold=True, size=13)
CAPTION = PLAIN._replace(bold=True)
NOTE = PLAIN._replace(size=9, ink="#59616B")
_EQUATION = PLAIN._replace(across="left", indent=2)
_RULED = Look(rule="#D5DAE0", down="center")
_MARKED = DifferentialStyle(font=Font(b=True), fill=PatternFill(bgColor=opaque("#FBE3D0")))
_LINK_COLOUR = "#00609C"


def address(sheet: str, cell: str = "A1") -> str:
    """A link within the workbook. One to a file never begins with `#`."""
    return f"#{quote_sheetname(sheet)}!{cell}"


def height_of(text: str, width: float, style: Look = PLAIN) -> float:
    """The points that it takes when wrapped to a width in characters of the usual size."""
    is_chinese = display_width(text) > len(text)
    fits = width * USUAL_SIZE / style.size * (CHINESE_DENSITY if is_chinese else LATIN_DENSITY)
    lines = len(wrap_text(text, max(MARGIN, int(fits) - 1)))
    points = min(TALLEST_ROW, ROW_HEIGHT + LEADING * (style.size * lines - USUAL_SIZE))
    return points // POINTS_A_PIXEL * POINTS_A_PIXEL


class Page:
    """Writes down a sheet, and keeps the height of each row."""

    def __init__(self, workbook: Workbook, name: str, notation: NumberFormat) -> None:
        self.notation = notation
        self.sheet = new_sheet(workbook, name)
        self.sheet.sheet_view.showGridLines = False
        self.sheet.sheet_format = SheetFormatProperties(defaultRowHeight=ROW_HEIGHT, customHeight=True)
        self.heights: list[float] = []
        self.widths: list[int] = []
        self._text_columns = 1
        self._styled = cache(partial(styled, self.sheet))

    def fit_columns(self, content: Iterable[Element]) -> None:
        """Wide enough for all of its tables, and together for its text."""
        for grid in (piece for piece in content if isinstance(piece, TextTable) and piece.n_rows):
            self.widths += [NARROWEST] * (len(grid.columns) - len(self.widths))
            for place, each in enumerate(grid.columns):
                needed = max(each.width, min_heading_width(each.title))
                self.widths[place] = max(self.widths[place], min(needed + MARGIN, WIDEST))
        while sum(self.widths) < TEXT_WIDTH:
            self.widths.append(NARROWEST)
        while sum(self.widths[: self._text_columns]) < TEXT_WIDTH:
            self._text_columns += 1
        for place, width in enumerate(self.widths):
            set_width(self.sheet, place, width)

    def title(self, report: Report) -> None:
        self._line(printable(str(report.title)), TITLE)
        if report.display.author:
            self._line(printable(report.display.author))
        if report.home:
            self._line(f"← {printable(str(report.home.text))}", PLAIN, link_target(report.home.file))

    def add(self, content: Iterable[Element], addresses: Mapping[str, str]) -> None:
        """`addresses` are of the tables, by id, and the figures, by anchor, that are elsewhere in the workbook."""
        for before, piece in pairwise([None, *content]):
            match piece:
                case Heading(level=level):
                    self._gap()
                    self._line(str(piece), SECTION if level == 1 else CAPTION)
                case Paragraph(role=role):
                    if isinstance(before, TextTable) and before.n_rows:
                        self._gap()
                    self._line(f"• {piece.text}" if role == "item" else piece.text)
                case Note(text):
                    self._line(text, NOTE)
                case Formula():
                    for line in formulas.break_lines(piece, TEXT_WIDTH - 2 * MARGIN, 0):
                        self._line(inline_formula(line), _EQUATION)
                case Figure(caption):
                    self._line(f"{caption} →", PLAIN, addresses[caption.anchor])
                case TextTable(caption):
                    self._table(piece, caption, addresses.get(piece.table.id, ""))

    def text(self, text: str, area: tuple[int, int, int, int], style: Look, link: str = "") -> None:
        """As text, whatever it looks like, in the cells from a first row and column to a last."""
        top, left, bottom, right = area
        if link:
            style = style._replace(ink=_LINK_COLOUR, underlined=True)
        cell, *others = (self._cell(*at, style) for at in product(range(top, bottom + 1), range(left, right + 1)))
        if others:  # `merge_cells` would compare the range with every earlier one
            self.sheet.merged_cells.ranges.add(CellRange(None, left + 1, top + 1, right + 1, bottom + 1))
        if link:
            cell.hyperlink = Hyperlink("", location=link[1:]) if link.startswith("#") else Hyperlink("", target=link)
        cell.value = storable(text) or None
        if text:
            cell.data_type = "s"  # openpyxl takes `=…` for a formula, and `#N/A` for an error

    def _cell(self, row: int, column: int, style: Look) -> Cell:
        cell = self.sheet.cell(row + 1, column + 1)
        assert isinstance(cell, Cell)
        share_style(self._styled(style), cell)
        return cell

    def _row(self, height: float) -> int:
        self.sheet.row_dimensions[len(self.heights) + 1].height = height
        self.heights.append(height)
        return len(self.heights) - 1

    def _gap(self) -> None:
        if self.heights:
            self._row(GAP)

    def _line(self, text: str, style: Look = PLAIN, link: str = "") -> None:
        row = self._row(height_of(text, sum(self.widths[: self._text_columns]), style))
        self.text(text, (row, 0, row, self._text_columns - 1), style, link)

    def _table(self, grid: TextTable, caption: Caption | None, elsewhere: str) -> None:
        if elsewhere and not grid.n_rows:
            self._line(f"{caption} →", PLAIN, elsewhere)
            return
        if caption:
            self._gap()
            self._line(str(caption), CAPTION, elsewhere)
            self._headings(grid)
        first = len(self.heights)
        for texts in grid.rows:
            self._row(self._tallest(texts, self.widths))
        for place, field in enumerate(grid.columns):
            if field.values.dtype.kind in "OU" or field.column.style in ("text", "flag"):
                self._texts(first, place, field, grid.links if place == 0 else ())
            else:
                self._numbers(first, place, field, grid.table.of_rows)
        for row in (first + place for place in grid.table.marked if place < grid.n_rows):
            area = f"{cell_name(row, 0)}:{cell_name(row, len(grid.columns) - 1)}"
            self.sheet.conditional_formatting.add(area, Rule("expression", formula=["TRUE"], dxf=_MARKED))

    def _headings(self, grid: TextTable) -> None:
        start, spans = 0, []
        for _, count in grid.groups:
            spans.append(range(start, start := start + count))
        if spans:
            names = [name for name, _ in grid.groups]
            row = self._row(self._tallest(names, [sum(self.widths[place] for place in span) for span in spans]))
            for name, span in zip(names, spans, strict=True):
                self.text(name, (row, span[0], row, span[-1]), HEADING if name else HEADING._replace(rule=""))
        row = self._row(self._tallest([each.title for each in grid.columns], self.widths))
        for place, each in enumerate(grid.columns):
            self.text(each.title, (row, place, row, place), _aligned(HEADING, each))

    def _tallest(self, texts: Sequence[str], widths: Sequence[int]) -> float:
        return max(map(height_of, texts, widths))

    def _texts(self, first: int, place: int, field: TextColumn, links: Sequence[str]) -> None:
        style = _aligned(_RULED, field)._replace(wraps=True)
        for number, text in enumerate(field.texts):
            link = link_target(links[number]) if links and links[number] else ""
            self.text(text, (first + number, place, first + number, place), style, link)

    def _numbers(self, first: int, place: int, field: TextColumn, alike: bool) -> None:
        decimals = self.notation.decimals(field.column, field.values, alike).tolist()
        for row, (value, count) in enumerate(zip(field.values.tolist(), decimals, strict=True), first):
            style = _RULED._replace(number_format=number_format(field.column, count))
            self._cell(row, place, style).value = value if isfinite(value) else None


def _aligned(style: Look, field: TextColumn) -> Look:
    return style._replace(across="left", indent=1) if field.is_text else style._replace(across="right")
