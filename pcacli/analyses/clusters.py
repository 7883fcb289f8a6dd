"""Clusters of rows, and what sets each apart."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from pcacli.analyses.registry import ROWS, option, table
from pcacli.analyses.scores import cluster_of
from pcacli.analyses.tabulating import by_row, column, indicator_columns, simple, spread, titles
from pcacli.arrays import Floats, ratio
from pcacli.locales import listed, say
from pcacli.model.study import Study, shared
from pcacli.report.numbers import measure
from pcacli.report.parts import Block, Chart, Table, Text
from pcacli.report.plots import Axis, Plot, Series
from pcacli.stats.clusters import WARD_UP_TO, sums_by

CLUSTERED = option("clusters", lambda study: study.model.clustering)
NOTABLE = 0.5  # standard deviations from the overall mean
MOST_LEAVES = 60
MOST_DESCRIBED = 20
MOST_LISTED = 150


class Profiles(NamedTuple):
    sizes: Floats
    means: Floats  # in the sheet's units
    distances: Floats  # from the overall means, in standard deviations


@table("clusters", CLUSTERED, ROWS)
def clusters(study: Study) -> Table:
    return by_row(study, "clusters", [column("cluster", "count")], lambda rows: [cluster_of(study, rows, rows.span)])


@shared
def _profiles(study: Study) -> Profiles:
    model = study.model
    assert model.clustering
    count, width = len(model.clustering.centres), model.width
    sums, counts, distances = np.zeros((3, count, width))
    sizes = np.zeros(count)
    for rows in study.rows():
        labels = cluster_of(study, rows, rows.span)[rows.whole].astype(np.intp) - 1
        values = rows.chunk.values[rows.whole]
        values = np.nan_to_num(values) if model.preparation.zero else values
        sums += sums_by(labels, np.nan_to_num(values), count)
        counts += sums_by(labels, 1.0 - np.isnan(values), count)
        distances += sums_by(labels, (rows.prepared[rows.whole] - model.mean) / model.sd, count)
        sizes += np.bincount(labels, minlength=count)
    distances[:, model.preparation.negative] *= -1
    return Profiles(sizes, ratio(sums, counts, np.nan), ratio(distances, sizes[:, None]))


@table("cluster-profiles", CLUSTERED, ROWS)
def cluster_profiles(study: Study) -> Table:
    sizes, means, _ = _profiles(study)
    numbers = (column("cluster", "count"), np.arange(1, len(sizes) + 1))
    indicators = spread(indicator_columns(study.model, "measure", raw=True), means)
    sentences = (column("sentence", "text")._replace(only="machines"), np.array(_sentences(study), object))
    return simple("cluster-profiles", numbers, (column("size", "count"), sizes), *indicators, sentences)


def _sentences(study: Study) -> list[str]:
    found, model = [], study.model
    closeness = {each.indicator: titles(model)[each.indicator] for each in model.preparation.best}

    def cited(place: int, mean: float) -> str:
        return closeness.get(place) or say("cited", name=model.names[place], value=measure(mean, 2))

    for number, (size, means, distances) in enumerate(zip(*_profiles(study), strict=True), 1):
        order = np.argsort(-np.abs(distances), kind="stable")
        traits = [
            say(key, names=[cited(p, means[p]) for p in places[:4]])
            for key, places in (
                ("cluster.high", order[distances[order] >= NOTABLE]),
                ("cluster.low", order[distances[order] <= -NOTABLE]),
            )
            if len(places)
        ]
        traits = traits or [say("cluster.ordinary" if size else "cluster.empty")]
        found.append(say("cluster", number=number, size=int(size), traits=say("semicolon").join(traits)))
    return found


def _members(study: Study) -> list[Text]:
    """Shorter than a table with a row for each row, as long as there are few."""
    if study.size > MOST_LISTED:
        return []
    labels, numbers = study.gather(lambda r: r.chunk.labels), study.gather(lambda r: cluster_of(study, r, r.span))
    members = {
        int(each): listed(labels[numbers == each].tolist(), MOST_LISTED) for each in np.unique(numbers) if each > 0
    }
    return [Text(say("cluster.members", number=number, names=names), role="item") for number, names in members.items()]


def _dendrogram(study: Study) -> Plot:
    from scipy.cluster.hierarchy import dendrogram

    assert study.clusters and study.clusters.tree is not None
    tree, labels, size = study.clusters.tree, study.clusters.labels, study.size
    drawn: Any = dendrogram(tree, p=MOST_LEAVES, truncate_mode="lastp", no_plot=True)
    names = study.gather(lambda rows: rows.chunk.labels)
    leaves = [
        names[leaf] if leaf < size else say("leaves", count=int(tree[leaf - size, 3])) for leaf in drawn["leaves"]
    ]

    def cluster_at(position: float) -> int:
        node = drawn["leaves"][round(position)]
        while node >= size:
            node = int(tree[node - size, 0])
        return int(labels[node])

    heights = np.r_[0, tree[:, 2]]
    count = len(study.clusters.centres)
    cut = (heights[-count] + heights[-count + 1]) / 2 if count > 1 else heights[-1]
    series = []
    for across, up in zip((np.array(drawn["icoord"]) - 5) / 10, np.array(drawn["dcoord"]), strict=True):
        series.append(Series("path", up, across, colour=cluster_at(across[0]) if up.max() < cut else -1))
    edge = np.array([-0.5, len(leaves) - 0.5])
    series.append(Series("guide", np.full(2, cut), edge, say("cluster-cut", count=count), colour=-1))
    return Plot(Axis(say("axis.ward")), Axis(categories=leaves), series)


def brief(study: Study) -> Iterator[Block]:
    model = study.model
    assert model.clustering
    method = say("clustering.ward" if model.rows <= WARD_UP_TO else "clustering.k-means")
    key = "clustering.auto" if model.options.clusters == "auto" else "clustering"
    yield Text(
        say(key, method=method, count=len(model.clustering.centres), width=f"{model.clustering.silhouette:.3f}"),
        role="finding",
    )
    if study.dataset:
        yield cluster_profiles(study)
        yield from (Text(sentence, role="item") for sentence in _sentences(study)[:MOST_DESCRIBED])
        yield replace(clusters(study), prose=_members(study))


def section(study: Study) -> Iterator[Block]:
    if study.model.clustering:
        yield from brief(study)
        if study.clusters and study.clusters.tree is not None:
            note = say("note.leaves", count=MOST_LEAVES) if study.size > MOST_LEAVES else ""
            yield Chart("dendrogram", say("figure.dendrogram"), lambda: _dendrogram(study), note)
