"""What a command shows: its results on stdout, and its progress, plan, notices and errors on stderr."""

from __future__ import annotations

import contextvars
import sys
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from pcacli import progress
from pcacli.cli import streams
from pcacli.errors import Error, Notice, PlanLine, notice
from pcacli.i18n import Message, printable, translate
from pcacli.i18n.wrapping import display_width
from pcacli.writers import SINGLE_TABLE_FORMATS

if TYPE_CHECKING:
    from pcacli.pipeline import Written

MAX_ADVICE_LINES = 2
PROGRESS_DELAY_SECONDS = 1.0
_PLAN_HEADING_WIDTH = 9
_progress_bars: list[tuple[threading.Thread, threading.Event]] = []


def show(written: Written, plan: Sequence[PlanLine], paths: Sequence[Path], quiet: bool) -> None:
    """Print a finished job's results. The plan and the notices come after them, so that they do not scroll away."""
    notices = [*written.notices, *_print_results(written)]
    if quiet:
        return
    if plan:
        notices = [item for item in notices if item.kind != "plan"]
        if written.for_screen:
            _print_line()
    print_plan(plan)
    _print_notices(notices, after_plan=bool(plan))
    if paths and sys.stderr.isatty():
        _print_line(text=translate("written", files=paths))
    if streams.has_escaped_chinese():
        _print_notices([notice("console-encoding")])


def _print_results(written: Written) -> list[Notice]:
    with streams.writing_to_stdout():
        if written.for_screen:
            from pcacli.writers import plain_text

            plain_text.show(written.report)
        elif written.stdout:
            with written.stdout as content:
                content.seek(0)
                if written.format != "table" and not sys.stdout.isatty():
                    return streams.print_data(content, for_excel=written.format in SINGLE_TABLE_FORMATS)
                streams.print_text(content)
    return []


def print_plan(plan: Iterable[PlanLine]) -> None:
    for line in plan:
        heading = str(line.heading)
        padding = " " * max(1, _PLAN_HEADING_WIDTH - display_width(heading))
        _print_line(heading + padding, line.text, "bold yellow" if line.needs_check else "bold")


def _print_notices(notices: Sequence[Notice], after_plan: bool = False) -> None:
    """Print every notice, but only the first pieces of statistical advice."""
    if after_plan and notices:
        _print_line()
    for item in notices:
        if item.kind != "advice":
            _print_line(translate("notice"), item.words, "yellow")
    advice = [item.message for item in notices if item.kind == "advice"]
    if len(advice) > MAX_ADVICE_LINES:
        advice[MAX_ADVICE_LINES - 1 :] = [
            translate("more-advice", text=advice[MAX_ADVICE_LINES - 1], count=len(advice) - MAX_ADVICE_LINES)
        ]
    for text in advice:
        _print_line(translate("advice"), text, "cyan")


def print_errors(errors: Iterable[Error | Message]) -> None:
    """Print errors. One error has several lines if several things block a fit."""
    for error in errors:
        for line in str(error).split("\n"):
            _print_line(translate("error"), line, "bold red")


def _print_line(heading: str = "", text: Message = "", style: str = "") -> None:
    """Print a line on stderr. On a terminal, the heading is coloured, and long text is wrapped beside it."""
    text = printable(str(text))
    with suppress(OSError):  # If stderr is closed, the exit status must still tell what happened.
        if not sys.stderr.isatty():
            print(heading + text, file=sys.stderr)
            return
        from rich.console import Console
        from rich.text import Text

        console, indent = Console(stderr=True, soft_wrap=True), display_width(heading)
        lines = Text(text).wrap(console, max(console.width - indent, _PLAN_HEADING_WIDTH))
        console.print(Text.assemble((heading, style), Text("\n" + " " * indent).join(lines)))


@contextmanager
def progress_bar(quiet: bool = False) -> Iterator[None]:
    """Show progress on a terminal, if the block takes more than a moment."""
    if sys.stderr.isatty() and not quiet:
        done = threading.Event()
        thread = threading.Thread(target=contextvars.copy_context().run, args=(_draw_progress, done), daemon=True)
        thread.start()
        _progress_bars.append((thread, done))
    try:
        yield
    finally:
        hide_progress_bar()


def hide_progress_bar() -> None:
    for thread, done in _progress_bars:
        done.set()
        thread.join()


def _draw_progress(done: threading.Event) -> None:
    if done.wait(PROGRESS_DELAY_SECONDS):
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    columns = TextColumn("{task.description}"), BarColumn(), TaskProgressColumn()
    bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    task = bar.add_task("")
    with suppress(OSError), bar:  # The terminal may have been closed.
        while not done.is_set():
            step, share = progress.current
            bar.tasks[0].total = None if share is None else 1
            bar.update(task, description=translate(step), completed=share or 0)
            done.wait(0.1)
