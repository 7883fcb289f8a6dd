"""What the comparison of groups claims, against R, SciPy and pandas."""

import re
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from helpers import DATA, USARRESTS, close, made_up, refusal, report
from scipy import stats

import pcacli
from pcacli.analyses import groups
from pcacli.stats import anova

ARRESTS = pd.read_csv(USARRESTS, index_col=0)
IN_THREES = ARRESTS.assign(set=np.resize(["a", "b", "c"], 50))


def shifted_groups(seed, sizes, shift=1.0):
    labels = np.repeat(list("qwertyuiop")[: len(sizes)], sizes)
    offsets = np.random.default_rng(seed).normal(size=(len(sizes), 6)) * shift
    return (made_up(seed, sum(sizes)) + np.repeat(offsets, sizes, axis=0)).assign(set=labels)


def report_on(frame, *options):
    frame.to_csv("d.csv", index=False)
    return report("d.csv", *options)


def test_group_tests_agree_with_aov_in_r_and_adonis2_in_vegan():
    """The p of adonis2 is from 99,999 permutations, and ours from 999 has a standard error of 0.015."""
    table = pcacli.fit(IN_THREES, group="set")["group-tests"]
    close(table.loc["PC1", ["f", "p"]], [0.41551, 0.6624], 1e-4)
    close(table.loc["all", ["r2", "f"]], [0.0263263525, 0.6353969695])
    assert table.p["all"] == pytest.approx(0.65796, abs=0.045)


@pytest.mark.parametrize("seed", range(3))
def test_the_limiting_distribution_stands_in_for_permutations_of_many_rows(monkeypatch, seed):
    frame = np.exp(made_up(seed, 600) / 3).assign(set=np.resize(["a", "b", "b", "c"], 600))
    permuted = pcacli.fit(frame, group="set")["group-tests"].p["all"]
    monkeypatch.setattr(anova, "MAX_PERMUTED_CELLS", 0)
    assert pcacli.fit(frame, group="set")["group-tests"].p["all"] == pytest.approx(permuted, abs=0.07)


def test_rows_without_a_group_are_not_tested():
    frame = IN_THREES.assign(set=IN_THREES.set.where(IN_THREES.set != "a"))
    result = pcacli.fit(frame, group="set")
    scores = result["scores"].PC1
    expected = stats.f_oneway(scores[frame.set == "b"], scores[frame.set == "c"])
    close(result["group-tests"].loc["PC1", ["f", "p"]], expected)
    close(result["group-pairs"].p.iloc[0], expected.pvalue, 1e-5)


@pytest.mark.parametrize("table", ["group-tests", "group-pairs"])
def test_weighted_rows_are_not_tested(table):
    with pytest.raises(pcacli.Error, match="cannot take --weights"):
        pcacli.fit(IN_THREES, group="set", weights="UrbanPop")[table]


def test_pairs_agree_with_tukeyhsd_in_r():
    """TukeyHSD(aov(prcomp(iris[1:4], scale. = TRUE)$x[, 2] ~ iris$Species)), for positive loadings."""
    pairs = pcacli.fit(DATA / "iris.csv", group="Species", keep=2)["group-pairs"].loc["PC2"]
    assert pairs["first"].tolist() == ["setosa", "setosa", "versicolor"]
    assert pairs["second"].tolist() == ["versicolor", "virginica", "virginica"]
    close(pairs.difference, [-0.836296271, -0.0275919763, 0.808704294])
    close(pairs.p, [1.387103e-05, 0.9865176, 2.693623e-05], 1e-6)


@pytest.mark.parametrize("sizes", [(2, 2, 2), (3, 9, 20, 2)])
def test_pairs_agree_with_scipy(sizes):
    frame = shifted_groups(len(sizes), sizes)
    result = pcacli.fit(frame, group="set", keep=1)
    expected = stats.tukey_hsd(*(scores for _, scores in result["scores"].PC1.groupby(frame.set.values, sort=False)))
    upper = np.triu_indices(len(sizes), 1)
    close(result["group-pairs"].difference, -expected.statistic[upper])
    close(result["group-pairs"].p, expected.pvalue[upper], 1e-5)


@pytest.mark.parametrize("seed", range(6))
def test_two_groups_share_a_letter_unless_they_differ(seed):
    result = pcacli.fit(shifted_groups(seed, (4, 12, 7, 3, 15, 6, 9)), group="set", keep=3)
    letters, names = groups.tukey_letters(result._study), list(result["groups"].index)
    assert letters
    for component, name in enumerate(["PC1", "PC2", "PC3"]):
        own = dict(zip(names, letters.get(component, "a" * 7), strict=True))
        for pair in result["group-pairs"].loc[name].itertuples():
            assert set(own[pair.first]).isdisjoint(own[pair.second]) == (pair.p < 0.05)
        assert "a" in own[result["groups"][name].idxmax()]


def test_too_many_groups_get_no_pairs_but_still_a_report():
    frame = made_up(0, 202).assign(set=[f"g{index // 2}" for index in range(202)])
    assert "101 groups" in report_on(frame, "--group", "set")
    assert "at most 100 groups" in refusal("fit", "d.csv", "--group", "set", "-t", "group-pairs", status=2)


@pytest.mark.parametrize("sizes", [(3, 3), (2, 2, 2), (2, 4), (1, 1, 4), (4, 4)])
def test_the_smallest_p_is_one_over_the_number_of_partitions(sizes):
    def partitions(rows, sizes):
        if not sizes:
            return {frozenset()}
        return {
            rest | {frozenset(first)}
            for first in combinations(rows, sizes[0])
            for rest in partitions(rows - set(first), sizes[1:])
        }

    expected = 1 / len(partitions(set(range(sum(sizes))), sizes))
    close(anova.smallest_p(np.array(sizes)), expected)
    for seed in range(4):
        table = pcacli.fit(shifted_groups(seed, sizes, 50), group="set", seed=seed)["group-tests"]
        assert table.p["all"] >= expected - 1e-12


def test_three_against_three_get_no_verdict():
    text = report_on(shifted_groups(0, (3, 3), 50), "--group", "set")
    assert "cannot give p under 0.1" in text
    assert "not significant" not in text and "No significant" not in text
    assert "differ significantly" in report_on(shifted_groups(0, (4, 4), 50), "--group", "set")


@pytest.mark.parametrize("seed", range(3))
def test_the_rows_nearest_their_own_group_agree_with_pandas(seed):
    frame = shifted_groups(seed, (10, 25, 5))
    frame.loc[:2, "set"] = None
    result = pcacli.fit(frame, group="set", keep=2)
    scores = result["scores"][["PC1", "PC2"]].set_axis(frame.index)
    means = scores.groupby(frame.set).mean()
    nearest = scores.apply(lambda row: ((means - row) ** 2).sum(axis=1).idxmin(), axis=1)
    assert groups.count_nearest_own_group(result._study) == (nearest == frame.set).sum()


@pytest.mark.parametrize("seed", range(3))
def test_the_largest_difference_is_in_the_sheets_units_where_less_is_better(seed):
    frame = shifted_groups(seed, (10, 25, 5), 2)
    values = frame.drop(columns="set")
    means = values.groupby(frame.set).mean()
    r2 = values.groupby(frame.set).transform("mean").var() / values.var()
    name = r2.idxmax()
    text = report_on(frame, "--group", "set", "--negative", ",".join(values))
    sentence = next(line for line in text.splitlines() if "the groups differ most in" in line)
    assert f"most in {name}, where they account for {r2[name]:.1%}" in sentence
    ending = f"for {means[name].idxmax()}. These figures are for the original values, before any transformation."
    assert f"for {means[name].idxmin()} to" in sentence and sentence.endswith(ending)


def test_a_test_that_nobody_asked_for_stays_out_of_the_summary():
    def summary(*options):
        return report(DATA / "iris.csv", *options).split("\n## ")[1]

    assert "significantly" in summary("--group", "Species")
    assert "significantly" not in summary()
    assert "differ significantly" in report(DATA / "iris.csv")


def test_numbered_groups_are_named_by_their_column():
    frame = shifted_groups(1, (20, 20), 4).assign(set=np.repeat([1, 2], 20))
    assert "highest for set " in report_on(frame, "--group", "set")


def hidden_effect(seed, size):
    """Two groups that differ by `size` along the fourth of eight axes."""
    values = np.random.default_rng(seed).normal(size=(60, 8)) * [9, 7, 5, 1.5, 0.8, 0.6, 0.4, 0.3]
    values[::2, 3] += size
    return pcacli.fit(pd.DataFrame(values).assign(set=np.resize(["a", "b"], 60)), group="set", covariance=True, keep=2)


@pytest.mark.slow
def test_the_search_for_a_separating_plane_finds_an_effect_and_keeps_its_level():
    assert 3 in groups.separating_plane(hidden_effect(0, 4)._study)
    false_alarms = np.mean([bool(groups.separating_plane(hidden_effect(seed, 0)._study)) for seed in range(150)])
    assert false_alarms <= 0.07  # It is about 0.25 without the correction.


def test_findings_do_not_depend_on_the_chunks(streaming):
    shifted_groups(0, (150, 200, 100)).to_csv("d.csv", index=False)
    arguments = "d.csv", "--group", "set", "--clusters", 3
    whole = report(*arguments)
    streaming(2000)
    assert report(*arguments) == whole


def test_identical_rows_within_the_groups_give_no_infinite_f():
    frame = made_up(0, 3).loc[np.repeat([0, 1, 2], 4)].assign(set=np.repeat(["a", "b", "c"], 4))
    text = report_on(frame, "--group", "set")
    assert "100.0% of the variance (p" in text
    assert not re.search(r"\binf\b|\d{10}|\de\+?\d", text)
