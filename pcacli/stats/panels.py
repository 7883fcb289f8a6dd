"""Means of a table of units by periods that allow for its empty cells."""

from typing import NamedTuple

import numpy as np

from pcacli.arrays import Floats, Indices

_TOLERANCE = 1e-14
_MAX_STEPS = 300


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
    from scipy.sparse.csgraph import connected_components
    from scipy.sparse.linalg import cg, spsolve

    size, centre = n_units + n_periods, values.mean()
    links = sparse.csr_array((np.ones(len(values)), (units, n_units + periods)), shape=(size, size))
    _, sets = connected_components(links, directed=False)

    # The normal equations are as sparse as the cells. Holding one period of each linked set at 0 makes them regular.
    diagonal = np.r_[np.bincount(units), np.bincount(periods)].astype(float)
    diagonal[n_units + np.unique(sets[n_units:], return_index=True)[1]] += 1
    normal = links + links.T + sparse.diags_array(diagonal)
    sums = np.r_[np.bincount(units, values - centre), np.bincount(periods, values - centre)]
    effects, is_unfinished = cg(normal, sums, rtol=_TOLERANCE, maxiter=_MAX_STEPS, M=sparse.diags_array(1 / diagonal))
    if is_unfinished:
        # Conjugate gradients are slow only along long chains of units, and there elimination is quick.
        effects = spsolve(sparse.csc_array(normal), sums)

    # Of two sets with equally many units, the one with the latest period is taken, whatever the order of the rows.
    latest_first = sets[n_units:][::-1]
    is_linked = sets == latest_first[np.bincount(sets[:n_units])[latest_first].argmax()]
    if is_linked[:n_units].sum() < 2:
        return TwoWayMeans(np.full(n_units, np.nan), np.full(n_periods, np.nan))
    unit_effects, period_effects = np.split(np.where(is_linked, effects, np.nan), [n_units])
    return TwoWayMeans(
        centre + unit_effects + np.nanmean(period_effects), centre + period_effects + np.nanmean(unit_effects)
    )
