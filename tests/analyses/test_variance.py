"""The findings on the number of components, against numpy's eigenvalues."""

import numpy as np
import pytest
from helpers import made_up, report

import pcacli
from pcacli.analyses.variance import find_retention, levels_off_at


@pytest.mark.parametrize(
    ("eigenvalues", "index"),
    [
        ([5, 1.4, 0.6, 0.4, 0.3, 0.2], 2),
        ([5, 0.5, 0.4, 0.3], 1),
        ([4, 3, 2, 1], None),
        ([1, 1, 1], None),
        ([2, 1], None),
    ],
)
def test_eigenvalues_level_off_only_where_all_later_steps_are_small(eigenvalues, index):
    assert levels_off_at(np.array(eigenvalues, float)) == index


@pytest.mark.parametrize("seed", range(20))
def test_a_close_cut_and_a_dominant_indicator(seed):
    frame = made_up(seed, rows=60, rank=1 + seed % 3, noise=1) * np.random.default_rng(seed).lognormal(0, seed % 2, 6)
    eigenvalues, shares = np.linalg.eigvalsh(frame.cov())[::-1], frame.var() / frame.var().sum()
    retention = find_retention(pcacli.fit(frame, keep=3, covariance=True)._study)
    assert retention.is_close_cut == (eigenvalues[3] > 0.9 * eigenvalues[2])
    assert retention.dominant == (shares.argmax() if shares.max() > 0.8 else None)


def test_a_component_that_no_rule_would_keep_is_said_to_be_so_in_the_summary():
    noise = made_up(3, rows=200, rank=0)
    noise.to_csv("d.csv", index=False)
    assert "No component passes the rule" in report("d.csv", "-k", "parallel").split("Data and method")[0]
    made_up(3, rows=200, rank=1).to_csv("d.csv", index=False)
    assert "No component passes" not in report("d.csv", "-k", "parallel")
