"""Printing the labels of a panel's marks, once its axes have their final place."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgb
from matplotlib.text import Text

from pcacli.arrays import Floats
from pcacli.blocks.plots import FAINT, NEUTRAL, Series
from pcacli.writers.figures import axes
from pcacli.writers.figures.fonts import Ruler
from pcacli.writers.figures.labels import Label, Labeller, Place, dotted
from pcacli.writers.figures.palette import GREYS

_MOST_AT_FULL_SIZE = 15  # labels of one kind
_CROWDED_TYPE = 0.9  # of the figure's
_LINE_HEIGHT = 1.08  # ems
_LONGEST_SHARE = 0.4  # of the axes' width
_BASELINE = 0.22  # of a label's height, above its foot
_DARKENING = 0.72  # so that pale marks have legible labels
_INSET = 1.5  # points, from the frame
_ABOVE_RIGHT = np.pi / 4


class Drawn(NamedTuple):
    """A series as matplotlib has it."""

    series: Series
    ax: Axes
    colour: Any

    def in_points(self, xy: Floats | None = None) -> Floats:
        xy = np.c_[self.series.x, self.series.y] if xy is None else xy
        return np.asarray(self.ax.transData.transform(xy) * axes.point(self.ax))


def ruler(labels: int) -> Ruler:
    return Ruler(mpl.rcParams["font.size"] * (_CROWDED_TYPE if labels > _MOST_AT_FULL_SIZE else 1))


def print_labels(ax: Axes, drawn: Sequence[Drawn]) -> int:
    """Gives how many names had to be left off. Arrows are named first, since a figure says nothing without them."""
    if not any(len(each.series.named) for each in drawn):
        return 0

    def of(*kinds: str) -> list[Drawn]:
        return [each for each in drawn if each.series.kind in kinds]

    arrows, points = of("arrows"), of("points")
    shafts = _joined([dotted(_spokes(each)) for each in arrows])
    lines = [each for each in of("line", "guide", "outline", "path") if each.series.colour != FAINT]
    strokes = _joined([dotted(_stroke(each)) for each in lines])
    dots, tips = (_joined([each.in_points() for each in kind]) for kind in (points, arrows))
    labeller = Labeller(np.array(ax.bbox.padded(-_INSET / axes.point(ax)).extents) * axes.point(ax), dots, shafts)
    left_off = _name(ax, labeller, arrows, np.empty((0, 2)), strokes[::3])
    left_off += _name(ax, labeller, points, tips, strokes)
    labeller.keep_off(strokes)
    _name(ax, labeller, of("captions"), np.empty((0, 2)), np.empty((0, 2)))
    return left_off


def _stroke(drawn: Drawn) -> Floats:
    """A level or upright guide runs from edge to edge."""
    path = drawn.in_points()
    if drawn.series.kind == "guide" and (is_fixed := np.ptp(path, axis=0) == 0).any():
        path = np.where(is_fixed, path[0], drawn.ax.bbox.get_points() * axes.point(drawn.ax))
    return path


def _spokes(arrows: Drawn) -> Floats:
    path = np.full((len(arrows.series.x), 3, 2), np.nan)
    path[:, 0], path[:, 1] = arrows.in_points(np.zeros((1, 2))), arrows.in_points()
    return path.reshape(-1, 2)


def _joined(parts: Sequence[Floats]) -> Floats:
    return np.concatenate([np.empty((0, 2)), *parts])


def _name(ax: Axes, labeller: Labeller, drawn: Sequence[Drawn], rivals: Floats, clutter: Floats) -> int:
    """The series take turns, so that none gets all the room."""
    measure = ruler(sum(len(each.series.named) for each in drawn))
    room = _LONGEST_SHARE * axes.extent(ax)[0]
    marks = [each.in_points() for each in drawn]
    queues, start = [], 0
    for each, at in zip(drawn, marks, strict=True):
        outward = at - each.in_points(np.zeros((1, 2))) if each.series.kind == "arrows" else None
        queue = []
        for mark in each.series.named:
            text = measure.fitted(each.series.labels[mark], room)
            heading = _ABOVE_RIGHT if outward is None else np.arctan2(outward[mark, 1], outward[mark, 0])
            queue.append(
                (
                    Label(start + mark, measure.width(text), _LINE_HEIGHT * measure.size, heading, outward is not None),
                    text,
                    each,
                )
            )
        queues.append(queue)
        start += len(at)
    wanted = [entry for turn in zip_longest(*queues) for entry in turn if entry and entry[1]]
    everything = _joined([*marks, rivals])
    places = labeller.place([label for label, _, _ in wanted], everything, clutter)
    to_data = ax.transData.inverted()
    leaders = []
    for (label, text, each), place in zip(wanted, places, strict=True):
        if place:
            side, at = _anchor(place, everything[label.mark])
            colour = _colour(each, is_alone=len(drawn) == 1)
            x, y = to_data.transform(at / axes.point(ax))
            words = Text(x, y, text, size=measure.size, color=colour, ha=side, va="baseline", zorder=6)
            words.set_in_layout(False)
            ax.add_artist(words)
            if place.leader is not None:
                leaders.append(to_data.transform(place.leader / axes.point(ax)))
    if leaders:
        ax.add_collection(LineCollection(leaders, colors=GREYS[NEUTRAL], linewidths=0.4, zorder=5), autolim=False)
    return places.count(None)


def _anchor(place: Place, mark: Floats) -> tuple[Any, Floats]:
    """By the side nearest its mark, where a label stays even if the reader's font is narrower."""
    left, bottom, right, top = place.box
    baseline = bottom + _BASELINE * (top - bottom)
    toward = mark[0] if place.leader is None else place.leader[1, 0]
    share = (toward - left) / (right - left)
    if share < 1 / 3:
        return "left", np.array([left, baseline])
    if share > 2 / 3:
        return "right", np.array([right, baseline])
    return "center", np.array([(left + right) / 2, baseline])


def _colour(drawn: Drawn, is_alone: bool) -> Any:
    if drawn.series.kind == "arrows":
        return drawn.colour
    if is_alone or drawn.series.colour < 0 or drawn.series.shades is not None:
        return mpl.rcParams["text.color"]
    return tuple(_DARKENING * channel for channel in to_rgb(drawn.colour))
