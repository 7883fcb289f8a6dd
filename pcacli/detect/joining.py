"""--join: the columns of a second table, set beside the rows whose labels they match."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pcacli.arrays import Indices, Texts
from pcacli.detect.column_spec import ColumnFinder
from pcacli.detect.filters import normalize_all
from pcacli.detect.layout.bounds import Layout
from pcacli.errors import Error
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.block import NOWHERE, CellBlock, join_blocks, select_columns
from pcacli.io.cells.sheet import Sheet

_N_EXAMPLES = 3


class JoinedTable(NamedTuple):
    """It holds the second table."""

    file: str
    keys: tuple[int, ...]  # the first table's label columns
    names: Sequence[str]
    block: CellBlock
    index_by_key: dict[str, int]
    examples: Sequence[str]  # its first keys, as they are written
    hidden: frozenset[int]

    def matches(self, block: CellBlock) -> tuple[Texts, Indices]:
        """Return each row's key, and its index in the second table."""
        texts, keys = _keys(block, self.keys)
        return texts, np.array([self.index_by_key.get(key, NOWHERE) for key in keys], np.intp)

    def check_matches(self, file: str, sheet: Sheet, layout: Layout) -> None:
        """Refuse a second table that has no row for any of the first table's."""
        bodies = (block.take(block.rows >= layout.first_row) for block in sheet.blocks())
        if not any((self.matches(body)[1] != NOWHERE).any() for body in bodies):
            labels, _ = _keys(sheet.head.take(sheet.head.rows >= layout.first_row), self.keys)
            labels = labels[:_N_EXAMPLES].tolist()
            raise Error("join-matches-nothing", file=file, other=self.file, labels=labels, keys=self.examples)

    def attach(self, block: CellBlock, matches: Indices) -> CellBlock:
        return join_blocks(block, self.block, matches)


def _keys(block: CellBlock, columns: Sequence[int]) -> tuple[Texts, list[str]]:
    """Return the keys as they are written, and as they are matched: whatever their case, spacing and leading zeros."""
    parts = [block.column_texts(column) for column in columns]
    plain = [[key.lstrip("0") or key if key.isdecimal() else key for key in normalize_all(texts)] for texts in parts]
    texts = np.array(list(map(" ".join, zip(*parts, strict=True))), object)
    return texts, list(map("".join, zip(*plain, strict=True)))


def index_table(file: str, sheet: Sheet, layout: Layout, keys: Sequence[int], key_names: Sequence[str]) -> JoinedTable:
    """Index the second table by its keys. Its `sheet` must be all in memory."""
    finder = ColumnFinder(file, sheet.places, layout)
    named = [column for column in finder.find_all(key_names) if column is not None]
    own = named if len(named) == len(keys) else list(layout.row_names or finder.table_columns[:1])
    block = sheet.head.take(sheet.head.rows >= layout.first_row)
    texts, plain = _keys(block, own)
    index_by_key: dict[str, int] = {}
    for index, key in enumerate(plain):
        if key and index_by_key.setdefault(key, index) != index:
            rows = sheet.places.rows(block.rows[[index_by_key[key], index]])
            raise Error("key-twice", file=file, key=texts[index], rows=rows)
    columns = [column for column in finder.table_columns if column not in own]
    block = select_columns(block, np.array(columns, np.intp))
    # Another sheet's parser has numbered these units.
    types = np.where(ct.is_in(block.types, ct.WITH_UNIT), np.uint8(ct.NUMBER), block.types)
    hidden = frozenset(index for index, column in enumerate(columns) if column in sheet.hidden_columns)
    names = [finder.names.full[column] for column in columns]
    block = CellBlock(block.rows, block.values, types, block.cells, block.at)
    return JoinedTable(file, tuple(keys), names, block, index_by_key, texts[:_N_EXAMPLES].tolist(), hidden)
