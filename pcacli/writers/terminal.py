"""Plain text in aligned columns. On a terminal it is styled, and folded to fit without cutting a digit."""

import re
import sys
from collections.abc import Iterator, Sequence
from itertools import repeat, zip_longest

from pcacli.locales import printable
from pcacli.report import formulas
from pcacli.report.formulas import Formula
from pcacli.report.numbers import measure
from pcacli.report.parts import Link, Report
from pcacli.report.plots import Plot
from pcacli.writers.destination import Destination
from pcacli.writers.document import Field, Figure, Grid, Heading, Note, Paragraph, cells, pieces

Line = tuple[str, str]  # text, and rich's name for its style
GAP = "  "
BAR = 36
_CJK = r"\u2e80-\u9fff\uac00-\ud7af\uff00-\uffef"
_WORD = rf"[（“]*(?:[^\s{_CJK}]+|\S)[，。、；：）”]*\s*"


def write(report: Report, out: Destination) -> None:
    out.lines(text for text, _ in lines(report, sys.maxsize))


def show(report: Report) -> None:
    from rich.console import Console

    console = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
    for text, style in lines(report, console.width):
        if style:
            console.print(text, style=style)
        else:
            console.file.write(text + "\n")


def lines(report: Report, width: int) -> Iterator[Line]:
    def paragraph(text: str, style: str = "", bullet: str = "") -> Iterator[Line]:
        for number, line in enumerate(folded(text, width - len(bullet))):
            yield (" " * len(bullet) if number else bullet) + line, style

    if report.title:
        yield from paragraph(printable(str(report.title)), "bold")
    spaced = False
    for number, piece in enumerate(pieces(report, page=False)):
        if isinstance(piece, Figure) and not piece.chart.sketched:
            continue
        if (number or report.title) and (
            isinstance(piece, Heading | Grid | Figure) or (spaced and not isinstance(piece, Note))
        ):
            yield "", ""
        spaced = isinstance(piece, Grid | Figure | Note)
        match piece:
            case Heading(text, level):
                yield from paragraph(text, "bold cyan" if level < 3 else "bold")
                if level < 3:
                    yield "=-"[level - 1] * min(width, cells(text)), "cyan"
            case Paragraph(_, role):
                text = piece.text
                yield from [(text, "")] if role == "code" else paragraph(text, bullet="- " * (role == "item"))
            case Note(text):
                yield from paragraph(text, "dim")
            case Link():
                continue
            case Formula():
                for count, line in enumerate(formulas.lines(piece, width - 1, report.digits)):
                    yield "   " * bool(count) + printable(formulas.plain(line, report.digits)), ""
            case Figure(caption, chart):
                yield str(caption), "bold"
                if isinstance(plot := chart.plot(), Plot):
                    yield from _sketch(plot, width)
            case Grid(caption, _):
                if caption:
                    yield from paragraph(str(caption), "bold")
                yield from _grid(piece, width)


def folded(text: str, width: int) -> list[str]:
    """Break between words, or between Chinese characters."""
    if cells(text) <= width:
        return [text]
    from rich.cells import chop_cells

    found = [""]
    for word in re.findall(_WORD, text):
        for piece in chop_cells(word, width) if cells(word.rstrip()) > width else [word]:
            if found[-1] and cells(found[-1] + piece.rstrip()) > width:
                found.append("")
            found[-1] += piece
    return [line.rstrip() for line in found]


def _grid(grid: Grid, room: int) -> Iterator[Line]:
    widest = max(8, room // 2 - len(GAP))
    for widest_title in (widest, min(widest, 14)):
        widths = [
            max(min(each.width, widest) if each.is_text else each.width, min(cells(each.title), widest_title))
            for each in grid.fields
        ]
        if sum(widths) + len(GAP) * (len(widths) - 1) <= room:
            break
    start = 0
    for name, count in grid.groups:  # an upper heading wraps between its words, or not at all if there is room
        needed = cells(name) if room > 1000 else max(map(cells, name.split()), default=0)
        widths[start] += max(0, min(needed, widest) - sum(widths[start : start + count]) - len(GAP) * (count - 1))
        start += count
    for number, (panel, padded) in enumerate(grid.panels([width + len(GAP) for width in widths], room + len(GAP))):
        widths = [width - len(GAP) for width in padded]
        if number:
            yield "", ""
        if panel.groups:
            yield from _groups(panel, widths)
        yield from ((line, "bold") for line in _row([each.title for each in panel.fields], panel.fields, widths))
        yield GAP.join("-" * width for width in widths), "dim"
        if all(each.width <= width for each, width in zip(panel.fields, widths, strict=True)):
            columns = [
                _aligned(each.texts, width, each.is_text) for each, width in zip(panel.fields, widths, strict=True)
            ]
            yield from zip(map(str.rstrip, map(GAP.join, zip(*columns, strict=True))), repeat(""))
        else:
            yield from ((line, "") for row in panel.rows for line in _row(row, panel.fields, widths))


def _groups(grid: Grid, widths: list[int]) -> Iterator[Line]:
    spans, start = [], 0
    for _, count in grid.groups:
        spans.append(sum(widths[start : start + count]) + len(GAP) * (count - 1))
        start += count
    names = [folded(name, span) for (name, _), span in zip(grid.groups, spans, strict=True)]
    for row in zip_longest(*names, fillvalue=""):
        yield GAP.join(_aligned([text], span, False)[0] for text, span in zip(row, spans, strict=True)), "bold"


def _aligned(texts: list[str], width: int, left: bool) -> list[str]:
    pad = str.ljust if left else str.rjust
    if "".join(texts).isascii():
        return list(map(pad, texts, repeat(width)))
    return [pad(text, width - cells(text) + len(text)) for text in texts]


def _row(texts: Sequence[str], fields: Sequence[Field], widths: list[int]) -> Iterator[str]:
    for row in zip_longest(*map(folded, texts, widths), fillvalue=""):
        yield GAP.join(
            _aligned([t], w, each.is_text)[0] for t, w, each in zip(row, widths, fields, strict=True)
        ).rstrip()


def _sketch(plot: Plot, width: int) -> Iterator[Line]:
    columns = plot.series[0]
    cut = next((series for series in plot.series if series.kind == "guide"), None)
    length = max(4, min(BAR, width - 20))
    for x, value, label in list(zip(columns.x, columns.y, columns.labels, strict=True))[:15]:
        yield f"{label:<4} {'█' * round(length * value / columns.y.max())} {measure(value, 2)}", ""
        if cut and x < cut.x[0] < x + 1:
            yield f"     {'-' * (length // 2)} {cut.name}", "dim"
