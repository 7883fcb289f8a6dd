"""Large pieces of delimited text, split by polars. They give the cells that the careful reader would."""

from contextlib import suppress

import polars as pl

from pcacli.io.cells.block import CellBlock
from pcacli.io.cells.parser import Parser
from pcacli.io.formats.text import dialect, flat
from pcacli.io.formats.text.dialect import SPACES
from pcacli.io.formats.text.typed import ByColumns, ByLines, Shape

WIDEST_BY_COLUMNS = 500  # past this, polars spends more on each column than on its cells
_WIDE_SPACE = "\u3000".encode()


def parse(piece: bytes, separator: str, parser: Parser, shape: Shape | None) -> tuple[CellBlock, int] | None:
    """The block, and how many rows it spans. None if only the careful reader can be trusted with the piece.

    Its quotes must be regular. `shape` is what earlier pieces were like, and changes nothing but the speed.
    """
    if separator == SPACES and not (piece := _singly_spaced(piece)):
        return None
    if not separator.isascii():
        return None
    if shape and shape.width > 1:
        with suppress(pl.exceptions.PolarsError, dialect.UnclosedQuote):
            typed = ByColumns if shape.width <= WIDEST_BY_COLUMNS else ByLines
            if block := typed(piece, separator, parser, shape).block():
                return block, len(block)
    with suppress(pl.exceptions.PolarsError):
        return None if flat.has_its_marks(piece) else flat.FlatCells(piece, separator).parsed(parser)
    return None


def _singly_spaced(piece: bytes) -> bytes:
    """Nothing, if quotes or wide spaces make that hard."""
    if _WIDE_SPACE in piece:
        return b""
    if b'"' in piece:
        is_ragged = piece.startswith(b" ") or any(each in piece for each in (b"  ", b"\t", b" \n", b" \r", b"\n "))
        return b"" if is_ragged else piece
    return b"\n".join(b" ".join(line.split()) for line in piece.split(b"\n"))
