"""A second process that draws some of a report's figures.

Importing matplotlib and drawing take most of a small report's time, and threads cannot share that work. The worker
starts early, and imports matplotlib while the command reads and fits. It is only a help: whatever it does not draw,
for any reason, the command draws itself, with the same result.

This module imports little, so that it can start the worker before numpy is loaded. The worker's own code is in
`figures/worker_main.py`.
"""

from __future__ import annotations

import os
import pickle
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import PurePath
from typing import TYPE_CHECKING

from pcacli.options import DisplayOptions, Options
from pcacli.writers import FORMATS

if TYPE_CHECKING:
    from pcacli.blocks.plots import HeatMap, Picture, Plot

# A workbook is not here, because most of its figures are Excel's own charts.
ILLUSTRATED_FORMATS = ("html", "docx", "md", "latex")

current: Worker | None = None


@contextmanager
def running(options: Options) -> Iterator[None]:
    """Keep a worker in `current` during the block, if this job would gain from one."""
    global current
    if _is_useful(options):
        with suppress(OSError):
            current = Worker()
    try:
        yield
    finally:
        if current:
            current.stop()
        current = None


def _is_useful(options: Options) -> bool:
    """A batch writes to a folder, so it gets no worker. Its own processes already use every core."""
    suffix = PurePath(options.job.output).suffix.lower()
    return (
        any(suffix in FORMATS[name].extensions for name in ILLUSTRATED_FORMATS)
        and not options.job.table
        and not options.display.style  # A style sheet may be a pipe, which only this process can read.
        and (os.cpu_count() or 1) > 1
        and "matplotlib" not in sys.modules  # Otherwise this process would finish before the worker was ready.
    )


def skip_matplotlib_docstrings() -> None:
    """Save the third of matplotlib's import time that goes to listing each artist's properties in its docstrings.

    Only the command and its worker call this. A user's Python session needs those docstrings for `help`.
    """
    import matplotlib.artist

    matplotlib.artist.kwdoc = lambda artist: ""


class Worker:
    """The command's end of the connection. Requests and replies are pickled, one at a time."""

    def __init__(self) -> None:
        from subprocess import DEVNULL, PIPE, Popen

        # With -P and our own path, the worker imports the same code as we do, and nothing from the user's folder.
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
        command = [sys.executable, "-P", "-m", "pcacli.writers.figures.worker_main"]
        self.process = Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=environment)

    def render(self, key: str, plot: Plot | HeatMap, format: str, display: DisplayOptions, lang: str) -> Picture | None:
        """Return the picture, or None if the worker did not draw it."""
        assert self.process.stdin and self.process.stdout
        try:
            pickle.dump((key, plot, format, display, lang), self.process.stdin)
            self.process.stdin.flush()
            picture: Picture | None = pickle.load(self.process.stdout)
        except Exception:  # If the figure was at fault, drawing it here will raise the real error.
            self.stop()
            return None
        return picture

    def stop(self) -> None:
        with suppress(OSError), self.process:
            self.process.kill()
