"""What a chart draws, as a table, for those who finish a figure in another program."""

from collections.abc import Iterator, Sequence

import numpy as np

from pcacli.arrays import Array, Floats
from pcacli.blocks import Chart, Column, Part, Table
from pcacli.blocks.plots import HeatMap, Plot, Series

_COLUMNS = (
    *(Column(name, name, "text") for name in ("kind", "series", "label")),
    *(Column(name, name, "measure") for name in ("x", "y")),
)
_KINDS = {
    "points": "point",
    "arrows": "arrow",
    "line": "line",
    "path": "line",
    "columns": "bar",
    "bars": "bar",
    "outline": "outline",
    "guide": "limit",
}


def listing(chart: Chart) -> Table:
    """A row with no x and y breaks a line. A cell has its column as its series, its place as x and its value as y."""

    def parts() -> Iterator[Part]:
        if isinstance(plot := chart.plot(), HeatMap):
            for place, name in enumerate(plot.columns):
                yield _part("cell", name, plot.rows, np.full(len(plot.rows), place + 1.0), plot.values[:, place])
            return
        for panel in (plot, *plot.below):
            for series in (each for each in panel.series if each.kind in _KINDS):
                yield _part(_KINDS[series.kind], _names(plot, panel, series), series.labels or "", series.x, series.y)

    return Table(chart.id, chart.title, _COLUMNS, parts)


def _names(plot: Plot, panel: Plot, series: Series) -> str | Array:
    """As in the legend. Among several panels, the title of its own comes first."""
    if plot.below:
        return ": ".join(filter(None, dict.fromkeys((panel.y.title, series.name))))
    if series.shapes is not None and not series.name:
        return np.array(plot.shapes, object)[series.shapes]
    return series.name


def _part(kind: str, names: str | Array, labels: str | Sequence[str], x: Floats, y: Floats) -> Part:
    texts = np.empty((3, len(x)), object)
    texts[0], texts[1], texts[2] = kind, names, labels
    return [*texts, np.asarray(x, float), np.asarray(y, float)]
