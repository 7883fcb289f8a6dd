"""One pass over a table: it yields the rows of data, and ends with what it found."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from pcacli.arrays import Indices, Mask
from pcacli.detect import summary_words
from pcacli.detect.body import Body, Skipped
from pcacli.detect.candidates import Candidates, Gathering
from pcacli.detect.filters import Filtered, RowFilter, has_filters
from pcacli.detect.profile import Profile
from pcacli.detect.site import Site
from pcacli.detect.tally import Tally
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.block import CellBlock

MOST_NAMED = 20  # keys that match nothing
_MOST_BADLY_MARKED = 200  # rows


class Unmatched(NamedTuple):
    """The rows that --join found nothing for."""

    rows: int = 0
    keys: Sequence[str] = ()  # the first few


class Sifted(NamedTuple):
    """What a pass found of the rows, before it looked at their columns."""

    skipped: Skipped
    candidates: Candidates | None  # None if summaries are kept
    held_out: frozenset[int]  # the rows that it took for summaries
    last_row: int
    filtered: Filtered
    reach: Mapping[int, int]  # by the first column of each annex: how many rows it extends over
    height: int  # how many rows the table's own columns extend over
    beside: Sequence[int]  # columns outside the table that hold something
    hidden_rows: int
    unmatched: Unmatched


class Findings(NamedTuple):
    """All that a plan is made from."""

    site: Site
    is_whole: bool  # False after the head of a longer sheet
    sifted: Sifted
    tally: Tally
    profile: Profile
    badly_marked: Sequence[CellBlock]  # some rows with numbers that do not fit the decimal mark


class Sifting:
    """Tells the rows of data from the rest. A pass that `judges` gathers what later ones take from the premises."""

    def __init__(self, site: Site, judges: bool = True, filters: bool = True) -> None:
        self.site, self.judges = site, judges
        layout, reading = site.layout, site.reading
        self.body = Body(site.file, site.sheet, layout, reading, every_row=site.request.new)
        self.gathering = self.filter = None
        if judges and not reading.keep_totals:
            self.gathering = Gathering(layout, site.sheet.head, _stated_labels(site))
        if filters and has_filters(reading):
            premises = site.premises
            self.filter = RowFilter(site.finder, reading, premises.labels, premises.seen, site.sheet.value_labels)
        self.before_filters: list[Callable[[CellBlock], None]] = []
        self.on_excepted: Callable[[CellBlock], None] | None = None
        self._held_out: set[int] = set()
        self._beside: set[int] = set()
        self._reach = {int(annex[0]): 0 for annex in layout.annexes}
        self._rows = self._height = self._last_row = self._hidden_rows = self._unmatched = 0
        self._unmatched_keys: dict[str, None] = {}

    def blocks(self, blocks: Iterable[CellBlock]) -> Iterator[CellBlock]:
        if self.judges and len(self.site.layout.header):
            self._note_beside(self.site.layout.header)
        for block in self.body.blocks(blocks):
            if self.judges:
                self._note_beside(block)
                self._note_reach(block)
            block = self._without_summaries(block.narrowed(self.site.finder.width))
            if len(block) and len(block := self._filtered(block)):
                if self.judges and self.site.sheet.hidden_rows:
                    self._hidden_rows += int(np.isin(block.rows, self.site.sheet.hidden_rows).sum())
                yield block

    def found(self) -> Sifted:
        return Sifted(
            self.body.skipped(),
            self.gathering.found() if self.gathering else None,
            frozenset(self._held_out),
            self._last_row,
            self.filter.found() if self.filter else Filtered(),
            self._reach,
            self._height,
            sorted(self._beside),
            self._hidden_rows,
            Unmatched(self._unmatched, list(self._unmatched_keys)),
        )

    def _note_beside(self, block: CellBlock) -> None:
        columns = self.site.layout.columns
        if block.width > len(columns):
            outside = np.delete(np.arange(block.width), columns)
            self._beside.update(outside[ct.among(block.types[:, outside], ct.FILLED).any(axis=0)].tolist())

    def _note_reach(self, block: CellBlock) -> None:
        layout = self.site.layout

        def reach(columns: Indices, before: int) -> int:
            filled = np.flatnonzero(ct.among(block.types[:, columns], ct.FILLED).any(axis=1))
            return self._rows + int(filled[-1]) + 1 if len(filled) else before

        if layout.annexes:
            annexed = np.zeros(block.width, bool)
            annexed[np.concatenate(layout.annexes)] = True
            self._height = reach(layout.columns[~annexed[layout.columns]], self._height)
            self._reach = {int(each[0]): reach(each, self._reach[int(each[0])]) for each in layout.annexes}
        self._rows, self._last_row = self._rows + len(block), int(block.rows[-1])

    def _without_summaries(self, block: CellBlock) -> CellBlock:
        premises = self.site.premises
        worded = self.gathering.add(block) if self.gathering else []
        unjudged = [each for each in worded if each.row > premises.judged_to and each.is_label]
        rows = premises.summaries.union(each.row for each in unjudged if summary_words.says_so(each.text))
        if not (here := [row for row in rows if block.rows[0] <= row <= block.rows[-1]]):
            return block
        keep: Mask = np.fromiter(map(set(here).__contains__, block.rows.tolist()), bool, len(block)) == 0
        self._held_out.update(block.rows[~keep].tolist())
        return block.take(keep)

    def _filtered(self, block: CellBlock) -> CellBlock:
        if joined := self.site.joined:
            keys, matches = joined.matches(block)
            block = joined.onto(block, matches)
        for see in self.before_filters:
            see(block)
        keep = None
        if self.filter:
            keep, excepted = self.filter.sorted_out(block)
            if self.on_excepted and excepted.any():
                self.on_excepted(block.take(excepted))
        if joined:
            self._unmatched += int((matches < 0).sum())
            self._unmatched_keys |= dict.fromkeys(keys[matches < 0][: max(0, MOST_NAMED - len(self._unmatched_keys))])
        return block if keep is None else block.take(keep)


def _stated_labels(site: Site) -> list[int]:
    """Those of --label that stand alone. A wrong name is refused when the columns are chosen."""
    named = (site.finder.named(spec) for spec in site.reading.label)
    return [column for column in named if column is not None and column < site.finder.width]


class Census:
    """Takes the rows of data, and counts what their columns hold."""

    def __init__(self, site: Site) -> None:
        self.site, self.tally = site, Tally(site.width)
        self.profile = Profile(site.width, _unexplained(site), site.premises.keyed)
        schema = site.request.schema
        # New rows of plain numbers, in just the model's columns, have nothing to show but their gaps.
        self._is_curious = not schema or bool(self.profile.examined or any(schema.units))
        self._badly_marked: list[CellBlock] = []

    def see_order(self, block: CellBlock) -> None:
        if self.profile.examined:
            self.profile.order.add(block)

    def add(self, block: CellBlock) -> None:
        self.tally.add(block)
        if self._is_curious or len(block.odd) or self.profile.rows:
            self.profile.add(block)
        room = _MOST_BADLY_MARKED - sum(map(len, self._badly_marked))
        if self.tally.has(ct.BADLY_MARKED) and room > 0:
            rows = np.flatnonzero(ct.among(block.types, ct.BADLY_MARKED).any(axis=1))
            if len(rows):
                self._badly_marked.append(block.part(rows[:room]))

    def found(self, sifted: Sifted, is_whole: bool) -> Findings:
        return Findings(self.site, is_whole, sifted, self.tally, self.profile, self._badly_marked)


def _unexplained(site: Site) -> list[int]:
    """The columns whose values must be looked into: all, or where a schema is given, all but its plain indicators."""
    columns, schema = [*site.finder.inside, *site.finder.joined], site.request.schema
    if not schema:
        return columns
    if tuple(site.finder.names.full) == schema.indicators and not schema.items:
        return []
    plain = set(site.finder.all_named(schema.indicators)).difference(site.finder.all_named(schema.items))
    return [column for column in columns if column not in plain]
