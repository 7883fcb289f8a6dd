"""Doing a command's work behind a progress bar."""

import contextvars
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from pcacli import progress
from pcacli.i18n import translate

T = TypeVar("T")
QUIET_SECONDS = 1.0


def working(work: Callable[[], T]) -> T:
    """Run the work on a thread, so that this one can draw progress and answer Ctrl-C even while a library is busy."""
    results: list[T] = []
    failures: list[BaseException] = []
    done = threading.Event()

    def run() -> None:
        try:
            results.append(work())
        except BaseException as failure:
            failures.append(failure)
        finally:
            done.set()

    threading.Thread(target=contextvars.copy_context().run, args=(run,), daemon=True).start()
    if not done.wait(QUIET_SECONDS) and sys.stderr.isatty():
        _show_progress(done)
    while not done.wait(0.2):  # Windows does not interrupt an endless wait
        pass
    if failures:
        raise failures[0]
    return results[0]


def _show_progress(done: threading.Event) -> None:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    columns = TextColumn("{task.description}"), BarColumn(), TaskProgressColumn()
    bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    task = bar.add_task("")
    try:
        bar.start()
        while not done.is_set():
            step, share = progress.current
            bar.tasks[0].total = None if share is None else 1
            bar.update(task, description=translate(step), completed=share or 0)
            done.wait(0.1)
    finally:
        with suppress(OSError):  # a terminal that has been closed must not hide the signal that says so
            bar.stop()
