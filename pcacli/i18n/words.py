"""A phrase is in no language until `str()` puts it into the one in force.

A phrase's blanks take text, numbers, other phrases, lists and references. Besides Python's own formats, they have:

    {count:row is|rows are}   the count with the right form        {count:~it|they}   the form alone
    {count:words}             three, 三 (figures above ten)         {number:ordinal}   third, 第三
    {number:sub}              ₃                                    {names:and}        A, B and C
    {words:capital}           with a capital, unless it starts with the user's text
    {table:aside}             " (Table 2)", or nothing where there is no such table
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from operator import index
from string import Formatter
from typing import Literal, SupportsIndex, TypeAlias

from pcacli.i18n.catalogue import PHRASES, language

MAX_LISTED_ITEMS = 20
_CONTROLS = "[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SPACED_IN_CHINESE = r"[A-Za-z0-9₀-₉%²Α-ω−]"


@dataclass(frozen=True)
class Reference:
    """A table or figure that a sentence cites. Its number is known only when a document is laid out."""

    kind: Literal["table", "figure"]
    id: str


Cite: TypeAlias = Callable[[Reference], str | None]  # It returns None if the document does not hold the item.


@dataclass(frozen=True)
class Phrase:
    """A key of the catalogue, with what fills its blanks."""

    key: str
    details: Mapping[str, object]

    def __str__(self) -> str:
        return "".join(spans(self))


@dataclass(frozen=True)
class Listing:
    """It names the first `most` items, and counts the rest."""

    items: Sequence[object]
    most: int = MAX_LISTED_ITEMS
    total: int = 0  # This is given if `items` holds only the first ones.
    joiner: str = "comma"
    noun: Message = ""  # Chinese may need a noun for what is counted.

    def __str__(self) -> str:
        return "".join(spans(self))


Message: TypeAlias = str | Phrase | Listing


class _Uncitable(Exception):
    """A sentence rests on a table or figure that is not there."""


def phrase(key: str, /, **details: object) -> Phrase:
    return Phrase(key, details)


def translate(key: str, /, **details: object) -> str:
    """Return the phrase as text, in the language in force."""
    return str(Phrase(key, details))


def spans(words: Message, cite: Cite = lambda reference: None) -> list[str]:
    """Return the text in pieces, with each citation as `cite` gave it. Return nothing if a cited item is absent."""
    try:
        pieces = [piece for piece in _pieces(words, "", cite) if piece]
    except _Uncitable:
        return []
    if language() != "zh":
        return pieces
    spaced = pieces[:1]
    for piece in pieces[1:]:
        if _needs_a_space(spaced[-1][-1], piece[0]) or _needs_a_space(piece[0], spaced[-1][-1]):
            spaced.append(" ")
        spaced.append(piece)
    return spaced


def _needs_a_space(one: str, other: str) -> bool:
    """Chinese sets Latin words and numbers off with a space."""
    return "一" <= one <= "鿿" and bool(re.match(_SPACED_IN_CHINESE, other))


@cache
def _parsed(key: str, chinese: bool) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(Formatter().parse(PHRASES[key][chinese]))


def _pieces(value: object, spec: str, cite: Cite) -> Iterator[str]:
    if spec == "capital":
        first, *rest = [piece for piece in _pieces(value, "", cite) if piece]
        yield from (first if _starts_with_a_blank(value) else first[0].upper() + first[1:], *rest)
    elif isinstance(value, Phrase):
        for text, name, own_spec, _ in _parsed(value.key, language() == "zh"):
            yield text
            if name is not None:
                yield from _pieces(value.details[name], own_spec or "", cite)
    elif isinstance(value, Reference):
        if citation := cite(value):
            yield from _pieces(phrase("aside", text=citation), "", cite) if spec == "aside" else [citation]
        elif spec != "aside":
            raise _Uncitable
    elif isinstance(value, Listing | list | tuple):
        yield from _list(value if isinstance(value, Listing) else Listing(value), spec, cite)
    elif isinstance(value, str) and not spec:
        yield value
    else:
        yield _formatted(value, spec)


def _starts_with_a_blank(value: object) -> bool:
    """Return whether the first letter may be the user's, which must stay as it is."""
    if isinstance(value, Listing):
        return _starts_with_a_blank(value.items[0])
    if not isinstance(value, Phrase):
        return True
    text, name, _, _ = _parsed(value.key, False)[0]
    return not text and _starts_with_a_blank(value.details[str(name)])


def _list(listing: Listing, spec: str, cite: Cite) -> Iterator[str]:
    shown, total = listing.items[: listing.most], listing.total or len(listing.items)
    if total > len(shown):
        whole = Listing(shown, len(shown), joiner=listing.joiner)
        cut = phrase("and-more", items=whole, more=total - len(shown), total=total, noun=listing.noun)
        yield from _pieces(cut, "", cite)
    elif spec == "and" and len(shown) > 1:
        yield from _pieces(phrase("and", items=Listing(shown[:-1], len(shown)), last=shown[-1]), "", cite)
    else:
        for position, item in enumerate(shown):
            if position:
                yield translate(listing.joiner)
            yield from _pieces(item, "", cite)


def _formatted(value: object, spec: str) -> str:
    if "|" in spec:
        one, many = spec.removeprefix("~").split("|")
        form = one if value == 1 else many
        return form if spec.startswith("~") else f"{value:,} {form}"
    if spec == "sub":
        return str(value).translate(_SUBSCRIPTS)
    if spec in ("words", "ordinal") and isinstance(value, SupportsIndex):
        names = translate("numbers.words" if spec == "words" else "numbers.ordinal").split()
        number = index(value)
        if number < len(names):
            return names[number]
        return translate("numbers.large-words" if spec == "words" else "numbers.large-ordinal", number=number)
    text = format(value, spec)
    return text.replace("-", "−") if isinstance(value, float) else text


def printable(text: str) -> str:
    """Return a user's text on one line, with nothing that a terminal would obey or XML would refuse."""
    if text.isprintable():
        return text
    return re.sub(_CONTROLS, lambda match: " " if match[0].isspace() else "\ufffd", text)


def natural_key(text: str) -> tuple[list[str], str]:
    """Return a key that sorts `run2` before `run10`."""
    return [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", text.casefold())], text
