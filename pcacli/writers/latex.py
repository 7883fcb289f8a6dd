"""LaTeX with booktabs tables and figures beside it. With Chinese in it, it needs XeLaTeX or LuaLaTeX."""

import re
import shutil
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, groupby
from tempfile import SpooledTemporaryFile

from tabulate import DataRow, TableFormat, tabulate

from pcacli.locales import language
from pcacli.report import formulas
from pcacli.report.formulas import Formula
from pcacli.report.parts import Link, Report
from pcacli.writers import SIGNATURE, paper
from pcacli.writers.destination import Destination
from pcacli.writers.document import Field, Figure, Grid, Heading, Medium, Note, Paragraph, Piece, is_item, pieces
from pcacli.writers.tex_math import aligned, escaped

_ROWS = TableFormat(None, None, None, None, None, DataRow("", "&", r"\\"), 1, None)
_PACKAGES = r"""\usepackage[a4paper,margin=2.3cm]{geometry}
\usepackage{amsmath,array,booktabs,longtable,graphicx,float}
\setlength{\LTcapwidth}{\linewidth}
\setlength{\LTpost}{4pt}
\setlength{\intextsep}{8pt}
\raggedbottom
\setlength{\parskip}{4pt}
\setcounter{secnumdepth}{0}
\emergencystretch=4em"""
_WESTERN = r"""\usepackage{iftex}
\ifPDFTeX\usepackage[T1]{fontenc}\usepackage{lmodern}\else\usepackage{fontspec}\fi"""


def write(report: Report, out: Destination) -> None:
    if not (out.is_file or report.title):
        out.lines(_body(report, out))
        return
    title = [rf"\begin{{center}}\LARGE\bfseries {escaped(str(report.title))}\end{{center}}"] * bool(report.title)
    # The preamble depends on whether any of the body is Chinese.
    with SpooledTemporaryFile(4_000_000) as body:
        draft, chinese = replace(out, stream=body), False
        for line in chain(title, _body(report, out)):
            chinese = chinese or (not line.isascii() and bool(re.search("[\u2e80-\u9fff\uff00-\uffef]", line)))
            draft.lines([line])
        scheme = "chinese" if language() == "zh" else "plain"
        out.lines(["% !TEX program = xelatex"] * chinese + [f"% {SIGNATURE}", r"\documentclass[11pt]{article}"])
        out.lines([rf"\usepackage[UTF8,scheme={scheme}]{{ctex}}" if chinese else _WESTERN, _PACKAGES])
        out.lines([r"\begin{document}"])
        body.seek(0)
        shutil.copyfileobj(body, out.stream)
    out.lines([r"\end{document}"])


def _body(report: Report, out: Destination) -> Iterator[str]:
    for listed, run in groupby(
        pieces(report, Medium(shows_most=False, most_rows=2000, figures="all" if out.attach else "none")), is_item
    ):
        yield from [r"\begin{itemize}\raggedright"] * listed
        for piece in run:
            yield from _piece(piece, report.digits, out)
            yield ""
        yield from [r"\end{itemize}"] * listed


def _piece(piece: Piece, digits: int, out: Destination) -> Iterator[str]:
    match piece:
        case Heading(text, level):
            yield rf"\{'sub' * (level - 1)}section{{{escaped(text)}}}"
        case Paragraph(_, "code"):
            text = piece.text
            yield rf"\begin{{flushleft}}\small\ttfamily {escaped(text)}\end{{flushleft}}"
        case Paragraph(_, role):
            text = piece.text
            yield r"\item " * (role == "item") + escaped(text)
        case Link(_, _):
            text = str(piece.text)
            yield rf"\item {escaped(text)}"
        case Note(text):
            yield rf"\nopagebreak{{\centering\footnotesize {escaped(text)}\par}}\medskip"
        case Formula():
            yield rf"\[ {aligned(list(formulas.lines(piece, 78, digits, short=True)), digits)} \]"
        case Figure(caption, chart) if out.attach:
            from pcacli.writers.figures import picture

            address = out.attach(f"{chart.id}.pdf", picture(chart, "pdf", out.notices))
            yield r"\begin{figure}[H]\centering"
            yield rf"\includegraphics[width=0.85\linewidth,height=0.8\textheight,keepaspectratio]{{{address}}}"
            yield rf"\caption{{{escaped(caption.title)}}}\end{{figure}}"
        case Grid():
            for panel, widths in paper.panels(piece):
                yield from _table(panel, widths)


def _numbers(field: Field) -> list[str]:
    """With a true minus sign."""
    return "\n".join(["", *field.escaped(escaped)]).replace("\n-", "\n$-$").split("\n")[1:]


def _table(grid: Grid, widths: list[int]) -> Iterator[str]:
    columns = "".join(
        rf">{{\{'raggedright' if each.is_text else 'raggedleft'}\arraybackslash}}"
        rf"p{{\dimexpr{width / paper.ROOM:.3f}\linewidth-2\tabcolsep\relax}}"
        for each, width in zip(grid.fields, widths, strict=True)
    )
    head, start = [r"\toprule"], 1
    if grid.groups:
        head.append(
            " & ".join(rf"\multicolumn{{{count}}}{{c}}{{{escaped(name)}}}" for name, count in grid.groups) + r" \\"
        )
        for name, count in grid.groups:
            head += [rf"\cmidrule(lr){{{start}-{start + count - 1}}}"] * bool(name)
            start += count
    head += [" & ".join(escaped(each.title) for each in grid.fields) + r" \\", r"\midrule"]
    texts = [each.escaped(escaped) if each.is_text else _numbers(each) for each in grid.fields]
    lines = list(zip(*texts, strict=True))
    if grid.length > 1000:
        rows = "\n".join(map(r" {} \\".format, map(" & ".join, lines)))
    else:
        rows = tabulate(lines, tablefmt=_ROWS, disable_numparse=True)
    caption = [rf"\caption{{{escaped(grid.caption.title)}}}"] if grid.caption else []
    small = r"\footnotesize\setlength{\tabcolsep}{4pt}"
    if len(texts[0]) <= paper.SHORT_TABLE:
        yield from (r"\begin{table}[H]\centering", *caption, rf"\vspace{{4pt}}{small}\begin{{tabular}}{{{columns}}}")
        yield from (*head, rows, r"\bottomrule", r"\end{tabular}\end{table}")
        return
    yield rf"{{{small}\begin{{longtable}}{{{columns}}}"
    yield from (*caption, r"\\", *head, r"\endfirsthead") if caption else ()
    yield from (*head, r"\endhead", r"\bottomrule", r"\endfoot", rows)
    yield r"\end{longtable}}" + r"\addtocounter{table}{-1}" * (not caption)
