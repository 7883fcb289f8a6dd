"""The rules that guess what a column is. Each sees plain facts, and reports which signs it found."""

import re
from collections import Counter
from itertools import islice

import numpy as np

from pcacli.arrays import Mask
from pcacli.detect import periods, questionnaire
from pcacli.detect import vocabulary as words
from pcacli.detect.facts import ColumnFacts, TableFacts
from pcacli.detect.policy import MEASURES, Decision, Guess, Role, decide
from pcacli.detect.schema import Scale

MIN_INDICATORS = 2
MIN_PATTERN_ROWS = 5  # In fewer rows, 1, 2, 3 … may be chance.
MIN_ROWS_OF_UNNAMED_RUN = 50  # Heights may run 58, 59, 60 …, but not for this long.
MIN_CODE_DIGITS, MIN_DIGITS_UNLIKE_A_COUNT, MIN_UNNAMED_CODE_DIGITS = 4, 6, 8
MIN_PHONE_DIGITS, MIN_FULL_PHONE_DIGITS = 7, 9  # A full number has its area code.
MAX_CLASS_CODES, MAX_UNNAMED_CLASS_CODES, MAX_TEXT_CLASSES = 12, 6, 20
MAX_OFFSET_OF_SCORES = 0.2  # A mean within this share of the range still centres on 0.
_TEXTS_TO_TEST = 30
_EXCEL_DATES = (20_000, 60_000)  # These are the day numbers of the years 1954 to 2064.

_SCORE_NAME = re.compile(
    r"(?i)(?:\.fitted|(?:scores?|coord|x|principal)[ ._])?(?:fac\d*|pca?|pcoa|dim|comp|component|prin|factor|n?mds|umap"
    r"|tsne)[ ._]?\d+(?:[ ._]?scores?)?|(?:regr|bart|a-r) factor score .*"
    r"|(?:第.(?:主成分|公?因子)|(?:主成分|公?因子)(?:得分)? ?[\d一二三四五六七八九]+)(?:得分)?"
)
_SHORT_SCORE_NAME = re.compile(r"(?i)(?:[fyz]|fs|rc|tc|mr|ml|pa|ld|pls|can|axis|成分)[ ._]?\d+(?:得分)?|综合得分 ?f?")
_SAVED_CLUSTER_NAME = re.compile(r"(?:CLU\d+|QCL|TSC)_\d+")
_CONTACT = (
    r"\w@[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}\b"  # an e-mail address
    r"|(?<![\d.])[1-9]\d\d?(?:\.\d{1,3}){3}(?![\d.])"  # IPv4; an enzyme's number, such as 2.7.11.1, starts lower
    r"|\b[23f][\da-fA-F]{3}(?::[\da-fA-F]{0,4}){3,7}"  # IPv6
    r"|^\+\d[\d ()-]{9,}$|^\(\d{3}\) ?\d{3}-\d{4}$"  # a telephone number
)


def text_column(column: ColumnFacts, table: TableFacts) -> Guess:
    """Tell flags, periods, times and classes from other text. None of them is an indicator."""
    if column.n_flags == column.n_filled:
        return Guess(Role.FLAG, is_certain=True)
    if column.holds_clock_times:
        is_time_of_day = column.rises or column.name.is_one_of(words.TIMES)
        return Guess(Role.PERIOD if is_time_of_day else Role.CLOCK, is_certain=True)
    if 2 * column.n_dates > column.n_filled or _spells_periods(list(islice(column.texts, _TEXTS_TO_TEST))):
        return Guess(Role.PERIOD, is_certain=True)
    # The head of a sorted file may show only one of its classes.
    varies = column.n_distinct > 1 or not table.is_complete
    repeats = column.n_distinct <= min(MAX_TEXT_CLASSES, table.n_rows // 2)
    return Guess(Role.CLASS if varies and repeats and not column.is_mostly_empty else Role.TEXT, is_certain=True)


def _spells_periods(texts: list[str]) -> bool:
    """Allow one stray in ten. The first few texts rule out most columns."""
    if not any(map(periods.is_spelled_period, texts[:3])):
        return False
    return sum(map(periods.is_spelled_period, texts)) >= 0.9 * len(texts)


def contact_details(column: ColumnFacts, table: TableFacts) -> Guess | None:
    """Recognise telephone numbers and addresses. One sign is enough for text, which is no indicator anyway."""
    name = column.name
    if column.is_numeric:
        if not (column.is_whole and column.low >= 10 ** (MIN_PHONE_DIGITS - 1)):
            return None
        if name.ends_in(words.CONTACTS) or (name.mentions(words.PHONES) and name.words[-1] in words.NUMBERS.latin):
            return Guess(Role.CONTACT, by_name=True, by_values=True)
        is_full_number = column.low >= 10 ** (MIN_FULL_PHONE_DIGITS - 1) or column.n_zero_led > 0
        return Guess(Role.CONTACT, by_name=True, by_values=is_full_number) if name.ends_in(words.PHONES) else None
    is_named = name.mentions(words.PHONES) or name.mentions(words.CONTACTS)
    texts = "\n".join(column.texts)
    has_long_number = is_named and re.search(rf"(?:\d[ ()-]*){{{MIN_PHONE_DIGITS}}}", texts)
    may_hold_one = any(mark in texts for mark in "@.:+(")
    if has_long_number or name.ends_in(words.ADDRESSES) or (may_hold_one and re.search(_CONTACT, texts, re.M)):
        return Guess(Role.CONTACT, is_certain=True)
    return None


def period(column: ColumnFacts, table: TableFacts) -> Guess | None:
    """Recognise `Year` over years, `Month` over 1 to 12, and years in order under a placeholder."""
    name = column.name
    holds_dates = column.holds_years or column.has_packed_dates
    counts_up = column.is_whole and column.min_step >= 0 and column.max_step == 1
    is_steady = column.rises and column.max_step <= 1.01 * column.min_step and column.n_numbers >= MIN_PATTERN_ROWS
    is_in_order = is_steady or (column.is_whole and column.is_sorted)
    if holds_dates and (column.is_stored_index or (column.has_placeholder and is_in_order)):
        return Guess(Role.PERIOD, is_certain=True)
    if name.is_one_of(words.YEARS) or (holds_dates and name.is_compound(words.CALENDARS, words.YEARS)):
        is_valid = holds_dates or counts_up
    elif name.is_one_of(words.MONTHS) or name.is_one_of(words.QUARTERS):
        last = periods.MONTHS if name.is_one_of(words.MONTHS) else 4
        is_valid = holds_dates or counts_up or (column.is_whole and 1 <= column.low <= column.high <= last)
    elif name.is_one_of(words.DATES) or (column.has_packed_dates and name.ends_in(words.DATES)):
        is_valid = holds_dates or _EXCEL_DATES[0] <= column.low <= column.high <= _EXCEL_DATES[1]
    elif name.is_one_of(words.WAVES):
        months = (other for title, other in table.by_title.items() if words.MONTHS.has(title))
        has_months = any(not other.high > periods.MONTHS for other in months)  # Months in words have no bound.
        numbers_waves = _has_few_codes(column) and column.low <= 1
        is_valid = holds_dates or (column.is_whole and (has_months or counts_up or is_steady or numbers_waves))
    elif name.is_one_of(words.TIMES) or (name.starts_with(words.TIMES) and name.has_unit):
        is_valid = (holds_dates and column.is_whole) or is_steady
    elif holds_dates and column.is_whole:
        mentions_year = name.starts_with(words.YEARS) or name.ends_in(words.YEARS)
        is_calendar_like = column.has_packed_dates or column.is_sorted or _has_few_codes(column)
        return Guess(Role.PERIOD, by_values=mentions_year or is_calendar_like)
    else:
        return None
    return Guess(Role.PERIOD, by_name=True, by_values=is_valid)


def row_number(column: ColumnFacts, table: TableFacts) -> Guess | None:
    """Recognise the identifiers that need no name: a stored index, leading zeros, and 1, 2, 3 … n."""
    if column.is_stored_index:
        return Guess(Role.CODE, is_certain=True)
    if not column.is_whole:
        return None
    # A few measurements may be typed as `07`. Codes are wider, or count from `01`.
    if column.n_zero_led > 1 and (column.has_wide_zeros or column.low <= 1):
        return Guess(Role.CODE, is_certain=True)
    min_rows = MIN_PATTERN_ROWS if column.first == 1 else MIN_ROWS_OF_UNNAMED_RUN
    counts_rows = column.min_step == column.max_step == 1 and column.n_steps + 1 >= min_rows
    has_no_heading = table.has_header and column.title in ("", "Unnamed: 0")
    if column.is_first and has_no_heading:
        return Guess(Role.SERIAL, by_name=True, by_values=column.rises or _is_distinct(column))
    return Guess(Role.SERIAL, is_certain=True) if counts_rows else Guess(Role.CODE, by_values=column.n_zero_led > 1)


def identifier(column: ColumnFacts, table: TableFacts) -> Guess | None:
    """Recognise `ID` or `股票代码` over whole numbers. After `number` or `No`, the values must look like codes too."""
    name = column.name
    if name.has_unit:
        return Guess(Role.CODE, by_values=column.is_whole and _has_one_width(column, MIN_UNNAMED_CODE_DIGITS))
    if name.is_one_of(words.SERIALS):
        return Guess(Role.SERIAL, by_name=True, by_values=column.is_whole)
    if name.ends_in(words.CODES) or name.is_one_of(words.SUBJECTS):
        return Guess(Role.CODE, by_name=True, by_values=column.is_whole)
    if not column.is_whole:
        return None
    if name.is_compound(words.ENTITIES, words.CODES):
        return Guess(Role.CODE, by_name=True, by_values=True)
    is_consecutive = _is_consecutive(column)
    numbers_rows = name.is_one_of(words.NUMBERS) or name.is_compound(words.ENTITIES, words.NUMBERS)
    if numbers_rows or name.ends_in(words.NUMBERS):
        # `Seed number` may count from 1,000 to 9,999, so it takes more digits than `Patient No` does.
        min_digits = MIN_CODE_DIGITS if numbers_rows else MIN_DIGITS_UNLIKE_A_COUNT
        return Guess(Role.CODE, by_name=True, by_values=is_consecutive or _has_one_width(column, min_digits))
    if name.is_one_of(words.COUNTERS) or name.text == "#":
        return Guess(Role.SERIAL, by_name=True, by_values=is_consecutive)
    if name.is_one_of(words.ENTITIES):
        numbers_groups = column.first == 1 and (column.min_step, column.max_step) == (0, 1)
        return Guess(Role.CODE, by_name=True, by_values=is_consecutive or numbers_groups)
    has_pattern = (
        is_consecutive or _has_one_width(column, MIN_UNNAMED_CODE_DIGITS) or (column.is_first and column.rises)
    )
    return Guess(Role.CODE, by_values=has_pattern or name.starts_with(words.CODES))


def _is_consecutive(column: ColumnFacts) -> bool:
    """Tell whether the column holds each number of a run once, in any order."""
    if column.min_step == column.max_step == 1:
        return True
    fills_run = column.high - column.low + 1 == column.n_numbers and 2 * column.mean == column.low + column.high
    return fills_run and _is_distinct(column)


def _is_distinct(column: ColumnFacts) -> bool:
    return len(set(column.sample.tolist())) == len(column.sample) >= MIN_PATTERN_ROWS


def _has_one_width(column: ColumnFacts, min_digits: int) -> bool:
    return column.low >= 10 ** (min_digits - 1) and len(f"{column.low:.0f}") == len(f"{column.high:.0f}")


def saved_result(column: ColumnFacts, table: TableFacts) -> Guess | None:
    """Recognise what another analysis saved: `FAC1_1`, `CLU3_1`, or `ZIncome` beside `Income`."""
    if _SAVED_CLUSTER_NAME.fullmatch(column.title):
        return Guess(Role.RESULT, by_name=True, by_values=column.levels is not None)
    is_signed_fraction = not column.is_whole and column.low < 0 < column.high
    if _SCORE_NAME.fullmatch(column.title):
        is_centred = abs(column.mean) <= MAX_OFFSET_OF_SCORES * (column.high - column.low)
        return Guess(Role.RESULT, by_name=True, by_values=is_signed_fraction and is_centred)
    if not is_signed_fraction:
        return None
    original = table.by_title.get(re.sub(r"^z(?:score)?[_ (]*|\)$", "", column.title.casefold()))
    if original and original is not column and original.is_numeric:
        return Guess(Role.RESULT, by_name=True, by_values=_are_z_scores(column, original))
    has_zero_mean = abs(column.mean) <= min(0.0005, 0.001 * (column.high - column.low))
    looks_saved = has_zero_mean and table.n_never_negative >= MIN_INDICATORS and _has_three_decimals(column)
    return Guess(Role.RESULT, by_name=bool(_SHORT_SCORE_NAME.fullmatch(column.title)), by_values=looks_saved)


def _has_three_decimals(column: ColumnFacts) -> bool:
    return bool((np.abs(column.sample - column.sample.round(2)) > 1e-9).any())


def _are_z_scores(column: ColumnFacts, original: ColumnFacts) -> bool:
    pairs = np.array([column.sample, original.sample])
    pairs = pairs[:, ~np.isnan(pairs).any(axis=0)]
    with np.errstate(all="ignore"):
        return pairs.shape[1] > 2 and bool(np.corrcoef(pairs)[0, 1] > 0.999)


def paradata(column: ColumnFacts, table: TableFacts) -> Guess | None:
    """Recognise what a survey tool records in its export, such as `所用时间` or `Progress`."""
    if table.is_survey_export and (column.name.is_one_of(words.PARADATA) or column.title.endswith(words.PAGE_TIMINGS)):
        return Guess(Role.PARADATA, is_certain=True)
    return None


def case_weight_or_filter(column: ColumnFacts, table: TableFacts) -> Guess | None:
    """Recognise the variable by which an SPSS file weights its cases, and the one that it adds to select them."""
    if column.is_case_weight:
        return Guess(Role.WEIGHT, is_certain=True)
    return Guess(Role.FILTER, is_certain=True) if column.title == "filter_$" else None


def class_code(column: ColumnFacts, table: TableFacts) -> Guess | None:
    """Recognise value labels, and `group` or `类别` over a few whole values that repeat."""
    if not column.is_whole:
        return None
    if column.has_own_value_labels:
        return Guess(Role.CLASS, is_certain=True)
    if column.name.names_a_class:
        # `Middle class` over 40 to 47 is a share, so a name that only ends in the word needs codes from 0 or 1.
        is_whole_name = column.name.is_one_of(words.CLASSES) or column.name.is_one_of(words.BARE_CLASSES)
        return Guess(Role.CLASS, by_name=True, by_values=_has_few_codes(column) and (is_whole_name or column.low <= 1))
    n_levels = len(column.levels or ())
    counts_from_start = column.low in (0, 1) and column.high - column.low + 1 == n_levels <= MAX_UNNAMED_CLASS_CODES
    return Guess(Role.CLASS, by_values=(n_levels == 2 or counts_from_start) and 3 * n_levels <= column.n_numbers)


def _has_few_codes(column: ColumnFacts) -> bool:
    """There must be at least three rows for every two codes."""
    return column.levels is not None and len(column.levels) <= min(MAX_CLASS_CODES, max(2, column.n_numbers * 2 / 3))


def coordinate(column: ColumnFacts, table: TableFacts) -> Guess | None:
    return Guess(Role.COORDINATE, by_name=True) if column.name.ends_in(words.COORDINATES) else None


def total_or_rank(column: ColumnFacts, table: TableFacts) -> Guess | None:
    is_named = column.name.is_one_of(words.TOTALS) or column.name.ends_in(words.RANKS)
    return Guess(Role.DERIVED, by_name=True) if is_named else None


# The first decisive guess wins, so the order matters: `Month` over 01, 02, 03 is a period, and not a code.
NUMERIC_RULES = (
    contact_details,
    paradata,
    case_weight_or_filter,
    period,
    total_or_rank,
    row_number,
    identifier,
    saved_result,
    coordinate,
    class_code,
)


def decide_columns(table: TableFacts, kind: str, keep_sparse: bool) -> tuple[dict[int, Decision], dict[int, Scale]]:
    """Return a decision for each column that is more than plain numbers, and the scale of each item.

    `kind` is what --as states. Hidden columns are judged like any other, since an option may name them.
    """
    decisions = _certain(Role.TEXT, ~table.is_numeric) | _certain(Role.EMPTY, table.is_empty)
    for index, column in table.columns.items():
        if table.is_empty[index]:
            continue
        if not column.is_numeric:
            decisions[index] = decide([contact_details(column, table), text_column(column, table)])
        elif kind == "plain":
            decisions[index] = decide([Guess(Role.CODE, is_certain=column.is_stored_index)])
        else:
            decisions[index] = decide(rule(column, table) for rule in NUMERIC_RULES)
    unusable = {} if keep_sparse or kind == "plain" else _certain(Role.SPARSE, table.is_sparse)
    for index, decision in (unusable | _certain(Role.CONSTANT, table.is_constant & table.is_numeric)).items():
        if decisions.get(index, Decision()).role in (Role.NUMBER, Role.CLASS):
            decisions[index] = decision
    scales = {}
    if kind in ("", "questionnaire"):
        scales = _mark_items(table, decisions, is_stated=bool(kind))
    elif kind in ("panel", "series"):
        _confirm_keys(decisions, kind)
    decisions = {index: decision for index, decision in decisions.items() if decision.guess}
    return _without_what_is_usual(table, decisions) if decisions else decisions, scales


def _certain(role: Role, columns: Mask) -> dict[int, Decision]:
    indices = columns.nonzero()[0].tolist()
    return dict.fromkeys(indices, decide([Guess(role, is_certain=True)])) if indices else {}


def _mark_items(table: TableFacts, decisions: dict[int, Decision], is_stated: bool) -> dict[int, Scale]:
    columns = {
        index: column
        for index, column in table.columns.items()
        if column.is_numeric and decisions[index].role in (Role.NUMBER, Role.CLASS)
    }
    if not (battery := questionnaire.find_battery(columns, table, is_stated)):
        return {}
    for index in battery.scales:
        # A rating may be called `type` or `condition`, so within the scale such a name is only one sign.
        name_alone = Guess(Role.CLASS, by_name=columns[index].name.names_a_class)
        decisions[index] = decide([name_alone, Guess(Role.ITEM, by_name=battery.is_named, by_values=True)])
    for index in battery.doubtful:
        decisions[index] = Decision(Role.ITEM, Guess(Role.CLASS, by_values=True))
    for index in battery.off_scale:
        decisions[index] = Decision(Role.ITEM, Guess(Role.OFF_SCALE, by_values=True))
    return battery.scales if battery.is_named else {}


def _confirm_keys(decisions: dict[int, Decision], kind: str) -> None:
    """The user's word is the second sign that a doubtful period, or a panel's doubtful identifier, was lacking."""
    for role in (Role.PERIOD, Role.CODE) if kind == "panel" else (Role.PERIOD,):
        rivals = (Role.CODE, Role.TEXT, Role.CLASS) if role == Role.CODE else (role,)
        doubted = [index for index, decision in sorted(decisions.items()) if decision.doubt == role]
        if doubted and not any(decision.role in rivals for decision in decisions.values()):
            decisions[doubted[0]] = decide([Guess(role, is_certain=True)])


def _without_what_is_usual(table: TableFacts, decisions: dict[int, Decision]) -> dict[int, Decision]:
    """A sheet of nothing but scores is data, and so are twenty columns of 0 and 1. They get no mark either."""
    left_out = [index for index, decision in decisions.items() if decision.role not in MEASURES]
    n_measures = int(table.is_numeric.sum() - table.is_numeric[left_out].sum())
    n_alike = Counter(decision.doubt for decision in decisions.values() if decision.role == Role.NUMBER)
    if n_alike[Role.CLASS]:  # Small counts look like class codes, and larger counts beside them show that they are not.
        others = (column for index, column in table.columns.items() if index not in decisions)
        n_alike[Role.CLASS] += sum(column.is_whole and column.low == 0 for column in others)

    def is_usual(decision: Decision) -> bool:
        if decision.role == Role.RESULT:
            return n_measures < MIN_INDICATORS
        if decision.role != Role.NUMBER or decision.doubt == Role.ITEM:
            return False
        is_named = decision.guess and decision.guess.by_name and decision.doubt != Role.RESULT
        return not is_named and n_alike[decision.doubt] > max(2, n_measures / 2)

    return {index: decision for index, decision in decisions.items() if not is_usual(decision)}
