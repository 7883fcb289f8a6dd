"""A regression's predictions against what was observed."""

from collections.abc import Iterator

import numpy as np

from pcacli.analyses.figures import Lacking, colouring, sampling
from pcacli.analyses.figures.captions import NO_ROWS, captioned
from pcacli.analyses.helpers import naming
from pcacli.analyses.helpers.voice import teller
from pcacli.analyses.regression import observed, predicted
from pcacli.blocks import Chart
from pcacli.blocks.plots import NEUTRAL, Axis, Plot, Series
from pcacli.i18n import Message, phrase, translate
from pcacli.model.rows import Rows
from pcacli.model.study import Study


def predictions(study: Study) -> Chart | Lacking:
    if not study.model.regression:
        return Lacking(phrase("lacks.option", option="--target"))
    if not study.dataset:
        return NO_ROWS
    if not any(np.isfinite(observed(rows)[rows.whole]).any() for rows in study.rows()):
        return Lacking(phrase("lacks.observed"))
    tell, target = teller(study), naming.column_title(study, "target")

    def plot() -> Plot:
        rows, places = sampling.scored(study)
        known = np.isfinite(observed(rows))
        drawn = sampling.ShownRows(Rows(study.model, rows.chunk.take(known), rows.known[known]), places[known])
        xy = np.c_[observed(drawn.rows), predicted(study, drawn.rows)]
        ends = np.array([xy.min(), xy.max()]) if xy.size else np.zeros(2)
        axes = Axis(translate("axis.observed", name=target)), Axis(translate("axis.predicted", name=target))
        bare = Plot(*axes, [Series("guide", ends, ends, colour=NEUTRAL)])
        named = sampling.furthest(np.abs(xy[:, 0] - xy[:, 1]), sampling.how_many_named(study))
        return colouring.with_points(study, bare, drawn, xy, colouring.colours_of(study, drawn), named)

    def note() -> Iterator[Message]:
        yield tell("drawn.predictions")
        yield from colouring.sentences(study)
        yield sampling.thinning(study)
        if 0 < (count := sampling.how_many_named(study)) < study.size:
            yield tell("drawn.worst-named", count=count)

    return captioned("predictions", tell("figure.predictions", name=target), plot, note)
