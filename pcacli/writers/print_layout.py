"""Fits tables, equations and figures to a printed page. Word, LaTeX and Markdown share it.

Widths are counted in digits of a table's font.
"""

import re
from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from pcacli.blocks import Report
from pcacli.blocks.formulas import Formula, Node, break_lines
from pcacli.errors import Notice
from pcacli.i18n import Reference, phrase, spans, translate
from pcacli.i18n.wrapping import display_width, split_words
from pcacli.writers.document import Capabilities, Element, lay_out
from pcacli.writers.elements import MIN_WRAP_WIDTH, PADDING, Figure, TextColumn, TextTable, min_heading_width
from pcacli.writers.figures import render_report_charts

PAGE_WIDTH = 96
PRINT = Capabilities(PAGE_WIDTH, max_rows=2000, max_cells=30_000, fills_to_limit=False, appendix_from=61)
MAX_UNBROKEN_ROWS = 25  # A table of up to this many rows stays on one page.
# A long, narrow table is folded: its second half stands to the right of its first.
MIN_ROWS_TO_FOLD = 16
MAX_FOLDED_HEIGHT = 36  # This many rows fit on a page.
MAX_UNBROKEN_WORD = 40
_WIDE_CHARACTER, _WIDE_EXCESS = re.compile("[A-Z%mw<×]"), 0.5
_NARROW_CHARACTER, _NARROW_SAVING = re.compile("[fijlrt ]"), 0.35
_TEXTS_MEASURED = 20  # Only the longest texts of a column are measured exactly.


class Panel(NamedTuple):
    """A panel is a part of a table that fits across the page."""

    table: TextTable
    widths: list[int]  # These include the padding.
    fold: int = 0  # The second half of a folded table begins at this column.

    @property
    def stays_whole(self) -> bool:
        return self.table.n_rows <= (MAX_FOLDED_HEIGHT if self.fold else MAX_UNBROKEN_ROWS)


def lay_out_for_print(report: Report, format: str, notices: list[Notice], room: int = PAGE_WIDTH) -> Iterator[Element]:
    """Yield the elements, with each figure drawn in `format`. If that is empty, there are no figures."""
    pictures = render_report_charts(report, format, notices) if format else {}
    for element in lay_out(report, PRINT._replace(room=room, figures="all" if format else "none"), notices):
        yield element.with_picture(pictures[element.chart.id]) if isinstance(element, Figure) else element


def printed_width(text: str) -> int:
    """Estimate the width of text in a proportional font."""
    n_wide, n_narrow = len(_WIDE_CHARACTER.findall(text)), len(_NARROW_CHARACTER.findall(text))
    return display_width(text) + ceil(_WIDE_EXCESS * n_wide - _NARROW_SAVING * n_narrow)


def body_width(column: TextColumn) -> int:
    texts = map(str.__add__, column.texts, decimal_padding(column))
    longest = sorted(texts, key=display_width if column.is_text else len, reverse=True)[:_TEXTS_MEASURED]
    return max(map(printed_width, longest), default=0)


def decimal_padding(column: TextColumn) -> list[str]:
    """Return for each number the point and digits that it must leave room for, so that the points line up."""
    if column.column.style != "measure" or column.has_powers:
        return [""] * len(column.texts)
    tails = [text.lstrip("−0123456789") for text in column.texts]
    longest = max(tails, key=len, default="")
    return [longest[len(tail) :] for tail in tails]


def split_into_panels(table: TextTable, room: int = PAGE_WIDTH) -> Iterator[Panel]:
    """Fold a table that is long and narrow, and split one that is too wide. Text may wrap, but numbers never do."""
    bodies = list(map(body_width, table.columns))
    min_widths = list(map(_min_width, table.columns, bodies))
    unwrapped = [max(width, body + PADDING) for body, width in zip(bodies, min_widths, strict=True)]
    if table.table.of_rows and table.n_rows >= MIN_ROWS_TO_FOLD and 2 * sum(unwrapped) <= room and not table.groups:
        widths = _widen(table.columns, unwrapped, room // 2) * 2
        for page in _fold(table):
            yield Panel(page, widths, fold=len(table.columns))
    else:
        for part, widths in table.split_columns(min_widths, room):
            yield Panel(part if part.caption else _drop_empty_end(part), _widen(part.columns, widths, room))


def continued_label(table: TextTable) -> list[str]:
    """Return the spans of the line that stands over each panel after the first."""
    if not table.citation:
        return [translate("continued")]
    return spans(phrase("continued.cited", table=Reference("table", "")), lambda _: table.citation)


def equation_lines(formula: Formula, room: int) -> list[Node]:
    """Break an equation into as few lines as possible, of about equal length."""
    lines = list(break_lines(formula, room))
    if len(lines) == 1:
        return lines
    attempts = (list(break_lines(formula, width)) for width in range(room // 2, room + 1))
    return next(attempt for attempt in attempts if len(attempt) == len(lines))


def _min_width(column: TextColumn, body: int) -> int:
    if column.is_text and body > MIN_WRAP_WIDTH:
        longest_word = max(printed_width(word) for text in set(column.texts) for word in split_words(text))
        body = max(MIN_WRAP_WIDTH, min(longest_word, MAX_UNBROKEN_WORD))
    word_widths = [printed_width(word.rstrip()) for word in split_words(column.title)]
    heading = max([min_heading_width(column.title), *word_widths])
    return max(body, min(heading, MAX_UNBROKEN_WORD)) + PADDING


def _widen(columns: Sequence[TextColumn], min_widths: Sequence[int], room: int) -> list[int]:
    """Give spare room first to text that would wrap, and then to headings. Those that need the least come first."""
    widths = list(min_widths)
    bodies, headings = [body_width(each) for each in columns], [printed_width(each.title) for each in columns]
    # Headings can wrap, so they leave each column a digit to spare in case the reader's font is wider.
    for wanted, limit in ((bodies, room), (headings, room - len(columns))):
        shortfalls = sorted((width + PADDING - widths[index], index) for index, width in enumerate(wanted))
        for shortfall, index in shortfalls:
            widths[index] += max(0, min(shortfall, limit - sum(widths)))
    return widths


def _drop_empty_end(table: TextTable) -> TextTable:
    """Leave out the last rows of a further panel if it has no numbers for them."""
    number_columns = [each.texts for each in table.columns if not each.is_text]
    last = next((row for row in reversed(range(table.n_rows)) if any(texts[row] for texts in number_columns)), None)
    rows = slice(None if last is None else last + 1)
    return table._replace(columns=[each.sliced(rows) for each in table.columns], links=table.links[rows])


def _fold(table: TextTable) -> Iterator[TextTable]:
    """Yield a page of rows at a time, so that each page reads down its left half and then down its right half."""
    for start in range(0, table.n_rows, 2 * MAX_FOLDED_HEIGHT):
        height = ceil(min(2 * MAX_FOLDED_HEIGHT, table.n_rows - start) / 2)
        left = [each.sliced(slice(start, start + height)) for each in table.columns]
        right = [each.sliced(slice(start + height, start + 2 * height)) for each in table.columns]
        padded = [each._replace(texts=[*each.texts, ""][:height]) for each in right]
        yield table._replace(caption=None if start else table.caption, columns=[*left, *padded], links=())
