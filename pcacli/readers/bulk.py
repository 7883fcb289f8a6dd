"""Large pieces of delimited text, split by polars. Whatever is not a plain number still goes to the cell parser."""

from __future__ import annotations

from contextlib import suppress

import polars as pl

from pcacli.readers import dialect
from pcacli.readers.block import Block
from pcacli.readers.cells import Parser
from pcacli.readers.dialect import SPACES
from pcacli.readers.flat import Flat, has_marks
from pcacli.readers.regular import Columns, Lines

WIDEST_BY_COLUMNS = 500  # past this, polars spends more on each column than on its cells


def parse(piece: bytes, separator: str, parser: Parser, width: int, words: frozenset[int] | None) -> Block | None:
    """None if only the careful reader can be trusted with the piece. Its quotes must be regular."""
    if separator == SPACES:
        if b"\xe3\x80\x80" in piece or (b'"' in piece and (b"  " in piece or b"\t" in piece or b" \n" in piece)):
            return None
        if b'"' not in piece:
            piece = b"\n".join(b" ".join(line.split()) for line in piece.split(b"\n"))
    if not separator.isascii():
        return None
    try:
        if words is not None and width > 1:
            with suppress(pl.exceptions.PolarsError, dialect.UnclosedQuote):
                regular = Columns if width <= WIDEST_BY_COLUMNS else Lines
                if block := regular(piece, separator, parser, width, words).block():
                    return block
        return None if has_marks(piece) else Flat(piece, separator).block(parser, words)
    except pl.exceptions.PolarsError:
        return None
