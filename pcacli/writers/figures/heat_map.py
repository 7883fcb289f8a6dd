"""Drawing a matrix as coloured cells."""

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, Normalize
from matplotlib.text import Text

from pcacli.blocks.plots import HeatMap
from pcacli.writers.figures import axes
from pcacli.writers.figures.fonts import Ruler
from pcacli.writers.figures.marks import MOST_VECTOR_MARKS, SHADES
from pcacli.writers.figures.palette import INK

_DARK = 0.62  # of the reach, past which a cell needs white figures
_PALE = 0.1  # within which a cell has hardly any colour, and needs no sign
_LONGEST_DASH = 4.0  # points
_BAR_WIDTH, _LONGEST_BAR = 8.0, 150.0  # points
_BAR_ROOM = 58.0
_WHOLE = 1.16  # the width of a figure, in that of its axes before they are laid out


def draw(heat: HeatMap, ax: Axes) -> None:
    height, width = heat.values.shape
    colours = ListedColormap(mpl.colormaps["RdBu"](np.linspace(0.05, 0.95, SHADES)))
    cells = ax.pcolormesh(
        np.arange(width + 1) - 0.5,
        np.arange(height + 1) - 0.5,
        heat.values,
        cmap=colours.with_extremes(bad="#e4e7eb"),
        norm=Normalize(-heat.reach, heat.reach),
        edgecolors="white",
        linewidth=0.4 if max(height, width) < 40 else 0,
        rasterized=heat.values.size > MOST_VECTOR_MARKS,
    )
    ax.invert_yaxis()
    ax.grid(False)
    ax.spines[:].set_visible(False)
    across = axes.extent(ax)[0]
    names = max(map(Ruler(mpl.rcParams["ytick.labelsize"]).width, heat.rows))
    share = max(0.2, _WHOLE - (min(names, axes.NAMES_SHARE * across) + _BAR_ROOM) / across)
    axes.name_places(ax, ax.yaxis, heat.rows)
    axes.name_places(ax, ax.xaxis, heat.columns, share)
    add_colour_bar(ax, cells, heat.scale, share)


def add_colour_bar(ax: Axes, scale: ScalarMappable, title: str, share: float = 1.0) -> None:
    width, height = axes.extent(ax)
    thickness, length = _BAR_WIDTH / (share * width), min(1.0, _LONGEST_BAR / height)
    place = ax.inset_axes((1 + thickness, (1 - length) / 2, thickness, length))
    bar = ax.figure.colorbar(scale, cax=place, ticks=mpl.ticker.MaxNLocator(5, steps=[1, 2, 5, 10]))
    bar.set_label(Ruler(mpl.rcParams["axes.labelsize"]).fitted(title, height))
    bar.outline.set_visible(False)
    if bar.solids:
        bar.solids.set_edgecolor("face")


def print_values(heat: HeatMap, ax: Axes) -> bool:
    """In the cells, once their size is known. Gives whether there was room only for minus signs, which grey needs."""
    width, height = axes.extent(ax)
    digits = 2 if heat.reach < 10 else 1 if heat.reach < 100 else 0
    ruler = Ruler(mpl.rcParams["font.size"])
    widest = ruler.width(f"−{heat.reach:.{digits}f}") + 0.3 * ruler.size
    size = min(ruler.size * min(0.95, width / len(heat.columns) / widest), 0.85 * height / len(heat.rows))
    if size < axes.SMALLEST_TYPE:
        rows, columns = np.nonzero(heat.values < -_PALE * heat.reach)
        inks = np.where(heat.values[rows, columns] < -_DARK * heat.reach, "white", INK)
        length = min(_LONGEST_DASH, 0.45 * width / len(heat.columns))
        ax.scatter(columns, rows, length**2, inks.tolist() or INK, marker="_", linewidths=0.7)
        return len(rows) > 0
    for (row, column), value in np.ndenumerate(heat.values):
        if np.isfinite(value):
            colour = "white" if abs(value) > _DARK * heat.reach else INK
            text = f"{value:z.{digits}f}".replace("-", "−")
            ax.add_artist(Text(column, row, text, size=size, color=colour, ha="center", va="center_baseline"))
    return False
