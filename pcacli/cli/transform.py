"""pcacli transform: new rows on a saved model."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pcacli.cli import console, options, running
from pcacli.cli.help import Command
from pcacli.errors import UsageError
from pcacli.i18n import phrase

if TYPE_CHECKING:
    from pcacli.blocks import Report
    from pcacli.cli.publishing import Draft
    from pcacli.jobs.delivery import Delivery
    from pcacli.model.study import Study
    from pcacli.options import JobOptions

FLAGGED = 3


def transform(given: running.Given, model: str) -> int:
    from pcacli.cli.publishing import Publication
    from pcacli.io.source import Source
    from pcacli.jobs import studies
    from pcacli.jobs.delivery import SCORES, Delivery
    from pcacli.jobs.outputs import Outputs

    (asked, saved, model_file), files = given.with_model(model), given.files()
    assert saved
    job, delivery = asked.job, Delivery.asked(asked, SCORES)
    studies.check_tables(job.table, delivery)
    if job.append and job.table:
        raise UsageError("append-with-table")
    outputs = Outputs.of_run(asked, [model_file, *files], saved.schema.indicators if job.append else ())

    def make(draft: Draft) -> Study:
        def score(study: Study) -> Study:
            draft(_report(study, job, delivery))
            return study

        return studies.on_new_rows(saved, [Source(name) for name in files], asked, score, model_file)

    study = Publication(delivery, outputs, files[0]).drafted_by(make)
    return _verdict(study) if job.check else 0


def _report(study: Study, job: JobOptions, delivery: Delivery) -> Report:
    from pcacli.analyses.transformed import appended, transformed
    from pcacli.jobs import studies
    from pcacli.report import compose

    if job.table:
        return studies.report_of(study, job.table, delivery, whole=False)
    if delivery.format == "table":  # the terminal cannot take back what it has shown
        study.data.verify()
    if job.append:
        return compose.report_of_blocks(study, [appended(study, job.check)])
    return compose.report_of_blocks(study, [transformed(study, job.check, own_names=delivery.format != "json")])


def _verdict(study: Study) -> int:
    from pcacli.analyses.outliers import alarms

    found = alarms(study)
    counts = {"count": found.flagged, "unchecked": found.rows - found.checked, "total": found.rows}
    if counts["unchecked"]:
        console.tell("notice", [phrase("rows-flagged-and-unchecked", **counts)])
    elif found.flagged:
        console.tell("notice", [phrase("rows-flagged", **counts)])
    return FLAGGED if found.flagged else 0


command = Command(
    "transform",
    callback=running.command(transform),
    params=[options.files("model", "MODEL", many=False), options.files("data", "DATA..."), *options.of("transform")],
)
