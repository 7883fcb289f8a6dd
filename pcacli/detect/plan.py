"""The plan: how a table is read, as a pure function of one pass's findings and the options."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from pcacli.detect import decimals, kinds
from pcacli.detect.column_rules import MIN_INDICATORS, decide_columns
from pcacli.detect.context import Assumptions, TableContext, find_answer_scales
from pcacli.detect.facts import TableFacts, table_facts
from pcacli.detect.kinds import Curves
from pcacli.detect.layout.bounds import reaches_foot, runs_past_foot
from pcacli.detect.policy import KEYS, MEASURES, Decision, Guess, Role, decide
from pcacli.detect.row_rules import RowLabel, decide_rows
from pcacli.detect.scan import ColumnScanner, RowScanner, Scan
from pcacli.detect.schema import Kind, Scale
from pcacli.detect.selection import Selection, are_mostly_items, select_columns
from pcacli.errors import Error, PlanLine
from pcacli.i18n import Listing, Message, phrase
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.block import CellBlock
from pcacli.io.cells.parser import Mark

MAX_REVISIONS = 8  # After these the assumptions stand. Each fault of a sheet costs one at most.
MIN_ROWS = 3  # A sheet with fewer is passed over, unless it is asked for.
_MAX_ANSWER_TEXTS = 30  # A column of answers has at most this many distinct texts, counting its strays.


class Plan(NamedTuple):
    """What each column and row is taken for. Columns go by their index in the sheet, and rows by their number."""

    decisions: Mapping[int, Decision]  # Most columns are plain numbers, and are not listed.
    selection: Selection
    scales: Mapping[int, Scale]
    summary_rows: Mapping[int, RowLabel]
    doubtful_rows: Mapping[int, RowLabel]
    decimal: decimals.DecimalMark
    kinds: tuple[Kind, ...]
    curves: Curves

    def role(self, column: int) -> Role:
        return self.decisions[column].role if column in self.decisions else Role.NUMBER

    def columns_with(self, *roles: Role) -> list[int]:
        return sorted(column for column, decision in self.decisions.items() if decision.role in roles)

    def without_constants(self, indices: Sequence[int]) -> "Plan":
        """Drop the indicators at these indices, which have proved constant over the rows that a fit uses."""
        constants = {self.selection.indicators[i]: decide([Guess(Role.CONSTANT, is_certain=True)]) for i in indices}
        indicators = [column for column in self.selection.indicators if column not in constants]
        positions = np.delete(self.curves.positions, list(indices)).tolist() if self.curves.positions else ()
        return self._replace(
            decisions={**self.decisions, **constants},
            selection=self.selection._replace(indicators=indicators),
            curves=self.curves._replace(positions=tuple(positions)),
        )


class PlannedTable(NamedTuple):
    """A table that has been scanned and planned, with the means to read its rows again."""

    scan: Scan
    facts: TableFacts
    plan: Plan
    next_assumptions: Assumptions
    is_confirmed: bool  # The scan bore out its own assumptions.

    @property
    def context(self) -> TableContext:
        return self.scan.context

    @property
    def area(self) -> str:
        """Its range, such as A1:G19."""
        layout, counts = self.context.layout, self.scan.counts
        top = int(layout.header.rows[0]) if len(layout.header) else counts.first_row
        return self.context.sheet.places.area(top, int(layout.columns[0]), counts.last_row, int(layout.columns[-1]))

    def names(self, columns: Iterable[int]) -> tuple[str, ...]:
        return tuple(map(self.context.names.__getitem__, columns))

    def next_context(self) -> TableContext:
        return self.context.assuming(self.next_assumptions)

    def blocks(self) -> Iterator[CellBlock]:
        """Read the rows of data in a pass that judges nothing. It may stop early, or run beside another."""
        context = self.next_context()
        return RowScanner(context, collects=False).blocks(context.sheet.blocks())


def plan_head(context: TableContext) -> tuple[PlannedTable, list[CellBlock]]:
    """Plan a table from its sheet's head, and return the head's rows of data too. Most sheets are all head."""
    filters = True
    while True:
        rows, columns = RowScanner(context, filters=filters), ColumnScanner(context)
        rows.before_filters = [columns.add_steps]
        blocks = list(rows.blocks([context.sheet.head]))
        for block in blocks:
            columns.add(block)
        if columns.counts.n_rows < MIN_ROWS and rows.filter and context.sheet.rest:
            filters = False  # The rows that are wanted come later, and these are the best guide to them.
            continue
        table = plan_table(columns.result(rows.result(), is_complete=not context.sheet.rest))
        if table.is_confirmed:
            return table, blocks
        context = table.next_context()


def plan_table(scan: Scan) -> PlannedTable:
    context, facts = scan.context, table_facts(scan)
    decisions, scales = decide_columns(facts, context.reading.as_, context.request.keep_sparse)
    try:
        selection, key_columns = select_columns(context, facts, decisions)
    except Error as error:
        error.plan = [source_line(context)]
        raise
    summary_rows, doubtful_rows = _decide_rows(scan, decisions)
    decimal = decimals.decide_mark(scan, selection.numbers)
    table_kinds, curves = _find_kinds(context, facts, decisions, selection)
    plan = Plan(decisions, selection, scales, summary_rows, doubtful_rows, decimal, table_kinds, curves)
    return PlannedTable(scan, facts, plan, *_revise_assumptions(scan, plan, key_columns))


def source_line(context: TableContext, area: str = "") -> PlanLine:
    """Return the plan's first line, which is known even when the options do not fit the table."""
    parts: list[Message] = [context.file]
    choice = next((notice.details for notice in context.notices if notice.code == "other-sheets"), None)
    if choice:
        parts.append(phrase("plan.sheet-of", **choice))
    elif context.sheet.name:
        parts.append(phrase("plan.sheet", sheet=context.sheet.name))
    text: Message = Listing([*parts, area] if area else parts, joiner="plan.comma")
    if choice:
        text = phrase("plan.other-sheets", place=text, others=choice["others"])
    return PlanLine(phrase("plan.read"), text)


def _decide_rows(scan: Scan, decisions: Mapping[int, Decision]) -> tuple[dict[int, RowLabel], dict[int, RowLabel]]:
    if not (candidates := scan.rows.candidates):
        return {}, {}
    # Keys and class codes need not add up.
    keys = {c for c, decision in decisions.items() if decision.role in (*KEYS, Role.CLASS, Role.CONTACT, Role.CLOCK)}
    summaries, doubtful = decide_rows(candidates, np.array([c not in keys for c in candidates.columns.tolist()], bool))
    return summaries, {row: label for row, label in doubtful.items() if row not in scan.rows.unwanted_candidates}


def _find_kinds(
    context: TableContext, facts: TableFacts, decisions: Mapping[int, Decision], selection: Selection
) -> tuple[tuple[Kind, ...], Curves]:
    if schema := context.request.schema:
        return schema.kinds, Curves(schema.positions, schema.are_maturities)
    stated, labels, time = context.reading.as_, selection.labels, selection.side.get("time", [])
    is_questionnaire = stated == Kind.QUESTIONNAIRE or are_mostly_items(context, facts, decisions, selection.indicators)
    curves = Curves()
    if not (is_questionnaire or context.is_plain):
        curves = kinds.find_curves([context.names[c] for c in selection.indicators], is_stated=stated == Kind.CURVES)
    is_time_stated = bool(context.reading.time) or stated == Kind.SERIES
    is_dated_survey = is_questionnaire and not is_time_stated
    holds = {
        Kind.QUESTIONNAIRE: is_questionnaire,
        Kind.PANEL: kinds.is_panel(facts.keys, labels, time),
        Kind.SERIES: kinds.is_series(facts.keys, labels, time, is_time_stated) and not is_dated_survey,
        Kind.CURVES: bool(curves.positions),
        Kind.GROUPS: not {"class", "group"}.isdisjoint([*selection.side, *context.request.supplied]),
    }
    return tuple(kind for kind, is_so in holds.items() if is_so), curves


def _revise_assumptions(scan: Scan, plan: Plan, key_columns: tuple[int, ...]) -> tuple[Assumptions, bool]:
    """Return what the next pass should assume, and whether this one would have read the same under it."""
    old, rows = scan.context.assumptions, scan.rows
    new = Assumptions(
        plan.decimal.mark,
        _answer_scales(scan, plan.selection),
        _judge_side_blocks(scan),
        frozenset(plan.summary_rows),
        rows.last_row,
        rows.filtered.seen,
        tuple(plan.selection.labels) if scan.context.reading.except_rows else (),
        key_columns,
        old.n_revisions,
    )
    # Points were taken for decimal marks, as they have proved to be, and no cell was left in doubt.
    points_proved = (old.mark, new.mark) == (Mark.LIKELY_POINT, Mark.POINT) and not scan.counts.has(ct.BADLY_MARKED)
    is_confirmed = (
        (new.mark == old.mark or (points_proved and scan.is_complete))
        and (new.answers, new.joined_side_blocks, new.labels) == (old.answers, old.joined_side_blocks, old.labels)
        and new.summary_rows == rows.assumed_summaries
        and rows.filtered.is_sound
        and set(key_columns) <= set(old.key_columns)
    )
    if is_confirmed:
        return new._replace(mark=old.mark) if scan.is_complete else new, True
    if old.n_revisions >= MAX_REVISIONS:
        return old, True
    return new._replace(n_revisions=old.n_revisions + 1), False


def _answer_scales(scan: Scan, selection: Selection) -> Mapping[int, tuple[str, ...]]:
    context = scan.context
    if schema := context.request.schema:
        pairs = zip(context.finder.find_all(list(schema.answers)), schema.answers.values(), strict=True)
        saved = {column: words for column, words in pairs if column is not None}
        return {**context.assumptions.answers, **saved} if context.reading.answers else saved
    kept_as_text = {*selection.side.get("categorical", ()), *selection.side.get("group", ())}
    texts = {
        column: texts
        for column, texts in scan.stats.texts.items()
        if 0 < len(texts) <= _MAX_ANSWER_TEXTS and column < context.finder.width and column not in kept_as_text
    }
    n_numbers = scan.counts.count(ct.NUMBER) if texts else np.empty(0)
    return find_answer_scales(texts, [c for c in texts if n_numbers[c]], context.reading, context.request)


def _judge_side_blocks(scan: Scan) -> Mapping[int, bool]:
    """A side block that has been set apart stays so, since the rows that showed it too long are then no longer read."""
    joined_side_blocks = dict(scan.context.assumptions.joined_side_blocks)
    for first, height in scan.rows.side_heights.items() if scan.is_complete else ():
        belongs = reaches_foot(height, scan.rows.height) and not runs_past_foot(height, scan.rows.height)
        if belongs != (first in scan.context.finder.table_columns) and joined_side_blocks.get(first, True):
            joined_side_blocks[first] = belongs
    return joined_side_blocks


def is_worth_analysing(table: PlannedTable) -> bool:
    """Tell whether a sheet that was not asked for holds enough, whatever the options choose from it."""
    plan, scan = table.plan, table.scan
    n_measures = sum(plan.role(column) in MEASURES for column in table.context.finder.table_columns)
    n_rows = max(scan.stats.steps.n_rows, scan.counts.n_rows)
    return n_rows >= MIN_ROWS and n_measures + len(plan.selection.side.get("categorical", ())) >= MIN_INDICATORS
