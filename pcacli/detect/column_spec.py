"""Columns as users name them: `3:`, `2,4:6`, `C:G`, names, `name:name` and globs."""

import fnmatch
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from pcacli.detect import short_names
from pcacli.detect.layout.bounds import Layout
from pcacli.errors import UsageError
from pcacli.i18n import Listing, Message, phrase
from pcacli.i18n.words import MAX_LISTED_ITEMS
from pcacli.io.cells.sheet import Places, column_index

_MAX_COMMAS_IN_NAME = 7
_MAX_DIGITS = 8


class ColumnMatch(NamedTuple):
    """It holds the columns that one item of an option names."""

    text: str
    columns: list[int]
    is_single: bool  # A column that is named alone may not be skipped.
    is_by_place: bool


def normalize(name: str) -> str:
    """Normalise a name, so that its case, character width and spacing do not matter."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


class ColumnFinder:
    """It finds a table's columns, and those that --join sets after the sheet's own."""

    def __init__(self, file: str, places: Places, layout: Layout, joined: Sequence[str] = ()) -> None:
        self.file, self.places, self.width = file, places, len(layout.names.full)
        self.names = layout.names.extended(joined) if joined else layout.names
        self.table_columns: list[int] = layout.columns.tolist()
        self.joined = list(range(self.width, len(self.names.full)))

    def describe_column(self, column: int) -> Message:
        name = self.names.full[column]
        return phrase("cited", name=self.places.column(column), value=name) if column < self.width else name

    def describe_columns(self, columns: Sequence[int]) -> Listing:
        return Listing(list(map(self.describe_column, columns[:MAX_LISTED_ITEMS])), total=len(columns))

    @cached_property
    def _exact(self) -> dict[str, int]:
        by_name = dict(zip(self.names.full, range(len(self.names.full)), strict=True))
        for column in set(range(self.width)) - self._table if len(self.table_columns) < self.width else ():
            if not self.names.parts(column):
                del by_name[self.names.full[column]]
        return by_name

    @cached_property
    def _table(self) -> set[int]:
        return set(self.table_columns)

    @cached_property
    def _loose(self) -> list[dict[str, list[int]]]:
        whole: dict[str, list[int]] = {}
        parts: dict[str, list[int]] = {}
        for column in (*self.table_columns, *self.joined):
            whole.setdefault(normalize(self.names.full[column]), []).append(column)
            for part in set(self.names.parts(column)):
                parts.setdefault(normalize(part), []).append(column)
        return [whole, parts]

    @cached_property
    def _short_names(self) -> dict[str, list[int]]:
        return short_names.aliases(self.names.full)

    def find(self, name: str) -> int | None:
        """Find the column with this name: exactly, or else loosely, or else in one row of a header that has several."""
        if name in self._exact:
            return self._exact[name]
        return next((columns[0] for index in self._loose if len(columns := index.get(normalize(name), [])) == 1), None)

    def find_all(self, names: Sequence[str]) -> list[int | None]:
        if not names or (
            len(self.table_columns) == len(names) == len(self.names.full) and list(names) == self.names.full
        ):
            return list(range(len(names)))
        columns = list(map(self._exact.get, names))
        return list(map(self.find, names)) if None in columns else columns

    def matches(self, specs: Iterable[str], option: str) -> list[ColumnMatch]:
        return [pick for spec in specs for pick in self._split(spec, option)]

    def columns(self, specs: Iterable[str], option: str) -> list[int]:
        return list(dict.fromkeys(column for pick in self.matches(specs, option) for column in pick.columns))

    def valid_items(self, specs: Iterable[str]) -> tuple[str, ...]:
        """Return the items of the specs that name columns of this table."""
        return tuple(filter(self._is_valid, self.items(specs)))

    def items(self, specs: Iterable[str]) -> list[str]:
        """Keep a spec whole if this table can follow it, and otherwise split it at its commas."""
        return [item for spec in specs for item in ([spec] if self._is_valid(spec) else re.split("[,，]", spec))]

    def _is_valid(self, spec: str) -> bool:
        try:
            return bool(self.matches([spec], ""))
        except UsageError:
            return False

    def one_column(self, spec: str, option: str) -> int:
        columns = self.columns([spec], option)
        if len(columns) != 1:
            raise UsageError("one-column", option=option, value=spec)
        return columns[0]

    def indicator_indices(self, indicators: list[int], specs: Iterable[str], option: str) -> list[int]:
        """Return the indices, among the indicators, of the columns that an option such as --log names."""
        picks = self.matches(specs, option)
        indices = {column: index for index, column in enumerate(indicators)} if picks else {}
        for pick in picks:
            if not indices.keys() & pick.columns:
                raise UsageError(
                    "not-an-indicator", option=option, name=pick.text, columns=self.describe_columns(indicators)
                )
        return [indices[column] for pick in picks for column in pick.columns if column in indices]

    def _split(self, spec: str, option: str) -> Iterator[ColumnMatch]:
        pieces = re.split("[,，]", spec)
        while pieces:
            # A name may hold commas, so the longest run of pieces that is a name goes first.
            longest = min(len(pieces), _MAX_COMMAS_IN_NAME + 1)
            taken = next((n for n in range(longest, 1, -1) if self.find(",".join(pieces[:n])) is not None), 1)
            item, pieces = ",".join(pieces[:taken]).strip(), pieces[taken:]
            if item or not spec.strip(",， "):
                if not (pick := self._pick(item)):
                    real = self.describe_columns([*self.table_columns, *self.joined])
                    raise UsageError("unknown-column", file=self.file, option=option, name=item, columns=real)
                yield pick

    def _pick(self, item: str) -> ColumnMatch | None:
        if single := self._single_column(item):
            return ColumnMatch(item, [single[0]], True, single[1])
        for colon in re.finditer("[:：]", item):
            if span := self._range(item, item[: colon.start()].strip(), item[colon.end() :].strip()):
                return span
        if re.search(r"[*?\[]", item):
            matches = [
                c for c in self.table_columns if fnmatch.fnmatchcase(normalize(self.names.full[c]), normalize(item))
            ]
            return ColumnMatch(item, matches, False, False) if matches else None
        return None

    def _range(self, item: str, left: str, right: str) -> ColumnMatch | None:
        """An open range keeps to the table, unless it starts beside the table."""
        first = self._single_column(left) if left else (self.table_columns[0], True)
        last = self._single_column(right) if right else (self.table_columns[-1], True)
        if not (first and last):
            return None
        low, high = sorted((first[0], last[0]))
        if not right and first[0] > last[0]:
            columns = list(range(first[0], self.width if first[0] < self.width else len(self.names.full)))
        else:
            columns = [column for column in range(low, high + 1) if (left and right) or column in self._table]
        return ColumnMatch(item, columns, False, first[1] and last[1])

    def _single_column(self, item: str) -> tuple[int, bool] | None:
        """Return the column, and whether it was given by its number or letter."""
        width = self.width if self.places.has_column_letters else 0
        if item.isdecimal() and len(item) <= _MAX_DIGITS and 1 <= int(item) <= width:
            return int(item) - 1, True
        if item and (column := self.find(item)) is not None:
            return column, False
        if re.fullmatch("[A-Za-z]{1,3}", item) and column_index(item) < width:
            return column_index(item), True
        if len(columns := self._short_names.get(item, [])) == 1:
            return columns[0], False
        return None
