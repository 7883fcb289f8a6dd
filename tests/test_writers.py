"""Each format, read back by another program."""

import html
import io
import json
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import docx
import openpyxl
import pandas as pd
import pytest
from helpers import DATA, SAMPLE, USARRESTS, close, made_up, run, tables
from rich.cells import cell_len

import pcacli
from pcacli.analyses import compose
from pcacli.report.parts import Chart
from pcacli.writers import document, terminal
from pcacli.writers.figures import painting
from pcacli.writers.figures.drawing import draw
from pcacli.writers.figures.marks import SMALL, Words, length

HOSTILE = ["=1+1", "<b>", "a|b", "50%_$x$", "[red]", "a\\b{c}", "&amp;", "*x*"]


@pytest.fixture
def hostile():
    frame = made_up(0, 16, len(HOSTILE)).set_axis(HOSTILE, axis=1)
    frame.set_axis([*HOSTILE, "bell\x07\x1b[2J", *"abcdefg"]).rename_axis("name").to_csv("d.csv")
    return ["report", "d.csv", "--steps", "--clusters", "2", "--composite", "normalized"]


def test_text_stays_text_in_the_terminal(hostile):
    printed = run(*hostile).stdout
    assert all(f"\n{text} " in printed for text in HOSTILE) and "\x1b" not in printed


def test_text_stays_text_in_csv(hostile):
    header, first = run("fit", "d.csv", "-t", "standardized", "--format", "csv").stdout.splitlines()[:2]
    assert header.startswith("label,row,'=1+1,<b>") and first.startswith("'=1+1,2,") and "'-" not in first


def test_text_stays_text_in_excel(hostile):
    run(*hostile, "-o", "r.xlsx")
    book = openpyxl.load_workbook("r.xlsx")
    assert [cell.value for cell in book["scores"]["A"][1:9]] == HOSTILE
    assert not [cell for sheet in book for row in sheet for cell in row if cell.data_type == "f"]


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


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_the_page_in_a_browser(hostile):
    run(*hostile, "-o", "r.html")
    page = Path("r.html").read_text("utf-8")
    assert not re.search(r"(src|href)=\"(?!#|data:)|url\(|@import", page)
    probe = """<script>
    const table = document.querySelector("table");
    const texts = (n) => [...table.tBodies[0].rows].map((r) => r.cells[n].textContent);
    const names = texts(0);
    table.querySelectorAll("th button")[3].click();
    document.body.textContent = JSON.stringify({
      names, sorted: texts(3).map(Number), bold: document.querySelectorAll("b").length,
      links: [...document.querySelectorAll("nav a")]
        .map((a) => a.textContent === document.querySelector(a.hash).textContent),
      hover: [...document.querySelectorAll("svg title")].some((title) => title.textContent.startsWith("<b> (")),
      fraction: document.querySelector("mfrac").getBoundingClientRect().height,
      overflow: document.documentElement.scrollWidth - innerWidth});
    </script>"""
    Path("probe.html").write_text(page.replace("</body>", probe), "utf-8")
    flags = [
        "--headless",
        "--disable-gpu",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
    ]
    flags += [
        "--user-data-dir=profile",
        "--window-size=500,800",
        *["--no-sandbox"] * (hasattr(os, "geteuid") and not os.geteuid()),
    ]
    dom = subprocess.run(
        ["chromium", *flags, "--dump-dom", Path("probe.html").resolve().as_uri()], capture_output=True, timeout=120
    )
    found = json.loads(html.unescape(re.search(r"<body>(.*})", dom.stdout.decode(), re.S)[1]))
    assert found["names"] == HOSTILE and not found["bold"] and found["hover"]
    assert found["sorted"] == sorted(found["sorted"]) and len(found["links"]) > 9 and all(found["links"])
    assert found["fraction"] > 25 and found["overflow"] <= 0


def test_the_workbook_holds_real_numbers_charts_and_the_original_rows():
    run("report", USARRESTS, "-o", "r.xlsx")
    book, expected = openpyxl.load_workbook("r.xlsx"), pcacli.fit(USARRESTS)
    close(pd.read_excel("r.xlsx", "loadings", index_col=0, engine="calamine"), expected["loadings"], 1e-15)
    assert book["variance"]["C2"].number_format == "0.00%" and book["variance"].freeze_panes
    assert book["loadings"].conditional_formatting and len(book["Charts"]._charts) >= 4
    beside = pd.read_excel("r.xlsx", "appended", index_col=0, engine="openpyxl")
    close(beside, pd.read_csv(USARRESTS, index_col=0).join(expected["scores"]))


@pytest.mark.parametrize("rows", [30, 9000])
def test_csv_and_json_carry_full_precision_for_few_rows_and_many(rows):
    frame = made_up(0, rows).rename(lambda n: f"=r{n}").rename(columns={"v0": "label"})
    frame.rename_axis("name").to_csv("d.csv")
    expected = pcacli.fit("d.csv")["standardized"].to_numpy()
    as_csv = pd.read_csv(io.StringIO(run("fit", "d.csv", "-t", "standardized", "--format", "csv").stdout), dtype=str)
    as_json = tables("fit", "d.csv", names=["standardized"])["standardized"]
    for found, label in ((as_csv, "'=r0"), (as_json, "=r0")):
        assert list(found.columns[:3]) == ["label", "row", "label (2)"] and found.label[0] == label
        assert (found.iloc[:, 2:].map(float).to_numpy() == expected).all()


@pytest.mark.parametrize("kind", ["md", "latex"])
def test_a_long_table_differs_only_in_its_padding(hostile, monkeypatch, kind):
    def printed():
        return re.sub(" +|--+", "", run("fit", "d.csv", "-t", "scores", "--format", kind).stdout)

    by_tabulate = printed()
    monkeypatch.setattr(document, "ALIGNED_CELLS", 0)
    assert printed() == by_tabulate


def test_a_csv_file_with_chinese_opens_in_excel():
    run("fit", DATA / "investment.csv", "-t", "loadings", "-t", "variance", "-o", "out/", "--format", "csv")
    assert Path("out/loadings.csv").read_bytes().startswith(b"\xef\xbb\xbfindicator")
    assert Path("out/variance.csv").read_bytes().startswith(b"component")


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


def test_long_tables_are_cut_for_people_and_say_so():
    made_up(0, 2500).to_csv("d.csv")
    run("report", "d.csv", "--composite", "normalized", "-o", "r.html")
    page = Path("r.html").read_text("utf-8")
    assert "The first 60 of 2,500 are shown; -t ranking" in page and "A random 2,000 of the 2,500 rows" in page
    ranks = [line.split()[-1] for line in run("report", "d.csv", "-t", "ranking").stdout.splitlines()[3:-1]]
    assert ranks == [str(rank) for rank in range(1, 2501)]


def test_the_command_in_a_report_repeats_it():
    shutil.copy(SAMPLE, "my data.xlsx")
    first = run(
        "report",
        "my data.xlsx",
        "--cols",
        "3:",
        "--like",
        "matlab",
        "--correlation",
        "--best",
        "Seed=200:300",
        "--steps",
    ).stdout
    assert run(*shlex.split(first.splitlines()[-1])[1:]).stdout == first


def test_labels_in_figures_do_not_overlap():
    study = pcacli.fit(made_up(1, 50, 30, rank=3).rename(lambda n: f"Region {n}"))._study
    for chart in (
        each for each in compose.whole(study).blocks() if isinstance(each, Chart) and each.id in ("scores", "circle")
    ):
        words = [mark for mark in draw(chart.plot()).marks if isinstance(mark, Words) and mark.text[:1] in ("R", "v")]
        assert len(words) >= 30
        for place, one in enumerate(words):
            for other in words[:place]:
                apart = abs(one.at[0] - other.at[0]) >= (length(one.text) + length(other.text)) / 2 - 1e-6
                assert apart or abs(one.at[1] - other.at[1]) >= SMALL


@pytest.mark.parametrize(("kind", "start"), [("png", b"\x89PNG"), ("svg", b"<svg"), ("pdf", b"%PDF")])
def test_figures_are_saved(kind, start):
    printed = run("report", USARRESTS, "--cols", "2:3", "--figures", "f", "--figure-format", kind).stdout
    assert Path(f"f/geometry.{kind}").read_bytes().startswith(start) and "θ = 45.0°" in printed


def test_without_a_chinese_font_the_user_is_told_what_to_install(monkeypatch):
    monkeypatch.setattr(painting, "_families", lambda: iter(["DejaVu Sans"]))
    assert "fonts-noto-cjk" in run("report", DATA / "investment.csv", "-o", "r.md").stderr
    assert "fonts-noto-cjk" not in run("report", DATA / "investment.csv", "-o", "r.html").stderr
