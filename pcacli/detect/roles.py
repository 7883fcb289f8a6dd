"""What each column is for. A column takes the role of the first rule that holds for it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from itertools import combinations, compress, islice
from typing import NamedTuple

import numpy as np

from pcacli.arrays import Mask
from pcacli.detect import column_words as words
from pcacli.detect import periods
from pcacli.detect.columns import Columns, Scale, SheetColumn
from pcacli.io.cells import cell_types as ct
from pcacli.io.limits import FEWEST_ITEMS

MOST_CLASSES = 20
FEWEST_INDICATORS = 2
_FEW_CODES = 5  # that need not be consecutive
_CODES_IN_USE = 0.8  # of those between the ends
_SHOWN_BY, _RULED_OUT_BY = 30, 3  # texts
_NEARLY_ALL = 0.9
_FEWEST_ROWS = 6  # in which a pattern is no chance
_LEAST_PHONE, _PHONE_SPREAD = 1_000_000, 100
_SAME = 0.999  # a correlation
_OFF_CENTRE, _EXACTLY_CENTRED = 0.2, 0.01  # of the range
_UNEVEN_BY = 0.01  # of a step
_GAPS_IN_A_SERIAL = 0.25  # to each row
_ROWS_TO_A_YEAR = 3
_ZERO_LED_SHARE = 1 / 3  # of the cells
_CLASSES_TO_A_ROW = 2 / 3
_BAND = (
    r"\d.{0,8}(?:以[下上内]|\+|or (?:more|less|over))|\d+\D{0,4}[-–~～至到] ?\d+\D*"
    r"|(?i:under|over|(?:less|more) than) \d.*"
)
_CODE_ENDINGS = (*words.CODES.words, *words.CODES.chinese)
_GLUED_CODE = r"[a-z]+code|.{0,5}(?:[^一二三四五六七八九十大中小信挂]号|[^尺鞋数大中小均]码)"
_SHORT_SCORES = r"(?i)(?:[fyz]|fs|pa|cs|ca|can|成分)\d*(?:得分|综)?|(?:综合|总)?[得评]分 ?[fyz]?\d*|score[ _]?\d*"
_SCORES = (
    r"(?i)(?:\.fitted|(?:scores?|coord|x|principal)[ ._])?"
    r"(?:fac\d*|pca?|pcoa|pls|rc|tc|mr|ml|ld|dim|comp|component|prin|factor|axis|n?mds|umap|tsne)[ ._]?\d+"
    r"(?:[ ._]?scores?)?|(?:regr|bart|a-r) factor score .*"
    r"|(?:第.(?:主成分|公?因子)|(?:主成分|公?因子)(?:得分)? ?[\d一二三四五六七八九]+)(?:得分)?"
)


class Role(StrEnum):
    """What a column holds."""

    NUMBER = "number"
    ITEM = "item"
    CONSTANT = "constant"
    SERIAL = "serial"
    CODE = "code"
    PERIOD = "period"
    CLASS = "class"
    RESULT = "result"
    PARADATA = "paradata"
    TEXT = "text"
    FLAG = "flag"
    EMPTY = "empty"
    HIDDEN = "hidden"


MEASURES = (Role.NUMBER, Role.ITEM)
KEYS = (Role.PERIOD, Role.CODE, Role.SERIAL)


class Verdict(NamedTuple):
    """A role, and the key of the phrase `reason.…` that says how it is known."""

    role: Role
    reason: str = ""


PLAIN = Verdict(Role.NUMBER)


class Roles(NamedTuple):
    """By sheet column. Most of a table is plain numbers, which are not listed."""

    verdicts: Mapping[int, Verdict]
    scales: Mapping[int, Scale] = {}  # of the items

    def of(self, column: int) -> Role:
        return self.verdicts.get(column, PLAIN).role

    def having(self, *roles: Role) -> list[int]:
        return sorted(column for column, verdict in self.verdicts.items() if verdict.role in roles)


# Columns of text


def holds_flags(column: SheetColumn) -> bool:
    """`TRUE, FALSE, TRUE`."""
    return column.count(ct.FLAG) == column.held


def holds_dates(column: SheetColumn) -> bool:
    """Cells that a workbook stores as dates."""
    return 2 * column.count(ct.DATE) > column.held


def holds_spelled_periods(column: SheetColumn) -> bool:
    """`2012年`, `2020Q1` or `March`."""
    texts = list(islice(column.texts, _SHOWN_BY))
    if not any(map(periods.is_spelled_period, texts[:_RULED_OUT_BY])):
        return False
    return sum(map(periods.is_spelled_period, texts)) >= _NEARLY_ALL * len(texts)


def has_few_texts(column: SheetColumn) -> bool:
    """`Adelie, Gentoo, Adelie`, in most rows."""
    return (
        column.may_have_classes
        and column.variety <= min(MOST_CLASSES, column.rows // 2)
        and 2 * column.held > column.table.tally.rows
    )


# Columns of numbers


def holds_bands(column: SheetColumn) -> bool:
    """`7小时以下, 8小时, 9小时`, or `20s, 30s, 40s`."""
    if column.levels is None or column.variety > MOST_CLASSES:
        return False
    if column.texts:
        return all(re.fullmatch(_BAND, text) for text in column.texts)
    is_in_tens = all(level % 10 == 0 for level in column.levels) and column.span <= 10 * len(column.levels)
    return is_in_tens and column.table.site.unit_of(column.table.tally, column.number) == "s"


def holds_ticks(column: SheetColumn) -> bool:
    """`2`, `1,3` and `1,2,4`: the boxes that were ticked."""
    return (
        column.is_whole
        and column.count(ct.BADLY_MARKED) + column.count(ct.TEXT) > 0
        and are_ticks([*column.first_texts, *column.texts])
    )


def are_ticks(texts: Iterable[str]) -> bool:
    """`2`, `1,3`, `1,2`, but not the halves of `2`, `1,5`, `3,5`."""
    distinct = set(texts) - {""}
    if not all(re.fullmatch(r"[1-9][0-9]?(?:[,，;|┋] ?[1-9][0-9]?)*", text) for text in distinct):
        return False
    lists = [list(map(int, re.findall("[0-9]+", text))) for text in distinct]
    several = [each for each in lists if len(each) > 1]
    rise = all(each == sorted(set(each)) and each[-1] <= MOST_CLASSES for each in several)
    return rise and len(several) < len(lists) and any(each[1:] != [5] for each in several)


def is_named_as_a_period(column: SheetColumn) -> bool:
    """`Year`, `月份` or `trade_date`."""
    name = column.name
    is_named = any(map(name.is_one_of, (words.YEARS, words.MONTHS, words.QUARTERS))) or name.ends_in(words.DATES)
    return is_named and column.is_whole


def counts_days_or_waves(column: SheetColumn) -> bool:
    """`Day` beside `Month`, or `Visit` over 1, 2, 3, 1, 2, 3. But `week` over 52, 17, 25 is how long something took."""
    name, finder = column.name, column.table.site.finder
    if not (column.is_whole and (name.is_one_of(words.DAYS) or name.is_one_of(words.WAVES))):
        return False
    has_months = any(finder.named(each) is not None for each in (*words.MONTHS.words, *words.MONTHS.chinese))
    repeats = column.levels is not None and 2 * len(column.levels) <= column.rows
    return has_months or repeats or column.steps[0] >= 0


def holds_years(column: SheetColumn) -> bool:
    """`2019, 2020, 2021` in order, or over and over, or under a name such as `Period`."""
    if not column.is_in_years:
        return False
    name = column.name
    is_named = name.is_one_of(words.TIMES) or name.ends_in(words.ENDINGS_OF_YEARS) or name.starts_with(words.YEARS)
    repeat = column.levels is not None and 1 < len(column.levels) == column.span <= column.rows / _ROWS_TO_A_YEAR
    are_in_order = (column.is_whole and column.steps in ((1, 1), (-1, -1))) or (column.is_leading and column.rises)
    return is_named or repeat or are_in_order


def holds_packed_dates(column: SheetColumn) -> bool:
    """`202001` or `20200131`, in every row."""
    is_shown = column.numbers >= _FEWEST_ROWS or column.name.is_one_of(words.TIMES)
    return column.number in column.table.profile.packed_dates and is_shown


def keeps_time(column: SheetColumn) -> bool:
    """`Time` or `时间/min` that goes 0, 0.5, 1, 1.5, or a `Date` that rises by fractions of a day or a year."""
    name, (least, greatest) = column.name, column.steps
    is_timed = greatest - least <= _UNEVEN_BY * least and (name.is_one_of(words.TIMES) or name.starts_with(words.TIMES))
    return column.rises and (is_timed or name.ends_in(words.DATES))


def is_a_stored_index(column: SheetColumn) -> bool:
    """A DataFrame's index, or the row names that R writes."""
    return column.number in column.table.site.layout.row_names


def has_leading_zeros(column: SheetColumn) -> bool:
    """`007`, or `07` in a third of the cells. One `08` among other numbers is a slip."""
    are_many = column.count(ct.ZERO_LED) >= _ZERO_LED_SHARE * column.held > 0
    return column.is_whole and (column.count(ct.ZERO_LED_LONG) > 0 or are_many)


def is_named_as_a_code(column: SheetColumn) -> bool:
    """`股票代码`, `Zip code` or `Subject`. But `ID` over fractions is an inner diameter."""
    name = column.name
    if name.ends_in(words.CODES) and name.joined != "nr":
        return column.is_whole or name.joined != "id"
    return column.is_whole and (name.starts_with(words.CODES_FIRST) or name.is_one_of(words.SUBJECTS))


def is_named_as_a_number(column: SheetColumn) -> bool:
    """`PatientNo`, `USERID` or `Roll No`. But `Store index` may be a measure, and `student_num` a count."""
    name = column.name
    if not (column.is_whole and name.numbers_something):
        return False
    if name.joined.endswith("index"):
        return is_dense(column)
    return not name.joined.endswith("num") or is_dense(column) or column.is_leading


def ends_as_a_code(column: SheetColumn) -> bool:
    """`citycode`, `病历号` or `区划码`, over whole numbers. But `3号` is a sample, and `大号` a size."""
    name = column.name
    is_named = len(name.words) == 1 and re.fullmatch(_GLUED_CODE, name.joined) and not name.text[0].isdecimal()
    return column.is_whole and bool(is_named) and not is_named_as_a_class(column)


def holds_phone_numbers(column: SheetColumn) -> bool:
    """`Phone` over 13912345678, but not over phones to a thousand people."""
    are_long = column.low >= _LEAST_PHONE and column.high <= _PHONE_SPREAD * column.low
    return column.is_whole and are_long and column.name.ends_in(words.PHONES)


def is_dense(column: SheetColumn) -> bool:
    """Whether it could number its rows, or groups of them, from 0 or 1."""
    is_unbroken = column.span <= column.rows if column.levels is None else len(column.levels) == column.span
    return column.is_whole and column.low in (0, 1) and is_unbroken


def is_nearly_dense(column: SheetColumn) -> bool:
    """`1, 2, 3, 5, 6, 7`: codes from 1, of which some are not in use."""
    is_gappy = column.low == 1 and len(column.levels or ()) >= _CODES_IN_USE * column.span
    return is_gappy or is_dense(column)


def numbers_some_rows(column: SheetColumn) -> bool:
    """`01, 02, 03, 03风化点, 04` in the first column."""
    has_parts = column.table.tally.strays[column.number] > 0
    return column.is_leading and is_dense(column) and column.steps[0] >= 0 and bool(has_parts)


def numbers_its_units(column: SheetColumn) -> bool:
    """`Firm` over 1, 1, 2, 2, 3, 3, or `Sample` over 3, 5, 6, 9 in the first column."""
    least, greatest = column.steps
    is_sorted = column.is_whole and greatest > 0 and (least == 0 or (least > 0 and column.is_leading))
    return (is_dense(column) or is_sorted) and column.name.is_one_of(words.UNITS) and not is_named_as_a_class(column)


def counts_the_rows(column: SheetColumn) -> bool:
    """`1, 2, 3, 4`, or in the first column of many rows `1, 2, 4, 5`, where some were deleted."""
    is_nearly = column.is_leading and column.rises and column.low <= 2 < _FEWEST_ROWS < column.rows
    is_nearly = is_nearly and column.span <= (1 + _GAPS_IN_A_SERIAL) * column.table.profile.order.rows
    return column.is_whole and (column.steps == (1, 1) or is_nearly)


def is_named_as_a_serial(column: SheetColumn) -> bool:
    """`序号` or `No.`, and `Index` or `#` if it rises."""
    name = column.name
    is_sure = name.is_one_of(words.SERIALS) or name.text.casefold() in ("no.", "nr.", "n°")
    is_likely = name.is_one_of(words.COUNTERS) or name.text == "#" or name.ends_in(words.ENDINGS_OF_COUNTERS)
    return column.is_whole and (is_sure or (column.rises and is_likely))


def is_a_nameless_index(column: SheetColumn) -> bool:
    """The first column, with no name or `Unnamed: 0`, as pandas writes it. Its fractions must be in order."""
    finder = column.table.site.finder
    is_nameless = column.name.text in ("", "Unnamed: 0") and bool(finder.names.parts(finder.inside[-1]))
    return (column.is_whole or column.rises) and column.is_leading and is_nameless


def is_a_saved_cluster(column: SheetColumn) -> bool:
    """`CLU3_1` or `QCL_1`, as SPSS saves them."""
    return bool(re.fullmatch(r"(?:CLU\d+|QCL|TSC|Dis\d*|PRE|RES|ZRE|SRE|ZPR|MAH|COO|LEV|PGR)_\d+", column.title))


def holds_saved_scores(column: SheetColumn) -> bool:
    """`FAC1_1`, `PC1` or `Dim.1`, over fractions that centre on 0. A survey's item `PC1` is none."""
    return bool(re.fullmatch(_SCORES, column.title)) and _centres_within(column, _OFF_CENTRE)


def standardizes_another(column: SheetColumn) -> bool:
    """`ZIncome` beside `Income`, as SPSS saves it."""
    table, text = column.table, column.title
    if not (text.startswith(("Z", "z")) and _centres_within(column, _OFF_CENTRE)):
        return False
    other = table.site.finder.named(re.sub(r"^[Zz](?:score)?[_ (]*|\)$", "", text))
    if other is None or not table.hold_numbers[other] or table.are_constant[other]:
        return False
    both = table.sample([column.number, other])
    with np.errstate(all="ignore"):
        both = both[~np.isnan(both).any(axis=1)]
        return len(both) > 2 and bool(np.min(np.corrcoef(both.T)) > _SAME)


def holds_scores_among_raw_data(column: SheetColumn) -> bool:
    """`F1` or `综合得分`, which centres exactly on 0 beside columns that are never negative."""
    if not (re.fullmatch(_SHORT_SCORES, column.title) and _centres_within(column, _EXACTLY_CENTRED)):
        return False
    return int(np.count_nonzero(column.table.profile.low >= 0)) >= FEWEST_INDICATORS


def _centres_within(column: SheetColumn, share: float) -> bool:
    return (
        not column.is_whole and column.low < 0 < column.high and abs(column.mean) <= share * (column.high - column.low)
    )


def is_named_as_a_class(column: SheetColumn) -> bool:
    """`group`, `Type of glass` or `类别`, over a few whole values that repeat."""
    name = column.name
    if not (column.is_whole and (name.names_a_kind_of(words.CLASSES) or name.is_one_of(words.BARE_CLASSES))):
        return False
    count = column.span if column.levels is None else len(column.levels)
    return count <= max(2, _CLASSES_TO_A_ROW * column.rows) and (is_nearly_dense(column) or count <= _FEW_CODES)


def has_value_labels(column: SheetColumn) -> bool:
    """1 is North and 2 is South. But a label for 99 alone is for no answer, and shared labels are a rating's."""
    labels = column.value_labels
    if not labels or column.shares_its_labels:
        return False
    if column.levels is None:
        return 2 * len(labels) >= column.span
    return 2 * len(column.levels & labels.keys()) > len(column.levels)


def is_a_survey_export(table: Columns) -> bool:
    """`提交答卷时间` or `ResponseId` is among its columns."""
    return not words.EXPORTED.isdisjoint(table.site.finder.names.full)


def is_paradata(column: SheetColumn) -> bool:
    """`所用时间`, `Progress` or `Q4_Page Submit`, in a survey tool's export."""
    return column.name.is_one_of(words.PARADATA) or column.title.endswith(words.TIMINGS)


def factors_of_a_design(table: Columns, candidates: set[int]) -> list[int]:
    """`dose` and `rig`, each with equal counts of a few values, in every combination."""
    profile = table.profile
    places = [
        place for place, column in enumerate(profile.factors) if column in candidates and column in profile.levels
    ]

    def counts(*some: int) -> Counter[tuple[float, ...]]:
        found = Counter[tuple[float, ...]]()
        for run, count in profile.runs.items():
            found[tuple(run[place] for place in some)] += count
        return found

    sizes = {place: len(each) for place in places if len(each := counts(place)) > 1 and len(set(each.values())) == 1}
    crossed = (pair for pair in combinations(sizes, 2) if len(counts(*pair)) == sizes[pair[0]] * sizes[pair[1]])
    return sorted({profile.factors[place] for pair in crossed for place in pair})


Rules = tuple[tuple[Callable[[SheetColumn], bool], Verdict], ...]


def _rules_of_text() -> Rules:
    return (
        (holds_flags, Verdict(Role.FLAG)),
        (holds_dates, Verdict(Role.PERIOD, "values")),
        (holds_spelled_periods, Verdict(Role.PERIOD, "values")),
        (has_few_texts, Verdict(Role.CLASS, "few-texts")),
    )


def _rules_of_keys() -> Rules:
    return (
        (holds_bands, Verdict(Role.CLASS, "bands")),
        (holds_ticks, Verdict(Role.TEXT, "ticks")),
        (is_named_as_a_period, Verdict(Role.PERIOD, "name")),
        (counts_days_or_waves, Verdict(Role.PERIOD, "name")),
        (keeps_time, Verdict(Role.PERIOD, "name")),
        (is_named_as_a_serial, Verdict(Role.SERIAL, "name")),
        (is_named_as_a_code, Verdict(Role.CODE, "name")),
        (is_named_as_a_number, Verdict(Role.CODE, "name")),
        (ends_as_a_code, Verdict(Role.CODE, "name")),
        (holds_phone_numbers, Verdict(Role.CODE, "name")),
        (holds_years, Verdict(Role.PERIOD, "values")),
        (holds_packed_dates, Verdict(Role.PERIOD, "values")),
        (has_leading_zeros, Verdict(Role.CODE, "zeros")),
        (is_a_stored_index, Verdict(Role.CODE, "index")),
        (numbers_some_rows, Verdict(Role.CODE, "counting")),
        (counts_the_rows, Verdict(Role.SERIAL, "counting")),
        (numbers_its_units, Verdict(Role.CODE, "name")),
        (is_a_nameless_index, Verdict(Role.SERIAL, "index")),
    )


def _rules_of_classes() -> Rules:
    return (is_named_as_a_class, Verdict(Role.CLASS, "name")), (has_value_labels, Verdict(Role.CLASS, "labels"))


def _rules_of_results() -> Rules:
    return tuple(
        (rule, Verdict(Role.RESULT, "name"))
        for rule in (is_a_saved_cluster, holds_saved_scores, standardizes_another, holds_scores_among_raw_data)
    )


def _applied(rules: Callable[[], Rules], table: Columns, numbers: list[int]) -> dict[int, Verdict]:
    found = {}
    in_order = rules() if numbers else ()
    for column in map(table.__getitem__, numbers):
        for rule, verdict in in_order:
            if rule(column):
                found[column.number] = verdict
                break
    return found


def judge(table: Columns) -> Roles:
    """Hidden columns are judged as any other, since one that is named singly is used."""
    profile = table.profile
    others = np.flatnonzero(~table.hold_numbers).tolist()
    verdicts = {column: Verdict(Role.TEXT if table.held[column] else Role.EMPTY) for column in others}
    if not profile.examined:
        return Roles(verdicts)
    verdicts |= _applied(
        _rules_of_text, table, [each for each in profile.examined if each in verdicts and table.held[each]]
    )
    verdicts |= _applied(_rules_of_keys, table, [each for each in _may_be_keys(table) if each not in verdicts])
    if is_a_survey_export(table):
        recorded = [each for each in profile.examined if each not in verdicts and is_paradata(table[each])]
        verdicts |= dict.fromkeys(recorded, Verdict(Role.PARADATA, "name"))
    whole = [column for column in _examined(table, profile.whole) if column not in verdicts]
    scales = _items(table, whole)
    verdicts |= dict.fromkeys(scales, Verdict(Role.ITEM, "battery"))
    verdicts |= _applied(_rules_of_classes, table, [column for column in whole if column not in verdicts])
    verdicts = dict.fromkeys(np.flatnonzero(table.are_constant).tolist(), Verdict(Role.CONSTANT)) | verdicts
    results = _applied(_rules_of_results, table, [each for each in _may_be_results(table) if each not in verdicts])
    verdicts |= _if_others_remain(table, verdicts, results)
    factors = factors_of_a_design(table, set(whole) - verdicts.keys()) if profile.factors else []
    verdicts |= _if_others_remain(table, verdicts, dict.fromkeys(factors, Verdict(Role.CLASS, "design")))
    return Roles(verdicts, scales)


def _examined(table: Columns, which: Mask) -> list[int]:
    return list(compress(table.profile.examined, which[table.profile.examined].tolist()))


def _may_be_keys(table: Columns) -> list[int]:
    """Fractions in no order are no key, unless they are dates or are called a code. Most columns are such."""
    profile, names = table.profile, table.site.finder.names.full
    found = {*_examined(table, profile.whole | (profile.low >= periods.FIRST_YEAR)), *profile.order.sorted.tolist()}
    found.update(table.site.layout.row_names)
    return [column for column in profile.examined if column in found or names[column].lower().endswith(_CODE_ENDINGS)]


def _may_be_results(table: Columns) -> list[int]:
    """Scores are negative somewhere, and SPSS ends the names of what it saves with a count."""
    names, are_signed = table.site.finder.names.full, set(_examined(table, table.profile.low < 0))
    return [column for column in table.profile.examined if column in are_signed or "_" in names[column]]


def _items(table: Columns, numeric: list[int]) -> dict[int, Scale]:
    few = [column for column in numeric if column in table.profile.levels and column < table.site.finder.width]
    if len(few) < FEWEST_ITEMS or table.profile.is_very_wide:
        return {}
    from pcacli.detect import batteries

    return batteries.items([table[column] for column in few])


def _if_others_remain(table: Columns, verdicts: dict[int, Verdict], more: dict[int, Verdict]) -> dict[int, Verdict]:
    if not more:
        return more
    roles = Roles(verdicts | more)
    return more if sum(roles.of(column) in MEASURES for column in table.site.finder.inside) >= FEWEST_INDICATORS else {}
