"""Five or more columns on one scale of whole values: the items of a questionnaire."""

import os
from collections import Counter
from typing import NamedTuple

from pcacli.detect import column_words as words
from pcacli.detect.columns import FLAGS, SKIP_CODES, Scale, SheetColumn
from pcacli.io.limits import FEWEST_ITEMS

FEWEST_POINTS, MOST_POINTS = 3, 11
_HIGHEST_END = 10
_LOWEST_HIGH_CODE, _HIGHEST_BELOW_A_CODE = 8, 5
_LONGEST_NAME = 18  # bytes, of which a Chinese character has three
_MOST_FAR_VALUES = 3
_HIGHER_SHARE = 1 / 3  # of the columns, from which one step more is the scale's own end
_LOWER_SHARE = 1 / 5
_AT_THE_TOP = 2.5  # cells of each column; the greatest of some counts comes once or twice
_SAME_TOP = 0.75  # of the columns


class _Candidate(NamedTuple):
    column: SheetColumn
    low: float  # of its values, less those that lie far from the rest
    high: float
    far: set[float]


def items(columns: list[SheetColumn]) -> dict[int, Scale]:
    """Each item's scale, by column."""
    found = {each.number: scale for each in columns if (scale := stated_scale(each))}
    left = [candidate for each in columns if each.number not in found and (candidate := _candidate(each))]
    for top, _ in Counter(each.high for each in left).most_common():
        members = _battery(left, top, list(found.values()))
        found |= members
        left = [each for each in left if each.column.number not in members]
    return dict(sorted(found.items())) if len(found) >= FEWEST_ITEMS else {}


def stated_scale(column: SheetColumn) -> Scale | None:
    """Answers that were words, or codes 1 to 5 whose value labels other columns share."""
    if answers := column.table.site.premises.answers.get(column.number):
        return 1.0, float(len(answers))
    codes = {code for code in column.value_labels if not isinstance(code, str)}
    if len(codes) < 2 or not column.shares_its_labels:
        return None
    low, high = _main_run(codes)
    return (float(low), float(high)) if FEWEST_POINTS <= high - low + 1 <= MOST_POINTS else None


def _main_run(levels: set[float]) -> Scale:
    """The ends of the values, less skip codes and what else lies far out."""
    near = sorted(level for level in levels if abs(level) <= _HIGHEST_END + 1) or sorted(levels)
    if has_negative_codes(near):
        near = [level for level in near if level >= 0]
    if has_a_high_code(near):
        near = [level for level in near if level < _LOWEST_HIGH_CODE]
    return near[0], near[-1]


def has_negative_codes(levels: list[float]) -> bool:
    """−3 or −1 below 1, 2, 3, 4, 5. A scale from −2 to 2 is about as long on each side."""
    passes_zero = {-1, 0} <= set(levels) or levels[0] == -levels[-1]
    return levels[0] < 0 < levels[-1] and not (passes_zero and levels[-1] + levels[0] <= 2)


def has_a_high_code(levels: list[float]) -> bool:
    """9 above 1, 2, 3, 4, 5."""
    lower = [level for level in levels if level < _LOWEST_HIGH_CODE]
    is_set_apart = len(lower) >= FEWEST_POINTS and lower[-1] <= _HIGHEST_BELOW_A_CODE
    return is_set_apart and levels[-1] in (_LOWEST_HIGH_CODE, _LOWEST_HIGH_CODE + 1)


def _candidate(column: SheetColumn) -> _Candidate | None:
    if not column.levels or is_background(column):
        return None
    low, high = _main_run(column.levels)
    far = {level for level in column.levels if not low <= level <= high}
    fits = low < high <= _HIGHEST_END + 1 and high - low <= MOST_POINTS and len(far) <= _MOST_FAR_VALUES
    return _Candidate(column, low, high, far) if fits and not is_a_flag(column.levels - far) else None


def is_a_flag(levels: set[float]) -> bool:
    """0 and 1, 1 and 2, or −1 and 1."""
    return levels in FLAGS


def is_background(column: SheetColumn) -> bool:
    """`年龄` in five bands, or `Education`, stands beside the items and is none of them."""
    return column.name.ends_in(words.BACKGROUND) and not _is_a_question(column)


def _is_a_question(column: SheetColumn) -> bool:
    return len(column.name.joined.encode()) > _LONGEST_NAME


def _battery(candidates: list[_Candidate], top: float, known: list[Scale]) -> dict[int, Scale]:
    """The battery whose scale ends at `top`, or one step above it."""
    tops = Counter(each.high for each in candidates)
    if tops[top + 1] >= max(2, _HIGHER_SHARE * tops[top]):
        top += 1
    core = [each for each in candidates if each.high == top]
    members = [each for each in candidates if each.high <= top + 1 and not ends_another_battery(each.high, top, tops)]
    if not core:
        return {}
    lows = sorted(each.low for each in members)
    scale = min(1.0, lows[int(_LOWER_SHARE * len(lows))]), top
    members = [each for each in members if fits(each, scale, core)]
    is_enough = (len(members) >= FEWEST_ITEMS or scale in known) and 2 * len(core) >= len(members)
    if not (is_enough and FEWEST_POINTS <= top - scale[0] + 1 <= MOST_POINTS) or are_counts(members, core, scale):
        return {}
    return dict.fromkeys((each.column.number for each in members), scale)


def ends_another_battery(high: float, top: float, tops: Counter[float]) -> bool:
    """Five columns that end at 5, beside a battery that ends at 7."""
    return high < top - 1 and tops[high] >= FEWEST_ITEMS


def fits(each: _Candidate, scale: Scale, core: list[_Candidate]) -> bool:
    is_near = each.low >= scale[0] - 1 or each.high == scale[1]
    return is_near and not (is_a_class_beside_them(each, scale, core) or has_other_far_values(each, core))


def is_a_class_beside_them(each: _Candidate, scale: Scale, core: list[_Candidate]) -> bool:
    """`region` from 1 to 4, or from 1 to 5 beside `Q1, Q2, Q3`, or with value labels where they have none."""
    column, others = each.column, [other.column for other in core if other is not each]
    if column.value_labels and (
        (each.low, each.high) != scale or len(column.table.site.sheet.value_labels) < FEWEST_ITEMS
    ):
        return True
    if not column.name.ends_in(words.CLASSES):
        return False
    return (each.low, each.high) != scale or _are_named_as_items(others)


def _are_named_as_items(columns: list[SheetColumn]) -> bool:
    """Whether most are numbered, or are questions."""
    return 2 * sum(any(map(str.isdigit, each.name.text)) or _is_a_question(each) for each in columns) > len(columns)


def has_other_far_values(each: _Candidate, core: list[_Candidate]) -> bool:
    """`children` with a 14, outside the run of items. Within it, 55 is a slip, and 99 is a skip code anywhere."""
    numbers = [other.column.number for other in core if other is not each]
    is_within = bool(numbers) and min(numbers) < each.column.number < max(numbers)
    stem = os.path.commonprefix([other.column.name.joined for other in core])  # noqa: RUF071
    is_one_of_them = is_within or bool(stem and each.column.name.joined.startswith(stem))
    return not is_one_of_them and any(level > 0 and level not in SKIP_CODES for level in each.far)


def are_counts(members: list[_Candidate], core: list[_Candidate], scale: Scale) -> bool:
    """0, 1, 0, 2, 1, 4: columns that start at 0, and reach their greatest value by chance."""
    if scale[0] != 0:
        return False
    sample = members[0].column.table.sample([each.column.number for each in core])
    at_the_top, even_share = (sample == scale[1]).sum() / len(core), len(sample) / (scale[1] + 1)
    is_passed = any(each.high > scale[1] for each in members)
    usual = _AT_THE_TOP if _are_named_as_items([each.column for each in core]) else 2 * _AT_THE_TOP
    wanted = even_share * _SAME_TOP if is_passed else min(usual, even_share / 2)
    return len(core) < _SAME_TOP * len(members) or bool(at_the_top < wanted)


def off_the_scale(levels: set[float], scale: Scale) -> tuple[set[float], set[float]]:
    """The values one step off it, and the skip codes: a negative on a positive scale, or anything further off."""
    off = {level for level in levels if not scale[0] <= level <= scale[1]}
    near = {level for level in off if level in (scale[0] - 1, scale[1] + 1) and not level < 0 <= scale[0]}
    return near, off - near
