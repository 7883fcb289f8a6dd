"""The pieces of a document other than its tables. Their words are in one language, and safe to print."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from math import ceil
from typing import Literal, NamedTuple

import numpy as np

from pcacli.arrays import Array
from pcacli.blocks import Chart, Column, Part, Role, Table, joined
from pcacli.blocks.numbers import NumberFormat, display_width
from pcacli.i18n import printable, translate
from pcacli.writers.typography import split_words


class Citation(str):
    """`Table 2` in a sentence, with the anchor of the caption that it means."""

    anchor: str


class Paragraph(NamedTuple):
    """Running text. Some of its spans may be citations."""

    spans: Sequence[str]
    role: Role = "paragraph"

    @property
    def text(self) -> str:
        return "".join(self.spans)


class Note(NamedTuple):
    """Small print under the table or figure before it. Its spans are its text, with the citations apart."""

    text: str
    spans: Sequence[str]


class Heading(NamedTuple):
    """The title of a section, or at level 3 of a smaller part."""

    text: str
    level: int
    number: str = ""  # such as 2.1
    is_appendix: bool = False

    def __str__(self) -> str:
        return translate("numbered-heading", number=self.number, title=self.text) if self.number else self.text


class Caption(NamedTuple):
    """The numbered title of a table or figure."""

    kind: Literal["table", "figure"]
    number: int  # 0 where nothing is numbered
    title: str
    series: str = ""  # the letter before the number, in an appendix

    @property
    def anchor(self) -> str:
        return f"{self.kind}_{self.series}{self.number}"

    @property
    def citation(self) -> Citation:
        citation = Citation(translate(f"cite.{self.kind}", number=f"{self.series}{self.number}"))
        citation.anchor = self.anchor
        return citation

    def __str__(self) -> str:
        if not self.number:
            return self.title
        return translate("caption", label=self.citation.replace("\u00a0", " "), title=self.title)


class Figure(NamedTuple):
    """A chart with its caption."""

    caption: Caption
    chart: Chart


CHUNK_ROWS = 5000
PADDING = 2  # cells between columns
HEADING_LINES = 3  # that a name may fill, and still be said to fit
SHORT_HEADING = 8  # cells, which are never wrapped
MIN_WRAP_WIDTH = 24  # cells to which a column of text may be wrapped for that


class TextColumn(NamedTuple):
    """One column of a grid."""

    column: Column
    title: str
    texts: list[str]
    values: Array

    @property
    def is_text(self) -> bool:
        return self.column.style == "text"

    @property
    def full_title(self) -> str:
        return full_title(self.column._replace(title=self.title))

    @property
    def width(self) -> int:
        distinct = set("".join(self.texts))
        is_narrow = display_width("".join(distinct)) == len(distinct)
        return max(map(len if is_narrow else display_width, self.texts), default=0)

    def escaped(self, escape: Callable[[str], str]) -> list[str]:
        """Most columns need no escape, which one look at all of their texts shows."""
        whole = " ".join(self.texts)
        return self.texts if escape(whole) == whole else list(map(escape, self.texts))

    def sliced(self, rows: slice) -> TextColumn:
        return self._replace(texts=self.texts[rows], values=self.values[rows])


class TextTable(NamedTuple):
    """A table, or some of its rows or columns."""

    caption: Caption | None  # None where it goes on from the grid before
    columns: Sequence[TextColumn]
    table: Table  # that it shows, or shows a part of
    links: Sequence[str] = ()  # the file that each row's name leads to, if any
    citation: Citation | None = None  # of the table, if it has a number

    @property
    def groups(self) -> list[tuple[str, int]]:
        """The upper headings, with how many columns each spans; empty if there are none."""
        names = (printable(str(each.column.group)) for each in self.columns)
        found = [(name, len(list(run))) for name, run in groupby(names)]
        return found if any(name for name, _ in found) else []

    @property
    def rows(self) -> Iterator[tuple[str, ...]]:
        return zip(*(each.texts for each in self.columns), strict=True)

    @property
    def n_rows(self) -> int:
        return len(self.columns[0].texts)

    def panels(self, widths: Sequence[int], room: int) -> Iterator[tuple[TextTable, list[int]]]:
        """Side-by-side parts that each fit the room, with the leading text columns repeated in all."""
        stub = next((place for place, each in enumerate(self.columns) if not each.is_text), 1) or 1
        while stub > 1 and sum(widths[:stub]) + max(widths[stub:], default=0) > room:
            stub -= 1
        for number, part in enumerate(self._shared_out(widths, stub, max(1, room - sum(widths[:stub])))):
            places = [*range(stub), *part]
            panel = self._replace(caption=None if number else self.caption, columns=[self.columns[p] for p in places])
            yield panel, [widths[place] for place in places]

    def _shared_out(self, widths: Sequence[int], stub: int, free: int) -> list[list[int]]:
        """The other columns in as few parts as will do, as even as can be. A group stays whole if it can."""
        units: list[list[int]] = []
        for name, run in groupby(range(stub, len(widths)), lambda place: self.columns[place].column.group):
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


def format_table(table: Table, caption: Caption, notation: NumberFormat, room: int | None) -> Iterator[TextTable]:
    """A table for people, some thousands of rows at a time. Symbols stand for names that would not fit the room."""
    start, in_symbols = 0, False
    for number, part in enumerate(_slices(table)):
        fields = [
            TextColumn(column, printable(str(column.title)), notation.column(column, values, table.of_rows), values)
            for column, values in zip(table.columns, part, strict=True)
        ]
        if not number and room:
            in_symbols = _needs_symbols(fields, room)
        links = table.links[start : (start := start + len(part[0]))]
        shown = _in_symbols(fields) if in_symbols else fields
        yield TextTable(None if number else caption, shown, table, links, caption.citation if caption.number else None)


def full_title(column: Column) -> str:
    """With its upper heading, for formats that have one row of headings."""
    return translate("in-group", group=column.group, title=column.title) if str(column.group) else str(column.title)


def undefined_symbols(grid: TextTable) -> list[tuple[str, str]]:
    """The symbols that head its columns and that its rows do not explain, each with its name."""
    explained = {text for each in grid.columns if each.column.id == "symbol" for text in each.texts}
    named = [(each.title, printable(str(each.column.title))) for each in grid.columns]
    return [(symbol, name) for symbol, name in named if symbol != name and symbol not in explained]


def min_heading_width(title: str) -> int:
    """The cells that a heading needs, if it may take a few lines but break no word."""
    whole = display_width(title)
    return max(
        [
            min(whole, SHORT_HEADING),
            ceil(whole / HEADING_LINES),
            *(display_width(word.rstrip()) for word in split_words(title)),
        ]
    )


def _needs_symbols(fields: Sequence[TextColumn], room: int) -> bool:
    if not any(each.column.short for each in fields):
        return False
    bodies = [min(each.width, MIN_WRAP_WIDTH) if each.is_text else each.width for each in fields]
    named = [max(body, min_heading_width(each.title)) for each, body in zip(fields, bodies, strict=True)]
    widened = any(each.column.short and width > body for each, width, body in zip(fields, named, bodies, strict=True))
    return widened and sum(named) + PADDING * len(fields) > room


def _in_symbols(fields: Sequence[TextColumn]) -> list[TextColumn]:
    """Where the rows bear the same names, as in a correlation matrix, the symbols stand beside those too."""
    symbols = {each.title: printable(str(each.column.short)) for each in fields if each.column.short}
    found = [each._replace(title=printable(str(each.column.short))) if each.column.short else each for each in fields]
    if any(each.column.id == "symbol" for each in fields):
        return found
    for place, each in enumerate(fields):
        if each.is_text and set(each.texts) == symbols.keys():
            texts = [symbols[name] for name in each.texts]
            key = TextColumn(
                Column("symbol", translate("column.symbol"), "text"), translate("column.symbol"), texts, np.array(texts)
            )
            return [*found[:place], key, *found[place:]]
    return found


def _slices(table: Table) -> Iterator[Part]:
    held: list[Part] = []
    any_yet = False
    for part in table.parts():
        held.append(part)
        if sum(len(each[0]) for each in held) > CHUNK_ROWS:
            whole, held, any_yet = joined(held, 0), [], True
            for start in range(0, len(whole[0]), CHUNK_ROWS):
                yield [column[start : start + CHUNK_ROWS] for column in whole]
    if held or not any_yet:
        yield joined(held, len(table.columns))
