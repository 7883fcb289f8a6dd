"""Markdown, read back by markdown-it."""

import html
import re
from pathlib import Path

from markdown_it import MarkdownIt
from writers.papers import CHECKSUM, HOSTILE, chart, citing, report, save, table

from pcacli.blocks import Provenance, Text


def rendered(*blocks, **more):
    save(report(*blocks, **more), "r.md")
    return MarkdownIt().enable("table").render(Path("r.md").read_text("utf-8"))


def test_text_stays_text():
    page = rendered(table(names=HOSTILE), Text("1. <b>"), author="# *Me*")
    assert all(f">{html.escape(text, quote=False)}</td>" in page for text in HOSTILE)
    assert "<p>1. &lt;b&gt;</p>" in page and "<p># *Me*</p>" in page


def test_citations_figures_and_links_lead_somewhere():
    page = rendered(Text(citing("index"), citing("scores", "figure")), table("index", 1, links=["a b.md"]), chart())
    assert re.findall('href="#(.*?)"', page) == re.findall('<a id="(.*?)"', page) == ["table_1", "figure_1"]
    assert Path(re.search('<img src="(.*?)"', page)[1]).is_file() and '<a href="a%20b.md">row0</a>' in page


def test_a_long_table_keeps_every_row_and_its_alignment():
    page = rendered(table(rows=5002, width=1), title="", longest=None)
    assert re.findall(r'<td style="text-align:left">row(\d+)<', page) == list(map(str, range(5002)))
    assert page.count('<td style="text-align:right">') == 5002


def test_the_provenance_stays_inside_its_comment():
    page = rendered(table(), provenance=lambda: Provenance("pcacli report 'a-->b.csv'", [CHECKSUM]))
    assert CHECKSUM in page and not re.search("pcacli|csv|SHA", re.sub("<!--.*?-->", "", page, flags=re.S))
