"""Means of a table of units by periods that allow for its empty cells."""

from typing import NamedTuple

import numpy as np

from pcacli.arrays import Floats, Indices, Mask

_TOLERANCE = 1e-13


class TwoWayMeans(NamedTuple):
    """Least-squares means. They are NaN outside the largest set of units that shared periods link."""

    units: Floats
    periods: Floats


def two_way_means(units: Indices, periods: Indices, values: Floats) -> TwoWayMeans:
    """Fit value = unit effect + period effect, and add to each effect the mean of the other kind.

    Each cell is given once, and every unit and period has one. With no empty cell, these are the plain means.
    """
    n_units, n_periods = int(units.max()) + 1, int(periods.max()) + 1
    if len(values) == n_units * n_periods:
        return TwoWayMeans(np.bincount(units, values) / n_periods, np.bincount(periods, values) / n_units)

    from scipy import sparse
    from scipy.sparse.linalg import cg

    # The normal equations are as sparse as the cells, so each step of conjugate gradients takes linear time.
    size = n_units + n_periods
    links = sparse.csr_array((np.ones(len(values)), (units, n_units + periods)), shape=(size, size))
    links = links + links.T
    counts = links.sum(axis=1)
    centre = values.mean()
    sums = np.r_[np.bincount(units, values - centre), np.bincount(periods, values - centre)]
    tolerance = _TOLERANCE * np.linalg.norm(values)
    effects, _ = cg(links + sparse.diags_array(counts), sums, rtol=0, atol=tolerance, M=sparse.diags_array(1 / counts))

    is_linked = _largest_linked_set(links, n_units)
    unit_effects, period_effects = np.split(np.where(is_linked, effects, np.nan), [n_units])
    return TwoWayMeans(
        centre + unit_effects + np.nanmean(period_effects), centre + period_effects + np.nanmean(unit_effects)
    )


def _largest_linked_set(links: object, n_units: int) -> Mask:
    """Mark the units and periods of the set with most units. Of equal sets, it is the one with the latest period."""
    from scipy.sparse.csgraph import connected_components

    _, sets = connected_components(links, directed=False)
    latest_first = sets[n_units:][::-1]
    return np.asarray(sets == latest_first[np.bincount(sets[:n_units])[latest_first].argmax()])
