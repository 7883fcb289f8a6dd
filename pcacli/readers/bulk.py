"""Large pieces of delimited text, split by polars. Whatever is not a plain number still goes to the cell parser."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import polars as pl

from pcacli.arrays import Indices, Mask
from pcacli.readers import dialect, spelling
from pcacli.readers.block import Block, Cells, Patterns
from pcacli.readers.cells import ABSENT, EMPTY, TEXT, Parser
from pcacli.readers.dialect import SPACES
from pcacli.readers.grid import Grid

WIDEST_BY_COLUMNS = 500  # past this, polars spends more on each column than on its cells
_ROW_END, _UNUSED = "\x1e", "\x1f"


def parse(piece: bytes, separator: str, parser: Parser, width: int, words: frozenset[int] | None) -> Block | None:
    """None if only the careful reader can be trusted with the piece. Its quotes must be regular."""
    if separator == SPACES:
        if b"\xe3\x80\x80" in piece or (b'"' in piece and (b"  " in piece or b"\t" in piece or b" \n" in piece)):
            return None
        if b'"' not in piece:
            piece = b"\n".join(b" ".join(line.split()) for line in piece.split(b"\n"))
    if not separator.isascii():
        return None
    try:
        if words is not None and width > 1:
            with suppress(pl.exceptions.PolarsError, dialect.UnclosedQuote):
                regular = _Columns if width <= WIDEST_BY_COLUMNS else _Lines
                if block := regular(piece, separator, parser, width, words).block():
                    return block
        return None if _has_marks(piece) else _Flat(piece, separator).block(parser, words)
    except pl.exceptions.PolarsError:
        return None


def _has_marks(piece: bytes) -> bool:
    return _ROW_END.encode() in piece or _UNUSED.encode() in piece


class _Regular(Cells):
    """A piece whose lines are all alike, with plain numbers outside its columns of words."""

    def __init__(self, piece: bytes, separator: str, parser: Parser, width: int, words: frozenset[int]) -> None:
        self.piece, self.separator, self.parser, self.width, self.words = piece, separator, parser, width, words
        self.nulls = list(parser.spellings_of_missing)

    def _read(self, text: bytes, **settings: Any) -> pl.DataFrame:
        quote, comma = '"' if b'"' in text else None, self.parser.decimal == ","
        return pl.read_csv(text, has_header=False, quote_char=quote, decimal_comma=comma, **settings)

    def across(self, row: int, columns: Indices) -> list[str]:
        return super().across(row, columns) if len(columns) == 1 else self._flat.across(row, columns)

    @cached_property
    def _flat(self) -> Cells:
        if not _has_marks(self.piece):
            return _Flat(self.piece, self.separator)
        lines = dialect.split(self.piece.decode(), self.separator)
        return Grid.of(np.arange(len(lines)), lines)


class _Columns(_Regular):
    """Read straight into typed columns."""

    @cached_property
    def _verbatim(self) -> dict[int, pl.Series]:
        return {}

    def _frame(self, texts: frozenset[int], nulls: list[str], only: list[int] | None = None) -> pl.DataFrame:
        schema = _schema(self.width, texts)
        return self._read(self.piece, separator=self.separator, schema=schema, columns=only, null_values=nulls or None)

    def block(self) -> Block | None:
        frame = self._frame(self.words, self.nulls)
        words = {column: frame.to_series(column) for column in self.words}
        if not self.parser.points_are_decimal and b"." in self.piece:
            # polars takes a point for a decimal mark, whatever it is told.
            in_words = sum(cells.str.count_matches(".", literal=True).sum() for cells in words.values())
            if in_words != np.count_nonzero(np.frombuffer(self.piece, np.uint8) == ord(".")):
                return None
        for column, cells in words.items():
            frame.replace_column(column, pl.Series(cells.name, dtype=pl.Float64).clear(len(frame)))
        values = frame.to_numpy(writable=True)
        kinds = np.zeros(values.shape, np.uint8, order="F")
        if sum(frame.null_count().row(0)) > len(words) * len(frame):
            if self.separator == SPACES:  # a short line must be told from a gap
                return None
            kinds = np.isnan(values) * np.uint8(EMPTY)
        for column, cells in words.items():
            values[:, column], kinds[:, column] = spelling.plain(cells, self.parser)
            if not (self.nulls and cells.has_nulls()):
                self._verbatim[column] = cells
        return Block.of(np.arange(1, len(values) + 1), values, kinds, self, self.parser)

    def _column(self, column: int, rows: Indices) -> pl.Series:
        if column not in self._verbatim:
            self._verbatim[column] = self._frame(frozenset([column]), [], [column]).to_series()
        cells = self._verbatim[column]
        return cells if len(rows) == len(cells) else spelling.picked(cells, rows)

    def down(self, column: int, rows: Indices) -> list[str]:
        return spelling.texts(self._column(column, rows))

    def search(self, column: int, rows: Indices, patterns: Patterns) -> Mask:
        return spelling.holding(self._column(column, rows), *patterns)


@lru_cache(8)
def _schema(width: int, texts: frozenset[int]) -> pl.Schema:
    return pl.Schema({str(column): pl.String if column in texts else pl.Float64 for column in range(width)})


class _Lines(_Regular):
    """Long lines. The careful reader takes the words at their ends, and polars all between as one column."""

    def block(self) -> Block | None:
        left = 1 + max((column for column in self.words if column < self.width // 2), default=0)
        right = self.width - min((column for column in self.words if column >= self.width // 2), default=self.width)
        if left + right > self.width // 10 or not (cut := self._cut(left, right)):
            return None
        ends, middles = cut
        lines = dialect.split(b"\n".join(ends).decode(), self.separator)
        if [*map(len, lines)] != [left + right] * len(ends):
            return None
        # Infinity stands in for the ends, and shows whether each line has as many cells as it should.
        before, after = [memoryview(b"inf")] * left, [memoryview(b"inf")] * right
        numbers = self.separator.encode().join(part for middle in middles for part in (*before, middle, *after))
        if not self.parser.points_are_decimal and b"." in numbers:
            return None
        settings = {"eol_char": self.separator, "separator": "\n", "null_values": self.nulls or None}
        values = self._read(numbers, schema={"cell": pl.Float64}, **settings).to_series().to_numpy(writable=True)
        if len(values) != len(ends) * self.width:
            return None
        values = values.reshape(len(ends), self.width)
        self._outer: list[int] = [*range(left), *range(self.width - right, self.width)]
        if not np.isinf(values[:, self._outer]).all() or np.count_nonzero(np.isinf(values)) > len(ends) * (
            left + right
        ):
            return None
        kinds = np.isnan(values) * np.uint8(EMPTY)
        self._ends = Grid.of(np.arange(1, len(ends) + 1), lines).block(self.parser)
        values[:, self._outer], kinds[:, self._outer] = self._ends.values, self._ends.kinds
        return Block.of(self._ends.rows, values, kinds, self, self.parser)

    def _cut(self, left: int, right: int) -> tuple[list[bytes], list[memoryview]] | None:
        """Each line's first and last cells, and what lies between them."""
        piece, mark = self.piece, self.separator.encode()
        ends, middles, start = [], [], 0
        while start < len(piece):
            following = piece.find(b"\n", start) + 1 or len(piece)
            first = start
            last = stop = (
                following - piece.endswith(b"\n", start, following) - piece.endswith(b"\r\n", start, following)
            )
            for _ in range(left):
                first = piece.find(mark, first, stop) + 1 or stop
            for _ in range(right):
                last = piece.rfind(mark, start, max(last, 0))
            if first >= last:
                return None
            ends.append(piece[start : first - 1] + piece[last:stop])
            middles.append(memoryview(piece)[first:last])
            start = following
        return ends, middles

    def down(self, column: int, rows: Indices) -> list[str]:
        if column in self._outer:
            return self._ends.cells.down(self._outer.index(column), rows)
        return self._flat.down(column, rows)


class _Flat(Cells):
    """Any piece, as one long column of cells with a mark after each row. Rows may differ in length."""

    def __init__(self, piece: bytes, separator: str) -> None:
        self.row_end = separator + _ROW_END + separator
        lines = (piece.replace(b"\r\n", b"\n") if b"\r" in piece else piece) + b"\n" * (not piece.endswith(b"\n"))
        marked = _ROW_END.encode() + separator.encode() + lines.replace(b"\n", self.row_end.encode())
        self.cells = pl.read_csv(
            marked, has_header=False, schema={"cell": pl.String}, eol_char=separator, separator=_UNUSED
        ).to_series()
        marks = (self.cells == _ROW_END).arg_true().to_numpy().astype(np.intp)
        self.starts, self.lengths = marks[:-1] + 1, np.diff(marks) - 1

    def block(self, parser: Parser, words: frozenset[int] | None) -> Block | None:
        width = int(self.lengths.max(initial=0))
        if width * len(self.lengths) > 100 * len(self.cells):  # a few long lines among very many short ones
            return None
        values, kinds = spelling.plain(self.cells, parser)
        if words is None:
            kinds[spelling.holding(self.cells, r"^ *[+-]?0\d")] = TEXT  # padded codes are for the cell parser
        unread = kinds == TEXT
        unread[np.r_[0, self.starts + self.lengths]] = False
        for column in words or ():
            unread[(self.starts + column)[self.lengths > column]] = False
        if unread.any():
            values[unread], kinds[unread] = spelling.spelled(
                spelling.picked(self.cells, np.flatnonzero(unread)), parser
            )
        if (self.lengths == width).all():
            values, kinds = (array[1:].reshape(-1, width + 1)[:, :-1] for array in (values, kinds))
        else:
            present = np.arange(width) < self.lengths[:, None]
            places = np.where(present, self.starts[:, None] + np.arange(width), 0)
            values, kinds = values[places], np.where(present, kinds[places], np.uint8(ABSENT))
        return Block.of(np.arange(1, len(values) + 1), values, kinds, self, parser)

    def _pick(self, rows: Indices | int, columns: Indices | int) -> pl.Series:
        places = np.where(columns < self.lengths[rows], self.starts[rows] + columns, 0)
        return (
            spelling.picked(self.cells, places)
            .str.replace_all(self.row_end, "\n", literal=True)
            .str.strip_chars(_ROW_END)
        )

    def down(self, column: int, rows: Indices) -> list[str]:
        return spelling.texts(self._pick(rows, column))

    def across(self, row: int, columns: Indices) -> list[str]:
        return spelling.texts(self._pick(row, columns))

    def search(self, column: int, rows: Indices, patterns: Patterns) -> Mask:
        return spelling.holding(self._pick(rows, column), *patterns)
