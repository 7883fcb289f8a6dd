"""The range of a chart's axes, and where its labels fit. Excel would choose the one and ignore the other."""

from collections.abc import Iterable, Sequence
from math import ceil, floor, log10
from typing import NamedTuple

import numpy as np

from pcacli.arrays import Floats
from pcacli.blocks.numbers import display_width
from pcacli.blocks.plots import Axis

MOST_STEPS = 10
LABEL_POINTS = 8
_EXACT = 6  # decimals of a step
_OVERHANG = np.array([40, 10])  # pixels that a label may stand outside the plot
_CHARACTER, _LINE, _BESIDE = 5.8, 13, 6  # pixels of a label's letter, of its height, and from its point
_SIDES = {"right": (1, 0), "left": (-1, 0), "above": (0, 1), "below": (0, -1)}


class Scale(NamedTuple):
    """An axis from `low` to `high`, which are exponents if it is logarithmic."""

    axis: Axis
    low: float
    high: float
    step: float

    @classmethod
    def of(cls, axis: Axis, values: Floats, step: float = 0.0) -> "Scale":
        """Round ends that hold the values."""
        known = _linear(axis, values)
        known = known[np.isfinite(known)]
        low, high = (float(known.min()), float(known.max())) if len(known) else (0.0, 0.0)
        span = high - low or abs(high) or 1.0
        step = step or _round_step(span / MOST_STEPS)
        if axis.style in ("count", "log"):
            step = max(1, ceil(step))
        first, last = floor(round(low / step, _EXACT)), ceil(round(high / step, _EXACT))
        return cls(axis, first * step, max(last, first + 1) * step, step)

    @property
    def span(self) -> float:
        return self.high - self.low

    def shares(self, values: Floats) -> Floats:
        """How far along the axis each lies, from 0 to 1."""
        shares = (_linear(self.axis, values) - self.low) / self.span
        return 1 - shares if self.axis.falling else shares


class Labels:
    """Gives each label a side of its point on which it covers no other point or label. Lengths are in pixels."""

    def __init__(self, width: float, height: float, points: Floats) -> None:
        self._frame = np.array([width, height])
        self._centres, self._halves = points, np.full(points.shape, _BESIDE / 3)
        self.left_off = 0

    def side(self, text: str, at: Floats, preferred: Sequence[str] = ()) -> str:
        """Empty if there is no room."""
        half = np.array([_CHARACTER * display_width(text), _LINE]) / 2
        for side in dict.fromkeys([*preferred, *_SIDES]):
            centre = at + np.array(_SIDES[side]) * (half + _BESIDE)
            inside = (centre - half > -_OVERHANG).all() and (centre + half < self._frame + _OVERHANG).all()
            if inside and not (np.abs(self._centres - centre) < self._halves + half).all(axis=1).any():
                self._centres, self._halves = np.vstack([self._centres, centre]), np.vstack([self._halves, half])
                return side
        self.left_off += 1
        return ""


def joined(arrays: Iterable[Floats]) -> Floats:
    return np.concatenate([np.empty(0), *arrays])


def _linear(axis: Axis, values: Floats) -> Floats:
    return np.log10(np.where(values > 0, values, np.nan)) if axis.style == "log" else values


def _round_step(least: float) -> float:
    power = 10.0 ** floor(log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
