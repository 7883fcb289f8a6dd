"""Drawing a whole plot on matplotlib's axes."""

from collections.abc import Iterator

import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from pcacli.blocks.plots import FAINT, HeatMap, Plot
from pcacli.i18n import translate
from pcacli.i18n.wrapping import display_width, wrap_text
from pcacli.writers.figures import artists, plot_layout
from pcacli.writers.figures.font_fallback import FontMetrics, PrintablePlot
from pcacli.writers.figures.label_placement import DrawnSeries, draw_labels, label_font
from pcacli.writers.figures.palette import GREYS

# These are fractions of the axes' size.
LABEL_MARGIN, MAX_ARROW_LABEL_MARGIN, PANEL_GAP = 0.08, 0.3, 0.12


class Drawing:
    """A plot on its axes. Once the axes have their final size, `add_labels` completes it."""

    def __init__(self, ax: Axes, printable: PrintablePlot) -> None:
        plot, title, self._key = printable
        self.ax, self._plot = ax, plot
        self._panels: dict[Axes, list[DrawnSeries]] = {}
        self._handles: dict[str, Artist] = {}
        legend_height = 0.0
        if isinstance(plot, HeatMap):
            artists.draw_heat_map(ax, plot)
        else:
            stack = _split_axes(ax, 1 + len(plot.below))
            for panel_ax, panel in zip(stack, (plot, *plot.below), strict=True):
                self._draw_panel(panel_ax, panel._replace(x=plot.x))
            for upper in stack[:-1]:
                upper.set_xlabel("")
                upper.tick_params(labelbottom=False)
                upper.xaxis.offsetText.set_visible(False)
            legend_height = plot_layout.add_legend(ax, plot, self._handles, artists.shape_handles(plot))
        if title:
            title_width = FontMetrics(mpl.rcParams["axes.titlesize"]).width(title)
            line_length = int(0.85 * display_width(title) * plot_layout.size_in_points(ax)[0] / title_width)
            lines = wrap_text(title, max(1, line_length))
            ax.set_title("\n".join(lines), y=1, pad=mpl.rcParams["axes.titlepad"] + legend_height)

    def add_labels(self) -> str:
        """Print the labels of the marks, and return the remark that the caption must add."""
        plot, sentences = self._plot, []
        if isinstance(plot, HeatMap) and artists.annotate_heat_map(self.ax, plot):
            sentences.append(translate("drawn.dashes"))
        for ax in self._panels:
            ax.apply_aspect()
        n_left_off = sum(draw_labels(ax, panel) for ax, panel in self._panels.items())
        if names := plot.rows if isinstance(plot, HeatMap) else plot.y.categories:
            n_left_off += len(names) - len(self.ax.get_yticks())
        if n_left_off:
            sentences.append(translate("drawn.left-off", count=n_left_off))
        return translate("between-sentences").join(filter(None, [*sentences, self._key]))

    def tooltips(self) -> Iterator[tuple[str, float, float, str]]:
        """Yield each named mark's name, x, y and values. Positions are fractions of the figure, from its top left."""
        plot, to_figure = self._plot, self.ax.figure.transFigure.inverted()
        if isinstance(plot, HeatMap):
            rows, columns = np.nonzero(np.isfinite(plot.values))
            positions = (self.ax.transData + to_figure).transform(np.c_[columns, rows]).tolist()
            for row, column, (x, y) in zip(rows.tolist(), columns.tolist(), positions, strict=True):
                yield plot.rows[row], x, 1 - y, f"{plot.columns[column]}: {_format(plot.values[row, column])}"
            return
        for series, ax, _ in (drawn for panel in self._panels.values() for drawn in panel):
            if series.kind == "captions" or not len(series.labels):
                continue
            shown = {"bars": [series.x], "points": [series.x, series.y], "arrows": []}.get(series.kind, [series.y])
            if plot.x.style in ("date", "count"):  # The name already says which date or row it is.
                shown = shown[-1:]
            positions = (ax.transData + to_figure).transform(np.c_[series.x, series.y]).tolist()
            for name, (x, y), *values in zip(series.labels, positions, *shown, strict=True):
                if np.isfinite(x + y):
                    yield name, x, 1 - y, ", ".join(map(_format, values))

    def _draw_panel(self, ax: Axes, plot: Plot) -> None:
        plot_layout.set_up_axis(ax, ax.xaxis, plot.x)
        plot_layout.set_up_axis(ax, ax.yaxis, plot.y)
        right_ax = ax
        if plot.right:
            right_ax = ax.twinx()
            plot_layout.set_up_axis(right_ax, right_ax.yaxis, plot.right)
            right_ax.grid(False)
        painter = artists.SeriesPainter(plot)
        self._panels[ax] = []
        for series in plot.series:
            series = series._replace(x=plot_layout.to_axis_units(plot.x, series.x))
            series_ax = right_ax if series.right else ax
            handle = painter.draw(series_ax, series)
            if handle and series.name and (series.kind == "points" or series.name not in self._handles):
                self._handles[series.name] = handle
            self._panels[ax].append(DrawnSeries(series, series_ax, painter.colour(series)))
        if plot.right and plot.right.style == "percent":
            right_ax.set_ylim(0, 1.06)
            ax.set_ylim(0, 1.12 * ax.dataLim.y1)
        _set_limits(ax, plot)
        _draw_zero_lines(ax, plot)
        if painter.colour_scale:
            plot_layout.add_colour_bar(ax, painter.colour_scale, plot.scale)


def _format(value: float) -> str:
    return f"{value:.4g}".replace("-", "−")


def _split_axes(ax: Axes, n_panels: int) -> list[Axes]:
    """Divide the room of the axes among panels that lie one above another. The given axes become the top panel."""
    if n_panels == 1:
        return [ax]
    if spec := ax.get_subplotspec():
        grid = spec.subgridspec(n_panels, 1, hspace=PANEL_GAP)
        ax.set_subplotspec(grid[0])
        return [ax, *(ax.figure.add_subplot(grid[row], sharex=ax) for row in range(1, n_panels))]
    left, bottom, width, height = ax.get_position().bounds
    step = height / n_panels
    boxes = [(left, bottom + step * row, width, step * (1 - PANEL_GAP)) for row in reversed(range(n_panels))]
    ax.set_position(boxes[0])
    return [ax, *(ax.figure.add_axes(box, sharex=ax) for box in boxes[1:])]


def _set_limits(ax: Axes, plot: Plot) -> None:
    """Set limits that hold the data and leave room for its labels."""
    labelled = [series for series in plot.series if len(series.named)]
    if labelled:
        ax.margins(y=LABEL_MARGIN)
    if plot.equal or any(series.kind == "points" for series in labelled):
        ax.margins(x=LABEL_MARGIN)
    # An arrow's label reads best beyond its tip.
    max_margin = MAX_ARROW_LABEL_MARGIN * plot_layout.size_in_points(ax)[0]
    scale = plot_layout.units_per_point(ax)
    for series in labelled:
        if series.kind == "arrows":
            font, named = label_font(len(series.named)), list(series.named)
            x, y = series.x[named], series.y[named]
            margins = np.array([font.width(series.labels[index]) + font.size for index in named]).clip(max=max_margin)
            ax.update_datalim(np.c_[x + np.cos(np.arctan2(y, x)) * margins * scale, y])
    if plot.equal:
        plot_layout.set_equal_scales(ax)
    ax.autoscale_view()
    ax.apply_aspect()
    plot_layout.add_log_subticks(ax)


def _draw_zero_lines(ax: Axes, plot: Plot) -> None:
    """Draw them as plain artists, because `axhline` and `axvline` would widen the limits to include zero."""
    kinds = {series.kind for series in plot.series}
    lines = []
    if plot.crossed:
        lines.append(((0, 1), (0, 0), ax.get_yaxis_transform()))
    if "bars" in kinds or (plot.crossed and "line" not in kinds):
        lines.append(((0, 0), (0, 1), ax.get_xaxis_transform()))
    for x, y, transform in lines:
        ax.add_artist(Line2D(x, y, transform=transform, color=GREYS[FAINT], linewidth=0.6, zorder=1))
