"""How well a row agrees with the sums or means of other rows, and how easily that could be chance."""

from typing import NamedTuple

import numpy as np

from pcacli.arrays import Floats, Mask, ratio

_STEPS = 10.0 ** np.arange(9)[:, None, None]  # of a unit, for each number of decimals
_FINEST = 1e-9
_SUM_OFF, _MEAN_OFF = 0.01, 0.05  # of its size, however a value is rounded
_HALF = 0.51
_TOWERING, _CHANCE_OF_TOWERING = 1.5, 1e-3  # times the largest ordinary value


class Totals(NamedTuple):
    """Some rows' sums, and their counts of values, by column. One row of these may be held against each of several."""

    sums: Floats
    counts: Floats


class Matches(NamedTuple):
    """Where rows agree with their totals, to the rounding that they show."""

    values: Floats
    unit: Floats  # of each value's last digit
    comparable: Mask
    sums: Mask
    means: Mask

    def may_agree(self) -> list[int]:
        """The rows that are worth a closer look."""
        return list(np.flatnonzero((self.sums.sum(axis=1) > 0) | (self.means.sum(axis=1) > 1)).tolist())


class Agreement(NamedTuple):
    """Of one row."""

    columns: int
    out_of: int
    chance: float  # roughly, that an ordinary row would agree as well

    @property
    def in_most(self) -> bool:
        return 2 * self.columns > max(2, self.out_of)

    @property
    def in_all(self) -> bool:
        return self.columns == self.out_of > 1


def matches(values: Floats, totals: Totals) -> Matches:
    sums, counts = totals
    is_round = np.rint(values * _STEPS) / _STEPS == values
    unit = np.maximum((is_round / _STEPS).max(axis=0), _FINEST)
    sizes, comparable = np.abs(values), (counts > 0) & (values == values) & ((values != 0) | (sums != 0))
    counts = np.maximum(counts, 1)
    summed = comparable & (
        np.abs(values - sums) <= np.minimum(unit * np.sqrt(counts), _SUM_OFF * sizes) + 1e-11 * sizes
    )
    averaged = (
        comparable & (counts > 1) & (np.abs(values - sums / counts) <= np.minimum(_HALF * unit, _MEAN_OFF * sizes))
    )
    if summed.any():  # one row's total repeats it in every column
        summed &= (counts > 1) | (summed == comparable).all(axis=1, keepdims=True)
    return Matches(values, unit, comparable, summed, averaged)


def spread(rows: Floats) -> Floats:
    """Each column's standard deviation, apart from its gaps."""
    counts = np.count_nonzero(~np.isnan(rows), axis=0)
    return np.sqrt(ratio(np.nansum((rows - ratio(np.nansum(rows, axis=0), counts)) ** 2, axis=0), counts))


def agreements(found: Matches, row: int, ordinary: Floats) -> tuple[Agreement, Agreement, Agreement]:
    """With the sums, with the means, and with either.

    A match says little if the column has few possible values, and much if no ordinary row is nearly as large.
    """
    chances = ratio(found.unit[row], spread(ordinary), 1).clip(max=1)
    towers = np.abs(found.values[row]) > _TOWERING * np.nan_to_num(np.abs(ordinary)).max(axis=0, initial=0)
    chances = np.where(towers & found.sums[row], chances * _CHANCE_OF_TOWERING, chances)

    def of(matching: Mask) -> Agreement:
        return Agreement(int(matching.sum()), int(found.comparable[row].sum()), float(np.prod(chances[matching])))

    return of(found.sums[row]), of(found.means[row]), of(found.sums[row] | found.means[row])
