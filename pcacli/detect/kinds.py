"""What kind of table it is: which columns name its rows, periods and groups, and whether its rows are curves."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from pcacli.detect import periods
from pcacli.detect import vocabulary as words
from pcacli.detect.column_stats import KeyHashes
from pcacli.detect.facts import ColumnFacts, TableFacts
from pcacli.detect.policy import Role

MAX_UNITS_PER_ROW = 0.75  # With more, a few repeated names are chance, and make no panel.
MIN_POINTS, MIN_DOUBTFUL_POINTS = 4, 8  # Names such as 2015 or X400 need more points to make a curve.
_MAX_UNIT_COLUMNS = 4
_FIRST_NAMES = 100
_MIN_WAVELENGTH = 100
_MAX_MATURITY = 100  # in years
_AXIS_UNITS = ("", "nm", "um", "µm", "μm", "cm-1", "cm^-1", "1/cm", "hz", "khz", "mhz", "ghz", "ppm", "ev", "kev", "°")
_IN_YEARS = {
    **dict.fromkeys(("d", "day", "days", "天", "日"), 1 / 365),
    **dict.fromkeys(("w", "wk", "week", "weeks", "周"), 7 / 365),
    **dict.fromkeys(("m", "mo", "mos", "mth", "month", "months", "个月", "月"), 1 / 12),
    **dict.fromkeys(("y", "yr", "yrs", "year", "years", "年"), 1.0),
}
_POINT_NAME = r"(\D*?)(\d+(?:\.\d+)?)[ _-]?(.*?)期?"


class KeyColumns(NamedTuple):
    """The columns that tell the rows apart."""

    labels: list[int]
    time: list[int]  # This is one column, or a year and its month or quarter.
    group: list[int]  # A report takes this class as its groups.
    hashed: tuple[int, ...]  # A pass must hash these, to see which of them repeat.


def find_keys(
    table: TableFacts, roles: Mapping[int, Role], labels: list[int], side: Mapping[str, list[int]], kind: str
) -> KeyColumns:
    """`roles` has the columns that are free to be shown. The options gave `labels`, `side` and `kind`."""

    def having(*wanted: Role) -> list[int]:
        return [column for role in wanted for column in roles if roles[column] == role and column not in time]

    time = side.get("time", [])
    if not time and kind != "plain":
        time = _time_columns({column: table.columns[column] for column in having(Role.PERIOD)})
    texts = [column for column in having(Role.TEXT, Role.CLASS) if _can_name_rows(table.columns[column], table)]
    stored = [column for column in roles if table.columns[column].is_stored_index and roles[column] != Role.EMPTY]
    names = sorted({*texts, *stored} - set(time), key=lambda column: (-table.columns[column].n_distinct, column))
    codes = [column for column in having(Role.CODE, Role.SERIAL) if column not in names]
    classes = [column for column in having(Role.CLASS) if column not in side.get("categorical", ())]
    units = [[column] for column in dict.fromkeys([*names[:1], *codes, *classes, *names])][:_MAX_UNIT_COLUMNS]
    hashed = tuple(sorted(set(time).union(*([labels] if labels else units)))) if time else ()
    main_class: list[int] = []
    if not labels:
        has_own_periods = table.keys.are_unique(time)
        panel_units = [unit for unit in units if not has_own_periods and is_panel(table.keys, unit, time)]
        if table.is_survey_export and kind not in ("series", "panel"):
            # A respondent goes by the tool's number or by the row's, and not by anything that tells who it was.
            labels = [c for c in (*codes, *names) if table.columns[c].name.is_one_of(words.RESPONSE_NUMBERS)][:1]
        elif kind == "series" or (has_own_periods and not (names and roles[names[0]] != Role.CLASS)):
            labels = time[:1]  # A date for each row is a better name than `Dry` and `Rainy`.
        elif panel_units:
            labels = panel_units[0]
        elif names:
            main_class = names[:1]
            serials = [column for column in codes if roles[column] == Role.SERIAL]
            labels = serials[:1] if serials and roles[names[0]] == Role.CLASS else names[:1]  # `yes` names no row.
        elif codes and roles[codes[0]] == Role.CODE and table.keys.are_unique(codes[:1]):
            labels = codes[:1]  # Some patients came on the same day.
        else:
            labels = time[:1] or codes[:1] or (having(Role.PERIOD)[:1] if kind == "plain" else [])
    if is_panel(table.keys, labels, time):
        classes = [column for column in classes if column not in labels]
    group = classes if len(classes) == 1 else [column for column in classes if [column] in (labels, main_class)]
    varies = bool(group) and (table.columns[group[0]].n_distinct > 1 or not table.is_complete)
    return KeyColumns(labels, time, group if varies else [], hashed)


def _can_name_rows(column: ColumnFacts, table: TableFacts) -> bool:
    is_one_text = column.n_distinct == 1 and table.is_complete and table.n_rows > 1
    return not (column.is_numeric or column.is_mostly_empty or is_one_text)


def _time_columns(columns: Mapping[int, ColumnFacts]) -> list[int]:
    """A date is better than a year, and a year with its month is better than either alone."""
    years = [i for i, column in columns.items() if column.holds_years or column.name.is_one_of(words.YEARS)]
    parts = [i for i, column in columns.items() if _is_part_of_a_year(column)]
    dates = [i for i, column in columns.items() if column.has_packed_dates or not column.is_numeric]
    if dates := [index for index in dates if index not in (*years, *parts)]:
        return [max(dates, key=lambda index: columns[index].n_distinct)]
    return [*years[:1], *parts[:1]] or list(columns)[:1]


def _is_part_of_a_year(column: ColumnFacts) -> bool:
    is_named = column.name.is_one_of(words.MONTHS) or column.name.is_one_of(words.QUARTERS)
    if not is_named or column.high > periods.MONTHS:
        return False
    return not any(sum(map(str.isdigit, text)) > 2 or "-" in text for text in column.texts)


def is_panel(keys: KeyHashes, labels: list[int], time: list[int]) -> bool:
    """Tell whether the labels repeat, but never within one period."""
    unit = [column for column in labels if column not in time]
    if not (unit and time):
        return False
    return 1 < keys.n_distinct(unit) <= MAX_UNITS_PER_ROW * keys.n_rows and keys.are_unique([*unit, *time])


def is_series(keys: KeyHashes, labels: list[int], time: list[int], is_stated: bool) -> bool:
    """Tell whether periods label the rows. Cars that have only their model years to go by make no series."""
    return bool(labels) and set(labels) <= set(time) and (is_stated or 2 * keys.n_distinct(time) > keys.n_rows)


class Curves(NamedTuple):
    """Where each indicator lies along the curves."""

    positions: tuple[float, ...] = ()
    are_maturities: bool = False


def find_curves(names: Sequence[str], is_stated: bool) -> Curves:
    """Read wavelengths or maturities from the indicators' names. Stated curves may go by the columns' order."""
    numbered = Curves(tuple(map(float, range(1, len(names) + 1)))) if is_stated else Curves()
    # In a wide table, the first names nearly always show that there are no curves.
    if len(names) > _FIRST_NAMES and not is_stated and not find_curves(names[:_FIRST_NAMES], False).positions:
        return numbered
    parts = []
    for name in names:
        if not (match := re.fullmatch(_POINT_NAME, name.strip().lower())):
            return numbered
        parts.append((match[1], float(match[2]), match[3].strip("() ")))
    if len(parts) < MIN_POINTS - 1:
        return numbered
    stems, numbers, units = zip(*parts, strict=True)
    if len(set(stems)) > 1:
        return numbered
    # `100m, 200m, 400m` are races, and `1月, 2月` are months of the year. Maturities reach into years.
    if all(unit in _IN_YEARS for unit in units) and any(_IN_YEARS[unit] == 1 for unit in units):
        years = tuple(number * _IN_YEARS[unit] for number, unit in zip(numbers, units, strict=True))
        if max(years) <= _MAX_MATURITY:
            return Curves(years, True) if _are_ordered(years) else numbered
    is_axis = len(set(units)) == 1 and _are_ordered(numbers) and (is_stated or _is_axis(stems[0], numbers, units[0]))
    return Curves(numbers) if is_axis else numbered


def _is_axis(stem: str, numbers: Sequence[float], unit: str) -> bool:
    """Match `850.0, 852.0`, `400nm, 410nm` and R's `X850, X852`, but neither `1, 2, 3, 4` nor a few years."""
    only_counts = numbers[0] in (0, 1) and all(second - first == 1 for first, second in pairwise(numbers))
    min_points = MIN_DOUBTFUL_POINTS if stem or all(map(periods.are_years, numbers)) else MIN_POINTS
    if only_counts or len(numbers) < min_points or (stem and min(numbers) < _MIN_WAVELENGTH):
        return False
    return unit in _AXIS_UNITS


def _are_ordered(numbers: Sequence[float]) -> bool:
    return all(a < b for a, b in pairwise(numbers)) or all(a > b for a, b in pairwise(numbers))
