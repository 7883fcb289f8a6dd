"""A figure's natural size, in inches. Its type is then still legible when it is shrunk to a journal's column."""

import numpy as np

from pcacli.blocks.plots import HeatMap, Plot
from pcacli.writers.figures import legends
from pcacli.writers.figures.axes import NAMES_SHARE
from pcacli.writers.figures.fonts import Ruler

USUAL_WIDTH, FULL_WIDTH, FULL_HEIGHT = 5.0, 6.2, 8.0
_MARGINS = 0.6  # for ticks and titles
_LEGEND_ROW = 0.18
_NAME_ROW = 0.165
_PANEL_HEIGHT = 1.35
_TALLEST_PLANE = 3.7  # Word cannot float a figure, so a taller one leaves half a page empty before it
_CELL_WIDTHS = 0.37, 0.8  # with room for a number, and the most
_COLOUR_BAR = 0.85
_BETWEEN_HEADINGS = 0.09
_MANY_LABELS, _MANY_ARROWS = 28, 12


def natural(plot: Plot | HeatMap, titled: bool) -> tuple[float, float]:
    width, height = _of_heat_map(plot) if isinstance(plot, HeatMap) else _of_plot(plot)
    if titled:
        height += 0.3
    return round(min(width, FULL_WIDTH), 2), round(min(height, FULL_HEIGHT), 2)


def _of_heat_map(heat: HeatMap) -> tuple[float, float]:
    ruler, (rows, columns) = Ruler("medium"), heat.values.shape
    names, headings = (max(map(ruler.width, each)) / 72 for each in (heat.rows, heat.columns))
    least, most = _CELL_WIDTHS
    level = headings + _BETWEEN_HEADINGS
    if names + _COLOUR_BAR + columns * level <= FULL_WIDTH:  # so that they need not slant
        least = max(least, level)
    # The names' share is of the whole width, so long names need a wide figure however few the columns are.
    width = max(names + _COLOUR_BAR + columns * max(least, min(most, 3.2 / columns)), 1.25 * names / NAMES_SHARE)
    cell = (min(width, FULL_WIDTH) - min(names, 0.85 * NAMES_SHARE * FULL_WIDTH) - _COLOUR_BAR) / columns
    foot = 0.35 if headings < cell else 0.25 + 0.72 * min(headings, 1.5)
    return max(width, 3.4), max(1.2, rows * float(np.clip(3.6 / rows, _NAME_ROW, min(0.3, max(cell, 0.1))))) + foot


def _of_plot(plot: Plot) -> tuple[float, float]:
    labels = sum(len(series.named) for series in plot.series)
    arrows = sum(len(series.named) for series in plot.series if series.kind == "arrows")
    is_wide = legends.is_beside(plot) or labels > _MANY_LABELS or arrows > _MANY_ARROWS
    width = FULL_WIDTH if is_wide else USUAL_WIDTH
    above = 0.0
    if legends.entries(plot) and not legends.is_beside(plot):
        above = _LEGEND_ROW * (2 if plot.legend else 1)
    if plot.y.categories:
        names = max(map(Ruler("medium").width, plot.y.categories)) / 72
        width = max(USUAL_WIDTH, 1.25 * names / NAMES_SHARE)
        return width, max(1.0, _NAME_ROW * len(plot.y.categories)) + _MARGINS + above
    if plot.below:
        return 5.6, _PANEL_HEIGHT * (1 + len(plot.below)) + _MARGINS + above
    kinds = {series.kind for series in plot.series}
    shape = 0.72 if kinds & {"points", "arrows"} else 0.56
    if plot.equal:
        x, y = (np.concatenate(each) for each in zip(*((series.x, series.y) for series in plot.series), strict=True))
        across, up = (np.nanmax(each, initial=0) - np.nanmin(each, initial=0) for each in (x, y))
        shape = float(np.clip(up / (across or 1), 0.62, _TALLEST_PLANE / (width - _MARGINS)))
    inner = width - _MARGINS
    if legends.is_beside(plot) or plot.scale:
        inner -= _COLOUR_BAR
    return width, shape * inner + _MARGINS + above
