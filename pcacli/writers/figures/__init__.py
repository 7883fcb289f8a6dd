"""A figure is laid out once, as marks on a canvas, and then painted as SVG or by matplotlib."""

from pcacli.errors import Notice
from pcacli.report.parts import Chart


def picture(chart: Chart, kind: str, notices: list[Notice]) -> bytes:
    """The chart as a png, svg or pdf file."""
    from pcacli.writers.figures import painting, svg
    from pcacli.writers.figures.drawing import draw

    drawing = draw(chart.plot())
    return svg.file(drawing, str(chart.title)) if kind == "svg" else painting.paint(drawing, kind, notices)
