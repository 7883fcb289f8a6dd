"""The command line: start-up, help, usage errors and config files."""

import os
import re
import subprocess
import sys
import unicodedata

import pytest
from helpers import SAMPLE, UNTIDY, USARRESTS, close, process, refusal, run, tables, written

import pcacli
from pcacli.cli import cli
from pcacli.cli.option_help import COMMON_OPTIONS, OPTION_HELP
from pcacli.options import OPTIONS, flag


@pytest.mark.parametrize(
    ("args", "more"), [(["fit", SAMPLE], set()), (["fit", UNTIDY / "gbk.csv"], set()), (["fit", "--help"], {"numpy"})]
)
@pytest.mark.slow
def test_small_jobs_load_no_heavy_library(args, more):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "pcacli", *args], capture_output=True, encoding="latin-1"
    )
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0 and "click" in loaded
    assert not loaded & {"pandas", "polars", "scipy", "matplotlib", "openpyxl", "numpy.ma", *more}


@pytest.mark.slow
def test_piped_output_is_plain_and_notices_go_to_stderr():
    done = process("fit", SAMPLE, "--cols", "3:", env=os.environ | {"COLUMNS": "20"})
    assert "\x1b" not in done.stdout + done.stderr
    assert re.search("^PC1 = .*Seed.*Irrigation$", done.stdout, re.M)
    assert re.search("^Unused .*Yield", done.stderr, re.M) and "Yield" not in done.stdout


@pytest.mark.slow
def test_version_and_completion():
    assert run("--version").stdout == f"pcacli {pcacli.__version__}\n"
    words = {"_PCACLI_COMPLETE": "bash_complete", "COMP_WORDS": "pcacli fit -t sco", "COMP_CWORD": "3"}
    assert process(env=os.environ | words).stdout.split() == ["plain,score-coefficients", "plain,scores"]


@pytest.mark.parametrize("command", cli.commands)
def test_help_leads_with_examples_in_both_languages(command):
    short = run(command, "--help").stdout
    assert "Examples:" in short and "--help-all" in short and len(short.splitlines()) <= 50
    english = run(command, "--help-all").stdout
    assert english.index("Examples:") < english.index("Choosing the table:") < english.index("Output:")
    assert "示例" in run(command, "--lang", "zh", "--help").stdout


@pytest.mark.parametrize("command", ["fit", "report", "plot"])
def test_chinese_help_fits_the_screen(command):
    text = run(command, "--lang", "zh", "--help-all").stdout
    wrapped = [line for line in text.splitlines() if not line.startswith(("  pcacli ", "  # "))]  # Examples stay whole.
    assert max(len(line) + sum(unicodedata.east_asian_width(char) in "WF" for char in line) for line in wrapped) <= 80
    assert OPTION_HELP["--cols"][1].replace(" ", "") in "".join(text.split())


def test_every_option_has_help_and_the_short_help_names_real_options():
    assert {flag(name) for name in OPTIONS} <= OPTION_HELP.keys()
    for command, flags in COMMON_OPTIONS.items():
        shown = re.findall(r"^  (?:-\w, )?(--[\w-]+)", run(command, "--help").stdout, re.M)
        assert sorted(shown) == sorted(flags.split())


@pytest.mark.parametrize("locale", ["zh_CN.UTF-8", "Chinese (Simplified)_China.936"])
def test_the_language_follows_the_locale(monkeypatch, locale):
    monkeypatch.setenv("LC_ALL", locale)
    assert "特征值" in run("fit", USARRESTS).stdout
    assert "Eigenvalue" in run("fit", USARRESTS, "--lang", "en").stdout


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["fit", "d.csv", "--colz", "3"], ["--colz", "--cols"]),
        (["fit", "d.csv", "--cols"], ["--cols", "值"]),
        (["fit", "d.csv", "--force=1"], ["--force", "不能带值"]),
        (["inspect"], ["DATA", "pcacli inspect --help"]),
        (["inspect", "a.csv", "b.csv"], ["b.csv"]),
        (["reprot", "d.csv"], ["reprot", "report"]),
    ],
)
def test_usage_errors_speak_the_user_s_language_and_suggest(args, words, monkeypatch):
    chinese = refusal(args[0], "--lang=zh", *args[1:], status=2)
    assert chinese.startswith("错误：") and all(word in chinese for word in words)
    english = refusal(*args, status=2)
    assert english.isascii() and words[0] in english
    monkeypatch.setenv("LC_ALL", "zh_CN.UTF-8")
    assert refusal(*args, status=2) == chinese


def test_the_program_s_own_help():
    chinese = run("--lang", "zh", "--help").stdout
    assert chinese.startswith("用法：pcacli [选项]") and "命令:" in chinese and "Usage" not in chinese
    assert "Commands:" in run(status=2).stderr


def test_a_config_file_holds_any_option_and_the_command_line_wins():
    written("job.toml", f"data = '{USARRESTS}'\nexcept = ['Rape']\nkeep = 1\nunit-scores = true\nlang = 'zh'\n")
    found = tables("report", "--config", "job.toml", "-k", 2)
    assert found["summary"].loc[0, ["indicators", "components"]].tolist() == [3, 2]
    close(found["scores"].PC1.std(), 1)
    assert "特征值" in run("fit", "--config", "job.toml").stdout
    assert "“colls”" in refusal("fit", USARRESTS, "--config", written("bad.toml", "colls = 1"), status=2)
    assert "TOML" in refusal("fit", USARRESTS, "--config", written("bad.toml", "cols = 3:"))


def test_a_check_counts_the_rows_that_it_could_not_check():
    run("fit", USARRESTS, "--save", "m.json")
    rows = "name,Murder,Assault,UrbanPop,Rape\nusual,8,170,65,21\nlost,NA,NA,NA,NA\nalike,9,180,66,22\n"
    assert "0 rows are flagged and 1 could not" in run("transform", "m.json", written("a.csv", rows), "--check").stderr
    wild = run("transform", "m.json", written("b.csv", rows + "wild,528,170,65,21\n"), "--check", status=3)
    assert "1 row is flagged and 1 could not be checked, out of 4" in wild.stderr


@pytest.mark.parametrize("options", [[], ["--append"], ["--format", "json"]])
def test_predictions_for_rows_outside_the_model_are_counted(options):
    run("fit", USARRESTS, "--target", "Murder", "--save", "m.json")
    rows = "name,Assault,UrbanPop,Rape\nusual,170,65,21\nalike,180,66,22\n"
    assert "--check" not in run("transform", "m.json", written("a.csv", rows), *options).stderr
    wild = run("transform", "m.json", written("b.csv", rows + "wild,5280,65,21\n"), *options)
    assert "1 of 3 rows lies outside" in wild.stderr and "--check" in wild.stderr and '"t2"' not in wild.stdout
    assert "outside" not in run("transform", "m.json", "b.csv", "--check", *options, status=3).stderr
