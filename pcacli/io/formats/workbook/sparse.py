"""A sheet with stray cells far out, cut into pieces of which none is vast."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

from pcacli.io.cells.places import column_of
from pcacli.io.formats.workbook import xlsx

FAR_AWAY = 256  # empty columns between a table and a cell that cannot belong to it


def used_columns(pieces: Iterable[bytes]) -> tuple[list[int], list[int]]:
    """Those of the table, and those far beyond it."""
    letters = {found[1] for piece in pieces for found in re.finditer(xlsx.FILLED_CELL, piece)}
    used = sorted(column_of(each.decode()) for each in letters)
    near = next((place for place, (left, right) in enumerate(pairwise(used), 1) if right - left > FAR_AWAY), len(used))
    return used[:near], used[near:]


def bands(pieces: Iterable[bytes], width: int) -> Iterator[bytes]:
    """Worksheets with only the cells in the first `width` columns, each of rows that lie near each other."""
    height = max(1, xlsx.CELLS_HELD_DENSE // width)

    def if_near(cell: re.Match[bytes]) -> bytes:
        return cell[0] if column_of(cell[1].decode()) < width else b""

    for whole in pieces:
        if not (wrapping := xlsx.wrapping_of(whole)):
            continue
        piece = re.sub(rb"(?s)%s.*?</(?:\w+:)?c>" % xlsx.FILLED_CELL, if_near, whole)
        rows = groupby(re.finditer(xlsx.ROW_START, piece), key=lambda row: int(row[1]) // height)
        cuts = [*(next(band).start() for _, band in rows), piece.rfind(b"</", 0, piece.rfind(b"sheetData>"))]
        for start, stop in pairwise(cuts):
            yield wrapping[0] + piece[start:stop] + wrapping[1]
