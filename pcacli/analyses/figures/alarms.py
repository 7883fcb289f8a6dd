"""T² and SPE against their limits, and the indicators behind the alarms."""

from collections.abc import Iterator

import numpy as np

from pcacli.analyses.figures import Lacking, sampling
from pcacli.analyses.figures.captions import NO_ROWS, captioned
from pcacli.analyses.figures.colouring import Colours
from pcacli.analyses.figures.indicators import arrow_names
from pcacli.analyses.figures.timeline import Timeline, timeline
from pcacli.analyses.helpers.tabulating import objects
from pcacli.analyses.helpers.voice import teller
from pcacli.analyses.monitoring import watch
from pcacli.analyses.outliers import Check, limits_of
from pcacli.arrays import Floats, Mask
from pcacli.blocks import Chart
from pcacli.blocks.plots import FAINT, NEUTRAL, Axis, Plot, Series
from pcacli.detect.schema import Kind
from pcacli.i18n import Message, phrase, translate
from pcacli.model.study import Study

MOST_BLAMED = 15
MOST_NAMED = 12  # flagged rows; where there are more, none stands out
LOGARITHMIC_FROM = 12  # times the limit, which would otherwise lie flat on the axis
_STATISTICS = ("T²", "SPE")


def by_alarm(is_flagged: Mask) -> Colours:
    return Colours("", is_flagged.astype(np.intp), {0: translate("legend.in-control"), 1: translate("legend.flagged")})


def _axis(title: str, values: Floats, limit: float) -> Axis:
    known = values[np.isfinite(values)]
    is_spread = len(known) and known.min() > 0 and known.max() > LOGARITHMIC_FROM * limit
    return Axis(translate("axis.logarithmic", name=title), style="log") if is_spread else Axis(title)


def _points(study: Study, x: Floats, y: Floats, excess: Floats) -> Iterator[Series]:
    """The rows within the limit, and those past it, where their excess is over 1."""
    titles, colours = objects(sampling.sample(study, flagged_first=True).titles(study)), by_alarm(excess > 1)
    flagged = int(colours.places.sum())
    named = sampling.furthest(excess, sampling.labels_asked(study, len(x), flagged if flagged <= MOST_NAMED else 0))
    for colour, name in colours.names.items():
        if len(members := np.flatnonzero((colours.places == colour) & np.isfinite(x + y))):
            labels, among = titles[members].tolist(), sampling.named_among(members, named)
            yield Series("points", x[members], y[members], name, labels, colour, named=among)


def _limit(study: Study, x: list[float], y: list[float]) -> Series:
    name = translate("legend.limit", level=f"{100 * (1 - study.model.options.alpha):.10g}%")
    return Series("guide", np.array(x), np.array(y), name, colour=NEUTRAL)


def _note(study: Study, key: str) -> Iterator[Message]:
    tell = teller(study)
    yield tell("drawn.t2-and-spe" if np.isfinite(limits_of(study)).all() else "drawn.one-statistic")
    yield tell(key, level=f"{100 * (1 - study.model.options.alpha):.10g}%")
    yield sampling.thinning(study, flagged_first=True)


def _order(study: Study, drawn: sampling.ShownRows) -> Timeline:
    """By date, or by the sheet's row numbers, as sentences give them."""
    if study.has("time") and not study.is_a(Kind.PANEL):
        found = timeline(study, drawn.rows.chunk.side["time"])
        if np.isfinite(found.places).all():
            return found
    if len(study.data.inputs) > 1:
        return Timeline(Axis(translate("axis.order"), style="count"), np.asarray(drawn.places + 1, float))
    return Timeline(Axis(translate("axis.row"), style="count"), drawn.rows.chunk.rows.astype(float))


def control(study: Study) -> Chart | Lacking:
    if not study.dataset:
        return NO_ROWS
    limits = limits_of(study)
    if np.isnan(limits).all():
        return Lacking(phrase("lacks.limits"))

    def plot() -> Plot:
        drawn = sampling.sample(study, flagged_first=True)
        check, (axis, x) = Check(study, drawn.rows), _order(study, drawn)
        order, stack = np.argsort(x, kind="stable"), []
        for title, values, limit in zip(_STATISTICS, (check.t2, check.spe), limits, strict=True):
            if np.isfinite(limit):
                series = [*_points(study, x, values, np.nan_to_num(values / limit))]
                series.append(_limit(study, [x.min(), x.max()], [limit, limit]))
                if len(x) == study.size:  # a line through a sample would join rows that are not neighbours
                    series.append(Series("line", x[order], values[order], colour=FAINT))
                stack.append(Plot(axis, _axis(title, values, limit), series))
        return stack[0]._replace(below=stack[1:])

    names = [name for name, limit in zip(_STATISTICS, limits, strict=True) if np.isfinite(limit)]
    return captioned("control", phrase("figure.control", names=names), plot, lambda: _note(study, "drawn.control"))


def outliers(study: Study) -> Chart | Lacking:
    if not study.dataset:
        return NO_ROWS
    t2, spe = limits_of(study)
    if np.isnan([t2, spe]).any():
        return Lacking(phrase("lacks.both-limits"))

    def plot() -> Plot:
        check = Check(study, sampling.sample(study, flagged_first=True).rows)
        (left, right), (low, high) = (
            (np.nanmin(np.r_[values, limit]), np.nanmax(np.r_[values, limit]))
            for values, limit in ((check.t2, t2), (check.spe, spe))
        )
        limits = _limit(study, [t2, t2], [low, high]), _limit(study, [left, right], [spe, spe])
        axes = _axis(_STATISTICS[0], check.t2, t2), _axis(_STATISTICS[1], check.spe, spe)
        return Plot(*axes, [*_points(study, check.t2, check.spe, check.excess), *limits])

    return captioned("outliers", teller(study)("figure.outliers"), plot, lambda: _note(study, "drawn.outliers"))


def blame(study: Study) -> Chart | Lacking:
    """The contributions of new rows."""
    found, tell = watch(study), teller(study)
    if not len(found.flags.places):
        return Lacking(phrase("lacks.alarms"))

    def plot() -> Plot:
        shown = sampling.furthest(np.abs(found.blame), MOST_BLAMED)
        shares, names, series = found.blame[shown], objects(arrow_names(study, shown)), []
        for name, colour, which in (("legend.too-high", 1, shares >= 0), ("legend.too-low", 0, shares < 0)):
            if which.any():
                rows = np.flatnonzero(which).astype(float)
                series.append(Series("bars", shares[which], rows, translate(name), names[which].tolist(), colour))
        return Plot(Axis(translate("axis.blame"), style="percent"), Axis(categories=names.tolist()), series)

    def note() -> Iterator[Message]:
        yield tell("drawn.blame", count=len(found.flags.places))
        if study.model.width > MOST_BLAMED:
            yield tell("drawn.largest-bars", shown=MOST_BLAMED, total=study.model.width)

    return captioned("contributions", tell("figure.blame"), plot, note)
