"""From inputs and options to a study, and from a study to the report that was asked for."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from pcacli.analyses import registry
from pcacli.blocks import Report
from pcacli.dataset.reader import read
from pcacli.detect.request import Request
from pcacli.errors import Error, UsageError
from pcacli.io.formats import Input
from pcacli.jobs.delivery import Delivery
from pcacli.model import fitting
from pcacli.model.model import Model
from pcacli.model.study import Study
from pcacli.options import Options
from pcacli.report import compose

T = TypeVar("T")


def fitted(inputs: Sequence[Input], options: Options, supplied: Mapping[str, object] | None = None) -> Study:
    return fitting.fit(inputs, options, supplied)


def of_model(model: Model, options: Options, origin: str) -> Study:
    return Study(model, options.display, origin=origin)


def on_new_rows(
    model: Model, inputs: Sequence[Input], options: Options, work: Callable[[Study], T], origin: str = ""
) -> T:
    """Work on new rows while they are read for the first time. It may be done twice: see `readers.read`."""
    if model.options.from_matrix:
        raise Error("matrix-model", file=origin or "model")
    request = Request(schema=model.schema, new=True)
    return read(inputs, options.reading, request, lambda rows: work(Study(model, options.display, rows, origin=origin)))


def of_new(model: Model, inputs: Sequence[Input], options: Options, origin: str = "") -> Study:
    """The model with new rows, which have been read once."""

    def verified(study: Study) -> Study:
        study.data.verify()
        return study

    return on_new_rows(model, inputs, options, verified, origin)


def check_tables(tables: tuple[str, ...], delivery: Delivery) -> None:
    for name in tables:
        registry.find_table(name)
    if delivery.holds_one_table and len(set(tables)) > 1:
        raise UsageError("one-table-only", format=delivery.format)


def report_of(study: Study, tables: Sequence[str], delivery: Delivery, whole: bool) -> Report:
    if study.dataset:
        study.dataset.verify()
    if tables or delivery.holds_one_table:
        return compose.report_of_tables(study, tables or ["variance"])
    if not whole:
        return compose.short_answer(study)
    from pcacli.report import outline

    return outline.full_report(study)
