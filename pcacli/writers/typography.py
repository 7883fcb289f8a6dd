"""Pads the cells of plain text, and decides which characters are italic, raised or lowered."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import repeat
from typing import Literal, NamedTuple

from pcacli.blocks.formulas import Math, Node, row, to_text
from pcacli.i18n import printable
from pcacli.i18n.wrapping import display_width

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_STATISTIC = "(?:df|[FnprRtTQkmz])"
_STYLED_TEXT = rf"""
      (?P<sub>[₀-₉]+)
    | (?P<sup>⁻[⁰¹²³⁴-⁹]+ | [⁰¹²³⁴-⁹]{{2,}} | [⁰⁴-⁹])  # Every font has a lone ¹, ² or ³.
    | (?<![A-Za-z0-9_/.'’-]) (?P<italic>
          (?:Z?X|[FZa-z])(?=[₀-₉])                      # F₁, ZX₁, but not CO₂
        | [RTQr](?=²) | λ
        | (?:(?<=[一-鿿][ ])|(?<=[，、])) (?:[FRabcijknpxy](?=[ ][一-鿿]|[，。：；、]) | m(?=[ ]个))  # 第 i 个
        | F(?=[(（]\d)                                  # F(2, 339)
        | {_STATISTIC}(?=\s[=<>≤≥≈−]\s)                 # p < 0.001
        | [Fpt](?=[\s-](?:test|value|检验|值|统计量))
      )
"""


class Run(NamedTuple):
    """A run is some text in one style. Raised and lowered digits are ordinary digits in it."""

    text: str
    style: Literal["", "italic", "sub", "sup"] = ""


def styled_runs(text: str, is_heading: bool = False) -> Iterator[Run]:
    """Split text into the styles that a journal would give it. A lone letter is a statistic only in a heading."""
    if is_heading and re.fullmatch(_STATISTIC, text):
        yield Run(text, "italic")
        return
    start = 0
    for match in re.finditer(_STYLED_TEXT, text, re.VERBOSE):
        if match.start() > start:
            yield Run(text[start : match.start()])
        yield Run(
            unicodedata.normalize("NFKC", match[0]), "sub" if match["sub"] else "sup" if match["sup"] else "italic"
        )
        start = match.end()
    if start < len(text):
        yield Run(text[start:])


def inline_formula(node: Math) -> str:
    """Write a formula as text with subscripts, such as F₁. Its numbers must be text already."""
    return printable(to_text(_with_unicode_subscripts(node)))


def _with_unicode_subscripts(node: Math) -> Math:
    if not isinstance(node, Node):
        return node
    parts = tuple(map(_with_unicode_subscripts, node.parts))
    if node.kind == "sub" and str(parts[1]).isdecimal():
        return row(parts[0], str(parts[1]).translate(_SUBSCRIPTS))
    return Node(node.kind, parts)


def max_width(texts: list[str]) -> int:
    """Return the display width of the widest text."""
    return max(map(len if _is_narrow(texts) else display_width, texts), default=0)


def pad(texts: list[str], width: int, align_left: bool) -> list[str]:
    """Add spaces to each text until it has this display width."""
    justify = str.ljust if align_left else str.rjust
    if _is_narrow(texts):
        return list(map(justify, texts, repeat(width)))
    return [justify(text, width - display_width(text) + len(text)) for text in texts]


def _is_narrow(texts: list[str]) -> bool:
    """Say whether every character is one cell wide, so that the much faster `len` can measure the texts."""
    whole = "".join(texts).replace("−", "-")
    return whole.isascii() or all(display_width(char) == 1 for char in set(whole))
