"""How many cells of each type each column has."""

from functools import cached_property

import numpy as np

from pcacli.arrays import Indices, Mask
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.block import CellBlock, as_slice

_BARE_ZERO = 255  # This stands in for a cell type, since a zero needs no unit.


class TypeCounts:
    """It counts the cells in one file's rows of data. Ask it nothing until it has seen them all.

    A stray is a cell that keeps its column from being read as numbers.
    """

    def __init__(self, n_columns: int) -> None:
        self.n_columns = n_columns
        self.n_rows = self.first_row = self.last_row = 0
        self._counts: dict[int, Indices] = {}  # Plain numbers are not counted, as they are all the rest.
        self._bare_zeros = np.zeros(n_columns, np.intp)

    def add(self, block: CellBlock) -> None:
        self.first_row, self.last_row = self.first_row or int(block.rows[0]), int(block.rows[-1])
        self.n_rows += len(block)
        columns = block.non_plain_columns
        uncounted = block.types[:, as_slice(columns)]
        while len(columns):
            cell_type = int(uncounted.max())
            is_of_type = uncounted == cell_type
            counts = self._counts.setdefault(cell_type, np.zeros(self.n_columns, np.intp))
            counts[columns] += np.count_nonzero(is_of_type, axis=0)
            uncounted = np.where(is_of_type, np.uint8(ct.NUMBER), uncounted)
            has_more = uncounted.any(axis=0)
            columns, uncounted = columns[has_more], uncounted[:, has_more]
        if self.has(ct.WITH_UNIT) or not block.totals[0].all():
            self._add_bare_zeros(block)

    def _add_bare_zeros(self, block: CellBlock) -> None:
        """Zeros matter only beside units, but the units may come after a whole block of zeros."""
        sums, counts = block.totals
        columns = as_slice(np.flatnonzero(((sums == 0) & (counts > 0)) | (self.count(ct.WITH_UNIT) > 0)))
        is_zero = (block.values[:, columns] == 0) & (block.types[:, columns] == ct.NUMBER)
        self._bare_zeros[columns] += np.count_nonzero(is_zero, axis=0)

    def count(self, types: int | range) -> Indices:
        """Count each column's cells of these types."""
        family = range(types, types + 1) if isinstance(types, int) else types
        counts_the_rest = ct.NUMBER in family
        total = np.zeros(self.n_columns, np.intp)
        for cell_type, counts in self._counts.items():
            if (cell_type in family) != counts_the_rest:
                total += counts
        return self.n_rows - total if counts_the_rest else total

    def has(self, types: range) -> bool:
        """Tell whether any cell is of these types, which must not include plain numbers."""
        return any(cell_type in types for cell_type in self._counts)

    @cached_property
    def gaps(self) -> Indices:
        return self.count(ct.GAPS)

    @cached_property
    def mixed_columns(self) -> list[int]:
        """These hold more than bare numbers and gaps."""
        family = range(ct.BARE.stop, ct.GAPS.start)
        return list(np.flatnonzero(self.count(family)).tolist()) if self.has(family) else []

    def _column_counts(self, column: int) -> dict[int, int]:
        counts = {cell_type: int(each[column]) for cell_type, each in self._counts.items() if each[column]}
        counts[_BARE_ZERO] = int(self._bare_zeros[column])
        counts[ct.NUMBER] = self.n_rows - sum(counts.values())
        return counts

    def unit(self, column: int) -> int:
        """Return the type of most of a column's numbers. A currency's sign is often written only once."""
        counts = self._column_counts(column)
        commonest = max((each for each in counts if each in ct.WITH_UNIT), key=counts.__getitem__, default=ct.NUMBER)
        n_bare = sum(count for cell_type, count in counts.items() if cell_type in ct.BARE)
        return commonest if commonest in ct.CURRENCIES or counts[commonest] > n_bare else ct.NUMBER

    def _stray_counts(self, column: int) -> dict[int, int]:
        """Zero needs no unit, and an amount needs no currency. Flags and times are numbers only among themselves."""
        counts, unit = self._column_counts(column), self.unit(column)
        fitting = {*ct.GAPS, _BARE_ZERO, unit, *(ct.BARE if unit == ct.NUMBER or unit in ct.CURRENCIES else ())}
        n_filled = self.n_rows - self.gaps[column]
        if counts.get(ct.FLAG) == n_filled:
            fitting.add(ct.FLAG)
        if 2 * (counts.get(ct.CLOCK, 0) + counts.get(ct.DURATION, 0)) > n_filled:
            fitting.add(ct.CLOCK)
        return {cell_type: count for cell_type, count in counts.items() if cell_type not in fitting and count}

    @cached_property
    def strays(self) -> Indices:
        strays = np.zeros(self.n_columns, np.intp)
        strays[self.mixed_columns] = [sum(self._stray_counts(column).values()) for column in self.mixed_columns]
        return strays

    def are_stray(self, column: int, block: CellBlock) -> Mask:
        types = block.types[:, column]
        is_bare_zero = (block.values[:, column] == 0) & (types == ct.NUMBER)
        return np.isin(np.where(is_bare_zero, _BARE_ZERO, types), list(self._stray_counts(column)))
