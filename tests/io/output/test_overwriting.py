"""pcacli replaces only an empty file or its own unedited output, and never an input."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote

import pytest
from helpers import DATA, SAMPLE, USARRESTS, process, refusal, run, written

import pcacli
from pcacli.io.output import OutputFiles, checksums

SWISS = DATA / "swiss.csv"
TEXTS = ["r.html", "r.md", "r.tex", "r.json", "r.txt"]


def is_kept(name, *command):
    before = Path(name).read_bytes()
    assert "--force" in refusal(*command)
    return Path(name).read_bytes() == before


@pytest.mark.parametrize("name", [*TEXTS, "r.xlsx", "r.docx", "r.csv", "r.tsv"])
def test_only_an_empty_file_or_our_own_is_replaced(name):
    Path(name).write_bytes(SAMPLE.read_bytes() if name in ("r.xlsx", "r.docx") else b"pupil,mark\nAl,7\n")
    assert is_kept(name, "fit", USARRESTS, "-o", name)
    run("fit", USARRESTS, "-o", name, "--force")
    run("fit", SWISS, "-t", "loadings", "-o", name, "--lang", "zh")
    Path(name).write_bytes(b"")
    run("fit", USARRESTS, "-o", name)


@pytest.mark.parametrize("name", [*TEXTS, "r.csv"])
def test_any_edit_makes_a_file_the_user_s(name):
    command = "fit", USARRESTS, "-t", "loadings", "-o", name
    run(*command)
    ours = Path(name).read_bytes()
    for edited in (ours.replace(b"Murder", b"Murdex", 1), ours + b"My conclusion.\n", b"Preface\n" + ours):
        assert is_kept(written(name, edited), *command)


def test_only_the_last_output_at_the_same_path_is_ours():
    run("fit", USARRESTS, "-o", "r.csv")
    first = Path("r.csv").read_bytes()
    assert is_kept(written("copy.csv", first), "fit", SWISS, "-o", "copy.csv")
    run("fit", SWISS, "-o", f"../{Path.cwd().name}/r.csv")
    assert is_kept(written("r.csv", first), "fit", SWISS, "-o", "r.csv")


@pytest.mark.parametrize("format", ["json", "csv"])
def test_a_file_holds_exactly_what_stdout_does(format):
    run("fit", USARRESTS, "-o", f"r.{format}")
    assert Path(f"r.{format}").read_bytes() == run("fit", USARRESTS, "--format", format).stdout_bytes


def test_a_file_that_the_user_saves_during_the_run_is_kept():
    with pytest.raises(pcacli.Error, match="--force"), OutputFiles([], force=False) as files:
        files.write(Path("r.csv"), b"ours")
        written("r.csv", "theirs")
    assert [path.read_text() for path in Path().iterdir()] == ["theirs"]


def test_a_run_succeeds_where_the_record_cannot_be_kept(monkeypatch):
    monkeypatch.setenv("PCACLI_STATE_DIR", str(written("a-file", "not a folder")))
    run("fit", USARRESTS, "-o", "r.csv")
    assert is_kept("r.csv", "fit", USARRESTS, "-o", "r.csv")


def test_the_record_stays_small_and_keeps_the_newest(monkeypatch):
    monkeypatch.setenv("PCACLI_STATE_DIR", "state")
    monkeypatch.setattr(checksums, "MAX_ENTRIES_PER_FOLDER", 4)
    for number in range(1500):
        checksums.record(Path(f"{number}.csv"), "0")
    checksums.record(newest := written("newest.csv", "x"), checksums.checksum(newest))
    assert max(len(list(folder.iterdir())) for folder in Path("state/written").iterdir()) == 4
    assert checksums.is_recorded(newest)


@pytest.mark.slow
def test_parallel_runs_lose_no_entry():
    script = """import pathlib, sys
from pcacli.io.output import OutputFiles
for round in range(2):
    for number in range(150):
        with OutputFiles([], force=False) as files:
            files.write(pathlib.Path(f"{sys.argv[1]}{number}.csv"), b"%d" % round)"""
    children = [subprocess.Popen([sys.executable, "-c", script, name]) for name in "abc"]
    assert [child.wait() for child in children] == [0, 0, 0]
    assert [checksums.is_recorded(path) for path in Path().iterdir()] == [True] * 450


@pytest.mark.slow
def test_someone_s_file_in_a_folder_stops_all_of_the_outputs():
    Path("out").mkdir()
    written("out/scores.csv", "pupil,mark\nAl,7\n")
    assert is_kept("out/scores.csv", "fit", USARRESTS, "-t", "variance", "-t", "scores", "-o", "out/")
    written("out/scree.svg", "<svg/>")
    assert is_kept("out/scree.svg", "report", USARRESTS, "-o", "r.txt", "--figures", "out", "--figure-format", "svg")
    assert sorted(path.name for path in Path().rglob("*")) == ["out", "scores.csv", "scree.svg"]


def test_a_model_follows_the_same_rule():
    assert is_kept("notes.json", "fit", USARRESTS, "--save", written("notes.json", "{}"))
    run("fit", USARRESTS, "--save", "m.json")
    run("fit", SWISS, "--save", "m.json")
    assert is_kept(shutil.copy("m.json", "theirs.json"), "fit", USARRESTS, "--save", "theirs.json")


@pytest.mark.slow
def test_an_input_is_never_written_over_by_any_path():
    shutil.copy(USARRESTS, "d.csv")
    os.link("d.csv", "hard.csv")
    for output in (["-o", "./d.csv"], ["-o", "hard.csv"], ["--save", f"../{Path.cwd().name}/d.csv"]):
        assert "is an input" in refusal("fit", "d.csv", *output, "--force", status=2)
    with Path("d.csv").open("rb") as stdin:
        assert "is an input" in process("fit", "-", "-o", "d.csv", "--force", stdin=stdin).stderr
    assert Path("d.csv").read_bytes() == USARRESTS.read_bytes()
    assert "two outputs" in refusal("fit", "d.csv", "-o", "same.json", "--save", "./same.json", status=2)
    assert "two outputs" in refusal("fit", "d.csv", "-o", "./", "--save", "variance.csv", status=2)


@pytest.mark.parametrize(
    ("option", "value"),
    [("--template", "t.docx"), ("--style", "s.txt"), ("--config", "c.txt"), ("--join", "j.xlsx#2")],
)
def test_nor_is_a_file_that_an_option_names(option, value):
    Path(name := value.partition("#")[0]).write_text("# mine")
    assert "is an input" in refusal("report", USARRESTS, option, value, "-o", name, "--force", status=2)


@pytest.mark.parametrize(
    ("name", "lock"),
    [
        ("assignment.docx", "~$signment.docx"),
        ("results.docx", "~$esults.docx"),
        ("r.docx", "~$r.docx"),
        ("assignment.xlsx", "~$assignment.xlsx"),
        ("r.csv", ".~lock.r.csv#"),
    ],
)
def test_a_file_that_is_open_in_office_is_kept(name, lock):
    run("fit", USARRESTS, "-o", name)
    Path(lock).touch()
    assert "open in Excel" in refusal("fit", USARRESTS, "-o", name)


def test_another_file_s_lock_is_no_bar():
    run("fit", USARRESTS, "-o", "11.docx")
    Path("~$1.docx").touch()
    run("fit", USARRESTS, "-o", "11.docx")


@pytest.mark.parametrize("names", [("a b.tex", "a.b.tex"), ("a b.md", "a b.markdown"), ("r.md", "r.tex")])
@pytest.mark.slow
def test_two_reports_never_share_a_figure_folder(names):
    def folder_of(name):
        run("report", USARRESTS, "--cols", "2:4", "--dpi", 30, "-o", name)
        (folder,) = set(re.findall(r"[({]([^(){}]+-figures)/", Path(name).read_text("utf-8")))
        return unquote(folder)

    first, second = map(folder_of, names)
    assert first != second and first in ("a-b-figures", "a b-figures", "r-figures")
    assert folder_of(names[0]) == first
    assert {path.name for path in Path().glob("*-figures")} == {first, second}
