"""Which rows above the data are its header."""

import re
from typing import NamedTuple

import numpy as np

from pcacli.arrays import Floats, Indices, Mask
from pcacli.detect import periods
from pcacli.detect.layout import row_words
from pcacli.io.cells.block import CellBlock, as_slice
from pcacli.io.cells.cell_types import CellMasks

_MAX_ROWS = 6
_MIN_NAMED_SHARE = 0.75  # A whole header names this share of the numeric columns.
_FIRST_ROWS = 20  # The first full row of numbers is sought among these.
_COMPARED_ROWS = 200  # These show what the data is like.
_DATED_ROWS = 5  # These show that a column holds periods or numbered labels.
_MOSTLY = 0.75
_MAX_STEPPED_SHARE = 0.2  # This share of the data's rows may have even steps by chance.
_MIN_SURE_STEPS = 6  # No row of data has so many evenly stepped numbers by chance.
_MIN_ROUNDED_NAMES, _ROUNDED_STEP_TOLERANCE = 10, 0.25  # Wavelengths are often rounded.
_STEP_TOLERANCE = 1e-6
_MIN_STEPPED_NAMES = 3
_FAR_RANGES = 2  # A number is far from a column if it lies this many ranges beyond its ends.


class Region(NamedTuple):
    """It holds a table's columns in a sheet's head. A row here is an index in the head, and not a row number."""

    head: CellBlock
    masks: CellMasks
    columns: Indices
    values: Indices  # the columns that are not text
    labels: Indices  # the columns that are
    numbers: Indices  # by row, how many of `values` hold a number
    words: Indices  # and how many a word

    def label(self, row: int) -> str:
        return "".join(self.head.row_texts(row, self.labels[:1]))

    def is_whole_header(self, row: int) -> bool:
        """R and pandas leave the corner blank above the rows' numbers, so that column needs no name."""
        has_blank_corner = self.columns[0] not in self.labels and not self.masks.filled[row, self.columns[0]]
        return row >= 0 and bool(self.words[row] >= _MIN_NAMED_SHARE * max(1, len(self.values) - has_blank_corner))


def make_region(head: CellBlock, masks: CellMasks, columns: Indices, is_text: Mask) -> Region:
    values, labels = columns[~is_text[columns]], columns[is_text[columns]]
    numbers, words = (np.count_nonzero(mask[:, as_slice(values)], axis=1) for mask in (masks.numbers, masks.words))
    return Region(head, masks, columns, values, labels, numbers, words)


def find_header(region: Region, anchor: int, wanted: bool) -> tuple[list[int], int]:
    """Return the header's rows, and the first row of data. `anchor` is a row that is known to be data."""
    rows = np.flatnonzero(region.masks.filled[:, as_slice(region.columns)].any(axis=1))
    named = next((row for row in rows[rows < anchor][::-1].tolist() if _names_columns(region, row, wanted)), -1)
    data = rows[(rows > named) & (region.numbers[rows] > 0)]
    if not wanted:
        return [], int(data[0])
    index = 0 if region.is_whole_header(named) else _first_full_row(region.numbers[data[:_FIRST_ROWS]])
    below = data[index + 1 : index + _COMPARED_ROWS]
    if len(below) and _numbers_are_names(region, int(data[index]), named, below):
        named, data = int(data[index]), below
    header_rows = [named] if named >= 0 else []
    while 0 < len(header_rows) < _MAX_ROWS and _belongs_above(region, header_rows):
        header_rows.insert(0, header_rows[0] - 1)
    return [] if _names_too_few(region, header_rows) else header_rows, int(data[0])


def _first_full_row(counts: Indices) -> int:
    """Pass over details such as `Base, 100`, which may stand above a header of years."""
    return int(np.argmax(2 * counts > counts.max()))


def _names_too_few(region: Region, rows: list[int]) -> bool:
    """Recognise `Survey of areas, second round` above four columns of numbers, which is a title in two cells."""
    return bool(2 * region.masks.filled[rows][:, region.values].any(axis=0).sum() < len(region.values))


def _names_columns(region: Region, row: int, wanted: bool) -> bool:
    words, numbers = region.words[row], region.numbers[row]
    if not words or words < numbers or (numbers and not wanted):
        return False
    return not (_is_lone_title(region, row) or _is_data_with_bad_cells(region, row))


def _is_lone_title(region: Region, row: int) -> bool:
    """Recognise `(million tonnes)`, alone between the header and the data."""
    return bool(region.masks.filled[row, region.columns].sum() == 1 and len(region.columns) > 2)


def _is_data_with_bad_cells(region: Region, row: int) -> bool:
    """Recognise `C, n.d., 4.5, n.d.` under a whole header."""
    upper = row - 1
    while upper >= 0 and region.numbers[upper]:
        upper -= 1
    if not region.is_whole_header(upper) or region.head.rows[row] - region.head.rows[upper] != row - upper:
        return False
    texts, label, above = region.head.row_texts(row, region.values), region.label(row), region.label(upper)
    if row_words.are_lab_remarks(texts):
        return True
    has_own_label = bool(label and above and label != above and not row_words.labels_units(label))
    if upper < row - 1:
        return not _are_year_rows(region, upper + 1, row)
    if region.numbers[row]:
        return has_own_label or not len(region.labels)
    return has_own_label and len(set(texts)) == 1


def _are_year_rows(region: Region, first: int, stop: int) -> bool:
    """Recognise `year, 2021, 2020, 2020` between a row of codes and a row of names. It is part of the header."""
    return bool(periods.are_years(region.head.values[first:stop, region.values]).all())


def _numbers_are_names(region: Region, row: int, named: int, below: Indices) -> bool:
    """Tell whether the first row of numbers names the columns, as years or wavelengths do."""
    columns = region.values[region.masks.numbers[row, region.values]]
    top, rest = region.head.values[row, columns], region.head.values[below][:, columns]
    if len(columns) < 2:
        return False
    if _is_column_numbering(region, row, top):
        return True
    if not region.is_whole_header(named):
        if _follows_heading(region, row, top) or _is_above_numbered_labels(region, row, top, below):
            return True
    elif not _lacks_own_label(region, row, named, int(below[0])):
        return False
    if named == row - 1 >= 0 and _are_replicate_numbers(top, rest):
        return True
    if periods.are_years(top).all():
        return _are_mostly_not_years(rest)
    is_far = not region.is_whole_header(named) and _is_far_from_data(top, rest)  # Under names, such a row is a total.
    return is_far or _rises_above_fractions(top, rest) or _is_evenly_stepped(top, rest)


def _is_column_numbering(region: Region, row: int, top: Floats) -> bool:
    """Recognise `甲, (1), (2), (3)` under the names."""
    is_counting = bool((np.diff(np.abs(top)) == 1).all())
    return is_counting and row_words.labels_column_numbers(region.head.text(row, region.columns[0]))


def _follows_heading(region: Region, row: int, top: Floats) -> bool:
    """Recognise `Sample, 400, 450, 530`, or numbers in order after a blank corner, as R and pandas write them."""
    first, second = region.head.cells.column_texts(int(region.columns[0]), region.head.at[row : row + 2])
    is_blank_corner = not first and _rise(top)
    return (is_blank_corner or row_words.is_heading(first)) and first != second and len(set(top.tolist())) == len(top)


def _is_above_numbered_labels(region: Region, row: int, top: Floats, below: Indices) -> bool:
    """Recognise `Stichtag, 0.25, 2, 5` above dates, and `Rat, 1, 8, 15` above `R1, 240, 250, 255`."""
    first, *others = region.head.cells.column_texts(int(region.columns[0]), region.head.at[[row, *below[:_DATED_ROWS]]])
    if _has_digits(first) or periods.is_spelled_period(first):
        return False
    if all(map(periods.is_spelled_period, others)):
        return True
    rest = region.head.values[below][:, region.values]
    is_apart = top.max() < np.fmin.reduce(rest, None) or top.min() > np.fmax.reduce(rest, None)
    return all(map(_has_digits, others)) and _rise(top) and bool(is_apart)


def _has_digits(text: str) -> bool:
    return any(map(str.isdigit, text))


def _rise(top: Floats) -> bool:
    return len(top) >= _MIN_STEPPED_NAMES and bool((np.diff(top) > 0).all())


def _lacks_own_label(region: Region, row: int, named: int, following: int) -> bool:
    """Recognise `, 2015, 2015, 2015` under a row of names, and above rows that have labels."""
    if not len(region.labels):
        return False
    if not region.masks.filled[row, region.labels].any():
        return bool(region.masks.filled[following, region.labels].any())
    return region.label(row) == region.label(named) or row_words.is_heading(region.label(row))


def _are_replicate_numbers(top: Floats, rest: Floats) -> bool:
    """Recognise `1, 2, 1, 2` under names that each stand for two columns."""

    def count(rows: Floats) -> Mask:
        goes_on = (np.diff(rows, axis=1) == 1) | (rows[:, 1:] == 1)
        return np.asarray((rows[:, 0] == 1) & (rows[:, 1] == 2) & goes_on.all(axis=1))

    return bool(
        count(top[None])[0] and count(rest).mean() < _MAX_STEPPED_SHARE and np.fmax.reduce(rest, None) > top.max()
    )


def _are_mostly_not_years(rest: Floats) -> bool:
    """A row of years is a header, unless the rows under it are years as well."""
    return bool(periods.are_years(rest).all(axis=1).mean() < 0.5)


def _rises_above_fractions(top: Floats, rest: Floats) -> bool:
    """Recognise `1, 2, 5, 10`, or the `0, 1` that pandas writes, above numbers with decimals."""
    rises = (np.diff(top) > 0).all() and (top % 1 == 0).all() and (len(top) > 2 or top[1] == 1)
    return bool(rises and len(rest) > 2 and np.mean(rest % 1 > 0) > _MOSTLY)


def _is_evenly_stepped(top: Floats, rest: Floats) -> bool:
    """Recognise `1, 2, 3, 4` or `400.5, 402.5, 404.5`. In a few columns, data often has even steps by chance."""
    if len(top) < _MIN_STEPPED_NAMES or not _have_even_steps(top[None])[0]:
        return False
    steps, outside = np.diff(top), (top < np.fmin.reduce(rest)) | (top > np.fmax.reduce(rest))
    counts = top[0] in (0, 1) and (steps == 1).all()
    is_unusual = outside.mean() > 0.5 or ((steps > 0).all() and len(top) >= _MIN_SURE_STEPS)
    return bool((counts or is_unusual) and _have_even_steps(rest).mean() < _MAX_STEPPED_SHARE)


def _is_far_from_data(top: Floats, rest: Floats) -> bool:
    """Recognise wavelengths such as `443.5, 490, 560.2, 665` above reflectances between 0 and 1."""
    steps, low, high = np.diff(top), np.fmin.reduce(rest), np.fmax.reduce(rest)
    apart = (top < low - _FAR_RANGES * (high - low)) | (top > high + _FAR_RANGES * (high - low))
    return bool(min(len(top), len(rest)) > 2 and apart.mean() >= _MOSTLY and ((steps > 0).all() or (steps < 0).all()))


def _have_even_steps(rows: Floats) -> Mask:
    steps = np.diff(rows, axis=1)
    usual = steps.mean(axis=1, keepdims=True)
    slack = _ROUNDED_STEP_TOLERANCE if rows.shape[1] >= _MIN_ROUNDED_NAMES else _STEP_TOLERANCE
    return np.asarray((np.abs(steps - usual) <= slack * np.abs(usual)).all(axis=1))


def _belongs_above(region: Region, header_rows: list[int]) -> bool:
    """Tell whether the row just above the header's rows is part of the header too."""
    row, head, filled = header_rows[0] - 1, region.head, region.masks.filled
    if row < 0 or head.rows[row] + 1 != head.rows[header_rows[0]]:
        return False
    texts = head.row_texts(row, region.columns)
    if not filled[row, region.values].any() or _is_detail(texts):
        return False
    if _names_one_block(region, row):
        return True
    if sum(map(bool, texts)) == 1:
        return False
    so_far = list(zip(*(head.row_texts(lower, region.columns) for lower in header_rows), strict=True))
    return _names_every_column(region, row) or _supplies_missing_name(texts, so_far) or _have_duplicates(so_far)


def _is_detail(texts: list[str]) -> bool:
    """Recognise `Unit:, tonnes` or `# made by hand, twice`, straight above the header."""
    return bool(re.search("^# |[:：]$", next(filter(None, texts), "")))


def _names_one_block(region: Region, row: int) -> bool:
    """Recognise `Output` above `1, 2`, with `Income` above the next such block, past an empty column."""
    further = slice(int(region.columns[-1]) + 1, None)
    names = region.masks.words[row, further]
    is_one_name = region.words[row] == 1 and region.masks.words[row, region.values[0]]
    return bool(is_one_name and names.any() and region.masks.filled[row + 1, further][names].all())


def _names_every_column(region: Region, row: int) -> bool:
    """Recognise `Output, Income` above `tonnes, euros`."""
    filled = region.masks.filled
    return bool(region.words[row] == len(region.values) and filled[row].sum() <= filled[row + 1].sum() + 1)


def _supplies_missing_name(texts: list[str], so_far: list[tuple[str, ...]]) -> bool:
    """Recognise `Region, Farming, , Total` above `, Grain, Meat, `."""
    return any(text and {*parts} <= {"", text} for text, parts in zip(texts, so_far, strict=True))


def _have_duplicates(so_far: list[tuple[str, ...]]) -> bool:
    """Recognise `GDP, Pop, GDP, Pop`, which needs the `2019, , 2020, ` above it."""
    names = [parts for parts in so_far if any(parts)]
    return len(set(names)) < len(names)
