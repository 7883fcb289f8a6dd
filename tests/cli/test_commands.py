"""The command line: start-up, help, pipelines, batches and config files."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from helpers import DATA, SAMPLE, UNTIDY, USARRESTS, close, process, refusal, run, tables, written

import pcacli
from pcacli.cli import cli


@pytest.mark.parametrize(
    ("args", "more"), [(["fit", SAMPLE], set()), (["fit", UNTIDY / "gbk.csv"], set()), (["fit", "--help"], {"numpy"})]
)
def test_small_jobs_load_no_heavy_library(args, more):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "pcacli", *args], capture_output=True, encoding="utf-8"
    )
    loaded = {line.split("|")[-1].strip().split(".")[0] for line in done.stderr.splitlines()}
    assert done.returncode == 0 and "click" in loaded
    assert not loaded & {"pandas", "polars", "scipy", "matplotlib", "openpyxl", *more}


def test_piped_output_is_plain_and_notices_go_to_stderr():
    done = process("fit", SAMPLE, "--cols", "3:", env=os.environ | {"COLUMNS": "20"})
    assert "\x1b" not in done.stdout + done.stderr
    assert re.search("^F1 = .*Seed.*Irrigation$", done.stdout, re.M)
    assert "B (Yield)" in done.stderr and "Yield" not in done.stdout


def test_version_and_completion():
    assert run("--version").stdout == f"pcacli {pcacli.__version__}\n"
    words = {"_PCACLI_COMPLETE": "bash_complete", "COMP_WORDS": "pcacli fit -t sco", "COMP_CWORD": "3"}
    assert process(env=os.environ | words).stdout.split() == ["plain,score-coefficients", "plain,scores"]


@pytest.mark.parametrize("command", cli.commands)
def test_help_leads_with_examples_in_both_languages(command):
    english = run(command, "--help").stdout
    assert english.index("Examples:") < english.index("Choosing the table:") < english.index("Output:")
    assert "示例" in run(command, "--lang", "zh", "--help").stdout


@pytest.mark.parametrize("locale", ["zh_CN.UTF-8", "Chinese (Simplified)_China.936"])
def test_the_language_follows_the_locale(monkeypatch, locale):
    monkeypatch.setenv("LC_ALL", locale)
    assert "特征值" in run("fit", USARRESTS).stdout
    assert "Eigenvalue" in run("fit", USARRESTS, "--lang", "en").stdout


def test_a_batch_goes_on_past_a_bad_file():
    Path("a").mkdir()
    for source, name in ((DATA / "swiss.csv", "d.csv"), (DATA / "iris.csv", "a/D.csv"), (USARRESTS, "index.csv")):
        shutil.copy(source, name)
    written("bad.csv", "hello")
    written("~$d.csv", "lock")
    result = run("report", "**/*.csv", "-o", "out/", "--format", "json", status=1)
    assert "Error: bad.csv" in result.stderr and "cannot be compared" in result.stderr
    index = pd.DataFrame(json.loads(Path("out/index.json").read_text())["tables"]["index"]).set_index("source")
    assert index.rows.dropna().tolist() == [150, 47, 50] and "no table" in index.status["bad.csv"]
    close(index.kmo["d.csv"], 0.625680725)  # R's psych::KMO
    assert len({path.name.lower() for path in Path("out").iterdir()}) == 4
    for source, row in index[index.status == "ok"].iterrows():
        assert json.loads(Path("out", row.report).read_text())["tables"]["summary"][0]["rows_used"] == row.rows, source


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
    run("report", DATA / "iris.csv", "--by", "Species", "-t", "describe", "-o", "out/", "--format", "csv")
    run("report", "book.xlsx", "--all-sheets", "-t", "describe", "-o", "out/", "--format", "csv")
    for name, means in iris.groupby("Species").mean().iterrows():
        for stem in ("iris", "book"):
            close(pd.read_csv(f"out/{stem}-{name}/describe.csv")["mean"], means)


def test_a_batch_held_to_one_model_lists_every_score():
    frame = pd.read_csv(USARRESTS)
    frame[:20].to_csv("a.csv", index=False)
    frame[20:].to_csv("b.csv", index=False)
    fitted = tables("fit", USARRESTS, "--save", "m.json")["scores"]
    run("report", "m.json", "a.csv", "b.csv", "-o", "out/", "--format", "json")
    scores = pd.DataFrame(json.loads(Path("out/index.json").read_text())["tables"]["scores"])
    assert scores.source.tolist() == ["a.csv"] * 20 + ["b.csv"] * 30
    close(scores.PC1, fitted.PC1)


def test_a_config_file_holds_any_option_and_the_command_line_wins():
    written("job.toml", f"data = '{USARRESTS}'\nexcept = ['Rape']\nkeep = 1\nunit-scores = true\nlang = 'zh'\n")
    found = tables("report", "--config", "job.toml", "-k", 2)
    assert found["summary"].loc[0, ["indicators", "components"]].tolist() == [3, 2]
    close(found["scores"].PC1.std(), 1)
    assert "特征值" in run("fit", "--config", "job.toml").stdout
    assert "“colls”" in refusal("fit", USARRESTS, "--config", written("bad.toml", "colls = 1"), status=2)
    assert "TOML" in refusal("fit", USARRESTS, "--config", written("bad.toml", "cols = 3:"))


def test_groups_are_verbatim_and_a_cover_sheet_is_no_failure():
    pd.read_csv(USARRESTS).assign(g=["x"] * 20 + ["X"] * 18 + ["x, y"] * 12).to_csv("d.csv", index=False)
    index = json.loads(run("report", "d.csv", "--by", "g", "--format", "json").stdout)["tables"]["index"]
    assert [record["rows"] for record in index] == [20, 18, 12]
    assert "skipped: no table" in run("report", UNTIDY / "cover-sheet.xlsx", "--all-sheets").stdout
