"""A figure is laid out once, as marks on a canvas, and then painted as SVG or by matplotlib."""

from typing import Any, NamedTuple

from pcacli.errors import Notice
from pcacli.options import Display
from pcacli.report.parts import Chart, Report


class Picture(NamedTuple):
    """A drawn chart, with what its caption must add."""

    content: bytes
    width: float  # inches
    height: float
    remark: str = ""


def drawn(chart: Chart, format: str, display: Display, notices: list[Notice]) -> Picture:
    from pcacli.writers.figures import painting, svg
    from pcacli.writers.figures.drawing import draw

    drawing = draw(chart.plot())
    content = svg.file(drawing, str(chart.title)) if format == "svg" else painting.paint(drawing, format, notices)
    return Picture(content, drawing.width / 120, drawing.height / 120)


def pictures(report: Report, format: str, notices: list[Notice]) -> dict[str, Picture]:
    charts = [block for block in report.blocks() if isinstance(block, Chart)]
    return {chart.id: drawn(chart, format, report.display, notices) for chart in charts}


def picture(chart: Chart, format: str, display: Any, notices: Any = None, title: str = "") -> bytes:
    return drawn(chart, format, display, display if notices is None else notices).content
