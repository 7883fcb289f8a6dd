"""Charts as PNG, SVG, PDF or TIFF, drawn by matplotlib. It is slow to import, so only drawing imports it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from pcacli.blocks import Chart, Report
from pcacli.blocks.plots import Picture as Picture
from pcacli.blocks.plots import Plot
from pcacli.errors import Notice, notice
from pcacli.i18n import language
from pcacli.options import DisplayOptions
from pcacli.writers import Destination, figure_worker
from pcacli.writers.figures import phrases as phrases

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def write(report: Report, out: Destination) -> None:
    """Write a report that is a single chart as a picture file."""
    (chart,) = report.charts().values()
    picture = render_chart(chart, out.format, report.display, out.notices, report.display.title)
    _add_remark_notice(chart, picture.remark, out.notices)
    out.stream.write(picture.content)


def render_chart(chart: Chart, format: str, display: DisplayOptions, notices: list[Notice], title: str = "") -> Picture:
    """Render one chart."""
    from pcacli.writers.figures.rendering import render

    return render(chart, format, display, notices, title)


def render_charts(
    charts: Sequence[Chart], format: str, display: DisplayOptions, notices: list[Notice]
) -> dict[str, Picture]:
    """Render several charts, and return their pictures by id."""
    worker = figure_worker.current
    if not (worker and charts):
        return {chart.id: render_chart(chart, format, display, notices) for chart in charts}

    from concurrent.futures import ThreadPoolExecutor

    # The worker draws from the last chart backward, and this process from the first forward, until they meet.
    charts = [cache_plot(chart) for chart in charts]
    futures, pictures = {}, {}
    with ThreadPoolExecutor(1) as queue:
        for chart in reversed(charts):
            plot = chart.plot()
            if isinstance(plot, Plot):
                plot = plot._replace(planes=())  # They refer to the whole analysis.
            futures[chart.id] = queue.submit(worker.render, chart.id, plot, format, display, language())
        figure_worker.skip_matplotlib_docstrings()
        from pcacli.writers.figures.rendering import render

        for chart in charts:
            future = futures[chart.id]
            picture = None if future.cancel() else future.result()
            pictures[chart.id] = picture or render(chart, format, display, notices)
    return pictures


def cache_plot(chart: Chart) -> Chart:
    """Return the chart with a plot that is built only once in each language."""
    build = cache(lambda _language: chart.plot())
    return chart._replace(plot=lambda: build(language()))


def render_report_charts(report: Report, format: str, notices: list[Notice]) -> dict[str, Picture]:
    """Render all the charts of a report, and return their pictures by id."""
    return render_charts(list(report.charts().values()), format, report.display, notices)


def draw_on_axes(chart: Chart, display: DisplayOptions, notices: list[Notice], ax: Axes | None = None) -> Axes:
    """Draw on these axes, or on a new pyplot figure. This leaves matplotlib's settings as they were."""
    from pcacli.writers.figures.rendering import render_on_axes

    ax, remark = render_on_axes(chart, display, notices, ax)
    _add_remark_notice(chart, remark, notices)
    return ax


def _add_remark_notice(chart: Chart, remark: str, notices: list[Notice]) -> None:
    """A figure that stands alone has no caption, so its remark becomes a notice."""
    if remark:
        notices.append(notice("figure-remark", figure=chart.title, remark=remark))
