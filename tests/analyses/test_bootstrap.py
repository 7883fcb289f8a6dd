"""Intervals from resampling, on seeded data whose truth is known."""

import numpy as np
import pytest
from helpers import made_up, report

import pcacli
from pcacli.analyses import bootstrap


@pytest.mark.slow
def test_intervals_cover_a_well_separated_eigenvalue():
    random, covered = np.random.default_rng(0), []
    for seed in range(150):
        data = random.normal(size=(200, 3)) * [3, 1, 0.5]
        interval = pcacli.fit(data, covariance=True, keep=1, bootstrap=200, seed=seed)["bootstrap-variance"].iloc[0]
        covered.append(interval.low <= 9 <= interval.high)
    assert 0.90 <= np.mean(covered) <= 0.99


@pytest.mark.parametrize(("orient", "is_firm"), [(None, False), ("X1", True)])
def test_rank_intervals_are_narrow_unless_the_sign_may_flip(orient, is_firm):
    random = np.random.default_rng(0)
    data = random.normal(size=(60, 1)) * [1, 1, -1, -1] + 0.3 * random.normal(size=(60, 4))
    ranking = pcacli.fit(data, bootstrap=200, orient=orient)["ranking"]
    assert ((ranking.rank_low <= ranking["rank"]) & (ranking["rank"] <= ranking.rank_high)).all()
    assert (0 < (ranking.rank_high - ranking.rank_low).max() < 6) == is_firm


def test_very_few_rows():
    assert np.isfinite(pcacli.fit(made_up(0, 3, 6), bootstrap=100)["bootstrap-variance"]).all(axis=None)


def test_the_text_counts_the_large_loadings_that_are_clear_of_zero():
    frame = made_up(1, 12, noise=2)
    result = pcacli.fit(frame, keep=3, bootstrap=100)
    large = result["bootstrap-loadings"].query("abs(estimate) >= 0.4")
    clear = len(large.query("low > 0 or high < 0"))
    found = bootstrap.find_stability(result._study)
    assert 0 < clear < len(large) and (found.clear_of_zero, found.large_loadings) == (clear, len(large))
    frame.to_csv("d.csv", index=False)
    assert f"zero for {clear} of the {len(large)} loadings" in report("d.csv", "-k", 3, "--bootstrap", 100)


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_a_resample_of_one_row_repeated_has_no_variance_to_share():
    ranking = pcacli.fit(made_up(0, 3, 2), bootstrap=100, composite="normalized")["ranking"]
    assert np.isfinite(ranking.rank_high).all()
