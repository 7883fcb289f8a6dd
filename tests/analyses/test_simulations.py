"""Claims about chance, checked on seeded data whose truth is known."""

import numpy as np
import pytest
from helpers import made_up

import pcacli
from pcacli.stats import clusters


@pytest.mark.parametrize("seed", range(4))
def test_iterative_filling_has_under_half_the_error_of_means(seed):
    truth = made_up(seed, 150, 12, rank=3, noise=0.2)
    gaps = np.random.default_rng(seed).random(truth.shape) < 0.1

    def error(missing):
        filled = pcacli.fit(truth.mask(gaps), missing=missing, keep="all")["reconstruction"]
        return np.sqrt(np.mean((filled - truth).to_numpy()[gaps] ** 2))

    assert error("iterative") < error("mean") / 2


def test_bootstrap_intervals_cover_a_well_separated_eigenvalue():
    random, covered = np.random.default_rng(0), []
    for seed in range(150):
        data = random.normal(size=(200, 3)) * [3, 1, 0.5]
        interval = pcacli.fit(data, covariance=True, keep=1, bootstrap=200, seed=seed)["bootstrap-variance"].iloc[0]
        covered.append(interval.low <= 9 <= interval.high)
    assert 0.90 <= np.mean(covered) <= 0.99


@pytest.mark.parametrize(("orient", "firm"), [(None, False), ("X1", True)])
def test_rank_intervals_are_narrow_unless_the_sign_may_flip(orient, firm):
    random = np.random.default_rng(0)
    data = random.normal(size=(60, 1)) * [1, 1, -1, -1] + 0.3 * random.normal(size=(60, 4))
    ranking = pcacli.fit(data, bootstrap=200, orient=orient)["ranking"]
    assert ((ranking.rank_low <= ranking["rank"]) & (ranking["rank"] <= ranking.rank_high)).all()
    assert (0 < (ranking.rank_high - ranking.rank_low).max() < 6) == firm


def test_a_bootstrap_of_very_few_rows():
    assert np.isfinite(pcacli.fit(made_up(0, 3, 6), bootstrap=100)["bootstrap-variance"]).all(axis=None)


@pytest.mark.parametrize("alpha", [0.01, 0.05])
@pytest.mark.parametrize("rows", [60, 500])
def test_false_alarms_come_at_the_stated_rate(alpha, rows):
    rates = []
    for seed in range(30):
        data = made_up(seed, rows + 2000, 8, rank=2)
        pcacli.fit(data[:rows], keep=2, alpha=alpha).save("model.json")
        model = pcacli.load("model.json")
        checked, limits = model.transform(data[rows:], check=True), model["limits"].iloc[0]
        rates.append([(checked.t2 > limits.t2).mean(), (checked.spe > limits.spe).mean()])
    assert np.mean(rates, axis=0) == pytest.approx([alpha, alpha], rel=0.3)


def test_the_faulty_indicator_is_named():
    data = made_up(2, 300, 8)
    faulty = data[200:].assign(v3=data.v3[200:] + 6)
    checked = pcacli.fit(data[:200], keep=2).transform(faulty, check=True)
    assert checked.flagged.all()
    assert checked.responsible.str.startswith("v3").mean() > 0.95


def test_k_means_finds_the_clusters_that_ward_has_no_room_for(monkeypatch):
    monkeypatch.setattr(clusters, "WARD_UP_TO", 100)
    monkeypatch.setattr(clusters, "SAMPLE", 60)
    truth = np.resize([0, 1, 2], 600)
    data = np.array([[0, 0, 0], [9, 0, 9], [0, 9, 9]])[truth] + np.random.default_rng(0).normal(size=(600, 3))
    result = pcacli.fit(data, clusters="auto", keep=2)
    assert result["clusters"].cluster.tolist() == result.transform(data).cluster.tolist() == (truth + 1).tolist()
