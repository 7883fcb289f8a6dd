"""What a table is a table of."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from pcacli.detect.columns import Columns
from pcacli.detect.labelling import is_a_panel
from pcacli.detect.periods import are_years
from pcacli.detect.roles import Roles
from pcacli.detect.schema import Kind
from pcacli.detect.selection import Selection, is_a_questionnaire

_FEWEST_POINTS, _MANY_POINTS = 4, 8
_LEAST_WAVELENGTH = 100
_UNITS = ("", "nm", "um", "µm", "μm", "cm-1", "cm^-1", "1/cm", "hz", "khz", "mhz", "ghz", "ppm", "ev", "kev", "°")
_IN_YEARS = {
    **dict.fromkeys(("d", "day", "days", "天", "日"), 1 / 365),
    **dict.fromkeys(("w", "wk", "week", "weeks", "周"), 7 / 365),
    **dict.fromkeys(("m", "mo", "mos", "mth", "month", "months", "个月", "月"), 1 / 12),
    **dict.fromkeys(("y", "yr", "yrs", "year", "years", "年"), 1.0),
}
_LONGEST_MATURITY = 100  # years
_NAME = r"(\D*?)(\d+(?:\.\d+)?)[ _-]?(.*?)期?"


class Curves(NamedTuple):
    """Where each indicator lies along them."""

    positions: tuple[float, ...] = ()
    are_maturities: bool = False


def find(table: Columns, roles: Roles, chosen: Selection) -> tuple[tuple[Kind, ...], Curves]:
    if schema := table.site.request.schema:
        return schema.kinds, Curves(schema.positions, schema.are_maturities)
    time, names = chosen.side.get("time", []), table.site.finder.names.full
    is_questionnaire = is_a_questionnaire(table, roles, chosen.indicators)
    curves = Curves() if is_questionnaire else curves_of(names, chosen.indicators)
    holds = {
        Kind.QUESTIONNAIRE: is_questionnaire,
        Kind.PANEL: is_a_panel(table, chosen.labels, time),
        Kind.SERIES: is_a_series(table, chosen.labels, time)
        and (bool(table.site.reading.time) or not is_questionnaire),
        Kind.CURVES: bool(curves.positions),
        Kind.GROUPS: "class" in chosen.side or "group" in chosen.side or "group" in table.site.request.supplied,
    }
    return tuple(kind for kind, is_so in holds.items() if is_so), curves


def is_a_series(table: Columns, labels: list[int], time: list[int]) -> bool:
    """`2004, 2005, 2006` as labels. Cars that have only their model years to go by make none."""
    keys = table.profile.keys
    if not (labels and set(labels) <= set(time) and keys.covers(time)):
        return False
    return bool(table.site.reading.time) or 2 * keys.distinct(time) > keys.rows


def curves_of(names: Sequence[str], columns: list[int]) -> Curves:
    if len(columns) < _FEWEST_POINTS - 1 or not any(map(str.isdigit, names[columns[0]])):
        return Curves()
    parts: list[tuple[str, float, str]] = []
    for found in (re.fullmatch(_NAME, names[column].strip().lower()) for column in columns):
        if not found or (len(parts) == 2 and _are_numbered([each[1] for each in parts], parts[0][0], parts[0][2])):
            return Curves()
        parts.append((found[1], float(found[2]), found[3].strip("() ")))
    stems, numbers, units = zip(*parts, strict=True)
    if len(set(stems)) > 1:
        return Curves()
    if are_maturities(numbers, units):
        positions = tuple(number * _IN_YEARS[unit] for number, unit in zip(numbers, units, strict=True))
        return Curves(positions, True) if _are_ordered(positions) else Curves()
    return Curves(numbers) if are_places_on_a_scale(stems[0], numbers, units) else Curves()


def _are_numbered(first: list[float], stem: str, unit: str) -> bool:
    """Whether the names begin `X1, X2`, so that no more of them need be read."""
    return bool(stem) and not unit and first in ([0, 1], [1, 2])


def are_maturities(numbers: Sequence[float], units: Sequence[str]) -> bool:
    """`3 Mo, 1 Yr, 10 Yr`. But `100m, 200m, 400m` are races, and `1月, 2月` months of the year."""
    if not all(unit in _IN_YEARS for unit in units):
        return False
    return any(_IN_YEARS[unit] == 1 for unit in units) and all(
        n * _IN_YEARS[u] <= _LONGEST_MATURITY for n, u in zip(numbers, units, strict=True)
    )


def are_places_on_a_scale(stem: str, numbers: Sequence[float], units: Sequence[str]) -> bool:
    """`850.0, 852.0`, `400nm, 410nm` or R's `X850, X852`, but not `1, 2, 3, 4`, nor a few years."""
    counts = numbers[0] in (0, 1) and all(second - first == 1 for first, second in pairwise(numbers))
    is_doubtful = bool(stem) or all(map(are_years, numbers))
    if len(numbers) < (_MANY_POINTS if is_doubtful else _FEWEST_POINTS) or (stem and min(numbers) < _LEAST_WAVELENGTH):
        return False
    return len(set(units)) == 1 and units[0] in _UNITS and _are_ordered(numbers) and not counts


def _are_ordered(numbers: Sequence[float]) -> bool:
    return all(a < b for a, b in pairwise(numbers)) or all(a > b for a, b in pairwise(numbers))
