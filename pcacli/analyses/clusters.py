"""Clusters of rows, and what sets each apart."""

from typing import NamedTuple

import numpy as np

from pcacli.analyses.helpers import naming
from pcacli.analyses.helpers.registry import ROWS, option, table
from pcacli.analyses.helpers.tabulating import by_row, column, indicator_columns, objects, simple, spread
from pcacli.analyses.helpers.voice import opposed, teller
from pcacli.arrays import Floats, Indices, ratio
from pcacli.blocks import Table
from pcacli.i18n import Listing, Message, phrase
from pcacli.model.rows import Rows
from pcacli.model.study import Study, cached
from pcacli.stats.clusters import nearest
from pcacli.stats.grouping import sums_by

_CLUSTERED = option("clusters", lambda study: study.model.clustering)
NOTABLE = 0.5  # standard deviations from the overall mean
MOST_NAMED = 12  # indicators in one cluster's description


class Profiles(NamedTuple):
    """A row a cluster."""

    sizes: Floats
    means: Floats  # in the sheet's units
    distances: Floats  # from the overall means, in standard deviations
    overall: Floats  # the means of all the rows


def cluster_of(study: Study, rows: Rows, places: slice | Indices | None = None) -> Floats:
    """Each row's cluster, from 1. New rows go to the nearest centre.

    `places` are among all the study's rows, where these are not one span of them.
    """
    assert study.model.clustering
    if study.fit and study.fit.clusters:
        return np.asarray(study.fit.clusters.labels[rows.span if places is None else places] + 1, float)
    return np.where(rows.whole, nearest(rows.scores, study.model.clustering.centres) + 1.0, np.nan)


@table("clusters", _CLUSTERED, ROWS)
def clusters(study: Study) -> Table:
    return by_row(study, "clusters", [column("cluster", "count")], lambda rows: [cluster_of(study, rows)])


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
    found, tell, (names, signs) = profiles(study), teller(study), _as_in_the_sheet(study)
    distances = found.distances[cluster] * signs
    if not found.sizes[cluster]:
        return tell("cluster.empty")
    order = np.argsort(-np.abs(distances), kind="stable")[: np.count_nonzero(np.abs(distances) >= NOTABLE)]
    parts = []
    for way, side in (("high", distances > 0), ("low", distances < 0)):
        total, named = int(side[order].sum()), [names[place] for place in order[:MOST_NAMED] if side[place]]
        if total == len(names):
            parts.append(tell(f"cluster.all-{way}", names=named[:2]))
        elif total:
            parts.append(
                tell(
                    f"cluster.{way}" if named else f"cluster.some-{way}",
                    names=Listing(named, MOST_NAMED, total),
                    count=total,
                )
            )
    return opposed(parts) if parts else _without_traits(study, distances)


def _without_traits(study: Study, distances: Floats) -> Message:
    if distances.max() < 0 or distances.min() > 0:
        return teller(study)("cluster.slightly-high" if distances[0] > 0 else "cluster.slightly-low")
    return teller(study)("cluster.ordinary")


def chief_trait(study: Study, cluster: int) -> Message:
    names, signs = _as_in_the_sheet(study)
    distances = profiles(study).distances[cluster] * signs
    chief = int(np.abs(distances).argmax())
    if abs(distances[chief]) < NOTABLE:
        return _without_traits(study, distances)
    alike = np.count_nonzero(distances * np.sign(distances[chief]) >= NOTABLE)
    extent, way = "mostly" if alike > len(names) / 2 else "chiefly", "high" if distances[chief] > 0 else "low"
    if alike == len(names):
        return teller(study)(f"cluster.all-{way}", names=[names[chief]])
    return teller(study)(f"cluster.{extent}-{way}", name=names[chief])


@table("cluster-profiles", _CLUSTERED, ROWS)
def cluster_profiles(study: Study) -> Table:
    sizes, means, *_ = profiles(study)
    tell = teller(study)
    sentences = [
        tell("cluster", number=n + 1, count=int(size), traits=traits(study, n)) for n, size in enumerate(sizes)
    ]
    return simple(
        "cluster-profiles",
        (column("cluster", "count"), np.arange(1, len(sizes) + 1)),
        (column("size", "count"), sizes),
        *spread(indicator_columns(study, "measure", naming.unprepared(study)), means),
        (column("sentence", "words")._replace(only="machines"), objects(sentences)),
    )


def cluster_name(number: int) -> Message:
    return phrase("cluster-name", number=number)
