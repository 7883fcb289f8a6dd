"""How many cells of each type each column has."""

from functools import cached_property

import numpy as np

from pcacli.arrays import Indices, Mask
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.block import CellBlock, as_slice

_BARE_ZERO = 255  # in the place of a type


class Tally:
    """Of one file's rows of data. Ask it nothing until it has seen them all."""

    def __init__(self, width: int) -> None:
        self.width = width
        self.rows = self.first_row = self.last_row = 0
        self._counts: dict[int, Indices] = {}  # by type, of all but plain numbers
        self._bare_zeros = np.zeros(width, np.intp)

    def add(self, block: CellBlock) -> None:
        self.first_row, self.last_row = self.first_row or int(block.rows[0]), int(block.rows[-1])
        self.rows += len(block)
        columns = block.odd
        left = block.types[:, as_slice(columns)]
        while len(columns):
            cell_type = int(left.max())
            counts = self._counts.setdefault(cell_type, np.zeros(self.width, np.intp))
            counts[columns] += np.count_nonzero(found := left == cell_type, axis=0)
            left = np.where(found, np.uint8(ct.NUMBER), left)
            more = left.any(axis=0)
            columns, left = columns[more], left[:, more]
        if self.has(ct.WITH_UNIT) or not block.totals[0].all():
            self._add_bare_zeros(block)

    def _add_bare_zeros(self, block: CellBlock) -> None:
        """They matter only beside units, which may come after a whole block of them."""
        wanted = ((block.totals[0] == 0) & (block.totals[1] > 0)) | (self.count(ct.WITH_UNIT) > 0)
        some = as_slice(np.flatnonzero(wanted))
        self._bare_zeros[some] += np.count_nonzero(
            (block.values[:, some] == 0) & (block.types[:, some] == ct.NUMBER), axis=0
        )

    def count(self, types: int | range) -> Indices:
        """By column."""
        family = range(types, types + 1) if isinstance(types, int) else types
        of_others = ct.NUMBER in family
        total = np.zeros(self.width, np.intp)
        for cell_type, counts in self._counts.items():
            if (cell_type in family) != of_others:
                total += counts
        return self.rows - total if of_others else total

    def has(self, types: range) -> bool:
        """Whether any cell is of these types, which must not be plain numbers."""
        return any(cell_type in types for cell_type in self._counts)

    @cached_property
    def gaps(self) -> Indices:
        return self.count(ct.GAPS)

    @cached_property
    def mixed(self) -> list[int]:
        """The columns that hold more than bare numbers and gaps."""
        family = range(ct.BARE.stop, ct.GAPS.start)
        return list(np.flatnonzero(self.count(family)).tolist()) if self.has(family) else []

    def of_column(self, column: int) -> dict[int, int]:
        """By type, with bare zeros apart from the other plain numbers."""
        counts = {cell_type: int(each[column]) for cell_type, each in self._counts.items() if each[column]}
        counts[_BARE_ZERO] = int(self._bare_zeros[column])
        counts[ct.NUMBER] = self.rows - sum(counts.values())
        return counts

    def unit(self, column: int) -> int:
        """The type of most of a column's numbers. A currency's sign is often written only once."""
        counts = self.of_column(column)
        commonest = max((each for each in counts if each in ct.WITH_UNIT), key=counts.__getitem__, default=ct.NUMBER)
        bare = sum(count for cell_type, count in counts.items() if cell_type in ct.BARE)
        return commonest if commonest in ct.CURRENCIES or counts[commonest] > bare else ct.NUMBER

    def _stray_types(self, column: int) -> dict[int, int]:
        """The cells that keep a column from being read as numbers: all but gaps and those written as most are.

        Zero needs no unit, nor an amount its currency, and true and false are numbers only among themselves.
        """
        counts, unit = self.of_column(column), self.unit(column)
        fitting = {*ct.GAPS, _BARE_ZERO, unit, *(ct.BARE if unit == ct.NUMBER or unit in ct.CURRENCIES else ())}
        if counts.get(ct.FLAG) == self.rows - self.gaps[column]:
            fitting.add(ct.FLAG)
        return {cell_type: count for cell_type, count in counts.items() if cell_type not in fitting}

    @cached_property
    def strays(self) -> Indices:
        """By column."""
        found = np.zeros(self.width, np.intp)
        found[self.mixed] = [sum(self._stray_types(column).values()) for column in self.mixed]
        return found

    def are_stray(self, column: int, block: CellBlock) -> Mask:
        types = block.types[:, column]
        is_bare_zero = (block.values[:, column] == 0) & (types == ct.NUMBER)
        return np.isin(np.where(is_bare_zero, _BARE_ZERO, types), list(self._stray_types(column)))
