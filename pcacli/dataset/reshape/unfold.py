"""A long table that is printed in halves, side by side, put back one half under the other."""

from functools import partial

import numpy as np

from pcacli.arrays import Indices
from pcacli.detect.layout.bounds import Layout
from pcacli.errors import notice
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.block import NOWHERE, CellBlock, select_columns, stack_blocks
from pcacli.io.cells.sheet import Places, Sheet


class _FoldedPlaces(Places):
    """Rows are numbered as if the parts were stacked, and a cell is named where it stands."""

    def __init__(self, numbers: Indices, rows: Indices, shifts: Indices) -> None:
        self._numbers, self._rows, self._shifts = numbers, rows, shifts

    def cell(self, row: int, column: int) -> str:
        index = min(int(self._numbers.searchsorted(row)), len(self._numbers) - 1)
        return super().cell(int(self._rows[index]), column + int(self._shifts[index]))


def unfold(sheet: Sheet, layout: Layout, columns: Indices, shifts: list[int]) -> Sheet:
    """Stack the parts. `columns` are those of the first, and each other part lies one of `shifts` to their right."""
    return sheet.in_memory().apply(partial(_stack_parts, layout.first_row, columns, shifts))


def _stack_parts(first_row: int, columns: Indices, shifts: list[int], sheet: Sheet) -> Sheet:
    head = sheet.head

    def part(shift: int, block: CellBlock) -> CellBlock:
        sources = np.full(int(columns[-1]) + 1, NOWHERE)
        sources[columns] = columns + shift
        shifted = select_columns(block, sources)
        return shifted.take(np.any(ct.is_in(shifted.types, ct.FILLED), axis=1))

    is_body = head.rows >= first_row
    others = np.concatenate([columns + shift for shift in shifts])
    is_number = ct.is_in(head.types, ct.MEANT_AS_NUMBERS)
    last_of_others = head.rows[is_number[:, others].any(axis=1)].max(initial=0)
    gaps = np.flatnonzero(is_body & (head.rows > last_of_others) & (is_number[:, columns].sum(axis=1) < 2))
    is_foot = head.rows >= head.rows[gaps[0]] if len(gaps) else np.zeros(len(head), bool)
    upper, foot = part(0, head.take(~is_foot)), part(0, head.take(is_foot))
    lower = [part(shift, head.take(is_body & ~is_foot)) for shift in shifts]
    added = sum(map(len, lower))
    numbers = np.concatenate([upper.rows, upper.rows[-1] + 1 + np.arange(added), foot.rows + added])
    blocks = [upper, *lower, foot]
    moved = np.repeat([0, *shifts, 0], list(map(len, blocks)))
    notices = [*sheet.notices, notice("unfolded", columns=sheet.places.columns(others))]
    used = np.flatnonzero(ct.is_in(head.types[is_body], ct.FILLED).any(axis=0))
    if len(outside := np.setdiff1d(used, [*columns, *others])):
        notices.append(notice("skipped-beside", columns=sheet.places.columns(outside)))
    return sheet._replace(
        head=stack_blocks(blocks, numbers),
        places=_FoldedPlaces(numbers, np.concatenate([block.rows for block in blocks]), moved),
        notices=notices,
    )
