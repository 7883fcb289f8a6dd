"""What a report claims of new rows, on made-up data whose faults are known."""

import re
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from helpers import close, made_up, refusal, report, run, tables, transformed

import pcacli


@pytest.fixture
def new():
    """Write the fit's rows, and return 100 calm new ones whose four indicators rise together."""
    random = np.random.default_rng(0)
    values = 20 + random.normal(size=(300, 1)) + 0.4 * random.normal(size=(300, 4))
    frame = pd.DataFrame(values, columns=["v0", "v1", "v2", "v3"])
    frame[:200].to_csv("old.csv", index=False)
    return (20 + 0.3 * (frame[200:] - 20)).reset_index(drop=True)


def monitor(new, *fit_options):
    run("fit", "old.csv", "-k", 1, "--save", "m.json", *fit_options)
    new.to_csv("new.csv", index=False)
    return report("m.json", "new.csv")


@pytest.mark.parametrize(("last", "end"), [(69, "no. 70"), (99, "the end")])
def test_the_summary_leads_with_the_alarm_and_dates_it(new, last, end):
    new.loc[50:last, "v1"] += 9
    count = last - 49
    assert (
        f"## Summary\n\n{count} of the 100 observations checked are out of control. "
        f"A run of {count} alarms lasts from no. 51 to {end}, and v1 is the main cause of them all."
    ) in monitor(new)


@pytest.mark.parametrize("options", [[], ["--negative", "v1"]])
@pytest.mark.parametrize(("shift", "way"), [(5, "higher"), (-5, "lower")])
def test_a_cause_is_described_as_the_sheet_has_it(new, options, shift, way):
    new.loc[50:, "v1"] += shift
    text = monitor(new, *options)
    assert f"v1 {way} than expected" in text
    mean, usual = map(float, re.search(r"v1 averaged (\S+), against (\S+)", text).groups())
    close([mean, usual], [new.v1[50:].mean(), pd.read_csv("old.csv").v1.mean()], 0.005)
    assert (
        f"bar,{way.title()} than expected,v1,"
        in run("plot", "contributions", "m.json", "new.csv", "--format", "csv").stdout
    )


def test_a_cause_that_swings_both_ways_does_not_cancel_itself_out(new):
    new.loc[50:, "v1"] += np.resize([3, -3], 50)
    new.loc[:3, "v3"] += 3
    assert "largest contributions are those of v1 " in monitor(new)


@pytest.mark.parametrize(("columns", "shift", "claim"), [(["v1"], 2.5, "SPE"), (["v0", "v1", "v2", "v3"], 8, "T²")])
def test_the_conclusion_says_which_limit_is_broken(new, columns, shift, claim):
    new.loc[50:, columns] += shift
    assert re.findall(r"In 50 of the 50 alarms, only (\S+) is over", monitor(new)) == [claim]


@pytest.mark.parametrize(
    ("shift", "claim"),
    [(0, "lie within the control limits"), (1.8, "chance alone could explain"), (9, "out of control")],
)
def test_one_flag_is_trouble_only_if_it_is_far_out(new, shift, claim):
    new.loc[7] = [20, 20 + shift, 20, 20]
    assert claim in monitor(new).split("\n## ")[1]


def test_gaps_stand_beside_an_all_clear(new):
    new = new.assign(name=[f"lot {number}" for number in range(100)])
    new.loc[:2, "v2"] = np.nan
    new.loc[9, "v0":"v3"] = np.nan
    summary = monitor(new).split("\n## ")[1]
    assert "All 99 " in summary and "most often in v2, 3 of" in summary and "1 of all 100" in summary


def test_a_run_of_fitted_rows_with_no_order_in_time_is_no_episode(new):
    new.loc[50:55, "v1"] += 9
    new.to_csv("d.csv", index=False)
    text = report("d.csv", "-k", 2, "--alpha", 0.05)
    assert "beyond a control limit" in text.split("\n## ")[1]
    assert "episode" not in text and "run of" not in text


def test_new_rows_have_one_table_on_which_a_workbook_opens(new):
    new = new[:12].assign(name=[f"lot {letter}" for letter in "abcdefghijkl"]).drop(columns="v0")
    new.loc[4, "v1"] += 9
    monitor(new, "--target", "v0")
    table = tables("transform", "m.json", "new.csv", names=["new-rows"])["new-rows"]
    assert list(table) == ["label", "row", "predicted", "flagged", "responsible"]
    assert table.label[table.flagged].tolist() == ["lot e"]
    close(table.predicted, transformed("m.json", "new.csv").predicted)
    run("report", "m.json", "new.csv", "-o", "r.xlsx")
    rows = openpyxl.load_workbook("r.xlsx").worksheets[0].values
    assert next(row for row in rows if "lot e" in row)[1:4:2] == (pytest.approx(table.predicted[4]), "v1")
    assert "new rows" in refusal("fit", "old.csv", "-t", "new-rows", status=2)


def test_two_means_get_the_digits_that_tell_them_apart(new):
    (1000 + pd.read_csv("old.csv") / 100).to_csv("old.csv", index=False)
    new.loc[50:, "v1"] += 5
    mean, usual = re.search(r"v1 averaged (\S+), against (\S+)", monitor(1000 + new / 100)).groups()
    close(float(mean.replace(",", "")) - float(usual.replace(",", "")), 0.05, 0.003)


@pytest.mark.parametrize(("n_by_v1", "is_named"), [(5, False), (8, True)])
def test_a_run_gets_a_main_cause_only_if_that_causes_most_of_it(n_by_v1, is_named):
    frame = made_up(0, 210, noise=0.2)
    frame[:200].to_csv("past.csv", index=False)
    new = frame[200:].to_numpy().copy()
    new[:n_by_v1, 1] += 30
    new[n_by_v1:, 4] += 30
    frame[200:].mask(new != frame[200:], new).to_csv("new.csv", index=False)
    run("fit", "past.csv", "-k", 2, "--save", "m.json")
    text = report("m.json", "new.csv")
    assert ("v1 is the main cause" in text) == ("v1 averaged" in text) == is_named
    assert ("no one indicator is the main cause" in text) != is_named


@pytest.mark.parametrize("faulty", ["v0", "v1", "v2"])
def test_the_faulty_indicator_is_blamed_when_the_components_leave_one_direction(faulty):
    old = made_up(0, 200, 2).set_axis(["v0", "v1"], axis=1)
    old["v2"] = old.v0 / old.v0.std() + old.v1 / old.v1.std() + np.random.default_rng(1).normal(0, 0.05, 200)
    old.to_csv("old.csv", index=False)
    row = old.mean().to_frame().T
    row[faulty] += old[faulty].std()
    row.to_csv("new.csv", index=False)
    run("fit", "old.csv", "-k", 2, "--as", "plain", "--save", "m.json")
    assert f"with {faulty} higher than expected" in report("m.json", "new.csv")


@pytest.mark.parametrize(("shift", "is_said"), [(1.5, True), (0.5, False)])
def test_a_shift_of_every_row_is_told_although_none_is_flagged(new, shift, is_said):
    old = pd.read_csv("old.csv")
    new += shift
    largest = ((new.mean() - old.mean()) / old.std()).abs()
    text = monitor(new)
    assert "lie within the control limits" in text
    assert (f"the mean of {largest.idxmax()} lies {largest.max():.1f} standard deviations" in text) == is_said


def test_two_indicators_that_share_the_blame_for_a_row_are_both_named(new):
    new.loc[20, "v3"] += 6
    new.loc[70, ["v0", "v1"]] += [9, -8.5]
    causes = re.search(r"no. 71, at .*? its limit, with (.*?)\.", monitor(new))[1]
    assert sorted(causes.split(" and ")) == ["v0 higher than expected", "v1 lower than expected"]


def test_causes_that_tie_in_an_episode_are_all_named(new):
    new.loc[50:52, "v2"] += 9
    new.loc[53:55, "v0"] += 9
    assert "v0; v2" in monitor(new)


def test_an_ordinary_value_is_not_blamed_because_the_components_all_but_fix_it():
    random = np.random.default_rng(0)
    common, own = random.normal(size=(2, 300, 1))
    values = np.c_[common + 0.5 * random.normal(size=(300, 4)) + 0.25 * own * [1, -1, 0, 0], own]
    old = pd.DataFrame(values, columns=list("abcde"))
    wild = old.mean() + old.std() * [4, -4, 0, 0, 0.5]
    result = pcacli.fit(old, keep=2)
    assert sorted(result.transform(wild.to_frame().T, check=True).responsible.iloc[0].split("; ")) == ["a", "b"]


@pytest.mark.parametrize("n_alarms", [12, 13])
def test_a_chart_says_why_many_alarms_have_no_labels(new, n_alarms):
    new.loc[: n_alarms - 1, "v1"] += 9
    monitor(new)
    run("report", "m.json", "new.csv", "-o", "r.md")
    assert ("Alarms have no labels" in Path("r.md").read_text("utf-8")) == (n_alarms > 12)
