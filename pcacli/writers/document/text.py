"""The pieces of a document other than its tables. Their words are in one language, and safe to print."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from pcacli.blocks import Chart, Role
from pcacli.i18n import translate


class Citation(str):
    """`Table 2` in a sentence, with the anchor of the caption that it means."""

    anchor: str


class Paragraph(NamedTuple):
    """Running text. Some of its spans may be citations."""

    spans: Sequence[str]
    role: Role = "paragraph"

    @property
    def text(self) -> str:
        return "".join(self.spans)


class Note(NamedTuple):
    """Small print under the table or figure before it. Its spans are its text, with the citations apart."""

    text: str
    spans: Sequence[str]


class Heading(NamedTuple):
    """The title of a section, or at level 3 of a smaller part."""

    text: str
    level: int
    number: str = ""  # such as 2.1
    is_appendix: bool = False

    def __str__(self) -> str:
        return translate("numbered-heading", number=self.number, title=self.text) if self.number else self.text


class Caption(NamedTuple):
    """The numbered title of a table or figure."""

    kind: Literal["table", "figure"]
    number: int  # 0 where nothing is numbered
    title: str
    series: str = ""  # the letter before the number, in an appendix

    @property
    def anchor(self) -> str:
        return f"{self.kind}_{self.series}{self.number}"

    @property
    def citation(self) -> Citation:
        citation = Citation(translate(f"cite.{self.kind}", number=f"{self.series}{self.number}"))
        citation.anchor = self.anchor
        return citation

    def __str__(self) -> str:
        if not self.number:
            return self.title
        return translate("caption", label=self.citation.replace("\u00a0", " "), title=self.title)


class Figure(NamedTuple):
    """A chart with its caption."""

    caption: Caption
    chart: Chart
