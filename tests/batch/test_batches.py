"""Many reports at once, and their index."""

import json
import re
import shutil
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from helpers import DATA, UNTIDY, USARRESTS, close, made_up, process, run, tables, written

from pcacli.batch import runner
from pcacli.batch.time_order import order_in_time


def index_of(*args, status=0):
    return pd.DataFrame(json.loads(run("report", *args, "--format", "json", status=status).stdout)["tables"]["index"])


def test_a_batch_goes_on_past_a_bad_file():
    Path("a").mkdir()
    for source, name in ((DATA / "swiss.csv", "d.csv"), (DATA / "iris.csv", "a/D.csv"), (USARRESTS, "index.csv")):
        shutil.copy(source, name)
    written("bad.csv", "hello")
    written("~$d.csv", "lock")
    result = run("report", "**/*.csv", "-o", "out/", "--format", "json", status=1)
    assert "Error: bad.csv" in result.stderr and "cannot be compared" in result.stderr
    index = pd.DataFrame(json.loads(Path("out/index.json").read_bytes())["tables"]["index"]).set_index("source")
    assert index.rows.dropna().tolist() == [150, 47, 50] and "no table" in index.status["bad.csv"]
    close(index.kmo["d.csv"], 0.625680725)  # R's psych::KMO
    assert len({path.name.lower() for path in Path("out").iterdir()}) == 4
    for source, row in index[index.status == "ok"].iterrows():
        assert json.loads(Path("out", row.report).read_bytes())["tables"]["summary"][0]["rows_used"] == row.rows, source


@pytest.mark.slow
def test_a_batch_in_worker_processes():
    for number in range(16):
        shutil.copy(USARRESTS, f"{number}.csv")
    done = process("report", "*.csv", "-t", "variance", "-o", "out/", "--format", "csv", "--lang", "zh")
    assert done.returncode == 0, done.stderr
    close([pd.read_csv(path).eigenvalue[0] for path in Path("out").glob("*/variance.csv")], [2.48024158] * 16)


def test_one_report_a_group_or_sheet():
    iris = pd.read_csv(DATA / "iris.csv")
    with pd.ExcelWriter("book.xlsx") as book:
        for name, part in iris.groupby("Species"):
            part.to_excel(book, sheet_name=name, index=False)
    done = run("report", DATA / "iris.csv", "--by", "Species", "-t", "describe", "-o", "out/", "--format", "csv")
    assert "Left out" not in done.stderr
    run("report", "book.xlsx", "--all-sheets", "-t", "describe", "-o", "out/", "--format", "csv")
    for name, means in iris.groupby("Species").mean().iterrows():
        for stem in ("iris", "book"):
            close(pd.read_csv(f"out/{stem}-{name}/describe.csv")["mean"], means)


def test_a_batch_held_to_one_model_lists_every_score(monkeypatch):
    monkeypatch.setattr(runner, "_MAX_CACHED_ROWS", 25)
    frame = pd.read_csv(USARRESTS)
    frame[:20].to_csv("a.csv", index=False)
    frame[20:].to_csv("b.csv", index=False)
    fitted = tables("fit", USARRESTS, "--save", "m.json")["scores"]
    run("report", "m.json", "a.csv", "b.csv", "-o", "out/", "--format", "json")
    scores = pd.DataFrame(json.loads(Path("out/index.json").read_bytes())["tables"]["scores"])
    assert scores.source.tolist() == ["a.csv"] * 20 + ["b.csv"] * 30
    close(scores.PC1, fitted.PC1)


def test_groups_are_verbatim_and_a_cover_sheet_is_no_failure():
    pd.read_csv(USARRESTS).assign(g=["x"] * 20 + ["X"] * 18 + ["x, y"] * 12).to_csv("d.csv", index=False)
    index = json.loads(run("report", "d.csv", "--by", "g", "--format", "json").stdout)["tables"]["index"]
    assert [record["rows"] for record in index] == [20, 18, 12]
    assert "skipped: no table" in run("report", UNTIDY / "cover-sheet.xlsx", "--all-sheets").stdout


def test_one_file_is_no_batch_unless_a_glob_named_it():
    shutil.copy(USARRESTS, "d.csv")
    for data, files in (("d.csv", ["d.json"]), ("*.csv", ["d.json", "index.json"])):
        assert "compare" not in run("report", data, "-o", "out/", "--format", "json").stderr
        assert sorted(path.name for path in Path("out").iterdir()) == files


def test_nothing_that_a_batch_writes_tells_where_the_files_lie():
    secret = Path("my-secret").absolute()
    for name in ("2023/d.csv", "2024/d.csv", "taken.csv"):
        (secret / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(USARRESTS, secret / name)
    written(secret / "bad.csv", "hello")
    (secret / "out").mkdir()
    written(secret / "out" / "taken.json", "mine")
    run("fit", USARRESTS, "--save", secret / "m.json")
    for model in ([], [secret / "m.json"]):
        run(
            "report",
            *model,
            secret / "**/*.csv",
            secret / "gone.csv",
            "-o",
            secret / "out",
            "--format",
            "json",
            status=1,
        )
        assert not [path for path in (secret / "out").iterdir() if "my-secret" in path.read_text("utf-8")]
        index = pd.DataFrame(json.loads((secret / "out" / "index.json").read_bytes())["tables"]["index"])
        assert sorted(index.source) == ["2023/d.csv", "2024/d.csv", "bad.csv", "gone.csv", "taken.csv"]
        assert (
            "taken.json already exists" in "".join(index.status) and sorted(index.report.dropna())[-1] == "2024-d.json"
        )


def test_a_notice_that_many_files_share_is_given_once():
    for number in range(5):
        written(f"{number}.csv", USARRESTS.read_text() + "Atlantis,9.4,,77,21.6\n")
    (line,) = [line for line in run("report", "*.csv").stderr.splitlines() if "gaps" in line]
    assert "0.csv, 1.csv, 2.csv and 2 more" in line


@pytest.mark.parametrize(
    "names",
    [
        ["Jan", "February", "mar", "Apr"],
        ["plant2_Jan_final", "plant2_Feb_final", "plant2_Aug_final"],
        ["一厂2月数据", "一厂10月数据", "一厂11月数据"],
        ["一月", "二月", "十月"],
        ["Nov", "Dec", "Jan", "Feb"],
        ["sales Dec 2023", "sales Jan 2024", "sales Apr 2024"],
        ["2023/dec", "2024/jan", "2024/feb"],
        ["28-01-2024", "15-02-2024", "03-03-2024"],
    ],
)
def test_names_are_put_in_the_order_of_time(names):
    shuffled = sorted(names, key=lambda name: name[::-1])
    order = order_in_time([*shuffled, "notes"], np.full(len(names) + 1, np.nan), [True] * len(names) + [False])
    assert [[*shuffled, "notes"][place] for place in order] == [*names, "notes"]


def test_the_periods_inside_decide_where_the_names_give_no_year():
    starts = np.array([2024.5, 2023.5])
    assert order_in_time(["run1", "run2"], starts, [True, True]) == [1, 0]
    assert order_in_time(["2001", "2002"], starts, [True, True]) == [0, 1]
    assert order_in_time(["b", "a"], starts * np.nan, [True, True]) == [0, 1]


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
