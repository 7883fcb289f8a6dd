"""A document's pieces as HTML."""

from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby

from pcacli.blocks.formulas import Formula
from pcacli.errors import Notice
from pcacli.options import DisplayOptions
from pcacli.writers.document import Element, is_list_item
from pcacli.writers.elements import Figure, Heading, Note, Paragraph, TextTable
from pcacli.writers.html import markup, mathml, tables
from pcacli.writers.html.figures import Figures
from pcacli.writers.print_layout import with_next


def heading_anchor(number: int) -> str:
    return f"section_{number}"


class PageBody:
    """Turns pieces into HTML, counting the headings as it goes. Only `on_page` are our style and script there."""

    def __init__(self, display: DisplayOptions, notices: list[Notice], on_page: bool) -> None:
        self._on_page, self._figures = on_page, Figures(display, notices, on_page)
        self._headings = 0

    def of(self, pieces: Iterable[Element]) -> Iterator[str]:
        for are_items, run in groupby(_with_notes(pieces), lambda pair: is_list_item(pair[0])):
            texts = (f"{self._piece(piece, note)}\n" for piece, note in run)
            if are_items:
                yield f"<ul>{''.join(texts)}</ul>\n"
            else:
                yield from texts

    def _piece(self, piece: Element, note: str) -> str:
        match piece:
            case Heading():
                return self._heading(piece)
            case Paragraph(_, "code"):
                return f"<pre>{escape(piece.text)}</pre>"
            case Paragraph(spans, "item"):
                return f"<li>{markup.cited(spans)}</li>"
            case Paragraph(spans):
                return f"<p>{markup.cited(spans)}</p>"
            case Formula():
                return f'<p class="formula">{mathml.formula(piece)}</p>'
            case Figure():
                return self._figures.html(piece, note)
            case TextTable():
                return tables.html(piece, note, self._on_page)
        raise TypeError(piece)

    def _heading(self, heading: Heading) -> str:
        text, level = markup.typeset(str(heading)), heading.level + 1
        if heading.level >= 3:
            return f"<h4>{text}</h4>"
        self._headings += 1
        return f'<h{level} id="{heading_anchor(self._headings)}">{text}</h{level}>'


def _with_notes(pieces: Iterable[Element]) -> Iterator[tuple[Element, str]]:
    """Each table and figure with the note that follows it."""
    for piece, following in with_next(pieces):
        if not isinstance(piece, Note):
            yield piece, markup.cited(following.spans) if isinstance(following, Note) else ""
