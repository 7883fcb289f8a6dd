"""Represents formulas as small trees, which each writer writes in its own notation."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TypeAlias

from pcacli.blocks.numbers import Unitless
from pcacli.i18n import Message
from pcacli.i18n.wrapping import display_width


class Node(NamedTuple):
    """A node is a part of a formula that is made of other parts."""

    kind: str  # This is row, var, word, name, factor, sub, sup, frac, sqrt, bar, sum or minus.
    parts: tuple[Any, ...]


Math: TypeAlias = Node | str | float  # A bare string is an operator or a literal.
_SPACED = {",": ", "} | {sign: f" {sign} " for sign in "=+−≥≈"}
_ARGUMENTS = {"frac": 2, "sqrt": 1, "bar": 1, "sum": 3}


class Formula(NamedTuple):
    """A formula is an equation on a line of its own. Writers get it through `resolve_names`."""

    terms: tuple[Math, ...]  # A line may break between two terms.


def row(*parts: Math) -> Node:
    return Node("row", parts)


def name(text: Message, symbol: Message = "") -> Node:
    """Return a name, with the symbol that a page prints in its place. A symbol with no name is always used."""
    return Node("name", (text, symbol))


def factor(symbol: Math) -> Node:
    """Mark what a coefficient multiplies. It is written 0.4ZX₁ for a symbol, but 0.4·income for a name."""
    return Node("factor", (symbol,))


def resolve_names(equation: Formula, short: bool) -> Formula:
    """Replace each name with the one text to print. A symbol such as ZX₁ gets a real subscript."""

    def resolve(node: Math) -> Math:
        if not isinstance(node, Node):
            return node
        if node.kind == "factor":
            inner = resolve(node.parts[0])
            is_letter = isinstance(inner, Node) and inner.kind in ("var", "sub")
            return inner if is_letter else row("·", inner)
        if node.kind != "name":
            return Node(node.kind, tuple(map(resolve, node.parts)))
        text, symbol = map(str, node.parts)
        if not symbol or (text and not short):
            return Node("name", (text, ""))
        if match := re.fullmatch("([A-Z]+)([₀-₉]+)", symbol):
            return Node("sub", (Node("var", (match[1],)), unicodedata.normalize("NFKC", match[2])))
        return Node("word" if len(symbol) > 1 else "var", (symbol,))

    return Formula(tuple(map(resolve, equation.terms)))


def math(source: str, *arguments: Math) -> Math:
    r"""Parse a little of TeX: `_`, `^`, braces, \frac, \sqrt, \bar and \sum{from}{to}{of}.

    Each `#` takes one of the given parts.
    """
    tokens, parts = re.findall(r"\\[a-z]+|[A-Za-z]{3,}|ln|\d+|\S", source)[::-1], iter(arguments)

    def atom() -> Math:
        token: str = tokens.pop()
        if token == "{":
            inner = sequence()
            tokens.pop()
            return inner
        if token == "#":
            return next(parts)
        if token.startswith("\\"):
            return Node(token[1:], tuple(atom() for _ in range(_ARGUMENTS[token[1:]])))
        if not token.isalpha():
            return token
        return Node("word" if len(token) > 1 else "var", (token,))

    def sequence() -> Math:
        items: list[Math] = []
        while tokens and tokens[-1] != "}":
            if tokens[-1] in "_^":
                items[-1] = Node("sub" if tokens.pop() == "_" else "sup", (items[-1], atom()))
            else:
                items.append(atom())
        return items[0] if len(items) == 1 else row(*items)

    return sequence()


def formula(source: str, *arguments: Math) -> Formula:
    return Formula((math(source, *arguments),))


def linear(
    left: Math, coefficients: Iterable[float], symbols: Iterable[Math], constant: float | None = None
) -> Formula:
    """Build `left = constant + a·x + b·y …`. Only an equation with a constant is in the user's units."""
    number = Unitless if constant is None else float
    pairs: list[tuple[float, tuple[Math, ...]]] = [] if constant is None else [(constant, ())]
    pairs += [(value, (factor(symbol),)) for value, symbol in zip(coefficients, symbols, strict=True)]
    (first, first_factor), *rest = pairs
    sign = [Node("minus", ())] if first < 0 else []
    terms = (row("−" if value < 0 else "+", number(abs(value)), *factors) for value, factors in rest)
    return Formula((row(left, "=", *sign, number(abs(first)), *first_factor), *terms))


def to_text(node: Math) -> str:
    """Write a formula on one line of plain text. Its names must be resolved. Numbers are not rounded."""
    if not isinstance(node, Node):
        return _SPACED.get(str(node), str(node))
    if node.kind == "name":
        return str(node.parts[0])
    parts = list(map(to_text, node.parts))
    grouped = [f"({part})" if re.search(r"[ /+−]", part) else part for part in parts]
    match node.kind:
        case "sub":
            return "".join(parts) if parts[1].isdecimal() else "_".join(grouped)
        case "sup":
            return parts[0] + {"2": "²", "T": "ᵀ"}.get(parts[1], f"^{grouped[1]}")
        case "frac":
            return " / ".join(grouped)
        case "sqrt":
            return "√" + grouped[0]
        case "bar":
            return f"mean({parts[0]})"
        case "minus":
            return "−"
        case "sum":
            return f"Σ {parts[2]}"
    factors = [isinstance(part, Node) and part.kind in ("sub", "sup", "sqrt", "frac", "sum") for part in node.parts]
    return "".join(" " * (index and factors[index - 1] and factors[index]) + part for index, part in enumerate(parts))


def break_lines(equation: Formula, max_width: int) -> Iterator[Node]:
    """Break a formula between its terms into lines of at most `max_width` terminal cells."""
    line: list[Math] = []
    used = 0
    for term in equation.terms:
        width = display_width(to_text(term))
        if line and used + width > max_width:
            yield row(*line)
            line, used = [], 4
        line.append(term)
        used += width
    yield row(*line)
