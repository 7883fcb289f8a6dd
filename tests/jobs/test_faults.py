"""Bad input, bad outputs and interruptions: a short message, the right status, and nothing lost."""

import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import openpyxl
import pytest
from helpers import DATA, PCACLI, SAMPLE, USARRESTS, capped, made_up, process, refusal, run, written

from pcacli.writers.excel import cells as excel_cells

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's devices and resource limits")


@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        (["-k", "9"], 2, "at most 4"),
        (["-k", "150%"], 2, "85%"),
        (["-k", "cv"], 2, "--target"),
        (["--clusters", "51"], 2, "50 rows"),
        (["--best", "Murder=9:3"], 2, "Swap"),
        (["--target", "name"], 1, "text"),
        (["--log", "name"], 2, "not among the indicators"),
        (["-t", "nosuch"], 2, "variance"),
        (["-t", "regression"], 2, "--target"),
        (["-t", "scores", "-t", "variance", "--format", "csv"], 2, "one table"),
        (["-o", "out.xyz"], 2, ".docx"),
        (["--from-matrix", "50"], 1, "square"),
        (["--from-matrix", "50", "--clusters", "2"], 2, "needs the rows"),
    ],
)
def test_options_that_cannot_be_met(options, status, words):
    assert words in refusal("fit", USARRESTS, *options, status=status)


def test_an_input_is_never_written_over_by_any_path():
    shutil.copy(USARRESTS, "d.csv")
    os.link("d.csv", "hard.csv")
    for output in (["-o", "./d.csv"], ["-o", "hard.csv"], ["--save", f"../{Path.cwd().name}/d.csv"]):
        assert "is an input" in refusal("fit", "d.csv", *output, "--force", status=2)
    assert Path("d.csv").read_bytes() == USARRESTS.read_bytes()
    assert "two outputs" in refusal("fit", "d.csv", "-o", "same.json", "--save", "./same.json", status=2)


@pytest.mark.parametrize("name", ["r.xlsx", "r.docx", "r.html", "r.md", "r.tex"])
def test_only_our_own_documents_are_replaced(name):
    Path(name).write_bytes(SAMPLE.read_bytes() if name.endswith("x") and "tex" not in name else b"my essay")
    assert "--force" in refusal("fit", USARRESTS, "-o", name)
    run("fit", USARRESTS, "-o", name, "--force")
    run("fit", USARRESTS, "-o", name)


def test_a_workbook_saved_again_is_the_user_s_own():
    run("fit", USARRESTS, "-o", "r.xlsx")
    openpyxl.load_workbook("r.xlsx").save("r.xlsx")
    assert "--force" in refusal("fit", USARRESTS, "-o", "r.xlsx")


def test_save_replaces_only_a_model_and_nothing_replaces_one():
    assert "--force" in refusal("fit", USARRESTS, "--save", written("notes.json", "{}"))
    run("fit", USARRESTS, "--save", "m.json")
    run("fit", USARRESTS, "--save", "m.json")
    assert "--force" in refusal("fit", USARRESTS, "-o", "m.json")


def test_outputs_that_cannot_be_written():
    written("r.csv", "old").chmod(0o444)
    assert "read-only" in refusal("fit", USARRESTS, "-o", "r.csv")
    run("fit", USARRESTS, "-o", "open.xlsx")
    Path("~$open.xlsx").touch()
    assert "open in Excel" in refusal("fit", USARRESTS, "-o", "open.xlsx")
    assert "no folder" in refusal("fit", USARRESTS, "-o", "nowhere/r.csv")


def test_a_failure_leaves_none_of_the_outputs(monkeypatch):
    monkeypatch.setattr(excel_cells, "MOST_ROWS", 20)
    assert "more rows than a worksheet" in refusal("fit", USARRESTS, "-t", "scores", "-o", "r.xlsx", "--save", "m.json")
    monkeypatch.setattr(excel_cells, "MOST_COLUMNS", 3)
    assert "more columns than a worksheet" in refusal("fit", USARRESTS, "-o", "r.xlsx")
    assert not list(Path().iterdir())


@linux_only
def test_a_disk_that_fills_leaves_the_old_file():
    written("r.csv", "old")
    done = process("fit", USARRESTS, "-t", "standardized", "-o", "r.csv", preexec_fn=capped("RLIMIT_FSIZE", 1000))
    assert done.returncode == 1 and "cannot be written" in done.stderr and "Traceback" not in done.stderr
    assert [path.read_text() for path in Path().iterdir()] == ["old"]
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*PCACLI, "fit", USARRESTS], stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1 and "No space" in done.stderr and done.stderr.count("\n") == 1


@linux_only
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_process_stopped_while_it_writes_leaves_the_old_file(stop):
    made_up(0, 30_000, 12).to_csv("d.csv")
    Path("out").mkdir()
    written("out/r.md", "old")
    command = [*PCACLI, "fit", "d.csv", "-t", "standardized", "-o", "out/r.md", "--force"]
    child = subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    )
    while child.poll() is None and len(list(Path("out").iterdir())) < 2:
        time.sleep(0.01)
    child.send_signal(getattr(signal, stop))
    assert "Traceback" not in child.communicate()[1]
    assert Path("out/r.md").read_text() == "old"
    if stop != "SIGKILL":
        assert child.returncode == 130 and len(list(Path("out").iterdir())) == 1


def test_a_closed_pipe_is_quiet():
    made_up(0, 5000).to_csv("d.csv", index=False)
    command = [*PCACLI, "fit", "d.csv", "-k", "1", "-t", "standardized", "--format", "csv"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        assert child.stdout.readline().startswith(b"label,row")
        child.stdout.close()
        assert child.stderr.read() == b""
    assert child.returncode == 0


def test_a_console_that_cannot_print_chinese():
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = process("fit", DATA / "investment.csv", env=environment)
    assert done.returncode == 0 and "3.1343" in done.stdout and "cannot print Chinese" in done.stderr
    assert "建设项目投产率" in process("fit", DATA / "investment.csv", "--format", "json", env=environment).stdout
