"""Rows are clustered by Ward's method, or by k-means where Ward's table of distances would be too large."""

from typing import NamedTuple

import numpy as np

from pcacli.arrays import Floats, Indices, ratio
from pcacli.stats.grouping import means_by

MAX_WARD_ROWS = 10_000
MAX_SAMPLED_ROWS = 2_000
MAX_AUTO_CLUSTERS = 10
SILHOUETTE_TOLERANCE = 0.05  # Fewer clusters win if their silhouette is this close to the best.
_WARM_START_ROWS = 100_000


class Clusters(NamedTuple):
    """It holds a partition of the rows."""

    labels: Indices  # from 0
    centres: Floats
    silhouette: float
    tree: Floats | None  # scipy's linkage matrix, if Ward saw every row


def cluster(scores: Floats, count: int | None, seed: int) -> Clusters:
    """Form `count` clusters or, for None, the fewest whose silhouette is near the best.

    They are numbered in order of first appearance.
    """
    from scipy.cluster.hierarchy import fcluster, ward

    sample = np.sort(np.random.default_rng(seed).permutation(len(scores))[: max(MAX_SAMPLED_ROWS, count or 0)])
    whole = len(scores) <= MAX_WARD_ROWS
    tree = ward(scores if whole else scores[sample])

    def cut(pieces: int) -> Indices:
        return fcluster(tree, pieces, "maxclust").astype(np.intp) - 1

    if count is None:
        counts = range(2, max(2, min(MAX_AUTO_CLUSTERS, len(scores) - 1)) + 1)
        widths = silhouettes(scores[sample], [cut(n)[sample] if whole else cut(n) for n in counts])
        count = next(n for n, width in zip(counts, widths, strict=True) if width >= max(widths) - SILHOUETTE_TOLERANCE)
    labels = cut(count) if whole else _k_means(scores, means_by(cut(count), scores[sample]))
    _, first, labels = np.unique(labels, return_index=True, return_inverse=True)
    labels = np.argsort(np.argsort(first))[labels]
    (width,) = silhouettes(scores[sample], [labels[sample]])
    return Clusters(labels, means_by(labels, scores), width, tree if whole else None)


def sort_clusters(clusters: Clusters, values: Floats) -> Clusters:
    """Number the clusters again, from the one with the highest value to the one with the lowest."""
    order = np.argsort(-values, kind="stable")
    return clusters._replace(labels=np.argsort(order)[clusters.labels], centres=clusters.centres[order])


def nearest(scores: Floats, centres: Floats) -> Indices:
    labels: Indices = np.argmin(np.sum(centres**2, axis=1) - 2 * scores @ centres.T, axis=1)
    return labels


def _k_means(scores: Floats, centres: Floats) -> Indices:
    from scipy.cluster.vq import vq

    tolerance = 1e-6
    if len(scores) > 2 * _WARM_START_ROWS:  # Most steps are taken on a part of the rows.
        some = scores[:: len(scores) // _WARM_START_ROWS]
        centres, tolerance = means_by(_k_means(some, centres), some), 1e-4
    spread = float(scores.var(axis=0).sum())
    for _ in range(300):
        labels = vq(scores, centres, check_finite=False)[0].astype(np.intp)
        before, centres = centres, means_by(labels, scores)
        if before.shape == centres.shape and np.sum((centres - before) ** 2) <= tolerance * spread:
            break
    return labels


def silhouettes(scores: Floats, partitions: list[Indices]) -> list[float]:
    """Return Rousseeuw's mean silhouette width of each partition."""
    from scipy.spatial.distance import cdist

    distances = cdist(scores, scores)
    widths = []
    for labels in partitions:
        members = labels[:, None] == np.unique(labels)
        sums, sizes = distances @ members, members.sum(axis=0)
        neighbours = members @ sizes - 1
        inside = ratio(sums[members], neighbours)
        outside = np.where(members, np.inf, sums / sizes).min(axis=1) if len(sizes) > 1 else inside
        each_row = ratio(outside - inside, np.maximum(inside, outside))
        widths.append(float(np.mean(np.where(neighbours > 0, each_row, 0))))
    return widths
