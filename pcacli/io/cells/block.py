"""Some rows of a sheet, with every cell's value and type in arrays, and its text on demand."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from pcacli.arrays import Array, Extent, Floats, Indices, Mask, Texts
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.parser import Parser
from pcacli.io.limits import LARGEST

_FIRST_ROWS = 4
_MAX_GATHERED_SHARE = 0.25  # Gathering a larger share of the columns is slower than scanning them all.


class Cells:
    """Supplies the texts of a block's cells. Each format has a subclass."""

    has_text = True  # This is False if every cell is stored as a number.

    def down(self, column: int, rows: Indices) -> list[str]:
        raise NotImplementedError

    def across(self, row: int, columns: Indices) -> list[str]:
        return [self.down(int(column), np.array([row]))[0] for column in columns]

    def written(self, column: int, rows: Indices) -> list[str]:
        """Return only the cells that the file stores as text, and not as numbers."""
        return self.down(column, rows)

    def distinct(self, column: int, rows: Indices) -> list[str]:
        """Return each text once, in the order of their first appearance."""
        return list(dict.fromkeys(self.down(column, rows)))

    def factorize(self, column: int, rows: Indices) -> tuple[Indices, list[str]]:
        """Return the distinct texts as `distinct` does, after each cell's index among them."""
        return factorize(self.down(column, rows))

    def search(self, column: int, rows: Indices, words: Sequence[str]) -> Mask:
        """Find the cells that, in lower case, contain any of the words."""
        texts = self.down(column, rows)
        whole = "\n".join(texts).lower()
        if not (present := [word for word in words if word in whole]):
            return np.zeros(len(texts), bool)
        matching = {text for text in set(texts) if any(map(text.lower().__contains__, present))}
        return np.fromiter(map(matching.__contains__, texts), bool, len(texts))


class CellBlock:
    """Holds some rows of a sheet. Its arrays may be views of the user's own, so nothing may write to them."""

    def __init__(self, rows: Indices, values: Floats, types: Array, cells: Cells, at: Indices | None = None) -> None:
        self.rows = rows  # These are the sheet's row numbers, from 1. Empty rows may be left out.
        self.values, self.types, self.cells = values, types, cells
        self.at = np.arange(len(rows)) if at is None else at  # This is each row's index in `cells`.

    @staticmethod
    def of(rows: Indices, values: Floats, types: Array, cells: Cells, parser: Parser) -> CellBlock:
        """Make a block of a format's own arrays, applying --na and the other rules that a library does not know."""
        for number in parser.na_numbers:
            coded = (values == number) & ct.among(types, ct.BARE)
            values[coded], types[coded] = np.nan, ct.MISSING
        block = CellBlock(rows, values, types, cells)
        if block._has_invalid_numbers():
            invalid = ct.among(types, ct.READ) & ~(np.abs(values) <= LARGEST)
            causes = [np.isnan(values[invalid]), np.isinf(values[invalid])]
            values[invalid], types[invalid] = np.nan, np.select(causes, [ct.MISSING, ct.BROKEN], ct.TOO_LARGE)
            block = CellBlock(rows, values, types, cells)
        if block._ignore_zeros_among_fractions():
            return CellBlock(rows, values, types, cells)
        return block

    def _has_invalid_numbers(self) -> bool:
        """Tell whether a library took NaN, infinity or a value too large to square for a number."""
        low, high, sums = self.extent
        if (np.fmax(-low, high) > LARGEST).any():
            return True
        gappy = np.flatnonzero(np.isnan(sums))
        columns = gappy if len(gappy) < _MAX_GATHERED_SHARE * len(sums) else slice(None)
        return bool((np.isnan(self.values[:, columns]) & ct.among(self.types[:, columns], ct.READ)).any())

    def _ignore_zeros_among_fractions(self) -> bool:
        """A leading zero marks no code in a column with fractions, so the fast paths need not look for it there."""
        odd = self.odd[ct.among(self.types[:, as_slice(self.odd)], ct.WITH_ZEROS).any(axis=0)]
        fractional = odd[~are_whole(self.values[:, odd])].tolist()
        for column in fractional:
            self.types[ct.among(self.types[:, column], ct.WITH_ZEROS), column] = ct.NUMBER
        return bool(fractional)

    @cached_property
    def extent(self) -> Extent:
        return Extent.of(self.values)

    @cached_property
    def sums(self) -> Floats:
        with np.errstate(all="ignore"):
            return self.extent.sums if "extent" in vars(self) else self.values.sum(axis=0)

    @cached_property
    def totals(self) -> tuple[Floats, Indices]:
        """Each column's sum and count of numbers, with gaps left out."""
        sums, counts = self.sums.copy(), np.full(self.width, len(self))
        if len(gappy := np.flatnonzero(sums != sums)):
            values = self.values[:, as_slice(gappy)]
            known = values == values
            sums[gappy], counts[gappy] = np.where(known, values, 0).sum(axis=0), np.count_nonzero(known, axis=0)
        return sums, counts

    @cached_property
    def odd(self) -> Indices:
        """The columns that hold anything but plain numbers."""
        return np.flatnonzero(self.types.max(axis=0, initial=ct.NUMBER))

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return int(self.types.shape[1])

    def take(self, which: Mask) -> CellBlock:
        return self if which.all() else self.part(as_slice(np.flatnonzero(which)))

    def part(self, indices: slice | Indices) -> CellBlock:
        return CellBlock(self.rows[indices], self.values[indices], self.types[indices], self.cells, self.at[indices])

    def widened(self, width: int) -> CellBlock:
        if self.width >= width:
            return self
        more = ((0, 0), (0, width - self.width))
        values = np.pad(self.values, more, constant_values=np.nan)
        return CellBlock(self.rows, values, np.pad(self.types, more, constant_values=ct.ABSENT), self.cells, self.at)

    def narrowed(self, width: int) -> CellBlock:
        if self.width <= width:
            return self
        return CellBlock(self.rows, self.values[:, :width], self.types[:, :width], self.cells, self.at)

    def down(self, column: int) -> Texts:
        return np.fromiter(self.cells.down(int(column), self.at), object, len(self))

    def across(self, row: int, columns: Indices) -> list[str]:
        return self.cells.across(int(self.at[row]), columns)

    def text(self, row: int, column: int) -> str:
        return self.cells.down(int(column), self.at[[row]])[0]

    def distinct(self, column: int, which: Mask) -> list[str]:
        return self.cells.distinct(int(column), self.at[which])

    def factorize(self, column: int) -> tuple[Indices, list[str]]:
        return self.cells.factorize(int(column), self.at)

    def search(self, column: int, words: Sequence[str]) -> Mask:
        return self.cells.search(int(column), self.at, words)


def factorize(texts: Sequence[str]) -> tuple[Indices, list[str]]:
    """Return each text's index among the distinct texts, and those texts in the order of their first appearance."""
    index = {text: code for code, text in enumerate(dict.fromkeys(texts))}
    return np.fromiter(map(index.__getitem__, texts), np.intp, len(texts)), list(index)


def as_slice(indices: Indices) -> slice | Indices:
    """Return a slice if the indices are consecutive, because a slice copies nothing."""
    if len(indices) and indices.tobytes() == np.arange((first := indices.item(0)), first + len(indices)).tobytes():
        return slice(first, first + len(indices))
    return indices


def are_whole(values: Floats) -> Mask:
    """Find the columns with no fractions. Most other columns show one in their first rows."""
    first = values[:_FIRST_ROWS]
    whole: Mask = ~np.any(first > np.floor(first), axis=0)
    if len(values) > len(first) and whole.any():
        rest = values if whole.all() else values[:, whole]
        whole[whole.copy()] = ~(rest > np.floor(rest)).any(axis=0)
    return whole
