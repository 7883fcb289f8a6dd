"""The plain facts about a table's columns that the rules see."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from math import nan
from typing import Any, NamedTuple

import numpy as np

from pcacli.arrays import Floats, Mask, is_constant
from pcacli.detect import periods, vocabulary
from pcacli.detect.column_stats import COLUMNS_AT_EACH_END, MAX_TEXTS, KeyHashes
from pcacli.detect.scan import Scan
from pcacli.detect.vocabulary import Name, are_numbered_classes
from pcacli.io.cells import cell_types as ct

MAX_FILLED_SHARE_OF_SPARSE = 0.1
_MIN_STEPS = 2  # It takes these to show that a column is sorted.
_MIN_COLUMNS_SHARING_LABELS = 3
_MIN_SHARE_OF_ONE_UNIT = 0.25  # Under this, `3a, 4b, 7c` are names, and not numbers with units.
_MAX_TICK_BOXES = 20
_PLACEHOLDER = re.compile(r"(?i)|t|(?:[xv]|var|col(?:umn)?|unnamed:)[ _]?\d+")
_BAND = (
    r"\d.{0,8}(?:以[下上内]|\+|or (?:more|less|over))|\d+\D{0,4}[-–~～至到] ?\d+\D*"
    r"|(?i:under|over|(?:less|more) than) \d.*"
)


class ColumnFacts(NamedTuple):
    """One column. Its numbers are NaN where it has none to tell."""

    title: str  # This is what the header's last row says.
    name: Name  # Under a placeholder such as V1, it is the variable's label if there is one.
    has_placeholder: bool  # Its title is blank, or says nothing.
    is_first: bool
    is_stored_index: bool
    is_case_weight: bool
    is_numeric: bool
    is_whole: bool
    is_mostly_empty: bool
    n_filled: int
    n_numbers: int
    n_distinct: int  # This is counted up to a limit.
    n_flags: int
    n_dates: int
    n_clock_times: int
    n_zero_led: int
    has_wide_zeros: bool  # Some cell is like `007`, and not only like `07`.
    low: float
    high: float
    mean: float
    first: float
    min_step: float  # The steps from row to row are known only in a sorted column.
    max_step: float
    n_steps: int
    levels: set[float] | None  # These are its values, if they are few and whole.
    texts: Collection[str]
    sample: Floats
    has_packed_dates: bool
    value_labels: Mapping[Any, str]
    shares_value_labels: bool
    answers: tuple[str, ...]  # These are the words that 1, 2, 3 … stand for.

    @property
    def is_sorted(self) -> bool:
        return self.min_step == self.min_step

    @property
    def rises(self) -> bool:
        return self.min_step > 0

    @property
    def has_own_value_labels(self) -> bool:
        """Match 1 for North and 2 for South. A label for 99 alone means no answer, and shared labels are a rating's."""
        if not self.value_labels or self.shares_value_labels:
            return False
        if self.levels is None:
            return 2 * len(self.value_labels) > self.high - self.low
        return 2 * len(self.levels & self.value_labels.keys()) > len(self.levels)

    @property
    def holds_clock_times(self) -> bool:
        return 2 * self.n_clock_times > self.n_filled

    @property
    def holds_years(self) -> bool:
        """A fraction counts too, as in 1962.25."""
        return bool(periods.are_years(self.low // 1) and periods.are_years(self.high // 1))


class TableFacts(NamedTuple):
    """A whole table. The masks cover every sheet column, and `columns` those that a pass examined."""

    columns: Mapping[int, ColumnFacts]
    by_title: Mapping[str, ColumnFacts]  # The titles are in lower case.
    n_rows: int
    is_complete: bool  # This is false after only the head of a long file.
    is_very_wide: bool
    has_header: bool
    is_survey_export: bool
    n_never_negative: int  # Columns of raw data are such, and scores are not.
    is_numeric: Mask
    is_empty: Mask
    is_constant: Mask
    is_sparse: Mask
    keys: KeyHashes


def table_facts(scan: Scan) -> TableFacts:
    counts, stats, finder = scan.counts, scan.stats, scan.context.finder
    is_numeric = _numeric_columns(scan)
    columns = _column_facts(scan, is_numeric) if stats.examined else {}
    # New rows of plain numbers have no statistics.
    max_filled_if_sparse = MAX_FILLED_SHARE_OF_SPARSE * stats.n_rows if stats.n_rows else -1
    return TableFacts(
        columns=columns,
        by_title={column.title.casefold(): column for column in columns.values()},
        n_rows=stats.n_rows,
        is_complete=scan.is_complete,
        is_very_wide=stats.is_very_wide,
        has_header=bool(finder.names.parts(finder.table_columns[-1])),
        is_survey_export=not vocabulary.EXPORT_NAMES.isdisjoint(finder.names.full),
        n_never_negative=int(np.count_nonzero(stats.low >= 0)),
        is_numeric=is_numeric,
        is_empty=~is_numeric & (counts.gaps == counts.n_rows),
        is_constant=is_constant(stats.low, stats.high) & (counts.strays == 0),
        is_sparse=is_numeric & (stats.n_numbers + counts.strays <= max_filled_if_sparse),
        keys=stats.keys,
    )


def _numeric_columns(scan: Scan) -> Mask:
    """Mark the columns in which most cells are meant as numbers, counting strays such as `<0.01` and `#DIV/0!`."""
    counts, stats = scan.counts, scan.stats
    n_filled = counts.n_rows - counts.gaps
    is_filled_in_later_files = (n_filled == 0) & (stats.n_numbers > 0)
    if not counts.mixed_columns:
        return np.asarray((n_filled > 0) | is_filled_in_later_files)
    n_alike = np.maximum(n_filled - counts.strays, counts.count(ct.BARE))
    are_names = stats.is_whole & (n_alike < _MIN_SHARE_OF_ONE_UNIT * n_filled)
    n_meant = np.where(are_names, n_alike, counts.count(ct.READ)) + counts.count(ct.UNREADABLE)
    is_numeric: Mask = (2 * n_meant > n_filled) | ((2 * n_meant == n_filled) & ~stats.is_whole)
    is_numeric &= n_meant > counts.count(ct.BELOW_LIMIT)  # With no number beside it, `< 20 yrs` is a band.
    for column in counts.mixed_columns:
        if is_numeric[column] and counts.strays[column] and stats.is_whole[column]:
            is_numeric[column] = not _holds_choices(scan, column)
    return np.asarray(is_numeric | is_filled_in_later_files)


def _holds_choices(scan: Scan, column: int) -> bool:
    """Recognise answers that only look like numbers: `1 North`, `7小时以下, 8小时`, or the ticked boxes `1,3`."""
    stats = scan.stats
    texts = stats.texts.get(column, {})
    if not texts:
        return are_numbered_classes(stats.unit_texts.get(column, {}))
    are_bands = column in stats.levels and all(re.fullmatch(_BAND, text) for text in texts)
    return are_bands or are_ticks([*stats.sample_texts(column), *texts])


def are_ticks(texts: Iterable[str]) -> bool:
    """Recognise the lists of ticked boxes `2`, `1,3`, `1,2`, but not the halves of `2`, `1,5`, `3,5`."""
    distinct = set(texts) - {""}
    if not all(re.fullmatch(r"[1-9][0-9]?(?:[,，;|┋] ?[1-9][0-9]?)*", text) for text in distinct):
        return False
    lists = [list(map(int, re.findall("[0-9]+", text))) for text in distinct]
    long_lists = [boxes for boxes in lists if len(boxes) > 1]
    are_in_order = all(boxes == sorted(set(boxes)) and boxes[-1] <= _MAX_TICK_BOXES for boxes in long_lists)
    return are_in_order and len(long_lists) < len(lists) and any(boxes[1:] != [5] for boxes in long_lists)


def _column_facts(scan: Scan, is_numeric: Mask) -> dict[int, ColumnFacts]:
    context, counts, stats, steps = scan.context, scan.counts, scan.stats, scan.stats.steps
    names, value_labels = context.finder.names, context.sheet.value_labels
    label_uses = Counter(map(_first_labels, value_labels.values()))
    n_flags, n_dates, n_clock_times = map(counts.count, (ct.FLAG, ct.DATE, ct.CLOCK))
    n_zero_led, n_wide_zeros = counts.count(ct.WITH_ZEROS), counts.count(ct.ZERO_LED_LONG)
    has_steps = steps.counts >= max(_MIN_STEPS, steps.n_rows // 2)
    sorted_columns = {column for column in steps.sorted_columns.tolist() if has_steps[column]}
    facts = {}
    # In the middle of a wide table, a column of fractions is just one more measurement.
    is_skipped = is_numeric & ~stats.is_whole
    is_skipped[[*stats.examined[:COLUMNS_AT_EACH_END], *stats.examined[-COLUMNS_AT_EACH_END:]]] = False
    indices = [index for index in stats.examined if not is_skipped[index] or index == context.sheet.weight_column]
    for index, sample in zip(indices, stats.sample(indices).T, strict=True):
        title = "".join(names.parts(index)[-1:])
        has_placeholder = bool(_PLACEHOLDER.fullmatch(title))
        levels, labels = stats.levels.get(index), value_labels.get(index, {})
        texts, n_numbers = stats.texts.get(index, {}), int(stats.n_numbers[index])
        n_numeric_values = 0 if n_flags[index] or n_clock_times[index] else n_numbers if levels is None else len(levels)
        facts[index] = ColumnFacts(
            title=title,
            name=Name(names.wordings.get(index, title) if has_placeholder else title),
            has_placeholder=has_placeholder,
            is_first=index == context.finder.table_columns[0],
            is_stored_index=index in context.layout.row_names,
            is_case_weight=index == context.sheet.weight_column,
            is_numeric=bool(is_numeric[index]),
            is_whole=bool(stats.is_whole[index]),
            is_mostly_empty=bool(2 * counts.gaps[index] >= counts.n_rows),
            n_filled=counts.n_rows - int(counts.gaps[index]),
            n_numbers=n_numbers,
            n_distinct=min(len(texts) + n_numeric_values, MAX_TEXTS),
            n_flags=int(n_flags[index]),
            n_dates=int(n_dates[index]),
            n_clock_times=int(n_clock_times[index]),
            n_zero_led=int(n_zero_led[index]),
            has_wide_zeros=bool(n_wide_zeros[index]),
            low=float(stats.low[index]),
            high=float(stats.high[index]),
            mean=float(stats.sums[index]) / n_numbers if n_numbers else nan,
            first=float(steps.first[index]),
            min_step=float(steps.least[index]) if index in sorted_columns else nan,
            max_step=float(steps.greatest[index]) if index in sorted_columns else nan,
            n_steps=int(steps.counts[index]),
            levels=levels,
            texts=texts,
            sample=sample,
            has_packed_dates=index in stats.packed_dates,
            value_labels=labels,
            shares_value_labels=bool(labels) and label_uses[_first_labels(labels)] >= _MIN_COLUMNS_SHARING_LABELS,
            answers=context.assumptions.answers.get(index, ()),
        )
    return facts


def _first_labels(labels: Mapping[Any, str]) -> tuple[str, ...]:
    """Only the first two are compared, since a label for no answer is often added to only some items."""
    return tuple(labels[code].casefold() for code in sorted(labels) if isinstance(code, str) or code >= 0)[:2]
