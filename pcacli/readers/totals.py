"""Total, mean and other summary rows.

A row that looks like one is held out as it streams past, and judged when the whole table has been seen.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from pcacli.arrays import Floats
from pcacli.options import LAST_ROW
from pcacli.readers import summary_words as words
from pcacli.readers.agreement import spread, with_sums_and_means
from pcacli.readers.block import Block, as_slice, filled
from pcacli.readers.cells import TEXT
from pcacli.readers.layout import Layout

_ORDINARY_AFTER = 20  # times in a column, from which a word such as "Average" is one of its values
_UNLIKELY = 1e-3  # a chance agreement
_NEARBY = 50  # rows that show what is ordinary
_LONGEST_FOOT = 8  # rows of further statistics under a total or mean


class _Suspect(NamedTuple):
    row: int
    column: int
    text: str  # empty for a row without a label
    values: Floats
    place: int  # how many ordinary rows come before it
    tally: Floats  # their sums and counts, by column
    others: Floats  # some ordinary rows nearby
    has_own_label: bool  # besides the text, as when "Average" is its rating


class Totals:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.found: dict[int, str] = {}
        self._ordinary_rows: set[int] = set()
        self._ordinary_columns: set[int] = set()
        self._foot = LAST_ROW  # from this row on, all is summary
        self._suspects: list[_Suspect] = []
        self._tally = np.zeros((2, len(layout.values)))
        self._count = 0

    def without(self, blocks: Iterable[Block]) -> Iterator[Block]:
        self._suspects, self._tally, self._count = [], np.zeros_like(self._tally), 0
        recent = self._tally[:0]
        for block in blocks:
            values, texts = block.values[:, as_slice(self.layout.values)], self._mentions(block)
            ordinary = np.ones(len(block), bool)
            ordinary[list(texts)] = False
            earlier, recent = recent, _last(recent, values[np.flatnonzero(ordinary)[-_NEARBY:]] if texts else values)
            start = 0
            for row in sorted({*texts, *self._unlabelled_foot(block)}):
                self._add(values[start:row])
                start = row
                column, text = texts.get(row, (-1, ""))
                key = self.layout.key
                labelled = key not in (None, column) and bool(filled(block.kinds[row, key]))
                held = int(block.rows[row]), column, text, values[row].copy(), self._count, self._tally
                others = recent if row in texts else _last(earlier, values[:row])
                if row in texts or self._sums_all(values[row], others):
                    self._suspects.append(_Suspect(*held, others.copy(), labelled))
                    ordinary[row], start = False, row + 1
            self._add(values[start:], None if start else block.extent.sums[self.layout.values])
            if ordinary.any():
                yield block.take(ordinary)

    def settle(self, whole: bool) -> bool:
        """Judge the rows held out, and say whether all was right. `whole` is False after the head alone."""
        summing = self._summing()
        inside = [s for s in self._suspects if 0 < s.place < self._count and s.row not in summing]
        ordinary = {(suspect.column, suspect.text) for suspect in inside}
        self._ordinary_columns |= {c for c, n in Counter(s.column for s in inside).items() if n > _ORDINARY_AFTER}
        # A table has one mean, so a label that stands at its ends with different numbers is a category.
        ends = {(s.column, s.text, s.values.tobytes()) for s in self._suspects if s.place in (0, self._count)}
        ordinary |= {label for label, times in Counter(each[:2] for each in ends).items() if times > 1 and label[1]}
        self.found, run = {}, -1
        for suspect in self._suspects:
            text, at_an_end = suspect.text, self._count > 1 and suspect.place in (0, self._count)
            if suspect.place == run:  # it follows another summary row
                says_so = not text or words.says_so(text) or words.is_statistic(text)
            else:
                says_so = words.says_so(text) and _is_plausible(suspect) if text else suspect.place == self._count
            is_a_rating = suspect.has_own_label and text.lower() in ("average", "mean")
            is_a_value = is_a_rating or (suspect.column, text) in ordinary
            if (at_an_end and says_so and not is_a_value) or suspect.row in summing or suspect.row >= self._foot:
                self.found[suspect.row], run = text, suspect.place
        if whole and (foot := next((each.row for each in self._suspects if self._opens_the_foot(each)), 0)):
            self._foot = foot
            return False
        wrong = {suspect.row for suspect in self._suspects} - self.found.keys()
        if whole:
            self._ordinary_rows |= wrong
        return not wrong

    def _opens_the_foot(self, suspect: _Suspect) -> bool:
        """A total or mean of all above it, with a few rows beneath: those are statistics too, whatever their names."""
        if not 0 < self._count - suspect.place <= min(_LONGEST_FOOT, suspect.place - 1) or not words.closes(
            suspect.text
        ):
            return False
        agreements = with_sums_and_means(suspect.values, suspect.tally, suspect.others)
        more_totals = any(each.text == suspect.text and each.row > suspect.row for each in self._suspects)
        sure = any(each.in_most and each.chance < _UNLIKELY for each in agreements)
        return sure and suspect.row < self._foot and not more_totals

    def _summing(self) -> set[int]:
        """The suspects that sum or average the rows above them, the rows below them, or all rows."""
        edges = [np.zeros_like(self._tally), *(suspect.tally for suspect in self._suspects), self._tally]
        found = set()
        for place, suspect in enumerate(self._suspects):
            before, here, after = edges[place : place + 3]
            if not suspect.text or words.is_statistic(suspect.text):
                continue
            for tally in (here - before, after - here, self._tally):
                sums, means = with_sums_and_means(suspect.values, tally, suspect.others)
                # Ratios do not add up, so a total need agree only in some columns.
                totals = sums.columns > sums.out_of // 50 and sums.chance < _UNLIKELY
                if totals or (words.is_mean(suspect.text) and means.in_most and means.chance < _UNLIKELY):
                    found.add(suspect.row)
        return found

    def _unlabelled_foot(self, block: Block) -> list[int]:
        key, last = self.layout.key, range(len(block))[-_LONGEST_FOOT:]
        unlabelled = (row for row in last if key is None or not filled(block.kinds[row, key]))
        return [row for row in unlabelled if block.rows[row] not in self._ordinary_rows]

    def _sums_all(self, values: Floats, others: Floats) -> bool:
        """Whether a row without a label sums or averages every column, or most where the other rows have labels."""
        if self._count < 3:
            return False
        sums, means = agreements = with_sums_and_means(values, self._tally, others)
        if self.layout.key is not None:
            return any(each.in_most and each.chance < _UNLIKELY for each in agreements)
        # Here nothing but the numbers sets the row apart. Round ones at the centre are a designed experiment's.
        designed = bool((np.round(values, 1) == values).all())
        return any(each.in_all and each.chance < _UNLIKELY**2 for each in ([sums] if designed else [sums, means]))

    def _mentions(self, block: Block) -> dict[int, tuple[int, str]]:
        """By row, the column and text that may mark it as a summary."""
        found, columns, key = {}, self.layout.columns, self.layout.key
        for column in columns[np.any(block.kinds[:, as_slice(columns)] == TEXT, axis=0)][:20][::-1].tolist():
            if column in self._ordinary_columns or not len(rows := np.flatnonzero(block.search(column, *words.HINTS))):
                continue
            for row, text in zip(rows.tolist(), block.cells.down(column, block.at[rows]), strict=True):
                if block.rows[row] not in self._ordinary_rows and words.mentions(text):
                    found[row] = column, text
        for row in np.flatnonzero(block.rows >= self._foot).tolist():
            found.setdefault(row, (-1, "" if key is None else block.text(row, key)))
        return found

    def _add(self, values: Floats, sums: Floats | None = None) -> None:
        tally = np.stack([values.sum(axis=0) if sums is None else sums, np.full(values.shape[1], len(values))])
        if np.isnan(tally[0]).any():
            known = ~np.isnan(values)
            tally = np.stack([np.where(known, values, 0).sum(axis=0), np.count_nonzero(known, axis=0)])
        self._tally = self._tally + tally
        self._count += len(values)


def _last(earlier: Floats, rows: Floats) -> Floats:
    """Enough rows to go by, without copying those of a wide table."""
    return (rows if len(rows) >= 10 else np.vstack([earlier, rows]))[-_NEARBY:]


def _is_plausible(suspect: _Suspect) -> bool:
    """Max and Min are also people's names, and SD is South Dakota."""
    values, others = suspect.values, suspect.others
    match suspect.text.lower():
        case "max":
            fits = ~np.any(others > values, axis=0)
        case "min":
            fits = ~np.any(others < values, axis=0)
        case "sd":
            fits = np.abs(values - spread(others)) <= 0.5 * spread(others)
        case _:
            return True
    return bool(np.mean(fits | np.isnan(values)) > 0.75)
