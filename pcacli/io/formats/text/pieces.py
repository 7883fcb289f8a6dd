"""A text file's bytes in pieces that end with a row, as UTF-8 with plain line ends."""

import codecs
import io
import re
from typing import IO

import numpy as np

from pcacli.io import limits
from pcacli.io.formats.text.dialect import quoting

FURTHEST = 5 * limits.LINE_BYTES  # that `cut` looks beyond the size asked for
_GROWTH = 1 / 16
_LAST_ASCII = 127
_SHORTEST_SKIP = 16  # bytes of ASCII, that are worth leaving undecoded
_SPLICED = ("gb18030", "gbk", "gb2312", "cp1252")  # in these, an ASCII byte after an ASCII byte is itself


class LineTooLong(Exception):
    """A line or a quoted cell goes on past the limit."""


def cut(file: IO[bytes], offset: int, size: int, separator: str) -> tuple[bytes, bool]:
    """About `size` bytes that end with a line and not inside a quoted cell, and whether its quotes are regular."""
    while True:
        file.seek(offset + size)
        rest = file.readline(limits.LINE_BYTES)
        if not rest.endswith(b"\n") and b"\r" in rest[:-1]:
            rest = rest[: rest.index(b"\r") + 1]
        elif len(rest) == limits.LINE_BYTES:
            raise LineTooLong
        file.seek(offset)
        raw = file.read(size + len(rest))
        if (quotes := quoting(raw, separator)) != "open" or not rest:
            return raw, quotes == "closed"
        if size > 2 * limits.LINE_BYTES:
            raise LineTooLong
        # The cell most likely closes within a line or two; if not, the steps grow.
        size += len(rest) + int(_GROWTH * size)


def is_ascii(raw: bytes) -> bool:
    """Quicker than `bytes.isascii`, and other threads run meanwhile."""
    return bool(np.frombuffer(raw, np.uint8).max(initial=0) <= _LAST_ASCII)


def as_utf8(raw: bytes, encoding: str) -> bytes:
    if encoding not in ("", "utf-8") and not is_ascii(raw):
        raw = _spliced(raw, encoding) if encoding in _SPLICED and b"\0" not in raw else raw.decode(encoding).encode()
    if codecs.BOM_UTF8[:1] in raw:  # files that were joined end to end each bring their own
        raw = raw.replace(codecs.BOM_UTF8, b"")
    if b"\r" in raw:
        data = np.frombuffer(raw, np.uint8)
        if raw.endswith(b"\r") or (data[np.flatnonzero(data == ord("\r")) + 1] != ord("\n")).any():
            raw = re.sub(rb"\r+\n", b"\n", raw).replace(b"\r", b"\n")
    return raw


def _spliced(raw: bytes, encoding: str) -> bytes:
    """Decode only the stretches that are not ASCII: in a table of numbers, that is six times as fast."""
    high = np.flatnonzero(np.frombuffer(raw, np.uint8) > _LAST_ASCII)
    breaks = np.flatnonzero(np.diff(high) > _SHORTEST_SKIP)
    starts, stops = high[np.r_[0, breaks + 1]].tolist(), (high[np.r_[breaks, -1]] + 2).tolist()
    stretches = b"\0".join([raw[start:stop] for start, stop in zip(starts, stops, strict=True)])
    spliced = io.BytesIO()
    spliced.write(raw[: starts[0]])
    decoded = stretches.decode(encoding).encode().split(b"\0")
    for stretch, stop, following in zip(decoded, stops, [*starts[1:], len(raw)], strict=True):
        spliced.write(stretch + raw[stop:following])
    return spliced.getvalue()
