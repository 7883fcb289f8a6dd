"""What a report is made of: sections of tables, charts and text. They know no statistics and no file format."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

import numpy as np

from pcacli.arrays import Array, Indices
from pcacli.blocks.formulas import Formula
from pcacli.blocks.plots import HeatMap, Plot
from pcacli.errors import Notice
from pcacli.i18n import Message, printable
from pcacli.options import DisplayOptions

# `text` is the user's own text, and `words` are phrases to translate. A `measure` is a number in the user's units.
# A `cell` is copied from the sheet as it is.
Style = Literal["text", "words", "cell", "count", "flag", "number", "measure", "percent", "p"]
Part = Sequence[Array]  # A part is some rows of a table, with one array for each column.


class Column(NamedTuple):
    """What a table's column holds, and how people see it."""

    id: str
    title: Message
    style: Style = "number"
    short: Message = ""  # This symbol replaces the title on a page that has no room for it.
    group: Message = ""  # This is a heading over neighbouring columns.
    only: Literal["", "machines", "people", "pages"] = ""
    shaded: bool = False  # A column of correlations, from −1 to 1, is shaded by value.
    blank_below: float = 0.0  # People see no value that is smaller in size.
    blank_gaps: bool = False  # People see nothing, instead of a dash, where there is no value.
    decimals: int | None = None  # Set this where a convention fixes them, as in SPSS's tables.


Role = Literal["paragraph", "item", "code"]


class Text:
    """A paragraph. A sentence that cites a table or figure is left out wherever that is."""

    def __init__(self, *sentences: Message, role: Role = "paragraph") -> None:
        self.sentences, self.role = sentences, role


class Link(NamedTuple):
    """A link leads to another file of the same batch."""

    text: Message
    file: str


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """Columns of unrounded values. In a table of the data's rows, people's first column names each row."""

    id: str
    title: Message
    columns: Sequence[Column]
    parts: Callable[[], Iterable[Part]]  # This is lazy, so that a table as long as the data can stream.
    note: Message = ""
    prose: Sequence[Text | Formula] = ()  # People read this instead of the table.
    layout: Callable[[], Table] | None = None  # This builds another arrangement for people.
    unlabelled: Callable[[], Table] | None = None  # This builds it for a caller that names the rows itself.
    order: Indices | None = None  # People see the rows in this order.
    length: int | None = None  # This is the number of rows, if it is known without reading them.
    of_rows: bool = False  # This is true if the table has a row for each row of the data.
    links: Sequence[str] = ()  # Each row's name may lead to a file.
    marked: Sequence[int] = ()  # A workbook highlights these rows. The table must have no `order`.
    notices: Callable[[], Iterable[Notice]] = list
    cut_from: int = 0  # If these are only the first rows, this is how many there are in all.

    def for_machines(self) -> Table:
        """Return the columns for programs. Their ids all differ, even if an indicator is called `label`."""
        table = self._without("people", "pages")._translated()
        if len({column.id for column in table.columns}) == len(table.columns):
            return table
        taken: set[str] = set()
        columns = []
        for column in table.columns:
            name, count = column.id, 1
            while name in taken:
                name = f"{column.id} ({(count := count + 1)})"
            taken.add(name)
            columns.append(column._replace(id=name))
        return replace(table, columns=columns)

    def for_people(self, max_rows: int | None = None, page: bool = False) -> Table:
        """Return the table arranged and sorted for reading, and cut to `max_rows`."""
        table = (self.layout() if self.layout else self)._without("machines", *(() if page else ("pages",)))
        if table.order is not None:
            table = table._take(table.order[:max_rows])
        elif max_rows is not None:
            table = table._take(np.arange(max_rows))
        return table._translated()

    def whole(self) -> Part:
        return concatenate_parts(list(self.parts()), len(self.columns))

    def _take(self, rows: Indices) -> Table:
        """Return these rows in this order. No other row is held in memory."""
        ascending, taken, n_seen = np.sort(rows), [], 0
        for part in self.parts():
            start, stop = ascending.searchsorted([n_seen, n_seen + len(part[0])])
            taken.append([column[ascending[start:stop] - n_seen] for column in part])
            n_seen += len(part[0])
            if self.length is not None and stop == len(rows):
                break
        rows, total = rows[rows < n_seen], self.length or n_seen
        whole = [column[ascending.searchsorted(rows)] for column in concatenate_parts(taken, len(self.columns))]
        links = [self.links[row] for row in rows] if self.links else ()
        cut_from = total if len(rows) < total else 0
        return replace(self, parts=lambda: [whole], order=None, length=len(rows), links=links, cut_from=cut_from)

    def _without(self, *audiences: str) -> Table:
        kept = [index for index, column in enumerate(self.columns) if column.only not in audiences]
        columns = [self.columns[index] for index in kept]
        return replace(self, columns=columns, parts=lambda: ([part[index] for index in kept] for part in self.parts()))

    def _translated(self) -> Table:
        """Return the table with its phrases as text in the current language."""

        def to_text(column: Column, values: Array) -> Array:
            return np.fromiter(map(str, values), object, len(values)) if column.style == "words" else values

        columns = [each._replace(style="text") if each.style == "words" else each for each in self.columns]
        return replace(self, columns=columns, parts=lambda: (list(map(to_text, self.columns, p)) for p in self.parts()))


def concatenate_parts(parts: Sequence[Part], n_columns: int) -> Part:
    if len(parts) == 1:
        return parts[0]
    return [np.concatenate(pieces) for pieces in zip(*parts, strict=True)] or [np.empty(0)] * n_columns


class Chart(NamedTuple):
    """A figure. Its note says what is drawn, in words that would do for a methods section."""

    id: str
    title: Message
    plot: Callable[[], Plot | HeatMap]  # This is lazy, since many formats draw nothing.
    note: Message = ""
    notices: Callable[[], Iterable[Notice]] = list
    sketched: bool = False  # If this is true, plain text shows the chart's columns as bars.


Block = Table | Chart | Text | Formula


class Section(NamedTuple):
    """Blocks under a heading. A document's first section is its summary."""

    title: Message
    blocks: Sequence[Block]
    level: int = 1
    numbered: bool = True  # If the title has its own number, neither it nor its subsections get another.


class Provenance(NamedTuple):
    """How to repeat a report. It belongs in a file's properties or a folded part, never in the text."""

    command: str = ""
    facts: Sequence[Message] = ()  # These are the inputs with their checksums, and the release.

    def lines(self) -> list[str]:
        return [printable(str(each)) for each in (self.command, *self.facts) if each]


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    """All that any writer needs, in no language and no format."""

    title: Message  # This is empty for a few tables that make no document.
    sections: Sequence[Section]
    notices: Callable[[], Sequence[Notice]]  # They are complete only once the tables have been written.
    digits: int = 4
    display: DisplayOptions = field(default_factory=DisplayOptions)
    provenance: Callable[[], Provenance] = Provenance
    key_tables: Sequence[str] = ()  # Formats that open on the results show these ids, the most important first.
    key_charts: Sequence[str] = ()
    home: Link | None = None  # This leads to the index of its batch.
    longest: int | None = None  # A table that is too long for its format shows this many rows. None cuts nothing.
    further: Mapping[str, Callable[[], Table]] = field(default_factory=dict)  # These tables are in no section.

    def blocks(self) -> Iterator[Block]:
        for section in self.sections:
            yield from section.blocks

    def charts(self) -> dict[str, Chart]:
        return {block.id: block for block in self.blocks() if isinstance(block, Chart)}

    def tables(self) -> list[Table]:
        return self.tables_by_id([*(block.id for block in self.blocks() if isinstance(block, Table)), *self.further])

    def tables_by_id(self, keys: Sequence[str]) -> list[Table]:
        """Return those of these tables that the report has, in this order. No other table is built."""
        shown = {block.id: block for block in self.blocks() if isinstance(block, Table)}
        present = [key for key in dict.fromkeys(keys) if key in shown or key in self.further]
        return [shown[key] if key in shown else self.further[key]() for key in present]
