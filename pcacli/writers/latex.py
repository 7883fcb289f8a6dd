"""Writes LaTeX with booktabs tables, and its figures in files beside it. Chinese needs XeLaTeX or LuaLaTeX."""

import shutil
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, groupby
from tempfile import SpooledTemporaryFile

from pcacli.blocks import Report
from pcacli.blocks.formulas import Formula
from pcacli.errors import notice
from pcacli.i18n import Listing, language, translate
from pcacli.i18n.wrapping import wrap_text
from pcacli.writers import Destination, print_layout
from pcacli.writers.document import Element, is_list_item
from pcacli.writers.elements import PADDING, Caption, Citation, Figure, Heading, Paragraph, Spans, TextColumn, TextTable
from pcacli.writers.print_layout import Panel
from pcacli.writers.tex import CHINESE, escaped, is_in_fonts, styled, tex
from pcacli.writers.typography import max_width, pad

EQUATION_WIDTH = 78  # This many characters fit across the page.
MIN_TABLE_SHARE = 0.65  # A table takes at least this share of the page's width.
MAX_TABLE_STRETCH = 1.6  # Otherwise it is at most this many times as wide as it needs to be.
MAX_BYTES_IN_MEMORY = 4_000_000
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
_LATIN_FONTS = r"""\usepackage{iftex}
\ifPDFTeX\usepackage[T1]{fontenc}\usepackage{lmodern}\else\usepackage{fontspec}\fi"""
_APPENDIX = r"\clearpage\setcounter{table}{0}\renewcommand{\thetable}{A\arabic{table}}\def\theHtable{\thetable}"


def write(report: Report, out: Destination) -> None:
    # The body is written first, since the preamble depends on the characters in it.
    with SpooledTemporaryFile(MAX_BYTES_IN_MEMORY) as body:
        used = set[str]()
        for line in chain(_title(report), _body(report, out)):
            used.update("" if line.isascii() else line)
            replace(out, stream=body).write_lines([line])
        if missing := sorted(char for char in used if not is_in_fonts(char)):
            out.notices.append(notice("latex-lacks-script", characters=Listing(missing)))
        is_document = out.is_file or bool(report.title)
        if is_document:
            out.write_lines(_preamble(report, any(map(CHINESE.match, used)), missing))
        body.seek(0)
        shutil.copyfileobj(body, out.stream)
    if is_document:
        out.write_lines([r"\end{document}"])


def _preamble(report: Report, has_chinese: bool, missing: Iterable[str]) -> Iterator[str]:
    if has_chinese:
        yield "% !TEX program = xelatex"
    yield from (f"% {line}" for line in report.provenance().lines())
    yield r"\documentclass[11pt]{article}"
    scheme, separator = ("chinese", "quad") if language() == "zh" else ("plain", "period")
    yield rf"\usepackage[UTF8,scheme={scheme}]{{ctex}}" if has_chinese else _LATIN_FONTS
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
    elements = print_layout.lay_out_for_print(report, "pdf" if out.attach else "", out.notices)
    gap: list[str] = []
    for environment, run in groupby(elements, _environment):
        if not environment:
            for element in run:
                yield from (*gap, *_element_lines(element, out))
                gap = [""]
            continue
        # A blank line before the environment would leave a gap.
        lines = [line for element in run for line in _element_lines(element, out)]
        yield rf"\begin{{{environment}}}"
        yield (" \\\\\n" if environment == "align*" else "\n").join(lines)
        yield rf"\end{{{environment}}}"


def _environment(element: Element) -> str:
    """Return the environment that holds a series of such elements, or an empty string."""
    if isinstance(element, Formula):
        return "align*"
    return "itemize" if is_list_item(element) else ""


def _element_lines(element: Element, out: Destination) -> Iterator[str]:
    match element:
        case Heading(text, level, number):
            if element.is_appendix:
                yield _APPENDIX
            command = ("section", "subsection", "subsubsection")[level - 1]
            yield rf"\{command}{'' if number else '*'}{{{styled(text)}}}"
        case Paragraph(spans, "item"):
            yield rf"\item {_prose(spans)}"
        case Paragraph(spans):
            yield _prose(spans)
        case Formula():
            first, *others = map(tex, print_layout.equation_lines(element, EQUATION_WIDTH))
            yield from (f"&{first}", *(rf"&\qquad {{}}{line}" for line in others))
        case Figure(caption, chart, note, picture) if out.attach:
            yield r"\begin{figure}[!htbp]\centering"
            yield rf"\includegraphics[width=\ownwidth]{{{out.attach(f'{chart.id}.pdf', picture.content)}}}"
            yield _caption(caption)
            if note:
                yield rf"{{\footnotesize {_note(note)}\par}}"
            yield r"\end{figure}"
        case TextTable():
            *earlier, last = print_layout.split_into_panels(element)
            for panel in earlier:
                yield from _table(panel)
            yield from _table(last, element.note)


def _prose(spans: Iterable[str]) -> str:
    return "".join(_reference(span) if isinstance(span, Citation) else styled(span) for span in spans)


def _note(spans: Spans) -> str:
    return escaped(translate("note")) + _prose(spans)


def _reference(citation: Citation) -> str:
    return rf"{citation.split()[0]}~\ref{{{citation.anchor}}}"


def _caption(caption: Caption) -> str:
    label = rf"\label{{{caption.anchor}}}" if caption.number else ""
    return rf"\caption{{{styled(caption.title)}}}{label}"


def _table(panel: Panel, note: Spans = ()) -> Iterator[str]:
    """Keep a short table on one page. A long one breaks between pages, and repeats its heading."""
    table, head = panel.table, list(_head(panel))
    columns = _SPREAD + "".join(_column_type(panel, index) for index in range(len(table.columns))) + "@{}"
    rows = "\n".join(rf" {' & '.join(row)} \\" for row in zip(*map(_cells, table.columns), strict=True))
    continued = rf"\caption*{{{_prose(print_layout.continued_label(table))}}}"
    caption = _caption(table.caption) if table.caption else continued
    share = max(MIN_TABLE_SHARE, MAX_TABLE_STRETCH * sum(panel.widths) / print_layout.PAGE_WIDTH)
    width = rf"{share:.2f}\linewidth" if share < 1 and panel.stays_whole else r"\linewidth"
    foot = [rf"\par\nopagebreak\smallskip\noindent\parbox{{{width}}}{{{_note(note)}}}"] if note else []
    if panel.stays_whole:
        yield from (r"\begin{table}[H]\centering", caption, _SMALL, rf"\begin{{tabular*}}{{{width}}}{{{columns}}}")
        yield from (*head, rows, r"\bottomrule", r"\end{tabular*}", *foot, r"\end{table}")
        return
    yield rf"{{{_SMALL}\begin{{longtable}}{{{columns}}}"
    yield from (caption + r"\\", *head, r"\endfirsthead")
    yield from (continued + r"\\", *head, r"\endhead", r"\bottomrule", r"\endfoot")
    yield from (rows, r"\end{longtable}", *foot, r"\par\medskip}")
    if not table.caption:
        yield r"\addtocounter{table}{-1}"


def _cells(column: TextColumn) -> list[str]:
    """Escape a column's cells, and pad them so that the source is easy to read too."""
    pairs = zip(column.escaped(styled), print_layout.decimal_padding(column), strict=True)
    texts = [rf"{text}\hphantom{{{padding}}}" if padding else text.strip() for text, padding in pairs]
    return pad(texts, max_width(texts), align_left=True)


def _column_type(panel: Panel, index: int) -> str:
    column, width = panel.table.columns[index], panel.widths[index] - PADDING
    gap = r"@{\qquad\extracolsep{\fill}}" if index and index == panel.fold else ""
    if not column.is_text:
        return f"{gap}r"
    if print_layout.body_width(column) <= width:
        return f"{gap}l"
    return rf"{gap}>{{\raggedright\arraybackslash}}p{{{width / print_layout.PAGE_WIDTH:.3f}\linewidth}}"


def _head(panel: Panel) -> Iterator[str]:
    yield r"\toprule"
    upper, rules = [], []
    for name, span in panel.table.groups:
        heading = _wrapped_heading(name, sum(panel.widths[span]), "c")
        upper.append(rf"\multicolumn{{{span.stop - span.start}}}{{c}}{{{heading}}}")
        if name:
            rules.append(rf"\cmidrule(l){{{span.start + 1}-{span.stop}}}")
    if upper:
        yield from (" & ".join(upper) + r" \\", "".join(rules))
    pairs = zip(panel.table.columns, panel.widths, strict=True)
    titles = (_wrapped_heading(column.title, width, "l" if column.is_text else "r") for column, width in pairs)
    yield " & ".join(titles) + r" \\"
    yield r"\midrule"


def _wrapped_heading(heading: str, width: int, alignment: str) -> str:
    lines = [styled(line, is_heading=True) for line in wrap_text(heading, width - PADDING)]
    if len(lines) == 1:
        return lines[0]
    return rf"\begin{{tabular}}[b]{{@{{}}{alignment}@{{}}}}" + r"\\".join(lines) + r"\end{tabular}"
