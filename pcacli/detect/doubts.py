"""Indicators that may be no measurements. They stay in, and a notice names them."""

import re
from collections import Counter
from collections.abc import Callable

import numpy as np

from pcacli.arrays import Floats
from pcacli.detect import column_words as words
from pcacli.detect.columns import FLAGS, SheetColumn
from pcacli.detect.plan import Plan
from pcacli.detect.profile import MOST_LEVELS
from pcacli.detect.roles import FEWEST_INDICATORS, Role, are_ticks, is_dense, is_nearly_dense
from pcacli.detect.schema import Kind
from pcacli.io.cells.parser import Mark

_FEW_CODES, _MOST_CODES, _ROWS_TO_A_CODE = 6, 10, 3
_FEWEST_ROWS = 8  # in which a pattern is no chance
_LONG_NUMBER, _SAME_LENGTH = 1e7, 2  # the greatest is less than so many times the least
_MOST_FOR_SUMS, _SPARE_ROWS = 60, 4  # indicators, and rows beyond as many
_UNEXPLAINED = 1e-3  # of a sum's variance
_APART = 30  # times the next smallest eigenvalue
_MOST_SUMS = 3
_A_PART = 0.02  # of the sum's own weight
_MANY_ROWS = 50
_MOST_INDICATORS = 50  # among more, a few with small values are no sign
_NEARLY_ALL, _MOSTLY = 0.9, 0.75
_LEAST_REGISTERED = 100  # from which numbers under `Car No` are hardly counts
_CENTRED_TO = 1e-3  # of the range, over the root of the rows; noise about 0 is some hundred times further off
_A_COPY = 0.99999  # a correlation
_GAP_CODES = (-99999, -9999, -999.9, -999, -99.99, -99.9, -99, 999, 999.9, 9999, 99999)
_FAR = 2  # ranges of the other values
_WORDS_IN_ID = r"(?:[abhlmortv]|ac|lip|qu|flu)id$"  # acid, lipid, aphid, paid
_FACTS = r"(?i)多[少久长大]|几[次个年岁天]|次数|年龄|学历|年级|how (?:many|long|old)"


def find(plan: Plan) -> dict[str, list[int]]:
    """By the key of the phrase `reason.may-be-…`."""
    chosen, table = plan.selection, plan.columns
    if Kind.CURVES in plan.kinds:
        return {}
    examined = set(plan.findings.profile.examined)
    unasked = [column for column in chosen.indicators if column not in chosen.singles]
    numbers = [column for column in unasked if column in examined and plan.roles.of(column) == Role.NUMBER]
    found: dict[str, list[int]] = {}
    for key, rule in _rules():
        named = {column for columns in found.values() for column in columns}
        found[key] = found.get(key, []) + [each for each in numbers if each not in named and rule(table[each])]
    counts = [column for column in numbers if table[column].is_whole and table[column].low == 0]
    alike = len({*found["flag"], *found["class"], *counts})
    if are_most_of_them(alike, len(chosen.indicators)):
        found["flag"] = []
        found["class"] = [column for column in found["class"] if _stands_out(table[column], column in counts)]
    elif len(chosen.indicators) > _MOST_INDICATORS:
        are_counts = are_most_of_them(int(table.profile.whole[chosen.indicators].sum()), len(chosen.indicators))
        for key in ("flag", "class"):
            found[key] = [each for each in found[key] if _stands_out(table[each], are_counts and each in counts)]
    if are_most_of_them(len(found["code"]), len(chosen.indicators)):
        found["code"] = []
    computed = set(weighted_sums(plan)).intersection(numbers) | set(copies(plan)).intersection(unasked)
    found["sum"] = sorted(computed.union(found["sum"]))
    found["class"] += [column for column in unasked if is_an_item_with_other_labels(plan, column)]
    found["background"] = sorted({*precede_the_items(plan), *ask_for_facts(plan)} - chosen.singles)
    return {key: columns for key, columns in found.items() if columns}


def _rules() -> tuple[tuple[str, Callable[[SheetColumn], bool]], ...]:
    return (
        ("flag", is_a_flag),
        ("class", may_be_a_class),
        ("code", may_number_things),
        ("code", is_a_long_number),
        ("code", may_be_named_as_a_code),
        ("code", leads_like_a_code),
        ("code", counts_over_and_over),
        ("code", repeats_evenly),
        ("ticks", may_be_ticks),
        ("sum", is_named_as_a_total),
        ("sum", is_centred_among_raw_data),
    )


def are_most_of_them(count: int, indicators: int) -> bool:
    """Twenty columns of 0 and 1, or of counts, are the data, and no flags or codes beside it."""
    return 2 * count > indicators


def is_a_flag(column: SheetColumn) -> bool:
    """`coastal`, over 0 and 1 or 1 and 2, or over any two values in many rows."""
    return column.levels in FLAGS or (len(column.levels or ()) == 2 and column.rows >= _FEWEST_ROWS)


def _has_a_word(column: SheetColumn) -> bool:
    names = column.name, column.wording
    return any(name.names_a_kind_of(words.CLASSES) for name in names) or bool(column.value_labels)


def _is_at_an_end(column: SheetColumn) -> bool:
    return column.is_leading or column.number == column.table.site.finder.inside[-1]


def _is_alone_whole(column: SheetColumn) -> bool:
    table = column.table
    return int(np.count_nonzero(table.profile.whole & table.hold_numbers)) == 1


def _stands_out(column: SheetColumn, is_a_count: bool) -> bool:
    """As a class, where most columns have few whole values."""
    return _has_a_word(column) or (not is_a_count and _is_at_an_end(column))


def may_be_a_class(column: SheetColumn) -> bool:
    """1, 1, 2, 2, 3, 3 with no name, or whole numbers under a name such as `Region`."""
    if not column.is_whole:
        return False
    few = len(column.levels) if column.levels else column.rows
    most = _MOST_CODES if _is_at_an_end(column) else _FEW_CODES
    if _is_alone_whole(column):
        most = MOST_LEVELS
    is_coded = is_dense(column) or column.steps[0] >= 0 or (_is_at_an_end(column) and is_nearly_dense(column))
    is_few = few <= min(most, column.rows // _ROWS_TO_A_CODE) and is_coded
    is_a_time = few <= column.rows // 2 and column.name.is_one_of(words.TIMES)
    return is_few or is_a_time or _has_a_word(column)


def may_number_things(column: SheetColumn) -> bool:
    """Each of a run of numbers once, a first column that only rises, or whole numbers under a name such as `Sample`."""
    if not column.is_whole or column.rows < _FEWEST_ROWS:
        return False
    is_shuffled = column.span == column.numbers and column.mean == (column.low + column.high) / 2
    is_shuffled = is_shuffled and len(set(column.first_texts)) == len(column.first_texts)
    is_sorted = column.steps[0] >= 0 and (column.is_leading or is_dense(column))
    return (
        is_shuffled
        or is_sorted
        or any(map(column.name.is_one_of, (words.UNITS, words.DAYS)))
        or (column.is_leading and column.name.is_one_of(words.COUNTERS))
    )


def may_be_named_as_a_code(column: SheetColumn) -> bool:
    """`gid`, `Car No` over numbers that hardly repeat, or `V2` whose variable label is `患者编号`."""
    if not column.is_whole:
        return False
    name, (*others, last) = column.name, column.name.words or [""]
    is_glued = not others and last.endswith("id") and not re.search(_WORDS_IN_ID, last)
    is_numbered = bool(others) and last in words.ENDINGS_OF_COUNTERS.words and not others[-1].endswith("s")
    is_numbered = (is_numbered or name.is_one_of(words.REFERENCES)) and column.low >= _LEAST_REGISTERED
    is_labelled = any(map(column.wording.ends_in, (words.CODES, words.DATES, words.YEARS)))
    is_counted = name.numbers_something and name.joined.endswith("num")
    return is_labelled or is_counted or ((is_glued or is_numbered) and _hardly_repeats(column))


def leads_like_a_code(column: SheetColumn) -> bool:
    """`842302` before `M` and the measurements, or alone whole and with no name before them."""
    if not (column.is_whole and column.is_leading):
        return False
    table = column.table
    is_nameless = not column.title and _is_alone_whole(column)
    return (is_nameless or column.number + 1 in table.site.layout.words) and _hardly_repeats(column)


def counts_over_and_over(column: SheetColumn) -> bool:
    """1 to 18 and then 1 to 12, as samples are numbered within their groups."""
    if not (is_dense(column) and column.span > _FEW_CODES):
        return False
    return bool(np.mean(np.diff(column.table.sample([column.number])[:, 0]) == 1) >= _MOSTLY)


def repeats_evenly(column: SheetColumn) -> bool:
    """`600519` once in each year of a panel, like every other value of its column."""
    if not column.is_whole or column.rows < 2 * _FEW_CODES:
        return False
    counts = list(Counter(column.table.sample([column.number])[:, 0].tolist()).values())[:-1]  # the last may be cut off
    return len(counts) > _FEW_CODES and min(counts) >= max(2, max(counts) - 1)


def _hardly_repeats(column: SheetColumn) -> bool:
    texts = column.first_texts
    return len(set(texts)) >= _NEARLY_ALL * len(texts) > _FEW_CODES


def is_a_long_number(column: SheetColumn) -> bool:
    """20190312 to 20197745: many digits, and the same first ones."""
    is_alike = column.low >= _LONG_NUMBER and column.high < _SAME_LENGTH * column.low
    return column.is_whole and is_alike and column.rows >= _FEWEST_ROWS


def may_be_ticks(column: SheetColumn) -> bool:
    """`1,3` and `2`, where other columns have shown that commas are decimal marks."""
    is_small = column.low >= 1 and column.high < _MOST_CODES and column.rows >= _FEWEST_ROWS
    return is_small and column.table.site.premises.mark == Mark.COMMA and are_ticks(column.first_texts)


def is_named_as_a_total(column: SheetColumn) -> bool:
    """`Total`, `总分` or `World rank`."""
    return column.name.is_one_of(words.TOTALS) or column.name.ends_in(words.RANKS)


def is_centred_among_raw_data(column: SheetColumn) -> bool:
    """`规模因子` or `resid`, whose mean is exactly 0, beside columns that are never negative."""
    if column.is_whole or column.low >= 0 or column.rows < _FEWEST_ROWS:
        return False
    is_centred = abs(column.mean) * column.numbers**0.5 <= _CENTRED_TO * (column.high - column.low)
    return is_centred and int(np.count_nonzero(column.table.profile.low >= 0)) >= FEWEST_INDICATORS


def is_an_item_with_other_labels(plan: Plan, number: int) -> bool:
    """North to Centre as 1 to 5, among items that all go from `Never` to `Always`."""
    if number not in plan.roles.scales or not (column := plan.columns[number]).value_labels:
        return False
    return not column.shares_its_labels and 2 * max(plan.columns.labellings.values()) > len(plan.roles.scales)


def has_indicators_in_rows(plan: Plan) -> bool:
    """`指标, 2024年, 2023年`: the heading of its labels says that they name indicators, or is `Year` over no years."""
    labels, reading = plan.selection.labels, plan.site.reading
    is_as_saved = not (reading.transpose or reading.pivot or reading.label)
    if not (is_as_saved and len(labels) == 1):
        return False
    column = plan.columns[labels[0]]
    heads_the_years = column.name.is_one_of(words.YEARS) and _has_years_for_names(plan)
    return column.name.is_one_of(words.INDICATORS) or (heads_the_years and plan.roles.of(labels[0]) == Role.TEXT)


def _has_years_for_names(plan: Plan) -> bool:
    return all(re.match(r"(?:19|20)\d\d", plan.columns[column].title) for column in plan.selection.indicators)


def precede_the_items(plan: Plan) -> list[int]:
    """`Q2` from 1 to 4, before twenty items from 1 to 5, may ask for the respondent's age."""
    scales, profile = plan.roles.scales, plan.findings.profile
    found = []
    for column in (each for each in plan.selection.indicators if each in scales and profile.rows >= _MANY_ROWS):
        if profile.high[column] >= scales[column][1]:
            break
        found.append(column)
    return found


def ask_for_facts(plan: Plan) -> list[int]:
    """`您每月的生活费是多少` in five bands, among items that ask for opinions."""
    items = [plan.columns[column] for column in plan.selection.indicators if column in plan.roles.scales]
    found = [each.number for each in items if re.search(_FACTS, f"{each.title} {each.wording.text}")]
    return [] if are_most_of_them(len(found), len(items)) else found


def codes_for_a_gap(plan: Plan) -> dict[int, float]:
    """`-999` among measurements from 3 to 40. By column."""
    profile, found = plan.findings.profile, {}
    columns = np.array(plan.selection.indicators if profile.sample else [], np.intp)
    for ends in (profile.low, profile.high):
        for column in columns[(ends[columns, None] == _GAP_CODES).any(axis=1)].tolist():
            code, values = ends[column], plan.columns.sample([column])
            rest = values[(values != code) & (values == values)]
            is_far = len(rest) >= _FEW_CODES and np.abs(rest - code).min() > _FAR * np.ptp(rest)
            if is_far and column not in plan.roles.scales:
                found[column] = float(code)
    return found


def copies(plan: Plan) -> list[int]:
    """`Income` again as z-scores or from 0 to 1, or an item again in reverse."""
    correlation, columns = _correlation(plan, _FEWEST_ROWS), plan.selection.indicators
    if correlation is None:
        return []
    found = np.flatnonzero(np.triu(np.abs(correlation) > _A_COPY, 1).any(axis=0)).tolist()
    return [] if are_most_of_them(len(found), len(columns)) else [columns[place] for place in found]


def weighted_sums(plan: Plan) -> list[int]:
    """`Points`, which the other columns add up to."""
    columns = plan.selection.indicators
    correlation = _correlation(plan, len(columns) + _SPARE_ROWS)
    return [] if correlation is None else [columns[place] for place in _sums_among(correlation)]


def _correlation(plan: Plan, fewest_rows: int) -> Floats | None:
    """Of the indicators in the first rows, if those are enough."""
    columns = plan.selection.indicators
    if not 2 < len(columns) <= _MOST_FOR_SUMS or not plan.findings.profile.sample:
        return None
    values = plan.columns.sample(columns)
    values = values[~np.isnan(values).any(axis=1)]
    if len(values) < fewest_rows:
        return None
    values = values - values.mean(axis=0)
    sizes = np.abs(values).max(axis=0)
    if not (sizes > 0).all():
        return None
    values /= sizes
    values /= np.sqrt((values * values).sum(axis=0))
    return np.asarray(values.T @ values)


def _sums_among(correlation: Floats) -> list[int]:
    """Each of the few eigenvalues that lie far below the rest shows one."""
    values = np.linalg.eigvalsh(correlation)
    small = int(np.count_nonzero(values < _UNEXPLAINED))
    counts = [count for count in range(1, min(small, _MOST_SUMS) + 1) if values[count] > _APART * values[count - 1]]
    places, found = list(range(len(values))), []
    for _ in range(max(counts, default=0)):
        weights = np.linalg.eigh(correlation[np.ix_(places, places)])[1][:, 0]
        heaviest = _the_sum(weights)
        others = np.delete(weights, heaviest) / weights[heaviest]
        place = places.pop(heaviest)
        if not are_parts_of_a_whole(others):
            found.append(place)
    return found


def _the_sum(weights: Floats) -> int:
    """It stands against all the others if they only add up, and else it is the last of those that weigh much."""
    heaviest = int(np.argmax(np.abs(weights)))
    if np.count_nonzero(weights / weights[heaviest] > _A_PART) == 1 and np.count_nonzero(np.abs(weights) > _A_PART) > 2:
        return heaviest
    return int(np.flatnonzero(np.abs(weights) > np.abs(weights[heaviest]) / 2)[-1])


def are_parts_of_a_whole(weights: Floats) -> bool:
    """Sand, silt and clay add up to 100, and none is the sum of the others."""
    return not (weights < -_A_PART).any()
