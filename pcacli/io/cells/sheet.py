"""A sheet as a series of blocks, whatever its format, and the names of its cells, rows and columns."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from pcacli.arrays import Indices
from pcacli.errors import Notice
from pcacli.i18n import Message, phrase
from pcacli.io.cells.block import CellBlock, stack_blocks
from pcacli.io.cells.parser import Mark, Parser

MAX_LISTED_RANGES = 12  # that a notice lists
_LETTERS = 26


class Places:
    """It names the cells of a sheet as it stands in its file. A reshaped sheet's subclass leads back to those."""

    has_column_letters = True  # A number or a letter in an option means one of these columns.

    def cell(self, row: int, column: int) -> str:
        return f"{column_letter(column)}{row}"

    def column(self, column: int) -> Message:
        return column_letter(column)

    def area(self, top: int, left: int, bottom: int, right: int) -> str:
        return f"{self.cell(top, left)}:{self.cell(bottom, right)}"

    def rows(self, rows: Iterable[int]) -> Message:
        listed = _list_runs(numbers := np.fromiter(rows, np.intp), str)
        return phrase("row-place", row=listed) if len(numbers) == 1 else phrase("rows-place", rows=listed)

    def columns(self, columns: Iterable[int]) -> Message:
        listed = _list_runs(numbers := np.fromiter(columns, np.intp), column_letter)
        return phrase("column-place", column=listed) if len(numbers) == 1 else phrase("columns-place", columns=listed)


def _list_runs(numbers: Indices, spell: Callable[[int], str]) -> list[str]:
    """Cut a long list with an ellipsis, because a count of the other ranges would be read as a count of rows."""
    runs = consecutive_runs(numbers)
    spans = [f"{spell(first)}–{spell(last)}" if last > first else spell(first) for first, last in runs]
    return spans if len(spans) <= MAX_LISTED_RANGES else [*spans[:MAX_LISTED_RANGES], "…"]


def consecutive_runs(numbers: Indices) -> list[tuple[int, int]]:
    """Return the first and last of each run of consecutive numbers."""
    if not len(numbers):
        return []
    breaks = np.flatnonzero(numbers[1:] - numbers[:-1] != 1)
    firsts, lasts = numbers[np.r_[0, breaks + 1]], numbers[np.r_[breaks, -1]]
    return list(zip(firsts.tolist(), lasts.tolist(), strict=True))


def column_letter(column: int) -> str:
    """Return the spreadsheet's name for a column counted from 0."""
    return (column_letter(column // _LETTERS - 1) if column >= _LETTERS else "") + chr(ord("A") + column % _LETTERS)


def column_index(letters: str) -> int:
    digits = [ord(char) - ord("A") + 1 for char in reversed(letters.upper())]
    return int(sum(digit * _LETTERS**power for power, digit in enumerate(digits))) - 1


class Sheet(NamedTuple):
    """It holds blocks of cells, and what their format says about them."""

    name: str
    parser: Parser
    head: CellBlock
    rest: Callable[[], Iterable[CellBlock]] | None = None  # This is None if the head is the whole sheet.
    reread: Callable[[Mark], Sheet] | None = None  # It takes another decimal mark, if that could matter.
    separator: str = ""
    names: Sequence[str] | None = None  # Some formats store the column names apart from the cells.
    row_names: tuple[int, ...] = ()  # the columns that hold a stored index
    wordings: Mapping[int, str] = {}  # variable labels
    value_labels: Mapping[int, Mapping[Any, str]] = {}
    weight_column: int | None = None  # the column by which the file itself weights its rows
    hidden_columns: frozenset[int] = frozenset()
    hidden_rows: Sequence[int] = ()
    withheld: Sequence[str] = ()  # the names of columns that a pivot left out
    places: Places = Places()
    notices: Sequence[Notice] = ()  # A text file adds its encoding when it meets the first byte beyond ASCII.

    @property
    def has_lines(self) -> bool:
        """Whether its rows are still the lines of a text file, which should all have the same number of cells."""
        return bool(self.separator) and type(self.places) is Places

    def blocks(self) -> Iterator[CellBlock]:
        yield self.head
        for block in self.rest() if self.rest else ():
            yield block.widened(self.head.width)

    def in_memory(self) -> Sheet:
        """Return the sheet with all its rows in its head."""
        if not self.rest:
            return self
        return self.apply(lambda sheet: sheet._replace(head=stack_blocks(list(sheet.blocks())), rest=None))

    def apply(self, change: Callable[[Sheet], Sheet]) -> Sheet:
        """Apply a change, and apply it again whenever the sheet is read with another decimal mark."""
        reread = self.reread
        return change(self)._replace(reread=(lambda mark: reread(mark).apply(change)) if reread else None)

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickled sheet keeps only its head."""
        return Sheet, tuple(self._replace(rest=None, reread=None))


class SheetEntry(NamedTuple):
    """It stands for a sheet of a file that has not been read yet."""

    name: str
    load: Callable[[], Sheet]
    is_visible: bool = True
    is_empty: Callable[[], bool] = bool
