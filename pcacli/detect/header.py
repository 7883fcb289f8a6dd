"""Which rows above the data are its header."""

import re
from typing import NamedTuple

import numpy as np

from pcacli.arrays import Floats, Indices, Mask
from pcacli.detect import periods, row_words
from pcacli.detect.masks import CellMasks
from pcacli.io.cells.block import CellBlock, as_slice

DEEPEST = 6  # rows
WHOLE_SHARE = 0.75  # of the numeric columns, that a whole header names
_FIRST_ROWS = 20  # among which the first full row of numbers is sought
_COMPARED_ROWS = 200  # that show what data is like
_DATED_ROWS = 5  # that show a column to hold periods
_MOST = 0.75
_FEW_STEPPED = 0.2  # of rows of data, by chance
_MANY_NAMES = 6  # evenly stepped numbers, which no row of data has by chance
_LONG_SCALE, _ROUNDING_OF_STEPS = 10, 0.25  # wavelengths are often rounded
_ROUNDING_OF_FLOATS = 1e-6
_FEWEST_STEPPED = 3  # names
_FAR = 2  # ranges of a column, beyond its ends


class Area(NamedTuple):
    """A table's columns in a sheet's head. Rows are places in the head."""

    head: CellBlock
    masks: CellMasks
    columns: Indices
    values: Indices  # the columns that are not text
    labels: Indices  # the columns that are
    numbers: Indices  # by row, how many of `values` hold a number
    words: Indices  # and how many a word

    def label(self, row: int) -> str:
        return "".join(self.head.across(row, self.labels[:1]))

    def is_whole_header(self, row: int) -> bool:
        return row >= 0 and bool(self.words[row] >= WHOLE_SHARE * len(self.values))


def area_of(head: CellBlock, masks: CellMasks, columns: Indices, is_text: Mask) -> Area:
    values, labels = columns[~is_text[columns]], columns[is_text[columns]]
    numbers, words = (np.count_nonzero(mask[:, as_slice(values)], axis=1) for mask in (masks.numbers, masks.words))
    return Area(head, masks, columns, values, labels, numbers, words)


def find(area: Area, anchor: int, wanted: bool) -> tuple[list[int], int]:
    """The header's rows, and the first row of data. `anchor` is a row known to be data."""
    rows = np.flatnonzero(area.masks.filled[:, as_slice(area.columns)].any(axis=1))
    named = next((row for row in rows[rows < anchor][::-1].tolist() if _names_columns(area, row, wanted)), -1)
    data = rows[(rows > named) & (area.numbers[rows] > 0)]
    if not wanted:
        return [], int(data[0])
    place = 0 if area.is_whole_header(named) else first_full_row(area.numbers[data[:_FIRST_ROWS]])
    below = data[place + 1 : place + _COMPARED_ROWS]
    if len(below) and _numbers_are_names(area, int(data[place]), named, below):
        named, data = int(data[place]), below
    found = [named] if named >= 0 else []
    while 0 < len(found) < DEEPEST and _belongs_above(area, found):
        found.insert(0, found[0] - 1)
    return [] if names_too_few(area, found) else found, int(data[0])


def first_full_row(counts: Indices) -> int:
    """`Base, 100` may stand above a header of years."""
    return int(np.argmax(2 * counts > counts.max()))


def names_too_few(area: Area, rows: list[int]) -> bool:
    """`Survey of areas, second round` above four columns of numbers is a title in two cells."""
    return bool(2 * area.masks.filled[rows][:, area.values].any(axis=0).sum() < len(area.values))


def _names_columns(area: Area, row: int, wanted: bool) -> bool:
    words, numbers = area.words[row], area.numbers[row]
    if not words or words < numbers or (numbers and not wanted):
        return False
    return not (is_a_lone_title(area, row) or is_data_with_bad_cells(area, row))


def is_a_lone_title(area: Area, row: int) -> bool:
    """`(million tonnes)`, alone between the header and the data."""
    return bool(area.masks.filled[row, area.columns].sum() == 1 and len(area.columns) > 2)


def is_data_with_bad_cells(area: Area, row: int) -> bool:
    """`C, n.d., 4.5, n.d.`, under a whole header."""
    upper = row - 1
    while upper >= 0 and area.numbers[upper]:
        upper -= 1
    if not area.is_whole_header(upper) or area.head.rows[row] - area.head.rows[upper] != row - upper:
        return False
    texts, label, above = area.head.across(row, area.values), area.label(row), area.label(upper)
    if row_words.are_no_readings(texts):
        return True
    has_own_label = bool(label and above and label != above and not row_words.labels_units(label))
    if upper < row - 1:
        return not are_rows_of_years(area, upper + 1, row)
    if area.numbers[row]:
        return has_own_label or not len(area.labels)
    return has_own_label and len(set(texts)) == 1


def are_rows_of_years(area: Area, first: int, stop: int) -> bool:
    """`year, 2021, 2020, 2020`, between a row of codes and a row of names, is part of the header."""
    return bool(periods.are_years(area.head.values[first:stop, area.values]).all())


def _numbers_are_names(area: Area, row: int, named: int, below: Indices) -> bool:
    columns = area.values[area.masks.numbers[row, area.values]]
    top, rest = area.head.values[row, columns], area.head.values[below][:, columns]
    if len(columns) < 2:
        return False
    if numbers_the_columns(area, row, top):
        return True
    if not area.is_whole_header(named):
        if stands_beside_a_heading(area, row, top) or stands_above_periods(area, row, below):
            return True
    elif not has_no_label_of_its_own(area, row, named, int(below[0])):
        return False
    if named == row - 1 >= 0 and counts_replicates(top, rest):
        return True
    if periods.are_years(top).all():
        return are_years_above_others(rest)
    is_far = not area.is_whole_header(named) and runs_far_from_the_rest(top, rest)  # under names, it is their total
    return is_far or rises_above_fractions(top, rest) or is_evenly_stepped(top, rest)


def numbers_the_columns(area: Area, row: int, top: Floats) -> bool:
    """`甲, (1), (2), (3)` under the names."""
    is_counting = bool((np.diff(np.abs(top)) == 1).all())
    return is_counting and row_words.labels_column_numbers(area.head.text(row, area.columns[0]))


def stands_beside_a_heading(area: Area, row: int, top: Floats) -> bool:
    """`Sample, 400, 450, 530`."""
    first, second = area.head.cells.down(int(area.columns[0]), area.head.at[row : row + 2])
    return row_words.is_a_heading(first) and first != second and len(set(top.tolist())) == len(top)


def stands_above_periods(area: Area, row: int, below: Indices) -> bool:
    """`Stichtag, 0.25, 2, 5` above rows that each begin with a date."""
    first, *others = area.head.cells.down(int(area.columns[0]), area.head.at[[row, *below[:_DATED_ROWS]]])
    return (
        not any(map(str.isdigit, first))
        and all(map(periods.is_spelled_period, others))
        and not periods.is_spelled_period(first)
    )


def has_no_label_of_its_own(area: Area, row: int, named: int, following: int) -> bool:
    """`, 2015, 2015, 2015` under a row of names, and above rows that have labels."""
    if not len(area.labels):
        return False
    if not area.masks.filled[row, area.labels].any():
        return bool(area.masks.filled[following, area.labels].any())
    return area.label(row) == area.label(named) or row_words.is_a_heading(area.label(row))


def counts_replicates(top: Floats, rest: Floats) -> bool:
    """`1, 2, 1, 2` under names that each stand for two columns."""

    def count(rows: Floats) -> Mask:
        goes_on = (np.diff(rows, axis=1) == 1) | (rows[:, 1:] == 1)
        return np.asarray((rows[:, 0] == 1) & (rows[:, 1] == 2) & goes_on.all(axis=1))

    return bool(count(top[None])[0] and count(rest).mean() < _FEW_STEPPED and np.fmax.reduce(rest, None) > top.max())


def are_years_above_others(rest: Floats) -> bool:
    """`2015, 2016, 2018`, above rows that are not years as well."""
    return bool(periods.are_years(rest).all(axis=1).mean() < 0.5)


def rises_above_fractions(top: Floats, rest: Floats) -> bool:
    """`1, 2, 5, 10`, or the `0, 1` that pandas writes, above numbers with decimals."""
    rises = (np.diff(top) > 0).all() and (top % 1 == 0).all() and (len(top) > 2 or top[1] == 1)
    return bool(rises and len(rest) > 2 and np.mean(rest % 1 > 0) > _MOST)


def is_evenly_stepped(top: Floats, rest: Floats) -> bool:
    """`1, 2, 3, 4` or `400.5, 402.5, 404.5`. Among a few columns, data is often stepped by chance."""
    if len(top) < _FEWEST_STEPPED or not _stepped(top[None])[0]:
        return False
    steps, outside = np.diff(top), (top < np.fmin.reduce(rest)) | (top > np.fmax.reduce(rest))
    counts = top[0] in (0, 1) and (steps == 1).all()
    is_unusual = outside.mean() > 0.5 or ((steps > 0).all() and len(top) >= _MANY_NAMES)
    return bool((counts or is_unusual) and _stepped(rest).mean() < _FEW_STEPPED)


def runs_far_from_the_rest(top: Floats, rest: Floats) -> bool:
    """`443.5, 490, 560.2, 665` above reflectances between 0 and 1."""
    steps, low, high = np.diff(top), np.fmin.reduce(rest), np.fmax.reduce(rest)
    apart = (top < low - _FAR * (high - low)) | (top > high + _FAR * (high - low))
    return bool(min(len(top), len(rest)) > 2 and apart.mean() >= _MOST and ((steps > 0).all() or (steps < 0).all()))


def _stepped(rows: Floats) -> Mask:
    steps = np.diff(rows, axis=1)
    usual = steps.mean(axis=1, keepdims=True)
    slack = _ROUNDING_OF_STEPS if rows.shape[1] >= _LONG_SCALE else _ROUNDING_OF_FLOATS
    return np.asarray((np.abs(steps - usual) <= slack * np.abs(usual)).all(axis=1))


def _belongs_above(area: Area, found: list[int]) -> bool:
    row, head, filled = found[0] - 1, area.head, area.masks.filled
    if row < 0 or head.rows[row] + 1 != head.rows[found[0]]:
        return False
    texts = head.across(row, area.columns)
    if not filled[row, area.values].any() or is_a_detail(texts):
        return False
    if names_one_of_several_blocks(area, row):
        return True
    if sum(map(bool, texts)) == 1:
        return False
    so_far = list(zip(*(head.across(each, area.columns) for each in found), strict=True))
    return names_every_column(area, row) or supplies_a_name(texts, so_far) or are_not_told_apart(so_far)


def is_a_detail(texts: list[str]) -> bool:
    """`Unit:, tonnes` or `# made by hand, twice`, straight above the header."""
    return bool(re.search("^# |[:：]$", next(filter(None, texts), "")))


def names_one_of_several_blocks(area: Area, row: int) -> bool:
    """`Output` above `1, 2`, with `Income` above the next such block, past an empty column."""
    further = slice(int(area.columns[-1]) + 1, None)
    names = area.masks.words[row, further]
    is_one_name = area.words[row] == 1 and area.masks.words[row, area.values[0]]
    return bool(is_one_name and names.any() and area.masks.filled[row + 1, further][names].all())


def names_every_column(area: Area, row: int) -> bool:
    """`Output, Income` above `tonnes, euros`."""
    filled = area.masks.filled
    return bool(area.words[row] == len(area.values) and filled[row].sum() <= filled[row + 1].sum() + 1)


def supplies_a_name(texts: list[str], so_far: list[tuple[str, ...]]) -> bool:
    """`Region, Farming, , Total` above `, Grain, Meat, `."""
    return any(text and {*parts} <= {"", text} for text, parts in zip(texts, so_far, strict=True))


def are_not_told_apart(so_far: list[tuple[str, ...]]) -> bool:
    """`GDP, Pop, GDP, Pop` needs the `2019, , 2020, ` above it."""
    names = [parts for parts in so_far if any(parts)]
    return len(set(names)) < len(names)
