"""What each column holds, counted over every row."""

from collections import defaultdict

import numpy as np

from pcacli.arrays import Indices, Mask
from pcacli.readers import cells
from pcacli.readers.block import Block
from pcacli.readers.layout import Layout


class Numbering:
    """Which columns hold whole numbers that only rise or only fall. It sees the rows before any are filtered out."""

    def __init__(self, layout: Layout, width: int) -> None:
        self.rising = np.zeros(width, bool)
        self.rising[layout.values] = True
        self.falling = self.rising.copy()
        self.low, self.high = np.full(width, np.nan), np.full(width, np.nan)
        self.count = np.zeros(width, np.intp)

    def add(self, block: Block) -> None:
        for direction, alive, extreme in ((1, self.rising, self.high), (-1, self.falling, self.low)):
            for rows in (slice(1), slice(8), slice(None)):  # most columns drop out in the first few rows
                columns = np.flatnonzero(alive)
                values = direction * block.values[rows, columns]
                highest = np.fmax.accumulate(np.vstack([direction * extreme[columns], values]), axis=0)
                alive[columns] = ~((values <= highest[:-1]) | (values > np.floor(values))).any(axis=0)
        columns = np.flatnonzero(self.rising | self.falling)
        values = block.values[:, columns]
        self.count[columns] += np.count_nonzero(~np.isnan(values), axis=0)
        self.low[columns] = np.fmin(self.low[columns], np.fmin.reduce(values))
        self.high[columns] = np.fmax(self.high[columns], np.fmax.reduce(values))

    @property
    def counts_in_ones(self) -> Mask:
        recent = (self.low >= 1800) & (self.high <= 2100)
        unbroken = self.high - self.low + 1 == self.count
        return np.asarray((self.rising | (self.falling & recent)) & unbroken & (self.count >= 3))


class Census:
    def __init__(self, layout: Layout, width: int) -> None:
        self.width = width
        self.rows = 0
        self.first_row = self.last_row = 0
        self.numbering = Numbering(layout, width)
        self.low, self.high = np.full(width, np.nan), np.full(width, np.nan)
        self.whole = np.ones(width, bool)
        self._zeros = np.zeros(width, np.intp)
        self._odd: defaultdict[int, Indices] = defaultdict(lambda: np.zeros(width, np.intp))

    def add(self, block: Block) -> None:
        values, kinds = block.values[:, : self.width], block.kinds[:, : self.width]
        self.first_row, self.last_row = self.first_row or int(block.rows[0]), int(block.rows[-1])
        low, high, _ = block.extent.of_columns(slice(self.width))
        self.low, self.high = np.fmin(self.low, low), np.fmax(self.high, high)
        some = values if self.whole.all() else values[:, self.whole]
        self.whole[self.whole.copy()] = ~np.any(some > np.floor(some), axis=0)
        self.rows += len(block)
        columns = np.flatnonzero(kinds.max(axis=0))
        left = kinds[:, columns]
        while len(columns):
            kind = int(left.max())
            self._odd[kind][columns] += np.count_nonzero(found := left == kind, axis=0)
            left *= ~found
            more = left.any(axis=0)
            columns, left = columns[more], left[:, more]
        with_units = np.flatnonzero(self.count(cells.PERCENT, cells.BELOW_LIMIT))
        self._zeros[with_units] += np.count_nonzero((values[:, with_units] == 0) & (kinds[:, with_units] == 0), axis=0)

    def count(self, first: int, stop: int = 0) -> Indices:
        """By column, the cells of one kind or of a range of kinds."""
        kinds = range(first, stop or first + 1)
        total = sum((counts for kind, counts in self._odd.items() if kind in kinds), np.zeros(self.width, np.intp))
        return total + (self.rows - self.count(cells.PADDED, 256) if first == cells.NUMBER else 0)

    @property
    def gaps(self) -> Indices:
        return self.count(cells.MISSING, 256)

    def unit(self, column: int) -> int:
        """The kind of number that most of a column's numbers are."""
        units = {kind: n[column] for kind, n in self._odd.items() if cells.PERCENT <= kind < cells.BELOW_LIMIT}
        commonest = max(units, key=units.__getitem__, default=cells.NUMBER)
        if not units.get(commonest) or commonest in cells.CURRENCIES:
            return commonest if units.get(commonest) else cells.NUMBER
        bare = self.rows - sum(counts[column] for kind, counts in self._odd.items() if kind > cells.PADDED)
        return commonest if units[commonest] > bare - self._zeros[column] else cells.NUMBER

    def is_stray(self, column: int, block: Block) -> Mask:
        """The cells that keep a column from being read as numbers."""
        kinds, unit = block.kinds[:, column], self.unit(column)
        if self.count(cells.FLAG)[column] == self.rows - self.gaps[column]:
            return np.zeros(len(block), bool)
        bare = (kinds <= cells.PADDED) & ((unit not in (cells.PERCENT, *cells.UNITS)) | (block.values[:, column] == 0))
        return np.asarray(~bare & (kinds != unit) & (kinds < cells.MISSING))

    def strays(self) -> Indices:
        """By column, how many cells `is_stray` would find."""
        strays = self.count(cells.PERCENT, cells.MISSING)
        strays[self.count(cells.FLAG) == self.rows - self.gaps] = 0
        bare = self.count(cells.NUMBER, cells.PERCENT)
        for column in np.flatnonzero(self.count(cells.PERCENT, cells.BELOW_LIMIT)).tolist():
            if unit := self.unit(column):
                strays[column] -= self._odd[unit][column]
                strays[column] += (bare[column] - self._zeros[column]) * (unit not in cells.CURRENCIES)
        return strays
