"""One pass over a table: it yields the rows of data, and ends with what it found."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from pcacli.arrays import Indices
from pcacli.detect import vocabulary
from pcacli.detect.column_stats import ColumnStats
from pcacli.detect.context import TableContext
from pcacli.detect.filters import FilterResult, RowFilter, has_filters
from pcacli.detect.layout.body import BodyReader, SkippedRows
from pcacli.detect.layout.bounds import SAMPLE_ROWS
from pcacli.detect.row_rules import EDGE_ROWS, Mention, RowCollector
from pcacli.detect.type_counts import TypeCounts
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.block import CellBlock

MAX_UNMATCHED_KEYS = 20
_MAX_LABEL_COLUMNS = 20
_MAX_BADLY_MARKED_ROWS = 200


class RowScan(NamedTuple):
    """What a pass found of the rows, before it looked at their columns."""

    skipped: SkippedRows
    candidates: RowCollector | None  # This is None if summary rows are to be kept.
    assumed_summaries: frozenset[int]
    unwanted_candidates: frozenset[int]  # The filters left these out, so they need no mark.
    last_row: int
    filtered: FilterResult
    side_heights: Mapping[int, int]  # Each side block goes by its first column.
    height: int  # The table's own columns extend over this many rows.
    columns_outside: Sequence[int]  # These hold something, but are no part of the table.
    n_hidden_rows: int
    n_unmatched: int  # --join found nothing for these rows.
    unmatched_keys: Sequence[str]


class Scan(NamedTuple):
    """All that a plan is made from."""

    context: TableContext
    is_complete: bool  # This is false after only the head of a long sheet.
    rows: RowScan
    counts: TypeCounts
    stats: ColumnStats
    badly_marked: Sequence[CellBlock]  # These rows have numbers that do not fit the decimal mark.


class RowScanner:
    """It tells the rows of data from the rest. A pass that `collects` gathers what later passes assume."""

    def __init__(self, context: TableContext, collects: bool = True, filters: bool = True) -> None:
        self.context, self.collects = context, collects
        layout, reading, assumptions = context.layout, context.reading, context.assumptions
        self.body = BodyReader(context.file, context.sheet, layout, reading, every_row=context.request.new)
        self.collector = self.filter = None
        if collects and not (reading.keep_totals or context.is_plain):
            # Only its numbers can make a new row a summary.
            self.collector = RowCollector(
                layout.numeric_columns, _label_columns(context), reads_labels=not context.request.new
            )
        if filters and has_filters(reading):
            labelled = context.sheet.value_labels
            self.filter = RowFilter(context.finder, reading, assumptions.labels, assumptions.seen, labelled)
        self.before_filters: list[Callable[[CellBlock], None]] = []
        self.on_excepted: Callable[[CellBlock], None] | None = None
        self._assumed_summaries, self._unwanted_candidates, self._columns_outside = set[int](), set[int](), set[int]()
        self._side_heights = {int(side_block[0]): 0 for side_block in layout.side_blocks}
        self._n_rows = self._height = self._last_row = self._n_hidden_rows = self._n_unmatched = 0
        self._unmatched_keys: dict[str, None] = {}

    def blocks(self, blocks: Iterable[CellBlock]) -> Iterator[CellBlock]:
        context = self.context
        if self.collects and len(context.layout.header):
            self._note_columns_outside(context.layout.header)
        for block in self.body.blocks(blocks):
            if self.collects:
                self._note_columns_outside(block)
                self._note_heights(block)
            block = block.narrowed(context.finder.width)
            mentions = self.collector.add(block) if self.collector else []
            block = self._without_summaries(block, mentions)
            if len(block) and len(block := self._filtered(block, mentions)):
                if self.collects and context.sheet.hidden_rows:
                    self._n_hidden_rows += int(np.isin(block.rows, context.sheet.hidden_rows).sum())
                yield block

    def result(self) -> RowScan:
        return RowScan(
            self.body.skipped(),
            self.collector,
            frozenset(self._assumed_summaries),
            frozenset(self._unwanted_candidates),
            self._last_row,
            self.filter.result() if self.filter else FilterResult(),
            self._side_heights,
            self._height,
            sorted(self._columns_outside),
            self._n_hidden_rows,
            self._n_unmatched,
            list(self._unmatched_keys),
        )

    def _note_columns_outside(self, block: CellBlock) -> None:
        columns = self.context.layout.columns
        if block.width > len(columns):
            outside = np.delete(np.arange(block.width), columns)
            self._columns_outside.update(outside[ct.is_in(block.types[:, outside], ct.FILLED).any(axis=0)].tolist())

    def _note_heights(self, block: CellBlock) -> None:
        layout = self.context.layout

        def height(columns: Indices, so_far: int) -> int:
            filled = np.flatnonzero(ct.is_in(block.types[:, columns], ct.FILLED).any(axis=1))
            return self._n_rows + int(filled[-1]) + 1 if len(filled) else so_far

        if layout.side_blocks:
            is_beside = np.zeros(block.width, bool)
            is_beside[np.concatenate(layout.side_blocks)] = True
            self._height = height(layout.columns[~is_beside[layout.columns]], self._height)
            for side_block in layout.side_blocks:
                self._side_heights[int(side_block[0])] = height(side_block, self._side_heights[int(side_block[0])])
        self._n_rows, self._last_row = self._n_rows + len(block), int(block.rows[-1])

    def _without_summaries(self, block: CellBlock, mentions: list[Mention]) -> CellBlock:
        """Assuming that a row called `Total` is one saves a long file a second pass."""
        assumptions = self.context.assumptions
        unjudged = [each for each in mentions if each.row > assumptions.last_judged_row and each.is_own_label]
        rows = assumptions.summary_rows.union(e.row for e in unjudged if vocabulary.statistic_named(e.label.text))
        if not (rows_here := [row for row in rows if block.rows[0] <= row <= block.rows[-1]]):
            return block
        is_summary = np.isin(block.rows, rows_here, kind="table")
        self._assumed_summaries.update(block.rows[is_summary].tolist())
        return block.take(~is_summary)

    def _filtered(self, block: CellBlock, mentions: list[Mention]) -> CellBlock:
        if joined := self.context.joined:
            keys, matches = joined.matches(block)
            block = joined.attach(block, matches)
            self._n_unmatched += int((matches < 0).sum())
            room = max(0, MAX_UNMATCHED_KEYS - len(self._unmatched_keys))
            self._unmatched_keys |= dict.fromkeys(keys[matches < 0][:room])
        for observe in self.before_filters:
            observe(block)
        if not self.filter:
            return block
        keep, is_excepted = self.filter.apply(block)
        if self.on_excepted and is_excepted.any():
            self.on_excepted(block.take(is_excepted))
        sums = self.collector.section_sums.candidates if self.collector else []
        is_candidate = np.isin(block.rows, [*(each.row for each in mentions), *sums])
        is_candidate[:EDGE_ROWS] = is_candidate[-EDGE_ROWS:] = True
        self._unwanted_candidates.update(block.rows[is_candidate & ~keep].tolist())
        return block.take(keep)


def _label_columns(context: TableContext) -> list[int]:
    """Return the columns that may name a row. The first is that of --label, or else the most varied text."""
    layout, finder, head = context.layout, context.finder, context.sheet.head
    texts: list[int] = layout.text_columns[:_MAX_LABEL_COLUMNS].tolist()
    # A wrong name in --label is refused later, when the columns are chosen.
    labels = [c for c in map(finder.find, context.reading.label) if c is not None and c < finder.width]
    if not labels and layout.label_column is not None:
        top = head.part(slice(int(head.rows.searchsorted(layout.first_row)), None)).part(slice(SAMPLE_ROWS))
        labels = [max(texts, key=lambda column: len({*top.column_texts(column)} - {""}))] if len(texts) > 1 else texts
    return list(dict.fromkeys([*labels, int(layout.columns[0]), *texts]))


class ColumnScanner:
    """It takes the rows of data, and counts what their columns hold."""

    def __init__(self, context: TableContext) -> None:
        self.context, self.counts = context, TypeCounts(len(context.names))
        self.stats = ColumnStats(len(context.names), _columns_to_examine(context), context.assumptions.key_columns)
        schema = context.request.schema
        # New rows of plain numbers, in just the model's columns, have nothing to show but their gaps.
        self._needs_stats = not schema or bool(self.stats.examined or any(schema.units))
        self._badly_marked: list[CellBlock] = []

    def add_steps(self, block: CellBlock) -> None:
        if self.stats.examined:
            self.stats.steps.add(block)

    def add(self, block: CellBlock) -> None:
        self.counts.add(block)
        if self._needs_stats or len(block.non_plain_columns) or self.stats.n_rows:
            self.stats.add(block)
        room = _MAX_BADLY_MARKED_ROWS - sum(map(len, self._badly_marked))
        if self.counts.has(ct.BADLY_MARKED) and room > 0:
            rows = np.flatnonzero(ct.is_in(block.types, ct.BADLY_MARKED).any(axis=1))
            if len(rows):
                self._badly_marked.append(block.part(rows[:room]))

    def result(self, rows: RowScan, is_complete: bool) -> Scan:
        return Scan(self.context, is_complete, rows, self.counts, self.stats, self._badly_marked)


def _columns_to_examine(context: TableContext) -> list[int]:
    """Return the columns that the rules will look at. A schema has already settled its plain indicators."""
    finder, schema = context.finder, context.request.schema
    columns = [*finder.table_columns, *finder.joined]
    if context.is_plain:
        columns = sorted({*context.layout.text_columns.tolist(), *context.layout.row_names, *finder.joined})
    if not schema:
        return columns
    if tuple(context.names) == schema.indicators and not schema.items:
        return []
    settled = set(finder.find_all(schema.indicators)).difference(finder.find_all(schema.items))
    return [column for column in columns if column not in settled]
