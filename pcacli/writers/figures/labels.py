"""Placing labels so that each can belong to one mark only. Lengths are in points, and y runs upward.

A label stands beside its mark, and clearly nearer to it than to any rival; or it has a leader that touches no other
mark, label or leader; or it is left off.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pcacli.arrays import Floats, Mask

MARK_RADIUS = 2.6
BESIDE = 3.4  # from a mark's centre to its label
CLEARLY_NEARER = 3.0  # how much further off every rival must be
LEADER_CLEARANCE = 3.0  # between a leader and the centre of another mark
_COINCIDING = 1.8  # between two tips that the eye takes for one
_FROM_A_LED_LABEL = 5.0  # to the centre of another mark
_WIDEST_TURN_AT_A_TIP = 1.2  # 1 − its cosine: a little over a right angle
_LEADER_LENGTHS = (11.0, 16.0, 22.0, 29.0, 39.0, 52.0, 68.0)
_LAST_RESORT_LENGTHS = (*_LEADER_LENGTHS, 88.0, 112.0)  # These lead out of a dense cloud of points.
_MOST_LEADERS_TRIED = 200
_MOST_ATTEMPTS, _FEW = 3, 4
_STROKE_CLEARANCE = 1.0
_DOT_SPACING = 1.5  # a stroke is taken as a row of dots
_ANGLES = np.radians(np.arange(0, 360, 15))
_DIRECTIONS = np.c_[np.cos(_ANGLES), np.sin(_ANGLES)]
_WORD_SPACE = np.array([-2, 0, 2, 0])  # between labels side by side
_HALO = np.array([[-0.5], [0.5]])  # between a label and a leader that passes
_NOWHERE = np.empty((0, 2))
# What spoils a place that is allowed, in points of leader.
_COST_OF_COVERING, _COST_OF_TURNING, _COST_OF_CROSSING = 9.0, 5.0, 14.0


class Label(NamedTuple):
    """A label to be placed."""

    mark: int  # its place among the rivals
    width: float
    height: float
    heading: float = 0.0  # the direction that it would best take from its mark, in radians
    is_tip: bool = False  # of an arrow, whose label should not fall back among the shafts


class Place(NamedTuple):
    """Where a label goes."""

    box: Floats  # left, bottom, right, top
    leader: Floats | None  # its two ends


def dotted(path: Floats) -> Floats:
    """Dots close together along a path, which NaN breaks."""
    lengths = np.hypot(*np.diff(path, axis=0).T)
    whole = np.isfinite(lengths)
    counts = np.ceil(lengths[whole] / _DOT_SPACING).astype(int).clip(1, 1000)
    starts, ends = (np.repeat(each[whole], counts, axis=0) for each in (path[:-1], path[1:]))
    steps = np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)
    dots: Floats = starts + (ends - starts) * (steps / np.repeat(counts, counts))[:, None]
    return dots


class Labeller:
    """Keeps what has been placed within a frame. No label lies on a point or a shaft, and few on the clutter."""

    def __init__(self, frame: Floats, points: Floats, shafts: Floats) -> None:
        self._frame, self._points, self._shafts = frame, points, shafts
        self._boxes, self._leaders = np.empty((0, 4)), _NOWHERE

    def keep_off(self, dots: Floats) -> None:
        """From now on, these are as shafts."""
        self._shafts = np.r_[self._shafts, dots]

    def place(self, labels: Sequence[Label], rivals: Floats, clutter: Floats = _NOWHERE) -> list[Place | None]:
        """Where only a few find no room, all are placed again with those first, and the best attempt is kept."""
        before, first = (self._boxes, self._leaders), list[int]()
        attempts = []
        for _ in range(_MOST_ATTEMPTS):
            self._boxes, self._leaders = before
            places = self._attempt(labels, rivals, clutter, first)
            failed = [number for number, place in enumerate(places) if place is None]
            attempts.append((len(failed), places, self._boxes, self._leaders))
            if len(failed) > _FEW or set(failed) <= set(first):
                break
            first = list(dict.fromkeys([*failed, *first]))
        _, places, self._boxes, self._leaders = min(attempts, key=lambda attempt: attempt[0])
        return places

    def _attempt(
        self, labels: Sequence[Label], rivals: Floats, clutter: Floats, first: list[int]
    ) -> list[Place | None]:
        """Labels that can stand beside their marks go early, since a leader has more places to choose from."""

        def beside(label: Label) -> Place | None:
            return self._best(label, rivals, clutter, (BESIDE,))

        def led(label: Label) -> Place | None:
            place = self._best(label, rivals, clutter, _LEADER_LENGTHS)
            if place or not label.is_tip:
                return place
            # Among the shafts is better than nowhere, and tips that coincide may as well be taken for each other.
            at = rivals[label.mark]
            apart = np.r_[[at], rivals[np.hypot(*(rivals - at).T) > _COINCIDING]]
            return self._best(label._replace(mark=0, is_tip=False), apart, clutter, _LAST_RESORT_LENGTHS)

        early = {number: beside(labels[number]) or led(labels[number]) for number in first}
        places = [early[number] if number in early else beside(label) for number, label in enumerate(labels)]
        waiting = [number for number, place in enumerate(places) if place is None and number not in early]
        for number in waiting[:_MOST_LEADERS_TRIED]:
            places[number] = led(labels[number])
        return places

    def _best(self, label: Label, rivals: Floats, clutter: Floats, lengths: Sequence[float]) -> Place | None:
        at, half = rivals[label.mark], np.array([label.width, label.height]) / 2
        reach = max(lengths) + 2 * half + 2 * _FROM_A_LED_LABEL
        others, points, shafts, leaders, clutter = (
            dots[(np.abs(dots - at) < reach).all(axis=1)]
            for dots in (np.delete(rivals, label.mark, axis=0), self._points, self._shafts, self._leaders, clutter)
        )
        distances, directions = np.repeat(lengths, len(_ANGLES)), np.tile(_DIRECTIONS, (len(lengths), 1))
        ends = at + distances[:, None] * directions
        centres = ends + half * np.clip(1.6 * directions, -1, 1)
        boxes = np.c_[centres - half, centres + half]
        led = lengths[0] > BESIDE

        turns = 1 - directions @ [np.cos(label.heading), np.sin(label.heading)]
        free = np.flatnonzero(self._has_room(boxes) & (turns < (_WIDEST_TURN_AT_A_TIP if label.is_tip else np.inf)))
        least = _FROM_A_LED_LABEL if led else _gaps(boxes[free], at[None]) + CLEARLY_NEARER
        free = free[(_gaps(boxes[free], others) >= least).all(axis=1)]
        free = free[(_gaps(boxes[free], np.r_[shafts, leaders]) >= _STROKE_CLEARANCE).all(axis=1)]
        free = free[(_gaps(boxes[free], points) >= MARK_RADIUS).all(axis=1)]
        if led:
            free = free[self._leads_clearly(at, ends[free], others, leaders)]
        if not len(free):
            return None

        covered = np.count_nonzero(_gaps(boxes[free], clutter) < MARK_RADIUS / 2, axis=1)
        costs = distances[free] + _COST_OF_TURNING * turns[free] + _COST_OF_COVERING * np.log1p(covered)
        if led:
            costs += _COST_OF_COVERING * (_gaps(boxes[free], others) < 2 * _FROM_A_LED_LABEL).any(axis=1)
            beyond = shafts[np.hypot(*(shafts - at).T) > BESIDE]
            costs += _COST_OF_CROSSING * np.count_nonzero(_misses(at, ends[free], beyond) < _DOT_SPACING, axis=1)
        best = free[costs.argmin()]
        self._boxes = np.vstack([self._boxes, boxes[best]])
        if not led:
            return Place(boxes[best], None)
        leader = np.array([at + MARK_RADIUS * directions[best], ends[best]])
        self._leaders = np.r_[self._leaders, dotted(leader)]
        return Place(boxes[best], leader)

    def _has_room(self, boxes: Floats) -> Mask:
        inside = ((boxes[:, :2] >= self._frame[:2]) & (boxes[:, 2:] <= self._frame[2:])).all(axis=1)
        taken = self._boxes + _WORD_SPACE
        overlaps = (boxes[:, None, :2] < taken[:, 2:]) & (boxes[:, None, 2:] > taken[:, :2])
        return np.asarray(inside & ~np.any(overlaps.all(axis=2), axis=1))

    def _leads_clearly(self, at: Floats, ends: Floats, others: Floats, leaders: Floats) -> Mask:
        # A mark that overlaps this one cannot be cleared, but the leader must head away from it.
        needed = np.minimum(LEADER_CLEARANCE, 0.99 * np.hypot(*(others - at).T))
        clear = (_misses(at, ends, others) >= needed).all(axis=1)
        clear &= (_misses(at, ends, leaders) >= _DOT_SPACING).all(axis=1)
        # Where the leader is within each label's width, and within its height, as shares of the way.
        with np.errstate(divide="ignore", invalid="ignore"):
            entries = (self._boxes.reshape(-1, 2, 2) + _HALO - at) / (ends - at)[:, None, None]
        first, last = entries.min(axis=2).max(axis=2), entries.max(axis=2).min(axis=2)
        return np.asarray(clear & ~(first.clip(0) <= last.clip(None, 1)).any(axis=1))


def _gaps(boxes: Floats, dots: Floats) -> Floats:
    """The distance from each box to each dot."""
    across = np.maximum(boxes[:, :1] - dots[:, 0], dots[:, 0] - boxes[:, 2:3]).clip(0)
    up = np.maximum(boxes[:, 1:2] - dots[:, 1], dots[:, 1] - boxes[:, 3:]).clip(0)
    return np.asarray(np.sqrt(across * across + up * up))


def _misses(start: Floats, ends: Floats, dots: Floats) -> Floats:
    """The distance from each of the strokes that share a start to each dot."""
    strokes, dots = ends - start, dots - start
    shares = (strokes @ dots.T / np.sum(strokes**2, axis=1, keepdims=True)).clip(0, 1)
    return np.asarray(np.hypot(shares * strokes[:, :1] - dots[:, 0], shares * strokes[:, 1:] - dots[:, 1]))
