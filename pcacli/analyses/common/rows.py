"""Finding the few rows that a sentence names, in one pass and flat memory."""

from collections.abc import Callable, Sequence

import numpy as np

from pcacli.analyses.common.naming import row_mention
from pcacli.arrays import Floats, Indices
from pcacli.detect.schema import Kind
from pcacli.i18n import Message
from pcacli.model.scored_rows import Rows
from pcacli.model.study import Study
from pcacli.stats.clustering import nearest


def top_rows(study: Study, compute: Callable[[Rows], Floats], count: int) -> list[list[tuple[float, Message]]]:
    """Return the highest values of each computed column, with the names of their rows."""
    tops: list[list[tuple[float, Message]]] = []
    for rows in study.rows():
        columns = np.nan_to_num(compute(rows), nan=-np.inf, neginf=-np.inf).T
        tops = tops or [[] for _ in columns]
        for best, values in zip(tops, columns, strict=True):
            first = np.sort(np.argpartition(-values, min(count, len(values)) - 1)[:count])
            floor = best[-1][0] if len(best) == count else -np.inf
            best += [(float(values[row]), row_mention(study, rows.chunk, row)) for row in first if values[row] > floor]
            best[:] = sorted(best, key=lambda pair: -pair[0])[:count]
    return tops


def row_mentions(study: Study, indices: Sequence[int]) -> list[Message]:
    """Name the rows at these indices among all the study's."""
    mentions = {}
    for rows in study.rows():
        for index in indices:
            if rows.span.start <= index < rows.span.stop:
                mentions[index] = row_mention(study, rows.chunk, index - rows.span.start)
        if rows.span.stop > max(indices, default=0):
            break
    return [mentions[index] for index in indices]


def has_scores(study: Study) -> bool:
    return study.has_fitted_rows or (study.has_new_rows and study.n_scored > 0)


def is_panel(study: Study) -> bool:
    return study.is_a(Kind.PANEL) and study.has("time") and bool(study.data.label_names)


def cluster_of(study: Study, rows: Rows, indices: slice | Indices | None = None) -> Floats:
    """Return each row's cluster, from 1. New rows go to the nearest centre.

    `indices` locate the rows among all the study's, where they are a sample.
    """
    assert study.model.clustering
    if study.fit and study.fit.clusters:
        return np.asarray(study.fit.clusters.labels[rows.span if indices is None else indices] + 1, float)
    return np.where(rows.is_complete, nearest(rows.scores, study.model.clustering.centres) + 1.0, np.nan)
