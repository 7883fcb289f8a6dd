"""Writes plain text in aligned columns. On a terminal it is styled, and wrapped to fit without cutting a number."""

import sys
from collections.abc import Iterator, Sequence
from itertools import repeat, zip_longest

from pcacli.blocks import Report, formulas
from pcacli.blocks.formulas import Formula
from pcacli.blocks.numbers import NumberFormat
from pcacli.blocks.plots import Plot
from pcacli.errors import Notice
from pcacli.i18n import printable
from pcacli.i18n.wrapping import display_width, wrap_text
from pcacli.writers import Destination
from pcacli.writers.document import Capabilities, Element, lay_out
from pcacli.writers.elements import Figure, Heading, Paragraph, TextTable
from pcacli.writers.typography import inline_formula, max_width, pad

Line = tuple[str, str]  # A line is its text and the name of its style in rich.

TEXT = Capabilities(room=None, figures="sketches", max_rows=200, fills_to_limit=False, is_plain=True)
GAP = "  "
UNLIMITED = sys.maxsize
MAX_PROSE_WIDTH = 100  # Longer lines are hard to read.
MIN_COLUMN_WIDTH, WRAPPED_HEADING_WIDTH = 8, 14
MAX_BAR_LENGTH, MIN_BAR_LENGTH, BAR_LABELS_WIDTH, MAX_BARS = 36, 4, 20, 15


def write(report: Report, out: Destination) -> None:
    out.write_lines(text for text, _ in lines(report, UNLIMITED, out.notices))


def show(report: Report) -> None:
    from rich.console import Console

    console = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
    notices: list[Notice] = []
    for text, style in lines(report, console.width, notices):
        if style:
            console.print(text, style=style)
        else:
            console.file.write(text + "\n")
    for each in notices:
        console.print("\n".join(["", *wrap_text(printable(each.message), console.width)]), style="dim")


def lines(report: Report, width: int, notices: list[Notice] | None = None) -> Iterator[Line]:
    if report.title:
        yield from _paragraph(printable(str(report.title)), width, "bold")
        if report.display.author:
            yield from _paragraph(printable(report.display.author), width)
    previous: Element | None = None
    for element in lay_out(report, TEXT, notices):
        if _needs_blank_line(previous, element, is_report=bool(report.title)):
            yield "", ""
        yield from _element_lines(element, width)
        previous = element


def _needs_blank_line(previous: Element | None, element: Element, is_report: bool) -> bool:
    """Say whether a blank line comes between two elements. Outside a report, sentences stay close together."""
    if previous is None:
        return is_report
    if isinstance(element, Heading | TextTable | Figure):
        return True
    if isinstance(previous, Heading):
        return False
    if isinstance(previous, TextTable | Figure):
        return True
    if not (is_report and isinstance(element, Paragraph)):
        return False
    return not (isinstance(previous, Paragraph) and previous.role == element.role == "item")


def _element_lines(element: Element, width: int) -> Iterator[Line]:
    match element:
        case Heading(level=3):
            yield from _paragraph(str(element), width, "bold")
        case Heading(level=level):
            yield from _paragraph(str(element), width, "bold cyan")
            yield ("=" if level == 1 else "-") * min(width, display_width(str(element))), "cyan"
        case Paragraph(role="code"):
            yield element.text, ""
        case Paragraph(role=role):
            yield from _paragraph(element.text, width, bullet="- " if role == "item" else "")
        case Formula():
            for number, line in enumerate(formulas.break_lines(element, width - 1)):
                yield ("   " if number else "") + inline_formula(line), ""
        case Figure(caption, chart):
            yield from _paragraph(str(caption), width, "bold")
            if isinstance(plot := chart.plot(), Plot):
                yield from _bar_chart(plot, width)
        case TextTable(caption):
            if caption:
                yield from _paragraph(str(caption), width, "bold")
            yield from _table(element, width)
            if element.note:
                yield from _paragraph("".join(element.note), width, "dim")


def _paragraph(text: str, width: int, style: str = "", bullet: str = "") -> Iterator[Line]:
    room = width if width == UNLIMITED else min(width, MAX_PROSE_WIDTH)
    for number, line in enumerate(wrap_text(text, room - len(bullet))):
        yield (" " * len(bullet) if number else bullet) + line.replace("\u00a0", " "), style


def _total_width(widths: Sequence[int]) -> int:
    return sum(widths) + len(GAP) * (len(widths) - 1)


def _column_widths(table: TextTable, room: int) -> list[int]:
    """Let a column of text take up to half of the room, and wrap the headings only if that is needed."""
    widest = max(MIN_COLUMN_WIDTH, room // 2 - len(GAP))
    bodies = [min(each.width, widest) if each.is_text else each.width for each in table.columns]
    titles = [display_width(each.title) for each in table.columns]
    for limit in (widest, min(widest, WRAPPED_HEADING_WIDTH)):
        widths = [max(body, min(title, limit)) for body, title in zip(bodies, titles, strict=True)]
        if _total_width(widths) <= room:
            break
    for name, span in table.groups:  # On a terminal, an upper heading may wrap between its words.
        needed = display_width(name) if room == UNLIMITED else max_width(name.split())
        widths[span.start] += max(0, min(needed, widest) - _total_width(widths[span]))
    return widths


def _table(table: TextTable, room: int) -> Iterator[Line]:
    panels = table.split_columns([width + len(GAP) for width in _column_widths(table, room)], room + len(GAP))
    for number, (panel, padded_widths) in enumerate(panels):
        widths = [width - len(GAP) for width in padded_widths]
        align_left = [each.is_text for each in panel.columns]
        if number:
            yield "", ""
        if groups := panel.groups:
            group_widths = [_total_width(widths[span]) for _, span in groups]
            for line in _wrapped_row([name for name, _ in groups], group_widths, [False] * len(groups)):
                yield line, "bold"
        for line in _wrapped_row([each.title for each in panel.columns], widths, align_left):
            yield line.rstrip(), "bold"
        yield GAP.join("-" * width for width in widths), "dim"
        if all(each.width <= width for each, width in zip(panel.columns, widths, strict=True)):
            columns = map(pad, [each.texts for each in panel.columns], widths, align_left)
            rows: Iterator[str] = map(GAP.join, zip(*columns, strict=True))
        else:
            rows = (line for row in panel.rows for line in _wrapped_row(row, widths, align_left))
        yield from zip(map(str.rstrip, rows), repeat(""))


def _wrapped_row(texts: Sequence[str], widths: list[int], align_left: list[bool]) -> Iterator[str]:
    for line in zip_longest(*map(wrap_text, texts, widths), fillvalue=""):
        cells = zip(line, widths, align_left, strict=True)
        yield GAP.join(pad([text], width, left)[0] for text, width, left in cells)


def _bar_chart(plot: Plot, width: int) -> Iterator[Line]:
    """Draw a scree plot as bars, with a line after the last component that is kept."""
    bars = plot.series[0]
    cut = next((series for series in plot.series if series.kind == "guide" and series.x[0] == series.x[-1]), None)
    length = max(MIN_BAR_LENGTH, min(MAX_BAR_LENGTH, width - BAR_LABELS_WIDTH))
    for x, value, label in list(zip(bars.x, bars.y, bars.labels, strict=True))[:MAX_BARS]:
        yield f"{label:<4} {'█' * round(length * value / bars.y.max())} {NumberFormat(2).number(value)}", ""
        if cut and x < cut.x[0] < x + 1:
            yield f"     {'-' * (length // 2)} {cut.name}", "dim"
