"""However a process ends, its temporary files go with it."""

import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from helpers import PCACLI, made_up

pytestmark = pytest.mark.slow

HOLDING = """import pathlib
from pcacli import scratch
from pcacli import process
process.handle_stop_signals(process.abort)
held = (path := scratch.create(pathlib.Path(), "draft")).open("r+b")
"""


@pytest.mark.parametrize("ending", ["process.fast_exit(0)", "scratch.remove(path); held.close()"])
def test_a_file_that_was_open_when_it_should_have_gone(ending):
    """Windows deletes no open file."""
    subprocess.run([sys.executable, "-c", HOLDING + ending], check=True)
    assert not list(Path().iterdir())


@pytest.mark.skipif(sys.platform != "win32", reason="needs Windows' console events")
def test_a_window_that_is_closed():
    ending = "process._console_handlers[0](2)"  # CTRL_CLOSE_EVENT, which no program can send
    assert subprocess.run([sys.executable, "-c", HOLDING + ending]).returncode == 130
    assert not list(Path().iterdir())


@pytest.mark.skipif(os.name != "posix" or os.cpu_count() < 2, reason="needs signals and a worker")
@pytest.mark.parametrize("kill", ["kill", "killpg"])
def test_a_batch_that_is_stopped_takes_its_workers_and_their_drafts(kill):
    made_up(0, 30_000, 12).to_csv("0.csv")
    for number in range(1, 4):
        shutil.copy("0.csv", f"{number}.csv")
    command = [*PCACLI, "report", "*.csv", "-t", "standardized", "-o", "out/", "--format", "md"]
    child = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True)
    while child.poll() is None and len(list(Path("out").glob(".*.tmp"))) < 2:
        time.sleep(0.01)
    getattr(os, kill)(child.pid, signal.SIGHUP)
    assert child.communicate()[1] == "Stopped. No file was left half written.\n"
    assert child.returncode == 130 and not list(Path("out").glob(".*"))


def test_the_items_of_a_dead_worker_are_done_again():
    Path("script.py").write_text("""import multiprocessing, os, time
from pcacli.batch import process_pool
def doubled(number):
    if multiprocessing.parent_process():
        open("died", "w").close()
        os._exit(9)
    while not os.path.exists("died"):
        time.sleep(0.01)
    return 2 * number
if __name__ == "__main__":
    os.cpu_count = lambda: 2
    print(process_pool.parallel_map(doubled, range(20), 1))""")
    assert subprocess.check_output([sys.executable, "script.py"], text=True).strip() == str(list(range(0, 40, 2)))
