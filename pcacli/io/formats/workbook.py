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

from pcacli.errors import Error, Notice, notice
from pcacli.io import size_limits
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.block import CellBlock
from pcacli.io.cells.objects import ObjectCells
from pcacli.io.cells.parser import MAX_SAMPLED_TEXTS, Mark, Parser, guess_mark
from pcacli.io.cells.sheet import Places, Sheet, SheetEntry
from pcacli.io.formats import xlsx
from pcacli.io.formats.xlsx import SheetMarkup
from pcacli.io.source import Source
from pcacli.options import ReadOptions, row_bounds
from pcacli.parallel import map_ahead

if TYPE_CHECKING:
    from pcacli.io.temp_files import Spool


_MAX_THREADS = 4  # More would only wait for Python's share of the work.
# An encrypted xls file starts with its BOF record, perhaps a WRITEPROTECT record, and then FILEPASS.
_XLS_PASSWORD = (
    rb"(?s)\x09\x08(?:\x10\x00\x00\x06\x05\x00.{12}|\x08\x00\x00\x05\x05\x00.{4})(?:\x86\x00\x00\x00)?\x2f\x00"
)

# A long sheet is spooled, and an error cell reads the same as its text.
copyreg.pickle(calamine.CellError, lambda cell: (str, (cell.value,)))  # type: ignore[arg-type, return-value]
_VISIBLE = calamine.SheetVisibleEnum.Visible
HEAD_CELLS = 2_000_000  # The pieces after so many cells wait in a temporary file.


def list_sheets(source: Source, reading: ReadOptions) -> list[SheetEntry]:
    with _translating_errors(source):
        book = _Workbook(source, reading)
        metadata = book.sheets_metadata()
    return [
        SheetEntry(
            sheet.name, partial(book.sheet, sheet.name), sheet.visible == _VISIBLE, partial(book.is_empty, sheet.name)
        )
        for sheet in metadata
        if sheet.typ == calamine.SheetTypeEnum.WorkSheet
    ]


def _translating_errors(source: Source) -> Any:
    """A damaged file can make calamine panic, and a panic is not an ordinary Exception."""
    return source.failing_as("damaged", BaseException)


class _Workbook:
    def __init__(self, source: Source, reading: ReadOptions) -> None:
        self.source, self.reading = source, reading
        self.is_zipped = source.start().startswith(b"PK")
        self.parts: dict[str, xlsx.SheetPart] = {}
        self.is_long = False  # A long workbook is read in pieces.
        if self.is_zipped:
            with source.content.open() as file, zipfile.ZipFile(file) as archive:
                size = sum(entry.file_size for entry in archive.infolist())
                if size > size_limits.UNPACKED_WORKBOOK:
                    raise Error("workbook-too-large", file=source.name, most=size_limits.UNPACKED_WORKBOOK // 2**30)
                self.parts = xlsx.sheet_parts(source.content, archive)
            self.is_long = bool(self.parts) and size > xlsx.PIECE_BYTES

    @cached_property
    def _packer(self) -> xlsx.Packer:
        with self.source.content.open() as file, zipfile.ZipFile(file) as archive:
            return xlsx.Packer(archive)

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

    def sheets_metadata(self) -> list[calamine.SheetMetadata]:
        book = calamine.CalamineWorkbook.from_filelike(self._packer.frame()) if self.is_long else self._whole
        return book.sheets_metadata

    def is_empty(self, name: str) -> bool:
        with _translating_errors(self.source):
            if part := self.parts.get(name):
                return part.is_empty()
            try:
                return not self._whole.get_sheet_by_name(name).height
            except calamine.CalamineError:
                return False

    def sheet(self, name: str) -> Sheet:
        too_many = Error("too-many-cells", file=self.source.name, sheet=name, most=size_limits.WORKBOOK_CELLS)
        part, notices = self.parts.get(name), []
        markup = xlsx.SheetMarkup(bool(part and part.asks_to_calculate))
        with _translating_errors(self.source):
            if part and part.is_sparse():
                near, far = xlsx.used_columns(map(markup.add, part.pieces()))
                notices = [notice("skipped-beside", columns=Places().columns(far))] if far else []
                pieces = self._read_in_pieces(
                    name, xlsx.split_into_bands(part.pieces(), max(near, default=0) + 1), too_many
                )
            elif part and self.is_long:
                pieces = self._read_in_pieces(name, map(markup.add, part.pieces()), too_many)
            else:
                pieces = iter([_read_cells(self._whole, name, too_many, None if self.is_zipped else markup.merges)])
                for piece in part.pieces() if part else ():
                    markup.add(piece)
            return _SheetCells(pieces, self.reading, too_many).sheet(name, markup, notices)

    def _read_in_pieces(self, name: str, pieces: Iterable[bytes], too_many: Error) -> Iterator[ObjectCells]:
        part, packer = self.parts[name], self._packer

        def read(piece: bytes) -> ObjectCells:
            book = calamine.CalamineWorkbook.from_filelike(packer.workbook(part.entry.filename, piece))
            return _read_cells(book, name, too_many)

        height = width = 0
        for cells in map_ahead(read, pieces, min(os.cpu_count() or 1, _MAX_THREADS) + 2):
            height, width = height + len(cells.rows), max(width, cells.width)
            if height * width > size_limits.WORKBOOK_CELLS and not part.could_fill(height * width):
                raise too_many
            yield cells


def _read_cells(
    book: calamine.CalamineWorkbook, name: str, too_many: Error, merges: list[xlsx.Merge] | None = None
) -> ObjectCells:
    """Read a sheet's cells. If `merges` is given, add its merged ranges to that list."""
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=merges is not None)
    except calamine.CalamineError as failure:
        if "limit exceeded" not in str(failure):
            raise
        raise too_many from None
    top, left = sheet.start or (0, 0)
    if sheet.height * (left + sheet.width) > size_limits.WORKBOOK_CELLS:
        raise too_many
    if merges is not None:
        merges += sheet.merged_cell_ranges
    lines: list[list[Any]] = sheet.to_python(preserve_errors=True)
    used = [index for index, line in enumerate(lines) if any(line) or line.count("") < len(line)]
    cells = ObjectCells.of(np.array(used, np.intp) + top + 1, [lines[index] for index in used])
    return cells.padded(left, left + cells.width)


class _SheetCells:
    """It holds all of a worksheet's cells: the head in memory, and the rest in a temporary file.

    A sheet lists its merged cells after its last row, so no piece can be parsed until all have been read.
    """

    def __init__(self, pieces: Iterable[ObjectCells], reading: ReadOptions, too_many: Error) -> None:
        first: list[ObjectCells] = []
        head_columns, later_columns = set[int](), set[int]()
        height = width = 0
        self.reading = reading
        self.rest: Spool[ObjectCells] | None = None
        for piece in pieces:
            width = max(width, piece.width)
            if not self.rest and height * width < HEAD_CELLS:
                first.append(piece)
                head_columns.update(piece.used_columns)
            elif len(piece.rows):
                from pcacli.io.temp_files import Spool

                self.rest = self.rest or Spool()
                self.rest.append(piece)
                later_columns.update(piece.used_columns)
            height += len(piece.rows)
        self.head = ObjectCells.stacked(first or [ObjectCells.of(np.arange(0), [])]).padded(0, width)
        # The table is found in the head, which will not do if it lacks some columns, or the table that is meant.
        if self.rest and (
            later_columns - head_columns or max(reading.head_reach, row_bounds(reading.rows)[0]) > self.head.rows[-1]
        ):
            if height * width > size_limits.WORKBOOK_CELLS:
                raise too_many
            self.head, self.rest = ObjectCells.stacked([self.head, *self.rest]), None

    def sheet(self, name: str, markup: SheetMarkup, notices: list[Notice]) -> Sheet:
        filler = _CellFiller(markup, self.head.width)

        def sheet(mark: Mark) -> Sheet:
            parser = Parser(self.reading, mark)

            def rest() -> Iterator[CellBlock]:
                return (filler.block(piece, parser) for piece in self.rest or ())

            return Sheet(
                name,
                parser,
                filler.block(self.head, parser),
                rest if self.rest else None,
                sheet,
                hidden_columns=frozenset(markup.hidden_columns),
                hidden_rows=markup.hidden_rows,
                notices=notices,
            )

        return sheet(
            guess_mark(self.reading, [cell for cell in self.head.others[:MAX_SAMPLED_TEXTS] if type(cell) is str])
        )


class _CellFiller:
    """It puts merged cells and uncalculated formulas into the pieces, which must come in order."""

    def __init__(self, markup: SheetMarkup, width: int) -> None:
        self.width, self.formulas = width, markup.uncalculated
        # A cell merged down a column stands for each of its rows, as a company does for its years.
        spans = [(top + 1, bottom + 1, left) for (top, left), (bottom, right) in markup.merges if left == right < width]
        self.spans = np.array(spans, np.intp).reshape(-1, 3)
        self.formula_cells = np.array([cell for cell in self.formulas if cell[1] < width], np.intp).reshape(-1, 2)
        self.merged_values: dict[tuple[int, int], object] = {}

    def block(self, piece: ObjectCells, parser: Parser) -> CellBlock:
        piece, rows = piece.padded(0, self.width), piece.rows
        first, last = rows[[0, -1]] if len(rows) else (0, 0)
        for top, bottom, column in self.spans[(self.spans[:, 0] <= last) & (self.spans[:, 1] >= first)].tolist():
            start, stop = rows.searchsorted((top, bottom + 1)).tolist()
            if rows[start] == top:
                self.merged_values[top, column] = piece.at(np.array([start]), column)[0]
            if (top, column) in self.merged_values:
                piece.put(slice(start, stop), column, self.merged_values[top, column])
        formula_cells = (
            self.formula_cells[np.isin(self.formula_cells[:, 0], rows)] if self.formulas else self.formula_cells
        )
        for row, column in formula_cells.tolist():
            piece.put(int(rows.searchsorted(row)), column, self.formulas[row, column])
        block = piece.block(parser)
        block.types[rows.searchsorted(formula_cells[:, 0]), formula_cells[:, 1]] = ct.UNCALCULATED
        return block
