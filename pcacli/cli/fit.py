"""pcacli fit: the short answer, and a model to keep."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from pcacli.cli import options, running
from pcacli.cli.help import Command

if TYPE_CHECKING:
    from pcacli.report.parts import Report


def fit(given: running.Given) -> None:
    from pcacli.jobs import studies
    from pcacli.readers import Source

    names, delivery = given.files(), given.delivery("table", "csv")
    outputs = given.outputs(names)
    if model_file := given["save"] and Path(given["save"]).expanduser():
        outputs.claim(model_file, "model")

    def build() -> Report:
        study = studies.fitted(
            [Source(name) for name in names], given.options.reading, given.options.fitting, given.tables
        )
        if model_file:
            from pcacli.model.storage import dumps

            with outputs.open(model_file) as stream:
                stream.write(dumps(study.model).encode())
        return studies.report_of(study, given.tables, delivery, whole=False)

    running.publish(delivery, outputs, names[0], lambda draft: draft(build()))


command = Command(
    "fit",
    callback=running.command(fit),
    params=[
        options.files("data", "DATA..."),
        *options.of("fit"),
    ],
)
