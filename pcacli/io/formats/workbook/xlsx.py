"""An xlsx sheet's own XML: its rows in pieces, and what calamine does not say of it."""

from __future__ import annotations

import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO
from xml.parsers import expat

import numpy as np

from pcacli import progress
from pcacli.io.cells.places import column_of
from pcacli.io.source import Content

Merge = tuple[tuple[int, int], tuple[int, int]]

PIECE_BYTES = 2_000_000
CELLS_HELD_DENSE = 2_000_000
_FEWEST_BYTES_A_CELL = 4
_START_BYTES = 65_536
_WIDEST = 16_384
ROW_START = rb"""<(?:\w+:)?row\s(?:[^>]*\s)?r=["'](\d+)"""
FILLED_CELL = rb"""<(?:\w+:)?c\s(?:[^>]*\s)?r=["']([A-Z]+)(\d+)[^>]*(?<!/)>(?!\s*</)"""
_MERGE = rb"""mergeCell\s[^>]*?ref=["']([A-Z]+)(\d+):([A-Z]+)(\d+)"""
_FORMULA = rb"<(?:\w+:)?c(\s[^>]*)>\s*<(?:\w+:)?f\b[^>]*?(?:/>|>([^<]*)</(?:\w+:)?f>)\s*(?:<(?:\w+:)?v\b[^>]*>([^<]*))?"
_HIDDEN = rb"""hidden=["'](?:1|true)["']"""


def parts(content: Content, archive: zipfile.ZipFile) -> dict[str, SheetPart]:
    """By the sheet's name. None for a workbook that is not an xlsx or xlsm file."""
    if not {"xl/workbook.xml", "xl/_rels/workbook.xml.rels"} <= set(archive.namelist()):
        return {}
    book, links = archive.read("xl/workbook.xml"), archive.read("xl/_rels/workbook.xml.rels")
    targets = {link["Id"]: link["Target"] for link in _elements(links, "Relationship")}
    entries, found = {entry.filename: entry for entry in archive.infolist()}, {}
    for sheet in _elements(book, "sheet"):
        target = next((targets.get(value, "") for key, value in sheet.items() if key.endswith(":id")), "")
        if entry := entries.get(target[1:] if target.startswith("/") else f"xl/{target}"):
            found[sheet["name"]] = SheetPart(content, entry, b'fullCalcOnLoad="1"' in book)
    return found


def _elements(xml: bytes, tag: str) -> list[dict[str, str]]:
    """The attributes of each. expat alone loads in a tenth of ElementTree's time."""
    found: list[tuple[str, dict[str, str]]] = []
    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda name, attributes: found.append((name, attributes))
    parser.Parse(xml, True)
    return [attributes for name, attributes in found if name.rpartition(":")[2] == tag]


def _attribute(tag: bytes, name: bytes) -> bytes:
    found = re.search(rb"""\s%s=["']([^"']*)""" % name, tag)
    return found[1] if found else b""


class Markings:
    """What a sheet's XML says beyond its values."""

    def __init__(self, asks_to_calculate: bool = False) -> None:
        self.merges: list[Merge] = []
        self.hidden_columns: set[int] = set()
        self.hidden_rows: list[int] = []
        self._valueless: dict[tuple[int, int], str] = {}
        # Some libraries store 0 for every formula and leave the calculating to Excel.
        self._zeros: dict[tuple[int, int], str] | None = {} if asks_to_calculate else None

    @property
    def uncalculated(self) -> dict[tuple[int, int], str]:
        """The formulas, by row number and column."""
        return self._valueless | (self._zeros or {})

    def add(self, piece: bytes) -> bytes:
        if b"mergeCell" in (end := piece[piece.rfind(b"sheetData>") :]):
            for left, top, right, bottom in re.findall(_MERGE, end):
                corners = (int(top) - 1, column_of(left.decode())), (int(bottom) - 1, column_of(right.decode()))
                self.merges.append(corners)
        has_formulas, may_hide = _letters_that_tell(piece)
        if has_formulas:
            self._add_formulas(piece)
        if may_hide:
            self._add_hidden(piece)
        return piece

    def _add_formulas(self, piece: bytes) -> None:
        for attributes, formula, value in re.findall(_FORMULA, piece):
            if value == b"0" and self._zeros is not None:
                found = self._zeros
            elif value or _attribute(attributes, b"t") in (b"str", b"inlineStr"):
                self._zeros = None
                continue
            else:
                found = self._valueless
            if place := re.fullmatch("([A-Z]+)([0-9]+)", _attribute(attributes, b"r").decode()):
                found[int(place[2]), column_of(place[1])] = "=" + formula.decode(errors="replace")

    def _add_hidden(self, piece: bytes) -> None:
        for found in re.finditer(_HIDDEN, piece):
            tag = piece[piece.rfind(b"<", 0, found.start()) : piece.find(b">", found.end())]
            name = tag.split()[0].lstrip(b"<").rpartition(b":")[2]
            if name == b"col":
                last = min(int(_attribute(tag, b"max")), _WIDEST)
                self.hidden_columns.update(range(int(_attribute(tag, b"min")) - 1, last))
            elif name == b"row" and (row := _attribute(tag, b"r")):
                self.hidden_rows.append(int(row))


def _letters_that_tell(piece: bytes) -> tuple[bool, bool]:
    """Whether it has `<f` and `dd`: several times as fast as searching the bytes for a formula and for `hidden`."""
    data = np.frombuffer(piece, np.uint8)
    places = np.flatnonzero((data[1:] | 2) == ord("f"))  # d and f differ in one bit
    letters, before = data[places + 1], data[places]
    opens_a_tag = (before == ord("<")) | (before == ord(":"))
    return bool(((letters == ord("f")) & opens_a_tag).any()), bool(((letters == ord("d")) & (before == letters)).any())


class SheetPart:
    """One worksheet's entry in the archive."""

    def __init__(self, content: Content, entry: zipfile.ZipInfo, asks_to_calculate: bool) -> None:
        self.content, self.entry, self.asks_to_calculate = content, entry, asks_to_calculate

    @contextmanager
    def _opened(self) -> Iterator[IO[bytes]]:
        with self.content.open() as file, zipfile.ZipFile(file) as archive, archive.open(self.entry) as part:
            yield part

    def _start(self, size: int) -> bytes:
        with self._opened() as part:
            return part.read(size)

    def is_empty(self) -> bool:
        return self.entry.file_size <= _START_BYTES and not re.search(
            rb"[<:](?:v|is|f)[\s>]", self._start(_START_BYTES)
        )

    def could_fill(self, cells: int) -> bool:
        """Whether a range of this many cells is in proportion to the XML."""
        return cells <= max(CELLS_HELD_DENSE, self.entry.file_size // _FEWEST_BYTES_A_CELL)

    def is_sparse(self) -> bool:
        """Whether stray cells lie so far out that calamine would hold a vast rectangle."""
        if self.entry.file_size <= PIECE_BYTES:
            places = re.findall(rb"""r=["']([A-Z]+)(\d+)""", self._start(PIECE_BYTES))
        else:
            places = re.findall(rb"""dimension ref=["']\w+:([A-Z]+)(\d+)""", self._start(_START_BYTES))
        if not places:
            return False
        width = max(column_of(letters.decode()) for letters in {letters for letters, _ in places}) + 1
        return not self.could_fill(width * int(places[-1][1]))

    def pieces(self) -> Iterator[bytes]:
        """Whole worksheets. Each but the first starts at a row that states its number."""
        with self._opened() as part:
            held = [part.read(PIECE_BYTES)]
            wrapping = None
            while more := part.read(PIECE_BYTES):
                progress.report("progress.reading", part.tell() / self.entry.file_size)
                if (wrapping := wrapping or wrapping_of(held[0])) and (row := re.search(ROW_START, more)):
                    yield b"".join([*held, more[: row.start()], wrapping[1]])
                    held, more = [wrapping[0]], more[row.start() :]
                held.append(more)
            yield b"".join(held)
        progress.report("progress.working", None)


def wrapping_of(piece: bytes) -> tuple[bytes, bytes] | None:
    """What must stand before and after some of its rows, to make a worksheet of them."""
    root = re.search(rb"(?s)(<([\w.-]+:|)worksheet\b[^>]*>).*?(<\2sheetData\b[^>]*>)", piece)
    return (root[1] + root[3], b"</%ssheetData></%sworksheet>" % (root[2], root[2])) if root else None
