"""Each format, read back by another program."""

import html
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from helpers import USARRESTS, close, run

import pcacli

HOSTILE = ["=1+1", "<b>", "a|b", "50%_$x$", "[red]", "a\\b{c}", "&amp;", "*x*"]


def test_text_stays_text_in_excel(hostile):
    run(*hostile, "-o", "r.xlsx")
    book = openpyxl.load_workbook("r.xlsx")
    assert [cell.value for cell in book["scores"]["A"][1:9]] == HOSTILE
    assert not [cell for sheet in book for row in sheet for cell in row if cell.data_type == "f"]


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
