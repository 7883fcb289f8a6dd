"""The page's search is tried in Chromium."""

import numpy as np
import pytest
from writers.html.sample_pages import VALUES, plane, save_blocks, save_report, table

from pcacli.blocks import Chart

pytestmark = pytest.mark.slow


def test_the_search_finds_a_row_in_every_table_and_lights_it_in_every_figure(browser):
    browser.open(save_report())
    browser.press("Tab")
    browser.send("Input.insertText", text="virginia")
    assert browser("seen('tr.found th')") == ["Virginia", "Virginia"]
    assert browser("each('figure').map((e) => e.querySelectorAll('circle.lit').length)") == [1, 1, 1]
    browser("one('input').select()")
    browser.send("Input.insertText", text="unit99")
    browser.press("Enter")
    assert browser("seen('tr.found th')") == ["unit99z", "unit99z"]  # though it was folded away
    assert 0 < browser("box('tr.current').top") < 844


def search(browser, text):
    browser("one('input').select()")
    browser.send("Input.insertText", text=text)
    browser.press("Enter")
    browser.settle()
    return browser("one('output').value")


@pytest.mark.parametrize("is_open", [False, True])
@pytest.mark.parametrize("n_columns", [2, 17])
def test_the_headings_are_on_the_screen_when_the_search_goes_to_a_row(browser, n_columns, is_open):
    browser.open(save_blocks(table("long", n_columns)), width=390)
    browser.send("Emulation.setDeviceMetricsOverride", width=390, height=500, deviceScaleFactor=1, mobile=False)
    browser(f"one('.more').open = {str(is_open).lower()}")
    search(browser, "unit99z")
    bar, headings, row = (browser(f"box('{selector}')") for selector in ("search", "thead", "tr.current"))
    assert headings["top"] == pytest.approx(bar["bottom"], abs=1)
    assert headings["bottom"] <= row["top"] < row["bottom"] <= 500


@pytest.mark.parametrize("name", ["unit99z", "Setosa"], ids=["point", "legend"])
def test_the_search_goes_to_a_name_that_is_only_in_a_figure(browser, name):
    plot = plane(1)._replace(series=[plane(1).series[0]._replace(name="Setosa")])
    others = table("others", 1, [f"n{n}" for n in range(40)], VALUES[:40])
    browser.open(save_blocks(others, Chart("scores", "Map", lambda: plot)))
    assert browser("box('svg').top") > 844
    assert search(browser, name).startswith("Found only in a figure")
    assert 0 < browser("box('svg .current').top") < 844
    assert search(browser, "nobody") == "Not found" and browser("each('.lit, .match').length") == 0


def test_the_search_says_that_a_name_may_be_beyond_the_cut(browser):
    browser.open(save_blocks(table("long", 1, [f"n{n}" for n in range(5001)], np.arange(5001.0)[:, None])), width=390)
    assert "cut from a long table" in search(browser, "n5000")
    assert browser("document.documentElement.scrollWidth") <= 390
