"""How well a row agrees with the sums or means of other rows, and how easily that could be chance."""

from itertools import compress
from typing import NamedTuple

import numpy as np

from pcacli.arrays import Floats, Mask, ratio

_STEPS = 10.0 ** np.arange(9)[:, None]  # of a unit, for each number of decimals
_FINEST, _ROUNDING = 1e-9, 1e-11
_SUM_OFF, _MEAN_OFF = 0.01, 0.05  # of its size, however a value is rounded
_HALF = 0.51
_TOWERING, _CHANCE_OF_TOWERING = 1.5, 1e-3  # times the largest ordinary value


class Totals(NamedTuple):
    """Some rows' sums, and their counts of values, by column."""

    sums: Floats
    counts: Floats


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


class Match(NamedTuple):
    """The columns in which a row agrees with its totals, to the rounding that it shows."""

    place: int
    values: Floats
    unit: Floats  # of each value's last digit
    comparable: Mask
    sums: Mask
    means: Mask

    def agreements(self, ordinary: Floats) -> tuple[Agreement, Agreement, Agreement]:
        """With the sums, with the means, and with either.

        A match says little if the column has few possible values, and much if no ordinary row is nearly as large.
        """
        chances = ratio(self.unit, spread(ordinary), 1).clip(max=1)
        towers = np.abs(self.values) > _TOWERING * np.nan_to_num(np.abs(ordinary)).max(axis=0, initial=0)
        chances = np.where(towers & self.sums, chances * _CHANCE_OF_TOWERING, chances)

        def of(matching: Mask) -> Agreement:
            return Agreement(int(matching.sum()), int(self.comparable.sum()), float(np.prod(chances[matching])))

        return of(self.sums), of(self.means), of(self.sums | self.means)


def matches(values: Floats, totals: Totals, share: float) -> list[Match]:
    """Of the rows that agree with their totals in more than this share of their columns."""
    sums, counts = totals
    sizes, off_sum, off_mean = np.abs(values), np.abs(values - sums), np.abs(values - sums / np.maximum(counts, 1))
    summed, averaged = off_sum <= _SUM_OFF * sizes, off_mean <= _MEAN_OFF * sizes
    near = np.flatnonzero((summed | averaged).sum(axis=1) > share * (sizes >= 0).sum(axis=1))
    if not len(near):
        return []
    values, sums, counts, sizes, off_sum, off_mean = (
        each[near] for each in (values, sums, counts, sizes, off_sum, off_mean)
    )
    unit = last_digits(values)
    comparable = (counts > 0) & (sizes >= 0) & ((values != 0) | (sums != 0))
    summed = summed[near] & comparable & (off_sum <= unit * np.sqrt(np.abs(counts)) + _ROUNDING * sizes)
    summed &= (counts > 1) | (summed == comparable).all(axis=1, keepdims=True)  # one row's total repeats all of it
    averaged = averaged[near] & comparable & (counts > 1) & (off_mean <= _HALF * unit)
    agree = (summed | averaged).sum(axis=1) > share * comparable.sum(axis=1)
    if not agree.any():
        return []
    return list(compress(map(Match, near.tolist(), values, unit, comparable, summed, averaged), agree))


def last_digits(values: Floats) -> Floats:
    """The unit of each value's last digit: 0.01 for 3.25."""
    is_round = np.rint(values[:, None] * _STEPS) / _STEPS == values[:, None]
    return np.asarray(np.maximum((is_round / _STEPS).max(axis=1), _FINEST))


def spread(rows: Floats) -> Floats:
    """Each column's standard deviation, apart from its gaps."""
    counts = np.count_nonzero(~np.isnan(rows), axis=0)
    return np.sqrt(ratio(np.nansum((rows - ratio(np.nansum(rows, axis=0), counts)) ** 2, axis=0), counts))
