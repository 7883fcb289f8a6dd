"""The page's tables are scrolled, sorted, copied and printed in Chromium."""

import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from writers.html.sample_pages import NAMES, VALUES, needs_poppler, save_blocks, save_report, table

from pcacli.blocks import Column, Table

pytestmark = pytest.mark.slow


def test_a_wide_table_uses_the_desktop_and_keeps_its_names_in_view(browser):
    browser.open(save_report())
    assert browser("box('#table_2 .scroll').width") > 1.3 * browser("box('main p').width")
    browser.open("r.html", width=390)
    browser.settle()
    assert browser("each('.scroll.more-to-right').map((e) => [e.parentNode.id, e.tabIndex])") == [["table_2", 0]]
    browser("one('#table_2 .scroll').scrollLeft = 600")
    assert 0 <= browser("box('#table_2 tbody th').left") < 20 and browser("box('#table_2 tbody td').left") < 0


@pytest.mark.parametrize("script", [True, False])
def test_every_row_is_there_behind_show_all(browser, script):
    browser.open(save_report(), script=script)
    assert browser("seen('#table_1 tbody th')") == NAMES[:15]
    browser("one('#table_1 summary').focus()")
    browser.press("Enter")
    assert browser("seen('#table_1 tbody th')") == NAMES


def test_sorting_by_keyboard_finds_the_true_top_of_a_folded_table(browser):
    browser.open(save_report())
    browser("each('#table_1 th button')[0].focus()")
    for key in ("Tab", "Enter"):
        browser.press(key)
    assert browser("seen('#table_1 tbody th')")[:3] == [NAMES[n] for n in VALUES[:, 0].argsort()[:3]]
    browser.press("Enter")
    assert browser("seen('#table_1 tbody th')")[0] == NAMES[VALUES[:, 0].argmax()]


def test_a_cut_table_says_so_and_cannot_be_sorted(browser):
    long = table("long", 1, [f"n{n}" for n in range(5001)], np.arange(5001.0)[:, None])
    browser.open(save_blocks(long))
    assert browser("each('tbody tr').length") == 5000 and "5,001" in browser("one('.note').textContent")
    assert browser("each('th button').length") == 0


def test_a_copied_table_is_whole_and_pastes_as_numbers_and_text(browser):
    browser.open(save_report())
    copied = copy_first_table(browser, "text/plain")
    head, *rows = (line.split("\t") for line in copied.split("\n"))
    assert head == ["Name", "Heading0x", "Heading1x"] and rows[2][0] == "'=1+1"
    np.testing.assert_allclose(np.array(rows)[:, 1:].astype(float), VALUES[:, :2], atol=6e-5)


def word_heights(pdf):
    """Return the height of each word, for each page."""
    output = subprocess.run(["pdftotext", "-bbox", pdf, "-"], capture_output=True, text=True, check=True).stdout
    word = r'yMin="([\d.]+)" xMax="[\d.]+" yMax="([\d.]+)">(.*?)<'
    return [
        {text: float(end) - float(top) for top, end, text in re.findall(word, each)}
        for each in output.split("<page")[1:]
    ]


@needs_poppler
@pytest.mark.parametrize("script", [True, False])
def test_printed_it_loses_no_column_repeats_its_headings_and_keeps_its_type_size(browser, script):
    browser.open(save_blocks(table("narrow", 2)), script=script)
    usual = word_heights(browser.printed())[0]["Virginia"]
    browser.open(save_blocks(table("wide", 17)), script=script)
    pages = word_heights(browser.printed())
    words = {word for each in pages for word in each}
    assert {f"Heading{n}x" for n in range(17)} <= words
    assert {f"{value:.4f}".replace("-", "−") for value in VALUES[-1]} <= words
    assert len(pages) > 3 and all("Name" in each for each in pages)
    assert pages[0]["Virginia"] == pytest.approx(usual, abs=0.01)


def test_an_index_links_its_names_and_shows_a_whole_reason(browser):
    reason = "Cell B7 holds something that is no number, " * 5
    columns = [Column("source", "File", "text"), Column("status", "Status", "text")]
    texts = [np.array(["a #1.csv", "bad.csv"], object), np.array(["OK", reason], object)]
    browser.open(save_blocks(Table("index", "Index", columns, lambda: [texts], links=["a #1.html", ""])), width=390)
    assert browser("each('tbody a').map((a) => [a.textContent, a.getAttribute('href')])") == [
        ["a #1.csv", "a%20%231.html"]
    ]
    assert browser("seen('tbody td')")[1] == reason and browser("box('table').right") <= 390


def copy_first_table(browser, media_type):
    return browser(f"""new Promise((done) => {{
        addEventListener("copy", (event) => done(event.clipboardData.getData("{media_type}")));
        one('.table .tools button').click();
    }})""")


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_copied_labels_that_look_like_numbers_stay_text_in_a_spreadsheet(browser, tmp_path):
    names = ["000006", "1E5", "2024-01-02", "12345678901234567890"]
    browser.open(save_blocks(table("codes", 1, names, np.array([[1.5], [-2], [0.25], [0]]))))
    Path("copied.html").write_text(copied := copy_first_table(browser, "text/html"))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    convert = ["--headless", "--infilter=HTML (StarCalc)", "--convert-to", "xlsx", "copied.html"]
    subprocess.run(["soffice", profile, *convert], check=True, capture_output=True)
    rows = list(openpyxl.load_workbook("copied.xlsx").active.values)
    assert rows[1:] == list(zip(names, [1.5, -2, 0.25, 0], strict=True))
    # Excel takes the Text format from this style.
    assert re.findall(r"""<td style="mso-number-format:'\\@'"[^>]*>(.*?)<""", copied) == ["Name", "Heading0x", *names]


def test_show_all_leaves_no_row_to_scroll_to_inside_a_box(browser):
    browser.open(save_report(), width=390)
    browser("each('.more summary').forEach((e) => e.click())")
    assert browser("each('.scroll').map((e) => e.scrollHeight - e.clientHeight)") == [0, 0]
    assert browser("box('#table_2 .scroll').height") > 20 * len(NAMES)
