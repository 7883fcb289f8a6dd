"""CSV and other delimited text, read a piece at a time."""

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
from pcacli.io import limits
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.block import CellBlock
from pcacli.io.cells.marks import first_guess
from pcacli.io.cells.objects import ObjectCells
from pcacli.io.cells.parser import Mark, Parser
from pcacli.io.cells.sheet import Sheet
from pcacli.io.encoding import detect_encoding, encoding_notices
from pcacli.io.formats.text import dialect, pieces
from pcacli.io.source import Content, Source, copied
from pcacli.options import ReadOptions
from pcacli.parallel import ahead

if TYPE_CHECKING:
    from pcacli.io.formats.text.typed import Shape

SMALL_FILE = 1_500_000  # below this, Python reads the file before polars has loaded
HEAD_BYTES, HEAD_LINES = 256_000, 8
PIECE_BYTES, PIECES_AHEAD = 5_000_000, 4
_START_BYTES = 4096  # that tell text from what is none
_ZEROS_IN_UTF16 = 0.1  # of its bytes, at least
_STRAY_CONTROLS, _CONTROLS_IN_TEXT = 4, 0.05  # so many, and this share of its characters
_FIRST_LINES, _START_OF_A_LINE = 60, 2000  # from which the decimal mark is guessed

Parsed = tuple[CellBlock, int]  # a block whose rows count from 1, and how many rows it spans


class TextFile:
    """A file's encoding, separator and head."""

    def __init__(self, source: Source, reading: ReadOptions) -> None:
        self.source, self.reading = source, reading
        self.encoding, self.separator = reading.encoding, reading.sep
        self.notices: list[Notice] = []
        with self._explaining():
            self.content = self._with_plain_line_ends()
            self.is_small = self.content.size <= SMALL_FILE
            raw = self._raw_head()
            self.head_bytes, self.head = len(raw), pieces.as_utf8(raw, self.encoding)
            if stated := re.match(rb'"?sep=([ -~\t])"?\1*\r?\n', self.head):
                self.separator, self.head = self.separator or stated[1].decode(), self.head[stated.end() :]
            text = self.head.decode()
        self._refuse_what_is_no_table(text)
        self.separator = self.separator or dialect.find_separator(text)
        lines = text.split("\n", _FIRST_LINES)[:_FIRST_LINES]
        if max(line.count(self.separator) for line in lines) > limits.COLUMNS:
            raise Error("too-many-columns", file=source.name, most=limits.COLUMNS)
        self.guessed_mark = first_guess(reading, self._first_cells(lines), self.separator)

    def sheet(self, mark: Mark | None = None) -> Sheet:
        parser = Parser(self.reading, mark or self.guessed_mark)
        with self._explaining():
            is_regular = not self.is_small and dialect.quoting(self.head, self.separator) == "closed"
            head, count = self._parse(self.head, is_regular, parser, None)
        rest = None if self.is_small else partial(self._rest, parser, head, count)
        return Sheet("", parser, head, rest, self.sheet, self.separator, notices=self.notices)

    @contextmanager
    def _explaining(self, rows_before: int = 0) -> Iterator[None]:
        try:
            with self.source.failing_as("unreadable"), self.source.failing_as("bad-encoding", UnicodeError):
                yield
        except pieces.LineTooLong:
            raise Error("line-too-long", file=self.source.name, most=limits.LINE_BYTES // 2**20) from None
        except dialect.UnclosedQuote as fault:
            raise Error("unclosed-quote", file=self.source.name, row=rows_before + fault.row) from None

    def _with_plain_line_ends(self) -> Content:
        """Those of UTF-16 cannot be found among its bytes, so it is copied as UTF-8."""
        start = self.source.start(_START_BYTES)
        has_zeros = start.count(b"\0") > _ZEROS_IN_UTF16 * len(start)
        if has_zeros or start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            self._detect(start)
        if not self.encoding.startswith(("utf-16", "utf-32")):
            return self.source.content
        wide, self.encoding = self.encoding, "utf-8"
        return copied(self._recoded(wide))

    def _recoded(self, encoding: str) -> Iterator[bytes]:
        with self._explaining(), io.TextIOWrapper(self.source.whole().open(), encoding, newline="") as text:
            yield from (each.encode() for each in iter(partial(text.read, PIECE_BYTES), ""))

    def _raw_head(self) -> bytes:
        wanted = max(HEAD_LINES, self.reading.head_reach)
        with self.content.open() as file:
            raw = file.read() if self.is_small else pieces.cut(file, 0, HEAD_BYTES, self.separator)[0]
            while len(raw) < min(self.content.size, limits.LINE_BYTES) and (lines := _lines(raw)) < wanted:
                raw = pieces.cut(file, 0, min(len(raw) * wanted // lines, limits.LINE_BYTES), self.separator)[0]
        if not raw.isascii():
            self._detect(raw)
        return raw

    def _detect(self, sample: bytes) -> None:
        if self.encoding:
            return
        if not (detected := detect_encoding(sample)):
            raise Error("not-text", file=self.source.name)
        self.encoding = detected
        self.notices += encoding_notices(detected)

    def _refuse_what_is_no_table(self, text: str) -> None:
        start = text[:_START_BYTES].lstrip().lower()
        if len(re.findall("[\x00-\x08\x0e-\x19]", start)) > _STRAY_CONTROLS + _CONTROLS_IN_TEXT * len(start):
            raise Error("not-text", file=self.source.name)
        if self.source.is_model:
            raise Error("model-as-data", file=self.source.name)
        if re.match(r'<(!doctype|html|table|meta|head|\?xml)|%pdf|(\[\s*)?\{\s*"', start):
            raise Error("not-a-table-format", file=self.source.name)

    def _first_cells(self, lines: list[str]) -> list[str]:
        """Roughly: a guess needs no more."""
        starts = [line[:_START_OF_A_LINE].split('"') for line in lines]
        quoted = chain.from_iterable(parts[1::2] for parts in starts)
        return [*quoted, *(cell for parts in starts for part in parts[::2] for cell in part.split(self.separator))]

    def _parse(self, piece: bytes, is_regular: bool, parser: Parser, shape: Shape | None) -> Parsed:
        if is_regular:
            from pcacli.io.formats.text import fast

            if parsed := fast.parse(piece, self.separator, parser, shape):
                return parsed
        return carefully(piece, self.separator, parser)

    def _pieces(self, file: IO[bytes]) -> Iterator[tuple[bytes, bool]]:
        offset = self.head_bytes
        while True:
            is_complete = self.content.wait_for(offset + PIECE_BYTES + pieces.FURTHEST)
            if offset >= (size := self.content.size):
                return
            progress.report("progress.reading", offset / size if is_complete else None)
            raw, is_regular = pieces.cut(file, offset, PIECE_BYTES, self.separator)
            if not (self.encoding or pieces.is_ascii(raw)):
                self._detect(raw)
            offset += len(raw) or size
            yield raw, is_regular

    def _rest(self, parser: Parser, head: CellBlock, count: int) -> Iterator[CellBlock]:
        from threadpoolctl import threadpool_limits

        from pcacli.io.formats.text.typed import Shape

        shape = Shape(head.width, _text_columns(head))

        def parse(piece: tuple[bytes, bool]) -> Parsed:
            return self._parse(pieces.as_utf8(piece[0], self.encoding), piece[1], parser, shape)

        self.source.check_unchanged()
        # Parsing runs ahead on the other cores, which BLAS's threads would otherwise compete for.
        with self.content.open() as file, threadpool_limits(1):
            results = ahead(parse, self._pieces(file), PIECES_AHEAD)
            while True:
                with self._explaining(count):
                    if not (parsed := next(results, None)):
                        break
                block, spanned = parsed
                block.rows, count = block.rows + count, count + spanned
                shape = shape._replace(texts=shape.texts | _text_columns(block))
                yield block
        progress.report("progress.working", None)


def carefully(piece: bytes, separator: str, parser: Parser) -> Parsed:
    lines = dialect.split(piece.decode(), separator)
    rows = np.array([number for number, line in enumerate(lines, 1) if line], np.intp)
    return ObjectCells.of(rows, [line for line in lines if line]).block(parser), len(lines)


def _text_columns(block: CellBlock) -> frozenset[int]:
    """Those that polars cannot read as numbers, by the block's lower half, which is past any header."""
    lower = block.types[len(block) // 2 :, block.odd]
    is_text = ct.among(lower, range(ct.WITH_UNIT.start, ct.GAPS.start)).any(axis=0)
    return frozenset(block.odd[is_text].tolist())


def _lines(raw: bytes) -> int:
    return raw.count(b"\n") or raw.count(b"\r") or 1
