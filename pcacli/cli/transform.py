"""pcacli transform: new rows on a saved model."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from pcacli.cli import console, options, running
from pcacli.cli.help import Command
from pcacli.errors import UsageError
from pcacli.locales import say

if TYPE_CHECKING:
    from pcacli.report.parts import Report

FLAGGED = 3


def transform(given: running.Given) -> int:
    from pcacli.analyses import compose
    from pcacli.analyses.transformed import appended, flagged_count, transformed
    from pcacli.jobs import studies
    from pcacli.model.study import Study
    from pcacli.readers import Source

    model, names, delivery = given.model(given["model"]), given.files(), given.delivery("csv", "csv")
    check = bool(given["check"])
    if given["append"] and given.tables:
        raise UsageError("append-with-table")

    scored: list[Study] = []

    def build(study: Study) -> Report:
        scored.append(study)
        if given.tables:
            return studies.report_of(study, given.tables, delivery, whole=False)
        if delivery.format == "table":  # the terminal cannot take back what it has shown
            study.data.verify()
        table = appended(study, check) if given["append"] else transformed(study, check, delivery.format != "json")
        return compose.of_blocks(study, [table])

    def make(draft: Callable[[Report], None]) -> None:
        sources = [Source(name) for name in names]
        studies.on_new_rows(model, sources, given.options.reading, lambda study: draft(build(study)), given["model"])

    running.publish(delivery, given.outputs([given["model"], *names]), names[0], make)
    if check and (count := flagged_count(scored[-1])):
        console.tell("notice", [say("rows-flagged", count=count, total=scored[-1].size)])
        return FLAGGED
    return 0


command = Command(
    "transform",
    callback=running.command(transform),
    params=[
        options.files("model", "MODEL", many=False),
        options.files("data", "DATA..."),
        *options.of("transform"),
    ],
)
