"""Text as HTML, and formulas as MathML. Whatever comes from a user's file is escaped here."""

import json
from collections.abc import Iterable, Iterator
from html import escape
from urllib.parse import quote

from pcacli.blocks.formulas import Formula, Math, Node
from pcacli.i18n import printable
from pcacli.writers.elements import Citation, Spans
from pcacli.writers.typography import styled_runs

TAGS = {"italic": "i", "sub": "sub", "sup": "sup"}
SIGNS = ("+", "−")
MAX_NUMERATOR_TERMS = 2


def typeset(text: str, is_heading: bool = False) -> str:
    """Escape the text, and give it italic symbols and real subscripts."""
    return "".join(
        f"<{TAGS[run.style]}>{escape(run.text)}</{TAGS[run.style]}>" if run.style else escape(run.text)
        for run in styled_runs(text, is_heading)
    )


def typeset_spans(spans: Iterable[str]) -> str:
    """Typeset the spans, and link each citation to its caption."""
    return "".join(
        f'<a href="#{span.anchor}">{escape(span)}</a>' if isinstance(span, Citation) else typeset(span)
        for span in spans
    )


def note(spans: Spans) -> str:
    return f'<p class="note">{typeset_spans(spans)}</p>' if spans else ""


def link(text: str, file: str) -> str:
    return f'<a href="{quote(file, errors="surrogateescape")}">{escape(printable(text))}</a>'


def json_attribute(value: object) -> str:
    """Return JSON that is safe as the value of an attribute in single quotes."""
    return escape(json.dumps(value, ensure_ascii=False, separators=(",", ":")), quote=False).replace("'", "&#39;")


def to_mathml(formula: Formula) -> str:
    """Browsers never break a line inside <math>, so each segment between two possible breaks gets its own element."""
    segments: list[list[Math]] = [[]]
    has_equals = False  # A left side stays with its first equals sign.
    for part in (part for term in formula.terms for part in _flatten(term)):
        if segments[-1] and (part in SIGNS or (part == "=" and has_equals) or segments[-1][-1] == ","):
            segments.append([])
        segments[-1].append(part)
        has_equals = part == "=" or (has_equals and part != ",")
    return "<wbr>".join(f'<math displaystyle="true"><mrow>{row}</mrow></math>' for row in map(_row_to_mathml, segments))


def _flatten(node: Math) -> Iterator[Math]:
    if isinstance(node, Node) and node.kind == "row":
        for part in node.parts:
            yield from _flatten(part)
    elif isinstance(node, Node) and node.kind == "frac" and _is_long_sum_over_a_number(*node.parts):
        yield from ("(", *_flatten(node.parts[0]), ")", "/", node.parts[1])
    else:
        yield node


def _is_long_sum_over_a_number(numerator: Math, denominator: Math) -> bool:
    """As a fraction, such a sum could not break across lines, and would not fit a phone."""
    n_terms = 1 + sum(part in SIGNS for part in _flatten(numerator))
    return isinstance(denominator, str) and n_terms > MAX_NUMERATOR_TERMS


def _row_to_mathml(parts: list[Math] | tuple[Math, ...]) -> str:
    return "".join(map(_node_to_mathml, parts))


def _node_to_mathml(node: Math) -> str:
    if not isinstance(node, Node):
        return _token_to_mathml(str(node))
    match node.kind:
        case "name":
            return f"<mtext>{escape(printable(str(node.parts[0])))}</mtext>"
        case "var" | "word":
            return f"<mi>{escape(node.parts[0])}</mi>"
        case "minus":
            return '<mo form="prefix">−</mo>'
        case "row":
            return _row_to_mathml(node.parts)
    parts = [f"<mrow>{_node_to_mathml(part)}</mrow>" for part in node.parts]
    match node.kind:
        case "sum":
            return "<munderover><mo>∑</mo>{}{}</munderover>{}".format(*parts)
        case "bar":
            return f'<mover accent="true">{parts[0]}<mo>¯</mo></mover>'
    return f"<m{node.kind}>{''.join(parts)}</m{node.kind}>"


def _token_to_mathml(text: str) -> str:
    if text[0].isdecimal():
        return f"<mn>{escape(text)}</mn>"
    if text == ",":
        return '<mo>,</mo><mspace width="1em"/>'
    return f'<mo stretchy="false" form="infix">{escape(text)}</mo>'
