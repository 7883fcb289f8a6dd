"""The parts of a figure around its data: its size, its ticks, its colour bar and its legend."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib import dates, ticker
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import XAxis, YAxis
from matplotlib.cm import ScalarMappable
from matplotlib.lines import Line2D

from pcacli.arrays import Floats
from pcacli.blocks.plots import DAYS_IN_A_YEAR, Axis, HeatMap, Plot
from pcacli.writers.figures.font_fallback import FontMetrics

# These lengths are in inches. At these widths, text stays legible when a figure is shrunk to a journal's column.
DEFAULT_WIDTH, MAX_WIDTH, MAX_HEIGHT = 5.0, 6.2, 8.0
MARGINS = 0.6  # This is the room for the ticks and the title of one axis.
TITLE_HEIGHT, LEGEND_ROW_HEIGHT, CATEGORY_HEIGHT, PANEL_HEIGHT = 0.3, 0.18, 0.165, 1.35
MAX_PLANE_HEIGHT = 3.7  # Word cannot float a figure, so a taller one leaves half a page empty before it.
MIN_CELL_WIDTH, MAX_CELL_WIDTH, HEADING_GAP = 0.37, 0.8, 0.09
SIDEBAR_WIDTH = 0.85  # This holds a colour bar or a legend.

# These lengths are in points.
MIN_FONT_SIZE = 5.5
COLOUR_BAR_WIDTH, MAX_COLOUR_BAR_LENGTH = 8.0, 150.0

# Names are shortened to these fractions of the axes' width.
MAX_CATEGORY_WIDTH, MAX_TOP_LEGEND_WIDTH, MAX_SIDE_LEGEND_WIDTH = 0.42, 0.7, 0.25

MANY_LABELS, MANY_ARROWS = 28, 12  # With more than these, a figure takes the full width.
MAX_TOP_LEGEND_ENTRIES = 8
LINE_HEIGHT = 1.12  # ems
SLANT_DEGREES = 45
TICK_STEPS = [1, 2, 5, 10]
DATE_FORMATS = {
    "formats": ["%Y", "%Y-%m", "%m-%d", "%H:%M", "%H:%M", "%H:%M:%S"],
    "zero_formats": ["", "%Y-%m", "%m-%d", "%m-%d", "%H:%M", "%H:%M"],
    "offset_formats": ["", "", "%Y", "%Y-%m-%d", "%Y-%m-%d", "%Y-%m-%d"],
}
_dates: Any = dates  # This module has no type annotations.


def default_size(plot: Plot | HeatMap, has_title: bool) -> tuple[float, float]:
    """Return the width and height in inches that suit the plot."""
    width, height = _heat_map_size(plot) if isinstance(plot, HeatMap) else _plot_size(plot)
    if has_title:
        height += TITLE_HEIGHT
    return round(min(width, MAX_WIDTH), 2), round(min(height, MAX_HEIGHT), 2)


def _longest_in_inches(names: Sequence[str]) -> float:
    return max(map(FontMetrics("medium").width, names)) / 72


def _heat_map_size(heat: HeatMap) -> tuple[float, float]:
    n_rows, n_columns = heat.values.shape
    names, headings = _longest_in_inches(heat.rows), _longest_in_inches(heat.columns)
    cell = max(MIN_CELL_WIDTH, min(MAX_CELL_WIDTH, 3.2 / n_columns))
    if names + SIDEBAR_WIDTH + n_columns * (headings + HEADING_GAP) <= MAX_WIDTH:
        cell = max(cell, headings + HEADING_GAP)  # Then the headings need not slant.
    # Names get a fraction of the whole width, so long names need a wide figure however few the columns are.
    width = max(names + SIDEBAR_WIDTH + n_columns * cell, 1.25 * names / MAX_CATEGORY_WIDTH)
    cell = (min(width, MAX_WIDTH) - min(names, 0.85 * MAX_CATEGORY_WIDTH * MAX_WIDTH) - SIDEBAR_WIDTH) / n_columns
    row_height = float(np.clip(3.6 / n_rows, CATEGORY_HEIGHT, min(0.3, max(cell, 0.1))))
    bottom_margin = 0.35 if headings < cell else 0.25 + 0.72 * min(headings, 1.5)
    return max(width, 3.4), max(1.2, n_rows * row_height) + bottom_margin


def _plot_size(plot: Plot) -> tuple[float, float]:
    legend_height = 0.0
    if _count_legend_entries(plot) and not _has_side_legend(plot):
        legend_height = LEGEND_ROW_HEIGHT * (2 if plot.legend else 1)
    if names := plot.y.categories:
        width = max(DEFAULT_WIDTH, 1.25 * _longest_in_inches(names) / MAX_CATEGORY_WIDTH)
        return width, max(1.0, CATEGORY_HEIGHT * len(names)) + MARGINS + legend_height
    if plot.below:
        return 5.6, PANEL_HEIGHT * (1 + len(plot.below)) + MARGINS + legend_height

    n_labels = sum(len(series.named) for series in plot.series)
    n_arrows = sum(len(series.named) for series in plot.series if series.kind == "arrows")
    is_crowded = _has_side_legend(plot) or n_labels > MANY_LABELS or n_arrows > MANY_ARROWS
    width = MAX_WIDTH if is_crowded else DEFAULT_WIDTH
    axes_width = width - MARGINS
    aspect = 0.72 if any(series.kind in ("points", "arrows") for series in plot.series) else 0.56
    if plot.equal:
        xy = np.concatenate([np.c_[series.x, series.y] for series in plot.series])
        x_range, y_range = np.nanmax(xy, axis=0, initial=0) - np.nanmin(xy, axis=0, initial=0)
        aspect = float(np.clip(y_range / (x_range or 1), 0.62, MAX_PLANE_HEIGHT / axes_width))
    if _has_side_legend(plot) or plot.scale:
        axes_width -= SIDEBAR_WIDTH
    return width, aspect * axes_width + MARGINS + legend_height


def points_per_pixel(ax: Axes) -> float:
    return 72 / ax.figure.dpi


def size_in_points(ax: Axes) -> tuple[float, float]:
    return ax.bbox.width * points_per_pixel(ax), ax.bbox.height * points_per_pixel(ax)


def to_axis_units(axis: Axis, values: Floats) -> Floats:
    """Convert dates to the days that matplotlib counts in. Other values stay as they are."""
    if axis.style != "date":
        return values
    return np.asarray(_dates.date2num(np.datetime64("2000-01-01")) + (values - 2000) * DAYS_IN_A_YEAR)


def set_up_axis(ax: Axes, mpl_axis: XAxis | YAxis, axis: Axis) -> None:
    is_x = isinstance(mpl_axis, XAxis)
    length = size_in_points(ax)[0 if is_x else 1]
    mpl_axis.set_label_text(FontMetrics(mpl.rcParams["axes.labelsize"]).shorten(axis.title, 1.05 * length))
    if axis.categories:
        set_category_ticks(ax, mpl_axis, axis.categories)
        limits = -0.6, len(axis.categories) - 0.4
        ax.set(**({"xlim": limits} if is_x else {"ylim": limits[::-1]}))
    elif axis.style == "date":
        locator = _dates.AutoDateLocator(minticks=3, maxticks=max(4, int(length / 42)))
        mpl_axis.set_major_locator(locator)
        mpl_axis.set_major_formatter(_dates.ConciseDateFormatter(locator, **DATE_FORMATS))
    elif axis.style == "log":
        ax.set(**{"xscale" if is_x else "yscale": "log"})
        mpl_axis.set_major_formatter(lambda value, _: f"{value:,.10g}")
        mpl_axis.set_minor_locator(ticker.NullLocator())
    else:
        is_count = axis.style == "count"
        spacing = 26 if is_count or not is_x else 40
        n_bins = int(np.clip(length / spacing, 4, 12))
        mpl_axis.set_major_locator(ticker.MaxNLocator(n_bins, steps=TICK_STEPS, integer=is_count))
        if axis.style == "percent":
            mpl_axis.set_major_formatter(lambda value, _: f"{100 * value:.4g}%".replace("-", "−"))
    if axis.falling:
        mpl_axis.set_inverted(True)


def add_log_subticks(ax: Axes) -> None:
    """Add ticks at 2 and 5 times each power of ten to a logarithmic axis that spans only a few powers."""
    for mpl_axis, max_ratio in ((ax.xaxis, 1000), (ax.yaxis, 100)):
        low, high = sorted(mpl_axis.get_view_interval())
        if mpl_axis.get_scale() == "log" and high < max_ratio * low:
            mpl_axis.set_major_locator(ticker.LogLocator(subs=(1, 2, 5)))


def units_per_point(ax: Axes) -> float:
    """Return the scale at which the data just fits, if both axes have the same scale."""
    width, height = size_in_points(ax)
    return max(ax.dataLim.width / width, ax.dataLim.height / height)


def set_equal_scales(ax: Axes) -> None:
    """Give both axes one scale and one tick step. The step is fixed, so that the layout cannot change the ticks."""
    ax.set_aspect("equal", adjustable="datalim")
    width = size_in_points(ax)[0]
    locator = ticker.MaxNLocator(int(np.clip(width / 30, 4, 10)), steps=TICK_STEPS)
    ticks = locator.tick_values(0, (units_per_point(ax) or 1.0) * width)
    for mpl_axis in (ax.xaxis, ax.yaxis):
        mpl_axis.set_major_locator(ticker.MultipleLocator(ticks[1] - ticks[0]))


def set_category_ticks(ax: Axes, mpl_axis: XAxis | YAxis, names: Sequence[str], shrink: float = 1.0) -> None:
    """Put the names at 0, 1, 2 and so on. Crowded names are made smaller, and then some are skipped.

    `shrink` is the fraction of its present length that the axis is expected to keep after the layout.
    """
    width, height = size_in_points(ax)
    is_x = isinstance(mpl_axis, XAxis)
    spacing = shrink * (width if is_x else height) / len(names)
    usual_size = FontMetrics(mpl.rcParams["xtick.labelsize" if is_x else "ytick.labelsize"]).size
    font = FontMetrics(max(MIN_FONT_SIZE, min(usual_size, spacing / LINE_HEIGHT)))
    step = math.ceil(0.95 * font.size / spacing)
    texts = [font.shorten(name, MAX_CATEGORY_WIDTH * width * (0.7 if is_x else 1)) for name in names[::step]]
    rotation: dict[str, Any] = {}
    if is_x and max(map(font.width, texts)) > spacing - 3:
        rotation = {"rotation": 90, "rotation_mode": "anchor", "ha": "right", "va": "center"}
        if spacing * math.sin(math.radians(SLANT_DEGREES)) > font.size:
            rotation |= {"rotation": SLANT_DEGREES, "va": "top"}
    mpl_axis.set_ticks(range(0, len(names), step), texts, fontsize=font.size, **rotation)
    mpl_axis.set_tick_params(length=0)


def add_colour_bar(ax: Axes, mappable: ScalarMappable, title: str, shrink: float = 1.0) -> None:
    width, height = size_in_points(ax)
    thickness, length = COLOUR_BAR_WIDTH / (shrink * width), min(1.0, MAX_COLOUR_BAR_LENGTH / height)
    cax = ax.inset_axes((1 + thickness, (1 - length) / 2, thickness, length))
    bar = ax.figure.colorbar(mappable, cax=cax, ticks=ticker.MaxNLocator(5, steps=TICK_STEPS))
    bar.set_label(FontMetrics(mpl.rcParams["axes.labelsize"]).shorten(title, height))
    bar.outline.set_visible(False)
    if bar.solids:
        bar.solids.set_edgecolor("face")


def _count_legend_entries(plot: Plot) -> int:
    names = {series.name for panel in (plot, *plot.below) for series in panel.series if series.name}
    return len(names) + len(plot.shapes)


def _has_side_legend(plot: Plot) -> bool:
    """A legend goes at the side if it is long or has two parts, unless a colour bar is already there."""
    n_entries = _count_legend_entries(plot)
    return not plot.scale and (n_entries > MAX_TOP_LEGEND_ENTRIES or 0 < len(plot.shapes) < n_entries)


def add_legend(ax: Axes, plot: Plot, series_handles: Mapping[str, Artist], shape_handles: Sequence[Artist]) -> float:
    """Add the legend, and return the height in points that it takes above the axes."""
    guides = {series.name for series in plot.series if series.kind == "guide"}
    entries = sorted(series_handles.items(), key=lambda entry: entry[0] in guides)
    title, shapes = plot.legend, list(zip(plot.shapes, shape_handles, strict=True))
    if shapes and entries:
        blank = Line2D([], [], linestyle="")
        entries += [("", blank), (plot.shape_title, blank), *shapes]
    elif shapes:
        title, entries = plot.shape_title, shapes
    if not entries:
        return 0.0

    rc, at_side = mpl.rcParams, _has_side_legend(plot)
    width, height = size_in_points(ax)
    font = FontMetrics(rc["legend.fontsize"])
    max_width = width * (MAX_SIDE_LEGEND_WIDTH if at_side else MAX_TOP_LEGEND_WIDTH)
    names = [font.shorten(name, max_width) for name, _ in entries]
    handles = [handle for _, handle in entries]
    only_markers = all(isinstance(handle, Line2D) and handle.get_linestyle() == "None" for handle in handles)
    handle_length = 1.0 if only_markers else rc["legend.handlelength"]
    row_height = font.size * (1.1 + rc["legend.labelspacing"])
    location: Any
    if at_side:
        n_columns = math.ceil(row_height * (len(names) + 1) / height)
        location, anchor = "upper left", (1.0, 1.0)
    else:
        padding = font.size * (handle_length + rc["legend.handletextpad"] + rc["legend.columnspacing"])
        n_columns = _count_legend_columns([font.width(name) + padding for name in names], width)
        location, anchor = ("lower right", (1.0, 1.0)) if plot.y.categories else ("lower center", (0.5, 1.0))
    ax.legend(
        handles,
        # Older releases of matplotlib drop a name that starts with an underscore.
        [f"\u200b{name}" if name.startswith("_") else name for name in names],
        title=font.shorten(title, max_width) or None,
        loc=location,
        bbox_to_anchor=anchor,
        ncols=n_columns,
        handlelength=handle_length,
        alignment="left" if at_side else "center",
    )
    return 0.0 if at_side else row_height * (math.ceil(len(names) / n_columns) + (1 if title else 0))


def _count_legend_columns(entry_widths: list[float], max_width: float) -> int:
    for n_rows in range(1, len(entry_widths)):
        n_columns = math.ceil(len(entry_widths) / n_rows)
        if sum(sorted(entry_widths)[-n_columns:]) <= max_width:
            return n_columns
    return 1
