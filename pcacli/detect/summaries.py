"""Which of the candidates are totals, means or other summaries of the table's rows."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from pcacli.arrays import Extent, Floats, Indices, Mask
from pcacli.detect import summary_words as words
from pcacli.detect import unnamed
from pcacli.detect.agreement import Agreement, Match, Totals, matches, spread
from pcacli.detect.candidates import HELD_ROWS, UNLIKELY, Candidates, ordinary_rows, subtotals
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.block import CellBlock, as_slice

LONGEST_FOOT = 12  # rows of statistics, at either end
_FEWEST_ROWS = 3  # that a row with no summary word can total
_HELD_COLUMNS = 12  # are enough to tell a subtotal or a statistic by
_MOST_LEVELS = 5  # of a designed factor
_HALF, _MOST = 0.5, 0.75  # of the columns


class SummaryRow(NamedTuple):
    """What a summary row is called, and in which column."""

    text: str
    column: int


class _Row(NamedTuple):
    number: int
    name: SummaryRow
    is_label: bool  # False if it has a name of its own besides


class _End:
    """Some rows at one end of the table. Their texts are read only if their numbers or their column call for it."""

    def __init__(self, table: _Table, blocks: list[CellBlock], span: slice) -> None:
        self.table, self.blocks, self.span = table, blocks, span
        self.numbers: list[int] = [row for block in blocks for row in block.rows[span].tolist()][span]
        self.values = np.concatenate([block.values[span, table.columns] for block in blocks])[span]

    @cached_property
    def rows(self) -> list[_Row]:
        naming, worded = self.table.found.naming, self.table.worded
        names = [name for block in self.blocks for name in names_of_rows(block.part(self.span), naming)][self.span]
        return [
            worded.get(number) or _Row(number, name, True) for number, name in zip(self.numbers, names, strict=True)
        ]


def names_of_rows(block: CellBlock, naming: list[int]) -> list[SummaryRow]:
    """Each row's label. Where its own cell is empty, a word in another column stands for it."""
    found = [SummaryRow(text, naming[0]) for text in block.down(naming[0])]
    for column in naming[1:]:
        for row in np.flatnonzero(block.types[:, column] == ct.TEXT).tolist():
            if not found[row].text:
                found[row] = SummaryRow(block.text(row, column), column)
    return found


class _Table:
    """The candidates, in the columns that are measurements."""

    def __init__(self, found: Candidates, measured: Mask) -> None:
        self.found, self.measured = found, measured
        self.has_text = found.has_text
        self.columns = as_slice(found.columns[measured])
        self.worded = {
            each.row: _Row(each.row, SummaryRow(each.text, each.column), each.is_label) for each in found.worded
        }
        self.top, self.foot = (
            _End(self, found.top, slice(LONGEST_FOOT)),
            _End(self, found.foot, slice(-LONGEST_FOOT, None)),
        )
        self.summaries: dict[int, SummaryRow] = {}
        self._inner: list[_End] = []  # the summaries that were found between the ends

    @cached_property
    def _ordinary(self) -> tuple[Indices, Floats]:
        rows, values = ordinary_rows(self.found)
        return rows, values[:, self.measured]

    def ordinary(self, but: int = 0, before: float = np.inf) -> Floats:
        rows, values = self._ordinary
        return values[[row != but and row < before and row not in self.summaries for row in rows.tolist()]]

    def data_totals(self, without: Iterable[int] = ()) -> Totals:
        """Of every row but the summaries so far, and these."""
        sums, counts = self.found.totals.sums[self.measured], self.found.totals.counts[self.measured]
        left_out = {*without, *self.summaries}
        changes = [(1, each.values[self.measured]) for each in self.found.worded if each.row not in left_out]
        if unworded := left_out - self.worded.keys():
            ends = {
                row: values
                for end in (self.top, self.foot, *self._inner)
                for row, values in zip(end.numbers, end.values, strict=True)
            }
            changes += [(-1, ends[row]) for row in unworded if row in ends]
        for sign, values in changes:
            sums, counts = sums + sign * np.nan_to_num(values), counts + sign * ~np.isnan(values)
        return Totals(sums, counts)

    def add(self, rows: list[_Row]) -> None:
        self.summaries |= {row.number: row.name for row in rows}

    def held(self) -> tuple[Indices, Floats]:
        """The numbers and values of the first rows, less the summaries so far."""
        blocks, columns = self.found.held, self.found.columns[self.measured][:_HELD_COLUMNS]
        rows = np.concatenate([block.rows for block in blocks])
        values = np.concatenate([block.values[:, columns] for block in blocks])
        is_data = ~np.isin(rows, list(self.summaries), kind="table") if self.summaries else slice(None)
        return rows[is_data], values[is_data]

    def add_held(self, numbers: Indices) -> None:
        parts = [block.take(np.isin(block.rows, numbers, kind="table")) for block in self.found.held]
        self._inner.append(_End(self, [part for part in parts if len(part)], slice(None)))
        self.add(self._inner[-1].rows)


def judge(found: Candidates, measured: Mask, by_words: bool) -> dict[int, SummaryRow]:
    """By row. `measured` marks the columns that are no keys. New rows are not judged `by_words`."""
    if found.rows < _FEWEST_ROWS or not measured.any():
        return {}
    table = _Table(found, measured)
    table.add([table.worded[each.row] for each in subtotals(found, measured)])
    if table.has_text:
        table.add(_named_run(table, table.top, by_words))
        table.add(_named_foot(table, by_words))
    _add_unnamed(table)
    if found.tallest or _either_end_matches(table):
        table.add(_foot_by_numbers(table))
        table.add(_others_by_numbers(table))
    return table.summaries if found.rows - len(table.summaries) > 1 else {}


def _add_unnamed(table: _Table) -> None:
    """Each find may uncover another, as the states' totals do the regions'."""
    while True:
        rows, values = table.held()
        if len(rows) < unnamed.FEWEST_ROWS or not (places := _unnamed_among(table, values)):
            return
        table.add_held(rows[places])


def _unnamed_among(table: _Table, values: Floats) -> list[int]:
    if table.has_text and (places := unnamed.section_totals(values)):
        return places
    if table.found.rows > HELD_ROWS:
        return []
    if table.has_text and (places := unnamed.regrouping_rows(values, LONGEST_FOOT)):
        return places
    first = unnamed.first_statistic(values, LONGEST_FOOT)
    return [] if first is None else list(range(first, len(values)))


def _named_run(table: _Table, end: _End, by_words: bool) -> list[_Row]:
    """The rows from the top down that say what they are."""
    rows = zip(end.rows, end.values, strict=True)
    return [row for row, _ in takewhile(lambda each: _is_announced(table, *each, by_words), rows)]


def _named_foot(table: _Table, by_words: bool) -> list[_Row]:
    rows, first = table.foot.rows, len(table.foot.rows)
    for place in reversed(range(len(rows))):
        if _is_announced(table, rows[place], table.foot.values[place], by_words):
            first = place
        elif not may_follow_a_summary(rows[place]):
            break
    return rows[first:]


def _is_announced(table: _Table, row: _Row, values: Floats, by_words: bool) -> bool:
    text = row.name.text
    if row.number in table.summaries or counts_the_rows(table, row, values):
        return True
    if not (by_words and (words.says_so(text) or words.is_standard_error(text))):
        return False
    return not (has_a_name_of_its_own(row) or is_a_category(table, row) or is_implausible(table, row, values))


def may_follow_a_summary(row: _Row) -> bool:
    """`Range`, `SD` or a row with no label, under a mean."""
    text = row.name.text
    return row.is_label and (not text or words.says_so(text) or words.is_statistic(text))


def counts_the_rows(table: _Table, row: _Row, values: Floats) -> bool:
    """`N, 12, 12, 11` under twelve rows."""
    if not words.is_count(row.name.text):
        return False
    from_here = {number for number in table.foot.numbers if number >= row.number}
    return bool((values == table.data_totals(from_here).counts).all()) and len(from_here) < table.found.rows / 2


def has_a_name_of_its_own(row: _Row) -> bool:
    """`Fiat 128` at the foot, whose rating is `Average`."""
    return not row.is_label


def is_a_category(table: _Table, row: _Row) -> bool:
    """`Average` as the label of several rows with different numbers. A table has one mean."""
    alike = [each for each in table.found.worded if (each.text, each.column) == row.name]
    return len({each.values.tobytes() for each in alike if each.row not in table.summaries}) > 1


def is_implausible(table: _Table, row: _Row, values: Floats) -> bool:
    """`Max` whose numbers are not the greatest is a person, `SD` may be South Dakota, and `SE` Sweden."""
    text, ordinary = row.name.text.lower(), table.ordinary(row.number)
    if text in ("max", "min"):
        fits = ~np.any(ordinary > values if text == "max" else ordinary < values, axis=0)
    elif text == "sd" or words.is_standard_error(text):
        expected = spread(ordinary) / (1 if text == "sd" else np.sqrt(table.found.rows))
        fits = np.abs(values - expected) <= expected / 2
    else:
        return False
    return bool(np.mean(fits | np.isnan(values)) <= _MOST)


def _above_each(table: _Table) -> Totals:
    """For each row of the foot."""
    foot, (sums, counts) = table.foot, table.data_totals()
    is_data = foot.values == foot.values
    if table.summaries:
        is_data[[number in table.summaries for number in foot.numbers]] = False
    from_here = np.where(is_data, foot.values, 0)[::-1].cumsum(axis=0)[::-1]
    return Totals(sums - from_here, counts - is_data[::-1].cumsum(axis=0)[::-1])


def _beside_each(table: _Table, end: _End) -> Totals:
    """For each of these rows, those of all the others."""
    (sums, counts), known = table.data_totals(), end.values == end.values
    return Totals(sums - np.where(known, end.values, 0), counts - known)


def _either_end_matches(table: _Table) -> bool:
    """One look at both, which is all that most tables need."""
    sums, counts = map(np.concatenate, zip(_above_each(table), _beside_each(table, table.top), strict=True))
    return bool(matches(np.concatenate([table.foot.values, table.top.values]), Totals(sums, counts), _HALF))


def _foot_by_numbers(table: _Table) -> list[_Row]:
    """A row that totals all above it, with the few beneath: those are statistics too, whatever their names."""
    foot = table.foot
    for match in matches(foot.values, _above_each(table), _HALF):
        from_here = len(foot.numbers) - match.place
        if table.found.rows - from_here < max(_FEWEST_ROWS, from_here):
            continue
        above = table.ordinary(before=foot.numbers[match.place])
        if _totals_the_rest(table, foot, match, above) and not is_a_subtotal(table, foot.rows[match.place :]):
            return foot.rows[match.place :]
    return []


def is_a_subtotal(table: _Table, rows: list[_Row]) -> bool:
    """`East subtotal`, or a `Total` with another below, totals the rows above it, and more data follows."""
    first, *others = rows
    has_a_twin = any(row.name.text == first.name.text != "" for row in others)
    return has_a_twin or (bool(others) and first.number in table.worded and not words.closes(first.name.text))


def _others_by_numbers(table: _Table) -> list[_Row]:
    """The first row may be a mean of the rest, and any row their sum."""
    found = []
    if table.found.rows - len(table.summaries) <= _FEWEST_ROWS:
        return []
    for end in (table.top, *(_End(table, [block], slice(None)) for block in table.found.tallest)):
        for match in matches(end.values, _beside_each(table, end), _HALF):
            is_first = end is table.top and all(number in table.summaries for number in end.numbers[: match.place])
            others = table.ordinary(but=end.numbers[match.place])
            if (is_first or match.sums.any()) and _totals_the_rest(table, end, match, others):
                found.append(end.rows[match.place])
    return found


def _totals_the_rest(table: _Table, end: _End, match: Match, ordinary: Floats) -> bool:
    sums, means, either = match.agreements(ordinary)
    if table.has_text and has_no_name_of_its_own(end.rows[match.place]):
        return any(each.in_most and each.chance < UNLIKELY for each in (sums, means))
    if is_a_centre_point(match, ordinary):
        return False
    return agrees_in_every_column(either) or sums_all_but_ratios(sums, match, ordinary)


def has_no_name_of_its_own(row: _Row) -> bool:
    """`, 6509.3, 6083.4` or `Total`, which need agree only in most columns."""
    return not row.name.text or words.says_so(row.name.text)


def agrees_in_every_column(agreement: Agreement) -> bool:
    """`All` or `Итого`, whose numbers are the others' sums or means."""
    return agreement.in_all and agreement.chance < UNLIKELY**2


def sums_all_but_ratios(sums: Agreement, match: Match, ordinary: Floats) -> bool:
    """`China`, which sums its provinces' people and output, and lies among them in output a head."""
    low, high, _ = Extent.of(ordinary)
    fits = match.sums | ((match.values >= low) & (match.values <= high)) | ~match.comparable
    return sums.in_most and sums.chance < UNLIKELY**3 and bool(fits.all())


def is_a_centre_point(match: Match, ordinary: Floats) -> bool:
    """`150, 60, 2.5`, the means of a designed experiment's few levels, and one of its runs."""
    return not match.sums.any() and all(len(set(column)) <= _MOST_LEVELS for column in ordinary.T.tolist())
