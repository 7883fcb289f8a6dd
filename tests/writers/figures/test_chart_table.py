"""A chart is given as a table of its marks."""

import numpy as np
from writers.figures.sample_charts import X, chart

from pcacli.blocks.plots import Axis, HeatMap, Plot, Series
from pcacli.writers.figures.chart_table import chart_to_table


def list_rows(plot):
    return [list(row) for row in zip(*chart_to_table(chart(plot)).whole(), strict=True)]


def test_a_listing_gives_each_mark_with_its_kind_and_legend_name():
    one = np.ones(1)
    kinds = ("points", "arrows", "line", "bars", "outline", "guide", "captions")
    assert list_rows(Plot(Axis(), Axis(), [Series(kind, one, 2 * one, "s", ["l"]) for kind in kinds])) == [
        [kind, "s", "l", 1, 2] for kind in ("point", "arrow", "line", "bar", "outline", "limit")
    ]
    assert list_rows(HeatMap(["a"], ["u", "v"], np.array([[0.5, -1]]))) == [
        ["cell", "u", "a", 1, 0.5],
        ["cell", "v", "a", 2, -1],
    ]
    shaped = Series("points", X[:2], X[:2], shapes=np.array([1, 0]))
    assert [row[1] for row in list_rows(Plot(Axis(), Axis(), [shaped], shapes=["f", "m"]))] == ["m", "f"]
