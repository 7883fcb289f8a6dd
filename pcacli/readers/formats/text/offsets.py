"""What polars does not say of the cells that it reads as numbers: which gaps are empty, and which start with 0."""

import numpy as np

from pcacli.arrays import Array, Floats, Indices, Mask
from pcacli.readers.sheet import cell_types as ct
from pcacli.readers.sheet.block import are_whole

_ZERO, _QUOTE, _NEWLINE = b'0"\n'
_DIGITS = 10


def cell_types(piece: bytes, separator: str, values: Floats, numeric: Mask, has_gaps: bool) -> Array | None:
    """For the `numeric` columns, from the bytes at which their cells start. None if the lines differ in length."""
    types = np.zeros(values.shape, np.uint8, order="F" if values.flags.f_contiguous else "C")
    whole = numeric & are_whole(values[:1])
    whole[whole.copy()] = are_whole(values[:, whole])
    if not (has_gaps or whole.any()):
        return types
    data = np.frombuffer(piece + b"\n\n\n"[piece.endswith(b"\n") :], np.uint8)  # room to look two bytes ahead
    may_have_zeros = whole.any() and _has_zero_and_digit(data)
    if not (has_gaps or may_have_zeros):
        return types
    starts = _starts(data, ord(separator), values.shape)
    if starts is None:
        return None
    blanks = list(set(b' \t\r"') - {ord(separator)})
    if has_gaps:
        columns, rows = np.nonzero((np.isnan(values) & numeric).T)
        first = data[_past(blanks, data, starts[rows, columns])]
        types[rows, columns] = np.where((first == ord(separator)) | (first == _NEWLINE), ct.EMPTY, ct.MISSING)
    if may_have_zeros:
        types[:, whole] = _with_zeros(types[:, whole], data, _past(blanks, data, starts[:, whole]), ord(separator))
    return types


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
    if len(ends) > shape[0] * shape[1]:
        ends = ends[np.flatnonzero(data == _QUOTE).searchsorted(ends) % 2 == 0]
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
