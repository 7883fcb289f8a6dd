"""The parts of a chart as openpyxl's objects.

Where a file is silent, Excel rounds corners, smooths lines, varies colours, hides axes and lays titles over the plot.
So each of those is refused outright.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeVar

from openpyxl.chart import BarChart, LineChart, ScatterChart
from openpyxl.chart.axis import NumericAxis, Scaling, TextAxis
from openpyxl.chart.chartspace import ChartContainer, ChartSpace
from openpyxl.chart.data_source import NumFmt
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

from pcacli.blocks.plots import FAINT, Axis, Series
from pcacli.i18n import printable
from pcacli.writers.figures.palette import colour
from pcacli.writers.xlsx.internals import PointLabel, WholeChart
from pcacli.writers.xlsx.scales import LABEL_POINTS, Scale

Layer = BarChart | LineChart | ScatterChart  # series of one kind on one pair of axes
Edge = Literal["b", "l", "r", "t"]
AnyAxis = TypeVar("AnyAxis", NumericAxis, TextAxis)

MOST_MARKED = 60  # points, past which a line has no markers and a cloud has small ones
MAX_TEXT_LENGTH = 255  # Excel allows no longer name for a series.
_TITLE_POINTS = 11
_AXIS_COLOUR, _FRAME_COLOUR, _PAPER = "#B0B6BD", "#D5DAE0", "#FFFFFF"
_MARKERS: Sequence[Literal["circle", "triangle", "square", "diamond"]] = ("circle", "triangle", "square", "diamond")
_POSITIONS = {"right": "r", "left": "l", "above": "t", "below": "b"}
_EMU_A_POINT, _UPRIGHT = 12_700, -90 * 60_000  # DrawingML's units of length and angle
_ONLY_THE_VALUE: dict[str, Any] = {
    "showVal": True,
    **dict.fromkeys(("showLegendKey", "showCatName", "showSerName", "showPercent", "showBubbleSize"), False),
}


def chart(layers: Sequence[Layer], title: str, names: Sequence[str], place: ManualLayout | None = None) -> WholeChart:
    """`names` are the legend's, of each series in turn. A plot area that is given its `place` is framed."""
    counted = 0
    for layer in layers:
        layer.varyColors, layer.idx_base = False, counted
        counted += len(layer.ser)
    area = PlotArea(layout=Layout(place), spPr=_shape(_line(_AXIS_COLOUR)) if place else None, _charts=layers)
    heading = _title(title, CharacterProperties(sz=100 * _TITLE_POINTS, b=True))
    content = ChartContainer(heading, autoTitleDeleted=not heading, plotArea=area, legend=_legend(names))
    return WholeChart(ChartSpace(chart=content, roundedCorners=False, spPr=_shape(_line(_FRAME_COLOUR), _PAPER)))


def series(given: Series, name: str) -> XYSeries:
    """With its look, and as yet no values. Any kind of chart takes it, and writes the parts that suit that kind."""
    ink = colour(given.colour)
    made = XYSeries(tx=SeriesLabel(v=_shortened(name)) if name else None, smooth=False, invertIfNegative=False)
    if given.kind in ("columns", "bars"):
        made.spPr = _shape(LineProperties(noFill=True), ink)
        return made
    stands_out = given.kind == "line" and given.colour != FAINT
    if given.kind in ("points", "arrows", "captions"):
        made.spPr = _shape(LineProperties(noFill=True))
    else:
        made.spPr = _shape(_line(ink, 1.5 if stands_out else 1, is_dashed=given.kind == "guide"))
    if given.kind in ("points", "arrows") or (stands_out and len(given.x) <= MOST_MARKED):
        size = 3 if given.kind == "arrows" or len(given.x) > MOST_MARKED else 5
        made.marker = Marker(_MARKERS[max(0, given.colour) % len(_MARKERS)], size, _shape(_line(ink), ink))
    else:
        made.marker = Marker("none")
    return made


def point_labels(placed: Mapping[int, tuple[str, str]], count: int, ink: str) -> DataLabelList:
    """Given the text and the side of each of the `count` points that has a label."""
    font = CharacterProperties(sz=100 * LABEL_POINTS, solidFill=_digits(ink))
    labels = [PointLabel(place) for place in range(count)]
    for place, (text, side) in placed.items():
        labels[place] = PointLabel(place, _text(text, font), dLblPos=_POSITIONS[side], **_ONLY_THE_VALUE)
    usual = RichText(p=[Paragraph(ParagraphProperties(defRPr=font), r=[])])
    return DataLabelList(labels, txPr=usual, **_ONLY_THE_VALUE)


def text_axis(given: Axis, edge: Edge) -> TextAxis:
    made = _dressed(TextAxis(lblAlgn="ctr", auto=False, noMultiLvlLbl=True), given, edge)
    made.numFmt = NumFmt("General", sourceLinked=True)
    return made


def value_axis(given: Axis, edge: Edge) -> NumericAxis:
    """Over a range of Excel's choosing."""
    made = _dressed(NumericAxis(crossBetween="between"), given, edge)
    made.numFmt = NumFmt("0%" if given.style == "percent" else "General", sourceLinked=False)
    return made


def scaled_axis(scale: Scale, edge: Edge) -> NumericAxis:
    made = value_axis(scale.axis, edge)
    made.crossBetween = "midCat"
    if scale.axis.style == "log":
        made.scaling = Scaling(logBase=10, min=10.0**scale.low, max=10.0**scale.high)
    else:
        made.scaling = Scaling(orientation="maxMin" if scale.axis.falling else "minMax", min=scale.low, max=scale.high)
        made.majorUnit = scale.step
    return made


def set_axes(layer: Layer, x: Any, y: NumericAxis, pair: int = 0) -> None:
    """Layers with the same number of `pair` share their axes."""
    x.axId = y.crossAx = 2 * pair + 1
    y.axId = x.crossAx = 2 * pair + 2
    layer.x_axis, layer.y_axis = x, y


def _dressed(axis: AnyAxis, given: Axis, edge: Edge) -> AnyAxis:
    axis.title = _title(given.title, CharacterProperties(b=False), is_upright=edge in ("l", "r"))
    axis.delete, axis.axPos, axis.crosses, axis.tickLblPos = False, edge, "autoZero", "low"
    axis.majorGridlines, axis.spPr = None, _shape(_line(_AXIS_COLOUR))
    return axis


def _legend(names: Sequence[str]) -> Legend | None:
    """It gives each name once."""
    if not any(names):
        return None
    hidden = [LegendEntry(place, delete=True) for place, name in enumerate(names) if not name or name in names[:place]]
    return Legend("b", hidden, overlay=False)


def _title(text: str, font: CharacterProperties, is_upright: bool = False) -> Title | None:
    body = RichTextProperties(rot=_UPRIGHT, vert="horz") if is_upright else None
    return Title(_text(text, font, body), overlay=False) if text else None


def _text(text: str, font: CharacterProperties, body: RichTextProperties | None = None) -> Text:
    paragraph = Paragraph(ParagraphProperties(defRPr=font), r=[RegularTextRun(font, _shortened(text))])
    return Text(rich=RichText(body, p=[paragraph]))


def _shortened(text: str) -> str:
    """Cut a name to Excel's limit, which counts UTF-16 units."""
    units = printable(text).encode("utf-16-le")
    if len(units) <= 2 * MAX_TEXT_LENGTH:
        return printable(text)
    return units[: 2 * (MAX_TEXT_LENGTH - 1)].decode("utf-16-le", "ignore") + "…"


def _line(ink: str, points: float | None = None, is_dashed: bool = False) -> LineProperties:
    width = round(points * _EMU_A_POINT) if points else None
    return LineProperties(w=width, solidFill=_digits(ink), prstDash="dash" if is_dashed else "solid")


def _shape(outline: LineProperties, fill: str = "") -> GraphicalProperties:
    return GraphicalProperties(solidFill=_digits(fill) or None, ln=outline)


def _digits(ink: str) -> str:
    return ink.removeprefix("#").upper()
