"""A long xlsx sheet as many short workbooks, because calamine reads a sheet on one core and holds all of it."""

import io
import re
import zipfile
from typing import IO

from pcacli.io.formats.workbook import xlsx

_NEEDED_BY_SHEETS = r"(?i)(workbook|styles|sharedstrings)[^/]*$|^_rels/|^\[content_types"
_MANY_STRINGS = 1 / 8  # of a piece's size
_REFERENCE = (
    rb"""t=["']s["']([^<>]*+(?<!/)>\s*(?:<(?:\w+:)?f\b[^>]*>(?:[^<]*</[\w:]+>)?\s*)?)"""
    rb"<(?:\w+:)?v\b[^>]*>([0-9]+)</[\w:]+>"
)


class Packer:
    """Makes a workbook of any piece of a sheet."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._strings: list[bytes] = []
        frame = io.BytesIO()
        with zipfile.ZipFile(frame, "w") as copy:
            for name in {name for name in archive.namelist() if re.search(_NEEDED_BY_SHEETS, name)}:
                content = archive.read(name)
                # Each workbook would read all of many shared strings again, so they move into their cells.
                if name.lower().endswith("sharedstrings.xml") and len(content) > _MANY_STRINGS * xlsx.PIECE_BYTES:
                    self._strings, content = _inline(content), b"<sst></sst>"
                copy.writestr(name, content)
        self._frame = frame.getvalue()

    def frame(self) -> IO[bytes]:
        """The workbook without its sheets' cells."""
        return io.BytesIO(self._frame)

    def workbook(self, entry: str, piece: bytes) -> IO[bytes]:
        """Uncompressed, and with only this piece for the sheet."""
        if self._strings:
            parts = re.split(_REFERENCE, piece)
            parts[1::3] = map(b't="inlineStr"'.__add__, parts[1::3])
            parts[2::3] = map(self._strings.__getitem__, map(int, parts[2::3]))
            piece = b"".join(parts)
        with zipfile.ZipFile(book := self.frame(), "a") as copy:
            copy.writestr(entry, piece)
        book.seek(0)
        return book


def _inline(table: bytes) -> list[bytes]:
    """Each shared string as a cell would hold it."""
    root = re.search(rb"<([\w.-]+:|)sst\b", table)
    tag = (root[1] if root else b"") + b"si"
    table = re.sub(rb"<%s(?:\s[^>]*)?/>" % tag, b"<%s></is>" % tag, table)
    table = re.sub(rb"<%s\s[^>]*>" % tag, b"<%s>" % tag, table)
    table = table.replace(b"</%s>" % tag, b"</is>").replace(b"<%s>" % tag, b"\0<is>")
    return table[: table.rfind(b"</is>") + len(b"</is>")].split(b"\0")[1:]
