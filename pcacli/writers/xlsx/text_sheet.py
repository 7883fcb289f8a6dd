"""Writes a sheet that is read from the top like a page. Paragraphs span its columns, and tables fill them.

Every row is given its height, since a spreadsheet does not fit a row to merged cells.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial
from itertools import pairwise, product
from math import isfinite

from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.utils import quote_sheetname
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.worksheet.dimensions import SheetFormatProperties
from openpyxl.worksheet.hyperlink import Hyperlink

from pcacli.blocks import Report, formulas
from pcacli.blocks.formulas import Formula
from pcacli.blocks.numbers import NumberFormat
from pcacli.i18n import printable
from pcacli.i18n.wrapping import display_width, wrap_text
from pcacli.writers.document import Element
from pcacli.writers.elements import Caption, Figure, Heading, Paragraph, TextColumn, TextTable, min_heading_width
from pcacli.writers.ooxml import link_target
from pcacli.writers.typography import inline_formula
from pcacli.writers.xlsx.cell_style import (
    DEFAULT_FONT_SIZE,
    HEADING,
    CellStyle,
    cell_name,
    format_code,
    new_sheet,
    set_width,
    styled_cell,
)
from pcacli.writers.xlsx.openpyxl_internals import share_style
from pcacli.writers.xlsx.sheet_data import cell_text

TEXT_WIDTH = 88  # Widths are in characters.
MIN_COLUMN_WIDTH, MAX_COLUMN_WIDTH, MARGIN = 11, 44, 2
ROW_HEIGHT, GAP, MAX_ROW_HEIGHT = 18, 9, 409  # Heights are in points.
POINTS_PER_PIXEL = 0.75
MIN_ROWS_TO_FILTER = 61  # A shorter table needs little scrolling, and prints on one page.
MAX_FROZEN_HEIGHT = 200  # More would leave too little of a small screen for the rows.
LATIN_DENSITY, CHINESE_DENSITY = 1.08, 0.94  # This much text fits in the width of a digit.
LINE_SPACING = 1.4
PLAIN = CellStyle(vertical="top", wraps=True)
TITLE = PLAIN._replace(bold=True, size=16)
SECTION = PLAIN._replace(bold=True, size=13)
CAPTION = PLAIN._replace(bold=True)
NOTE = PLAIN._replace(size=9, color="#59616B")
_EQUATION = PLAIN._replace(horizontal="left", indent=2)
_RULED = CellStyle(rule="#D5DAE0", vertical="center")
_MARKED = _RULED._replace(bold=True, fill="#FBE3D0")
_LINK_COLOUR = "#00609C"


def internal_link(sheet: str, cell: str = "A1") -> str:
    """Return a link within the workbook. A link to a file never begins with `#`."""
    return f"#{quote_sheetname(sheet)}!{cell}"


def text_height(text: str, width: float, style: CellStyle = PLAIN) -> float:
    """Return the height in points of text that is wrapped to `width` characters of the default size."""
    is_chinese = display_width(text) > len(text)
    fits = width * DEFAULT_FONT_SIZE / style.size * (CHINESE_DENSITY if is_chinese else LATIN_DENSITY)
    lines = len(wrap_text(text, max(MARGIN, int(fits) - 1)))
    points = min(MAX_ROW_HEIGHT, ROW_HEIGHT + LINE_SPACING * (style.size * lines - DEFAULT_FONT_SIZE))
    return points // POINTS_PER_PIXEL * POINTS_PER_PIXEL


class TextSheet:
    """This writes a sheet from top to bottom, and keeps the height of each row."""

    def __init__(self, workbook: Workbook, name: str, number_format: NumberFormat) -> None:
        self.number_format = number_format
        self.sheet = new_sheet(workbook, name)
        self.sheet.sheet_view.showGridLines = False
        self.sheet.sheet_format = SheetFormatProperties(defaultRowHeight=ROW_HEIGHT, customHeight=True)
        self.heights: list[float] = []
        self.widths: list[int] = []
        self._last_table: CellRange | None = None
        self._n_text_columns = 1
        self._styled_cell = cache(partial(styled_cell, self.sheet))

    def fit_columns(self, elements: Iterable[Element]) -> None:
        """Make each column wide enough for every table, and the columns together wide enough for the text."""
        for table in (element for element in elements if isinstance(element, TextTable) and element.n_rows):
            self.widths += [MIN_COLUMN_WIDTH] * (len(table.columns) - len(self.widths))
            for index, each in enumerate(table.columns):
                needed = max(each.width, min_heading_width(each.title))
                self.widths[index] = max(self.widths[index], min(needed + MARGIN, MAX_COLUMN_WIDTH))
        while sum(self.widths) < TEXT_WIDTH:
            self.widths.append(MIN_COLUMN_WIDTH)
        while sum(self.widths[: self._n_text_columns]) < TEXT_WIDTH:
            self._n_text_columns += 1
        for index, width in enumerate(self.widths):
            set_width(self.sheet, index, width)

    def title(self, report: Report) -> None:
        self._add_line(printable(str(report.title)), TITLE)
        if report.display.author:
            self._add_line(printable(report.display.author))
        if report.home:
            self._add_line(f"← {printable(str(report.home.text))}", PLAIN, link_target(report.home.file))

    def add(self, elements: Iterable[Element], links: Mapping[str, str]) -> None:
        """Write elements. `links` leads to the tables (by id) and the figures (by anchor) that are on other sheets."""
        for previous, element in pairwise([None, *elements]):
            match element:
                case Heading(level=level):
                    self._add_gap()
                    self._add_line(str(element), SECTION if level == 1 else CAPTION)
                case Paragraph(role=role):
                    if isinstance(previous, TextTable) and previous.n_rows and not previous.note:
                        self._add_gap()
                    self._add_line(f"• {element.text}" if role == "item" else element.text)
                case Formula():
                    for line in formulas.break_lines(element, TEXT_WIDTH - 2 * MARGIN):
                        self._add_line(inline_formula(line), _EQUATION)
                case Figure(caption):
                    self._add_line(f"{caption} →", PLAIN, links[caption.anchor])
                case TextTable(caption):
                    self._table(element, caption, links.get(element.table.id, ""))
                    if element.note:
                        self._add_line("".join(element.note), NOTE)

    def text(self, text: str, area: tuple[int, int, int, int], style: CellStyle, link: str = "") -> None:
        """Write text as text, whatever it looks like. `area` is the top, left, bottom and right of its cells."""
        top, left, bottom, right = area
        if link:
            style = style._replace(color=_LINK_COLOUR, underlined=True)
        cell, *others = (self._cell(*at, style) for at in product(range(top, bottom + 1), range(left, right + 1)))
        if others:  # `merge_cells` would compare the range with every earlier one.
            self.sheet.merged_cells.ranges.add(CellRange(None, left + 1, top + 1, right + 1, bottom + 1))
        if link:
            cell.hyperlink = Hyperlink("", location=link[1:]) if link.startswith("#") else Hyperlink("", target=link)
        cell.value = cell_text(text) or None
        if text:
            cell.data_type = "s"  # openpyxl takes `=…` for a formula, and `#N/A` for an error.

    def _cell(self, row: int, column: int, style: CellStyle) -> Cell:
        cell = self.sheet.cell(row + 1, column + 1)
        assert isinstance(cell, Cell)
        share_style(self._styled_cell(style), cell)
        return cell

    def _add_row(self, height: float) -> int:
        self.sheet.row_dimensions[len(self.heights) + 1].height = height
        self.heights.append(height)
        return len(self.heights) - 1

    def _add_gap(self) -> None:
        if self.heights:
            self._add_row(GAP)

    def _add_line(self, text: str, style: CellStyle = PLAIN, link: str = "") -> None:
        row = self._add_row(text_height(text, sum(self.widths[: self._n_text_columns]), style))
        self.text(text, (row, 0, row, self._n_text_columns - 1), style, link)

    def _table(self, table: TextTable, caption: Caption | None, link: str) -> None:
        if link and not table.n_rows:
            self._add_line(f"{caption} →", PLAIN, link)
            return
        if caption:
            self._add_gap()
            self._add_line(str(caption), CAPTION, link)
            self._headings(table)
        first = len(self.heights)
        for texts in table.rows:
            self._add_row(self._row_height(texts, self.widths))
        # The style belongs to the cells, so that it follows its row when the user sorts the table.
        marked = set(table.table.marked)
        styles = [_MARKED if number in marked else _RULED for number in range(table.n_rows)]
        for index, column in enumerate(table.columns):
            if column.values.dtype.kind in "OU" or column.column.style in ("text", "flag"):
                self._texts(first, index, column, styles, table.links if index == 0 else ())
            else:
                self._numbers(first, index, column, styles, table.table.of_rows)
        self._last_table = CellRange(None, 1, first, len(table.columns), len(self.heights))

    def filter_long_table(self) -> bool:
        """If the last table is long, give it filter buttons, keep its heading in view, and return True."""
        area = self._last_table
        if area is None or area.max_row - area.min_row < MIN_ROWS_TO_FILTER:
            return False
        self.sheet.auto_filter.ref = area.coord
        self.sheet.print_title_rows = f"{area.min_row}:{area.min_row}"
        if sum(self.heights[: area.min_row]) <= MAX_FROZEN_HEIGHT:
            self.sheet.freeze_panes = cell_name(area.min_row, 0)
        return True

    def _headings(self, table: TextTable) -> None:
        if spans := table.groups:
            widths = [sum(self.widths[span]) for _, span in spans]
            row = self._add_row(self._row_height([name for name, _ in spans], widths))
            for name, span in spans:
                self.text(name, (row, span.start, row, span.stop - 1), HEADING if name else HEADING._replace(rule=""))
        row = self._add_row(self._row_height([each.title for each in table.columns], self.widths))
        for index, each in enumerate(table.columns):
            self.text(each.title, (row, index, row, index), _aligned(HEADING, each))

    def _row_height(self, texts: Sequence[str], widths: Sequence[int]) -> float:
        return max(map(text_height, texts, widths))

    def _texts(self, first: int, index: int, column: TextColumn, styles: list[CellStyle], files: Sequence[str]) -> None:
        for number, (text, style) in enumerate(zip(column.texts, styles, strict=True)):
            row, link = first + number, link_target(files[number]) if files else ""
            self.text(text, (row, index, row, index), _aligned(style, column)._replace(wraps=True), link)

    def _numbers(self, first: int, index: int, column: TextColumn, styles: list[CellStyle], same_unit: bool) -> None:
        decimals = self.number_format.decimals(column.column, column.values, same_unit).tolist()
        for row, (value, count, style) in enumerate(zip(column.values.tolist(), decimals, styles, strict=True), first):
            style = style._replace(format_code=format_code(column.column, count))
            self._cell(row, index, style).value = value if isfinite(value) else None


def _aligned(style: CellStyle, column: TextColumn) -> CellStyle:
    return style._replace(horizontal="left", indent=1) if column.is_text else style._replace(horizontal="right")
