"""Writes Markdown, with its figures in files beside it."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from urllib.parse import quote

from tabulate import tabulate

from pcacli.blocks import Report, formulas
from pcacli.blocks.formulas import Formula, Math, Node
from pcacli.i18n import printable, translate
from pcacli.writers import Destination, print_layout
from pcacli.writers.document import Element, is_list_item
from pcacli.writers.elements import Caption, Citation, Figure, Heading, Paragraph, TextTable
from pcacli.writers.tex import tex
from pcacli.writers.typography import inline_formula

EQUATION_WIDTH = 80
MAX_PADDED_ROWS = 1000  # tabulate is slow, and nobody reads the source of more rows than these.


def escape(text: str) -> str:
    text = re.sub(r"[\\`*\[\]|$~]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", printable(text))
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def write(report: Report, out: Destination) -> None:
    if report.title:
        out.write_lines([f"# {escape(str(report.title))}", ""])
        if report.display.author:
            out.write_lines([_prose([report.display.author]), ""])
    elements = print_layout.lay_out_for_print(report, "png" if out.attach else "", out.notices)
    for is_list, run in groupby(elements, is_list_item):
        blocks = (text for element in run for text in _element_blocks(element, out))
        out.write_lines(f"{text}\n" for text in (["\n".join(blocks)] if is_list else blocks))
    if provenance := report.provenance().lines():
        out.write_lines(["<!--", *(line.replace(">", "&gt;") for line in provenance), "-->"])


def _element_blocks(element: Element, out: Destination) -> Iterator[str]:
    match element:
        case Heading(level=level):
            yield f"{'#' * (level + 1)} {escape(str(element))}"
        case Paragraph(spans, "item"):
            yield f"- {_prose(spans)}"
        case Paragraph(spans):
            yield _prose(spans)
        case Formula():
            yield _formula(element)
        case Figure(caption, chart, picture=picture) if out.attach:
            yield f"![{escape(caption.title)}]({quote(out.attach(f'{chart.id}.png', picture.content))})"
            yield _caption(caption)
        case TextTable(caption):
            if caption:
                yield _caption(caption)
            yield _table(element)
    if isinstance(element, Figure | TextTable) and element.note:
        yield f"<small>{translate('note')}{_prose(element.note)}</small>"


def _prose(spans: Iterable[str]) -> str:
    text = "".join(f"[{span}](#{span.anchor})" if isinstance(span, Citation) else escape(span) for span in spans)
    return re.sub(r"^(\d*)([#+.)-])(?= )", r"\1\\\2", text)  # Otherwise it would begin a list or a heading.


def _link(text: str, file: str) -> str:
    return f"[{escape(text)}]({quote(file)})" if file else escape(text)


def _caption(caption: Caption) -> str:
    anchor = f'<a id="{caption.anchor}"></a>' if caption.number else ""
    return f"{anchor}**{escape(str(caption))}**"


def _formula(formula: Formula) -> str:
    if any(map(_has_names, formula.terms)):
        # Renderers disagree on how text inside math is escaped, so users' names stay outside it.
        return escape(inline_formula(formulas.row(*formula.terms)))
    lines = list(map(tex, print_layout.equation_lines(formula, EQUATION_WIDTH)))
    whole = lines[0] if len(lines) == 1 else r"\begin{aligned} &" + r" \\ &\qquad ".join(lines) + r" \end{aligned}"
    return f"$$\n{whole}\n$$"


def _has_names(node: Math) -> bool:
    return isinstance(node, Node) and (node.kind == "name" or any(map(_has_names, node.parts)))


def _table(table: TextTable) -> str:
    """Write a pipe table, padded so that its source is easy to read too."""
    columns = [column.escaped(escape) for column in table.columns]
    if table.links:
        columns[0] = list(map(_link, table.columns[0].texts, table.links))
    rows, titles = list(zip(*columns, strict=True)), [escape(column.full_title) for column in table.columns]
    sides = ["left" if column.is_text else "right" for column in table.columns] if rows else None
    n_padded = MAX_PADDED_ROWS if table.caption else 1  # tabulate aligns no column of a table without rows.
    padded = tabulate(rows[:n_padded], titles, "pipe", disable_numparse=True, colalign=sides)
    return "\n".join([padded, *(f"| {' | '.join(row)} |" for row in rows[n_padded:])])
