"""PNG, SVG, PDF and TIFF: a report that is one figure."""

from pcacli.blocks import Chart, Report
from pcacli.writers.destination import Destination
from pcacli.writers.figures import picture


def write(report: Report, out: Destination) -> None:
    (chart,) = (block for block in report.blocks() if isinstance(block, Chart))
    out.stream.write(picture(chart, out.format, report.display, out.notices, report.display.title))
