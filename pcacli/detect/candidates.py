"""The rows that may be totals or other summaries, gathered as a pass goes by so that they can be judged after it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from pcacli.arrays import Floats, Indices, Mask
from pcacli.detect import summary_words
from pcacli.detect.agreement import Totals, matches
from pcacli.detect.layout import SHOWN_BY, Layout
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.block import CellBlock

UNLIKELY = 1e-3  # a chance agreement
ORDINARY_ROWS = 50  # at each end, that show what is ordinary
HELD_ROWS = 5000  # among which subtotals and statistics are known by their numbers alone
COMPARED_COLUMNS = 64  # are enough to put an agreement beyond chance
_SEARCHED_COLUMNS = 20
_ORDINARY_AFTER = 20  # rows that total nothing, from which a column's summary words are just its values
_SOME_COLUMNS = 0.02


class Worded(NamedTuple):
    """A row with a summary word in it."""

    row: int
    column: int
    text: str
    is_label: bool  # whether the row has no other name
    values: Floats
    before: Totals  # of the rows above it that have no such word


class Candidates(NamedTuple):
    """Values and totals are those of `columns`."""

    columns: Indices
    naming: list[int]  # the columns that may name a row, with the label's first
    worded: list[Worded]
    held: list[CellBlock]  # the first rows, which are all that most tables have
    top: list[CellBlock]  # the first few
    foot: list[CellBlock]  # the last
    tallest: list[CellBlock]  # the rows with the greatest values in some columns
    totals: Totals  # of all the rows that have no summary word
    rows: int
    has_text: bool  # whether a column that may name a row holds anything but numbers


class Gathering:
    """Takes each block of a pass in turn."""

    def __init__(self, layout: Layout, head: CellBlock, labels: Sequence[int]) -> None:
        self.columns = layout.values[:COMPARED_COLUMNS]
        words: list[int] = layout.words[:_SEARCHED_COLUMNS].tolist()
        self.has_labels = layout.key is not None
        label = labels or (_likely_label(words, head, layout.first_row) if self.has_labels else [])
        self.naming = list(dict.fromkeys([*label, int(layout.columns[0]), *words]))
        self._searched, self._has_text = set(self.naming), False
        self._worded: list[Worded] = []
        self._seen = Counter[int]()
        self._held: list[CellBlock] = []
        self._top: list[CellBlock] = []
        self._foot: list[CellBlock] = []
        self._tallest: dict[int, tuple[float, CellBlock]] = {}
        self._totals, self._rows = Totals(np.zeros(len(self.columns)), np.zeros(len(self.columns))), 0

    def found(self) -> Candidates:
        tallest = [block for _, block in self._tallest.values()]
        return Candidates(
            self.columns,
            self.naming,
            self._worded,
            self._held,
            self._top,
            self._foot,
            tallest,
            self._totals,
            self._rows,
            self._has_text,
        )

    def add(self, block: CellBlock) -> list[Worded]:
        """The rows of this block that have a summary word."""
        if self._rows < HELD_ROWS:
            self._held.append(block.part(slice(HELD_ROWS - self._rows)))
        if self._rows < ORDINARY_ROWS:
            self._top.append(block if len(block) <= ORDINARY_ROWS else block.part(slice(ORDINARY_ROWS - self._rows)))
        last = block if len(block) <= ORDINARY_ROWS else block.part(slice(-ORDINARY_ROWS, None))
        self._foot = [last] if len(block) >= ORDINARY_ROWS else [*self._foot[-ORDINARY_ROWS:], last]
        self._rows += len(block)
        self._has_text |= not set(self.naming).isdisjoint(block.odd.tolist())
        if self.has_labels:
            self._add_tallest(block)
        start, before = 0, len(self._worded)
        for row, (column, text) in sorted(self._mentions(block).items()) if self._has_text else ():
            if column in self._searched:
                self._add(block.part(slice(start, row)))
                start = row + 1
                is_label = self._is_label(block, row, column)
                self._note(
                    Worded(int(block.rows[row]), column, text, is_label, block.values[row, self.columns], self._totals)
                )
        self._add(block.part(slice(start, None)) if start else block)
        return self._worded[before:]

    def _mentions(self, block: CellBlock) -> dict[int, tuple[int, str]]:
        found: dict[int, tuple[int, str]] = {}
        for column in reversed([each for each in self.naming if each in self._searched and each in block.odd]):
            if (block.types[:, column] == ct.TEXT).any():
                rows = np.flatnonzero(block.search(column, summary_words.HINTS))
                texts = block.cells.down(column, block.at[rows]) if len(rows) else []
                worded = set(filter(summary_words.mentions, set(texts)))
                found |= {row: (column, text) for row, text in zip(rows.tolist(), texts, strict=True) if text in worded}
        return found

    def _is_label(self, block: CellBlock, row: int, column: int) -> bool:
        return column == self.naming[0] or block.types[row, self.naming[0]] in ct.GAPS

    def _note(self, worded: Worded) -> None:
        self._worded.append(worded)
        self._seen[worded.column] += 1
        if self._seen[worded.column] == _ORDINARY_AFTER:
            found = self.found()
            if not any(each.column == worded.column for each in subtotals(found, np.ones(len(self.columns), bool))):
                self._searched.remove(worded.column)

    def _add(self, block: CellBlock) -> None:
        sums, counts = block.totals
        self._totals = Totals(self._totals.sums + sums[self.columns], self._totals.counts + counts[self.columns])

    def _add_tallest(self, block: CellBlock) -> None:
        """A total towers in every column, so a few will do, of which some may be keys."""
        for column in {*self.columns[len(self.columns) // 2 :][:1].tolist(), *self.columns[-1:].tolist()}:
            high = float(block.extent.high[column])
            if high > self._tallest.get(column, (0.0,))[0]:
                row = int(np.argmax(block.values[:, column] == high))
                self._tallest[column] = high, block.part(slice(row, row + 1))


def _likely_label(columns: list[int], head: CellBlock, first_row: int) -> list[int]:
    if len(columns) < 2:
        return columns
    top = head.part(slice(int(head.rows.searchsorted(first_row)), None)).part(slice(SHOWN_BY))
    return [max(columns, key=lambda column: len({*top.down(column)} - {""}))]


def ordinary_rows(found: Candidates) -> tuple[Indices, Floats]:
    """The numbers and values of the rows at the two ends that have no summary word."""
    blocks = [*found.top, *found.foot]
    rows = np.concatenate([block.rows for block in blocks])
    values = np.vstack([block.values[:, found.columns] for block in blocks])
    worded = {each.row for each in found.worded}
    places = list({row: place for place, row in enumerate(rows.tolist()) if row not in worded}.values())
    return rows[places], values[places]


def subtotals(found: Candidates, measured: Mask) -> list[Worded]:
    """`East total`, which sums or averages the rows above it, the rows below it, or all rows.

    A footnote or a firm may have such a word too, so several guesses are tried at which rows part the sections.
    """
    if not found.worded:
        return []
    summing: dict[int, Worded] = {}
    guesses = [found.worded, [each for each in found.worded if summary_words.says_so(each.text)]]
    guesses += [[each for each in found.worded if each.column == column] for column in found.naming]
    for rows in {frozenset(each.row for each in guess) for guess in guesses if guess}:
        summing |= {each.row: each for each in _summing(found, rows, measured)}
    return [summing[row] for row in sorted(summing)]


def _summing(found: Candidates, parting: frozenset[int], measured: Mask) -> Iterator[Worded]:
    """Ratios do not add up, so a total need agree only in some columns."""
    values = np.array([each.values for each in found.worded])
    parts = np.array([each.row in parting for each in found.worded])
    is_data = ~parts[:, None] & ~np.isnan(values)
    of_data = np.cumsum(np.stack([np.where(is_data, values, 0), is_data], axis=1), axis=0)
    before = (np.array([each.before for each in found.worded]) + of_data)[parts]
    edges = np.array([np.zeros_like(found.totals), *before, found.totals + of_data[-1]])[..., measured]
    rows, between = list(compress(found.worded, parts)), np.diff(edges, axis=0)
    ordinary = ordinary_rows(found)[1][:, measured]
    for totals in (between[:-1], between[1:], edges[-1:].repeat(len(rows), axis=0)):
        for match in matches(values[parts][:, measured], Totals(totals[:, 0], totals[:, 1]), _SOME_COLUMNS):
            sums, means, _ = match.agreements(ordinary)
            is_mean = means.in_most and means.chance < UNLIKELY and summary_words.is_mean(rows[match.place].text)
            if is_mean or (sums.columns > _SOME_COLUMNS * sums.out_of and sums.chance < UNLIKELY):
                yield rows[match.place]
