"""The numbers in a long column of texts. polars reads plain ones, and whatever else is left to the cell parser."""

from contextlib import suppress

import numpy as np
import polars as pl

from pcacli.arrays import Array, Floats, Indices, Mask
from pcacli.readers.cells import BELOW_LIMIT, EMPTY, NUMBER, TEXT, Parser

MANY = 1000  # cells, from which it pays to sort them by their looks


def as_strings(cells: Array | pl.Series) -> Array | pl.Series:
    """As a Series, if each cell is text or nothing."""
    if isinstance(cells, np.ndarray) and cells.dtype.kind in "OU":
        with suppress(TypeError, ValueError):
            cells = pl.Series(cells.tolist(), dtype=pl.String)
    return cells.fill_null("").str.strip_chars() if isinstance(cells, pl.Series) else cells


def holding(cells: pl.Series, *patterns: str) -> Mask:
    found = pl.first().str.contains("(?im)" + "|".join(patterns))
    return cells.to_frame().select(found.fill_null(False)).to_series().to_numpy()


def texts(cells: pl.Series) -> list[str]:
    # Not through polars' expressions, which would wait their turn behind the parsing of later pieces.
    found = cells.to_list()
    return [text.strip() if text else "" for text in found] if cells.has_nulls() else list(map(str.strip, found))


def plain(cells: pl.Series, parser: Parser) -> tuple[Floats, Array]:
    """Plain numbers and empty cells. Everything else is marked as text."""
    text = pl.first()
    digits = text.str.replace(",", ".", literal=True) if parser.decimal == "," else text
    number = digits.str.strip_chars(" ").cast(pl.Float64, strict=False)
    if not parser.points_are_decimal:
        number = pl.when(~text.str.contains(".", literal=True)).then(number)
    found = cells.to_frame().select_seq(number=number, length=text.str.len_bytes())
    values = found["number"].to_numpy(writable=True)
    kinds = np.where(np.isfinite(values), np.uint8(NUMBER), np.uint8(TEXT))
    kinds[~(found["length"].to_numpy() > 0)] = EMPTY
    return values, kinds


def spelled(cells: pl.Series, parser: Parser) -> tuple[Floats, Array]:
    """Cells such as `$1,351.86`. The parser reads one of each shape, which tells how to read the digits of the rest."""
    values, kinds = np.full(len(cells), np.nan), np.full(len(cells), TEXT, np.uint8)
    starts, which = _distinct(cells.str.slice(0, 2))
    unread = ~np.fromiter(map(parser.starts_a_word, starts.to_list()), bool)[which]
    if unread.sum() > MANY and parser.decimal and not any(char.isdigit() for word in parser.na for char in word):
        values[unread], kinds[unread] = _by_shape(picked(cells, np.flatnonzero(unread)), parser)
        unread &= np.isnan(values)
    distinct, which = _distinct(picked(cells, np.flatnonzero(unread)))
    values[unread], kinds[unread] = (array[which] for array in parser.read_all(distinct.to_list()))
    return values, kinds


def picked(cells: pl.Series, places: Indices) -> pl.Series:
    # Handed an array, polars first imports numpy.ma, which takes longer than listing a few places.
    return cells.gather(pl.Series(places.tolist() if len(places) < 50 * MANY else places, dtype=pl.UInt32))


def _by_shape(cells: pl.Series, parser: Parser) -> tuple[Floats, Array]:
    """NaN for the cells whose shape does not tell enough."""

    def digits(some: pl.Series) -> Floats:
        bare = some.str.replace_all(f"[^0-9{parser.decimal}]+", "").str.replace(",", ".", literal=True)
        return bare.cast(pl.Float64, strict=False).to_numpy()

    shapes, which = _distinct(cells.str.replace_many(list("23456789"), ["1"]))
    meant, kinds = parser.read_all(shapes.to_list())
    with np.errstate(all="ignore"):
        divisors = (digits(shapes) / meant).round(6)
    simple = np.isin(np.abs(divisors), (1, 100)) & (kinds < BELOW_LIMIT) & ~holding(shapes, r"\d\.?[de]")
    return digits(cells) / np.where(simple, divisors, np.nan)[which], kinds[which]


def _distinct(cells: pl.Series) -> tuple[pl.Series, Indices]:
    distinct = cells.unique()
    return distinct, cells.cast(pl.Enum(distinct)).to_physical().to_numpy().astype(np.intp)
