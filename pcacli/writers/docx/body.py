"""The body of a document, piece by piece."""

from collections.abc import Iterable, Iterator, Mapping
from html import escape
from itertools import count

from pcacli.blocks.formulas import Formula
from pcacli.errors import Error
from pcacli.i18n import printable, translate
from pcacli.writers import print_layout
from pcacli.writers.document import Element
from pcacli.writers.docx import inline, styles
from pcacli.writers.docx.equations import omml
from pcacli.writers.docx.frame import Frame
from pcacli.writers.docx.tables import KEEP_WITH_NEXT, table
from pcacli.writers.elements import Caption, Figure, Heading, Note, Paragraph, TextTable
from pcacli.writers.figures import Picture

MOST_CELLS = 200_000
TALLEST_FIGURE = 0.85  # of the page, which must hold its caption too
EQUATION_CHARACTER = 0.55 * styles.EQUATION_POINTS * styles.TWIPS_A_POINT  # twips
EQUATION_INDENT, TURNOVER_INDENT = 480, 960
_AFTER_A_BLOCK = '<w:spacing w:before="200"/>'
_TWIPS_AN_INCH, _EMU_A_TWIP = 1440, 635
_FIRST_ID = 1000  # of pictures and bookmarks, clear of those in a template's header


class WordBody:
    """Makes the XML of paragraphs and tables, and gathers in `media` the pictures that they show."""

    def __init__(self, frame: Frame, pictures: Mapping[str, Picture]) -> None:
        self.frame, self.pictures = frame, pictures
        self.media: dict[str, bytes] = {}
        self._ids = count(_FIRST_ID)
        self._cells = 0

    def xml(self, title: str, author: str, pieces: Iterable[Element]) -> Iterator[str]:
        for style, text in (("Title", title), ("Author", author)):
            if title and text:
                yield self._paragraph(style, inline.styled(printable(text)))
        before: Element | None = None
        for piece, after in print_layout.with_next(pieces):
            yield from self._piece(piece, before, after)
            before = piece
        if before is None or isinstance(before, TextTable):  # a body must end with a paragraph
            yield self._paragraph("Table Text", "")

    def _piece(self, piece: Element, before: Element | None, after: Element | None) -> Iterator[str]:
        match piece:
            case Heading():
                yield self._heading(piece)
            case Paragraph(role="item"):
                yield self._item(inline.prose(piece.spans))
            case Paragraph():
                keep = KEEP_WITH_NEXT if isinstance(after, Formula) else ""
                space = _AFTER_A_BLOCK if isinstance(before, TextTable | Figure) else ""
                yield self._paragraph("Body Text", inline.prose(piece.spans), keep + space)
            case Note():
                yield self._note(piece, is_under_figure=isinstance(before, Figure))
            case Formula():
                yield from self._equation(piece)
            case Figure():
                yield from self._figure(piece, has_note=isinstance(after, Note))
            case TextTable():
                yield from self._tables(piece, has_note=isinstance(after, Note))

    def _paragraph(self, style: str, content: str, layout: str = "") -> str:
        return inline.paragraph(self.frame.styles[style].id, content, layout)

    def _heading(self, heading: Heading) -> str:
        """Word numbers it if its style has numbers. Otherwise the number is typed."""
        style = f"heading {heading.level}"
        layout = "<w:pageBreakBefore/>" if heading.is_appendix else ""
        if not self.frame.styles[style].is_numbered:
            return self._paragraph(style, inline.styled(str(heading)), layout)
        if not heading.number:
            layout += styles.numbering(0)
        return self._paragraph(style, inline.styled(heading.text), layout)

    def _item(self, content: str) -> str:
        if self.frame.styles["List Bullet"].is_numbered:
            return self._paragraph("List Bullet", content)
        return self._paragraph("List Bullet", f"{inline.run('•')}<w:r><w:tab/></w:r>{content}", styles.HANGING)

    def _note(self, note: Note, is_under_figure: bool) -> str:
        """A figure's note of one line is centred, as its caption is."""
        is_centred = is_under_figure and print_layout.printed_width(translate("note") + note.text) <= self.frame.room
        layout = '<w:keepLines/><w:jc w:val="center"/>' if is_centred else "<w:keepLines/>"
        return self._paragraph("Note", inline.prose([translate("note"), *note.spans]), layout)

    def _equation(self, formula: Formula) -> Iterator[str]:
        lines = print_layout.equation_lines(formula, int((self.frame.width - EQUATION_INDENT) / EQUATION_CHARACTER))
        if len(lines) == 1:
            yield self._paragraph("Equation", f"<m:oMathPara><m:oMath>{omml(lines[0])}</m:oMath></m:oMathPara>")
            return
        for number, line in enumerate(lines, 1):  # each after a space, or Word would centre it
            keep = KEEP_WITH_NEXT if number < len(lines) else ""
            indent = f'<w:ind w:left="{EQUATION_INDENT if number == 1 else TURNOVER_INDENT}"/>'
            yield self._paragraph("Equation", f"{inline.run(' ')}<m:oMath>{omml(line)}</m:oMath>", keep + indent)

    def _caption(self, caption: Caption, layout: str) -> str:
        return self._paragraph("caption", inline.caption(caption, next(self._ids)), layout)

    def _figure(self, figure: Figure, has_note: bool) -> Iterator[str]:
        """At its own size, so that its type has the size that it was drawn with, unless the page is smaller."""
        picture, number = self.pictures[figure.chart.id], next(self._ids)
        self.media[key := f"figure{number}"] = picture.content
        scale = min(
            _TWIPS_AN_INCH, self.frame.width / picture.width, TALLEST_FIGURE * self.frame.height / picture.height
        )
        size = f'cx="{int(picture.width * scale * _EMU_A_TWIP)}" cy="{int(picture.height * scale * _EMU_A_TWIP)}"'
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
        yield self._caption(figure.caption, KEEP_WITH_NEXT if has_note else "")

    def _tables(self, grid: TextTable, has_note: bool) -> Iterator[str]:
        self._cells += len(grid.columns) * grid.n_rows
        if self._cells > MOST_CELLS:
            raise Error("too-long-for-word", most=MOST_CELLS)
        panels = list(print_layout.split_into_panels(grid, self.frame.room))
        for panel in panels:
            if caption := panel.grid.caption:
                yield self._caption(caption, KEEP_WITH_NEXT)
            else:
                yield self._paragraph("Table Continued", inline.prose(print_layout.continued_label(grid)))
            yield table(panel, self.frame, keeps_with_next=has_note and panel is panels[-1])
