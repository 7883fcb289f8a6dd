"""Finding the few rows that a sentence names, in one pass and flat memory."""

from collections.abc import Callable, Sequence

import numpy as np

from pcacli.analyses.common.naming import row_mention
from pcacli.arrays import Floats, Indices
from pcacli.detect.schema import Kind
from pcacli.i18n import Message
from pcacli.model.rows import Rows
from pcacli.model.study import Study
from pcacli.stats.clusters import nearest


def top_rows(study: Study, compute: Callable[[Rows], Floats], count: int) -> list[list[tuple[float, Message]]]:
    """For each column of what is computed, its highest values with their rows."""
    found: list[list[tuple[float, Message]]] = []
    for rows in study.rows():
        columns = np.nan_to_num(compute(rows), nan=-np.inf, neginf=-np.inf).T
        found = found or [[] for _ in columns]
        for best, values in zip(found, columns, strict=True):
            first = np.sort(np.argpartition(-values, min(count, len(values)) - 1)[:count])
            floor = best[-1][0] if len(best) == count else -np.inf
            best += [(float(values[row]), row_mention(study, rows.chunk, row)) for row in first if values[row] > floor]
            best[:] = sorted(best, key=lambda each: -each[0])[:count]
    return found


def row_mentions(study: Study, places: Sequence[int]) -> list[Message]:
    """The rows at these places among all the study's."""
    found = {}
    for rows in study.rows():
        for place in places:
            if rows.span.start <= place < rows.span.stop:
                found[place] = row_mention(study, rows.chunk, place - rows.span.start)
        if rows.span.stop > max(places, default=0):
            break
    return [found[place] for place in places]


def has_scores(study: Study) -> bool:
    return study.fitted or (study.new and study.n_scored > 0)


def is_panel(study: Study) -> bool:
    return study.is_a(Kind.PANEL) and study.has("time") and bool(study.data.label_names)


def cluster_of(study: Study, rows: Rows, places: slice | Indices | None = None) -> Floats:
    """Each row's cluster, from 1. New rows go to the nearest centre.

    `places` are among all the study's rows, where these are not one span of them.
    """
    assert study.model.clustering
    if study.fit and study.fit.clusters:
        return np.asarray(study.fit.clusters.labels[rows.span if places is None else places] + 1, float)
    return np.where(rows.whole, nearest(rows.scores, study.model.clustering.centres) + 1.0, np.nan)
