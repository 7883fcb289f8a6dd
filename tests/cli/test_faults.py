"""Bad input, bad outputs and interruptions: a short message, the right status, and nothing lost."""

import errno
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import pytest
from helpers import DATA, PCACLI, USARRESTS, capped, made_up, process, refusal, run, tables, written

from pcacli import scratch
from pcacli.writers import csv_json
from pcacli.writers.xlsx import sheet_data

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


def test_outputs_that_cannot_be_written():
    written("r.csv", "old").chmod(0o444)
    assert "read-only" in refusal("fit", USARRESTS, "-o", "r.csv")
    assert "no folder" in refusal("fit", USARRESTS, "-o", "nowhere/r.csv")
    assert "is a file, not a folder" in refusal("fit", USARRESTS, "-o", "r.csv/out/")


@linux_only
def test_a_path_that_cannot_be_has_its_true_cause_named():
    Path("loop.csv").symlink_to("loop.csv")
    assert "loop" in refusal("fit", USARRESTS, "-o", "loop.csv").partition(".csv")[2]
    assert "loop.csv" in refusal("fit", "loop.csv")
    assert "loop.csv" in run("report", "loop.csv", USARRESTS, status=1).stderr
    assert "too long" in refusal("fit", USARRESTS, "-o", "x" * 300 + ".csv")
    for option in ("-o", "--save"):
        assert "no folder ~nouser" in refusal("fit", USARRESTS, option, "~nouser/x.json")


def test_a_refusal_of_the_folder_is_told_from_one_of_an_open_file(monkeypatch):
    def refused(*names):
        raise PermissionError(errno.EACCES, "Permission denied", names[0], None, *names[1:])

    monkeypatch.setattr(Path, "replace", refused)
    assert "Close it" in refusal("fit", USARRESTS, "-o", "r.csv")
    monkeypatch.setattr(scratch, "create", lambda folder, *_: refused(folder))
    assert "a folder that you may write to" in refusal("fit", USARRESTS, "-o", "r.csv")


def test_a_full_temporary_folder_is_not_blamed_on_the_output(monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(csv_json, "write_json", full)
    for output in ("r.json", "-"):
        message = refusal("fit", USARRESTS, "--format", "json", "-o", output)
        assert tempfile.gettempdir() in message and "r.json" not in message


def test_a_failure_leaves_none_of_the_outputs(monkeypatch):
    monkeypatch.setattr(sheet_data, "MAX_ROWS", 20)
    assert "more rows than a worksheet" in refusal("fit", USARRESTS, "-t", "scores", "-o", "r.xlsx", "--save", "m.json")
    monkeypatch.setattr(sheet_data, "MAX_COLUMNS", 3)
    assert "more columns than a worksheet" in refusal("fit", USARRESTS, "-o", "r.xlsx")
    assert not list(Path().iterdir())


@linux_only
@pytest.mark.slow
def test_a_disk_that_fills_leaves_the_old_file():
    written("r.csv", "old")
    done = process(
        "fit", USARRESTS, "-t", "standardized", "-o", "r.csv", "--force", preexec_fn=capped("RLIMIT_FSIZE", 1000)
    )
    assert done.returncode == 1 and "free some space" in done.stderr and "Traceback" not in done.stderr
    assert [path.read_text() for path in Path().iterdir()] == ["old"]
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*PCACLI, "fit", USARRESTS], stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1 and "No space" in done.stderr and done.stderr.count("\n") == 1


@linux_only
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGKILL"])
@pytest.mark.slow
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


def holds_a_file_in(folder, pid):
    """Only a file with no name counts, because Python first writes a named one to see whether the folder works."""
    with suppress(OSError):
        targets = [link.readlink() for link in Path(f"/proc/{pid}/fd").iterdir()]
        return any(target.parent == folder and target.name.endswith(" (deleted)") for target in targets)


@linux_only
@pytest.mark.parametrize(
    ("stop", "disposition"), [("SIGHUP", "SIG_DFL"), ("SIGTERM", "SIG_DFL"), ("SIGHUP", "SIG_IGN")]
)
@pytest.mark.slow
def test_no_copy_of_a_pipe_outlives_the_run(stop, disposition):
    Path("temporary").mkdir()
    child = subprocess.Popen(
        [*PCACLI, "fit", "-"],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        env=os.environ | {"TMPDIR": "temporary"},
        preexec_fn=lambda: signal.signal(getattr(signal, stop), getattr(signal, disposition)),
    )
    child.stdin.write(USARRESTS.read_bytes())
    child.stdin.flush()
    while child.poll() is None and not holds_a_file_in(Path("temporary").resolve(), child.pid):
        time.sleep(0.01)
    child.send_signal(getattr(signal, stop))
    if disposition == "SIG_IGN":  # as under nohup
        child.stdin.close()
    assert child.wait() == (0 if disposition == "SIG_IGN" else 130)
    assert not list(Path("temporary").iterdir())


@pytest.mark.slow
def test_nor_does_one_that_is_still_open_at_the_end():
    """Windows deletes no open file. This run fails on the head of a pipe whose rest is still being copied."""
    Path("temporary").mkdir()
    settings = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE, "bufsize": 0}
    environment = os.environ | {"TMPDIR": str(Path("temporary").absolute())}
    with subprocess.Popen([*PCACLI, "fit", "-", "--cols", "nosuch"], env=environment, **settings) as child:
        with suppress(OSError):
            child.stdin.write(b"a,b,c\n")
            for _ in range(2000):
                child.stdin.write(b"1.5,2.5,4\n2,7.5,1\n" * 10_000)
        assert b"nosuch" in child.stderr.read()
    assert not list(Path("temporary").iterdir())


@linux_only
@pytest.mark.parametrize("format", ["csv", "json", "md", "html", "xlsx", "docx"])
@pytest.mark.slow
def test_a_file_name_that_is_not_utf_8(format):
    shutil.copy(USARRESTS, name := os.fsdecode(b"bad\xff.csv"))
    run("report", name, DATA / "swiss.csv", "-t", "variance", "-o", "out/", "--format", format)
    assert Path(f"out/index.{format}").exists() and len(list(Path("out").iterdir())) == 3
    run("report", name, "--cols", "2:3", "--dpi", 30, "-o", "one/", "--format", format)


@linux_only
def test_such_a_name_among_many_stacked_rows():
    for name in ("a.csv", os.fsdecode(b"b\xff.csv")):
        made_up(0, 5000).to_csv(name, index=False)
    assert ",b?.csv," in run("fit", "*.csv", "-t", "scores", "--format", "csv").stdout


def test_one_file_named_in_two_ways_is_read_once():
    shutil.copy(USARRESTS, "d.csv")
    os.link("d.csv", "hard.csv")
    assert tables("fit", "d.csv", "./d.csv", Path("d.csv").absolute(), "*.csv")["summary"].rows_used[0] == 50
