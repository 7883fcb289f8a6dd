"""A Word document with real styles, three-line tables (三线表) and native equations."""

import io
import re
import zipfile
from datetime import UTC, datetime
from html import escape
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Cm, Pt, RGBColor

from pcacli.errors import Error
from pcacli.locales import language, printable, say
from pcacli.report import formulas
from pcacli.report.formulas import Formula
from pcacli.report.parts import Link, Report
from pcacli.writers import SIGNATURE, paper
from pcacli.writers.destination import Destination
from pcacli.writers.document import Caption, Figure, Grid, Heading, Note, Paragraph, pieces
from pcacli.writers.figures import picture
from pcacli.writers.word_math import omml

MOST_CELLS = 200_000
TEXT_WIDTH = 9070  # in twentieths of a point: A4 less its margins
_CENTRE = WD_ALIGN_PARAGRAPH.CENTER
# size, East Asian font, bold, space before and after, alignment
_STYLES = {
    "Normal": (11, "宋体", False, 0, 6, None),
    "Title": (18, "黑体", True, 0, 14, _CENTRE),
    "Heading 1": (14, "黑体", True, 16, 6, None),
    "Heading 2": (12, "黑体", True, 12, 4, None),
    "Heading 3": (11, "黑体", True, 10, 4, None),
    "Caption": (10, "黑体", True, 8, 4, _CENTRE),
    "Body Text": (11, "宋体", False, 6, 6, None),
    "List Bullet": (11, "宋体", False, 6, 4, None),
    "Table Text": (9, "宋体", False, 1, 1, None),
    "Note": (9, "宋体", False, 3, 8, _CENTRE),
    "Equation": (10.5, "宋体", False, 4, 2, None),
    "Command": (9, "宋体", False, 4, 6, None),
}


def write(report: Report, out: Destination) -> None:
    document = _blank(printable(str(report.title)))
    end, cells = document.element.body.sectPr, 0
    for piece in pieces(report):
        match piece:
            case Heading(text, level):
                document.add_heading(text, level)
            case Paragraph(_, role):
                text = piece.text
                # LibreOffice would sooner break inside a Latin name than at the 、 before it.
                text = re.sub("、(?=[A-Za-z]{2})", "、 ", text)
                paragraph = document.add_paragraph(
                    text, {"item": "List Bullet", "code": "Command"}.get(role, "Body Text")
                )
                paragraph.paragraph_format.keep_with_next = text.endswith((":", "："))
            case Link(_, _):
                text = str(piece.text)
                document.add_paragraph(text, "List Bullet")
            case Note(text):
                document.add_paragraph(text, "Note")
            case Formula():
                _equation(document, piece, report.digits)
            case Figure(caption, chart):
                _figure(document, picture(chart, "png", out.notices), caption, has_note=bool(str(chart.note).strip()))
            case Grid(caption, fields):
                if (cells := cells + len(fields) * len(fields[0].texts)) > MOST_CELLS:
                    raise Error("too-long-for-word", most=MOST_CELLS)
                for panel, widths in paper.panels(piece):
                    if panel.caption:
                        _caption(document, panel.caption, keep=True)
                    else:
                        document.add_paragraph(say("continued"), "Note").paragraph_format.keep_with_next = True
                    end.addprevious(parse_xml(_table(panel, widths)))
    saved = io.BytesIO()
    document.save(saved)
    with zipfile.ZipFile(saved, "a") as archive:
        archive.comment = SIGNATURE.encode()  # Word drops it on saving, so an edited report is the user's own
    out.stream.write(saved.getvalue())


def _blank(title: str) -> Any:
    document: Any = docx.Document()
    page = document.sections[0]
    page.page_width, page.page_height = Cm(21), Cm(29.7)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Cm(2.5)
    for name, (size, east_asian, bold, before, after, alignment) in _STYLES.items():
        style = (
            document.styles[name]
            if name in document.styles
            else document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        )
        style.font.size, style.font.bold, style.font.color.rgb = Pt(size), bold, RGBColor(0, 0, 0)
        layout = style.paragraph_format
        layout.space_before, layout.space_after, layout.alignment = Pt(before), Pt(after), alignment
        layout.line_spacing = 1.15 if size == 11 else 1
        fonts = style.element.get_or_add_rPr().get_or_add_rFonts()
        fonts.attrib.clear()  # the theme's fonts would win over these
        western = "Consolas" if name == "Command" else "Times New Roman"
        fonts.attrib.update({qn("w:ascii"): western, qn("w:hAnsi"): western, qn("w:eastAsia"): east_asian})
    for border in document.styles["Title"].element.xpath(".//w:pBdr"):
        border.getparent().remove(border)
    for spoken in document.styles.element.xpath(".//w:lang"):
        spoken.set(qn("w:eastAsia"), "zh-CN")
    if language() == "zh":
        document.styles["Body Text"].paragraph_format.first_line_indent = Pt(22)
    footer = page.footer.paragraphs[0]
    footer.alignment = _CENTRE
    footer._p.append(_field("PAGE", 1))
    about = document.core_properties
    about.title, about.author, about.comments, about.last_modified_by = title[:255], "", "", ""
    about.created = about.modified = datetime.now(UTC)
    if title:
        document.add_heading(title, 0)
    return document


def _field(instruction: str, value: int) -> Any:
    return parse_xml(f'<w:fldSimple {nsdecls("w")} w:instr="{instruction}"><w:r><w:t>{value}</w:t></w:r></w:fldSimple>')


def _caption(document: Any, caption: Caption, keep: bool) -> None:
    before, number, after = str(caption).partition(str(caption.number)) if caption.number else (caption.title, "", "")
    paragraph = document.add_paragraph(before, "Caption")
    paragraph.paragraph_format.keep_with_next = keep
    if number:  # a field, so that Word renumbers when the student adds a table
        paragraph._p.append(_field(f"SEQ {before.strip()} \\* ARABIC", caption.number))
        paragraph.add_run(after)


def _figure(document: Any, png: bytes, caption: Caption, has_note: bool) -> None:
    paragraph = document.add_paragraph()
    paragraph.alignment, paragraph.paragraph_format.keep_with_next = _CENTRE, True
    paragraph.paragraph_format.space_before, paragraph.paragraph_format.space_after = Pt(10), Pt(0)
    shape = paragraph.add_run().add_picture(io.BytesIO(png), width=Cm(14))
    if shape.height > Cm(21):
        shape.width, shape.height = int(shape.width * Cm(21) / shape.height), Cm(21)
    shape._inline.docPr.set("descr", caption.title)
    _caption(document, caption, keep=has_note)


def _equation(document: Any, formula: Formula, digits: int) -> None:
    lines = list(formulas.lines(formula, 70, digits, short=True))
    for number, line in enumerate(lines):
        paragraph = document.add_paragraph(style="Equation")
        paragraph.paragraph_format.keep_with_next = number < len(lines) - 1
        math = f"<m:oMath>{omml(line, digits)}</m:oMath>"
        if len(lines) == 1:
            paragraph._p.append(parse_xml(f"<m:oMathPara {nsdecls('m', 'w')}>{math}</m:oMathPara>"))
        else:  # inline, so that its lines keep their indents
            paragraph.paragraph_format.left_indent = Pt(40 if number else 16)
            paragraph.add_run(" ")
            paragraph._p.append(parse_xml(math.replace(">", f" {nsdecls('m', 'w')}>", 1)))


def _rule(side: str, eighths: int) -> str:
    return f'<w:{side} w:val="single" w:sz="{eighths}" w:space="0" w:color="000000"/>'


def _table(grid: Grid, widths: list[int]) -> str:
    total = max(0.6 * TEXT_WIDTH, min(TEXT_WIDTH, 1.1 * TEXT_WIDTH * sum(widths) / paper.ROOM))
    sizes = [int(total * width / sum(widths)) for width in widths]
    sides = ["left" if each.is_text else "right" for each in grid.fields]
    count = len(grid.fields[0].texts)

    def cell(text: str, size: int, side: str, keep: bool, ruled: bool = False, span: int = 1) -> str:
        layout = (
            f'<w:gridSpan w:val="{span}"/>' * (span > 1) + f"<w:tcBorders>{_rule('bottom', 6)}</w:tcBorders>" * ruled
        )
        indent = '<w:ind w:left="60"/>' * (side == "left")
        return (
            f'<w:tc><w:tcPr><w:tcW w:w="{size}" w:type="dxa"/>{layout}<w:vAlign w:val="center"/></w:tcPr><w:p><w:pPr>'
            f'<w:pStyle w:val="TableText"/>{"<w:keepNext/>" * keep}{indent}<w:jc w:val="{side}"/></w:pPr>'
            f'<w:r><w:t xml:space="preserve">{escape(text)}</w:t></w:r></w:p></w:tc>'
        )

    def row(cells: list[str], heading: bool = False) -> str:
        return f"<w:tr><w:trPr><w:cantSplit/>{'<w:tblHeader/>' * heading}</w:trPr>{''.join(cells)}</w:tr>"

    rows, start, groups = [], 0, []
    for name, span in grid.groups:
        groups.append(cell(name, sum(sizes[start : start + span]), "center", True, bool(name), span))
        start += span
    rows += [row(groups, heading=True)] * bool(groups)
    titles = zip((each.title for each in grid.fields), sizes, sides, strict=True)
    rows.append(row([cell(*each, keep=True, ruled=True) for each in titles], heading=True))
    for number, texts in enumerate(grid.rows, 1):
        keep = number < (count if count <= paper.SHORT_TABLE else 3)
        rows.append(row([cell(*each, keep) for each in zip(texts, sizes, sides, strict=True)]))
    margins = '<w:tblCellMar><w:left w:w="80" w:type="dxa"/><w:right w:w="80" w:type="dxa"/></w:tblCellMar>'
    return (
        f'<w:tbl {nsdecls("w")}><w:tblPr><w:tblW w:w="{sum(sizes)}" w:type="dxa"/><w:jc w:val="center"/>'
        f'<w:tblBorders>{_rule("top", 12)}{_rule("bottom", 12)}</w:tblBorders><w:tblLayout w:type="fixed"/>{margins}'
        f"""</w:tblPr><w:tblGrid>{"".join(f'<w:gridCol w:w="{size}"/>' for size in sizes)}</w:tblGrid>"""
        f"{''.join(rows)}</w:tbl>"
    )
