"""Lays out a report as a series of elements. It decides what is shown, how it is numbered, and what can be cited."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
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
    Paragraph,
    TextTable,
    format_table,
    join_sentences,
    undefined_symbols,
)
from pcacli.writers.typography import styled_runs

Element = Heading | TextTable | Figure | Paragraph | Formula
APPENDIX_PREFIX = "A"


class Capabilities(NamedTuple):
    """These settings say what a format can show. The defaults suit a screen."""

    room: int | None = 140  # A table may be this many digits wide. With None, symbols never replace names.
    figures: Literal["all", "sketches", "none"] = "all"
    max_rows: int = 5000  # A table with more rows or cells than these is cut.
    max_cells: int = 500_000
    fills_to_limit: bool = True  # If this is false, a table that is cut shows only `Report.longest` rows.
    appendix_from: int | None = None  # A table with at least this many rows goes to the appendix.
    is_plain: bool = False  # If this is true, programs may read the bare tables too.


SCREEN = Capabilities()


def number_format_for(report: Report, capabilities: Capabilities) -> NumberFormat:
    """Choose how numbers are written. Bare tables in a plain format keep fixed decimals and ASCII, for programs."""
    typeset = bool(report.title) or not capabilities.is_plain
    return NumberFormat(report.digits, typeset and report.display.digits == AUTOMATIC, typeset)


def move_to_summary(report: Report, blocks: Sequence[Table | Chart]) -> Report:
    """Move tables and charts to the end of the first section."""
    moved = {(type(each), each.id) for each in blocks}

    def stays(block: Block) -> bool:
        return not (isinstance(block, Table | Chart) and (type(block), block.id) in moved)

    summary, *others = (each._replace(blocks=list(filter(stays, each.blocks))) for each in report.sections)
    return replace(report, sections=[summary._replace(blocks=[*summary.blocks, *blocks]), *others])


def is_list_item(element: Element) -> bool:
    return isinstance(element, Paragraph) and element.role == "item"


def lay_out(
    report: Report, capabilities: Capabilities = SCREEN, notices: list[Notice] | None = None
) -> Iterator[Element]:
    """Yield the elements that a format shows, and add any advice for the author to `notices`.

    The numbers in the formulas are already text.
    """
    return _Layout(report, capabilities, [] if notices is None else notices).elements()


class _Layout:
    """Everything is placed and numbered first, since a sentence may cite what comes after it."""

    def __init__(self, report: Report, capabilities: Capabilities, notices: list[Notice]) -> None:
        self.report, self.capabilities, self.notices = report, capabilities, notices
        self.number_format = number_format_for(report, capabilities)
        self.captions: dict[Reference, Caption] = {}
        self.appendix: list[Table] = []
        self.symbol_table: Reference | None = None
        self.sections = [section._replace(blocks=list(self._place(section.blocks))) for section in report.sections]

    def elements(self) -> Iterator[Element]:
        pending: list[Section] = []  # A heading is shown only when something stands under it.
        counter = _HeadingCounter()
        for index, section in enumerate(self.sections):
            is_summary = index == 0 or not self.report.title
            pending = [each for each in pending if each.level < section.level]
            pending.append(section._replace(numbered=section.numbered and not is_summary))
            for element in chain.from_iterable(map(self._convert, section.blocks)):
                yield from (counter.next_heading(each) for each in pending if each.title)
                pending = []
                yield element
        if self.appendix:
            yield Heading(translate("appendix"), 1, is_appendix=True)
            yield from chain.from_iterable(map(self._convert, self.appendix))

    def _place(self, blocks: Iterable[Block]) -> Iterator[Block]:
        """Number the tables and figures, and yield the blocks that stay in the main text."""
        figures, appendix_from = self.capabilities.figures, self.capabilities.appendix_from
        for block in blocks:
            if isinstance(block, Chart):
                if figures == "all" or (figures == "sketches" and block.sketched):
                    self._add_caption("figure", block)
                    yield block
            elif isinstance(block, Table) and not block.prose:
                table = self._arrange(block)
                if not self.symbol_table and any(column.id == "symbol" for column in table.columns):
                    self.symbol_table = Reference("table", table.id)
                if self.report.title and appendix_from and (table.length or 0) >= appendix_from:
                    self._add_caption("table", table, APPENDIX_PREFIX)
                    self.appendix.append(table)
                else:
                    self._add_caption("table", table)
                    yield table
            else:
                yield block

    def _arrange(self, table: Table) -> Table:
        """Sort a table for reading, and cut it if it is too long for the format."""
        capabilities, longest = self.capabilities, self.report.longest
        has_symbols = bool(self.report.title) or capabilities.room is not None
        if longest is None:
            return table.for_people(page=has_symbols)
        max_rows = max(longest, min(capabilities.max_rows, capabilities.max_cells // len(table.columns)))
        shown = table.for_people(max_rows, has_symbols)
        if shown.cut_from and not capabilities.fills_to_limit and max_rows > longest:
            return table.for_people(longest, has_symbols)
        return shown

    def _add_caption(self, kind: Literal["table", "figure"], block: Table | Chart, prefix: str = "") -> None:
        n_earlier = sum((each.kind, each.prefix) == (kind, prefix) for each in self.captions.values())
        number = n_earlier + 1 if self.report.title else 0
        self.captions.setdefault(Reference(kind, block.id), Caption(kind, number, printable(str(block.title)), prefix))

    def _cite(self, reference: Reference) -> Citation | None:
        caption = self.captions.get(reference)
        return caption.citation if caption and caption.number else None

    def _spans(self, sentences: Iterable[Message]) -> list[str]:
        """Join sentences, leaving out any that cites a table or figure which is not shown."""
        return join_sentences(
            [span if isinstance(span, Citation) else printable(span) for span in spans(each, self._cite)]
            for each in sentences
        )

    def _convert(self, block: Block) -> Iterator[Element]:
        match block:
            case Text():
                if text := self._spans(block.sentences):
                    yield Paragraph(text, block.role)
            case Chart():
                note = self._spans([block.note]) if self.capabilities.figures == "all" else ()
                yield Figure(self.captions[Reference("figure", block.id)], block, note)
            case Formula():
                yield format_formula(block, self.number_format, short=self.capabilities.room is not None)
            case Table():
                yield from self._table_as_prose(block) if block.prose else self._table(block)

    def _table_as_prose(self, table: Table) -> Iterator[Element]:
        if table.title and not self.report.title:
            yield Heading(printable(str(table.title)), 3)
        for block in table.prose:
            yield from self._convert(block)
        if text := self._spans([table.note]):
            yield Paragraph(text)

    def _table(self, table: Table) -> Iterator[Element]:
        caption = self.captions[Reference("table", table.id)]
        chunks = format_table(table, caption, self.number_format, self.capabilities.room)
        chunk, notes = next(chunks), [table.note]
        if symbols := undefined_symbols(chunk):
            notes.append(self._explain(symbols))
        for following in chunks:
            yield chunk
            chunk = following
        if table.cut_from:
            notes.append(phrase("table-cut", shown=table.length, total=table.cut_from))
            self.notices.append(notice("table-cut-advice", title=table.title, id=table.id))
        yield chunk._replace(note=self._spans(notes))

    def _explain(self, symbols: Sequence[tuple[str, str]]) -> Message:
        if self.symbol_table and self._cite(self.symbol_table):
            return phrase("key.cited", table=self.symbol_table)
        entries = [phrase("key.entry", symbol=symbol, name=name) for symbol, name in symbols]
        return phrase("key.listed", entries=Listing(entries, len(entries), joiner="semicolon"))


class _HeadingCounter:
    """This numbers headings as 1, 1.1, 1.2, 2. The headings under an unnumbered one get no number either."""

    def __init__(self) -> None:
        self.counts: list[int] = []
        self.unnumbered_level: int | None = None

    def next_heading(self, section: Section) -> Heading:
        title, level = printable(str(section.title)), section.level
        if self.unnumbered_level and level > self.unnumbered_level:
            return Heading(title, level)
        self.unnumbered_level = None if section.numbered else level
        if not section.numbered:
            return Heading(title, level)
        *above, last = [*self.counts, *[0] * level][:level]
        self.counts = [*above, last + 1]
        return Heading(title, level, ".".join(map(str, self.counts)))


def format_formula(formula: Formula, number_format: NumberFormat, short: bool) -> Formula:
    """Turn a formula's names and numbers into text. With `short`, symbols replace the names that have one."""
    return Formula(tuple(_format_numbers(term, number_format) for term in resolve_names(formula, short).terms))


def _format_numbers(node: Math, number_format: NumberFormat) -> Math:
    """Turn a formula's numbers into text. A minus sign or a power of ten becomes a node of its own."""
    if isinstance(node, str):
        return node
    if isinstance(node, Node):
        return Node(node.kind, tuple(_format_numbers(part, number_format) for part in node.parts))
    text = number_format.number(node)
    if text.startswith("−"):
        return row(Node("minus", ()), _format_numbers(type(node)(-node), number_format))
    if "×" not in text:
        return text
    mantissa, power = (run.text for run in styled_runs(text))
    exponent = row(Node("minus", ()), power[1:]) if power.startswith("−") else power
    return row(mantissa.removesuffix("×10"), "×", Node("sup", ("10", exponent)))
