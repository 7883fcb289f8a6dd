"""Setting up matplotlib's axes as a plot describes them."""

import math
from collections.abc import Sequence
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib import dates, ticker
from matplotlib.axes import Axes
from matplotlib.axis import XAxis, YAxis

from pcacli.arrays import Floats
from pcacli.blocks.plots import DAYS_IN_A_YEAR, Axis
from pcacli.writers.figures.fonts import Ruler

SMALLEST_TYPE = 5.5  # points
NAMES_SHARE = 0.42  # of the axes' width, the most that names beside them take
_LINE_HEIGHT = 1.12  # ems
_SLANT = 45  # degrees
_FEW_DECADES = {"x": 1000, "y": 100}  # as the ratio of an axis's ends
_ROUND_STEPS = [1, 2, 5, 10]
_dates: Any = dates  # which has no annotations
_DATE_FORMATS = ["%Y", "%Y-%m", "%m-%d", "%H:%M", "%H:%M", "%H:%M:%S"]
_FIRST_DATE_FORMATS = ["", "%Y-%m", "%m-%d", "%m-%d", "%H:%M", "%H:%M"]
_DATE_OFFSETS = ["", "", "%Y", "%Y-%m-%d", "%Y-%m-%d", "%Y-%m-%d"]


def extent(ax: Axes) -> tuple[float, float]:
    """The width and height, in points."""
    return ax.bbox.width * point(ax), ax.bbox.height * point(ax)


def point(ax: Axes) -> float:
    """How many points make one of the display's dots."""
    return 72 / ax.figure.dpi


def placed(axis: Axis, values: Floats) -> Floats:
    """The values as matplotlib takes them, which for dates is in days."""
    if axis.style != "date":
        return values
    return np.asarray(_dates.date2num(np.datetime64("2000-01-01")) + (values - 2000) * DAYS_IN_A_YEAR)


def set_up(ax: Axes, side: XAxis | YAxis, axis: Axis) -> None:
    across = isinstance(side, XAxis)
    room = extent(ax)[0 if across else 1]
    side.set_label_text(Ruler(mpl.rcParams["axes.labelsize"]).fitted(axis.title, 1.05 * room))
    if axis.categories:
        name_places(ax, side, axis.categories)
        ends = -0.6, len(axis.categories) - 0.4
        ax.set(**({"xlim": ends} if across else {"ylim": ends[::-1]}))
    elif axis.style == "date":
        side.set_major_locator(locator := _dates.AutoDateLocator(minticks=3, maxticks=max(4, int(room / 42))))
        formats = {"formats": _DATE_FORMATS, "zero_formats": _FIRST_DATE_FORMATS, "offset_formats": _DATE_OFFSETS}
        side.set_major_formatter(_dates.ConciseDateFormatter(locator, **formats))
    elif axis.style == "log":
        ax.set(**{"xscale" if across else "yscale": "log"})
        side.set_major_formatter(lambda value, _: f"{value:,.10g}")
        side.set_minor_locator(ticker.NullLocator())
    else:
        whole = axis.style == "count"
        steps = room / (26 if whole or not across else 40)
        side.set_major_locator(ticker.MaxNLocator(int(np.clip(steps, 4, 12)), steps=_ROUND_STEPS, integer=whole))
        if axis.style == "percent":
            side.set_major_formatter(lambda value, _: f"{100 * value:.4g}%".replace("-", "−"))
    if axis.falling:
        side.set_inverted(True)


def fill_in_logarithms(ax: Axes) -> None:
    """A logarithmic axis that spans few powers of ten gets ticks at 2 and 5 times each."""
    for name, side in (("x", ax.xaxis), ("y", ax.yaxis)):
        low, high = sorted(side.get_view_interval())
        if side.get_scale() == "log" and high < _FEW_DECADES[name] * low:
            side.set_major_locator(ticker.LogLocator(subs=(1, 2, 5)))


def make_equal(ax: Axes) -> None:
    """One unit and one step on both axes. The step is fixed, so that laying out cannot widen the ticks' text."""
    ax.set_aspect("equal", adjustable="datalim")
    width, height = extent(ax)
    unit = max(ax.dataLim.width / width, ax.dataLim.height / height) or 1.0
    ticks = ticker.MaxNLocator(int(np.clip(width / 30, 4, 10)), steps=_ROUND_STEPS).tick_values(0, unit * width)
    for side in (ax.xaxis, ax.yaxis):
        side.set_major_locator(ticker.MultipleLocator(ticks[1] - ticks[0]))


def name_places(ax: Axes, side: XAxis | YAxis, names: Sequence[str], share: float = 1.0) -> None:
    """Names at 0, 1, 2 …, which will have this share of the axes' present length. Crowded names are set smaller."""
    width, height = extent(ax)
    across = isinstance(side, XAxis)
    pitch = share * (width if across else height) / len(names)
    usual = Ruler(mpl.rcParams["xtick.labelsize" if across else "ytick.labelsize"])
    ruler = Ruler(max(SMALLEST_TYPE, min(usual.size, pitch / _LINE_HEIGHT)))
    every = math.ceil(0.95 * ruler.size / pitch)
    texts = [ruler.fitted(name, NAMES_SHARE * width * (0.7 if across else 1)) for name in names[::every]]
    turn: dict[str, Any] = {}
    if across and max(map(ruler.width, texts)) > pitch - 3:
        slanted = pitch * math.sin(math.radians(_SLANT)) > ruler.size
        turn = {"rotation": _SLANT if slanted else 90, "rotation_mode": "anchor", "ha": "right"}
        turn["va"] = "top" if slanted else "center"
    side.set_ticks(range(0, len(names), every), texts, fontsize=ruler.size, **turn)
    side.set_tick_params(length=0)
