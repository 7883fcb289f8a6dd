"""Laying a plot out as marks."""

import math
from collections.abc import Iterator
from itertools import groupby

import numpy as np

from pcacli.locales import printable
from pcacli.report.plots import HeatMap, Plot, Series
from pcacli.writers.figures.heat_map import draw_heat_map
from pcacli.writers.figures.labels import Labeller
from pcacli.writers.figures.marks import (
    NORMAL,
    Disc,
    Drawing,
    Mark,
    Point,
    Shape,
    Stroke,
    Words,
    box,
    fitted,
    length,
)
from pcacli.writers.figures.palette import FAINT, GREY, INK, colour
from pcacli.writers.figures.scales import Scale

WIDTH = 660.0
_MARKERS: list[list[Point]] = [  # shapes tell groups apart where colour is lost, as in print
    [],
    [(0, -1.25), (1.15, 0.85), (-1.15, 0.85)],
    box(-0.9, -0.9, 0.9, 0.9),
    [(0, -1.3), (1.1, 0), (0, 1.3), (-1.1, 0)],
]


def draw(plot: Plot | HeatMap) -> Drawing:
    return draw_heat_map(plot, WIDTH) if isinstance(plot, HeatMap) else _Canvas(plot).drawing()


def _marker(at: Point, place: int, radius: float, hover: str = "") -> Mark:
    if corners := _MARKERS[place % len(_MARKERS)]:
        return Shape([(at[0] + radius * x, at[1] + radius * y) for x, y in corners], colour(place), hover)
    return Disc(at, radius, colour(place), hover)


class _Canvas:
    def __init__(self, plot: Plot) -> None:
        self.plot = plot
        kinds = {series.kind for series in plot.series}
        xs = np.concatenate([series.x for series in plot.series])
        ys = np.concatenate([series.y for series in plot.series if not series.right])
        self.x = Scale.around(plot.x, xs, bool(kinds & {"bars", "arrows"} or plot.y.categories))
        self.y = Scale.around(plot.y, ys, bool(kinds & {"columns", "arrows"}))
        self.right = Scale.around(plot.right, ys, True) if plot.right else None
        self.legend = list(self._legend())
        self.top = 14 + max((mark.at[1] + 4 for mark in self.legend if isinstance(mark, Words)), default=0)
        height = (
            max(150.0, 14.0 * len(plot.y.categories)) if plot.y.categories else 300.0 if "columns" in kinds else 380.0
        )
        self.left = 16 + 22 * bool(plot.y.title) + max(length(fitted(text, 220)) for _, text in self.y.ticks())
        self.edge = WIDTH - (66 if self.right else 18)
        if plot.equal:
            self.left, self.edge, height = 72, WIDTH - 18, 460.0
            unit = max((self.x.high - self.x.low) / (self.edge - self.left), (self.y.high - self.y.low) / height)
            self.x.widen_to(unit * (self.edge - self.left))
            self.y.widen_to(unit * height)
        self.bottom = self.top + height
        self.x.start, self.x.end = self.left, self.edge
        for scale in filter(None, (self.y, self.right)):
            scale.start, scale.end = self.bottom, self.top

    def drawing(self) -> Drawing:
        marks = [*self._frame(), *(mark for series in self.plot.series for mark in self._series(series))]
        return Drawing(WIDTH, self.bottom + 50, [*marks, *self._labels(), *self.legend])

    def _points(self, series: Series) -> list[Point]:
        y = self.right if series.right and self.right else self.y
        return list(zip(self.x(series.x).tolist(), y(series.y).tolist(), strict=True))

    def _frame(self) -> Iterator[Mark]:
        left, edge, top, bottom = self.left, self.edge, self.top, self.bottom
        for value, text in self.x.ticks():
            at = float(self.x(value))
            if self.x.axis.style != "count":
                yield Stroke([(at, top), (at, bottom)], FAINT if value else GREY, 0.7)
            yield Words((at, bottom + 13), text)
        for value, text in self.y.ticks():
            at = float(self.y(value))
            if not self.y.axis.categories:
                yield Stroke([(left, at), (edge, at)], FAINT if value else GREY, 0.7)
            yield Words((left - 6, at), fitted(text, 220), "end")
        middle, room = (top + bottom) / 2, bottom - top
        if self.right:
            yield from (
                Words((edge + 6, float(self.right(value))), text, "start") for value, text in self.right.ticks()
            )
            yield Words((WIDTH - 12, middle), self.right.axis.title, size=NORMAL, angle=90)
        yield Stroke([*box(left, top, edge, bottom), (left, top)], GREY, 0.8)
        yield Words(((left + edge) / 2, bottom + 35), fitted(self.x.axis.title, edge - left, NORMAL), size=NORMAL)
        yield Words((13, middle), fitted(self.y.axis.title, room, NORMAL), size=NORMAL, angle=90)

    def _series(self, series: Series) -> Iterator[Mark]:
        points, ink = self._points(series), colour(series.colour)
        names = list(map(printable, series.labels)) or [""] * len(points)
        zero = float(self.x(0)), float(self.y(0))
        if series.kind in ("line", "path", "guide"):
            for whole, run in groupby(points, lambda point: not math.isnan(sum(point))):
                if whole:
                    yield Stroke(list(run), ink, 1.8 if series.kind == "line" else 1.1, series.kind == "guide")
        for (x, y), name, across, up in zip(points, names, series.x, series.y, strict=True):
            match series.kind:
                case "points":
                    yield _marker(
                        (x, y), series.colour, 3.4 if len(points) < 300 else 2, f"{name} ({across:.4g}, {up:.4g})"
                    )
                case "line":
                    yield Disc((x, y), 3.2, ink, f"{up:.1%}" if series.right else f"{up:.4g}")
                case "columns":
                    half = 0.33 * float(self.x(1) - self.x(0))
                    yield Shape(box(x - half, y, x + half, zero[1]), ink, f"{name}: {up:.4g}")
                case "bars":
                    half = 0.36 * float(self.y(1) - self.y(0))
                    yield Shape(box(zero[0], y - half, x, y + half), colour(int(across < 0)), f"{name}: {across:.4g}")
                case "arrows":
                    angle = math.atan2(y - zero[1], x - zero[0])
                    barbs = [(x - 9 * math.cos(angle + turn), y - 9 * math.sin(angle + turn)) for turn in (-0.35, 0.35)]
                    yield Stroke([zero, (x - 4 * math.cos(angle), y - 4 * math.sin(angle))], ink, 1.2)
                    yield Shape([(x, y), *barbs], ink, name)
                case "captions":
                    yield Words((x, y), name, "start", NORMAL)

    def _labels(self) -> Iterator[Mark]:
        marked = [series for series in self.plot.series if series.kind in ("points", "arrows")]
        obstacles = [point for series in marked if len(series.x) < 300 for point in self._points(series)]
        zero = float(self.x(0)), float(self.y(0))
        for series in (each for each in marked if each.kind == "arrows"):
            shafts = np.linspace(zero, np.array(self._points(series)), 16).reshape(-1, 2)
            obstacles += [(x, y) for x, y in shafts.tolist()]
        kinds = {series.kind for series in marked}
        labeller = Labeller((self.left + 2, self.top + 2, self.edge - 2, self.bottom - 2), obstacles)
        for series in (each for each in reversed(marked) if each.printed):
            arrows = series.kind == "arrows"
            # The points furthest out are the ones that a reader asks about.
            for at, text in sorted(
                zip(self._points(series), series.labels, strict=False), key=lambda e: -math.dist(e[0], zero)
            ):
                heading = math.atan2(at[1] - zero[1], at[0] - zero[0]) if arrows else 0.0
                yield from labeller.place(at, text, INK if arrows or len(kinds) == 1 else GREY, heading, insist=arrows)

    def _legend(self) -> Iterator[Mark]:
        named = [series for series in self.plot.series if series.name and series.kind != "bars"]
        x, y = 70.0, 12.0
        for series in named:
            text = fitted(series.name, 200)
            if x + 26 + length(text) > WIDTH:
                x, y = 70.0, y + 18
            if series.kind == "points":
                yield _marker((x + 12, y), series.colour, 4)
            elif series.kind == "columns":
                yield Shape(box(x + 6, y - 5, x + 20, y + 5), colour(series.colour))
            else:
                yield Stroke([(x, y), (x + 20, y)], colour(series.colour), 1.5, series.kind == "guide")
            yield Words((x + 25, y), text, "start")
            x += 42 + length(text)
