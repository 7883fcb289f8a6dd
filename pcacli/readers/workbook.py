"""Excel and OpenDocument workbooks, read by calamine."""

from __future__ import annotations

import copyreg
import os
import zipfile
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
import python_calamine as calamine

from pcacli.arrays import Indices
from pcacli.errors import Error, Notice, notice
from pcacli.options import Reading
from pcacli.parallel import ahead
from pcacli.readers import limits, xlsx
from pcacli.readers.block import Sheet, Tab, column_places
from pcacli.readers.gathering import Gathered
from pcacli.readers.grid import Grid
from pcacli.readers.sheet_pieces import Packer
from pcacli.readers.source import Source

FAR_AWAY = 256  # empty columns between a table and a cell that cannot belong to it
MOST_CORES = 4  # more would only wait for Python's share of the work

# A long sheet is spooled, and an error cell reads the same as its text.
copyreg.pickle(calamine.CellError, lambda cell: (str, (cell.value,)))  # type: ignore[arg-type, return-value]


def tabs(source: Source, reading: Reading) -> list[Tab]:
    # A damaged file can make calamine panic, which is no ordinary Exception.
    with source.failing_as("damaged", BaseException):
        packer = _packer(source) if source.start().startswith(b"PK") else None
        book = calamine.CalamineWorkbook.from_filelike(packer.frame()) if packer else _opened(source)
    return [
        Tab(each.name, partial(_sheet, source, packer or book, each.name, reading), each.visible == _VISIBLE)
        for each in book.sheets_metadata
        if each.typ == calamine.SheetTypeEnum.WorkSheet
    ]


_VISIBLE = calamine.SheetVisibleEnum.Visible


def _packer(source: Source) -> Packer | None:
    """For an xlsx file that is worth reading in pieces."""
    with zipfile.ZipFile(source.path) as archive:
        size = sum(entry.file_size for entry in archive.infolist())
        if size > limits.UNPACKED_WORKBOOK:
            raise Error("workbook-too-large", file=source.name, most=limits.UNPACKED_WORKBOOK // 2**30)
        return Packer(archive) if size > xlsx.PIECE_BYTES and "xl/workbook.xml" in archive.namelist() else None


def _opened(source: Source) -> calamine.CalamineWorkbook:
    try:
        with source.path.open("rb") as file:
            return calamine.CalamineWorkbook.from_filelike(file)
    except calamine.CalamineError as failure:
        if isinstance(failure, calamine.PasswordError) or _is_encrypted(source):
            raise Error("password", file=source.name) from None
        raise


def _is_encrypted(source: Source) -> bool:
    return "EncryptedPackage".encode("utf-16-le") in source.path.read_bytes()


def _sheet(source: Source, book: calamine.CalamineWorkbook | Packer, name: str, reading: Reading) -> Sheet:
    notices: list[Notice] = []
    too_many = Error("too-many-cells", file=source.name, sheet=name, most=limits.WORKBOOK_CELLS)
    with source.failing_as("damaged", BaseException):
        part = xlsx.SheetPart.find(source.path, name)
        if part is None:
            book = _opened(source) if isinstance(book, Packer) else book
            grid, merges = _dense(book, name, too_many, with_merges=not source.start().startswith(b"PK"))
            return Gathered([grid], reading, too_many).sheet(name, merges, {}, notices)
        if part.is_sparse():
            grid, far = _sparse(source, name, too_many)
            notices = [notice("skipped-beside", columns=column_places(far))] if len(far) else []
        elif isinstance(book, Packer):
            gathered = Gathered(_in_pieces(book, part, name, too_many), reading, too_many)
            return gathered.sheet(name, part.merges, part.uncalculated, notices)
        else:
            grid, _ = _dense(book, name, too_many)
        part.scan()
    return Gathered([grid], reading, too_many).sheet(name, part.merges, part.uncalculated, notices)


def _in_pieces(packer: Packer, part: xlsx.SheetPart, name: str, too_many: Error) -> Iterator[Grid]:
    def read(piece: bytes) -> Grid:
        book = calamine.CalamineWorkbook.from_filelike(packer.workbook(part.entry.filename, piece))
        return _dense(book, name, too_many)[0]

    height = width = 0
    for grid in ahead(read, part.pieces(), min(os.cpu_count() or 1, MOST_CORES) + 2):
        height, width = height + len(grid.rows), max(width, grid.width)
        if height * width > limits.WORKBOOK_CELLS and not part.could_fill(height * width):
            raise too_many
        yield grid


def _dense(
    book: calamine.CalamineWorkbook, name: str, too_many: Error, with_merges: bool = False
) -> tuple[Grid, Sequence[xlsx.Merge]]:
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=with_merges)
    except calamine.CalamineError as failure:
        if "limit exceeded" not in str(failure):
            raise
        raise too_many from None
    top, left = sheet.start or (0, 0)
    if sheet.height * (left + sheet.width) > limits.WORKBOOK_CELLS:
        raise too_many
    lines: list[list[Any]] = sheet.to_python(preserve_errors=True)
    used = [place for place, line in enumerate(lines) if any(line) or line.count("") < len(line)]
    grid = Grid.of(np.array(used, np.intp) + top + 1, [lines[place] for place in used])
    return grid.placed(left, left + grid.width), sheet.merged_cell_ranges if with_merges else ()


def _sparse(source: Source, name: str, too_many: Error) -> tuple[Grid, Indices]:
    """A sheet with stray cells far out, which calamine would hold as one vast rectangle."""
    import warnings

    from openpyxl import load_workbook

    found: dict[int, dict[int, object]] = {}
    with source.path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        sheet: Any = load_workbook(file, read_only=True, data_only=True)[name]
        sheet.reset_dimensions()
        for number, row in enumerate(sheet.values, 1):
            if row and (cells := {column: cell for column, cell in enumerate(row) if cell is not None}):
                found[number] = cells
    used = np.array(sorted(set().union(*found.values())), np.intp)
    near = used[np.cumprod(np.diff(used, prepend=used[:1]) <= FAR_AWAY).astype(bool)]
    width = int(near.max(initial=0)) + 1
    if width * len(found) > limits.WORKBOOK_CELLS:
        raise too_many
    lines = [[cells.get(column, "") for column in range(width)] for cells in found.values()]
    return Grid.of(np.fromiter(found, np.intp), lines), used[len(near) :]
