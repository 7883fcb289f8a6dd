"""The rows that --rows, --where and --except-rows leave in."""

import re
from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from pcacli.arrays import Floats, Indices, Mask, Texts
from pcacli.detect import periods
from pcacli.detect.column_spec import ColumnFinder, normalize
from pcacli.errors import Notice, UsageError, notice
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.block import CellBlock
from pcacli.io.cells.parser import Mark, Parser, cell_text
from pcacli.options import ReadOptions, row_spans

_LABEL = -1  # This stands for a column where the label is meant.
_MAX_EXAMPLES, _SAMPLED_ROWS = 100, 2000

# Items of the options that have been seen as a column's value or a label, folded. Such an item is not a row number,
# and its commas part nothing.
SeenValues = frozenset[tuple[int, str]]


class FilterResult(NamedTuple):
    """It says what the filters of one pass left out."""

    unwanted: int = 0  # rows that fail --where
    excepted: Sequence[int] = ()
    seen: SeenValues = frozenset()
    is_sound: bool = True  # This is False if a later row changed the meaning of an item.
    unmatched: Mapping[str, Notice] = {}  # by item, the error to raise if no other file has it either


class Condition(NamedTuple):
    """It holds one --where option."""

    column: str
    operator: str  # =, ==, <, <=, > or >=
    value: str

    @property
    def is_comparison(self) -> bool:
        return self.operator[0] in "<>"


def parse_condition(text: str) -> Condition:
    """Split at the first `=`, or else at the last `<` or `>`, so that `age>65=yes` tests the column `age>65`."""
    match = re.fullmatch(r"(?s)([^=]*?)(==|[<>]=(?!=)|=|[<>](?=[^<>=]*$))(.*)", text)
    assert match, "The options were checked when they were parsed."
    return Condition(*match.groups())


class _Comparison:
    """It compares a column's numbers or periods with a bound. `<=2020` takes in the whole of 2020."""

    def __init__(self, finder: ColumnFinder, column: int, condition: Condition) -> None:
        self.column, self.condition = column, condition
        self._number, cell_type = Parser(ReadOptions(), Mark.POINT).read(condition.value)
        if cell_type in ct.WITH_UNIT and periods.is_spelled_period(condition.value):  # Q2 is no unit.
            self._number = np.nan
        self._first_periods: list[str] = []  # They settle whether 03/04/2020 is in March, for all later blocks too.
        if np.isnan(self._number) and not periods.is_spelled_period(condition.value):
            raise UsageError("bad-bound", column=finder.describe_column(column), value=condition.value)

    def test(self, block: CellBlock) -> tuple[Mask, Mask]:
        """Return the rows that pass, and the rows whose cell cannot be compared. A gap is neither."""
        values, is_gap = block.values[:, self.column], ct.is_in(block.types[:, self.column], ct.GAPS)
        passes = self._compare(values, self._number, np.nextafter(self._number, np.inf))
        is_left = ~is_gap & np.isnan(values - self._number)
        if is_left.any():
            starts, (start, end) = self._periods(block.take(is_left).column_texts(self.column).tolist())
            passes[is_left] = self._compare(starts, start, end)
            is_left[is_left.copy()] = np.isnan(starts - start)
        return passes, is_left

    def _periods(self, texts: list[str]) -> tuple[Floats, Floats]:
        """Return when each text's period starts, and the range of the bound."""
        distinct = list(dict.fromkeys([*self._first_periods, *texts]))
        self._first_periods = distinct[:_SAMPLED_ROWS]
        bound = self.condition.value.strip()
        if re.match("[0-9]{4}", bound):
            starts, bound_range = periods.date_ranges(distinct)[:, 0], periods.date_ranges([bound])[0]
        else:  # The bound has its day and month in the same order as the column.
            ranges = periods.date_ranges([*distinct, bound])
            starts, bound_range = ranges[:-1, 0], ranges[-1]
        by_text = dict(zip(distinct, starts.tolist(), strict=True))
        return np.array([by_text[text] for text in texts]), bound_range

    def _compare(self, values: Floats, start: float, end: float) -> Mask:
        operator = self.condition.operator
        limit = start if operator in ("<", ">=") else end
        return values < limit if operator[0] == "<" else values >= limit


def has_filters(reading: ReadOptions) -> bool:
    return bool(reading.where or reading.except_rows or reading.rows)


def is_row_range(item: str) -> bool:
    try:
        return bool(row_spans(item))
    except ValueError:
        return False


def in_row_ranges(rows: Indices, spec: str) -> Mask:
    return np.asarray(np.any([(rows >= first) & (rows <= last) for first, last in row_spans(spec)], axis=0))


def _items(spec: str) -> list[str]:
    return [item for item in re.split("[,，]", spec) if item.strip()]


def normalize_all(texts: Texts) -> list[str]:
    """Normalise many texts in one call, unless one of them holds the character that joins them."""
    parts = normalize("\0".join(texts.tolist())).split("\0")
    return parts if len(parts) == len(texts) else list(map(normalize, texts))


class RowFilter:
    """It filters the rows of one pass. In the `labelled` columns, a code matches as its value label does."""

    def __init__(
        self,
        finder: ColumnFinder,
        reading: ReadOptions,
        labels: Sequence[int],
        seen: SeenValues,
        labelled: Container[int],
    ) -> None:
        self.finder, self.reading, self.labels, self.labelled = finder, reading, labels, labelled
        conditions = [
            (finder.one_column(condition.column, "--where"), condition)
            for condition in map(parse_condition, reading.where)
        ]
        self._equalities = [(column, condition) for column, condition in conditions if not condition.is_comparison]
        self._comparisons = [
            _Comparison(finder, column, condition) for column, condition in conditions if condition.is_comparison
        ]
        self._incomparable: Notice | None = None
        self._assumed, self._seen = seen, set(seen)
        self._excepted: list[int] = []
        self._unwanted = self._last_row = 0
        self._examples: dict[int, dict[str, None]] = {column: {} for column, _ in self._equalities}

    def apply(self, block: CellBlock) -> tuple[Mask, Mask]:
        """Return the rows that are kept, and those that only --except-rows leaves out."""
        self._last_row = int(block.rows[-1])
        keep = in_row_ranges(block.rows, self.reading.rows) if self.reading.rows else np.ones(len(block), bool)
        passes = np.ones(len(block), bool)
        for column, condition in self._equalities:
            passes &= self._equal_rows(block, column, condition)
        is_named = self._excepted_rows(block) if self.reading.except_rows else np.zeros(len(block), bool)
        for comparison in self._comparisons:
            passes_it, is_incomparable = comparison.test(block)
            self._note_incomparable(block.take(is_incomparable & keep & passes & ~is_named), comparison)
            passes &= passes_it
        self._unwanted += int((keep & ~passes).sum())
        keep &= passes
        excepted = keep & is_named
        self._excepted += block.rows[excepted].tolist()
        return keep & ~excepted, excepted

    def _note_incomparable(self, block: CellBlock, comparison: _Comparison) -> None:
        if len(block) and not self._incomparable:
            self._incomparable = notice(
                "incomparable",
                file=self.finder.file,
                column=self.finder.describe_column(comparison.column),
                text=block.text(0, comparison.column),
                rows=self.finder.places.rows(block.rows[:1]),
                value=comparison.condition.value,
            )

    def _equal_rows(self, block: CellBlock, column: int, condition: Condition) -> Mask:
        forms = [block.column_texts(column)]
        if len(self._examples[column]) < _MAX_EXAMPLES:
            self._examples[column] |= dict.fromkeys(forms[0][:_SAMPLED_ROWS])
        if column in self.labelled:
            forms.append(np.array(list(map(cell_text, block.values[:, column].tolist())), object))
        if condition.operator == "==":
            return np.asarray(np.any([form == condition.value for form in forms], axis=0))
        return np.asarray(
            np.any([self._match_items(column, normalize_all(form), condition.value)[0] for form in forms], axis=0)
        )

    def _excepted_rows(self, block: CellBlock) -> Mask:
        forms = [normalize_all(block.column_texts(column)) for column in self.labels]
        if len(forms) > 1:
            forms.append(list(map("".join, zip(*forms, strict=True))))
        named = np.zeros(len(block), bool)
        for spec in self.reading.except_rows:
            for form in forms:
                named |= self._match_items(_LABEL, form, spec)[0]
            for item in filter(is_row_range, self._match_items(_LABEL, [], spec)[1]):
                named |= in_row_ranges(block.rows, item)
        return named

    def _match_items(self, column: int, texts: list[str], spec: str) -> tuple[Mask, list[str]]:
        """Return the rows whose text the spec names, and the items that have named no row so far."""
        self._seen |= {(column, text) for text in {normalize(spec), *map(normalize, _items(spec))}.intersection(texts)}
        items = [spec] if (column, normalize(spec)) in self._seen or not spec else _items(spec)
        named = np.fromiter(map({*map(normalize, items)}.__contains__, texts), bool, len(texts))
        return named, [item for item in items if (column, normalize(item)) not in self._seen]

    def result(self) -> FilterResult:
        late = self._seen - self._assumed
        is_sound = not any("," in text or (column == _LABEL and is_row_range(text)) for column, text in late)
        return FilterResult(self._unwanted, self._excepted, frozenset(self._seen), is_sound, self._unmatched())

    def _unmatched(self) -> dict[str, Notice]:
        file, errors = self.finder.file, {}
        if self._incomparable:
            errors["<>"] = self._incomparable
        for column, condition in self._equalities:
            for value in () if condition.operator == "==" else self._match_items(column, [], condition.value)[1]:
                name, known = self.finder.describe_column(column), list(self._examples[column])
                errors[f"={value}"] = notice("unknown-value", file=file, column=name, value=value, values=known)
        for spec in self.reading.except_rows:
            for item in self._match_items(_LABEL, [], spec)[1]:
                if not is_row_range(item) or row_spans(item)[0][0] > self._last_row + 1:
                    errors[item] = notice("unknown-row", file=file, value=item)
        return errors
