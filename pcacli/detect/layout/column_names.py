"""The column names that a header gives."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain, count, pairwise
from typing import NamedTuple

import numpy as np

from pcacli.arrays import Indices
from pcacli.detect.layout import row_words
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.block import CellBlock

_MAX_UNIT_LENGTH = 12
_MIN_WORDING_BYTES = 15  # A Chinese character has three.


class ColumnNames(NamedTuple):
    """It holds the names of all the sheet's columns, by column."""

    full: list[str]  # These are all different.
    rows: Sequence[Sequence[str]]  # what each row of the header says
    repeated: Sequence[str] = ()
    wordings: Mapping[int, str] = {}
    units: Mapping[int, str] = {}

    def parts(self, column: int) -> list[str]:
        return [row[column] for row in self.rows if row[column]]

    def extended(self, more: Sequence[str]) -> ColumnNames:
        blanks = [""] * len(more)
        rows = [[*row, *blanks] for row in self.rows] + [[*[""] * len(self.full), *more]]
        return self._replace(full=unique_names([[*self.full, *more]]).full, rows=rows)


def names_from_header(top: CellBlock, columns: Indices, values: Indices, fields: int) -> tuple[ColumnNames, int]:
    """Return the names, and how many fields the header lacks: 1 as R writes it, and −1 as numpy does.

    `fields` is the number that most lines of data fill, or 0 if the header cannot be short.
    """
    rows = [collapse_spaces(top.row_texts(row, np.arange(top.width))) for row in range(len(top))]
    if len(rows) < 2:
        short = _missing_fields(rows[0], int((top.types[0] != ct.ABSENT).sum()), fields) if rows else 0
        return unique_names([_shifted(rows[0], short) if rows else [""] * top.width], columns), short
    numeric = values.tolist()
    if row_words.labels_column_numbers(rows[-1][columns[0]]) or _holds_import_ids(rows[-1], numeric):
        rows.pop()
    if len(rows) == 2 and _has_wording_row(rows, numeric):
        wordings = {column: text for column, text in enumerate(rows[1]) if text and text != rows[0][column]}
        return unique_names(rows[:1], columns)._replace(wordings=wordings), 0
    units = {column: rows[-1][column] for column in numeric} if _has_unit_row(rows, int(columns[0]), numeric) else {}
    return unique_names(_drop_shared_parts(_fill_merged(rows, numeric), numeric), columns)._replace(units=units), 0


def collapse_spaces(texts: Sequence[str]) -> list[str]:
    """Put single spaces between words. This is quick where no name has a space, as in most wide tables."""
    joined = "".join(texts)
    return list(texts) if joined.split() == [joined] else [" ".join(text.split()) for text in texts]


def _missing_fields(row: list[str], given: int, fields: int) -> int:
    if fields > 1 and given == fields - 1 and row[0]:  # R writes `a b` above `Ohio 1 2`.
        return 1
    if fields > 1 and given == fields + 1 and row[0] == "#":  # numpy writes `# a b` above `1 2`.
        return -1
    return 0


def _shifted(row: list[str], short: int) -> list[str]:
    if short:
        return ["", *row[:-1]] if short > 0 else [*row[1:], ""]
    return [row[0].removeprefix("# "), *row[1:]]


def _holds_import_ids(row: list[str], values: list[int]) -> bool:
    """Recognise `{"ImportId":"QID1"}`, in the third row that Qualtrics writes."""
    return all(row[column].startswith(('{"', "{'")) for column in values)


def _has_wording_row(rows: list[list[str]], values: list[int]) -> bool:
    """Recognise `Q1, Q2` above `How was the food?, How was the room?`."""
    names, wordings = ([row[column] for column in values] for row in rows)
    are_codes = all(names) and len(set(names)) == len(names) and 2 * sum(" " in name for name in names) < len(names)
    lengths = [len(text.encode()) for name, text in zip(names, wordings, strict=True) if text != name]
    return are_codes and 2 * sum(length >= _MIN_WORDING_BYTES for length in lengths) > len(lengths)


def _has_unit_row(rows: list[list[str]], first: int, values: list[int]) -> bool:
    """Recognise `, mm, mm, kg` under a row of names."""
    *upper, last = rows
    is_unlabelled = first in values or not last[first] or row_words.labels_units(last[first])
    are_named = all(any(row[column] for row in upper) for column in values)
    are_units = all(len(last[column]) <= _MAX_UNIT_LENGTH and not last[column][:1].isdecimal() for column in values)
    return is_unlabelled and are_named and are_units


def _fill_merged(rows: list[list[str]], values: list[int]) -> list[list[str]]:
    """Turn `2019, , 2020, ` into `2019, 2019, 2020, 2020`, as its merged cells meant."""
    filled = [row.copy() for row in rows]
    for level, row in enumerate(filled[:-1]):
        for left, column in pairwise(values):
            if not any(other[column] for other in rows[: level + 1]) and any(
                other[column] for other in rows[level + 1 :]
            ):
                row[column] = row[left]
    return filled


def _drop_shared_parts(rows: list[list[str]], values: list[int]) -> list[list[str]]:
    """Blank out a row such as `2015, 2015, 2015` under the names, since it tells no column apart."""
    for row in rows:
        others = [other for other in rows if other is not row]
        if len({row[column] for column in values}) == 1 and all(any(other[c] for other in others) for c in values):
            for column in values:
                row[column] = ""
    return rows


def unique_names(rows: Sequence[Sequence[str]], columns: Indices | None = None) -> ColumnNames:
    """Join each column's parts. A nameless column is called X and its number, and a repeated name gets a count."""
    full = list(rows[0])
    if len(rows) > 1:
        full = [" ".join(dict.fromkeys(filter(None, parts))) for parts in zip(*rows, strict=True)]
    taken, repeated = set(full), []
    if taken == {""}:
        return ColumnNames([f"X{number}" for number in range(1, len(full) + 1)], rows)
    if len(taken) < len(full) or "" in taken:
        inside = set(range(len(full)) if columns is None else columns.tolist())
        uses: Counter[str] = Counter()
        for column in sorted(range(len(full)), key=lambda index: index not in inside):
            given = full[column]
            uses[given] += 1
            if given and uses[given] == 1:
                continue
            stem = given or f"X{column + 1}"
            numbered = (f"{stem} ({number})" for number in count(uses[given] if given else 2))
            full[column] = name = next(name for name in chain([stem], numbered) if name not in taken)
            taken.add(name)
            if given and column in inside:
                repeated.append(name)
    return ColumnNames(full, rows, repeated)
