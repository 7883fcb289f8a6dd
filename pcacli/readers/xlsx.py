"""An xlsx sheet's own XML: its rows in pieces, and its extent, merged cells and uncalculated formulas."""

from __future__ import annotations

import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

from pcacli import progress
from pcacli.readers.block import column_of

Merge = tuple[tuple[int, int], tuple[int, int]]

PIECE_BYTES = 2_000_000
_CELLS_HELD_DENSE = 2_000_000
_MERGE = rb'mergeCell ref="([A-Z]+)(\d+):([A-Z]+)(\d+)"'
_FORMULA = (
    rb'c r="([A-Z]+)(\d+)"([^>]*)>\s*<(?:\w+:)?f\b[^>]*?(?:/>|>([^<]*)</(?:\w+:)?f>)\s*'
    rb"(?:<(?:\w+:)?v>([^<]*))?"
)


class SheetPart:
    """Its merged cells and uncalculated formulas are known once it has been read, by `scan` or `pieces`."""

    def __init__(self, path: Path, entry: zipfile.ZipInfo, asks_to_calculate: bool) -> None:
        self.path, self.entry = path, entry
        self.merges: list[Merge] = []
        self.uncalculated: dict[tuple[int, int], str] = {}  # by row number and column
        # Some libraries store 0 for every formula and leave the calculating to Excel.
        self._zeros: dict[tuple[int, int], str] | None = {} if asks_to_calculate else None

    @staticmethod
    def find(path: Path, name: str) -> SheetPart | None:
        """None for a workbook that is not an xlsx or xlsm file."""
        with suppress(zipfile.BadZipFile, KeyError, StopIteration), zipfile.ZipFile(path) as archive:
            book = archive.read("xl/workbook.xml")
            sheets = ElementTree.fromstring(book).iterfind("{*}sheets/*")
            sheet = next(each for each in sheets if each.get("name") == name)
            link = next(value for key, value in sheet.items() if key.endswith("}id"))
            links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
            target = next(each.attrib["Target"] for each in links if each.get("Id") == link)
            entry = archive.getinfo(target[1:] if target.startswith("/") else f"xl/{target}")
            return SheetPart(path, entry, b'fullCalcOnLoad="1"' in book)
        return None

    def could_fill(self, cells: int) -> bool:
        """Whether a range of this many cells is in proportion to the XML."""
        return cells <= max(_CELLS_HELD_DENSE, self.entry.file_size // 4)

    def is_sparse(self) -> bool:
        small = self.entry.file_size <= PIECE_BYTES
        with zipfile.ZipFile(self.path) as archive, archive.open(self.entry) as part:
            start = part.read(-1 if small else 4096)
        places = re.findall(rb' r="([A-Z]+)(\d+)"' if small else rb'dimension ref="\w+:([A-Z]+)(\d+)"', start)
        if not places:
            return False
        width = max(column_of(letters.decode()) for letters in {letters for letters, _ in places}) + 1
        return not self.could_fill(width * int(places[-1][1]))

    def scan(self) -> None:
        for _ in self.pieces():
            pass

    def pieces(self) -> Iterator[bytes]:
        """Whole worksheets. Each but the first starts at a row that states its number."""
        with zipfile.ZipFile(self.path) as archive, archive.open(self.entry) as part:
            held = [part.read(PIECE_BYTES)]
            root = re.search(rb"(?s)(<([\w.-]+:|)worksheet\b[^>]*>).*?(<\2sheetData\b[^>]*>)", held[0])
            opening, prefix = (root[1] + root[3], root[2]) if root else (b"", b"")
            while more := part.read(PIECE_BYTES):
                progress.report("progress.reading", part.tell() / self.entry.file_size)
                if root and (cut := more.find(b'<%srow r="' % prefix)) >= 0:
                    yield self._scanned(
                        b"".join([*held, more[:cut], b"</%ssheetData></%sworksheet>" % (prefix, prefix)])
                    )
                    held, more = [opening], more[cut:]
                held.append(more)
            yield self._scanned(b"".join(held))
        self.uncalculated |= self._zeros or {}
        progress.report("progress.working", None)

    def _scanned(self, piece: bytes) -> bytes:
        for left, top, right, bottom in re.findall(_MERGE, piece[piece.rfind(b"sheetData>") :]):
            self.merges.append(((int(top) - 1, column_of(left.decode())), (int(bottom) - 1, column_of(right.decode()))))
        for letters, row, attributes, formula, value in re.findall(_FORMULA, piece) if _has_formulas(piece) else ():
            if value == b"0" and self._zeros is not None:
                found = self._zeros
            elif value or b't="str"' in attributes or b't="inlineStr"' in attributes:
                self._zeros = None
                continue
            else:
                found = self.uncalculated
            found[int(row), column_of(letters.decode())] = "=" + formula.decode(errors="replace")
        return piece


def _has_formulas(piece: bytes) -> bool:
    """Several times as fast as a search of the bytes, in which `<` is everywhere."""
    data = np.frombuffer(piece, np.uint8)
    before = data[np.flatnonzero(data[1:] == ord("f"))]
    return bool(((before == ord("<")) | (before == ord(":"))).any())
