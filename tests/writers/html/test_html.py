"""The whole page is tried in Chromium: on a phone, by keyboard, without script, and printed."""

import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from helpers import USARRESTS, run
from writers.html.sample_pages import NAMES, VALUES, needs_poppler, plane, save_report, table

from pcacli.blocks import Chart, Link, Provenance, Report, Section
from pcacli.options import DisplayOptions
from pcacli.writers import html

pytestmark = pytest.mark.slow


def test_a_phone_opens_on_the_finding_and_the_main_figure_and_nothing_is_wider(browser):
    browser.open(save_report(), width=390)
    assert browser("seen('.figure .caption')")[0].endswith("On PC2")
    assert browser("box('main p')['bottom']") < browser("box('svg').top") < browser("box('svg').bottom") < 844
    assert browser("document.documentElement.scrollWidth") <= 390
    assert browser("each('.formula').map((e) => e.scrollWidth - e.clientWidth)") == [0, 0]
    assert browser("box('mfrac').height") > 25


def test_without_script_there_is_no_dead_control_and_nothing_is_fetched(browser):
    browser.open(save_report(), script=False)
    assert browser("seen('button, input')") == [] and len(browser("seen('svg')")) == 2
    assert browser("each('b').length") == 0
    asked = [each["request"]["url"] for each in browser.get_events("Network.requestWillBeSent")]
    assert [url for url in asked if not url.startswith("data:")] == [Path("r.html").resolve().as_uri()]


def test_citations_and_contents_lead_to_their_places(browser):
    browser.open(save_report())
    links = browser("each('a[href^=\"#\"]').map((a) => [a.textContent, one(a.hash).textContent])")
    assert [text for text, _ in links[:4]] == ["Summary", "1 Data", "2 Results", "Table\xa02"]
    assert all(target.startswith(text.replace("\xa0", " ")) for text, target in links)


def luminance(colour):
    """This follows the definition in WCAG 2."""
    channels = np.array(re.findall(r"[\d.]+", colour)[:3], float) / 255
    return np.where(channels < 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4) @ [
        0.2126,
        0.7152,
        0.0722,
    ]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_has_contrast(browser, scheme):
    browser.open(save_report(), scheme=scheme)
    paper = luminance(browser("getComputedStyle(document.body).backgroundColor"))
    assert (paper < 0.5) == (scheme == "dark")
    for ink in set(browser("each('p, a, td, th, summary, input').map((e) => getComputedStyle(e).color)")):
        darker, lighter = sorted([luminance(ink), paper])
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5


def test_the_author_the_way_home_and_the_folded_command(browser):
    changes = {"home": Link("All", "index.html"), "provenance": lambda: Provenance("pcacli report <x>")}
    browser.open(save_report(display=DisplayOptions(author="<i>Li"), **changes))
    assert browser("seen('.author')") == ["<i>Li"] and browser("one('.home a').getAttribute('href')") == "index.html"
    assert browser("seen('pre')") == [] and browser("one('.provenance pre').textContent") == "pcacli report <x>"


def test_a_real_report_fits_a_phone(browser):
    run("report", USARRESTS, "--steps", "--composite", "normalized", "-k", "4", "-o", "r.html")
    browser.open("r.html", width=390)
    assert browser("document.documentElement.scrollWidth") <= 390
    assert set(browser("each('.formula').map((e) => e.scrollWidth - e.clientWidth)")) == {0}


def test_a_notebook_gets_the_content_without_the_page_s_controls():
    report = Report("", [Section("", [table("narrow", 2), Chart("scores", "Map", lambda: plane(1))])], list, longest=30)
    text = "".join(html.render_fragment(report))
    assert text.count('<th scope="row"') == 30 and text.count("<svg") == 1
    assert not re.search("<(script|style|details|b>)|data-marks", text)


@needs_poppler
def test_switching_planes_and_sorting_do_not_change_what_is_printed(browser):
    def printed_text():
        return subprocess.check_output(["pdftotext", "-layout", browser.printed(), "-"], text=True)

    browser.open(save_report())
    original = printed_text()
    browser("each('#figure_1 [aria-pressed]')[1].click(); each('#table_1 th button')[1].click()")
    assert printed_text() == original and "On PC2" in original
    assert browser("seen('#table_1 tbody th')")[0] == NAMES[VALUES[:, 0].argmin()]
    assert "PC3" in browser("seen('#figure_1 text')")
