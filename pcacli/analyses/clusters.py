"""Clusters of rows, and what sets each apart."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from pcacli.analyses import clusters
from pcacli.analyses.common import naming
from pcacli.analyses.common.analysis import (
    NEEDS_ROWS,
    Analysis,
    Conclusion,
    ReportProfile,
    SectionContent,
    Summary,
    Unavailable,
    if_available,
    requires_option,
)
from pcacli.analyses.common.rows import cluster_of, has_scores, row_mentions
from pcacli.analyses.common.tables import (
    column,
    indicator_columns,
    indicator_rows,
    matrix_columns,
    object_array,
    row_table,
    simple_table,
)
from pcacli.analyses.common.wording import format_fixed, join_with_but, phrase_builder
from pcacli.analyses.plotting.captions import make_chart
from pcacli.arrays import Floats, Indices, ratio
from pcacli.blocks import Chart, Column, Table, Text
from pcacli.blocks.plots import NEUTRAL, Axis, Plot, Series
from pcacli.i18n import Listing, Message, add_phrases, phrase, translate
from pcacli.model.study import Study, cached
from pcacli.stats.clusters import MOST_AUTOMATIC, WARD_UP_TO
from pcacli.stats.grouping import sums_by

ANALYSIS = Analysis()


_CLUSTERED = requires_option("--clusters", lambda study: study.model.clustering)
NOTABLE = 0.5  # standard deviations from the overall mean
MOST_NAMED = 12  # indicators in one cluster's description


class Profiles(NamedTuple):
    """A row a cluster."""

    sizes: Floats
    means: Floats  # in the sheet's units
    distances: Floats  # from the overall means, in standard deviations
    overall: Floats  # the means of all the rows


@ANALYSIS.table("clusters", _CLUSTERED, NEEDS_ROWS)
def clusters_table(study: Study) -> Table:
    return row_table(
        study, "table.clusters", [column("column.cluster", "count")], lambda rows: [cluster_of(study, rows)]
    )


@cached
def profiles(study: Study) -> Profiles:
    model, sources = study.model, study.model.preparation.sources
    assert model.clustering
    count = len(model.clustering.centres)
    sums, counts, distances = np.zeros((3, count, model.width))
    sizes = np.zeros(count)
    for rows in study.rows():
        labels, prepared = cluster_of(study, rows)[rows.whole].astype(np.intp) - 1, rows.prepared[rows.whole]
        values = np.hstack([rows.chunk.values[rows.whole][:, sources], prepared[:, len(sources) :]])
        if model.options.missing == "zero":
            values = np.nan_to_num(values)
        sums += sums_by(labels, np.nan_to_num(values), count)
        counts += sums_by(labels, 1.0 - np.isnan(values), count)
        distances += sums_by(labels, (prepared - model.mean) / model.sd, count)
        sizes += np.bincount(labels, minlength=count)
    overall = ratio(sums.sum(axis=0), counts.sum(axis=0), np.nan)
    return Profiles(sizes, ratio(sums, counts, np.nan), ratio(distances, sizes[:, None]), overall)


def _as_in_the_sheet(study: Study) -> tuple[list[Message], Floats]:
    """The indicators' names, and the signs that turn the prepared ones the way of the means shown."""
    indicators, plain, prepared = (
        study.model.preparation.indicators,
        naming.unprepared(study, brief=True),
        naming.mentions(study),
    )
    names = [prepared[place] if each.is_distance else plain[place] for place, each in enumerate(indicators)]
    turns = [sum(mark in ("prepared.negative", "prepared.reverse") for mark in each.marks) for each in indicators]
    return names, (-1.0) ** np.array(turns)


def traits(study: Study, cluster: int) -> Message:
    """Every indicator that stands out is named, the furthest first; of very many, the list says that it is cut."""
    found, say, (names, signs) = profiles(study), phrase_builder(study), _as_in_the_sheet(study)
    distances = found.distances[cluster] * signs
    if not found.sizes[cluster]:
        return say("cluster.empty")
    order = np.argsort(-np.abs(distances), kind="stable")[: np.count_nonzero(np.abs(distances) >= NOTABLE)]
    parts = []
    for way, side in (("high", distances > 0), ("low", distances < 0)):
        total, named = int(side[order].sum()), [names[place] for place in order[:MOST_NAMED] if side[place]]
        if total == len(names):
            parts.append(say(f"cluster.all-{way}", names=named[:2]))
        elif total:
            parts.append(
                say(
                    f"cluster.{way}" if named else f"cluster.some-{way}",
                    names=Listing(named, MOST_NAMED, total),
                    count=total,
                )
            )
    return join_with_but(parts) if parts else _without_traits(study, distances)


def _without_traits(study: Study, distances: Floats) -> Message:
    if distances.max() < 0 or distances.min() > 0:
        return phrase_builder(study)("cluster.slightly-high" if distances[0] > 0 else "cluster.slightly-low")
    return phrase_builder(study)("cluster.ordinary")


def chief_trait(study: Study, cluster: int) -> Message:
    names, signs = _as_in_the_sheet(study)
    distances = profiles(study).distances[cluster] * signs
    chief = int(np.abs(distances).argmax())
    if abs(distances[chief]) < NOTABLE:
        return _without_traits(study, distances)
    alike = np.count_nonzero(distances * np.sign(distances[chief]) >= NOTABLE)
    extent, way = "mostly" if alike > len(names) / 2 else "chiefly", "high" if distances[chief] > 0 else "low"
    if alike == len(names):
        return phrase_builder(study)(f"cluster.all-{way}", names=[names[chief]])
    return phrase_builder(study)(f"cluster.{extent}-{way}", name=names[chief])


@ANALYSIS.table("cluster-profiles", _CLUSTERED, NEEDS_ROWS)
def cluster_profiles_table(study: Study) -> Table:
    sizes, means, *_ = profiles(study)
    say = phrase_builder(study)
    sentences = [say("cluster", number=n + 1, count=int(size), traits=traits(study, n)) for n, size in enumerate(sizes)]
    return simple_table(
        "table.cluster-profiles",
        (column("column.cluster", "count"), np.arange(1, len(sizes) + 1)),
        (column("column.size", "count"), sizes),
        *matrix_columns(indicator_columns(study, "measure", naming.unprepared(study)), means),
        (column("column.sentence", "words")._replace(only="machines"), object_array(sentences)),
    )


def cluster_name(number: int) -> Message:
    return phrase("cluster-name", number=number)


MOST_LEAVES = 60
TOP_BRANCHES = 30  # that are drawn of a tree with more leaves than that


@ANALYSIS.figure("dendrogram")
def dendrogram_chart(study: Study) -> Chart | Unavailable:
    if not study.model.clustering:
        return Unavailable(phrase("lacks.option", option="--clusters"))
    clusters = study.fit.clusters if study.fit and study.dataset else None
    if not clusters or (tree := clusters.tree) is None:
        return Unavailable(phrase("lacks.tree", most=WARD_UP_TO))
    say, count = phrase_builder(study), len(clusters.centres)
    leaves = study.size if study.size <= MOST_LEAVES else min(MOST_LEAVES, max(TOP_BRANCHES, count))

    def note() -> Iterator[Message]:
        yield say("drawn.dendrogram", count=count)
        if leaves < study.size:
            yield say("drawn.top-branches", count=leaves)

    return make_chart(
        "dendrogram", say("figure.dendrogram"), lambda: _dendrogram_plot(study, tree, clusters.labels, leaves), note
    )


def _dendrogram_plot(study: Study, tree: Floats, labels: Indices, leaves: int) -> Plot:
    from scipy.cluster import hierarchy

    size, count = len(labels), int(labels.max()) + 1
    drawn: Any = hierarchy.dendrogram(tree, p=leaves, truncate_mode="lastp", no_plot=True)
    titles = study.gather(lambda rows: naming.row_titles(study, rows.chunk))
    names = np.array(
        [
            titles[node] if node < size else translate("legend.branch", count=int(tree[node - size, 3]))
            for node in drawn["leaves"]
        ],
        object,
    )

    def cluster_under(node: int) -> int:
        while node >= size:
            node = int(tree[node - size, 0])
        return int(labels[node])

    homes = np.array([cluster_under(node) for node in drawn["leaves"]])
    heights = np.r_[0, tree[:, 2]]
    cut = (heights[-count] + heights[-count + 1]) / 2 if count > 1 else heights[-1]
    # scipy puts the leaves at 5, 15, 25 …, and gives each join as a path of four corners.
    across, up = np.array(drawn["dcoord"]), (np.array(drawn["icoord"]) - 5) / 10
    colours = np.where(across.max(axis=1) < cut, homes[up[:, 0].round().astype(np.intp)], NEUTRAL)
    series = []
    for cluster in np.unique(homes).tolist():
        rows, name = np.flatnonzero(homes == cluster), translate("cluster-name", number=cluster + 1)
        series.append(Series("points", np.zeros(len(rows)), rows.astype(float), name, names[rows].tolist(), cluster))
    for colour in np.unique(colours).tolist():
        x, y = (
            np.pad(each[colours == colour], ((0, 0), (0, 1)), constant_values=np.nan).ravel() for each in (across, up)
        )
        series.append(Series("path", x, y, colour=colour))
    series.append(Series("guide", np.full(2, cut), np.array([-0.5, len(names) - 0.5]), colour=NEUTRAL))
    return Plot(Axis(translate("axis.ward")), Axis(categories=names.tolist()), series)


SILHOUETTE_GRADES = (0.25, 0.5, 0.7)  # Kaufman and Rousseeuw (1990): hardly any, weak, reasonable, strong
_MOST_DESCRIBED, _MOST_IN_THE_CONCLUSION = 12, 4  # clusters
_MOST_LISTED = 150  # rows


@ANALYSIS.section("clusters")
def write_clusters(study: Study, profile: ReportProfile) -> SectionContent:
    model, say = study.model, phrase_builder(study)
    if not model.clustering:
        return
    count, width = len(model.clustering.centres), model.clustering.silhouette
    grade = int(np.searchsorted(SILHOUETTE_GRADES, round(width, 3)))
    method = phrase("clustering.ward" if model.rows <= WARD_UP_TO else "clustering.k-means")
    key = "clustering.auto" if model.options.clusters == "auto" else "clustering.asked"
    sentences = [
        say(key, method=method, count=count, most=MOST_AUTOMATIC),
        say(f"silhouette.{grade}", width=format_fixed(width)),
    ]
    if study.new:
        sentences.append(say("clustering.new"))
    yield Text(*sentences, *_tree(study))
    yield from if_available(dendrogram_chart(study))
    if not has_scores(study):
        return
    yield from _described(study, profile)
    sizes = clusters.profiles(study).sizes.astype(int)
    yield Summary(
        say(
            "summary.hardly-clusters" if grade == 0 else "summary.clusters",
            count=count,
            sizes=sizes.tolist(),
            width=format_fixed(width),
        )
    )
    if grade:
        said = [_in_a_clause(study, each) for each in range(min(count, _MOST_IN_THE_CONCLUSION))]
        yield Conclusion(say("conclusion.clusters", count=count, clauses=Listing(said, len(said), count, "semicolon")))
    else:
        yield Conclusion(say("conclusion.hardly-clusters"))


def _in_a_clause(study: Study, cluster: int) -> Message:
    members = _members(study, cluster, 2)
    aside = phrase("aside", text=members) if members else ""
    return phrase("conclusion.cluster", number=cluster + 1, members=aside, trait=clusters.chief_trait(study, cluster))


def _tree(study: Study) -> Iterator[Message]:
    found = study.fit.clusters if study.fit else None
    if found and found.tree is not None and len(found.centres) > 1:
        yield phrase_builder(study)("clustering.tree", figure="dendrogram", count=len(found.centres))


def _members(study: Study, cluster: int, most: int) -> Listing | None:
    if not naming.has_named_rows(study):
        return None
    places = np.flatnonzero(study.gather(lambda rows: cluster_of(study, rows)) == cluster + 1)
    return Listing(row_mentions(study, places[:most].tolist()), most, len(places)) if len(places) else None


def _described(study: Study, profile: ReportProfile) -> SectionContent:
    say, sizes = phrase_builder(study), clusters.profiles(study).sizes
    is_tabulated = profile.tabulates_indicators and len(sizes) <= _MOST_DESCRIBED
    yield Text(say("clustering.profiles", table="cluster-profiles", least=clusters.NOTABLE))
    for cluster, size in enumerate(sizes[:_MOST_DESCRIBED].astype(int).tolist()):
        members = _members(study, cluster, _MOST_LISTED) if study.size <= _MOST_LISTED else None
        details = {"number": cluster + 1, "count": size, "traits": clusters.traits(study, cluster)}
        yield Text(
            say("cluster.with-members", members=members, **details) if members else say("cluster", **details),
            role="item",
        )
    if len(sizes) > _MOST_DESCRIBED:
        yield Text(say("clustering.others", count=len(sizes) - _MOST_DESCRIBED))
    if is_tabulated:
        yield replace(clusters.cluster_profiles_table(study), layout=lambda: _a_column_a_cluster(study))
    if naming.has_named_rows(study) and study.size > _MOST_LISTED:
        yield Text(say("clustering.listed", table="clusters"))
        yield clusters.clusters_table(study)


def _a_column_a_cluster(study: Study) -> Table:
    means = clusters.profiles(study).means
    columns = [Column(str(n), clusters.cluster_name(n), "measure") for n in range(1, len(means) + 1)]
    columns.append(Column("all", phrase("cluster.overall"), "measure"))
    means = np.vstack([means, clusters.profiles(study).overall])
    return simple_table(
        "table.cluster-profiles",
        *indicator_rows(study, titles=naming.unprepared(study)),
        *matrix_columns(columns, means.T),
    )


add_phrases(
    {
        "drawn.dendrogram": (
            "The tree is that of Ward's method on the scores of the retained components. The dashed line cuts it into {count:words} clusters.",
            "以主成分得分为变量，用 Ward 法聚类；在虚线处截断，分为{count:words}类。",
        ),
        "drawn.top-branches": (
            "Only its top {count} branches are drawn, each with its number of {rows} in brackets.",
            "图中只绘出最上层的 {count} 个分支，括号内为分支所含的{rows}个数。",
        ),
        "legend.branch": ("({count:,})", "（{count:,}）"),
        "lacks.tree": (
            "the rows that were clustered, and at most {most:,} of them",
            "参与聚类的原始数据，且不超过 {most:,} 行",
        ),
        "clustering.ward": ("Ward's method", "离差平方和法（Ward 法）"),
        "clustering.k-means": (
            "k-means, started from Ward's clusters of a sample",
            "K 均值法（以抽样数据的 Ward 聚类结果为初值）",
        ),
        "clustering.asked": (
            "The {rows} were divided into {count:words} clusters by {method}, on the Euclidean distances between their scores.",
            "以主成分得分之间的欧氏距离为依据，用{method}将各{row}分为{count:words}类。",
        ),
        "clustering.auto": (
            "The {rows} were clustered by {method}, on the Euclidean distances between their scores. Of up to {most:words} clusters, {count:words} are the fewest that fit nearly as well as any.",
            "以主成分得分之间的欧氏距离为依据，用{method}聚类。在不超过{most:words}类的方案中，取轮廓系数接近最优的最少类数，即{count:words}类。",
        ),
        "silhouette.0": (
            "The mean silhouette is only {width}: there is hardly any grouping, and the clusters are just convenient cuts through one cloud.",
            "平均轮廓系数仅为 {width}，数据中几乎没有自然的分组，各类只是人为的划分。",
        ),
        "silhouette.1": (
            "The mean silhouette is {width}, so the clusters are discernible but only weakly separated.",
            "平均轮廓系数为 {width}，各类可以区分，但边界不够清晰。",
        ),
        "silhouette.2": (
            "The mean silhouette is {width}, so the clusters are reasonably distinct.",
            "平均轮廓系数为 {width}，各类区分得较为清楚。",
        ),
        "silhouette.3": (
            "The mean silhouette is {width}, so the clusters are well separated.",
            "平均轮廓系数为 {width}，各类界限分明。",
        ),
        "clustering.new": (
            "Each new {row} joins the cluster with the nearest centre.",
            "新样品归入中心距其最近的一类。",
        ),
        "clustering.tree": (
            "{figure} shows the order in which they merge, and the cut that leaves {count:words}.",
            "{figure}给出了逐步合并的过程及分为{count:words}类的位置。",
        ),
        "clustering.profiles": (
            "Below, an {indicator} counts as high or low in a cluster if its mean there{table:aside} is half a standard deviation or more from the overall mean.",
            "以类均值{table:aside}偏离总均值半个标准差以上者为偏高或偏低，各类的特点如下。",
        ),
        "clustering.others": (
            "The other {count:words} {count:~cluster is|clusters are} not described here.",
            "其余{count:words}类不再逐一说明。",
        ),
        "clustering.listed": ("{table} gives every {row}'s cluster.", "各{row}所属的类别见{table}。"),
        "cluster.with-members": (
            "Cluster {number} has {count:member|members}: {members:and}. It is {traits}.",
            "第 {number} 类有 {count} 个：{members}。该类{traits}。",
        ),
        "cluster.high": ("high in {names:and}", "{names:and}偏高"),
        "cluster.low": ("low in {names:and}", "{names:and}偏低"),
        "cluster.some-high": ("less markedly high in {count:words} more", "另有 {count} 个{indicators}略高"),
        "cluster.some-low": ("less markedly low in {count:words} more", "另有 {count} 个{indicators}略低"),
        "cluster.all-high": (
            "high in every {indicator}, most of all in {names:and}",
            "各项{indicators}均偏高，以{names:and}最为突出",
        ),
        "cluster.all-low": (
            "low in every {indicator}, most of all in {names:and}",
            "各项{indicators}均偏低，以{names:and}最为突出",
        ),
        "cluster.ordinary": ("near the average throughout", "各项{indicators}均接近平均水平"),
        "cluster.slightly-high": (
            "a little above the average in every {indicator}",
            "各项{indicators}均略高于平均水平",
        ),
        "cluster.slightly-low": ("a little below the average in every {indicator}", "各项{indicators}均略低于平均水平"),
        "cluster.chiefly-high": ("notably high in {name}", "以{name}偏高最为突出"),
        "cluster.chiefly-low": ("notably low in {name}", "以{name}偏低最为突出"),
        "cluster.mostly-high": (
            "high in most {indicators}, above all in {name}",
            "多数{indicators}偏高，以{name}最为突出",
        ),
        "cluster.mostly-low": (
            "low in most {indicators}, above all in {name}",
            "多数{indicators}偏低，以{name}最为突出",
        ),
        "cluster.empty": ("empty", "没有样品"),
        "cluster.overall": ("All", "总体"),
        "summary.clusters": (
            "The {rows} fall into {count:words} clusters, of {sizes:and} (mean silhouette {width}).",
            "聚类分析将各{row}分为{count:words}类，分别有{sizes:and}个（平均轮廓系数 {width}）。",
        ),
        "summary.hardly-clusters": (
            "The {rows} form hardly any clusters (mean silhouette {width}).",
            "聚类分析未发现明显的分组（平均轮廓系数 {width}）。",
        ),
        "table.clusters": ("Cluster of each row", "聚类结果"),
        "table.cluster-profiles": ("Means of each cluster", "各类的指标均值"),
        "figure.dendrogram": ("Dendrogram of the {rows}", "各{rows}的聚类谱系图"),
        "axis.ward": ("Ward distance", "Ward 距离"),
        "conclusion.clusters": ("Of the {count:words} clusters, {clauses}.", "在{count:words}个类别中，{clauses}。"),
        "conclusion.cluster": ("the {number:ordinal}{members} is {trait}", "第 {number} 类{members}{trait}"),
        "conclusion.hardly-clusters": (
            "The {rows} vary continuously, and are better not treated as distinct types.",
            "各{row}的差异是连续的，不宜视为若干截然不同的类型。",
        ),
    }
)
