"""Plain text in aligned columns. On a terminal it is styled, and folded to fit without cutting a digit."""

import sys
from collections.abc import Iterator, Sequence
from itertools import repeat, zip_longest

from pcacli.blocks import Report, formulas
from pcacli.blocks.formulas import Formula
from pcacli.blocks.numbers import display_width, format_measure
from pcacli.blocks.plots import Plot
from pcacli.errors import Notice
from pcacli.i18n import printable
from pcacli.writers.destination import Destination
from pcacli.writers.document import Capabilities, Element, lay_out
from pcacli.writers.elements import Figure, Heading, Note, Paragraph, TextColumn, TextTable
from pcacli.writers.typography import inline_formula, wrap_text

Line = tuple[str, str]  # text, and rich's name for its style

MEDIUM = Capabilities(room=None, figures="sketches", max_rows=200, fills_to_limit=False, is_plain=True)
GAP = "  "
UNLIMITED = sys.maxsize
WIDEST_PROSE = 100  # cells of a line that the eye can follow
NARROWEST_COLUMN, WRAPPED_HEADING = 8, 14
LONGEST_BAR, SHORTEST_BAR, BESIDE_A_BAR, MOST_BARS = 36, 4, 20, 15


def write(report: Report, out: Destination) -> None:
    out.lines(text for text, _ in lines(report, UNLIMITED, out.notices))


def show(report: Report) -> None:
    from rich.console import Console

    console = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
    advice: list[Notice] = []
    for text, style in lines(report, console.width, advice):
        if style:
            console.print(text, style=style)
        else:
            console.file.write(text + "\n")
    for each in advice:
        console.print("\n".join(["", *wrap_text(printable(each.message), console.width)]), style="dim")


def lines(report: Report, width: int, notices: list[Notice] | None = None) -> Iterator[Line]:
    if report.title:
        yield from _paragraph(printable(str(report.title)), width, "bold")
        if report.display.author:
            yield from _paragraph(printable(report.display.author), width)
    before: Element | None = None
    for piece in lay_out(report, MEDIUM, notices):
        if _stands_apart(before, piece, is_essay=bool(report.title)):
            yield "", ""
        yield from _piece(piece, width)
        before = piece


def _stands_apart(before: Element | None, piece: Element, is_essay: bool) -> bool:
    """Whether a blank line comes between them. A short answer keeps its sentences close."""
    if before is None:
        return is_essay
    if isinstance(piece, Heading | TextTable | Figure):
        return True
    if isinstance(piece, Note) or isinstance(before, Heading):
        return False
    if isinstance(before, TextTable | Figure | Note):
        return True
    if not (is_essay and isinstance(piece, Paragraph)):
        return False
    return not (isinstance(before, Paragraph) and before.role == piece.role == "item")


def _piece(piece: Element, width: int) -> Iterator[Line]:
    match piece:
        case Heading(level=3):
            yield from _paragraph(str(piece), width, "bold")
        case Heading(level=level):
            yield from _paragraph(str(piece), width, "bold cyan")
            yield ("=" if level == 1 else "-") * min(width, display_width(str(piece))), "cyan"
        case Paragraph(role="code"):
            yield piece.text, ""
        case Paragraph(role=role):
            yield from _paragraph(piece.text, width, bullet="- " if role == "item" else "")
        case Note(text):
            yield from _paragraph(text, width, "dim")
        case Formula():
            for number, line in enumerate(formulas.break_lines(piece, width - 1, 0)):
                yield ("   " if number else "") + inline_formula(line), ""
        case Figure(caption, chart):
            yield from _paragraph(str(caption), width, "bold")
            if isinstance(plot := chart.plot(), Plot):
                yield from _sketch(plot, width)
        case TextTable(caption):
            if caption:
                yield from _paragraph(str(caption), width, "bold")
            yield from _grid(piece, width)


def _paragraph(text: str, width: int, style: str = "", bullet: str = "") -> Iterator[Line]:
    room = width if width == UNLIMITED else min(width, WIDEST_PROSE)
    for number, line in enumerate(wrap_text(text, room - len(bullet))):
        yield (" " * len(bullet) if number else bullet) + line.replace("\u00a0", " "), style


def _span(widths: Sequence[int]) -> int:
    return sum(widths) + len(GAP) * (len(widths) - 1)


def _widths(grid: TextTable, room: int) -> list[int]:
    """Text may take half of the room. Headings wrap only if that is needed."""
    widest = max(NARROWEST_COLUMN, room // 2 - len(GAP))
    bodies = [min(each.width, widest) if each.is_text else each.width for each in grid.columns]
    for most in (widest, min(widest, WRAPPED_HEADING)):
        widths = [
            max(body, min(display_width(each.title), most)) for each, body in zip(grid.columns, bodies, strict=True)
        ]
        if _span(widths) <= room:
            break
    start = 0
    for name, count in grid.groups:  # an upper heading wraps between its words, or not at all if there is room
        needed = display_width(name) if room == UNLIMITED else max(map(display_width, name.split()), default=0)
        widths[start] += max(0, min(needed, widest) - _span(widths[start : start + count]))
        start += count
    return widths


def _grid(grid: TextTable, room: int) -> Iterator[Line]:
    panels = grid.panels([width + len(GAP) for width in _widths(grid, room)], room + len(GAP))
    for number, (panel, padded) in enumerate(panels):
        widths = [width - len(GAP) for width in padded]
        sized = list(zip(panel.columns, widths, strict=True))
        if number:
            yield "", ""
        yield from _groups(panel, widths)
        yield from ((line, "bold") for line in _row([each.title for each in panel.columns], panel.columns, widths))
        yield GAP.join("-" * width for width in widths), "dim"
        if all(each.width <= width for each, width in sized):
            columns = [_aligned(each.texts, width, each.is_text) for each, width in sized]
            yield from zip(map(str.rstrip, map(GAP.join, zip(*columns, strict=True))), repeat(""))
        else:
            yield from ((line, "") for row in panel.rows for line in _row(row, panel.columns, widths))


def _groups(grid: TextTable, widths: list[int]) -> Iterator[Line]:
    spans, start = [], 0
    for _, count in grid.groups:
        spans.append(_span(widths[start : start + count]))
        start += count
    names = [wrap_text(name, span) for (name, _), span in zip(grid.groups, spans, strict=True)]
    for row in zip_longest(*names, fillvalue=""):
        yield GAP.join(_aligned([text], span, False)[0] for text, span in zip(row, spans, strict=True)), "bold"


def _aligned(texts: list[str], width: int, left: bool) -> list[str]:
    pad = str.ljust if left else str.rjust
    if "".join(texts).isascii():
        return list(map(pad, texts, repeat(width)))
    return [pad(text, width - display_width(text) + len(text)) for text in texts]


def _row(texts: Sequence[str], fields: Sequence[TextColumn], widths: list[int]) -> Iterator[str]:
    for row in zip_longest(*map(wrap_text, texts, widths), fillvalue=""):
        sized = zip(row, widths, fields, strict=True)
        yield GAP.join(_aligned([text], width, each.is_text)[0] for text, width, each in sized).rstrip()


def _sketch(plot: Plot, width: int) -> Iterator[Line]:
    columns = plot.series[0]
    cut = next((series for series in plot.series if series.kind == "guide" and series.x[0] == series.x[-1]), None)
    length = max(SHORTEST_BAR, min(LONGEST_BAR, width - BESIDE_A_BAR))
    for x, value, label in list(zip(columns.x, columns.y, columns.labels, strict=True))[:MOST_BARS]:
        yield f"{label:<4} {'█' * round(length * value / columns.y.max())} {format_measure(value, 2)}", ""
        if cut and x < cut.x[0] < x + 1:
            yield f"     {'-' * (length // 2)} {cut.name}", "dim"
