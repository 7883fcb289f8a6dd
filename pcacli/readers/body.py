"""Which rows under the header are data, and where the table ends."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, compress, pairwise

import numpy as np

from pcacli.arrays import Mask
from pcacli.errors import Error, Notice, notice
from pcacli.options import LAST_ROW, Reading, row_bounds
from pcacli.readers.block import Block, Marks, Sheet, as_slice, filled, numeric
from pcacli.readers.cells import ABSENT, MISSING
from pcacli.readers.dialect import SPACES
from pcacli.readers.header import are_years
from pcacli.readers.layout import Layout

_NOTE = (
    r"^(?:#(?:[^0-9]|$)|\*|(?:data )?(?:source|note|quelle|fonte|fuente)s? ?[:：]"
    r"|(?:资料|数据)?来源|备?注[:： 0-9]|说明)"
)
_LOOK_AHEAD = 50


@dataclass
class _Break:
    """What has come since the last row of data."""

    start: int
    empty_row: bool = False
    caption: bool = False
    header: bool = False


class _Rows:
    """What kind of row each of a block's is."""

    def __init__(self, block: Block, layout: Layout, previous: int, in_use: int) -> None:
        kinds = block.kinds[:, as_slice(layout.values)]
        self.marks = Marks.of(kinds)
        self.numbers, self.words = (np.count_nonzero(mask, axis=1) for mask in self.marks[:2])
        self.sparse = 2 * self.numbers <= in_use
        self.labelled = np.ones(len(block), bool) if layout.key is None else filled(block.kinds[:, layout.key])
        self.after_gap = np.diff(block.rows, prepend=previous or block.rows[0]) > 1
        self.header_like = (self.words > 0) & (self.words >= self.numbers)
        top = layout.header.values[-1:, layout.values]
        if len(named := layout.values[np.flatnonzero(~np.isnan(top))]) > 1:
            top = layout.header.values[-1:, named]
            repeats = (block.values[:, named[:8]] == top[:, :8]).all(axis=1)
            # Under items numbered 1, 2, 3, someone may well answer 1, 2, 3.
            self.header_like |= repeats & (self.after_gap | (np.abs(top).max() > 10))
            if are_years(top)[0]:
                self.header_like[self.after_gap] |= are_years(block.values[self.after_gap][:, named])
        self.notes = self.sparse & (self.numbers <= 2) & ~numeric(block.kinds[:, layout.columns[0]])
        if self.notes.any():
            self.notes &= block.search(layout.columns[0], _NOTE)
        self.notes |= (self.words == 1) & (self.numbers == 0) & ~filled(block.kinds[:, layout.words]).any(axis=1)
        self.valued = (self.numbers > 0) | np.any(kinds == MISSING, axis=1)
        self.data = self.valued & ~self.header_like & ~self.notes
        self._block, self._key = block, layout.key

    @cached_property
    def shares_its_label(self) -> Mask:
        """Whether a row of data has the same label."""
        labels = [""] * len(self.data) if self._key is None else self._block.down(self._key).tolist()
        known = {"", *compress(labels, self.data)}
        return np.array([label in known for label in labels])


class Body:
    """One pass over a table's rows. With `every_row`, as for new data, a label alone at the foot is a row too."""

    def __init__(self, file: str, sheet: Sheet, layout: Layout, reading: Reading, every_row: bool) -> None:
        self.file, self.sheet, self.layout, self.every_row = file, sheet, layout, every_row
        first, self.last_row = row_bounds(reading.rows)
        self.first_row = max(layout.first_row, first)
        self._header_was_found = sheet.names is None and not reading.header
        self.notes: list[int] = []
        self.repeats: list[int] = []
        self.end = 0  # the row at which something else begins
        self._previous = 0
        self._break: _Break | None = None
        self._first_label: str | None = None
        top = sheet.head.kinds[np.flatnonzero(sheet.head.rows >= self.first_row)[:200]]
        self._in_use = int(filled(top[:, layout.values]).any(axis=0).sum())

    def blocks(self, blocks: Iterable[Block]) -> Iterator[Block]:
        # Rows without a value are data with gaps if more data follows, and notes if none does.
        held: list[Block] = []
        for block, following in pairwise(chain(blocks, [None])):
            if block is None or self.end or (len(block) and block.rows[0] > self.last_row):
                break
            if self._header_was_found and block is not self.sheet.head and self._previous == 0:
                self._check_passed_over(block.take(block.rows < self.first_row))
            block = block.take((block.rows >= self.first_row) & (block.rows <= self.last_row))
            sure = np.ones(len(block), bool)
            if not self._is_plain(block):
                block = block.take(np.any(filled(block.kinds[:, as_slice(self.layout.columns)]), axis=1))
                block, sure = self._sifted(block, more=following is not None)
            if sure.any():
                yield from held
                held = []
                yield block.take(sure)
            if not sure.all():
                held.append(block.take(~sure))
        self.notes += [row for block in held for row in block.rows.tolist()]

    def notices(self) -> Iterator[Notice]:
        for code, rows in (("repeated-header", self.repeats), ("skipped-notes", self.notes)):
            if before_the_end := sorted(row for row in rows if not 0 < self.end <= row):
                yield notice(code, rows=self.sheet.row_places(before_the_end))
        if self.end:
            yield notice("skipped-below", row=self.end)

    def _is_plain(self, block: Block) -> bool:
        """Whether the block is nothing but rows of numbers that go straight on, as most of a large file is."""
        plain = (
            len(block) > 0
            and self._break is None
            and self._previous == block.rows[-1] - len(block) > 0
            and block.width == self.layout.fields
            and not block.kinds[:, as_slice(self.layout.values)].any()
            and np.isnan(self.layout.header.values[-1:, self.layout.values]).all()
            and self.sheet.separator != SPACES
        )
        if plain:
            self._previous = int(block.rows[-1])
        return bool(plain)

    @cached_property
    def _headers(self) -> list[list[str]]:
        return [self._folded(self.layout.header, row) for row in range(len(self.layout.header))]

    def _folded(self, block: Block, row: int) -> list[str]:
        return [text.casefold() for text in block.across(row, np.r_[self.layout.values, self.layout.words])]

    def _sifted(self, block: Block, more: bool) -> tuple[Block, Mask]:
        """The rows that may be data, and which of them surely are."""
        keep = np.ones(len(block), bool)
        if not len(block) or self.sheet.names is not None:
            return block, keep
        rows = _Rows(block, self.layout, self._previous, self._in_use)
        self._previous = int(block.rows[-1])
        doubtful = ~rows.data | np.r_[True, ~rows.data[:-1]] | (rows.after_gap & (rows.sparse | ~rows.labelled))
        for row in np.flatnonzero(doubtful).tolist():
            since = self._break or _Break(int(block.rows[row]))
            since.empty_row |= bool(rows.after_gap[row])
            self._break = None if rows.data[row] else since
            if rows.data[row]:
                ends = self._starts_anew(block, rows, row, since, more)
            else:
                keep[row], ends = self._interrupts(block, rows, row, since)
            if ends and self.last_row == LAST_ROW:
                self.end = since.start
                keep &= block.rows < self.end
                break
        valued = rows.valued
        if self.every_row and self._break and not self._break.empty_row:
            valued = np.ones(len(block), bool)
        sure = np.arange(len(block)) <= np.flatnonzero(keep & valued).max(initial=-1)
        self._check_lengths(block := block.take(keep))
        return block, sure[keep]

    def _interrupts(self, block: Block, rows: _Rows, row: int, since: _Break) -> tuple[bool, bool]:
        """For a row that is not plainly data: whether to keep it, and whether it heads another table."""
        if rows.notes[row]:
            self.notes.append(int(block.rows[row]))
        if rows.notes[row] or not rows.header_like[row]:
            # `M,,` among rows labelled F and M is a row with no answers.
            since.caption |= bool(rows.notes[row]) or not rows.shares_its_label[row]
            return not rows.notes[row], False
        texts, count = self._folded(block, row), len(self.layout.values)
        if texts in self._headers:
            since.header = True
            self.repeats.append(int(block.rows[row]))
            return False, False
        has_the_names = any(texts[:count] == header[:count] for header in self._headers)
        names_columns = len({*texts[:count]} - {""}) > 1 and rows.words[row] != rows.numbers[row]
        return True, self._first_label is not None and (has_the_names or (since.empty_row and names_columns))

    def _starts_anew(self, block: Block, rows: _Rows, row: int, since: _Break, more: bool) -> bool:
        """Whether this row of data, after a break, belongs to another table."""
        key = self.layout.key
        if self._first_label is None:
            self._first_label = "" if key is None else block.text(row, key)
            return False
        if since.caption or (since.empty_row and since.header):
            starts_over = key is not None and block.text(row, key) == self._first_label != ""
            if starts_over or (since.empty_row and since.header and (since.caption or key is None)):
                return True
        if not since.empty_row:
            return False
        ahead = row + np.flatnonzero(np.cumprod(~rows.header_like[row : row + _LOOK_AHEAD]))
        ahead = ahead[rows.data[ahead]]
        if not rows.labelled[ahead[:3]].any():
            return True
        seen_enough = not more or ahead[-1] < len(block) - 1 or len(ahead) == _LOOK_AHEAD
        return bool(seen_enough and 2 * rows.marks.filled[ahead].any(axis=0).sum() <= self._in_use)

    def _check_passed_over(self, block: Block) -> None:
        """Below a large file's head, --rows may point at another table, whose header the layout has not seen."""
        marks = Marks.of(block.kinds[:, as_slice(self.layout.values)])
        naming = (np.count_nonzero(marks.words, axis=1) > 1) & ~marks.numbers.any(axis=1)
        for row in np.flatnonzero(naming).tolist():
            texts = self._folded(block, row)
            if texts not in self._headers and len({*texts[: len(self.layout.values)]} - {""}) > 1:
                raise Error("header-far-down", file=self.file, row=block.rows[row])

    def _check_lengths(self, block: Block) -> None:
        """A line with a cell too many, or with a gap that nothing marks, has values in the wrong columns."""
        layout, fields = self.layout, self.layout.fields
        if not self.sheet.separator:
            return
        beyond = block.kinds[:, fields:]
        odd = np.any(numeric(beyond) if fields - 1 in layout.values else filled(beyond), axis=1)
        if self.sheet.separator == SPACES:
            odd |= block.kinds[:, min(fields, block.width) - 1] == ABSENT
        odd[odd] = numeric(block.kinds[odd][:, layout.values]).any(axis=1)
        if odd.any():
            row = int(np.argmax(odd))
            count = int((block.kinds[row] != ABSENT).sum())
            raise Error("uneven-row", file=self.file, row=block.rows[row], count=count, expected=fields)
