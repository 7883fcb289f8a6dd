"""The sheets that open a report: its findings with the main table and charts, the rest of its text, and its figures."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from openpyxl import Workbook

from pcacli.blocks import Block, Chart, Report, Table
from pcacli.errors import Notice
from pcacli.i18n import translate
from pcacli.writers.document import Capabilities, Element, lay_out, number_format_for
from pcacli.writers.elements import Figure, Heading, Note
from pcacli.writers.print_layout import with_next
from pcacli.writers.xlsx import sheet_data
from pcacli.writers.xlsx.chart_data import ChartData
from pcacli.writers.xlsx.gallery import Gallery
from pcacli.writers.xlsx.page import Page, address

MEDIUM = Capabilities(room=None, max_rows=2000, max_cells=30_000, fills_to_limit=False)
MOST_TABLE_SHEETS = 8  # which with the four others make a dozen
MAIN_CHARTS = 2  # where the report names none


class Front:
    """Knows which `tables` have sheets of their own. The text links to those, and holds the others itself."""

    def __init__(self, report: Report, notices: list[Notice]) -> None:
        self.report, self.notices = report, notices
        self.notation = number_format_for(report, MEDIUM)
        key_tables = _key_tables(report)
        self.tables = [each for each in key_tables if _needs_a_sheet(each)][:MOST_TABLE_SHEETS]
        charts = {block.id: block for block in report.blocks() if isinstance(block, Chart)}
        keys = report.key_charts or list(charts)[:MAIN_CHARTS]
        self._main: list[Table | Chart] = [*key_tables[:1], *(charts[key] for key in keys if key in charts)]

    def write(self, workbook: Workbook, sheets: Mapping[str, str]) -> dict[str, sheet_data.Filling]:
        """`sheets` gives by id the name of each table's own. Returns the cells of the charts' data, by its sheet."""
        said: list[Notice] = []
        summary, rest = _split(list(lay_out(self._rearranged(sheets), MEDIUM, said)))
        self.notices += (each for each in said if each.details["id"] not in sheets)
        addresses = {key: address(name) for key, name in sheets.items()}
        data = ChartData(translate("sheet.chart-data"))

        first = Page(workbook, translate("sheet.summary"), self.notation)
        text = Page(workbook, translate("sheet.text"), self.notation) if rest else None
        self._open(first, summary, addresses)
        self._gallery(first, data).add(_figures(summary))
        if figures := list(_figures(rest)):
            addresses |= self._gallery(Page(workbook, translate("sheet.charts"), self.notation), data).add(figures)
        if text:
            text.fit_columns(rest)
            text.add(_without_notes_of_figures(rest), addresses)
        return data.write(workbook)

    def _rearranged(self, sheets: Mapping[str, str]) -> Report:
        """The main table and charts move up to the summary. A table with a sheet of its own is only named."""
        moved = {(type(each), each.id) for each in self._main}

        def staying(blocks: Iterable[Block]) -> Iterator[Block]:
            for block in blocks:
                if isinstance(block, Table | Chart) and (type(block), block.id) in moved:
                    continue
                if isinstance(block, Table) and block.id in sheets and not block.prose:
                    yield replace(block.layout() if block.layout else block, parts=list, order=None, length=0)
                else:
                    yield block

        first, *others = (each._replace(blocks=list(staying(each.blocks))) for each in self.report.sections)
        return replace(self.report, sections=[first._replace(blocks=[*first.blocks, *self._main]), *others])

    def _open(self, page: Page, summary: Sequence[Element], addresses: Mapping[str, str]) -> None:
        page.fit_columns(summary)
        page.title(self.report)
        shown = [piece for piece in _without_notes_of_figures(summary) if not isinstance(piece, Figure)]
        page.add(shown, addresses)

    def _gallery(self, page: Page, data: ChartData) -> Gallery:
        return Gallery(page, data, self.report.display, self.notices)


def _needs_a_sheet(table: Table) -> bool:
    """Not one too long for any, nor an index that the first sheet holds whole, with its links."""
    length = table.length or 0
    return length < sheet_data.MAX_ROWS and not (table.links and length <= MEDIUM.max_rows)


def _key_tables(report: Report) -> list[Table]:
    shown = [block.id for block in report.blocks() if isinstance(block, Table) and not block.prose]
    return report.tables_by_id(report.key_tables or shown)


def _split(content: Sequence[Element]) -> tuple[Sequence[Element], Sequence[Element]]:
    """The summary, and what follows from the next heading on."""
    end = next((place for place, piece in enumerate(content) if place and isinstance(piece, Heading)), len(content))
    return content[:end], content[end:]


def _figures(content: Iterable[Element]) -> Iterator[tuple[Figure, str]]:
    """Each with its note."""
    for piece, after in with_next(content):
        if isinstance(piece, Figure):
            yield piece, after.text if isinstance(after, Note) else ""


def _without_notes_of_figures(content: Sequence[Element]) -> list[Element]:
    before = [None, *content]
    return [
        each
        for each, last in zip(content, before, strict=False)
        if not (isinstance(each, Note) and isinstance(last, Figure))
    ]
