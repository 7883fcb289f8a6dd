"""Reduces a figure, or moves a figure or table further down, if it would otherwise leave much of a page empty.

Word, unlike LaTeX, never lets text flow past a figure that does not fit. So the page breaks are estimated here, from
the default styles. No break is written, so Word still breaks the pages itself. Heights are in points.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from math import ceil

from pcacli.blocks.formulas import Formula
from pcacli.writers.document import Element, is_list_item
from pcacli.writers.docx.skeleton import STYLES, TABLE_POINTS, TWIPS_PER_INCH, TWIPS_PER_POINT, Skeleton, body_font
from pcacli.writers.elements import PADDING, Figure, Heading, Note, Paragraph, TextTable
from pcacli.writers.figures import Picture
from pcacli.writers.print_layout import Panel, equation_lines, printed_width, split_into_panels

MAX_GAP = 0.28  # This share of a page may stay empty. It is less than a third, since the estimates are rough.
SAFETY_MARGIN = 25  # A figure that fits by less than this may not fit in Word.
MIN_SCALE = 0.8  # The text of a smaller figure would be hard to read.
LINE_SPACING = 1.2  # A line is this many times as high as its font.
TITLE_HEIGHT, EQUATION_HEIGHT = 45, 22


@dataclass(eq=False)
class _Group:
    """These elements stay together, such as a figure and its note. A page may break between any two `heights`."""

    elements: list[Element] = field(default_factory=list)
    heights: list[float] = field(default_factory=list)


def fill_pages(elements: Iterable[Element], skeleton: Skeleton, pictures: dict[str, Picture]) -> list[Element]:
    """Return a report's elements in their new order, and reduce the sizes in `pictures` where that is enough.

    Figures keep their order, as do tables, and none moves into the appendix.
    """
    content = list(elements)
    end = next((n for n, each in enumerate(content) if isinstance(each, Heading) and each.is_appendix), len(content))
    page_height = skeleton.height / TWIPS_PER_POINT
    free = page_height - TITLE_HEIGHT
    placed: list[Element] = []
    waiting: list[_Group] = []

    def make_ready(group: _Group) -> bool:
        """Say whether a group may come next. A figure is reduced if it then fits."""
        first = group.elements[0]
        if not isinstance(first, Figure | TextTable):
            return True
        if group is not next(each for each in waiting if isinstance(each.elements[0], type(first))):
            return False
        excess = group.heights[0] + SAFETY_MARGIN - free
        if excess <= 0 or free <= MAX_GAP * page_height:
            return True
        if isinstance(first, TextTable):
            return False
        picture = pictures[first.chart.id]
        width, height = skeleton.picture_size(picture)
        scale = 1 - excess * TWIPS_PER_POINT / height
        if scale < MIN_SCALE:
            return False
        inches = scale / TWIPS_PER_INCH
        pictures[first.chart.id] = picture._replace(width=width * inches, height=height * inches)
        group.heights[0] -= excess
        return True

    for group in _group(content[:end], skeleton, pictures):
        waiting.append(group)
        while ready := next(filter(make_ready, waiting), None):
            waiting.remove(ready)
            placed += ready.elements
            for height in ready.heights:
                free = (free if height <= free else page_height) - height
    return [*placed, *(element for group in waiting for element in group.elements), *content[end:]]


def _group(elements: Iterable[Element], skeleton: Skeleton, pictures: Mapping[str, Picture]) -> list[_Group]:
    groups: list[_Group] = []
    previous: Element | None = None
    for element in elements:
        is_unbroken = isinstance(previous, Heading) or isinstance(element, Note)
        is_continued = isinstance(element, TextTable) and not element.caption
        if not groups or not (is_unbroken or is_continued or isinstance(element, Formula) or is_list_item(element)):
            groups.append(_Group())
        group, heights = groups[-1], list(_heights(element, skeleton, pictures))
        if is_unbroken and group.heights:
            heights[0] += group.heights.pop()
        group.elements.append(element)
        group.heights += heights
        previous = element
    return groups


def _heights(element: Element, skeleton: Skeleton, pictures: Mapping[str, Picture]) -> Iterator[float]:
    """Yield the height of each part of an element that no page break can split."""
    match element:
        case Heading(level=level):
            yield _paragraph_height(f"heading {level}")
        case Paragraph():
            size, line_height = body_font()
            n_lines = ceil(printed_width(element.text) * size / TABLE_POINTS / skeleton.room)
            yield line_height + STYLES["Body Text"].after
            yield from [line_height] * (n_lines - 1)
        case Note(text):
            yield _paragraph_height("Note", ceil(printed_width(text) / skeleton.room))
        case Formula():
            yield EQUATION_HEIGHT * len(equation_lines(element, skeleton.equation_room))
        case Figure(_, chart):
            _, height = skeleton.picture_size(pictures[chart.id])
            yield STYLES["Figure"].before + height / TWIPS_PER_POINT + _paragraph_height("caption")
        case TextTable():
            for panel in split_into_panels(element, skeleton.room):
                heading, *rows = _row_heights(panel, skeleton.room)
                heading += _paragraph_height("caption") + STYLES["caption"].before
                yield from [heading + sum(rows)] if panel.stays_whole else [heading, *rows]


def _paragraph_height(style_name: str, n_lines: int = 1) -> float:
    style = STYLES[style_name]
    return max(style.before, style.after) + n_lines * LINE_SPACING * style.size


def _row_heights(panel: Panel, room: int) -> Iterator[float]:
    """Yield the height of the headings, and then of each row."""
    style, table = STYLES["Table Text"], panel.table
    spare = max(0, room - sum(panel.widths)) / len(panel.widths) - PADDING / 2
    for number, row in enumerate([[each.title for each in table.columns], *table.rows]):
        n_lines = max(
            ceil(printed_width(text) / (width + spare)) for text, width in zip(row, panel.widths, strict=True)
        )
        if not number and table.groups:
            n_lines += 2
        yield style.before + style.after + n_lines * style.line_height
