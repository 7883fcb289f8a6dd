"""pcacli inspect: how a file is read."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from pcacli.cli import options, running
from pcacli.cli.help import Command
from pcacli.jobs.inputs import expanded

if TYPE_CHECKING:
    from pcacli.blocks import Report


def inspect(given: running.Given, file: str) -> None:
    from pcacli.blocks import Section
    from pcacli.cli.publishing import Publication
    from pcacli.io.source import Source
    from pcacli.jobs.delivery import ANSWER, Delivery
    from pcacli.jobs.outputs import Outputs
    from pcacli.report import inspection

    name, delivery = expanded([file])[0], Delivery.asked(given.options, ANSWER)

    def build() -> Report:
        (source := Source(name)).whole()
        report = inspection.inspect(source, given.options.reading)
        columns = [table for table in report.tables() if table.id == "columns"]
        return replace(report, sections=[Section("", columns)]) if delivery.holds_one_table else report

    Publication(delivery, Outputs.of_run(given.options, [name]), name).of(build)


command = Command(
    "inspect",
    callback=running.command(inspect),
    params=[options.files("file", "DATA", many=False), *options.of("inspect")],
)
