"""What the user calls a sheet's cells, rows and columns."""

from collections.abc import Iterable

import numpy as np

from pcacli.arrays import Indices
from pcacli.i18n import Message, listed, phrase

MOST_SPANS = 12  # that a notice lists
_LETTERS = 26


class Places:
    """Names the cells of a sheet as it stands in its file. A reshaped sheet's subclass leads back to those."""

    numbers_columns = True  # A number or a letter in an option means one of these columns.

    def cell(self, row: int, column: int) -> str:
        return f"{letter(column)}{row}"

    def column(self, column: int) -> Message:
        return letter(column)

    def area(self, top: int, left: int, bottom: int, right: int) -> str:
        return f"{self.cell(top, left)}:{self.cell(bottom, right)}"

    def rows(self, rows: Iterable[int]) -> Message:
        return _describe_rows(np.fromiter(rows, np.intp))

    def columns(self, columns: Iterable[int]) -> Message:
        return _describe_columns(np.fromiter(columns, np.intp))


def _describe_rows(rows: Indices) -> Message:
    spans = [f"{first}–{last}" if last > first else str(first) for first, last in runs(rows)]
    return phrase("row-place", row=spans) if len(rows) == 1 else phrase("rows-place", rows=listed(spans, MOST_SPANS))


def _describe_columns(columns: Indices) -> Message:
    spans = [f"{letter(first)}–{letter(last)}" if last > first else letter(first) for first, last in runs(columns)]
    if len(columns) == 1:
        return phrase("column-place", column=spans)
    return phrase("columns-place", columns=listed(spans, MOST_SPANS))


def runs(numbers: Indices) -> list[tuple[int, int]]:
    """Return the first and last of each run of consecutive numbers."""
    if not len(numbers):
        return []
    breaks = np.flatnonzero(numbers[1:] - numbers[:-1] != 1)
    firsts, lasts = numbers[np.r_[0, breaks + 1]], numbers[np.r_[breaks, -1]]
    return list(zip(firsts.tolist(), lasts.tolist(), strict=True))


def letter(column: int) -> str:
    """Return the spreadsheet's name for a column counted from 0."""
    return (letter(column // _LETTERS - 1) if column >= _LETTERS else "") + chr(ord("A") + column % _LETTERS)


def column_of(letters: str) -> int:
    digits = [ord(char) - ord("A") + 1 for char in reversed(letters.upper())]
    return int(sum(digit * _LETTERS**power for power, digit in enumerate(digits))) - 1
