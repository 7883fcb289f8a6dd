"""Rows of Python values, as a workbook or the careful text reader gives them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain

import numpy as np

from pcacli.arrays import Array, Floats, Indices, Mask
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.block import CellBlock, Cells
from pcacli.io.cells.parser import Parser, spell

_ABSENT, _EMPTY, _FLOAT = -3, -2, -1


class ObjectCells(Cells):
    """Floats are most of a workbook, so they are held as an array, and only the other cells as objects."""

    def __init__(self, rows: Indices, numbers: Floats, places: Array, others: list[object]) -> None:
        self.rows, self.numbers, self.others = rows, numbers, others
        self.places = places  # of each cell among the others; negative if it is none of them

    @staticmethod
    def of(rows: Indices, lines: Sequence[Sequence[object]]) -> ObjectCells:
        """The lines may differ in length."""
        lengths = np.fromiter(map(len, lines), np.intp, len(lines))
        cells = np.fromiter(chain.from_iterable(lines), object, lengths.sum())
        rest = np.flatnonzero(~np.frombuffer(bytes(map(float.__instancecheck__, cells.flat)), bool))
        others, places = cells[rest], np.full(len(cells), _FLOAT, np.int32)
        filled = others != ""
        places[rest], cells[rest] = np.where(filled, filled.cumsum() - 1, _EMPTY), np.nan
        present = np.arange(lengths.max(initial=0)) < lengths[:, None]
        numbers, all_places = np.full(present.shape, np.nan), np.full(present.shape, _ABSENT, np.int32)
        numbers[present], all_places[present] = cells, places
        return ObjectCells(rows, numbers, all_places, others[filled].tolist())

    @staticmethod
    def stacked(parts: Sequence[ObjectCells]) -> ObjectCells:
        if len(parts) == 1:
            return parts[0]
        width = max(part.width for part in parts)
        arrays, others = [], list[object]()
        for part in (each.placed(0, width) for each in parts):
            arrays.append((part.rows, part.numbers, np.where(part.places < 0, part.places, part.places + len(others))))
            others += part.others
        rows, numbers, places = map(np.concatenate, zip(*arrays, strict=True))
        return ObjectCells(rows, numbers, places, others)

    @property
    def width(self) -> int:
        return int(self.places.shape[1])

    @property
    def used_columns(self) -> list[int]:
        return list(np.flatnonzero(self.places.max(axis=0, initial=_EMPTY) > _EMPTY).tolist())

    def placed(self, left: int, width: int) -> ObjectCells:
        """With empty columns on either side: `left` of them before, and `width` columns in all."""
        if width == self.width:
            return self
        margins = ((0, 0), (left, width - left - self.width))
        numbers = np.pad(self.numbers, margins, constant_values=np.nan)
        return ObjectCells(self.rows, numbers, np.pad(self.places, margins, constant_values=_EMPTY), self.others)

    def at(self, rows: Indices | int, columns: Indices | int) -> list[object]:
        """The cells down a column or across a row."""
        if (places := self.places[rows, columns]).min(initial=0) >= 0:
            return list(map(self.others.__getitem__, places.tolist()))
        cells = zip(places.tolist(), self.numbers[rows, columns].tolist(), strict=True)
        return [self.others[place] if place >= 0 else number if place == _FLOAT else "" for place, number in cells]

    def put(self, rows: slice | int, column: int, cell: object) -> None:
        self.places[rows, column] = len(self.others)
        self.others.append(cell)

    def block(self, parser: Parser) -> CellBlock:
        values, types = self.numbers.copy(order="F"), np.full(self.places.shape, ct.NUMBER, np.uint8, order="F")
        rest = np.nonzero(self.places != _FLOAT)
        read, places = parser.read_all(self.others), self.places[rest]
        # A negative place counts from the end.
        values[rest] = np.append(read[0], [np.nan] * 3)[places]
        types[rest] = np.append(read[1], [ct.ABSENT, ct.EMPTY, ct.NUMBER])[places]
        return CellBlock.of(self.rows, values, types, self, parser)

    def down(self, column: int, rows: Indices) -> list[str]:
        return list(map(spell, self.at(rows, column))) if column < self.width else [""] * len(rows)

    def written(self, column: int, rows: Indices) -> list[str]:
        places = self.places[rows, column] if column < self.width else rows[:0]
        return [cell for cell in map(self.others.__getitem__, places[places >= 0].tolist()) if type(cell) is str]

    def search(self, column: int, rows: Indices, words: Sequence[str]) -> Mask:
        whole = "\n".join(self.written(column, rows)).lower()
        present = [word for word in words if word in whole]
        return super().search(column, rows, present) if present else np.zeros(len(rows), bool)

    def across(self, row: int, columns: Indices) -> list[str]:
        inside = columns < self.width
        texts = map(spell, self.at(row, columns[inside]))
        return list(texts) if inside.all() else [next(texts) if is_inside else "" for is_inside in inside.tolist()]
