"""A report as people read it: headings, numbered captions, and tables of rounded text."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from pcacli.arrays import Array
from pcacli.errors import Notice
from pcacli.locales import Reference, Words, printable, say, spans
from pcacli.report.formulas import Formula, spoken
from pcacli.report.numbers import shown
from pcacli.report.parts import Block, Chart, Column, Link, Part, Report, Role, Table, Text, joined

ROWS_AT_ONCE = 5000
ALIGNED_CELLS = 8000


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


class Heading(NamedTuple):
    """The title of a section, or at level 3 of a smaller part."""

    text: str
    level: int


class Caption(NamedTuple):
    """The numbered title of a table or figure."""

    kind: str  # table or figure
    number: int  # 0 where nothing is numbered
    title: str

    @property
    def anchor(self) -> str:
        return f"{self.kind}_{self.number}"

    def __str__(self) -> str:
        return say(f"caption.{self.kind}", number=self.number, title=self.title) if self.number else self.title


class Note(NamedTuple):
    text: str


class Field(NamedTuple):
    """One column of a grid."""

    column: Column
    title: str
    texts: list[str]
    values: Array

    @property
    def is_text(self) -> bool:
        return self.column.style == "text"

    def escaped(self, escape: Callable[[str], str]) -> list[str]:
        """Most columns need no escape, which one look at all of their texts shows."""
        whole = " ".join(self.texts)
        return self.texts if escape(whole) == whole else list(map(escape, self.texts))

    @property
    def width(self) -> int:
        plain = "".join(self.texts).isascii()
        return max(map(len if plain else cells, self.texts), default=0)


class Grid(NamedTuple):
    caption: Caption | None  # None where it goes on from the grid before
    fields: Sequence[Field]
    table: Table  # that it shows, or shows a part of

    @property
    def groups(self) -> list[tuple[str, int]]:
        """The upper headings, with how many columns each spans; empty if there are none."""
        found = [(name, len(list(run))) for name, run in groupby(str(each.column.group) for each in self.fields)]
        return found if any(name for name, _ in found) else []

    @property
    def rows(self) -> Iterator[tuple[str, ...]]:
        return zip(*(each.texts for each in self.fields), strict=True)

    @property
    def is_long(self) -> bool:
        """Too long to be read as source text, where tabulate would spend most of the time on lining it up."""
        return len(self.fields[0].texts) * len(self.fields) > ALIGNED_CELLS

    def panels(self, widths: Sequence[int], room: int) -> Iterator[tuple[Grid, list[int]]]:
        """Side-by-side parts that each fit the room, with the leading text columns repeated in all."""
        stub = next((place for place, each in enumerate(self.fields) if not each.is_text), 1) or 1
        while stub > 1 and sum(widths[:stub]) + max(widths[stub:], default=0) > room:
            stub -= 1
        free, needed = max(1, room - sum(widths[:stub])), sum(widths[stub:])
        even = needed / (1 + needed // (free + 1)) + max(widths[stub:], default=0) - 1  # so that no part is a sliver
        parts: list[list[int]] = [[]]
        used = 0
        for name, run in groupby(range(stub, len(widths)), lambda place: self.fields[place].column.group):
            places = list(run)
            together = name and sum(widths[place] for place in places) <= free
            for unit in [places] if together else ([place] for place in places):
                width = sum(widths[place] for place in unit)
                if parts[-1] and used + width > min(free, even):
                    parts.append([])
                    used = 0
                parts[-1] += unit
                used += width
        for number, part in enumerate(parts):
            places = [*range(stub), *part]
            yield (
                Grid(None if number else self.caption, [self.fields[p] for p in places], self.table),
                [widths[p] for p in places],
            )


class Figure(NamedTuple):
    caption: Caption
    chart: Chart


Piece = Heading | Grid | Figure | Paragraph | Formula | Note | Link


def is_item(piece: Piece) -> bool:
    return isinstance(piece, Link) or (isinstance(piece, Paragraph) and piece.role == "item")


def cells(text: str) -> int:
    """How wide the text is in a terminal, where a Chinese character takes two cells."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def pieces(report: Report, page: bool = True, figures: bool = True, longest: int | None = None) -> Iterator[Piece]:
    """A `page` numbers its tables and figures, and has short titles for long names.

    `longest` is how many rows of a table to show, in a report that cuts its tables at all.
    """
    hidden = tuple(kind for kind, is_shown in ((Notice, page), (Chart, figures)) if not is_shown)
    sections = [(each, [block for block in each.blocks if not isinstance(block, hidden)]) for each in report.sections]
    numbers = _numbers([block for _, blocks in sections for block in blocks]) if report.title and page else {}

    def caption(kind: Literal["table", "figure"], key: str, title: Words) -> Caption:
        return Caption(kind, numbers.get(Reference(kind, key), 0), printable(str(title)))

    def cite(reference: Reference) -> Citation | None:
        if reference not in numbers:
            return None
        citation = Citation(say(f"cite.{reference.kind}", number=numbers[reference]))
        citation.anchor = caption(reference.kind, reference.id, "").anchor
        return citation

    def of(block: Block) -> Iterator[Piece]:
        if isinstance(block, Notice):
            yield Paragraph([printable(block.message)], "item")
        elif isinstance(block, Text):
            if (found := paragraph(block, cite)).spans:
                yield found
        elif isinstance(block, Chart):
            yield Figure(caption("figure", block.id, block.title), block)
            yield from _note(block.note if page else "")
        elif isinstance(block, Formula):
            yield spoken(block, short=page)
        elif not isinstance(block, Table):
            yield block
        elif block.prose:
            if block.title and not report.title:
                yield Heading(str(block.title), 3)
            for each in block.prose:
                yield from of(each)
            yield from _note(block.note)
        else:
            table = block.for_people(report.longest and (longest or report.longest), page)
            for number, part in enumerate(_slices(table)):
                fields = [_field(*pair, report.digits, page) for pair in zip(table.columns, part, strict=True)]
                yield Grid(None if number else caption("table", block.id, table.title), fields, table)
            yield from _note(table.note)

    for section, blocks in sections:
        if section.title and blocks:
            yield Heading(printable(str(section.title)), section.level)
        for block in blocks:
            yield from of(block)


def _numbers(blocks: Sequence[Block]) -> dict[Reference, int]:
    tables = [Reference("table", each.id) for each in blocks if isinstance(each, Table) and not each.prose]
    figures = [Reference("figure", each.id) for each in blocks if isinstance(each, Chart)]
    return {reference: number for kind in (tables, figures) for number, reference in enumerate(kind, 1)}


def paragraph(text: Text, cite: Callable[[Reference], str | None] = lambda reference: None) -> Paragraph:
    """Those of the sentences whose tables and figures are there to cite."""
    found: list[str] = []
    for sentence in filter(None, (spans(each, cite) for each in text.sentences)):
        if found:
            found.append(say("between-sentences"))
        found += (span if isinstance(span, Citation) else printable(span) for span in sentence)
    return Paragraph(found, text.role)


def _note(words: Words) -> list[Note]:
    text = " ".join(str(words).split())
    return [Note(printable(text))] if text else []


def _field(column: Column, values: Array, digits: int, page: bool) -> Field:
    title = printable(str(column.short if page and column.short else column.title))
    return Field(column, title, shown(values, column.style, digits), values)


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
