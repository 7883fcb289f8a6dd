"""What several figures share: a sample of the rows, and axes that give their share of the variance."""

from typing import NamedTuple

import numpy as np

from pcacli.analyses.tabulating import percent
from pcacli.arrays import Floats
from pcacli.locales import say
from pcacli.model.model import Model
from pcacli.model.study import Rows, Study, shared
from pcacli.readers import Chunk
from pcacli.report.plots import Axis

MOST_POINTS = 2000
MOST_PRINTED_LABELS = 80
MOST_INDICATORS = 60


class Sample(NamedTuple):
    rows: Rows
    places: np.ndarray  # among all rows


@shared
def sample(study: Study) -> Sample:
    """At most MOST_POINTS of the rows, drawn at random."""
    chosen = np.sort(
        np.random.default_rng(study.model.options.seed).choice(study.size, min(study.size, MOST_POINTS), False)
    )
    parts = []
    for rows in study.rows():
        places = np.arange(rows.span.start, rows.span.stop)
        wanted = np.isin(places, chosen) & ~np.isnan(rows.prepared).any(axis=1)
        chunk = rows.chunk.take(wanted)
        parts.append(
            (chunk.rows, chunk.values, chunk.labels, rows.prepared[wanted], places[wanted], *chunk.side.values())
        )
    numbers, values, labels, prepared, places, *side = (np.concatenate(each) for each in zip(*parts, strict=True))
    whole = Chunk(0, numbers, values, dict(zip(chunk.side, side, strict=True)), lambda: [labels])
    return Sample(Rows(study.model, whole, prepared, 0), places)


def thinned(study: Study) -> str:
    return say("figure-thinned", shown=MOST_POINTS, total=study.size) if study.size > MOST_POINTS else ""


def prints_labels(study: Study) -> bool:
    return study.size <= MOST_PRINTED_LABELS


def component_axis(model: Model, place: int) -> Axis:
    return Axis(f"{model.components[place]} ({percent(model.shares[place])})")


def strongest(loadings: Floats, most: int = MOST_INDICATORS) -> np.ndarray:
    """The indicators that a figure has room for, in their own order."""
    return np.sort(np.argsort(-np.sum(loadings**2, axis=1), kind="stable")[:most])


def fewer_indicators(model: Model, most: int = MOST_INDICATORS) -> str:
    return say("figure-fewer", shown=most, total=model.width) if model.width > most else ""


def ellipse(centre: Floats, covariance: Floats, level: float = 0.95) -> Floats:
    """The x and y of the ellipse that holds this share of a normal distribution."""
    values, vectors = np.linalg.eigh(covariance)
    angles = np.linspace(0, 2 * np.pi, 97)
    radii = np.sqrt(-2 * np.log(1 - level) * values.clip(0))
    outline: Floats = centre[:, None] + vectors * radii @ np.stack([np.cos(angles), np.sin(angles)])
    return outline
