"""Writes an Excel workbook. A report opens on its findings, and each table has a sheet with real numbers."""

import re
import shutil
import zipfile
from collections.abc import Collection, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import lru_cache
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple

import numpy as np
from openpyxl import Workbook
from openpyxl.formatting.rule import ColorScale, FormatObject, Rule

from pcacli.blocks import Report, Table
from pcacli.blocks.formulas import Formula, break_lines
from pcacli.blocks.numbers import NumberFormat
from pcacli.i18n import language, printable, translate
from pcacli.writers import Destination, ooxml
from pcacli.writers.document import format_formula, number_format_for
from pcacli.writers.ooxml import Entries
from pcacli.writers.typography import inline_formula
from pcacli.writers.xlsx.cell_style import CellStyle, cell_name, new_sheet, set_width, styled_cell, to_color
from pcacli.writers.xlsx.openpyxl_internals import workbook_entries
from pcacli.writers.xlsx.report_sheets import WORKBOOK, ReportSheets
from pcacli.writers.xlsx.sheet_data import MAX_COLUMN_WIDTH, MAX_ROWS, MAX_TEXT_LENGTH, SheetData, TableCells

_MAX_EQUATION_LINE = MAX_TEXT_LENGTH // 4  # This leaves room in a cell for a term with a long name.
MAX_SHEET_NAME = 31
MIN_COLUMN_WIDTH, MARGIN = 12, 3  # These are counted in characters.
# Correlations are shaded from vermilion to blue. Black digits would be hard to read on deeper shades.
SHADES = {-1: "#E69E66", 0: "#FFFFFF", 1: "#66AAD1"}
MAX_BYTES_IN_MEMORY = 4_000_000
_NEEDS_ZIP64 = 2**30
_NO_CELLS = re.compile(rb"<sheetData ?/>|<sheetData></sheetData>")  # The spelling depends on the XML library.


def write(report: Report, out: Destination) -> None:
    """Write the tables' cells first, let openpyxl build a workbook with empty sheets for them, and join the two."""
    first_sheets = ReportSheets(report, out.notices) if report.title else None
    number_format = number_format_for(report, WORKBOOK)
    sheets: dict[str, TableCells] = {}
    styles: dict[CellStyle, int] = {}
    with ExitStack() as spools:
        for table in first_sheets.tables if first_sheets else report.tables():
            shown = _with_rounded_formulas(table, number_format).for_people(page=bool(report.title))
            spool = spools.enter_context(SpooledTemporaryFile(MAX_BYTES_IN_MEMORY))
            sheets[_sheet_name(shown, sheets)] = TableCells(shown, number_format, styles, spool)
        specs = tuple(map(_sheet_spec, sheets, sheets.values()))
        by_name = {name: cells.sheet_data() for name, cells in sheets.items()}
        if first_sheets:
            workbook = _styled_workbook(tuple(styles))
            by_name |= first_sheets.write(workbook, {cells.table.id: name for name, cells in sheets.items()})
            entries, paths = _entries(workbook, specs)
        else:
            entries, paths = _cached_entries(specs, tuple(styles))
        by_path = {paths[name]: cells for name, cells in by_name.items()}
        _save(out.stream, entries | {ooxml.PROPERTIES: ooxml.core_properties(report)}, by_path)


def _sheet_name(table: Table, taken: Collection[str]) -> str:
    """Name a table's sheet by its id, or in Chinese by its title."""
    name = re.sub(r"[\\*?:/\[\]']", " ", printable(str(table.title)))[:MAX_SHEET_NAME].strip()
    return table.id if language() == "en" or not name or name.lower() in map(str.lower, taken) else name


def _with_rounded_formulas(table: Table, number_format: NumberFormat) -> Table:
    if not (equations := [each for each in table.prose if isinstance(each, Formula)]):
        return table
    rounded = (format_formula(each, number_format, short=False) for each in equations)
    lines = [inline_formula(line) for each in rounded for line in break_lines(each, _MAX_EQUATION_LINE)]
    return replace(table, columns=table.columns[-1:], parts=lambda: [[np.array(lines, object)]])


class _SheetSpec(NamedTuple):
    """This is all that openpyxl needs to know about a table's sheet."""

    name: str
    widths: tuple[int, ...]
    shaded: tuple[int, ...]  # These are the first and last columns of correlations, if there are any.


def _sheet_spec(name: str, cells: TableCells) -> _SheetSpec:
    shaded = [index for index, column in enumerate(cells.table.columns) if column.shaded]
    widths = tuple(max(MIN_COLUMN_WIDTH, min(width, MAX_COLUMN_WIDTH) + MARGIN) for width in cells.widths)
    return _SheetSpec(name, widths, (shaded[0], shaded[-1]) if shaded else ())


@lru_cache(32)
def _cached_entries(specs: tuple[_SheetSpec, ...], styles: tuple[CellStyle, ...]) -> tuple[Entries, dict[str, str]]:
    """Cache the empty workbook. A batch mostly repeats one, which takes longer to make than the cells."""
    return _entries(_styled_workbook(styles), specs)


def _styled_workbook(styles: Sequence[CellStyle]) -> Workbook:
    """Return a workbook that has these styles and no sheets."""
    workbook = Workbook()
    (blank,) = workbook.worksheets
    # openpyxl numbers styles as it first meets them, and the cells already have these numbers.
    numbers = [styled_cell(blank, style).style_id for style in styles]
    assert numbers == list(range(1, len(styles) + 1))
    workbook.remove(blank)
    return workbook


def _entries(workbook: Workbook, specs: Sequence[_SheetSpec]) -> tuple[Entries, dict[str, str]]:
    """Add the empty table sheets. Return the workbook's files, and the file of each sheet by its name."""
    for spec in specs:
        _add_table_sheet(workbook, spec)
    if (chart_data := translate("sheet.chart-data")) in workbook.sheetnames:  # Nobody needs to read it, so it is last.
        workbook.move_sheet(chart_data, len(specs))
    if not workbook.worksheets:  # A workbook must have a sheet.
        workbook.create_sheet()
    workbook.worksheets[0].sheet_view.tabSelected = True
    entries = workbook_entries(workbook)
    return entries, {sheet.title: sheet.path.removeprefix("/") for sheet in workbook.worksheets}


def _add_table_sheet(workbook: Workbook, spec: _SheetSpec) -> None:
    sheet = new_sheet(workbook, spec.name)
    sheet.freeze_panes, sheet.print_title_rows = "B2", "1:1"
    for index, width in enumerate(spec.widths):
        set_width(sheet, index, width)
    if spec.shaded:
        scale = ColorScale([FormatObject("num", stop) for stop in SHADES], list(map(to_color, SHADES.values())))
        area = f"{cell_name(1, spec.shaded[0])}:{cell_name(MAX_ROWS - 1, spec.shaded[1])}"
        sheet.conditional_formatting.add(area, Rule("colorScale", colorScale=scale))


def _save(stream: IO[bytes], entries: Entries, cells: Mapping[str, SheetData]) -> None:
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for entry, content in entries.items():
            if entry in cells:
                _write_sheet(archive, entry, content, cells[entry])
            else:
                ooxml.add_entry(archive, entry, content)


def _write_sheet(archive: zipfile.ZipFile, entry: str, empty: bytes, cells: SheetData) -> None:
    before, after = _NO_CELLS.split(empty)
    area = f'<dimension ref="A1:{cell_name(cells.n_rows - 1, cells.n_columns - 1)}"'
    with archive.open(entry, "w", force_zip64=cells.xml.tell() > _NEEDS_ZIP64) as sheet:
        sheet.write(re.sub(rb'<dimension ref="[^"]*"', area.encode(), before) + b"<sheetData>")
        cells.xml.seek(0)
        shutil.copyfileobj(cells.xml, sheet)
        sheet.write(b"</sheetData>" + after)
