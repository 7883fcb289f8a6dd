"""A column as the rules of roles see it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np

from pcacli.arrays import Floats, Indices, Mask, is_constant
from pcacli.detect import periods
from pcacli.detect.column_words import Name
from pcacli.detect.profile import MOST_TEXTS, SAMPLED_ROWS
from pcacli.detect.scan import Findings
from pcacli.io.cells import cell_types as ct

SKIP_CODES = {66, 77, 88, 96, 97, 98, 99, 888, 997, 998, 999, 9998, 9999}
FLAGS = ({0, 1}, {1, 2}, {-1, 1})
_FEWEST_STEPS = 2
_SHARED_BY = 3  # columns
_ALIKE_SHARE = 0.25

Scale = tuple[float, float]  # a battery's lowest and highest answers


class Columns:
    """All that one pass found of a table's columns."""

    def __init__(self, findings: Findings) -> None:
        self.site, self.is_whole = findings.site, findings.is_whole
        self.tally, self.profile = tally, profile = findings.tally, findings.profile
        self.held = tally.rows - tally.gaps
        self.hold_numbers = self._hold_numbers()
        self.are_constant = is_constant(profile.low, profile.high) & (tally.strays == 0)
        self._seen: dict[int, SheetColumn] = {}

    def __getitem__(self, number: int) -> SheetColumn:
        return self._seen.get(number) or self._seen.setdefault(number, SheetColumn(self, number))

    def _hold_numbers(self) -> Mask:
        """Most of their cells are meant as numbers, counting strays such as `<0.01` and `#DIV/0!`."""
        tally, whole = self.tally, self.profile.whole
        in_later_files = (self.held == 0) & (self.profile.numbers > 0)
        if not tally.mixed:
            return np.asarray((self.held > 0) | in_later_files)
        alike = np.maximum(self.held - tally.strays, tally.count(ct.BARE))
        meant = np.where(have_all_sorts_of_endings(whole, alike, self.held), alike, tally.count(ct.READ))
        meant += tally.count(ct.UNREADABLE)
        return np.asarray((2 * meant > self.held) | ((2 * meant == self.held) & ~whole) | in_later_files)

    @cached_property
    def labellings(self) -> Counter[tuple[str, ...]]:
        return Counter(map(_labelling, self.site.sheet.value_labels.values()))

    def sample(self, columns: list[int]) -> Floats:
        """Their values in the first rows."""
        return np.vstack([block.values[:SAMPLED_ROWS, columns] for block in self.profile.sample])[:SAMPLED_ROWS]


def _labelling(labels: Mapping[Any, str]) -> tuple[str, ...]:
    """Its first answers, since a label for no answer is often added to only some items."""
    return tuple(labels[code].casefold() for code in sorted(labels) if isinstance(code, str) or code >= 0)[:2]


def have_all_sorts_of_endings(whole: Mask, alike: Indices, held: Indices) -> Mask:
    """`3a, 4b, 7c` are names, and not numbers with units."""
    return np.asarray(whole & (alike < _ALIKE_SHARE * held))


class SheetColumn:
    """One of them."""

    def __init__(self, table: Columns, number: int) -> None:
        self.table, self.number, profile = table, number, table.profile
        self.rows, self.held = profile.rows, int(table.held[number])
        self.low, self.high = float(profile.low[number]), float(profile.high[number])
        self.is_whole = bool(profile.whole[number])
        self.levels = profile.levels.get(number)  # None if they are many or not whole
        self.texts = profile.texts.get(number, {})
        self.value_labels = table.site.sheet.value_labels.get(number, {})
        self.title = "".join(table.site.finder.names.parts(number)[-1:])  # in the header's last row that has one
        self.is_leading = number == table.site.finder.inside[0]

    @cached_property
    def name(self) -> Name:
        return Name(self.title)

    @cached_property
    def wording(self) -> Name:
        """Its variable label, or its question."""
        return Name(self.table.site.finder.names.wordings.get(self.number, ""))

    def count(self, types: int | range) -> int:
        family = range(types, types + 1) if isinstance(types, int) else types
        return sum(count for cell_type, count in self._counts.items() if cell_type in family)

    @cached_property
    def _counts(self) -> dict[int, int]:
        return self.table.tally.of_column(self.number)

    @property
    def numbers(self) -> int:
        return int(self.table.profile.numbers[self.number])

    @property
    def mean(self) -> float:
        return float(self.table.profile.sums[self.number]) / max(1, self.numbers)

    @property
    def span(self) -> float:
        """How many whole values lie between its ends."""
        return self.high - self.low + 1

    @property
    def variety(self) -> int:
        """How many different cells it has, up to a limit."""
        return min(len(self.texts) + (self.numbers if self.levels is None else len(self.levels)), MOST_TEXTS)

    @property
    def may_have_classes(self) -> bool:
        """The head of a sorted file may show just one of them."""
        return self.variety > 1 or not self.table.is_whole

    @property
    def is_in_years(self) -> bool:
        return periods.FIRST_YEAR <= self.low <= self.high <= periods.LAST_YEAR

    @cached_property
    def steps(self) -> tuple[float, float]:
        """The least and the greatest from one row to the next; NaN if the column both rises and falls."""
        order = self.table.profile.order
        least, greatest = float(order.least[self.number]), float(order.greatest[self.number])
        is_shown = order.steps[self.number] >= max(_FEWEST_STEPS, order.rows // 2)
        return (least, greatest) if is_shown and not least < 0 < greatest else (np.nan, np.nan)

    @property
    def rises(self) -> bool:
        return self.steps[0] > 0

    @property
    def shares_its_labels(self) -> bool:
        """Whether several columns have the same value labels, as the items of a rating do."""
        return bool(self.value_labels) and self.table.labellings[_labelling(self.value_labels)] >= _SHARED_BY

    @cached_property
    def first_texts(self) -> list[str]:
        return [
            text for block in self.table.profile.sample for text in block.part(slice(SAMPLED_ROWS)).down(self.number)
        ]
