"""pcacli report: the whole analysis of one input, or of many."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from pcacli.cli import console, options, running
from pcacli.cli.help import Command
from pcacli.errors import UsageError
from pcacli.locales import language, say

if TYPE_CHECKING:
    from pcacli.model.model import Model
    from pcacli.report.parts import Report


def report(given: running.Given) -> int:
    from pcacli.jobs import studies
    from pcacli.model.study import Study
    from pcacli.readers import Source

    names, model, model_file = given.files(), None, ""
    if _is_model(names[0]):
        model, (model_file, *names) = given.model(names[0]), names
    if len(names) > 1 or (names and (given["all_sheets"] or given["by"])):
        return _batch(given, names, model, model_file)
    reading, fitting, delivery = given.options.reading, given.options.fitting, given.delivery("table", "html")
    if names and delivery.is_folder and delivery.format not in ("csv", "tsv"):
        return _batch(given, names, model, model_file)  # a glob that matches one file gives an index too

    def build() -> Report:
        sources = [Source(name) for name in names]
        if not model:
            study = studies.fitted(sources, reading, fitting, given.tables)
        else:
            study = studies.of_new(model, sources, reading, model_file) if names else Study(model, origin=model_file)
        return studies.report_of(study, given.tables, delivery, whole=True, steps=bool(given["steps"]))

    running.publish(
        delivery, given.outputs([model_file, *names]), (names or [model_file])[0], lambda draft: draft(build())
    )
    return 0


def _is_model(name: str) -> bool:
    from pcacli.readers import looks_like_model

    return name.lower().endswith(".json") or (Path(name).is_file() and looks_like_model(Path(name)))


def _batch(given: running.Given, names: list[str], model: Model | None, model_file: str) -> int:
    from pcacli.jobs.batch import Batch
    from pcacli.jobs.items import items_of

    reading, fitting, delivery = given.options.reading, given.options.fitting, given.delivery("table", "html")
    if delivery.path and not delivery.is_folder:
        raise UsageError("batch-needs-folder", file=delivery.path)
    if given["all_sheets"] and reading.sheet:
        raise UsageError("sheet-and-all-sheets")
    outputs, steps = given.outputs([model_file, *names]), bool(given["steps"])
    delivery.named("index").claim(given.outputs([model_file, *names]), make_folder=True)
    batch = Batch(fitting, model, model_file, given.tables, steps, delivery, outputs.inputs, outputs.force, language())
    items = console.working(
        lambda: items_of(names, reading, bool(given["all_sheets"]), given["by"], None if model else fitting)
    )
    outcomes = console.working(lambda: batch.run(items))
    for item, outcome in zip(items, outcomes, strict=True):
        console.tell("notice", [each._replace(file=item.title).message for each in outcome.notices])
    running.publish(
        replace(delivery, figures=None), outputs, "index", lambda draft: draft(batch.index(items, outcomes))
    )
    failures = [(item.title, each.failure) for item, each in zip(items, outcomes, strict=True) if each.failure]
    console.tell(
        "error", [text if text.startswith(file) else say("in-file", file=file, text=text) for file, text in failures]
    )
    return int(bool(failures))


command = Command(
    "report",
    callback=running.command(report),
    params=[
        options.files("data", "[MODEL] [DATA]..."),
        *options.of("report"),
    ],
)
