"""The page as its reader meets it: in Chromium, on a phone, by keyboard, without script, and printed."""

import base64
import io
import re
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import openpyxl
import pytest
from helpers import USARRESTS, run
from PIL import Image

from pcacli.blocks import Chart, Column, Link, Provenance, Report, Section, Table, Text
from pcacli.blocks.formulas import formula, linear, name
from pcacli.blocks.plots import Axis, Plane, Plot, Series
from pcacli.i18n import Reference, phrase
from pcacli.options import DisplayOptions
from pcacli.writers import html
from pcacli.writers.destination import Destination

NAMES = ["Virginia", "West Virginia", "=1+1", "<b>x</b>", "it's $5 or $6", *(f"unit{n}z" for n in range(115))]
VALUES = np.random.default_rng(0).normal(size=(len(NAMES), 17))
pytestmark = pytest.mark.slow
needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")


def table(key, width, names=NAMES, values=VALUES):
    columns = [Column("label", "Name", "text"), *(Column(f"c{n}", f"Heading{n}x") for n in range(width))]
    return Table(key, f"The {key}", columns, lambda: [[np.array(names, object), *values.T[:width]]], of_rows=True)


def plane(up):
    series = Series("points", VALUES[:, 0], VALUES[:, up], labels=NAMES, named=[3, 4])
    return Plot(Axis("PC1"), Axis(f"PC{up + 1}"), [series])


def saved(**changes):
    planes = [Plane(f"PC1–PC{up + 1}", f"On PC{up + 1}", lambda up=up: plane(up)) for up in (1, 2)]
    bars = Series("bars", VALUES[:9, 0], np.arange(9.0), labels=NAMES[:9])
    results = [
        Text(phrase("aside", text=Reference("table", "wide"))),
        Chart("ranking", "Bars", lambda: Plot(Axis("x"), Axis(categories=NAMES[:9]), [bars])),
        Chart("scores", "On PC2", lambda: plane(1)._replace(planes=planes), "What is drawn."),
        table("narrow", 2),
        table("wide", 17),
        linear(name("F"), VALUES[0], [name(f"indicator{n}") for n in range(17)]),
        formula(r"r_{jk} = \frac{1}{n − 1}\sum{i = 1}{n}{z_{ij} z_{ik}}, j = 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12"),
    ]
    sections = [
        Section("Summary", [Text("The finding.")]),
        Section("Data", [Text("Rows.")]),
        Section("Results", results),
    ]
    report = Report("A title", sections, list, key_charts=["scores"], longest=30)
    with Path("r.html").open("wb") as stream:
        html.write(replace(report, **changes), Destination(stream, "html", True))
    return "r.html"


def with_only(*blocks):
    return saved(sections=[Section("", blocks)])


def test_a_phone_opens_on_the_finding_and_the_main_figure_and_nothing_is_wider(browser):
    browser.open(saved(), width=390)
    assert browser("seen('.figure .caption')")[0].endswith("On PC2")
    assert browser("box('main p')['bottom']") < browser("box('svg').top") < browser("box('svg').bottom") < 844
    assert browser("document.documentElement.scrollWidth") <= 390
    assert browser("each('.formula').map((e) => e.scrollWidth - e.clientWidth)") == [0, 0]
    assert browser("box('mfrac').height") > 25


def test_a_wide_table_uses_the_desktop_and_keeps_its_names_in_view(browser):
    browser.open(saved())
    assert browser("box('#table_2 .scroll').width") > 1.3 * browser("box('main p').width")
    browser.open("r.html", width=390)
    browser.settle()
    assert browser("each('.scroll.more-to-right').map((e) => [e.parentNode.id, e.tabIndex])") == [["table_2", 0]]
    browser("one('#table_2 .scroll').scrollLeft = 600")
    assert 0 <= browser("box('#table_2 tbody th').left") < 20 and browser("box('#table_2 tbody td').left") < 0


@pytest.mark.parametrize("script", [True, False])
def test_every_row_is_there_behind_show_all(browser, script):
    browser.open(saved(), script=script)
    assert browser("seen('#table_1 tbody th')") == NAMES[:15]
    browser("one('#table_1 summary').focus()")
    browser.press("Enter")
    assert browser("seen('#table_1 tbody th')") == NAMES


def test_without_script_there_is_no_dead_control_and_nothing_is_fetched(browser):
    browser.open(saved(), script=False)
    assert browser("seen('button, input')") == [] and len(browser("seen('svg')")) == 2
    assert browser("each('b').length") == 0
    asked = [each["request"]["url"] for each in browser.heard("Network.requestWillBeSent")]
    assert [url for url in asked if not url.startswith("data:")] == [Path("r.html").resolve().as_uri()]


def test_sorting_by_keyboard_finds_the_true_top_of_a_folded_table(browser):
    browser.open(saved())
    browser("each('#table_1 th button')[0].focus()")
    for key in ("Tab", "Enter"):
        browser.press(key)
    assert browser("seen('#table_1 tbody th')")[:3] == [NAMES[n] for n in VALUES[:, 0].argsort()[:3]]
    browser.press("Enter")
    assert browser("seen('#table_1 tbody th')")[0] == NAMES[VALUES[:, 0].argmax()]


def test_a_cut_table_says_so_and_cannot_be_sorted(browser):
    long = table("long", 1, [f"n{n}" for n in range(5001)], np.arange(5001.0)[:, None])
    browser.open(with_only(long))
    assert browser("each('tbody tr').length") == 5000 and "5,001" in browser("one('.note').textContent")
    assert browser("each('th button').length") == 0


def test_the_search_finds_a_row_in_every_table_and_lights_it_in_every_figure(browser):
    browser.open(saved())
    browser.press("Tab")
    browser.ask("Input.insertText", text="virginia")
    assert browser("seen('tr.found th')") == ["Virginia", "Virginia"]
    assert browser("each('figure').map((e) => e.querySelectorAll('circle.lit').length)") == [1, 1, 1]
    browser("one('input').select()")
    browser.ask("Input.insertText", text="unit99")
    browser.press("Enter")
    assert browser("seen('tr.found th')") == ["unit99z", "unit99z"]  # though it was folded away
    assert 0 < browser("box('tr.current').top") < 844


def test_a_tap_a_hover_or_an_arrow_key_names_the_point_that_matplotlib_drew(browser):
    browser.open(saved())
    marks = f"[...each('figure svg g')].find((g) => g.querySelectorAll(':scope > use').length === {len(NAMES)})"
    for event, mark in (("mouseMoved", 3), ("mousePressed", 4)):
        at = browser(f"{marks}.children[{mark}].getBoundingClientRect().toJSON()")
        x, y = at["x"] + at["width"] / 2, at["y"] + at["height"] / 2
        browser.ask("Input.dispatchMouseEvent", type=event, x=x, y=y, button="left", clickCount=1)
        assert browser("seen('.tip')")[0].startswith(f"{NAMES[mark]}\n")
    browser.ask("Input.dispatchMouseEvent", type="mouseReleased", x=x, y=y, button="left", clickCount=1)
    browser("one('figure').focus()")
    browser.press("ArrowRight")
    assert browser("seen('.tip')")[0].startswith("Virginia\n")


def test_switching_planes_changes_the_figure_and_its_caption(browser):
    browser.open(saved())
    assert "PC3" not in browser("seen('#figure_1 text')")
    browser("each('#figure_1 [aria-pressed]')[1].click()")
    assert "PC3" in browser("seen('#figure_1 text')")
    assert [text[-6:] for text in browser("seen('#figure_1 .caption')")] == ["On PC3"]
    ids = browser("each('[id]').map((e) => e.id)")
    assert len(ids) == len(set(ids))


def test_a_figure_is_saved_as_png_and_svg(browser):
    browser.open(saved())
    png, svg = (
        browser(f"""new Promise((done) => {{
            HTMLAnchorElement.prototype.click = function () {{ done([this.download, this.href]); }};
            each('#figure_1 > .tools:last-child button')[{place}].click();
        }})""")
        for place in (0, 1)
    )
    image = Image.open(io.BytesIO(base64.b64decode(png[1].partition(",")[2])))
    assert (
        png[0] == "scores.png"
        and image.width == 1500
        and (0, 114, 178) in map(tuple, np.array(image)[::3, ::3, :3].reshape(-1, 3))
    )
    texts = ElementTree.fromstring(browser(f"decodeURIComponent({svg[1].partition(',')[2]!r})")).itertext()
    assert svg[0] == "scores.svg" and {"PC2", "<b>x</b>", "it's $5 or $6"} <= set(texts)


def test_a_copied_table_is_whole_and_pastes_as_numbers_and_text(browser):
    browser.open(saved())
    copied = copy_first_table(browser, "text/plain")
    head, *rows = (line.split("\t") for line in copied.split("\n"))
    assert head == ["Name", "Heading0x", "Heading1x"] and rows[2][0] == "'=1+1"
    np.testing.assert_allclose(np.array(rows)[:, 1:].astype(float), VALUES[:, :2], atol=6e-5)


def test_citations_and_contents_lead_to_their_places(browser):
    browser.open(saved())
    links = browser("each('a[href^=\"#\"]').map((a) => [a.textContent, one(a.hash).textContent])")
    assert [text for text, _ in links[:4]] == ["Summary", "1 Data", "2 Results", "Table\xa02"]
    assert all(target.startswith(text.replace("\xa0", " ")) for text, target in links)


def luminance(colour):
    """By WCAG 2's definition."""
    channels = np.array(re.findall(r"[\d.]+", colour)[:3], float) / 255
    return np.where(channels < 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4) @ [
        0.2126,
        0.7152,
        0.0722,
    ]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_has_contrast(browser, scheme):
    browser.open(saved(), scheme=scheme)
    paper = luminance(browser("getComputedStyle(document.body).backgroundColor"))
    assert (paper < 0.5) == (scheme == "dark")
    for ink in set(browser("each('p, a, td, th, summary, input').map((e) => getComputedStyle(e).color)")):
        darker, lighter = sorted([luminance(ink), paper])
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5


def words_of(pdf):
    """For each page, each word with its height."""
    found = subprocess.run(["pdftotext", "-bbox", pdf, "-"], capture_output=True, text=True, check=True).stdout
    word = r'yMin="([\d.]+)" xMax="[\d.]+" yMax="([\d.]+)">(.*?)<'
    return [
        {text: float(end) - float(top) for top, end, text in re.findall(word, each)}
        for each in found.split("<page")[1:]
    ]


@needs_poppler
@pytest.mark.parametrize("script", [True, False])
def test_printed_it_loses_no_column_repeats_its_headings_and_keeps_its_type_size(browser, script):
    browser.open(with_only(table("narrow", 2)), script=script)
    usual = words_of(browser.printed())[0]["Virginia"]
    browser.open(with_only(table("wide", 17)), script=script)
    pages = words_of(browser.printed())
    words = {word for each in pages for word in each}
    assert {f"Heading{n}x" for n in range(17)} <= words
    assert {f"{value:.4f}".replace("-", "−") for value in VALUES[-1]} <= words
    assert len(pages) > 3 and all("Name" in each for each in pages)
    assert pages[0]["Virginia"] == pytest.approx(usual, abs=0.01)


def test_an_index_links_its_names_and_shows_a_whole_reason(browser):
    reason = "Cell B7 holds something that is no number, " * 5
    columns = [Column("source", "File", "text"), Column("status", "Status", "text")]
    texts = [np.array(["a #1.csv", "bad.csv"], object), np.array(["OK", reason], object)]
    browser.open(with_only(Table("index", "Index", columns, lambda: [texts], links=["a #1.html", ""])), width=390)
    assert browser("each('tbody a').map((a) => [a.textContent, a.getAttribute('href')])") == [
        ["a #1.csv", "a%20%231.html"]
    ]
    assert browser("seen('tbody td')")[1] == reason and browser("box('table').right") <= 390


def test_the_author_the_way_home_and_the_folded_command(browser):
    changes = {"home": Link("All", "index.html"), "provenance": lambda: Provenance("pcacli report <x>")}
    browser.open(saved(display=DisplayOptions(author="<i>Li"), **changes))
    assert browser("seen('.author')") == ["<i>Li"] and browser("one('.home a').getAttribute('href')") == "index.html"
    assert browser("seen('pre')") == [] and browser("one('.provenance pre').textContent") == "pcacli report <x>"


def test_a_real_report_fits_a_phone(browser):
    run("report", USARRESTS, "--steps", "--composite", "normalized", "-k", "4", "-o", "r.html")
    browser.open("r.html", width=390)
    assert browser("document.documentElement.scrollWidth") <= 390
    assert set(browser("each('.formula').map((e) => e.scrollWidth - e.clientWidth)")) == {0}


def test_a_notebook_gets_the_content_without_the_page_s_controls():
    report = Report("", [Section("", [table("narrow", 2), Chart("scores", "Map", lambda: plane(1))])], list, longest=30)
    text = "".join(html.body(report))
    assert text.count('<th scope="row"') == 30 and text.count("<svg") == 1
    assert not re.search("<(script|style|details|b>)|data-marks", text)


def search(browser, text):
    browser("one('input').select()")
    browser.ask("Input.insertText", text=text)
    browser.press("Enter")
    browser.settle()
    return browser("one('output').value")


def copy_first_table(browser, media_type):
    return browser(f"""new Promise((done) => {{
        addEventListener("copy", (event) => done(event.clipboardData.getData("{media_type}")));
        one('.table .tools button').click();
    }})""")


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_copied_labels_that_look_like_numbers_stay_text_in_a_spreadsheet(browser, tmp_path):
    names = ["000006", "1E5", "2024-01-02", "12345678901234567890"]
    browser.open(with_only(table("codes", 1, names, np.array([[1.5], [-2], [0.25], [0]]))))
    Path("copied.html").write_text(copied := copy_first_table(browser, "text/html"))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    convert = ["--headless", "--infilter=HTML (StarCalc)", "--convert-to", "xlsx", "copied.html"]
    subprocess.run(["soffice", profile, *convert], check=True, capture_output=True)
    rows = list(openpyxl.load_workbook("copied.xlsx").active.values)
    assert rows[1:] == list(zip(names, [1.5, -2, 0.25, 0], strict=True))
    # Excel takes the Text format from this style.
    assert re.findall(r"""<td style="mso-number-format:'\\@'"[^>]*>(.*?)<""", copied) == ["Name", "Heading0x", *names]


@needs_poppler
def test_switching_planes_and_sorting_do_not_change_what_is_printed(browser):
    def printed_text():
        return subprocess.check_output(["pdftotext", "-layout", browser.printed(), "-"], text=True)

    browser.open(saved())
    original = printed_text()
    browser("each('#figure_1 [aria-pressed]')[1].click(); each('#table_1 th button')[1].click()")
    assert printed_text() == original and "On PC2" in original
    assert browser("seen('#table_1 tbody th')")[0] == NAMES[VALUES[:, 0].argmin()]
    assert "PC3" in browser("seen('#figure_1 text')")


@pytest.mark.parametrize("is_open", [False, True])
@pytest.mark.parametrize("n_columns", [2, 17])
def test_the_headings_are_on_the_screen_when_the_search_goes_to_a_row(browser, n_columns, is_open):
    browser.open(with_only(table("long", n_columns)), width=390)
    browser.ask("Emulation.setDeviceMetricsOverride", width=390, height=500, deviceScaleFactor=1, mobile=False)
    browser(f"one('.more').open = {str(is_open).lower()}")
    search(browser, "unit99z")
    bar, headings, row = (browser(f"box('{selector}')") for selector in ("search", "thead", "tr.current"))
    assert headings["top"] == pytest.approx(bar["bottom"], abs=1)
    assert headings["bottom"] <= row["top"] < row["bottom"] <= 500


def test_show_all_leaves_no_row_to_scroll_to_inside_a_box(browser):
    browser.open(saved(), width=390)
    browser("each('.more summary').forEach((e) => e.click())")
    assert browser("each('.scroll').map((e) => e.scrollHeight - e.clientHeight)") == [0, 0]
    assert browser("box('#table_2 .scroll').height") > 20 * len(NAMES)


@pytest.mark.parametrize("name", ["unit99z", "Setosa"], ids=["point", "legend"])
def test_the_search_goes_to_a_name_that_is_only_in_a_figure(browser, name):
    plot = plane(1)._replace(series=[plane(1).series[0]._replace(name="Setosa")])
    others = table("others", 1, [f"n{n}" for n in range(40)], VALUES[:40])
    browser.open(with_only(others, Chart("scores", "Map", lambda: plot)))
    assert browser("box('svg').top") > 844
    assert search(browser, name).startswith("Found only in a figure")
    assert 0 < browser("box('svg .current').top") < 844
    assert search(browser, "nobody") == "Not found" and browser("each('.lit, .match').length") == 0


def test_the_search_says_that_a_name_may_be_beyond_the_cut(browser):
    browser.open(with_only(table("long", 1, [f"n{n}" for n in range(5001)], np.arange(5001.0)[:, None])), width=390)
    assert "cut from a long table" in search(browser, "n5000")
    assert browser("document.documentElement.scrollWidth") <= 390


@pytest.mark.parametrize("script", [True, False])
def test_on_a_phone_the_text_of_figures_is_legible_and_the_held_column_has_an_edge(browser, script):
    crowded = plane(1)._replace(series=[plane(1).series[0]._replace(named=range(40))])
    browser.open(with_only(Chart("scores", "Map", lambda: crowded), table("wide", 17)), width=360, script=script)
    pixels = "parseFloat(getComputedStyle(e).fontSize) * one('svg').getScreenCTM().a"
    assert min(browser(f"each('svg text').map((e) => {pixels})")) > 8.4
    assert browser("document.documentElement.scrollWidth") <= 360
    browser("one('.scroll').scrollLeft = 100")
    cell = browser("box('tbody th')")
    edge = browser.screenshot().crop([round(cell[side]) for side in ("left", "top", "right", "bottom")])
    assert np.array(edge.convert("L")).max(axis=0)[-2:].min() < 160  # One column of pixels is dark from top to bottom.
