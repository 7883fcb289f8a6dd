"""Formulas as MathML, which every browser sets without a script."""

from collections.abc import Iterator
from html import escape

from pcacli.blocks.formulas import Formula, Math, Node
from pcacli.i18n import printable

_SIGNS = ("+", "−")
_MOST_TERMS_OVER_A_BAR = 2


def formula(whole: Formula) -> str:
    """Browsers never break a line inside <math>, so each stretch between two possible breaks has its own."""
    stretches: list[list[Math]] = [[]]
    has_equals = False  # a left side stays with its first equals sign
    for part in (part for term in whole.terms for part in _flat(term)):
        if stretches[-1] and (part in _SIGNS or (part == "=" and has_equals) or stretches[-1][-1] == ","):
            stretches.append([])
        stretches[-1].append(part)
        has_equals = part == "=" or (has_equals and part != ",")
    return "<wbr>".join(f'<math displaystyle="true"><mrow>{_row(each)}</mrow></math>' for each in stretches)


def _flat(node: Math) -> Iterator[Math]:
    if isinstance(node, Node) and node.kind == "row":
        for part in node.parts:
            yield from _flat(part)
    elif isinstance(node, Node) and node.kind == "frac" and _is_long_sum_over_a_number(*node.parts):
        yield from ("(", *_flat(node.parts[0]), ")", "/", node.parts[1])
    else:
        yield node


def _is_long_sum_over_a_number(top: Math, bottom: Math) -> bool:
    """As a fraction it could not break, and would not fit a phone."""
    return isinstance(bottom, str) and sum(part in _SIGNS for part in _flat(top)) >= _MOST_TERMS_OVER_A_BAR


def _row(parts: list[Math] | tuple[Math, ...]) -> str:
    return "".join(map(_element, parts))


def _element(node: Math) -> str:
    if not isinstance(node, Node):
        return _token(str(node))
    match node.kind:
        case "name":
            return f"<mtext>{escape(printable(str(node.parts[0])))}</mtext>"
        case "var" | "word":
            return f"<mi>{escape(node.parts[0])}</mi>"
        case "minus":
            return '<mo form="prefix">−</mo>'
        case "row":
            return _row(node.parts)
    parts = [f"<mrow>{_element(part)}</mrow>" for part in node.parts]
    match node.kind:
        case "sum":
            return "<munderover><mo>∑</mo>{}{}</munderover>{}".format(*parts)
        case "bar":
            return f'<mover accent="true">{parts[0]}<mo>¯</mo></mover>'
    return f"<m{node.kind}>{''.join(parts)}</m{node.kind}>"


def _token(text: str) -> str:
    if text[0].isdecimal():
        return f"<mn>{escape(text)}</mn>"
    if text == ",":
        return '<mo>,</mo><mspace width="1em"/>'
    return f'<mo stretchy="false" form="infix">{escape(text)}</mo>'
