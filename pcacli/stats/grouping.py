"""These functions number groups of rows, and sum over each group."""

import numpy as np

from pcacli.arrays import Floats, Indices, Texts

_FEW_GROUPS = 50  # up to which a matrix product is quicker than adding row by row

CLEAR_BREAK = 0.85  # of the variance; the best cut through a normal spread explains 0.64, and through an even one 0.75
SMALLEST_CAMP, FEWEST_FOR_CAMPS = 0.15, 30


def numbered(values: Texts, known: dict[str, int]) -> Indices:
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


def added(sums: Floats, more: Floats) -> Floats:
    """Add to running sums by group, where `more` may have groups that are new."""
    return np.pad(sums, ((0, len(more) - len(sums)), (0, 0))) + more


def two_camps(values: Floats) -> int:
    """How many of the values lie below a clear break between two camps, or 0 if there is none."""
    count, rising = len(values), np.sort(values - values.mean())
    if count < FEWEST_FOR_CAMPS:
        return 0
    below = np.arange(1, count)
    between = np.cumsum(rising)[:-1] ** 2 * count / (below * (count - below))
    best = int(between.argmax()) + 1
    is_clear = between.max() > CLEAR_BREAK * (rising @ rising) and min(best, count - best) >= SMALLEST_CAMP * count
    return best if is_clear else 0
