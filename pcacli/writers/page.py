"""One HTML file that asks the network for nothing."""

from collections.abc import Iterator
from html import escape
from importlib.resources import files
from itertools import groupby
from urllib.parse import quote

from jinja2 import Environment

from pcacli.locales import language, printable, say
from pcacli.options import Display
from pcacli.report.formulas import Formula, Math, Node
from pcacli.report.numbers import measure
from pcacli.report.parts import Link, Report
from pcacli.writers import SIGNATURE, paper
from pcacli.writers.destination import Destination
from pcacli.writers.document import Field, Figure, Grid, Heading, Note, Paragraph, Piece, is_item, pieces
from pcacli.writers.figures import drawn
from pcacli.writers.figures.palette import shade


def write(report: Report, out: Destination) -> None:
    template = Environment(autoescape=True).from_string(files(__package__).joinpath("page.html").read_text("utf-8"))
    sections = [section for section in report.sections if section.title and section.blocks]
    page = template.generate(
        language="zh-CN" if language() == "zh" else "en",
        signature=SIGNATURE,
        title=printable(str(report.title)),
        contents=say("contents"),
        sections=sections,
        body=body(report),
    )
    out.stream.writelines(text.encode(errors="replace") for text in page)


def body(report: Report, sortable: bool = True) -> Iterator[str]:
    headings = 0
    for listed, run in groupby(pieces(report), is_item):
        yield "<ul>" * listed
        for piece in run:
            if isinstance(piece, Heading) and piece.level < 3:
                headings += 1
                yield f'<h{piece.level + 1} id="s{headings}">{escape(piece.text)}</h{piece.level + 1}>\n'
            else:
                yield (_table(piece, sortable) if isinstance(piece, Grid) else _piece(piece, report.digits)) + "\n"
        yield "</ul>" * listed


def _piece(piece: Piece, digits: int) -> str:
    match piece:
        case Heading(text, _):
            return f"<h4>{escape(text)}</h4>"
        case Paragraph(_, role):
            text = piece.text
            tag = {"item": "li", "code": "pre"}.get(role, "p")
            return f"<{tag}>{escape(text)}</{tag}>"
        case Note(text):
            return f'<p class="note">{escape(text)}</p>'
        case Link(_, file):
            text = str(piece.text)
            return f'<li><a href="{quote(file)}">{escape(text)}</a></li>'
        case Formula(terms):
            # Browsers never break a line inside <math>, so each term has its own.
            inline = (
                f'<math displaystyle="true"><mrow>{"<mi></mi>" * bool(n)}{_mathml(term, digits)}</mrow></math>'
                for n, term in enumerate(terms)
            )
            return f'<p class="formula">{"<wbr>".join(inline)}</p>'
        case Figure(caption, chart):
            picture = "<svg" + drawn(chart, "svg", Display(), []).content.decode().partition("<svg")[2]
            return (
                f'<figure><div class="scroll">{picture}</div><figcaption>{escape(str(caption))}</figcaption></figure>'
            )
    raise TypeError(piece)


def _table(grid: Grid, sortable: bool) -> str:
    title = "<button>{}</button>" if sortable else "{}"
    groups = "".join(
        f'<th colspan="{count}" class="{"group" * bool(name)}">{escape(name)}</th>' for name, count in grid.groups
    )
    titles = "".join(
        f'<th scope="col" class="{"text" * each.is_text}" title="{escape(printable(str(each.column.title)))}">'
        f"{title.format(escape(each.title))}</th>"
        for each in grid.fields
    )
    starts, texts = zip(*map(_cells, grid.fields), strict=True)
    rows = "\n".join(map(f"<tr>{''.join(f'{start}{{}}</td>' for start in starts)}</tr>".format, *texts))
    caption = f'<p class="caption">{escape(str(grid.caption))}</p>' if grid.caption else ""
    head = f"<thead>{f'<tr>{groups}</tr>' * bool(groups)}<tr>{titles}</tr></thead>"
    kind = "long" if len(grid.fields[0].texts) > paper.SHORT_TABLE else "short"
    return f'<div class="{kind}">{caption}<div class="scroll"><table>{head}<tbody>{rows}</tbody></table></div></div>'


def _cells(field: Field) -> tuple[str, list[str]]:
    """What each of the column's cells starts with, and the rest of each."""
    if field.column.shaded:
        colours = (shade(0.45 * value) for value in field.values.tolist())
        return "<td", [f' style="background:{each}">{text}' for each, text in zip(colours, field.texts, strict=True)]
    return '<td class="text">' if field.is_text else "<td>", field.escaped(escape)


def _mathml(node: Math, digits: int) -> str:
    if isinstance(node, str):
        if node[0].isdecimal():
            return f"<mn>{node}</mn>"
        return {",": '<mo>,</mo><mspace width="1em"/>'}.get(
            node, f'<mo stretchy="false" form="infix">{escape(node)}</mo>'
        )
    if not isinstance(node, Node):
        mantissa, _, exponent = measure(node, digits).partition("e")
        power = f"<mo>×</mo><msup><mn>10</mn><mn>{int(exponent)}</mn></msup>" if exponent else ""
        return f"<mn>{mantissa}</mn>{power}".replace("-", "−")
    if node.kind == "name":
        text, symbol = map(str, node.parts)
        return (
            f"<msub><mi>X</mi><mn>{symbol[1:]}</mn></msub>" if symbol else f"<mtext>{escape(printable(text))}</mtext>"
        )
    if node.kind in ("var", "word"):
        return f"<mi>{node.parts[0]}</mi>"
    if node.kind == "minus":
        return '<mo form="prefix">−</mo>'
    if node.kind == "row":
        return "".join(_mathml(part, digits) for part in node.parts)
    parts = [f"<mrow>{_mathml(part, digits)}</mrow>" for part in node.parts]
    if node.kind == "sum":
        return "<munderover><mo>∑</mo>{}{}</munderover>{}".format(*parts)
    inner = "".join(parts)
    return (
        f'<mover accent="true">{inner}<mo>¯</mo></mover>'
        if node.kind == "bar"
        else f"<m{node.kind}>{inner}</m{node.kind}>"
    )
