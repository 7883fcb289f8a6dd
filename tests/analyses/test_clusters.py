"""What the description of clusters claims, against pandas, SciPy and scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from helpers import USARRESTS, close, made_up, report, transformed
from scipy.cluster import hierarchy

import pcacli
from pcacli.analyses import clusters


def blobs(seed):
    random = np.random.default_rng(seed)
    values = np.tile(8 * random.normal(size=(4, 5)), (10, 1)) + random.normal(size=(40, 5))
    return pd.DataFrame(values, columns=list("abcde"))


@pytest.mark.parametrize("seed", range(4))
def test_a_ranking_numbers_its_clusters_from_the_best_and_its_model_agrees(seed):
    frame = blobs(seed)
    result = pcacli.fit(frame, keep=3, clusters=4, composite="normalized")
    labels = result["clusters"].cluster
    means = result["results"].composite.groupby(labels).mean()
    assert means.is_monotonic_decreasing
    close([cluster.composite for cluster in clusters.find_clusters(result._study)], means)

    result.save("m.json")
    frame.to_csv("d.csv", index=False)
    assert transformed("m.json", "d.csv").cluster.tolist() == labels.tolist()
    assert pcacli.fit(frame, keep=3, clusters=4)["clusters"].cluster[:4].tolist() == [1, 2, 3, 4]


@pytest.mark.parametrize("options", [{}, {"negative": "v0,v3"}, {"log": "v1"}, {"missing": "mean"}])
def test_high_and_low_are_true_of_the_sheets_values(options):
    frame = np.exp(made_up(1, 60) / 2) + np.array([0, 0, 1e7, 0, 0, 0])
    if "missing" in options:
        frame.iloc[::7, 4] = np.nan
    result = pcacli.fit(frame, keep=2, clusters=4, **options)
    labels = result["clusters"].cluster.to_numpy()
    means = frame.groupby(labels).mean()
    close(result["cluster-profiles"][frame.columns], means)

    distances = ((means - frame.mean()) / frame.std()).set_axis(range(6), axis=1)
    for cluster in clusters.find_clusters(result._study):
        own = distances.loc[cluster.number]
        assert cluster.size == np.sum(labels == cluster.number)
        assert cluster.high == list(own[own >= 0.5].sort_values(ascending=False).index)
        assert cluster.low == list(own[own <= -0.5].sort_values().index)
        assert cluster.n_above == np.sum(own > 0)


def test_a_report_names_every_member_and_calls_the_most_murders_high():
    text = report(USARRESTS, "--clusters", 3, "-k", 2, "--negative", "Murder,Assault,Rape")
    items = [line for line in text.splitlines() if line.startswith("- Cluster")]
    assert [line.split()[2] for line in items] == ["1", "2", "3"]
    assert all(state in " ".join(items) for state in pd.read_csv(USARRESTS, index_col=0).index)
    worst = next(line for line in items if "Georgia" in line)
    assert "Murder" in worst.partition("It is high in")[2].partition("low in")[0]


def test_clusters_through_one_cloud_carry_a_caveat_in_the_summary():
    pd.DataFrame(np.random.default_rng(0).normal(size=(80, 8))).add_prefix("v").to_csv("cloud.csv", index=False)
    blobs(0).to_csv("blobs.csv", index=False)
    for name, has_caveat in (("cloud.csv", True), ("blobs.csv", False)):
        summary = report(name, "--clusters", 4, "-k", "all").split("\n## ")[1]
        assert ("rather than natural groups" in summary) == has_caveat


def test_new_rows_may_leave_a_cluster_empty():
    frame = blobs(0)
    pcacli.fit(frame, keep=3, clusters=4).save("m.json")
    frame[:1].to_csv("new.csv", index=False)
    assert "receive 1, 0, 0 and 0" in report("m.json", "new.csv")


@pytest.mark.slow
def test_auto_takes_the_fewest_clusters_that_are_nearly_as_good():
    metrics, n_spared = pytest.importorskip("sklearn.metrics"), 0
    for seed in range(6):
        result = pcacli.fit(made_up(seed), keep=2, clusters="auto")
        tree = hierarchy.linkage(result["scores"], "ward")
        cuts = [hierarchy.fcluster(tree, count, "maxclust") for count in range(2, 11)]
        widths = np.array([metrics.silhouette_score(result["scores"], cut) for cut in cuts])
        fewest = np.argmax(widths >= widths.max() - 0.05)
        assert len(result["cluster-profiles"]) == fewest + 2
        n_spared += fewest < widths.argmax()
    assert n_spared


def test_clusters_of_changes_are_described_by_the_changes():
    changes = blobs(2)
    result = pcacli.fit(changes.cumsum().assign(year=range(1981, 2021)), diff=True, negative="a", keep=3, clusters=4)
    means = changes[1:].groupby(result["clusters"].cluster.to_numpy()).mean()
    close(result["cluster-profiles"].iloc[:, -6:-1], means)


def test_a_panels_clusters_are_numbered_from_the_best():
    index = pd.MultiIndex.from_product([list("ABCDEFGHIJ"), range(2019, 2023)], names=["town", "year"])
    result = pcacli.fit(blobs(1).set_axis(index).reset_index(), keep=2, clusters=4)
    composite = result["scores"][["PC1", "PC2"]].to_numpy() @ result["variance"].eigenvalue[:2]
    assert pd.Series(composite).groupby(result["clusters"].cluster.to_numpy()).mean().is_monotonic_decreasing
