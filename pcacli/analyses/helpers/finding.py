"""Finding the few rows that a sentence names, in one pass and flat memory."""

from collections.abc import Callable, Sequence

import numpy as np

from pcacli.analyses.helpers.naming import row_mention
from pcacli.arrays import Floats
from pcacli.i18n import Message
from pcacli.model.rows import Rows
from pcacli.model.study import Study


def highest(study: Study, compute: Callable[[Rows], Floats], count: int) -> list[list[tuple[float, Message]]]:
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


def at(study: Study, places: Sequence[int]) -> list[Message]:
    """The rows at these places among all the study's."""
    found = {}
    for rows in study.rows():
        for place in places:
            if rows.span.start <= place < rows.span.stop:
                found[place] = row_mention(study, rows.chunk, place - rows.span.start)
        if rows.span.stop > max(places, default=0):
            break
    return [found[place] for place in places]
