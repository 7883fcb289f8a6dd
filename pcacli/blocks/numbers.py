"""How people see a number."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from pcacli.arrays import Array, Floats, Indices
from pcacli.i18n import printable, translate

if TYPE_CHECKING:
    from pcacli.blocks import Column


UNDEFINED = "–"
POWER, BLANK = -1, -2  # in place of a count of decimals: a power of ten, and nothing at all

_P_DECIMALS = 3
_FEWEST_SIGNIFICANT, _USUAL_SIGNIFICANT = 2, 3
_ENOUGH_SIGNIFICANT, _MOST_SIGNIFICANT = 5, 6  # past which decimals are needless, and false
_SMALLEST_IN_FULL, _LARGEST_IN_FULL = 1e-5, 1e12  # past which there are too many zeros to count
_ROUNDING_ERROR = 1e-13  # as a share of a column's largest value
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class Unitless(float):
    """A number, such as a loading, for which rounding to zero is right."""


class NumberFormat(NamedTuple):
    """How a report spells its numbers."""

    digits: int  # the usual decimals, as of a loading
    suited: bool = False  # whether each column has the decimals that suit it, and not just the usual ones
    typeset: bool = False  # −9.2×10⁻⁷ for people, not -9.2e-07 for programs too

    def decimals(self, column: Column, values: Array, alike: bool = False) -> Indices:
        """For each value, its decimals, POWER or BLANK. `alike` values are all in one unit."""
        sizes = np.abs(values)
        counts = np.full(len(values), self._decimals(column, sizes, alike))
        if column.blank_below:
            counts[sizes < column.blank_below] = BLANK
        return counts

    def column(self, column: Column, values: Array, alike: bool = False) -> list[str]:
        """A table's column as text."""
        if values.dtype.kind in "OU":
            given: list[str] = values.tolist()
            return given if "".join(given).isprintable() else list(map(printable, given))
        texts = self._known(column, values, alike)
        gap = "" if column.blank_gaps or column.style in ("text", "cell") else UNDEFINED
        for place in np.flatnonzero(~np.isfinite(values)).tolist():
            texts[place] = gap
        return [text.replace("-", "−") for text in texts] if self.typeset else texts

    def number(self, value: float) -> str:
        """A number that stands alone, as in a formula."""
        size = np.array([abs(value)])
        if isinstance(value, Unitless):
            count = self.digits
        elif self.suited:
            count = int(
                _own_decimals(size, _exact_decimals(size, _within(size, self.digits, _MOST_SIGNIFICANT)), self.digits)[
                    0
                ]
            )
        else:
            count = int(_fixed_decimals(size, self.digits)[0])
        text = self._spelled(value, count)
        return text.replace("-", "−") if self.typeset else text

    def _decimals(self, column: Column, sizes: Floats, alike: bool) -> int | Indices:
        if column.style == "count":
            return 0
        if self.suited and column.decimals is not None:
            return column.decimals
        match column.style:
            case "percent":
                return max(0, self.digits - 2)
            case "p":
                return _P_DECIMALS if self.suited else max(self.digits, 2)
            case "measure":
                return (
                    _suited_decimals(sizes, self.digits, alike) if self.suited else _fixed_decimals(sizes, self.digits)
                )
        return _within(sizes, self.digits, _ENOUGH_SIGNIFICANT) if self.suited else self.digits

    def _known(self, column: Column, values: Array, alike: bool) -> list[str]:
        numbers = values.tolist()
        if column.style == "flag":
            yes, no = translate("yes"), translate("no")
            return [yes if value == 1 else no for value in numbers]
        if column.style in ("text", "cell"):
            return list(map("{:.15g}".format, numbers))
        counts = self.decimals(column, values, alike)
        usual = int(counts.max(initial=0))
        texts = list(map(f"{{:z.{usual}{'%' if column.style == 'percent' else 'f'}}}".format, numbers))
        for place in np.flatnonzero(counts != usual).tolist():
            texts[place] = self._spelled(numbers[place], int(counts[place]))
        if column.style == "p":
            for place in np.flatnonzero(values < 10.0**-usual).tolist():
                texts[place] = f"<{10.0**-usual:.{usual}f}"
        return texts

    def _spelled(self, value: float, decimals: int) -> str:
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
    """A measured value inside a sentence: 1235, −12.3, 0.0092, 100. Whole digits are never rounded away."""
    if not np.isfinite(value):
        return UNDEFINED
    size = np.array([abs(value)])
    decimals = _exact_decimals(size, int(_decimals_for(size, significant)[0]))
    notation = NumberFormat(significant, typeset=True)
    return notation._spelled(value, POWER if _is_extreme(size)[0] else decimals).replace("-", "−")


def format_measure(value: float, digits: int) -> str:
    """As plain text: a quantity in the user's own units, which rounding must not turn into zero."""
    return NumberFormat(digits).number(value)


def _fixed_decimals(sizes: Floats, digits: int) -> Indices:
    """The decimals asked for, but for a value that they would turn into zero."""
    if not digits:
        return np.zeros(len(sizes), np.intp)
    out_of_reach = (sizes > 0) & (sizes < 10.0**-digits) | (sizes >= _LARGEST_IN_FULL) & np.isfinite(sizes)
    return np.where(out_of_reach, POWER, digits)


def _suited_decimals(sizes: Floats, digits: int, alike: bool) -> int | Indices:
    """One count for the column. Where units differ from row to row, a small value has more of its own."""
    sizes = np.where(np.isfinite(sizes), sizes, 0)
    sizes[sizes < _ROUNDING_ERROR * min(1, sizes.max(initial=0))] = 0
    telling = np.sort(sizes[sizes > 0])
    if not len(telling):
        return 0
    typical = telling[[len(telling) // 2]]
    if alike:
        if _is_extreme(typical)[0]:
            return np.where(sizes > 0, POWER, 0)
        wanted = _within(typical, digits, digits + 1)
        return _exact_decimals(telling, max(wanted, int(_decimals_for(typical, _FEWEST_SIGNIFICANT)[0])))
    wanted = min(_within(telling, digits, _MOST_SIGNIFICANT), _within(telling[:1], digits, _ENOUGH_SIGNIFICANT))
    shared = _exact_decimals(telling, wanted)
    counts = _own_decimals(sizes, shared, digits)
    if shared == digits >= _decimals_for(typical, _FEWEST_SIGNIFICANT)[0]:
        counts[sizes >= 10.0**-digits] = shared  # one digit will do for a value that is small by chance
    most = int(counts.max())
    if most == _within(telling, most, _MOST_SIGNIFICANT) and most <= _MOST_SIGNIFICANT:
        counts[counts != POWER] = most
    return counts


def _own_decimals(sizes: Floats, shared: int, digits: int) -> Indices:
    """The shared decimals, or more for a value of which they would show too little."""
    usual = np.minimum(digits, _decimals_for(sizes, _USUAL_SIGNIFICANT))
    counts = np.maximum(shared, np.maximum(usual, _decimals_for(sizes, _FEWEST_SIGNIFICANT)))
    for place in np.flatnonzero(counts > shared).tolist():
        counts[place] = max(shared, _exact_decimals(sizes[[place]], int(counts[place])))
    return np.where(_is_extreme(sizes), POWER, counts)


def _decimals_for(sizes: Floats, significant: int) -> Indices:
    """The decimals that show so many significant digits."""
    exponents = np.floor(np.log10(np.where(np.isfinite(sizes) & (sizes > 0), sizes, _LARGEST_IN_FULL)))
    decimals: Indices = np.maximum(0, significant - 1 - exponents).astype(np.intp)
    return decimals


def _within(sizes: Floats, digits: int, significant: int) -> int:
    """The usual decimals, less any that would give the largest value more significant digits than these."""
    largest = sizes[np.isfinite(sizes)].max(initial=1)
    return min(digits, int(_decimals_for(np.array([largest]), significant)[0]))


def _exact_decimals(sizes: Floats, most: int) -> int:
    """Fewer than `most`, if the values have no more: 100, not 100.000."""
    for count in range(min(most, np.finfo(float).precision)):
        if np.all(np.abs(sizes.round(count) - sizes) <= _ROUNDING_ERROR * sizes):
            return count
    return most


def _is_extreme(sizes: Floats) -> Array:
    return (sizes > 0) & (sizes < _SMALLEST_IN_FULL) | (sizes >= _LARGEST_IN_FULL) & np.isfinite(sizes)


def display_width(text: str) -> int:
    """In a terminal, where a Chinese character takes two cells."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)
