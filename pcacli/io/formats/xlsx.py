"""The XML of an xlsx worksheet: what calamine does not report, and how to cut a large sheet into small ones."""

from __future__ import annotations

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby, pairwise
from typing import IO
from xml.parsers import expat

from pcacli import progress
from pcacli.io.cells.sheet import column_index
from pcacli.io.source import Content

Merge = tuple[tuple[int, int], tuple[int, int]]

PIECE_BYTES = 2_000_000
_MAX_DENSE_CELLS = 2_000_000
_MIN_BYTES_PER_CELL = 4
_START_BYTES = 65_536
_MAX_COLUMNS = 16_384
_ROW_START = rb"""<(?:\w+:)?row\s(?:[^>]*\s)?r=["'](\d+)"""
_FILLED_CELL = rb"""<(?:\w+:)?c\s(?:[^>]*\s)?r=["']([A-Z]+)(\d+)[^>]*(?<!/)>(?!\s*</)"""
_MERGE = rb"""mergeCell\s[^>]*?ref=["']([A-Z]+)(\d+):([A-Z]+)(\d+)"""
_FORMULA = rb"<(?:\w+:)?c(\s[^>]*)>\s*<(?:\w+:)?f\b[^>]*?(?:/>|>([^<]*)</(?:\w+:)?f>)\s*(?:<(?:\w+:)?v\b[^>]*>([^<]*))?"
_HIDDEN = rb"""hidden=["'](?:1|true)["']"""
_NEEDED_BY_SHEETS = r"(?i)(workbook|styles|sharedstrings)[^/]*$|^_rels/|^\[content_types"
_MAX_SHARED_STRINGS = 1 / 8  # as a share of a piece's size
_REFERENCE = (
    rb"""t=["']s["']([^<>]*+(?<!/)>\s*(?:<(?:\w+:)?f\b[^>]*>(?:[^<]*</[\w:]+>)?\s*)?)"""
    rb"<(?:\w+:)?v\b[^>]*>([0-9]+)</[\w:]+>"
)
_MAX_COLUMN_GAP = 256  # A cell beyond so many empty columns cannot belong to the table.


def sheet_parts(content: Content, archive: zipfile.ZipFile) -> dict[str, SheetPart]:
    """Find each worksheet's entry by its name. There are none unless the workbook is an xlsx or xlsm file."""
    if not {"xl/workbook.xml", "xl/_rels/workbook.xml.rels"} <= set(archive.namelist()):
        return {}
    book, links = archive.read("xl/workbook.xml"), archive.read("xl/_rels/workbook.xml.rels")
    targets = {link["Id"]: link["Target"] for link in _elements(links, "Relationship")}
    entries, by_name = {entry.filename: entry for entry in archive.infolist()}, {}
    for sheet in _elements(book, "sheet"):
        target = next((targets.get(value, "") for key, value in sheet.items() if key.endswith(":id")), "")
        if entry := entries.get(target[1:] if target.startswith("/") else f"xl/{target}"):
            by_name[sheet["name"]] = SheetPart(content, entry, b'fullCalcOnLoad="1"' in book)
    return by_name


def _elements(xml: bytes, tag: str) -> list[dict[str, str]]:
    """Return the attributes of each element with this tag. expat loads in a tenth of ElementTree's time."""
    elements: list[tuple[str, dict[str, str]]] = []
    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda name, attributes: elements.append((name, attributes))
    parser.Parse(xml, True)
    return [attributes for name, attributes in elements if name.rpartition(":")[2] == tag]


def _attribute(tag: bytes, name: bytes) -> bytes:
    match = re.search(rb"""\s%s=["']([^"']*)""" % name, tag)
    return match[1] if match else b""


class SheetMarkup:
    """It collects a sheet's merged cells, hidden rows and columns, and formulas that have no value."""

    def __init__(self, asks_to_calculate: bool = False) -> None:
        self.merges: list[Merge] = []
        self.hidden_columns: set[int] = set()
        self.hidden_rows: list[int] = []
        self._valueless: dict[tuple[int, int], str] = {}
        # Some libraries store 0 for every formula and leave the calculating to Excel.
        self._zeros: dict[tuple[int, int], str] | None = {} if asks_to_calculate else None

    @property
    def uncalculated(self) -> dict[tuple[int, int], str]:
        """The formulas that have no value, by row number and column."""
        return self._valueless | (self._zeros or {})

    def add(self, piece: bytes) -> bytes:
        """Look through a piece of the sheet, and return it unchanged."""
        if b"mergeCell" in (end := piece[piece.rfind(b"sheetData>") :]):
            for left, top, right, bottom in re.findall(_MERGE, end):
                corners = (int(top) - 1, column_index(left.decode())), (int(bottom) - 1, column_index(right.decode()))
                self.merges.append(corners)
        # Plain searches rule out most pieces far sooner than the patterns would.
        if b"<f" in piece or b":f" in piece:
            self._add_formulas(piece)
        if b"hidden" in piece:
            self._add_hidden(piece)
        return piece

    def _add_formulas(self, piece: bytes) -> None:
        for attributes, formula, value in re.findall(_FORMULA, piece):
            if value == b"0" and self._zeros is not None:
                formulas = self._zeros
            elif value or _attribute(attributes, b"t") in (b"str", b"inlineStr"):
                self._zeros = None
                continue
            else:
                formulas = self._valueless
            if cell := re.fullmatch("([A-Z]+)([0-9]+)", _attribute(attributes, b"r").decode()):
                formulas[int(cell[2]), column_index(cell[1])] = "=" + formula.decode(errors="replace")

    def _add_hidden(self, piece: bytes) -> None:
        for match in re.finditer(_HIDDEN, piece):
            tag = piece[piece.rfind(b"<", 0, match.start()) : piece.find(b">", match.end())]
            name = tag.split()[0].lstrip(b"<").rpartition(b":")[2]
            if name == b"col":
                last = min(int(_attribute(tag, b"max")), _MAX_COLUMNS)
                self.hidden_columns.update(range(int(_attribute(tag, b"min")) - 1, last))
            elif name == b"row" and (row := _attribute(tag, b"r")):
                self.hidden_rows.append(int(row))


class SheetPart:
    """It stands for one worksheet's entry in the archive."""

    def __init__(self, content: Content, entry: zipfile.ZipInfo, asks_to_calculate: bool) -> None:
        self.content, self.entry, self.asks_to_calculate = content, entry, asks_to_calculate

    @contextmanager
    def _open(self) -> Iterator[IO[bytes]]:
        with self.content.open() as file, zipfile.ZipFile(file) as archive, archive.open(self.entry) as part:
            yield part

    def _read_start(self, size: int) -> bytes:
        with self._open() as part:
            return part.read(size)

    def is_empty(self) -> bool:
        return self.entry.file_size <= _START_BYTES and not re.search(
            rb"[<:](?:v|is|f)[\s>]", self._read_start(_START_BYTES)
        )

    def could_fill(self, cells: int) -> bool:
        """Tell whether a range of this many cells is in proportion to the XML."""
        return cells <= max(_MAX_DENSE_CELLS, self.entry.file_size // _MIN_BYTES_PER_CELL)

    def is_sparse(self) -> bool:
        """Tell whether stray cells lie so far out that calamine would hold a vast rectangle."""
        if self.entry.file_size <= PIECE_BYTES:
            cells = re.findall(rb"""r=["']([A-Z]+)(\d+)""", self._read_start(PIECE_BYTES))
        else:
            cells = re.findall(rb"""dimension ref=["']\w+:([A-Z]+)(\d+)""", self._read_start(_START_BYTES))
        if not cells:
            return False
        width = max(column_index(letters.decode()) for letters in {letters for letters, _ in cells}) + 1
        return not self.could_fill(width * int(cells[-1][1]))

    def pieces(self) -> Iterator[bytes]:
        """Cut the sheet into valid worksheets. Each but the first starts at a row that states its number."""
        with self._open() as part:
            held = [part.read(PIECE_BYTES)]
            wrapping = None
            while more := part.read(PIECE_BYTES):
                progress.report("progress.reading", part.tell() / self.entry.file_size)
                if (wrapping := wrapping or _wrapping(held[0])) and (row := re.search(_ROW_START, more)):
                    yield b"".join([*held, more[: row.start()], wrapping[1]])
                    held, more = [wrapping[0]], more[row.start() :]
                held.append(more)
            yield b"".join(held)
        progress.report("progress.working", None)


def _wrapping(piece: bytes) -> tuple[bytes, bytes] | None:
    """Return what must stand before and after some of the piece's rows to make a worksheet of them."""
    root = re.search(rb"(?s)(<([\w.-]+:|)worksheet\b[^>]*>).*?(<\2sheetData\b[^>]*>)", piece)
    return (root[1] + root[3], b"</%ssheetData></%sworksheet>" % (root[2], root[2])) if root else None


class Packer:
    """It makes a small workbook of any piece of a sheet, since calamine reads a sheet whole and on one core."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._strings: list[bytes] = []
        frame = io.BytesIO()
        with zipfile.ZipFile(frame, "w") as copy:
            for name in {name for name in archive.namelist() if re.search(_NEEDED_BY_SHEETS, name)}:
                content = archive.read(name)
                # Each workbook would read all of many shared strings again, so they move into their cells.
                if name.lower().endswith("sharedstrings.xml") and len(content) > _MAX_SHARED_STRINGS * PIECE_BYTES:
                    self._strings, content = _inline_strings(content), b"<sst></sst>"
                copy.writestr(name, content)
        self._frame = frame.getvalue()

    def frame(self) -> IO[bytes]:
        """Return the workbook without its sheets' cells."""
        return io.BytesIO(self._frame)

    def workbook(self, entry: str, piece: bytes) -> IO[bytes]:
        """Return an uncompressed workbook whose sheet holds only this piece."""
        if self._strings:
            parts = re.split(_REFERENCE, piece)
            parts[1::3] = map(b't="inlineStr"'.__add__, parts[1::3])
            parts[2::3] = map(self._strings.__getitem__, map(int, parts[2::3]))
            piece = b"".join(parts)
        with zipfile.ZipFile(book := self.frame(), "a") as copy:
            copy.writestr(entry, piece)
        book.seek(0)
        return book


def _inline_strings(table: bytes) -> list[bytes]:
    """Return each shared string as a cell would hold it."""
    root = re.search(rb"<([\w.-]+:|)sst\b", table)
    tag = (root[1] if root else b"") + b"si"
    table = re.sub(rb"<%s(?:\s[^>]*)?/>" % tag, b"<%s></is>" % tag, table)
    table = re.sub(rb"<%s\s[^>]*>" % tag, b"<%s>" % tag, table)
    table = table.replace(b"</%s>" % tag, b"</is>").replace(b"<%s>" % tag, b"\0<is>")
    return table[: table.rfind(b"</is>") + len(b"</is>")].split(b"\0")[1:]


def used_columns(pieces: Iterable[bytes]) -> tuple[list[int], list[int]]:
    """Return the columns of the table, and those that lie far beyond it."""
    letters = {match[1] for piece in pieces for match in re.finditer(_FILLED_CELL, piece)}
    used = sorted(column_index(name.decode()) for name in letters)
    near = next(
        (index for index, (left, right) in enumerate(pairwise(used), 1) if right - left > _MAX_COLUMN_GAP), len(used)
    )
    return used[:near], used[near:]


def split_into_bands(pieces: Iterable[bytes], width: int) -> Iterator[bytes]:
    """Yield worksheets that keep only the first `width` columns, each with rows that lie near each other."""
    height = max(1, _MAX_DENSE_CELLS // width)

    def keep_if_near(cell: re.Match[bytes]) -> bytes:
        return cell[0] if column_index(cell[1].decode()) < width else b""

    for whole in pieces:
        if not (wrapping := _wrapping(whole)):
            continue
        piece = re.sub(rb"(?s)%s.*?</(?:\w+:)?c>" % _FILLED_CELL, keep_if_near, whole)
        rows = groupby(re.finditer(_ROW_START, piece), key=lambda row: int(row[1]) // height)
        cuts = [*(next(band).start() for _, band in rows), piece.rfind(b"</", 0, piece.rfind(b"sheetData>"))]
        for start, stop in pairwise(cuts):
            yield wrapping[0] + piece[start:stop] + wrapping[1]
