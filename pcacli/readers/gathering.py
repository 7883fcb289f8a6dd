"""A worksheet from its grids. Its merged cells are listed after its last row, so every grid has to wait for them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np

from pcacli.errors import Error, Notice
from pcacli.options import Reading, row_bounds
from pcacli.readers import limits
from pcacli.readers.block import Block, Sheet
from pcacli.readers.cells import UNCALCULATED, Parser
from pcacli.readers.grid import Grid
from pcacli.readers.spool import Spool
from pcacli.readers.xlsx import Merge

HEAD_CELLS = 2_000_000  # the grids that come after so many wait in a temporary file
_SAMPLED_OF_HEAD, _SAMPLED_OF_OTHERS = 2000, 10  # rows that settle the decimal mark


class Gathered:
    def __init__(self, grids: Iterable[Grid], reading: Reading, too_many: Error) -> None:
        first: list[Grid] = []
        sample: list[list[object]] = []
        early, late = set[int](), set[int]()  # the columns in use
        height = width = 0
        self.rest: Spool[Grid] | None = None
        for grid in grids:
            width = max(width, grid.width)
            if not self.rest and height * width < HEAD_CELLS:
                first.append(grid)
                early.update(grid.used_columns)
            elif len(grid.rows):
                self.rest = self.rest or Spool()
                self.rest.append(grid)
                late.update(grid.used_columns)
                sample += grid.sample(_SAMPLED_OF_OTHERS)
            height += len(grid.rows)
        self.head = Grid.stacked(first).placed(0, width)
        # The table is found in the head, which will not do if others may stand beside it, or the one meant below.
        wanted = max(reading.head_reach, row_bounds(reading.rows)[0])
        if self.rest and (late - early or len(early) <= max(early) - min(early) or wanted > self.head.rows[-1]):
            if height * width > limits.WORKBOOK_CELLS:
                raise too_many
            self.head, self.rest = Grid.stacked([self.head, *self.rest]), None
        self.parser = Parser(reading)
        self.parser.decide(self.head.sample(_SAMPLED_OF_HEAD) + sample)

    def sheet(
        self, name: str, merges: Sequence[Merge], formulas: Mapping[tuple[int, int], str], notices: list[Notice]
    ) -> Sheet:
        # A cell merged down a column stands for each of its rows, as a company does for its years.
        downward = [(top + 1, bottom + 1, left) for (top, left), (bottom, right) in merges if left == right]
        spans, places = np.array(downward, np.intp).reshape(-1, 3), np.array(list(formulas), np.intp).reshape(-1, 2)
        width, standing = self.head.width, dict[tuple[int, int], object]()

        def block(grid: Grid) -> Block:
            grid, rows = grid.placed(0, width), grid.rows
            first, last = rows[[0, -1]] if len(rows) else (0, 0)
            here = spans[(spans[:, 0] <= last) & (spans[:, 1] >= first) & (spans[:, 2] < width)]
            for top, bottom, column in here.tolist():
                start, stop = rows.searchsorted((top, bottom + 1)).tolist()
                if rows[start] == top:
                    standing[top, column] = grid.at(np.array([start]), column)[0]
                if (top, column) in standing:
                    grid.put(slice(start, stop), column, standing[top, column])
            lacking = places[np.isin(places[:, 0], rows) & (places[:, 1] < width)] if formulas else places
            for row, column in lacking.tolist():
                grid.put(int(rows.searchsorted(row)), column, formulas[row, column])
            read = grid.block(self.parser)
            read.kinds[rows.searchsorted(lacking[:, 0]), lacking[:, 1]] = UNCALCULATED
            return read

        def rest() -> Iterator[Block]:
            return map(block, self.rest or ())

        return Sheet(name, self.parser, block(self.head), rest, notices=notices)
