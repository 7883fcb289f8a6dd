"""How a file is read, and what would make it fit, for `pcacli inspect` and `pcacli guide`."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from pcacli.dataset.reader import Dataset
from pcacli.dataset.stack import Stack, read_with_retry, settle
from pcacli.detect import display, validation
from pcacli.detect.advice_text import ROLE_NAMES, column_spec, describe_evidence
from pcacli.detect.column_rules import MIN_INDICATORS
from pcacli.detect.plan import PlannedTable
from pcacli.detect.policy import KEYS, MEASURES, Decision, Role
from pcacli.detect.request import Request
from pcacli.detect.schema import Kind
from pcacli.errors import Error, Notice, PlanLine, UsageError
from pcacli.i18n import Message, phrase
from pcacli.io.formats import list_sheets
from pcacli.io.source import Source
from pcacli.options import ReadOptions

_MAX_REMEDIES = 6
_MAX_GROUPS = 40
_USE_NAMES = {
    "indicator": phrase("use.indicator"),
    "label": phrase("use.label"),
    "hidden": phrase("unused.hidden"),
    "excepted": phrase("unused.excepted"),
}


class ColumnSummary(NamedTuple):
    """One column, and what becomes of it."""

    name: str
    spec: str  # This names the column in an option.
    place: Message
    use: str  # This is "indicator", "label", "hidden" or "excepted", or else the column's role.
    use_name: Message
    reason: Message  # This says why it is unused, and is empty if it is used.
    doubt: Message  # This is "may be an identifier" or the like, for an indicator that the plan marks.
    evidence: Message
    gaps: int
    is_numeric: bool
    is_grouping: bool  # Its values repeat and are few, so it could put the rows into groups.


class ProblemCell(NamedTuple):
    """A cell that stops a fit. Its problem is the code of an error."""

    address: str
    name: str
    text: str
    problem: str


class Inspection(NamedTuple):
    """One input as it is read. It has no columns if no table was found."""

    sheets: Sequence[tuple[str, str]]  # Each name comes with "read", "empty", "other" or "hidden".
    refusal: Error | None
    plan: Sequence[PlanLine] = ()
    rows: int = 0
    kinds: tuple[Kind, ...] = ()
    columns: Sequence[ColumnSummary] = ()
    problems: Sequence[ProblemCell] = ()
    notices: Sequence[Notice] = ()
    mended: tuple[ReadOptions, str] | None = None  # A fit runs under these options, with this value of --missing.
    remedies: Sequence[dict[str, Any]] = ()  # Each of these changes to the options mends the refusal's first cause.
    unknown_answers: Sequence[tuple[list[str], list[str]]] = ()  # Each pair has columns' specs and their words.


def inspect_table(source: Source, reading: ReadOptions) -> Inspection:
    try:
        stack = read_with_retry([source], reading, Request(), settle)
    except UsageError:
        raise
    except Error as error:
        return Inspection(_sheet_states(source, reading, None), error, error.plan)
    table, refusal = stack.tables[0].table, _refusal(stack)
    sheets, plan = _sheet_states(source, reading, table.context.sheet.name), display.plan_lines([table], whole=True)
    if not (n_rows := table.scan.counts.n_rows):
        return Inspection(sheets, refusal, plan)
    problems = [
        ProblemCell(cell.address, table.context.names[cell.column], cell.text, problem.code)
        for problem in validation.find_cell_problems(table, partial(stack.blocks_of, 0))
        for cell in problem.cells
    ]
    columns, notices = _summarize_columns(table), display.notices(table)
    return Inspection(
        sheets,
        refusal,
        plan,
        n_rows,
        table.plan.kinds,
        columns,
        problems,
        notices,
        mended=_mend(stack),
        remedies=_remedies(stack) if refusal else (),
        unknown_answers=[
            ([column_spec(table, column) for column in worded], words)
            for worded, words in validation.unknown_answers(table)
        ],
    )


def _sheet_states(source: Source, reading: ReadOptions, read_name: str | None) -> list[tuple[str, str]]:
    states = []
    for entry in (entry for entry in list_sheets(source, reading) if entry.name):
        if entry.name == read_name:
            states.append((entry.name, "read"))
        elif entry.is_empty():
            states.append((entry.name, "empty"))
        else:
            states.append((entry.name, "other" if entry.is_visible else "hidden"))
    return states


def _refusal(stack: Stack) -> Error | None:
    dataset = Dataset(stack)
    try:
        dataset.verify()
    except UsageError:
        raise
    except Error as error:
        return error
    if dataset.rows < 2:
        return Error("too-few-rows", file=dataset.name, count=dataset.rows)
    return dataset.too_few_indicators() if len(dataset.names) < MIN_INDICATORS else None


def _summarize_columns(table: PlannedTable) -> list[ColumnSummary]:
    context, plan, selection = table.context, table.plan, table.plan.selection
    uses = dict.fromkeys(selection.withheld & selection.named, "excepted")
    uses |= dict.fromkeys(selection.withheld & context.hidden, "hidden")
    uses |= dict.fromkeys(selection.labels, "label") | dict.fromkeys(selection.indicators, "indicator")
    reasons, doubts = display.unused_columns(table), display.column_doubts(table)
    return [
        ColumnSummary(
            name=context.names[column],
            spec=column_spec(table, column),
            place=context.sheet.places.column(column) if column < context.finder.width else "+",
            use=uses.get(column, str(plan.role(column))),
            use_name=_USE_NAMES[uses[column]] if column in uses else ROLE_NAMES[plan.role(column)],
            reason=reasons.get(column, ""),
            doubt=phrase("may-be", role=ROLE_NAMES[doubts[column]]) if column in doubts else "",
            evidence=describe_evidence(plan.decisions.get(column, Decision())),
            gaps=int(table.scan.counts.gaps[column]),
            is_numeric=bool(table.facts.is_numeric[column]),
            is_grouping=_is_grouping(table, column),
        )
        for column in (*context.finder.table_columns, *context.finder.joined)
    ]


def _is_grouping(table: PlannedTable, column: int) -> bool:
    facts = table.facts.columns.get(column)
    return facts is not None and 1 < facts.n_distinct <= min(_MAX_GROUPS, facts.n_filled // 2)


def _mend(stack: Stack) -> tuple[ReadOptions, str] | None:
    """Try each remedy in turn, since mending one fault may uncover another."""
    with suppress(Error):
        for _ in range(_MAX_REMEDIES):
            if not _refusal(stack):
                return stack.reading, _way_with_gaps(Dataset(stack))
            if not (remedies := _remedies(stack)):
                break
            stack = read_with_retry(stack.inputs, replace(stack.reading, **remedies[0]), Request(), settle)
    return None


def _remedies(stack: Stack) -> list[dict[str, Any]]:
    """Return the ways to change the options, the usual one first.

    There is none where only the user can know the order of some answers, or the size of a sample.
    """
    table, reading = stack.tables[0].table, stack.reading
    for problem in validation.find_cell_problems(table, partial(stack.blocks_of, 0))[:1]:
        if problem.code == "below-limit":
            return [{"below_limit": value} for value in ("half", "zero", "limit")]
        if problem.code == "ambiguous-number":
            return [{"decimal": mark} for mark in ".,"]
        leave_out = {"except_": (*reading.except_, *(column_spec(table, column) for column in problem.columns))}
        if problem.gap_spellings:
            return [{"na": (*reading.na, *problem.gap_spellings)}, leave_out]
        return [leave_out]
    if pivot := validation.suggest_pivot(table):
        return [{"pivot": pivot}]
    if reading.cols or validation.is_matrix(table) or validation.unknown_answers(table):
        return []
    usable = [c for c in table.context.finder.table_columns if table.plan.role(c) in (*MEASURES, *KEYS, Role.CLASS)]
    usable = [c for c in usable if table.facts.is_numeric[c] and c not in table.plan.selection.withheld]
    return [{"cols": (",".join(column_spec(table, column) for column in usable),)}]


def _way_with_gaps(dataset: Dataset) -> str:
    """A fit stops if it would drop over half of the rows."""
    chunks = dataset.chunks() if dataset.gaps.any() else ()
    n_dropped = sum(int(np.isnan(chunk.values).any(axis=1).sum()) for chunk in chunks)
    return "mean" if 2 * n_dropped > dataset.rows or dataset.rows - n_dropped < 2 else "drop"
