"""Small made-up charts for the tests of figures."""

import numpy as np
from matplotlib.figure import Figure

from pcacli.blocks import Chart
from pcacli.blocks.plots import Axis, Plot, Series
from pcacli.options import DisplayOptions
from pcacli.writers import figures

HOSTILE = ["$x^2$", "_under", "<b>&amp;", "50%\\n{a}"]

X = np.arange(4.0)


def chart(plot):
    return Chart("scores", "Title", lambda: plot)


def points(names=HOSTILE):
    series = [Series("points", X[[n]], X[[n]] ** 2, name, [name], n, named=[0]) for n, name in enumerate(names)]
    return chart(Plot(Axis(names[0]), Axis("y"), series, legend=names[-1]))


def on_axes(chart):
    return figures.draw_on_axes(chart, DisplayOptions(), [], Figure().subplots())
