"""Large pieces of delimited text, split by polars. They must give the same cells as the reference reader.

There are three ways to split a piece. `_ColumnReader` suits most files, `_WideLineReader` suits very long lines, and
`_RaggedReader` takes whatever the other two cannot.
"""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from pcacli.arrays import Array, Floats, Indices, Mask
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.block import CellBlock, Cells, are_whole
from pcacli.io.cells.objects import ObjectCells
from pcacli.io.cells.parser import Mark, Parser
from pcacli.io.formats import dialect, polars_text
from pcacli.io.formats.dialect import SPACES

MAX_TYPED_COLUMNS = 500  # Past this, polars spends more time on each column than on its cells.
_WIDE_SPACE = "\u3000".encode()
_ROW_END, _UNUSED = "\x1e", "\x1f"
_MAX_PADDING = 100  # A few long lines among many short ones would need a rectangle this many times too large.
_MAX_END_SHARE = 0.1  # At most this share of a long line's cells go to the reference reader.
_ZERO, _QUOTE, _NEWLINE = b'0"\n'
_DIGITS = 10


def parse(piece: bytes, separator: str, parser: Parser, shape: LineShape | None) -> tuple[CellBlock, int] | None:
    """Return the block and how many rows it spans, or None if only the reference reader can be trusted with the piece.

    The piece's quotes must be regular. `shape` describes the earlier pieces, and changes nothing but the speed.
    """
    if separator == SPACES and not (piece := _collapse_spaces(piece)):
        return None
    if not separator.isascii():
        return None
    if shape and shape.width > 1:
        with suppress(pl.exceptions.PolarsError, dialect.UnclosedQuote):
            reader = _ColumnReader if shape.width <= MAX_TYPED_COLUMNS else _WideLineReader
            if block := reader(piece, separator, parser, shape).block():
                return block, len(block)
    with suppress(pl.exceptions.PolarsError):
        return None if _contains_markers(piece) else _RaggedReader(piece, separator).parsed(parser)
    return None


def _collapse_spaces(piece: bytes) -> bytes:
    """Put single spaces between the cells. Return nothing if quotes or wide spaces make that hard."""
    if _WIDE_SPACE in piece:
        return b""
    if b'"' in piece:
        is_ragged = piece.startswith(b" ") or any(blank in piece for blank in (b"  ", b"\t", b" \n", b" \r", b"\n "))
        return b"" if is_ragged else piece
    return b"\n".join(b" ".join(line.split()) for line in piece.split(b"\n"))


def _contains_markers(piece: bytes) -> bool:
    """Tell whether the piece holds a character that `_RaggedReader` needs for itself."""
    return _ROW_END.encode() in piece or _UNUSED.encode() in piece


class _RaggedReader(polars_text.SeriesCells):
    """It reads any piece as one long column of cells, with a marker after each row."""

    def __init__(self, piece: bytes, separator: str) -> None:
        self.row_end = separator + _ROW_END + separator
        lines = (piece.replace(b"\r\n", b"\n") if b"\r" in piece else piece).removesuffix(b"\n")
        row_end = self.row_end.encode()
        marked = b"".join([row_end[len(separator) :], lines.replace(b"\n", row_end), row_end])
        self.cells = pl.read_csv(
            marked, has_header=False, schema={"cell": pl.String}, eol_char=separator, separator=_UNUSED
        ).to_series()
        self.row_ends = (self.cells == _ROW_END).arg_true().to_numpy().astype(np.intp)
        self.starts, self.lengths = self.row_ends[:-1] + 1, np.diff(self.row_ends) - 1

    def parsed(self, parser: Parser) -> tuple[CellBlock, int] | None:
        """Return the block without its blank lines, and how many rows it spans."""
        height, width = len(self.lengths), int(self.lengths.max(initial=0))
        if width * height > _MAX_PADDING * len(self.cells):
            return None
        values, types = polars_text.read_numbers(self.cells, parser, skipped=self.row_ends)
        if (self.lengths == width).all():
            values, types = (array[1:].reshape(-1, width + 1)[:, :-1] for array in (values, types))
        else:
            present = np.arange(width) < self.lengths[:, None]
            indices = np.where(present, self.starts[:, None] + np.arange(width), 0)
            values, types = values[indices], np.where(present, types[indices], np.uint8(ct.ABSENT))
        blank = self.lengths == 1
        if blank.any():
            blank[blank.copy()] = polars_text.gather(self.cells, self.starts[blank]).is_null().to_numpy()
        return CellBlock.of(np.arange(1, height + 1), values, types, self, parser).take(~blank), height

    def _gather(self, rows: Indices | int, columns: Indices | int) -> pl.Series:
        indices = np.where(columns < self.lengths[rows], self.starts[rows] + columns, 0)
        texts = polars_text.gather(self.cells, indices)
        return texts.str.replace_all(self.row_end, "\n", literal=True).str.strip_chars(_ROW_END)

    def series(self, column: int, rows: Indices) -> pl.Series:
        return self._gather(rows, column)

    def row_texts(self, row: int, columns: Indices) -> list[str]:
        return polars_text.to_texts(self._gather(row, columns))


class LineShape(NamedTuple):
    """It describes the lines of a file."""

    width: int
    texts: frozenset[int]  # the columns that hold more than plain numbers and gaps


class _TypedReader(Cells):
    """It reads a piece whose lines all have a known shape, so that polars can parse the numbers at once."""

    def __init__(self, piece: bytes, separator: str, parser: Parser, shape: LineShape) -> None:
        self.piece, self.separator, self.parser = piece, separator, parser
        self.width, self.texts = shape
        self.nulls = list(parser.spellings_of_missing)

    def _read(self, text: bytes, **settings: Any) -> pl.DataFrame:
        quote, comma = '"' if b'"' in text else None, self.parser.mark == Mark.COMMA
        return pl.read_csv(text, has_header=False, quote_char=quote, decimal_comma=comma, **settings)

    def _types(self, values: Floats, others: list[int], gaps: int, may_be_short: bool = False) -> Array | None:
        numeric = np.ones(self.width, bool)
        numeric[others] = False
        return _numeric_cell_types(
            self.piece, self.separator, values, numeric, _Gaps(gaps, bool(self.nulls), may_be_short)
        )

    def row_texts(self, row: int, columns: Indices) -> list[str]:
        return super().row_texts(row, columns) if len(columns) == 1 else self._all_texts.row_texts(row, columns)

    @cached_property
    def _all_texts(self) -> Cells:
        if not _contains_markers(self.piece):
            return _RaggedReader(self.piece, self.separator)
        lines = dialect.split_rows(self.piece.decode(), self.separator)
        return ObjectCells.of(np.arange(len(lines)), lines)


class _ColumnReader(_TypedReader, polars_text.SeriesCells):
    """It reads a piece straight into typed columns."""

    @cached_property
    def _text_cache(self) -> dict[int, pl.Series]:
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
                self._text_cache[column] = cells
            frame.replace_column(column, pl.Series(cells.name, dtype=pl.Float64).clear(len(frame)))
        texts = {column: self._column(column) for column in self.texts}
        if not self.parser.points_are_decimal and self._has_points_outside(list(texts.values())):
            return None  # polars takes a point for a decimal mark, whatever it is told.
        values = frame.to_numpy(writable=True)
        may_be_short = self.width - 1 in texts and texts[self.width - 1].has_nulls()
        if (types := self._types(values, list(texts), gaps, may_be_short)) is None:
            return None
        for column, cells in texts.items():
            values[:, column], types[:, column] = polars_text.read_words(cells, self.parser)
        return CellBlock.of(np.arange(1, len(values) + 1), values, types, self, self.parser)

    def _has_points_outside(self, texts: list[pl.Series]) -> bool:
        if b"." not in self.piece:
            return False
        in_texts = sum(cells.str.count_matches(".", literal=True).sum() for cells in texts)
        return bool(in_texts != np.count_nonzero(np.frombuffer(self.piece, np.uint8) == ord(".")))

    def _column(self, column: int) -> pl.Series:
        if column not in self._text_cache:
            self._text_cache[column] = self._frame(frozenset([column]), [], [column]).to_series()
        return self._text_cache[column]

    def series(self, column: int, rows: Indices) -> pl.Series:
        if column >= self.width:
            return pl.Series(dtype=pl.String).clear(len(rows))
        cells = self._column(column)
        return cells if len(rows) == len(cells) else polars_text.gather(cells, rows)


@lru_cache(8)
def _schema(width: int, texts: frozenset[int]) -> pl.Schema:
    return pl.Schema({str(column): pl.String if column in texts else pl.Float64 for column in range(width)})


class _WideLineReader(_TypedReader):
    """It reads long lines. The reference reader takes the texts at their ends, and polars takes the numbers between."""

    def block(self) -> CellBlock | None:
        middle = self.width // 2
        left = 1 + max((column for column in self.texts if column < middle), default=0)
        right = self.width - min((column for column in self.texts if column >= middle), default=self.width)
        if left + right > _MAX_END_SHARE * self.width or not (cut := self._split_lines(left, right)):
            return None
        ends, middles = cut
        lines = dialect.split_rows(b"\n".join(ends).decode(), self.separator)
        if [*map(len, lines)] != [left + right] * len(ends):
            return None
        self._outer: list[int] = [*range(left), *range(self.width - right, self.width)]
        if not (numbers := self._read_middles(middles, left, right)):
            return None
        values, gaps = numbers
        if (types := self._types(values, self._outer, gaps)) is None:
            return None
        self._ends = ObjectCells.of(np.arange(1, len(ends) + 1), lines).block(self.parser)
        values[:, self._outer], types[:, self._outer] = self._ends.values, self._ends.types
        return CellBlock.of(self._ends.rows, values, types, self, self.parser)

    def _read_middles(self, middles: list[memoryview], left: int, right: int) -> tuple[Floats, int] | None:
        """Parse the middles of the lines. Infinity stands in for the ends, and exposes a line of the wrong length."""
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

    def _split_lines(self, left: int, right: int) -> tuple[list[bytes], list[memoryview]] | None:
        """Split each line into its first and last cells, and what lies between them."""
        piece, mark = self.piece, self.separator.encode()
        ends, middles, start = [], [], 0
        while start < len(piece):
            following = piece.find(b"\n", start) + 1 or len(piece)
            line_end = next(ending for ending in (b"\r\n", b"\n", b"") if piece.endswith(ending, start, following))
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

    def column_texts(self, column: int, rows: Indices) -> list[str]:
        if column in self._outer:
            return self._ends.cells.column_texts(self._outer.index(column), rows)
        return self._all_texts.column_texts(column, rows)


class _Gaps(NamedTuple):
    """It describes the gaps that polars found in the numeric columns."""

    cells: int
    may_be_spelled: bool  # It was told of spellings such as NA.
    may_be_short: bool  # A last column of text has gaps, which may be short lines.


def _numeric_cell_types(piece: bytes, separator: str, values: Floats, numeric: Mask, gaps: _Gaps) -> Array | None:
    """Find what polars does not report about `numeric` columns: which gaps are empty, and which numbers start with 0.

    Return None if the lines differ in length.
    """
    types = np.zeros(values.shape, np.uint8, order="F" if values.flags.f_contiguous else "C")
    data, mark = np.frombuffer(piece, np.uint8), ord(separator)
    whole = numeric & are_whole(values[:1])
    whole[whole.copy()] = are_whole(values[:, whole])
    may_have_zeros = whole.any() and _has_leading_zero(data)
    if not (gaps.cells or gaps.may_be_short or may_have_zeros):
        return types
    is_gap = np.isnan(values) & numeric
    if not may_have_zeros and (gap_type := _type_of_every_gap(piece, mark, is_gap, gaps)):
        np.putmask(types.T, is_gap.T, gap_type)
        return types
    data = np.frombuffer(piece.removesuffix(b"\n") + b"\n\n\n", np.uint8)  # This leaves room to look two bytes ahead.
    if (starts := _cell_starts(data, mark, values.shape)) is None:
        return None
    blanks = list(set(b' \t\r"') - {mark})
    first = data[_skip_blanks(blanks, data, starts[is_gap])]
    types[is_gap] = np.where((first == mark) | (first == _NEWLINE), ct.EMPTY, ct.MISSING)
    if may_have_zeros:
        types[:, whole] = _mark_leading_zeros(types[:, whole], data, _skip_blanks(blanks, data, starts[:, whole]), mark)
    return types


def _type_of_every_gap(piece: bytes, separator: int, is_gap: Mask, gaps: _Gaps) -> int | None:
    """Most files write all their gaps in one way, and showing that is far quicker than looking at each gap."""
    data, (height, width) = np.frombuffer(piece, np.uint8), is_gap.shape
    ends = data == separator
    if np.count_nonzero(ends) != height * (width - 1):
        return None
    if b'"' in piece and (gaps.may_be_short or is_gap[:, -1].any()):
        return None  # A separator inside quotes may make up for the one that a short line lacks.
    if not gaps.may_be_spelled:
        return ct.EMPTY if np.count_nonzero(is_gap) == gaps.cells else None
    is_blank = data <= ord(" ")
    is_blank |= ends
    doubled = np.flatnonzero(is_blank[:-1] & is_blank[1:])  # These are few, and mostly \r\n.
    has_blanks = is_blank[0] or data[-1] == separator or np.isin(data[doubled], (separator, _NEWLINE)).any()
    return None if has_blanks or (b'"' in piece and b'""' in piece) else ct.MISSING


def _are_digits(data: Array) -> Mask:
    return np.asarray(data - np.uint8(_ZERO) < _DIGITS)


def _has_leading_zero(data: Array) -> bool:
    """Tell whether any run of digits starts with a zero and goes on, other than after a point."""
    digits = _are_digits(data)
    is_leading = (data[:-1] == _ZERO) & digits[1:]
    is_leading[1:] &= ~digits[:-2] & (data[:-2] != ord("."))
    return bool(is_leading.any())


def _cell_starts(data: Array, separator: int, shape: tuple[int, ...]) -> Indices | None:
    ends = np.flatnonzero((data == separator) | (data == _NEWLINE))[:-2]
    if len(quotes := np.flatnonzero(data == _QUOTE)):
        ends = ends[quotes.searchsorted(ends) % 2 == 0]
    if len(ends) != shape[0] * shape[1]:
        return None
    return np.concatenate([[0], ends[:-1] + 1]).reshape(shape)


def _skip_blanks(blanks: list[int], data: Array, offsets: Indices) -> Indices:
    is_blank = np.zeros(256, bool)
    is_blank[blanks] = True
    while (skipped := is_blank[data[offsets]]).any():
        offsets = offsets + skipped
    return offsets


def _mark_leading_zeros(types: Array, data: Array, starts: Indices, separator: int) -> Array:
    led = (data[starts] == _ZERO) & _are_digits(data[starts + 1]) & (types == ct.NUMBER)
    ends = starts[led]
    while (more := _are_digits(data[ends])).any():
        ends = ends + more
    zero_types = np.where(ends - starts[led] > len("07"), ct.ZERO_LED_LONG, ct.ZERO_LED)
    goes_on = np.isin(data[ends], list(set(b".,eE") - {separator}))  # 07.0 is no code.
    types[led] = np.where(goes_on, ct.NUMBER, zero_types)
    return types
