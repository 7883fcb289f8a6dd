"""Each format, read back by another program."""

import html
import re
import shutil
import subprocess
from pathlib import Path

import docx
import pytest
from helpers import DATA, run
from rich.cells import cell_len

import pcacli
from pcacli.analyses import compose
from pcacli.writers import terminal

HOSTILE = ["=1+1", "<b>", "a|b", "50%_$x$", "[red]", "a\\b{c}", "&amp;", "*x*"]


def test_text_stays_text_in_the_terminal(hostile):
    printed = run(*hostile).stdout
    assert all(f"\n{text} " in printed for text in HOSTILE) and "\x1b" not in printed


def test_text_stays_text_in_word(hostile):
    run(*hostile, "-o", "r.docx")
    word = docx.Document("r.docx")
    assert [row.cells[0].text for row in word.tables[0].rows[1:]] == HOSTILE
    assert len(word.inline_shapes) >= 8 and len(word.element.xpath("//m:oMath")) >= 10
    assert sum(paragraph.style.name == "Heading 1" for paragraph in word.paragraphs) >= 9


def test_text_stays_text_in_markdown(hostile):
    from markdown_it import MarkdownIt

    run(*hostile, "-o", "my report.md")
    page = MarkdownIt().enable("table").render(Path("my report.md").read_text("utf-8"))
    assert all(f">{html.escape(text, quote=False)}</td>" in page for text in HOSTILE)
    pictures = re.findall('<img src="(.*?)"', page)
    assert len(pictures) >= 8 and all(Path(each.replace("%20", " ")).is_file() for each in pictures)


@pytest.mark.skipif(not (shutil.which("xelatex") and shutil.which("pdftotext")), reason="needs XeLaTeX and pdftotext")
@pytest.mark.parametrize("language", ["en", "zh"])
def test_latex_compiles_and_text_stays_text(hostile, language):
    run(*hostile, "--lang", language, "--like", "spss", "-o", "r.tex")
    done = subprocess.run(["xelatex", "-interaction=nonstopmode", "r.tex"], capture_output=True, errors="replace")
    assert done.returncode == 0, done.stdout[-2000:]
    printed = subprocess.check_output(["pdftotext", "r.pdf", "-"], encoding="utf-8")
    assert all(text in printed for text in HOSTILE)


@pytest.mark.parametrize("width", [30, 47, 80])
@pytest.mark.parametrize("like", [None, "spss"])
def test_a_narrow_terminal_loses_no_digit(width, like):
    report = compose.of_tables(
        pcacli.fit(DATA / "investment.csv", keep=4, like=like)._study, ["correlation", "variance", "loadings"]
    )
    narrow, whole = ([text for text, _ in terminal.lines(report, each)] for each in (width, 10_000))
    assert max(map(cell_len, narrow)) <= width
    assert sorted(re.findall(r"-?\d+\.\d+", "\n".join(narrow))) == sorted(re.findall(r"-?\d+\.\d+", "\n".join(whole)))


def test_chinese_names_line_up():
    assert (
        len({cell_len(line) for line in run("fit", DATA / "investment.csv", "-t", "describe").stdout.splitlines()[1:]})
        == 1
    )
