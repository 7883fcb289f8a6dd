"""The method states everything that was done to the data, and nothing that was not."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import ROOT, USARRESTS, made_up, report, run

SAMPLES = ROOT / "sample_data"


def method(*args):
    return report(*args).split("Data and method")[1].split("\n## ")[0]


def named(frame):
    return frame.round(2).set_axis([f"r{number}x" for number in range(len(frame))]).rename_axis("name")


@pytest.mark.parametrize(
    ("arguments", "facts"),
    [
        (
            [SAMPLES / "towns.csv", "--negative", "Unemployment", "--missing", "interpolate"],
            ["2 missing values were filled by linear interpolation", "Less is better for Unemployment", "pooled"],
        ),
        (
            [SAMPLES / "clays.csv", "--missing", "zero", "--normalize", "clr", "--covariance"],
            ["2 missing values were taken as zero", "centred log-ratios", "its largest coefficient is positive"],
        ),
        ([SAMPLES / "survey.csv"], ["from 1 (“Strongly disagree”) to 5", "varimax", "Parallel analysis"]),
        ([USARRESTS, "--where", "Murder>=3", "--rows", "2:40"], ["Murder ≥ 3", "rows 2–40"]),
    ],
)
def test_the_method_states_what_was_done(arguments, facts):
    assert [fact for fact in facts if fact not in method(*arguments)] == []


def test_the_method_of_a_plain_table_claims_no_preparation():
    text = method(USARRESTS, "--missing", "mean")
    assert [word for word in ("missing", "left out", "leaves out", "rotated", "weighted") if word in text] == []


def test_the_rows_and_columns_that_were_left_out_are_named():
    frame = named(made_up(0))
    frame.loc["Total"] = frame.sum()
    frame.loc["r3x", "v1"] = np.nan
    frame.loc["Total", "v1"] = frame.v1[:-1].sum()
    frame.insert(0, "ID", [*range(101, 141), None])
    frame.to_csv("d.csv", float_format="%.10g")
    text = method("d.csv")
    assert "one summary row of the sheet: Total." in text and "column “ID”" in text
    assert "one had missing values and was left out: r3x. That leaves 39." in text


def test_a_lost_period_is_named_with_the_column_that_cost_it():
    frame = pd.read_csv(SAMPLES / "towns.csv").fillna(25)
    frame.loc[frame.Year == 2019, "Income"] = np.nan
    frame.to_csv("towns.csv", index=False)
    assert "all of 2019, for lack of Income" in method("towns.csv")


def test_the_statistics_are_those_of_the_observed_values():
    frame = named(made_up(0, rank=1, noise=0.1))
    frame.loc[frame.v0.nsmallest(3).index, "v0"] = np.nan
    frame.to_csv("d.csv")
    (row,) = [line for line in method("d.csv", "--missing", "iterative").splitlines() if "| v0 " in line]
    assert float(row.split("|")[-3]) == frame.v0.min()


def test_filling_is_not_mentioned_when_every_gap_went_with_its_row():
    frame = named(made_up(0))
    frame.iloc[3, :5] = np.nan
    frame.to_csv("d.csv")
    text = method("d.csv", "--missing", "mean")
    assert "r3x" in text and "filled in" not in text


def test_a_complete_year_that_loses_its_change_is_not_said_to_have_gaps():
    frame = made_up(0, 20).assign(year=range(2000, 2020))
    frame.loc[5, "v0"] = np.nan
    frame.to_csv("d.csv", index=False)
    text = method("d.csv", "--diff")
    assert "Of the 19 changes, two had" in text and "That leaves 17" in text
    assert text.index("first period") < text.index(
        "a gap in that period or the one before and were left out: 2005 and 2006"
    )


@pytest.mark.parametrize(("options", "is_said"), [(["--log", ":"], True), ([], False)])
def test_clusters_of_transformed_data_are_said_to_be_described_by_the_original_values(options, is_said):
    assert ("before any transformation" in report(USARRESTS, "--clusters", 2, *options)) == is_said


def test_a_column_with_no_heading_is_not_called_x1():
    made_up(0, 12).set_axis(range(1, 13)).to_csv("d.csv")
    text = report("d.csv")
    assert "no. " in text and "X1 " not in text and "“X1”" not in text


def test_rows_that_a_model_or_a_test_left_out_are_counted():
    frame = made_up(0).assign(kind=["oak", "elm"] * 18 + [None] * 4)
    frame.loc[:2, "v0"] = np.nan
    frame.to_csv("d.csv", index=False)
    assert "The tests leave out four of the observations" in report("d.csv", "--group", "kind")
    run("fit", "d.csv", "--save", "m.json")
    assert "Another 3 in that table" in method("m.json")


@pytest.mark.parametrize(("how", "name"), [("clr", "clr(v0)"), ("snv", "SNV(v0)"), ("sum", "v0 (share)")])
def test_a_normalized_indicator_does_not_go_by_its_bare_name(how, name):
    made_up(0).abs().to_csv("d.csv", index=False)
    assert name in report("d.csv", "--normalize", how)


def test_the_method_counts_replaced_zeros_and_the_components_that_fill_gaps():
    frame = made_up(0).abs()
    frame.iloc[:3, 0], frame.iloc[5, 1] = 0, None
    frame.to_csv("d.csv", index=False)
    assert "after 3 zeros had been replaced" in method("d.csv", "--normalize", "clr")
    assert "with 3 components" in method("d.csv", "--missing", "iterative", "-k", 3)


def test_the_summary_of_changes_says_that_they_are_changes():
    made_up(0).rename_axis("Year").rename(lambda row: 1980 + row).to_csv("d.csv")
    assert "is of the changes" in report("d.csv", "--diff").split("\n## ")[1]
    assert "is of the changes" not in report("d.csv")
    assert not re.search("[一-鿿]Δ", report("d.csv", "--diff", "--lang", "zh"))


def test_a_place_along_a_normalized_curve_goes_by_its_bare_name():
    made_up(0, width=12).set_axis(range(850, 862), axis=1).add_suffix(" nm").to_csv("d.csv", index=False)
    text = report("d.csv", "--normalize", "snv")
    assert "highest at 8" in text and "at SNV(" not in text


def test_the_method_counts_the_changes_that_span_a_missing_period():
    frame = made_up(0).rename_axis("Year").rename(lambda row: 1980 + row)
    frame.drop([1990, 1991]).to_csv("d.csv")
    assert "1 change spans a longer time" in method("d.csv", "--diff")
    frame.to_csv("d.csv")
    assert "longer time" not in method("d.csv", "--diff")


def test_weighted_errors_and_ellipses_are_said_to_be_weighted():
    made_up(0).assign(people=np.arange(40) % 7 + 1.5, zone=["east", "west"] * 20).to_csv("d.csv", index=False)
    assert "are weighted by people" in report("d.csv", "--weights", "people", "--target", "v0").split("\n## ")[1]
    for options in ([], ["--weights", "people"]):
        text = report("d.csv", "--group", "zone", *options, "-o", "r.md") + Path("r.md").read_text("utf-8")
        assert ("each point counts in proportion to people" in text) == bool(options)
        assert ("count in proportion to people" in text.split("\n## ")[1]) == bool(options)
        scores = report("d.csv", *options, "-t", "scores")
        assert ("eigenvalue as their variance" in scores) != bool(options)


def test_intervals_are_said_to_leave_out_the_filling():
    frame = made_up(0)
    frame.iloc[3, 1] = None
    frame.to_csv("d.csv", index=False)
    assert "same in every resample" in report("d.csv", "--bootstrap", 20, "--missing", "mean")
    assert "same in every resample" not in report("d.csv", "--bootstrap", 20)


def test_polychoric_figures_are_not_claimed_for_the_answers_themselves():
    (made_up(0, 200).rank(pct=True) * 3).round().astype(int).to_csv("d.csv", index=False)
    text = report("d.csv", "--polychoric", "--as", "plain")
    assert text.count("assumed to lie behind") == 2 and "variable behind it" in text


def test_the_sign_rule_names_the_numbers_that_it_looks_at():
    assert "its coefficients sum to" in method(USARRESTS)
    assert "its rotated loadings sum to" in method(USARRESTS, "--rotate", "varimax")


@pytest.mark.parametrize("kept", [1, 2])
def test_one_component_s_slopes_are_not_ranked_by_their_effect(kept):
    assert ("影响最大" in report(USARRESTS, "--target", "Murder", "-k", kept, "--lang", "zh")) == (kept == 2)
