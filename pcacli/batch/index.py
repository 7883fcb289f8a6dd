"""A batch's index: a few sentences, and a table with one line for each item."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from pcacli import pipeline
from pcacli.batch.runner import INDEX, Batch, Outcome
from pcacli.batch.time_order import order_in_time
from pcacli.blocks import Column, Part, Report, Section, Table, Text
from pcacli.errors import notice
from pcacli.i18n import Listing, Phrase, Reference, natural_key, phrase

MAX_UNCHECKED_SHARE = 0.1  # An item needs a look if this share of its rows could not be checked.
_MAX_NAMED_ITEMS = 6
_MAX_WORKSHEET_ROWS = 2**20 - 1
ColumnWithValues = tuple[Column, Sequence[object]]


def build_index(batch: Batch, outcomes: Sequence[Outcome]) -> Report:
    """Return the index as a single section, which a workbook shows as its first sheet."""
    if batch.saved:
        outcomes = _in_time_order(outcomes)
    succeeded = [outcome for outcome in outcomes if outcome.succeeded]
    failures = [Text(outcome.error_message, role="item") for outcome in outcomes if outcome.error]
    if failures:
        failures.insert(0, Text(phrase("index.failures")))
    notices = []
    if batch.output.is_stdout:
        notices.append(notice("no-reports-written"))
    if not batch.saved and len(succeeded) > 1:
        notices.append(notice("separate-fits"))
    n_scores = sum(outcome.check.rows for outcome in succeeded if outcome.check)
    if batch.output.format == "xlsx" and n_scores > _MAX_WORKSHEET_ROWS:
        notices.append(notice("index-without-scores"))
        n_scores = 0
    has_scores = n_scores > 0 and not batch.output.holds_one_table
    return Report(
        batch.options.display.title or batch.title,
        [Section("", [Text(*_summary(batch, outcomes)), _index_table(batch, outcomes), *failures])],
        lambda: notices,
        key_tables=(INDEX, "scores"),
        further={"scores": lambda: _all_scores(batch, succeeded)} if has_scores else {},
    )


def _in_time_order(outcomes: Sequence[Outcome]) -> list[Outcome]:
    outcomes = sorted(outcomes, key=lambda outcome: natural_key(outcome.item.file))
    names = [outcome.item.name for outcome in outcomes]
    start_years = np.array([outcome.start_year for outcome in outcomes])
    return [outcomes[index] for index in order_in_time(names, start_years, [outcome.succeeded for outcome in outcomes])]


def _needs_a_look(outcome: Outcome) -> bool:
    if not (check := outcome.check):
        return bool(outcome.error)
    return check.beyond_chance or check.rows - check.checked >= MAX_UNCHECKED_SHARE * check.rows


def _status(outcome: Outcome) -> Phrase:
    check = outcome.check
    if not outcome.succeeded:
        return phrase("status.failed") if outcome.error else phrase("status.no-table")
    if not check:
        return phrase("status.ok")
    if _needs_a_look(outcome):
        return phrase("status.needs-a-look")
    if outcome.rows_with_gaps >= MAX_UNCHECKED_SHARE * check.rows:
        return phrase("status.many-gaps")
    if check.flagged:
        return phrase("status.few-flagged")
    return phrase("status.few-unchecked") if check.checked < check.rows else phrase("status.in-control")


def _summary(batch: Batch, outcomes: Sequence[Outcome]) -> Iterator[Phrase]:
    job, table = batch.options.job, Reference("table", INDEX)
    n_succeeded = sum(outcome.succeeded for outcome in outcomes)
    n_items = n_succeeded + sum(bool(outcome.error) for outcome in outcomes)
    items = phrase("index.groups" if job.by else "index.sheets" if job.all_sheets else "index.files", count=n_items)
    if not batch.saved:
        yield phrase("index.covers", items=items, table=table)
        if n_succeeded > 1:
            yield phrase("index.separate")
    elif names := [outcome.item.name for outcome in outcomes if _needs_a_look(outcome)]:
        names_listed = Listing(names, _MAX_NAMED_ITEMS)
        yield phrase("index.some-to-look-at", items=items, table=table, names=names_listed, count=len(names))
    else:
        yield phrase("index.none-to-look-at", items=items, table=table)


def _index_table(batch: Batch, outcomes: Sequence[Outcome]) -> Table:
    job = batch.options.job
    title = phrase("index.group" if job.by else "index.sheet" if job.all_sheets else "index.file")
    source, status = Column("source", title, "text"), Column("status", phrase("index.status"), "words")
    items = [outcome.item for outcome in outcomes]
    marked = [index for index, outcome in enumerate(outcomes) if _needs_a_look(outcome)]
    statuses = [_status(outcome) for outcome in outcomes]
    shown_statuses = list(statuses)
    for index in marked:
        shown_statuses[index] = phrase("index.marked", status=statuses[index])
    links = [_report_name(batch, outcome) for outcome in outcomes]
    columns: list[ColumnWithValues] = [
        (source._replace(only="machines"), [item.title for item in items]),
        (source._replace(only="people"), [item.name if item.parts else item.title for item in items]),
        *(_check_columns(outcomes) if batch.saved else _fit_columns(outcomes)),
        (status._replace(only="machines"), [outcome.error or _status(outcome) for outcome in outcomes]),
        (status._replace(only="people"), shown_statuses),
        (Column("report", "", "text", only="machines"), links),
    ]
    part = [np.array(values, object if column.style in ("text", "words") else float) for column, values in columns]
    return Table(
        INDEX,
        phrase("index.table"),
        [column._replace(blank_gaps=True) for column, _ in columns],
        lambda: [part],
        phrase("index.table-note") if batch.saved else "",
        length=len(outcomes),
        links=links,
        marked=marked,
    )


def _report_name(batch: Batch, outcome: Outcome) -> str:
    output = batch.output_of(outcome.item)
    path = output.file or output.folder
    return path.name if path and outcome.succeeded else ""


def _fit_columns(outcomes: Sequence[Outcome]) -> list[ColumnWithValues]:
    fits = [outcome.fit for outcome in outcomes]
    return [
        (Column("rows", phrase("index.rows"), "count"), [fit and fit.rows for fit in fits]),
        (Column("kmo", "KMO", "number"), [fit and fit.kmo for fit in fits]),
        (Column("components", phrase("index.components"), "count"), [fit and fit.components for fit in fits]),
        (Column("contribution", phrase("index.contribution"), "percent"), [fit and fit.contribution for fit in fits]),
    ]


def _check_columns(outcomes: Sequence[Outcome]) -> list[ColumnWithValues]:
    def if_any(column: Column, values: Sequence[object]) -> ColumnWithValues:
        """Hide a column from people if it says nothing about any item."""
        return column if any(values) else column._replace(only="machines"), values

    checks = [outcome.check for outcome in outcomes]
    with_gaps = [outcome.check and outcome.rows_with_gaps for outcome in outcomes]
    unchecked = [check and check.rows - check.checked for check in checks]
    causes = [check.cause if check and check.beyond_chance else "" for check in checks]
    return [
        (Column("rows", phrase("index.rows"), "count"), [check and check.rows for check in checks]),
        if_any(Column("rows_with_gaps", phrase("index.with-gaps"), "count"), with_gaps),
        (Column("rows_checked", "", "count", only="machines"), [check and check.checked for check in checks]),
        if_any(Column("rows_unchecked", phrase("index.unchecked"), "count"), unchecked),
        (Column("rows_flagged", phrase("index.flagged"), "count"), [check and check.flagged for check in checks]),
        if_any(
            Column("first_row", phrase("index.first-row"), "count"), [check and check.first_row for check in checks]
        ),
        if_any(Column("cause", phrase("index.cause"), "text"), causes),
    ]


def _all_scores(batch: Batch, outcomes: Sequence[Outcome]) -> Table:
    def scores_table(outcome: Outcome) -> Table:
        return pipeline.scores_table(batch.analyse(outcome.item), check=True)

    def parts() -> Iterator[Part]:
        for outcome in outcomes:
            for part in [outcome.scores] if outcome.scores else scores_table(outcome).parts():
                yield [np.full(len(part[0]), outcome.item.title, object), *part]

    first = scores_table(outcomes[0])
    source = Column("source", phrase("index.file"), "text")
    return replace(first, columns=[source, *first.columns], parts=parts, layout=None, length=None)
