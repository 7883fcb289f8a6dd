"""Placing the labels of points so that none covers another."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from pcacli.writers.figures.marks import SMALL, Mark, Point, Stroke, Words, fitted, length
from pcacli.writers.figures.palette import GREY

_TURNS = [turn * math.pi / 8 for step in range(9) for turn in dict.fromkeys((step, -step))][:16]
_DISTANCES = (6, 14, 24, 36, 52, 70, 92)


class Labeller:
    def __init__(self, frame: tuple[float, float, float, float], points: Sequence[Point]) -> None:
        self.frame = frame
        self.taken = np.array([(x - 3, y - 3, x + 3, y + 3) for x, y in points]).reshape(-1, 4)

    def place(self, at: Point, text: str, colour: str, heading: float, insist: bool) -> Iterator[Mark]:
        """Near the point, toward `heading` if there is room. With no room the label is left off."""
        text = fitted(text, 150)
        half = np.array([length(text) / 2, SMALL / 2 + 0.5])
        distances = np.repeat(_DISTANCES[: None if insist else 4], len(_TURNS))
        angles = heading + np.resize(_TURNS, len(distances))
        directions = np.c_[np.cos(angles), np.sin(angles)]
        ends = at + directions * distances[:, None]
        centres = ends + half * np.clip(2 * directions, -1, 1)
        boxes = np.c_[centres - half, centres + half]
        inside = (boxes[:, :2] >= self.frame[:2]).all(axis=1) & (boxes[:, 2:] <= self.frame[2:]).all(axis=1)
        hits = (
            ((boxes[:, None, :2] < self.taken[:, 2:]) & (boxes[:, None, 2:] > self.taken[:, :2]))
            .all(axis=2)
            .sum(axis=1)
        )
        best = int(np.argmin(hits + 1e6 * ~inside))
        if inside[best] and (insist or not hits[best]):
            self.taken = np.vstack([self.taken, boxes[best]])
            if distances[best] > _DISTANCES[0]:
                yield Stroke([at, (ends[best, 0], ends[best, 1])], GREY, 0.4)
            yield Words((centres[best, 0], centres[best, 1]), text, colour=colour)
