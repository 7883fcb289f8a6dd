"""Labels are judged where matplotlib has really drawn them, by geometry that shares no code with the placing."""

from itertools import combinations

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib import pyplot
from matplotlib.collections import LineCollection
from matplotlib.path import Path

from pcacli.blocks import Chart
from pcacli.blocks.plots import Axis, Plot, Series
from pcacli.options import DisplayOptions
from pcacli.writers.figures.rendering import render_on_axes


@pytest.fixture(autouse=True)
def measure_in_points():
    """At 72 dots per inch a pixel is a point. Without hinting, text has the width that it has in pcacli's files."""
    with mpl.rc_context({"figure.dpi": 72, "text.hinting": "none"}):
        yield


def draw(plot, size=""):
    ax, remark = render_on_axes(Chart("map", "", lambda: plot), DisplayOptions(size=size), [], None)
    pyplot.close(ax.figure)
    return ax, remark


def place_labels(kind, xy, names, size=""):
    """Return each label's box by name, the marks and the leaders, all in points, and then the caption's remark."""
    plot = Plot(Axis("x"), Axis("y"), [Series(kind, *xy.T, labels=names, named=range(len(names)))], equal=True)
    ax, remark = draw(plot, size)
    boxes = {text.get_text(): text.get_window_extent() for text in ax.texts}
    strokes = [each for lines in ax.collections if isinstance(lines, LineCollection) for each in lines.get_segments()]
    assert all(ax.bbox.contains(*box.p0) and ax.bbox.contains(*box.p1) for box in boxes.values())
    return boxes, ax.transData.transform(xy), [ax.transData.transform(each) for each in strokes], remark


def distances(box, points):
    return np.hypot(*(points - points.clip(box.p0, box.p1)).T)


def assert_unambiguous(boxes, marks, leaders, names):
    for one, other in combinations(boxes.values(), 2):
        assert not one.padded(-0.6).overlaps(other.padded(-0.6))
    for one, other in combinations(leaders, 2):
        assert not Path(one).intersects_path(Path(other), filled=False)
    for name, box in boxes.items():
        own = names.index(name)
        gaps, others = distances(box, marks), np.delete(marks, own, axis=0)
        assert gaps.min() > 2  # it covers no mark
        led = [
            each for each in leaders if np.hypot(*(each[0] - marks[own])) < 2.7 and distances(box, each[1:])[0] < 1.5
        ]
        if not led:
            assert gaps[own] < 5 and np.delete(gaps, own).min() > gaps[own] + 1.5, name
            continue
        along = np.linspace(*led[0], 40)
        passing = np.hypot(*(along[:, None] - others).T).min(axis=1)
        assert (passing > np.minimum(2.8, np.hypot(*(others - marks[own]).T))).all(), name
        assert not any(other.padded(-0.6).contains(*dot) for other in boxes.values() for dot in along[:-2]), name


@pytest.mark.parametrize(("seed", "size"), [(0, ""), (1, ""), (2, ""), (3, "85x70mm"), (4, "85x70mm")])
def test_every_label_can_belong_to_one_point_only(seed, size):
    random = np.random.default_rng(seed)
    xy = random.standard_t(5, (50, 2))
    names = [f"{'Region'[: random.integers(1, 7)]} {number}" for number in range(50)]
    boxes, marks, leaders, remark = place_labels("points", xy, names, size)
    assert_unambiguous(boxes, marks, leaders, names)
    assert len(boxes) >= (15 if size else 30) and leaders
    assert remark.startswith(f"{50 - len(boxes)} label") if len(boxes) < 50 else not remark


def test_two_points_side_by_side_do_not_read_as_swapped():
    xy, names = np.array([[0, 0], [0.03, 0.01], [3, 2], [-3, -2]]), ["North Dakota", "South Dakota", "a", "b"]
    boxes, marks, leaders, remark = place_labels("points", xy, names)
    assert_unambiguous(boxes, marks, leaders, names)
    assert len(boxes) == 4 and not remark


@pytest.mark.parametrize("seed", range(3))
def test_a_bundle_of_arrows_is_named(seed):
    random = np.random.default_rng(seed)
    angles, lengths = random.normal(0, 0.35, 12), random.uniform(0.75, 1, 12)
    xy, names = lengths[:, None] * np.c_[np.cos(angles), np.sin(angles)], [f"item {number}" for number in range(12)]
    boxes, marks, leaders, _ = place_labels("arrows", xy, names)
    assert_unambiguous(boxes, marks, leaders, names)
    assert len(boxes) == 12


def test_arrows_that_coincide_are_all_named():
    xy = np.array([[0.9, 0.1], [0.9, 0.101], [0.9, 0.099], [0.901, 0.1], [0.899, 0.1], [-0.5, 0.8]])
    assert len(place_labels("arrows", xy, [f"item {number}" for number in range(6)])[0]) == 6


@pytest.mark.parametrize(("seed", "n_points"), [(0, 150), (1, 150), (2, 600), (3, 5000)])
def test_no_label_of_a_biplot_covers_a_point(seed, n_points):
    random = np.random.default_rng(seed)
    points, tips = random.normal(size=(n_points, 2)), random.uniform(-2, 2, (6, 2))
    names = [f"Indicator {number}" for number in range(6)]
    series = [Series("points", *points.T), Series("arrows", *tips.T, labels=names, named=range(6))]
    ax, _ = draw(Plot(Axis(), Axis(), series, equal=True))
    assert len(ax.texts) == 6
    for text in ax.texts:
        assert distances(text.get_window_extent(), ax.transData.transform(points)).min() > 2
        assert not text.get_bbox_patch()
