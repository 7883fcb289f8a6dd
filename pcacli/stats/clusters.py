"""Clusters of rows: Ward's method, and k-means where its table of distances would be too large."""

from typing import NamedTuple

import numpy as np

from pcacli.arrays import Floats, Indices, ratio

WARD_UP_TO = 10_000
SAMPLE = 2_000
MOST_AUTOMATIC = 10
_ROUGH_FIT = 100_000


class Clusters(NamedTuple):
    labels: Indices  # from 0, in order of first appearance
    centres: Floats
    silhouette: float
    tree: Floats | None  # scipy's linkage matrix, if Ward saw every row


def cluster(scores: Floats, count: int | None, seed: int) -> Clusters:
    """`count` clusters or, for None, the count with the best silhouette."""
    from scipy.cluster.hierarchy import fcluster, ward

    sample = np.sort(np.random.default_rng(seed).permutation(len(scores))[: max(SAMPLE, count or 0)])
    whole = len(scores) <= WARD_UP_TO
    tree = ward(scores if whole else scores[sample])

    def cut(pieces: int) -> Indices:
        return fcluster(tree, pieces, "maxclust").astype(np.intp) - 1

    if count is None:
        counts = range(2, max(2, min(MOST_AUTOMATIC, len(scores) - 1)) + 1)
        widths = silhouettes(scores[sample], [cut(each)[sample] if whole else cut(each) for each in counts])
        count = counts[int(np.argmax(widths))]
    labels = cut(count) if whole else _k_means(scores, means_by(cut(count), scores[sample]))
    _, first, labels = np.unique(labels, return_index=True, return_inverse=True)
    labels = np.argsort(np.argsort(first))[labels]
    (width,) = silhouettes(scores[sample], [labels[sample]])
    return Clusters(labels, means_by(labels, scores), width, tree if whole else None)


def nearest(scores: Floats, centres: Floats) -> Indices:
    labels: Indices = np.argmin(np.sum(centres**2, axis=1) - 2 * scores @ centres.T, axis=1)
    return labels


def sums_by(labels: Indices, values: Floats, count: int = 0) -> Floats:
    sums = np.zeros((max(count, labels.max(initial=-1) + 1), values.shape[1]))
    if len(sums) <= 50:
        return np.asarray((labels == np.arange(len(sums))[:, None]) @ values, float)
    np.add.at(sums, labels, values)
    return sums


def means_by(labels: Indices, values: Floats) -> Floats:
    sizes = np.bincount(labels)
    sums = np.column_stack([np.bincount(labels, column) for column in values.T])
    return sums[sizes > 0] / sizes[sizes > 0, None]


def _k_means(scores: Floats, centres: Floats) -> Indices:
    from scipy.cluster.vq import vq

    tolerance = 1e-6
    if len(scores) > 2 * _ROUGH_FIT:  # most steps are taken on a part of the rows
        some = scores[:: len(scores) // _ROUGH_FIT]
        centres, tolerance = means_by(_k_means(some, centres), some), 1e-4
    spread = float(scores.var(axis=0).sum())
    for _ in range(300):
        labels = vq(scores, centres, check_finite=False)[0].astype(np.intp)
        before, centres = centres, means_by(labels, scores)
        if before.shape == centres.shape and np.sum((centres - before) ** 2) <= tolerance * spread:
            break
    return labels


def silhouettes(scores: Floats, partitions: list[Indices]) -> list[float]:
    """Rousseeuw's mean silhouette width of each partition."""
    from scipy.spatial.distance import cdist

    distances = cdist(scores, scores)
    widths = []
    for labels in partitions:
        members = labels[:, None] == np.unique(labels)
        sums, sizes = distances @ members, members.sum(axis=0)
        neighbours = members @ sizes - 1
        inside = ratio(sums[members], neighbours)
        outside = np.where(members, np.inf, sums / sizes).min(axis=1) if len(sizes) > 1 else inside
        widths.append(float(np.mean(ratio(outside - inside, np.maximum(inside, outside)) * (neighbours > 0))))
    return widths
