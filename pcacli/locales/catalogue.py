"""The phrases by key, and the language in force."""

import locale
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from pcacli.locales import (
    commands,
    common,
    documents,
    figures,
    fitting,
    method,
    names,
    options,
    reading,
    results,
    screens,
    studies,
    tables,
)

LANGUAGES = ("en", "zh")
_PARTS = (
    commands,
    common,
    documents,
    figures,
    fitting,
    options,
    method,
    names,
    reading,
    results,
    screens,
    studies,
    tables,
)
PHRASES: dict[str, tuple[str, str]] = {key: pair for part in _PARTS for key, pair in part.PHRASES.items()}

_chosen: ContextVar[str | None] = ContextVar("language", default=None)


def language() -> str:
    if chosen := _chosen.get():
        return chosen
    names = (os.environ.get(variable) for variable in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE)
    return "zh" if name.lower().startswith(("zh", "chinese")) else "en"


@contextmanager
def speaking(name: str | None) -> Iterator[None]:
    """Use this language inside the block; with none, leave it as it is."""
    token = _chosen.set(name or language())
    try:
        yield
    finally:
        _chosen.reset(token)
