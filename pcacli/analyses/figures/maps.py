"""The rows on a plane of two components: the score plot and the biplot."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations

import numpy as np

from pcacli.analyses.figures import Lacking, colouring, outlines, planes, sampling
from pcacli.analyses.figures.captions import NO_ROWS, captioned
from pcacli.analyses.figures.colouring import Colours
from pcacli.analyses.figures.indicators import arrow_names, strongest
from pcacli.analyses.figures.planes import MOST_UNEQUAL, NO_PLANE, Pair
from pcacli.analyses.helpers.voice import teller
from pcacli.arrays import Floats, ratio
from pcacli.blocks import Chart
from pcacli.blocks.plots import NEUTRAL, Plane, Plot, Series
from pcacli.i18n import Message, phrase, translate
from pcacli.model.study import Study

MOST_ARROWS = 20
SWITCHED = 3  # the first components, among whose planes a page's reader can switch
FEWEST_FOR_DENSITY = 1000
_ARROW_REACH = 0.95  # of the way to the outer rows
_OUTER = 0.99  # the quantile of the rows that counts as their edge
_DENSITY_CELLS, _DENSITY_BLUR = 48, 1.5


def scores(study: Study) -> Chart | Lacking:
    return _map(study, "scores", _score_plot, _score_note)


def biplot(study: Study) -> Chart | Lacking:
    return _map(study, "biplot", _biplot, _biplot_note)


def separation(study: Study) -> Chart | Lacking:
    from pcacli.analyses import groups

    if not study.dataset:
        return NO_ROWS
    if not study.group:
        return Lacking(phrase("lacks.option", option="--group"))
    found, usual = groups.separation(study), planes.chosen(study)
    if not found or (usual and set(found.plane) == set(usual.places)):
        return Lacking(phrase("lacks.separation"))
    pair = Pair(study, *found.plane)
    title = teller(study)("figure.separation", **pair.symbols)
    return captioned("separation", title, partial(_score_plot, study, pair), partial(_score_note, study))


def _map(
    study: Study, kind: str, plot: Callable[[Study, Pair], Plot], note: Callable[[Study], Iterator[Message]]
) -> Chart | Lacking:
    if not study.dataset:
        return NO_ROWS
    if not (pair := planes.chosen(study)):
        return NO_PLANE

    def title(pair: Pair) -> Message:
        return teller(study)(f"figure.{kind}", **pair.symbols)

    def with_planes() -> Plot:
        first = range(min(SWITCHED, study.model.drawable))
        pairs = [pair, *(Pair(study, *two) for two in combinations(first, 2) if set(two) != set(pair.places))]
        offered = [
            Plane(translate("legend.plane", **each.symbols), str(title(each)), partial(plot, study, each))
            for each in pairs
        ]
        return plot(study, pair)._replace(planes=offered if len(offered) > 1 else ())

    return captioned(kind, title(pair), with_planes, partial(note, study))


def _score_plot(study: Study, pair: Pair, always_equal: bool = False) -> Plot:
    drawn = sampling.scored(study, flagged_first=study.new)
    xy, units = drawn.rows.along(pair.coefficients), np.ones(2) if always_equal else pair.units
    is_equal = bool(units[0] == units[1])
    named = sampling.furthest(np.hypot(*(xy / units).T), sampling.how_many_named(study))
    colours = colouring.colours_of(study, drawn, lambda: _own_colours(study, drawn, xy))
    plot = Plot(*pair.axes, list(outlines.outlines(study, pair)), equal=is_equal, crossed=True)
    return colouring.with_points(study, plot, drawn, xy, colours, named)


def _own_colours(study: Study, drawn: sampling.ShownRows, xy: Floats) -> Colours:
    """Where no column colours the rows."""
    if study.new:
        from pcacli.analyses.figures.alarms import by_alarm
        from pcacli.analyses.outliers import Check

        return by_alarm(Check(study, drawn.rows).is_flagged)
    if study.size >= FEWEST_FOR_DENSITY:
        return Colours.along(translate("axis.density"), density(xy))
    return Colours.plain(len(xy))


def density(xy: Floats) -> Floats:
    """How crowded each point's neighbourhood is, from 0 to 1: a histogram of the plane, blurred."""
    low, high = np.quantile(xy, [1 - _OUTER, _OUTER], axis=0)
    size = np.where(high > low, high - low, 1) / (_DENSITY_CELLS / 2)
    cells = ((xy - (low + high) / 2) / size + _DENSITY_CELLS / 2).clip(0, _DENSITY_CELLS - 1).astype(np.intp)
    counts = np.zeros((_DENSITY_CELLS, _DENSITY_CELLS))
    np.add.at(counts, tuple(cells.T), 1)
    steps = np.arange(_DENSITY_CELLS)
    blur = np.exp(-0.5 * ((steps[:, None] - steps) / _DENSITY_BLUR) ** 2)
    found = (blur @ counts @ blur)[tuple(cells.T)]
    return np.asarray(found / found.max())


def _about_the_points(study: Study) -> Iterator[Message]:
    tell = teller(study)
    yield from colouring.sentences(study)
    if not colouring.colour_key(study):
        if study.new:
            yield tell("drawn.flagged")
        elif study.size >= FEWEST_FOR_DENSITY:
            yield tell("drawn.density")
    yield from outlines.sentences(study)
    yield sampling.thinning(study, flagged_first=study.new)
    if 0 < (count := sampling.how_many_named(study)) < study.size:
        yield tell("drawn.furthest-named", count=count)


def _score_note(study: Study) -> Iterator[Message]:
    yield teller(study)("drawn.scores")
    yield from _about_the_points(study)


def _biplot(study: Study, pair: Pair) -> Plot:
    plot = _score_plot(study, pair, always_equal=True)
    shown = strongest(pair.raw_loadings, MOST_ARROWS)
    tips, xy = pair.raw_loadings[shown], sampling.scored(study, study.new).rows.along(pair.coefficients)
    x, y = _stretch(tips, xy) * tips.T
    named = sampling.furthest(np.hypot(x, y), len(shown)).tolist()
    arrows = Series("arrows", x, y, labels=arrow_names(study, shown), colour=NEUTRAL, named=named)
    return plot._replace(series=[*plot.series, arrows])


def _stretch(tips: Floats, xy: Floats) -> float:
    """The factor that takes the arrows out to the edge of the rows, or past it where the rows lie in a thin band."""
    edges = np.quantile(np.abs(xy), _OUTER, axis=0) if len(xy) else np.ones(2)
    factors = ratio(edges.clip(edges.max() / MOST_UNEQUAL), np.abs(tips).max(axis=0), np.inf)
    return float(_ARROW_REACH * factors.min()) if 0 < factors.min() < np.inf else 1.0


def _biplot_note(study: Study) -> Iterator[Message]:
    tell = teller(study)
    yield tell("drawn.biplot" if study.model.is_standardized else "drawn.raw-biplot")
    if study.model.width > MOST_ARROWS:
        yield tell("drawn.longest-arrows", shown=MOST_ARROWS, total=study.model.width)
    if study.group or study.model.schema.kinds or not study.display.steps:  # or the score plot's note has said it
        yield from _about_the_points(study)
