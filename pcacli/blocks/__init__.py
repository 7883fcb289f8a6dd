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

# `text` is the user's and `words` may be phrases. A `measure` is in the user's units, and a `cell` is passed through.
Style = Literal["text", "words", "cell", "count", "flag", "number", "measure", "percent", "p"]
Part = Sequence[Array]  # some rows, as one array a column


class Column(NamedTuple):
    """What a table's column holds, and how people see it."""

    id: str
    title: Message
    style: Style = "number"
    short: Message = ""  # the title on a page that has no room for the whole
    group: Message = ""  # a heading over neighbouring columns
    only: Literal["", "machines", "people", "pages"] = ""
    shaded: bool = False  # a correlation, from −1 to 1
    blank_below: float = 0.0  # people see no value that is smaller in size
    blank_gaps: bool = False  # people see nothing, not a dash, where there is no value
    decimals: int | None = None  # where custom fixes them, as SPSS's tables do


Role = Literal["paragraph", "item", "code"]


class Text:
    """A paragraph. A sentence that cites a table or figure is left out wherever that is."""

    def __init__(self, *sentences: Message, role: Role = "paragraph") -> None:
        self.sentences, self.role = sentences, role


class Link(NamedTuple):
    """Another file of the same batch."""

    text: Message
    file: str


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """Columns of unrounded values. In a table of the data's rows, people's first column names each row."""

    id: str
    title: Message
    columns: Sequence[Column]
    parts: Callable[[], Iterable[Part]]  # lazy, so that a table with a row for each of the data's can stream
    note: Message = ""
    prose: Sequence[Text | Formula] = ()  # what people read in its place
    layout: Callable[[], Table] | None = None  # another arrangement for people
    unlabelled: Callable[[], Table] | None = None  # less its first column, for those who name the rows themselves
    order: Indices | None = None  # of the rows, for people
    length: int | None = None  # where it is known without a pass
    of_rows: bool = False  # whether its rows are the data's, so that it grows with them
    links: Sequence[str] = ()  # the file that each row's name leads to, if any
    marked: Sequence[int] = ()  # the rows that a workbook sets off, in a table that is shown in its own order
    notices: Callable[[], Iterable[Notice]] = list  # what whoever reads it should know
    cut_from: int = 0  # how many rows there are, where these are only the first

    def without(self, *audiences: str) -> Table:
        kept = [place for place, column in enumerate(self.columns) if column.only not in audiences]
        if len(kept) == len(self.columns):
            return self
        columns = [self.columns[place] for place in kept]
        return replace(self, columns=columns, parts=lambda: ([part[place] for place in kept] for part in self.parts()))

    def spoken(self) -> Table:
        """With its phrases as text in the language in force."""
        worded = [column.style == "words" for column in self.columns]
        if not any(worded):
            return self

        def parts() -> Iterator[Part]:
            for part in self.parts():
                yield [_spoken(values) if is_worded else values for values, is_worded in zip(part, worded, strict=True)]

        columns = [each._replace(style="text") if each.style == "words" else each for each in self.columns]
        return replace(self, columns=columns, parts=parts)

    def for_machines(self) -> Table:
        """With ids that all differ, even if an indicator is called `label`."""
        table = self.without("people", "pages").spoken()
        taken: set[str] = set()
        columns = []
        for column in table.columns:
            name, count = column.id, 1
            while name in taken:
                name = f"{column.id} ({(count := count + 1)})"
            taken.add(name)
            columns.append(column._replace(id=name))
        return replace(table, columns=columns)

    def for_people(self, most: int | None = None, page: bool = False) -> Table:
        """Arranged and sorted for reading, and cut to `most` rows."""
        table = (self.layout() if self.layout else self).without("machines", *(() if page else ("pages",)))
        if table.order is None and most is None:
            return table.spoken()
        wanted = np.arange(most or 0) if table.order is None else table.order[:most]
        rising, taken, seen = np.sort(wanted), [], 0
        for part in table.parts():
            size = len(part[0])
            here = rising[rising.searchsorted(seen) : rising.searchsorted(seen + size)] - seen
            taken.append([column[here] for column in part])
            seen += size
            if table.length is not None and len(rising) and seen > rising[-1]:
                break
        arrangement = slice(None) if table.order is None else rising.searchsorted(wanted)
        whole = [column[arrangement] for column in joined(taken, len(table.columns))]
        total, count = table.length or seen, len(whole[0])
        links = [table.links[place] for place in wanted[:count]] if table.links else ()
        arranged = replace(table, parts=lambda: [whole], order=None, length=count, links=links)
        return replace(arranged, cut_from=total if count < total else 0).spoken()

    def whole(self) -> Part:
        return joined(list(self.parts()), len(self.columns))


def _spoken(values: Array) -> Array:
    return np.fromiter(map(str, values), object, len(values))


def joined(parts: Sequence[Part], width: int) -> Part:
    if len(parts) == 1:
        return parts[0]
    return [np.concatenate(pieces) for pieces in zip(*parts, strict=True)] or [np.empty(0)] * width


class Chart(NamedTuple):
    """A figure. Its note says what is drawn, in words that would do for a methods section."""

    id: str
    title: Message
    plot: Callable[[], Plot | HeatMap]  # lazy, since many formats draw nothing
    note: Message = ""
    notices: Callable[[], Iterable[Notice]] = list
    sketched: bool = False  # whether the terminal shows its columns


Block = Table | Chart | Text | Formula


class Section(NamedTuple):
    """Blocks under a heading. A document's first section is its summary."""

    title: Message
    blocks: Sequence[Block]
    level: int = 1
    numbered: bool = True  # not where the title has a number of its own; nor are its subsections then


class Provenance(NamedTuple):
    """How to repeat a report. It belongs in a file's properties or a folded part, never in the text."""

    command: str = ""
    facts: Sequence[Message] = ()  # the inputs with their checksums, and the release

    def lines(self) -> list[str]:
        return [printable(str(each)) for each in (self.command, *self.facts) if each]


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    """All that any writer needs, in no language and no format."""

    title: Message  # empty for a few tables that make no document
    sections: Sequence[Section]
    notices: Callable[[], Sequence[Notice]]  # complete only once the tables have been written
    digits: int = 4
    display: DisplayOptions = field(default_factory=DisplayOptions)
    provenance: Callable[[], Provenance] = Provenance
    key_tables: Sequence[str] = ()  # ids, the most telling first, for formats that open on the results
    key_charts: Sequence[str] = ()
    home: Link | None = None  # the index of its batch
    longest: int | None = None  # the rows shown of a table that is too long for its format; None for no cutting
    further: Mapping[str, Callable[[], Table]] = field(default_factory=dict)  # by id, for formats that hold them all

    def blocks(self) -> Iterator[Block]:
        for section in self.sections:
            yield from section.blocks

    def tables(self) -> list[Table]:
        return self.tables_by_id([*(block.id for block in self.blocks() if isinstance(block, Table)), *self.further])

    def tables_by_id(self, keys: Sequence[str]) -> list[Table]:
        """Those of them that it has, in their order. No other is built."""
        found = {block.id: block for block in self.blocks() if isinstance(block, Table)}
        present = [key for key in dict.fromkeys(keys) if key in found or key in self.further]
        return [found[key] if key in found else self.further[key]() for key in present]
