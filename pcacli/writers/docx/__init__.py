"""Writes a Word document with real styles, live cross-references, three-line tables (三线表) and native equations.

The XML is written as text, since importing python-docx would take longer than writing it. python-docx reads templates.
"""

from collections.abc import Iterator
from html import escape
from itertools import count

from pcacli.blocks import Report
from pcacli.blocks.formulas import Formula
from pcacli.errors import Error
from pcacli.i18n import printable, translate
from pcacli.writers import Destination, ooxml, print_layout
from pcacli.writers.document import Element
from pcacli.writers.docx import wordml
from pcacli.writers.docx.skeleton import (
    EQUATION_POINTS,
    HANGING,
    TWIPS_PER_POINT,
    Skeleton,
    default_skeleton,
    numbering,
)
from pcacli.writers.docx.three_line_table import table_xml
from pcacli.writers.docx.wordml import KEEP_WITH_NEXT
from pcacli.writers.elements import Caption, Figure, Heading, Paragraph, TextTable

MAX_CELLS = 200_000
MAX_FIGURE_HEIGHT = 0.85  # A figure may take this share of the page, which must hold its caption too.
_EQUATION_CHARACTER_WIDTH = 0.55 * EQUATION_POINTS * TWIPS_PER_POINT
_EQUATION_INDENT, _CONTINUATION_INDENT = 480, 960
_SPACE_BEFORE = '<w:spacing w:before="200"/>'
_TWIPS_PER_INCH, _EMU_PER_TWIP = 1440, 635
_FIRST_ID = 1000  # The ids of pictures and bookmarks must differ from those in a template's header.


def write(report: Report, out: Destination) -> None:
    if report.display.template:
        from pcacli.writers.docx.template import read_template

        skeleton = read_template(report.display.template)
    else:
        skeleton = default_skeleton()
    elements = list(print_layout.lay_out_for_print(report, "png", out.notices, skeleton.room))
    body = _BodyWriter(skeleton)
    xml = "".join(body.xml(str(report.title), report.display.author, elements))
    skeleton.save(out.stream, xml, body.media, ooxml.core_properties(report))


class _BodyWriter:
    """This writes the XML of the body, and collects in `media` the pictures that it shows."""

    def __init__(self, skeleton: Skeleton) -> None:
        self.skeleton = skeleton
        self.media: dict[str, bytes] = {}
        self._ids = count(_FIRST_ID)
        self._n_cells = 0

    def xml(self, title: str, author: str, elements: list[Element]) -> Iterator[str]:
        for style, text in (("Title", title), ("Author", author)):
            if title and text:
                yield self._paragraph(style, wordml.styled(printable(text)))
        for element, previous, following in zip(elements, [None, *elements], [*elements[1:], None], strict=False):
            yield from self._element(element, previous, following)
        # A body must end with a paragraph.
        if not elements or (isinstance(elements[-1], TextTable) and not elements[-1].note):
            yield self._paragraph("Table Text", "")

    def _element(self, element: Element, previous: Element | None, following: Element | None) -> Iterator[str]:
        match element:
            case Heading():
                yield self._heading(element)
            case Paragraph(role="item"):
                yield self._item(wordml.prose(element.spans))
            case Paragraph():
                keep = KEEP_WITH_NEXT if isinstance(following, Formula) else ""
                space = _SPACE_BEFORE if isinstance(previous, TextTable | Figure) and not previous.note else ""
                yield self._paragraph("Body Text", wordml.prose(element.spans), keep + space)
            case Formula():
                yield from self._equation(element)
            case Figure():
                yield from self._figure(element)
            case TextTable():
                yield from self._table(element)

    def _paragraph(self, style: str, content: str, layout: str = "") -> str:
        return wordml.paragraph(self.skeleton.styles[style].id, content, layout)

    def _heading(self, heading: Heading) -> str:
        """Let Word number the heading if its style has numbers, and otherwise type the number."""
        style = f"heading {heading.level}"
        layout = "<w:pageBreakBefore/>" if heading.is_appendix else ""
        if not self.skeleton.styles[style].is_numbered:
            return self._paragraph(style, wordml.styled(str(heading)), layout)
        if not heading.number:
            layout += numbering(0)
        return self._paragraph(style, wordml.styled(heading.text), layout)

    def _item(self, content: str) -> str:
        if self.skeleton.styles["List Bullet"].is_numbered:
            return self._paragraph("List Bullet", content)
        return self._paragraph("List Bullet", f"{wordml.run('•')}<w:r><w:tab/></w:r>{content}", HANGING)

    def _note(self, owner: Figure | TextTable) -> Iterator[str]:
        """Write a note, if there is one. Under a figure, a note of one line is centred like the caption."""
        if owner.note:
            spans = [translate("note"), *owner.note]
            is_centred = isinstance(owner, Figure) and print_layout.printed_width("".join(spans)) <= self.skeleton.room
            layout = '<w:keepLines/><w:jc w:val="center"/>' if is_centred else "<w:keepLines/>"
            yield self._paragraph("Note", wordml.prose(spans), layout)

    def _equation(self, formula: Formula) -> Iterator[str]:
        room = int((self.skeleton.width - _EQUATION_INDENT) / _EQUATION_CHARACTER_WIDTH)
        lines = [f"<m:oMath>{wordml.equation(line)}</m:oMath>" for line in print_layout.equation_lines(formula, room)]
        if len(lines) == 1:
            yield self._paragraph("Equation", f"<m:oMathPara>{lines[0]}</m:oMathPara>")
            return
        for number, line in enumerate(lines, 1):  # Word would centre a line that had no space before it.
            keep = KEEP_WITH_NEXT if number < len(lines) else ""
            indent = f'<w:ind w:left="{_EQUATION_INDENT if number == 1 else _CONTINUATION_INDENT}"/>'
            yield self._paragraph("Equation", wordml.run(" ") + line, keep + indent)

    def _caption(self, caption: Caption, layout: str) -> str:
        return self._paragraph("caption", wordml.caption(caption, next(self._ids)), layout)

    def _figure(self, figure: Figure) -> Iterator[str]:
        picture, number = figure.picture, next(self._ids)
        self.media[key := f"figure{number}"] = picture.content
        max_width, max_height = self.skeleton.width, MAX_FIGURE_HEIGHT * self.skeleton.height
        scale = min(_TWIPS_PER_INCH, max_width / picture.width, max_height / picture.height)
        width, height = picture.width * scale, picture.height * scale
        size = f'cx="{int(width * _EMU_PER_TWIP)}" cy="{int(height * _EMU_PER_TWIP)}"'
        names = f'id="{number}" name="{key}" descr="{escape(figure.caption.title)}"'
        drawing = (
            f"<w:r><w:drawing><wp:inline><wp:extent {size}/><wp:docPr {names}/>"
            '<wp:cNvGraphicFramePr><a:graphicFrameLocks noChangeAspect="1"/></wp:cNvGraphicFramePr>'
            '<a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/picture"><pic:pic>'
            f"<pic:nvPicPr><pic:cNvPr {names}/><pic:cNvPicPr/></pic:nvPicPr>"
            f'<pic:blipFill><a:blip r:embed="{key}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill>'
            f'<pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {size}/></a:xfrm><a:prstGeom prst="rect"/></pic:spPr>'
            "</pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>"
        )
        yield self._paragraph("Figure", drawing, KEEP_WITH_NEXT)
        yield self._caption(figure.caption, KEEP_WITH_NEXT if figure.note else "")
        yield from self._note(figure)

    def _table(self, table: TextTable) -> Iterator[str]:
        self._n_cells += len(table.columns) * table.n_rows
        if self._n_cells > MAX_CELLS:
            raise Error("too-long-for-word", most=MAX_CELLS)
        panels = list(print_layout.split_into_panels(table, self.skeleton.room))
        for panel in panels:
            if caption := panel.table.caption:
                yield self._caption(caption, KEEP_WITH_NEXT)
            else:
                yield self._paragraph("Table Continued", wordml.prose(print_layout.continued_label(table)))
            yield table_xml(panel, self.skeleton, keeps_with_next=bool(table.note) and panel is panels[-1])
        yield from self._note(table)
