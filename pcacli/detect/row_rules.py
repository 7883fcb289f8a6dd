"""The rules that guess which rows are totals or other summaries.

A pass collects the rows at the table's two ends, and those whose label mentions a summary. They are judged after it.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pcacli.arrays import Extent, Floats, Indices, Mask, ratio
from pcacli.detect import vocabulary as words
from pcacli.detect.policy import Guess, Role, decide
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.block import CellBlock

EDGE_ROWS = 12  # Statistics are sought among this many rows at the top and at the foot.
SAMPLE_ROWS = 50  # This many rows at each end show what an ordinary row is like.
MAX_COMPARED_COLUMNS = 64
MIN_OTHER_ROWS = 3
MAX_CHANCE_IF_NAMED, MAX_CHANCE_IF_UNNAMED = 1e-3, 1e-6  # An ordinary row could agree as well with this chance.
MOST_COLUMNS = 0.75
MIN_SHARE_OF_A_SUM = 0.9
_MAX_MENTIONS = 20  # If none of these is a subtotal, `Average` is just one of the column's values.
_MAX_DESIGN_LEVELS = 5
_MAX_SECTION_ROWS, _SUM_TOLERANCE = 200, 0.001


class RowLabel(NamedTuple):
    """What a row is called, and in which column."""

    text: str
    column: int


class Mention(NamedTuple):
    """A row whose label, or another of its texts, holds a summary word."""

    row: int
    label: RowLabel
    is_own_label: bool  # This is false for a car whose rating is `Average`.
    values: Floats
    totals_above: Floats  # These leave out the other mentions.


def _totals(values: Floats) -> Floats:
    """Return the totals of each row by itself. Totals are a row of sums above a row of counts."""
    is_known = values == values
    return np.array([np.where(is_known, values, 0), is_known]).swapaxes(0, 1)


class _SectionSums:
    """It finds the rows that add up all those since the last such row, whatever they are called."""

    def __init__(self, columns: Indices) -> None:
        self._columns, self.candidates = columns, list[int]()
        self._sums, self._n_rows = np.zeros(len(columns)), 0  # These describe the section at hand.

    def add(self, block: CellBlock) -> None:
        start = 0
        while start < len(block) and self._n_rows < _MAX_SECTION_ROWS:
            values = block.values[start : start + _MAX_SECTION_ROWS - self._n_rows, self._columns]
            values = np.where(values == values, values, 0)
            sums = self._sums + values.cumsum(axis=0)
            n_agreeing = (np.abs(2 * values - sums) < _SUM_TOLERANCE * np.abs(values)).sum(axis=1)
            is_sum = (n_agreeing > 1) & (2 * n_agreeing > (values != 0).sum(axis=1))
            is_sum[: max(0, 2 - self._n_rows)] = False  # A section has at least two rows.
            if is_sum.any():
                start += int(is_sum.argmax()) + 1
                self.candidates.append(int(block.rows[start - 1]))
                self._sums, self._n_rows = np.zeros(len(self._columns)), 0
            else:
                start += len(values)
                self._sums, self._n_rows = sums[-1], self._n_rows + len(values)

    def rows(self) -> list[int]:
        """Small counts add up by chance now and then, but not section after section to the table's end."""
        return self.candidates if len(self.candidates) > 1 and self._n_rows <= MIN_OTHER_ROWS else []


class RowCollector:
    """It takes each block of a pass in turn. `label_columns` may name a row, and the likeliest comes first."""

    def __init__(self, columns: Indices, label_columns: Sequence[int], reads_labels: bool) -> None:
        self.columns, self.label_columns = columns[:MAX_COMPARED_COLUMNS], label_columns
        self.reads_labels, self.has_text = reads_labels, False
        self.mentions: list[Mention] = []
        self.top: list[CellBlock] = []
        self.foot: list[CellBlock] = []
        self.totals: Floats = np.zeros((2, len(self.columns)))  # These leave out the mentions.
        self.section_sums = _SectionSums(self.columns)
        self.n_rows = 0
        self._searched = list(label_columns) if reads_labels else []
        self._n_mentions = Counter[int]()

    def add(self, block: CellBlock) -> list[Mention]:
        """Return the mentions in this block."""
        if self.n_rows < SAMPLE_ROWS:
            self.top.append(block.part(slice(SAMPLE_ROWS - self.n_rows)))
        last_rows = block.part(slice(-SAMPLE_ROWS, None))
        self.foot = [last_rows] if len(block) >= SAMPLE_ROWS else [*self.foot[-SAMPLE_ROWS:], last_rows]
        self.n_rows += len(block)
        if self.reads_labels:
            self.section_sums.add(block)
        self.has_text |= not set(self.label_columns).isdisjoint(block.non_plain_columns.tolist())
        start, n_before = 0, len(self.mentions)
        for index, label in sorted(self._find_mentions(block).items()):
            if label.column in self._searched:
                self._add_totals(block.part(slice(start, index)))
                start = index + 1
                self._add_mention(block, index, label)
        self._add_totals(block.part(slice(start, None)) if start else block)
        return self.mentions[n_before:]

    def _find_mentions(self, block: CellBlock) -> dict[int, RowLabel]:
        labels: dict[int, RowLabel] = {}
        for column in reversed(self._searched) if self.has_text else ():
            if (block.types[:, column] == ct.TEXT).any():
                indices = np.flatnonzero(block.search(column, words.SUMMARY_HINTS))
                texts = block.cells.column_texts(column, block.at[indices]) if len(indices) else []
                matching = set(filter(words.mentions_summary, set(texts)))
                pairs = zip(indices.tolist(), texts, strict=True)
                labels |= {index: RowLabel(text, column) for index, text in pairs if text in matching}
        return labels

    def _add_totals(self, block: CellBlock) -> None:
        self.totals = self.totals + np.array(block.totals, float)[:, self.columns]

    def _add_mention(self, block: CellBlock, index: int, label: RowLabel) -> None:
        is_own_label = label.column == self.label_columns[0] or block.types[index, self.label_columns[0]] in ct.GAPS
        values = block.values[index, self.columns]
        self.mentions.append(Mention(int(block.rows[index]), label, is_own_label, values, self.totals))
        self._n_mentions[label.column] += 1
        if self._n_mentions[label.column] == _MAX_MENTIONS:
            subtotals = _find_subtotals(_Rows(self, np.ones(len(self.columns), bool)))
            if not any(mention.label.column == label.column for mention in subtotals):
                self._searched.remove(label.column)


class _Rows:
    """The collected rows, in the columns that hold measurements. Rows go by their numbers in the sheet."""

    def __init__(self, collector: RowCollector, is_measured: Mask) -> None:
        self.collector, self.is_measured = collector, is_measured
        self.mentions = {mention.row: mention for mention in collector.mentions}
        blocks = [*collector.top, *collector.foot]
        sampled = [row for block in blocks for row in block.rows.tolist()]
        self.sampled = sorted(set(sampled))
        self.top, self.foot = self.sampled[:EDGE_ROWS], self.sampled[-EDGE_ROWS:]
        self._indices = {row: index for index, row in enumerate([*sampled, *self.mentions])}
        parts = [block.values[:, collector.columns] for block in blocks]
        parts += [mention.values[None] for mention in collector.mentions]
        self._values: Floats = np.concatenate(parts)[:, is_measured]
        self._totals: Floats = collector.totals[:, is_measured]
        if self.mentions:
            self._totals = self._totals + _totals(self.matrix(self.mentions)).sum(axis=0)

    def values(self, row: int) -> Floats:
        return np.asarray(self._values[self._indices[row]])

    def matrix(self, rows: Iterable[int]) -> Floats:
        return self._values[[self._indices[row] for row in rows]]

    def totals_without(self, rows: set[int]) -> Floats:
        return self._totals - np.asarray(_totals(self.matrix(rows)).sum(axis=0), float) if rows else self._totals

    def sample_without(self, rows: Iterable[int]) -> Floats:
        return self.matrix(sorted(set(self.sampled).difference(rows)))

    @cached_property
    def labels(self) -> dict[int, RowLabel]:
        """Those of the edges and the mentions. Where a row's own cell is empty, a word in another stands for it."""
        labels, (first, *others) = {}, self.collector.label_columns
        for block in (*self.collector.top, *self.collector.foot):
            block = block.take(np.isin(block.rows, [*self.top, *self.foot]))
            for index, text in enumerate(block.column_texts(first) if len(block) else ()):
                column = first if text else next((c for c in others if block.types[index, c] == ct.TEXT), first)
                labels[int(block.rows[index])] = RowLabel(text or block.text(index, column), column)
        return {row: mention.label for row, mention in self.mentions.items()} | labels

    def shares_a_class(self, row: int, others: Sequence[int]) -> bool:
        """Tell whether one of the row's texts also stands in some of the other rows, though not in all of them."""
        for texts in self._texts:
            of_others = {texts[other] for other in others if other in texts}
            if texts.get(row) in of_others and len(of_others) > 1:
                return True
        return False

    @cached_property
    def _texts(self) -> list[dict[int, str]]:
        """The sampled rows' cells of text, in each column that may name a row."""
        blocks = [*self.collector.top, *self.collector.foot]
        return [
            {
                row: text
                for part in (block.take(block.types[:, column] == ct.TEXT) for block in blocks)
                for row, text in zip(part.rows.tolist(), part.column_texts(column) if len(part) else (), strict=True)
            }
            for column in self.collector.label_columns
        ]


class _Agreement:
    """It shows in which columns each row is the sum or the mean of its totals, to the rounding that it shows."""

    def __init__(self, values: Floats, totals: Floats, sample: Floats) -> None:
        sums, counts = totals[:, 0], totals[:, 1]
        sizes, units = np.abs(values), _last_digit_units(values)
        self.is_comparable = (counts > 0) & (values == values) & ((values != 0) | (sums != 0))
        sum_tolerance = np.fmin(0.01 * sizes, units * np.sqrt(counts) + 1e-11 * sizes)
        self.is_sum = self.is_comparable & (np.abs(values - sums) <= sum_tolerance)
        # The total of a single row must repeat all of it.
        self.is_sum &= (counts > 1) | (self.is_sum == self.is_comparable).all(axis=1, keepdims=True)
        mean_tolerance = np.fmin(0.05 * sizes, 0.51 * units)
        self.is_mean = self.is_comparable & (counts > 1) & (np.abs(values - ratio(sums, counts)) <= mean_tolerance)
        # Agreement says little in a column of few possible values, and much if no ordinary row is nearly as large.
        towers = sizes > 1.5 * np.nan_to_num(np.abs(sample)).max(axis=0, initial=0)
        self._chances = ratio(units, _sd(sample), 1).clip(max=1) * np.where(towers & self.is_sum, 1e-3, 1)

    def chance(self, agrees: Mask) -> Floats:
        return np.asarray(np.where(agrees, self._chances, 1).prod(axis=1))


def _last_digit_units(values: Floats) -> Floats:
    """Return the unit of each value's last digit, such as 0.01 for 3.25."""
    units = np.full(values.shape, 1e-9)
    for decimals in range(8, -1, -1):
        units[values.round(decimals) == values] = 10.0**-decimals
    return units


def _sd(values: Floats) -> Floats:
    sums, counts = _totals(values).sum(axis=0)
    return np.sqrt(ratio(np.nansum((values - ratio(sums, counts)) ** 2, axis=0), np.maximum(counts - 1, 0)))


def _find_subtotals(rows: _Rows) -> Iterator[Mention]:
    """Find `East total`, which sums the section above it, the section below it or all rows, in several columns.

    A footnote or a firm may hold a summary word too. So the sections are cut by all mentions, and by each column's.
    """
    mentions = list(rows.mentions.values())
    values, sample = rows.matrix(rows.mentions), rows.sample_without(rows.mentions)
    may_be_mean = np.array([words.mentions_mean(mention.label.text) for mention in mentions], bool)
    columns = np.array([mention.label.column for mention in mentions])
    totals_above = np.array([mention.totals_above[:, rows.is_measured] for mention in mentions])
    cuts = [columns == column for column in set(columns.tolist())]
    for is_cut in cuts if len(cuts) < 2 else [*cuts, columns == columns]:
        data_so_far = (_totals(values) * ~is_cut[:, None, None]).cumsum(axis=0)
        all_data = rows.collector.totals[:, rows.is_measured] + data_so_far[-1]
        sections = np.diff([0 * all_data, *(totals_above + data_so_far)[is_cut], all_data], axis=0)
        for totals in (sections[:-1], sections[1:], np.broadcast_to(all_data, sections[1:].shape)):
            agreement = _Agreement(values[is_cut], totals, sample)
            is_sum = (agreement.is_sum.sum(axis=1) > 1) & (agreement.chance(agreement.is_sum) < MAX_CHANCE_IF_NAMED)
            is_mean = may_be_mean[is_cut] & (2 * agreement.is_mean.sum(axis=1) > agreement.is_comparable.sum(axis=1))
            is_mean &= agreement.chance(agreement.is_mean) < MAX_CHANCE_IF_NAMED
            yield from (mentions[index] for index in np.flatnonzero(is_cut)[is_sum | is_mean])


def _find_exact_summary(rows: _Rows, summaries: set[int]) -> int | None:
    """Find a row that is the sum or the mean in every column: of all the others on top, or of all above at the foot."""
    foot = [row for row in rows.foot if row not in summaries]
    if not (first := [row for row in rows.top if row not in summaries][:1]):
        return None
    candidates = [*foot, *first]
    values = rows.matrix(candidates)
    own = _totals(values)
    totals = rows.totals_without(summaries) - np.concatenate([own[-2::-1].cumsum(axis=0)[::-1], own[-1:]])
    # This rough test is all that most tables need.
    distances = np.fmin(np.abs(values - totals[:, 0]), np.abs(values - ratio(totals[:, 0], totals[:, 1])))
    for index in np.flatnonzero(~(distances > 0.05 * np.abs(values)).any(axis=1)).tolist():
        left_aside = foot[index:] or first
        if rows.collector.n_rows - len(summaries) - len(left_aside) < max(MIN_OTHER_ROWS, len(left_aside)):
            continue
        sample = rows.sample_without({*summaries, *left_aside})
        agreement = _Agreement(values[[index]], totals[[index]], sample)
        agrees = agreement.is_sum | agreement.is_mean
        # The centre point of a designed experiment is the mean of its other runs.
        is_design = all(len(set(column)) <= _MAX_DESIGN_LEVELS < len(column) for column in sample.T.tolist())
        agrees_everywhere = (agrees == agreement.is_comparable).all() and agrees.sum() > 1
        is_beyond_chance = agreement.chance(agrees)[0] < MAX_CHANCE_IF_UNNAMED
        if agrees_everywhere and is_beyond_chance and (agreement.is_sum.any() or not is_design):
            return int(candidates[index])
    return None


def _could_be(statistic: str, values: Floats, totals: Floats, sample: Floats, is_outermost: bool) -> bool:
    """Tell whether the values could be this statistic of the other rows, of which `sample` may be only a part."""
    (sums, counts), (low, high, _), sd = totals, Extent.of(sample), _sd(sample)
    is_known = (values == values) & (counts > 0)
    is_within = (low <= values) & (values <= high) & is_outermost  # It could then be a weighted average.
    is_sum = _reaches_sum(values, sums, high) | (np.abs(values - sums) <= 0.01 * np.abs(sums))
    is_partial = len(sample) < counts.max()
    spreads = {"sd": sd, "se": ratio(sd, np.sqrt(counts)), "variance": sd**2}
    tolerance = 0.3 if is_partial else 0.1  # This allows for the sample, and for a divisor of n or n − 1.
    share = MOST_COLUMNS
    if statistic == "sum":
        fits, share = is_sum, 0.5  # Ratios do not add up.
    elif statistic == "whole":
        fits = is_sum | is_within
    elif statistic in ("mean", "quantile"):
        fits = is_within
    elif statistic == "min":
        fits = values <= low if is_partial else values == low
    elif statistic == "max":
        fits = values >= high if is_partial else values == high
    elif statistic == "range":
        fits = values >= high - low if is_partial else np.isclose(values, high - low, rtol=0.01)
    elif statistic == "count":
        fits = values == counts
    elif statistic == "cv":
        cv = np.abs(ratio(sd * counts, sums))
        fits = np.isclose(np.abs(values), [cv, 100 * cv], rtol=tolerance).any(axis=0)
    elif statistic in spreads:
        fits = np.isclose(values, spreads[statistic], rtol=tolerance, atol=0)
    else:
        return False
    return bool(is_known.any() and fits[is_known].mean() >= share)


def _reaches_sum(values: Floats, sums: Floats, high: Floats) -> Mask:
    """A total may pass the sum of the rows that are shown, but it never lies within their range."""
    return (values >= MIN_SHARE_OF_A_SUM * sums) & (values > high) & (sums > high)


def _guess_by_labels(rows: _Rows, summaries: set[int]) -> Iterator[tuple[int, Guess]]:
    """Judge each row at the top or the foot whose whole label names a statistic."""
    edges = [row for row in dict.fromkeys([*rows.top, *rows.foot]) if row not in summaries]
    named = {row: statistic for row in edges if (statistic := words.statistic_named(rows.labels[row].text))}
    left_aside = summaries | named.keys()
    if not named or rows.collector.n_rows - len(left_aside) < 2:
        return
    totals, sample = rows.totals_without(left_aside), rows.sample_without(left_aside)
    data = [row for row in edges if row not in named and rows.labels[row].text]
    n_uses = Counter(label.text for row, label in rows.labels.items() if row not in summaries)
    for row, statistic in named.items():
        # A label that repeats is a category, such as the grade `Average`.
        is_outermost = not (data and data[0] < row < data[-1]) and n_uses[rows.labels[row].text] == 1
        by_values = _could_be(statistic, rows.values(row), totals, sample, is_outermost)
        # A pupil called Max has a class like the others. So may a total, but no ordinary row can pass for a sum.
        others = [other for other in rows.sampled if other != row and named.get(other, statistic) == statistic]
        is_one_of_them = by_values and statistic not in ("sum", "whole") and rows.shares_a_class(row, others)
        by_name = (is_outermost or by_values) and not is_one_of_them
        yield row, Guess(Role.SUMMARY, by_name=by_name, by_values=by_values)


def _guess_by_position(rows: _Rows, summaries: set[int]) -> Iterator[tuple[int, Guess]]:
    """Doubt a first or last row that rivals all the others together, and the few rows under the table's own summary."""
    data = [row for row in rows.sampled if row not in summaries]
    for row in data[:1] + data[-1:] if len(data) > 2 * MIN_OTHER_ROWS else ():
        values = rows.values(row)
        sums = rows.totals_without(summaries)[0] - values
        if np.count_nonzero(values >= MIN_SHARE_OF_A_SUM * sums) >= MOST_COLUMNS * len(values):
            reaches = _reaches_sum(values, sums, Extent.of(rows.sample_without({*summaries, row})).high)
            yield row, Guess(Role.SUMMARY, by_values=bool(reaches.mean() >= MOST_COLUMNS))
    # A label that repeats closes a section, and more data may follow it.
    last_rows = {rows.labels[row].text: row for row in rows.foot if row in summaries}
    if closing := [row for text, row in last_rows.items() if not _is_section_label(text)]:
        below = [row for row in data if row > min(closing)]
        if len(below) <= MIN_OTHER_ROWS:
            yield from ((row, Guess(Role.SUMMARY, by_values=True)) for row in below)


def _is_section_label(text: str) -> bool:
    return words.mentions_summary(text) and not words.statistic_named(text)


def decide_rows(collector: RowCollector, is_measured: Mask) -> tuple[dict[int, RowLabel], dict[int, RowLabel]]:
    """Return the rows that are left out, and those that stay in but are marked."""
    if collector.n_rows < MIN_OTHER_ROWS or not is_measured.any():
        return {}, {}
    rows = _Rows(collector, is_measured)
    guesses: defaultdict[int, list[Guess]] = defaultdict(list)

    def add(new_guesses: Iterable[tuple[int, Guess]]) -> set[int]:
        """Take in these guesses and then any exact summaries that they uncover. Return all summaries so far."""
        for row, guess in new_guesses:
            guesses[row].append(guess)
        summaries = {row for row in guesses if decide(guesses[row]).role == Role.SUMMARY}
        while (exact := _find_exact_summary(rows, summaries)) is not None:
            guesses[exact].append(Guess(Role.SUMMARY, is_certain=True))
            summaries.add(exact)
        return summaries

    subtotals = {mention.row for mention in _find_subtotals(rows)} if rows.mentions else set()
    summaries = add(
        (row, Guess(Role.SUMMARY, by_name=True, by_values=row in subtotals))
        for row, mention in rows.mentions.items()
        if mention.is_own_label or row in subtotals
    )
    if collector.reads_labels:
        if collector.has_text and (by_labels := list(_guess_by_labels(rows, summaries))):
            summaries = add(by_labels)
        for row, guess in _guess_by_position(rows, summaries):
            guesses[row].append(guess)
    doubtful = [row for row in sorted(guesses) if decide(guesses[row]).doubt]
    if len(doubtful) > max(MIN_OTHER_ROWS, collector.n_rows / 4):  # Such labels are then the table's own categories.
        doubtful = []
    marked = {row: rows.labels[row] for row in doubtful}
    for row in set(collector.section_sums.rows()) - summaries - marked.keys():
        marked[row] = RowLabel("", collector.label_columns[0])
    return {row: rows.labels[row] for row in sorted(summaries)}, dict(sorted(marked.items()))
