"""Word documents, read back by python-docx."""

import re
import shutil
import subprocess

import docx
import numpy as np
import pytest
from writers.papers import CHECKSUM, COMMAND, HOSTILE, chart, citing, report, save, table

from pcacli.blocks import Section, Text
from pcacli.blocks.formulas import linear, name
from pcacli.blocks.plots import Axis, Plot, Series
from pcacli.i18n import use_language
from pcacli.options import DisplayOptions
from pcacli.writers.figures import render_chart


def saved(*blocks, **more):
    save(report(*blocks, **more), "r.docx")
    return docx.Document("r.docx")


def in_style(document, style):
    return [each.text for each in document.paragraphs if each.style.name == style]


def test_text_stays_text():
    document = saved(
        table(names=HOSTILE, titles=HOSTILE), Text(*HOSTILE), linear("y", [1], [name("a<b")]), author="<&>"
    )
    assert [row.cells[0].text for row in document.tables[0].rows[1:]] == HOSTILE
    assert " ".join(HOSTILE) in in_style(document, "Body Text") and in_style(document, "Author") == ["<&>"]
    assert "a<b" in document.element.xpath("//m:oMath//m:t/text()")


@pytest.mark.parametrize(("language", "word"), [("en", "Table"), ("zh", "表")])
def test_a_citation_is_a_field_that_points_at_its_caption(language, word):
    with use_language(language):
        document = saved(Text(citing("long"), citing("b")), table("a"), table("long", 99, 9), table("b"))
    fields = [each.split() for each in document.element.xpath("//w:instrText/text()")]
    marked = {
        mark: "".join(document.element.xpath(f"//w:p[w:bookmarkStart/@w:name='{mark}']//w:t/text()"))
        for mark in document.element.xpath("//w:bookmarkStart/@w:name")
    }
    cited = [marked[field[1]].replace(".", "").split() for field in fields if field[0] == "REF"]
    assert cited == [[word, "A1", "Long"], [word, "2", "B"]]
    assert [field[1] for field in fields if field[0] == "SEQ"] == [word, word, f"{word}A"]


def test_the_tool_is_named_in_the_properties_alone():
    document = saved(table(), author="A. Student")
    about = document.core_properties
    assert (about.title, about.author, about.comments) == ("A study", "A. Student", f"{COMMAND}\n{CHECKSUM}")
    assert "pcacli" not in document.element.xml


def test_it_is_a_current_document_with_chinese_as_its_east_asian_language():
    document = saved(Text("Said."))
    assert document.settings.element.xpath("//w:compatSetting[@w:name='compatibilityMode']/@w:val") == ["15"]
    assert document.styles.element.xpath("//w:lang/@w:eastAsia") == ["zh-CN"]


def test_word_numbers_the_headings_but_not_the_summary():
    document = saved(Text("Said."))
    summary, results = (each for each in document.paragraphs if each.style.name == "Heading 1")
    assert results.text == "Results" and results.style.element.xpath(".//w:numId/@w:val") == ["1"]
    assert (summary._p.xpath(".//w:numId/@w:val"), results._p.xpath(".//w:numId")) == (["0"], [])


def test_symbols_have_real_subscripts_and_italics():
    runs = saved(Text("F₁ has p < 0.001")).paragraphs[-1].runs
    assert [each.text for each in runs if each.italic] == ["F", "p"]
    assert [each.text for each in runs if each.font.subscript] == ["1"]


def test_a_small_table_stays_whole_and_a_long_one_repeats_its_heading():
    small, long = saved(table("small", 25, note="Noted."), table("long", 26)).tables

    def kept(table):
        return [bool(row.cells[0].paragraphs[0].paragraph_format.keep_with_next) for row in table.rows]

    assert all(kept(small)) and not any(kept(long)[3:-3])
    assert [bool(row._tr.xpath(".//w:tblHeader")) for row in long.rows[:2]] == [True, False]


def test_a_wide_table_continues():
    document = saved(table(width=20))
    assert [cell.text for each in document.tables for cell in each.rows[0].cells[1:]] == [
        f"PC{n + 1}" for n in range(20)
    ]
    assert in_style(document, "Table Continued") == ["Table\u00a01 (continued)"]


def test_a_figure_has_its_own_size_and_its_note():
    document = saved(figure := chart(note="Each point is a row."))
    assert document.inline_shapes[0].width.inches == pytest.approx(
        render_chart(figure, "png", DisplayOptions(), []).width, abs=0.01
    )
    assert in_style(document, "Note") == ["Note. Each point is a row."]


def test_a_figure_that_does_not_fit_its_page_stays_in_its_section():
    tall = chart("tall", Plot(Axis(), Axis(categories=["a"] * 40), [Series("bars", np.ones(40), np.arange(40.0))]))
    document = saved(chart(), tall, sections=[Section("Conclusion", [Text("The end.")])])
    assert [each.text for each in document.paragraphs[-3:]] == ["Figure\u00a02. Tall", "Conclusion", "The end."]


def test_the_names_in_an_index_are_links():
    document = saved(table(rows=2, links=["一月 #1.docx", ""]))
    assert ' HYPERLINK "一月%20%231.docx" ' in document.element.xpath("//w:instrText/text()")


@pytest.mark.slow
@pytest.mark.skipif(not (shutil.which("soffice") and shutil.which("pdftotext")), reason="needs LibreOffice")
def test_no_line_breaks_inside_a_chinese_citation(tmp_path):
    with use_language("zh"):
        saved(*(Text("字" * length, citing("loadings")) for length in range(28, 40)), table())
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(["soffice", profile, "--headless", "--convert-to", "pdf", "r.docx"], check=True, capture_output=True)
    text = subprocess.check_output(["pdftotext", "-layout", "r.pdf", "-"], encoding="utf-8")
    assert len(re.findall(r"表[^\S\n]*1", text)) == 13 and not re.search(r"表\s*\n", text)
