"""Text as HTML. Whatever comes from a user's file is escaped here."""

import json
from collections.abc import Iterable
from html import escape
from urllib.parse import quote

from pcacli.i18n import printable
from pcacli.writers.elements import Citation
from pcacli.writers.typography import styled_runs

_TAGS = {"italic": "i", "sub": "sub", "sup": "sup"}


def typeset(text: str, is_heading: bool = False) -> str:
    """With symbols in italics, and real subscripts."""
    return "".join(
        f"<{_TAGS[run.style]}>{escape(run.text)}</{_TAGS[run.style]}>" if run.style else escape(run.text)
        for run in styled_runs(text, is_heading)
    )


def cited(spans: Iterable[str]) -> str:
    """With each citation as a link to its caption."""
    return "".join(
        f'<a href="#{span.anchor}">{escape(span)}</a>' if isinstance(span, Citation) else typeset(span)
        for span in spans
    )


def link(text: str, file: str) -> str:
    return f'<a href="{quote(file, errors="surrogateescape")}">{escape(printable(text))}</a>'


def data(value: object) -> str:
    """JSON for the script, as the value of an attribute in single quotes."""
    return escape(json.dumps(value, ensure_ascii=False, separators=(",", ":")), quote=False).replace("'", "&#39;")
