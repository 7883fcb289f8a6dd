"""Builds the parts of a chart: series, axes and their scales, labels, and the sheet that holds the data.

Where a file is silent, Excel rounds corners, smooths lines, varies colours, hides axes and lays titles over the plot.
So each of those is switched off.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from math import ceil, floor, isfinite, log10
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np
from openpyxl import Workbook
from openpyxl.chart import BarChart, LineChart, ScatterChart
from openpyxl.chart.axis import NumericAxis, Scaling, TextAxis
from openpyxl.chart.chartspace import ChartContainer, ChartSpace
from openpyxl.chart.data_source import NumFmt, NumRef, StrData, StrRef, StrVal
from openpyxl.chart.label import DataLabelList
from openpyxl.chart.layout import Layout, ManualLayout
from openpyxl.chart.legend import Legend, LegendEntry
from openpyxl.chart.marker import Marker
from openpyxl.chart.plotarea import PlotArea
from openpyxl.chart.series import SeriesLabel, XYSeries
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.chart.text import RichText, Text
from openpyxl.chart.title import Title
from openpyxl.drawing.line import LineProperties
from openpyxl.drawing.text import (
    CharacterProperties,
    Paragraph,
    ParagraphProperties,
    RegularTextRun,
    RichTextProperties,
)
from openpyxl.utils import get_column_letter, quote_sheetname

from pcacli.arrays import Floats
from pcacli.blocks.plots import FAINT, Axis, Series
from pcacli.i18n import printable
from pcacli.i18n.wrapping import display_width
from pcacli.writers.figures.palette import colour
from pcacli.writers.xlsx.cell_style import HEADING, new_sheet, set_width, styled_cell
from pcacli.writers.xlsx.openpyxl_internals import CachedNumbers, PointLabel, RawChart
from pcacli.writers.xlsx.sheet_data import SheetData, Value, cell_text, columns_to_xml

Layer = BarChart | LineChart | ScatterChart  # A layer is series of one kind on one pair of axes.
Edge = Literal["b", "l", "r", "t"]
AnyAxis = TypeVar("AnyAxis", NumericAxis, TextAxis)

MAX_MARKERS = 60  # With more points, a line has no markers and a cloud has small ones.
MAX_NAME_LENGTH = 255  # Excel allows no longer name for a series.
_TITLE_POINTS = 11
_AXIS_COLOUR, _FRAME_COLOUR, _BACKGROUND = "#B0B6BD", "#D5DAE0", "#FFFFFF"
_MARKERS: Sequence[Literal["circle", "triangle", "square", "diamond"]] = ("circle", "triangle", "square", "diamond")
_POSITIONS = {"right": "r", "left": "l", "above": "t", "below": "b"}
_EMU_PER_POINT, _UPRIGHT = 12_700, -90 * 60_000  # These are in DrawingML's units of length and angle.
_ONLY_THE_VALUE: dict[str, Any] = {
    "showVal": True,
    **dict.fromkeys(("showLegendKey", "showCatName", "showSerName", "showPercent", "showBubbleSize"), False),
}
_DATA_COLUMN_WIDTH = 14
MAX_STEPS = 10
LABEL_POINTS = 8
_STEP_DECIMALS = 6  # A step is rounded to this many decimals.
_OVERHANG = np.array([40, 10])  # A label may stand this many pixels outside the plot.
_LABEL_CHARACTER_WIDTH, _LABEL_HEIGHT, _LABEL_GAP = 5.8, 13, 6
_SIDES = {"right": (1, 0), "left": (-1, 0), "above": (0, 1), "below": (0, -1)}


def chart(layers: Sequence[Layer], title: str, names: Sequence[str], position: ManualLayout | None = None) -> RawChart:
    """Build a chart. `names` has the legend's entry for each series. A plot area that has a `position` is framed."""
    n_series = 0
    for layer in layers:
        layer.varyColors, layer.idx_base = False, n_series
        n_series += len(layer.ser)
    area = PlotArea(layout=Layout(position), spPr=_shape(_line(_AXIS_COLOUR)) if position else None, _charts=layers)
    heading = _title(title, CharacterProperties(sz=100 * _TITLE_POINTS, b=True))
    content = ChartContainer(heading, autoTitleDeleted=not heading, plotArea=area, legend=_legend(names))
    return RawChart(ChartSpace(chart=content, roundedCorners=False, spPr=_shape(_line(_FRAME_COLOUR), _BACKGROUND)))


def series(source: Series, name: str) -> XYSeries:
    """Build a styled series with no values yet. Every kind of chart takes it, and writes the parts that suit it."""
    rgb = colour(source.colour)
    result = XYSeries(tx=SeriesLabel(v=_shorten(name)) if name else None, smooth=False, invertIfNegative=False)
    if source.kind in ("columns", "bars"):
        result.spPr = _shape(LineProperties(noFill=True), rgb)
        return result
    stands_out = source.kind == "line" and source.colour != FAINT
    if source.kind in ("points", "arrows", "captions"):
        result.spPr = _shape(LineProperties(noFill=True))
    else:
        result.spPr = _shape(_line(rgb, 1.5 if stands_out else 1, is_dashed=source.kind == "guide"))
    if source.kind in ("points", "arrows") or (stands_out and len(source.x) <= MAX_MARKERS):
        size = 3 if source.kind == "arrows" or len(source.x) > MAX_MARKERS else 5
        result.marker = Marker(_MARKERS[max(0, source.colour) % len(_MARKERS)], size, _shape(_line(rgb), rgb))
    else:
        result.marker = Marker("none")
    return result


def point_labels(placed: Mapping[int, tuple[str, str]], count: int, rgb: str) -> DataLabelList:
    """Build the labels of `count` points. `placed` has the text and the side for each point that has a label."""
    font = CharacterProperties(sz=100 * LABEL_POINTS, solidFill=_hex(rgb))
    labels = [PointLabel(index) for index in range(count)]
    for index, (text, side) in placed.items():
        labels[index] = PointLabel(index, _text(text, font), dLblPos=_POSITIONS[side], **_ONLY_THE_VALUE)
    default = RichText(p=[Paragraph(ParagraphProperties(defRPr=font), r=[])])
    return DataLabelList(labels, txPr=default, **_ONLY_THE_VALUE)


def text_axis(source: Axis, edge: Edge) -> TextAxis:
    result = _style_axis(TextAxis(lblAlgn="ctr", auto=False, noMultiLvlLbl=True), source, edge)
    result.numFmt = NumFmt("General", sourceLinked=True)
    return result


def value_axis(source: Axis, edge: Edge) -> NumericAxis:
    """Build an axis whose range Excel chooses."""
    result = _style_axis(NumericAxis(crossBetween="between"), source, edge)
    result.numFmt = NumFmt("0%" if source.style == "percent" else "General", sourceLinked=False)
    return result


def scaled_axis(scale: Scale, edge: Edge) -> NumericAxis:
    result = value_axis(scale.axis, edge)
    result.crossBetween = "midCat"
    if scale.axis.style == "log":
        result.scaling = Scaling(logBase=10, min=10.0**scale.low, max=10.0**scale.high)
    else:
        result.scaling = Scaling(
            orientation="maxMin" if scale.axis.falling else "minMax", min=scale.low, max=scale.high
        )
        result.majorUnit = scale.step
    return result


def set_axes(layer: Layer, x: Any, y: NumericAxis, pair: int = 0) -> None:
    """Give a layer its axes. Layers with the same `pair` share them."""
    x.axId = y.crossAx = 2 * pair + 1
    y.axId = x.crossAx = 2 * pair + 2
    layer.x_axis, layer.y_axis = x, y


def _style_axis(axis: AnyAxis, source: Axis, edge: Edge) -> AnyAxis:
    axis.title = _title(source.title, CharacterProperties(b=False), is_upright=edge in ("l", "r"))
    axis.delete, axis.axPos, axis.crosses, axis.tickLblPos = False, edge, "autoZero", "low"
    axis.majorGridlines, axis.spPr = None, _shape(_line(_AXIS_COLOUR))
    return axis


def _legend(names: Sequence[str]) -> Legend | None:
    """Build a legend that gives each name once."""
    if not any(names):
        return None
    hidden = [LegendEntry(index, delete=True) for index, name in enumerate(names) if not name or name in names[:index]]
    return Legend("b", hidden, overlay=False)


def _title(text: str, font: CharacterProperties, is_upright: bool = False) -> Title | None:
    body = RichTextProperties(rot=_UPRIGHT, vert="horz") if is_upright else None
    return Title(_text(text, font, body), overlay=False) if text else None


def _text(text: str, font: CharacterProperties, body: RichTextProperties | None = None) -> Text:
    paragraph = Paragraph(ParagraphProperties(defRPr=font), r=[RegularTextRun(font, _shorten(text))])
    return Text(rich=RichText(body, p=[paragraph]))


def _shorten(text: str) -> str:
    """Cut a name to Excel's limit, which counts UTF-16 units."""
    units = printable(text).encode("utf-16-le")
    if len(units) <= 2 * MAX_NAME_LENGTH:
        return printable(text)
    return units[: 2 * (MAX_NAME_LENGTH - 1)].decode("utf-16-le", "ignore") + "…"


def _line(rgb: str, points: float | None = None, is_dashed: bool = False) -> LineProperties:
    width = round(points * _EMU_PER_POINT) if points else None
    return LineProperties(w=width, solidFill=_hex(rgb), prstDash="dash" if is_dashed else "solid")


def _shape(outline: LineProperties, fill: str = "") -> GraphicalProperties:
    return GraphicalProperties(solidFill=_hex(fill) or None, ln=outline)


def _hex(rgb: str) -> str:
    return rgb.removeprefix("#").upper()


class ChartDataSheet:
    """This sheet holds the numbers behind the charts. Adding a column returns a reference to it, with a cached copy."""

    def __init__(self, sheet: str) -> None:
        self.sheet = sheet
        self._titles: list[str] = []
        self._columns: list[Sequence[Value]] = []

    def numbers(self, title: str, values: Floats) -> NumRef:
        cells = [value if isfinite(value) else None for value in values.astype(float).tolist()]
        return NumRef(self._add(title, cells), CachedNumbers(cells))

    def texts(self, title: str, values: Sequence[str]) -> StrRef:
        cells = list(map(printable, values))
        cached = [StrVal(index, cell_text(text)) for index, text in enumerate(cells)]
        return StrRef(self._add(title, cells), StrData(len(cells), cached))

    def write(self, workbook: Workbook) -> dict[str, SheetData]:
        """Add the sheet if any chart needs it, and return its cells by its name."""
        if not self._columns:
            return {}
        sheet = new_sheet(workbook, self.sheet)
        for index in range(len(self._columns)):
            set_width(sheet, index, _DATA_COLUMN_WIDTH)
        return {sheet.title: columns_to_xml(self._titles, self._columns, styled_cell(sheet, HEADING).style_id)}

    def _add(self, title: str, values: Sequence[Value]) -> str:
        self._titles.append(printable(title))
        self._columns.append(values)
        letter = get_column_letter(len(self._columns))
        return f"{quote_sheetname(self.sheet)}!${letter}$2:${letter}${max(1, len(values)) + 1}"


class Scale(NamedTuple):
    """A scale is an axis from `low` to `high`. They are exponents if the axis is logarithmic."""

    axis: Axis
    low: float
    high: float
    step: float

    @classmethod
    def covering(cls, axis: Axis, values: Floats, step: float = 0.0) -> Scale:
        """Return a scale with round ends that holds the values."""
        finite = _linear(axis, values)
        finite = finite[np.isfinite(finite)]
        low, high = (float(finite.min()), float(finite.max())) if len(finite) else (0.0, 0.0)
        span = high - low or abs(high) or 1.0
        step = step or _round_step(span / MAX_STEPS)
        if axis.style in ("count", "log"):
            step = max(1, ceil(step))
        first, last = floor(round(low / step, _STEP_DECIMALS)), ceil(round(high / step, _STEP_DECIMALS))
        return cls(axis, first * step, max(last, first + 1) * step, step)

    @property
    def span(self) -> float:
        return self.high - self.low

    def fractions(self, values: Floats) -> Floats:
        """Return how far along the axis each value lies, from 0 to 1."""
        fractions = (_linear(self.axis, values) - self.low) / self.span
        return 1 - fractions if self.axis.falling else fractions


class LabelPlacer:
    """This finds for each label a side of its point where it covers no other point or label. Lengths are in pixels."""

    def __init__(self, width: float, height: float, points: Floats) -> None:
        self._frame = np.array([width, height])
        self._centres, self._halves = points, np.full(points.shape, _LABEL_GAP / 3)
        self.n_omitted = 0

    def side(self, text: str, at: Floats, preferred: Sequence[str] = ()) -> str:
        """Return the side for a label, or an empty string if there is no room."""
        half = np.array([_LABEL_CHARACTER_WIDTH * display_width(text), _LABEL_HEIGHT]) / 2
        for side in dict.fromkeys([*preferred, *_SIDES]):
            centre = at + np.array(_SIDES[side]) * (half + _LABEL_GAP)
            inside = (centre - half > -_OVERHANG).all() and (centre + half < self._frame + _OVERHANG).all()
            if inside and not (np.abs(self._centres - centre) < self._halves + half).all(axis=1).any():
                self._centres, self._halves = np.vstack([self._centres, centre]), np.vstack([self._halves, half])
                return side
        self.n_omitted += 1
        return ""


def concatenate(arrays: Iterable[Floats]) -> Floats:
    return np.concatenate([np.empty(0), *arrays])


def _linear(axis: Axis, values: Floats) -> Floats:
    return np.log10(np.where(values > 0, values, np.nan)) if axis.style == "log" else values


def _round_step(minimum: float) -> float:
    power = 10.0 ** floor(log10(minimum))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= minimum)
