"""Subtotals and statistics that only their numbers give away. Rows are places in an array of the measurements."""

import numpy as np

from pcacli.arrays import Floats, Indices, Mask, ratio
from pcacli.detect.agreement import Totals, last_digits, matches, spread
from pcacli.detect.candidates import UNLIKELY

FEWEST_ROWS = 6
_FEWEST_PARTS = 2  # rows of a section, and sections of a table
_FEWEST_COLUMNS = 3  # for a statistic
_TRIED_COLUMNS = 3  # of which some may be ratios, which do not add up
_NEAR = 0.01  # of a value
_HALF = 0.5


def section_totals(values: Floats) -> list[int]:
    """`Midwest` above its states, or under them. Most of the table must be in such sections."""
    last = len(values) - 1
    return _section_heads(values) or [last - place for place in _section_heads(values[::-1])]


def _section_heads(values: Floats) -> list[int]:
    running = np.where(values == values, values, 0).cumsum(axis=0)
    rising = np.flatnonzero(~(values < 0).any(axis=0))
    ends: dict[int, int] = {}
    for column in rising[:: len(rising) // _TRIED_COLUMNS + 1].tolist():
        down = running[:, column]
        nearest = ((down[:-1] + down[1:]) / 2).searchsorted(down + values[:, column])
        heads = np.flatnonzero(nearest - np.arange(len(values)) >= _FEWEST_PARTS)
        sums, lengths = running[nearest[heads]] - running[heads], nearest[heads] - heads
        ends |= {int(head): int(nearest[head]) for head in heads[_add_up(values[heads], sums, lengths, values)]}
    covered = sum(end - head + 1 for head, end in ends.items())
    return sorted(ends) if len(ends) >= _FEWEST_PARTS and 2 * covered > len(values) else []


def regrouping_rows(values: Floats, most: int) -> list[int]:
    """`East, Centre, West` at one end, which together sum all the other rows."""
    last = len(values) - 1
    return _regrouping_run(values, most) or [last - place for place in _regrouping_run(values[::-1], most)]


def _regrouping_run(values: Floats, most: int) -> list[int]:
    """It starts in the first row, or under a grand total."""
    known = np.where(values == values, values, 0)
    running = known[: min(most, len(values) // 3 + 1)].cumsum(axis=0)
    below = known.sum(axis=0) - running
    for first, before in enumerate((0, known[0])):
        lasts = np.arange(first + _FEWEST_PARTS - 1, len(running))
        together = (running[lasts] - before).round(8)
        if len(found := lasts[_add_up(together, below[lasts], len(values) - lasts, values)]):
            return list(range(first, found[0] + 1))
    return []


def _add_up(totals: Floats, sums: Floats, lengths: Indices, values: Floats) -> Mask:
    """Whether each of the totals is its sums in most columns, beyond chance."""
    found = np.zeros(len(totals), bool)
    near = np.flatnonzero((np.abs(totals - sums) < _NEAR * np.abs(totals)).sum(axis=1) > max(1, values.shape[1] / 2))
    if len(near):
        counts, spreads = lengths[near, None] * np.ones(values.shape[1]), spread(values)
        for match in matches(totals[near], Totals(sums[near], counts), _HALF):
            chances = ratio(match.unit, np.fmin(spreads, np.abs(match.values)), 1).clip(max=1)
            is_most = 2 * match.sums.sum() > max(2, match.comparable.sum())
            found[near[match.place]] = is_most and chances[match.sums].prod() < UNLIKELY / len(values)
    return found


def first_statistic(values: Floats, most: int) -> int | None:
    """`Best`, `Streuung` or `样品数` among the last rows: the extreme, spread or count of every column above it."""
    if values.shape[1] < _FEWEST_COLUMNS:
        return None
    first = max(FEWEST_ROWS, len(values) - most, len(values) // 2 + 1)
    if not _like_statistics(values[:, :_FEWEST_COLUMNS], first):  # which spares a wide table the rest
        return None
    for place in _like_statistics(values, first):
        row, above = values[place], values[:place]
        is_a_repeat = (above == row).all(axis=1).any()
        if not is_a_repeat and _chance_of(row, last_digits(row[None])[0], above) < UNLIKELY**2:
            return place
    return None


def _like_statistics(values: Floats, first: int) -> list[int]:
    """The rows from the first on that give one statistic of what is above them, in every column."""
    foot, known = values[first:], values == values
    centred = np.where(known, values - np.fmin.reduce(values), 0)
    counts, sums, squares = (each.cumsum(axis=0)[first - 1 : -1] for each in (known, centred, centred * centred))
    spreads = np.sqrt(ratio(squares - ratio(sums * sums, counts), counts - 1).clip(min=0))
    lows, highs = (each.accumulate(values)[first - 1 : -1] for each in (np.fmin, np.fmax))
    agree = [foot == lows, foot == highs, foot == counts, np.abs(foot - spreads) <= last_digits(foot) * _HALF]
    places: list[int] = (first + np.flatnonzero(np.all(agree, axis=2).any(axis=0))).tolist()
    return places


def _chance_of(row: Floats, units: Floats, above: Floats) -> float:
    """A value that many rows have, as an answer of 5 or a detection limit, is no surprise in one more."""
    chances = np.fmax(ratio(units, spread(above), 1), ((above == row).sum(axis=0) - 1) / len(above))
    return float(chances.clip(max=1).prod())
