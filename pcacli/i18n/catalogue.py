"""The phrases by key, and the language in force."""

import locale
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

LANGUAGES = ("en", "zh")
PHRASES: dict[str, tuple[str, str]] = {}
_chosen: ContextVar[str | None] = ContextVar("language", default=None)


def add_phrases(phrases: Mapping[str, tuple[str, str]]) -> None:
    """Add pairs of English and Chinese by key. Each module adds its own, so that a run loads only those it needs."""
    PHRASES.update(phrases)


def language() -> str:
    if chosen := _chosen.get():
        return chosen
    names = (os.environ.get(variable) for variable in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE)
    return "zh" if name.lower().startswith(("zh", "chinese")) else "en"


@contextmanager
def use_language(name: str | None) -> Iterator[None]:
    """Use this language inside the block; with none, leave it as it is."""
    token = _chosen.set(name or language())
    try:
        yield
    finally:
        _chosen.reset(token)
