"""Defines the elements of a document. Their text is translated and safe to print, and their numbers are rounded."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from math import ceil
from typing import Literal, NamedTuple

import numpy as np

from pcacli.arrays import Array
from pcacli.blocks import Chart, Column, Part, Role, Table, concatenate_parts
from pcacli.blocks.numbers import NumberFormat
from pcacli.blocks.plots import Picture
from pcacli.i18n import printable, translate
from pcacli.i18n.wrapping import display_width, split_words
from pcacli.writers.typography import max_width

CHUNK_ROWS = 5000
# Widths are counted in digits.
PADDING = 2  # This much lies between columns.
MIN_WRAP_WIDTH = 24  # A column of text is never wrapped to less than this.
MIN_HEADING_WRAP_WIDTH = 8
MAX_HEADING_LINES = 3
_NOT_DRAWN = Picture(b"", 0, 0)

Spans = Sequence[str]  # These are pieces of text, some of which may be citations.


class Citation(str):
    """A citation is text such as `Table 2` in a sentence, with the anchor of the caption that it refers to."""

    anchor: str


class Paragraph(NamedTuple):
    """A paragraph is running text, an item of a list, or a line of code."""

    spans: Spans
    role: Role = "paragraph"

    @property
    def text(self) -> str:
        return "".join(self.spans)


class Heading(NamedTuple):
    """A heading is the title of a section. Its number looks like `2.1`, or is empty."""

    text: str
    level: int
    number: str = ""
    is_appendix: bool = False

    def __str__(self) -> str:
        return translate("numbered-heading", number=self.number, title=self.text) if self.number else self.text


class Caption(NamedTuple):
    """A caption is the title of a table or figure. Its number is 0 in output that numbers nothing."""

    kind: Literal["table", "figure"]
    number: int
    title: str
    prefix: str = ""  # In an appendix, a letter stands before the number.

    @property
    def anchor(self) -> str:
        return f"{self.kind}_{self.prefix}{self.number}"

    @property
    def citation(self) -> Citation:
        key = "cite.table" if self.kind == "table" else "cite.figure"
        citation = Citation(translate(key, number=f"{self.prefix}{self.number}"))
        citation.anchor = self.anchor
        return citation

    def __str__(self) -> str:
        if not self.number:
            return self.title
        return translate("caption", label=self.citation.replace("\u00a0", " "), title=self.title)


class Figure(NamedTuple):
    """A figure is a chart with its caption, and with the small print under it."""

    caption: Caption
    chart: Chart
    note: Spans = ()
    picture: Picture = _NOT_DRAWN

    def with_picture(self, picture: Picture) -> Figure:
        return self.with_remark(picture.remark)._replace(picture=picture)

    def with_remark(self, remark: str) -> Figure:
        return self._replace(note=join_sentences([self.note, [remark]])) if remark else self


class TextColumn(NamedTuple):
    """This is a table's column with its values written as text. Its title may be a symbol for the column's name."""

    column: Column
    title: str
    texts: list[str]
    values: Array

    @property
    def is_text(self) -> bool:
        return self.column.style == "text"

    @property
    def has_powers(self) -> bool:
        """Say whether any number is written with a power of ten."""
        return "×" in "".join(self.texts)

    @property
    def full_title(self) -> str:
        return full_title(self.column._replace(title=self.title))

    @property
    def width(self) -> int:
        return max_width(self.texts)

    def escaped(self, escape: Callable[[str], str]) -> list[str]:
        """Escape every text. A long column is mostly done in one call, which is much faster."""
        whole = "\n".join(self.texts)
        if self.texts and self.values.dtype.kind not in "OU" and self.column.style != "flag" and not self.has_powers:
            for sign in "−%<":
                whole = whole.replace(sign, escape(sign))
            return whole.split("\n")
        whole = whole.replace("\n", " ")
        return self.texts if escape(whole) == whole else list(map(escape, self.texts))

    def sliced(self, rows: slice) -> TextColumn:
        return self._replace(texts=self.texts[rows], values=self.values[rows])


class TextTable(NamedTuple):
    """This is `table`, or a part of it, as text. Only the first part has a caption, and only the last a note."""

    caption: Caption | None
    columns: Sequence[TextColumn]
    table: Table
    links: Sequence[str] = ()  # Each row's name may lead to a file.
    citation: Citation | None = None
    note: Spans = ()

    @property
    def groups(self) -> list[tuple[str, slice]]:
        """Return each upper heading with the slice of the columns under it, or nothing if the table has none."""
        groups, start = [], 0
        for name, run in groupby(printable(str(each.column.group)) for each in self.columns):
            groups.append((name, slice(start, start := start + len(list(run)))))
        return groups if any(name for name, _ in groups) else []

    @property
    def rows(self) -> Iterator[tuple[str, ...]]:
        return zip(*(each.texts for each in self.columns), strict=True)

    @property
    def n_rows(self) -> int:
        return len(self.columns[0].texts)

    def split_columns(self, widths: Sequence[int], room: int) -> Iterator[tuple[TextTable, list[int]]]:
        """Yield parts that each fit in `room`, with their columns' widths. Each repeats the leading text columns."""
        n_repeated = next((index for index, each in enumerate(self.columns) if not each.is_text), 1) or 1
        while n_repeated > 1 and sum(widths[:n_repeated]) + max(widths[n_repeated:], default=0) > room:
            n_repeated -= 1
        for number, part in enumerate(self._partition(widths, n_repeated, max(1, room - sum(widths[:n_repeated])))):
            indices = [*range(n_repeated), *part]
            columns = [self.columns[index] for index in indices]
            yield self._replace(caption=None if number else self.caption, columns=columns), [widths[i] for i in indices]

    def _partition(self, widths: Sequence[int], first: int, room: int) -> list[list[int]]:
        """Share out the columns from `first` evenly among the fewest parts. A group stays whole if it fits."""
        units: list[list[int]] = []
        for name, run in groupby(range(first, len(widths)), lambda index: self.columns[index].column.group):
            indices = list(run)
            stays_whole = name and sum(widths[index] for index in indices) <= room
            units += [indices] if stays_whole else [[index] for index in indices]

        def pack(limit: int) -> list[list[int]]:
            parts: list[list[int]] = [[]]
            used = 0
            for unit in units:
                width = sum(widths[index] for index in unit)
                if parts[-1] and used + width > limit:
                    parts.append([])
                    used = 0
                parts[-1] += unit
                used += width
            return parts

        n_parts = len(pack(room))
        min_limit = min(room, ceil(sum(widths[first:]) / n_parts))
        return next(parts for parts in map(pack, range(min_limit, room + 1)) if len(parts) == n_parts)


def join_sentences(sentences: Iterable[Spans]) -> list[str]:
    """Join sentences. The text between citations becomes one span, so that a symbol is styled with its subscript."""
    spans: list[str] = []
    for sentence in filter(None, sentences):
        for span in filter(None, [translate("between-sentences") if spans else "", *sentence]):
            if spans and not isinstance(span, Citation) and not isinstance(spans[-1], Citation):
                spans[-1] += span
            else:
                spans.append(span)
    return spans


def format_table(table: Table, caption: Caption, number_format: NumberFormat, room: int | None) -> Iterator[TextTable]:
    """Write a table as text, a chunk of rows at a time. Symbols replace the headings if those do not fit in `room`."""
    start, use_symbols = 0, False
    citation = caption.citation if caption.number else None
    for number, part in enumerate(_chunks(table)):
        columns = [
            TextColumn(
                column, printable(str(column.title)), number_format.column(column, values, table.of_rows), values
            )
            for column, values in zip(table.columns, part, strict=True)
        ]
        if not number and room:
            use_symbols = _needs_symbols(columns, room)
        if use_symbols:
            columns = _with_symbols(columns)
        end = start + len(part[0])
        yield TextTable(None if number else caption, columns, table, table.links[start:end], citation)
        start = end


def full_title(column: Column) -> str:
    """Join a column's title to its upper heading, for formats that have only one row of headings."""
    return translate("in-group", group=column.group, title=column.title) if str(column.group) else str(column.title)


def undefined_symbols(table: TextTable) -> list[tuple[str, str]]:
    """Return the symbols that head columns and that no row explains, each with the name that it stands for."""
    defined = {text for each in table.columns if each.column.id == "symbol" for text in each.texts}
    pairs = [(each.title, printable(str(each.column.title))) for each in table.columns]
    return [(symbol, name) for symbol, name in pairs if symbol != name and symbol not in defined]


def min_heading_width(title: str) -> int:
    """Return the width that a heading needs if it may take a few lines but may break no word."""
    width = display_width(title)
    word_widths = (display_width(word.rstrip()) for word in split_words(title))
    return max(min(width, MIN_HEADING_WRAP_WIDTH), ceil(width / MAX_HEADING_LINES), *word_widths)


def _needs_symbols(columns: Sequence[TextColumn], room: int) -> bool:
    """Say whether the table is too wide, and a heading that has a symbol is part of the cause."""
    if not any(each.column.short for each in columns):
        return False
    total, symbols_help = 0, False
    for each in columns:
        body = min(each.width, MIN_WRAP_WIDTH) if each.is_text else each.width
        heading = min_heading_width(each.title)
        total += max(body, heading) + PADDING
        symbols_help |= bool(each.column.short) and heading > body
    return symbols_help and total > room


def _with_symbols(columns: Sequence[TextColumn]) -> list[TextColumn]:
    """Head the columns with symbols. If the rows have the same names, as in a correlation matrix, add them there."""
    symbols = {each.title: printable(str(each.column.short)) for each in columns if each.column.short}
    result = [each._replace(title=printable(str(each.column.short))) if each.column.short else each for each in columns]
    if any(each.column.id == "symbol" for each in columns):
        return result
    for index, each in enumerate(columns):
        if each.is_text and set(each.texts) == symbols.keys():
            title, texts = translate("column.symbol"), [symbols[name] for name in each.texts]
            result.insert(index, TextColumn(Column("symbol", title, "text"), title, texts, np.array(texts)))
            break
    return result


def _chunks(table: Table) -> Iterator[Part]:
    """Yield the rows in chunks of at most CHUNK_ROWS. An empty table gives one empty chunk."""
    pending: list[Part] = []
    is_first = True
    for part in table.parts():
        pending.append(part)
        if sum(len(each[0]) for each in pending) > CHUNK_ROWS:
            whole, pending, is_first = concatenate_parts(pending, 0), [], False
            for start in range(0, len(whole[0]), CHUNK_ROWS):
                yield [column[start : start + CHUNK_ROWS] for column in whole]
    if pending or is_first:
        yield concatenate_parts(pending, len(table.columns))
