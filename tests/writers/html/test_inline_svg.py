"""The page's figures are pointed at, switched and saved in Chromium."""

import base64
import io
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from writers.html.sample_pages import NAMES, plane, save_blocks, save_report, table

from pcacli.blocks import Chart

pytestmark = pytest.mark.slow


def test_a_tap_a_hover_or_an_arrow_key_names_the_point_that_matplotlib_drew(browser):
    browser.open(save_report())
    marks = f"[...each('figure svg g')].find((g) => g.querySelectorAll(':scope > use').length === {len(NAMES)})"
    for event, mark in (("mouseMoved", 3), ("mousePressed", 4)):
        at = browser(f"{marks}.children[{mark}].getBoundingClientRect().toJSON()")
        x, y = at["x"] + at["width"] / 2, at["y"] + at["height"] / 2
        browser.send("Input.dispatchMouseEvent", type=event, x=x, y=y, button="left", clickCount=1)
        assert browser("seen('.tip')")[0].startswith(f"{NAMES[mark]}\n")
    browser.send("Input.dispatchMouseEvent", type="mouseReleased", x=x, y=y, button="left", clickCount=1)
    browser("one('figure').focus()")
    browser.press("ArrowRight")
    assert browser("seen('.tip')")[0].startswith("Virginia\n")


def test_switching_planes_changes_the_figure_and_its_caption(browser):
    browser.open(save_report())
    assert "PC3" not in browser("seen('#figure_1 text')")
    browser("each('#figure_1 [aria-pressed]')[1].click()")
    assert "PC3" in browser("seen('#figure_1 text')")
    assert [text[-6:] for text in browser("seen('#figure_1 .caption')")] == ["On PC3"]
    ids = browser("each('[id]').map((e) => e.id)")
    assert len(ids) == len(set(ids))


def test_a_figure_is_saved_as_png_and_svg(browser):
    browser.open(save_report())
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


@pytest.mark.parametrize("script", [True, False])
def test_on_a_phone_the_text_of_figures_is_legible_and_the_held_column_has_an_edge(browser, script):
    crowded = plane(1)._replace(series=[plane(1).series[0]._replace(named=range(40))])
    browser.open(save_blocks(Chart("scores", "Map", lambda: crowded), table("wide", 17)), width=360, script=script)
    pixels = "parseFloat(getComputedStyle(e).fontSize) * one('svg').getScreenCTM().a"
    assert min(browser(f"each('svg text').map((e) => {pixels})")) > 8.4
    assert browser("document.documentElement.scrollWidth") <= 360
    browser("one('.scroll').scrollLeft = 100")
    cell = browser("box('tbody th')")
    edge = browser.screenshot().crop([round(cell[side]) for side in ("left", "top", "right", "bottom")])
    assert np.array(edge.convert("L")).max(axis=0)[-2:].min() < 160  # One column of pixels is dark from top to bottom.
