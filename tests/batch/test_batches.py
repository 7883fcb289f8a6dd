"""Many reports at once."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest
from helpers import DATA, UNTIDY, USARRESTS, close, process, run, tables, written

from pcacli.batch import runner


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
