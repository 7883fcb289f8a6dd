"""Rows of Python values, as a workbook or the csv module gives them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain

import numpy as np

from pcacli.arrays import Array, Floats, Indices
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.block import CellBlock, Cells
from pcacli.io.cells.parser import Parser, cell_text

_ABSENT, _EMPTY, _FLOAT = -3, -2, -1


class ObjectCells(Cells):
    """It holds floats in an array, since they are most of a workbook, and only the other cells as objects."""

    def __init__(self, rows: Indices, numbers: Floats, indices: Array, others: list[object]) -> None:
        self.rows, self.numbers, self.others = rows, numbers, others
        self.indices = indices  # This is each cell's index in `others`, or a negative code.

    @staticmethod
    def of(rows: Indices, lines: Sequence[Sequence[object]]) -> ObjectCells:
        """Take rows of values, which may differ in length."""
        lengths = np.fromiter(map(len, lines), np.intp, len(lines))
        cells = np.fromiter(chain.from_iterable(lines), object, lengths.sum())
        rest = np.flatnonzero(~np.frombuffer(bytes(map(float.__instancecheck__, cells.flat)), bool))
        others, indices = cells[rest], np.full(len(cells), _FLOAT, np.int32)
        filled = others != ""
        indices[rest], cells[rest] = np.where(filled, filled.cumsum() - 1, _EMPTY), np.nan
        present = np.arange(lengths.max(initial=0)) < lengths[:, None]
        numbers, all_indices = np.full(present.shape, np.nan), np.full(present.shape, _ABSENT, np.int32)
        numbers[present], all_indices[present] = cells, indices
        return ObjectCells(rows, numbers, all_indices, others[filled].tolist())

    @staticmethod
    def stacked(parts: Sequence[ObjectCells]) -> ObjectCells:
        if len(parts) == 1:
            return parts[0]
        width = max(part.width for part in parts)
        arrays, others = [], list[object]()
        for part in (piece.padded(0, width) for piece in parts):
            arrays.append(
                (part.rows, part.numbers, np.where(part.indices < 0, part.indices, part.indices + len(others)))
            )
            others += part.others
        rows, numbers, indices = map(np.concatenate, zip(*arrays, strict=True))
        return ObjectCells(rows, numbers, indices, others)

    @property
    def width(self) -> int:
        return int(self.indices.shape[1])

    @property
    def used_columns(self) -> list[int]:
        return list(np.flatnonzero(self.indices.max(axis=0, initial=_EMPTY) > _EMPTY).tolist())

    def padded(self, left: int, width: int) -> ObjectCells:
        """Add `left` empty columns before the cells, and enough after them to make `width` in all."""
        if width == self.width:
            return self
        margins = ((0, 0), (left, width - left - self.width))
        numbers = np.pad(self.numbers, margins, constant_values=np.nan)
        return ObjectCells(self.rows, numbers, np.pad(self.indices, margins, constant_values=_EMPTY), self.others)

    def at(self, rows: Indices | int, columns: Indices | int) -> list[object]:
        """Return the values down a column or across a row."""
        if (indices := self.indices[rows, columns]).min(initial=0) >= 0:
            return list(map(self.others.__getitem__, indices.tolist()))
        cells = zip(indices.tolist(), self.numbers[rows, columns].tolist(), strict=True)
        return [self.others[index] if index >= 0 else number if index == _FLOAT else "" for index, number in cells]

    def put(self, rows: slice | int, column: int, cell: object) -> None:
        self.indices[rows, column] = len(self.others)
        self.others.append(cell)

    def block(self, parser: Parser) -> CellBlock:
        values, types = self.numbers.copy(order="F"), np.full(self.indices.shape, ct.NUMBER, np.uint8, order="F")
        rest = np.nonzero(self.indices != _FLOAT)
        read, indices = parser.read_all(self.others), self.indices[rest]
        # A negative index counts from the end.
        values[rest] = np.append(read[0], [np.nan] * 3)[indices]
        types[rest] = np.append(read[1], [ct.ABSENT, ct.EMPTY, ct.NUMBER])[indices]
        return CellBlock.of(self.rows, values, types, self, parser)

    def column_texts(self, column: int, rows: Indices) -> list[str]:
        return list(map(cell_text, self.at(rows, column))) if column < self.width else [""] * len(rows)

    def stored_texts(self, column: int, rows: Indices) -> list[str]:
        indices = self.indices[rows, column] if column < self.width else rows[:0]
        return [cell for cell in map(self.others.__getitem__, indices[indices >= 0].tolist()) if type(cell) is str]

    def row_texts(self, row: int, columns: Indices) -> list[str]:
        inside = columns < self.width
        texts = map(cell_text, self.at(row, columns[inside]))
        return list(texts) if inside.all() else [next(texts) if is_inside else "" for is_inside in inside.tolist()]
