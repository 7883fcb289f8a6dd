"""Charts as PNG, SVG, PDF or TIFF, drawn by matplotlib. It is slow to import, so only drawing imports it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pcacli.blocks import Chart, Report
from pcacli.blocks.plots import Picture as Picture
from pcacli.errors import Notice, notice
from pcacli.options import DisplayOptions
from pcacli.writers.destination import Destination
from pcacli.writers.figures import phrases as phrases

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def write(report: Report, out: Destination) -> None:
    """Write a report that is a single chart as a picture file."""
    (chart,) = get_charts(report)
    picture = drawn(chart, out.format, report.display, out.notices, report.display.title)
    _add_remark_notice(chart, picture.remark, out.notices)
    out.stream.write(picture.content)


def get_charts(report: Report) -> list[Chart]:
    return list({block.id: block for block in report.blocks() if isinstance(block, Chart)}.values())


def drawn(chart: Chart, format: str, display: DisplayOptions, notices: list[Notice], title: str = "") -> Picture:
    """Render one chart."""
    from pcacli.writers.figures.rendering import render

    return render(chart, format, display, notices, title)


def render_charts(
    charts: Sequence[Chart], format: str, display: DisplayOptions, notices: list[Notice]
) -> dict[str, Picture]:
    """Render several charts, and return their pictures by id."""
    return {chart.id: drawn(chart, format, display, notices) for chart in charts}


def pictures(report: Report, format: str, notices: list[Notice]) -> dict[str, Picture]:
    """Render all the charts of a report, and return their pictures by id."""
    return render_charts(get_charts(report), format, report.display, notices)


def on_axes(chart: Chart, display: DisplayOptions, notices: list[Notice], ax: Axes | None = None) -> Axes:
    """Draw on these axes, or on a new pyplot figure. This leaves matplotlib's settings as they were."""
    from pcacli.writers.figures.rendering import render_on_axes

    ax, remark = render_on_axes(chart, display, notices, ax)
    _add_remark_notice(chart, remark, notices)
    return ax


def _add_remark_notice(chart: Chart, remark: str, notices: list[Notice]) -> None:
    """A figure that stands alone has no caption, so its remark becomes a notice."""
    if remark:
        notices.append(notice("figure-remark", figure=chart.title, remark=remark))
