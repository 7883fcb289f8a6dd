"""From a report to the pieces of a document, in their order: what is shown, what is numbered, and what is cited."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Literal, NamedTuple

from pcacli.blocks import Block, Chart, Report, Section, Table, Text
from pcacli.blocks.formulas import Formula, Math, Node, resolve_names, row
from pcacli.blocks.numbers import NumberFormat
from pcacli.errors import Notice, notice
from pcacli.i18n import Listing, Message, Reference, phrase, printable, spans, translate
from pcacli.options import AUTOMATIC
from pcacli.writers.elements import (
    Caption,
    Citation,
    Figure,
    Heading,
    Note,
    Paragraph,
    TextTable,
    format_table,
    undefined_symbols,
)
from pcacli.writers.typography import styled_runs

Element = Heading | TextTable | Figure | Paragraph | Formula | Note
APPENDIX = "A"


class Capabilities(NamedTuple):
    """What a format can show. The defaults suit a screen."""

    room: int | None = 140  # cells across a table; None where symbols never stand for names
    figures: Literal["all", "sketches", "none"] = "all"
    max_rows: int = 5000  # of a table that is shown whole
    max_cells: int = 500_000
    fills_to_limit: bool = True  # of a longer table: as many rows as that, or only the report's `longest`
    appendix_from: int | None = None  # the rows of a table that would interrupt the text
    is_plain: bool = False  # text that a program may read too


def number_format_for(report: Report, medium: Capabilities) -> NumberFormat:
    """A few tables in plain text keep fixed decimals and ASCII, for the programs that read them."""
    typeset = bool(report.title) or not medium.is_plain
    return NumberFormat(report.digits, typeset and report.display.digits == AUTOMATIC, typeset)


def is_list_item(piece: Element) -> bool:
    return isinstance(piece, Paragraph) and piece.role == "item"


SCREEN = Capabilities()


def lay_out(report: Report, medium: Capabilities = SCREEN, notices: list[Notice] | None = None) -> Iterator[Element]:
    """The report as the medium shows it. Advice for its author is added to `notices`.

    The numbers in its formulas are already text.
    """
    return _Layout(report, medium, [] if notices is None else notices).pieces()


class _Layout:
    """Everything is placed and numbered first, since a sentence may cite what comes after it."""

    def __init__(self, report: Report, medium: Capabilities, notices: list[Notice]) -> None:
        self.report, self.medium, self.notices = report, medium, notices
        self.notation = number_format_for(report, medium)
        self.captions: dict[Reference, Caption] = {}
        self.appendix: list[Table] = []
        self.key: Reference | None = None  # the table that lists the symbols
        self.sections = [each._replace(blocks=list(self._placed(each.blocks))) for each in report.sections]

    def pieces(self) -> Iterator[Element]:
        waiting: list[Section] = []  # a heading is shown only once something stands under it
        numbering = _Numbering()
        for place, section in enumerate(self.sections):
            is_summary = place == 0 or not self.report.title
            waiting = [each for each in waiting if each.level < section.level]
            waiting.append(section._replace(numbered=section.numbered and not is_summary))
            for piece in chain.from_iterable(map(self._of, section.blocks)):
                yield from (numbering.heading(each) for each in waiting if each.title)
                waiting = []
                yield piece
        if self.appendix:
            yield Heading(translate("appendix"), 1, is_appendix=True)
            yield from chain.from_iterable(map(self._of, self.appendix))

    def _placed(self, blocks: Iterable[Block]) -> Iterator[Block]:
        """Those that stay in the text, with the tables as people see them."""
        for block in blocks:
            if isinstance(block, Chart):
                if self.medium.figures == "all" or (self.medium.figures == "sketches" and block.sketched):
                    self._number("figure", block)
                    yield block
            elif isinstance(block, Table) and not block.prose:
                table = self._for_people(block)
                if not self.key and any(column.id == "symbol" for column in table.columns):
                    self.key = Reference("table", table.id)
                if self._interrupts(table):
                    self._number("table", table, APPENDIX)
                    self.appendix.append(table)
                else:
                    self._number("table", table)
                    yield table
            else:
                yield block

    def _for_people(self, table: Table) -> Table:
        medium, longest = self.medium, self.report.longest
        has_symbols = bool(self.report.title) or medium.room is not None
        if longest is None:
            return table.for_people(page=has_symbols)
        most = max(longest, min(medium.max_rows, medium.max_cells // len(table.columns)))
        shown = table.for_people(most, has_symbols)
        if shown.cut_from and not medium.fills_to_limit and most > longest:
            return table.for_people(longest, has_symbols)
        return shown

    def _interrupts(self, table: Table) -> bool:
        least = self.medium.appendix_from
        return bool(self.report.title and least and (table.length or 0) >= least)

    def _number(self, kind: Literal["table", "figure"], block: Table | Chart, series: str = "") -> None:
        before = sum((each.kind, each.series) == (kind, series) for each in self.captions.values())
        number = before + 1 if self.report.title else 0
        self.captions.setdefault(Reference(kind, block.id), Caption(kind, number, printable(str(block.title)), series))

    def _cite(self, reference: Reference) -> Citation | None:
        caption = self.captions.get(reference)
        return caption.citation if caption and caption.number else None

    def _spans(self, sentences: Iterable[Message]) -> list[str]:
        """Those of the sentences whose tables and figures are there to cite."""
        found: list[str] = []
        for sentence in filter(None, (spans(each, self._cite) for each in sentences)):
            if found and (gap := translate("between-sentences")):
                found.append(gap)
            found += (span if isinstance(span, Citation) else printable(span) for span in sentence)
        return _merged(found)

    def _note(self, *sentences: Message) -> Iterator[Note]:
        if found := self._spans(each.strip() if isinstance(each, str) else each for each in sentences):
            yield Note("".join(found), found)

    def _of(self, block: Block) -> Iterator[Element]:
        match block:
            case Text():
                if found := self._spans(block.sentences):
                    yield Paragraph(found, block.role)
            case Chart():
                yield Figure(self.captions[Reference("figure", block.id)], block)
                if self.medium.figures == "all":
                    yield from self._note(block.note)
            case Formula():
                terms = resolve_names(block, short=self.medium.room is not None).terms
                yield Formula(tuple(_rounded(term, self.notation) for term in terms))
            case Table():
                yield from self._in_prose(block) if block.prose else self._in_grids(block)

    def _in_prose(self, table: Table) -> Iterator[Element]:
        if table.title and not self.report.title:
            yield Heading(printable(str(table.title)), 3)
        for block in table.prose:
            yield from self._of(block)
        if found := self._spans([table.note]):
            yield Paragraph(found)

    def _in_grids(self, table: Table) -> Iterator[Element]:
        notes = [table.note]
        for grid in format_table(table, self.captions[Reference("table", table.id)], self.notation, self.medium.room):
            yield grid
            if grid.caption and (symbols := undefined_symbols(grid)):
                notes.append(self._key_to(symbols))
        if table.cut_from:
            notes.append(phrase("table-cut", shown=table.length, total=table.cut_from))
            self.notices.append(notice("table-cut-advice", title=table.title, id=table.id))
        yield from self._note(*notes)

    def _key_to(self, symbols: Sequence[tuple[str, str]]) -> Message:
        if self.key and self._cite(self.key):
            return phrase("key.cited", table=self.key)
        entries = [phrase("key.entry", symbol=symbol, name=name) for symbol, name in symbols]
        return phrase("key.listed", entries=Listing(entries, len(entries), joiner="semicolon"))


class _Numbering:
    """Counts headings as 1, 1.1, 1.2, 2."""

    def __init__(self) -> None:
        self.counts: list[int] = []
        self.unnumbered_level: int | None = None  # of the heading above that has no number, if one has none

    def heading(self, section: Section) -> Heading:
        title, level = printable(str(section.title)), section.level
        if self.unnumbered_level and level > self.unnumbered_level:
            return Heading(title, level)
        self.unnumbered_level = None if section.numbered else level
        if not section.numbered:
            return Heading(title, level)
        *above, last = [*self.counts, *[0] * level][:level]
        self.counts = [*above, last + 1]
        return Heading(title, level, ".".join(map(str, self.counts)))


def _merged(found: Iterable[str]) -> list[str]:
    """With the text between citations in one span, so that a symbol is seen beside its subscript."""
    merged: list[str] = []
    for span in found:
        if merged and not isinstance(span, Citation) and not isinstance(merged[-1], Citation):
            merged[-1] += span
        else:
            merged.append(span)
    return merged


def _rounded(node: Math, notation: NumberFormat) -> Math:
    """With its numbers as text, and with a sign or a power of ten as a part of its own."""
    if isinstance(node, str):
        return node
    if isinstance(node, Node):
        return Node(node.kind, tuple(_rounded(part, notation) for part in node.parts))
    text = notation.number(node)
    if text.startswith("−"):
        return row(Node("minus", ()), _rounded(type(node)(-node), notation))
    if "×" not in text:
        return text
    mantissa, power = (run.text for run in styled_runs(text))
    exponent = row(Node("minus", ()), power[1:]) if power.startswith("−") else power
    return row(mantissa.removesuffix("×10"), "×", Node("sup", ("10", exponent)))
