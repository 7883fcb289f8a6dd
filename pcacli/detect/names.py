"""The column names that a header gives."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pcacli.arrays import Indices
from pcacli.detect import row_words
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.block import CellBlock

_LONGEST_UNIT = 12  # characters
_SHORTEST_WORDING = 15  # bytes, of which a Chinese character has three


class ColumnNames(NamedTuple):
    """By sheet column."""

    full: list[str]  # all different
    rows: Sequence[Sequence[str]]  # what each row of the header says
    repeated: Sequence[str] = ()
    wordings: Mapping[int, str] = {}
    units: Mapping[int, str] = {}

    def parts(self, column: int) -> list[str]:
        return [row[column] for row in self.rows if row[column]]

    def extended(self, more: Sequence[str]) -> ColumnNames:
        blanks = [""] * len(more)
        rows = [[*row, *blanks] for row in self.rows] + [[*[""] * len(self.full), *more]]
        return self._replace(full=numbered([[*self.full, *more]]).full, rows=rows)


def of_header(top: CellBlock, columns: Indices, values: Indices, fields: int) -> tuple[ColumnNames, int]:
    """The names, and by how many fields the header is short: 1 as R writes it, −1 as numpy does.

    `fields` is how many most lines of data fill, or 0 where the header cannot be short.
    """
    rows = [tidied(top.across(row, np.arange(top.width))) for row in range(len(top))]
    if len(rows) < 2:
        short = _shortfall(rows[0], int((top.types[0] != ct.ABSENT).sum()), fields) if rows else 0
        return numbered([_shifted(rows[0], short) if rows else [""] * top.width], columns), short
    numeric = values.tolist()
    if row_words.labels_column_numbers(rows[-1][columns[0]]) or holds_import_ids(rows[-1], numeric):
        rows.pop()
    if len(rows) == 2 and gives_names_then_wording(rows, numeric):
        wordings = {column: text for column, text in enumerate(rows[1]) if text and text != rows[0][column]}
        return numbered(rows[:1], columns)._replace(wordings=wordings), 0
    units = {column: rows[-1][column] for column in numeric} if ends_in_units(rows, int(columns[0]), numeric) else {}
    return numbered(without_what_all_share(spread(rows, numeric), numeric), columns)._replace(units=units), 0


def tidied(texts: Sequence[str]) -> list[str]:
    """With single spaces. Most names have none, and there may be many."""
    joined = "".join(texts)
    return list(texts) if joined.split() == [joined] else [" ".join(text.split()) for text in texts]


def _shortfall(row: list[str], given: int, fields: int) -> int:
    if fields > 1 and lacks_the_row_names(row, given, fields):
        return 1
    return -1 if fields > 1 and opens_with_a_hash(row, given, fields) else 0


def lacks_the_row_names(row: list[str], given: int, fields: int) -> bool:
    """`a b` above `Ohio 1 2`."""
    return given == fields - 1 and bool(row[0])


def opens_with_a_hash(row: list[str], given: int, fields: int) -> bool:
    """`# a b` above `1 2`."""
    return given == fields + 1 and row[0] == "#"


def _shifted(row: list[str], short: int) -> list[str]:
    if short:
        return ["", *row[:-1]] if short > 0 else [*row[1:], ""]
    return [row[0].removeprefix("# "), *row[1:]]


def holds_import_ids(row: list[str], values: list[int]) -> bool:
    """`{"ImportId":"QID1"}`, in the third row that Qualtrics writes."""
    return all(row[column].startswith(('{"', "{'")) for column in values)


def gives_names_then_wording(rows: list[list[str]], values: list[int]) -> bool:
    """`Q1, Q2` above `How was the food?, How was the room?`."""
    names, wordings = ([row[column] for column in values] for row in rows)
    are_codes = all(names) and len(set(names)) == len(names) and 2 * sum(" " in name for name in names) < len(names)
    lengths = [len(text.encode()) for name, text in zip(names, wordings, strict=True) if text != name]
    return are_codes and 2 * sum(length >= _SHORTEST_WORDING for length in lengths) > len(lengths)


def ends_in_units(rows: list[list[str]], first: int, values: list[int]) -> bool:
    """`, mm, mm, kg` under a row of names."""
    *upper, last = rows
    is_unlabelled = first in values or not last[first] or row_words.labels_units(last[first])
    are_named = all(any(row[column] for row in upper) for column in values)
    are_units = all(len(last[column]) <= _LONGEST_UNIT and not last[column][:1].isdecimal() for column in values)
    return is_unlabelled and are_named and are_units


def spread(rows: list[list[str]], values: list[int]) -> list[list[str]]:
    """`2019, , 2020, ` stands for `2019, 2019, 2020, 2020`, as its merged cells did."""
    found = [row.copy() for row in rows]
    for level, row in enumerate(found[:-1]):
        for left, column in pairwise(values):
            if not any(each[column] for each in rows[: level + 1]) and any(each[column] for each in rows[level + 1 :]):
                row[column] = row[left]
    return found


def without_what_all_share(rows: list[list[str]], values: list[int]) -> list[list[str]]:
    """`2015, 2015, 2015` under the names tells no column apart."""
    for row in rows:
        others = [each for each in rows if each is not row]
        if len({row[column] for column in values}) == 1 and all(any(each[c] for each in others) for c in values):
            for column in values:
                row[column] = ""
    return rows


def numbered(rows: Sequence[Sequence[str]], columns: Indices | None = None) -> ColumnNames:
    """Join each column's parts. A nameless column is X and its number; a repeated name gets a count."""
    full = (
        [*rows[0]]
        if len(rows) == 1
        else [" ".join(dict.fromkeys(filter(None, each))) for each in zip(*rows, strict=True)]
    )
    taken, repeated = set(full), []
    if taken == {""}:
        return ColumnNames([f"X{number}" for number in range(1, len(full) + 1)], rows)
    if len(taken) < len(full) or "" in taken:
        inside = set(range(len(full)) if columns is None else columns.tolist())
        seen: Counter[str] = Counter()
        for column in sorted(range(len(full)), key=lambda each: each not in inside):
            given = full[column]
            name = stem = given or f"X{column + 1}"
            seen[stem] += 1
            while name in taken and (seen[stem] > 1 or not given):
                if name != stem or seen[stem] == 1:
                    seen[stem] += 1
                name = f"{stem} ({seen[stem]})"
            if given and name != given and column in inside:
                repeated.append(name)
            taken.add(name)
            full[column] = name
    return ColumnNames(full, rows, repeated)
