"""What a cell can hold. A block has a byte for each cell, and each family of types is a range of those bytes."""

from __future__ import annotations

from typing import Final, NamedTuple

from pcacli.arrays import Array, Mask

NUMBER: Final = 0
ZERO_LED: Final = 1  # 07
ZERO_LED_LONG: Final = 2  # 007
ANSWER: Final = 3  # a word of a scale, with its code for a value
DURATION: Final = 4  # in hours
PERCENT: Final = 5
CURRENCIES: Final = range(6, 24)  # a parser gives one to each sign that it meets
UNITS: Final = range(24, 200)  # and to each other unit
BELOW_LIMIT: Final = 200  # <0.01
AMBIGUOUS: Final = 201  # 1,234 while the decimal mark is open
OTHER_MARK: Final = 202  # 1,5 among decimal points
BROKEN: Final = 203  # #DIV/0! or infinity
UNCALCULATED: Final = 204
TOO_LARGE: Final = 205
FLAG: Final = 210  # true or false, with 1 or 0 for a value
DATE: Final = 211
TEXT: Final = 212
CLOCK: Final = 213  # 2:10:05, with its hours for a value
MISSING: Final = 220  # NA
EMPTY: Final = 221
ABSENT: Final = 222  # past the end of a short line

BARE: Final = range(NUMBER, PERCENT)
WITH_ZEROS: Final = range(ZERO_LED, ANSWER)
WITH_UNIT: Final = range(PERCENT, BELOW_LIMIT)
READ: Final = range(NUMBER, BELOW_LIMIT)
UNREADABLE: Final = range(BELOW_LIMIT, FLAG)
BADLY_MARKED: Final = range(AMBIGUOUS, BROKEN)
MEANT_AS_NUMBERS: Final = range(NUMBER, FLAG)
WORDS: Final = range(FLAG, MISSING)
FILLED: Final = range(NUMBER, EMPTY)
GAPS: Final = range(MISSING, ABSENT + 1)


def is_in(types: Array, family: range) -> Mask:
    if family.start == NUMBER:
        return types < family.stop
    return (types >= family.start) & (types < family.stop)


class CellMasks(NamedTuple):
    """It marks the cells that are numbers, those that are words, and those that hold anything."""

    numbers: Mask
    words: Mask
    filled: Mask

    @staticmethod
    def of(types: Array) -> CellMasks:
        names = _names_with_units(types)
        numbers, words = is_in(types, MEANT_AS_NUMBERS) & ~names, is_in(types, WORDS) | names
        return CellMasks(numbers, words, is_in(types, FILLED))


def _names_with_units(types: Array) -> Mask:
    """Find cells such as `100m` or `25%` above a column of bare numbers. They are names."""
    is_name: Mask = is_in(types, UNITS) | (types == PERCENT)
    if is_name.any():
        is_name &= (types == NUMBER).sum(axis=0) >= is_name.sum(axis=0)
    return is_name
