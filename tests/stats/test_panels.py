"""Two-way means, against dense least squares on dummy variables."""

import numpy as np
import pytest
from helpers import close

from pcacli.stats.panels import two_way_means
from pcacli.stats.ranks import ranks


def least_squares(units, periods, values):
    n_units = units.max() + 1
    design = np.c_[np.eye(n_units)[units], np.eye(periods.max() + 1)[periods]]
    unit_effects, period_effects = np.split(np.linalg.lstsq(design, values)[0], [n_units])
    return unit_effects + period_effects.mean(), period_effects + unit_effects.mean()


@pytest.mark.parametrize("seed", range(12))
def test_means_of_a_table_with_empty_cells(seed):
    random = np.random.default_rng(seed)
    is_there = random.random(random.integers(2, 25, 2)) < random.choice([0.1, 0.6, 1])
    is_there[0] = is_there[:, 0] = True
    units, periods = np.nonzero(is_there)
    values = (random.normal(size=len(units)) - periods) * 10.0 ** random.integers(-6, 6)
    for got, expected in zip(two_way_means(units, periods, values), least_squares(units, periods, values), strict=True):
        close(got / values.std(), expected / values.std())


def test_a_long_chain_of_units_that_each_share_one_period_with_the_next():
    units = np.repeat(np.arange(1500), 2)
    periods = units + np.tile([0, 1], 1500)
    unit_effects, period_effects = np.sin(np.arange(1500)), np.linspace(-3, 3, 1501)
    close(two_way_means(units, periods, unit_effects[units] + period_effects[periods]).units, unit_effects)


@pytest.mark.parametrize(
    ("cells", "linked"),
    [
        ([(0, 0), (1, 0), (2, 0), (3, 1), (4, 1)], [0, 1, 2]),
        ([(0, 0), (1, 0), (2, 1), (3, 1)], [2, 3]),
        ([(0, 1), (1, 1), (2, 0), (3, 0)], [0, 1]),
        ([(0, 0), (0, 1), (1, 2)], []),
    ],
)
def test_only_the_largest_linked_set_has_means(cells, linked):
    units, periods = np.array(cells).T
    means = two_way_means(units, periods, np.arange(len(cells), dtype=float)).units
    assert np.flatnonzero(~np.isnan(means)).tolist() == linked


def test_units_with_equal_scores_in_a_chain_share_their_rank():
    units = np.repeat(np.arange(400), 2)
    periods = units // 2 + np.tile([0, 1], 400)
    values = np.random.default_rng(0).normal(size=(200, 2)).repeat(2, axis=0).ravel()
    rank = ranks(two_way_means(units, periods, values).units)
    assert (rank[::2] == rank[1::2]).all()
