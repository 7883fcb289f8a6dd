"""pcacli report: the whole analysis of one input, or of many."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from pcacli.cli import console, options, running
from pcacli.cli.help import Command
from pcacli.errors import UsageError
from pcacli.i18n import Message, language, listed, phrase
from pcacli.jobs.inputs import is_pattern

if TYPE_CHECKING:
    from pcacli.blocks import Report
    from pcacli.jobs.delivery import Delivery
    from pcacli.jobs.index import IndexLine
    from pcacli.jobs.outputs import Outputs
    from pcacli.jobs.subject import Subject

_MOST_NAMED = 3  # of the files that share a notice


def report(given: running.Given) -> int:
    from pcacli.cli.publishing import Publication
    from pcacli.io.source import Source
    from pcacli.jobs import studies
    from pcacli.jobs.delivery import REPORT, Delivery
    from pcacli.jobs.outputs import Outputs

    subject, files = given.subject()
    job, delivery = subject.options.job, Delivery.asked(subject.options, REPORT)
    studies.check_tables(job.table, delivery)
    outputs = Outputs.of_run(subject.options, [subject.model_file, *files])
    # A monthly job must give its index in January too, when its glob matches one file.
    may_be_many = job.all_sheets or job.by or (delivery.is_folder and any(map(is_pattern, given.data)))
    if len(files) > 1 or (files and may_be_many):
        return _batch(subject, files, delivery, outputs)

    def build() -> Report:
        study = subject.study([Source(name) for name in files])
        return studies.report_of(study, job.table, delivery, whole=True)

    Publication(delivery, outputs, files[0] if files else subject.model_file).of(build)
    return 0


def _batch(subject: Subject, files: list[str], delivery: Delivery, outputs: Outputs) -> int:
    from pcacli.cli.publishing import Publication
    from pcacli.cli.working import working
    from pcacli.jobs.batch import INDEX, Batch
    from pcacli.jobs.index import entries_of, index
    from pcacli.jobs.items import items_of

    if delivery.path and not delivery.is_folder:
        raise UsageError("batch-needs-folder", file=delivery.path)
    if subject.options.job.all_sheets and subject.options.reading.sheet:
        raise UsageError("sheet-and-all-sheets")
    delivery.named(INDEX).claim(outputs.anew(), make_folder=True)
    batch = Batch(subject, delivery, outputs.anew(), language())
    items = working(lambda: items_of(files, subject))
    entries = working(lambda: entries_of(batch, items, batch.run(items)))
    console.tell("notice", _notices(entries))
    failures = [entry.reason for entry in entries if entry.outcome.failure]
    try:
        Publication(replace(delivery, figures=None), outputs, INDEX).of(lambda: index(batch, entries))
    finally:
        console.tell("error", failures)
    return 1 if failures else 0


def _notices(entries: Sequence[IndexLine]) -> Iterator[Message]:
    """Each once, however many files it concerns."""
    titles = defaultdict(list)
    for entry in entries:
        for message in dict.fromkeys(each._replace(file="").message for each in entry.outcome.notices):
            titles[message].append(entry.item.title)
    return (phrase("in-file", file=listed(files, _MOST_NAMED), text=text) for text, files in titles.items())


command = Command(
    "report",
    callback=running.command(report),
    params=[options.files("data", "[MODEL] [DATA]..."), *options.of("report")],
)
