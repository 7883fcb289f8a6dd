"""Codes whose leading zeros first show past a large file's head, where polars has read them as plain numbers."""

import numpy as np

from pcacli.arrays import Extent
from pcacli.readers import dialect
from pcacli.readers.block import Block
from pcacli.readers.cells import NUMBER, PADDED, Parser


class Padding:
    """Such codes all have the same length, so only a value with fewer digits than the head's can show it."""

    def __init__(self, head: Block, separator: str, parser: Parser) -> None:
        self.separator, self.parser = separator, parser
        values = head.values[len(head) // 2 :]
        low, high, _ = Extent.of(values)
        least = 10 ** np.floor(np.log10(np.fmax(high, 1)))  # of the numbers with as many digits
        columns = np.flatnonzero((low >= least) & (least > 1))
        self.columns = columns[~(values[:, columns] % 1 > 0).any(axis=0)]
        self.least = least[self.columns]

    def mark(self, block: Block, piece: bytes) -> None:
        """One shorter value's text speaks for the rest of its column."""
        here = self.columns < block.width
        shorter = block.extent.low[self.columns[here]] < self.least[here]
        if not shorter.any():
            return
        lines, split = piece.splitlines(), dict[int, list[str]]()
        for column, least in zip(self.columns[here][shorter].tolist(), self.least[here][shorter], strict=True):
            rows = np.flatnonzero(block.values[:, column] < least)
            if len(lines) == len(block):
                row = int(rows[0])
                split[row] = split.get(row) or dialect.split(lines[row].decode(), self.separator)[0]
                text = split[row][column]
            else:  # a cell holds a line break
                text = block.text(rows[0], column)
            if self.parser.read(text)[1] == PADDED:
                block.kinds[rows[block.kinds[rows, column] == NUMBER], column] = PADDED
