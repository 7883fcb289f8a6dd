"""A long xlsx sheet as many short workbooks, because calamine reads a sheet on one core and holds all of it."""

import io
import re
import zipfile
from typing import IO

from pcacli.readers import xlsx

_NEEDED_BY_SHEETS = r"(?i)(workbook|styles|sharedstrings)[^/]*$|^_rels/|^\[content_types"
_STRING = rb"(?s)<(?:\w+:)?si\b[^>]*?(?:/>|>([^<]*(?:<(?!/(?:\w+:)?si>)[^<]*)*))"
_REFERENCE = (
    rb"""t=["']s["']([^<>]*+(?<!/)>\s*(?:<(?:\w+:)?f\b[^>]*>(?:[^<]*</[\w:]+>)?\s*)?)"""
    rb"<(?:\w+:)?v\b[^>]*>([0-9]+)</[\w:]+>"
)


class Packer:
    def __init__(self, part: xlsx.SheetPart) -> None:
        self.name = part.entry.filename
        self.strings: list[bytes] = []
        frame = io.BytesIO()
        with zipfile.ZipFile(part.path) as archive, zipfile.ZipFile(frame, "w") as copy:
            for name in {*archive.namelist()} - {self.name}:
                if re.search(_NEEDED_BY_SHEETS, name):
                    content = archive.read(name)
                    # Each workbook would read all of many shared strings again, so they move into their cells.
                    if name.lower().endswith("sharedstrings.xml") and len(content) > xlsx.PIECE_BYTES // 8:
                        self.strings, content = (
                            [b"<is>%s</is>" % each for each in re.findall(_STRING, content)],
                            b"<sst></sst>",
                        )
                    copy.writestr(name, content)
        self.frame = frame.getvalue()

    def workbook(self, piece: bytes) -> IO[bytes]:
        """Uncompressed, and with only this piece for the sheet."""
        if self.strings:
            parts = re.split(_REFERENCE, piece)
            parts[1::3] = map(b't="inlineStr"'.__add__, parts[1::3])
            parts[2::3] = map(self.strings.__getitem__, map(int, parts[2::3]))
            piece = b"".join(parts)
        book = io.BytesIO(self.frame)
        with zipfile.ZipFile(book, "a") as copy:
            copy.writestr(self.name, piece)
        book.seek(0)
        return book
