"""pcacli fit: the short answer, and a model to keep."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from pcacli.cli import options, running
from pcacli.cli.help import Command
from pcacli.jobs.inputs import at_home

if TYPE_CHECKING:
    from pcacli.blocks import Report


def fit(given: running.Given) -> None:
    from pcacli.cli.publishing import Publication
    from pcacli.io.source import Source
    from pcacli.jobs import studies
    from pcacli.jobs.delivery import ANSWER, Delivery
    from pcacli.jobs.outputs import MODEL, Outputs
    from pcacli.jobs.subject import Subject

    files, job, delivery = given.files(), given.options.job, Delivery.asked(given.options, ANSWER)
    studies.check_tables(job.table, delivery)
    outputs, model_file = Outputs.of_run(given.options, files), Path(at_home(job.save))
    if job.save:
        outputs.claim(model_file, MODEL)

    def build() -> Report:
        study = Subject(given.options).study([Source(name) for name in files])
        if job.save:
            from pcacli.model.file import dumps

            outputs.write(model_file, MODEL, dumps(study.model).encode(errors="replace"))
        return studies.report_of(study, job.table, delivery, whole=False)

    Publication(delivery, outputs, files[0]).of(build)


command = Command("fit", callback=running.command(fit), params=[options.files("data", "DATA..."), *options.of("fit")])
