"""Figures as Excel's own charts, which stay editable and follow their cells. Sizes are in pixels."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

import numpy as np
from openpyxl.chart import BarChart, LineChart, ScatterChart
from openpyxl.chart.data_source import AxDataSource, NumDataSource, NumFmt
from openpyxl.chart.label import DataLabelList
from openpyxl.chart.layout import ManualLayout
from openpyxl.chart.series import XYSeries

from pcacli.arrays import Floats
from pcacli.blocks.numbers import display_width
from pcacli.blocks.plots import FAINT, HeatMap, Plot, Series
from pcacli.i18n import printable
from pcacli.writers.figures.palette import INK, colour
from pcacli.writers.xlsx import chart_parts as parts
from pcacli.writers.xlsx.chart_data import ChartData
from pcacli.writers.xlsx.internals import WholeChart
from pcacli.writers.xlsx.scales import Labels, Scale, joined

WIDTH, HEIGHT = 600, 360
MOST_SERIES, MOST_POINTS = 100, 30_000
_LEFT, _RIGHT, _TOP, _BOTTOM = 70, 40, 50, 58  # round the plot area
_TALLEST_PLOT, _BAR = 420, 18
_LEGEND_KEY, _LEGEND_CHARACTER, _LEGEND_ROW = 100, 7, 24
_NEARLY_ALL = 0.9
_BAR_GAP, _STACKED = 50, 100  # per cent of a bar's width, between bars and of their overlap
_DAYS_A_YEAR, _DAY_OF_2000 = 365.2425, 36_526  # as Excel counts them
_MOST_YEARS_IN_DAYS, _DATES_SHOWN = 6, 4


class Native(NamedTuple):
    """One of Excel's charts."""

    chart: WholeChart
    height: float
    lacks_labels: bool = False


def native(plot: Plot | HeatMap, title: str, data: ChartData) -> list[Native]:
    """A chart for each of its panels, or none if Excel cannot draw all that the figure shows."""
    if isinstance(plot, HeatMap) or not all(map(_can_draw, panels := [plot, *plot.below])):
        return []
    found = []
    for number, panel in enumerate(panels):
        shown = panel._replace(
            x=panel.x if panel.x.title else panels[-1].x, series=[s for s in panel.series if len(s.x)]
        )
        draw = _by_category if _has_categories(shown) else _scatter
        found.append(draw(shown, "" if number else title, data))
    return found


def _has_categories(plot: Plot) -> bool:
    return bool(plot.x.categories) or any(each.kind in ("columns", "bars") for each in plot.series)


def _can_draw(plot: Plot) -> bool:
    if len(plot.series) > MOST_SERIES or not 0 < sum(len(each.x) for each in plot.series) <= MOST_POINTS:
        return False
    if any(each.shades is not None or each.shapes is not None for each in plot.series):
        return False
    kinds = {each.kind for each in plot.series}
    if "bars" in kinds or plot.y.categories:
        return kinds == {"bars"} and bool(plot.y.categories)
    if not _has_categories(plot):
        return True
    places = range(len(_categories(plot)))
    return bool(places) and not plot.right and all(_suits_categories(each, plot) for each in plot.series)


def _suits_categories(series: Series, plot: Plot) -> bool:
    if series.kind == "guide":
        return bool(np.ptp(series.y) == 0)
    if plot.x.categories:
        return series.kind in ("columns", "line", "points") and len(set(series.x.round())) == len(series.x)
    return series is plot.series[0]


def _categories(plot: Plot) -> Sequence[str]:
    return plot.y.categories or plot.x.categories or plot.series[0].labels


def _by_category(plot: Plot, title: str, data: ChartData) -> Native:
    """Bars, columns and lines over names."""
    names, lying = _categories(plot), bool(plot.y.categories)
    named, measured = (plot.y, plot.x) if lying else (plot.x, plot.y)
    categories = AxDataSource(strRef=data.texts(named.title, names))
    bars = BarChart(barDir="bar" if lying else "col", grouping="stacked", gapWidth=_BAR_GAP, overlap=_STACKED)
    lines = LineChart(marker=True)
    ordered = sorted(plot.series, key=lambda each: each.kind not in ("bars", "columns"))
    for series in ordered:
        places, sizes = (series.y, series.x) if lying else (series.x, series.y)
        values = np.full(len(names), sizes[0] if series.kind == "guide" else np.nan)
        if series.kind != "guide":
            values[places.round().astype(int) if named.categories else slice(None)] = sizes
        made = parts.series(series, name := series.name or measured.title)
        made.cat, made.val = categories, NumDataSource(data.numbers(name, values))
        (bars if series.kind in ("bars", "columns") else lines).ser.append(made)

    across, along = parts.text_axis(named, "l" if lying else "b"), parts.value_axis(measured, "t" if lying else "l")
    along.tickLblPos = "nextTo"
    if lying:  # every name is shown, from the top, and the scale stays at the foot
        across.tickLblSkip, across.scaling.orientation, along.crosses = 1, "maxMin", "max"
    if measured.style == "percent" and np.nanmax(joined(each.x if lying else each.y for each in ordered)) > _NEARLY_ALL:
        along.scaling.max = 1  # which Excel would overshoot
    layers = [layer for layer in (bars, lines) if layer.ser]
    for layer in layers:
        parts.set_axes(layer, across, along)
    chart = parts.chart(layers, title, [each.name for each in ordered] if len(ordered) > 1 else [])
    return Native(chart, max(HEIGHT, _TOP + 2 * _BOTTOM + _BAR * len(names)) if lying else HEIGHT)


def _scatter(plot: Plot, title: str, data: ChartData) -> Native:
    """The plot area is given its size, so that units can be equal and labels can be placed."""
    plot, days_a_step = _in_days(plot)
    ordered = sorted(plot.series, key=lambda each: (each.right, each.colour != FAINT))  # as Excel counts and draws
    x, y, right = _scales(plot)
    free: float = WIDTH - _LEFT - (_LEFT if plot.right else _RIGHT)
    width, height = free, float(HEIGHT - _TOP - _BOTTOM)
    if plot.equal:
        unit = min(free / x.span, _TALLEST_PLOT / y.span)
        width, height = unit * x.span, unit * y.span
    spots = [np.c_[width * x.shares(each.x), height * (right if each.right else y).shares(each.y)] for each in ordered]
    labels = Labels(width, height, np.vstack(list(map(_marks, ordered, spots))))
    # Arrows are named first: a point with no name still tells something.
    by_need = sorted(range(len(ordered)), key=lambda place: ordered[place].kind != "arrows")
    named = {place: _labels(ordered[place], spots[place], labels) for place in by_need}

    first, second, names = _first_layer(plot, x, y, days_a_step), _right_hand_layer(x, right), []
    for place, series in enumerate(ordered):
        layer = second if series.right else first
        if series.kind == "arrows":  # Excel has none, so each is a line from the origin with a mark at its tip
            shafts = series._replace(kind="guide" if series.dashed else "path", x=_rays(series.x), y=_rays(series.y))
            layer.ser.append(_points(shafts._replace(labels=()), plot, data))
            names.append("")
        layer.ser.append(_points(series, plot, data, named[place]))
        names.append(series.name)
    whole = _TOP + height + _BOTTOM + _legend_height(names)
    left = _LEFT + (free - width) / 2
    area = ManualLayout("inner", "edge", "edge", x=left / WIDTH, y=_TOP / whole, w=width / WIDTH, h=height / whole)
    chart = parts.chart([layer for layer in (first, second) if layer.ser], title, names, area)
    return Native(chart, whole, labels.left_off > 0)


def _first_layer(plot: Plot, x: Scale, y: Scale, days_a_step: float) -> ScatterChart:
    across = parts.scaled_axis(x, "t" if plot.y.falling else "b")
    up = parts.scaled_axis(y, "r" if plot.x.falling else "l")
    if not plot.crossed:  # each axis says where it crosses the other
        across.crosses, up.crosses = "min", "max" if plot.x.falling else "min"
    if days_a_step:
        across.numFmt, across.majorUnit = NumFmt("yyyy-mm-dd", sourceLinked=False), days_a_step
    parts.set_axes(layer := ScatterChart("lineMarker"), across, up)
    return layer


def _right_hand_layer(x: Scale, right: Scale) -> ScatterChart:
    """Excel needs a second x axis for it, which is hidden."""
    across, up = parts.scaled_axis(x, "b"), parts.scaled_axis(right, "r")
    across.delete, across.title = True, None
    up.crosses, up.tickLblPos = "max", "nextTo"
    parts.set_axes(layer := ScatterChart("lineMarker"), across, up, pair=1)
    return layer


def _marks(series: Series, spots: Floats) -> Floats:
    """Those that no label may cover."""
    return spots if series.kind in ("points", "arrows") or len(spots) <= parts.MOST_MARKED else spots[:0]


def _in_days(plot: Plot) -> tuple[Plot, float]:
    """Over a few years, Excel's own dates take the place of fractions of a year. Also gives their step, or 0."""
    if plot.x.style != "date":
        return plot, 0
    series = [each._replace(x=(each.x - 2000) * _DAYS_A_YEAR + _DAY_OF_2000) for each in plot.series]
    years, days = (joined(each.x for each in given) for given in (plot.series, series))
    if np.nanmin(days) < 0 or np.nanmax(years) - np.nanmin(years) > _MOST_YEARS_IN_DAYS or not np.nansum(years % 1):
        return plot._replace(x=plot.x._replace(style="count")), 0
    step = max(1, float(np.nanmax(days) - np.nanmin(days)) // _DATES_SHOWN)
    return plot._replace(series=series), step


def _scales(plot: Plot) -> tuple[Scale, Scale, Scale]:
    """Of the x, y and right-hand axes."""
    zero = np.zeros(1)
    origin = [zero] if any(each.kind == "arrows" for each in plot.series) else []
    across = joined([*origin, *(each.x for each in plot.series)])
    up = joined([*origin, *(each.y for each in plot.series if not each.right)])
    right = Scale.of(plot.right or plot.y, joined([zero, *(each.y for each in plot.series if each.right)]))
    x, y = Scale.of(plot.x, across), Scale.of(plot.y, up)
    if not plot.equal:
        return x, y, right
    step = max(x.step, y.step)
    return Scale.of(plot.x, across, step), Scale.of(plot.y, up, step), right


def _rays(tips: Floats) -> Floats:
    return np.column_stack([np.zeros(len(tips)), tips]).ravel()


def _points(series: Series, plot: Plot, data: ChartData, labels: DataLabelList | None = None) -> XYSeries:
    if series.labels:
        data.texts(series.name, series.labels)
    titles = [" ".join(filter(None, (series.name, axis.title))) for axis in (plot.x, plot.y)]
    made = parts.series(series, series.name or plot.y.title)
    made.xVal = AxDataSource(data.numbers(titles[0], series.x))
    made.yVal = NumDataSource(data.numbers(titles[1], series.y))
    made.dLbls = labels
    return made


def _labels(series: Series, at: Floats, labels: Labels) -> DataLabelList | None:
    placed = {}
    for place in range(len(series.labels)) if series.kind == "captions" else series.named:
        outward = ["right" if series.x[place] >= 0 else "left"] if series.kind == "arrows" else []
        if (text := printable(series.labels[place])) and (side := labels.side(text, at[place], outward)):
            placed[place] = text, side
    if not placed:
        return None
    return parts.point_labels(placed, len(series.x), colour(series.colour) if series.kind == "arrows" else INK)


def _legend_height(names: Sequence[str]) -> int:
    entries = [_LEGEND_KEY + _LEGEND_CHARACTER * display_width(name) for name in set(names) if name]
    if not entries:
        return 0
    in_a_row = len(entries) if sum(entries) < WIDTH else max(1, WIDTH // max(entries))
    return _LEGEND_ROW * ceil(len(entries) / in_a_row)
