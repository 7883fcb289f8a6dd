"""A ranking of rows: its numbers against pandas and SciPy, and its claims on made-up data."""

import re

import numpy as np
import pandas as pd
import pytest
from helpers import USARRESTS, close, made_up, report, tables, transformed
from scipy import stats

import pcacli
from pcacli.analyses.ranking import composite, results, standings

RANKED = "--composite", "normalized"


def alike(seed=0, rows=30, width=4):
    """Return indicators that all rise together, for rows with names."""
    random = np.random.default_rng(seed)
    values = 20 + random.normal(size=(rows, 1)) + 0.4 * random.normal(size=(rows, width))
    names = pd.Index([f"r{number}x" for number in range(rows)], name="name")
    return pd.DataFrame(values, names, [f"v{number}" for number in range(width)])


def ranking_report(frame, *options):
    frame.to_csv("d.csv")
    return report("d.csv", *RANKED, *options)


def summary_of(text):
    return text.split("\n## ")[1]


@pytest.mark.parametrize("seed", range(20))
def test_the_highest_never_split_a_tie(seed):
    random = np.random.default_rng(seed)
    values = pd.Series(random.integers(0, 8, random.integers(1, 12)), dtype=float).mask(lambda each: each == 3)
    for count in (1, 2, 3):
        fits = values.rank(method="max", ascending=False) <= count
        expected = values[fits | (values == values.max())].sort_values(ascending=False, kind="stable")
        assert standings.highest(values.to_numpy(), count) == expected.index.tolist()


@pytest.mark.parametrize("seed", range(6))
def test_standings_and_checks_against_pandas_and_scipy(seed):
    frame = made_up(seed, 25).round()
    result = pcacli.fit(frame, keep=3, composite="contribution", cols=":", negative="v1")
    frame["v1"] *= -1
    scaled = (frame - frame.min()) / (frame.max() - frame.min())
    entropy = scaled @ (1 - stats.entropy(scaled) / np.log(len(frame)))
    own = result["results"].composite.to_numpy()
    others = [np.asarray(each).round(9) for each in (result["scores"].PC1, stats.zscore(scaled).mean(axis=1), entropy)]
    found = standings.find_standings(result._study, own)
    expected = [stats.spearmanr(own.round(9), other)[0] for other in others]
    close(result["ranking-checks"].spearman, expected)
    close([check.spearman for check in found.checks], expected)
    assert (found.first[0], found.last[0]) == (own.argmax(), own.argmin())
    assert len(found.dissenting_checks) == sum(other.argmax() != own.argmax() for other in others)
    stays = set.intersection(*(set(np.argsort(-scores)[:3]) for scores in (own, *others)))
    assert set(found.always_on_top) == stays
    named = [*np.argsort(-own)[:3], own.argmin()]
    places = [stats.rankdata(-scores, "min")[named] for scores in (own, *others)]
    close([[check.places[row] for row in named] for check in found.checks], places[1:])
    assert bool(found.largest_shift) == (np.abs(np.array(places[1:]) - places[0]).max() >= len(frame) / 4)


@pytest.mark.parametrize("seed", range(4))
def test_the_parts_of_a_score_against_a_regression_on_the_indicators(seed):
    frame = made_up(seed)
    result = pcacli.fit(frame, keep=2, composite="normalized", negative="v2", rotate="varimax")
    scores, centred = result["results"].composite.to_numpy(), (frame - frame.mean()).to_numpy()
    terms = centred[scores.argmin()] * np.linalg.lstsq(centred, scores)[0]
    parts = results.largest_parts(result._study, int(scores.argmin()), -1)
    close(parts.terms, terms)
    assert parts.indicators == [index for index in np.argsort(terms)[:2] if terms[index] < 0]


@pytest.mark.parametrize("unit", ["min", "kg"])
def test_the_highest_ranks_first_whatever_its_unit(unit):
    frame = alike().add_suffix(f" ({unit})")
    text, highest = ranking_report(frame, "-k", 1), frame.sum(axis=1).idxmax()
    assert f"{highest} ranks first" in summary_of(text)
    assert re.search(rf"\| {highest} .*?(\d+) \|$", text, re.M)[1] == "1"


@pytest.mark.parametrize(("copies", "claim"), [(2, "r0x and r1x share first place"), (7, "7 observations share first")])
def test_tied_leaders_share_first_place(copies, claim):
    frame = alike()
    frame.iloc[:copies] = frame.max() + 1
    assert claim in summary_of(ranking_report(frame))


@pytest.mark.parametrize(
    ("sign", "options", "is_mixed"), [(1, [], False), (-1, [], True), (-1, ["v3"], False), (1, ["v3"], True)]
)
def test_mixed_signs_stand_beside_the_leader(sign, options, is_mixed):
    frame = alike().assign(v3=lambda frame: sign * frame.v3)
    assert composite.has_mixed_signs(pcacli.fit(frame, keep=1, negative=options)._study) == is_mixed
    text = ranking_report(frame, "-k", 1, *(["--negative", *options] if options else []))
    assert ("mixed signs" in summary_of(text)) == is_mixed
    assert ("a better value lowers" in text) == (is_mixed and bool(options))
    assert ("a higher value there lowers" in text) == (is_mixed and not options)
    assert ("larger values overall" in text) == (not is_mixed and not options)


@pytest.mark.parametrize("is_leader", [True, False])
def test_a_filled_row_is_marked_and_a_filled_leader_is_a_caveat(is_leader):
    frame = alike()
    frame.iloc[4] = frame.max() + 3 if is_leader else frame.mean()
    frame.iloc[4, 0] = np.nan
    assert ("r4x rests in part" in summary_of(ranking_report(frame, "--missing", "mean"))) == is_leader
    table = tables("fit", "d.csv", "--missing", "mean", names=["results"])["results"]
    assert table.label[table.filled].tolist() == ["r4x"]
    assert "filled" not in tables("fit", "d.csv", names=["results"])["results"]


@pytest.mark.parametrize(("lead", "is_firm"), [(0, False), (9, True)])
def test_a_leader_that_other_weights_would_change_is_a_caveat(lead, is_firm):
    frame = alike().assign(v0=lambda frame: 100 * frame.v0)
    frame.iloc[0] = [frame.v0.max() + 50, 20 + lead, 20 + lead, 20 + lead]
    summary = summary_of(ranking_report(frame, "--covariance", "-k", 1))
    assert "r0x ranks first" in summary and ("not firm" not in summary) == is_firm


@pytest.mark.parametrize("kept", [1, 2])
def test_one_component_is_not_checked_against_itself(kept):
    assert ("first component alone" in ranking_report(alike(), "-k", kept).lower()) == (kept == 2)


def test_each_group_has_its_own_leader():
    frame = alike().assign(zone=np.resize(["east", "west"], 30))
    leaders = frame.drop(columns="zone").sum(axis=1).groupby(frame.zone).idxmax()
    text = ranking_report(frame, "-k", 1, "--rank-within", "zone")
    assert f"{leaders.east} (east) and {leaders.west} (west)" in summary_of(text)


def test_a_fragile_sign_is_a_notice_and_stays_out_of_the_report():
    frame = alike().assign(v2=lambda frame: -frame.v2, v3=lambda frame: -frame.v3)
    assert "resample" not in ranking_report(frame, "-k", 1)
    assert "sign-arbitrary" in tables("fit", "d.csv", "-k", 1, *RANKED)["notices"]


def test_the_topic_names_the_composite():
    text = ranking_report(alike(), "-k", 2, "--topic", "financial health")
    assert "ranks first by financial health score" in text and "Financial health score |" in text


def test_a_new_row_s_index_is_on_the_fit_s_scale_or_empty():
    arrests = pd.read_csv(USARRESTS, index_col=0)
    arrests[:3].to_csv("new.csv")
    for options, expected in (({"composite": "contribution"}, None), ({}, [np.nan] * 3)):
        result = pcacli.fit(arrests, **options)
        result.save("m.json")
        close(transformed("m.json", "new.csv", "-t", "ranking")["index"], expected or result["ranking"]["index"][:3])


def test_the_conclusion_says_what_lies_behind_the_leader_as_the_sheet_has_it():
    frame = alike().assign(v3=lambda frame: -frame.v3)
    frame.iloc[0] = [25, 20, 20, -26]
    conclusion = ranking_report(frame, "-k", 1, "--negative", "v3").partition("Conclusion")[2]
    assert "r0x gains most from below-average v3 and above-average v0" in conclusion


def test_the_summary_gives_the_other_place_of_a_row_that_other_weights_move_far():
    frame = alike().assign(v0=lambda frame: 100 * frame.v0)
    assert "instead" not in summary_of(ranking_report(frame, "--covariance", "-k", 1))
    frame.iloc[0] = [frame.v0.max() + 50, 17, 17, 17]
    place = stats.rankdata(-stats.zscore(frame).mean(axis=1))[0]
    summary = summary_of(ranking_report(frame, "--covariance", "-k", 1))
    assert f"By equal weights, r0x is in place {place:.0f} instead" in summary


@pytest.mark.parametrize(("lead", "is_firm"), [(-3, False), (9, True)])
def test_a_group_s_leader_that_other_weights_would_change_is_a_caveat(lead, is_firm):
    frame = alike().assign(v0=lambda frame: 100 * frame.v0)
    frame.iloc[:2] = [[frame.v0.max() + 50, *[20 + each] * 3] for each in (9, lead)]
    frame["zone"] = np.resize(["east", "west"], 30)
    summary = summary_of(ranking_report(frame, "--covariance", "-k", 1, "--rank-within", "zone"))
    assert ("other weighting, r1x loses that place" in summary) != is_firm and "r0x loses" not in summary


def test_a_ranking_of_changes_does_not_speak_of_the_values():
    frame = alike().cumsum().set_axis(pd.Index(range(1990, 2020), name="Year"))
    text = ranking_report(frame.assign(v1=-frame.v1), "--diff", "--negative", "v1")
    assert "most weight to Δv" in text and "values overall" not in text and "-average v" not in text


def test_weighted_rows_are_not_measured_against_a_plain_mean():
    frame = alike().assign(size=np.arange(30) % 7 + 1.5)
    assert "Zero is the mean" in ranking_report(frame)
    text = ranking_report(frame, "--weights", "size", "--clusters", 2)
    assert "Zero is the mean" not in text and "are not weighted by size" in text
