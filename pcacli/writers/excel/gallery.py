"""Figures, one under another: as Excel's own charts where it can draw them, and otherwise as pictures."""

import io
from collections.abc import Iterable

from xlsxwriter.utility import xl_rowcol_to_cell

from pcacli.errors import Notice
from pcacli.locales import say
from pcacli.options import Display
from pcacli.writers.document import Figure
from pcacli.writers.excel.charts import WIDTH, ChartData, native
from pcacli.writers.excel.page import CAPTION, NOTE, POINTS_A_PIXEL, ROW_HEIGHT, Look, Page, address, height_of
from pcacli.writers.figures import drawn

PIXELS_AN_INCH, PIXELS_A_CHARACTER = 96, 7
ROWS_ON_A_PAGE = 40  # in print, where no figure should be parted
GUTTER = 3  # characters
_KEEPS_ITS_SIZE = 2  # XlsxWriter's number for an object that moves with its cells


class Gallery:
    """A column beside whatever the page holds.

    A figure lies within that one column, so that it keeps its shape whichever font measures the columns.
    """

    def __init__(self, page: Page, data: ChartData, display: Display, notices: list[Notice]) -> None:
        self.page, self.data, self.display, self.notices = page, data, display, notices
        self.column, self.row = len(page.widths) + 1, 1
        self.width = WIDTH / PIXELS_A_CHARACTER + GUTTER

    def add(self, figures: Iterable[tuple[Figure, str]]) -> dict[str, str]:
        """Given each figure with its note, returns their addresses by anchor."""
        sheet, addresses, breaks = self.page.sheet, {}, [0]
        for figure, note in figures:
            sheet.set_column(self.column - 1, self.column - 1, GUTTER)
            sheet.set_column(self.column, self.column, self.width)
            addresses[figure.caption.anchor] = address(sheet.name, xl_rowcol_to_cell(self.row, self.column))
            start, remark = self.row, self._draw(figure)
            self._text(say("between-sentences").join(filter(None, (note, remark))), NOTE)
            self._pass(ROW_HEIGHT)
            if self.row - breaks[-1] > ROWS_ON_A_PAGE and start > breaks[-1] + 1:
                breaks.append(start)
        if not self.page.widths:
            sheet.set_h_pagebreaks(breaks[1:])
        elif addresses and len(self.page.heights) <= 2 * ROWS_ON_A_PAGE:
            sheet.fit_to_pages(1, 1)
        return addresses

    def _draw(self, figure: Figure) -> str:
        """Returns what its note must add."""
        sheet, plot = self.page.sheet, figure.chart.plot()
        placing = {"object_position": _KEEPS_ITS_SIZE, "description": figure.caption.title}
        if charts := native(self.page.workbook, plot, str(figure.caption), self.data):
            for each in charts:
                sheet.insert_chart(self.row, self.column, each.chart, placing)
                self._pass(each.height * POINTS_A_PIXEL)
            return say("chart-labels-left-off") if any(each.lacks_labels for each in charts) else ""
        self._text(str(figure.caption), CAPTION)
        picture = drawn(figure.chart._replace(plot=lambda: plot), "png", self.display, self.notices)
        scale = min(1, WIDTH / (picture.width * PIXELS_AN_INCH))
        sized = {"image_data": io.BytesIO(picture.content), "x_scale": scale, "y_scale": scale}
        sheet.insert_image(self.row, self.column, f"{figure.chart.id}.png", placing | sized)
        self._pass(scale * picture.height * PIXELS_AN_INCH * POINTS_A_PIXEL)
        return picture.remark

    def _text(self, text: str, style: Look) -> None:
        if text:
            first = self.row
            self._pass(height_of(text, self.width, style))
            self.page.text(text, (first, self.column, self.row - 1, self.column), style)

    def _pass(self, points: float) -> None:
        """Move down the rows that something of this height covers."""
        heights = self.page.heights
        while points > 0:
            points -= heights[self.row] if self.row < len(heights) else ROW_HEIGHT
            self.row += 1
