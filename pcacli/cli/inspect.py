"""pcacli inspect: how a file is read."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from pcacli.cli import options, running
from pcacli.cli.help import Command

if TYPE_CHECKING:
    from pcacli.report.parts import Report


def inspect(given: running.Given) -> None:
    from pcacli.analyses import inspection
    from pcacli.readers import Source
    from pcacli.report.parts import Section

    (name, *_), delivery = given.files([given["file"]]), given.delivery("table", "csv")

    def build() -> Report:
        (source := Source(name)).whole()
        report = inspection.inspect(source, given.options.reading)
        columns = [table for table in report.tables() if table.id == "columns"]
        return replace(report, sections=[Section("", columns)]) if delivery.holds_one_table else report

    running.publish(delivery, given.outputs([name]), name, lambda draft: draft(build()))


command = Command(
    "inspect",
    callback=running.command(inspect),
    params=[options.files("file", "DATA", many=False), *options.of("inspect")],
)
