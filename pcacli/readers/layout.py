"""Where in a sheet the table is: its columns, its header and its first row."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from pcacli.arrays import Indices, Mask
from pcacli.errors import Notice, notice
from pcacli.options import Reading, row_bounds
from pcacli.readers import header
from pcacli.readers.block import Block, Marks, Sheet, column_places, filled, runs
from pcacli.readers.cells import ABSENT
from pcacli.readers.frames import INDEX
from pcacli.readers.header import Names

_SHOWN_BY = 5000  # rows that show the table's shape


@dataclass(frozen=True)
class Layout:
    columns: Indices
    values: Indices  # the columns that are not text
    words: Indices  # the columns that are
    key: int | None  # a text column that every row fills
    first_row: int
    header: Block  # no rows if there is none
    names: Names
    fields: int  # how many a line of text should have
    row_names: tuple[int, ...] = ()  # columns that the format itself marks as naming the rows
    notices: tuple[Notice, ...] = ()


def find(sheet: Sheet, reading: Reading, focus: Indices | None = None) -> Layout | None:
    """The first table, or the one in the columns of `focus`. None if the sheet holds no numbers."""
    head = sheet.head
    marks = Marks.of(head.kinds)
    if not marks.numbers.any():
        return None
    if sheet.names is not None:
        return _given(sheet, marks)
    stated = reading.header_rows
    allowed = head.rows > (stated[1] if stated else 0)
    lowest, highest = row_bounds(reading.rows)
    asked = allowed & (head.rows >= lowest) & (head.rows <= highest)
    allowed = asked if marks.numbers[asked].any() else allowed

    everywhere = np.arange(head.width)
    run = _first_run(marks, everywhere if focus is None else focus, allowed)
    if not len(run):
        return None
    groups = _column_groups(marks, run)
    main = _main_columns(marks, run, groups, focus)
    run = _first_run(marks, main, allowed)
    is_text = marks.words[run[:_SHOWN_BY]].sum(axis=0) > marks.numbers[run[:_SHOWN_BY]].sum(axis=0)

    if stated:
        rows = np.flatnonzero((head.rows >= stated[0]) & (head.rows <= stated[1]))
        first_row = stated[1] + 1
    else:
        rows, first = header.find(head, marks, main, is_text, int(run[0]), wanted=not reading.header)
        first_row = int(head.rows[rows[-1]] + 1 if len(rows) else head.rows[first])
    top = head.take(np.isin(np.arange(len(head)), rows))
    columns = main
    if focus is None:
        columns = _joined(marks, run, groups, main, top, is_text)
        columns = columns if reading.transpose else _before_repeat(top, columns, is_text)
    body = (head.rows >= first_row) & (np.arange(len(head)) <= run[-1])
    lengths = np.sort(np.count_nonzero(head.kinds[run[:200]] != ABSENT, axis=1))
    fields = int(lengths[len(lengths) // 2])
    mostly_filled = sheet.separator and marks.filled[run[:200], fields - 1].mean() > 0.5
    names, short = header.names(top, columns, is_text, fields if mostly_filled else 0)
    if len(top):
        fields = int(np.count_nonzero(top.kinds != ABSENT, axis=1).max()) + short

    notices = []
    if len(above := head.rows[(head.rows < (top.rows[0] if len(top) else first_row)) & marks.filled.any(axis=1)]):
        notices.append(notice("skipped-above", rows=sheet.row_places(above)))
    beside = np.any(marks.filled[body | np.isin(head.rows, top.rows)], axis=0)
    beside[columns] = False
    if beside.any():
        notices.append(notice("skipped-beside", columns=column_places(np.flatnonzero(beside))))
    if not reading.header:
        if not len(top):
            notices.append(notice("no-header"))
        elif len(top) > 1:
            notices.append(notice("deep-header", rows=sheet.row_places(top.rows)))
        elif marks.numbers[rows[0], columns].sum() > marks.words[rows[0], columns].sum():
            notices.append(notice("numeric-header", row=top.rows[0]))
    return _layout(marks, run, columns, is_text, first_row, top, names, (0,) * short, fields, notices)


def _given(sheet: Sheet, marks: Marks) -> Layout:
    given = sheet.names or ()
    index = tuple(column for column, name in enumerate(given) if name.startswith(INDEX))
    names = header.numbered([[" ".join(name.removeprefix(INDEX).split())] for name in given])
    for column in index:
        if given[column] == INDEX:
            names.full[column] = "label"
    is_text = marks.words.sum(axis=0) > marks.numbers.sum(axis=0)
    none = sheet.head.take(np.zeros(len(sheet.head), bool))
    return _layout(
        marks, np.arange(len(sheet.head)), np.arange(len(given)), is_text, 1, none, names, index, len(given), []
    )


def _layout(
    marks: Marks,
    run: Indices,
    columns: Indices,
    is_text: Mask,
    first_row: int,
    top: Block,
    names: Names,
    row_names: tuple[int, ...],
    fields: int,
    notices: list[Notice],
) -> Layout:
    words = columns[is_text[columns]]
    key = next((int(column) for column in words if marks.filled[run, column].mean() >= 0.75), None)
    if names.repeated:
        notices.append(notice("repeated-names", names=names.repeated))
    values = columns[~is_text[columns]]
    return Layout(columns, values, words, key, first_row, top, names, fields, row_names, tuple(notices))


def _first_run(marks: Marks, columns: Indices, allowed: Mask) -> Indices:
    """The first run of rows with numbers that is more than a few details above the real table."""
    rows = np.flatnonzero(allowed & marks.filled[:, columns].any(axis=1))
    numbers, words = (mask[:, columns][rows] for mask in (marks.numbers, marks.words))
    counts = numbers.sum(axis=1)
    names_the_next = np.r_[2 * (words[:-1] & numbers[1:]).sum(axis=1) > counts[1:], False][: len(rows)]
    found = [slice(first, last + 1) for first, last in runs(np.flatnonzero((counts > 0) & ~names_the_next))]
    sizes = [int(counts[run].sum()) for run in found]
    largest = max(sizes, default=0)
    for run, size in zip(found, sizes, strict=True):
        height = run.stop - run.start
        if size == largest or (height >= 3 and size > 1.3 * height and (height > 5 or 20 * size > largest)):
            return rows[run]
    return rows[:0]


def _column_groups(marks: Marks, run: Indices) -> list[Indices]:
    """Columns, as empty ones part them."""
    above = np.flatnonzero(marks.filled[: run[0]].sum(axis=1) > 1)[-1:]
    used = np.flatnonzero(marks.filled[np.r_[above, run]].any(axis=0))
    return [np.arange(first, last + 1) for first, last in runs(used)]


def _main_columns(marks: Marks, run: Indices, groups: list[Indices], focus: Indices | None) -> Indices:
    if focus is not None:
        return np.union1d(focus, np.concatenate([group for group in groups if np.isin(group, focus).any()]))
    has_numbers = np.any(marks.numbers[run], axis=0)
    several = [group for group in groups if has_numbers[group].sum() > 1]
    return several[0] if several else np.concatenate(groups)


def _joined(marks: Marks, run: Indices, groups: list[Indices], main: Indices, top: Block, is_text: Mask) -> Indices:
    """The main columns, and those past an empty column that share their header and their rows."""

    def fits(group: Indices) -> bool:
        rows = np.any(marks.filled[:, group], axis=1)
        below = slice(run[-1] + 1, run[-1] + 3)
        outlasts = marks.numbers[below, group].any(axis=1).sum() == 2 and not marks.filled[below, main].any()
        reaches_the_foot = bool(rows[run[-1 - len(run) // 8 :]].any())
        return reaches_the_foot and not outlasts and (not len(top) or bool(filled(top.kinds[:, group]).any()))

    def starts_another(group: Indices) -> bool:
        return bool(is_text[group[0]] and marks.filled[run, group[0]].mean() > 0.75 and not is_text[group].all())

    columns = [group for group in groups if group[0] < main[0] and fits(group)] + [main]
    for group in groups:
        if group[0] > main[-1]:
            if not fits(group) or starts_another(group):
                break
            columns.append(group)
    return np.concatenate(columns)


def _before_repeat(top: Block, columns: Indices, is_text: Mask) -> Indices:
    """Where a one-row header starts over with the same names, a second table begins."""
    values = columns[~is_text[columns]]
    names = top.across(0, values) if len(top) == 1 else []
    again = names.index(names[0], 1) if names and names[0] in names[1:] else 0
    if again < 2 or len({*names[:again]} - {""}) < again or names[again : 2 * again] != names[:again]:
        return columns
    return columns[: int(columns.searchsorted(values[again - 1])) + 1]
