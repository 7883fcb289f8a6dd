"""The columns that travel beside the indicators: weights, groups, periods, and the input's own for --append."""

from collections.abc import Sequence

import numpy as np

from pcacli.arrays import Array, Texts
from pcacli.detect import vocabulary
from pcacli.detect.plan import PlannedTable
from pcacli.detect.policy import KEYS, MEASURES, Role
from pcacli.detect.request import NUMBER_SIDES
from pcacli.detect.vocabulary import na_is_a_name
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.block import CellBlock

_MAX_EXACT_INTEGER = 2**53


def read_side(table: PlannedTable, block: CellBlock, option: str, columns: Sequence[int] | None) -> Array:
    """Read the columns of one option. A later file may lack those that nobody asked for."""
    if option in NUMBER_SIDES:
        return block.values[:, columns] if columns else np.full((len(block), 1), np.nan)
    if not columns:
        return np.full(len(block), "", object)
    if option == "categorical":
        return np.column_stack([read_classes(table, block, column) for column in columns])
    if option == "time" and len(columns) > 1:
        return _read_year_and_part(table, block, *columns)
    return block.column_texts(columns[0]) if option == "by" else read_classes(table, block, columns[0])


def read_classes(table: PlannedTable, block: CellBlock, column: int) -> Texts:
    """Give a gap no text. `None` is no gap here, as it usually names a control, and `NA` may be North America."""
    texts, is_missing = block.column_texts(column), block.types[:, column] == ct.MISSING
    if is_missing.any():
        keeps_na = "NA" not in table.context.reading.na and na_is_a_name(table.scan.stats.texts.get(column, ()))
        texts[is_missing] = [t if t.casefold() == "none" or (t == "NA" and keeps_na) else "" for t in texts[is_missing]]
    return texts


def _read_year_and_part(table: PlannedTable, block: CellBlock, year_column: int, part_column: int) -> Texts:
    link = "Q" if vocabulary.Name(table.context.names[part_column]).is_one_of(vocabulary.QUARTERS) else "-"

    def spell(year: str, part: str) -> str:
        return f"{year.removesuffix('年')}{link}{part}" if year and part.isdecimal() else f"{year} {part}".strip()

    pairs = list(zip(read_classes(table, block, year_column), read_classes(table, block, part_column), strict=True))
    texts = {pair: spell(*pair) for pair in set(pairs)}
    return np.array(list(map(texts.__getitem__, pairs)), object)


def is_measurement(table: PlannedTable, column: int) -> bool:
    """Tell whether --colour should shade by this column. A flag of 0 and 1 is better shown as two classes."""
    levels = table.scan.stats.levels.get(column)
    return table.plan.role(column) in (*MEASURES, Role.RESULT, Role.SPARSE) and (levels is None or len(levels) > 2)


def read_as_given(table: PlannedTable, block: CellBlock, column: int | None) -> Array:
    """Read a column as the input has it: as numbers where all its cells are plain ones, and otherwise as texts."""
    if column is None:
        return np.full(len(block), "", object)
    values, types = block.values[:, column], block.types[:, column]
    is_plain = ((types == ct.NUMBER) | (types == ct.EMPTY)).all()
    if is_plain and table.facts.is_numeric[column] and table.plan.role(column) not in (*KEYS, Role.CONTACT):
        if not (values % 1 == 0).all():
            return values
        if (np.abs(values) < _MAX_EXACT_INTEGER).all():
            return values.astype(np.int64)
    return block.column_texts(column)
