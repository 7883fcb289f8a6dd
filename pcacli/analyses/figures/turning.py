"""With two indicators, the components are the axes turned through an angle."""

from collections.abc import Iterator

import numpy as np

from pcacli.analyses.figures import Lacking, colouring, outlines, sampling
from pcacli.analyses.figures.captions import captioned
from pcacli.analyses.helpers import naming
from pcacli.analyses.helpers.voice import fixed, teller
from pcacli.blocks import Chart
from pcacli.blocks.plots import NEUTRAL, Axis, Plot, Series
from pcacli.i18n import Message, phrase, translate
from pcacli.model.model import Model
from pcacli.model.study import Study

_ARROWS = 1.15  # times the ellipse's half-axes
_SHORTEST_ARROW = 0.45  # of the longer
_ARC = 0.85  # of the longer arrow


def angle(model: Model) -> float:
    """From the first indicator's axis to the first component, in radians, within a quarter turn either way."""
    across, up = model.eigenvectors[:, 0]
    return float(np.arctan2(up, across) if across >= 0 else np.arctan2(-up, -across))


def geometry(study: Study) -> Chart | Lacking:
    model, tell = study.model, teller(study)
    if model.width != 2:
        return Lacking(phrase("lacks.two-indicators"))
    degrees = f"{fixed(np.degrees(angle(model)), 1)}°"

    def plot() -> Plot:
        vectors, values = model.eigenvectors, model.eigenvalues[: model.eigenvectors.shape[1]]
        lengths = _ARROWS * outlines.NORMAL_RADIUS * np.sqrt(values)
        tips = vectors * lengths.clip(_SHORTEST_ARROW * lengths[0])
        names = [str(naming.component_symbol(study, place, plain=True)) for place in range(len(values))]
        turn = np.linspace(0, angle(model), 25)
        arc = _ARC * lengths[0] * np.array([np.cos(turn), np.sin(turn)])
        rim = outlines.ellipse(np.zeros(2), vectors * values @ vectors.T, outlines.NORMAL_RADIUS)
        series = [
            Series("outline", rim[0], rim[1], colour=NEUTRAL),
            Series("arrows", tips[0], tips[1], labels=names, colour=NEUTRAL, named=range(len(names))),
            Series("path", arc[0], arc[1], colour=NEUTRAL),
            Series("captions", arc[0, 12:13], arc[1, 12:13], labels=[f"θ = {degrees}"], named=[0]),
        ]
        across, up = (Axis(translate(f"axis.{model.scaling}", name=name)) for name in naming.mentions(study))
        bare = Plot(across, up, series, equal=True, crossed=True)
        if not study.dataset:
            return bare
        drawn = sampling.scored(study)
        named = sampling.furthest(np.hypot(*drawn.rows.z.T), sampling.labels_asked(study, study.size, 0))
        return colouring.with_points(study, bare, drawn, drawn.rows.z, colouring.colours_of(study, drawn), named)

    def note() -> Iterator[Message]:
        yield tell("drawn.geometry", angle=degrees)
        if study.dataset:
            yield from colouring.sentences(study)
            yield sampling.thinning(study)

    return captioned("geometry", tell("figure.geometry"), plot, note)
