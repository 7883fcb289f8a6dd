"""A worksheet from its pieces. Its merged cells are listed after its last row, so every piece has to wait for them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

import numpy as np

from pcacli.errors import Error, Notice
from pcacli.io import limits
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.block import CellBlock
from pcacli.io.cells.marks import GUESSED_FROM, first_guess
from pcacli.io.cells.objects import ObjectCells
from pcacli.io.cells.parser import Mark, Parser
from pcacli.io.cells.sheet import Sheet
from pcacli.io.formats.workbook.xlsx import Markings
from pcacli.options import ReadOptions, row_bounds

if TYPE_CHECKING:
    from pcacli.io.spool import Spool

HEAD_CELLS = 2_000_000  # the pieces that come after so many wait in a temporary file


class Gathered:
    """All of a worksheet's cells: the head in memory, and the rest in a temporary file."""

    def __init__(self, pieces: Iterable[ObjectCells], reading: ReadOptions, too_many: Error) -> None:
        first: list[ObjectCells] = []
        early, late = set[int](), set[int]()  # the columns in use
        height = width = 0
        self.reading = reading
        self.rest: Spool[ObjectCells] | None = None
        for piece in pieces:
            width = max(width, piece.width)
            if not self.rest and height * width < HEAD_CELLS:
                first.append(piece)
                early.update(piece.used_columns)
            elif len(piece.rows):
                from pcacli.io.spool import Spool

                self.rest = self.rest or Spool()
                self.rest.append(piece)
                late.update(piece.used_columns)
            height += len(piece.rows)
        self.head = ObjectCells.stacked(first or [ObjectCells.of(np.arange(0), [])]).placed(0, width)
        # The table is found in the head, which will not do if it lacks some columns, or the table that is meant.
        if self.rest and (late - early or max(reading.head_reach, row_bounds(reading.rows)[0]) > self.head.rows[-1]):
            if height * width > limits.WORKBOOK_CELLS:
                raise too_many
            self.head, self.rest = ObjectCells.stacked([self.head, *self.rest]), None

    def sheet(self, name: str, markings: Markings, notices: list[Notice]) -> Sheet:
        marked = _Marked(markings, self.head.width)

        def sheet(mark: Mark) -> Sheet:
            parser = Parser(self.reading, mark)

            def rest() -> Iterator[CellBlock]:
                return (marked.block(piece, parser) for piece in self.rest or ())

            return Sheet(
                name,
                parser,
                marked.block(self.head, parser),
                rest if self.rest else None,
                sheet,
                hidden_columns=frozenset(markings.hidden_columns),
                hidden_rows=markings.hidden_rows,
                notices=notices,
            )

        return sheet(first_guess(self.reading, [each for each in self.head.others[:GUESSED_FROM] if type(each) is str]))


class _Marked:
    """Puts merged cells and uncalculated formulas into pieces, which must come in order."""

    def __init__(self, markings: Markings, width: int) -> None:
        self.width, self.formulas = width, markings.uncalculated
        # A cell merged down a column stands for each of its rows, as a company does for its years.
        spans = [
            (top + 1, bottom + 1, left) for (top, left), (bottom, right) in markings.merges if left == right < width
        ]
        self.spans = np.array(spans, np.intp).reshape(-1, 3)
        self.lacking = np.array([place for place in self.formulas if place[1] < width], np.intp).reshape(-1, 2)
        self.standing: dict[tuple[int, int], object] = {}

    def block(self, piece: ObjectCells, parser: Parser) -> CellBlock:
        piece, rows = piece.placed(0, self.width), piece.rows
        first, last = rows[[0, -1]] if len(rows) else (0, 0)
        for top, bottom, column in self.spans[(self.spans[:, 0] <= last) & (self.spans[:, 1] >= first)].tolist():
            start, stop = rows.searchsorted((top, bottom + 1)).tolist()
            if rows[start] == top:
                self.standing[top, column] = piece.at(np.array([start]), column)[0]
            if (top, column) in self.standing:
                piece.put(slice(start, stop), column, self.standing[top, column])
        lacking = self.lacking[np.isin(self.lacking[:, 0], rows)] if self.formulas else self.lacking
        for row, column in lacking.tolist():
            piece.put(int(rows.searchsorted(row)), column, self.formulas[row, column])
        block = piece.block(parser)
        block.types[rows.searchsorted(lacking[:, 0]), lacking[:, 1]] = ct.UNCALCULATED
        return block
