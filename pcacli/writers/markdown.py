"""Markdown, with its figures beside it."""

import re
from collections.abc import Iterator
from itertools import groupby
from urllib.parse import quote

from tabulate import tabulate

from pcacli.locales import printable
from pcacli.report import formulas
from pcacli.report.formulas import Formula, Math, Node
from pcacli.report.parts import Link, Report
from pcacli.writers import SIGNATURE
from pcacli.writers.destination import Destination
from pcacli.writers.document import Figure, Grid, Heading, Medium, Note, Paragraph, Piece, is_item, pieces
from pcacli.writers.tex_math import aligned


def escaped(text: str) -> str:
    text = re.sub(r"[\\`*\[\]|$~]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", printable(text))
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def write(report: Report, out: Destination) -> None:
    out.lines([f"# {escaped(str(report.title))}\n"] * bool(report.title))
    for listed, run in groupby(
        pieces(report, Medium(shows_most=False, most_rows=2000, figures="all" if out.attach else "none")), is_item
    ):
        out.lines(text + "\n" * (not listed) for piece in run for text in _piece(piece, report.digits, out))
        out.lines([""] * listed)
    out.lines([f"<!-- {SIGNATURE} -->"] * out.is_file)


def _has_names(node: Math) -> bool:
    return isinstance(node, Node) and (node.kind == "name" or any(map(_has_names, node.parts)))


def _piece(piece: Piece, digits: int, out: Destination) -> Iterator[str]:
    match piece:
        case Heading(text, level):
            yield f"{'#' * (level + 1)} {escaped(text)}" if level < 3 else f"**{escaped(text)}**"
        case Paragraph(_, "code"):
            text = piece.text
            yield f"    {text}"
        case Paragraph(_, role):
            text = piece.text
            yield "- " * (role == "item") + re.sub(r"^(\d*)([#+.)-])(?= )", r"\1\\\2", escaped(text))
        case Note(text):
            yield f"*{escaped(text)}*"
        case Link(_, file):
            text = str(piece.text)
            yield f"- [{escaped(text)}]({quote(file)})"
        case Formula(terms) if any(map(_has_names, terms)):
            # Renderers disagree on how text inside math is escaped, so users' names stay outside it.
            yield escaped(formulas.plain(formulas.row(*terms), digits, short=True))
        case Formula():
            yield f"$$\n{aligned(list(formulas.lines(piece, 80, digits)), digits)}\n$$"
        case Figure(caption, chart) if out.attach:
            from pcacli.writers.figures import picture

            address = out.attach(f"{chart.id}.png", picture(chart, "png", out.notices))
            yield f"![{escaped(caption.title)}]({quote(address)})"
            yield f"**{escaped(str(caption))}**"
        case Grid(caption, fields):
            if caption:
                yield f"**{escaped(str(caption))}**"
            titles = [escaped(f"{each.column.group}: {each.title}".removeprefix(": ")) for each in fields]
            columns = [e.escaped(escaped) if e.column.style in ("text", "cell", "p") else e.texts for e in fields]
            rows = list(zip(*columns, strict=True))
            sides = ["left" if each.is_text else "right" for each in fields] if rows else None
            aligned_rows, others = (rows[:1], rows[1:]) if piece.length > 1000 else (rows, [])
            top = tabulate(aligned_rows, titles, "pipe", disable_numparse=True, colalign=sides)
            yield "\n".join([top, *map("| {} |".format, map(" | ".join, others))])
