"""Placing labels so that each can belong to one mark only.

A label stands next to its mark, and clearly nearer to it than to any other mark. If it cannot, it gets a leader line
that touches no other mark, label or leader. If that fails too, it is left off. No label ever covers a point.

Lengths are in points, and y runs upward. A box is (left, bottom, right, top). Lines are handled as rows of dots.
"""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgb
from matplotlib.text import Text

from pcacli.arrays import Floats, Mask
from pcacli.blocks.plots import FAINT, NEUTRAL, Series
from pcacli.writers.figures.font_fallback import FontMetrics
from pcacli.writers.figures.palette import GREYS
from pcacli.writers.figures.plot_layout import points_per_pixel, size_in_points

MARK_RADIUS = 2.6
LABEL_OFFSET = 3.4  # This is the distance from a mark's centre to a label that has no leader.
AMBIGUITY_MARGIN = 3.0  # Every other mark must be this much further from such a label.
LED_LABEL_CLEARANCE, LEADER_CLEARANCE = 5.0, 3.0  # Other marks keep these from a label with a leader, and the leader.
LINE_CLEARANCE, FRAME_CLEARANCE = 1.0, 1.5
SAME_TIP_DISTANCE = 1.8  # The eye takes two arrow tips that are this close for one.
DOT_SPACING = 1.5
LEADER_LENGTHS = (11.0, 16.0, 22.0, 29.0, 39.0, 52.0, 68.0)
LAST_RESORT_LENGTHS = (*LEADER_LENGTHS, 88.0, 112.0)  # These lead out of a dense cloud of points.
ANGLES = np.radians(np.arange(0, 360, 15))
DIRECTIONS = np.c_[np.cos(ANGLES), np.sin(ANGLES)]
MAX_TURN_AT_TIP = 1.2  # A turn is 1 − cos(angle), so this is a little over a right angle.
COVERING_COST, TURNING_COST, CROSSING_COST = 9.0, 5.0, 14.0  # Each counts as this many points of extra leader.
MAX_LEADERS_TRIED, MAX_ATTEMPTS, MAX_FAILURES_TO_RETRY = 200, 3, 4
CROWD_SIZE = 200

MAX_FULL_SIZE_LABELS = 15  # More labels of one kind are set a little smaller.
MAX_LABEL_WIDTH = 0.4  # This is a fraction of the axes' width.
LINE_HEIGHT = 1.08  # ems
BASELINE = 0.22  # This is a fraction of a label's height, from its bottom.
DARKENING = 0.72  # Labels are darker than their marks, so that pale colours stay legible.
NO_DOTS = np.empty((0, 2))


class DrawnSeries(NamedTuple):
    """A series, with the axes and the colour that it was drawn in."""

    series: Series
    ax: Axes
    colour: Any

    def to_points(self, xy: Floats) -> Floats:
        return np.asarray(self.ax.transData.transform(xy) * points_per_pixel(self.ax))

    def positions(self) -> Floats:
        return self.to_points(np.c_[self.series.x, self.series.y])


class Label(NamedTuple):
    """A label that needs a position."""

    text: str
    owner: DrawnSeries
    mark: int  # This is an index into the marks that are given to `LabelPlacer.place`.
    width: float
    height: float
    angle: float  # This is the preferred direction from its mark, in radians.
    is_tip: bool  # The label of an arrow's tip should not fall back among the shafts.


class Placement(NamedTuple):
    """The box of a label, and the two ends of its leader if it has one."""

    box: Floats
    leader: Floats | None


def label_font(n_labels: int) -> FontMetrics:
    return FontMetrics(mpl.rcParams["font.size"] * (0.9 if n_labels > MAX_FULL_SIZE_LABELS else 1))


def draw_labels(ax: Axes, panel: Sequence[DrawnSeries]) -> int:
    """Label the marks of a panel whose layout is final, and return how many names were left off."""
    if not any(len(drawn.series.named) for drawn in panel):
        return 0

    def select(*kinds: str) -> list[DrawnSeries]:
        return [drawn for drawn in panel if drawn.series.kind in kinds]

    arrows, points = select("arrows"), select("points")
    lines = [drawn for drawn in select("line", "guide", "outline", "path") if drawn.series.colour != FAINT]
    line_dots = _concatenate([_to_dots(_line_path(drawn)) for drawn in lines])
    placer = LabelPlacer(
        frame=np.array(ax.bbox.padded(-FRAME_CLEARANCE / points_per_pixel(ax)).extents) * points_per_pixel(ax),
        points=_concatenate([drawn.positions() for drawn in points]),
        shafts=_concatenate([_to_dots(_shaft_path(drawn)) for drawn in arrows]),
    )
    # Arrows go first, because a figure says nothing without their names.
    n_left_off = _label_series(ax, placer, arrows, NO_DOTS, clutter=line_dots[::3])
    tips = _concatenate([drawn.positions() for drawn in arrows])
    n_left_off += _label_series(ax, placer, points, tips, clutter=line_dots)
    placer.avoid(line_dots)
    _label_series(ax, placer, select("captions"), NO_DOTS, clutter=NO_DOTS)
    return n_left_off


def _label_series(
    ax: Axes, placer: "LabelPlacer", group: Sequence[DrawnSeries], other_marks: Floats, clutter: Floats
) -> int:
    """Label some series of one kind, and return how many labels were left off."""
    font = label_font(sum(len(drawn.series.named) for drawn in group))
    labels = _make_labels(group, font, MAX_LABEL_WIDTH * size_in_points(ax)[0])
    marks = _concatenate([*(drawn.positions() for drawn in group), other_marks])
    placements = placer.place(labels, marks, clutter)
    to_data, leaders = ax.transData.inverted(), []
    for label, placement in zip(labels, placements, strict=True):
        if not placement:
            continue
        alignment, anchor = _get_anchor(placement, marks[label.mark])
        x, y = to_data.transform(anchor / points_per_pixel(ax))
        colour = _label_colour(label.owner, is_only_series=len(group) == 1)
        ax.add_artist(Text(x, y, label.text, size=font.size, color=colour, ha=alignment, zorder=6, in_layout=False))
        if placement.leader is not None:
            leaders.append(to_data.transform(placement.leader / points_per_pixel(ax)))
    if leaders:
        ax.add_collection(LineCollection(leaders, colors=GREYS[NEUTRAL], linewidths=0.4, zorder=5), autolim=False)
    return placements.count(None)


def _make_labels(group: Sequence[DrawnSeries], font: FontMetrics, max_width: float) -> list[Label]:
    """Return the labels in the order of placing. The series take turns, so that none gets all the room."""
    queues, start = [], 0
    for drawn in group:
        is_tip = drawn.series.kind == "arrows"
        angles = np.full(len(drawn.series.x), np.pi / 4)
        if is_tip:
            dx, dy = (drawn.positions() - drawn.to_points(np.zeros((1, 2)))).T
            angles = np.arctan2(dy, dx)
        queue = []
        for index in drawn.series.named:
            text = font.shorten(drawn.series.labels[index], max_width)
            size = font.width(text), LINE_HEIGHT * font.size
            queue.append(Label(text, drawn, start + index, *size, angles[index], is_tip))
        queues.append(queue)
        start += len(drawn.series.x)
    return [label for turn in zip_longest(*queues) for label in turn if label and label.text]


def _get_anchor(placement: Placement, mark: Floats) -> tuple[Any, Floats]:
    """Anchor a label at the side nearest its mark, so that it stays there even if the reader's font is narrower."""
    left, bottom, right, top = placement.box
    baseline = bottom + BASELINE * (top - bottom)
    target = mark[0] if placement.leader is None else placement.leader[1, 0]
    fraction = (target - left) / (right - left)
    if fraction < 1 / 3:
        return "left", np.array([left, baseline])
    if fraction > 2 / 3:
        return "right", np.array([right, baseline])
    return "center", np.array([(left + right) / 2, baseline])


def _label_colour(drawn: DrawnSeries, is_only_series: bool) -> Any:
    if drawn.series.kind == "arrows":
        return drawn.colour
    if is_only_series or drawn.series.colour < 0 or drawn.series.shades is not None:
        return mpl.rcParams["text.color"]
    return tuple(DARKENING * channel for channel in to_rgb(drawn.colour))


class LabelPlacer:
    """Finds room for labels within a frame, and remembers the room that they have taken."""

    def __init__(self, frame: Floats, points: Floats, shafts: Floats) -> None:
        self._frame, self._points, self._shafts = frame, points, shafts
        self._boxes, self._leaders = np.empty((0, 4)), NO_DOTS

    def avoid(self, dots: Floats) -> None:
        """Keep later labels off these dots, as they are kept off the shafts of arrows."""
        self._shafts = np.r_[self._shafts, dots]

    def place(self, labels: Sequence[Label], marks: Floats, clutter: Floats) -> list[Placement | None]:
        """Place the labels. They may cover the clutter, but at a cost.

        If only a few find no room, all are placed again with those few first, and the best attempt is kept.
        """
        before = self._boxes, self._leaders
        first: list[int] = []
        attempts = []
        for _ in range(MAX_ATTEMPTS):
            self._boxes, self._leaders = before
            placements = self._attempt(labels, marks, clutter, first)
            failed = [index for index, placement in enumerate(placements) if placement is None]
            attempts.append((len(failed), placements, self._boxes, self._leaders))
            if len(failed) > MAX_FAILURES_TO_RETRY or set(failed) <= set(first):
                break
            first = list(dict.fromkeys([*failed, *first]))
        _, placements, self._boxes, self._leaders = min(attempts, key=lambda attempt: attempt[0])
        return placements

    def _attempt(
        self, labels: Sequence[Label], marks: Floats, clutter: Floats, first: list[int]
    ) -> list[Placement | None]:
        def place_adjacent(label: Label) -> Placement | None:
            # If another mark is this close, no box can be clearly nearer to this one. In a crowd, that is most marks.
            dx, dy = marks[:, 0] - marks[label.mark, 0], marks[:, 1] - marks[label.mark, 1]
            if np.count_nonzero(dx * dx + dy * dy < AMBIGUITY_MARGIN**2) > 1:
                return None
            return self._place_one(label, marks, clutter, (LABEL_OFFSET,))

        def place_with_leader(label: Label) -> Placement | None:
            placement = self._place_one(label, marks, clutter, LEADER_LENGTHS)
            if placement or not label.is_tip:
                return placement
            # Among the shafts is better than nowhere, and it does no harm to confuse tips that coincide.
            tip = marks[label.mark]
            distinct = np.r_[[tip], marks[np.hypot(*(marks - tip).T) > SAME_TIP_DISTANCE]]
            return self._place_one(label._replace(mark=0, is_tip=False), distinct, clutter, LAST_RESORT_LENGTHS)

        placements: list[Placement | None] = [None] * len(labels)
        for index in first:
            placements[index] = place_adjacent(labels[index]) or place_with_leader(labels[index])
        # Labels that need no leader go before those that do, because a leader has more positions to choose from.
        rest = [index for index in range(len(labels)) if index not in first]
        for index in rest:
            placements[index] = place_adjacent(labels[index])
        for index in [index for index in rest if not placements[index]][:MAX_LEADERS_TRIED]:
            placements[index] = place_with_leader(labels[index])
        return placements

    def _place_one(self, label: Label, marks: Floats, clutter: Floats, lengths: Sequence[float]) -> Placement | None:
        """Try every direction at each of these distances from the mark, and take the cheapest box that is allowed."""
        mark, half_size = marks[label.mark], np.array([label.width, label.height]) / 2
        has_leader = lengths[0] > LABEL_OFFSET
        reach = max(lengths) + 2 * half_size + 2 * LED_LABEL_CLEARANCE
        others, points, shafts, leaders, clutter = (
            dots[(np.abs(dots[:, 0] - mark[0]) < reach[0]) & (np.abs(dots[:, 1] - mark[1]) < reach[1])]
            for dots in (np.delete(marks, label.mark, axis=0), self._points, self._shafts, self._leaders, clutter)
        )
        distances, directions = np.repeat(lengths, len(ANGLES)), np.tile(DIRECTIONS, (len(lengths), 1))
        ends = mark + distances[:, None] * directions
        centres = ends + half_size * np.clip(1.6 * directions, -1, 1)
        boxes = np.c_[centres - half_size, centres + half_size]
        turns = 1 - directions @ [np.cos(label.angle), np.sin(label.angle)]

        free = np.flatnonzero(self._has_room(boxes) & (turns < (MAX_TURN_AT_TIP if label.is_tip else np.inf)))
        if len(points) > CROWD_SIZE:  # A sample of the points rules out most boxes, at a fraction of the cost.
            free = free[(_box_distances(boxes[free], points[::8]) >= MARK_RADIUS).all(axis=1)]
        free = free[(_box_distances(boxes[free], points) >= MARK_RADIUS).all(axis=1)]
        if not len(free):
            return None
        clearance = LED_LABEL_CLEARANCE if has_leader else _box_distances(boxes[free], mark[None]) + AMBIGUITY_MARGIN
        free = free[(_box_distances(boxes[free], others) >= clearance).all(axis=1)]
        free = free[(_box_distances(boxes[free], np.r_[shafts, leaders]) >= LINE_CLEARANCE).all(axis=1)]
        if has_leader:
            free = free[self._is_leader_clear(mark, ends[free], others, leaders)]
        if not len(free):
            return None

        n_covered = np.count_nonzero(_box_distances(boxes[free], clutter) < MARK_RADIUS / 2, axis=1)
        costs = distances[free] + TURNING_COST * turns[free] + COVERING_COST * np.log1p(n_covered)
        if has_leader:
            costs += COVERING_COST * (_box_distances(boxes[free], others) < 2 * LED_LABEL_CLEARANCE).any(axis=1)
            shafts = shafts[np.hypot(*(shafts - mark).T) > LABEL_OFFSET]
            costs += CROSSING_COST * (_segment_distances(mark, ends[free], shafts) < DOT_SPACING).sum(axis=1)
        best = free[costs.argmin()]
        self._boxes = np.vstack([self._boxes, boxes[best]])
        if not has_leader:
            return Placement(boxes[best], None)
        leader = np.array([mark + MARK_RADIUS * directions[best], ends[best]])
        self._leaders = np.r_[self._leaders, _to_dots(leader)]
        return Placement(boxes[best], leader)

    def _has_room(self, boxes: Floats) -> Mask:
        inside = ((boxes[:, :2] >= self._frame[:2]) & (boxes[:, 2:] <= self._frame[2:])).all(axis=1)
        taken = self._boxes + np.array([-2, 0, 2, 0])  # Labels that stand side by side need a space between them.
        overlaps = (boxes[:, None, :2] < taken[:, 2:]) & (boxes[:, None, 2:] > taken[:, :2])
        return np.asarray(inside & ~np.any(overlaps.all(axis=2), axis=1))

    def _is_leader_clear(self, mark: Floats, ends: Floats, others: Floats, leaders: Floats) -> Mask:
        # A leader cannot keep clear of a mark that overlaps its own, but it must head away from that mark.
        clearance = np.minimum(LEADER_CLEARANCE, 0.99 * np.hypot(*(others - mark).T))
        clear = (_segment_distances(mark, ends, others) >= clearance).all(axis=1)
        clear &= (_segment_distances(mark, ends, leaders) >= DOT_SPACING).all(axis=1)
        # This is the slab test: at what fractions of its length does the leader enter and leave each label's box?
        corners = self._boxes.reshape(-1, 2, 2) + np.array([[-0.5], [0.5]])
        with np.errstate(divide="ignore", invalid="ignore"):
            fractions = (corners - mark) / (ends - mark)[:, None, None]
        enters, leaves = fractions.min(axis=2).max(axis=2), fractions.max(axis=2).min(axis=2)
        return np.asarray(clear & ~(enters.clip(0) <= leaves.clip(None, 1)).any(axis=1))


def _line_path(drawn: DrawnSeries) -> Floats:
    path = drawn.positions()
    # A horizontal or vertical guide runs from edge to edge.
    if drawn.series.kind == "guide" and (is_constant := np.ptp(path, axis=0) == 0).any():
        path = np.where(is_constant, path[0], drawn.ax.bbox.get_points() * points_per_pixel(drawn.ax))
    return path


def _shaft_path(arrows: DrawnSeries) -> Floats:
    path = np.full((len(arrows.series.x), 3, 2), np.nan)
    path[:, 0], path[:, 1] = arrows.to_points(np.zeros((1, 2))), arrows.positions()
    return path.reshape(-1, 2)


def _to_dots(path: Floats) -> Floats:
    """Return closely spaced dots along a path. NaN breaks the path."""
    lengths = np.hypot(*np.diff(path, axis=0).T)
    is_drawn = np.isfinite(lengths)
    counts = np.ceil(lengths[is_drawn] / DOT_SPACING).astype(int).clip(1, 1000)
    starts, ends = (np.repeat(corners[is_drawn], counts, axis=0) for corners in (path[:-1], path[1:]))
    steps = np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)
    return np.asarray(starts + (ends - starts) * (steps / np.repeat(counts, counts))[:, None])


def _concatenate(parts: Sequence[Floats]) -> Floats:
    return np.concatenate([NO_DOTS, *parts])


def _box_distances(boxes: Floats, dots: Floats) -> Floats:
    """Return the distance from each box to each dot."""
    dx = np.maximum(boxes[:, :1] - dots[:, 0], dots[:, 0] - boxes[:, 2:3]).clip(0)
    dy = np.maximum(boxes[:, 1:2] - dots[:, 1], dots[:, 1] - boxes[:, 3:]).clip(0)
    return np.asarray(np.sqrt(dx * dx + dy * dy))


def _segment_distances(start: Floats, ends: Floats, dots: Floats) -> Floats:
    """Return the distance from each segment to each dot. The segments share their start."""
    segments, dots = ends - start, dots - start
    fractions = (segments @ dots.T / np.sum(segments**2, axis=1, keepdims=True)).clip(0, 1)
    return np.asarray(np.hypot(fractions * segments[:, :1] - dots[:, 0], fractions * segments[:, 1:] - dots[:, 1]))
