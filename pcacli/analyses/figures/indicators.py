"""Figures of the indicators: their loadings, correlations and contributions."""

from collections.abc import Iterator

import numpy as np

from pcacli.analyses.components import homes
from pcacli.analyses.figures import Lacking, planes, sampling
from pcacli.analyses.figures.captions import captioned
from pcacli.analyses.figures.curves import curves
from pcacli.analyses.figures.planes import NO_PLANE, Pair
from pcacli.analyses.helpers import naming
from pcacli.analyses.helpers.voice import teller
from pcacli.arrays import Floats, Indices
from pcacli.blocks import Chart
from pcacli.blocks.plots import FAINT, NEUTRAL, Axis, HeatMap, Plot, Series
from pcacli.detect.schema import Kind
from pcacli.i18n import Message, phrase, translate
from pcacli.model.model import WIDEST
from pcacli.model.study import Study

MOST_INDICATORS = 60
MOST_NAMED_ARROWS = 30
MOST_BARS = 30
MOST_COMPONENTS = 15  # in a heat map


def strongest(loadings: Floats, most: int = MOST_INDICATORS) -> Indices:
    """The indicators that a figure has room for, in their own order."""
    return np.sort(sampling.furthest(np.sum(loadings**2, axis=1), most))


def arrow_names(study: Study, places: Indices) -> list[str]:
    mentions = naming.mentions(study)
    return [str(mentions[place]) for place in places.tolist()]


def _fewer(study: Study) -> Message:
    if study.model.width <= MOST_INDICATORS:
        return ""
    return teller(study)("drawn.strongest", shown=MOST_INDICATORS, total=study.model.width)


def circle(study: Study) -> Chart | Lacking:
    if not (pair := planes.chosen(study)):
        return NO_PLANE
    model, tell = study.model, teller(study)
    count = min(model.width, MOST_INDICATORS)
    named = sampling.labels_asked(study, count, MOST_NAMED_ARROWS)

    def plot() -> Plot:
        angles, shown = np.linspace(0, 2 * np.pi, 181), strongest(pair.loadings)
        x, y = pair.loadings[shown].T
        longest = sampling.furthest(np.hypot(x, y), named).tolist()
        own = Series("arrows", x, y, labels=arrow_names(study, shown), named=longest)
        series = [own._replace(name=translate("legend.active")), _supplementary(pair)] if study.has("extra") else [own]
        rim = Series("path", np.cos(angles), np.sin(angles), colour=FAINT)
        return Plot(*pair.axes, [*series, rim], equal=True, crossed=True)

    def note() -> Iterator[Message]:
        is_oblique = model.is_rotated and model.options.rotate in ("promax", "oblimin")
        yield tell("drawn.pattern-circle" if is_oblique else "drawn.circle")
        if study.has("extra"):
            yield tell("drawn.supplementary")
        yield _fewer(study)
        if 0 < named < count:
            yield tell("drawn.longest-named", count=named)

    return captioned("circle", tell("figure.circle", **pair.symbols), plot, note)


def _supplementary(pair: Pair) -> Series:
    from pcacli.analyses.scores import extra_correlations

    tips = extra_correlations(pair.study)[:, pair.places]
    known = np.isfinite(tips).all(axis=1)
    names = np.array(pair.study.data.side_names["extra"], object)[known].tolist()
    named = range(0 if pair.study.display.labels == "none" else len(names))
    return Series(
        "arrows", tips[known, 0], tips[known, 1], translate("legend.extra"), names, 1, named=named, dashed=True
    )


def loadings(study: Study) -> Chart:
    if study.is_a(Kind.CURVES) and not study.model.preparation.levels:
        return curves(study)
    model, tell = study.model, teller(study)
    count, is_sorted = min(model.kept, MOST_COMPONENTS), model.is_rotated or study.is_a(Kind.QUESTIONNAIRE)

    def plot() -> HeatMap:
        shown = strongest(model.pattern)
        if is_sorted:
            shown = shown[np.lexsort((-np.abs(model.pattern[shown]).max(axis=1), homes(model.pattern[shown])))]
        columns = [planes.with_share(study, place) for place in range(count)]
        return HeatMap(arrow_names(study, shown), columns, model.pattern[shown, :count], translate("axis.loading"))

    def note() -> Iterator[Message]:
        yield tell("drawn.loadings")
        if is_sorted:
            yield tell("drawn.sorted-loadings")
        yield _fewer(study)
        if count < model.kept:
            yield tell("drawn.first-components", shown=count, total=model.kept)

    return captioned("loadings", tell("figure.rotated-loadings" if model.is_rotated else "figure.loadings"), plot, note)


def correlation(study: Study) -> Chart | Lacking:
    matrix, tell = study.model.correlation, teller(study)
    if matrix is None:
        return Lacking(phrase("lacks.square", most=WIDEST))

    def plot() -> HeatMap:
        shown = strongest(study.model.loadings)
        names = arrow_names(study, shown)
        return HeatMap(names, names, matrix[np.ix_(shown, shown)], translate("axis.correlation"))

    return captioned(
        "correlation", tell("figure.correlation"), plot, lambda: [tell("drawn.correlation"), _fewer(study)]
    )


def contributions(study: Study) -> Chart | Lacking:
    if study.new:
        from pcacli.analyses.figures.alarms import blame

        return blame(study)
    if not (pair := planes.chosen(study)):
        return NO_PLANE
    tell, width = teller(study), study.model.width

    def plot() -> Plot:
        shares = pair.raw_loadings**2 / np.sum(pair.raw_loadings**2)
        shown = sampling.furthest(shares.sum(axis=1), MOST_BARS)
        names, rows = arrow_names(study, shown), np.arange(len(shown), dtype=float)
        # Dark and then pale, so that the two parts differ in grey too.
        bars = [
            Series("bars", each, rows, str(naming.component_title(study, place)), names, colour)
            for each, place, colour in zip(shares[shown].T, pair.places, (0, 4), strict=True)
        ]
        ends = np.array([-0.5, len(shown) - 0.5])
        even = Series("guide", np.full(2, 1 / width), ends, translate("legend.even-share"), colour=NEUTRAL)
        return Plot(Axis(translate("axis.contribution"), style="percent"), Axis(categories=names), [*bars, even])

    def note() -> Iterator[Message]:
        yield tell("drawn.contributions", even=1 / width)
        if width > MOST_BARS:
            yield tell("drawn.largest-bars", shown=MOST_BARS, total=width)

    return captioned("contributions", tell("figure.contributions", **pair.symbols), plot, note)
