"""--diff against pandas' `diff`, and the notice that suggests it, on made-up series."""

import numpy as np
import pandas as pd
import pytest
from helpers import close, made_up, refusal, run, tables, written
from scipy.signal import lfilter

import pcacli
from pcacli.stats.series import drifts


def dated(values):
    frame = pd.DataFrame(np.asarray(values)).add_prefix("v")
    return frame.set_axis(
        pd.date_range("2020-01-01", periods=len(frame), name="date").strftime("%Y-%m-%d")
    ).rename_axis("date")


def prices(seed=0):
    return dated(100 * np.exp((made_up(seed, 60, 4) - 19.5).cumsum() / 100))


def panel(seed):
    index = pd.MultiIndex.from_product([["Ash", "Elm", "Fir", "Oak"], range(2011, 2019)], names=["town", "year"])
    return made_up(seed, len(index), 4).set_axis(index).drop([("Elm", 2011), ("Fir", 2014)])


def test_log_and_diff_give_returns_whatever_the_order_of_the_rows(streaming):
    expected = pcacli.fit(np.log(prices()).diff().dropna(), keep=2)["scores"]
    prices().sample(frac=1, random_state=0).to_csv("prices.csv")
    streaming()
    result = pcacli.fit("prices.csv", log="v0:v3", diff=True, keep=2)
    close(result["scores"].sort_index(), expected)
    assert result["summary"].iloc[0, :2].tolist() == [60, 59]
    assert result["dropped"].empty
    assert not any("missing" in each for each in result.notices)


@pytest.mark.parametrize("seed", range(3))
def test_a_panel_is_differenced_within_each_unit_in_the_fit_and_in_new_rows(seed):
    frame = panel(seed)
    frame.iloc[3, 1] = np.nan
    shuffled = frame.sample(frac=1, random_state=seed)
    changes = frame.groupby("town").diff().loc[shuffled.index]
    shuffled.to_csv("panel.csv")
    result = pcacli.fit("panel.csv", diff=True, keep="all")
    close(result["reconstruction"], changes.dropna())
    assert list(result["reconstruction"]) == ["Δv0", "Δv1", "Δv2", "Δv3"]
    assert result["dropped"].gaps.tolist() == ["v1", "v1"]
    result.save("m.json")
    scores = pcacli.load("m.json").transform("panel.csv")
    assert scores.PC1.isna().tolist() == changes.isna().any(axis=1).tolist()
    close(scores.dropna(), result["scores"])


def test_two_periods_are_enough_for_a_panel():
    frame = panel(0).query("year > 2016")
    assert pcacli.fit(frame.reset_index(), diff=True)["summary"].rows_used[0] == 4


def test_a_series_may_run_through_stacked_files():
    prices()[25:].to_csv("late.csv")
    prices()[:25].to_csv("early.csv")
    close(tables("fit", "late.csv", "early.csv", "--diff")["describe"].sd, prices().diff().std())


def test_gaps_are_interpolated_before_the_changes_and_means_are_filled_after():
    frame = prices()
    frame.iloc[5, 0] = np.nan
    changes = frame.diff()[1:]
    for missing, expected in (
        ("interpolate", frame.interpolate().diff()[1:]),
        ("mean", changes.fillna(changes.mean())),
    ):
        result = pcacli.fit(frame, diff=True, missing=missing, keep="all")
        close(result["reconstruction"], expected)
        close(result["describe"].sd, changes.std())


def test_a_column_that_rises_by_equal_steps_is_constant():
    frame = prices().assign(steady=1000.3 + 0.1 * np.arange(60))
    assert "steady" not in pcacli.fit(frame, diff=True, cols="v0:steady")["loadings"].index


def test_new_rows_say_why_the_first_has_no_scores():
    prices().to_csv("prices.csv")
    run("fit", "prices.csv", "--diff", "--save", "m.json")
    stderr = run("transform", "m.json", "prices.csv").stderr
    assert "first period" in stderr and "gaps" not in stderr
    assert tables("report", "m.json", "prices.csv", names=["summary"])["summary"].rows_used[0] == 59
    prices().to_csv("undated.csv", index=False)
    assert "--time" in refusal("transform", "m.json", "undated.csv", status=2)


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("a,b\n1,2\n3,5\n4,1\n", [], ["--diff", "--time"]),
        ("t,a,b\n2001,1,2\n2002,3,5\n2002,4,1\n2003,7,7\n", ["--time", "t"], ["A4", "2002", "--label"]),
        ("t,a,b\n2001,1,2\nlater,3,5\n2002,4,1\n2003,7,7\n", ["--time", "t"], ["A3", "later"]),
        ("t,a,b\n2001,1,2\n2002,3,5\n2003,4,1\n", ["--best", "a=2"], ["--diff cannot go with --best"]),
    ],
)
def test_rows_that_cannot_be_ordered_are_refused(text, options, words):
    message = refusal("fit", written("d.csv", text), "--diff", *options, status=None)
    assert all(word in message for word in words), message


def suggests_diff(frame, **options):
    return any("drift over time" in each for each in pcacli.fit(frame, **options).notices)


def test_only_a_series_that_drifts_is_told_of_diff():
    assert suggests_diff(prices()) and suggests_diff(prices().sample(frac=1, random_state=0))
    assert not suggests_diff(prices(), diff=True)
    assert not suggests_diff(prices().reset_index(drop=True))
    assert not suggests_diff(prices().diff().dropna())
    assert not suggests_diff(prices().diff().dropna().assign(v0=prices().v0))


@pytest.mark.parametrize("n_samples", [12, 30, 100, 1000])
def test_stationary_columns_seldom_drift(n_samples):
    noise, times = np.random.default_rng(0).normal(size=(n_samples, 500)), np.arange(float(n_samples))
    assert drifts(noise, times).mean() < 0.02
    assert drifts(lfilter([1], [1, -0.5], noise, axis=0), times).mean() < (0.15 if n_samples == 12 else 0.03)
    if n_samples > 24:
        assert not drifts(np.sin(times * np.pi / 6)[:, None] + 0.1 * noise, times).any()


@pytest.mark.parametrize("n_samples", [100, 1000])
def test_random_walks_and_noisy_trends_drift(n_samples):
    noise, times = np.random.default_rng(0).normal(size=(n_samples, 500)), np.arange(float(n_samples))
    assert drifts(noise.cumsum(axis=0), times).mean() > 0.85
    assert drifts(2 * times[:, None] / times.std() + noise, times).all()


@pytest.mark.parametrize(
    ("periods", "blank", "is_noted"),
    [
        ([2010, 2011, 2012, 2013, 2020, 2021, 2022], None, True),
        ([2010, 2011, 2012, 2013, 2019, 2020, 2021, 2022], 2019, False),  # as the note advises
        (range(2000, 2035, 5), None, False),
        (pd.date_range("2020-01-01", periods=14, freq="MS").strftime("%Y-%m-%d"), None, False),
        (pd.bdate_range("2020-01-01", periods=20).delete([8, 9, 10, 11, 12]).strftime("%Y-%m-%d"), None, False),
    ],
)
def test_a_change_across_missing_periods_is_noted_but_a_holiday_is_not(periods, blank, is_noted):
    frame = made_up(0, len(periods), 3).set_axis(pd.Index(periods, name="period"))
    frame.loc[frame.index == blank] = np.nan
    notices = pcacli.fit(frame, diff=True, time="period").notices
    assert any("1 change spans a longer time" in each for each in notices) == is_noted
