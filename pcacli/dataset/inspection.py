"""How a file is read, and what would make it fit, for `pcacli inspect`."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from pcacli.dataset.reader import Dataset, place_of
from pcacli.dataset.stack import Stack, retried, settled
from pcacli.detect import doubts, faults
from pcacli.detect.faults import BadCell
from pcacli.detect.notices import notices
from pcacli.detect.plan import Plan
from pcacli.detect.request import Request
from pcacli.detect.roles import FEWEST_INDICATORS, KEYS, MEASURES, PLAIN, Role
from pcacli.detect.schema import Kind
from pcacli.errors import Error, Notice, UsageError
from pcacli.i18n import Message
from pcacli.io.cells.parser import spell
from pcacli.io.formats import tabs
from pcacli.io.source import Source
from pcacli.options import ReadOptions

MOST_PROBLEMS = 50
_MOST_SPELLINGS = 5  # of a gap, that --na is suggested for
_MOST_TRIES = 6


class ColumnFacts(NamedTuple):
    """`role` and `reason` are the keys of the phrases `role.…` and `reason.…`."""

    place: Message
    name: str
    role: str
    reason: str
    gaps: int


class Survey(NamedTuple):
    """One input as it is read. It has no place and no columns if no table was found."""

    sheets: Sequence[tuple[str, str]]  # each with the key of a phrase `state.…`
    refusal: Error | None
    place: Message = ""
    rows: int = 0
    kinds: tuple[Kind, ...] = ()
    columns: Sequence[ColumnFacts] = ()
    problems: Sequence[tuple[BadCell, str]] = ()  # each with its column's name
    notices: Sequence[Notice] = ()
    mended: tuple[ReadOptions, str] | None = None  # options under which a fit runs, with a value for --missing


def survey(source: Source, reading: ReadOptions) -> Survey:
    try:
        stack = retried([source], reading, Request(), settled)
    except UsageError:
        raise
    except Error as error:
        return Survey(_sheets(source, reading, None), error)
    plan, refusal = stack.tables[0].plan, _refusal(stack)
    sheets, names = _sheets(source, reading, plan.site.sheet.name), plan.site.finder.names.full
    if not plan.findings.tally.rows:
        return Survey(sheets, refusal)
    problems = [
        (each, names[each.column]) for each in faults.bad_cells(plan, partial(stack.blocks_of, 0), MOST_PROBLEMS)
    ]
    return Survey(
        sheets,
        refusal,
        place_of(plan),
        plan.findings.tally.rows,
        plan.kinds,
        _columns(plan),
        problems,
        list(notices(plan)),
        _mended(stack),
    )


def _sheets(source: Source, reading: ReadOptions, read: str | None) -> list[tuple[str, str]]:
    named = [tab for tab in tabs(source, reading) if tab.name]
    states = [
        "read" if tab.name == read else "empty" if tab.is_empty() else "other" if tab.is_visible else "hidden"
        for tab in named
    ]
    return [(tab.name, state) for tab, state in zip(named, states, strict=True)]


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
    return dataset.too_few_indicators() if len(dataset.names) < FEWEST_INDICATORS else None


def _columns(plan: Plan) -> list[ColumnFacts]:
    site, chosen = plan.site, plan.selection
    uses = dict.fromkeys(chosen.withheld, "excepted") | dict.fromkeys(chosen.withheld & site.hidden, str(Role.HIDDEN))
    uses |= dict.fromkeys(chosen.labels, "label") | dict.fromkeys(chosen.indicators, "indicator")
    doubted = {column: f"may-be-{key}" for key, columns in doubts.find(plan).items() for column in columns}

    def facts(column: int) -> ColumnFacts:
        verdict = plan.roles.verdicts.get(column, PLAIN)
        reason = doubted.get(column) or (verdict.reason)
        place = site.sheet.places.column(column) if column < site.finder.width else "+"
        return ColumnFacts(
            place,
            site.finder.names.full[column],
            uses.get(column, str(verdict.role)),
            reason,
            int(plan.findings.tally.gaps[column]),
        )

    return list(map(facts, [*site.finder.inside, *site.finder.joined]))


def _mended(stack: Stack) -> tuple[ReadOptions, str] | None:
    """Each remedy is tried, since one fault may hide another."""
    with suppress(Error):
        for _ in range(_MOST_TRIES):
            if not _refusal(stack):
                return stack.reading, _filling(Dataset(stack))
            if not (remedy := _remedy(stack)):
                break
            stack = retried(stack.inputs, replace(stack.reading, **remedy), Request(), settled)
    return None


def _remedy(stack: Stack) -> dict[str, Any]:
    """Nothing, where only the user can know: the order of some answers, or the size of a matrix's sample."""
    plan, reading = stack.tables[0].plan, stack.reading
    if cells := faults.bad_cells(plan, partial(stack.blocks_of, 0), MOST_PROBLEMS):
        problem = cells[0].problem
        if problem in ("below-limit", "ambiguous-number"):
            return {"below_limit": "half"} if problem == "below-limit" else {"decimal": "."}
        words = tuple(dict.fromkeys(each.text for each in cells if each.problem == problem))
        if problem == "skip-code":
            words = tuple(map(spell, sorted(set().union(*faults.skip_codes(plan).values()))))
        if problem in ("stray-text", "broken-cell", "too-large", "skip-code") and len(words) <= _MOST_SPELLINGS:
            return {"na": (*reading.na, *words)}
        return {
            "except_": (
                *reading.except_,
                *dict.fromkeys(_spec(plan, each.column) for each in cells if each.problem == problem),
            )
        }
    if pivot := faults.long_table(plan):
        return {"pivot": pivot}
    numeric = [
        c
        for c in plan.site.finder.inside
        if plan.roles.of(c) in (*MEASURES, *KEYS, Role.CLASS) and plan.columns.hold_numbers[c]
    ]
    if reading.cols or faults.is_a_matrix(plan) or faults.unknown_batteries(plan):
        return {}
    return {"cols": (",".join(_spec(plan, column) for column in numeric if column not in plan.selection.withheld),)}


def _spec(plan: Plan, column: int) -> str:
    """Its name, unless that would be taken for a place."""
    name = plan.site.finder.names.full[column]
    return name if plan.site.finder.columns([name], "") == [column] else str(column + 1)


def _filling(dataset: Dataset) -> str:
    """A fit stops if it would drop over half of the rows."""
    lost = sum(int(np.isnan(chunk.values).any(axis=1).sum()) for chunk in dataset.chunks()) if dataset.gaps.any() else 0
    return "mean" if 2 * lost > dataset.rows or dataset.rows - lost < 2 else "drop"
