"""Scores against time: a series' own, and a panel's composite."""

from collections.abc import Iterator

import numpy as np

from pcacli.analyses.common import naming
from pcacli.analyses.common.analysis import Analysis, Unavailable
from pcacli.analyses.common.rows import is_panel
from pcacli.analyses.common.tables import object_array
from pcacli.analyses.common.wording import phrase_builder
from pcacli.analyses.plotting import colouring, planes, sampling
from pcacli.analyses.plotting.captions import NO_ROWS, make_chart
from pcacli.analyses.plotting.timeline import timeline
from pcacli.analyses.ranking import panel as panels
from pcacli.arrays import Floats
from pcacli.blocks import Chart
from pcacli.blocks.plots import BLACK, FAINT, Axis, HeatMap, Plot, Series
from pcacli.i18n import Message, add_phrases, phrase, translate
from pcacli.model.study import Study

ANALYSIS = Analysis()


MOST_ON_A_LINE = 50_000
MOST_PANELS = 3
MOST_ALL_COLOURED = 7  # units
MOST_FAINT_LINES = 120
MOST_UNITS = 60  # in a heat map
_USUALLY_COLOURED = 5  # of more units than that


@ANALYSIS.figure("trend")
def trend_chart(study: Study) -> Chart | Unavailable:
    if not study.dataset:
        return NO_ROWS
    if not study.has("time"):
        return Unavailable(phrase("lacks.option", option="--time"))
    if not is_panel(study):
        return _of_a_series(study)
    return _of_groups(study) if study.group else _of_units(study)


def _of_a_series(study: Study) -> Chart:
    model, say = study.model, phrase_builder(study)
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
        titles, is_single = object_array(drawn.titles(study))[order].tolist(), bool(np.diff(x[order]).all())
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
        yield say("drawn.series")
        if not pair and len(places) < model.kept:
            yield say("drawn.first-components", shown=len(places), total=model.kept)
        yield sampling.thinning(study, most=MOST_ON_A_LINE)

    return make_chart("trend", say("figure.series"), plot, note)


def _over_time(study: Study, lines: list[tuple[str, Floats, int]], legend: str = "") -> Plot:
    """Each line has a name, its composites and a colour. The mean of all the rows is drawn over them."""
    periods = panels.periods_of(study).names
    axis, x = timeline(study, object_array(periods))
    series = [
        Series("line", x, values, "" if colour == FAINT else name, [f"{name} {each}" for each in periods], colour)
        for name, values, colour in lines
    ]
    mean = Series("line", x, panels.over_time(study)[1], translate("legend.mean"), periods, BLACK)
    return Plot(axis, Axis(translate("axis.composite")), [*series, mean], legend=legend)


def _of_groups(study: Study) -> Chart:
    say, key = phrase_builder(study), colouring.Key(study, str(study.group))

    def plot() -> Plot:
        grid, names = panels.by_group(study), key.names()
        groups = zip(grid.names, grid.values, strict=True)
        lines = [(name or names[FAINT], values, key.classes.get(name, FAINT)) for name, values in groups]
        return _over_time(study, lines[:MOST_FAINT_LINES], key.title)

    title = say("figure.group-trend", column=naming.column_title(study, str(study.group)))
    return make_chart("trend", title, plot, lambda: [say("drawn.group-trend"), *colouring.sentences(study)])


def _of_units(study: Study) -> Chart:
    say = phrase_builder(study)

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
        yield say("drawn.unit-trend")
        if others and any(coloured()):
            yield say("drawn.ends-coloured" if coloured()[1] else "drawn.top-coloured")
        if others > MOST_FAINT_LINES:
            yield say("drawn.some-units", shown=MOST_FAINT_LINES, total=others)

    return make_chart("trend", say("figure.trend"), plot, note)


@ANALYSIS.figure("panel")
def panel_chart(study: Study) -> Chart | Unavailable:
    if not study.dataset:
        return NO_ROWS
    if not is_panel(study):
        return Unavailable(phrase("lacks.panel"))
    say = phrase_builder(study)

    def plot() -> HeatMap:
        grid = panels.by_unit(study)
        order = sampling.furthest(grid.means, len(grid.names))
        if len(order) > MOST_UNITS:
            order = np.r_[order[: MOST_UNITS // 2], order[-MOST_UNITS // 2 :]]
        values, names = grid.values[order], object_array(grid.names)[order].tolist()
        reach = float(np.nanmax(np.abs(values))) or 1.0
        return HeatMap(names, panels.periods_of(study).names, values, translate("axis.composite"), reach)

    def note() -> Iterator[Message]:
        grid = panels.by_unit(study)
        yield say("drawn.panel")
        if np.isnan(grid.values).any():
            yield say("drawn.empty-cells")
        if len(grid.names) > MOST_UNITS:
            yield say("drawn.both-ends", shown=MOST_UNITS // 2, total=len(grid.names))

    return make_chart("panel", say("figure.panel"), plot, note)


add_phrases(
    {
        "figure.series": ("Component scores over time", "主成分得分随时间的变化"),
        "figure.trend": ("Composite scores of the {units} over time", "各{units}综合得分的变化趋势"),
        "figure.group-trend": ("Mean composite scores over time, by {column}", "按{column}分组的平均综合得分变化趋势"),
        "figure.panel": ("Composite scores by {unit} and period", "各{unit}各期综合得分热力图"),
        "drawn.series": (
            "The percentages are shares of the total variance. A score of 0 is the mean over the fitted period.",
            "纵轴括号内为方差贡献率，得分 0 为样本期内的平均水平。",
        ),
        "drawn.unit-trend": (
            "The black line is the mean of each period, and each other line is one {unit}. One model scores all the periods, so they can be compared.",
            "黑线为各期平均值，其余每条线代表一个{unit}。各期得分由同一模型算得，可以跨期比较。",
        ),
        "drawn.group-trend": (
            "The black line is the mean of each period, and each other line is the mean of one group. One model scores all the periods, so they can be compared.",
            "黑线为各期总平均值，其余每条线为一组的平均值。各期得分由同一模型算得，可以跨期比较。",
        ),
        "drawn.some-units": (
            "Of the other {total:,} {units}, {shown} are drawn, taken evenly through the ranking.",
            "其余 {total:,} 个{units}中，按排名等间隔绘出 {shown} 个。",
        ),
        "drawn.ends-coloured": (
            "The {units} with the highest and the lowest means are in colour.",
            "彩色线为平均得分最高和最低的{units}。",
        ),
        "drawn.top-coloured": ("The {unit} with the highest mean is in colour.", "彩色线为平均得分最高的{unit}。"),
        "drawn.panel": (
            "The {units} are in order of their mean score. Blue is above the average of all, and red below.",
            "各{units}按平均得分从高到低排列，蓝色高于总平均水平，红色低于总平均水平。",
        ),
        "drawn.empty-cells": ("A grey cell has no score.", "灰色单元格表示该期无得分。"),
        "drawn.both-ends": (
            "The highest {shown} and the lowest {shown} of the {total:,} {units} are drawn.",
            "共 {total:,} 个{units}，图中绘出最高和最低的各 {shown} 个。",
        ),
        "legend.mean": ("Mean of all", "总平均"),
        "lacks.panel": (
            "a panel: units that repeat over periods, which --label and --time can name",
            "面板数据，即同一对象在多个时期都有记录（可用 --label 和 --time 指定）",
        ),
    }
)
