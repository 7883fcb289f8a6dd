"""Some rows of a sheet: every cell's number and type in arrays, and its text on demand."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from pcacli.arrays import Array, Extent, Floats, Indices, Mask, Texts
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.parser import Parser
from pcacli.io.limits import LARGEST

_FIRST_ROWS = 4
_FEW_OF_THEM = 0.25  # of the columns, which it is quicker to pick out than to pass over


class Cells:
    """Where a block's texts come from."""

    has_text = True  # False if no cell was written as text

    def down(self, column: int, rows: Indices) -> list[str]:
        raise NotImplementedError

    def across(self, row: int, columns: Indices) -> list[str]:
        return [self.down(int(column), np.array([row]))[0] for column in columns]

    def written(self, column: int, rows: Indices) -> list[str]:
        """Those of the cells that were written as text, and not stored as numbers."""
        return self.down(column, rows)

    def distinct(self, column: int, rows: Indices) -> list[str]:
        """In the order in which they first come."""
        return list(dict.fromkeys(self.down(column, rows)))

    def search(self, column: int, rows: Indices, words: Sequence[str]) -> Mask:
        """Which of these cells, in lower case, hold any of the words."""
        texts = self.down(column, rows)
        whole = "\n".join(texts).lower()
        if not (present := [word for word in words if word in whole]):
            return np.zeros(len(texts), bool)
        found = {text for text in set(texts) if any(map(text.lower().__contains__, present))}
        return np.fromiter(map(found.__contains__, texts), bool, len(texts))


class CellBlock:
    """Its arrays may be views of the user's own, so nothing writes to them."""

    def __init__(self, rows: Indices, values: Floats, types: Array, cells: Cells, at: Indices | None = None) -> None:
        self.rows = rows  # sheet row numbers, from 1; empty rows may be left out
        self.values, self.types, self.cells = values, types, cells
        self.at = np.arange(len(rows)) if at is None else at  # each row's place in `cells`

    @staticmethod
    def of(rows: Indices, values: Floats, types: Array, cells: Cells, parser: Parser) -> CellBlock:
        """From arrays of a format's own making, with the rules applied that a library does not know."""
        for number in parser.na_numbers:
            coded = (values == number) & ct.among(types, ct.BARE)
            values[coded], types[coded] = np.nan, ct.MISSING
        block = CellBlock(rows, values, types, cells)
        if block._has_unfit_numbers():
            unfit = ct.among(types, ct.READ) & ~(np.abs(values) <= LARGEST)
            causes = [np.isnan(values[unfit]), np.isinf(values[unfit])]
            values[unfit], types[unfit] = np.nan, np.select(causes, [ct.MISSING, ct.BROKEN], ct.TOO_LARGE)
            block = CellBlock(rows, values, types, cells)
        if block._drop_idle_zeros():
            return CellBlock(rows, values, types, cells)
        return block

    def _has_unfit_numbers(self) -> bool:
        """NaN, infinity or one too large to square, that a library took for a number."""
        low, high, sums = self.extent
        if (np.fmax(-low, high) > LARGEST).any():
            return True
        gappy = np.flatnonzero(np.isnan(sums))
        some = gappy if len(gappy) < _FEW_OF_THEM * len(sums) else slice(None)
        return bool((np.isnan(self.values[:, some]) & ct.among(self.types[:, some], ct.READ)).any())

    def _drop_idle_zeros(self) -> bool:
        """A leading zero marks no code in a column that has fractions, so the fast paths need not look for it there."""
        odd = self.odd[ct.among(self.types[:, as_slice(self.odd)], ct.WITH_ZEROS).any(axis=0)]
        idle = odd[~are_whole(self.values[:, odd])].tolist()
        for column in idle:
            self.types[ct.among(self.types[:, column], ct.WITH_ZEROS), column] = ct.NUMBER
        return bool(idle)

    @cached_property
    def extent(self) -> Extent:
        return Extent.of(self.values)

    @cached_property
    def sums(self) -> Floats:
        with np.errstate(all="ignore"):
            return self.extent.sums if "extent" in vars(self) else self.values.sum(axis=0)

    @cached_property
    def totals(self) -> tuple[Floats, Indices]:
        """Each column's sum and count of numbers, apart from its gaps."""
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

    def part(self, places: slice | Indices) -> CellBlock:
        return CellBlock(self.rows[places], self.values[places], self.types[places], self.cells, self.at[places])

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

    def search(self, column: int, words: Sequence[str]) -> Mask:
        return self.cells.search(int(column), self.at, words)


def as_slice(indices: Indices) -> slice | Indices:
    """A slice where one will do, because it copies nothing."""
    if len(indices) and indices.tobytes() == np.arange((first := indices.item(0)), first + len(indices)).tobytes():
        return slice(first, first + len(indices))
    return indices


def are_whole(values: Floats) -> Mask:
    """By column. Most that are not show it in their first rows."""
    first = values[:_FIRST_ROWS]
    whole: Mask = ~np.any(first > np.floor(first), axis=0)
    if len(values) > len(first) and whole.any():
        rest = values if whole.all() else values[:, whole]
        whole[whole.copy()] = ~(rest > np.floor(rest)).any(axis=0)
    return whole
