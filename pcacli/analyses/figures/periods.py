"""Scores against time: a series' own, and a panel's composite."""

from collections.abc import Iterator

import numpy as np

from pcacli.analyses import panel as panels
from pcacli.analyses.figures import Lacking, colouring, planes, sampling
from pcacli.analyses.figures.captions import NO_ROWS, captioned
from pcacli.analyses.figures.timeline import timeline
from pcacli.analyses.helpers import naming
from pcacli.analyses.helpers.tabulating import objects
from pcacli.analyses.helpers.voice import teller
from pcacli.arrays import Floats
from pcacli.blocks import Chart
from pcacli.blocks.plots import BLACK, FAINT, Axis, HeatMap, Plot, Series
from pcacli.i18n import Message, phrase, translate
from pcacli.model.study import Study

MOST_ON_A_LINE = 50_000
MOST_PANELS = 3
MOST_ALL_COLOURED = 7  # units
MOST_FAINT_LINES = 120
MOST_UNITS = 60  # in a heat map
_USUALLY_COLOURED = 5  # of more units than that


def trend(study: Study) -> Chart | Lacking:
    if not study.dataset:
        return NO_ROWS
    if not study.has("time"):
        return Lacking(phrase("lacks.option", option="--time"))
    if not panels.is_panel(study):
        return _of_a_series(study)
    return _of_groups(study) if study.group else _of_units(study)


def _of_a_series(study: Study) -> Chart:
    model, tell = study.model, teller(study)
    pair = planes.chosen(study) if planes.are_chosen(study) else None
    places = pair.places if pair else list(range(min(model.kept, MOST_PANELS)))
    with_composite = model.options.ranks and model.kept > 1

    def plot() -> Plot:
        drawn = sampling.scored(study, most=MOST_ON_A_LINE)
        axis, x = timeline(study, drawn.rows.chunk.side["time"])
        order = np.argsort(x, kind="stable")[: np.count_nonzero(np.isfinite(x))]
        scores = drawn.rows.along(model.leading(max(places) + 1).coefficients)
        lines = {planes.with_share(study, place): scores[:, place] for place in places}
        if with_composite:
            lines[translate("axis.composite")] = drawn.rows.composite
        titles, is_single = objects(drawn.titles(study))[order].tolist(), bool(np.diff(x[order]).all())
        stack = [
            Plot(
                axis,
                Axis(name),
                [Series("line" if is_single else "points", x[order], y[order], "", titles)],
                crossed=True,
            )
            for name, y in lines.items()
        ]
        return stack[0]._replace(below=stack[1:])

    def note() -> Iterator[Message]:
        yield tell("drawn.series")
        if not pair and len(places) < model.kept:
            yield tell("drawn.first-components", shown=len(places), total=model.kept)
        yield sampling.thinning(study, most=MOST_ON_A_LINE)

    return captioned("trend", tell("figure.series"), plot, note)


def _over_time(study: Study, lines: list[tuple[str, Floats, int]], legend: str = "") -> Plot:
    """Each line has a name, its composites and a colour. The mean of all the rows is drawn over them."""
    periods = panels.periods_of(study).names
    axis, x = timeline(study, objects(periods))
    series = [
        Series("line", x, values, "" if colour == FAINT else name, [f"{name} {each}" for each in periods], colour)
        for name, values, colour in lines
    ]
    mean = Series("line", x, panels.over_time(study)[1], translate("legend.mean"), periods, BLACK)
    return Plot(axis, Axis(translate("axis.composite")), [*series, mean], legend=legend)


def _of_groups(study: Study) -> Chart:
    tell, key = teller(study), colouring.Key(study, str(study.group))

    def plot() -> Plot:
        grid, names = panels.by_group(study), key.names()
        groups = zip(grid.names, grid.values, strict=True)
        lines = [(name or names[FAINT], values, key.classes.get(name, FAINT)) for name, values in groups]
        return _over_time(study, lines[:MOST_FAINT_LINES], key.title)

    title = tell("figure.group-trend", column=naming.column_title(study, str(study.group)))
    return captioned("trend", title, plot, lambda: [tell("drawn.group-trend"), *colouring.sentences(study)])


def _of_units(study: Study) -> Chart:
    tell = teller(study)

    def coloured() -> tuple[int, int]:
        """How many units have colours of their own, from the top and from the foot of the ranking."""
        count = len(panels.by_unit(study).names)
        usual = count if count <= MOST_ALL_COLOURED else _USUALLY_COLOURED
        chosen = min(sampling.labels_asked(study, count, usual), colouring.MOST_CLASSES)
        return chosen - chosen // 2, chosen // 2

    def plot() -> Plot:
        grid, (high, low) = panels.by_unit(study), coloured()
        order = sampling.furthest(grid.means, len(grid.names))
        ends, others = np.r_[order[:high], order[len(order) - low :]], order[high : len(order) - low]
        if len(others) > MOST_FAINT_LINES:
            others = others[np.linspace(0, len(others) - 1, MOST_FAINT_LINES).round().astype(np.intp)]
        lines = [(grid.names[place], grid.values[place], colour) for colour, place in enumerate(ends)]
        return _over_time(study, lines + [(grid.names[place], grid.values[place], FAINT) for place in others])

    def note() -> Iterator[Message]:
        others = len(panels.by_unit(study).names) - sum(coloured())
        yield tell("drawn.unit-trend")
        if others and any(coloured()):
            yield tell("drawn.ends-coloured" if coloured()[1] else "drawn.top-coloured")
        if others > MOST_FAINT_LINES:
            yield tell("drawn.some-units", shown=MOST_FAINT_LINES, total=others)

    return captioned("trend", tell("figure.trend"), plot, note)


def panel(study: Study) -> Chart | Lacking:
    if not study.dataset:
        return NO_ROWS
    if not panels.is_panel(study):
        return Lacking(phrase("lacks.panel"))
    tell = teller(study)

    def plot() -> HeatMap:
        grid = panels.by_unit(study)
        order = sampling.furthest(grid.means, len(grid.names))
        if len(order) > MOST_UNITS:
            order = np.r_[order[: MOST_UNITS // 2], order[-MOST_UNITS // 2 :]]
        values, names = grid.values[order], objects(grid.names)[order].tolist()
        reach = float(np.nanmax(np.abs(values))) or 1.0
        return HeatMap(names, panels.periods_of(study).names, values, translate("axis.composite"), reach)

    def note() -> Iterator[Message]:
        grid = panels.by_unit(study)
        yield tell("drawn.panel")
        if np.isnan(grid.values).any():
            yield tell("drawn.empty-cells")
        if len(grid.names) > MOST_UNITS:
            yield tell("drawn.both-ends", shown=MOST_UNITS // 2, total=len(grid.names))

    return captioned("panel", tell("figure.panel"), plot, note)
