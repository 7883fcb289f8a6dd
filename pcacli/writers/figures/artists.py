"""Drawing each kind of series, and heat maps, with matplotlib's artists."""

from collections import defaultdict
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import PolyCollection
from matplotlib.colors import ListedColormap, Normalize, to_rgba
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch, Patch, Polygon
from matplotlib.text import Text

from pcacli.blocks.plots import FAINT, NEUTRAL, HeatMap, Plot, Series
from pcacli.writers.figures import plot_layout
from pcacli.writers.figures.font_fallback import FontMetrics
from pcacli.writers.figures.palette import DASHES, GREYS, INK, MARKERS

N_SHADES = 41  # With so few, a colour bar stays a vector. The number is odd, so that the middle has its own shade.
MAX_VECTOR_MARKS = 1500  # More marks go into an SVG or a PDF as one image.
MAX_MARKERS_ON_LINE = 32
MAX_DASHED_LINE_POINTS = 400  # On a longer line, dashes would look like noise.
MAX_FULL_SIZE_POINTS = 120  # More points are drawn smaller and paler.
MIN_MARKER_SCALE, LEGEND_MARKER_SCALE = 0.45, 1.15
MARKER_SCALES = {"^": 1.12, "v": 1.12, "s": 0.9, "D": 0.82, "P": 1.2, "X": 1.2}  # These make all look equally large.
HOLLOW_MARKERS = ("s", "v")  # Small filled shapes look alike in grey, so some are hollow.
ARROW_COLOUR, EMPTY_CELL_COLOUR = "#8c2d04", "#e4e7eb"
Z_BACKGROUND, Z_LINES, Z_POINTS, Z_ARROWS = 1.5, 2.0, 3.0, 4.0

# As fractions of a heat map's range, a dark cell needs white text, and a pale cell needs no minus sign.
DARK_CELL, PALE_CELL = 0.62, 0.1
MAX_DASH_LENGTH, COLOUR_BAR_MARGIN = 4.0, 58.0  # points


def _get_colour(index: int) -> Any:
    """Look the colour up in the current settings, where a style sheet may have replaced the palette."""
    colours = mpl.rcParams["axes.prop_cycle"].by_key().get("color", [INK])
    return GREYS[index] if index < 0 else colours[index % len(colours)]


def _marker_style(index: int, colour: Any, scale: float = 1.0, allow_hollow: bool = True) -> dict[str, Any]:
    marker = MARKERS[max(index, 0) % len(MARKERS)]
    size = scale * mpl.rcParams["lines.markersize"] * MARKER_SCALES.get(marker, 1)
    style = {"marker": marker, "markersize": size, "color": colour, "markeredgewidth": 0}
    if allow_hollow and marker in HOLLOW_MARKERS:
        style |= {"markerfacecolor": "none", "markeredgewidth": 0.9 * scale}
    return style


def _legend_marker(index: int, colour: Any, allow_hollow: bool = True) -> Line2D:
    return Line2D([], [], linestyle="", **_marker_style(index, colour, LEGEND_MARKER_SCALE, allow_hollow))


def shape_handles(plot: Plot) -> list[Line2D]:
    """Return a legend handle for each shape of point."""
    return [_legend_marker(index, GREYS[NEUTRAL], allow_hollow=not plot.scale) for index in range(len(plot.shapes))]


class SeriesPainter:
    """Draws the series of one panel."""

    def __init__(self, plot: Plot) -> None:
        points = [series for series in plot.series if series.kind == "points"]
        self._n_points = sum(len(series.x) for series in points)
        self._is_grouped = sum(series.colour >= 0 for series in points) > 1
        self._guide_names = list(dict.fromkeys(series.name for series in plot.series if series.kind == "guide"))
        self._bar_ends: dict[tuple[float, bool], float] = defaultdict(float)  # by position and sign, for stacking
        self.colour_scale = None
        if shades := [series.shades for series in plot.series if series.shades is not None]:
            values = np.concatenate(shades)
            cmap = ListedColormap(mpl.colormaps[mpl.rcParams["image.cmap"]](np.linspace(0.85, 0, N_SHADES)))
            self.colour_scale = ScalarMappable(Normalize(values.min(), values.max()), cmap)

    def colour(self, series: Series) -> Any:
        if series.kind == "arrows" and series.colour == NEUTRAL:
            return INK if self._is_grouped or self.colour_scale else ARROW_COLOUR
        return _get_colour(series.colour)

    def draw(self, ax: Axes, series: Series) -> Artist | None:
        """Draw the series, and return its legend handle."""
        colour = self.colour(series)
        match series.kind:
            case "points":
                return self._draw_points(ax, series, colour)
            case "line":
                return _draw_line(ax, series, colour)
            case "path":
                return ax.plot(series.x, series.y, color=colour, linewidth=0.9, zorder=Z_LINES)[0]
            case "guide":
                return self._draw_guide(ax, series, colour)
            case "outline":
                return _draw_outline(ax, series, colour)
            case "columns" | "bars":
                return self._draw_bars(ax, series, colour)
            case "arrows":
                return _draw_arrows(ax, series, colour)
        return None

    def _draw_points(self, ax: Axes, series: Series, colour: Any) -> Artist:
        scale = max(MIN_MARKER_SCALE, min(1.0, (MAX_FULL_SIZE_POINTS / max(self._n_points, 1)) ** 0.2))
        shapes = np.full(len(series.x), series.colour) if series.shapes is None else series.shapes
        common: dict[str, Any] = {"zorder": Z_POINTS, "rasterized": self._n_points > MAX_VECTOR_MARKS}
        for shape in np.unique(shapes).tolist():
            mask = shapes == shape
            x, y = series.x[mask], series.y[mask]
            style = _marker_style(shape, to_rgba(colour, min(1.0, 0.1 + scale)), scale, not self.colour_scale)
            if self.colour_scale and series.shades is not None:
                colours = self.colour_scale.to_rgba(series.shades[mask])
                ax.scatter(x, y, style["markersize"] ** 2, colours, marker=style["marker"], linewidths=0, **common)
            else:
                ax.plot(x, y, linestyle="", **style, **common)
        return _legend_marker(series.colour if series.shapes is None else 0, colour)

    def _draw_guide(self, ax: Axes, series: Series, colour: Any) -> Artist:
        """A horizontal or vertical guide runs from edge to edge."""
        dashes = DASHES[1 + self._guide_names.index(series.name) % (len(DASHES) - 1)]
        style: dict[str, Any] = {"color": colour, "linewidth": 0.9, "linestyle": dashes, "zorder": Z_ARROWS}
        ax.update_datalim(np.c_[series.x, series.y])
        if np.ptp(series.y) == 0:
            return ax.axhline(series.y[0], **style)
        if np.ptp(series.x) == 0:
            return ax.axvline(series.x[0], **style)
        return ax.plot(series.x, series.y, **style)[0]

    def _draw_bars(self, ax: Axes, series: Series, colour: Any) -> Artist:
        is_vertical = series.kind == "columns"
        positions, lengths = (series.x, series.y) if is_vertical else (series.y, series.x)
        boxes = []
        for position, length in zip(positions.tolist(), lengths.tolist(), strict=True):
            start = self._bar_ends[position, length < 0]
            end = self._bar_ends[position, length < 0] = start + length
            low, high = position - series.width / 2, position + series.width / 2
            boxes.append([(start, low), (end, low), (end, high), (start, high)])
        corners = np.array(boxes).reshape(-1, 4, 2)
        if is_vertical:
            corners = corners[:, :, ::-1]
        style: dict[str, Any] = {"facecolor": colour, "edgecolor": "white", "linewidth": 0.3}
        bars = PolyCollection(list(corners), zorder=Z_LINES, **style)
        (bars.sticky_edges.y if is_vertical else bars.sticky_edges.x).append(0)
        ax.add_collection(bars, autolim=False)
        ax.update_datalim(corners.reshape(-1, 2))
        return Patch(**style)


def _draw_line(ax: Axes, series: Series, colour: Any) -> Artist:
    style: dict[str, Any] = {"color": colour, "zorder": Z_LINES}
    if series.colour == FAINT:
        style |= {"linewidth": 0.6, "zorder": Z_BACKGROUND}
    elif len(series.x) > MAX_DASHED_LINE_POINTS:
        style["linewidth"] = 0.7
    elif len(series.x) <= MAX_MARKERS_ON_LINE:
        style |= _marker_style(series.colour, colour)
    elif series.name:
        style["linestyle"] = DASHES[max(series.colour, 0) % len(DASHES)]
    return ax.plot(series.x, series.y, **style)[0]


def _draw_outline(ax: Axes, series: Series, colour: Any) -> Artist:
    style: dict[str, Any] = {"facecolor": to_rgba(colour, 0.08), "edgecolor": to_rgba(colour, 0.6), "linewidth": 0.7}
    corners = np.c_[series.x, series.y]
    ax.add_artist(Polygon(corners, zorder=Z_BACKGROUND, **style))
    ax.update_datalim(corners)
    return Patch(**style)


def _draw_arrows(ax: Axes, series: Series, colour: Any) -> Artist:
    style: dict[str, Any] = {"color": colour, "linewidth": 0.8}
    if series.dashed:
        style["linestyle"] = DASHES[-1]
    head: dict[str, Any] = {"arrowstyle": "-|>", "mutation_scale": 7, "shrinkA": 0, "shrinkB": 0}
    tips = np.c_[series.x, series.y]
    for x, y in tips[tips.any(axis=1)].tolist():
        ax.add_artist(FancyArrowPatch((0, 0), (x, y), zorder=Z_ARROWS, in_layout=False, **head, **style))
    ax.update_datalim(np.r_[tips, [[0, 0]]])
    return Line2D([], [], **style)


def draw_heat_map(ax: Axes, heat: HeatMap) -> None:
    n_rows, n_columns = heat.values.shape
    cmap = ListedColormap(mpl.colormaps["RdBu"](np.linspace(0.05, 0.95, N_SHADES)))
    mesh = ax.pcolormesh(
        np.arange(n_columns + 1) - 0.5,
        np.arange(n_rows + 1) - 0.5,
        heat.values,
        cmap=cmap.with_extremes(bad=EMPTY_CELL_COLOUR),
        norm=Normalize(-heat.reach, heat.reach),
        edgecolors="white",
        linewidth=0.4 if max(n_rows, n_columns) < 40 else 0,
        rasterized=heat.values.size > MAX_VECTOR_MARKS,
    )
    ax.invert_yaxis()
    ax.grid(False)
    ax.spines[:].set_visible(False)
    # The layout will narrow the axes to make room for the names and the colour bar. For now, the figure is 1.16 times
    # as wide as the axes.
    width = plot_layout.size_in_points(ax)[0]
    names_width = max(map(FontMetrics(mpl.rcParams["ytick.labelsize"]).width, heat.rows))
    margins = min(names_width, plot_layout.MAX_CATEGORY_WIDTH * width) + COLOUR_BAR_MARGIN
    shrink = max(0.2, 1.16 - margins / width)
    plot_layout.set_category_ticks(ax, ax.yaxis, heat.rows)
    plot_layout.set_category_ticks(ax, ax.xaxis, heat.columns, shrink)
    plot_layout.add_colour_bar(ax, mesh, heat.scale, shrink)


def annotate_heat_map(ax: Axes, heat: HeatMap) -> bool:
    """Print the values in the cells, and return whether dashes had to stand in for them.

    If the numbers do not fit, negative cells get a dash, so that they can still be told apart in grey.
    """
    width, height = plot_layout.size_in_points(ax)
    decimals = 2 if heat.reach < 10 else 1 if heat.reach < 100 else 0
    font = FontMetrics(mpl.rcParams["font.size"])
    widest = font.width(f"−{heat.reach:.{decimals}f}") + 0.3 * font.size
    size = min(font.size * min(0.95, width / len(heat.columns) / widest), 0.85 * height / len(heat.rows))
    colours = np.where(np.abs(heat.values) > DARK_CELL * heat.reach, "white", INK)
    if size < plot_layout.MIN_FONT_SIZE:
        rows, columns = np.nonzero(heat.values < -PALE_CELL * heat.reach)
        length = min(MAX_DASH_LENGTH, 0.45 * width / len(heat.columns))
        ax.scatter(columns, rows, length**2, colours[rows, columns].tolist() or INK, marker="_", linewidths=0.7)
        return len(rows) > 0
    for (row, column), value in np.ndenumerate(heat.values):
        if np.isfinite(value):
            text, colour = f"{value:z.{decimals}f}".replace("-", "−"), str(colours[row, column])
            ax.add_artist(Text(column, row, text, size=size, color=colour, ha="center", va="center_baseline"))
    return False
