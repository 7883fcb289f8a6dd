"""This module has ranks, and the other ways to rank that a composite can be checked against."""

import numpy as np

from pcacli.arrays import Floats, Indices, ratio


def ranks(values: Floats, groups: Indices | None = None) -> Indices:
    """Rank from 1 for the highest, inside each group if any. Values that differ only by rounding share a rank."""
    groups = np.zeros(len(values), np.intp) if groups is None else groups
    order = np.argsort(-values)
    order = order[np.argsort(groups[order], kind="stable")]
    indices = np.arange(len(values))
    new_group = np.diff(groups[order], prepend=-1) != 0
    new_value = -np.diff(values[order], prepend=np.inf) > 1e-13 * np.abs(values).max(initial=0)
    result = np.empty(len(values), np.intp)
    result[order] = np.maximum.accumulate(np.where(new_group | new_value, indices, 0))
    result[order] -= np.maximum.accumulate(np.where(new_group, indices, 0))
    return result + 1


def spearman(first: Floats, second: Floats) -> float:
    """Return the correlation of the ranks, where equal values share their mean rank."""
    one, other = (ranks(values) - ranks(-values) for values in (first, second))  # twice the mean rank, centred
    return float(ratio(one @ other.astype(float), float(np.linalg.norm(one) * np.linalg.norm(other)), np.nan))


def entropy_weights(sums: Floats, log_sums: Floats, n_samples: int) -> Floats:
    """Return the entropy method's weights, from each column's Σx and Σx ln x, with x scaled to run from 0 to 1."""
    entropies = (np.log(np.where(sums > 0, sums, n_samples)) - ratio(log_sums, sums)) / np.log(n_samples)
    return ratio(1 - entropies, np.sum(1 - entropies))
