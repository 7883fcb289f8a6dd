"""A block as the rules of layout see it."""

from __future__ import annotations

from typing import NamedTuple

from pcacli.arrays import Array, Mask
from pcacli.io.cells import cell_types as ct


class CellMasks(NamedTuple):
    """Which cells are numbers, which are words and which hold anything."""

    numbers: Mask
    words: Mask
    filled: Mask

    @staticmethod
    def of(types: Array) -> CellMasks:
        names = names_with_units(types)
        numbers, words = ct.among(types, ct.MEANT_AS_NUMBERS) & ~names, ct.among(types, ct.WORDS) | names
        return CellMasks(numbers, words, ct.among(types, ct.FILLED))


def names_with_units(types: Array) -> Mask:
    """`100m` or `25%` above a column of bare numbers is its name."""
    found: Mask = ct.among(types, ct.UNITS) | (types == ct.PERCENT)
    if found.any():
        found &= (types == ct.NUMBER).sum(axis=0) >= found.sum(axis=0)
    return found
