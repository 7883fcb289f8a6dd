"""--by: a table's rows, sorted by group in one pass, so that each group's analysis reads only its own."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from pcacli.arrays import Array, Floats, Indices, Texts
from pcacli.dataset.opening import Opened, PartOfSource
from pcacli.dataset.stack import HELD_IN_MEMORY, Stack, read_with_retry
from pcacli.detect.plan import MAX_REVISIONS, PlannedTable, plan_table
from pcacli.detect.request import NUMBER_SIDES, Request
from pcacli.detect.scan import ColumnScanner, RowScanner
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.block import CellBlock, Cells
from pcacli.io.cells.parser import cell_text
from pcacli.io.source import Source
from pcacli.io.temp_files import Spool
from pcacli.options import FitOptions, ReadOptions, Specs

BLOCK_CELLS = 500_000


def group_inputs(
    source: Source, reading: ReadOptions, by: str, fitting: FitOptions | None
) -> dict[str, tuple[Source, ReadOptions]]:
    """Return what to read for each value of the column `by`. `fitting` is None if a saved model is used."""
    asked = {"group": fitting.group, "rank_within": fitting.rank_within} if fitting else {}
    side: dict[str, Specs] = {option: (name,) for option, name in asked.items() if name}
    if fitting and fitting.categorical:
        side["categorical"] = fitting.categorical
    return {
        name: (GroupSource(source, reading, by, name), replace(reading, where=(*reading.where, f"{by}=={name}")))
        for name in _grouped_table(source, reading, by, Request(side)).names
    }


class GroupSource(PartOfSource):
    """It stands for one group's rows of a file."""

    def __init__(self, source: Source, reading: ReadOptions, by: str, group: str) -> None:
        self.name, self.format, self._size = source.name, source.format, source.size
        self.source, self._reading, self._by, self._group = source, reading, by, group
        self.is_large_group = self._size > HELD_IN_MEMORY

    def __getstate__(self) -> dict[str, Any]:
        return vars(self)

    @property
    def size(self) -> int:
        return self._size

    @cached_property
    def checksum(self) -> str:
        return self.source.checksum

    def opened(self, reading: ReadOptions, request: Request) -> Opened:
        return _grouped_table(self.source, self._reading, self._by, request).group(self._group, request)


# Only the table at hand is remembered, so that memory and open files do not grow with the batch.
_cache: list[tuple[object, _GroupedTable]] = []


def _grouped_table(source: Source, reading: ReadOptions, by: str, request: Request) -> _GroupedTable:
    texts = {option: specs for option, specs in request.side.items() if option not in NUMBER_SIDES}
    whole = Request(
        {**texts, "by": (by,)}, keep_constants=True, keep_sparse=True, schema=request.schema, new=request.new
    )
    if not _cache or _cache[0][0] != (source.token, reading, whole):
        _cache[:] = [((source.token, reading, whole), read_with_retry([source], reading, whole, _GroupedTable))]
    return _cache[0][1]


class _Part(NamedTuple):
    """It holds some rows of one group, with the texts of the columns where a number would not do."""

    rows: Indices
    values: Floats
    types: Array
    texts: Texts


class _GroupedTable:
    """It holds the whole table, with its final plan and the names of its groups."""

    def __init__(self, stack: Stack) -> None:
        names: dict[str, None] = {}
        for _, block in stack.blocks():
            names |= dict.fromkeys(
                block.distinct(stack.tables[0].table.plan.selection.side["by"][0], np.ones(len(block), bool))
            )
        stack.check_rows()
        self.table, self.names = stack.tables[0].table, list(names)

    @cached_property
    def _sorted(self) -> _RowsByGroup:
        return _RowsByGroup(self.table)

    def group(self, name: str, request: Request) -> Opened:
        """Keep the whole table's layout and choice of rows, but judge the columns by this group alone."""
        whole, rows = self.table, _GroupRows(self._sorted, name)
        row_scan, (by,) = whole.scan.rows, whole.context.request.side["by"]
        excepted = self._sorted.excepted[name]
        others = whole.scan.counts.n_rows + len(row_scan.filtered.excepted) - self._sorted.sizes[name] - len(excepted)
        filtered = row_scan.filtered._replace(unwanted=row_scan.filtered.unwanted + others, excepted=excepted)
        reading = replace(whole.context.reading, where=(*whole.context.reading.where, f"{by}=={name}"))
        keyed = (
            {*whole.next_assumptions.key_columns, *whole.plan.decisions} if whole.next_assumptions.key_columns else ()
        )
        assumptions = whole.next_assumptions._replace(key_columns=tuple(keyed), n_revisions=MAX_REVISIONS)
        columns = ColumnScanner(whole.context._replace(reading=reading, request=request, assumptions=assumptions))
        columns.stats.steps = whole.scan.stats.steps
        for block in rows:
            columns.add(block)
        table = plan_table(columns.result(row_scan._replace(filtered=filtered, candidates=None), is_complete=True))
        plan = table.plan._replace(summary_rows=whole.plan.summary_rows, decimal=whole.plan.decimal)
        return Opened(table._replace(plan=plan), rows)


class _RowsByGroup:
    def __init__(self, table: PlannedTable) -> None:
        chosen, counts, context = table.plan.selection, table.scan.counts, table.next_context()
        (self._by,) = chosen.side["by"]
        spelled = np.flatnonzero(counts.count(range(ct.ZERO_LED, ct.EMPTY))).tolist()
        self.columns = sorted({*spelled, *context.sheet.value_labels, *chosen.labels}.union(*chosen.side.values()))
        self.excepted: defaultdict[str, list[int]] = defaultdict(list)  # by group, the rows that --except-rows names
        self.sizes = Counter[str]()
        self.part_indices: defaultdict[str, list[int]] = defaultdict(list)
        self.spool = Spool[_Part]()
        scanner = RowScanner(context, collects=False)
        scanner.on_excepted = self._add_excepted
        for block in scanner.blocks(context.sheet.blocks()):
            self._add(block)

    def _add_excepted(self, block: CellBlock) -> None:
        for group, row in zip(block.column_texts(self._by), block.rows.tolist(), strict=True):
            self.excepted[group].append(row)

    def _add(self, block: CellBlock) -> None:
        texts = np.column_stack([block.column_texts(column) for column in self.columns])
        members = defaultdict(list)
        for row, group in enumerate(texts[:, self.columns.index(self._by)].tolist()):
            members[group].append(row)
        for group, rows in members.items():
            self.sizes[group] += len(rows)
            self.part_indices[group].append(len(self.spool))
            self.spool.append(_Part(block.rows[rows], block.values[rows], block.types[rows], texts[rows]))


class _GroupRows:
    """It yields one group's blocks."""

    def __init__(self, table: _RowsByGroup, group: str) -> None:
        self._table, self._part_indices = table, table.part_indices[group]

    def __iter__(self) -> Iterator[CellBlock]:
        parts, size = [], 0
        for index in self._part_indices:
            parts.append(part := self._table.spool[index])
            if (size := size + part.values.size) > BLOCK_CELLS or index == self._part_indices[-1]:
                rows, values, types, texts = map(np.concatenate, zip(*parts, strict=True))
                values, types = np.asfortranarray(values), np.asfortranarray(types)
                yield CellBlock(
                    rows, values, types, _StoredCells(values, dict(zip(self._table.columns, texts.T, strict=True)))
                )
                parts, size = [], 0


class _StoredCells(Cells):
    def __init__(self, values: Floats, texts: Mapping[int, Texts]) -> None:
        self.values, self.texts = values, texts

    def column_texts(self, column: int, rows: Indices) -> list[str]:
        if column in self.texts:
            return list(self.texts[column][rows].tolist())
        return list(map(cell_text, self.values[rows, column].tolist()))

    def stored_texts(self, column: int, rows: Indices) -> list[str]:
        return []
