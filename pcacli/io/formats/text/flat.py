"""Any piece of delimited text, however ragged, split by polars."""

import numpy as np
import polars as pl

from pcacli.arrays import Indices
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.block import CellBlock
from pcacli.io.cells.parser import Parser
from pcacli.io.formats import strings

_ROW_END, _UNUSED = "\x1e", "\x1f"
_MOST_PADDING = 100  # cells of the rectangle to each of the piece's: a few long lines among very many short ones


def has_its_marks(piece: bytes) -> bool:
    """Whether the piece holds a character that `FlatCells` needs for itself."""
    return _ROW_END.encode() in piece or _UNUSED.encode() in piece


class FlatCells(strings.SeriesCells):
    """One long column of cells, with a mark after each row."""

    def __init__(self, piece: bytes, separator: str) -> None:
        self.row_end = separator + _ROW_END + separator
        lines = (piece.replace(b"\r\n", b"\n") if b"\r" in piece else piece).removesuffix(b"\n")
        row_end = self.row_end.encode()
        marked = b"".join([row_end[len(separator) :], lines.replace(b"\n", row_end), row_end])
        self.cells = pl.read_csv(
            marked, has_header=False, schema={"cell": pl.String}, eol_char=separator, separator=_UNUSED
        ).to_series()
        self.marks = (self.cells == _ROW_END).arg_true().to_numpy().astype(np.intp)
        self.starts, self.lengths = self.marks[:-1] + 1, np.diff(self.marks) - 1

    def parsed(self, parser: Parser) -> tuple[CellBlock, int] | None:
        """The block, without the blank lines, and how many rows it spans."""
        height, width = len(self.lengths), int(self.lengths.max(initial=0))
        if width * height > _MOST_PADDING * len(self.cells):
            return None
        values, types = strings.read_numbers(self.cells, parser, skipped=self.marks)
        if (self.lengths == width).all():
            values, types = (array[1:].reshape(-1, width + 1)[:, :-1] for array in (values, types))
        else:
            present = np.arange(width) < self.lengths[:, None]
            places = np.where(present, self.starts[:, None] + np.arange(width), 0)
            values, types = values[places], np.where(present, types[places], np.uint8(ct.ABSENT))
        blank = self.lengths == 1
        if blank.any():
            blank[blank.copy()] = strings.picked(self.cells, self.starts[blank]).is_null().to_numpy()
        return CellBlock.of(np.arange(1, height + 1), values, types, self, parser).take(~blank), height

    def _picked(self, rows: Indices | int, columns: Indices | int) -> pl.Series:
        places = np.where(columns < self.lengths[rows], self.starts[rows] + columns, 0)
        texts = strings.picked(self.cells, places)
        return texts.str.replace_all(self.row_end, "\n", literal=True).str.strip_chars(_ROW_END)

    def series(self, column: int, rows: Indices) -> pl.Series:
        return self._picked(rows, column)

    def across(self, row: int, columns: Indices) -> list[str]:
        return strings.texts(self._picked(row, columns))
