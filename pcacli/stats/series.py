"""These functions work on rows in order of time, in one series or in each unit of a panel."""

import numpy as np

from pcacli.arrays import Floats, Indices, Mask, ratio

MIN_ROWS_FOR_DRIFT = 12
MIN_TREND_R2 = 0.5
# A random walk's Durbin–Watson statistic is under this number over n nine times in ten.
_RANDOM_WALK_BOUND = 20
_MAX_DURBIN_WATSON = 0.25  # A yearly cycle in monthly data gives 0.27, and noise gives 2.


def previous_rows(units: Indices, times: Floats) -> Indices:
    """Return the index of the row before each row in its unit, or −1 for a unit's first row."""
    order = np.lexsort((times, units))
    previous = np.full(len(order), -1)
    previous[order[1:]] = np.where(np.diff(units[order]) == 0, order[:-1], -1)
    return previous


def drifts(values: Floats, times: Floats) -> Mask:
    """Return which columns follow a straight trend, or wander as a random walk does. The rows are in order of time."""
    if len(values) < MIN_ROWS_FOR_DRIFT:
        return np.zeros(values.shape[1], bool)
    centred, elapsed = values - values.mean(axis=0), times - times.mean()
    unit_length = ratio(centred, np.linalg.norm(centred, axis=0), np.nan)
    r2 = (elapsed @ unit_length) ** 2 / (elapsed @ elapsed)
    durbin_watson = np.sum(np.diff(unit_length, axis=0) ** 2, axis=0)
    wanders = durbin_watson < min(_MAX_DURBIN_WATSON, _RANDOM_WALK_BOUND / len(values))
    return np.asarray((r2 >= MIN_TREND_R2) | wanders)


def interpolate(values: Floats, units: Indices, times: Floats) -> Floats:
    """Fill each gap on the line between its unit's neighbours in time.

    A gap at an end takes the nearest value, and a gap with no neighbour stays NaN.
    """
    order = np.lexsort((times, units))
    units, times, indices = units[order], times[order], np.arange(len(order))
    filled = values.copy()
    for column in np.flatnonzero(np.isnan(values).any(axis=0)):
        series = values[order, column]
        known = ~np.isnan(series)
        before = np.maximum.accumulate(np.where(known, indices, 0))
        after = np.minimum.accumulate(np.where(known, indices, indices[-1])[::-1])[::-1]
        has_before, has_after = (known[side] & (units[side] == units) for side in (before, after))
        before = np.where(has_before, before, np.where(has_after, after, indices))
        after = np.where(has_after, after, before)
        share = ratio(times - times[before], times[after] - times[before])
        filled[order, column] = series[before] + share * (series[after] - series[before])
    return filled
