"""Drawing each kind of series with matplotlib's own artists."""

from collections import defaultdict
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import ListedColormap, Normalize, to_rgba
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch, Patch, Polygon

from pcacli.blocks.plots import FAINT, NEUTRAL, Plot, Series
from pcacli.writers.figures.palette import DASHES, GREYS, INK, MARKERS

SHADES = 41  # few enough for a colour bar to stay a vector, and odd so that the middle has its own
MOST_VECTOR_MARKS = 1500  # more go into an SVG or a PDF as one image
_MOST_MARKED_ON_A_LINE = 32
_LONG_LINE = 400  # points, through which dashes would be noise
_FULL_SIZE_POINTS = 120  # more than these are drawn smaller, and paler
_SMALLEST_SCALE = 0.45
_ARROW_AMONG_POINTS = "#8c2d04"
# Markers of one nominal size look alike in weight at these.
_WEIGHTS = {"^": 1.12, "v": 1.12, "s": 0.9, "D": 0.82, "P": 1.2, "X": 1.2}
_OPEN = ("s", "v")
_KEY_SCALE = 1.15
_BACK, _LINES, _POINTS, _ARROWS = 1.5, 2.0, 3.0, 4.0


def ink(place: int) -> Any:
    """A style sheet's colours replace the palette."""
    colours = mpl.rcParams["axes.prop_cycle"].by_key().get("color", [INK])
    return GREYS[place] if place < 0 else colours[place % len(colours)]


def marker(place: int) -> str:
    return MARKERS[max(place, 0) % len(MARKERS)]


def _mark(place: int, colour: Any, scale: float = 1.0, may_be_open: bool = True) -> dict[str, Any]:
    """The style of the marker at this place. Small, filled shapes look alike in grey, so some are open."""
    shape = marker(place)
    style = {"marker": shape, "markersize": scale * mpl.rcParams["lines.markersize"] * _WEIGHTS.get(shape, 1)}
    if may_be_open and shape in _OPEN:
        return style | {"color": colour, "markerfacecolor": "none", "markeredgewidth": 0.9 * scale}
    return style | {"color": colour, "markeredgewidth": 0}


def key_marker(place: int, colour: Any, may_be_open: bool = True) -> Line2D:
    return Line2D([], [], linestyle="", **_mark(place, colour, _KEY_SCALE, may_be_open))


class Painter:
    """Draws the series of one panel. Each method gives the artist that stands for its series in a legend."""

    def __init__(self, plot: Plot) -> None:
        self._points = sum(len(each.x) for each in plot.series if each.kind == "points")
        self._stacks: dict[tuple[float, bool], float] = defaultdict(float)
        self._is_grouped = sum(each.kind == "points" and each.colour >= 0 for each in plot.series) > 1
        self._guides = list(dict.fromkeys(each.name for each in plot.series if each.kind == "guide"))
        shaded = [each.shades for each in plot.series if each.shades is not None]
        self.scale = None
        if shaded:
            values = np.concatenate(shaded)
            colours = ListedColormap(mpl.colormaps[mpl.rcParams["image.cmap"]](np.linspace(0.85, 0, SHADES)))
            self.scale = mpl.cm.ScalarMappable(Normalize(values.min(), values.max()), colours)

    def colour(self, series: Series) -> Any:
        if series.kind == "arrows" and series.colour == NEUTRAL:
            return INK if self._is_grouped or self.scale else _ARROW_AMONG_POINTS
        return ink(series.colour)

    def draw(self, ax: Axes, series: Series) -> Artist | None:
        match series.kind:
            case "points":
                return self._scatter(ax, series)
            case "line":
                return self._line(ax, series)
            case "path":
                return ax.plot(series.x, series.y, color=self.colour(series), linewidth=0.9, zorder=_LINES)[0]
            case "guide":
                return self._guide(ax, series)
            case "outline":
                return self._outline(ax, series)
            case "columns" | "bars":
                return self._bars(ax, series)
            case "arrows":
                return self._arrows(ax, series)
        return None

    def _scatter(self, ax: Axes, series: Series) -> Artist | None:
        scale = max(_SMALLEST_SCALE, min(1.0, (_FULL_SIZE_POINTS / max(self._points, 1)) ** 0.2))
        shapes = np.full(len(series.x), series.colour) if series.shapes is None else series.shapes
        common: dict[str, Any] = {"zorder": _POINTS, "rasterized": self._points > MOST_VECTOR_MARKS}
        for place in np.unique(shapes).tolist():
            which = shapes == place
            style = _mark(place, to_rgba(self.colour(series), min(1.0, 0.1 + scale)), scale, not self.scale)
            x, y = series.x[which], series.y[which]
            if self.scale and series.shades is not None:
                colours = self.scale.to_rgba(series.shades[which])
                ax.scatter(x, y, style["markersize"] ** 2, colours, marker=marker(place), linewidths=0, **common)
            else:
                ax.plot(x, y, linestyle="", **style, **common)
        return key_marker(series.colour if series.shapes is None else 0, self.colour(series))

    def _line(self, ax: Axes, series: Series) -> Artist:
        style: dict[str, Any] = {"color": self.colour(series), "zorder": _LINES}
        if series.colour == FAINT:
            style |= {"linewidth": 0.6, "zorder": _BACK}
        elif len(series.x) > _LONG_LINE:
            style["linewidth"] = 0.7
        elif len(series.x) <= _MOST_MARKED_ON_A_LINE:
            style |= _mark(series.colour, style["color"])
        elif series.name:
            style["linestyle"] = DASHES[max(series.colour, 0) % len(DASHES)]
        return ax.plot(series.x, series.y, **style)[0]

    def _guide(self, ax: Axes, series: Series) -> Artist:
        """One that is level or upright runs from edge to edge."""
        dashes = DASHES[1 + self._guides.index(series.name) % (len(DASHES) - 1)]
        style: dict[str, Any] = {"color": self.colour(series), "linewidth": 0.9, "linestyle": dashes, "zorder": _ARROWS}
        ax.update_datalim(np.c_[series.x, series.y])
        if np.ptp(series.y) == 0:
            return ax.axhline(series.y[0], **style)
        if np.ptp(series.x) == 0:
            return ax.axvline(series.x[0], **style)
        return ax.plot(series.x, series.y, **style)[0]

    def _outline(self, ax: Axes, series: Series) -> Artist:
        colour = self.colour(series)
        style: dict[str, Any] = {
            "facecolor": to_rgba(colour, 0.08),
            "edgecolor": to_rgba(colour, 0.6),
            "linewidth": 0.7,
        }
        ax.add_artist(Polygon(corners := np.c_[series.x, series.y], zorder=_BACK, **style))
        ax.update_datalim(corners)
        return Patch(**style)

    def _bars(self, ax: Axes, series: Series) -> Artist:
        upright = series.kind == "columns"
        places, lengths = (series.x, series.y) if upright else (series.y, series.x)
        boxes = []
        for place, length in zip(places.tolist(), lengths.tolist(), strict=True):
            start = self._stacks[place, length < 0]
            end = self._stacks[place, length < 0] = start + length
            low, high = place - series.width / 2, place + series.width / 2
            boxes.append([(start, low), (end, low), (end, high), (start, high)])
        corners = np.array(boxes).reshape(-1, 4, 2)[:, :, ::-1] if upright else np.array(boxes).reshape(-1, 4, 2)
        style: dict[str, Any] = {"facecolor": self.colour(series), "edgecolor": "white", "linewidth": 0.3}
        bars = PolyCollection(list(corners), zorder=_LINES, **style)
        (bars.sticky_edges.y if upright else bars.sticky_edges.x).append(0)
        ax.add_collection(bars, autolim=False)
        ax.update_datalim(corners.reshape(-1, 2))
        return Patch(**style)

    def _arrows(self, ax: Axes, series: Series) -> Artist:
        style: dict[str, Any] = {"color": self.colour(series), "linewidth": 0.8}
        tips = np.c_[series.x, series.y]
        shape: dict[str, Any] = {"arrowstyle": "-|>", "mutation_scale": 7, "shrinkA": 0, "shrinkB": 0}
        if series.dashed:
            style["linestyle"] = DASHES[-1]
        for x, y in tips[tips.any(axis=1)].tolist():
            ax.add_artist(arrow := FancyArrowPatch((0, 0), (x, y), zorder=_ARROWS, **shape, **style))
            arrow.set_in_layout(False)
        ax.update_datalim(np.r_[tips, [[0, 0]]])
        return Line2D([], [], **style)
