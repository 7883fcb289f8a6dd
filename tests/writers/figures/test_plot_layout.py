"""Axes, panels and legends lie where they should."""

import io

import numpy as np
import pytest
from matplotlib import dates
from matplotlib.figure import Figure
from PIL import Image
from writers.figures.sample_charts import X, chart, on_axes

from pcacli.blocks.plots import Axis, HeatMap, Plot, Series
from pcacli.options import DisplayOptions
from pcacli.writers import figures


def test_sixteen_groups_differ_in_colour_and_neighbours_in_shape():
    series = [Series("points", X, X + index, f"g{index}", colour=index) for index in range(16)]
    legend = on_axes(chart(Plot(Axis(), Axis(), series, legend="site"))).get_legend()
    assert legend.get_title().get_text() == "site"
    assert len({item.get_color() for item in legend.legend_handles}) == 16
    assert len({item.get_marker() for item in legend.legend_handles[:7]}) == 7


def test_a_date_lies_where_matplotlib_puts_it():
    years = (
        2000
        + (np.array(["1990-01-02", "2024-02-29"], "datetime64[D]") - np.datetime64("2000-01-01")).astype(float)
        / 365.2425
    )
    (line,) = on_axes(chart(Plot(Axis(style="date"), Axis(), [Series("line", years, X[:2])]))).lines
    assert [f"{dates.num2date(day + 0.01):%Y-%m-%d}" for day in line.get_xdata()] == ["1990-01-02", "2024-02-29"]


def test_further_panels_share_the_room_of_the_axes_given():
    panel, (left, right) = Plot(Axis("time"), Axis("y"), [Series("line", X, X)]), Figure().subplots(1, 2)
    room = left.get_position()
    figures.draw_on_axes(chart(panel._replace(below=[panel])), DisplayOptions(), [], left)
    (lower,) = set(left.figure.axes) - {left, right}
    assert lower.get_position().y1 < left.get_position().y0 and lower.get_position().x1 == pytest.approx(room.x1)
    assert (left.get_xlabel(), lower.get_xlabel()) == ("", "time")


@pytest.mark.slow
@pytest.mark.parametrize("size", ["", "85x70mm"])
@pytest.mark.parametrize("kind", ["groups", "heat", "bars", "scale"])
def test_nothing_is_cut_off_at_the_edges(kind, size):
    names = [f"A rather long name for number {n}" for n in range(12)]
    groups = [Series("points", X, X + index, name, colour=index) for index, name in enumerate(names)]
    plot = {
        "groups": Plot(Axis("x"), Axis("y"), groups, equal=True, legend="Site"),
        "heat": HeatMap(names, names, np.eye(12), "Correlation"),
        "bars": Plot(Axis("x"), Axis(categories=names), [Series("bars", np.ones(12), np.arange(12.0), names[0])]),
        "scale": Plot(Axis("x"), Axis("y"), [Series("points", X, X, shades=X * 1e4)], equal=True, scale="Mass"),
    }[kind]
    png = figures.render_chart(chart(plot), "png", DisplayOptions(size=size, dpi=100), [], title="A title").content
    pixels = np.array(Image.open(io.BytesIO(png)).convert("L"))
    assert min(pixels[[0, -1]].min(), pixels[:, [0, -1]].min()) == 255 > pixels.min()
