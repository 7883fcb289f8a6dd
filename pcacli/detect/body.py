"""Which rows under the header are data, and where the table ends."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from pcacli.arrays import Floats, Indices, Mask
from pcacli.detect import periods, row_words
from pcacli.detect.layout import SHOWN_BY, Layout
from pcacli.detect.masks import CellMasks
from pcacli.errors import Error
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.block import CellBlock, as_slice
from pcacli.io.cells.sheet import Sheet
from pcacli.options import LAST_ROW, ReadOptions, row_bounds

_SPACES = " "
_LOOK_AHEAD = 50  # rows
_COMPARED_NAMES = 8  # numbers of a header, by which it is known again
_HIGHEST_ANSWER = 10
_MOST_NUMBERS_IN_A_NOTE = 2
_FEWEST_BRACKETS = 3  # rows
_UNLABELLED_RUN = 3  # rows
_FAR_APART = 5  # times


class Skipped(NamedTuple):
    """The rows that are no data, by cause."""

    notes: list[int]
    repeated_headers: list[int]
    bracketed: list[int]
    end: int  # the row at which something else begins, or 0
    sections: Sequence[int] = ()  # rows at which another table may begin, though reading went on


class _Break:
    """What has come since the last row of data."""

    def __init__(self, start: int) -> None:
        self.start, self.caption = start, ""
        self.has_empty_row = self.has_note = self.has_header = False

    @property
    def is_marked(self) -> bool:
        """By more than an empty row, or than the header of a new page."""
        return bool(self.caption) or self.has_note or (self.has_empty_row and self.has_header)


class _Facts:
    """What each of a block's rows is like."""

    def __init__(self, block: CellBlock, layout: Layout, previous: int, in_use: int) -> None:
        self.block, self.layout = block, layout
        types = block.types[:, as_slice(layout.values)]
        self.masks = CellMasks.of(types)
        self.numbers, self.words = (np.count_nonzero(mask, axis=1) for mask in self.masks[:2])
        self.is_sparse = 2 * self.numbers <= in_use
        self.is_labelled = np.ones(len(block), bool)
        if layout.key is not None:
            self.is_labelled = ct.among(block.types[:, layout.key], ct.FILLED)
        self.follows_a_gap = np.diff(block.rows, prepend=previous or block.rows[0]) > 1
        self.is_like_a_header = ((self.words > 0) & (self.words >= self.numbers)) | repeat_a_numeric_header(self)
        self.is_note = are_notes(self) | are_lone_words(self)
        self.has_values = (self.numbers > 0) | np.any(types == ct.MISSING, axis=1)
        self.is_data = self.has_values & ~self.is_like_a_header & ~self.is_note

    def label(self, row: int) -> str:
        return "" if self.layout.key is None else self.block.text(row, self.layout.key)

    @cached_property
    def labels_of_data(self) -> set[str]:
        return {"", *(() if self.layout.key is None else self.block.distinct(self.layout.key, self.is_data))}


def repeat_a_numeric_header(rows: _Facts) -> Mask:
    """`2019, 2020, 2021` again. But under items numbered 1, 2, 3, someone may well answer 1, 2, 3."""
    layout, values = rows.layout, rows.block.values
    named = layout.values[np.flatnonzero(~np.isnan(layout.header.values[-1:, layout.values]))]
    if len(named) < 2:
        return np.zeros(len(values), bool)
    top, first = layout.header.values[-1, named], named[:_COMPARED_NAMES]
    found: Mask = (values[:, first] == top[: len(first)]).all(axis=1)
    found &= rows.follows_a_gap | (np.abs(top).max() > _HIGHEST_ANSWER)
    if periods.are_years(top).all():
        found[rows.follows_a_gap] |= periods.are_years(values[rows.follows_a_gap][:, named]).all(axis=1)
    return found


def are_notes(rows: _Facts) -> Mask:
    """`Source: a yearbook, 2020`, whose comma makes a number of its year."""
    first = rows.layout.columns[0]
    found: Mask = rows.is_sparse & (rows.numbers <= _MOST_NUMBERS_IN_A_NOTE) & (rows.block.types[:, first] == ct.TEXT)
    if found.any():
        found[found.copy()] = list(map(row_words.opens_a_note, rows.block.take(found).down(first)))
    return found


def are_lone_words(rows: _Facts) -> Mask:
    """`Urban areas`, alone in its row and in a column of numbers."""
    has_label = ct.among(rows.block.types[:, rows.layout.words], ct.FILLED).any(axis=1)
    return np.asarray((rows.words == 1) & (rows.numbers == 0) & ~has_label)


def are_bracketed_errors(rows: _Facts, seen_before: bool) -> Mask:
    """`(6.8), (7.6), (2.3)` under each row, which as accounts would be negative numbers. Excel stores them so."""
    block, columns = rows.block, rows.layout.values
    found = np.zeros(len(block), bool)
    places = np.flatnonzero(rows.is_data & ~(block.values[:, columns[-1]] > 0) & (rows.numbers > 1))
    places = places[~(block.values[places][:, columns] > 0).any(axis=1)]
    if not len(places) or (len(places) < _FEWEST_BRACKETS and not seen_before) or (np.diff(places) == 1).any():
        return found
    cells = zip(places.tolist(), columns[rows.masks.numbers[places].argmax(axis=1)].tolist(), strict=True)
    are_alternate = 2 * len(places) >= rows.is_data.sum() - 1
    has_text = np.asarray(ct.among(block.types[:, rows.layout.words], ct.FILLED).any(axis=1))
    are_unlabelled = has_text.any() and not has_text[places].any()
    found[places] = are_alternate and (
        are_unlabelled or all(block.text(row, column).startswith(("(", "（")) for row, column in cells)
    )
    return found


class Body:
    """One pass over a table's rows. With `every_row`, as for new data, a label alone at the foot is a row too."""

    def __init__(self, file: str, sheet: Sheet, layout: Layout, reading: ReadOptions, every_row: bool) -> None:
        self.file, self.sheet, self.layout, self.every_row = file, sheet, layout, every_row
        first, self.last_row = row_bounds(reading.rows)
        self.first_row = max(layout.first_row, first)
        self._header_was_found = sheet.names is None and not reading.header
        self._notes: list[int] = []
        self._repeats: list[int] = []
        self._bracketed: list[int] = []
        self._end = self._previous = 0
        self._break: _Break | None = None
        self._first_label: str | None = None
        self._has_sections = False  # whether a caption stands over its first rows too
        self._sections: list[int] = []
        self._latest: CellBlock | None = None  # The last rows of data that came before the block at hand.

    def skipped(self) -> Skipped:
        causes = self._notes, self._repeats, self._bracketed
        notes, repeats, bracketed = (sorted(row for row in rows if not 0 < self._end <= row) for rows in causes)
        return Skipped(notes, repeats, bracketed, self._end, self._sections)

    def blocks(self, blocks: Iterable[CellBlock]) -> Iterator[CellBlock]:
        if self.sheet.names is not None or not len(self.layout.values):
            return (block for block in map(self._as_it_stands, blocks) if len(block))
        return self._sifted(blocks)

    def _as_it_stands(self, block: CellBlock) -> CellBlock:
        """Where the format, or the lack of numbers, leaves nothing to tell notes from data by."""
        block = self._in_bounds(block)
        return self._without_empty_rows(block) if len(block.odd) == block.width else block

    def _in_bounds(self, block: CellBlock) -> CellBlock:
        if not len(block) or self.first_row <= block.rows[0] <= block.rows[-1] <= self.last_row:
            return block
        return block.take((block.rows >= self.first_row) & (block.rows <= self.last_row))

    def _without_empty_rows(self, block: CellBlock) -> CellBlock:
        if self.sheet.names is not None:
            return block
        return block.take(np.any(ct.among(block.types[:, as_slice(self.layout.columns)], ct.FILLED), axis=1))

    def _sifted(self, blocks: Iterable[CellBlock]) -> Iterator[CellBlock]:
        # Rows without a value are data with gaps if more data follows, and notes if none does.
        held: list[CellBlock] = []
        for block, following in pairwise(chain(blocks, [None])):
            if block is None or self._end or (len(block) and block.rows[0] > self.last_row):
                break
            if self._header_was_found and block is not self.sheet.head and not self._previous:
                self._check_passed_over(block.take(block.rows < self.first_row))
            block = self._in_bounds(block)
            sure = np.ones(len(block), bool)
            if self._is_plain(block):
                self._previous = int(block.rows[-1])
            elif len(block := self._without_empty_rows(block)):
                block, sure = self._judged(block, more=following is not None)
            if len(block) and sure.any():
                yield from held
                held = []
                self._latest = block.take(sure)
                yield self._latest
            if len(block) and not sure.all():
                held.append(block.take(~sure))
        self._notes += [row for block in held for row in block.rows.tolist()]

    def _is_plain(self, block: CellBlock) -> bool:
        """Whether the block is nothing but rows of numbers that go straight on, as most of a large file is."""
        return bool(
            len(block)
            and not (self._break or self._bracketed)
            and self._previous == block.rows[-1] - len(block) > 0
            and block.width == self.layout.fields
            and self._numeric.isdisjoint(block.odd.tolist())
            and self._has_worded_header
            and self.sheet.separator != _SPACES
        )

    @cached_property
    def _numeric(self) -> set[int]:
        return set(self.layout.values.tolist())

    @cached_property
    def _has_worded_header(self) -> bool:
        return bool(np.isnan(self.layout.header.values[-1:, self.layout.values]).all())

    @cached_property
    def _in_use(self) -> int:
        """How many of the numeric columns hold anything."""
        head = self.sheet.head
        top = head.types[int(head.rows.searchsorted(self.first_row)) :][:SHOWN_BY]
        return int(ct.among(top[:, self.layout.values], ct.FILLED).any(axis=0).sum())

    @cached_property
    def _headers(self) -> list[list[str]]:
        return [self._folded(self.layout.header, row) for row in range(len(self.layout.header))]

    def _folded(self, block: CellBlock, row: int) -> list[str]:
        return [text.casefold() for text in block.across(row, np.concatenate([self.layout.values, self.layout.words]))]

    def _judged(self, block: CellBlock, more: bool) -> tuple[CellBlock, Mask]:
        """The rows that may be data, and which of them surely are."""
        rows = _Facts(block, self.layout, self._previous, self._in_use)
        self._previous = int(block.rows[-1])
        keep, has_values = ~are_bracketed_errors(rows, bool(self._bracketed)), rows.has_values.copy()
        self._bracketed += block.rows[~keep].tolist()
        follows_data = np.concatenate([[False], rows.is_data[:-1]])
        doubtful = ~rows.is_data | ~follows_data | (rows.follows_a_gap & (rows.is_sparse | ~rows.is_labelled))
        for row in np.flatnonzero(doubtful & keep).tolist():
            since = self._break or _Break(int(block.rows[row]))
            since.has_empty_row |= bool(rows.follows_a_gap[row])
            self._break = None if rows.is_data[row] else since
            if rows.is_data[row]:
                ends = self._starts_another_table(rows, row, since, more)
            elif has_bad_cells(rows, row):
                has_values[row], ends, self._break = True, False, None
            else:
                keep[row], ends = self._interrupts(rows, row, since)
            if ends and self.last_row == LAST_ROW:
                self._end = since.start
                keep &= block.rows < self._end
                break
        if self.every_row and self._break and not self._break.has_empty_row:
            has_values[:] = True
        sure = np.arange(len(block)) <= np.flatnonzero(keep & has_values).max(initial=-1)
        self._check_lengths(block := block.take(keep))
        return block, sure[keep]

    def _interrupts(self, rows: _Facts, row: int, since: _Break) -> tuple[bool, bool]:
        """For a row that is not plainly data: whether to keep it, and whether it heads another table."""
        block = rows.block
        if rows.is_note[row] or row_words.says_it_continues(rows.label(row)):
            self._notes.append(int(block.rows[row]))
            since.has_note |= bool(rows.is_note[row])
            return False, False
        if not rows.is_like_a_header[row]:
            if is_a_caption(rows, row):
                since.caption = rows.label(row)
                if since.has_empty_row and not self.every_row:
                    self._notes.append(int(block.rows[row]))
                    return False, False
            return True, False
        texts = self._folded(block, row)
        if texts in self._headers:
            since.has_header = True
            self._repeats.append(int(block.rows[row]))
            return False, False
        names = texts[: len(self.layout.values)]
        is_a_header = has_the_same_names(names, self._headers) or names_other_columns(rows, row, names, since)
        return True, self._first_label is not None and is_a_header

    def _starts_another_table(self, rows: _Facts, row: int, since: _Break, more: bool) -> bool:
        """For the first row of data after a break."""
        if self._first_label is None:
            self._first_label, self._has_sections = rows.label(row), bool(since.caption or since.has_note)
            return False
        if not (since.is_marked or since.has_empty_row):
            return False
        ahead = row + np.flatnonzero(np.cumprod(~rows.is_like_a_header[row : row + _LOOK_AHEAD]))
        ahead = ahead[rows.is_data[ahead]]
        has_seen_enough = not more or ahead[-1] < len(rows.block) - 1 or len(ahead) == _LOOK_AHEAD
        if since.has_empty_row and (
            lack_labels(rows, ahead) or (has_seen_enough and fill_few_columns(rows, ahead, self._in_use))
        ):
            return True
        starts_over = labels_start_over(rows.label(row), self._first_label)
        if not since.is_marked or (self._has_sections and not starts_over):
            return False
        # A caption alone may head a section, so the numbers must be of another kind too.
        if differ_in_size(self._values_above(rows, row), rows.block.values[ahead][:, self.layout.values]):
            return True
        may_be_another = since.caption or starts_over or (since.has_header and self.layout.key is None)
        if may_be_another and not self._has_sections and self.last_row == LAST_ROW:
            self._sections.append(since.start)
        return False

    def _values_above(self, rows: _Facts, row: int) -> Floats:
        parts = [rows.block.values[np.flatnonzero(rows.is_data[:row])[-SHOWN_BY:]]]
        if self._latest:
            parts.insert(0, self._latest.values[-SHOWN_BY:])
        return np.vstack([part[:, self.layout.values] for part in parts])[-SHOWN_BY:]

    def _check_passed_over(self, block: CellBlock) -> None:
        """Below a large file's head, --rows may point at another table, whose header the layout has not seen."""
        masks = CellMasks.of(block.types[:, as_slice(self.layout.values)])
        naming = (np.count_nonzero(masks.words, axis=1) > 1) & ~masks.numbers.any(axis=1)
        for row in np.flatnonzero(naming).tolist():
            texts = self._folded(block, row)
            if texts not in self._headers and len({*texts[: len(self.layout.values)]} - {""}) > 1:
                raise Error("header-far-down", file=self.file, row=block.rows[row])

    def _check_lengths(self, block: CellBlock) -> None:
        if self.sheet.has_lines and (uneven := are_uneven(block, self.layout, self.sheet.separator)).any():
            row = int(np.argmax(uneven))
            count = int((block.types[row] != ct.ABSENT).sum())
            raise Error("uneven-row", file=self.file, row=block.rows[row], count=count, expected=self.layout.fields)


def has_bad_cells(rows: _Facts, row: int) -> bool:
    """`Z9, >100, >100, >100` is data, even at the foot."""
    if not (rows.is_like_a_header[row] and rows.is_labelled[row]):
        return False
    return row_words.are_no_readings(rows.block.across(row, rows.layout.values[rows.masks.words[row]]))


def is_a_caption(rows: _Facts, row: int) -> bool:
    """`Standardized`, with no numbers beside it. But `M,,` among rows labelled F and M is a row with no answers."""
    return rows.label(row) not in rows.labels_of_data


def has_the_same_names(names: list[str], headers: list[list[str]]) -> bool:
    """`, a, b, c` under a table of `name, a, b, c` heads its correlation matrix."""
    return any(names == header[: len(names)] for header in headers)


def names_other_columns(rows: _Facts, row: int, names: list[str], since: _Break) -> bool:
    """`Component, Eigenvalue, Share`, after an empty row."""
    return since.has_empty_row and len({*names} - {""}) > 1 and bool(rows.words[row] != rows.numbers[row])


def labels_start_over(label: str, first_label: str) -> bool:
    """`Area 1` again, under a caption or under the header again."""
    return bool(label) and label == first_label


def differ_in_size(above: Floats, below: Floats) -> bool:
    """Tell whether most columns go on with numbers of another kind, such as shares or z-scores under amounts."""
    shared = np.any(np.abs(above) > 0, axis=0) & np.any(np.abs(below) > 0, axis=0)
    if not shared.any():
        return False
    above, below = above[:, shared], below[:, shared]
    sizes_above, sizes_below = (np.where(values == 0, np.nan, np.abs(values)) for values in (above, below))
    typical = np.nanmedian(sizes_below, axis=0)
    is_smaller = _FAR_APART * typical < np.nanmin(sizes_above, axis=0)
    is_larger = typical > _FAR_APART * np.nanmax(sizes_above, axis=0)
    turns_negative = (np.nanmin(above, axis=0) >= 0) & (np.nanmin(below, axis=0) < 0)
    return bool(np.mean(is_smaller | is_larger | turns_negative) > 0.5)


def lack_labels(rows: _Facts, ahead: Indices) -> bool:
    """`, 1, 2, 3, 4`: scratch work under a table whose rows have labels."""
    return not rows.is_labelled[ahead[:_UNLABELLED_RUN]].any()


def fill_few_columns(rows: _Facts, ahead: Indices, in_use: int) -> bool:
    """`KMO, 0.71` under a table of four indicators."""
    return bool(2 * rows.masks.filled[ahead].any(axis=0).sum() <= in_use)


def are_uneven(block: CellBlock, layout: Layout, separator: str) -> Mask:
    """`Ohio,1,509.9,7`: a line with a cell too many, or with a gap that nothing marks, has values out of place."""
    misplaced = ct.MEANT_AS_NUMBERS if layout.fields - 1 in layout.values else ct.FILLED
    found: Mask = np.any(ct.among(block.types[:, layout.fields :], misplaced), axis=1)
    if separator == _SPACES:
        found |= block.types[:, min(layout.fields, block.width) - 1] == ct.ABSENT
    found[found.copy()] = ct.among(block.types[found][:, layout.values], ct.MEANT_AS_NUMBERS).any(axis=1)
    return found
