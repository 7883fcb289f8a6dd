"""What polars does not say of the cells that it reads as numbers: which gaps are empty, and which start with 0."""

from typing import NamedTuple

import numpy as np

from pcacli.arrays import Array, Floats, Indices, Mask
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.block import are_whole

_ZERO, _QUOTE, _NEWLINE = b'0"\n'
_DIGITS = 10


class Gaps(NamedTuple):
    """What polars found in the numeric columns."""

    cells: int
    may_be_spelled: bool  # whether it was told of spellings such as NA
    may_be_short: bool  # whether a last column of text has gaps, which may be short lines


def cell_types(piece: bytes, separator: str, values: Floats, numeric: Mask, gaps: Gaps) -> Array | None:
    """For the `numeric` columns. None if the lines differ in length."""
    types = np.zeros(values.shape, np.uint8, order="F" if values.flags.f_contiguous else "C")
    data, mark = np.frombuffer(piece, np.uint8), ord(separator)
    whole = numeric & are_whole(values[:1])
    whole[whole.copy()] = are_whole(values[:, whole])
    may_have_zeros = whole.any() and _has_zero_and_digit(data)
    if not (gaps.cells or gaps.may_be_short or may_have_zeros):
        return types
    is_gap = np.isnan(values) & numeric
    if not may_have_zeros and (gap_type := _type_of_every_gap(piece, mark, is_gap, gaps)):
        np.putmask(types.T, is_gap.T, gap_type)
        return types
    data = np.frombuffer(piece.removesuffix(b"\n") + b"\n\n\n", np.uint8)  # room to look two bytes ahead
    if (starts := _starts(data, mark, values.shape)) is None:
        return None
    blanks = list(set(b' \t\r"') - {mark})
    first = data[_past(blanks, data, starts[is_gap])]
    types[is_gap] = np.where((first == mark) | (first == _NEWLINE), ct.EMPTY, ct.MISSING)
    if may_have_zeros:
        types[:, whole] = _with_zeros(types[:, whole], data, _past(blanks, data, starts[:, whole]), mark)
    return types


def _type_of_every_gap(piece: bytes, separator: int, is_gap: Mask, gaps: Gaps) -> int | None:
    """Most files write all their gaps in one way, which is far quicker to show than to find each."""
    data, (height, width) = np.frombuffer(piece, np.uint8), is_gap.shape
    ends = data == separator
    if np.count_nonzero(ends) != height * (width - 1):
        return None
    if b'"' in piece and (gaps.may_be_short or is_gap[:, -1].any()):
        return None  # A separator inside quotes may make up for the one that a short line lacks.
    if not gaps.may_be_spelled:
        return ct.EMPTY if np.count_nonzero(is_gap) == gaps.cells else None
    is_blank = data <= ord(" ")
    is_blank |= ends
    doubled = np.flatnonzero(is_blank[:-1] & is_blank[1:])  # few: mostly the \r of a line's end
    has_blanks = is_blank[0] or data[-1] == separator or np.isin(data[doubled], (separator, _NEWLINE)).any()
    return None if has_blanks or (b'"' in piece and b'""' in piece) else ct.MISSING


def _are_digits(data: Array) -> Mask:
    return np.asarray(data - np.uint8(_ZERO) < _DIGITS)


def _has_zero_and_digit(data: Array) -> bool:
    """Whether a run of digits starts with a zero and goes on, other than after a point."""
    digits = _are_digits(data)
    found = (data[:-1] == _ZERO) & digits[1:]
    found[1:] &= ~digits[:-2] & (data[:-2] != ord("."))
    return bool(found.any())


def _starts(data: Array, separator: int, shape: tuple[int, ...]) -> Indices | None:
    ends = np.flatnonzero((data == separator) | (data == _NEWLINE))[:-2]
    if len(quotes := np.flatnonzero(data == _QUOTE)):
        ends = ends[quotes.searchsorted(ends) % 2 == 0]
    if len(ends) != shape[0] * shape[1]:
        return None
    return np.concatenate([[0], ends[:-1] + 1]).reshape(shape)


def _past(blanks: list[int], data: Array, places: Indices) -> Indices:
    is_blank = np.zeros(256, bool)
    is_blank[blanks] = True
    while (skipped := is_blank[data[places]]).any():
        places = places + skipped
    return places


def _with_zeros(types: Array, data: Array, starts: Indices, separator: int) -> Array:
    led = (data[starts] == _ZERO) & _are_digits(data[starts + 1]) & (types == ct.NUMBER)
    ends = starts[led]
    while (more := _are_digits(data[ends])).any():
        ends = ends + more
    found = np.where(ends - starts[led] > len("07"), ct.ZERO_LED_LONG, ct.ZERO_LED)
    goes_on = np.isin(data[ends], list(set(b".,eE") - {separator}))  # as 07.0 does
    types[led] = np.where(goes_on, ct.NUMBER, found)
    return types
