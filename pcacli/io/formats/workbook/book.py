"""Excel and OpenDocument workbooks, read by calamine."""

from __future__ import annotations

import copyreg
import os
import re
import zipfile
from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np
import python_calamine as calamine

from pcacli.errors import Error, notice
from pcacli.io import limits
from pcacli.io.cells.objects import ObjectCells
from pcacli.io.cells.places import Places
from pcacli.io.cells.sheet import Sheet, Tab
from pcacli.io.formats.workbook import xlsx
from pcacli.io.formats.workbook.gathering import Gathered
from pcacli.io.source import Source
from pcacli.options import ReadOptions

if TYPE_CHECKING:
    from pcacli.io.formats.workbook.packing import Packer

MOST_CORES = 4  # more would only wait for Python's share of the work
# In an xls file, the record that begins the workbook, perhaps one that protects it from writing, and FILEPASS.
_XLS_PASSWORD = (
    rb"(?s)\x09\x08(?:\x10\x00\x00\x06\x05\x00.{12}|\x08\x00\x00\x05\x05\x00.{4})(?:\x86\x00\x00\x00)?\x2f\x00"
)

# A long sheet is spooled, and an error cell reads the same as its text.
copyreg.pickle(calamine.CellError, lambda cell: (str, (cell.value,)))  # type: ignore[arg-type, return-value]


def tabs(source: Source, reading: ReadOptions) -> list[Tab]:
    with _guarded(source):
        book = _Workbook(source, reading)
        listed = book.listed()
    return [
        Tab(each.name, partial(book.sheet, each.name), each.visible == _VISIBLE, partial(book.is_empty, each.name))
        for each in listed
        if each.typ == calamine.SheetTypeEnum.WorkSheet
    ]


_VISIBLE = calamine.SheetVisibleEnum.Visible


def _guarded(source: Source) -> Any:
    """A damaged file can make calamine panic, which is no ordinary Exception."""
    return source.failing_as("damaged", BaseException)


class _Workbook:
    def __init__(self, source: Source, reading: ReadOptions) -> None:
        self.source, self.reading = source, reading
        self.is_zipped = source.start().startswith(b"PK")
        self.parts: dict[str, xlsx.SheetPart] = {}
        self.is_long = False  # whether it is worth reading in pieces
        if self.is_zipped:
            with source.content.open() as file, zipfile.ZipFile(file) as archive:
                size = sum(entry.file_size for entry in archive.infolist())
                if size > limits.UNPACKED_WORKBOOK:
                    raise Error("workbook-too-large", file=source.name, most=limits.UNPACKED_WORKBOOK // 2**30)
                self.parts = xlsx.parts(source.content, archive)
            self.is_long = bool(self.parts) and size > xlsx.PIECE_BYTES

    @cached_property
    def _packer(self) -> Packer:
        from pcacli.io.formats.workbook.packing import Packer

        with self.source.content.open() as file, zipfile.ZipFile(file) as archive:
            return Packer(archive)

    @cached_property
    def _whole(self) -> calamine.CalamineWorkbook:
        try:
            with self.source.content.open() as file:
                return calamine.CalamineWorkbook.from_filelike(file)
        except calamine.CalamineError as failure:
            if isinstance(failure, calamine.PasswordError) or self._is_encrypted():
                raise Error("password", file=self.source.name) from None
            raise

    def _is_encrypted(self) -> bool:
        if self.is_zipped:
            with self.source.content.open() as file, zipfile.ZipFile(file) as archive:
                manifest = "META-INF/manifest.xml"
                return manifest in archive.namelist() and b"encryption-data" in archive.read(manifest)
        content = self.source.read_bytes()
        return "EncryptedPackage".encode("utf-16-le") in content or bool(re.search(_XLS_PASSWORD, content))

    def listed(self) -> list[calamine.SheetMetadata]:
        book = calamine.CalamineWorkbook.from_filelike(self._packer.frame()) if self.is_long else self._whole
        return book.sheets_metadata

    def is_empty(self, name: str) -> bool:
        with _guarded(self.source):
            if part := self.parts.get(name):
                return part.is_empty()
            try:
                return not self._whole.get_sheet_by_name(name).height
            except calamine.CalamineError:
                return False

    def sheet(self, name: str) -> Sheet:
        too_many = Error("too-many-cells", file=self.source.name, sheet=name, most=limits.WORKBOOK_CELLS)
        part, notices = self.parts.get(name), []
        markings = xlsx.Markings(bool(part and part.asks_to_calculate))
        with _guarded(self.source):
            if part and part.is_sparse():
                from pcacli.io.formats.workbook import sparse

                near, far = sparse.used_columns(map(markings.add, part.pieces()))
                notices = [notice("skipped-beside", columns=Places().columns(far))] if far else []
                found = self._in_pieces(name, sparse.bands(part.pieces(), max(near, default=0) + 1), too_many)
            elif part and self.is_long:
                found = self._in_pieces(name, map(markings.add, part.pieces()), too_many)
            else:
                found = iter([_cells(self._whole, name, too_many, None if self.is_zipped else markings.merges)])
                for piece in part.pieces() if part else ():
                    markings.add(piece)
            return Gathered(found, self.reading, too_many).sheet(name, markings, notices)

    def _in_pieces(self, name: str, pieces: Iterable[bytes], too_many: Error) -> Iterator[ObjectCells]:
        from pcacli.parallel import ahead

        part, packer = self.parts[name], self._packer

        def read(piece: bytes) -> ObjectCells:
            book = calamine.CalamineWorkbook.from_filelike(packer.workbook(part.entry.filename, piece))
            return _cells(book, name, too_many)

        height = width = 0
        for cells in ahead(read, pieces, min(os.cpu_count() or 1, MOST_CORES) + 2):
            height, width = height + len(cells.rows), max(width, cells.width)
            if height * width > limits.WORKBOOK_CELLS and not part.could_fill(height * width):
                raise too_many
            yield cells


def _cells(
    book: calamine.CalamineWorkbook, name: str, too_many: Error, merges: list[xlsx.Merge] | None = None
) -> ObjectCells:
    """The sheet's merged cells are added to `merges`, if that is given."""
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=merges is not None)
    except calamine.CalamineError as failure:
        if "limit exceeded" not in str(failure):
            raise
        raise too_many from None
    top, left = sheet.start or (0, 0)
    if sheet.height * (left + sheet.width) > limits.WORKBOOK_CELLS:
        raise too_many
    if merges is not None:
        merges += sheet.merged_cell_ranges
    lines: list[list[Any]] = sheet.to_python(preserve_errors=True)
    used = [place for place, line in enumerate(lines) if any(line) or line.count("") < len(line)]
    cells = ObjectCells.of(np.array(used, np.intp) + top + 1, [lines[place] for place in used])
    return cells.placed(left, left + cells.width)
