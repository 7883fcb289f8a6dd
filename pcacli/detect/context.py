"""All that a pass over a table needs: its sheet, its place there, the options and the pass's assumptions."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from pcacli.detect.column_spec import ColumnFinder
from pcacli.detect.filters import SeenValues
from pcacli.detect.layout import bounds as layouts
from pcacli.detect.layout.bounds import SAMPLE_ROWS, Layout
from pcacli.detect.policy import MIN_ITEMS
from pcacli.detect.request import Request
from pcacli.detect.type_counts import TypeCounts
from pcacli.errors import Notice, UsageError
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.parser import Mark
from pcacli.io.cells.sheet import Sheet
from pcacli.options import ReadOptions
from pcacli.options.values import items

if TYPE_CHECKING:
    from pcacli.detect.joining import JoinedTable

_MAX_COLUMNS_OF_ANSWERS = 1000


class Assumptions(NamedTuple):
    """What a pass must assume, and can confirm only at its end."""

    mark: Mark
    answers: Mapping[int, tuple[str, ...]] = {}  # These are the words that each column's codes stand for.
    joined_side_blocks: Mapping[int, bool] = {}
    summary_rows: frozenset[int] = frozenset()
    last_judged_row: int = 0  # Past it, a row that calls itself a summary is assumed to be one.
    seen: SeenValues = frozenset()
    labels: tuple[int, ...] = ()  # --except-rows looks in these columns.
    key_columns: tuple[int, ...] = ()  # These may name units and periods.
    n_revisions: int = 0


class TableContext(NamedTuple):
    """A table that has been located in its sheet."""

    file: str
    uncoded: Sheet  # This is the sheet before its answers in words became numbers.
    sheet: Sheet
    layout: Layout
    finder: ColumnFinder
    reading: ReadOptions
    request: Request
    assumptions: Assumptions
    joined: JoinedTable | None = None
    notices: Sequence[Notice] = ()  # These tell how the sheet was chosen.

    @property
    def names(self) -> list[str]:
        """The name of each sheet column, and then of each joined one."""
        return self.finder.names.full

    @property
    def is_plain(self) -> bool:
        return self.reading.as_ == "plain"

    @property
    def hidden(self) -> frozenset[int]:
        hidden = frozenset(column for column in self.sheet.hidden_columns if column < self.finder.width)
        return hidden | {self.finder.width + column for column in self.joined.hidden} if self.joined else hidden

    def cell(self, row: int, column: int) -> str:
        """Return a cell's address. A joined cell has that of the key that fetched it."""
        is_joined = column >= self.finder.width
        return self.sheet.places.cell(row, self.joined.keys[0] if self.joined and is_joined else column)

    def unit_of(self, counts: TypeCounts, column: int) -> str:
        return self.sheet.parser.units.get(counts.unit(column), "")

    def assuming(self, new: Assumptions) -> TableContext:
        """Return the context for another pass. The table is located again if its cells will be read differently."""
        old = self.assumptions
        if (new.mark, new.answers, new.joined_side_blocks) == (old.mark, old.answers, old.joined_side_blocks):
            return self._replace(assumptions=new)
        sheet = self.uncoded
        if new.mark != sheet.parser.mark and sheet.reread:
            sheet = sheet.reread(new.mark)
        context = locate(self.file, sheet, self.reading, self.request, self.joined, new)
        return (context or self._replace(assumptions=new))._replace(notices=self.notices)


def locate(
    file: str,
    sheet: Sheet,
    reading: ReadOptions,
    request: Request,
    joined: JoinedTable | None = None,
    assumptions: Assumptions | None = None,
) -> TableContext | None:
    """Find the table in a sheet, or return None if it holds none."""
    texts = {} if assumptions else _possible_answers(sheet, reading, request)
    assumptions = assumptions or Assumptions(sheet.parser.mark, find_answer_scales(texts, (), reading, request))
    coded = sheet
    if assumptions.answers:
        from pcacli.detect import answers

        coded = answers.code_answers(sheet, assumptions.answers)
    # Where a model's label had a name, a header that is one field short has a line too long under it.
    may_have_row_names = not request.schema or request.schema.labels in ((), ("X1",))
    find_layout = partial(layouts.find_layout, coded, reading, assumptions.joined_side_blocks, may_have_row_names)
    layout = find_layout()
    has_categories = "categorical" in (request.schema.side if request.schema else request.side)
    if not layout and (has_categories or find_unknown_answers(texts)):
        layout = layouts.find_text_layout(coded, reading)
    if not layout:
        return None
    joined_names = joined.names if joined else ()
    finder = ColumnFinder(file, sheet.places, layout, joined_names)
    focus = _columns_beside_the_table(finder, coded, reading, request)
    if focus and (other := find_layout(np.array(focus))):
        layout, finder = other, ColumnFinder(file, sheet.places, other, joined_names)
    return TableContext(file, sheet, coded, layout, finder, reading, request, assumptions, joined)


def _columns_beside_the_table(finder: ColumnFinder, sheet: Sheet, reading: ReadOptions, request: Request) -> list[int]:
    """Return the columns of --cols, if it points at numbers beside the first table."""
    if request.schema or not reading.cols or sheet.names is not None:
        return []
    try:
        columns = {column for column in finder.columns(reading.cols, "--cols") if column < finder.width}
    except UsageError:  # It is raised again if this is the table that is meant.
        return []
    types_outside = sheet.head.types[:, list(columns.difference(finder.table_columns))]
    return sorted(columns) if ct.is_in(types_outside, ct.MEANT_AS_NUMBERS).any() else []


def _given_scales(reading: ReadOptions, request: Request) -> list[tuple[str, ...]]:
    saved = dict.fromkeys(request.schema.answers.values()) if request.schema else ()
    return [*(tuple(items(spec)) for spec in reading.answers), *saved]


def _possible_answers(sheet: Sheet, reading: ReadOptions, request: Request) -> dict[int, list[str]]:
    """Return each text column's distinct cells in the lower half of the head, which is past any header."""
    head = sheet.head
    min_columns = 1 if _given_scales(reading, request) else MIN_ITEMS
    if len(head.non_plain_columns) < min_columns or not head.cells.has_text:
        return {}
    lower = head.part(slice(len(head) // 2, len(head) // 2 + SAMPLE_ROWS))
    is_text = lower.types == ct.TEXT
    columns = np.flatnonzero(is_text.sum(axis=0) > ct.is_in(lower.types, ct.MEANT_AS_NUMBERS).sum(axis=0))
    if len(columns) < min_columns:
        return {}
    return {column: lower.distinct(column, is_text[:, column]) for column in columns[:_MAX_COLUMNS_OF_ANSWERS].tolist()}


def find_answer_scales(
    texts: Mapping[int, Collection[str]], mixed: Sequence[int], reading: ReadOptions, request: Request
) -> dict[int, tuple[str, ...]]:
    """Return the scale of each column of answers in words. The `mixed` columns hold numbers too."""
    given = _given_scales(reading, request)
    guesses = reading.as_ != "plain" and len(texts) >= MIN_ITEMS
    if not (guesses or (given and texts)):
        return {}
    from pcacli.detect import answers

    return answers.find_scales(texts, mixed if guesses else texts, given)


def find_unknown_answers(texts: Mapping[int, Collection[str]]) -> list[tuple[list[int], list[str]]]:
    """Return each set of columns that share a few words whose order is not known, with those words."""
    if len(texts) < MIN_ITEMS:
        return []
    from pcacli.detect import answers

    return answers.find_unknown_scales(texts)
