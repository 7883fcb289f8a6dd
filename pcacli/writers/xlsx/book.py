"""A workbook: openpyxl makes its frame, and the cells of its tables are set into that."""

import re
import shutil
import zipfile
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from functools import lru_cache
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple

from openpyxl import Workbook
from openpyxl.formatting.rule import ColorScale, FormatObject, Rule

from pcacli.blocks import Table
from pcacli.blocks.numbers import NumberFormat
from pcacli.i18n import language, printable
from pcacli.writers import ooxml
from pcacli.writers.figures.palette import shade
from pcacli.writers.ooxml import Entries
from pcacli.writers.xlsx.internals import files_of
from pcacli.writers.xlsx.looks import Look, cell_name, new_sheet, opaque, set_width, styled
from pcacli.writers.xlsx.sheet_data import MAX_ROWS, WIDEST, CellXml, Filling

LONGEST_NAME = 31  # of a sheet
NARROWEST, MARGIN = 12, 3  # characters of a column, and beside its text
DEEPEST_SHADE = 0.6  # under which black figures can still be read
HELD_IN_MEMORY = 4_000_000  # bytes of a sheet
_NEEDS_ZIP64 = 2**30

_NO_CELLS = re.compile(rb"<sheetData ?/>|<sheetData></sheetData>")  # openpyxl spells it by the XML library at hand

# Adds the first sheets, given by id the name of each table's. Returns by name the cells that any of them wait for.
Opening = Callable[[Workbook, Mapping[str, str]], Mapping[str, Filling]]


class Outline(NamedTuple):
    """All that the frame needs to know of a table's sheet."""

    name: str
    widths: tuple[int, ...]
    shaded: tuple[int, ...]  # the first and last of the columns of correlations, if any


class Book(ExitStack):
    """Tables on their way into a workbook. Use it as a context, so that their spooled cells are removed."""

    def __init__(self, notation: NumberFormat) -> None:
        super().__init__()
        self.notation = notation
        self._sheets: dict[str, CellXml] = {}
        self._styles: dict[Look, int] = {}

    def add(self, table: Table) -> None:
        """Its sheet is named by its id, or in Chinese by its title."""
        name = re.sub(r"[\\*?:/\[\]']", " ", printable(str(table.title)))[:LONGEST_NAME].strip()
        if language() == "en" or not name or name.lower() in map(str.lower, self._sheets):
            name = table.id
        spool = self.enter_context(SpooledTemporaryFile(HELD_IN_MEMORY))  # noqa: SIM115
        self._sheets[name] = CellXml(table, self.notation, self._style, spool)

    def save(self, stream: IO[bytes], properties: bytes, opening: Opening | None) -> None:
        outlines, styles = tuple(_outline(*each) for each in self._sheets.items()), tuple(self._styles)
        fillings = {name: cells.filling() for name, cells in self._sheets.items()}
        if opening:
            workbook = _styled_workbook(styles)
            fillings |= opening(workbook, {cells.table.id: name for name, cells in self._sheets.items()})
            entries, places = _frame(workbook, outlines)
        else:
            entries, places = _plain_frame(outlines, styles)
        filled = {places[name]: filling for name, filling in fillings.items()}
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for entry, content in (entries | {ooxml.PROPERTIES: properties}).items():
                if entry in filled:
                    _fill(archive, entry, content, filled[entry])
                else:
                    ooxml.add(archive, entry, content)

    def _style(self, look: Look) -> int:
        return self._styles.setdefault(look, len(self._styles) + 1)


def _outline(name: str, cells: CellXml) -> Outline:
    shaded = [place for place, column in enumerate(cells.table.columns) if column.shaded]
    widths = tuple(max(NARROWEST, min(width, WIDEST) + MARGIN) for width in cells.widths)
    return Outline(name, widths, (shaded[0], shaded[-1]) if shaded else ())


@lru_cache(32)
def _plain_frame(outlines: tuple[Outline, ...], styles: tuple[Look, ...]) -> tuple[Entries, dict[str, str]]:
    """The workbooks of a batch mostly share one frame, which takes longer to make than their cells."""
    return _frame(_styled_workbook(styles), outlines)


def _styled_workbook(styles: Sequence[Look]) -> Workbook:
    """It has no sheets yet."""
    workbook = Workbook()
    (blank,) = workbook.worksheets
    # openpyxl numbers styles as it first meets them, and the cells already bear these numbers.
    numbers = [styled(blank, look).style_id for look in styles]
    assert numbers == list(range(1, len(styles) + 1))
    workbook.remove(blank)
    return workbook


def _frame(workbook: Workbook, outlines: Sequence[Outline]) -> tuple[Entries, dict[str, str]]:
    """The workbook's files, and by name which of them each sheet is."""
    for outline in outlines:
        _add_table_sheet(workbook, outline)
    if not workbook.worksheets:  # which no workbook may lack
        workbook.create_sheet()
    workbook.worksheets[0].sheet_view.tabSelected = True
    entries = files_of(workbook)
    return entries, {sheet.title: sheet.path.removeprefix("/") for sheet in workbook.worksheets}


def _add_table_sheet(workbook: Workbook, outline: Outline) -> None:
    sheet = new_sheet(workbook, outline.name)
    sheet.freeze_panes, sheet.print_title_rows = "B2", "1:1"
    for place, width in enumerate(outline.widths):
        set_width(sheet, place, width)
    if outline.shaded:
        stops = (-1, 0, 1)
        colours = [opaque(shade(DEEPEST_SHADE * stop)) for stop in stops]
        scale = ColorScale([FormatObject("num", stop) for stop in stops], colours)
        area = f"{cell_name(1, outline.shaded[0])}:{cell_name(MAX_ROWS - 1, outline.shaded[1])}"
        sheet.conditional_formatting.add(area, Rule("colorScale", colorScale=scale))


def _fill(archive: zipfile.ZipFile, entry: str, empty: bytes, cells: Filling) -> None:
    before, after = _NO_CELLS.split(empty)
    area = f'<dimension ref="A1:{cell_name(cells.rows - 1, cells.columns - 1)}"'
    with archive.open(entry, "w", force_zip64=cells.xml.tell() > _NEEDS_ZIP64) as sheet:
        sheet.write(re.sub(rb'<dimension ref="[^"]*"', area.encode(), before) + b"<sheetData>")
        cells.xml.seek(0)
        shutil.copyfileobj(cells.xml, sheet)
        sheet.write(b"</sheetData>" + after)
