"""What a report says of the correlations, against pandas."""

import numpy as np
import pytest
from helpers import made_up, report

import pcacli
from pcacli.analyses.suitability import find_strength


def report_of(frame):
    frame.to_csv("d.csv", index=False)
    return report("d.csv", "--as", "plain")


@pytest.mark.parametrize("seed", range(10))
def test_the_strongest_pair_and_the_count_of_notable_ones(seed):
    frame = made_up(seed, noise=1.5)
    pairs = frame.corr().where(np.triu(np.ones((6, 6), bool), 1)).stack().dropna()
    strength = find_strength(pcacli.fit(frame)._study)
    assert (f"v{strength.first}", f"v{strength.second}") == pairs.abs().idxmax()
    assert strength.strongest == pytest.approx(pairs[pairs.abs().idxmax()])
    assert (strength.pairs, strength.notable_pairs) == (15, (pairs.abs() >= 0.3).sum())


def test_a_total_beside_its_parts_is_said_to_count_them_twice():
    frame = made_up(0).round(2)
    assert "more than once" not in report_of(frame)
    assert "more than once" in report_of(frame.assign(both=frame.v0 + frame.v1)).split("Data and method")[0]


def test_unrelated_indicators_get_their_caveat_in_the_summary():
    text = report_of(made_up(3, rank=0))
    assert "may reflect chance" in text.split("Data and method")[0] and "the data suit" not in text


def test_two_indicators_are_not_blamed_for_their_kmo():
    text = report_of(made_up(0, width=2, rank=1, noise=0.1))
    assert "always 0.5" in text and "read with care" not in text


def test_random_walks_are_not_called_suitable_but_their_changes_are():
    random = np.random.default_rng(0)
    frame = (made_up(0, rows=120, rank=1) - 19.7).cumsum() + random.normal(50, 5, 6)
    frame.assign(year=range(1900, 2020)).to_csv("d.csv", index=False)
    assert "drift over time" in report("d.csv") and "the data suit" not in report("d.csv")
    assert "the data suit" in report("d.csv", "--diff")


def test_the_levels_of_one_category_are_not_called_the_strongest_pair():
    made_up(0).assign(sex=["f", "m"] * 20).to_csv("d.csv", index=False)
    assert "The strongest is" not in report("d.csv", "--categorical", "sex")
