"""CSV and other delimited text, read a piece at a time."""

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO

import numpy as np

from pcacli import progress
from pcacli.errors import Error, notice
from pcacli.options import Reading
from pcacli.parallel import ahead
from pcacli.readers import dialect, limits, pieces
from pcacli.readers.block import Block, Sheet, Tab, wordy
from pcacli.readers.cells import Parser
from pcacli.readers.grid import Grid
from pcacli.readers.padding import Padding
from pcacli.readers.source import Source, looks_like_model

SMALL_FILE = 1_500_000  # below this, Python reads the file before polars has loaded
HEAD_BYTES, HEAD_LINES = 256_000, 8
PIECE_BYTES, PIECES_AHEAD = 5_000_000, 4
_ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]

Parsed = tuple[Block, int]  # a block whose rows count from 1, and how many rows it spans


def tabs(source: Source, reading: Reading) -> list[Tab]:
    return [Tab("", TextFile(source, reading).sheet)]


class TextFile:
    def __init__(self, source: Source, reading: Reading) -> None:
        self.source = source
        self.encoding = reading.encoding
        self.separator = reading.sep
        self.parser = Parser(reading)
        self.head_lines = max(HEAD_LINES, reading.head_reach)
        self.small = source.size <= SMALL_FILE
        self.words: frozenset[int] | None = None  # the columns that the head shows to be text
        self.width = 0
        self.padding: Padding | None = None

    def sheet(self) -> Sheet:
        with self._explaining():
            raw = self._head()
            piece = pieces.as_utf8(raw, self.encoding).removeprefix(codecs.BOM_UTF8)
            if stated := re.match(rb'"?sep=([ -~\t])"?\1*\r?\n', piece):
                self.separator, piece = self.separator or stated[1].decode(), piece[stated.end() :]
            text = piece.decode()
            self._refuse_what_is_no_table(text)
            self.separator = self.separator or dialect.find_separator(text)
            if max(line.count(self.separator) for line in text.split("\n", 20)[:20]) > limits.COLUMNS:
                raise Error("too-many-columns", file=self.source.name, most=limits.COLUMNS)
            sample = self._sample(text)
            self.parser.decide(sample, self.separator, partly=not self.small)
            if self.small:
                head, count = self._parse_rows(sample)
            else:
                head, count = self._parse(piece, dialect.quoting(piece, self.separator) == "closed")
        lower = head.kinds[len(head) // 2 :]
        self.words = frozenset(np.flatnonzero(2 * wordy(lower).sum(axis=0) > len(lower)).tolist())
        self.width = head.width
        self.padding = None if self.small else Padding(head, self.separator, self.parser)
        notices = [notice("encoding", encoding=self.encoding)] * (self.encoding in ("gb18030", "cp1252"))
        return Sheet("", self.parser, head, partial(self._rest, len(raw), count), None, self.separator, None, notices)

    @contextmanager
    def _explaining(self, rows_before: int = 0) -> Iterator[None]:
        try:
            with self.source.failing_as("unreadable"), self.source.failing_as("bad-encoding", UnicodeError):
                yield
        except pieces.LineTooLong:
            raise Error("line-too-long", file=self.source.name, most=limits.LINE_BYTES // 2**20) from None
        except dialect.UnclosedQuote as fault:
            raise Error("unclosed-quote", file=self.source.name, row=rows_before + fault.row) from None

    def _head(self) -> bytes:
        start = self.source.start(4096)
        if start.count(b"\0") > len(start) / 10 or start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            self._detect(start)
        if self.encoding.startswith(("utf-16", "utf-32")):  # their line ends cannot be found among their bytes
            self.source.respool(self._recoded(self.source.whole(), self.encoding))
            self.encoding = "utf-8"
        with self.source.path.open("rb") as file:
            raw = file.read() if self.small else pieces.cut(file, 0, HEAD_BYTES, self.separator)[0]
            while len(raw) < min(self.source.size, limits.LINE_BYTES) and (lines := _lines(raw)) < self.head_lines:
                size = min(len(raw) * self.head_lines // lines, limits.LINE_BYTES)
                raw = pieces.cut(file, 0, size, self.separator)[0]
        if not raw.isascii():
            self._detect(raw)
        return raw

    def _recoded(self, path: Path, encoding: str) -> Iterator[bytes]:
        with self._explaining(), path.open(encoding=encoding, newline="") as text:
            yield from (each.encode() for each in iter(partial(text.read, PIECE_BYTES), ""))

    def _detect(self, sample: bytes) -> None:
        if self.encoding:
            return
        from charset_normalizer import from_bytes

        if not (matches := from_bytes(sample, cp_isolation=_ENCODINGS)):
            raise Error("not-text", file=self.source.name)
        # The matches come best first, but text that is valid as UTF-8 is hardly ever anything else.
        self.encoding = codecs.lookup(min(matches, key=lambda match: match.encoding != "utf_8").encoding).name

    def _refuse_what_is_no_table(self, text: str) -> None:
        start = text[:4096].lstrip().lower()
        if len(re.findall("[\x00-\x08\x0e-\x19]", start)) > 4 + len(start) / 20:
            raise Error("not-text", file=self.source.name)
        if looks_like_model(self.source.path):
            raise Error("model-as-data", file=self.source.name)
        if re.match(r'<(!doctype|html|table|meta|head|\?xml)|%pdf|(\[\s*)?\{\s*"', start):
            raise Error("not-a-table-format", file=self.source.name)

    def _sample(self, text: str) -> list[list[str]]:
        """The cells from which the decimal mark is settled: all of a small file's."""
        if not self.small and len(text) > 2 * HEAD_BYTES:  # long lines, of which the starts will do
            starts = (line[:20_000].rpartition(self.separator)[0] for line in text.split("\n"))
            text = "\n".join(line for line in starts if line.count('"') % 2 == 0)
        return dialect.split(text, self.separator)

    def _parse(self, piece: bytes, regular: bool) -> Parsed:
        if regular:
            from pcacli.readers import bulk

            if block := bulk.parse(piece, self.separator, self.parser, self.width, self.words):
                if self.padding:
                    self.padding.mark(block, piece)
                return block, len(block)
        return self._parse_rows(dialect.split(piece.decode(), self.separator))

    def _parse_rows(self, rows: list[list[str]]) -> Parsed:
        kept = [number for number, row in enumerate(rows, 1) if row]
        return Grid.of(np.array(kept, np.intp), [row for row in rows if row]).block(self.parser), len(rows)

    def _pieces(self, file: IO[bytes], offset: int) -> Iterator[tuple[bytes, bool]]:
        while True:
            complete = self.source.wait_for(offset + PIECE_BYTES + pieces.FURTHEST)
            if offset >= (size := self.source.size):
                return
            progress.report("progress.reading", offset / size if complete else None)
            raw, regular = pieces.cut(file, offset, PIECE_BYTES, self.separator)
            if not (self.encoding or pieces.is_ascii(raw)):
                self._detect(raw)
            offset += len(raw) or size
            yield raw, regular

    def _rest(self, offset: int, count: int) -> Iterator[Block]:
        if self.small:
            return
        from threadpoolctl import threadpool_limits

        def parse(piece: tuple[bytes, bool]) -> Parsed:
            return self._parse(pieces.as_utf8(piece[0], self.encoding), piece[1])

        self.source.check_unchanged()
        # Parsing runs ahead on the other cores, which BLAS's threads would otherwise compete for.
        with self.source.path.open("rb") as file, threadpool_limits(1):
            results = ahead(parse, self._pieces(file, offset), PIECES_AHEAD)
            while True:
                with self._explaining(count):
                    if not (parsed := next(results, None)):
                        break
                block, spanned = parsed
                yield replace(block, rows=block.rows + count)
                count += spanned
        progress.report("progress.working", None)


def _lines(raw: bytes) -> int:
    return raw.count(b"\n") or raw.count(b"\r") or 1
