"""A block's columns as they travel beside the indicators."""

from collections.abc import Sequence

import numpy as np

from pcacli.arrays import Array, Texts
from pcacli.detect import column_words
from pcacli.detect.plan import Plan
from pcacli.detect.request import NUMBER_SIDES
from pcacli.detect.roles import KEYS, MEASURES, Role
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.block import CellBlock

_EXACT_UP_TO = 2**53


def side(plan: Plan, block: CellBlock, option: str, columns: Sequence[int] | None) -> Array:
    """A later file may lack the columns of a side that nobody asked for."""
    if option in NUMBER_SIDES:
        return block.values[:, columns] if columns else np.full((len(block), 1), np.nan)
    if not columns:
        return np.full(len(block), "", object)
    if option == "categorical":
        return np.column_stack([classes(block, column) for column in columns])
    if option == "time" and len(columns) > 1:
        return _year_and_part(plan, block, *columns)
    return block.down(columns[0]) if option == "by" else classes(block, columns[0])


def classes(block: CellBlock, column: int) -> Texts:
    """With no text for a gap. `None` is no gap here, but the usual name of a control."""
    texts, missing = block.down(column), block.types[:, column] == ct.MISSING
    if missing.any():
        texts[missing] = [text if text.casefold() == "none" else "" for text in texts[missing]]
    return texts


def _year_and_part(plan: Plan, block: CellBlock, year: int, part: int) -> Texts:
    link = "Q" if plan.columns[part].name.is_one_of(column_words.QUARTERS) else "-"
    pairs = list(zip(classes(block, year), classes(block, part), strict=True))
    texts = {
        (y, p): f"{y.removesuffix('年')}{link}{p}" if y and p.isdecimal() else f"{y} {p}".strip() for y, p in set(pairs)
    }
    return np.array(list(map(texts.__getitem__, pairs)), object)


def is_a_measurement(plan: Plan, column: int) -> bool:
    """Of a column for --colour. A 0/1 flag is better shown as two classes."""
    levels = plan.findings.profile.levels.get(column)
    return plan.roles.of(column) in (*MEASURES, Role.RESULT) and (levels is None or len(levels) > 2)


def own_column(plan: Plan, block: CellBlock, column: int | None) -> Array:
    """As the input has it: numbers where all its cells are plain ones, and else texts."""
    if column is None:
        return np.full(len(block), "", object)
    values, types = block.values[:, column], block.types[:, column]
    is_plain = ((types == ct.NUMBER) | (types == ct.EMPTY)).all()
    if is_plain and plan.columns.hold_numbers[column] and plan.roles.of(column) not in KEYS:
        if not (values % 1 == 0).all():
            return values
        if (np.abs(values) < _EXACT_UP_TO).all():
            return values.astype(np.int64)
    return block.down(column)
