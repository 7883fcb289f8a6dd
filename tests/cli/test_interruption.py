"""A run that is stopped leaves the old files as they were, and no temporary ones."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from helpers import PCACLI, USARRESTS, made_up, written

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's devices and resource limits")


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
