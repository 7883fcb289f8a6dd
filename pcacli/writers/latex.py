"""LaTeX with booktabs tables and figures beside it. With Chinese in it, it needs XeLaTeX or LuaLaTeX."""

import shutil
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, groupby
from tempfile import SpooledTemporaryFile

from tabulate import DataRow, TableFormat, tabulate

from pcacli.blocks import Report
from pcacli.blocks.formulas import Formula
from pcacli.errors import notice
from pcacli.i18n import language, listed, translate
from pcacli.writers import print_layout
from pcacli.writers.destination import Destination
from pcacli.writers.document import Element, is_list_item
from pcacli.writers.elements import PADDING, Caption, Citation, Figure, Heading, Note, Paragraph, TextColumn, TextTable
from pcacli.writers.print_layout import Panel
from pcacli.writers.tex import CHINESE, escaped, is_in_fonts, styled, tex
from pcacli.writers.typography import wrap_text

EQUATION_ROOM = 78  # characters across the page
NARROWEST_TABLE, LOOSEST_TABLE = 0.65, 1.6  # as shares of the page, and of the width that it needs
HELD_IN_MEMORY = 4_000_000  # bytes of the body
_ROWS = TableFormat(None, None, None, None, None, DataRow("", "&", r"\\"), 1, None)
_SMALL = r"\footnotesize\setlength{\tabcolsep}{4pt}\renewcommand{\arraystretch}{1.15}"
_SPREAD = r"@{\extracolsep{\fill}}"
_PACKAGES = r"""\usepackage[a4paper,margin=2.3cm]{geometry}
\usepackage{amsmath,array,booktabs,longtable,graphicx,float}
\usepackage[font=small,labelfont=bf,labelsep=SEPARATOR,skip=5pt]{caption}
\usepackage[hidelinks]{hyperref}
\setlength{\LTcapwidth}{\linewidth}
\setlength{\LTleft}{0pt plus 1fil}
\setlength{\LTright}{0pt plus 1fil}
\setlength{\LTpost}{6pt}
\setlength{\parskip}{3pt}
\makeatletter\def\ownwidth{\ifdim\Gin@nat@width>\linewidth\linewidth\else\Gin@nat@width\fi}\makeatother
\allowdisplaybreaks
\raggedbottom
\emergencystretch=4em"""
_WESTERN = r"""\usepackage{iftex}
\ifPDFTeX\usepackage[T1]{fontenc}\usepackage{lmodern}\else\usepackage{fontspec}\fi"""
_APPENDIX = r"\clearpage\setcounter{table}{0}\renewcommand{\thetable}{A\arabic{table}}\def\theHtable{\thetable}"


def write(report: Report, out: Destination) -> None:
    # The body is written first, since the preamble depends on the characters in it.
    with SpooledTemporaryFile(HELD_IN_MEMORY) as body:
        used = set[str]()
        for line in chain(_title(report), _body(report, out)):
            used.update("" if line.isascii() else line)
            replace(out, stream=body).lines([line])
        if missing := sorted(char for char in used if not is_in_fonts(char)):
            out.notices.append(notice("latex-lacks-script", characters=listed(missing)))
        is_document = out.is_file or bool(report.title)
        if is_document:
            out.lines(_preamble(report, any(map(CHINESE.match, used)), missing))
        body.seek(0)
        shutil.copyfileobj(body, out.stream)
    if is_document:
        out.lines([r"\end{document}"])


def _preamble(report: Report, has_chinese: bool, missing: Iterable[str]) -> Iterator[str]:
    if has_chinese:
        yield "% !TEX program = xelatex"
    yield from (f"% {line}" for line in report.provenance().lines())
    yield r"\documentclass[11pt]{article}"
    scheme, separator = ("chinese", "quad") if language() == "zh" else ("plain", "period")
    yield rf"\usepackage[UTF8,scheme={scheme}]{{ctex}}" if has_chinese else _WESTERN
    if not has_chinese:  # pdfLaTeX would stop at a character that it does not know.
        yield from (rf"\ifPDFTeX\DeclareUnicodeCharacter{{{ord(char):04X}}}{{?}}\fi" for char in missing)
    yield _PACKAGES.replace("SEPARATOR", separator)
    yield r"\begin{document}"


def _title(report: Report) -> Iterator[str]:
    if report.title:
        yield rf"\begin{{center}}{{\LARGE\bfseries {styled(str(report.title))}\par}}"
        if report.display.author:
            yield rf"\medskip{{\large {escaped(report.display.author)}\par}}"
        yield r"\end{center}"


def _body(report: Report, out: Destination) -> Iterator[str]:
    content, files = print_layout.lay_out_with_figure_files(report, "pdf", out)
    gap: list[str] = []
    for environment, run in groupby(_with_notes(content), lambda pair: _environment(pair[0])):
        if not environment:
            for piece, note in run:
                yield from (*gap, *_piece(piece, note, files))
                gap = [""]
            continue
        # With no blank line before it, which would leave a gap.
        lines = [line for piece, note in run for line in _piece(piece, note, files)]
        yield rf"\begin{{{environment}}}"
        yield (" \\\\\n" if environment == "align*" else "\n").join(lines)
        yield rf"\end{{{environment}}}"


def _environment(piece: Element) -> str:
    """That it shares with its like on either side."""
    if isinstance(piece, Formula):
        return "align*"
    return "itemize" if is_list_item(piece) else ""


def _with_notes(content: Iterable[Element]) -> Iterator[tuple[Element, str]]:
    """A note goes inside its table or figure, so that no page comes between them."""
    for piece, after in print_layout.with_next(content):
        if not isinstance(piece, Note):
            yield piece, escaped(translate("note")) + _prose(after.spans) if isinstance(after, Note) else ""


def _piece(piece: Element, note: str, files: Mapping[str, str]) -> Iterator[str]:
    match piece:
        case Heading(text, level, number):
            if piece.is_appendix:
                yield _APPENDIX
            command = ("section", "subsection", "subsubsection")[level - 1]
            yield rf"\{command}{'' if number else '*'}{{{styled(text)}}}"
        case Paragraph(spans, "item"):
            yield rf"\item {_prose(spans)}"
        case Paragraph(spans):
            yield _prose(spans)
        case Formula():
            first, *turnovers = map(tex, print_layout.equation_lines(piece, EQUATION_ROOM))
            yield from (f"&{first}", *(rf"&\qquad {{}}{line}" for line in turnovers))
        case Figure(caption, chart):
            yield r"\begin{figure}[H]\centering"
            yield rf"\includegraphics[width=\ownwidth]{{{files[chart.id]}}}"
            yield _caption(caption)
            if note:
                yield rf"{{\footnotesize {note}\par}}"
            yield r"\end{figure}"
        case TextTable():
            *earlier, last = print_layout.split_into_panels(piece)
            for panel in earlier:
                yield from _table(panel, "")
            yield from _table(last, note)


def _prose(spans: Iterable[str]) -> str:
    return "".join(_reference(span) if isinstance(span, Citation) else styled(span) for span in spans)


def _reference(citation: Citation) -> str:
    return rf"{citation.split()[0]}~\ref{{{citation.anchor}}}"


def _caption(caption: Caption) -> str:
    label = rf"\label{{{caption.anchor}}}" if caption.number else ""
    return rf"\caption{{{styled(caption.title)}}}{label}"


def _table(panel: Panel, note: str) -> Iterator[str]:
    """A short table stays whole. A long one breaks between pages, and repeats its heading."""
    grid, head = panel.grid, list(_head(panel))
    columns = _SPREAD + "".join(_column(panel, place) for place in range(len(grid.columns))) + "@{}"
    texts = list(map(_cells, grid.columns))
    rows = tabulate(zip(*texts, strict=True), tablefmt=_ROWS, disable_numparse=True)
    caption = _caption(grid.caption) if grid.caption else rf"\caption*{{{_prose(print_layout.continued_label(grid))}}}"
    share = max(NARROWEST_TABLE, LOOSEST_TABLE * sum(panel.widths) / print_layout.PAGE_WIDTH)
    width = rf"{share:.2f}\linewidth" if share < 1 and panel.stays_whole else r"\linewidth"
    under = [rf"\par\nopagebreak\smallskip\noindent\parbox{{{width}}}{{{note}}}"] if note else []
    if panel.stays_whole:
        yield from (r"\begin{table}[H]\centering", caption, _SMALL, rf"\begin{{tabular*}}{{{width}}}{{{columns}}}")
        yield from (*head, rows, r"\bottomrule", r"\end{tabular*}", *under, r"\end{table}")
        return
    yield rf"{{{_SMALL}\begin{{longtable}}{{{columns}}}"
    yield from (caption + r"\\", *head, r"\endfirsthead")
    yield from (
        rf"\caption*{{{_prose(print_layout.continued_label(grid))}}}\\",
        *head,
        r"\endhead",
        r"\bottomrule",
        r"\endfoot",
    )
    yield from (rows, r"\end{longtable}", *under, r"\par\medskip}")
    if not grid.caption:
        yield r"\addtocounter{table}{-1}"


def _cells(field: TextColumn) -> list[str]:
    padded = zip(field.escaped(styled), print_layout.decimal_padding(field), strict=True)
    return [rf"{text}\hphantom{{{lacking}}}" if lacking else text for text, lacking in padded]


def _column(panel: Panel, place: int) -> str:
    field, width = panel.grid.columns[place], panel.widths[place] - PADDING
    gap = r"@{\qquad\extracolsep{\fill}}" if place and place == panel.fold else ""
    if not field.is_text:
        return f"{gap}r"
    if print_layout.body_width(field) <= width:
        return f"{gap}l"
    return rf"{gap}>{{\raggedright\arraybackslash}}p{{{width / print_layout.PAGE_WIDTH:.3f}\linewidth}}"


def _head(panel: Panel) -> Iterator[str]:
    yield r"\toprule"
    upper, rules, start = [], [], 0
    for name, count in panel.grid.groups:
        lines = _stacked(name, sum(panel.widths[start : start + count]), "c")
        upper.append(rf"\multicolumn{{{count}}}{{c}}{{{lines}}}")
        if name:
            rules.append(rf"\cmidrule(l){{{start + 1}-{start + count}}}")
        start += count
    if upper:
        yield from (" & ".join(upper) + r" \\", "".join(rules))
    sized = zip(panel.grid.columns, panel.widths, strict=True)
    yield " & ".join(_stacked(each.title, width, "l" if each.is_text else "r") for each, width in sized) + r" \\"
    yield r"\midrule"


def _stacked(heading: str, width: int, side: str) -> str:
    """In as many lines as its column needs."""
    lines = [styled(line, is_heading=True) for line in wrap_text(heading, width - PADDING)]
    if len(lines) == 1:
        return lines[0]
    return rf"\begin{{tabular}}[b]{{@{{}}{side}@{{}}}}" + r"\\".join(lines) + r"\end{tabular}"
