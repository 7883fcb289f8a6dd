"""A Word template gives a report its look, and nothing else."""

import re
import zipfile
from pathlib import Path

import docx
import pytest
from docx.enum.section import WD_ORIENT
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Cm, Pt
from helpers import USARRESTS, refusal
from writers.papers import chart, report, save, table

from pcacli.blocks import Text
from pcacli.options import DisplayOptions
from pcacli.writers.figures import render_chart


def saved(*blocks, **more):
    save(report(*blocks, **more), "r.docx")
    return docx.Document("r.docx")


def in_style(document, style):
    return [each.text for each in document.paragraphs if each.style.name == style]


def everything(file="r.docx"):
    with zipfile.ZipFile(file) as archive:
        return b"".join(map(archive.read, archive.namelist())).decode(errors="replace")


@pytest.fixture
def template():
    """A cover and a main section on a small page, which takes its header from the cover."""
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Faculty of Science"
    document.core_properties.keywords = "Secret keyword"
    cover = document.add_paragraph("Secret cover")
    Path("logo.png").write_bytes(render_chart(chart(), "png", DisplayOptions(dpi=30), []).content)
    document.add_picture("logo.png")
    if hasattr(document, "add_comment"):
        document.add_comment(cover.runs, "Secret comment")
    main = document.add_section()
    main.orientation, main.page_width, main.left_margin, main.right_margin = WD_ORIENT.PORTRAIT, Cm(14), Cm(2), Cm(2)
    heading = document.styles["Heading 1"]
    heading.font.size, heading.style_id = Pt(21), "1"  # as Word in Chinese saves it
    document.save("t.docx")
    return "t.docx"


def test_a_template_gives_its_look_and_none_of_its_words(template):
    document = saved(table(width=8), chart(), template=template)
    assert document.sections[0].header.paragraphs[0].text == "Faculty of Science"
    assert (
        in_style(document, "Heading 1") == ["Summary", "1 Results"] and document.styles["Heading 1"].font.size.pt == 21
    )
    assert "Secret" not in everything() and len(document.part.package.image_parts) == 1
    assert document.core_properties.title == "A study"
    assert document.settings.element.xpath("//w:compatSetting[@w:name='compatibilityMode']/@w:val") == ["15"]


def test_tables_and_figures_fit_a_template(template):
    document = saved(table(width=8), chart(), template=template)
    widths = [sum(column.width for column in each.columns) for each in document.tables]
    assert len(widths) == 2 and all(Cm(9.9) < width <= Cm(10.01) for width in widths)
    assert document.inline_shapes[0].width <= Cm(10.01)


def test_a_template_that_numbers_its_headings_is_left_to(template):
    saved(Text("Secret."))
    Path("r.docx").replace(template)
    assert in_style(saved(Text("Said."), template=template), "Heading 1") == ["Summary", "Results"]


def test_a_dotx_is_a_template_too(template):
    with zipfile.ZipFile(template) as old, zipfile.ZipFile("t.dotx", "w") as new:
        for entry in old.namelist():
            new.writestr(entry, re.sub(rb"document\.main\+xml", b"template.main+xml", old.read(entry)))
    assert saved(table(), template="t.dotx").sections[0].header.paragraphs[0].text == "Faculty of Science"


@pytest.mark.parametrize("kind", ["absent", "text", "workbook"])
def test_a_bad_template_is_named(kind):
    if kind == "text":
        Path("t.docx").write_text("Dear reader")
    if kind == "workbook":
        save(report(table()), "t.docx", "xlsx")
    assert "t.docx" in refusal("report", USARRESTS, "--template", "t.docx", "-o", "r.docx")
    assert not Path("r.docx").exists()


def elements(xml):
    return list(parse_xml(f"<w:p {nsdecls('w', 'r')}>{xml}</w:p>"))


def header_from_template(xml):
    """Return the header of a report whose template has this XML in its header."""
    template = docx.Document()
    template.sections[0].header.paragraphs[0]._p.extend(elements(xml))
    template.save("t.docx")
    return saved(Text("Said."), template="t.docx").sections[0].header.paragraphs[0]


def test_a_template_passes_on_no_lock_prompt_or_private_setting():
    template = docx.Document()
    link = template.part._settings_part.relate_to("file:///C:/Secret.dotm", "attachedTemplate", is_external=True)
    names = ["documentProtection", "writeProtection", "trackRevisions", "updateFields", "mailMerge"]
    extra = f'<w:attachedTemplate r:id="{link}"/><w:docVars><w:docVar w:name="a" w:val="Secret"/></w:docVars>'
    template.settings.element.extend(elements("".join(f"<w:{name}/>" for name in [*names, "mirrorMargins"]) + extra))
    template.save("t.docx")
    saved(Text("Said."), template="t.docx")
    assert [name for name in [*names, "Secret", "mirrorMargins"] if name in everything()] == ["mirrorMargins"]


def test_tracked_changes_in_a_header_are_accepted():
    header = header_from_template(
        '<w:del w:id="1" w:author="Secret"><w:r><w:delText>Secret</w:delText></w:r></w:del>'
        '<w:ins w:id="2" w:author="Secret"><w:r><w:t>New</w:t></w:r></w:ins>'
        '<w:r><w:rPr><w:b/><w:rPrChange w:id="3" w:author="Secret"><w:rPr/></w:rPrChange></w:rPr><w:t>er</w:t></w:r>'
    )
    assert header.text == "Newer" and header.runs[1].bold and "Secret" not in everything()


@pytest.mark.parametrize(
    ("instruction", "stays_live"),
    [
        ('DOCPROPERTY  "Course" \\* MERGEFORMAT', False),
        ('DOCPROPERTY "Title page"', False),
        ("REF cover", False),
        ("DOCPROPERTY  Title  \\* MERGEFORMAT", True),
        ("STYLEREF 1", True),
        ("PAGE", True),
    ],
)
def test_a_header_field_becomes_text_if_its_source_is_dropped(instruction, stays_live):
    begin, separate, end = (f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end"))
    code = "".join(f"<w:r><w:instrText>{part}</w:instrText></w:r>" for part in (instruction[:3], instruction[3:]))
    shown = "<w:r><w:t>Shown</w:t></w:r>"
    simple = f"<w:fldSimple w:instr='{instruction}'>{shown}</w:fldSimple>"
    header = header_from_template(begin + code + separate + shown + end + simple)._p
    assert header.xpath(".//w:t/text()") == ["Shown", "Shown"]
    assert len(header.xpath(".//w:fldChar | .//w:instrText | .//w:fldSimple")) == (6 if stays_live else 0)


def test_our_styles_take_no_id_or_name_that_a_template_has():
    template = docx.Document()
    template.styles.add_style("TableText", WD_STYLE_TYPE.PARAGRAPH)
    template.styles.add_style("Note", WD_STYLE_TYPE.CHARACTER)
    template.save("t.docx")
    document = saved(table(note="Noted."), template="t.docx")
    for path in ("w:style/@w:styleId", "w:style/w:name/@w:val"):
        values = document.styles.element.xpath(path)
        assert len(values) == len(set(values))
    assert document.tables[0].cell(1, 1).paragraphs[0].style.name == "Table Text"
    assert document.paragraphs[-1].style.font.size.pt == 9
