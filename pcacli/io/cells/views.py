"""Blocks made of other blocks' cells."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from pcacli.arrays import Indices
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.block import CellBlock, Cells, factorize

NOWHERE = -1  # a column or row that the other block lacks


class _Stacked(Cells):
    def __init__(self, blocks: Sequence[CellBlock]) -> None:
        self.parts = [(block.cells, block.at) for block in blocks]
        self.starts = np.cumsum([0, *map(len, blocks)])
        self.has_text = any(block.cells.has_text for block in blocks)

    def _by_part(self, rows: Indices) -> list[tuple[Cells, Indices]]:
        """Split rows, which must be in order, among the stacked blocks."""
        cuts = rows.searchsorted(self.starts).tolist()
        spans = zip(self.parts, self.starts.tolist(), cuts, cuts[1:], strict=False)
        return [(cells, at[rows[first:stop] - start]) for (cells, at), start, first, stop in spans if stop > first]

    def down(self, column: int, rows: Indices) -> list[str]:
        if _is_sorted(rows):
            return list(chain.from_iterable(cells.down(column, at) for cells, at in self._by_part(rows)))
        order = np.argsort(rows, kind="stable")
        texts = np.empty(len(rows), object)
        texts[order] = self.down(column, rows[order])
        return list(texts.tolist())

    def distinct(self, column: int, rows: Indices) -> list[str]:
        if not _is_sorted(rows):
            return super().distinct(column, rows)
        return list(dict.fromkeys(text for cells, at in self._by_part(rows) for text in cells.distinct(column, at)))

    def factorize(self, column: int, rows: Indices) -> tuple[Indices, list[str]]:
        if not (len(rows) and _is_sorted(rows)):
            return super().factorize(column, rows)
        parts = [cells.factorize(column, at) for cells, at in self._by_part(rows)]
        merged, distinct = factorize([text for _, texts in parts for text in texts])
        offsets = np.cumsum([0, *(len(texts) for _, texts in parts[:-1])])
        return merged[
            np.concatenate([codes + offset for (codes, _), offset in zip(parts, offsets, strict=True)])
        ], distinct

    def written(self, column: int, rows: Indices) -> list[str]:
        return [text for cells, at in self._by_part(np.sort(rows)) for text in cells.written(column, at)]

    def across(self, row: int, columns: Indices) -> list[str]:
        ((cells, at),) = self._by_part(np.array([row]))
        return cells.across(int(at[0]), columns)


def _is_sorted(rows: Indices) -> bool:
    return bool((rows[1:] >= rows[:-1]).all())


def stacked(blocks: Sequence[CellBlock], rows: Indices | None = None) -> CellBlock:
    """Put blocks one under another, with their own row numbers or the given ones."""
    if len(blocks) == 1 and rows is None:
        return blocks[0]
    width = max(block.width for block in blocks)
    blocks = [block.widened(width) for block in blocks]
    # Column-major order makes the sums along a long table's rows and columns many times as fast.
    shape = sum(map(len, blocks)), width
    values = np.concatenate([block.values for block in blocks], out=np.empty(shape, order="F"))
    types = np.concatenate([block.types for block in blocks], out=np.empty(shape, np.uint8, order="F"))
    numbers = np.concatenate([block.rows for block in blocks]) if rows is None else rows
    return CellBlock(numbers, values, types, _Stacked(blocks))


class _Rearranged(Cells):
    def __init__(self, cells: Cells, columns: Indices) -> None:
        self.cells, self.columns, self.has_text = cells, columns, cells.has_text

    def down(self, column: int, rows: Indices) -> list[str]:
        source = int(self.columns[column])
        return [""] * len(rows) if source == NOWHERE else self.cells.down(source, rows)

    def written(self, column: int, rows: Indices) -> list[str]:
        source = int(self.columns[column])
        return [] if source == NOWHERE else self.cells.written(source, rows)

    def across(self, row: int, columns: Indices) -> list[str]:
        sources = self.columns[columns]
        texts = iter(self.cells.across(row, sources[sources != NOWHERE]))
        return ["" if source == NOWHERE else next(texts) for source in sources.tolist()]


def rearranged(block: CellBlock, columns: Indices) -> CellBlock:
    """Return these columns of the block, in this order."""
    if len(columns) == block.width and (columns == np.arange(block.width)).all():
        return block
    values, types = block.values[:, columns], block.types[:, columns]
    values[:, columns == NOWHERE], types[:, columns == NOWHERE] = np.nan, ct.EMPTY
    return CellBlock(block.rows, values, types, _Rearranged(block.cells, columns), block.at)


class _SideBySide(Cells):
    def __init__(self, left: CellBlock, right: CellBlock, matches: Indices) -> None:
        self.left, self.right, self.matches = left, right, matches

    def down(self, column: int, rows: Indices) -> list[str]:
        if column < self.left.width:
            return self.left.cells.down(column, self.left.at[rows])
        return list(np.append(self.right.down(column - self.left.width), "")[self.matches[rows]].tolist())

    def written(self, column: int, rows: Indices) -> list[str]:
        return self.left.cells.written(column, self.left.at[rows]) if column < self.left.width else []


def side_by_side(left: CellBlock, right: CellBlock, matches: Indices) -> CellBlock:
    """Put beside each row of `left` the row of `right` that it matches."""
    values, types = right.values[matches], right.types[matches]
    values[matches == NOWHERE], types[matches == NOWHERE] = np.nan, ct.EMPTY
    cells = _SideBySide(left, right, matches)
    return CellBlock(left.rows, np.hstack([left.values, values]), np.hstack([left.types, types]), cells)
