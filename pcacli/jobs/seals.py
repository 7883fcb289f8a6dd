"""A seal says that pcacli wrote a file, and that nobody has changed it since.

It is a checksum of all that precedes it, put last in the file, where the format lets a reader pass over it.
"""

import os
import re
import struct
import zlib
from pathlib import Path
from typing import IO

_WORDS = b"Written by pcacli, checksum "
_WORDS_LENGTH = len(_WORDS) + 8
_PNG_TEXT = b"tEXtComment\0"
_PNG_END = b"\0\0\0\0IEND\xaeB`\x82"
_TAIL = 200  # bytes, which hold any seal and what follows it
_PIECE = 2**18

_COMMENTS = {"md": (b"<!-- ", b" -->\n"), "html": (b"<!-- ", b" -->\n"), "svg": (b"<!-- ", b" -->\n")}
_COMMENTS |= {"latex": (b"% ", b"\n"), "tiff": (b"", b"")}
_IN_WORDS = re.compile(_WORDS + rb"(\w{8})(?: -->|\nstartxref\n\d+\n%%EOF|.{8}IEND.{4})?\s*\Z", re.DOTALL)
# JSON and plain text have no comments. Their checksum is a blank last line, with a space for 0 and a tab for 1.
_IN_BLANKS = re.compile(rb"([ \t]{32})[\r\n]*\Z")
_TO_BLANKS, _FROM_BLANKS = bytes.maketrans(b"01", b" \t"), bytes.maketrans(b" \t", b"01")


def seal(path: Path, format: str) -> None:
    """Seal a finished file of any format but CSV and TSV, in which there is no room."""
    with path.open("r+b") as file:
        if format in ("json", "table"):
            checksum = _checksum(file, file.seek(0, os.SEEK_END))
            file.write(f"{checksum:032b}\n".encode().translate(_TO_BLANKS))
        elif format in ("xlsx", "docx"):
            # A zip archive ends with its comment's length, which was 0. Office drops the comment on saving.
            file.seek(-2, os.SEEK_END)
            _add_words(file, struct.pack("<H", _WORDS_LENGTH))
        elif format == "png":
            file.seek(-len(_PNG_END), os.SEEK_END)
            words = _add_words(file, struct.pack(">I", len(b"Comment\0") + _WORDS_LENGTH) + _PNG_TEXT)
            file.write(struct.pack(">I", zlib.crc32(_PNG_TEXT + words)) + _PNG_END)
        elif format == "pdf":
            ending = b"".join(_tail(file).rpartition(b"startxref")[1:])
            file.seek(-len(ending), os.SEEK_END)
            _add_words(file, b"% ")
            file.write(b"\n" + ending)
        else:
            opening, closing = _COMMENTS[format]
            file.seek(0, os.SEEK_END)
            _add_words(file, opening)
            file.write(closing)


def is_sealed(path: Path) -> bool:
    with path.open("rb") as file:
        tail = _tail(file)
        if found := _IN_WORDS.search(tail):
            stated = found[1]
        elif found := _IN_BLANKS.search(tail):
            stated = b"%08x" % int(found[1].translate(_FROM_BLANKS), 2)
        else:
            return False
        return stated == b"%08x" % _checksum(file, file.tell() - len(tail) + found.start())


def _add_words(file: IO[bytes], opening: bytes) -> bytes:
    file.write(opening)
    words = _WORDS + b"%08x" % _checksum(file, file.tell())
    file.write(words)
    return words


def _tail(file: IO[bytes]) -> bytes:
    file.seek(max(0, file.seek(0, os.SEEK_END) - _TAIL))
    return file.read()


def _checksum(file: IO[bytes], end: int) -> int:
    """Of the bytes before `end`, where it leaves the file. Text counts the same whatever its lines end with."""
    checksum = 0
    file.seek(0)
    while piece := file.read(min(_PIECE, end - file.tell())):
        if b"\r" in piece and b"\0" not in piece:
            if piece.endswith(b"\r") and file.tell() < end:
                piece += file.read(1)
            piece = piece.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        checksum = zlib.crc32(piece, checksum)
    return checksum
