"""These functions number groups of rows, and sum over each group."""

import numpy as np

from pcacli.arrays import Floats, Indices, Texts

_FEW_GROUPS = 50  # With so few, a matrix product is quicker than adding row by row.


def factorize(values: Texts, known: dict[str, int]) -> Indices:
    """Number the texts in order of first appearance, going on from those that are known."""
    texts = values.tolist()
    for text in dict.fromkeys(texts):
        known.setdefault(text, len(known))
    return np.fromiter(map(known.__getitem__, texts), np.intp, len(texts))


def sums_by(labels: Indices, values: Floats, count: int = 0) -> Floats:
    sums = np.zeros((max(count, labels.max(initial=-1) + 1), values.shape[1]))
    if len(sums) <= _FEW_GROUPS:
        return np.asarray((labels == np.arange(len(sums))[:, None]) @ values, float)
    np.add.at(sums, labels, values)
    return sums


def means_by(labels: Indices, values: Floats) -> Floats:
    """Return the means of the groups that have rows."""
    sizes = np.bincount(labels)
    sums = np.column_stack([np.bincount(labels, column) for column in values.T])
    return sums[sizes > 0] / sizes[sizes > 0, None]


def add_group_sums(sums: Floats, more: Floats) -> Floats:
    """Add to running sums by group, where `more` may have groups that are new."""
    return np.pad(sums, ((0, len(more) - len(sums)), (0, 0))) + more
