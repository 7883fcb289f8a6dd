"""A workbook: openpyxl makes its frame, and the cells of its tables are set into that."""

import io
import re
import shutil
import zipfile
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import IO, Any, NamedTuple

from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.formatting.rule import ColorScaleRule
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter

from pcacli.report.parts import Column, Part
from pcacli.writers import SIGNATURE
from pcacli.writers.excel_cells import WIDEST, Cells
from pcacli.writers.figures.palette import shade

Entries = dict[str, bytes]


class Look(NamedTuple):
    """All that the frame needs to know of a table's sheet."""

    name: str
    widths: tuple[int, ...]
    shaded: str  # a range, or empty


class Book:
    def __init__(self, digits: int) -> None:
        self.digits = digits
        self.tables: dict[str, Cells] = {}
        self._styles: dict[str, int] = {}

    def add(self, title: str, key: str, columns: Sequence[Column], parts: Iterable[Part]) -> str:
        """Returns the sheet's name."""
        name = re.sub(r"[\\*?:/\[\]']", " ", title)[:31]
        style = lambda each: self._styles.setdefault(each, len(self._styles) + 1)  # noqa: E731
        self.tables[name] = Cells(key, columns, parts, self.digits, style)
        return name

    def save(self, stream: IO[bytes], workbook: Any = None) -> None:
        """The tables follow the sheets that `workbook` has, if one is given."""
        looks, styles = tuple(_look(*each) for each in self.tables.items()), tuple(self._styles)
        entries, names = _frame(workbook, looks, styles) if workbook else _plain_frame(looks, styles)
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as whole:
            whole.comment = SIGNATURE.encode()  # Excel drops it on saving, so an edited workbook is the user's own
            for entry, content in entries.items():
                if not (cells := self.tables.get(names.get(entry, ""))):
                    whole.writestr(entry, content)
                    continue
                before, after = re.split(rb"<sheetData\s*/>|<sheetData>\s*</sheetData>", content)
                area = f'<dimension ref="A1:{get_column_letter(len(cells.columns))}{cells.rows}"'
                with cells.xml, whole.open(entry, "w", force_zip64=cells.xml.tell() > 2**30) as sheet:
                    sheet.write(re.sub(rb'<dimension ref="[^"]*"', area.encode(), before) + b"<sheetData>")
                    cells.xml.seek(0)
                    shutil.copyfileobj(cells.xml, sheet)
                    sheet.write(b"</sheetData>" + after)


def blank() -> Any:
    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    workbook.properties.creator = "pcacli"
    return workbook


def sheet_in(workbook: Any, name: str) -> Any:
    sheet = workbook.create_sheet(name)
    sheet.sheet_properties.pageSetUpPr.fitToPage = True
    sheet.page_margins.left = sheet.page_margins.right = 0.4
    sheet.page_setup.paperSize, sheet.page_setup.fitToWidth, sheet.page_setup.fitToHeight = sheet.PAPERSIZE_A4, 1, 0
    return sheet


def _look(name: str, cells: Cells) -> Look:
    shaded = [get_column_letter(number) for number, column in enumerate(cells.columns, 1) if column.shaded]
    widths = tuple(max(12, min(width, WIDEST) + 3) for width in cells.widths)
    return Look(name, widths, f"{shaded[0]}2:{shaded[-1]}{cells.rows}" if shaded else "")


@lru_cache(32)
def _plain_frame(looks: tuple[Look, ...], styles: tuple[str, ...]) -> tuple[Entries, dict[str, str]]:
    """The workbooks of a batch mostly share one frame, which takes longer to make than their cells."""
    return _frame(blank(), looks, styles)


def _frame(workbook: Any, looks: tuple[Look, ...], styles: tuple[str, ...]) -> tuple[Entries, dict[str, str]]:
    """The workbook's files, and the sheet's name for each file that is one."""
    for look in looks:
        sheet = sheet_in(workbook, look.name)
        sheet.freeze_panes = "B2"
        for number, width in enumerate(look.widths, 1):
            sheet.column_dimensions[get_column_letter(number)].width = width
        if look.shaded:
            stops = [part for value in (-1, 0, 1) for part in ("num", value, shade(0.6 * value)[1:])]
            sheet.conditional_formatting.add(look.shaded, ColorScaleRule(*stops))  # type: ignore[no-untyped-call]
    numbers = [_style_number(workbook.worksheets[0], name) for name in styles]
    assert numbers == list(range(1, len(styles) + 1)), "the cells already bear these numbers"
    workbook.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as archive:
        return {name: archive.read(name) for name in archive.namelist()}, {s.path[1:]: s.title for s in workbook}


def _style_number(sheet: Any, name: str) -> int:
    cell: Any = Cell(sheet, 1, 1)
    if name == "heading":
        cell.font, cell.fill = Font(name="Calibri", size=11, bold=True), PatternFill("solid", fgColor="E8EDF2")
        cell.border, cell.alignment = Border(bottom=Side("thin")), Alignment("center", "center", wrap_text=True)
    elif name == "wrapped":
        cell.alignment = Alignment(vertical="top", wrap_text=True)
    else:
        cell.number_format = name
    return int(cell.style_id)
