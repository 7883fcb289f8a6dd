"""What a command prints on stderr: the plan, notes, advice and errors."""

import os
import re
import subprocess

import pytest
from helpers import PCACLI, ROOT, USARRESTS, run, written

import pcacli
from pcacli.cli import console
from pcacli.errors import Notice, PlanLine
from pcacli.pipeline import Written

USING = r"^Using +Murder, Assault, UrbanPop, Rape$"


def shows_plan(result):
    return bool(re.search(USING, result.stderr, re.M))


def test_every_fit_prints_its_plan_on_stderr():
    for command in (["fit", "--save", "m.json"], ["report"], ["plot", "scree", "--format", "csv"]):
        result = run(*command, USARRESTS)
        assert shows_plan(result) and "Using  " not in result.stdout
    assert not shows_plan(run("transform", "m.json", USARRESTS))
    assert "Using: Murder, Assault, UrbanPop, Rape" in pcacli.fit(USARRESTS).plan.splitlines()
    assert pcacli.load("m.json").plan == ""


@pytest.mark.parametrize("options", [["-k", 9], ["-t", "regression"]])
def test_a_refusal_prints_the_plan_before_the_error(options):
    result = run("fit", USARRESTS, *options, status=2)
    assert shows_plan(result) and result.stderr.splitlines()[-1].startswith("Error: ")


def test_inspect_does_not_repeat_its_plan_as_notes():
    result = run("inspect", ROOT / "sample_data/towns.csv")
    assert "Year" in result.stdout and "Year" not in result.stderr


def test_the_plan_says_when_a_questionnaire_is_assumed():
    (line,) = [line for line in run("report", ROOT / "sample_data/survey.csv").stderr.splitlines() if "varimax" in line]
    assert line.startswith("Method ")


def test_quiet_prints_errors_alone():
    data = written("d.csv", USARRESTS.read_text() + "Atlantis,9.4,,77,21.6\n")
    quiet, usual = run("fit", data, "--quiet"), run("fit", data)
    assert quiet.stdout == usual.stdout and not quiet.stderr and "gaps" in usual.stderr
    assert run("fit", data, "-q", "-t", "regression", status=2).stderr.startswith("Error: ")
    batch = run("report", data, "missing.csv", "-q", status=1).stderr
    assert batch.startswith("Error: missing.csv") and batch.count("\n") == 1


def test_advice_comes_last_in_two_lines_and_nothing_is_said_twice(capsys):
    kinds = ["advice", "plan", "advice", "notice", "advice"]
    notices = [Notice("in-file", {"file": number, "text": kind}, kind=kind) for number, kind in enumerate(kinds)]
    console.show(Written(None, "csv", notices), [PlanLine("Read", "d.csv"), PlanLine("读取", "d.csv")], [], False)
    assert capsys.readouterr().err.splitlines() == [
        "Read     d.csv",
        "读取     d.csv",
        "",
        "Note: 3: notice",
        "Advice: 0: advice",
        "Advice: 2: advice (--format json lists 1 more.)",
    ]
    console.show(Written(None, "csv", notices[1:2]), [], [], False)
    assert capsys.readouterr().err == "Note: 1: plan\n"


def test_a_batch_prints_only_what_needs_checking():
    rows = "".join(f"p{n},{n * n % 7}.5,{n * 3 % 5}.25,{900 ** (n % 5 == 0) + n / 9},{n * 7 % 23}\n" for n in range(20))
    for name in ("a.csv", "b.csv"):
        written(name, "name,a,b,c,Rank\n" + rows)
    single = run("report", "a.csv", "--covariance")
    assert "Advice: " in single.stderr
    checks = re.findall("^Check +(.*)", single.stderr, re.M)
    batch = run("report", "*.csv", "--covariance").stderr
    assert checks and all(f"a.csv, b.csv: {check}" in batch for check in checks)
    assert "Advice" not in batch and "Using" not in batch


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_terminal_wraps_the_plan_beside_its_headings():
    reader, terminal = os.openpty()
    environment = os.environ | {"COLUMNS": "30", "TERM": "xterm"}
    subprocess.run([*PCACLI, "fit", USARRESTS, "-o", "r.csv"], stderr=terminal, env=environment, check=True)
    text = re.sub(r"\x1b\[[\d;?]*[a-zA-Z]| *\r", "", os.read(reader, 10_000).decode())
    os.close(reader), os.close(terminal)
    assert "Using    Murder, Assault,\n         UrbanPop, Rape\n" in text and text.endswith("Wrote r.csv.\n")
