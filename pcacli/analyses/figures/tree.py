"""The dendrogram of Ward's clustering."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from pcacli.analyses.figures import Lacking
from pcacli.analyses.figures.captions import captioned
from pcacli.analyses.helpers import naming
from pcacli.analyses.helpers.voice import teller
from pcacli.arrays import Floats, Indices
from pcacli.blocks import Chart
from pcacli.blocks.plots import NEUTRAL, Axis, Plot, Series
from pcacli.i18n import Message, phrase, translate
from pcacli.model.study import Study
from pcacli.stats.clusters import WARD_UP_TO

MOST_LEAVES = 60
TOP_BRANCHES = 30  # that are drawn of a tree with more leaves than that


def dendrogram(study: Study) -> Chart | Lacking:
    if not study.model.clustering:
        return Lacking(phrase("lacks.option", option="--clusters"))
    clusters = study.fit.clusters if study.fit and study.dataset else None
    if not clusters or (tree := clusters.tree) is None:
        return Lacking(phrase("lacks.tree", most=WARD_UP_TO))
    tell, count = teller(study), len(clusters.centres)
    leaves = study.size if study.size <= MOST_LEAVES else min(MOST_LEAVES, max(TOP_BRANCHES, count))

    def note() -> Iterator[Message]:
        yield tell("drawn.dendrogram", count=count)
        if leaves < study.size:
            yield tell("drawn.top-branches", count=leaves)

    return captioned("dendrogram", tell("figure.dendrogram"), lambda: _plot(study, tree, clusters.labels, leaves), note)


def _plot(study: Study, tree: Floats, labels: Indices, leaves: int) -> Plot:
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
