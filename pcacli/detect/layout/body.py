"""Which rows under the header are data, and where the table ends."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from pcacli.arrays import Floats, Indices, Mask
from pcacli.detect import periods
from pcacli.detect.layout import row_words
from pcacli.detect.layout.bounds import SAMPLE_ROWS, Layout
from pcacli.errors import Error
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.block import CellBlock, as_slice
from pcacli.io.cells.cell_types import CellMasks
from pcacli.io.cells.sheet import Sheet
from pcacli.options import LAST_ROW, ReadOptions, row_bounds

_LOOK_AHEAD_ROWS = 50
_COMPARED_NAMES = 8  # A header of numbers is known again by so many of them.
_MAX_ANSWER = 10
_MAX_NOTE_NUMBERS = 2
_MIN_BRACKETED_ROWS = 3
_MIN_UNLABELLED_ROWS = 3
_SIZE_RATIO = 5
_MAX_OFFSET, _MAX_OFFSET_OF_A_PART = 0.1, 0.4  # A mean within so many standard deviations counts as zero.


class SkippedRows(NamedTuple):
    """It lists the rows that are not data, by cause."""

    notes: list[int]
    repeated_headers: list[int]
    bracketed: list[int]
    end: int  # the row at which something else begins, or 0
    last: int  # the last row of what begins there
    n_below: int  # how many rows it fills
    sections: Sequence[int] = ()  # rows at which another table may begin, though reading went on


class _Break:
    """It records what has come since the last row of data."""

    def __init__(self, start: int) -> None:
        self.start, self.caption, self.n_rows = start, "", 0
        self.has_empty_row = self.has_note = self.has_header = False

    @property
    def has_words(self) -> bool:
        return bool(self.caption) or self.has_note or self.has_header

    @property
    def is_new_page(self) -> bool:
        """Whether the header comes again with nothing else, as it does on each page of a printed table."""
        return self.has_header and not (self.caption or self.has_note or self.has_empty_row)


class _RowFacts:
    """It describes each row of a block."""

    def __init__(
        self, block: CellBlock, layout: Layout, previous: int, n_used_columns: int, keeps_numbers: bool
    ) -> None:
        self.block, self.layout = block, layout
        types = block.types[:, as_slice(layout.numeric_columns)]
        self.masks = CellMasks.of(types)
        self.numbers, self.words = (np.count_nonzero(mask, axis=1) for mask in self.masks[:2])
        self.is_sparse = 2 * self.numbers <= n_used_columns
        self.is_labelled = np.ones(len(block), bool)
        if layout.label_column is not None:
            self.is_labelled = ct.is_in(block.types[:, layout.label_column], ct.FILLED)
        self.follows_empty_row = np.diff(block.rows, prepend=previous or block.rows[0]) > 1
        self.is_like_a_header = ((self.words > 0) & (self.words >= self.numbers)) | _repeat_numeric_header(self)
        self.is_note = _are_notes(self) | _are_lone_words(self)
        if keeps_numbers:
            self.is_note &= self.numbers == 0
        self.has_values = (self.numbers > 0) | np.any(types == ct.MISSING, axis=1)
        self.is_data = self.has_values & ~self.is_like_a_header & ~self.is_note

    def label(self, row: int) -> str:
        return "" if self.layout.label_column is None else self.block.text(row, self.layout.label_column)

    @cached_property
    def labels_of_data(self) -> set[str]:
        return {
            "",
            *(() if self.layout.label_column is None else self.block.distinct(self.layout.label_column, self.is_data)),
        }


def _repeat_numeric_header(rows: _RowFacts) -> Mask:
    """Find `2019, 2020, 2021` again. Under items numbered 1, 2, 3, however, someone may well answer 1, 2, 3."""
    layout, values = rows.layout, rows.block.values
    named = layout.numeric_columns[np.flatnonzero(~np.isnan(layout.header.values[-1:, layout.numeric_columns]))]
    if len(named) < 2:
        return np.zeros(len(values), bool)
    top, first = layout.header.values[-1, named], named[:_COMPARED_NAMES]
    repeats: Mask = (values[:, first] == top[: len(first)]).all(axis=1)
    repeats &= rows.follows_empty_row | (np.abs(top).max() > _MAX_ANSWER)
    if periods.are_years(top).all():
        repeats[rows.follows_empty_row] |= periods.are_years(values[rows.follows_empty_row][:, named]).all(axis=1)
    return repeats


def _are_notes(rows: _RowFacts) -> Mask:
    """Find rows such as `Source: a yearbook, 2020`, whose comma makes a number of its year."""
    first = rows.layout.columns[0]
    is_note: Mask = rows.is_sparse & (rows.numbers <= _MAX_NOTE_NUMBERS) & (rows.block.types[:, first] == ct.TEXT)
    if is_note.any():
        is_note[is_note.copy()] = list(map(row_words.is_note, rows.block.take(is_note).column_texts(first)))
    return is_note


def _are_lone_words(rows: _RowFacts) -> Mask:
    """Find rows such as `Urban areas`, alone in a column of numbers."""
    has_label = ct.is_in(rows.block.types[:, rows.layout.text_columns], ct.FILLED).any(axis=1)
    return np.asarray((rows.words == 1) & (rows.numbers == 0) & ~has_label)


def _are_bracketed_errors(rows: _RowFacts, seen_before: bool) -> Mask:
    """Find errors such as `(6.8), (7.6), (2.3)` under each row. Excel stores them as negative numbers."""
    block, columns = rows.block, rows.layout.numeric_columns
    is_bracketed = np.zeros(len(block), bool)
    indices = np.flatnonzero(rows.is_data & ~(block.values[:, columns[-1]] > 0) & (rows.numbers > 1))
    indices = indices[~(block.values[indices][:, columns] > 0).any(axis=1)]
    if not len(indices) or (len(indices) < _MIN_BRACKETED_ROWS and not seen_before) or (np.diff(indices) == 1).any():
        return is_bracketed
    cells = zip(indices.tolist(), columns[rows.masks.numbers[indices].argmax(axis=1)].tolist(), strict=True)
    are_alternate = 2 * len(indices) >= rows.is_data.sum() - 1
    has_text = np.asarray(ct.is_in(block.types[:, rows.layout.text_columns], ct.FILLED).any(axis=1))
    are_unlabelled = has_text.any() and not has_text[indices].any()
    is_bracketed[indices] = are_alternate and (
        are_unlabelled or all(block.text(row, column).startswith(("(", "（")) for row, column in cells)
    )
    return is_bracketed


class BodyReader:
    """It makes one pass over a table's rows. With `every_row`, as for new data, a lone label at the foot is a row too.

    In new rows and under --as plain, no guess may skip a row that has numbers.
    """

    def __init__(self, file: str, sheet: Sheet, layout: Layout, reading: ReadOptions, every_row: bool) -> None:
        self.file, self.sheet, self.layout, self.every_row = file, sheet, layout, every_row
        first, self.last_row = row_bounds(reading.rows)
        self.first_row = max(layout.first_row, first)
        self._keeps_numbers = every_row or reading.as_ == "plain"
        self._may_end = self.last_row == LAST_ROW and not self._keeps_numbers
        self._header_was_found = sheet.names is None and not reading.header
        self._notes: list[int] = []
        self._repeats: list[int] = []
        self._bracketed: list[int] = []
        self._end = self._last_below = self._n_below = self._previous = 0
        self._break: _Break | None = None
        self._first_label: str | None = None
        self._has_sections = False  # A caption stands over the first rows too.
        self._sections: list[int] = []
        self._latest: CellBlock | None = None  # The last rows of data that came before the block at hand.

    def skipped(self) -> SkippedRows:
        causes = self._notes, self._repeats, self._bracketed
        notes, repeats, bracketed = (sorted(row for row in rows if not 0 < self._end <= row) for rows in causes)
        return SkippedRows(notes, repeats, bracketed, self._end, self._last_below, self._n_below, self._sections)

    def blocks(self, blocks: Iterable[CellBlock]) -> Iterator[CellBlock]:
        if self.sheet.names is not None or not len(self.layout.numeric_columns):
            return (block for block in map(self._all_rows, blocks) if len(block))
        return self._data_rows(blocks)

    def _all_rows(self, block: CellBlock) -> CellBlock:
        """Take every row, since the format or the lack of numbers leaves nothing to tell notes from data by."""
        block = self._in_bounds(block)
        return self._without_empty_rows(block) if len(block.non_plain_columns) == block.width else block

    def _in_bounds(self, block: CellBlock) -> CellBlock:
        if not len(block) or self.first_row <= block.rows[0] <= block.rows[-1] <= self.last_row:
            return block
        return block.take((block.rows >= self.first_row) & (block.rows <= self.last_row))

    def _without_empty_rows(self, block: CellBlock) -> CellBlock:
        if self.sheet.names is not None:
            return block
        return block.take(np.any(ct.is_in(block.types[:, as_slice(self.layout.columns)], ct.FILLED), axis=1))

    def _data_rows(self, blocks: Iterable[CellBlock]) -> Iterator[CellBlock]:
        # Rows without a value are data with gaps if more data follows, and notes if none does.
        held: list[CellBlock] = []
        for block, following in pairwise(chain(blocks, [None])):
            if block is None or (len(block) and block.rows[0] > self.last_row):
                break
            if self._end:
                self._count_below(block)
                continue
            if self._header_was_found and block is not self.sheet.head and not self._previous:
                self._check_skipped_rows(block.take(block.rows < self.first_row))
            block = self._in_bounds(block)
            sure = np.ones(len(block), bool)
            if self._is_plain(block):
                self._previous = int(block.rows[-1])
            elif len(block := self._without_empty_rows(block)):
                block, sure = self._classify(block, more=following is not None)
            if len(block) and sure.any():
                yield from held
                held = []
                self._latest = block.take(sure)
                yield self._latest
            if len(block) and not sure.all():
                held.append(block.take(~sure))
        self._notes += [row for block in held for row in block.rows.tolist()]

    def _count_below(self, block: CellBlock) -> None:
        rows = self._without_empty_rows(block).rows
        self._n_below, self._last_below = self._n_below + len(rows), int(rows.max(initial=self._last_below))

    def _is_plain(self, block: CellBlock) -> bool:
        """Tell whether the block is only rows of numbers that go straight on, as most of a large file is."""
        return bool(
            len(block)
            and not (self._break or self._bracketed)
            and self._previous == block.rows[-1] - len(block) > 0
            and block.width == self.layout.fields
            and self._numeric.isdisjoint(block.non_plain_columns.tolist())
            and self._has_worded_header
            and self.sheet.separator != " "
        )

    @cached_property
    def _numeric(self) -> set[int]:
        return set(self.layout.numeric_columns.tolist())

    @cached_property
    def _has_worded_header(self) -> bool:
        return bool(np.isnan(self.layout.header.values[-1:, self.layout.numeric_columns]).all())

    @cached_property
    def _n_used_columns(self) -> int:
        """The number of numeric columns that hold anything."""
        head = self.sheet.head
        top = head.types[int(head.rows.searchsorted(self.first_row)) :][:SAMPLE_ROWS]
        return int(ct.is_in(top[:, self.layout.numeric_columns], ct.FILLED).any(axis=0).sum())

    @cached_property
    def _headers(self) -> list[list[str]]:
        return [self._lowercase_row(self.layout.header, row) for row in range(len(self.layout.header))]

    def _lowercase_row(self, block: CellBlock, row: int) -> list[str]:
        return [
            text.casefold()
            for text in block.row_texts(row, np.concatenate([self.layout.numeric_columns, self.layout.text_columns]))
        ]

    def _classify(self, block: CellBlock, more: bool) -> tuple[CellBlock, Mask]:
        """Return the rows that may be data, and mark those of them that surely are."""
        rows = _RowFacts(block, self.layout, self._previous, self._n_used_columns, self._keeps_numbers)
        self._previous = int(block.rows[-1])
        keep = ~_are_bracketed_errors(rows, bool(self._bracketed)) | self._keeps_numbers
        has_values = rows.has_values.copy()
        self._bracketed += block.rows[~keep].tolist()
        follows_data = np.concatenate([[False], rows.is_data[:-1]])
        doubtful = ~rows.is_data | ~follows_data | (rows.follows_empty_row & (rows.is_sparse | ~rows.is_labelled))
        for row in np.flatnonzero(doubtful & keep).tolist():
            break_ = self._break or _Break(int(block.rows[row]))
            break_.has_empty_row |= bool(rows.follows_empty_row[row])
            self._break = None if rows.is_data[row] else break_
            if rows.is_data[row]:
                ends = self._starts_another_table(rows, row, break_, more)
            elif _has_bad_cells(rows, row):
                has_values[row], ends, self._break = True, False, None
            else:
                keep[row], ends = self._classify_break(rows, row, break_)
            if ends and self._may_end:
                self._end = break_.start
                self._n_below = break_.n_rows
                self._count_below(block.part(slice(row, None)))
                keep &= block.rows < self._end
                break
            break_.n_rows += 1
        if self.every_row and self._break and not self._break.has_empty_row:
            has_values[:] = True
        sure = np.arange(len(block)) <= np.flatnonzero(keep & has_values).max(initial=-1)
        self._check_lengths(block := block.take(keep))
        return block, sure[keep]

    def _classify_break(self, rows: _RowFacts, row: int, break_: _Break) -> tuple[bool, bool]:
        """For a row that is not plainly data, tell whether to keep it, and whether it heads another table."""
        block = rows.block
        if rows.is_note[row] or row_words.is_continuation(rows.label(row)):
            self._notes.append(int(block.rows[row]))
            break_.has_note |= bool(rows.is_note[row])
            return False, False
        if not rows.is_like_a_header[row]:
            if _is_caption(rows, row):
                break_.caption = rows.label(row)
                if break_.has_empty_row and not self.every_row:
                    self._notes.append(int(block.rows[row]))
                    return False, False
            return True, False
        texts = self._lowercase_row(block, row)
        if texts in self._headers:
            break_.has_header = True
            self._repeats.append(int(block.rows[row]))
            return False, False
        names = texts[: len(self.layout.numeric_columns)]
        is_a_header = _has_same_names(names, self._headers) or _names_other_columns(rows, row, names, break_)
        return True, self._first_label is not None and is_a_header

    def _starts_another_table(self, rows: _RowFacts, row: int, break_: _Break, more: bool) -> bool:
        """Judge the first row of data after a break. It takes two signs to end the table."""
        if self._first_label is None:
            self._first_label, self._has_sections = rows.label(row), bool(break_.caption or break_.has_note)
            return False
        if not (break_.has_words or break_.has_empty_row):
            return False
        ahead = row + np.flatnonzero(np.cumprod(~rows.is_like_a_header[row : row + _LOOK_AHEAD_ROWS]))
        ahead = ahead[rows.is_data[ahead]]
        has_seen_enough = not more or ahead[-1] < len(rows.block) - 1 or len(ahead) == _LOOK_AHEAD_ROWS
        if break_.has_empty_row and has_seen_enough and _fill_few_columns(rows, ahead, self._n_used_columns):
            return True
        lack_labels = break_.has_empty_row and not rows.is_labelled[ahead[:_MIN_UNLABELLED_ROWS]].any()
        starts_over = bool(self._first_label) and rows.label(row) == self._first_label
        if not (lack_labels or (break_.has_words and (starts_over or not self._has_sections))):
            return False
        # A section such as `Downstream` may hold far smaller things, so there the size alone shows nothing.
        is_section = bool(break_.caption) and not (lack_labels or row_words.names_derived_values(break_.caption))
        below = rows.block.values[ahead][:, self.layout.numeric_columns]
        if _are_of_another_kind(self._values_above(rows, row), below, by_size=not (is_section or break_.is_new_page)):
            return True
        is_headed = break_.has_header and not break_.is_new_page and self.layout.label_column is None
        if self._may_end and (lack_labels or (not self._has_sections and (break_.caption or starts_over or is_headed))):
            self._sections.append(break_.start)
        return False

    def _values_above(self, rows: _RowFacts, row: int) -> Floats:
        parts = [rows.block.values[np.flatnonzero(rows.is_data[:row])[-SAMPLE_ROWS:]]]
        if self._latest:
            parts.insert(0, self._latest.values[-SAMPLE_ROWS:])
        return np.vstack([part[:, self.layout.numeric_columns] for part in parts])[-SAMPLE_ROWS:]

    def _check_skipped_rows(self, block: CellBlock) -> None:
        """Below a large file's head, --rows may point at another table, whose header the layout has not seen."""
        masks = CellMasks.of(block.types[:, as_slice(self.layout.numeric_columns)])
        naming = (np.count_nonzero(masks.words, axis=1) > 1) & ~masks.numbers.any(axis=1)
        for row in np.flatnonzero(naming).tolist():
            texts = self._lowercase_row(block, row)
            if texts not in self._headers and len({*texts[: len(self.layout.numeric_columns)]} - {""}) > 1:
                raise Error("header-far-down", file=self.file, row=block.rows[row])

    def _check_lengths(self, block: CellBlock) -> None:
        if self.sheet.has_lines and (uneven := _are_uneven(block, self.layout, self.sheet.separator)).any():
            row = int(np.argmax(uneven))
            count = int((block.types[row] != ct.ABSENT).sum())
            raise Error("uneven-row", file=self.file, row=block.rows[row], count=count, expected=self.layout.fields)


def _has_bad_cells(rows: _RowFacts, row: int) -> bool:
    """Recognise `Z9, >100, >100, >100`, which is data even at the foot."""
    if not (rows.is_like_a_header[row] and rows.is_labelled[row]):
        return False
    return row_words.are_lab_remarks(rows.block.row_texts(row, rows.layout.numeric_columns[rows.masks.words[row]]))


def _is_caption(rows: _RowFacts, row: int) -> bool:
    """Recognise `Standardized` with no numbers. But `M,,` among rows labelled F and M is a row with no answers."""
    return rows.label(row) not in rows.labels_of_data


def _has_same_names(names: list[str], headers: list[list[str]]) -> bool:
    """Recognise `, a, b, c` under a table of `name, a, b, c`, where it heads the correlation matrix."""
    return any(names == header[: len(names)] for header in headers)


def _names_other_columns(rows: _RowFacts, row: int, names: list[str], break_: _Break) -> bool:
    """Recognise `Component, Eigenvalue, Share` after an empty row, or a row of names under a caption."""
    is_under_caption = bool(break_.caption) and (not rows.is_labelled[row] or row_words.is_heading(rows.label(row)))
    is_set_apart = break_.has_empty_row or is_under_caption
    return is_set_apart and len({*names} - {""}) > 1 and bool(rows.words[row] != rows.numbers[row])


def _are_of_another_kind(above: Floats, below: Floats, by_size: bool) -> bool:
    """Tell whether most columns go on with numbers of another kind, such as shares or z-scores under amounts."""
    shared = np.any(np.abs(above) > 0, axis=0) & np.any(np.abs(below) > 0, axis=0)
    if not shared.any():
        return False
    above, below = above[:, shared], below[:, shared]
    sizes_above, sizes_below = (np.where(values == 0, np.nan, np.abs(values)) for values in (above, below))
    typical = np.nanmedian(sizes_below, axis=0)
    is_smaller = _SIZE_RATIO * typical < np.nanmin(sizes_above, axis=0)
    is_larger = typical > _SIZE_RATIO * np.nanmax(sizes_above, axis=0)
    is_signed = np.nanmin(below, axis=0) < 0
    turns_negative = is_signed & (np.nanmin(above, axis=0) >= 0)
    # Firms that make a loss turn negative too, but only computed values centre on zero.
    max_offset = _MAX_OFFSET if len(below) < _LOOK_AHEAD_ROWS else _MAX_OFFSET_OF_A_PART
    is_centred = np.abs(np.nanmean(below, axis=0)) <= max_offset * np.nanstd(below, axis=0)
    return bool(np.mean((turns_negative & is_centred) | ((is_smaller | is_larger) & (by_size | is_signed))) > 0.5)


def _fill_few_columns(rows: _RowFacts, ahead: Indices, n_used_columns: int) -> bool:
    """Recognise `KMO, 0.71` under a table of four indicators."""
    return bool(2 * rows.masks.filled[ahead].any(axis=0).sum() <= n_used_columns)


def _are_uneven(block: CellBlock, layout: Layout, separator: str) -> Mask:
    """Find lines such as `Ohio,1,509.9,7`. A cell too many, or a gap that nothing marks, puts values out of place."""
    misplaced = ct.MEANT_AS_NUMBERS if layout.fields - 1 in layout.numeric_columns else ct.FILLED
    is_uneven: Mask = np.any(ct.is_in(block.types[:, layout.fields :], misplaced), axis=1)
    if separator == " ":
        is_uneven |= block.types[:, min(layout.fields, block.width) - 1] == ct.ABSENT
    is_uneven[is_uneven.copy()] = ct.is_in(block.types[is_uneven][:, layout.numeric_columns], ct.MEANT_AS_NUMBERS).any(
        axis=1
    )
    return is_uneven
