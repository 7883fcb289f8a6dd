"""The composite scores: bars in order of rank, or a histogram where the rows are many."""

from collections.abc import Iterator

import numpy as np

from pcacli.analyses import panel
from pcacli.analyses.figures import Lacking, colouring, sampling
from pcacli.analyses.figures.captions import NO_ROWS, captioned
from pcacli.analyses.figures.outlines import MOST_OUTLINED
from pcacli.analyses.helpers import naming
from pcacli.analyses.helpers.voice import teller
from pcacli.analyses.ranking import ranked
from pcacli.arrays import Floats, Indices
from pcacli.blocks import Chart
from pcacli.blocks.plots import Axis, Plot, Series
from pcacli.i18n import Message, translate
from pcacli.model.study import Study

MOST_BARS = 60
FEWEST_BINS, MOST_BINS = 8, 50


def ranking(study: Study) -> Chart | Lacking:
    if not study.dataset:
        return NO_ROWS
    tell = teller(study)
    if panel.is_panel(study) and len(panel.by_unit(study).names) <= MOST_BARS:
        return captioned(
            "ranking", tell("figure.mean-ranking"), lambda: _units(study), lambda: [tell("drawn.mean-ranking")]
        )
    if study.size > MOST_BARS:
        return captioned(
            "ranking", tell("figure.histogram"), lambda: _histogram(study), lambda: [tell("drawn.histogram")]
        )

    def note() -> Iterator[Message]:
        yield tell("drawn.ranking")
        if study.has("rank_within"):
            yield tell("drawn.ranked-within", column=naming.column_title(study, "rank_within"))

    return captioned("ranking", tell("figure.ranking"), lambda: _rows(study), note)


def _rows(study: Study) -> Plot:
    drawn, found = sampling.scored(study), ranked(study)
    values = found.composite[drawn.places]
    order = np.lexsort((-values, found.groups[drawn.places]))
    key = colouring.class_key(study)
    if found.names and not study.display.colour:
        key = colouring.Key(study, "rank_within")
    if key and key.side != "cluster" and 0 < len(key.classes) <= MOST_OUTLINED:
        colours = colouring.Colours(key.title, key.colours(*drawn), key.names())
    else:
        colours = colouring.Colours.plain(len(values))
    return _bars(drawn.titles(study), values, order, colours, translate("axis.composite"))


def _units(study: Study) -> Plot:
    grid = panel.by_unit(study)
    order, colours = sampling.furthest(grid.means, MOST_BARS), colouring.Colours.plain(len(grid.names))
    return _bars(grid.names, grid.means, order, colours, translate("axis.mean-composite"))


def _bars(titles: list[str], values: Floats, order: Indices, colours: colouring.Colours, title: str) -> Plot:
    names, series = np.array(titles, object)[order], []
    for colour, name in colours.names.items():
        if len(rows := np.flatnonzero(colours.places[order] == colour)):
            series.append(Series("bars", values[order][rows], rows.astype(float), name, names[rows].tolist(), colour))
    return Plot(Axis(title), Axis(categories=names.tolist()), series, legend=colours.title)


def _histogram(study: Study) -> Plot:
    composite = ranked(study).composite
    values = composite[np.isfinite(composite)]
    counts, edges = np.histogram(values, int(np.clip(2 * len(values) ** (1 / 3), FEWEST_BINS, MOST_BINS)))
    ranges = [
        translate("legend.range", low=low, high=high)
        for low, high in zip(edges[:-1].tolist(), edges[1:].tolist(), strict=True)
    ]
    bins = Series(
        "columns", (edges[:-1] + edges[1:]) / 2, counts.astype(float), labels=ranges, width=edges[1] - edges[0]
    )
    return Plot(Axis(translate("axis.composite")), Axis(translate("axis.count"), style="count"), [bins])
