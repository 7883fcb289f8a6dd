"""A report as people read it: numbered headings and captions, citations, and tables of rounded text."""

from pcacli.blocks.numbers import cells
from pcacli.writers.document.grids import Field, Grid
from pcacli.writers.document.layout import Medium, Piece, is_item, notation, pieces
from pcacli.writers.document.text import Caption, Citation, Figure, Heading, Note, Paragraph
from pcacli.writers.document.typography import Run, folded, in_line, runs

__all__ = [
    "Caption",
    "Citation",
    "Field",
    "Figure",
    "Grid",
    "Heading",
    "Medium",
    "Note",
    "Paragraph",
    "Piece",
    "Run",
    "cells",
    "folded",
    "in_line",
    "is_item",
    "notation",
    "pieces",
    "runs",
]
