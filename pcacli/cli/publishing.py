"""Delivering a command's report: its files, then stdout, then its notices. Nothing goes out until all has gone well."""

import sys
from collections.abc import Callable
from pathlib import PurePath
from typing import IO, TypeVar

from pcacli.blocks import Report
from pcacli.cli import console
from pcacli.cli.working import working
from pcacli.errors import Notice, notice
from pcacli.jobs.delivery import Delivery
from pcacli.jobs.inputs import STDIN
from pcacli.jobs.outputs import Outputs
from pcacli.writers import ONE_TABLE

T = TypeVar("T")
Draft = Callable[[Report], None]


class Publication:
    """One report on its way out. In a folder, its file takes the stem of `name`."""

    def __init__(self, delivery: Delivery, outputs: Outputs, name: str) -> None:
        self._delivery = delivery.named("stdin" if name == STDIN else PurePath(name).stem)
        self._outputs, self._makes_folder = outputs, delivery.is_folder
        self._on_screen = delivery.path is None and delivery.format == "table" and sys.stdout.isatty()
        self._drafted: tuple[Report, IO[bytes] | None, list[Notice]] | None = None

    def of(self, build: Callable[[], Report]) -> None:
        self.drafted_by(lambda draft: draft(build()))

    def drafted_by(self, make: Callable[[Draft], T]) -> T:
        """`make` hands its report to the function that drafts it, again if its data proves other than it seemed."""

        def work() -> T:
            with self._outputs:
                self._delivery.claim(self._outputs, self._makes_folder)
                return make(self._draft)

        result = working(work)
        assert self._drafted
        report, spool, notices = self._drafted
        with console.printing():
            notices += self._print(report, spool)
        if self._outputs.written and sys.stderr.isatty():
            notices.append(notice("written", files=self._outputs.written))
        console.tell("notice", [each.words for each in (*report.notices(), *notices)])
        return result

    def _draft(self, report: Report) -> None:
        spool = None
        if not (self._delivery.path or self._on_screen):
            from tempfile import TemporaryFile

            spool = TemporaryFile()  # noqa: SIM115
        self._drafted = report, spool, self._delivery.write(report, self._outputs, spool)

    def _print(self, report: Report, spool: IO[bytes] | None) -> list[Notice]:
        if self._on_screen:
            from pcacli.writers.plain_text import show

            show(self._delivery.styled(report))
        elif spool:
            with spool:
                spool.seek(0)
                if self._delivery.format != "table" and not sys.stdout.isatty():
                    return console.print_data(spool, for_excel=self._delivery.format in ONE_TABLE)
                console.print_text(spool)
        return []
