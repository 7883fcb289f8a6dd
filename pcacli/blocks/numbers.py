"""Writes numbers as text for people. Every format takes its rounding from here."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from pcacli.arrays import Array, Floats, Indices
from pcacli.i18n import printable, translate

if TYPE_CHECKING:
    from pcacli.blocks import Column


UNDEFINED = "–"
POWER, BLANK = -1, -2  # These stand in for a count of decimals: write a power of ten, or write nothing.

_P_DECIMALS = 3
_MIN_SIGNIFICANT, _USUAL_SIGNIFICANT = 2, 3
_ENOUGH_SIGNIFICANT, _MAX_SIGNIFICANT = 5, 6  # Beyond these, decimals are needless and then misleading.
_MIN_FIXED_POINT, _MAX_FIXED_POINT = 1e-5, 1e12  # Beyond these, there are too many zeros to count.
_ROUNDING_ERROR = 1e-13  # This is a share of a column's largest value.
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class Unitless(float):
    """This is a number, such as a loading, that may be rounded to zero."""


class NumberFormat(NamedTuple):
    """These settings say how a report writes its numbers."""

    digits: int  # This is the usual number of decimals, as for a loading.
    adaptive: bool = False  # If this is true, each column gets the decimals that suit it.
    typeset: bool = False  # If this is true, it writes −9.2×10⁻⁷ instead of -9.2e-07.

    def decimals(self, column: Column, values: Array, same_unit: bool = False) -> Indices:
        """Return for each value its number of decimals, or POWER, or BLANK."""
        sizes = np.abs(values)
        counts = np.full(len(values), self._decimals(column, sizes, same_unit))
        if column.blank_below:
            counts[sizes < column.blank_below] = BLANK
        return counts

    def column(self, column: Column, values: Array, same_unit: bool = False) -> list[str]:
        """Write a table's column as text."""
        if values.dtype.kind in "OU":
            strings: list[str] = values.tolist()
            return strings if "".join(strings).isprintable() else list(map(printable, strings))
        texts = self._format_values(column, values, same_unit)
        gap = "" if column.blank_gaps or column.style in ("text", "cell") else UNDEFINED
        for index in np.flatnonzero(~np.isfinite(values)).tolist():
            texts[index] = gap
        return [text.replace("-", "−") for text in texts] if self.typeset else texts

    def number(self, value: float) -> str:
        """Write a number that stands alone, as in a formula."""
        size = np.array([abs(value)])
        if isinstance(value, Unitless):
            count = self.digits
        elif self.adaptive:
            shared = _exact_decimals(size, _limit_decimals(size, self.digits, _MAX_SIGNIFICANT))
            count = int(_decimals_per_value(size, shared, self.digits)[0])
        else:
            count = int(_fixed_decimals(size, self.digits)[0])
        text = self._format_value(value, count)
        return text.replace("-", "−") if self.typeset else text

    def _decimals(self, column: Column, sizes: Floats, same_unit: bool) -> int | Indices:
        if column.style == "count":
            return 0
        if self.adaptive and column.decimals is not None:
            return column.decimals
        match column.style:
            case "percent":
                return max(0, self.digits - 2)
            case "p":
                return _P_DECIMALS if self.adaptive else max(self.digits, 2)
            case "measure":
                return (
                    _adaptive_decimals(sizes, self.digits, same_unit)
                    if self.adaptive
                    else _fixed_decimals(sizes, self.digits)
                )
        return _limit_decimals(sizes, self.digits, _ENOUGH_SIGNIFICANT) if self.adaptive else self.digits

    def _format_values(self, column: Column, values: Array, same_unit: bool) -> list[str]:
        numbers = values.tolist()
        if column.style == "flag":
            yes, no = translate("yes"), translate("no")
            return [yes if value == 1 else no for value in numbers]
        if column.style in ("text", "cell"):
            return list(map("{:.15g}".format, numbers))
        counts = self.decimals(column, values, same_unit)
        usual = int(counts.max(initial=0))
        texts = list(map(f"{{:z.{usual}{'%' if column.style == 'percent' else 'f'}}}".format, numbers))
        for index in np.flatnonzero(counts != usual).tolist():
            texts[index] = self._format_value(numbers[index], int(counts[index]))
        if column.style == "p":
            for index in np.flatnonzero(values < 10.0**-usual).tolist():
                texts[index] = f"<{10.0**-usual:.{usual}f}"
        return texts

    def _format_value(self, value: float, decimals: int) -> str:
        if decimals == BLANK:
            return ""
        if decimals != POWER:
            return f"{value:z.{decimals}f}"
        text = f"{value:.{max(1, self.digits - 1)}e}"
        if not self.typeset:
            return text
        mantissa, _, exponent = text.partition("e")
        return f"{mantissa}×10{str(int(exponent)).translate(_SUPERSCRIPTS)}"


def format_quantity(value: float, significant: int = _USUAL_SIGNIFICANT) -> str:
    """Write a value for a sentence, such as 1235, −12.3 or 0.0092. Digits before the point are never rounded away."""
    if not np.isfinite(value):
        return UNDEFINED
    size = np.array([abs(value)])
    decimals = _exact_decimals(size, int(_decimals_for(size, significant)[0]))
    number_format = NumberFormat(significant, typeset=True)
    return number_format._format_value(value, POWER if _is_extreme(size)[0] else decimals).replace("-", "−")


def _fixed_decimals(sizes: Floats, digits: int) -> Indices:
    """Return the decimals that were asked for, or POWER for a value that is too small or too large for them."""
    if not digits:
        return np.zeros(len(sizes), np.intp)
    needs_power = (sizes > 0) & (sizes < 10.0**-digits) | (sizes >= _MAX_FIXED_POINT) & np.isfinite(sizes)
    return np.where(needs_power, POWER, digits)


def _adaptive_decimals(sizes: Floats, digits: int, same_unit: bool) -> int | Indices:
    """Choose the decimals of a column. If units differ from row to row, a small value may get more."""
    sizes = np.where(np.isfinite(sizes), sizes, 0)
    sizes[sizes < _ROUNDING_ERROR * min(1, sizes.max(initial=0))] = 0
    nonzero = np.sort(sizes[sizes > 0])
    if not len(nonzero):
        return 0
    typical = nonzero[[len(nonzero) // 2]]
    if same_unit:
        if _is_extreme(typical)[0]:
            return np.where(sizes > 0, POWER, 0)
        wanted = _limit_decimals(typical, digits, digits + 1)
        return _exact_decimals(nonzero, max(wanted, int(_decimals_for(typical, _MIN_SIGNIFICANT)[0])))
    wanted = min(
        _limit_decimals(nonzero, digits, _MAX_SIGNIFICANT), _limit_decimals(nonzero[:1], digits, _ENOUGH_SIGNIFICANT)
    )
    shared = _exact_decimals(nonzero, wanted)
    counts = _decimals_per_value(sizes, shared, digits)
    if shared == digits >= _decimals_for(typical, _MIN_SIGNIFICANT)[0]:
        counts[sizes >= 10.0**-digits] = shared  # One digit is enough for a value that is small by chance.
    largest = int(counts.max())
    if largest == _limit_decimals(nonzero, largest, _MAX_SIGNIFICANT) and largest <= _MAX_SIGNIFICANT:
        counts[counts != POWER] = largest
    return counts


def _decimals_per_value(sizes: Floats, shared: int, digits: int) -> Indices:
    """Return the shared decimals, or more for a value of which they would show too little."""
    usual = np.minimum(digits, _decimals_for(sizes, _USUAL_SIGNIFICANT))
    counts = np.maximum(shared, np.maximum(usual, _decimals_for(sizes, _MIN_SIGNIFICANT)))
    for index in np.flatnonzero(counts > shared).tolist():
        counts[index] = max(shared, _exact_decimals(sizes[[index]], int(counts[index])))
    return np.where(_is_extreme(sizes), POWER, counts)


def _decimals_for(sizes: Floats, significant: int) -> Indices:
    """Return the decimals that show this many significant digits."""
    exponents = np.floor(np.log10(np.where(np.isfinite(sizes) & (sizes > 0), sizes, _MAX_FIXED_POINT)))
    decimals: Indices = np.maximum(0, significant - 1 - exponents).astype(np.intp)
    return decimals


def _limit_decimals(sizes: Floats, digits: int, significant: int) -> int:
    """Reduce `digits` until the largest value has at most this many significant digits."""
    largest = sizes[np.isfinite(sizes)].max(initial=1)
    return min(digits, int(_decimals_for(np.array([largest]), significant)[0]))


def _exact_decimals(sizes: Floats, limit: int) -> int:
    """Return `limit`, or fewer decimals if the values have no more, so that 100 is not written 100.000."""
    for count in range(min(limit, np.finfo(float).precision)):
        if np.all(np.abs(sizes.round(count) - sizes) <= _ROUNDING_ERROR * sizes):
            return count
    return limit


def _is_extreme(sizes: Floats) -> Array:
    return (sizes > 0) & (sizes < _MIN_FIXED_POINT) | (sizes >= _MAX_FIXED_POINT) & np.isfinite(sizes)
