"""A table's site: its sheet and its place there, under the options and the premises by which a pass reads it."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from pcacli.detect import layout as layouts
from pcacli.detect.filters import Seen
from pcacli.detect.finder import Finder
from pcacli.detect.layout import SHOWN_BY, Hints, Layout
from pcacli.detect.request import Request
from pcacli.detect.tally import Tally
from pcacli.errors import Notice, UsageError
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.parser import Mark
from pcacli.io.cells.sheet import Sheet
from pcacli.io.limits import FEWEST_ITEMS
from pcacli.options import ReadOptions
from pcacli.options.values import items

if TYPE_CHECKING:
    from pcacli.detect.joining import Joined

_MOST_WORDED_COLUMNS = 1000


class Premises(NamedTuple):
    """What a pass must assume, and can confirm only at its end."""

    mark: Mark
    answers: Mapping[int, tuple[str, ...]] = {}  # the words that each column's codes stand for
    annexed: Mapping[int, bool] = {}
    summaries: frozenset[int] = frozenset()  # rows
    judged_to: int = 0  # past this row, one that calls itself a summary is taken for one
    seen: Seen = frozenset()
    labels: tuple[int, ...] = ()  # the columns in which --except-rows looks
    keyed: tuple[int, ...] = ()  # the columns that may name units and periods
    revisions: int = 0


class Site(NamedTuple):
    """All that a pass needs."""

    file: str
    uncoded: Sheet  # before its answers became numbers
    sheet: Sheet
    layout: Layout
    finder: Finder
    reading: ReadOptions
    request: Request
    premises: Premises
    joined: Joined | None = None
    notices: Sequence[Notice] = ()  # of how the sheet was chosen

    @property
    def width(self) -> int:
        return len(self.finder.names.full)

    @property
    def hidden(self) -> frozenset[int]:
        hidden = frozenset(column for column in self.sheet.hidden_columns if column < self.finder.width)
        return hidden | {self.finder.width + each for each in self.joined.hidden} if self.joined else hidden

    def cell(self, row: int, column: int) -> str:
        """A joined cell goes by that of the key that fetched it."""
        return self.sheet.places.cell(
            row, self.joined.keys[0] if self.joined and column >= self.finder.width else column
        )

    def unit_of(self, tally: Tally, column: int) -> str:
        return self.sheet.parser.units.get(tally.unit(column), "")

    def under(self, premises: Premises) -> Site:
        before = self.premises
        if (premises.mark, premises.answers, premises.annexed) == (before.mark, before.answers, before.annexed):
            return self._replace(premises=premises)
        sheet = self.uncoded
        if premises.mark != sheet.parser.mark and sheet.reread:
            sheet = sheet.reread(premises.mark)
        found = locate(self.file, sheet, self.reading, self.request, self.joined, premises)
        return (found or self._replace(premises=premises))._replace(notices=self.notices)


def locate(
    file: str,
    sheet: Sheet,
    reading: ReadOptions,
    request: Request,
    joined: Joined | None = None,
    premises: Premises | None = None,
) -> Site | None:
    """None if the sheet holds no table."""
    texts = {} if premises else _texts_that_may_be_answers(sheet, reading, request)
    premises = premises or Premises(sheet.parser.mark, answers_among(texts, (), reading, request))
    coded = sheet
    if premises.answers:
        from pcacli.detect import answers

        coded = answers.coded(sheet, premises.answers)
    hints = Hints(None, premises.annexed, _may_have_row_names(request))
    layout = layouts.find(coded, reading, hints)
    if not layout and (_has_categories(request) or has_unknown_answers(texts)):
        layout = layouts.of_words(coded, reading)
    if not layout:
        return None
    names = joined.names if joined else ()
    finder = Finder(file, sheet.places, layout, names)
    if (focus := _focus(finder, coded, reading, request)) and (
        other := layouts.find(coded, reading, hints._replace(focus=np.array(focus)))
    ):
        layout, finder = other, Finder(file, sheet.places, other, names)
    return Site(file, sheet, coded, layout, finder, reading, request, premises, joined)


def _has_categories(request: Request) -> bool:
    return "categorical" in (request.schema.side if request.schema else request.side)


def _may_have_row_names(request: Request) -> bool:
    """Where a model's label had a name, a header that is one field short has a line too long under it."""
    return not request.schema or request.schema.labels in ((), ("X1",))


def _focus(finder: Finder, sheet: Sheet, reading: ReadOptions, request: Request) -> list[int]:
    """The columns of --cols, if it points at numbers beside the first table."""
    if request.schema or not reading.cols or sheet.names is not None:
        return []
    try:
        asked = {column for column in finder.columns(reading.cols, "--cols") if column < finder.width}
    except UsageError:  # which is raised again if this is the table that is meant
        return []
    beside = sheet.head.types[:, list(asked.difference(finder.inside))]
    return sorted(asked) if ct.among(beside, ct.MEANT_AS_NUMBERS).any() else []


def _given_scales(reading: ReadOptions, request: Request) -> list[tuple[str, ...]]:
    saved = dict.fromkeys(request.schema.answers.values()) if request.schema else ()
    return [*(tuple(items(each)) for each in reading.answers), *saved]


def _texts_that_may_be_answers(sheet: Sheet, reading: ReadOptions, request: Request) -> dict[int, list[str]]:
    """By column, from the lower half of the head, which is past any header."""
    head = sheet.head
    fewest = 1 if _given_scales(reading, request) else FEWEST_ITEMS
    if len(head.odd) < fewest or not head.cells.has_text:
        return {}
    lower = head.part(slice(len(head) // 2, len(head) // 2 + SHOWN_BY))
    is_text = lower.types == ct.TEXT
    columns = np.flatnonzero(is_text.sum(axis=0) > ct.among(lower.types, ct.MEANT_AS_NUMBERS).sum(axis=0))
    if len(columns) < fewest:
        return {}
    return {column: lower.distinct(column, is_text[:, column]) for column in columns[:_MOST_WORDED_COLUMNS].tolist()}


def answers_among(
    texts: Mapping[int, Collection[str]], mixed: Sequence[int], reading: ReadOptions, request: Request
) -> dict[int, tuple[str, ...]]:
    given = _given_scales(reading, request)
    if len(texts) < (1 if given else FEWEST_ITEMS):
        return {}
    from pcacli.detect import answers

    return answers.scales_of(texts, mixed, given)


def has_unknown_answers(texts: Mapping[int, Collection[str]]) -> bool:
    if len(texts) < FEWEST_ITEMS:
        return False
    from pcacli.detect import answers

    return bool(answers.unknown_batteries(texts))
