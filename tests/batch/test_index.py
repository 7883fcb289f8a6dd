"""The index of a batch that is checked against a model."""

import json
import re
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from helpers import made_up, run, written


def index_of(*args, status=0):
    return pd.DataFrame(json.loads(run("report", *args, "--format", "json", status=status).stdout)["tables"]["index"])


@pytest.fixture
def months():
    """A model, and four made-up months: February has a fault in v2, and March lost most of its readings."""
    frame = made_up(0, 600)
    frame.to_csv("normal.csv", index=False)
    run("fit", "normal.csv", "-k", 2, "--save", "m.json")
    calm = frame.mean() + 0.3 * (frame[:30] - frame.mean())
    faulty, gappy = calm.copy(), calm.astype(object)
    faulty.loc[:11, "v2"] += 9
    gappy.iloc[9:] = "ND"
    Path("in").mkdir()
    for name, rows in (("Jan", calm), ("Feb", faulty), ("Mar", gappy), ("Apr", calm)):
        rows.set_axis([f"unit {row}" for row in range(30)]).to_csv(f"in/{name}.csv", index_label="name")
    return "m.json", "in/*.csv", "--na", "ND"


def test_the_index_counts_flagged_and_unchecked_rows_month_by_month(months):
    index = index_of(*months)
    assert index.source.tolist() == ["Jan.csv", "Feb.csv", "Mar.csv", "Apr.csv"]
    assert index.rows_flagged.tolist() == [0, 12, 0, 0] and index.rows_unchecked.tolist() == [0, 0, 21, 0]
    assert index.status.tolist() == ["ok", "needs a look", "needs a look", "ok"] and index.cause[1] == "v2"
    assert index.rows_with_gaps.tolist() == [0, 0, 21, 0] and index.first_row.dropna().to_dict() == {1: 2}
    opening = run("report", *months).stdout
    assert "Feb and Mar need a look" in opening
    assert (
        re.search(r"Feb.csv +30 +0 +0 +12 +2 +v2 +▲ needs a look", opening)
        and "--" not in opening.partition("\n\nTable")[0]
    )


def test_files_that_are_calm_or_nearly_so(months):
    assert "none needs a look" in run("report", "m.json", "in/Jan.csv", "in/Apr.csv").stdout
    lines = Path("in/Jan.csv").read_text().splitlines()
    written("run10.csv", "\n".join([*lines[:5], "lost" + ",NA" * 6, *lines[5:]]))
    normal = pd.read_csv("normal.csv").rename(lambda row: f"unit {row}")
    normal.to_csv("run9.csv", index_label="name")
    index = index_of("m.json", "run*.csv")
    assert index.source.tolist() == ["run9.csv", "run10.csv"]
    assert index.status.tolist() == ["normal, within chance", "a few unchecked"] and not any(index.cause)


def test_files_with_no_date_in_their_names_follow_the_dates_inside(months):
    for name, month in (("alpha", "2024-07"), ("beta", "2023-12"), ("gamma", "2024-02")):
        days = [f"{month}-{day:02}" for day in range(1, 21)]
        pd.read_csv("in/Jan.csv")[:20].assign(date=days).to_csv(f"day {name}.csv", index=False)
    assert index_of("m.json", "day*.csv").source.tolist() == ["day beta.csv", "day gamma.csv", "day alpha.csv"]


@pytest.mark.slow
def test_a_manager_s_workbook_opens_on_the_month_to_look_at(months):
    written("in/May.csv", "a,b\n1,2\n3,5\n")
    reason = run("report", *months, "-t", "scores", "-o", "out/", "--format", "xlsx", status=1).stderr.splitlines()[-1]
    book = openpyxl.load_workbook("out/index.xlsx")
    sheet, files = book.worksheets[0], [row[0] for row in book["scores"].values][1:]
    assert "index" not in book and files == [f"{name}.csv" for name in ("Jan", "Feb", "Mar", "Apr") for _ in range(30)]
    marked = [cell.value for cell in sheet["A"] if cell.fill.fgColor.rgb == "FFFBE3D0"]
    assert marked == ["Feb.csv", "Mar.csv", "May.csv"]
    cells = [cell for row in sheet for cell in row if cell.value]
    assert "Feb, Mar and May need a look" in cells[1].value
    links = [cell.hyperlink.target for cell in cells if cell.hyperlink and cell.hyperlink.target]
    assert links == ["Jan.xlsx", "Feb.xlsx", "Mar.xlsx", "Apr.xlsx"]
    assert reason.removeprefix("Error: ") in "".join(str(cell.value) for cell in cells)


@pytest.mark.slow
def test_pages_link_to_their_index_and_back(months):
    run(
        "report",
        "m.json",
        *(Path("in", name).absolute() for name in ("Jan.csv", "Feb.csv")),
        "--title",
        "Line 2",
        "-o",
        "out/",
    )
    page = Path("out/Feb.html").read_text("utf-8")
    assert 'href="index.html"' in page and "<title>Line 2 (Feb)" in page and Path.cwd().name not in page
    assert 'href="Feb.html"' in Path("out/index.html").read_text("utf-8")
