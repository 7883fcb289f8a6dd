"""Drawing a whole plot on matplotlib's axes."""

from collections.abc import Iterator
from typing import NamedTuple

import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from pcacli.blocks.numbers import display_width
from pcacli.blocks.plots import FAINT, HeatMap, Plot
from pcacli.i18n import translate
from pcacli.writers.figures import axes, heat_map, legends, naming
from pcacli.writers.figures.fonts import Ruler
from pcacli.writers.figures.marks import Painter
from pcacli.writers.figures.naming import Drawn
from pcacli.writers.figures.palette import GREYS
from pcacli.writers.typography import wrap_text

_MARGIN_FOR_LABELS = 0.08
_BETWEEN_PANELS = 0.12  # inches
_MOST_ROOM_FOR_A_LABEL = 0.3  # of the axes' width


class Spot(NamedTuple):
    """Where a named mark is, as shares of the figure from its top left."""

    name: str
    x: float
    y: float
    detail: str


class Drawing:
    """A plot on its axes. `finish` adds what depends on the axes' final place."""

    def __init__(self, plot: Plot | HeatMap, ax: Axes, title: str = "") -> None:
        self._plot, self.ax = plot, ax
        self._panels: dict[Axes, list[Drawn]] = {}
        self._keys: dict[str, Artist] = {}
        above = 0.0
        if isinstance(plot, HeatMap):
            heat_map.draw(plot, ax)
        else:
            stack = _stack(ax, len(plot.below))
            for panel, its_axes in zip((plot, *plot.below), stack, strict=True):
                self._draw(panel._replace(x=plot.x), its_axes)
            for upper in stack[:-1]:
                upper.set_xlabel("")
                upper.tick_params(labelbottom=False)
                upper.xaxis.offsetText.set_visible(False)
            self._keys = dict(sorted(self._keys.items(), key=lambda entry: entry[0] in _guides(plot)))
            above = legends.add(ax, plot, self._keys)
        if title:
            ruler, room = Ruler(mpl.rcParams["axes.titlesize"]), axes.extent(ax)[0]
            lines = wrap_text(title, max(1, int(0.85 * display_width(title) * room / ruler.width(title))))
            ax.set_title("\n".join(lines), y=1, pad=mpl.rcParams["axes.titlepad"] + above)

    def finish(self) -> list[str]:
        """Gives the sentences that the caption must add."""
        plot, sentences = self._plot, []
        if isinstance(plot, HeatMap) and heat_map.print_values(plot, self.ax):
            sentences.append(translate("drawn.dashes"))
        for ax in self._panels:
            ax.apply_aspect()
        left_off = sum(naming.print_labels(ax, drawn) for ax, drawn in self._panels.items())
        if names := plot.rows if isinstance(plot, HeatMap) else plot.y.categories:
            left_off += len(names) - len(self.ax.get_yticks())
        if left_off:
            sentences.append(translate("drawn.left-off", count=left_off))
        return sentences

    def spots(self) -> Iterator[Spot]:
        to_figure = self.ax.figure.transFigure.inverted()
        if isinstance(heat := self._plot, HeatMap):
            rows, columns = np.nonzero(np.isfinite(heat.values))
            places = (self.ax.transData + to_figure).transform(np.c_[columns, rows]).tolist()
            for row, column, (x, y) in zip(rows.tolist(), columns.tolist(), places, strict=True):
                yield Spot(heat.rows[row], x, 1 - y, f"{heat.columns[column]}: {_number(heat.values[row, column])}")
        for series, ax, _ in (each for drawn in self._panels.values() for each in drawn):
            if series.kind == "captions" or not len(series.labels):
                continue
            places = (ax.transData + to_figure).transform(np.c_[series.x, series.y]).tolist()
            for name, (x, y), across, up in zip(series.labels, places, series.x, series.y, strict=True):
                values = {"bars": [across], "points": [across, up], "arrows": []}.get(series.kind, [up])
                if np.isfinite(x + y):
                    yield Spot(
                        name, x, 1 - y, ", ".join(map(_number, values[-1:] if _is_timed(self._plot) else values))
                    )

    def _draw(self, plot: Plot, ax: Axes) -> None:
        axes.set_up(ax, ax.xaxis, plot.x)
        axes.set_up(ax, ax.yaxis, plot.y)
        right = ax
        if plot.right:
            right = ax.twinx()
            axes.set_up(right, right.yaxis, plot.right)
            right.grid(False)
        painter, drawn = Painter(plot), self._panels.setdefault(ax, [])
        for series in plot.series:
            series, target = series._replace(x=axes.placed(plot.x, series.x)), right if series.right else ax
            key = painter.draw(target, series)
            if key and series.name and (series.kind == "points" or series.name not in self._keys):
                self._keys[series.name] = key
            drawn.append(Drawn(series, target, painter.colour(series)))
        if plot.right and plot.right.style == "percent":
            right.set_ylim(0, 1.06)
            ax.set_ylim(0, 1.12 * ax.dataLim.y1)
        _frame(plot, ax)
        if painter.scale:
            heat_map.add_colour_bar(ax, painter.scale, plot.scale)


def _guides(plot: Plot) -> set[str]:
    """Their names, which come last in a legend."""
    return {series.name for series in plot.series if series.kind == "guide"}


def _is_timed(plot: Plot | HeatMap) -> bool:
    return isinstance(plot, Plot) and plot.x.style in ("date", "count")


def _number(value: float) -> str:
    return f"{value:.4g}".replace("-", "−")


def _stack(ax: Axes, more: int) -> list[Axes]:
    """The axes, and as many more in the same room."""
    if not more:
        return [ax]
    if place := ax.get_subplotspec():
        grid = place.subgridspec(more + 1, 1, hspace=_BETWEEN_PANELS)
        ax.set_subplotspec(grid[0])
        return [ax, *(ax.figure.add_subplot(grid[row + 1], sharex=ax) for row in range(more))]
    left, bottom, width, height = ax.get_position().bounds
    pitch = height / (more + 1)
    boxes = [(left, bottom + pitch * (more - row), width, pitch * (1 - _BETWEEN_PANELS)) for row in range(more + 1)]
    ax.set_position(boxes[0])
    return [ax, *(ax.figure.add_axes(box, sharex=ax) for box in boxes[1:])]


def _frame(plot: Plot, ax: Axes) -> None:
    """The limits, and the lines through zero."""
    kinds = {series.kind for series in plot.series}
    if any(len(series.named) for series in plot.series):
        ax.margins(y=_MARGIN_FOR_LABELS)
    if plot.equal or any(len(series.named) for series in plot.series if series.kind == "points"):
        ax.margins(x=_MARGIN_FOR_LABELS)
    _make_room_for_names(plot, ax)
    if plot.equal:
        axes.make_equal(ax)
    ax.autoscale_view()
    ax.apply_aspect()
    axes.fill_in_logarithms(ax)
    zeros = []
    if plot.crossed:
        zeros.append(((0, 1), (0, 0), ax.get_yaxis_transform()))
    if "bars" in kinds or (plot.crossed and "line" not in kinds):
        zeros.append(((0, 0), (0, 1), ax.get_xaxis_transform()))
    for x, y, transform in zeros:
        ax.add_artist(Line2D(x, y, transform=transform, color=GREYS[FAINT], linewidth=0.6, zorder=1))


def _make_room_for_names(plot: Plot, ax: Axes) -> None:
    """Beyond the tips of arrows, where their labels read best."""
    width, height = axes.extent(ax)
    unit = max(ax.dataLim.width / width, ax.dataLim.height / height)
    for series in (each for each in plot.series if each.kind == "arrows" and len(each.named)):
        ruler, named = naming.ruler(len(series.named)), list(series.named)
        x, y = series.x[named], series.y[named]
        room = np.array([ruler.width(series.labels[place]) + ruler.size for place in named])
        outward = np.cos(np.arctan2(y, x))
        ax.update_datalim(np.c_[x + outward * room.clip(max=_MOST_ROOM_FOR_A_LABEL * width) * unit, y])
