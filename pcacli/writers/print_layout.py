"""What Word, LaTeX and Markdown share: which tables they hold, their figures, and fitting things to a printed page.

Widths are in cells: the width of a digit in the type of a table.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from heapq import nlargest
from itertools import chain, islice, tee
from math import ceil
from typing import NamedTuple

from pcacli.blocks import Block, Chart, Report, formulas
from pcacli.blocks.formulas import Formula, Node
from pcacli.blocks.numbers import display_width
from pcacli.errors import Notice
from pcacli.i18n import Reference, phrase, spans, translate
from pcacli.writers.destination import Destination
from pcacli.writers.document import Capabilities, Element, lay_out
from pcacli.writers.elements import MIN_WRAP_WIDTH, PADDING, TextColumn, TextTable, min_heading_width
from pcacli.writers.figures import Picture, pictures
from pcacli.writers.typography import split_words

PAGE_WIDTH = 96  # across A4
PRINT = Capabilities(PAGE_WIDTH, max_rows=2000, max_cells=30_000, fills_to_limit=False, appendix_from=61)
MAX_UNBROKEN_ROWS = 25  # rows that stay together on one page
FEWEST_FOLDED = 16  # rows
FOLDED_ROWS = 36  # in each half of a folded table, which must fit a page
LONGEST_WORD = 40  # that is never broken
_BROAD, _SLIM = re.compile("[A-Z%mw<×]"), re.compile("[fijlrt ]")
_BROAD_EXCESS, _SLIM_SAVING = 0.5, 0.35  # cells that such a character takes beyond a digit's, or short of it
_MEASURED = 20  # how many of a column's longest texts


class Panel(NamedTuple):
    """A grid that fits across the page."""

    grid: TextTable
    widths: list[int]  # that its columns need, with their padding; more for those that there is room not to wrap
    fold: int = 0  # the column at which its second half begins, if it is folded

    @property
    def stays_whole(self) -> bool:
        return self.grid.n_rows <= (FOLDED_ROWS if self.fold else MAX_UNBROKEN_ROWS)


def draw_figures(report: Report, format: str, notices: list[Notice]) -> tuple[Report, dict[str, Picture]]:
    """The figures by id, and the report with what their drawing adds to their notes."""
    drawn = pictures(report, format, notices)

    def noted(block: Block) -> Block:
        if isinstance(block, Chart) and (remark := drawn[block.id].remark):
            return block._replace(note=translate("between-sentences").join([str(block.note), remark]))
        return block

    sections = [each._replace(blocks=list(map(noted, each.blocks))) for each in report.sections]
    return replace(report, sections=sections), drawn


def lay_out_with_figure_files(
    report: Report, format: str, out: Destination
) -> tuple[Iterator[Element], dict[str, str]]:
    """The pieces, and by id the address of each figure's file. Where no file can be saved, there are no figures."""
    if not out.attach:
        return lay_out(report, PRINT._replace(figures="none"), out.notices), {}
    report, drawn = draw_figures(report, format, out.notices)
    files = {key: out.attach(f"{key}.{format}", picture.content) for key, picture in drawn.items()}
    return lay_out(report, PRINT, out.notices), files


def with_next(content: Iterable[Element]) -> Iterator[tuple[Element, Element | None]]:
    these, following = tee(content)
    return zip(these, chain(islice(following, 1, None), [None]), strict=False)


def printed_width(text: str) -> int:
    """The cells that it takes in proportional type."""
    return display_width(text) + ceil(
        _BROAD_EXCESS * len(_BROAD.findall(text)) - _SLIM_SAVING * len(_SLIM.findall(text))
    )


def body_width(field: TextColumn) -> int:
    texts = map(str.__add__, field.texts, decimal_padding(field))
    return max(map(printed_width, nlargest(_MEASURED, texts, key=display_width if field.is_text else len)), default=0)


def decimal_padding(field: TextColumn) -> list[str]:
    """For each number, the point and digits whose room it must leave, so that the column's points line up."""
    if field.column.style != "measure" or any("×" in text for text in field.texts):
        return [""] * len(field.texts)
    tails = [text.lstrip("−0123456789") for text in field.texts]
    longest = max(tails, key=len, default="")
    return [longest[len(tail) :] for tail in tails]


def split_into_panels(grid: TextTable, room: int = PAGE_WIDTH) -> Iterator[Panel]:
    """The grid in parts that fit: folded in two if it is long and narrow, continued if it is wide.

    Text wraps; numbers never do.
    """
    least = list(map(_least, grid.columns))
    unwrapped = [max(width, body_width(each) + PADDING) for each, width in zip(grid.columns, least, strict=True)]
    if grid.table.of_rows and grid.n_rows >= FEWEST_FOLDED and 2 * sum(unwrapped) <= room and not grid.groups:
        for half in _folded(grid):
            yield Panel(half, _widened(grid.columns, unwrapped, room // 2) * 2, fold=len(grid.columns))
    else:
        for part, widths in grid.panels(least, room):
            yield Panel(part if part.caption else _without_empty_end(part), _widened(part.columns, widths, room))


def continued_label(grid: TextTable) -> list[str]:
    """The spans that stand over a further panel of the table."""
    if not grid.citation:
        return [translate("continued")]
    return spans(phrase("continued.cited", table=Reference("table", "")), lambda _: grid.citation)


def equation_lines(formula: Formula, room: int) -> list[Node]:
    """In as few lines as will do, and those about equally long."""

    def within(width: int) -> list[Node]:
        return list(formulas.break_lines(formula, width, 0))

    fewest = len(within(room))
    return next(
        lines for width in range(room if fewest == 1 else room // 2, room + 1) if len(lines := within(width)) == fewest
    )


def _least(field: TextColumn) -> int:
    body = body_width(field)
    if field.is_text and body > MIN_WRAP_WIDTH:
        longest = max(printed_width(word) for text in set(field.texts) for word in split_words(text))
        body = max(MIN_WRAP_WIDTH, min(longest, LONGEST_WORD))
    heading = max(
        [min_heading_width(field.title), *(printed_width(word.rstrip()) for word in split_words(field.title))]
    )
    return max(body, min(heading, LONGEST_WORD)) + PADDING


def _widened(fields: Sequence[TextColumn], least: Sequence[int], room: int) -> list[int]:
    """Spare room goes to text that would wrap in every row, and then to the headings that need least of it."""
    widths = list(least)
    for wanted in ([body_width(each) for each in fields], [printed_width(each.title) for each in fields]):
        lacking = sorted((need + PADDING - widths[place], place) for place, need in enumerate(wanted))
        for lack, place in lacking:
            widths[place] += max(0, min(lack, room - sum(widths)))
    return widths


def _without_empty_end(grid: TextTable) -> TextTable:
    """A further panel need not repeat the names of the last rows, if it has no numbers for them."""
    filled = [place for each in grid.columns if not each.is_text for place, text in enumerate(each.texts) if text]
    rows = slice(max(filled, default=grid.n_rows) + 1)
    return grid._replace(columns=[each.sliced(rows) for each in grid.columns], links=grid.links[rows])


def _folded(grid: TextTable) -> Iterator[TextTable]:
    """A page's worth at a time, so that each page reads down its left half and then down its right."""
    for start in range(0, grid.n_rows, 2 * FOLDED_ROWS):
        height = ceil(min(2 * FOLDED_ROWS, grid.n_rows - start) / 2)
        left = [each.sliced(slice(start, start + height)) for each in grid.columns]
        right = [each.sliced(slice(start + height, start + 2 * height)) for each in grid.columns]
        padded = [each._replace(texts=[*each.texts, ""][:height]) for each in right]
        yield grid._replace(caption=None if start else grid.caption, columns=[*left, *padded], links=())
