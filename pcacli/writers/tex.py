"""Writes text and formulas in TeX, for LaTeX and for the math in Markdown."""

import re
import unicodedata
from functools import cache

from pcacli.blocks.formulas import Math, Node
from pcacli.i18n import printable
from pcacli.writers.typography import styled_runs


def _greek_command(letter: str) -> str:
    name = unicodedata.name(letter).split()[-1].replace("LAMDA", "LAMBDA")
    return name.title() if letter.isupper() else name.lower()


# TeX's text fonts lack these characters, but each has a command in math mode.
_COMMANDS = {letter: _greek_command(letter) for letter in "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΥΦΨΩ"} | {
    **{"·": "cdot", "×": "times", "÷": "div", "±": "pm", "√": "surd", "∑": "Sigma", "∞": "infty"},
    **{"≥": "geq", "≤": "leq", "≈": "approx", "≠": "neq", "∼": "sim", "∈": "in"},
    **{"→": "rightarrow", "←": "leftarrow", "↑": "uparrow", "↓": "downarrow", "▲": "bigtriangleup"},
    **{"∆": "Delta", "∂": "partial", "ς": "varsigma", "≦": "leq", "≧": "geq"},
}
_SYMBOLS = {char: f"\\{name} " for char, name in _COMMANDS.items()} | {
    **{"−": "-", "⁻": "{}^-", "¹": "{}^1", "²": "{}^2", "³": "{}^3", "ᵀ": "{}^T", "′": "{}'", "°": r"{}^\circ "},
    **{"ᵢ": "{}_i", "ⱼ": "{}_j", "ₖ": "{}_k", "ₘ": "{}_m", "ₙ": "{}_n", "ₚ": "{}_p"},
}
_IN_FORMULAS = str.maketrans(_SYMBOLS | {"…": r"\cdots ", "%": r"\%", ",": r",\quad "})
_IN_TEXT = str.maketrans(
    {char: "\\" + char for char in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "[": "{[}", "]": "{]}", "*": "{*}", "`": r"\textasciigrave{}"}
    | {'"': r"\textquotedbl{}", "\u00a0": "~"}
    | {char: f"${command.strip()}$" for char, command in _SYMBOLS.items()}
)
CHINESE = re.compile("[\u2e80-\u9fff\uff00-\uffef]")
# This matches all but the characters that both pdfLaTeX's T1 encoding and the Latin Modern fonts have.
_NOT_LATIN = re.compile("[^\0-~¡-·¹-ĥĨ-ķĹ-ľŁ-ňŊ-ťŨ-žǍ-ǔȘ-ț‐‑–—‘’‚“”„†‡•…‰‹›⁄€℃№™]")
_DECOMPOSITIONS = {
    "super": r"${{}}^{{\text{{{}}}}}$",
    "sub": r"${{}}_{{\text{{{}}}}}$",
    "circle": r"\textcircled{{\scriptsize {}}}",
}
# TeX would let a long name run off the page, so it may break after an underscore or every 20 characters.
_LONG_WORD, _WORD_PART = "[!-~]{25,}", "[^_]{0,19}_|.{1,20}"
_STYLES = {"": "{}", "italic": "${}$", "sub": "$_{{{}}}$", "sup": "$^{{{}}}$"}
_TEMPLATES = {
    "sub": "{}_{{{}}}",
    "sup": "{}^{{{}}}",
    "frac": r"\frac{{{}}}{{{}}}",
    "sqrt": r"\sqrt{{{}}}",
    "bar": r"\bar{{{}}}",
    "sum": r"\sum_{{{}}}^{{{}}} {}",
    "minus": "-",
    "word": r"\operatorname{{{}}}",
}


def escaped(text: str) -> str:
    text = unicodedata.normalize("NFC", printable(text))
    text = re.sub(_LONG_WORD, lambda word: "\n".join(re.findall(_WORD_PART, word[0])), text).translate(_IN_TEXT)
    text = _NOT_LATIN.sub(lambda match: _decompose(match[0]), text)
    return text.replace("--", "-{}-").replace("\n", r"\allowbreak{}")


def is_in_fonts(char: str) -> bool:
    """Say whether the default fonts print a character, under pdfLaTeX and XeLaTeX alike."""
    if CHINESE.match(char):
        return bool(char.encode("gb2312", "ignore"))  # ctex's own fonts have few characters beyond this set.
    return not _NOT_LATIN.match(char)


@cache
def _decompose(char: str) -> str:
    """Build a character that the fonts lack from its parts, if Unicode gives any: ⁺, Ⅱ, ① or ㎡."""
    tag, _, codes = unicodedata.decomposition(char).partition("> ")
    if is_in_fonts(char) or not codes:
        return char
    parts = escaped("".join(chr(int(code, 16)) for code in codes.split()))
    return _DECOMPOSITIONS.get(tag.removeprefix("<"), "{}").format(parts)


def styled(text: str, is_heading: bool = False) -> str:
    """Escape text, with real subscripts and with statistics in italics."""
    whole = "".join(
        _STYLES[run.style].format(run.text.translate(_IN_FORMULAS)) if run.style else escaped(run.text)
        for run in styled_runs(text, is_heading)
    )
    return re.sub(r"(?<=[A-Za-z ])\$\$_", "_", whole)  # A symbol and its subscript make one formula.


def tex(node: Math) -> str:
    if not isinstance(node, Node):
        return str(node).translate(_IN_FORMULAS)
    if node.kind == "name":
        return rf"\text{{{styled(str(node.parts[0]))}}}"
    parts = map(tex, node.parts)
    return _TEMPLATES[node.kind].format(*parts) if node.kind in _TEMPLATES else "".join(parts)
