"""The tables of one or more inputs, one under another, and the first whole pass that settles their plans."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from functools import partial
from typing import TypeVar

import numpy as np

from pcacli.dataset.opening import Opened, open_table
from pcacli.detect import units
from pcacli.detect.column_spec import ColumnFinder
from pcacli.detect.column_stats import ColumnStats
from pcacli.detect.plan import PlannedTable, plan_table
from pcacli.detect.policy import Role
from pcacli.detect.request import Request
from pcacli.detect.scan import ColumnScanner, RowScanner
from pcacli.detect.schema import Kind, Schema, name_digest
from pcacli.detect.short_names import question_numbers
from pcacli.errors import Error, UsageError
from pcacli.io.cells.block import CellBlock
from pcacli.io.formats import Input, input_name
from pcacli.io.source import Source
from pcacli.options import ReadOptions

T = TypeVar("T")
HELD_IN_MEMORY = 40_000_000  # Inputs of up to this many bytes are read only once.
_PARQUET_COMPRESSION = 5


class PlanChanged(Exception):
    """A whole pass gave other plans than it assumed, so whatever was made of its rows must be made again."""

    def __init__(self, stack: Stack) -> None:
        self.stack = stack


class Stack:
    """Later tables are matched to the first by name, and are opened as the first pass reaches them."""

    def __init__(self, inputs: Sequence[Input], reading: ReadOptions, request: Request) -> None:
        self.inputs, self.reading, self.request = inputs, reading, request
        self.tables = [open_table(inputs[0], reading, request)]
        self.is_small = sum(map(_size_in_bytes, inputs)) <= HELD_IN_MEMORY
        self.is_settled = len(inputs) == 1 and self.tables[0].blocks is not None

    def with_tables(self, tables: list[Opened], is_settled: bool) -> Stack:
        stack = copy(self)
        stack.tables, stack.is_settled = tables, is_settled
        return stack

    def blocks(self) -> Iterator[tuple[int, CellBlock]]:
        """Yield the rows of data with their file's index. A first pass must be made within `read_with_retry`."""
        if not self.is_settled:
            yield from self._first_pass()
            return
        for file in range(len(self.tables)):
            yield from ((file, block) for block in self.blocks_of(file))

    def blocks_of(self, file: int) -> Iterable[CellBlock]:
        table, kept_blocks = self.tables[file]
        return table.blocks() if kept_blocks is None else kept_blocks

    def _first_pass(self) -> Iterator[tuple[int, CellBlock]]:
        scanners, kept_blocks = list[tuple[RowScanner, ColumnScanner]](), list[list[CellBlock]]()
        for file in range(len(self.inputs)):
            context = self._open(file).table.next_context()
            rows, columns = RowScanner(context), ColumnScanner(context)
            observers: list[ColumnScanner | _FirstFileStats] = [columns]
            if file and not self.request.schema:
                observers.append(_FirstFileStats(self.tables[0].table, scanners[0][1].stats, context.finder))
            rows.before_filters = [observer.add_steps for observer in observers]
            scanners.append((rows, columns))
            kept_blocks.append([])
            for block in rows.blocks(context.sheet.blocks()):
                for observer in observers:
                    observer.add(block)
                if self.is_small:
                    kept_blocks[file].append(block)
                yield file, block
        tables = [plan_table(columns.result(rows.result(), is_complete=True)) for rows, columns in scanners]
        self._check_plans_held(tables)
        self.tables = [Opened(t, kept if self.is_small else None) for t, kept in zip(tables, kept_blocks, strict=True)]
        self.is_settled = True

    def _open(self, file: int) -> Opened:
        if file == len(self.tables):
            request = self.request if self.request.schema else Request(schema=schema_of(self.tables[0].table))
            self.tables.append(open_table(self.inputs[file], self.reading, request))
        return self.tables[file]

    def _check_plans_held(self, tables: list[PlannedTable]) -> None:
        held = [
            table.is_confirmed and table.plan.selection == before.table.plan.selection
            for table, before in zip(tables, self.tables, strict=True)
        ]
        if not all(held):
            # Later files are matched to the first, so they are opened again if its plan has changed.
            raise PlanChanged(self.with_tables(list(map(Opened, tables if held[0] else tables[:1])), False))

    def check_rows(self) -> None:
        """Each item of a filter must match in some file, every cell must be comparable, and some rows must be left."""
        faults_by_file = [opened.table.scan.rows.filtered.unmatched for opened in self.tables]
        for faults in faults_by_file:
            for item, fault in faults.items():
                if item == "<>" or all(item in others for others in faults_by_file):
                    raise UsageError(fault.code, **fault.details)
        if not any(opened.table.scan.counts.n_rows for opened in self.tables):
            raise Error("no-rows", file=input_name(self.inputs[0]))


class _FirstFileStats:
    """It adds a later file's rows to the first file's statistics, so that a column is judged by all of its values."""

    def __init__(self, first: PlannedTable, stats: ColumnStats, finder: ColumnFinder) -> None:
        from pcacli.io.cells.block import NOWHERE, select_columns

        columns = [NOWHERE if column is None else column for column in finder.find_all(first.context.names)]
        self._stats, self._rearranged = stats, partial(select_columns, columns=np.array(columns, np.intp))
        stats.start_file()

    def add_steps(self, block: CellBlock) -> None:
        self._stats.steps.add(self._rearranged(block))

    def add(self, block: CellBlock) -> None:
        self._stats.add(self._rearranged(block))


def read_with_retry(inputs: Sequence[Input], reading: ReadOptions, request: Request, work: Callable[[Stack], T]) -> T:
    """Do some work on the inputs, and again for as long as a whole pass gives other plans than it assumed."""
    stack = Stack(inputs, reading, request)
    while True:
        try:
            return work(stack)
        except PlanChanged as change:
            stack = change.stack


def settle(stack: Stack) -> Stack:
    if not stack.is_settled:
        for _ in stack.blocks():
            pass
    return stack


def _size_in_bytes(data: Input) -> int:
    if isinstance(data, Source):
        return data.size * (_PARQUET_COMPRESSION if data.format == "parquet" else 1)
    n_rows, *n_columns = getattr(data, "shape", None) or (0,)
    return int(np.dtype(float).itemsize * n_rows * (n_columns[0] if n_columns else 1))


def schema_of(table: PlannedTable) -> Schema:
    """Return what a model keeps of a table, which is also what later files are matched to."""
    context, plan, selection, names = table.context, table.plan, table.plan.selection, table.context.names
    indicators, wordings = table.names(selection.indicators), context.finder.names.wordings
    items = [column for column in selection.indicators if column in plan.scales] if plan.scales else []
    used = {*selection.indicators, *selection.labels}.union(*selection.side.values())
    withheld = table.names(
        sorted(selection.withheld.intersection([*context.finder.table_columns, *context.finder.joined]))
    )
    questions = question_numbers(names) if Kind.QUESTIONNAIRE in plan.kinds else {}
    numbers = set(selection.numbers)
    return Schema(
        indicators,
        table.names(selection.labels),
        {option: table.names(columns) for option, columns in selection.side.items()},
        withheld=tuple(map(name_digest, (*context.sheet.withheld, *withheld))),
        kinds=plan.kinds,
        wordings={names[column]: wording for column, wording in wordings.items() if column in used},
        short_names={name: questions[name] for name in indicators if name in questions},
        items=table.names(items),
        scales=tuple(plan.scales[column] for column in items),
        positions=plan.curves.positions,
        are_maturities=plan.curves.are_maturities,
        units=units.units_of(table),
        sizes=units.sizes_of(table),
        decimal=plan.decimal.mark.value if plan.decimal.is_shown else "",
        unit_row=units.unit_row_of(table, indicators),
        answers={names[column]: words for column, words in context.assumptions.answers.items() if column in numbers},
        anchors={names[column]: ends for column in items if (ends := _anchors(table, column))},
        contacts=table.names(column for column in plan.columns_with(Role.CONTACT) if column in used),
    )


def _anchors(table: PlannedTable, item: int) -> tuple[str, ...]:
    """Return the words for an item's lowest and highest answers, if it has both."""
    column = table.facts.columns[item]
    words = dict(enumerate(column.answers, 1)) or column.value_labels
    ends = tuple(words.get(int(code), "") for code in table.plan.scales[item])
    return ends if all(ends) else ()
