"""The tables of one or more inputs, one under another, and the first whole pass that settles their plans."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from functools import partial
from typing import TypeVar

import numpy as np

from pcacli.dataset.opening import Opened, open_table
from pcacli.detect.describing import schema_of
from pcacli.detect.plan import Plan, plan_of
from pcacli.detect.profile import Profile
from pcacli.detect.request import Request
from pcacli.detect.scan import Census, Sifting
from pcacli.errors import Error, UsageError
from pcacli.io.cells.block import CellBlock
from pcacli.io.formats import Input, name_of
from pcacli.io.source import Source
from pcacli.options import ReadOptions

T = TypeVar("T")
HELD_IN_MEMORY = 40_000_000  # bytes of input
_PARQUET_PACKS = 5  # times


class _Misled(Exception):
    """A whole pass gave other plans than it assumed, so whatever was made of its rows must be made again."""

    def __init__(self, stack: Stack) -> None:
        self.stack = stack


class Stack:
    """Later tables are matched to the first by name, and are opened as the first pass reaches them."""

    def __init__(self, inputs: Sequence[Input], reading: ReadOptions, request: Request) -> None:
        self.inputs, self.reading, self.request = inputs, reading, request
        self.tables = [open_table(inputs[0], reading, request)]
        self.is_small = sum(map(_size, inputs)) <= HELD_IN_MEMORY
        self.is_settled = len(inputs) == 1 and self.tables[0].blocks is not None

    def with_tables(self, tables: list[Opened], is_settled: bool) -> Stack:
        stack = copy(self)
        stack.tables, stack.is_settled = tables, is_settled
        return stack

    def blocks(self) -> Iterator[tuple[int, CellBlock]]:
        """The rows of data, by file. A first pass must be made within `retried`."""
        if not self.is_settled:
            yield from self._first_pass()
            return
        for file in range(len(self.tables)):
            yield from ((file, block) for block in self.blocks_of(file))

    def blocks_of(self, file: int) -> Iterable[CellBlock]:
        plan, kept = self.tables[file]
        return plan.blocks() if kept is None else kept

    def _first_pass(self) -> Iterator[tuple[int, CellBlock]]:
        passed, kept = list[tuple[Sifting, Census]](), list[list[CellBlock]]()
        for file in range(len(self.inputs)):
            site = self._table(file).plan.next_site()
            sifting, census = Sifting(site), Census(site)
            shared = (
                _Shared(self.tables[0].plan, passed[0][1].profile, site.finder.all_named)
                if file and not self.request.schema
                else None
            )
            sifting.before_filters = [census.see_order, *([shared.see_order] if shared else [])]
            passed.append((sifting, census))
            kept.append([])
            for block in sifting.blocks(site.sheet.blocks()):
                census.add(block)
                if shared:
                    shared.add(block)
                if self.is_small:
                    kept[file].append(block)
                yield file, block
        plans = [plan_of(census.found(sifting.found(), is_whole=True)) for sifting, census in passed]
        self._check_assumed(plans)
        self.tables = [Opened(plan, rows if self.is_small else None) for plan, rows in zip(plans, kept, strict=True)]
        self.is_settled = True

    def _table(self, file: int) -> Opened:
        if file == len(self.tables):
            request = self.request if self.request.schema else Request(schema=schema_of(self.tables[0].plan))
            self.tables.append(open_table(self.inputs[file], self.reading, request))
        return self.tables[file]

    def _check_assumed(self, plans: list[Plan]) -> None:
        hold = [
            plan.is_sound and plan.selection == table.plan.selection
            for plan, table in zip(plans, self.tables, strict=True)
        ]
        if not all(hold):
            raise _Misled(self.with_tables([Opened(plan) for plan in (plans if hold[0] else plans[:1])], False))

    def check_rows(self) -> None:
        """An item of a filter must match in some file, and some rows must be left."""
        first, *others = (table.plan.findings.sifted.filtered.unmatched for table in self.tables)
        for item, fault in first.items():
            if all(item in unmatched for unmatched in others):
                raise UsageError(fault.code, **fault.details)
        if not any(table.plan.findings.tally.rows for table in self.tables):
            raise Error("no-rows", file=name_of(self.inputs[0]))


class _Shared:
    """Shows a later file's rows to the first file's profile, so that a column is judged by all of its values."""

    def __init__(self, first: Plan, profile: Profile, find: Callable[[Sequence[str]], list[int | None]]) -> None:
        from pcacli.io.cells.views import NOWHERE, rearranged

        found = np.array([NOWHERE if each is None else each for each in find(first.site.finder.names.full)], np.intp)
        self.profile, self._as_in_the_first = profile, partial(rearranged, columns=found)
        profile.start_file()

    def see_order(self, block: CellBlock) -> None:
        self.profile.order.add(self._as_in_the_first(block))

    def add(self, block: CellBlock) -> None:
        self.profile.add(self._as_in_the_first(block))


def retried(inputs: Sequence[Input], reading: ReadOptions, request: Request, work: Callable[[Stack], T]) -> T:
    """Do some work on the inputs, and again for as long as a whole pass gives other plans than it assumed."""
    stack = Stack(inputs, reading, request)
    while True:
        try:
            return work(stack)
        except _Misled as misled:
            stack = misled.stack


def settled(stack: Stack) -> Stack:
    if not stack.is_settled:
        for _ in stack.blocks():
            pass
    return stack


def _size(data: Input) -> int:
    if isinstance(data, Source):
        return data.size * (_PARQUET_PACKS if data.format == "parquet" else 1)
    rows, *others = getattr(data, "shape", None) or (0,)
    return int(np.dtype(float).itemsize * rows * (others[0] if others else 1))
