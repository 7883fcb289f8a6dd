"""An output that cannot be written gets an error that names the true cause, and nothing is lost."""

import errno
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from helpers import PCACLI, USARRESTS, capped, process, refusal, run, written

from pcacli import scratch
from pcacli.writers import csv_json
from pcacli.writers.xlsx import sheet_data

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's devices and resource limits")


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
