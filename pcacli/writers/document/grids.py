"""A table as rounded text, and its parts where it is too wide."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple

import numpy as np

from pcacli.arrays import Array
from pcacli.blocks import Column, Part, Table, joined
from pcacli.blocks.numbers import Notation, cells
from pcacli.i18n import printable, translate
from pcacli.writers.document.text import Caption, Citation
from pcacli.writers.document.typography import words

ROWS_AT_ONCE = 5000
PADDING = 2  # cells between columns
HEADING_LINES = 3  # that a name may fill, and still be said to fit
SHORT_HEADING = 8  # cells, which are never wrapped
NARROWEST_TEXT = 24  # cells to which a column of text may be wrapped for that


class Field(NamedTuple):
    """One column of a grid."""

    column: Column
    title: str
    texts: list[str]
    values: Array

    @property
    def is_text(self) -> bool:
        return self.column.style == "text"

    @property
    def whole_title(self) -> str:
        return whole_title(self.column._replace(title=self.title))

    @property
    def width(self) -> int:
        distinct = set("".join(self.texts))
        is_narrow = cells("".join(distinct)) == len(distinct)
        return max(map(len if is_narrow else cells, self.texts), default=0)

    def escaped(self, escape: Callable[[str], str]) -> list[str]:
        """Most columns need no escape, which one look at all of their texts shows."""
        whole = " ".join(self.texts)
        return self.texts if escape(whole) == whole else list(map(escape, self.texts))

    def sliced(self, rows: slice) -> Field:
        return self._replace(texts=self.texts[rows], values=self.values[rows])


class Grid(NamedTuple):
    """A table, or some of its rows or columns."""

    caption: Caption | None  # None where it goes on from the grid before
    fields: Sequence[Field]
    table: Table  # that it shows, or shows a part of
    links: Sequence[str] = ()  # the file that each row's name leads to, if any
    citation: Citation | None = None  # of the table, if it has a number

    @property
    def groups(self) -> list[tuple[str, int]]:
        """The upper headings, with how many columns each spans; empty if there are none."""
        names = (printable(str(each.column.group)) for each in self.fields)
        found = [(name, len(list(run))) for name, run in groupby(names)]
        return found if any(name for name, _ in found) else []

    @property
    def rows(self) -> Iterator[tuple[str, ...]]:
        return zip(*(each.texts for each in self.fields), strict=True)

    @property
    def length(self) -> int:
        return len(self.fields[0].texts)

    def panels(self, widths: Sequence[int], room: int) -> Iterator[tuple[Grid, list[int]]]:
        """Side-by-side parts that each fit the room, with the leading text columns repeated in all."""
        stub = next((place for place, each in enumerate(self.fields) if not each.is_text), 1) or 1
        while stub > 1 and sum(widths[:stub]) + max(widths[stub:], default=0) > room:
            stub -= 1
        for number, part in enumerate(self._shared_out(widths, stub, max(1, room - sum(widths[:stub])))):
            places = [*range(stub), *part]
            panel = self._replace(caption=None if number else self.caption, fields=[self.fields[p] for p in places])
            yield panel, [widths[place] for place in places]

    def _shared_out(self, widths: Sequence[int], stub: int, free: int) -> list[list[int]]:
        """The other columns in as few parts as will do, as even as can be. A group stays whole if it can."""
        units: list[list[int]] = []
        for name, run in groupby(range(stub, len(widths)), lambda place: self.fields[place].column.group):
            places = list(run)
            stays_whole = name and sum(widths[place] for place in places) <= free
            units += [places] if stays_whole else [[place] for place in places]

        def packed(most: int) -> list[list[int]]:
            parts: list[list[int]] = [[]]
            used = 0
            for unit in units:
                width = sum(widths[place] for place in unit)
                if parts[-1] and used + width > most:
                    parts.append([])
                    used = 0
                parts[-1] += unit
                used += width
            return parts

        fewest = len(packed(free))
        least = min(free, ceil(sum(widths[stub:]) / fewest))
        return next(parts for most in range(least, free + 1) if len(parts := packed(most)) == fewest)


def grids(table: Table, caption: Caption, notation: Notation, room: int | None) -> Iterator[Grid]:
    """A table for people, some thousands of rows at a time. Symbols stand for names that would not fit the room."""
    start, in_symbols = 0, False
    for number, part in enumerate(_slices(table)):
        fields = [
            Field(column, printable(str(column.title)), notation.column(column, values, table.of_rows), values)
            for column, values in zip(table.columns, part, strict=True)
        ]
        if not number and room:
            in_symbols = _needs_symbols(fields, room)
        links = table.links[start : (start := start + len(part[0]))]
        shown = _in_symbols(fields) if in_symbols else fields
        yield Grid(None if number else caption, shown, table, links, caption.citation if caption.number else None)


def whole_title(column: Column) -> str:
    """With its upper heading, for formats that have one row of headings."""
    return translate("in-group", group=column.group, title=column.title) if str(column.group) else str(column.title)


def unexplained(grid: Grid) -> list[tuple[str, str]]:
    """The symbols that head its columns and that its rows do not explain, each with its name."""
    explained = {text for each in grid.fields if each.column.id == "symbol" for text in each.texts}
    named = [(each.title, printable(str(each.column.title))) for each in grid.fields]
    return [(symbol, name) for symbol, name in named if symbol != name and symbol not in explained]


def narrowest_heading(title: str) -> int:
    """The cells that a heading needs, if it may take a few lines but break no word."""
    whole = cells(title)
    return max(
        [min(whole, SHORT_HEADING), ceil(whole / HEADING_LINES), *(cells(word.rstrip()) for word in words(title))]
    )


def _needs_symbols(fields: Sequence[Field], room: int) -> bool:
    if not any(each.column.short for each in fields):
        return False
    bodies = [min(each.width, NARROWEST_TEXT) if each.is_text else each.width for each in fields]
    named = [max(body, narrowest_heading(each.title)) for each, body in zip(fields, bodies, strict=True)]
    widened = any(each.column.short and width > body for each, width, body in zip(fields, named, bodies, strict=True))
    return widened and sum(named) + PADDING * len(fields) > room


def _in_symbols(fields: Sequence[Field]) -> list[Field]:
    """Where the rows bear the same names, as in a correlation matrix, the symbols stand beside those too."""
    symbols = {each.title: printable(str(each.column.short)) for each in fields if each.column.short}
    found = [each._replace(title=printable(str(each.column.short))) if each.column.short else each for each in fields]
    if any(each.column.id == "symbol" for each in fields):
        return found
    for place, each in enumerate(fields):
        if each.is_text and set(each.texts) == symbols.keys():
            texts = [symbols[name] for name in each.texts]
            key = Field(
                Column("symbol", translate("column.symbol"), "text"), translate("column.symbol"), texts, np.array(texts)
            )
            return [*found[:place], key, *found[place:]]
    return found


def _slices(table: Table) -> Iterator[Part]:
    held: list[Part] = []
    any_yet = False
    for part in table.parts():
        held.append(part)
        if sum(len(each[0]) for each in held) > ROWS_AT_ONCE:
            whole, held, any_yet = joined(held, 0), [], True
            for start in range(0, len(whole[0]), ROWS_AT_ONCE):
                yield [column[start : start + ROWS_AT_ONCE] for column in whole]
    if held or not any_yet:
        yield joined(held, len(table.columns))
