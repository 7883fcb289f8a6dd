"""Turns figures into Excel's own charts, which stay editable and follow their cells. Sizes are in pixels."""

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
from pcacli.blocks.plots import DAYS_IN_A_YEAR, FAINT, HeatMap, Plot, Series
from pcacli.i18n import printable
from pcacli.i18n.wrapping import display_width
from pcacli.writers.figures.palette import INK, colour
from pcacli.writers.xlsx import chart_parts
from pcacli.writers.xlsx.chart_parts import ChartDataSheet, LabelPlacer, Scale, concatenate
from pcacli.writers.xlsx.openpyxl_internals import RawChart

WIDTH, HEIGHT = 600, 360
MAX_SERIES, MAX_POINTS = 100, 30_000
_LEFT, _RIGHT, _TOP, _BOTTOM = 70, 40, 50, 58  # These are the margins round the plot area.
_MAX_PLOT_HEIGHT, _BAR_HEIGHT = 420, 18
_LEGEND_KEY, _LEGEND_CHARACTER, _LEGEND_ROW = 100, 7, 24
_NEARLY_ALL = 0.9
_BAR_GAP, _STACKED = 50, 100  # The gap and the overlap are percentages of a bar's width.
_DAY_OF_2000 = 36_526  # Excel counts days from 1900.
_MAX_YEARS_AS_DATES, _N_DATE_TICKS = 6, 4


class NativeChart(NamedTuple):
    """This is one of Excel's own charts, with its height."""

    chart: RawChart
    height: float
    lacks_labels: bool = False


def native_charts(plot: Plot | HeatMap, title: str, data: ChartDataSheet) -> list[NativeChart]:
    """Return a chart for each panel of a figure, or none if Excel cannot draw everything that the figure shows."""
    if isinstance(plot, HeatMap) or not all(map(_can_draw, panels := [plot, *plot.below])):
        return []
    charts = []
    for number, panel in enumerate(panels):
        shown = panel._replace(
            x=panel.x if panel.x.title else panels[-1].x, series=[s for s in panel.series if len(s.x)]
        )
        draw = _category_chart if _has_categories(shown) else _scatter_chart
        charts.append(draw(shown, "" if number else title, data))
    return charts


def _has_categories(plot: Plot) -> bool:
    return bool(plot.x.categories) or any(each.kind in ("columns", "bars") for each in plot.series)


def _can_draw(plot: Plot) -> bool:
    if len(plot.series) > MAX_SERIES or not 0 < sum(len(each.x) for each in plot.series) <= MAX_POINTS:
        return False
    if any(each.shades is not None or each.shapes is not None for each in plot.series):
        return False
    kinds = {each.kind for each in plot.series}
    if "bars" in kinds or plot.y.categories:
        return kinds == {"bars"} and bool(plot.y.categories)
    if not _has_categories(plot):
        return True
    positions = range(len(_categories(plot)))
    return bool(positions) and not plot.right and all(_suits_categories(each, plot) for each in plot.series)


def _suits_categories(series: Series, plot: Plot) -> bool:
    if series.kind == "guide":
        return bool(np.ptp(series.y) == 0)
    if plot.x.categories:
        return series.kind in ("columns", "line", "points") and len(set(series.x.round())) == len(series.x)
    return series is plot.series[0]


def _categories(plot: Plot) -> Sequence[str]:
    return plot.y.categories or plot.x.categories or plot.series[0].labels


def _category_chart(plot: Plot, title: str, data: ChartDataSheet) -> NativeChart:
    """Draw bars, columns or lines over named categories."""
    names, is_horizontal = _categories(plot), bool(plot.y.categories)
    named, measured = (plot.y, plot.x) if is_horizontal else (plot.x, plot.y)
    categories = AxDataSource(strRef=data.texts(named.title, names))
    bars = BarChart(barDir="bar" if is_horizontal else "col", grouping="stacked", gapWidth=_BAR_GAP, overlap=_STACKED)
    lines = LineChart(marker=True)
    ordered = sorted(plot.series, key=lambda each: each.kind not in ("bars", "columns"))
    for series in ordered:
        positions, sizes = (series.y, series.x) if is_horizontal else (series.x, series.y)
        values = np.full(len(names), sizes[0] if series.kind == "guide" else np.nan)
        if series.kind != "guide":
            values[positions.round().astype(int) if named.categories else slice(None)] = sizes
        result = chart_parts.series(series, name := series.name or measured.title)
        result.cat, result.val = categories, NumDataSource(data.numbers(name, values))
        (bars if series.kind in ("bars", "columns") else lines).ser.append(result)

    x_axis, y_axis = (
        chart_parts.text_axis(named, "l" if is_horizontal else "b"),
        chart_parts.value_axis(measured, "t" if is_horizontal else "l"),
    )
    y_axis.tickLblPos = "nextTo"
    if is_horizontal:  # Every name is shown, from the top down, and the scale stays at the foot.
        x_axis.tickLblSkip, x_axis.scaling.orientation, y_axis.crosses = 1, "maxMin", "max"
    if (
        measured.style == "percent"
        and np.nanmax(concatenate(each.x if is_horizontal else each.y for each in ordered)) > _NEARLY_ALL
    ):
        y_axis.scaling.max = 1  # Excel would go on past 100%.
    layers = [layer for layer in (bars, lines) if layer.ser]
    for layer in layers:
        chart_parts.set_axes(layer, x_axis, y_axis)
    chart = chart_parts.chart(layers, title, [each.name for each in ordered] if len(ordered) > 1 else [])
    return NativeChart(chart, max(HEIGHT, _TOP + 2 * _BOTTOM + _BAR_HEIGHT * len(names)) if is_horizontal else HEIGHT)


def _scatter_chart(plot: Plot, title: str, data: ChartDataSheet) -> NativeChart:
    """Draw a scatter chart. Its plot area has a fixed size, so that units can be equal and labels can be placed."""
    plot, days_per_tick = _in_days(plot)
    ordered = sorted(plot.series, key=lambda each: (each.right, each.colour != FAINT))
    x, y, right = _scales(plot)
    free: float = WIDTH - _LEFT - (_LEFT if plot.right else _RIGHT)
    width, height = free, float(HEIGHT - _TOP - _BOTTOM)
    if plot.equal:
        unit = min(free / x.span, _MAX_PLOT_HEIGHT / y.span)
        width, height = unit * x.span, unit * y.span
    pixels = [
        np.c_[width * x.fractions(each.x), height * (right if each.right else y).fractions(each.y)] for each in ordered
    ]
    labels = LabelPlacer(width, height, np.vstack(list(map(_obstacles, ordered, pixels))))
    # Arrows are labelled first, since a point is still useful without its label.
    by_need = sorted(range(len(ordered)), key=lambda index: ordered[index].kind != "arrows")
    named = {index: _labels(ordered[index], pixels[index], labels) for index in by_need}

    first, second, names = _first_layer(plot, x, y, days_per_tick), _right_hand_layer(x, right), []
    for index, series in enumerate(ordered):
        layer = second if series.right else first
        if series.kind == "arrows":  # Excel has no arrows, so each is a line with a mark at its tip.
            shafts = series._replace(kind="guide" if series.dashed else "path", x=_rays(series.x), y=_rays(series.y))
            layer.ser.append(_points(shafts._replace(labels=()), plot, data))
            names.append("")
        layer.ser.append(_points(series, plot, data, named[index]))
        names.append(series.name)
    total_height = _TOP + height + _BOTTOM + _legend_height(names)
    left = _LEFT + (free - width) / 2
    area = ManualLayout(
        "inner", "edge", "edge", x=left / WIDTH, y=_TOP / total_height, w=width / WIDTH, h=height / total_height
    )
    chart = chart_parts.chart([layer for layer in (first, second) if layer.ser], title, names, area)
    return NativeChart(chart, total_height, labels.n_omitted > 0)


def _first_layer(plot: Plot, x: Scale, y: Scale, days_per_tick: float) -> ScatterChart:
    x_axis = chart_parts.scaled_axis(x, "t" if plot.y.falling else "b")
    y_axis = chart_parts.scaled_axis(y, "r" if plot.x.falling else "l")
    if not plot.crossed:  # Each axis says where it crosses the other.
        x_axis.crosses, y_axis.crosses = "min", "max" if plot.x.falling else "min"
    if days_per_tick:
        x_axis.numFmt, x_axis.majorUnit = NumFmt("yyyy-mm-dd", sourceLinked=False), days_per_tick
    chart_parts.set_axes(layer := ScatterChart("lineMarker"), x_axis, y_axis)
    return layer


def _right_hand_layer(x: Scale, right: Scale) -> ScatterChart:
    """Build the layer of the right-hand axis. Excel needs a second x axis for it, which is hidden."""
    x_axis, y_axis = chart_parts.scaled_axis(x, "b"), chart_parts.scaled_axis(right, "r")
    x_axis.delete, x_axis.title = True, None
    y_axis.crosses, y_axis.tickLblPos = "max", "nextTo"
    chart_parts.set_axes(layer := ScatterChart("lineMarker"), x_axis, y_axis, pair=1)
    return layer


def _obstacles(series: Series, pixels: Floats) -> Floats:
    """Return the positions that no label may cover."""
    return pixels if series.kind in ("points", "arrows") or len(pixels) <= chart_parts.MAX_MARKERS else pixels[:0]


def _in_days(plot: Plot) -> tuple[Plot, float]:
    """Use Excel's own dates if the plot covers only a few years. Also return the days between ticks, or 0."""
    if plot.x.style != "date":
        return plot, 0
    series = [each._replace(x=(each.x - 2000) * DAYS_IN_A_YEAR + _DAY_OF_2000) for each in plot.series]
    years, days = (concatenate(each.x for each in group) for group in (plot.series, series))
    if np.nanmin(days) < 0 or np.nanmax(years) - np.nanmin(years) > _MAX_YEARS_AS_DATES or not np.nansum(years % 1):
        return plot._replace(x=plot.x._replace(style="count")), 0
    step = max(1, float(np.nanmax(days) - np.nanmin(days)) // _N_DATE_TICKS)
    return plot._replace(series=series), step


def _scales(plot: Plot) -> tuple[Scale, Scale, Scale]:
    """Return the scales of the x, y and right-hand axes."""
    zero = np.zeros(1)
    origin = [zero] if any(each.kind == "arrows" for each in plot.series) else []
    xs = concatenate([*origin, *(each.x for each in plot.series)])
    ys = concatenate([*origin, *(each.y for each in plot.series if not each.right)])
    right = Scale.covering(plot.right or plot.y, concatenate([zero, *(each.y for each in plot.series if each.right)]))
    x, y = Scale.covering(plot.x, xs), Scale.covering(plot.y, ys)
    if not plot.equal:
        return x, y, right
    step = max(x.step, y.step)
    return Scale.covering(plot.x, xs, step), Scale.covering(plot.y, ys, step), right


def _rays(tips: Floats) -> Floats:
    return np.column_stack([np.zeros(len(tips)), tips]).ravel()


def _points(series: Series, plot: Plot, data: ChartDataSheet, labels: DataLabelList | None = None) -> XYSeries:
    if series.labels:
        data.texts(series.name, series.labels)
    titles = [" ".join(filter(None, (series.name, axis.title))) for axis in (plot.x, plot.y)]
    result = chart_parts.series(series, series.name or plot.y.title)
    result.xVal = AxDataSource(data.numbers(titles[0], series.x))
    result.yVal = NumDataSource(data.numbers(titles[1], series.y))
    result.dLbls = labels
    return result


def _labels(series: Series, at: Floats, labels: LabelPlacer) -> DataLabelList | None:
    placed = {}
    for index in range(len(series.labels)) if series.kind == "captions" else series.named:
        outward = ["right" if series.x[index] >= 0 else "left"] if series.kind == "arrows" else []
        if (text := printable(series.labels[index])) and (side := labels.side(text, at[index], outward)):
            placed[index] = text, side
    if not placed:
        return None
    return chart_parts.point_labels(placed, len(series.x), colour(series.colour) if series.kind == "arrows" else INK)


def _legend_height(names: Sequence[str]) -> int:
    entries = [_LEGEND_KEY + _LEGEND_CHARACTER * display_width(name) for name in set(names) if name]
    if not entries:
        return 0
    per_row = len(entries) if sum(entries) < WIDTH else max(1, WIDTH // max(entries))
    return _LEGEND_ROW * ceil(len(entries) / per_row)
