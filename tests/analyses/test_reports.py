"""What a whole report holds and says, on the sample data."""

import re

import numpy as np
import pandas as pd
import pytest
from helpers import ROOT, SAMPLE, USARRESTS, made_up, refusal, report, run

import pcacli

SAMPLES = ROOT / "sample_data"
JOBS = {
    "steps": [SAMPLE, "--cols", "3:", "--steps", "--target", "Yield", "-k", 2],
    "ranking": [USARRESTS, "--composite", "normalized", "--clusters", 3],
    "spss": [USARRESTS, "--like", "spss", "-k", 2, "--rotate", "varimax"],
    "panel": [SAMPLES / "towns.csv", "--negative", "Unemployment", "--missing", "interpolate"],
    "survey": [SAMPLES / "survey.csv", "--like", "spss", "--rotate", "varimax"],
    "composition": [SAMPLES / "clays.csv", "--missing", "zero", "--normalize", "clr", "--covariance"],
}


def headings(text):
    return re.findall(r"^##+ (?:[\d.]+\s)?(.*)", text, re.M)


def section(text, heading):
    return re.search(rf"^##+ [\d. \s]*{heading}.*?(?=^## |\Z)", text, re.M | re.S)[0]


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("job", JOBS)
def test_a_report_speaks_of_the_data_and_reads_each_table_once(job, language):
    text = report(*JOBS[job], "--lang", language)
    prose = [line for line in text.splitlines() if line and line[0] not in "#|$!<*"]
    assert not re.search(r"pcacli|--[a-z]|\bnan\b", "\n".join(prose))
    sentences = [each for line in prose for each in re.split(r"(?<=\.) |(?<=。)", line) if len(each) > 20]
    assert len(sentences) == len(set(sentences))
    captions = re.findall(r"\*\*(Table \d+|表 \d+)", text.replace("\xa0", " "), re.M)
    assert captions and all(re.search(rf"{each}(?!\d)", " ".join(prose).replace("\xa0", " ")) for each in captions)
    assert not re.search(r"PC\d" if language == "zh" else "F₁", text)


@pytest.mark.parametrize(
    ("job", "present", "absent"),
    [
        ("ranking", ["The composite score", "Clusters"], ["Reliability", "Unusual observations"]),
        ("panel", ["Ranks and changes over time"], ["Differences between groups"]),
        ("survey", ["Reliability", "Other rules for retaining components"], ["Scores", "The composite score"]),
        ("composition", ["Differences between groups"], ["The composite score"]),
    ],
)
def test_sections_follow_the_kind_of_data(job, present, absent):
    found = headings(report(*JOBS[job]))
    assert (found[0], found[-1]) == ("Summary", "Conclusion")
    assert {*present} <= {*found} and not {*absent} & {*found}


def test_sections_can_be_skipped_and_added():
    found = headings(report(USARRESTS, "--skip", "suitability,summary", "--add", "outliers"))
    assert "Unusual observations" in found and not [
        each for each in found if each.startswith(("Summary", "Correlations"))
    ]
    assert "reliability" in refusal("report", USARRESTS, "--skip", "sumary", status=2)


def test_the_user_s_title_and_names_are_used_throughout():
    text = report(USARRESTS, "--names", "Violence,Towns", "--title", "Crime in 1973")
    assert text.startswith("# Crime in 1973")
    assert all("Violence" in section(text, each) for each in ("Summary", "What the", "Scores", "Conclusion"))
    assert "3" in refusal("report", USARRESTS, "--names", "a,b,c", status=2)


@pytest.mark.parametrize(
    ("job", "facts"),
    [
        (
            "panel",
            ["2 missing values were filled by linear interpolation", "Less is better for Unemployment", "pooled"],
        ),
        ("composition", ["2 missing values were taken as zero", "0.65", "centred log-ratios", "covariance matrix"]),
        ("survey", ["from 1 to 5", "lowest score stands for “Strongly disagree”"]),
        ("spss", ["varimax", "variance 1", "first two were retained"]),
    ],
)
def test_the_method_states_what_was_done(job, facts):
    method = section(report(*JOBS[job]), "Data and method")
    assert not [fact for fact in facts if fact not in method]


def test_the_method_says_which_period_was_lost_and_to_which_column():
    frame = pd.read_csv(SAMPLES / "towns.csv").fillna(25)
    frame.loc[frame.Year == 2019, "Income"] = np.nan
    frame.to_csv("towns.csv", index=False)
    assert "all of 2019, for lack of Income" in section(report("towns.csv"), "Data and method")


def test_an_omics_table_is_told_of_briefly():
    options = ["--transpose", "--join", SAMPLES / "samples.csv", "--group", "Treatment", "--log1p", ":", "--top", 100]
    text = report(SAMPLES / "genes.csv", *options)
    assert "Logarithms were taken of all the indicators" in text and "ln(1 + g" not in section(text, "What the")
    assert "| Gene" not in section(text, "Scores")


def test_under_clr_the_method_names_the_sign_rule_that_decided():
    assert "its largest coefficient is positive" in report(*JOBS["composition"])


def test_a_ranking_is_whole_and_anonymous_rows_are_not_listed():
    frame = made_up(0, 150)
    frame.to_csv("anonymous.csv", index=False)
    frame.set_axis([f"town{n}x" for n in range(150)]).to_csv("named.csv", index_label="name")
    assert len(set(re.findall(r"^\| *(town\d+x)", report("named.csv", "--composite", "normalized"), re.M))) == 150
    assert report("anonymous.csv").count("\n|") < 40


def test_a_stem_that_all_the_names_share_is_said_once():
    names = [f"Household spending: {each} (yuan)" for each in ("food", "rent", "travel", "books")]
    made_up(0, width=4).set_axis(names, axis=1).to_csv("d.csv", index=False)
    text = report("d.csv")
    assert "Household spending" in text and "spending: food" not in text and "food" in text


@pytest.mark.parametrize(("distance", "is_named"), [(30, True), (0, False)])
def test_a_row_that_sways_the_result_gets_a_sentence(distance, is_named):
    frame = made_up(0).set_axis([f"r{n}x" for n in range(40)])
    frame.iloc[7] += distance
    frame.to_csv("d.csv", index_label="name")
    assert ("r7x alone gives" in report("d.csv")) == is_named


def test_a_cluster_is_described_by_every_indicator_half_a_deviation_from_the_mean():
    frame = pd.read_csv(USARRESTS, index_col=0)
    result = pcacli.fit(frame, clusters=4)
    distances = ((frame - frame.mean()) / frame.std()).groupby(result["clusters"].cluster).mean()
    for sentence, (_, row) in zip(result["cluster-profiles"].sentence, distances.iterrows(), strict=True):
        if "every indicator" in sentence:
            assert (row.abs() >= 0.5).all() and ("high" in sentence) == (row > 0).all()
        else:
            assert {name for name in frame if name in sentence} == {*row.index[row.abs() >= 0.5]}


@pytest.mark.parametrize(("apart", "is_told"), [(8, True), (1, False)])
def test_two_groups_that_no_column_names_are_told_of(apart, is_told):
    frame = made_up(0, 60, rank=1, noise=1) / 2
    frame.iloc[:20] += apart
    frame.to_csv("d.csv", index=False)
    assert ("20 with relatively high values" in report("d.csv")) == is_told


def test_a_first_place_that_other_weights_would_change_is_not_called_firm():
    frame = pd.read_csv(USARRESTS, index_col=0)
    by_equal_weights = ((frame - frame.mean()) / frame.std()).mean(axis=1).idxmax()
    first = pcacli.fit(frame, keep=2)["ranking"].composite.idxmax()
    assert first != by_equal_weights
    assert by_equal_weights in section(report(USARRESTS, "-k", 2, "--composite", "normalized"), "Conclusion")


def test_a_group_is_called_high_only_where_no_other_group_is_higher():
    frame = made_up(0, 90, 4, noise=0.2).assign(kind=np.repeat(["Oak", "Elm", "Ash"], 30))
    frame.loc[frame.kind == "Oak", ["v0", "v1", "v2", "v3"]] += 20
    frame.loc[frame.kind == "Elm", "v2"] += 22
    frame.to_csv("d.csv", index=False)
    sentence = re.search("Oak lies furthest from the others.*?[.]", report("d.csv", "--group", "kind"))[0]
    assert "v0" in sentence and "v2" not in sentence


def test_the_whole_questionnaire_s_alpha_names_the_items_that_it_reverses():
    assert "after reversing Team3, which runs against the rest" in report(*JOBS["survey"])


def test_an_episode_is_told_with_the_size_of_its_cause():
    frame = made_up(0, 300).round(3)
    frame[:200].to_csv("past.csv", index=False)
    new = frame[200:].copy()
    new["v2"] += 30
    new.to_csv("new.csv", index=False)
    run("fit", "past.csv", "-k", 2, "--save", "m.json")
    text = report("m.json", "new.csv")
    assert f"v2 averaged {new.v2.mean():.1f}, against {frame.v2[:200].mean():.1f}" in text
    assert "already out of control" in text
