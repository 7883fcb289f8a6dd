"""The marks of a chart as a table, for users who finish the figure in another program."""

from collections.abc import Iterator, Sequence

import numpy as np

from pcacli.arrays import Array, Floats
from pcacli.blocks import Chart, Column, Part, Table
from pcacli.blocks.plots import HeatMap, Plot, Series

COLUMNS = (
    *(Column(name, name, "text") for name in ("kind", "series", "label")),
    *(Column(name, name, "measure") for name in ("x", "y")),
)
KIND_NAMES = {
    "points": "point",
    "arrows": "arrow",
    "line": "line",
    "path": "line",
    "columns": "bar",
    "bars": "bar",
    "outline": "outline",
    "guide": "limit",
}


def chart_to_table(chart: Chart) -> Table:
    """Return a table with one row for each mark.

    A row with no x and y breaks a line. A heat map's cell has its column's name as the series, that column's number
    as x, and its value as y.
    """

    def parts() -> Iterator[Part]:
        if isinstance(plot := chart.plot(), HeatMap):
            for index, name in enumerate(plot.columns):
                yield _make_part("cell", name, plot.rows, np.full(len(plot.rows), index + 1.0), plot.values[:, index])
            return
        for panel in (plot, *plot.below):
            for series in panel.series:
                if series.kind in KIND_NAMES:
                    names = _series_names(plot, panel, series)
                    yield _make_part(KIND_NAMES[series.kind], names, series.labels or "", series.x, series.y)

    return Table(chart.id, chart.title, COLUMNS, parts)


def _series_names(plot: Plot, panel: Plot, series: Series) -> str | Array:
    """Return the name in the legend. If there are several panels, the panel's title comes before it."""
    if plot.below:
        return ": ".join(filter(None, dict.fromkeys((panel.y.title, series.name))))
    if series.shapes is not None and not series.name:
        return np.array(plot.shapes, object)[series.shapes]
    return series.name


def _make_part(kind: str, names: str | Array, labels: str | Sequence[str], x: Floats, y: Floats) -> Part:
    texts = np.empty((3, len(x)), object)
    texts[0], texts[1], texts[2] = kind, names, labels
    return [*texts, np.asarray(x, float), np.asarray(y, float)]
