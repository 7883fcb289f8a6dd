"""The clusters: how well they stand apart, who is in each, and what marks it."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pcacli.analyses import clusters, figures
from pcacli.analyses.helpers import finding, naming
from pcacli.analyses.helpers.tabulating import indicator_rows, simple, spread
from pcacli.analyses.helpers.voice import fixed, teller
from pcacli.analyses.sections import Conclusion, Passage, Summary, custom
from pcacli.blocks import Column, Table, Text
from pcacli.i18n import Listing, Message, phrase
from pcacli.model.study import Study
from pcacli.stats.clusters import MOST_AUTOMATIC, WARD_UP_TO

SILHOUETTE_GRADES = (0.25, 0.5, 0.7)  # Kaufman and Rousseeuw (1990): hardly any, weak, reasonable, strong
_MOST_DESCRIBED, _MOST_IN_THE_CONCLUSION = 12, 4  # clusters
_MOST_LISTED = 150  # rows


def write(study: Study) -> Passage:
    model, tell = study.model, teller(study)
    if not model.clustering:
        return
    count, width = len(model.clustering.centres), model.clustering.silhouette
    grade = int(np.searchsorted(SILHOUETTE_GRADES, round(width, 3)))
    method = phrase("clustering.ward" if model.rows <= WARD_UP_TO else "clustering.k-means")
    key = "clustering.auto" if model.options.clusters == "auto" else "clustering.asked"
    sentences = [
        tell(key, method=method, count=count, most=MOST_AUTOMATIC),
        tell(f"silhouette.{grade}", width=fixed(width)),
    ]
    if study.new:
        sentences.append(tell("clustering.new"))
    yield Text(*sentences, *_tree(study))
    yield from figures.charts(study, "dendrogram")
    if not custom.has_scores(study):
        return
    yield from _described(study)
    sizes = clusters.profiles(study).sizes.astype(int)
    yield Summary(
        tell(
            "summary.hardly-clusters" if grade == 0 else "summary.clusters",
            count=count,
            sizes=sizes.tolist(),
            width=fixed(width),
        )
    )
    if grade:
        said = [_in_a_clause(study, each) for each in range(min(count, _MOST_IN_THE_CONCLUSION))]
        yield Conclusion(tell("conclusion.clusters", count=count, clauses=Listing(said, len(said), count, "semicolon")))
    else:
        yield Conclusion(tell("conclusion.hardly-clusters"))


def _in_a_clause(study: Study, cluster: int) -> Message:
    members = _members(study, cluster, 2)
    aside = phrase("aside", text=members) if members else ""
    return phrase("conclusion.cluster", number=cluster + 1, members=aside, trait=clusters.chief_trait(study, cluster))


def _tree(study: Study) -> Iterator[Message]:
    found = study.fit.clusters if study.fit else None
    if found and found.tree is not None and len(found.centres) > 1:
        yield teller(study)("clustering.tree", figure="dendrogram", count=len(found.centres))


def _members(study: Study, cluster: int, most: int) -> Listing | None:
    if not naming.has_named_rows(study):
        return None
    places = np.flatnonzero(study.gather(lambda rows: clusters.cluster_of(study, rows)) == cluster + 1)
    return Listing(finding.at(study, places[:most].tolist()), most, len(places)) if len(places) else None


def _described(study: Study) -> Passage:
    tell, sizes = teller(study), clusters.profiles(study).sizes
    is_tabulated = custom.tabulates_indicators(study) and len(sizes) <= _MOST_DESCRIBED
    yield Text(tell("clustering.profiles", table="cluster-profiles", least=clusters.NOTABLE))
    for cluster, size in enumerate(sizes[:_MOST_DESCRIBED].astype(int).tolist()):
        members = _members(study, cluster, _MOST_LISTED) if study.size <= _MOST_LISTED else None
        details = {"number": cluster + 1, "count": size, "traits": clusters.traits(study, cluster)}
        yield Text(
            tell("cluster.with-members", members=members, **details) if members else tell("cluster", **details),
            role="item",
        )
    if len(sizes) > _MOST_DESCRIBED:
        yield Text(tell("clustering.others", count=len(sizes) - _MOST_DESCRIBED))
    if is_tabulated:
        yield replace(clusters.cluster_profiles(study), layout=lambda: _a_column_a_cluster(study))
    if naming.has_named_rows(study) and study.size > _MOST_LISTED:
        yield Text(tell("clustering.listed", table="clusters"))
        yield clusters.clusters(study)


def _a_column_a_cluster(study: Study) -> Table:
    means = clusters.profiles(study).means
    columns = [Column(str(n), clusters.cluster_name(n), "measure") for n in range(1, len(means) + 1)]
    columns.append(Column("all", phrase("cluster.overall"), "measure"))
    means = np.vstack([means, clusters.profiles(study).overall])
    return simple(
        "cluster-profiles", *indicator_rows(study, titles=naming.unprepared(study)), *spread(columns, means.T)
    )
