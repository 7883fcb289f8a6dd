"""Writes a report's first sheets: the summary with the main table and charts, the rest of the text, and figures."""

import io
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from openpyxl import Workbook
from openpyxl.drawing.image import Image
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker
from openpyxl.worksheet.pagebreak import Break

from pcacli.blocks import Block, Chart, Report, Table
from pcacli.errors import Notice
from pcacli.i18n import printable, translate
from pcacli.options import DisplayOptions
from pcacli.writers.document import Capabilities, Element, lay_out, move_to_summary, number_format_for
from pcacli.writers.elements import Figure, Heading
from pcacli.writers.figures import render_chart
from pcacli.writers.xlsx import sheet_data
from pcacli.writers.xlsx.cell_style import PIXELS_PER_CHARACTER, CellStyle, cell_name, set_width
from pcacli.writers.xlsx.chart_parts import ChartDataSheet
from pcacli.writers.xlsx.native_charts import WIDTH, native_charts
from pcacli.writers.xlsx.openpyxl_internals import DescribedAnchor
from pcacli.writers.xlsx.sheet_data import SheetData
from pcacli.writers.xlsx.text_sheet import (
    CAPTION,
    NOTE,
    POINTS_PER_PIXEL,
    ROW_HEIGHT,
    TextSheet,
    internal_link,
    text_height,
)

WORKBOOK = Capabilities(room=None, max_rows=2000, max_cells=30_000, fills_to_limit=False, is_plain=True)
MAX_TABLE_SHEETS = 8  # With the four other sheets, these make a dozen.
DEFAULT_N_CHARTS = 2  # The summary shows this many charts if the report names none.
PIXELS_PER_INCH = 96
ROWS_PER_PAGE = 40  # A printed page holds this many rows, and no figure should be split.
GUTTER = 3  # This is in characters.
_EMU_PER_PIXEL = 9525  # EMU is the unit of length in a drawing.


class ReportSheets:
    """This chooses the `tables` that get their own sheets. The text links to those, and shows the others itself."""

    def __init__(self, report: Report, notices: list[Notice]) -> None:
        self.report, self.notices = report, notices
        self.number_format = number_format_for(report, WORKBOOK)
        key_tables = _key_tables(report)
        self.tables = [each for each in key_tables if _needs_a_sheet(each)][:MAX_TABLE_SHEETS]
        charts = report.charts()
        keys = report.key_charts or list(charts)[:DEFAULT_N_CHARTS]
        self._main: list[Table | Chart] = [*key_tables[:1], *(charts[key] for key in keys if key in charts)]

    def write(self, workbook: Workbook, sheets: Mapping[str, str]) -> dict[str, SheetData]:
        """Add the sheets, and return the cells of the charts' data. `sheets` has the sheet name of each table by id."""
        cut_notices: list[Notice] = []
        summary, rest = _split_summary(list(lay_out(self._rearranged(sheets), WORKBOOK, cut_notices)))
        self.notices += (each for each in cut_notices if each.details["id"] not in sheets)
        links = {key: internal_link(name) for key, name in sheets.items()}
        data = ChartDataSheet(translate("sheet.chart-data"))

        first = TextSheet(workbook, translate("sheet.summary"), self.number_format)
        text = TextSheet(workbook, translate("sheet.text"), self.number_format) if rest else None
        first.fit_columns(summary)
        first.title(self.report)
        first.add([each for each in summary if not isinstance(each, Figure)], links)
        figures = _figures(rest)
        if first.filter_long_table():  # A filter would hide the rows that figures beside the table stand in.
            figures = [*_figures(summary), *figures]
        else:
            _FigureColumn(first, data, self.report.display, self.notices).add(_figures(summary))
        if figures:
            charts = TextSheet(workbook, translate("sheet.charts"), self.number_format)
            links |= _FigureColumn(charts, data, self.report.display, self.notices).add(figures)
        if text:
            text.fit_columns(rest)
            text.add(rest, links)
        return data.write(workbook)

    def _rearranged(self, sheets: Mapping[str, str]) -> Report:
        """Move the main table and charts to the summary. A table that has its own sheet keeps only its caption."""

        def empty_if_linked(block: Block) -> Block:
            if isinstance(block, Table) and block.id in sheets and not block.prose and block not in self._main:
                return replace(block.layout() if block.layout else block, parts=list, order=None, length=0)
            return block

        report = move_to_summary(self.report, self._main)
        sections = [each._replace(blocks=list(map(empty_if_linked, each.blocks))) for each in report.sections]
        return replace(report, sections=sections)


def _needs_a_sheet(table: Table) -> bool:
    """Say whether a table gets its own sheet. It must fit one, and a batch's index is whole on the first sheet."""
    length = table.length or 0
    return length < sheet_data.MAX_ROWS and not (table.links and length <= WORKBOOK.max_rows)


def _key_tables(report: Report) -> list[Table]:
    shown = [block.id for block in report.blocks() if isinstance(block, Table) and not block.prose]
    return report.tables_by_id(report.key_tables or shown)


def _split_summary(elements: Sequence[Element]) -> tuple[Sequence[Element], Sequence[Element]]:
    """Split the elements into the summary and the rest."""
    headings = (index for index, element in enumerate(elements) if index and isinstance(element, Heading))
    end = next(headings, len(elements))
    return elements[:end], elements[end:]


def _figures(elements: Iterable[Element]) -> list[Figure]:
    return [element for element in elements if isinstance(element, Figure)]


class _FigureColumn:
    """This is a column of figures to the right of the text. Each is a native chart if possible, or else a picture.

    A figure lies within that one column, so that it keeps its shape whichever font measures the columns.
    """

    def __init__(self, page: TextSheet, data: ChartDataSheet, display: DisplayOptions, notices: list[Notice]) -> None:
        self.page, self.data, self.display, self.notices = page, data, display, notices
        self.column, self.row = len(page.widths) + 1, 1
        self.width = WIDTH / PIXELS_PER_CHARACTER + GUTTER

    def add(self, figures: Iterable[Figure]) -> dict[str, str]:
        """Add figures with their notes, and return the links to them by anchor."""
        sheet, links, breaks = self.page.sheet, {}, [0]
        for figure in figures:
            set_width(sheet, self.column - 1, GUTTER)
            set_width(sheet, self.column, self.width)
            links[figure.caption.anchor] = internal_link(sheet.title, cell_name(self.row, self.column))
            start, remark = self.row, self._draw(figure)
            self._text("".join(figure.with_remark(remark).note), NOTE)
            self._advance(ROW_HEIGHT)
            if self.row - breaks[-1] > ROWS_PER_PAGE and start > breaks[-1] + 1:
                breaks.append(start)
        if not self.page.widths:
            for row in breaks[1:]:
                sheet.row_breaks.append(Break(row))
        elif links and len(self.page.heights) <= 2 * ROWS_PER_PAGE:  # Longer text needs several pages.
            self._print_with_the_text()
        return links

    def _print_with_the_text(self) -> None:
        """Print the text and the figures side by side if they fit a landscape page, and otherwise in turn."""
        sheet, text_rows = self.page.sheet, len(self.page.heights)
        sheet.page_setup.fitToHeight = 1
        if max(text_rows, self.row) <= ROWS_PER_PAGE:
            sheet.page_setup.orientation = "landscape"
        else:  # Each area begins a new page.
            text = f"A1:{cell_name(text_rows - 1, len(self.page.widths) - 1)}"
            # The gutter is included, since LibreOffice does not shrink a single column to fit the page.
            figures = f"{cell_name(0, self.column - 1)}:{cell_name(self.row - 1, self.column)}"
            sheet.print_area = [text, figures]

    def _draw(self, figure: Figure) -> str:
        """Draw a figure, and return any remark that its note must add."""
        sheet, plot = self.page.sheet, figure.chart.plot()
        if charts := native_charts(plot, str(figure.caption), self.data):
            for each in charts:
                each.chart.anchor = self._anchor(figure, WIDTH, each.height)
                sheet.add_chart(each.chart)
            return translate("chart-labels-left-off") if any(each.lacks_labels for each in charts) else ""
        self._text(str(figure.caption), CAPTION)
        picture = render_chart(figure.chart._replace(plot=lambda: plot), "png", self.display, self.notices)
        pixels_per_inch = min(PIXELS_PER_INCH, WIDTH / picture.width)
        image = Image(io.BytesIO(picture.content))
        image.anchor = self._anchor(figure, picture.width * pixels_per_inch, picture.height * pixels_per_inch)
        sheet.add_image(image)
        return picture.remark

    def _anchor(self, figure: Figure, width: float, height: float) -> DescribedAnchor:
        """Reserve the next rows for something of this size in pixels."""
        start = AnchorMarker(col=self.column, row=self.row)
        spare = self._advance(height * POINTS_PER_PIXEL)
        last_row_offset = (self._height(self.row - 1) - spare) / POINTS_PER_PIXEL
        end = AnchorMarker(
            self.column, round(width * _EMU_PER_PIXEL), self.row - 1, round(last_row_offset * _EMU_PER_PIXEL)
        )
        return DescribedAnchor(start, end, printable(figure.caption.title))

    def _text(self, text: str, style: CellStyle) -> None:
        if text:
            first = self.row
            self._advance(text_height(text, self.width, style))
            self.page.text(text, (first, self.column, self.row - 1, self.column), style)

    def _advance(self, points: float) -> float:
        """Move down past this many points, and return how many points of the last row are left over."""
        while points > 0:
            points -= self._height(self.row)
            self.row += 1
        return -points

    def _height(self, row: int) -> float:
        return self.page.heights[row] if row < len(self.page.heights) else ROW_HEIGHT
