"""Some rows of a sheet, with every cell's value and type in arrays, and its text on demand."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import chain

import numpy as np

from pcacli.arrays import Array, Extent, Floats, Indices, Mask, Texts
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.parser import Parser
from pcacli.io.size_limits import LARGEST

_FIRST_ROWS = 4
_MAX_GATHERED_SHARE = 0.25  # Gathering a larger share of the columns is slower than scanning them all.
NOWHERE = -1  # a column or row that the other block lacks


class Cells:
    """It supplies the texts of a block's cells. Each format has a subclass."""

    has_text = True  # This is False if every cell is stored as a number.

    def column_texts(self, column: int, rows: Indices) -> list[str]:
        raise NotImplementedError

    def row_texts(self, row: int, columns: Indices) -> list[str]:
        return [self.column_texts(int(column), np.array([row]))[0] for column in columns]

    def stored_texts(self, column: int, rows: Indices) -> list[str]:
        """Return only the cells that the file stores as text, and not as numbers."""
        return self.column_texts(column, rows)

    def distinct(self, column: int, rows: Indices) -> list[str]:
        """Return each text once, in the order of their first appearance."""
        return list(dict.fromkeys(self.column_texts(column, rows)))

    def factorize(self, column: int, rows: Indices) -> tuple[Indices, list[str]]:
        """Return the distinct texts as `distinct` does, after each cell's index among them."""
        return factorize(self.column_texts(column, rows))

    def search(self, column: int, rows: Indices, words: Sequence[str]) -> Mask:
        """Find the cells that, in lower case, contain any of the words."""
        texts = self.column_texts(column, rows)
        whole = "\n".join(texts).lower()
        if not (present := [word for word in words if word in whole]):
            return np.zeros(len(texts), bool)
        matching = {text for text in set(texts) if any(map(text.lower().__contains__, present))}
        return np.fromiter(map(matching.__contains__, texts), bool, len(texts))


class CellBlock:
    """It holds some rows of a sheet. Its arrays may be views of the user's own, so nothing may write to them."""

    def __init__(self, rows: Indices, values: Floats, types: Array, cells: Cells, at: Indices | None = None) -> None:
        self.rows = rows  # These are the sheet's row numbers, from 1. Empty rows may be left out.
        self.values, self.types, self.cells = values, types, cells
        self.at = np.arange(len(rows)) if at is None else at  # This is each row's index in `cells`.

    @staticmethod
    def of(rows: Indices, values: Floats, types: Array, cells: Cells, parser: Parser) -> CellBlock:
        """Make a block of a format's own arrays, applying --na and the other rules that a library does not know."""
        for number in parser.na_numbers:
            coded = (values == number) & ct.is_in(types, ct.BARE)
            values[coded], types[coded] = np.nan, ct.MISSING
        block = CellBlock(rows, values, types, cells)
        if block._has_invalid_numbers():
            invalid = ct.is_in(types, ct.READ) & ~(np.abs(values) <= LARGEST)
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
        return bool((np.isnan(self.values[:, columns]) & ct.is_in(self.types[:, columns], ct.READ)).any())

    def _ignore_zeros_among_fractions(self) -> bool:
        """A leading zero marks no code in a column with fractions, so the fast paths need not look for it there."""
        odd = self.non_plain_columns[
            ct.is_in(self.types[:, as_slice(self.non_plain_columns)], ct.WITH_ZEROS).any(axis=0)
        ]
        fractional = odd[~are_whole(self.values[:, odd])].tolist()
        for column in fractional:
            self.types[ct.is_in(self.types[:, column], ct.WITH_ZEROS), column] = ct.NUMBER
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
    def non_plain_columns(self) -> Indices:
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

    def column_texts(self, column: int) -> Texts:
        return np.fromiter(self.cells.column_texts(int(column), self.at), object, len(self))

    def row_texts(self, row: int, columns: Indices) -> list[str]:
        return self.cells.row_texts(int(self.at[row]), columns)

    def text(self, row: int, column: int) -> str:
        return self.cells.column_texts(int(column), self.at[[row]])[0]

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

    def column_texts(self, column: int, rows: Indices) -> list[str]:
        if _is_sorted(rows):
            return list(chain.from_iterable(cells.column_texts(column, at) for cells, at in self._by_part(rows)))
        order = np.argsort(rows, kind="stable")
        texts = np.empty(len(rows), object)
        texts[order] = self.column_texts(column, rows[order])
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

    def stored_texts(self, column: int, rows: Indices) -> list[str]:
        return [text for cells, at in self._by_part(np.sort(rows)) for text in cells.stored_texts(column, at)]

    def row_texts(self, row: int, columns: Indices) -> list[str]:
        ((cells, at),) = self._by_part(np.array([row]))
        return cells.row_texts(int(at[0]), columns)


def _is_sorted(rows: Indices) -> bool:
    return bool((rows[1:] >= rows[:-1]).all())


def stack_blocks(blocks: Sequence[CellBlock], rows: Indices | None = None) -> CellBlock:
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

    def column_texts(self, column: int, rows: Indices) -> list[str]:
        source = int(self.columns[column])
        return [""] * len(rows) if source == NOWHERE else self.cells.column_texts(source, rows)

    def stored_texts(self, column: int, rows: Indices) -> list[str]:
        source = int(self.columns[column])
        return [] if source == NOWHERE else self.cells.stored_texts(source, rows)

    def row_texts(self, row: int, columns: Indices) -> list[str]:
        sources = self.columns[columns]
        texts = iter(self.cells.row_texts(row, sources[sources != NOWHERE]))
        return ["" if source == NOWHERE else next(texts) for source in sources.tolist()]


def select_columns(block: CellBlock, columns: Indices) -> CellBlock:
    """Return these columns of the block, in this order."""
    if len(columns) == block.width and (columns == np.arange(block.width)).all():
        return block
    values, types = block.values[:, columns], block.types[:, columns]
    values[:, columns == NOWHERE], types[:, columns == NOWHERE] = np.nan, ct.EMPTY
    return CellBlock(block.rows, values, types, _Rearranged(block.cells, columns), block.at)


class _SideBySide(Cells):
    def __init__(self, left: CellBlock, right: CellBlock, matches: Indices) -> None:
        self.left, self.right, self.matches = left, right, matches

    def column_texts(self, column: int, rows: Indices) -> list[str]:
        if column < self.left.width:
            return self.left.cells.column_texts(column, self.left.at[rows])
        return list(np.append(self.right.column_texts(column - self.left.width), "")[self.matches[rows]].tolist())

    def stored_texts(self, column: int, rows: Indices) -> list[str]:
        return self.left.cells.stored_texts(column, self.left.at[rows]) if column < self.left.width else []


def join_blocks(left: CellBlock, right: CellBlock, matches: Indices) -> CellBlock:
    """Put beside each row of `left` the row of `right` that it matches."""
    values, types = right.values[matches], right.types[matches]
    values[matches == NOWHERE], types[matches == NOWHERE] = np.nan, ct.EMPTY
    cells = _SideBySide(left, right, matches)
    return CellBlock(left.rows, np.hstack([left.values, values]), np.hstack([left.types, types]), cells)
