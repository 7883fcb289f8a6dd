"""Rows of Python values, as a workbook or the careful text reader gives them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain

import numpy as np

from pcacli.arrays import Array, Floats, Indices, Mask
from pcacli.readers.block import Block, Cells, Patterns
from pcacli.readers.cells import ABSENT, EMPTY, NUMBER, Parser, spell

_ABSENT, _EMPTY, _FLOAT = -3, -2, -1


class Grid(Cells):
    """Floats are most of a workbook, so they are held as an array, and only the other cells as objects."""

    def __init__(self, rows: Indices, numbers: Floats, places: Array, others: list[object]) -> None:
        self.rows, self.numbers, self.others = rows, numbers, others
        self.places = places  # of each cell among the others; negative if it is none of them
        self._found: dict[tuple[int, Patterns], Mask] = {}

    @staticmethod
    def of(rows: Indices, lines: Sequence[Sequence[object]]) -> Grid:
        """The lines may differ in length."""
        lengths = np.fromiter(map(len, lines), np.intp, len(lines))
        cells = np.fromiter(chain.from_iterable(lines), object, lengths.sum())
        rest = np.flatnonzero(~np.frombuffer(bytes(map(float.__instancecheck__, cells.flat)), bool))
        others, places = cells[rest], np.full(len(cells), _FLOAT, np.int32)
        filled = others != ""
        places[rest], cells[rest] = np.where(filled, filled.cumsum() - 1, _EMPTY), np.nan
        present = np.arange(lengths.max(initial=0)) < lengths[:, None]
        grid = Grid(rows, np.full(present.shape, np.nan), np.full(present.shape, _ABSENT, np.int32), [*others[filled]])
        grid.numbers[present], grid.places[present] = cells, places
        return grid

    @staticmethod
    def stacked(grids: Sequence[Grid]) -> Grid:
        if len(grids) == 1:
            return grids[0]
        width = max(grid.width for grid in grids)
        parts, others = [], list[object]()
        for grid in (each.placed(0, width) for each in grids):
            parts.append((grid.rows, grid.numbers, np.where(grid.places < 0, grid.places, grid.places + len(others))))
            others += grid.others
        rows, numbers, places = map(np.concatenate, zip(*parts, strict=True))
        return Grid(rows, numbers, places, others)

    @property
    def width(self) -> int:
        return int(self.places.shape[1])

    @property
    def used_columns(self) -> list[int]:
        return list(np.flatnonzero(self.places.max(axis=0, initial=_EMPTY) > _EMPTY).tolist())

    def placed(self, left: int, width: int) -> Grid:
        """With empty columns on either side: `left` of them before, and `width` columns in all."""
        if width == self.width:
            return self
        margins = ((0, 0), (left, width - left - self.width))
        numbers = np.pad(self.numbers, margins, constant_values=np.nan)
        return Grid(self.rows, numbers, np.pad(self.places, margins, constant_values=_EMPTY), self.others)

    def at(self, rows: Indices | int, columns: Indices | int) -> list[object]:
        """The cells down a column or across a row."""
        if (places := self.places[rows, columns]).min(initial=0) >= 0:
            return list(map(self.others.__getitem__, places.tolist()))
        cells = zip(places.tolist(), self.numbers[rows, columns].tolist(), strict=True)
        return [self.others[place] if place >= 0 else number if place == _FLOAT else "" for place, number in cells]

    def put(self, rows: slice | int, column: int, cell: object) -> None:
        self.places[rows, column] = len(self.others)
        self.others.append(cell)

    def sample(self, count: int) -> list[list[object]]:
        """About so many rows, evenly spread, with None where there is no text."""
        others = np.fromiter(chain(self.others, [None] * 3), object)
        return list(others[self.places[:: len(self.rows) // count + 1]].tolist())

    def block(self, parser: Parser) -> Block:
        values, kinds = self.numbers.copy(order="F"), np.full(self.places.shape, NUMBER, np.uint8, order="F")
        rest = np.nonzero(self.places != _FLOAT)
        read, places = parser.read_all(self.others), self.places[rest]
        values[rest] = np.append(read[0], [np.nan] * 3)[places]
        kinds[rest] = np.append(read[1], [ABSENT, EMPTY, NUMBER])[places]
        return Block.of(self.rows, values, kinds, self, parser)

    def search(self, column: int, rows: Indices, patterns: Patterns) -> Mask:
        """A sheet's head is searched on each pass."""
        if (column, patterns) not in self._found:
            self._found[column, patterns] = super().search(column, np.arange(len(self.rows)), patterns)
        return self._found[column, patterns][rows]

    def down(self, column: int, rows: Indices) -> list[str]:
        return list(map(spell, self.at(rows, column))) if column < self.width else [""] * len(rows)

    def across(self, row: int, columns: Indices) -> list[str]:
        texts = list(map(spell, self.at(row, np.arange(self.width))))
        return [texts[column] if column < len(texts) else "" for column in columns.tolist()]
