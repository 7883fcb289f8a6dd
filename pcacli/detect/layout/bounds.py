"""Where in a sheet the table is: its columns, its header and its first row.

A side block is a run of columns that an empty column parts from the table's main ones.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from pcacli.arrays import Floats, Indices, Mask
from pcacli.detect.layout import column_names, header, row_words
from pcacli.detect.layout.column_names import ColumnNames
from pcacli.errors import Notice, notice
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.block import CellBlock, as_slice
from pcacli.io.cells.cell_types import CellMasks
from pcacli.io.cells.sheet import Sheet, consecutive_runs
from pcacli.options import ReadOptions, row_bounds

SAMPLE_ROWS = 200  # These rows show what a table's lines and labels are like.
_TYPE_SAMPLE_ROWS = 5000  # These rows show which columns are text.
_MIN_FILLED_SHARE = 0.75  # A column of labels fills this share of the rows.
_FOOT_SHARE = 8  # The last eighth of a table is its foot.
_MIN_ROWS, _MIN_SURE_ROWS = 3, 6
_MAX_DETAIL_NUMBERS = 1.3  # Details have about one number in a row.
_MIN_COPY_CORRELATION = 0.9999  # as a correlation
_SIZE_RATIO = 20  # A few rows are not the table if other rows hold so many times more numbers.
_MIN_PART_WIDTH = 3  # A part has its labels and at least two indicators.


class Layout(NamedTuple):
    """It says where a table is in its sheet."""

    columns: Indices
    numeric_columns: Indices
    text_columns: Indices
    label_column: int | None  # the first text column that nearly every row fills
    first_row: int
    header: CellBlock  # It has no rows if there is no header.
    names: ColumnNames
    fields: int  # how many a line of text should have
    row_names: tuple[int, ...] = ()  # columns that the format itself marks as naming the rows
    side_blocks: tuple[Indices, ...] = ()  # columns past an empty one, which belong to the table if they reach its foot
    notices: tuple[Notice, ...] = ()


def find_layout(
    sheet: Sheet,
    reading: ReadOptions,
    joined_side_blocks: Mapping[int, bool] = {},
    may_have_row_names: bool = True,
    focus: Indices | None = None,
) -> Layout | None:
    """Find the first table, or the one in the `focus` columns. Return None if the sheet holds no numbers.

    `joined_side_blocks` says, by first column, whether a whole pass found that a side block belongs.
    """
    head = sheet.head
    if sheet.names is not None:
        has_numbers = len(head.non_plain_columns) < head.width or ct.is_in(head.types, ct.MEANT_AS_NUMBERS).any()
        return _stored_layout(sheet) if has_numbers and len(head) else None
    masks = CellMasks.of(head.types)
    allowed = _allowed_rows(head, masks, reading)
    searched = np.arange(head.width) if focus is None else focus
    if not len(run := _first_run(masks, searched, allowed)):
        return None
    spans = _column_spans(masks, run)
    takes_all = reading.as_ == "plain" and focus is None
    main = np.concatenate(spans) if takes_all else _main_columns(masks, run, spans, focus)
    run = _first_run(masks, main, allowed)
    is_text = masks.words[run[:_TYPE_SAMPLE_ROWS]].sum(axis=0) > masks.numbers[run[:_TYPE_SAMPLE_ROWS]].sum(axis=0)
    top, first_row = _header_rows(header.make_region(head, masks, main, is_text), int(run[0]), reading)
    columns, side_blocks = main, list[Indices]()
    if focus is None and not takes_all:
        columns, side_blocks = _add_side_blocks(_MainBlock(masks, run, main, top, is_text), spans, joined_side_blocks)
        columns = _drop_rescaled_copies(top, head.part(run[:SAMPLE_ROWS]), columns, is_text)
        columns = _drop_remarks(columns, masks, run, top)
    values, words = columns[~is_text[columns]], columns[is_text[columns]]
    named, fields, row_names = _column_names(sheet, top, run[:SAMPLE_ROWS], columns, values, may_have_row_names)
    notices = _notices(sheet, masks, top, first_row, columns, stated=bool(reading.header))
    key = _first_label_column(masks.filled[:, words][run], words)
    return Layout(columns, values, words, key, first_row, top, named, fields, row_names, tuple(side_blocks), notices)


def _column_names(
    sheet: Sheet, top: CellBlock, sample: Indices, columns: Indices, values: Indices, may_have_row_names: bool
) -> tuple[ColumnNames, int, tuple[int, ...]]:
    """Return the names, how many fields a line should have, and the columns that name the rows."""
    types = sheet.head.types[sample]
    fields = int(np.sort(np.count_nonzero(types != ct.ABSENT, axis=1))[len(sample) // 2])
    fills_last_field = sheet.has_lines and ct.is_in(types[:, fields - 1], ct.FILLED).mean() > 0.5
    named, short = column_names.names_from_header(top, columns, values, fields if fills_last_field else 0)
    if short > 0 and not may_have_row_names:
        named, short = column_names.names_from_header(top, columns, values, 0)
    if len(top):
        fields = int(np.count_nonzero(top.types != ct.ABSENT, axis=1).max()) + short
    return named, fields, (0,) if short > 0 else sheet.row_names


def find_text_layout(sheet: Sheet, reading: ReadOptions) -> Layout | None:
    """Find a table that need not hold any number. Its header is the first row that is about as wide as any."""
    head = sheet.head
    if sheet.names is not None:
        return _stored_layout(sheet) if len(head) else None
    masks = CellMasks.of(head.types)
    counts = masks.filled.sum(axis=1)
    if np.count_nonzero(counts > 1) < 2:
        return None
    widest = int(head.rows[np.argmax((counts > 1) & (counts >= _MIN_FILLED_SHARE * counts.max()))])
    lacks_row_names = sheet.has_lines and not reading.header and _is_header_from_r(head)
    if lacks_row_names:
        widest = int(head.rows[0])
    first, last = reading.header_rows or (widest, widest - 1 if reading.header else widest)
    top = head.take((head.rows >= first) & (head.rows <= last))
    columns = np.flatnonzero(masks.filled[head.rows >= first].any(axis=0))
    notices = _notices(sheet, masks, top, last + 1, columns, stated=True)
    named, short = column_names.names_from_header(top, columns, columns, head.width if lacks_row_names else 0)
    row_names = (0,) if short > 0 else ()
    return Layout(columns, columns[:0], columns, None, last + 1, top, named, head.width, row_names, notices=notices)


def _is_header_from_r(head: CellBlock) -> bool:
    """Recognise a first line that is one field shorter than all the others, since R gives its row names no heading."""
    fields = np.count_nonzero(head.types != ct.ABSENT, axis=1)
    if fields[0] != head.width - 1 or (fields[1:] != head.width).any() or row_words.is_heading(head.text(1, 0)):
        return False
    return bool(fields[0] > 1) or " " not in head.text(0, 0)  # A title has one field too.


def _stored_layout(sheet: Sheet) -> Layout:
    """Describe a sheet whose format stores the column names, so that there is nothing to find."""
    head, columns = sheet.head, np.arange(sheet.head.width)
    named = column_names.unique_names([column_names.collapse_spaces(sheet.names or ())])._replace(
        wordings=sheet.wordings
    )
    for column in sheet.row_names:
        if not named.parts(column) and "label" not in named.full:
            named.full[column] = "label"
    values, words, key = columns, columns[:0], None
    if len(head.non_plain_columns):
        masks = CellMasks.of(head.types[:, head.non_plain_columns])
        is_text = masks.words.sum(axis=0) > masks.numbers.sum(axis=0)
        values, words = np.delete(columns, head.non_plain_columns[is_text]), head.non_plain_columns[is_text]
        key = _first_label_column(masks.filled[:, is_text], words)
    return Layout(columns, values, words, key, 1, head.part(slice(0)), named, head.width, sheet.row_names)


def _first_label_column(filled: Mask, words: Indices) -> int | None:
    return next(iter(words[filled.mean(axis=0) >= _MIN_FILLED_SHARE].tolist()), None)


def _allowed_rows(head: CellBlock, masks: CellMasks, reading: ReadOptions) -> Mask:
    allowed = head.rows > (reading.header_rows[1] if reading.header_rows else 0)
    lowest, highest = row_bounds(reading.rows)
    asked = allowed & (head.rows >= lowest) & (head.rows <= highest)
    return asked if reading.rows and masks.numbers[asked].any() else allowed


def _header_rows(region: header.Region, anchor: int, reading: ReadOptions) -> tuple[CellBlock, int]:
    """Return the header's rows, and the sheet row at which the data begins."""
    head = region.head
    if stated := reading.header_rows:
        return head.take((head.rows >= stated[0]) & (head.rows <= stated[1])), stated[1] + 1
    rows, first = header.find_header(region, anchor, wanted=not reading.header)
    return head.part(np.array(rows, np.intp)), int(head.rows[rows[-1]] + 1 if rows else head.rows[first])


def _notices(
    sheet: Sheet, masks: CellMasks, top: CellBlock, first_row: int, columns: Indices, stated: bool
) -> tuple[Notice, ...]:
    notices, rows = [], sheet.head.rows
    before = int(rows.searchsorted(top.rows[0] if len(top) else first_row))
    if len(above := rows[:before][masks.filled[:before].any(axis=1)]):
        notices.append(notice("skipped-above", rows=sheet.places.rows(above)))
    if stated:
        return tuple(notices)
    if not len(top):
        notices.append(notice("no-header"))
    elif len(top) > 1:
        notices.append(notice("deep-header", rows=sheet.places.rows(top.rows)))
    elif masks.numbers[before, columns].sum() > masks.words[before, columns].sum():
        notices.append(notice("numeric-header", row=sheet.places.rows(top.rows)))
    return tuple(notices)


def _first_run(masks: CellMasks, columns: Indices, allowed: Mask) -> Indices:
    """Return the first run of rows with numbers that is large enough to be a table."""
    rows = np.flatnonzero(allowed & masks.filled[:, (selected := as_slice(columns))].any(axis=1))
    numbers, words = (mask[as_slice(rows)][:, selected] for mask in (masks.numbers, masks.words))
    counts = np.count_nonzero(numbers, axis=1)
    data = np.flatnonzero((counts > 0) & ~_are_headers(words, numbers, counts))
    candidates = [slice(first, last + 1) for first, last in consecutive_runs(data)]
    sizes = [int(counts[run].sum()) for run in candidates]
    largest = max(sizes, default=0)
    for run, size in zip(candidates, sizes, strict=True):
        height = run.stop - run.start
        if size == largest or not (_are_details(height, size) or _is_much_smaller(height, size, largest)):
            return rows[run]
    return rows[:0]


def _are_headers(words: Mask, numbers: Mask, counts: Indices) -> Mask:
    """Find rows such as `Region, 2020, Income, Exports`, which is a header although it holds a number."""
    is_header = np.zeros(len(counts), bool)
    is_header[:-1] = 2 * np.count_nonzero(words[:-1] & numbers[1:], axis=1) > counts[1:]
    return is_header


def _are_details(height: int, size: int) -> bool:
    """Recognise `Year, 2020` and `Rows, 12` above the real table."""
    return height < _MIN_ROWS or size <= _MAX_DETAIL_NUMBERS * height


def _is_much_smaller(height: int, size: int, largest: int) -> bool:
    """Recognise three rows of an instrument's settings above two hundred of its readings."""
    return height < _MIN_SURE_ROWS and _SIZE_RATIO * size <= largest


def _column_spans(masks: CellMasks, run: Indices) -> list[Indices]:
    """Split the columns into runs at the empty ones."""
    above = np.flatnonzero(masks.filled[: run[0]].sum(axis=1) > 1)[-1:]
    used = np.flatnonzero(masks.filled[above].any(axis=0) | masks.filled[as_slice(run)].any(axis=0))
    return [np.arange(first, last + 1) for first, last in consecutive_runs(used)]


def _main_columns(masks: CellMasks, run: Indices, spans: list[Indices], focus: Indices | None) -> Indices:
    if focus is not None:
        return np.union1d(focus, np.concatenate([span for span in spans if np.isin(span, focus).any()]))
    has_numbers = np.any(masks.numbers[as_slice(run)], axis=0)
    return next((span for span in spans if has_numbers[span].sum() > 1), np.concatenate(spans))


class _MainBlock(NamedTuple):
    """It holds the main block, which the side blocks are compared with."""

    masks: CellMasks
    run: Indices
    main: Indices
    top: CellBlock
    is_text: Mask


def _add_side_blocks(
    table: _MainBlock, spans: list[Indices], joined_side_blocks: Mapping[int, bool]
) -> tuple[Indices, list[Indices]]:
    """Return the main columns with the side blocks that belong to them, and the side blocks that might belong."""
    columns, side_blocks = [table.main], []
    for span in spans:
        is_right = span[0] > table.main[-1]
        if not is_right and span[0] >= table.main[0]:
            continue
        belongs = False
        if _repeats_subheadings(table, span) or (not is_right and _holds_only_labels(table, span)):
            belongs = True
        elif _has_heading(table, span) and not (is_right and _has_own_labels(table, span)):
            side_blocks.append(span)
            filled = np.flatnonzero(table.masks.filled[table.run][:, span].any(axis=1))
            belongs = joined_side_blocks.get(
                int(span[0]), reaches_foot(int(filled.max(initial=-1)) + 1, len(table.run))
            )
        if belongs:
            columns.append(span)
        elif is_right:
            break
    return np.sort(np.concatenate(columns)), side_blocks


def _repeats_subheadings(table: _MainBlock, span: Indices) -> bool:
    """Recognise another block of `1, 2, 3` under a name of its own. It belongs, however far down it is filled."""
    if len(table.top) < 2 or table.is_text[span].any():
        return False
    first_block = table.main[~table.is_text[table.main]]
    own, first = (table.top.row_texts(len(table.top) - 1, columns[:2]) for columns in (span, first_block))
    return all(own) and own == first


def _holds_only_labels(table: _MainBlock, span: Indices) -> bool:
    """Recognise the rows' names, with an empty column between them and numbers that have no other labels."""
    is_filled = table.masks.filled[table.run][:, span].mean() >= _MIN_FILLED_SHARE
    return bool(is_filled and table.is_text[span].all() and not table.is_text[table.main].any())


def _has_heading(table: _MainBlock, span: Indices) -> bool:
    """A column of scratch numbers with no name is no part of a table whose columns have names."""
    return not len(table.top) or bool(ct.is_in(table.top.types[:, span], ct.FILLED).any())


def reaches_foot(reach: int, height: int) -> bool:
    """Four eigenvalues beside twelve rows of data stop short of the foot. Both arguments count rows of data."""
    return reach >= height - height // _FOOT_SHARE


def runs_past_foot(reach: int, height: int) -> bool:
    """Sixteen numbers beside twelve rows of data are a list of their own. One more may be their total."""
    return reach > height + 1


def _has_own_labels(table: _MainBlock, span: Indices) -> bool:
    """Recognise `Name, p, q` past an empty column, which is a table of its own."""
    is_filled = table.masks.filled[table.run, span[0]].mean() >= _MIN_FILLED_SHARE
    return bool(table.is_text[span[0]] and is_filled and not table.is_text[span].all())


def _drop_remarks(columns: Indices, masks: CellMasks, run: Indices, top: CellBlock) -> Indices:
    """Leave out a last column with no name that holds only a few words, such as `checked`."""
    while len(columns) > 2 and not ct.is_in(top.types[:, (last := columns[-1])], ct.FILLED).any():
        if masks.numbers[run, last].any() or masks.filled[run, last].mean() > 0.5:
            break
        columns = columns[:-1]
    return columns


def _drop_rescaled_copies(top: CellBlock, body: CellBlock, columns: Indices, is_text: Mask) -> Indices:
    """Cut `a, b, c, a, b, c` in half if the second three are the first on another scale, as z-scores are.

    With other numbers they may be the same measurements after a treatment, and they stay.
    """
    values = columns[~is_text[columns]]
    named = top.row_texts(0, values) if len(top) == 1 else []
    again = named.index(named[0], 1) if named and named[0] in named[1:] else 0
    if again < 2 or named[again : 2 * again] != named[:again] or not all(named[:again]):
        return columns
    if not all(_is_rescaled(body.values[:, pair]) for pair in values[: 2 * again].reshape(2, -1).T):
        return columns
    return columns[: int(columns.searchsorted(values[again - 1])) + 1]


def _is_rescaled(pairs: Floats) -> bool:
    pairs = pairs[~np.isnan(pairs).any(axis=1)]
    if len(pairs) < _MIN_ROWS or not np.ptp(pairs, axis=0).all():
        return False
    return bool(abs(np.asarray(np.corrcoef(pairs.T))[0, 1]) > _MIN_COPY_CORRELATION)


def find_folds(sheet: Sheet, layout: Layout) -> tuple[Indices, list[int]]:
    """Return the columns of the first part, and how far to their right each other part lies, if there is one."""
    head, first = sheet.head, int(layout.columns[0])
    if sheet.names is not None or head.width < first + 2 * _MIN_PART_WIDTH:
        return layout.columns, []
    body = head.part(slice(int(head.rows.searchsorted(layout.first_row)), None))
    starts = _starts_by_names(layout, head.width) if len(layout.header) else _starts_by_count(sheet, body, first)
    columns = layout.columns[layout.columns < starts[0]] if starts else layout.columns
    shifts = [start - first for start in starts if start - first + columns[-1] < head.width]
    if len(columns) < _MIN_PART_WIDTH or not shifts or not _has_new_labels(body, first, shifts):
        return layout.columns, []
    return columns, shifts


def _starts_by_names(layout: Layout, width: int) -> list[int]:
    first, rows = int(layout.columns[0]), layout.names.rows
    if all(row[first + 1 :].count(row[first + 1]) < 2 for row in rows):
        return []
    names = list(zip(*rows, strict=True))
    starts = [
        column
        for column in range(first + _MIN_PART_WIDTH, width - 1)
        if names[column : column + 2] == names[first : first + 2]
    ]
    own = names[first : layout.columns[layout.columns < starts[0]][-1] + 1] if starts else []
    return [start for start in starts if names[start : start + len(own)] == own]


def _starts_by_count(sheet: Sheet, body: CellBlock, first: int) -> list[int]:
    """Find `1, 2, 3` down the first column, and `4, 5, 6` down another."""
    counting = np.flatnonzero(body.values[1] - body.values[0] == 1).tolist() if len(body) >= _MIN_PART_WIDTH else []
    others = [column for column in counting if column >= first + _MIN_PART_WIDTH]
    if first not in counting or not others or (np.diff(body.values[:, first]) != 1).any():
        return []
    starts: list[int] = []
    height = sum(int((block.rows >= body.rows[0]).sum()) for block in sheet.blocks())
    for column in others:
        if body.values[0, column] == body.values[0, first] + height * (len(starts) + 1):
            starts.append(column)
    return starts


def _has_new_labels(body: CellBlock, first: int, shifts: list[int]) -> bool:
    """Tell whether the other parts have other labels. The same labels would mean another table of the same rows."""
    top = body.part(slice(SAMPLE_ROWS))
    top = top.take(np.any(ct.is_in(top.types[:, first + 1 : first + shifts[0]], ct.MEANT_AS_NUMBERS), axis=1))
    is_a_label = (top.types[:, first] == ct.TEXT).mean() > 0.5 or (
        (np.diff(top.values[:, first]) > 0).all() and (top.values[:, first] % 1 == 0).all()
    )
    labels = [set(top.column_texts(first + shift)) - {""} for shift in (0, *shifts)]
    is_whole = all(not (top.values[:, first + shift] % 1 > 0).any() for shift in shifts)
    return bool(is_a_label and is_whole and all(labels) and 2 * len(labels[0] & labels[1]) < len(labels[1]))
