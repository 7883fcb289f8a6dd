"""Pieces of delimited text in which polars can read the numbers at once, as most of a large file is."""

from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from pcacli.arrays import Array, Floats, Indices
from pcacli.io.cells.block import CellBlock, Cells
from pcacli.io.cells.objects import ObjectCells
from pcacli.io.cells.parser import Mark, Parser
from pcacli.io.formats import strings
from pcacli.io.formats.text import dialect, flat, offsets

_MOST_AT_THE_ENDS = 0.1  # of a long line's cells


class Shape(NamedTuple):
    """What the lines of a file are like."""

    width: int
    texts: frozenset[int]  # the columns that hold more than plain numbers and gaps


class _Typed(Cells):
    """A piece whose lines all have that shape."""

    def __init__(self, piece: bytes, separator: str, parser: Parser, shape: Shape) -> None:
        self.piece, self.separator, self.parser = piece, separator, parser
        self.width, self.texts = shape
        self.nulls = list(parser.spellings_of_missing)

    def _read(self, text: bytes, **settings: Any) -> pl.DataFrame:
        quote, comma = '"' if b'"' in text else None, self.parser.mark == Mark.COMMA
        return pl.read_csv(text, has_header=False, quote_char=quote, decimal_comma=comma, **settings)

    def _types(self, values: Floats, others: list[int], gaps: int, may_be_short: bool = False) -> Array | None:
        numeric = np.ones(self.width, bool)
        numeric[others] = False
        return offsets.cell_types(
            self.piece, self.separator, values, numeric, offsets.Gaps(gaps, bool(self.nulls), may_be_short)
        )

    def across(self, row: int, columns: Indices) -> list[str]:
        return super().across(row, columns) if len(columns) == 1 else self._all_texts.across(row, columns)

    @cached_property
    def _all_texts(self) -> Cells:
        if not flat.has_its_marks(self.piece):
            return flat.FlatCells(self.piece, self.separator)
        lines = dialect.split(self.piece.decode(), self.separator)
        return ObjectCells.of(np.arange(len(lines)), lines)


class ByColumns(_Typed, strings.SeriesCells):
    """Read straight into typed columns."""

    @cached_property
    def _verbatim(self) -> dict[int, pl.Series]:
        return {}

    def _frame(self, texts: frozenset[int], nulls: list[str], only: list[int] | None = None) -> pl.DataFrame:
        schema = _schema(self.width, texts)
        return self._read(self.piece, separator=self.separator, schema=schema, columns=only, null_values=nulls or None)

    def block(self) -> CellBlock | None:
        frame = self._frame(self.texts, self.nulls)
        gaps = sum(count for column, count in enumerate(frame.null_count().row(0)) if column not in self.texts)
        for column in self.texts:
            cells = frame.to_series(column)
            if not (self.nulls and cells.has_nulls()):
                self._verbatim[column] = cells
            frame.replace_column(column, pl.Series(cells.name, dtype=pl.Float64).clear(len(frame)))
        texts = {column: self._column(column) for column in self.texts}
        if not self.parser.points_are_decimal and self._has_points_outside(list(texts.values())):
            return None  # polars takes a point for a decimal mark, whatever it is told
        values = frame.to_numpy(writable=True)
        may_be_short = self.width - 1 in texts and texts[self.width - 1].has_nulls()
        if (types := self._types(values, list(texts), gaps, may_be_short)) is None:
            return None
        for column, cells in texts.items():
            values[:, column], types[:, column] = strings.read_words(cells, self.parser)
        return CellBlock.of(np.arange(1, len(values) + 1), values, types, self, self.parser)

    def _has_points_outside(self, texts: list[pl.Series]) -> bool:
        if b"." not in self.piece:
            return False
        in_texts = sum(cells.str.count_matches(".", literal=True).sum() for cells in texts)
        return bool(in_texts != np.count_nonzero(np.frombuffer(self.piece, np.uint8) == ord(".")))

    def _column(self, column: int) -> pl.Series:
        if column not in self._verbatim:
            self._verbatim[column] = self._frame(frozenset([column]), [], [column]).to_series()
        return self._verbatim[column]

    def series(self, column: int, rows: Indices) -> pl.Series:
        if column >= self.width:
            return pl.Series(dtype=pl.String).clear(len(rows))
        cells = self._column(column)
        return cells if len(rows) == len(cells) else strings.picked(cells, rows)


@lru_cache(8)
def _schema(width: int, texts: frozenset[int]) -> pl.Schema:
    return pl.Schema({str(column): pl.String if column in texts else pl.Float64 for column in range(width)})


class ByLines(_Typed):
    """Long lines. The careful reader takes the texts at their ends, and polars all between as one column."""

    def block(self) -> CellBlock | None:
        middle = self.width // 2
        left = 1 + max((column for column in self.texts if column < middle), default=0)
        right = self.width - min((column for column in self.texts if column >= middle), default=self.width)
        if left + right > _MOST_AT_THE_ENDS * self.width or not (cut := self._cut(left, right)):
            return None
        ends, middles = cut
        lines = dialect.split(b"\n".join(ends).decode(), self.separator)
        if [*map(len, lines)] != [left + right] * len(ends):
            return None
        self._outer: list[int] = [*range(left), *range(self.width - right, self.width)]
        if not (found := self._numbers(middles, left, right)):
            return None
        values, gaps = found
        if (types := self._types(values, self._outer, gaps)) is None:
            return None
        self._ends = ObjectCells.of(np.arange(1, len(ends) + 1), lines).block(self.parser)
        values[:, self._outer], types[:, self._outer] = self._ends.values, self._ends.types
        return CellBlock.of(self._ends.rows, values, types, self, self.parser)

    def _numbers(self, middles: list[memoryview], left: int, right: int) -> tuple[Floats, int] | None:
        """Infinity stands in for the ends, and shows whether each line has as many cells as it should."""
        before, after = [memoryview(b"inf")] * left, [memoryview(b"inf")] * right
        text = self.separator.encode().join(part for middle in middles for part in (*before, middle, *after))
        if not self.parser.points_are_decimal and b"." in text:
            return None
        settings = {"eol_char": self.separator, "separator": "\n", "null_values": self.nulls or None}
        cells = self._read(text, schema={"cell": pl.Float64}, **settings).to_series()
        if len(cells) != len(middles) * self.width:
            return None
        values = cells.to_numpy(writable=True).reshape(len(middles), self.width)
        infinite = np.isinf(values)
        if not infinite[:, self._outer].all() or np.count_nonzero(infinite) > len(middles) * len(self._outer):
            return None
        return values, cells.null_count()

    def _cut(self, left: int, right: int) -> tuple[list[bytes], list[memoryview]] | None:
        """Each line's first and last cells, and what lies between them."""
        piece, mark = self.piece, self.separator.encode()
        ends, middles, start = [], [], 0
        while start < len(piece):
            following = piece.find(b"\n", start) + 1 or len(piece)
            line_end = next(each for each in (b"\r\n", b"\n", b"") if piece.endswith(each, start, following))
            first, last = start, (stop := following - len(line_end))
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
        return self._all_texts.down(column, rows)
