"""A sheet as a run of blocks: every cell's number and kind in arrays, and its text on demand."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pcacli.arrays import Array, Extent, Floats, Indices, Mask, Texts
from pcacli.errors import Notice
from pcacli.locales import listed, say
from pcacli.readers.cells import ABSENT, BELOW_LIMIT, EMPTY, FLAG, MISSING, NUMBER, PERCENT, UNITS, Parser

Patterns = tuple[str, ...]


class Cells:
    """Where a block's texts come from."""

    def down(self, column: int, rows: Indices) -> list[str]:
        raise NotImplementedError

    def across(self, row: int, columns: Indices) -> list[str]:
        return [self.down(int(column), np.array([row]))[0] for column in columns]

    def search(self, column: int, rows: Indices, patterns: Patterns) -> Mask:
        """Which of these cells, in lower case, have a line that holds any of the patterns."""
        texts = self.down(column, rows)
        whole = "\n".join(texts).lower()
        if not (present := [each for each in patterns if re.search(each, whole, re.MULTILINE)]):
            return np.zeros(len(texts), bool)
        search = re.compile("|".join(present), re.MULTILINE).search
        found = {text for text in set(texts) if search(text.lower())}
        return np.fromiter(map(found.__contains__, texts), bool, len(texts))


@dataclass(frozen=True)
class Block:
    rows: Indices  # sheet row numbers, from 1; empty rows may be left out
    values: Floats
    kinds: Array
    cells: Cells
    at: Indices  # each row's place in `cells`
    known_extent: Extent | None = None

    @staticmethod
    def of(rows: Indices, values: Floats, kinds: Array, cells: Cells, parser: Parser) -> Block:
        return Block(rows, values, kinds, cells, np.arange(len(rows)), parser.finish(values, kinds))

    @cached_property
    def extent(self) -> Extent:
        return self.known_extent or Extent.of(self.values)

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return int(self.kinds.shape[1])

    def take(self, which: Mask) -> Block:
        if which.all():
            return self
        index = as_slice(np.flatnonzero(which))
        return Block(self.rows[index], self.values[index], self.kinds[index], self.cells, self.at[index])

    def widened(self, width: int) -> Block:
        if self.width >= width:
            return self
        more = ((0, 0), (0, width - self.width))
        values, kinds = np.pad(self.values, more, constant_values=np.nan), np.pad(self.kinds, more)
        kinds[:, self.width :] = ABSENT
        return replace(self, values=values, kinds=kinds, known_extent=None)

    def down(self, column: int) -> Texts:
        return np.fromiter(self.cells.down(int(column), self.at), object, len(self))

    def across(self, row: int, columns: Indices) -> list[str]:
        return self.cells.across(int(self.at[row]), columns)

    def text(self, row: int, column: int) -> str:
        return self.across(row, np.array([column]))[0]

    def search(self, column: int, *patterns: str) -> Mask:
        return self.cells.search(int(column), self.at, patterns)


def as_slice(indices: Indices) -> slice | Indices:
    """A slice where one will do, because it copies nothing."""
    if len(indices) and indices[-1] - indices[0] == len(indices) - 1 and (indices[1:] > indices[:-1]).all():
        return slice(int(indices[0]), int(indices[-1]) + 1)
    return indices


def numeric(kinds: Array) -> Mask:
    return kinds < FLAG


def wordy(kinds: Array) -> Mask:
    return (kinds >= FLAG) & (kinds < MISSING)


def filled(kinds: Array) -> Mask:
    return kinds < EMPTY


class Marks(NamedTuple):
    """Which cells are numbers, which are words and which hold anything."""

    numbers: Mask
    words: Mask
    filled: Mask

    @staticmethod
    def of(kinds: Array) -> Marks:
        # `100m` above a column of bare numbers is its name.
        named = ((kinds >= UNITS.start) & (kinds < BELOW_LIMIT)) | (kinds == PERCENT)
        if named.any():
            named &= (kinds == NUMBER).sum(axis=0) >= named.sum(axis=0)
        return Marks(numeric(kinds) & ~named, wordy(kinds) | named, filled(kinds))


@dataclass(frozen=True)
class Sheet:
    name: str
    parser: Parser
    head: Block  # all of a small sheet
    rest: Callable[[], Iterable[Block]] = tuple
    names: Sequence[str] | None = None  # where the format has column names of its own
    separator: str = ""
    turned_from: Indices | None = None  # after --transpose, the sheet row that each column was
    notices: list[Notice] = field(default_factory=list)

    def blocks(self) -> Iterator[Block]:
        yield self.head
        for block in self.rest():
            yield block.widened(self.head.width)

    def cell(self, row: int, column: int) -> str:
        if self.turned_from is None:
            return f"{letter(column)}{row}"
        return f"{letter(row - 1)}{self.turned_from[column]}"

    def column_place(self, column: int) -> str:
        return letter(column) if self.turned_from is None else say("row-place", row=self.turned_from[column])

    def row_places(self, rows: Iterable[int]) -> str:
        """Rising row numbers in words; after --transpose, the columns that they were."""
        numbers = np.fromiter(rows, np.intp)
        if self.turned_from is not None:
            return column_places(numbers - 1)
        spans = [f"{first}–{last}" if last > first else str(first) for first, last in runs(numbers)]
        return say("row-place", row=spans) if len(numbers) == 1 else say("rows-place", rows=listed(spans, 50))


def column_places(columns: Indices) -> str:
    spans = [f"{letter(first)}–{letter(last)}" if last > first else letter(first) for first, last in runs(columns)]
    return say("column-place", column=spans) if len(columns) == 1 else say("columns-place", columns=spans)


def runs(numbers: Indices) -> list[tuple[int, int]]:
    """The first and last of each run of consecutive numbers."""
    if not len(numbers):
        return []
    breaks = np.flatnonzero(np.diff(numbers) != 1)
    return list(zip(numbers[np.r_[0, breaks + 1]].tolist(), numbers[np.r_[breaks, -1]].tolist(), strict=True))


def letter(column: int) -> str:
    """The spreadsheet's name for a column counted from 0."""
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(65 + column % 26)


def column_of(letters: str) -> int:
    return sum((ord(char) - 64) * 26**place for place, char in enumerate(reversed(letters.upper()))) - 1


@dataclass(frozen=True)
class Tab:
    """A sheet of a file, not yet read."""

    name: str
    load: Callable[[], Sheet]
    visible: bool = True
