"""A large table's rows, sorted by group in one pass, so that each group's analysis reads only its own."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property

import numpy as np

from pcacli.arrays import Array, Floats, Indices, Texts
from pcacli.readers import cells
from pcacli.readers.block import Block, Cells
from pcacli.readers.census import Census
from pcacli.readers.filters import RowFilter
from pcacli.readers.roles import Role
from pcacli.readers.selection import Request
from pcacli.readers.source import Source
from pcacli.readers.spool import Spool
from pcacli.readers.table import Table

CELLS_IN_A_BLOCK = 500_000


class Sorted:
    """`table` must have been verified. Texts are kept for labels and groups, and wherever a number would not do."""

    def __init__(self, table: Table) -> None:
        self.table, chosen, (by,) = table, table.chosen, table.chosen.side["by"]
        plain = np.isin(table.roles, (Role.NUMBER, Role.EMPTY)) & (table.census.count(cells.PADDED, cells.MISSING) == 0)
        self._texts = sorted({*np.flatnonzero(~plain).tolist(), *chosen.labels}.union(*chosen.side.values()))
        self.excepted: dict[str, list[int]] = defaultdict(list)  # by group, the rows that --except-rows names

        def note_excepted(block: Block) -> None:
            for group, row in zip(block.down(by), block.rows.tolist(), strict=True):
                self.excepted[group].append(row)

        if table.filter:
            table.filter.on_excepted = note_excepted
        self._spool = Spool[Sequence[Array]]()
        self.places: dict[str, list[int]] = defaultdict(list)  # by group, of its parts in the spool
        self.sizes = Counter[str]()
        for block in table.blocks():
            texts = np.column_stack([block.down(column) for column in self._texts])
            members = defaultdict(list)
            for row, group in enumerate(texts[:, self._texts.index(by)].tolist()):
                members[group].append(row)
            arrays = block.rows, block.values[:, : table.census.width], block.kinds[:, : table.census.width], texts
            for group, rows in members.items():
                self.sizes[group] += len(rows)
                self.places[group].append(len(self._spool))
                self._spool.append([array.take(rows, axis=0) for array in arrays])

    def blocks(self, group: str) -> Iterator[Block]:
        parts, size = [], 0
        for place in self.places[group]:
            parts.append(part := self._spool[place])
            if (size := size + part[1].size) > CELLS_IN_A_BLOCK or place == self.places[group][-1]:
                rows, values, kinds, texts = map(np.concatenate, zip(*parts, strict=True))
                values, kinds = np.asfortranarray(values), np.asfortranarray(kinds)
                yield Block(rows, values, kinds, _Kept(values, self._texts, texts), np.arange(len(rows)))
                parts, size = [], 0


class _Kept(Cells):
    def __init__(self, values: Floats, columns: list[int], texts: Texts) -> None:
        self.values, self.texts = values, dict(zip(columns, texts.T, strict=True))

    def down(self, column: int, rows: Indices) -> list[str]:
        if column in self.texts:
            return list(self.texts[column][rows].tolist())
        return list(map(cells.spell, self.values[rows, column].tolist()))


class Group(Source):
    """A file of which only one group's rows are wanted."""

    def __init__(self, source: Source, sort: Callable[[], Sorted], name: str) -> None:
        vars(self).update(vars(source))
        self.source, self.sort, self.group = source, sort, name

    @property
    def is_large_group(self) -> bool:
        return self.size > 40_000_000

    @cached_property
    def checksum(self) -> str:
        return self.source.checksum


class GroupTable(Table):
    """The whole table's layout and choice of rows, with columns judged by the group alone."""

    def __init__(self, group: Group, where: Sequence[str], request: Request) -> None:
        self._sorted, self._group = group.sort(), group.group
        whole = self._whole = self._sorted.table
        super().__init__(whole.file, whole.sheet, whole.layout, replace(whole.reading, where=tuple(where)), request)
        self.body, self.totals = whole.body, whole.totals

    def _survey(self) -> Block:
        return next(self.settled_rows())

    def start_filtering(self, labels: list[int]) -> None:
        self.filter = copy(self._whole.filter) or RowFilter(self.finder, labels, self._whole.reading)
        passed, excepted = self._whole.census.rows + len(self.filter.excepted), self._sorted.excepted[self._group]
        self.filter.unwanted += passed - self._sorted.sizes[self._group] - len(excepted)
        self.filter.reading, self.filter.excepted = self.reading, excepted

    def settled_rows(self) -> Iterator[Block]:
        self.census = Census(self.layout, self.sheet.head.width)
        self.census.numbering = self._whole.census.numbering
        for block in self._known_rows():
            self.census.add(block)
            yield block

    def _known_rows(self) -> Iterator[Block]:
        return self._sorted.blocks(self._group)
