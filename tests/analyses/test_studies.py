"""The numbers of each kind of study, against R and by simulation."""

import numpy as np
import pandas as pd
import pytest
from helpers import DATA, USARRESTS, close, made_up, refusal, tables, transformed, written
from scipy import stats
from scipy.cluster import hierarchy

import pcacli
from pcacli.analyses import groups
from pcacli.stats import anova

ARRESTS = pd.read_csv(USARRESTS, index_col=0)
IN_THREES = ARRESTS.assign(set=np.resize(["a", "b", "c"], 50))


def test_group_tests_against_r_s_aov_and_vegan_s_adonis2():
    """adonis2's p is from 99,999 permutations, and ours from 999 has a standard error of 0.015."""
    found = pcacli.fit(IN_THREES, group="set")["group-tests"]
    close(found.loc["PC1", ["f", "p"]], [0.41551, 0.6624], 1e-4)
    close(found.loc["all", ["r2", "f"]], [0.0263263525, 0.6353969695])
    assert found.p["all"] == pytest.approx(0.65796, abs=0.045)
    halves = pcacli.fit(ARRESTS.assign(set=np.where(ARRESTS.index < "N", "a", "b")), group="set")["group-tests"]
    assert halves.p["all"] == pytest.approx(0.28474, abs=0.045)


@pytest.mark.parametrize("seed", range(3))
def test_the_limiting_distribution_stands_in_for_permutations_of_many_rows(monkeypatch, seed):
    frame = np.exp(made_up(seed, 600) / 3).assign(set=np.resize(["a", "b", "b", "c"], 600))
    permuted = pcacli.fit(frame, group="set")["group-tests"].p["all"]
    monkeypatch.setattr(anova, "MOST_PERMUTED_CELLS", 0)
    assert pcacli.fit(frame, group="set")["group-tests"].p["all"] == pytest.approx(permuted, abs=0.07)


def test_rows_without_a_group_are_not_tested_and_weights_are_refused():
    frame = IN_THREES.assign(set=IN_THREES.set.where(IN_THREES.set != "c"))
    result = pcacli.fit(frame, group="set")
    scores = result["scores"].PC1
    close(
        result["group-tests"].loc["PC1", ["f", "p"]], stats.f_oneway(scores[frame.set == "a"], scores[frame.set == "b"])
    )
    with pytest.raises(pcacli.Error, match="cannot take --weights"):
        pcacli.fit(IN_THREES, group="set", weights="UrbanPop")["group-tests"]


def hidden_effect(seed, size):
    """Two groups that differ by `size` along the fourth of eight axes."""
    values = np.random.default_rng(seed).normal(size=(60, 8)) * [9, 7, 5, 1.5, 0.8, 0.6, 0.4, 0.3]
    values[::2, 3] += size
    return pcacli.fit(pd.DataFrame(values).assign(set=np.resize(["a", "b"], 60)), group="set", covariance=True, keep=2)


def test_the_search_over_components_finds_an_effect_and_keeps_its_level():
    assert groups.separation(hidden_effect(0, 4)._study).place == 3
    false_alarms = np.mean([bool(groups.separation(hidden_effect(seed, 0)._study)) for seed in range(150)])
    assert false_alarms <= 0.07  # without the allowance, about 0.25


def test_reliability_against_r_s_psych_alpha():
    """alpha(items[, 1:5], keys = "A1")."""
    result = pcacli.fit(DATA / "items.csv", keep=2, rotate="varimax")
    items = result["items"][:5]
    close(result["reliability"].loc[items.component["A1"]], [5, 0.696657765])
    close(items.item_total, [0.282930886, 0.576555512, 0.554986340, 0.388215172, 0.502448619])
    close(items.alpha_without, [0.715726720, 0.602902043, 0.602292261, 0.680411885, 0.626437552])


def test_the_rotation_matrix_against_r_s_varimax():
    result = pcacli.fit(DATA / "swiss.csv", keep=2, rotate="varimax")
    close(result["rotation-matrix"], [[0.936364293, 0.351029787], [-0.351029787, 0.936364293]], 1e-6)


@pytest.mark.parametrize("method", ["varimax", "promax", "oblimin"])
def test_the_rotation_matrix_and_the_equations_give_the_rotated_results(method):
    result = pcacli.fit(made_up(0, rank=3), keep=3, rotate=method)
    close(
        result["loadings"].iloc[:, :3].to_numpy() @ result["rotation-matrix"].to_numpy(),
        result["rotated-loadings"].iloc[:, :3],
    )
    equation = result["equations"].equation["RC2"].partition("=")[2].replace("·", "*").replace("−", "-")
    close(result["standardized"].eval(equation.strip()), result["scores"].RC2)


def test_under_spss_promax_keeps_the_order_of_varimax():
    reordered = 0
    for seed in range(12):
        frame = made_up(seed, 80, 12, rank=4)
        varimax, spss, plain = (
            pcacli.fit(frame, keep=4, rotate=method, like=like)["rotated-loadings"].iloc[:, :4].to_numpy()
            for method, like in (("varimax", "spss"), ("promax", "spss"), ("promax", None))
        )
        assert np.abs(varimax.T @ spss).argmax(axis=0).tolist() == [0, 1, 2, 3]
        reordered += not np.allclose(spss, plain)
    assert reordered


def test_regression_against_r_s_lm():
    hald = pd.read_csv(DATA / "hald.csv")
    result = pcacli.fit(hald, target="y", keep=2, negative="x3")
    found = result["regression"]
    close(found.ols, [62.405369300, 1.551102648, 0.510167580, 0.101909404, -0.144061029])
    close(found.standardized[1:], found.coefficient[1:] * hald.std()[found.index[1:]] / hald.y.std())
    close(result["collinearity"].vif, [38.4962115, 254.4231659, 46.8683863, 282.5128648])
    close(result["regression-fit"].loc[0, ["f", "p"]], [137.959165, stats.f.sf(137.959165, 2, 10)])


def town_panel():
    index = pd.MultiIndex.from_product([list("ABCDEF"), ["2021Q4", "2021Q1", "2022Q1"]], names=["town", "quarter"])
    frame = made_up(0, 18, 4).set_axis(index).reset_index()
    return frame.assign(coast=np.where(frame.town < "C", "yes", "no")).drop(index=4)


def test_panel_tables_against_pandas():
    frame = town_panel()
    result = pcacli.fit(frame, composite="normalized", group="coast")
    frame["composite"] = result["results"].composite
    grid, found = frame.pivot_table("composite", "town", "quarter"), result["panel"]
    assert list(found.columns[:3]) == ["2021Q1", "2021Q4", "2022Q1"]
    means = grid.mean(axis=1)
    close(found, grid.assign(mean=means, rank=means.rank(ascending=False), change=grid["2022Q1"] - grid["2021Q1"]))
    close(result["periods"], frame.groupby("quarter").composite.agg(["size", "mean", "std"]))
    close(result["group-periods"].iloc[:, :3], frame.pivot_table("composite", "coast", "quarter").loc[["yes", "no"]])


def test_ranking_checks_against_scipy():
    frame = made_up(3).round()  # with ties
    result = pcacli.fit(frame, keep=3, composite="contribution", cols=":")
    scaled = (frame - frame.min()) / (frame.max() - frame.min())
    divergence = 1 - stats.entropy(scaled) / np.log(len(frame))
    others = result["scores"].PC1, result["standardized"].mean(axis=1), scaled @ divergence
    close(result["ranking-checks"].spearman, [stats.spearmanr(result["results"].composite, each)[0] for each in others])


def test_a_new_row_s_index_is_on_the_fit_s_scale_or_empty():
    ARRESTS[:3].to_csv("new.csv")
    for options, expected in (({"composite": "contribution"}, None), ({}, [np.nan] * 3)):
        result = pcacli.fit(ARRESTS, **options)
        result.save("m.json")
        close(transformed("m.json", "new.csv", "-t", "ranking")["index"], expected or result["ranking"]["index"][:3])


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


def test_auto_takes_the_fewest_clusters_that_are_nearly_as_good():
    """Against SciPy's Ward clusters and scikit-learn's silhouettes."""
    metrics, spared = pytest.importorskip("sklearn.metrics"), 0
    for seed in range(6):
        result = pcacli.fit(made_up(seed), keep=2, clusters="auto")
        tree = hierarchy.linkage(result["scores"], "ward")
        cuts = [hierarchy.fcluster(tree, count, "maxclust") for count in range(2, 11)]
        widths = np.array([metrics.silhouette_score(result["scores"], cut) for cut in cuts])
        fewest = np.argmax(widths >= widths.max() - 0.05)
        assert len(result["cluster-profiles"]) == fewest + 2
        spared += fewest < widths.argmax()
    assert spared
    blobs = np.repeat(10 * np.eye(5), 12, axis=0) + np.random.default_rng(0).normal(size=(60, 5))
    assert len(pcacli.fit(blobs, keep=4, clusters="auto")["cluster-profiles"]) == 5


def test_a_rule_may_keep_none():
    design = written(
        "d.csv", "a,b,c\n" + "".join(f"{a},{b},{c}\n" for a in (1.5, 3) for b in (1.5, 3) for c in (1.5, 3))
    )
    found = tables("fit", design, "-k", "parallel", names=("retention", "summary"))
    assert found["retention"].set_index("rule").components[["kaiser", "parallel"]].tolist() == [0, 0]
    assert found["summary"].components[0] == 1 and "rule-keeps-none" in found["notices"]
    assert "none stands out from noise" in repr(pcacli.fit(design, keep="parallel"))


def test_a_rounded_matrix_gives_no_loading_or_communality_above_one():
    matrix = written("r.csv", ",a,b,c\na,1\nb,1.0,1\nc,0.9,0.7,1\n")
    result = pcacli.fit(matrix, from_matrix=30, keep=2)
    assert any("rounding" in each for each in result.notices)
    close((result["loadings"][["PC1", "PC2"]] ** 2).sum(axis=1), [1, 1, 1])


@pytest.mark.parametrize("option", [["--except-rows", "3"], ["--where", "a=1"], ["--rows", "2:3"]])
def test_a_matrix_takes_no_row_filter(option):
    assert option[0] in refusal("fit", written("r.csv", ",a,b\na,1\nb,.5,1\n"), "--from-matrix", 9, *option, status=2)


def test_the_defaults_of_other_tools():
    """FactoMineR::PCA(airquality) fills gaps with means."""
    gappy = pd.read_csv(DATA / "airquality.csv")
    close(pcacli.fit(gappy, like="factominer")["variance"], pcacli.fit(gappy.fillna(gappy.mean()))["variance"])
    wide = np.random.default_rng(0).normal(size=(6, 1100))
    assert [pcacli.fit(wide[:, :width], like="matlab")["summary"].components[0] for width in (20, 1100)] == [20, 5]
    raw = pcacli.fit(ARRESTS, like="spss", covariance=True)
    assert "Raw loadings" in repr(raw)
    close(raw["raw-loadings"].PC1, raw["loadings"].PC1 * ARRESTS.std())
