"""Whether a table is printed in halves, side by side."""

import numpy as np

from pcacli.arrays import Indices
from pcacli.detect.layout import SHOWN_BY, Layout
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.block import CellBlock
from pcacli.io.cells.sheet import Sheet

_MIN_PART_WIDTH = 3  # A part has its labels and at least two indicators.


def folds(sheet: Sheet, layout: Layout) -> tuple[Indices, list[int]]:
    """Return the columns of the first part, and how far to their right each other part lies, if there is one."""
    head, first = sheet.head, int(layout.columns[0])
    if sheet.names is not None or head.width < first + 2 * _MIN_PART_WIDTH:
        return layout.columns, []
    body = head.part(slice(int(head.rows.searchsorted(layout.first_row)), None))
    starts = _starts_by_names(layout, head.width) if len(layout.header) else _starts_by_count(sheet, body, first)
    columns = layout.columns[layout.columns < starts[0]] if starts else layout.columns
    shifts = [start - first for start in starts if start - first + columns[-1] < head.width]
    if len(columns) < _MIN_PART_WIDTH or not shifts or not _has_new_labels(body, first, shifts):
        return layout.columns, []
    return columns, shifts


def _starts_by_names(layout: Layout, width: int) -> list[int]:
    first, rows = int(layout.columns[0]), layout.names.rows
    if all(row[first + 1 :].count(row[first + 1]) < 2 for row in rows):
        return []
    names = list(zip(*rows, strict=True))
    starts = [
        column
        for column in range(first + _MIN_PART_WIDTH, width - 1)
        if names[column : column + 2] == names[first : first + 2]
    ]
    own = names[first : layout.columns[layout.columns < starts[0]][-1] + 1] if starts else []
    return [start for start in starts if names[start : start + len(own)] == own]


def _starts_by_count(sheet: Sheet, body: CellBlock, first: int) -> list[int]:
    """Find `1, 2, 3` down the first column, and `4, 5, 6` down another."""
    counting = np.flatnonzero(body.values[1] - body.values[0] == 1).tolist() if len(body) >= _MIN_PART_WIDTH else []
    others = [column for column in counting if column >= first + _MIN_PART_WIDTH]
    if first not in counting or not others or (np.diff(body.values[:, first]) != 1).any():
        return []
    starts: list[int] = []
    height = sum(int((block.rows >= body.rows[0]).sum()) for block in sheet.blocks())
    for column in others:
        if body.values[0, column] == body.values[0, first] + height * (len(starts) + 1):
            starts.append(column)
    return starts


def _has_new_labels(body: CellBlock, first: int, shifts: list[int]) -> bool:
    """Tell whether the other parts have other labels. The same labels would mean another table of the same rows."""
    top = body.part(slice(SHOWN_BY))
    top = top.take(np.any(ct.among(top.types[:, first + 1 : first + shifts[0]], ct.MEANT_AS_NUMBERS), axis=1))
    is_a_label = (top.types[:, first] == ct.TEXT).mean() > 0.5 or (
        (np.diff(top.values[:, first]) > 0).all() and (top.values[:, first] % 1 == 0).all()
    )
    labels = [set(top.down(first + shift)) - {""} for shift in (0, *shifts)]
    is_whole = all(not (top.values[:, first + shift] % 1 > 0).any() for shift in shifts)
    return bool(is_a_label and is_whole and all(labels) and 2 * len(labels[0] & labels[1]) < len(labels[1]))
