"""Each job gets the sections that it calls for, and opens with its answer."""

import re
from pathlib import Path

import numpy as np
import pytest
from helpers import ROOT, SAMPLE, USARRESTS, made_up, refusal, report, run

SAMPLES = ROOT / "sample_data"


def headings(text):
    return re.findall(r"^##+ (?:[\d.]+\s)?(.*)", text, re.M)


@pytest.mark.parametrize(
    ("arguments", "present", "absent"),
    [
        (
            [USARRESTS, "--composite", "normalized", "--clusters", 3],
            ["The composite score", "Clusters"],
            ["Reliability"],
        ),
        (
            [SAMPLES / "towns.csv", "--negative", "Unemployment"],
            ["Ranks and changes over time"],
            ["Differences between groups"],
        ),
        (
            [SAMPLES / "survey.csv"],
            ["Reliability", "Other rules for retaining components"],
            ["Scores", "Differences between groups"],
        ),
        ([SAMPLES / "clays.csv"], ["Differences between groups"], ["The composite score"]),
    ],
)
def test_sections_follow_the_job(arguments, present, absent):
    found = headings(report(*arguments))
    assert (found[0], found[-1]) == ("Summary", "Conclusion")
    assert {*present} <= {*found} and not {*absent} & {*found}


@pytest.mark.parametrize(
    ("arguments", "answer"),
    [
        ([USARRESTS, "--composite", "normalized", "-k", 1], "Florida"),
        ([SAMPLES / "survey.csv"], "α"),
        ([SAMPLE, "--cols", "3:", "--target", "Yield"], "Yield"),
        ([SAMPLES / "clays.csv", "--group", "2"], "groups"),
    ],
)
def test_the_summary_gives_the_answer_before_the_components(arguments, answer):
    summary = report(*arguments).split("## Summary")[1]
    assert summary.index(answer) < summary.index("Across ")


def test_sections_can_be_skipped_and_added():
    found = headings(report(USARRESTS, "--skip", "suitability,summary", "--add", "outliers"))
    assert "Unusual observations" in found
    assert not [heading for heading in found if heading.startswith(("Summary", "Correlations"))]
    assert "reliability" in refusal("report", USARRESTS, "--skip", "sumary", status=2)


@pytest.mark.parametrize(("signs", "is_ranked"), [([1, 1, 1, 1], True), ([1, 1, -1, -1], False)])
def test_the_steps_add_a_ranking_only_if_more_of_everything_is_better(signs, is_ranked):
    level = np.random.default_rng(1).normal(size=(40, 1))
    (made_up(0, width=4, rank=0) + 2 * level * signs).to_csv("d.csv", index=False)
    assert ("The composite score" in headings(report("d.csv", "--steps"))) == is_ranked
    assert "The composite score" in headings(report("d.csv", "--steps", "--add", "ranking"))


def test_a_ranking_is_whole_and_anonymous_rows_are_not_listed():
    frame = made_up(0, 150)
    frame.to_csv("anonymous.csv", index=False)
    frame.set_axis([f"town{n}x" for n in range(150)]).to_csv("named.csv", index_label="name")
    assert len(set(re.findall(r"^\| *(town\d+x)", report("named.csv", "--composite", "normalized"), re.M))) == 150
    assert report("anonymous.csv").count("\n|") < 40


@pytest.mark.parametrize(("distance", "is_named"), [(30, True), (0, False)])
def test_a_row_that_sways_the_result_is_named_in_the_summary(distance, is_named):
    frame = made_up(0).set_axis([f"r{n}x" for n in range(40)])
    frame.iloc[7] += distance
    frame.to_csv("d.csv", index_label="name")
    assert ("comes from r7x alone" in report("d.csv").split("Data and method")[0]) == is_named


def test_without_a_summary_each_answer_stays_in_its_section():
    text = report(USARRESTS, "--composite", "normalized", "-k", 1, "--skip", "summary")
    assert "Florida ranks first" in text.split("The composite score\n")[1].split("\n## ")[0]


def test_a_conclusion_with_nothing_to_say_is_left_out():
    assert "Conclusion" not in headings(report(USARRESTS, "--skip", "components"))


@pytest.mark.slow
@pytest.mark.parametrize(("options", "has_biplot"), [(["--steps"], True), ([], False)])
def test_the_steps_go_on_from_named_scores_to_a_biplot(options, has_biplot):
    run("report", USARRESTS, *options, "-o", "r.md")
    assert Path("r-figures/scores.png").exists()
    assert Path("r-figures/biplot.png").exists() == has_biplot
