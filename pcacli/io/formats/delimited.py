"""CSV and other delimited text, read one piece at a time so that memory stays flat."""

from __future__ import annotations

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from typing import IO, TYPE_CHECKING

import numpy as np

from pcacli import progress
from pcacli.errors import Error, Notice
from pcacli.io import size_limits
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.block import CellBlock
from pcacli.io.cells.objects import ObjectCells
from pcacli.io.cells.parser import Mark, Parser, guess_mark
from pcacli.io.cells.sheet import Sheet
from pcacli.io.encoding import detect_encoding, encoding_notices
from pcacli.io.formats import dialect
from pcacli.io.source import Content, Source, temp_copy_of
from pcacli.options import ReadOptions
from pcacli.parallel import map_ahead

if TYPE_CHECKING:
    from pcacli.io.formats.fast_csv import LineShape

SMALL_FILE_BYTES = 1_500_000  # Python reads a smaller file in less time than polars takes to load.
HEAD_BYTES, HEAD_LINES = 256_000, 8
PIECE_BYTES, PIECES_AHEAD = 5_000_000, 4
_START_BYTES = 4096  # These tell text from binary data.
_MIN_UTF16_ZERO_SHARE = 0.1
_MAX_CONTROLS, _MAX_CONTROL_SHARE = 4, 0.05
_FIRST_LINES, _LINE_START_LENGTH = 60, 2000  # The decimal mark is guessed from these.

Parsed = tuple[CellBlock, int]  # The block's rows count from 1, and the number is how many rows it spans.
MAX_OVERRUN = 5 * size_limits.LINE_BYTES  # `read_piece` looks this far beyond the size that it is asked for.
_GROWTH = 1 / 16
_LAST_ASCII = 127
_MIN_ASCII_RUN = 16  # Fewer ASCII bytes than this are not worth leaving undecoded.
_ASCII_COMPATIBLE = ("gb18030", "gbk", "gb2312", "cp1252")  # Here an ASCII byte that follows another is itself.


class TextFile:
    """It finds a file's encoding and separator from its head, and then reads it as a sheet."""

    def __init__(self, source: Source, reading: ReadOptions) -> None:
        self.source, self.reading = source, reading
        self.encoding, self.separator = reading.encoding, reading.sep
        self.notices: list[Notice] = []
        with self._translating_errors():
            self.content = self._byte_content()
            self.is_small = self.content.size <= SMALL_FILE_BYTES
            raw = self._read_head()
            self.head_bytes, self.head = len(raw), to_utf8(raw, self.encoding)
            if stated := re.match(rb'"?sep=([ -~\t])"?\1*\r?\n', self.head):
                self.separator, self.head = self.separator or stated[1].decode(), self.head[stated.end() :]
            text = self.head.decode()
        self._check_is_table(text)
        self.separator = self.separator or dialect.find_separator(text)
        lines = text.split("\n", _FIRST_LINES)[:_FIRST_LINES]
        if max(line.count(self.separator) for line in lines) > size_limits.COLUMNS:
            raise Error("too-many-columns", file=source.name, most=size_limits.COLUMNS)
        self.guessed_mark = guess_mark(reading, self._first_cells(lines), self.separator)

    def sheet(self, mark: Mark | None = None) -> Sheet:
        parser = Parser(self.reading, mark or self.guessed_mark)
        with self._translating_errors():
            is_regular = not self.is_small and dialect.quote_state(self.head, self.separator) == "closed"
            head, n_rows = self._parse(self.head, is_regular, parser, None)
        rest = None if self.is_small else partial(self._read_rest, parser, head, n_rows)
        return Sheet("", parser, head, rest, self.sheet, self.separator, notices=self.notices)

    @contextmanager
    def _translating_errors(self, rows_before: int = 0) -> Iterator[None]:
        """Turn a failure to decode or split the file into an error for the user."""
        try:
            with self.source.failing_as("unreadable"), self.source.failing_as("bad-encoding", UnicodeError):
                yield
        except _LineTooLong:
            raise Error("line-too-long", file=self.source.name, most=size_limits.LINE_BYTES // 2**20) from None
        except dialect.UnclosedQuote as fault:
            raise Error("unclosed-quote", file=self.source.name, row=rows_before + fault.row) from None

    def _byte_content(self) -> Content:
        """Copy a UTF-16 or UTF-32 file as UTF-8, since its line ends cannot be found among its bytes."""
        start = self.source.start(_START_BYTES)
        has_zeros = start.count(b"\0") > _MIN_UTF16_ZERO_SHARE * len(start)
        if has_zeros or start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            self._detect_encoding(start)
        if not self.encoding.startswith(("utf-16", "utf-32")):
            return self.source.content
        wide, self.encoding = self.encoding, "utf-8"
        return temp_copy_of(self._recode(wide))

    def _recode(self, encoding: str) -> Iterator[bytes]:
        with self._translating_errors(), io.TextIOWrapper(self.source.whole().open(), encoding, newline="") as text:
            yield from (part.encode() for part in iter(partial(text.read, PIECE_BYTES), ""))

    def _read_head(self) -> bytes:
        wanted = max(HEAD_LINES, self.reading.head_reach)
        with self.content.open() as file:
            raw = file.read() if self.is_small else read_piece(file, 0, HEAD_BYTES, self.separator)[0]
            while len(raw) < min(self.content.size, size_limits.LINE_BYTES) and (lines := _count_lines(raw)) < wanted:
                raw = read_piece(file, 0, min(len(raw) * wanted // lines, size_limits.LINE_BYTES), self.separator)[0]
        if not raw.isascii():
            self._detect_encoding(raw)
        return raw

    def _detect_encoding(self, sample: bytes) -> None:
        if self.encoding:
            return
        if not (detected := detect_encoding(sample)):
            raise Error("not-text", file=self.source.name)
        self.encoding = detected
        self.notices += encoding_notices(detected)

    def _check_is_table(self, text: str) -> None:
        start = text[:_START_BYTES].lstrip().lower()
        if len(re.findall("[\x00-\x08\x0e-\x19]", start)) > _MAX_CONTROLS + _MAX_CONTROL_SHARE * len(start):
            raise Error("not-text", file=self.source.name)
        if self.source.is_model:
            raise Error("model-as-data", file=self.source.name)
        if re.match(r'<(!doctype|html|table|meta|head|\?xml)|%pdf|(\[\s*)?\{\s*"', start):
            raise Error("not-a-table-format", file=self.source.name)

    def _first_cells(self, lines: list[str]) -> list[str]:
        """Split the first lines roughly, which is enough to guess the decimal mark."""
        starts = [line[:_LINE_START_LENGTH].split('"') for line in lines]
        quoted = chain.from_iterable(parts[1::2] for parts in starts)
        return [*quoted, *(cell for parts in starts for part in parts[::2] for cell in part.split(self.separator))]

    def _parse(self, piece: bytes, is_regular: bool, parser: Parser, shape: LineShape | None) -> Parsed:
        if is_regular:
            from pcacli.io.formats import fast_csv

            if parsed := fast_csv.parse(piece, self.separator, parser, shape):
                return parsed
        return parse_slowly(piece, self.separator, parser)

    def _read_pieces(self, file: IO[bytes]) -> Iterator[tuple[bytes, bool]]:
        offset = self.head_bytes
        while True:
            is_complete = self.content.wait_for(offset + PIECE_BYTES + MAX_OVERRUN)
            if offset >= (size := self.content.size):
                return
            progress.report("progress.reading", offset / size if is_complete else None)
            raw, is_regular = read_piece(file, offset, PIECE_BYTES, self.separator)
            if not (self.encoding or raw.isascii()):
                self._detect_encoding(raw)
            offset += len(raw) or size
            yield raw, is_regular

    def _read_rest(self, parser: Parser, head: CellBlock, rows_before: int) -> Iterator[CellBlock]:
        from threadpoolctl import threadpool_limits

        from pcacli.io.formats.fast_csv import LineShape

        shape = LineShape(head.width, _text_columns(head))

        def parse(piece: tuple[bytes, bool]) -> Parsed:
            return self._parse(to_utf8(piece[0], self.encoding), piece[1], parser, shape)

        self.source.check_unchanged()
        # Parsing runs ahead on the other cores, which BLAS's threads would otherwise compete for.
        with self.content.open() as file, threadpool_limits(1):
            results = map_ahead(parse, self._read_pieces(file), PIECES_AHEAD)
            while True:
                with self._translating_errors(rows_before):
                    if not (parsed := next(results, None)):
                        break
                block, n_rows = parsed
                block.rows, rows_before = block.rows + rows_before, rows_before + n_rows
                shape = shape._replace(texts=shape.texts | _text_columns(block))
                yield block
        progress.report("progress.working", None)


def parse_slowly(piece: bytes, separator: str, parser: Parser) -> Parsed:
    """Parse a piece with the reference reader, which every fast path must agree with."""
    lines = dialect.split_rows(piece.decode(), separator)
    rows = np.array([number for number, line in enumerate(lines, 1) if line], np.intp)
    return ObjectCells.of(rows, [line for line in lines if line]).block(parser), len(lines)


def _text_columns(block: CellBlock) -> frozenset[int]:
    """Find the columns that polars cannot read as numbers. The block's lower half is past any header."""
    lower = block.types[len(block) // 2 :, block.non_plain_columns]
    is_text = ct.is_in(lower, range(ct.WITH_UNIT.start, ct.GAPS.start)).any(axis=0)
    return frozenset(block.non_plain_columns[is_text].tolist())


def _count_lines(raw: bytes) -> int:
    return raw.count(b"\n") or raw.count(b"\r") or 1


class _LineTooLong(Exception):
    """A line or a quoted cell goes on past the limit."""


def read_piece(file: IO[bytes], offset: int, size: int, separator: str) -> tuple[bytes, bool]:
    """Read about `size` bytes, up to a line's end outside any quotes. Also tell whether all its quotes are regular."""
    while True:
        file.seek(offset + size)
        rest = file.readline(size_limits.LINE_BYTES)
        if not rest.endswith(b"\n") and b"\r" in rest[:-1]:
            rest = rest[: rest.index(b"\r") + 1]
        elif len(rest) == size_limits.LINE_BYTES:
            raise _LineTooLong
        file.seek(offset)
        raw = file.read(size + len(rest))
        if (quotes := dialect.quote_state(raw, separator)) != "open" or not rest:
            return raw, quotes == "closed"
        if size > 2 * size_limits.LINE_BYTES:
            raise _LineTooLong
        # The cell most likely closes within a line or two; if not, the steps grow.
        size += len(rest) + int(_GROWTH * size)


def to_utf8(raw: bytes, encoding: str) -> bytes:
    """Convert a piece to UTF-8 with plain line ends and no byte-order mark."""
    if encoding not in ("", "utf-8") and not raw.isascii():
        raw = (
            _recode_non_ascii(raw, encoding)
            if encoding in _ASCII_COMPATIBLE and b"\0" not in raw
            else raw.decode(encoding).encode()
        )
    if codecs.BOM_UTF8[:1] in raw:  # Files that were joined end to end each bring their own.
        raw = raw.replace(codecs.BOM_UTF8, b"")
    if b"\r" in raw:
        data = np.frombuffer(raw, np.uint8)
        if raw.endswith(b"\r") or (data[np.flatnonzero(data == ord("\r")) + 1] != ord("\n")).any():
            raw = re.sub(rb"\r+\n", b"\n", raw).replace(b"\r", b"\n")
    return raw


def _recode_non_ascii(raw: bytes, encoding: str) -> bytes:
    """Decode only the stretches that are not ASCII. In a table of numbers, that is six times as fast."""
    high = np.flatnonzero(np.frombuffer(raw, np.uint8) > _LAST_ASCII)
    breaks = np.flatnonzero(np.diff(high) > _MIN_ASCII_RUN)
    starts, stops = high[np.r_[0, breaks + 1]].tolist(), (high[np.r_[breaks, -1]] + 2).tolist()
    stretches = b"\0".join([raw[start:stop] for start, stop in zip(starts, stops, strict=True)])
    spliced = io.BytesIO()
    spliced.write(raw[: starts[0]])
    decoded = stretches.decode(encoding).encode().split(b"\0")
    for stretch, stop, following in zip(decoded, stops, [*starts[1:], len(raw)], strict=True):
        spliced.write(stretch + raw[stop:following])
    return spliced.getvalue()
