"""Figures, drawn by matplotlib from their descriptions. Nothing heavy is imported until one is drawn."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from pcacli.errors import Notice, notice
from pcacli.options import Display
from pcacli.report.parts import Chart, Report

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Picture(NamedTuple):
    """A drawn chart, with its size in inches and what its caption must add."""

    content: bytes
    width: float
    height: float
    remark: str = ""


def drawn(chart: Chart, format: str, display: Display, notices: list[Notice], title: str = "") -> Picture:
    """The chart as png, svg, pdf or tiff."""
    from pcacli.writers.figures.rendering import render

    content, size, remark, _ = render(chart.plot, chart.id, format, display, notices, title)
    return Picture(content, *size, remark)


def pictures(report: Report, format: str, notices: list[Notice]) -> dict[str, Picture]:
    """All of a document's charts, by id."""
    charts = [block for block in report.blocks() if isinstance(block, Chart)]
    return {chart.id: drawn(chart, format, report.display, notices) for chart in charts}


def picture(chart: Chart, format: str, display: Display, notices: list[Notice], title: str = "") -> bytes:
    """A file that stands alone. It has no caption, so what one would add becomes a notice."""
    found = drawn(chart, format, display, notices, title)
    _pass_on(chart, found.remark, notices)
    return found.content


def on_axes(chart: Chart, display: Display, notices: list[Notice], ax: Axes | None = None) -> Axes:
    """Draw on these axes, or on a new figure of pyplot's. matplotlib's settings are left as they were."""
    from pcacli.writers.figures import rendering

    ax, remark = rendering.on_axes(chart.plot, display, notices, ax)
    _pass_on(chart, remark, notices)
    return ax


def _pass_on(chart: Chart, remark: str, notices: list[Notice]) -> None:
    if remark:
        notices.append(notice("figure-remark", figure=chart.title, remark=remark))
