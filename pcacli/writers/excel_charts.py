"""Figures as Excel's own charts, which stay editable and follow their cells."""

from typing import Any

import numpy as np
from openpyxl.chart import BarChart, LineChart, Reference, ScatterChart
from openpyxl.chart import Series as ChartSeries
from openpyxl.chart.label import DataLabel, DataLabelList
from openpyxl.chart.legend import LegendEntry
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.utils import get_column_letter

from pcacli.arrays import Array
from pcacli.locales import printable
from pcacli.report.parts import Column, Part
from pcacli.report.plots import Axis, HeatMap, Plot, Series
from pcacli.writers.figures.palette import colour

_MARKERS = ("circle", "triangle", "square", "diamond")


def can_draw(plot: Plot | HeatMap) -> bool:
    return isinstance(plot, Plot) and not (plot.y.categories and plot.series[0].kind != "bars")


class ChartData:
    """The numbers behind the charts, gathered on a sheet of their own."""

    def __init__(self, sheet: str) -> None:
        self.sheet = sheet
        self.columns: list[Column] = []
        self._values: list[Array] = []

    def add(self, title: str, values: Array) -> Reference:
        self.columns.append(Column(title, title, "text" if values.dtype.kind == "O" else "measure"))
        self._values.append(values)
        letter = get_column_letter(len(self.columns))
        return Reference(range_string=f"'{self.sheet}'!{letter}2:{letter}{max(1, len(values)) + 1}")

    def part(self) -> Part:
        longest = max(map(len, self._values))
        return [
            np.pad(v, (0, longest - len(v)), constant_values="" if v.dtype.kind == "O" else np.nan)
            for v in self._values
        ]


def chart(title: str, plot: Plot, data: ChartData) -> Any:
    drawn = _bars(title, plot, data) if plot.series[0].kind in ("columns", "bars") else _scatter(title, plot, data)
    drawn.title, drawn.roundedCorners, drawn.width, drawn.height = title, False, 18, 11
    drawn.title.overlay = False
    return drawn


def _label(axis: Any, described: Axis) -> None:
    axis.delete, axis.majorGridlines = False, None
    axis.number_format = "0%" if described.style == "percent" else "General"
    if described.title:
        axis.title = printable(described.title)
        axis.title.overlay = False


def _bars(title: str, plot: Plot, data: ChartData) -> Any:
    first, *others = plot.series
    upright = first.kind == "columns"
    drawn: Any = BarChart(barDir="col" if upright else "bar", gapWidth=50, varyColors=False)
    categories = data.add(title, np.array(first.labels, object))
    bars = ChartSeries(data.add(first.name, first.y if upright else first.x), title=first.name)
    bars.graphicalProperties, bars.invertIfNegative = GraphicalProperties(solidFill=colour(0)[1:]), False
    drawn.series.append(bars)
    drawn.set_categories(categories)
    _label(drawn.x_axis, plot.x if upright else plot.y)
    _label(drawn.y_axis, plot.y if upright else plot.x)
    drawn.legend.position = "b"
    if not upright:
        drawn.x_axis.scaling.orientation, drawn.x_axis.tickLblPos, drawn.legend = "maxMin", "low", None
    for series in (each for each in others if each.kind == "line" and plot.right):
        line: Any = LineChart()
        line.series.append(_styled(ChartSeries(data.add(series.name, series.y), title=series.name), series))
        line.y_axis.axId, line.y_axis.crosses, line.y_axis.scaling.min, line.y_axis.scaling.max = 200, "max", 0, 1
        _label(line.y_axis, plot.right or plot.y)
        line.x_axis.axId, line.x_axis.crossAx, line.x_axis.delete, line.y_axis.crossAx = 20, 200, True, 20
        drawn += line
    return drawn


def _scatter(title: str, plot: Plot, data: ChartData) -> Any:
    drawn: Any = ScatterChart(scatterStyle="lineMarker", varyColors=False)
    unnamed = []
    for series in plot.series:
        if series.kind == "points" and series.labels:
            data.add(title, np.array(series.labels, object))
        # A point's own label needs a series of its own.
        arrows = (
            [
                series._replace(x=np.array([0, x]), y=np.array([0, y]), name=name)
                for x, y, name in zip(series.x, series.y, series.labels, strict=False)
            ]
            if series.kind == "arrows"
            else []
        )
        for each in arrows or [series] * (series.kind != "captions"):
            name = printable(each.name) or title
            added = _styled(
                ChartSeries(xvalues=data.add(f"{name}: x", each.x), values=data.add(f"{name}: y", each.y), title=name),
                each,
            )
            if arrows:
                added.dLbls = _tip_label("r" if each.x[1] >= 0 else "l")
            if arrows or not each.name:
                unnamed.append(LegendEntry(len(drawn.series), delete=True))
            drawn.series.append(added)
    for axis, described in ((drawn.x_axis, plot.x), (drawn.y_axis, plot.y)):
        _label(axis, described)
        axis.tickLblPos = "low"
    drawn.legend.position, drawn.legend.legendEntry = "b", unnamed
    if len(unnamed) == len(drawn.series):
        drawn.legend = None
    return drawn


def _tip_label(side: Any) -> DataLabelList:
    hidden: Any = dict.fromkeys(("showVal", "showCatName", "showLegendKey", "showPercent", "showBubbleSize"), False)
    return DataLabelList([DataLabel(1, dLblPos=side, showSerName=True, **hidden)], showSerName=False, **hidden)


def _styled(drawn: Any, series: Series) -> Any:
    ink = colour(series.colour)[1:]
    drawn.smooth, line = False, drawn.graphicalProperties.line
    if series.kind == "points":
        line.noFill = True
    else:
        line.solidFill, line.width, line.dashStyle = ink, 14_000, "dash" if series.kind == "guide" else "solid"
    drawn.marker.symbol = _MARKERS[series.colour % 4] if series.kind in ("points", "line") else "none"
    drawn.marker.size, drawn.marker.graphicalProperties = 6, GraphicalProperties(solidFill=ink)
    drawn.marker.graphicalProperties.line.solidFill = ink
    return drawn
