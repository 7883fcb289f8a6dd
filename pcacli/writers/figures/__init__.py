"""Figures, drawn by matplotlib from their descriptions. Nothing heavy is imported until one is drawn."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from pcacli.blocks import Chart, Report
from pcacli.errors import Notice, notice
from pcacli.options import DisplayOptions
from pcacli.parallel import ahead
from pcacli.writers.figures import phrases as phrases

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from pcacli.writers.figures.rendering import Rendered


class Picture(NamedTuple):
    """A drawn chart, with its size in inches and what its caption must add."""

    content: bytes
    width: float
    height: float
    remark: str = ""


def drawn(chart: Chart, format: str, display: DisplayOptions, notices: list[Notice], title: str = "") -> Picture:
    """The chart as png, svg, pdf or tiff."""
    from pcacli.writers.figures.rendering import render

    return _saved(render(chart.plot, chart.id, format, display, notices, title))


def pictures(report: Report, format: str, notices: list[Notice]) -> dict[str, Picture]:
    """All of a document's charts, by id. Each is compressed on another core while the next is drawn."""
    if not (charts := {block.id: block for block in report.blocks() if isinstance(block, Chart)}):
        return {}
    from pcacli.writers.figures.rendering import render

    rendered = (render(chart.plot, key, format, report.display, notices, "") for key, chart in charts.items())
    return dict(zip(charts, ahead(_saved, rendered, 2), strict=True))


def _saved(rendered: Rendered) -> Picture:
    return Picture(rendered.file(), *rendered.size, rendered.remark)


def picture(chart: Chart, format: str, display: DisplayOptions, notices: list[Notice], title: str = "") -> bytes:
    """A file that stands alone. It has no caption, so what one would add becomes a notice."""
    found = drawn(chart, format, display, notices, title)
    _pass_on(chart, found.remark, notices)
    return found.content


def on_axes(chart: Chart, display: DisplayOptions, notices: list[Notice], ax: Axes | None = None) -> Axes:
    """Draw on these axes, or on a new figure of pyplot's. matplotlib's settings are left as they were."""
    from pcacli.writers.figures import rendering

    ax, remark = rendering.on_axes(chart.plot, display, notices, ax)
    _pass_on(chart, remark, notices)
    return ax


def _pass_on(chart: Chart, remark: str, notices: list[Notice]) -> None:
    if remark:
        notices.append(notice("figure-remark", figure=chart.title, remark=remark))
