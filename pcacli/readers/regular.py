"""Pieces of delimited text in which polars can read the numbers at once, as most of a large file is."""

from __future__ import annotations

from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import polars as pl

from pcacli.arrays import Indices, Mask
from pcacli.readers import dialect, spelling
from pcacli.readers.block import Block, Cells, Patterns
from pcacli.readers.cells import EMPTY, Parser
from pcacli.readers.dialect import SPACES
from pcacli.readers.flat import Flat, has_marks
from pcacli.readers.grid import Grid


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
        if not has_marks(self.piece):
            return Flat(self.piece, self.separator)
        lines = dialect.split(self.piece.decode(), self.separator)
        return Grid.of(np.arange(len(lines)), lines)


class Columns(_Regular):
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


class Lines(_Regular):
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
        infinite = np.isinf(values)
        if not infinite[:, self._outer].all() or np.count_nonzero(infinite) > len(ends) * len(self._outer):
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
            stop = following - piece.endswith(b"\n", start, following) - piece.endswith(b"\r\n", start, following)
            first, last = start, stop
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
