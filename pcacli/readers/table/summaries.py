"""Which of the candidates are totals, means or other summaries of the table's rows."""

from __future__ import annotations

from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from pcacli.arrays import Floats, Indices, Mask
from pcacli.readers.sheet import cell_types as ct
from pcacli.readers.sheet.block import CellBlock
from pcacli.readers.table import summary_words as words
from pcacli.readers.table.agreement import Agreement, Matches, Totals, agreements, matches, spread
from pcacli.readers.table.candidates import UNLIKELY, Candidates, ordinary_rows, subtotals

LONGEST_FOOT = 12  # rows of statistics, at either end
_FEWEST_ROWS = 3  # that a row with no summary word can total
_MOST_LEVELS = 5  # of a designed factor
_MOST = 0.75  # of the columns


class Summary(NamedTuple):
    """What a summary row is called, and in which column."""

    text: str
    column: int


class _Row(NamedTuple):
    number: int
    name: Summary
    is_label: bool  # False if it has a name of its own besides


class _End:
    """Some rows at one end of the table. Their texts are read only if their numbers or their column call for it."""

    def __init__(self, table: _Table, blocks: list[CellBlock], span: slice) -> None:
        self.table, self.blocks, self.span = table, blocks, span
        self.numbers: list[int] = [row for block in blocks for row in block.rows.tolist()][span]
        values = blocks[0].values[span] if len(blocks) == 1 else np.vstack([each.values for each in blocks])[span]
        self.values = values[:, table.columns]

    @cached_property
    def rows(self) -> list[_Row]:
        naming, worded = self.table.found.naming, self.table.worded
        names = [name for block in self.blocks for name in _names(block, naming)][self.span]
        return [
            worded.get(number) or _Row(number, name, True) for number, name in zip(self.numbers, names, strict=True)
        ]


def _names(block: CellBlock, naming: list[int]) -> list[Summary]:
    """Each row's label. Where its own cell is empty, a word in another column stands for it."""
    found = [Summary(text, naming[0]) for text in block.down(naming[0])]
    for column in naming[1:]:
        for row in np.flatnonzero(block.types[:, column] == ct.TEXT).tolist():
            if not found[row].text:
                found[row] = Summary(block.text(row, column), column)
    return found


class _Table:
    """The candidates, in the columns that are measurements."""

    def __init__(self, found: Candidates, measured: Mask) -> None:
        self.found, self.measured = found, measured
        self.has_text = any(set(found.naming).intersection(each.odd.tolist()) for each in (*found.top, *found.foot))
        self.columns = found.columns[measured]
        self.worded = {
            each.row: _Row(each.row, Summary(each.text, each.column), each.is_label) for each in found.worded
        }
        self.top, self.foot = (
            _End(self, found.top, slice(LONGEST_FOOT)),
            _End(self, found.foot, slice(-LONGEST_FOOT, None)),
        )
        self.summaries: dict[int, Summary] = {}

    @cached_property
    def _ordinary(self) -> tuple[Indices, Floats]:
        rows, values = ordinary_rows(self.found)
        return rows, values[:, self.measured]

    def ordinary(self, but: int, before: float = np.inf) -> Floats:
        rows, values = self._ordinary
        return values[[row != but and row < before and row not in self.summaries for row in rows.tolist()]]

    def data_totals(self, without: set[int]) -> Totals:
        """Of every row but the summaries so far, and these."""
        sums, counts = (each[self.measured] for each in self.found.totals)
        left_out = without | self.summaries.keys()
        changes = [(1, each.values[self.measured]) for each in self.found.worded if each.row not in left_out]
        if unworded := left_out - self.worded.keys():
            ends = {
                row: values
                for end in (self.top, self.foot)
                for row, values in zip(end.numbers, end.values, strict=True)
            }
            changes += [(-1, ends[row]) for row in unworded if row in ends]
        for sign, values in changes:
            sums, counts = sums + sign * np.nan_to_num(values), counts + sign * ~np.isnan(values)
        return Totals(sums, counts)

    def add(self, rows: list[_Row]) -> None:
        self.summaries |= {row.number: row.name for row in rows}


def judge(found: Candidates, measured: Mask, by_words: bool) -> dict[int, Summary]:
    """By row. `measured` marks the columns that are no keys. New rows are not judged `by_words`."""
    if found.rows < _FEWEST_ROWS or not measured.any():
        return {}
    table = _Table(found, measured)
    table.add([table.worded[each.row] for each in subtotals(found, measured)])
    if table.has_text:
        table.add(_named_run(table, table.top, by_words))
        table.add(_named_foot(table, by_words))
    table.add(_foot_by_numbers(table))
    table.add(_others_by_numbers(table))
    return table.summaries if found.rows - len(table.summaries) > 1 else {}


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


def _foot_by_numbers(table: _Table) -> list[_Row]:
    """A row that totals all above it, with the few beneath: those are statistics too, whatever their names."""
    foot = table.foot
    is_data = np.array([number not in table.summaries for number in foot.numbers])[:, None] & (
        foot.values == foot.values
    )
    from_here = (np.cumsum(each[::-1], axis=0)[::-1] for each in (np.where(is_data, foot.values, 0), is_data))
    matched = matches(
        foot.values,
        Totals(*(all_rows - some for all_rows, some in zip(table.data_totals(set()), from_here, strict=True))),
    )
    for place in matched.may_agree():
        beneath = len(foot.numbers) - place - 1
        above = table.found.rows - beneath - 1
        if above >= max(_FEWEST_ROWS, beneath + 1) and _totals_the_rest(
            table, foot, matched, place, foot.numbers[place]
        ):
            is_a_subtotal = any(row.name.text == foot.rows[place].name.text != "" for row in foot.rows[place + 1 :])
            if not (is_a_subtotal or is_in_sections(table, foot.rows[place])):
                return foot.rows[place:]
    return []


def is_in_sections(table: _Table, row: _Row) -> bool:
    """`East subtotal` totals the rows above it, and the West's follow."""
    return row.number != table.foot.numbers[-1] and row.number in table.worded and not words.closes(row.name.text)


def _others_by_numbers(table: _Table) -> list[_Row]:
    found = []
    for end in (table.top, *(_End(table, [block], slice(None)) for block in table.found.tallest)):
        sums, counts = table.data_totals(set())
        known = end.values == end.values
        matched = matches(end.values, Totals(sums - np.where(known, end.values, 0), counts - known))
        for place in matched.may_agree() if table.found.rows - len(table.summaries) > _FEWEST_ROWS else ():
            is_first = all(number in table.summaries for number in end.numbers[:place]) and end is table.top
            if (is_first or matched.sums[place].any()) and _totals_the_rest(table, end, matched, place, np.inf):
                found.append(end.rows[place])
    return found


def _totals_the_rest(table: _Table, end: _End, matched: Matches, place: int, before: float) -> bool:
    if 2 * (matched.sums[place] | matched.means[place]).sum() <= matched.comparable[place].sum():
        return False
    ordinary = table.ordinary(end.numbers[place], before)
    sums, means, either = agreements(matched, place, ordinary)
    if table.has_text and has_no_name_of_its_own(end.rows[place]):
        return any(each.in_most and each.chance < UNLIKELY for each in (sums, means))
    if is_a_centre_point(matched, place, ordinary):
        return False
    return agrees_in_every_column(either) or sums_all_but_ratios(sums, matched, place, ordinary)


def has_no_name_of_its_own(row: _Row) -> bool:
    """`, 6509.3, 6083.4` or `Total`, which need agree only in most columns."""
    return not row.name.text or words.says_so(row.name.text)


def agrees_in_every_column(agreement: Agreement) -> bool:
    """`All` or `Итого`, whose numbers are the others' sums or means."""
    return agreement.in_all and agreement.chance < UNLIKELY**2


def sums_all_but_ratios(sums: Agreement, matched: Matches, place: int, ordinary: Floats) -> bool:
    """`China`, which sums its provinces' people and output, and lies among them in output a head."""
    values = matched.values[place]
    is_among_them = (values >= np.fmin.reduce(ordinary, initial=np.nan)) & (
        values <= np.fmax.reduce(ordinary, initial=np.nan)
    )
    fits = matched.sums[place] | is_among_them | ~matched.comparable[place]
    return sums.in_most and sums.chance < UNLIKELY**3 and bool(fits.all())


def is_a_centre_point(matched: Matches, place: int, ordinary: Floats) -> bool:
    """`150, 60, 2.5`, the means of a designed experiment's few levels, and one of its runs."""
    return not matched.sums[place].any() and all(len(set(column)) <= _MOST_LEVELS for column in ordinary.T.tolist())
