"""Any piece of delimited text, however ragged, split by polars."""

from __future__ import annotations

import numpy as np
import polars as pl

from pcacli.arrays import Indices, Mask
from pcacli.readers import spelling
from pcacli.readers.block import Block, Cells, Patterns
from pcacli.readers.cells import ABSENT, TEXT, Parser

_ROW_END, _UNUSED = "\x1e", "\x1f"


def has_marks(piece: bytes) -> bool:
    """Whether the piece holds a character that `Flat` needs for itself."""
    return _ROW_END.encode() in piece or _UNUSED.encode() in piece


class Flat(Cells):
    """Any piece, as one long column of cells with a mark after each row. Rows may differ in length."""

    def __init__(self, piece: bytes, separator: str) -> None:
        self.row_end = separator + _ROW_END + separator
        lines = (piece.replace(b"\r\n", b"\n") if b"\r" in piece else piece) + b"\n" * (not piece.endswith(b"\n"))
        marked = _ROW_END.encode() + separator.encode() + lines.replace(b"\n", self.row_end.encode())
        self.cells = pl.read_csv(
            marked, has_header=False, schema={"cell": pl.String}, eol_char=separator, separator=_UNUSED
        ).to_series()
        marks = (self.cells == _ROW_END).arg_true().to_numpy().astype(np.intp)
        self.starts, self.lengths = marks[:-1] + 1, np.diff(marks) - 1

    def block(self, parser: Parser, words: frozenset[int] | None) -> Block | None:
        width = int(self.lengths.max(initial=0))
        if width * len(self.lengths) > 100 * len(self.cells):  # a few long lines among very many short ones
            return None
        values, kinds = spelling.plain(self.cells, parser)
        if words is None:
            kinds[spelling.holding(self.cells, r"^ *[+-]?0\d")] = TEXT  # padded codes are for the cell parser
        unread = kinds == TEXT
        unread[np.r_[0, self.starts + self.lengths]] = False
        for column in words or ():
            unread[(self.starts + column)[self.lengths > column]] = False
        if len(places := np.flatnonzero(unread)):
            values[places], kinds[places] = spelling.spelled(spelling.picked(self.cells, places), parser)
        if (self.lengths == width).all():
            values, kinds = (array[1:].reshape(-1, width + 1)[:, :-1] for array in (values, kinds))
        else:
            present = np.arange(width) < self.lengths[:, None]
            places = np.where(present, self.starts[:, None] + np.arange(width), 0)
            values, kinds = values[places], np.where(present, kinds[places], np.uint8(ABSENT))
        return Block.of(np.arange(1, len(values) + 1), values, kinds, self, parser)

    def _pick(self, rows: Indices | int, columns: Indices | int) -> pl.Series:
        places = np.where(columns < self.lengths[rows], self.starts[rows] + columns, 0)
        texts = spelling.picked(self.cells, places)
        return texts.str.replace_all(self.row_end, "\n", literal=True).str.strip_chars(_ROW_END)

    def down(self, column: int, rows: Indices) -> list[str]:
        return spelling.texts(self._pick(rows, column))

    def across(self, row: int, columns: Indices) -> list[str]:
        return spelling.texts(self._pick(row, columns))

    def search(self, column: int, rows: Indices, patterns: Patterns) -> Mask:
        return spelling.holding(self._pick(rows, column), *patterns)
