"""A workbook: XlsxWriter makes its frame, and the cells of its tables are set into that."""

import io
import re
import shutil
import zipfile
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from functools import lru_cache
from tempfile import SpooledTemporaryFile
from typing import IO, Any, NamedTuple

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_col_to_name, xl_range

from pcacli.locales import language, printable
from pcacli.report.numbers import Notation
from pcacli.report.parts import Table
from pcacli.writers import office
from pcacli.writers.excel.cells import MOST_ROWS, WIDEST, CellXml
from pcacli.writers.excel.looks import look, new_sheet
from pcacli.writers.figures.palette import shade
from pcacli.writers.office import Entries

LONGEST_NAME = 31  # of a sheet
NARROWEST, MARGIN = 12, 3  # characters of a column, and beside its text
DEEPEST_SHADE = 0.6  # under which black figures can still be read
HELD_IN_MEMORY = 4_000_000  # bytes of a sheet
_NEEDS_ZIP64 = 2**30

Opening = Callable[[Any, Mapping[str, str]], None]  # adds the first sheets, given by id the name of each table's


class Outline(NamedTuple):
    """All that the frame needs to know of a table's sheet."""

    name: str
    widths: tuple[int, ...]
    shaded: tuple[int, ...]  # the first and last of the columns of correlations, if any


class Book(ExitStack):
    """Tables on their way into a workbook. Use it as a context, so that their spooled cells are removed."""

    def __init__(self, notation: Notation) -> None:
        super().__init__()
        self.notation = notation
        self._sheets: dict[str, CellXml] = {}
        self._styles: dict[str, int] = {}

    def add(self, table: Table) -> None:
        """Its sheet is named by its id, or in Chinese by its title."""
        name = re.sub(r"[\\*?:/\[\]']", " ", printable(str(table.title)))[:LONGEST_NAME].strip()
        if language() == "en" or not name or name.lower() in map(str.lower, self._sheets):
            name = table.id
        spool = self.enter_context(SpooledTemporaryFile(HELD_IN_MEMORY))  # noqa: SIM115
        self._sheets[name] = CellXml(table, self.notation, self._style, spool)

    def save(self, stream: IO[bytes], properties: bytes, opening: Opening | None) -> None:
        outlines, styles = tuple(_outline(*each) for each in self._sheets.items()), tuple(self._styles)
        if opening:
            names = {cells.table.id: name for name, cells in self._sheets.items()}
            entries, places = _frame(outlines, styles, lambda workbook: opening(workbook, names))
        else:
            entries, places = _plain_frame(outlines, styles)
        filled = dict(zip(places, self._sheets.values(), strict=True))
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for entry, content in (entries | {office.PROPERTIES: properties}).items():
                if entry in filled:
                    _fill(archive, entry, content, filled[entry])
                else:
                    office.add(archive, entry, content)

    def _style(self, name: str) -> int:
        return self._styles.setdefault(name, len(self._styles) + 1)


def _outline(name: str, cells: CellXml) -> Outline:
    shaded = [place for place, column in enumerate(cells.table.columns) if column.shaded]
    widths = tuple(max(NARROWEST, min(width, WIDEST) + MARGIN) for width in cells.widths)
    return Outline(name, widths, (shaded[0], shaded[-1]) if shaded else ())


@lru_cache(32)
def _plain_frame(outlines: tuple[Outline, ...], styles: tuple[str, ...]) -> tuple[Entries, list[str]]:
    """The workbooks of a batch mostly share one frame, which takes longer to make than their cells."""
    return _frame(outlines, styles, lambda workbook: None)


def _frame(
    outlines: Sequence[Outline], styles: Sequence[str], opening: Callable[[Any], None]
) -> tuple[Entries, list[str]]:
    """The workbook's files, and which of them wait for the tables' cells."""
    workbook = Workbook(saved := io.BytesIO(), {"in_memory": True})
    # XlsxWriter numbers formats as it first meets them, and the cells already bear these numbers.
    numbers = [workbook.add_format(look(name))._get_xf_index() for name in styles]
    assert numbers == list(range(1, len(styles) + 1))
    opening(workbook)
    places = [f"xl/worksheets/sheet{_table_sheet(workbook, outline).index + 1}.xml" for outline in outlines]
    workbook.close()
    return office.unzipped(saved.getvalue()), places


def _table_sheet(workbook: Any, outline: Outline) -> Any:
    sheet = new_sheet(workbook, outline.name)
    sheet.freeze_panes(1, 1)
    sheet.repeat_rows(0)
    for place, width in enumerate(outline.widths):
        sheet.set_column(place, place, width)
    if outline.shaded:
        scale: dict[str, object] = {"type": "3_color_scale"}
        for stop, value in (("min", -1), ("mid", 0), ("max", 1)):
            scale |= {f"{stop}_type": "num", f"{stop}_value": value, f"{stop}_color": shade(DEEPEST_SHADE * value)}
        sheet.conditional_format(xl_range(1, outline.shaded[0], MOST_ROWS - 1, outline.shaded[1]), scale)
    return sheet


def _fill(archive: zipfile.ZipFile, entry: str, empty: bytes, cells: CellXml) -> None:
    before, after = empty.split(b"<sheetData/>")
    area = f'<dimension ref="A1:{xl_col_to_name(len(cells.widths) - 1)}{cells.rows}"'
    with archive.open(entry, "w", force_zip64=cells.xml.tell() > _NEEDS_ZIP64) as sheet:
        sheet.write(re.sub(rb'<dimension ref="[^"]*"', area.encode(), before) + b"<sheetData>")
        cells.xml.seek(0)
        shutil.copyfileobj(cells.xml, sheet)
        sheet.write(b"</sheetData>" + after)
