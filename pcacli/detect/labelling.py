"""Which column names the rows, which holds their period, and which their class."""

from collections.abc import Mapping
from typing import NamedTuple

from pcacli.detect import column_words as words
from pcacli.detect.columns import Columns
from pcacli.detect.periods import MONTHS
from pcacli.detect.roles import Role, Roles

_MOST_UNITS_TO_A_ROW = 0.75
_MOST_UNITS = 4  # columns that are tried as a panel's unit


class Labelling(NamedTuple):
    """By sheet column."""

    labels: list[int]
    time: list[int]  # one column, or a year and its month or quarter
    group: list[int]  # the class that a report takes as its groups
    keyed: tuple[int, ...]  # the columns whose keys a pass must compare


def find(table: Columns, roles: Roles, free: list[int], labels: list[int], side: Mapping[str, list[int]]) -> Labelling:
    """`free` are the columns that are no measurements and may be shown. `labels` and `side` were asked for."""
    if not (free or side.get("time")):
        return Labelling(labels, [], [], ())
    time = side.get("time") or _time(table, [column for column in free if roles.of(column) == Role.PERIOD])
    free = [column for column in free if column not in time]
    names = _names(table, roles, free)
    codes = [
        column
        for role in (Role.CODE, Role.SERIAL)
        for column in free
        if roles.of(column) == role and column not in names
    ]
    classes = [column for column in free if roles.of(column) == Role.CLASS]
    units = (
        [labels] if labels else [[each] for each in dict.fromkeys([*names[:1], *codes, *classes, *names])][:_MOST_UNITS]
    )
    keyed = tuple(sorted({*time, *(column for unit in units for column in unit)})) if time else ()
    if not labels:
        usual = [] if is_named_by_its_period(table, roles, names, time) else names[:1]
        unit = next((unit for unit in units if not is_one_to_a_row(table, time) and is_a_panel(table, unit, time)), [])
        labels = unit or usual or ([] if is_only_dated(table, roles, codes, time) else time[:1]) or codes[:1]
    if is_a_panel(table, labels, time):
        classes = [column for column in classes if column not in labels]
    return Labelling(
        labels,
        time,
        [] if "group" in {*side, *table.site.request.supplied} else _group(table, classes, labels, side),
        keyed,
    )


def _names(table: Columns, roles: Roles, free: list[int]) -> list[int]:
    """The columns of text and the stored indexes, the most varied first."""
    is_text = [each for each in free if roles.of(each) in (Role.TEXT, Role.CLASS) and not table.hold_numbers[each]]
    is_text = [column for column in is_text if not is_mostly_empty(table, column)]
    stored = [column for column in table.site.layout.row_names if column in free and roles.of(column) != Role.EMPTY]
    return sorted({*is_text, *stored}, key=lambda column: (-table[column].variety, column))


def is_mostly_empty(table: Columns, column: int) -> bool:
    """`Comments`, which few respondents fill in, names no row."""
    return bool(2 * table.held[column] < table.tally.rows)


def _time(table: Columns, periods: list[int]) -> list[int]:
    """A date is better than a year, and a year with its month better than either alone."""
    spelled = [column for column in periods if not table.hold_numbers[column] and not _is_part_of_a_year(table, column)]
    packed = [column for column in periods if column in table.profile.packed_dates]
    years = [column for column in periods if table[column].is_in_years or table[column].name.is_one_of(words.YEARS)]
    parts = [column for column in periods if _is_part_of_a_year(table, column)]
    if dates := [column for column in (*spelled, *packed) if column not in years]:
        return [max(dates, key=lambda column: table[column].variety)]
    return [*years[:1], *parts[:1]] or periods[:1]


def _is_part_of_a_year(table: Columns, number: int) -> bool:
    column = table[number]
    is_named = column.name.is_one_of(words.MONTHS) or column.name.is_one_of(words.QUARTERS)
    spells_a_year = any(sum(map(str.isdigit, text)) > len("12") or "-" in text for text in column.texts)
    return is_named and not (spells_a_year or column.high > MONTHS)


def is_one_to_a_row(table: Columns, columns: list[int]) -> bool:
    keys = table.profile.keys
    return bool(columns) and keys.covers(columns) and keys.distinct(columns) == keys.rows


def is_named_by_its_period(table: Columns, roles: Roles, names: list[int], time: list[int]) -> bool:
    """A date to each row, beside a column of `Dry` and `Rainy`."""
    return bool(names) and roles.of(names[0]) == Role.CLASS and is_one_to_a_row(table, time)


def is_only_dated(table: Columns, roles: Roles, codes: list[int], time: list[int]) -> bool:
    """Patients with a code each, of whom some came on the same day."""
    has_codes = bool(codes) and roles.of(codes[0]) == Role.CODE and is_one_to_a_row(table, codes[:1])
    return has_codes and not is_one_to_a_row(table, time)


def is_a_panel(table: Columns, labels: list[int], time: list[int]) -> bool:
    """`重庆` in ten rows, each of another year."""
    keys, unit = table.profile.keys, [column for column in labels if column not in time]
    if not (unit and time and keys.covers([*unit, *time])):
        return False
    return 1 < keys.distinct(unit) <= _MOST_UNITS_TO_A_ROW * keys.rows and is_one_to_a_row(table, [*unit, *time])


def _group(table: Columns, classes: list[int], labels: list[int], side: Mapping[str, list[int]]) -> list[int]:
    """The only class, or the one that is the label."""
    classes = [each for each in classes if table[each].may_have_classes and each not in side.get("categorical", ())]
    return classes if len(classes) == 1 else [column for column in classes if [column] == labels]
