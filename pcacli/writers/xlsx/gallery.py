"""Figures, one under another: as Excel's own charts where it can draw them, and otherwise as pictures."""

import io
from collections.abc import Iterable

from openpyxl.drawing.image import Image
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker
from openpyxl.worksheet.pagebreak import Break

from pcacli.errors import Notice
from pcacli.i18n import printable, translate
from pcacli.options import DisplayOptions
from pcacli.writers.elements import Figure
from pcacli.writers.figures import drawn
from pcacli.writers.xlsx.chart_data import ChartData
from pcacli.writers.xlsx.charts import WIDTH, native
from pcacli.writers.xlsx.internals import DescribedAnchor
from pcacli.writers.xlsx.looks import PIXELS_A_CHARACTER, Look, cell_name, set_width
from pcacli.writers.xlsx.page import CAPTION, NOTE, POINTS_A_PIXEL, ROW_HEIGHT, Page, address, height_of

PIXELS_AN_INCH = 96
ROWS_ON_A_PAGE = 40  # in print, where no figure should be parted
GUTTER = 3  # characters
_EMU_A_PIXEL = 9525  # a drawing's unit of length


class Gallery:
    """A column beside whatever the page holds.

    A figure lies within that one column, so that it keeps its shape whichever font measures the columns.
    """

    def __init__(self, page: Page, data: ChartData, display: DisplayOptions, notices: list[Notice]) -> None:
        self.page, self.data, self.display, self.notices = page, data, display, notices
        self.column, self.row = len(page.widths) + 1, 1
        self.width = WIDTH / PIXELS_A_CHARACTER + GUTTER

    def add(self, figures: Iterable[tuple[Figure, str]]) -> dict[str, str]:
        """Given each figure with its note, returns their addresses by anchor."""
        sheet, addresses, breaks = self.page.sheet, {}, [0]
        for figure, note in figures:
            set_width(sheet, self.column - 1, GUTTER)
            set_width(sheet, self.column, self.width)
            addresses[figure.caption.anchor] = address(sheet.title, cell_name(self.row, self.column))
            start, remark = self.row, self._draw(figure)
            self._text(translate("between-sentences").join(filter(None, (note, remark))), NOTE)
            self._pass(ROW_HEIGHT)
            if self.row - breaks[-1] > ROWS_ON_A_PAGE and start > breaks[-1] + 1:
                breaks.append(start)
        if not self.page.widths:
            for row in breaks[1:]:
                sheet.row_breaks.append(Break(row))
        elif addresses and len(self.page.heights) <= 2 * ROWS_ON_A_PAGE:  # longer text needs several pages
            self._print_with_the_text()
        return addresses

    def _print_with_the_text(self) -> None:
        """Side by side they would print at half size, unless they are short enough for a page on its side."""
        sheet, text_rows = self.page.sheet, len(self.page.heights)
        sheet.page_setup.fitToHeight = 1
        if max(text_rows, self.row) <= ROWS_ON_A_PAGE:
            sheet.page_setup.orientation = "landscape"
        else:  # each area begins a page
            text = f"A1:{cell_name(text_rows - 1, len(self.page.widths) - 1)}"
            # With the gutter, since LibreOffice does not shrink a single column to fit the page.
            figures = f"{cell_name(0, self.column - 1)}:{cell_name(self.row - 1, self.column)}"
            sheet.print_area = [text, figures]

    def _draw(self, figure: Figure) -> str:
        """Returns what its note must add."""
        sheet, plot = self.page.sheet, figure.chart.plot()
        if charts := native(plot, str(figure.caption), self.data):
            for each in charts:
                each.chart.anchor = self._place(figure, WIDTH, each.height)
                sheet.add_chart(each.chart)
            return translate("chart-labels-left-off") if any(each.lacks_labels for each in charts) else ""
        self._text(str(figure.caption), CAPTION)
        picture = drawn(figure.chart._replace(plot=lambda: plot), "png", self.display, self.notices)
        pixels_an_inch = min(PIXELS_AN_INCH, WIDTH / picture.width)
        image = Image(io.BytesIO(picture.content))
        image.anchor = self._place(figure, picture.width * pixels_an_inch, picture.height * pixels_an_inch)
        sheet.add_image(image)
        return picture.remark

    def _place(self, figure: Figure, width: float, height: float) -> DescribedAnchor:
        """Take the next rows for something of this size in pixels."""
        start = AnchorMarker(col=self.column, row=self.row)
        spare = self._pass(height * POINTS_A_PIXEL)
        into_the_last = (self._height(self.row - 1) - spare) / POINTS_A_PIXEL
        end = AnchorMarker(self.column, round(width * _EMU_A_PIXEL), self.row - 1, round(into_the_last * _EMU_A_PIXEL))
        return DescribedAnchor(start, end, printable(figure.caption.title))

    def _text(self, text: str, style: Look) -> None:
        if text:
            first = self.row
            self._pass(height_of(text, self.width, style))
            self.page.text(text, (first, self.column, self.row - 1, self.column), style)

    def _pass(self, points: float) -> float:
        """Move down the rows that something of this height covers. Returns the points that it leaves of the last."""
        while points > 0:
            points -= self._height(self.row)
            self.row += 1
        return -points

    def _height(self, row: int) -> float:
        return self.page.heights[row] if row < len(self.page.heights) else ROW_HEIGHT
