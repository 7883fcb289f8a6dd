"""Columns as users name them: `3:`, `2,4:6`, `C:G`, names, `name:name` and globs."""

import fnmatch
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from pcacli.errors import UsageError
from pcacli.readers.block import Sheet, column_of
from pcacli.readers.layout import Layout


class Pick(NamedTuple):
    text: str
    columns: list[int]
    single: bool  # named alone, so it may not be skipped
    by_place: bool


def fold(name: str) -> str:
    """A name without its case, width and spacing."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


class Finder:
    def __init__(self, file: str, sheet: Sheet, layout: Layout) -> None:
        self.file, self.sheet = file, sheet
        self.names = layout.names
        self.inside: list[int] = layout.columns.tolist()

    def describe(self, columns: Iterable[int]) -> list[str]:
        return [f"{self.sheet.column_place(column)} ({self.names.full[column]})" for column in columns]

    @cached_property
    def _exact(self) -> dict[str, int]:
        return {
            name: column for column, name in enumerate(self.names.full) if column in self._table or self._said(column)
        }

    @cached_property
    def _table(self) -> set[int]:
        return set(self.inside)

    def _said(self, column: int) -> bool:
        return any(self.names.parts[column])

    @cached_property
    def _loose(self) -> list[dict[str, list[int]]]:
        whole: dict[str, list[int]] = {}
        parts: dict[str, list[int]] = {}
        for column in self.inside:
            whole.setdefault(fold(self.names.full[column]), []).append(column)
            for part in {*self.names.parts[column]} - {""}:
                parts.setdefault(fold(part), []).append(column)
        return [whole, parts]

    def named(self, name: str) -> int | None:
        """The column with this name: exactly, else loosely, else in one row of a deep header."""
        if name in self._exact:
            return self._exact[name]
        return next((found[0] for index in self._loose if len(found := index.get(fold(name), [])) == 1), None)

    def picks(self, specs: Iterable[str], option: str) -> list[Pick]:
        return [pick for spec in specs for pick in self._split(spec, option)]

    def columns(self, specs: Iterable[str], option: str) -> list[int]:
        return list(dict.fromkeys(column for pick in self.picks(specs, option) for column in pick.columns))

    def one(self, spec: str, option: str) -> int:
        columns = self.columns([spec], option)
        if len(columns) != 1:
            raise UsageError("one-column", option=option, value=spec)
        return columns[0]

    def among(self, indicators: list[int], specs: Iterable[str], option: str) -> list[int]:
        """The places, among the indicators, of the columns that an option such as --log names."""
        picks = self.picks(specs, option)
        places = {column: place for place, column in enumerate(indicators)} if picks else {}
        for pick in picks:
            if not places.keys() & pick.columns:
                raise UsageError("not-an-indicator", option=option, name=pick.text, columns=self.describe(indicators))
        return [places[column] for pick in picks for column in pick.columns if column in places]

    def _split(self, spec: str, option: str) -> Iterator[Pick]:
        pieces = re.split("[,，]", spec)
        while pieces:
            # A name may hold commas, so the longest run of pieces that is a name goes first.
            longest = min(len(pieces), 8)
            taken = next((n for n in range(longest, 1, -1) if self.named(",".join(pieces[:n])) is not None), 1)
            item, pieces = ",".join(pieces[:taken]).strip(), pieces[taken:]
            if item or not spec.strip(",， "):
                if not (pick := self._pick(item)):
                    real = self.describe(self.inside)
                    raise UsageError("unknown-column", file=self.file, option=option, name=item, columns=real)
                yield pick

    def _pick(self, item: str) -> Pick | None:
        if found := self._place(item):
            return Pick(item, [found[0]], True, found[1])
        for colon in re.finditer("[:：]", item):
            left, right = item[: colon.start()].strip(), item[colon.end() :].strip()
            first = self._place(left) if left else (self.inside[0], True)
            last = self._place(right) if right else (self.inside[-1], True)
            if first and last:
                low, high = sorted((first[0], last[0]))
                if not right and first[0] > last[0]:  # an open range that starts beside the table
                    low, high = first[0], len(self.names.full) - 1
                columns = [
                    c for c in range(low, high + 1) if c in self._table or (right and left) or low > self.inside[-1]
                ]
                return Pick(item, columns, False, first[1] and last[1])
        if re.search(r"[*?\[]", item):
            matches = [c for c in self.inside if fnmatch.fnmatchcase(fold(self.names.full[c]), fold(item))]
            return Pick(item, matches, False, False) if matches else None
        return None

    def _place(self, item: str) -> tuple[int, bool] | None:
        """The column, and whether it was given by its place."""
        width = len(self.names.full) if self.sheet.turned_from is None else 0
        if item.isdecimal() and len(item) < 9 and 1 <= int(item) <= width:
            return int(item) - 1, True
        if item and (column := self.named(item)) is not None:
            return column, False
        if re.fullmatch("[A-Za-z]{1,3}", item) and column_of(item) < width:
            return column_of(item), True
        return None
