"""An Excel workbook: a summary, native charts, and one sheet a table with real numbers."""

from dataclasses import replace
from typing import Any

import numpy as np
from openpyxl.styles import Alignment, Font
from openpyxl.worksheet.hyperlink import Hyperlink

from pcacli.errors import Notice
from pcacli.locales import language, printable, say
from pcacli.report import formulas
from pcacli.report.formulas import Formula
from pcacli.report.parts import Chart, Report, Table, Text
from pcacli.report.plots import Plot
from pcacli.writers.destination import Destination
from pcacli.writers.document import cells
from pcacli.writers.excel_book import Book, blank, sheet_in
from pcacli.writers.excel_cells import LONGEST_TEXT

SUMMARY_WIDTH = 84


def write(report: Report, out: Destination) -> None:
    book, contents = Book(report.digits), []
    for table in report.tables():
        if not (report.title and table.id == "summary"):
            table = _rounded_formulas(table, report.digits).for_people()
            name = book.add(
                table.id if language() == "en" else str(table.title), table.id, table.columns, table.parts()
            )
            contents.append((name, table))
    workbook = blank() if report.title else None
    if workbook:
        _summarise(sheet_in(workbook, say("sheet.summary")), report, contents)
        if charts := [block for block in report.blocks() if isinstance(block, Chart)]:
            _draw(book, sheet_in(workbook, say("sheet.charts")), charts)
    book.save(out.stream, workbook)


def _rounded_formulas(table: Table, digits: int) -> Table:
    if not (given := [each for each in table.prose if isinstance(each, Formula)]):
        return table
    lines = [formulas.plain(line, digits) for each in given for line in formulas.lines(each, LONGEST_TEXT // 4, digits)]
    return replace(table, columns=table.columns[-1:], parts=lambda: [[np.array(lines, object)]])


def _draw(book: Book, sheet: Any, charts: list[Chart]) -> None:
    from pcacli.writers.excel_charts import ChartData, can_draw, chart

    data = ChartData(say("sheet.chart-data"))
    plots = [(str(each.title), plot) for each in charts if isinstance(plot := each.plot(), Plot) and can_draw(plot)]
    row = 2
    for title, plot in plots:
        drawn = chart(title, plot, data)
        drawn.height = 17 if plot.equal else max(drawn.height, 3 + 0.45 * len(plot.y.categories))
        sheet.add_chart(drawn, f"B{row}")
        row += int(drawn.height / 0.52) + 2
    sheet.sheet_view.showGridLines = False
    book.add(data.sheet, data.sheet, data.columns, [data.part()])


def _summarise(sheet: Any, report: Report, contents: list[tuple[str, Table]]) -> None:
    def line(text: str, size: int = 11, link: str = "") -> None:
        cell = sheet.cell(
            sheet.max_row + 1 + (size > 11) if sheet["A1"].value else 1, 1, printable(text)[:LONGEST_TEXT]
        )
        cell.data_type, cell.alignment = "s", Alignment(vertical="top", wrap_text=True)
        cell.font = Font(name="Calibri", size=size, bold=size > 11, color="00609C" if link else None)
        sheet.row_dimensions[cell.row].height = min(409, (1 + cells(text) // (SUMMARY_WIDTH - 8)) * (size + 4) + 3)
        if link:
            cell.hyperlink = Hyperlink(cell.coordinate, location=f"'{link}'!A1")

    sheet.column_dimensions["A"].width, sheet.sheet_view.showGridLines = SUMMARY_WIDTH, False
    line(str(report.title), 16)
    names = {table.id: (name, table) for name, table in contents}

    def link(name: str, table: Table) -> None:
        line(f"→ {table.title}  {table.note}", link=name)

    for section in report.sections:
        if section.title:
            line(str(section.title), 13)
        for block in section.blocks:
            if isinstance(block, Text | Notice):
                line(" ".join(map(str, block.sentences)) if isinstance(block, Text) else block.message)
            elif isinstance(block, Formula):
                line(formulas.plain(formulas.row(*block.terms), report.digits))
            elif isinstance(block, Table) and block.id in names:
                link(*names.pop(block.id))
    if names:
        line(say("section.more-tables"), 13)
        for name, table in names.values():
            link(name, table)
    sheet.print_area = f"A1:B{sheet.max_row}"  # LibreOffice does not shrink a lone column to fit the page
