"""From what a user named to a study, and from a study to the report that was asked for."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from pcacli.analyses import compose, registry
from pcacli.analyses.advice import advice
from pcacli.errors import Error, UsageError
from pcacli.jobs.delivery import Delivery
from pcacli.model import fitting
from pcacli.model.model import Model
from pcacli.model.study import Study
from pcacli.options import Fitting, Reading
from pcacli.readers import Input, Request, read
from pcacli.report.parts import Report

T = TypeVar("T")


def fitted(inputs: Sequence[Input], reading: Reading, options: Fitting, tables: Sequence[str] = ()) -> Study:
    if {"ranking", "weights"} & {*tables} and not (options.ranks or options.from_matrix):
        options = replace(options, composite="contribution")
    study = fitting.fit(inputs, reading, options)
    study.remark(*advice(study))
    return study


def on_new_rows(
    model: Model, inputs: Sequence[Input], reading: Reading, work: Callable[[Study], T], origin: str = ""
) -> T:
    """Work on new rows while they are read for the first time. It may be done twice: see `readers.read`."""
    if model.options.from_matrix:
        raise Error("matrix-model", file=origin or "model")
    request = Request(schema=model.schema, new=True)
    return read(inputs, reading, request, lambda dataset: work(Study(model, dataset, new=True, origin=origin)))


def of_new(model: Model, inputs: Sequence[Input], reading: Reading, origin: str = "") -> Study:
    """The model with new rows, which have been read once."""

    def verified(study: Study) -> Study:
        study.data.verify()
        return study

    return on_new_rows(model, inputs, reading, verified, origin)


def check_tables(tables: tuple[str, ...], delivery: Delivery) -> None:
    for name in tables:
        registry.find(name)
    if delivery.holds_one_table and len(set(tables)) > 1:
        raise UsageError("one-table-only", format=delivery.format)


def report_of(study: Study, tables: Sequence[str], delivery: Delivery, whole: bool, steps: bool = False) -> Report:
    if study.dataset:
        study.dataset.verify()
    if not tables and delivery.holds_one_table:
        tables = ["variance"]
    if not tables:
        return compose.whole(study, steps) if whole else compose.short_answer(study)
    return compose.of_tables(study, tables)
