"""Long columns of text in polars. It parses what it surely can, and leaves the rest to the cell parser."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from pcacli.arrays import Array, Floats, Indices, Mask
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.block import Cells, factorize
from pcacli.io.cells.parser import Mark, Parser

_MIN_CELLS_BY_SHAPE = 1000
_MAX_LISTED = 50_000  # Given an array, polars imports numpy.ma, which takes longer than listing this many.
_LIKE_A_DATE = r"[0-9][-/][0-9]"  # No number contains this.
_ZERO_LED = r"^ *0[0-9]"
_ENDS_IN_A_POWER = r"[^0-9][23][\s)]*$"  # The shape of m3 is m1, which is no unit.
_WHOLE_OR_PERCENT = (1, 100)


class SeriesCells(Cells):
    """It gives the texts of cells whose columns polars holds."""

    def series(self, column: int, rows: Indices) -> pl.Series:
        raise NotImplementedError

    def column_texts(self, column: int, rows: Indices) -> list[str]:
        return to_texts(self.series(column, rows))

    def distinct(self, column: int, rows: Indices) -> list[str]:
        return list(dict.fromkeys(to_texts(self.series(column, rows).unique(maintain_order=True))))

    def factorize(self, column: int, rows: Indices) -> tuple[Indices, list[str]]:
        distinct, codes = _distinct(self.series(column, rows).fill_null(""))
        stripped_codes, texts = factorize(to_texts(distinct))
        return stripped_codes[codes], texts

    def search(self, column: int, rows: Indices, words: Sequence[str]) -> Mask:
        has_word = pl.first().str.contains_any(list(words), ascii_case_insensitive=True)
        return _evaluate(self.series(column, rows), has_word)


class SeriesList(SeriesCells):
    """It gives the texts of columns that are Series already."""

    def __init__(self, columns: Sequence[pl.Series]) -> None:
        self.columns = columns

    def series(self, column: int, rows: Indices) -> pl.Series:
        cells = self.columns[column]
        return cells if len(rows) == len(cells) else gather(cells, rows)


def _evaluate(cells: pl.Series, test: pl.Expr) -> Mask:
    return cells.to_frame().select_seq(test.fill_null(False)).to_series().to_numpy()


def to_texts(cells: pl.Series) -> list[str]:
    # A polars expression would have to wait behind the parsing of later pieces.
    strings = cells.to_list()
    return [text.strip() if text else "" for text in strings] if cells.has_nulls() else list(map(str.strip, strings))


def gather(cells: pl.Series, indices: Indices) -> pl.Series:
    return cells.gather(pl.Series(indices.tolist() if len(indices) < _MAX_LISTED else indices, dtype=pl.UInt32))


def read_words(cells: pl.Series, parser: Parser) -> tuple[Floats, Array]:
    """Parse any cells, and do it quickly where most are words."""
    values, types = np.full(len(cells), np.nan), np.full(len(cells), ct.TEXT, np.uint8)
    starts = cells.to_frame().select_seq(pl.first().str.slice(0, 2).unique()).to_series().to_list()
    if others := [start for start in starts if not (start and parser.starts_a_word(start))]:
        may_be_more = pl.first().str.slice(0, 2).is_in([start or "" for start in others])
        if not _has_digits(parser.na):
            may_be_more &= ~pl.first().str.contains(_LIKE_A_DATE)
        indices = np.flatnonzero(_evaluate(cells, may_be_more.fill_null(True)))
        if len(indices):
            subset = cells if len(indices) == len(cells) else gather(cells, indices)
            values[indices], types[indices] = read_numbers(subset, parser)
    return values, types


def read_numbers(cells: pl.Series, parser: Parser, skipped: Indices | None = None) -> tuple[Floats, Array]:
    """Parse any cells, and do it quickly where most are plain numbers. Those at `skipped` get arbitrary results."""
    text = pl.first()
    digits = text.str.replace(",", ".", literal=True) if parser.mark == Mark.COMMA else text
    is_plain = ~text.str.contains(_ZERO_LED)
    if not parser.points_are_decimal:
        is_plain &= ~text.str.contains(".", literal=True)
    number = pl.when(is_plain).then(digits.str.strip_chars(" ").cast(pl.Float64, strict=False))
    parsed = cells.to_frame().select_seq(number=number, length=text.str.len_bytes())
    values, types = parsed["number"].to_numpy(writable=True), np.zeros(len(cells), np.uint8)
    empty = ~(parsed["length"].to_numpy() > 0)
    types[empty], unread = ct.EMPTY, ~np.isfinite(values) & ~empty
    if skipped is not None:
        unread[skipped] = False
    if len(indices := np.flatnonzero(unread)):
        values[indices], types[indices] = _parse_distinct(gather(cells, indices), parser)
    return values, types


def _has_digits(words: set[str]) -> bool:
    return any(map(str.isdigit, "".join(words)))


def _parse_distinct(cells: pl.Series, parser: Parser) -> tuple[Floats, Array]:
    values, types = np.full(len(cells), np.nan), np.full(len(cells), ct.TEXT, np.uint8)
    unread = np.ones(len(cells), bool)
    if len(cells) > _MIN_CELLS_BY_SHAPE and not _has_digits(parser.na):
        values, types = _parse_by_shape(cells, parser)
        unread = np.isnan(values) & ((types != ct.TEXT) | _evaluate(cells, pl.first().str.contains(_ENDS_IN_A_POWER)))
    distinct, which = _distinct(gather(cells, np.flatnonzero(unread)))
    values[unread], types[unread] = (array[which] for array in parser.read_all(distinct.to_list()))
    return values, types


def _parse_by_shape(cells: pl.Series, parser: Parser) -> tuple[Floats, Array]:
    """Parse one cell of each shape, such as `$1,111.11`, which tells how to read the digits of the rest.

    A cell gets NaN if its shape does not tell enough.
    """
    mark = "," if parser.mark == Mark.COMMA else "."

    def digits(strings: pl.Series) -> Floats:
        bare = strings.str.replace_all(f"[^0-9{mark}]+", "").str.replace(",", ".", literal=True)
        return bare.cast(pl.Float64, strict=False).to_numpy()

    shapes, which = _distinct(cells.str.replace_many(list("23456789"), ["1"]))
    shape_values, types = parser.read_all(shapes.to_list())
    with np.errstate(all="ignore"):
        divisors = (digits(shapes) / shape_values).round(6)
    has_exponent = _evaluate(shapes, pl.first().str.contains(r"(?i)\d\.?[de]"))
    simple = np.isin(np.abs(divisors), _WHOLE_OR_PERCENT) & ct.is_in(types, ct.READ) & ~has_exponent
    if not simple.any():
        return np.full(len(cells), np.nan), types[which]
    return digits(cells) / np.where(simple, divisors, np.nan)[which], types[which]


def _distinct(cells: pl.Series) -> tuple[pl.Series, Indices]:
    distinct = cells.unique(maintain_order=True)
    return distinct, cells.cast(pl.Enum(distinct)).to_physical().to_numpy().astype(np.intp)
