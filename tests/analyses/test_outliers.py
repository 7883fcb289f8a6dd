"""Flags, episodes and the indicators to blame, on seeded data whose faults are known."""

import numpy as np
import pandas as pd
import pytest
from helpers import made_up, tables, transformed

import pcacli


@pytest.fixture
def plant():
    data = made_up(2, 500, 8)
    pcacli.fit(data[:300], keep=2, alpha=0.0001).save("m.json")
    return data[300:].reset_index(drop=True)


def test_episodes_are_runs_of_five_flags_at_most_three_apart(plant):
    plant.loc[[10, 13, 16, 19, 22], "v3"] += 9  # an episode
    plant.loc[[50, 54, 58, 62, 66], "v3"] += 9  # too far apart
    plant.loc[100:103, "v3"] += 9  # too few
    plant.loc[150:, "v5"] -= 9
    plant.to_csv("new.csv", index=False)
    found = tables("transform", "m.json", "new.csv", names=("alarms", "episodes"))
    assert found["alarms"].to_numpy().tolist() == [[200, 200, 64]]
    assert found["episodes"].to_numpy().tolist() == [[12, 24, 5, "v3"], [152, 201, 50, "v5"]]


def test_a_row_with_gaps_is_checked_on_what_it_has(plant):
    new = plant[:3].assign(name=["wild", "ordinary", "empty"])
    new.loc[:, "v0"], new.loc[0, "v4"] = np.nan, 99
    new.iloc[2, :8] = np.nan
    new.to_csv("new.csv", index=False)
    found = transformed("m.json", "new.csv", "--check", status=3)
    assert found.PC1.isna().all() and found.responsible[0] == "v4"
    assert found.flagged[:2].tolist() == [True, False] and pd.isna(found.flagged[2])
    assert tables("transform", "m.json", "new.csv", names=("alarms",))["alarms"].to_numpy().tolist() == [[3, 2, 1]]


@pytest.mark.slow
@pytest.mark.parametrize(("rows", "width", "keep"), [(200, 4, 2), (200, 4, 4), (15, 8, 3), (100, 20, 1), (30, 60, 5)])
@pytest.mark.parametrize("share", [0.1, 0.5])
def test_rows_with_gaps_raise_no_more_false_alarms_than_whole_ones(rows, width, keep, share):
    rates = []
    for seed in range(8):
        data = made_up(seed, rows + 1500, width, rank=3)
        result, new = pcacli.fit(data[:rows], keep=keep, alpha=0.05), data[rows:]
        gappy = new.mask(np.random.default_rng(seed).random(new.shape) < share)
        rates.append([result.transform(each, check=True).flagged.mean() for each in (new, gappy)])
    whole, with_gaps = np.mean(rates, axis=0)
    assert with_gaps <= whole


@pytest.mark.slow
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
