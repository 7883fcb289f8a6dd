"""A report's claims, each on made-up data for which it holds and data for which it does not."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import ROOT, made_up, report, run

from pcacli.analyses import arrows

SAMPLES = ROOT / "sample_data"
RANKED = "--composite", "normalized"


def saved(frame, heading=None):
    """With a heading, the rows get names under it."""
    if heading is not None:
        frame = frame.set_axis([f"r{number}x" for number in range(len(frame))])
    frame.to_csv("d.csv", index=heading is not None, index_label=heading)
    return "d.csv"


def illustrated(*args):
    """A report with its figures, and so with the sentences that read them."""
    run("report", *args, "-o", "r.md")
    return Path("r.md").read_text("utf-8")


def alike(rows=40, width=4, seed=0):
    """Indicators that all rise together."""
    random = np.random.default_rng(seed)
    values = 20 + random.normal(size=(rows, 1)) + 0.4 * random.normal(size=(rows, width))
    return pd.DataFrame(values, columns=[f"v{number}" for number in range(width)])


@pytest.mark.parametrize(
    ("heading", "english", "chinese"),
    [
        ("City name", "40 cities", "40 个城市"),
        ("国家", "40 countries", "40 个国家（地区）"),
        ("门店", "40 observations", "40 个门店"),
        ("指标", "40 observations", "40 个样品"),
        ("Thing", "40 observations", "40 个样品"),
    ],
)
def test_rows_are_called_what_their_heading_says(heading, english, chinese):
    file = saved(made_up(0), heading)
    assert english in report(file) and chinese in report(file, "--lang", "zh")


@pytest.mark.parametrize(("unit", "are_times"), [("min", True), ("kg", False)])
def test_the_highest_of_times_is_the_slowest(unit, are_times):
    frame = alike().rename(columns=lambda name: f"{name} ({unit})")
    text = report(saved(frame, "name"), *RANKED)
    quickest = f"r{frame.sum(axis=1).argmin()}x"
    assert (f"{quickest} is the quickest" in text) == are_times
    assert re.search(rf"\| {quickest} .*?(\d+) \|$", text, re.M)[1] == ("1" if are_times else "40")
    assert ("ranks first" in text) != are_times


@pytest.mark.parametrize(("kept", "is_alone"), [(1, True), (2, False)])
def test_one_component_is_neither_weighted_nor_checked_against_itself(kept, is_alone):
    text = report(saved(alike(), "name"), "-k", kept, *RANKED)
    assert ("its score is the composite score" in text) == is_alone
    assert ("first component alone" in text.lower()) != is_alone


@pytest.mark.parametrize(("gaps", "is_told"), [(4, True), (3, False)])
def test_a_row_that_is_mostly_filled_in_is_named(gaps, is_told):
    frame = made_up(0)
    frame.iloc[5, :gaps] = np.nan
    assert ("For r5x, over half the values" in report(saved(frame, "name"), "--missing", "mean")) == is_told


@pytest.mark.parametrize("is_closed", [True, False])
def test_parts_of_a_whole_are_not_judged_by_kmo(is_closed):
    frame = made_up(0)
    if is_closed:
        frame = (100 * frame.div(frame.sum(axis=1), axis=0)).round(1)
    text = report(saved(frame))
    assert ("are no guide" in text) == is_closed and ("Olkin measure is" in text) != is_closed


def test_only_the_columns_of_an_exact_relation_are_blamed_for_it():
    frame = made_up(0, 12).round(1)
    assert "because v0, v1 and total follow" in report(saved(frame.assign(total=frame.v0 + frame.v1)), "--cols", ":")


def test_an_indicator_of_which_less_is_better_is_described_as_it_was_measured():
    frame = alike().round(2)
    line = next(each for each in report(saved(frame), "--negative", "v1").splitlines() if "| v1" in each)
    assert f"{frame.v1.max():.2f}" in line and "−" not in line


@pytest.mark.parametrize(
    ("shifts", "claim"),
    [
        ((0, 9, 18), "groups clearly apart"),
        ((0, 4, 8), "with little overlap"),
        ((0, 1, 18), "Ash clear of"),
        ((0, 1, 2), "the groups overlap"),
    ],
)
def test_which_groups_overlap(shifts, claim):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(300, 2)), columns=["a", "b"])
    frame = frame.assign(a=frame.a + np.repeat(shifts, 100), kind=np.repeat(["Oak", "Elm", "Ash"], 100))
    assert claim in illustrated(saved(frame), "--group", "kind")


@pytest.mark.parametrize(("distance", "is_named"), [(12, True), (0, False)])
def test_far_rows_are_named_even_among_nameless_ones(distance, is_named):
    frame = alike(200)
    frame.iloc[8] += distance
    assert ("from the centre, is row 10." in report(saved(frame))) == is_named


@pytest.mark.parametrize(("degrees", "are_close"), [(19, True), (21, False)])
def test_arrows_make_a_bundle_only_if_they_are_close(degrees, are_close):
    ways = np.array([0, degrees, 90])
    assert [each.tolist() for each in arrows.bundles(np.abs(ways - ways[:, None]))] == ([[0, 1]] if are_close else [])


@pytest.mark.parametrize(("sign", "are_opposed"), [(-1, True), (1, False)])
def test_arrows_that_point_opposite_ways(sign, are_opposed):
    frame = alike().assign(v3=np.random.default_rng(1).normal(size=40))
    text = illustrated(saved(frame.assign(v2=sign * frame.v2), "name"), "-k", 2)
    assert "lie close together" in text and ("nearly opposite ways" in text) == are_opposed


@pytest.mark.parametrize(("shift", "claim"), [(0, "coefficient of variation"), (-20, "standard deviations range")])
def test_spreads_are_set_against_means_only_for_positive_amounts(shift, claim):
    assert claim in report(saved(alike() + shift))


@pytest.mark.parametrize(("noise", "is_told"), [(0.005, True), (0.1, False)])
def test_a_nearly_singular_matrix_is_told_of(noise, is_told):
    frame = alike()
    frame["v4"] = frame.v0 + frame.v1 + noise * np.random.default_rng(1).normal(size=40)
    assert ("only a rough guide" in report(saved(frame))) == is_told


def test_numbered_questions_are_cited_by_number_and_no_two_scales_share_a_name():
    answers = pd.read_csv(SAMPLES / "survey.csv").filter(regex="^(Pay|Team|Growth)")
    stems = {"Pay": "该平台", "Team": "平台", "Growth": "课程内容"}
    names = [f"{number}、{stems[name[:-1]]}{'甲乙丙丁'[int(name[-1]) - 1]}" for number, name in enumerate(answers, 3)]
    text = report(saved(answers.set_axis(names, axis=1)), "--rotate", "varimax", "-k", 3, "--lang", "zh")
    assert "Q9 的载荷为负" in text and "9、" not in text.replace("Q9、", "")
    assert set(re.findall("“([^“]*)”方面", text)) == {"课程内容"}


@pytest.mark.parametrize(("ending", "are_numbered"), [(" matters a great deal to me at work", True), ("", False)])
def test_long_questions_are_numbered_and_the_user_is_told(ending, are_numbered):
    answers = pd.read_csv(SAMPLES / "survey.csv").filter(regex="^(Pay|Team|Growth)").add_suffix(ending)
    drawn = run("plot", "circle", saved(answers), "--format", "csv")
    assert ("arrow,,Q1," in drawn.stdout) == ("call them Q1 to Q12" in drawn.stderr) == are_numbered


def test_the_conclusion_on_a_regression_says_which_way_each_main_indicator_goes():
    frame = alike(width=3)
    frame = frame.assign(v2=-frame.v2, y=frame.sum(axis=1) + np.random.default_rng(1).normal(size=40))
    text = report(saved(frame), "--target", "y", "-k", 1)
    assert "positive for v" in text and ", but negative for v2" in text


def panel(first, last):
    """Five towns, whose levels are given for the first of three years and for the last."""
    levels = np.linspace(first, last, 3).ravel()
    frame = pd.DataFrame({"Town": ["Ash", "Elm", "Fir", "Oak", "Yew"] * 3, "Year": np.repeat([2021, 2022, 2023], 5)})
    return saved(frame.assign(a=levels, b=levels**2, c=np.sqrt(levels)))


@pytest.mark.parametrize(
    ("last", "claims"),
    [
        ((9.5, 7, 5, 3, 1), ["Ash is first in every period"]),
        ((7, 7.5, 5, 3, 1), ["Ash has the highest mean score, but Elm is first in 2023", "none fell by more than one"]),
        ((9.5, 1, 7, 5, 3), ["Fir, Oak and Yew rose most, by 1 place, and Elm fell most, by 3 places"]),
    ],
)
def test_a_panel_s_leader_and_its_tied_movers(last, claims):
    text = report(panel((9, 7, 5, 3, 1), last), "-k", 1)
    assert not [claim for claim in claims if claim not in text]


@pytest.mark.parametrize(("kept", "claim"), [(3, "supports the choice"), (4, "may be noise"), (2, "may lie beyond")])
def test_a_questionnaire_s_choice_is_held_to_parallel_analysis(kept, claim):
    text = report(SAMPLES / "survey.csv", "--rotate", "varimax", "-k", kept)
    assert claim in text and ("forms no scale" in text) == (kept == 4)
    assert kept == 2 or "items form three scales" in text


@pytest.mark.parametrize(
    ("columns", "claim"), [(["v1"], "relate to one another"), (["v0", "v1", "v2", "v3"], "usual directions")]
)
def test_an_episode_says_which_limit_is_broken(columns, claim):
    frame = alike(300)
    run("fit", saved(frame[:200]), "-k", 1, "--save", "m.json")
    frame.loc[250:, columns] += 8 if len(columns) > 1 else 2.5
    assert claim in illustrated("m.json", saved(frame[200:]))


@pytest.mark.parametrize(("last", "claim"), [(270, "and then recovered"), (299, "no longer behave")])
def test_the_conclusion_knows_whether_the_trouble_is_over(last, claim):
    frame = alike(300)
    run("fit", saved(frame[:200]), "-k", 1, "--save", "m.json")
    frame.loc[250:last, "v1"] += 9
    assert claim in report("m.json", saved(frame[200:]))


@pytest.mark.parametrize(("gaps", "is_told"), [(3, True), (2, False)])
def test_a_month_with_many_gaps_is_not_passed_in_silence(gaps, is_told):
    frame = alike(200)
    run("fit", saved(frame), "-k", 1, "--save", "m.json")
    calm = frame.mean() + 0.3 * (frame[:30] - frame.mean())
    calm.to_csv("jan.csv", index=False)
    calm.assign(v1=calm.v1.mask(calm.index < gaps)).to_csv("feb.csv", index=False)
    assert ("In feb, many rows have gaps" in report("m.json", "jan.csv", "feb.csv")) == is_told
    assert ("gaps in v1 should be looked into" in report("m.json", "feb.csv")) == is_told


def test_an_index_dates_a_month_s_trouble():
    frame = alike(260).set_axis(pd.date_range("2025-06-15", periods=260).strftime("%Y-%m-%d"))
    frame.loc["2026-01-10":"2026-01-20", "v1"] += 9
    frame.loc["2026-02-10":, "v1"] += 9
    for name, days in (("past", frame[:200]), ("jan", frame[200:231]), ("feb", frame[231:])):
        days.to_csv(f"{name}.csv", index_label="Date")
    run("fit", "past.csv", "-k", 1, "--save", "m.json")
    january, february = (each for each in report("m.json", "jan.csv", "feb.csv").splitlines() if "▲" in each)
    assert "2026-01-10" in january and "2026-01-20" in january and "| 2026-02-" in february and "the end" in february
