"""Clusters of rows, and what sets each apart."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from pcacli.analyses.common import naming
from pcacli.analyses.common.analysis import (
    NEEDS_ROWS,
    Analysis,
    ReportProfile,
    SectionContent,
    Summary,
    Unavailable,
    make_chart,
    requires_option,
)
from pcacli.analyses.common.rows import cluster_of, has_scores, row_mentions
from pcacli.analyses.common.sheet_means import SheetMeans, explain_sheet_means, sheet_means, sheet_titles
from pcacli.analyses.common.tables import (
    column,
    indicator_columns,
    indicator_rows,
    matrix_columns,
    object_array,
    row_table,
    simple_table,
)
from pcacli.analyses.common.wording import format_fixed, phrase_builder
from pcacli.arrays import Floats, Indices, ratio
from pcacli.blocks import Chart, Column, Table, Text
from pcacli.blocks.plots import NEUTRAL, Axis, Plot, Series
from pcacli.i18n import Listing, Message, add_phrases, phrase, translate
from pcacli.model.model import Clustering
from pcacli.model.scored_rows import Rows
from pcacli.model.study import Study, cached
from pcacli.stats.clustering import MAX_AUTO_CLUSTERS, MAX_SAMPLED_ROWS, MAX_WARD_ROWS, SILHOUETTE_TOLERANCE

ANALYSIS = Analysis()

NOTABLE_DISTANCE = 0.5  # standard deviations from the overall mean
MIN_SILHOUETTE = 0.25  # Up to this, Kaufman and Rousseeuw (1990) find no substantial structure.
MAX_NAMED_INDICATORS = 12  # on each side of a cluster's description
MAX_DESCRIBED_CLUSTERS = 12
MAX_LISTED_ROWS = 150
MAX_LEAVES = 60
TOP_BRANCHES = 30  # that are drawn of a tree with too many leaves


class Cluster(NamedTuple):
    """One cluster, described by the sheet's own values."""

    number: int  # from 1
    size: int
    composite: float  # the mean over the fitted rows
    high: list[int]  # the indicators that are notably above the overall mean, the furthest first
    low: list[int]
    n_above: int  # how many indicators are above the overall mean at all
    n_below: int


def _clustering(study: Study) -> Clustering:
    assert study.model.clustering
    return study.model.clustering


def _cluster_labels(study: Study, rows: Rows) -> Indices:
    """Return each row's cluster from 0, or −1 for a new row that has no scores."""
    return np.nan_to_num(cluster_of(study, rows)).astype(np.intp) - 1


@cached
def cluster_means(study: Study) -> SheetMeans:
    return sheet_means(study, partial(_cluster_labels, study), len(_clustering(study).centres))


@cached
def find_clusters(study: Study) -> list[Cluster]:
    centres, sheet = _clustering(study).centres, cluster_means(study)
    sizes = np.zeros(len(centres), np.intp)
    for rows in study.rows():
        sizes += np.bincount(_cluster_labels(study, rows)[rows.is_complete], minlength=len(centres))
    clusters = []
    for index, distances in enumerate(np.nan_to_num(ratio(sheet.means - sheet.overall, sheet.sd))):
        furthest = np.argsort(-np.abs(distances), kind="stable").tolist()
        cluster = Cluster(
            number=index + 1,
            size=int(sizes[index]),
            composite=float(centres[index] @ study.model.composite_weights),
            high=[indicator for indicator in furthest if distances[indicator] >= NOTABLE_DISTANCE],
            low=[indicator for indicator in furthest if distances[indicator] <= -NOTABLE_DISTANCE],
            n_above=int(np.sum(distances > 0)),
            n_below=int(np.sum(distances < 0)),
        )
        clusters.append(cluster)
    return clusters


def find_members(study: Study, cluster: Cluster) -> list[int]:
    """Return the indices of a cluster's rows, from the highest composite down if the rows are ranked."""
    members = np.flatnonzero(study.gather(partial(cluster_of, study)) == cluster.number)
    if study.model.options.ranks:
        members = members[np.argsort(-study.gather(lambda rows: rows.composite)[members], kind="stable")]
    return list(members.tolist())


# Tables and figures

_NEEDS_CLUSTERS = requires_option("--clusters", lambda study: study.model.clustering)


@ANALYSIS.table("clusters", _NEEDS_CLUSTERS, NEEDS_ROWS)
def clusters_table(study: Study) -> Table:
    return row_table(
        study, "table.clusters", [column("column.cluster", "count")], lambda rows: [cluster_of(study, rows)]
    )


@ANALYSIS.table("cluster-profiles", _NEEDS_CLUSTERS, NEEDS_ROWS)
def cluster_profiles_table(study: Study) -> Table:
    clusters = find_clusters(study)
    sentences = [_describe_traits(study, cluster) for cluster in clusters]
    return simple_table(
        "table.cluster-profiles",
        (column("column.cluster", "count"), [cluster.number for cluster in clusters]),
        (column("column.size", "count"), [cluster.size for cluster in clusters]),
        *matrix_columns(indicator_columns(study, "measure", sheet_titles(study)), cluster_means(study).means),
        (column("column.sentence", "words")._replace(only="machines"), object_array(sentences)),
    )


def _profiles_by_indicator(study: Study) -> Table:
    sheet = cluster_means(study)
    numbers = range(1, len(sheet.means) + 1)
    columns = [Column(str(number), phrase("cluster-name", number=number), "measure") for number in numbers]
    return simple_table(
        "table.cluster-profiles",
        *indicator_rows(study, titles=sheet_titles(study)),
        *matrix_columns(columns, sheet.means.T),
        (Column("all", phrase("clusters.overall"), "measure"), sheet.overall),
    )


@ANALYSIS.figure("dendrogram")
def dendrogram_chart(study: Study) -> Chart | Unavailable:
    if not study.model.clustering:
        return Unavailable(phrase("lacks.option", option="--clusters"))
    clusters = study.fit.clusters if study.fit and study.dataset else None
    if not clusters or clusters.tree is None:
        return Unavailable(phrase("lacks.tree", most=MAX_WARD_ROWS))
    say, n_clusters = phrase_builder(study), len(clusters.centres)
    n_leaves = study.n_rows if study.n_rows <= MAX_LEAVES else min(MAX_LEAVES, max(TOP_BRANCHES, n_clusters))

    def note() -> Iterator[Message]:
        yield say("drawn.dendrogram", count=n_clusters)
        if n_leaves < study.n_rows:
            yield say("drawn.top-branches", count=n_leaves)

    plot = partial(_dendrogram_plot, study, clusters.tree, clusters.labels, n_leaves)
    return make_chart("dendrogram", say("figure.dendrogram"), plot, note)


def _dendrogram_plot(study: Study, tree: Floats, labels: Indices, n_leaves: int) -> Plot:
    from scipy.cluster import hierarchy

    n_samples, n_clusters = len(labels), int(labels.max()) + 1
    layout: Any = hierarchy.dendrogram(tree, p=n_leaves, truncate_mode="lastp", no_plot=True)
    titles = study.gather(lambda rows: naming.row_titles(study, rows.chunk))

    def name_of(node: int) -> str:
        return titles[node] if node < n_samples else translate("legend.branch", count=int(tree[node - n_samples, 3]))

    def cluster_under(node: int) -> int:
        while node >= n_samples:
            node = int(tree[node - n_samples, 0])
        return int(labels[node])

    names = [name_of(node) for node in layout["leaves"]]
    leaf_clusters = np.array([cluster_under(node) for node in layout["leaves"]])
    series = []
    for cluster in np.unique(leaf_clusters).tolist():
        leaves, title = np.flatnonzero(leaf_clusters == cluster), translate("cluster-name", number=cluster + 1)
        leaf_names = [names[leaf] for leaf in leaves]
        series.append(Series("points", np.zeros(len(leaves)), leaves.astype(float), title, leaf_names, cluster))

    heights = np.r_[0, tree[:, 2]]
    cut = (heights[-n_clusters] + heights[-n_clusters + 1]) / 2 if n_clusters > 1 else heights[-1]
    # SciPy puts the leaves at 5, 15, 25 …, and gives each join as a path of four corners.
    x, y = np.array(layout["dcoord"]), (np.array(layout["icoord"]) - 5) / 10
    colours = np.where(x.max(axis=1) < cut, leaf_clusters[y[:, 0].round().astype(np.intp)], NEUTRAL)
    for colour in np.unique(colours).tolist():
        joins = colours == colour
        breaks = np.full(joins.sum(), np.nan)
        series.append(Series("path", np.c_[x[joins], breaks].ravel(), np.c_[y[joins], breaks].ravel(), colour=colour))
    series.append(Series("guide", np.full(2, cut), np.array([-0.5, len(names) - 0.5]), colour=NEUTRAL))
    return Plot(Axis(translate("axis.ward")), Axis(categories=names), series)


# Text


@ANALYSIS.section("clusters")
def write_clusters(study: Study, profile: ReportProfile) -> SectionContent:
    if not study.model.clustering:
        return
    say = phrase_builder(study)
    if study.has_new_rows:
        yield Text(say("clusters.new", count=len(study.model.clustering.centres)))
    else:
        yield Text(*_describe_method(study), say("clusters.tree", figure="dendrogram"))
        yield dendrogram_chart(study)
    if not has_scores(study):
        return

    yield from _write_profiles(study, profile)
    sizes = [cluster.size for cluster in find_clusters(study)]
    key = "clusters.summary-new" if study.has_new_rows else "clusters.summary"
    yield Summary(say(key, count=len(sizes), sizes=Listing(sizes, len(sizes))))
    if not study.has_new_rows and round(study.model.clustering.silhouette, 3) < MIN_SILHOUETTE:
        yield Summary(phrase("clusters.weak", least=MIN_SILHOUETTE))


def _describe_method(study: Study) -> Iterator[Message]:
    say, count = phrase_builder(study), len(_clustering(study).centres)
    method = phrase("clusters.ward" if study.model.n_samples <= MAX_WARD_ROWS else "clusters.k-means")
    yield say("clusters.method", method=method, count=count)
    if "weights" in study.model.schema.side:
        yield say("clusters.unweighted", column=naming.column_title(study, "weights"))
    if study.model.options.clusters == "auto":
        yield say(
            "clusters.automatic", most=min(MAX_AUTO_CLUSTERS, study.model.n_samples - 1), margin=SILHOUETTE_TOLERANCE
        )
    sample = say("clusters.of-sample", count=MAX_SAMPLED_ROWS) if study.model.n_samples > MAX_SAMPLED_ROWS else ""
    yield say("clusters.silhouette", silhouette=format_fixed(_clustering(study).silhouette), sample=sample)


def _write_profiles(study: Study, profile: ReportProfile) -> SectionContent:
    say, are_named = phrase_builder(study), naming.has_named_rows(study)
    clusters, is_ranked = find_clusters(study), profile.has_ranking and study.has_fitted_rows
    if is_ranked:
        clusters = sorted(clusters, key=lambda cluster: -cluster.composite)
    are_described = len(clusters) <= MAX_DESCRIBED_CLUSTERS
    lists_members = are_named and are_described and study.n_rows <= MAX_LISTED_ROWS
    means = say("clusters.means", table="cluster-profiles")
    # New rows are too few or too unlike the fitted ones for their own mean to be a standard.
    yield Text(
        means, explain_sheet_means(study), say("clusters.rule") if are_described and study.has_fitted_rows else ""
    )
    if are_described:
        for cluster in clusters:
            yield Text(*_describe_cluster(study, cluster, lists_members, is_ranked), role="item")
    if profile.tabulates_indicators:
        table = cluster_profiles_table(study)
        yield replace(table, layout=partial(_profiles_by_indicator, study)) if are_described else table
    if are_named and not lists_members:
        yield Text(say("clusters.listed", table="clusters"))
        yield clusters_table(study)


def _describe_cluster(study: Study, cluster: Cluster, lists_members: bool, is_ranked: bool) -> Iterator[Message]:
    if lists_members and cluster.size:
        members = Listing(row_mentions(study, find_members(study, cluster)), cluster.size)
        yield phrase("cluster.members", number=cluster.number, count=cluster.size, members=members)
    else:
        yield phrase("cluster.size", number=cluster.number, count=cluster.size)
    if is_ranked:
        yield phrase_builder(study)("cluster.composite", mean=format_fixed(cluster.composite))
    if study.has_fitted_rows:
        yield _describe_traits(study, cluster)


def _describe_traits(study: Study, cluster: Cluster) -> Message:
    say, width = phrase_builder(study), study.model.n_features
    high, low = _list_indicators(study, cluster.high), _list_indicators(study, cluster.low)
    if not cluster.size:
        return ""
    if cluster.high and cluster.low:
        return say("cluster.high-and-low", high=high, low=low)
    if cluster.high:
        return say("cluster.high", high=high)
    if cluster.low:
        return say("cluster.low", low=low)
    if cluster.n_above == width:
        return say("cluster.slightly-high")
    return say("cluster.slightly-low" if cluster.n_below == width else "cluster.average")


def _list_indicators(study: Study, indicators: list[int]) -> Message:
    say, names = phrase_builder(study), sheet_titles(study, brief=True)
    if len(indicators) == study.model.n_features > 2:
        return say("cluster.all-indicators", names=[names[index] for index in indicators[:2]])
    if len(indicators) > MAX_NAMED_INDICATORS:
        return say("cluster.many-indicators", count=len(indicators), names=[names[index] for index in indicators[:3]])
    return Listing([names[index] for index in indicators])


add_phrases(
    {
        "table.clusters": ("The cluster of each row", "聚类结果"),
        "table.cluster-profiles": ("Means of each cluster", "各类的指标均值"),
        "clusters.overall": ("All", "总体"),
        "figure.dendrogram": ("Dendrogram of the {rows}", "各{rows}的聚类谱系图"),
        "axis.ward": ("Ward distance", "Ward 距离"),
        "legend.branch": ("({count:,})", "（{count:,}）"),
        "drawn.dendrogram": (
            "The tree is that of Ward's method on the scores of the components kept. The dashed line cuts it into {count:words} clusters.",
            "以主成分得分为变量，用 Ward 法聚类；在虚线处截断，分为{count:words}类。",
        ),
        "drawn.top-branches": (
            "Only its top {count} branches are drawn. A number in brackets counts the {rows} in a branch.",
            "图中只绘出最上层的 {count} 个分支，括号内为分支所含的{rows}个数。",
        ),
        "lacks.tree": (
            "the rows that were clustered, and at most {most:,} of them",
            "参与聚类的原始数据，且不超过 {most:,} 行",
        ),
        "clusters.ward": ("Ward's method", "离差平方和法（Ward 法）"),
        "clusters.k-means": (
            "k-means, started from Ward's clusters of a sample",
            "K 均值法（以抽样数据的 Ward 聚类结果为初值）",
        ),
        "clusters.unweighted": (
            "The clusters, and the means and standard deviations by which they are described, are not weighted by {column}.",
            "聚类以及描述各类所用的均值、标准差均未按{column}加权。",
        ),
        "clusters.method": (
            "The {rows} were divided into {count:words} {count:~cluster|clusters} by {method}, on the Euclidean distances between their scores.",
            "以主成分得分之间的欧氏距离为依据，用{method}将各{rows}分为{count:words}类。",
        ),
        "clusters.automatic": (
            "Among the solutions with up to {most:words} clusters, this is the smallest whose mean silhouette is within {margin} of the best.",
            "类数的取法是：在不超过{most:words}类的方案中，取平均轮廓系数与最优值相差不超过 {margin} 的最少类数。",
        ),
        "clusters.silhouette": (
            "The mean silhouette{sample} is {silhouette}; it is near 1 for clusters that lie far apart, and near 0 for clusters that run together.",
            "{sample}平均轮廓系数为 {silhouette}（越接近 1，各类分得越开；越接近 0，界限越模糊）。",
        ),
        "clusters.weak": (
            "With a mean silhouette under {least}, the clusters are convenient divisions rather than natural groups.",
            "平均轮廓系数低于 {least}，这些类别只宜看作便于描述的划分，而非自然形成的类型。",
        ),
        "clusters.tree": ("{figure} shows the order in which the {rows} merge.", "逐步合并的过程见{figure}。"),
        "clusters.new": (
            "The model has {count:words} clusters, and each of the new {rows} joins the one whose centre is nearest.",
            "模型中共有{count:words}类，新{rows}归入中心距其最近的一类。",
        ),
        "clusters.means": ("{table} gives the means of each cluster.", "各类的均值见{table}。"),
        "clusters.rule": (
            "Below, a cluster is called high or low where its mean is at least half a standard deviation from the overall mean.",
            "以类均值偏离总均值半个标准差及以上者为偏高或偏低，各类的特点如下。",
        ),
        "clusters.listed": ("{table} gives the cluster of each of the {rows}.", "各{rows}所属的类别见{table}。"),
        "cluster.size": ("Cluster {number} has {count:member|members}.", "第 {number} 类有 {count} 个。"),
        "cluster.members": (
            "Cluster {number} has {count:member|members}: {members:and}.",
            "第 {number} 类有 {count} 个：{members}。",
        ),
        "cluster.composite": ("Its mean {composite} is {mean}.", "{composite}平均为 {mean}。"),
        "cluster.high-and-low": (
            "It is high in {high:and}, and low in {low:and}.",
            "该类偏高的是{high:and}，偏低的是{low:and}。",
        ),
        "cluster.high": ("It is high in {high:and}.", "该类偏高的是{high:and}。"),
        "cluster.low": ("It is low in {low:and}.", "该类偏低的是{low:and}。"),
        "cluster.all-indicators": (
            "all the {indicators} (most of all {names:and})",
            "全部{indicators}（以{names:and}最为突出）",
        ),
        "cluster.many-indicators": (
            "{count:,} of the {indicators} (most of all {names:and})",
            "{count} 个{indicators}（以{names:and}最为突出）",
        ),
        "cluster.slightly-high": (
            "It is a little above the overall mean in all the {indicators}.",
            "该类各项{indicators}均略高于总均值。",
        ),
        "cluster.slightly-low": (
            "It is a little below the overall mean in all the {indicators}.",
            "该类各项{indicators}均略低于总均值。",
        ),
        "cluster.average": (
            "It is neither high nor low in any of the {indicators}.",
            "该类没有偏高或偏低的{indicators}。",
        ),
        "clusters.summary": (
            "The {rows} were divided into {count:words} {count:~cluster|clusters}, with {sizes:and} members.",
            "聚类分析将各{rows}分为{count:words}类，分别有{sizes:and}个。",
        ),
        "clusters.summary-new": (
            "The model's {count:words} clusters receive {sizes:and} of the new {rows}.",
            "归入模型{count:words}个类别的新{rows}分别有{sizes:and}个。",
        ),
        "clusters.of-sample": (" in a sample of {count:,}", "抽取 {count} {counter}{rows}算得的"),
    }
)
