"""What every command does around its own work."""

from __future__ import annotations

import io
import os
import shutil
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, wraps
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from pcacli.cli import console
from pcacli.cli.options import configured
from pcacli.errors import Error, Notice, UsageError, notice
from pcacli.locales import LANGUAGES, printable, say, speaking
from pcacli.options import OPTIONS, Options, is_fixed_by_model, parse

if TYPE_CHECKING:
    from pcacli.jobs.delivery import Delivery
    from pcacli.jobs.outputs import Outputs
    from pcacli.model.model import Model
    from pcacli.report.parts import Report


class Given:
    """A command's options: those typed, over those in its config file."""

    def __init__(self, params: dict[str, Any]) -> None:
        self.typed = {name: value for name, value in params.items() if value is not None and value != ()}
        saved = configured(self.typed["config"]) if "config" in self.typed else {}
        self.saved = {name: value for name, value in saved.items() if name in params}
        self.values = self.saved | self.typed

    def __getitem__(self, name: str) -> Any:
        return self.values.get(name)

    @property
    def tables(self) -> tuple[str, ...]:
        return self.options.job.table

    def files(self, names: Sequence[str] | None = None) -> list[str]:
        from pcacli.jobs.inputs import expanded

        if not (names := names or self["data"]):
            raise UsageError("no-data")
        return expanded(names)

    @cached_property
    def options(self) -> Options:
        return parse({name: value for name, value in self.values.items() if name in OPTIONS})

    def model(self, name: str) -> Model:
        """Beside a model, what decides a fit is refused if typed, and passed over if it came from a config file."""
        from pcacli.model.storage import load
        from pcacli.readers import Source

        self.values = {name: value for name, value in self.saved.items() if not is_fixed_by_model(name)} | self.typed
        model, self.options = load(Source(name)).beside(self.options)
        return model

    def delivery(self, for_stdout: str, for_folder: str) -> Delivery:
        from pcacli.jobs.delivery import Delivery
        from pcacli.jobs.studies import check_tables

        delivery = Delivery.asked(self.options, (for_stdout, for_folder))
        check_tables(self.tables, delivery)
        return delivery

    def outputs(self, inputs: Sequence[str]) -> Outputs:
        from pcacli.jobs.inputs import identities
        from pcacli.jobs.outputs import Outputs

        return Outputs(identities([*inputs, *filter(None, [self["config"]])]), bool(self["force"]))


def command(run: Callable[[Given], int | None]) -> Callable[..., None]:
    @wraps(run)
    def callback(**params: Any) -> None:
        status, language = 1, params["lang"] if params["lang"] in LANGUAGES else None
        try:
            with speaking(language):
                given = Given(params)
                if given["lang"] not in (None, *LANGUAGES):
                    raise UsageError("bad-choice", option="--lang", value=given["lang"], choices=LANGUAGES)
            with speaking(language := given["lang"]):
                status = run(given) or 0
                sys.stdout.flush()
                console.tell("notice", [say("console-encoding")] * console.unprintable)
        except BrokenPipeError:
            status = 0
            _abandon_stdout()
        except (Error, MemoryError, OSError) as failure:
            with speaking(language):
                console.tell("error", [_explained(failure)])
            status = getattr(failure, "status", 1)
            if isinstance(failure, OSError):
                _abandon_stdout()
        except KeyboardInterrupt:
            status = console.INTERRUPTED
        sys.exit(status)

    return callback


def _explained(failure: Exception) -> str:
    if isinstance(failure, OSError):
        return say("system-failure", reason=failure.strerror or failure)
    return say("out-of-memory") if isinstance(failure, MemoryError) else str(failure)


def _abandon_stdout() -> None:
    """Python would complain at exit of what is left in the buffer."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def publish(delivery: Delivery, outputs: Outputs, stem: str, make: Callable[[Callable[[Report], None]], None]) -> None:
    """`make` hands its report to the function that drafts it, again if its data proves other than it seemed.

    Stdout gets nothing until all has gone well.
    """
    from tempfile import TemporaryFile

    target = delivery.named(Path("stdin" if stem == "-" else stem).stem)
    on_screen = target.path is None and target.format == "table" and sys.stdout.isatty()

    drafts: list[tuple[Report, IO[bytes] | None, list[Notice]]] = []

    def draft(report: Report) -> None:
        spool = None if target.path or on_screen else TemporaryFile()  # noqa: SIM115
        drafts.append((report, spool, target.write(report, outputs, spool)))

    def work() -> tuple[Report, IO[bytes] | None, list[Notice]]:
        with outputs:
            target.claim(outputs, delivery.is_folder)
            make(draft)
            return drafts[-1]

    report, spooled, said = console.working(work)
    try:
        if on_screen:
            from pcacli.writers.terminal import show

            show(target.styled(report))
        elif spooled:
            _copy_to_stdout(spooled, as_text=target.format == "table" or sys.stdout.isatty())
    except BrokenPipeError:
        _abandon_stdout()
    said += [notice("written", files=outputs.written)] * bool(outputs.written and sys.stderr.isatty())
    console.tell("notice", [each.message for each in (*report.notices(), *said)])


def _copy_to_stdout(spooled: IO[bytes], as_text: bool) -> None:
    """Text for people goes out in the console's encoding; data for programs is always UTF-8."""
    with spooled:
        spooled.seek(0)
        if as_text:
            lines = io.TextIOWrapper(spooled, "utf-8")
            clean = ("\t".join(map(printable, line[:-1].split("\t"))) + "\n" for line in lines)
            sys.stdout.writelines(clean if sys.stdout.isatty() else lines)
        else:
            shutil.copyfileobj(spooled, sys.stdout.buffer, 2**20)
        sys.stdout.flush()
