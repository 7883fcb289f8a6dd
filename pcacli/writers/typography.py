"""Where text may break, and which of it is set in italics or off the line."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Literal, NamedTuple

from pcacli.blocks.formulas import Math, Node, row, to_text
from pcacli.blocks.numbers import display_width
from pcacli.i18n import printable

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_CJK = r"\u2e80-\u9fff\uac00-\ud7af\uff00-\uffef"
# A word with what must not be parted from it. A no-break space is part of a word.
_WORD = rf"[（“]*(?:[{_CJK}](?:\u00a0[^ {_CJK}]+)?|[^ {_CJK}]+)[，。、；：）”]* *"
_STATISTIC = "(?:df|[FnprRtTQkmz])"
_MARKED = rf"""
      (?P<sub>[₀-₉]+)
    | (?P<sup>⁻[⁰¹²³⁴-⁹]+ | [⁰¹²³⁴-⁹]{{2,}} | [⁰⁴-⁹])  # every font has a lone ¹, ² or ³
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
    """Text in one style. Raised and lowered digits are ordinary ones here."""

    text: str
    style: Literal["", "italic", "sub", "sup"] = ""


def styled_runs(text: str, is_heading: bool = False) -> Iterator[Run]:
    """The text as a journal sets it. A lone letter is a statistic only where it heads a column."""
    if is_heading and re.fullmatch(_STATISTIC, text):
        yield Run(text, "italic")
        return
    start = 0
    for found in re.finditer(_MARKED, text, re.VERBOSE):
        if found.start() > start:
            yield Run(text[start : found.start()])
        style = "sub" if found["sub"] else "sup" if found["sup"] else "italic"
        yield Run(unicodedata.normalize("NFKC", found[0]), style)  # type: ignore[arg-type]
        start = found.end()
    if start < len(text):
        yield Run(text[start:])


def inline_formula(node: Math) -> str:
    """A formula whose numbers are text already, with F₁ as a sentence would have it."""
    return printable(to_text(_lowered(node), None))


def _lowered(node: Math) -> Math:
    if not isinstance(node, Node):
        return node
    parts = tuple(map(_lowered, node.parts))
    if node.kind == "sub" and str(parts[1]).isdecimal():
        return row(parts[0], str(parts[1]).translate(_SUBSCRIPTS))
    return Node(node.kind, parts)


def split_words(text: str) -> list[str]:
    """The parts between which a line may break: words, and Chinese characters."""
    return re.findall(_WORD, text)


def wrap_text(text: str, width: int) -> list[str]:
    """In lines of at most `width` cells."""
    if display_width(text) <= width:
        return [text]
    from rich.cells import chop_cells

    found = [""]
    for word in split_words(text):
        for piece in chop_cells(word, width) if display_width(word.rstrip()) > width else [word]:
            if found[-1] and display_width(found[-1] + piece.rstrip()) > width:
                found.append("")
            found[-1] += piece
    return [line.rstrip() for line in found]
