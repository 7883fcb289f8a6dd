"""A plot's legend: in rows above it where that is short, and otherwise in columns beside it."""

import math
from collections.abc import Mapping
from typing import Any

import matplotlib as mpl
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from pcacli.blocks.plots import NEUTRAL, Plot
from pcacli.writers.figures.axes import extent
from pcacli.writers.figures.fonts import Ruler
from pcacli.writers.figures.marks import ink, key_marker

MOST_ABOVE = 8  # entries
_NAME_SHARE_ABOVE, _NAME_SHARE_BESIDE = 0.7, 0.25  # of the axes' width
_POINT_HANDLE = 1.0  # ems


def entries(plot: Plot) -> int:
    names = {series.name for panel in (plot, *plot.below) for series in panel.series if series.name}
    return len(names) + len(plot.shapes)


def is_beside(plot: Plot) -> bool:
    """A colour bar has that place."""
    return not plot.scale and (entries(plot) > MOST_ABOVE or 0 < len(plot.shapes) < entries(plot))


def add(ax: Axes, plot: Plot, keys: Mapping[str, Artist]) -> float:
    """Gives the height in points that the legend takes above the axes."""
    title, listed = plot.legend, list(keys.items())
    shapes = [
        (name, key_marker(place, ink(NEUTRAL), may_be_open=not plot.scale)) for place, name in enumerate(plot.shapes)
    ]
    if shapes and listed:
        blank = Line2D([], [], linestyle="")
        listed += [("", blank), (plot.shape_title, blank), *shapes]
    elif shapes:
        title, listed = plot.shape_title, [*shapes]
    if not listed:
        return 0.0

    rc, (width, height), beside = mpl.rcParams, extent(ax), is_beside(plot)
    ruler = Ruler(rc["legend.fontsize"])
    room = width * (_NAME_SHARE_BESIDE if beside else _NAME_SHARE_ABOVE)
    names, handles = [ruler.fitted(name, room) for name, _ in listed], [handle for _, handle in listed]
    only_points = all(isinstance(each, Line2D) and each.get_linestyle() == "None" for each in handles)
    handle = _POINT_HANDLE if only_points else rc["legend.handlelength"]
    row = ruler.size * (1.1 + rc["legend.labelspacing"])
    location: Any
    if beside:
        columns, location, anchor = math.ceil(row * (len(names) + 1) / height), "upper left", (1.0, 1.0)
    else:
        frills = ruler.size * (handle + rc["legend.handletextpad"] + rc["legend.columnspacing"])
        columns = _columns_that_fit([ruler.width(name) + frills for name in names], width)
        location, anchor = ("lower right", (1.0, 1.0)) if plot.y.categories else ("lower center", (0.5, 1.0))
    ax.legend(
        handles,
        [f"\u200b{name}" if name.startswith("_") else name for name in names],  # or older matplotlibs drop it
        title=ruler.fitted(title, room) or None,
        loc=location,
        bbox_to_anchor=anchor,
        ncols=columns,
        handlelength=handle,
        alignment="left" if beside else "center",
    )
    return 0.0 if beside else row * (math.ceil(len(names) / columns) + (1 if title else 0))


def _columns_that_fit(widths: list[float], room: float) -> int:
    for rows in range(1, len(widths)):
        columns = math.ceil(len(widths) / rows)
        if sum(sorted(widths)[-columns:]) <= room:
            return columns
    return 1
