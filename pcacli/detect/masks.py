"""A block as the rules of layout see it."""

from __future__ import annotations

from typing import NamedTuple

from pcacli.arrays import Array, Mask
from pcacli.io.cells import cell_types as ct


class CellMasks(NamedTuple):
    """Marks the cells that are numbers, those that are words, and those that hold anything."""

    numbers: Mask
    words: Mask
    filled: Mask

    @staticmethod
    def of(types: Array) -> CellMasks:
        names = _names_with_units(types)
        numbers, words = ct.among(types, ct.MEANT_AS_NUMBERS) & ~names, ct.among(types, ct.WORDS) | names
        return CellMasks(numbers, words, ct.among(types, ct.FILLED))


def _names_with_units(types: Array) -> Mask:
    """Find cells such as `100m` or `25%` above a column of bare numbers. They are names."""
    is_name: Mask = ct.among(types, ct.UNITS) | (types == ct.PERCENT)
    if is_name.any():
        is_name &= (types == ct.NUMBER).sum(axis=0) >= is_name.sum(axis=0)
    return is_name
