"""Markdown, with its figures beside it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from urllib.parse import quote

from tabulate import tabulate

from pcacli.blocks import Report, formulas
from pcacli.blocks.formulas import Formula, Math, Node
from pcacli.i18n import printable, translate
from pcacli.writers import print_layout
from pcacli.writers.destination import Destination
from pcacli.writers.document import Element, is_list_item
from pcacli.writers.elements import Caption, Citation, Figure, Heading, Note, Paragraph, TextTable
from pcacli.writers.tex import tex
from pcacli.writers.typography import inline_formula

EQUATION_ROOM = 80  # characters


def escaped(text: str) -> str:
    text = re.sub(r"[\\`*\[\]|$~]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", printable(text))
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def write(report: Report, out: Destination) -> None:
    if report.title:
        out.lines([f"# {escaped(str(report.title))}", ""])
        if report.display.author:
            out.lines([_prose([report.display.author]), ""])
    content, files = print_layout.lay_out_with_figure_files(report, "png", out)
    for listed, run in groupby(content, is_list_item):
        blocks = (text for piece in run for text in _piece(piece, files))
        out.lines(f"{text}\n" for text in (["\n".join(blocks)] if listed else blocks))
    if provenance := report.provenance().lines():
        out.lines(["<!--", *(line.replace(">", "&gt;") for line in provenance), "-->"])


def _piece(piece: Element, files: Mapping[str, str]) -> Iterator[str]:
    match piece:
        case Heading(level=level):
            yield f"{'#' * (level + 1)} {escaped(str(piece))}"
        case Paragraph(spans, "item"):
            yield f"- {_prose(spans)}"
        case Paragraph(spans):
            yield _prose(spans)
        case Note(spans=spans):
            yield f"<small>{translate('note')}{_prose(spans)}</small>"
        case Formula():
            yield _formula(piece)
        case Figure(caption, chart):
            yield f"![{escaped(caption.title)}]({quote(files[chart.id])})"
            yield _caption(caption)
        case TextTable(caption):
            if caption:
                yield _caption(caption)
            yield _table(piece)


def _prose(spans: Iterable[str]) -> str:
    text = "".join(f"[{span}](#{span.anchor})" if isinstance(span, Citation) else escaped(span) for span in spans)
    return re.sub(r"^(\d*)([#+.)-])(?= )", r"\1\\\2", text)  # or it would begin a list or a heading


def _link(text: str, file: str) -> str:
    return f"[{escaped(text)}]({quote(file)})" if file else escaped(text)


def _caption(caption: Caption) -> str:
    anchor = f'<a id="{caption.anchor}"></a>' if caption.number else ""
    return f"{anchor}**{escaped(str(caption))}**"


def _formula(formula: Formula) -> str:
    if any(map(_has_names, formula.terms)):
        # Renderers disagree on how text inside math is escaped, so users' names stay outside it.
        return escaped(inline_formula(formulas.row(*formula.terms)))
    lines = list(map(tex, print_layout.equation_lines(formula, EQUATION_ROOM)))
    whole = lines[0] if len(lines) == 1 else r"\begin{aligned} &" + r" \\ &\qquad ".join(lines) + r" \end{aligned}"
    return f"$$\n{whole}\n$$"


def _has_names(node: Math) -> bool:
    return isinstance(node, Node) and (node.kind == "name" or any(map(_has_names, node.parts)))


def _table(grid: TextTable) -> str:
    columns = [each.escaped(escaped) for each in grid.columns]
    if grid.links:
        columns[0] = list(map(_link, grid.columns[0].texts, grid.links))
    titles = [escaped(each.full_title) for each in grid.columns]
    sides = ["left" if each.is_text else "right" for each in grid.columns] if grid.n_rows else None
    return tabulate(list(zip(*columns, strict=True)), titles, "pipe", disable_numparse=True, colalign=sides)
