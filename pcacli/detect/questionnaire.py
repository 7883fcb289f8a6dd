"""The items of a questionnaire: several columns of whole numbers within one short scale."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from pcacli.detect import vocabulary as words
from pcacli.detect.facts import ColumnFacts, TableFacts
from pcacli.detect.policy import MIN_ITEMS
from pcacli.detect.schema import Scale

MIN_POINTS, MAX_POINTS = 3, 11
LOWEST_ANSWER, HIGHEST_ANSWER = -5, 10
MAX_SKIP_CODES = 3  # A column with more values far off the scale holds something else.
MIN_SHARE_AT_AN_END = 0.75  # When this many columns stop at one point, a value beyond it is a slip.
_NUMBERED = r"(\D*?)[ _.-]*\d{1,3}(?!\d)"
_STEM_AND_TOPIC = r"(.+?)\s*(?:[_.\[—:：]| - ).+"
_PLACEHOLDER_STEMS = {"x", "v", "var", "col", "column"}
_STEMS_OF_MARKS = {"quiz", "test", "exam", "hw", "homework", "assignment", "lab", "作业", "测验", "考试", "实验"}
_STEMS_OF_FACTS = {"n", "no", "num", "number", "count", "is", "has"}  # `n_rooms` is no question, although `N1` may be.


class Battery(NamedTuple):
    """The items, by column. Their values are one sign of a questionnaire, and their names are the other."""

    scales: dict[int, Scale]
    is_named: bool
    doubtful: list[int]  # These lie within the scale, but may be nominal codes.
    off_scale: list[int]  # These are numbered like the items, but hold something else.


def find_battery(columns: Mapping[int, ColumnFacts], table: TableFacts, is_stated: bool) -> Battery | None:
    min_items = 2 if is_stated else MIN_ITEMS
    candidates = {index: column for index, column in columns.items() if column.levels}
    if len(candidates) < min_items or table.is_very_wide:
        return None
    stated = {index: scale for index, column in candidates.items() if (scale := _stated_scale(column))}
    questions = _numbered_questions(columns) | stated.keys()
    is_numbered = len(questions & candidates.keys()) >= min_items
    are_mostly_labelled = 2 * sum(column.has_own_value_labels for column in candidates.values()) > len(candidates)
    ranges = {
        index: answer_range
        for index, column in candidates.items()
        if index not in stated and (are_mostly_labelled or not column.has_own_value_labels)
        if (answer_range := _answer_range(column.levels or (), allow_codes=index in questions or not is_numbered))
    }
    core = [each for i, each in ranges.items() if (i in questions or not is_numbered) and not _is_flag(candidates[i])]
    known = sorted({*stated.values(), *_infer_scales(core, min_items)}, key=lambda scale: scale[1] - scale[0])
    scales = dict(stated)
    for index, answer_range in ranges.items():
        scale = _scale_holding(answer_range, known, allow_slip=index in questions)
        if scale and not _is_nominal(candidates[index], scale, is_question=index in questions, among=is_numbered):
            scales[index] = scale
    # A question may have other words for the same points, as a reversed item does.
    reworded = {
        index: scale
        for index in sorted((questions & candidates.keys()) - scales.keys())
        if (scale := _labelled_range(candidates[index])) in known and scale and not _asks_for_background(columns[index])
    }
    scales |= reworded
    if len(scales) < min_items or (not (is_stated or stated) and _are_counts(scales, candidates)):
        return None
    # Among many genes `g001 … g300`, a few have counts that are small enough to pass for answers.
    others = [columns[index] for index in questions - scales.keys()]
    n_measurements = sum(column.high > HIGHEST_ANSWER or not column.is_whole for column in others)
    if n_measurements > len(scales) and not (is_stated or stated):
        return None
    if not (is_numbered or is_stated or table.is_survey_export):
        return Battery(scales, False, [], [])
    doubtful = [i for i in scales if (is_numbered and i not in questions) or _asks_for_background(columns[i])]
    doubtful += reworded
    off_scale = [i for i in sorted(questions - scales.keys()) if not _asks_for_background(columns[i])]
    off_scale = [i for i in off_scale if not columns[i].has_own_value_labels]
    return Battery(dict(sorted(scales.items())), True, doubtful, off_scale if is_numbered else [])


def _numbered_questions(columns: Mapping[int, ColumnFacts]) -> set[int]:
    """Find the columns that are named like `Q1`, `Pay2`, `3、…` or `How true is this? [a]`, as others are."""
    stems = {}
    for index, column in columns.items():
        title = column.title.casefold()
        numbered = re.match(_NUMBERED, title)
        match = numbered or re.fullmatch(_STEM_AND_TOPIC, title)
        if match and (numbered or match[1] not in _STEMS_OF_FACTS):
            stems[index] = match[1]
    uses = Counter(stems.values())
    return {
        index for index, stem in stems.items() if uses[stem] > 1 and stem not in _PLACEHOLDER_STEMS | _STEMS_OF_MARKS
    }


def _stated_scale(column: ColumnFacts) -> Scale | None:
    """Take the scale from answers in words, or from value labels that other columns share."""
    if column.answers:
        return 1.0, float(len(column.answers))
    scale = _labelled_range(column) if column.shares_value_labels else None
    return scale if scale and scale[1] - scale[0] + 1 >= MIN_POINTS else None


def _labelled_range(column: ColumnFacts) -> Scale | None:
    return _answer_range((code for code in column.value_labels if not isinstance(code, str)), allow_codes=True)


def _answer_range(levels: Iterable[float], allow_codes: bool) -> Scale | None:
    """Return the lowest and highest answers, apart from codes for a skipped question such as −3, 9 or 99."""
    levels = sorted(levels)
    answers = [level for level in levels if LOWEST_ANSWER <= level <= HIGHEST_ANSWER]
    if answers and answers[0] < 0 < answers[-1]:
        # A scale from −2 to 2 is about as long on each side of zero.
        is_balanced = answers[0] == -answers[-1] or ({-1, 0} <= set(answers) and answers[0] + answers[-1] <= 2)
        answers = answers if is_balanced else [level for level in answers if level >= 0]
    below_eight = [level for level in answers if level < 8]
    if len(below_eight) >= MIN_POINTS and below_eight[-1] <= 5 and answers[-1] < HIGHEST_ANSWER:
        answers = below_eight
    n_codes = len(levels) - len(answers)
    if len(answers) < 2 or n_codes > (MAX_SKIP_CODES if allow_codes else 0) or HIGHEST_ANSWER + 1 in levels:
        return None
    return float(answers[0]), float(answers[-1])


def _infer_scales(ranges: list[Scale], min_items: int) -> list[Scale]:
    """Find the scale that these ranges share, and any shorter one that enough of them end on."""
    if len(ranges) < min_items:
        return []
    n_ending_at = Counter(high for _, high in ranges)
    usual_end, n_usual = n_ending_at.most_common(1)[0]
    top = usual_end if n_usual >= MIN_SHARE_AT_AN_END * len(ranges) else max(n_ending_at)
    ends = {top} | {end for end, count in n_ending_at.items() if count >= MIN_ITEMS and end != top - 1 and end <= 7}
    scales = []
    for end in ends:
        n_starting_at = Counter(min(low, 1.0) for low, high in ranges if high == end or (end == top and high < top))
        usual_start, n_usual = n_starting_at.most_common(1)[0]
        is_shared = n_usual >= MIN_SHARE_AT_AN_END * n_starting_at.total() and end < HIGHEST_ANSWER
        scales.append((usual_start if is_shared else min(n_starting_at), end))
    return [(start, end) for start, end in scales if MIN_POINTS <= end - start + 1 <= MAX_POINTS]


def _scale_holding(answer_range: Scale, scales: list[Scale], allow_slip: bool) -> Scale | None:
    """Return the shortest scale that holds the range. A numbered question may be one step off it."""
    low, high = answer_range
    for slack in (0, 1) if allow_slip and high - low >= MIN_POINTS - 1 else (0,):
        for start, end in scales:
            if start - slack <= low and high <= end + slack:
                return start, end
    return None


def _asks_for_background(column: ColumnFacts) -> bool:
    return column.name.names_a_class or column.name.is_one_of(words.BACKGROUND)


def _is_nominal(column: ColumnFacts, scale: Scale, is_question: bool, among: bool) -> bool:
    """Recognise `region` or `2、您的年级` among numbered questions, or `region` over 1 to 4 among ratings to 5."""
    if not among:
        return column.name.names_a_class and column.low <= 1 and column.high < scale[1]
    if is_question:
        return any(map(column.name.is_one_of, (words.CLASSES, words.BARE_CLASSES, words.BACKGROUND)))
    return _asks_for_background(column) or _is_flag(column)


def _is_flag(column: ColumnFacts) -> bool:
    return column.levels in ({0, 1}, {1, 2}, {-1, 1})


def _are_counts(scales: Mapping[int, Scale], columns: Mapping[int, ColumnFacts]) -> bool:
    """Counts pile up at zero, and each column has a greatest value of its own."""
    start, end = max(scales.values(), key=lambda scale: scale[1])
    share_at_end = sum(columns[index].high == scale[1] for index, scale in scales.items()) / len(scales)
    mean = sum(columns[index].mean for index in scales) / len(scales)
    return start == 0 and mean < end / 3 and share_at_end < MIN_SHARE_AT_AN_END


def off_scale_values(levels: Iterable[float], scale: Scale) -> tuple[set[float], set[float]]:
    """Return the values that are just off the scale, and those that must be codes for a skipped question."""
    start, end = scale
    off_scale = {level for level in levels if not start <= level <= end}
    codes = {level for level in off_scale if level < 0 <= start or abs(level) > HIGHEST_ANSWER + 1}
    if end <= 5:
        codes |= {level for level in off_scale if level >= 8}
    return off_scale - codes, codes
