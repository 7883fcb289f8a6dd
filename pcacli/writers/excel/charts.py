"""Figures as Excel's own charts, which stay editable and follow their cells. Sizes are in pixels."""

from collections.abc import Sequence
from math import ceil, isfinite
from typing import Any, NamedTuple

import numpy as np

from pcacli.arrays import Floats
from pcacli.locales import printable
from pcacli.report.plots import FAINT, Axis, HeatMap, Plot, Series
from pcacli.writers.document import cells
from pcacli.writers.excel.looks import HEADING, look, new_sheet
from pcacli.writers.excel.scales import LABEL_POINTS, Labels, Scale, joined
from pcacli.writers.figures.palette import INK, colour

Options = dict[str, Any]  # XlsxWriter's

WIDTH, HEIGHT = 600, 360
MOST_SERIES, MOST_POINTS = 100, 30_000
MOST_MARKED = 60  # points, past which a line has no markers and a cloud has small ones
_LEFT, _RIGHT, _TOP, _BOTTOM = 70, 40, 50, 58  # round the plot area
_TALLEST_PLOT, _BAR = 420, 18
_LEGEND_KEY, _LEGEND_CHARACTER, _LEGEND_ROW = 100, 7, 24
_AXIS_COLOUR = "#B0B6BD"
_NEARLY_ALL = 0.9
_MARKERS = ("circle", "triangle", "square", "diamond")
_DATA_COLUMN = 14  # characters
_DAYS_A_YEAR, _DAY_OF_2000 = 365.2425, 36_526  # as Excel counts them
_MOST_YEARS_IN_DAYS, _DATES_SHOWN = 6, 4


class Native(NamedTuple):
    """One of Excel's charts."""

    chart: Any
    height: float
    lacks_labels: bool = False


class ChartData:
    """The numbers behind the charts, gathered on a sheet of their own."""

    def __init__(self, sheet: str) -> None:
        self.sheet = sheet
        self._columns: list[tuple[str, list[Any]]] = []

    def add(self, title: str, values: Sequence[str] | Floats, role: str = "values") -> Options:
        """Returns the options that give a series these `values` or `categories`, with a copy for it to cache."""
        if isinstance(values, np.ndarray):
            held: list[Any] = [value if isfinite(value) else None for value in values.astype(float).tolist()]
        else:
            held = list(map(printable, values))
        place = len(self._columns)
        self._columns.append((printable(title), held))
        return {role: [self.sheet, 1, place, max(1, len(held)), place], f"{role}_data": held}

    def write(self, workbook: Any) -> None:
        if not self._columns:
            return
        sheet, heading = new_sheet(workbook, self.sheet), workbook.add_format(look(HEADING))
        sheet.set_column(0, len(self._columns), _DATA_COLUMN)
        for place, (title, values) in enumerate(self._columns):
            sheet.write_string(0, place, title, heading)
            for row, value in enumerate(values, 1):
                if value is not None:
                    (sheet.write_string if isinstance(value, str) else sheet.write_number)(row, place, value)


def native(workbook: Any, plot: Plot | HeatMap, title: str, data: ChartData) -> list[Native]:
    """A chart for each of its panels, or none if Excel cannot draw all that the figure shows."""
    if isinstance(plot, HeatMap) or not all(map(_can_draw, panels := [plot, *plot.below])):
        return []
    found = []
    for number, panel in enumerate(panels):
        shown = panel._replace(
            x=panel.x if panel.x.title else panels[-1].x, series=[s for s in panel.series if len(s.x)]
        )
        drawn = (_by_category if _has_categories(shown) else _scatter)(workbook, shown, data)
        heading = {"name": _literal(title), "name_font": {"size": 11}}
        drawn.chart.set_title({"none": True} if number else heading)
        drawn.chart.set_size({"width": WIDTH, "height": drawn.height})
        drawn.chart.set_chartarea({"border": {"color": "#D5DAE0"}})
        found.append(drawn)
    return found


def _has_categories(plot: Plot) -> bool:
    return bool(plot.x.categories) or any(each.kind in ("columns", "bars") for each in plot.series)


def _can_draw(plot: Plot) -> bool:
    if len(plot.series) > MOST_SERIES or not 0 < sum(len(each.x) for each in plot.series) <= MOST_POINTS:
        return False
    if any(each.shades is not None or each.shapes is not None for each in plot.series):
        return False
    kinds = {each.kind for each in plot.series}
    if "bars" in kinds or plot.y.categories:
        return kinds == {"bars"} and bool(plot.y.categories)
    if not _has_categories(plot):
        return True
    places = range(len(_categories(plot)))
    return bool(places) and not plot.right and all(_suits_categories(each, plot) for each in plot.series)


def _suits_categories(series: Series, plot: Plot) -> bool:
    if series.kind == "guide":
        return bool(np.ptp(series.y) == 0)
    if plot.x.categories:
        return series.kind in ("columns", "line", "points") and len(set(series.x.round())) == len(series.x)
    return series is plot.series[0]


def _categories(plot: Plot) -> Sequence[str]:
    return plot.y.categories or plot.x.categories or plot.series[0].labels


def _by_category(workbook: Any, plot: Plot, data: ChartData) -> Native:
    """Bars, columns and lines over names."""
    names, lying = _categories(plot), bool(plot.y.categories)
    named, measured = (plot.y, plot.x) if lying else (plot.x, plot.y)
    categories = data.add(named.title, names, "categories")
    charts: dict[str, Any] = {}
    ordered = sorted(plot.series, key=lambda each: each.kind not in ("bars", "columns"))
    for series in ordered:
        kind = {"bars": "bar", "columns": "column"}.get(series.kind, "line")
        if kind not in charts:
            charts[kind] = workbook.add_chart(
                {"type": kind} if kind == "line" else {"type": kind, "subtype": "stacked"}
            )
        places, sizes = (series.y, series.x) if lying else (series.x, series.y)
        values = np.full(len(names), sizes[0] if series.kind == "guide" else np.nan)
        if series.kind != "guide":
            values[places.round().astype(int) if named.categories else slice(None)] = sizes
        title = series.name or measured.title
        charts[kind].add_series({"name": _literal(title), **categories, **data.add(title, values), **_look(series)})
    chart, *others = charts.values()
    for other in others:
        chart.combine(other)
    across = _axis(named) | {"num_format": None, "text_axis": True, "reverse": lying}
    if lying:  # every name is shown, and the scale stays at the foot
        across |= {"interval_unit": 1, "crossing": "max"}
    along = _axis(measured) | {"label_position": "next_to"}
    if measured.style == "percent" and np.nanmax(joined(each.x if lying else each.y for each in ordered)) > _NEARLY_ALL:
        along["max"] = 1  # which Excel would overshoot
    chart.set_x_axis(along if lying else across)
    chart.set_y_axis(across if lying else along)
    chart.set_legend(_legend([each.name for each in ordered] if len(ordered) > 1 else []))
    return Native(chart, max(HEIGHT, _TOP + 2 * _BOTTOM + _BAR * len(names)) if lying else HEIGHT)


def _scatter(workbook: Any, plot: Plot, data: ChartData) -> Native:
    """The plot area is given its size, so that units can be equal and labels can be placed."""
    plot, dates = _in_days(plot)
    ordered = sorted(plot.series, key=lambda each: (each.right, each.colour != FAINT))  # as Excel counts and draws
    x, y, right = _scales(plot)
    free: float = WIDTH - _LEFT - (_LEFT if plot.right else _RIGHT)
    width, height = free, float(HEIGHT - _TOP - _BOTTOM)
    if plot.equal:
        unit = min(free / x.span, _TALLEST_PLOT / y.span)
        width, height = unit * x.span, unit * y.span
    spots = [np.c_[width * x.shares(each.x), height * (right if each.right else y).shares(each.y)] for each in ordered]
    labels = Labels(width, height, np.vstack(list(map(_marks, ordered, spots))))
    # Arrows are named first: a point with no name still tells something.
    by_need = sorted(range(len(ordered)), key=lambda place: ordered[place].kind != "arrows")
    named = {place: _labels(ordered[place], spots[place], labels) for place in by_need}

    chart, names = workbook.add_chart({"type": "scatter", "subtype": "straight_with_markers"}), []
    for place, series in enumerate(ordered):
        if series.kind == "arrows":  # Excel has none, so each is a line from the origin with a mark at its tip
            shafts = series._replace(kind="guide" if series.dashed else "path", x=_rays(series.x), y=_rays(series.y))
            chart.add_series(_points(shafts._replace(labels=()), plot, data))
            names.append("")
        chart.add_series(_points(series, plot, data) | named[place])
        names.append(series.name)
    whole = _TOP + height + _BOTTOM + _legend_height(names)
    left = _LEFT + (free - width) / 2
    area = {"x": left / WIDTH, "y": _TOP / whole, "width": width / WIDTH, "height": height / whole}
    chart.set_plotarea({"layout": area, "border": {"color": _AXIS_COLOUR}})
    at_the_edge = {} if plot.crossed else {"crossing": "max" if plot.x.falling else "min"}
    chart.set_x_axis(_axis(plot.x) | x.options() | at_the_edge | dates)
    chart.set_y_axis(_axis(plot.y) | y.options() | ({} if plot.crossed else {"crossing": "min"}))
    if plot.right:
        chart.set_x2_axis(x.options())
        chart.set_y2_axis(_axis(plot.right) | right.options() | {"label_position": "next_to"})
    chart.set_legend(_legend(names))
    return Native(chart, whole, labels.left_off > 0)


def _marks(series: Series, spots: Floats) -> Floats:
    """Those that no label may cover."""
    return spots if series.kind in ("points", "arrows") or len(spots) <= MOST_MARKED else spots[:0]


def _in_days(plot: Plot) -> tuple[Plot, Options]:
    """Over a few years, Excel's own dates take the place of fractions of a year. Also gives the axis's format."""
    if plot.x.style != "date":
        return plot, {}
    series = [each._replace(x=(each.x - 2000) * _DAYS_A_YEAR + _DAY_OF_2000) for each in plot.series]
    years, days = (joined(each.x for each in given) for given in (plot.series, series))
    if np.nanmin(days) < 0 or np.nanmax(years) - np.nanmin(years) > _MOST_YEARS_IN_DAYS or not np.nansum(years % 1):
        return plot._replace(x=plot.x._replace(style="count")), {}
    step = max(1, float(np.nanmax(days) - np.nanmin(days)) // _DATES_SHOWN)
    return plot._replace(series=series), {"num_format": "yyyy-mm-dd", "major_unit": step}


def _scales(plot: Plot) -> tuple[Scale, Scale, Scale]:
    """Of the x, y and right-hand axes."""
    zero = np.zeros(1)
    origin = [zero] if any(each.kind == "arrows" for each in plot.series) else []
    across = joined([*origin, *(each.x for each in plot.series)])
    up = joined([*origin, *(each.y for each in plot.series if not each.right)])
    right = Scale.of(plot.right or plot.y, joined([zero, *(each.y for each in plot.series if each.right)]))
    x, y = Scale.of(plot.x, across), Scale.of(plot.y, up)
    if not plot.equal:
        return x, y, right
    step = max(x.step, y.step)
    return Scale.of(plot.x, across, step), Scale.of(plot.y, up, step), right


def _rays(tips: Floats) -> Floats:
    return np.column_stack([np.zeros(len(tips)), tips]).ravel()


def _points(series: Series, plot: Plot, data: ChartData) -> Options:
    if series.labels:
        data.add(series.name, series.labels)
    titles = [" ".join(filter(None, (series.name, axis.title))) for axis in (plot.x, plot.y)]
    held = data.add(titles[0], series.x, "categories") | data.add(titles[1], series.y)
    return {"name": _literal(series.name or plot.y.title), "y2_axis": series.right, **held, **_look(series)}


def _labels(series: Series, at: Floats, labels: Labels) -> Options:
    wanted = range(len(series.labels)) if series.kind == "captions" else series.named
    custom: list[Options] = [{"delete": True} for _ in series.x]
    for place in wanted:
        outward = ["right" if series.x[place] >= 0 else "left"] if series.kind == "arrows" else []
        if (text := _literal(series.labels[place])) and (side := labels.side(text, at[place], outward)):
            custom[place] = {"value": text, "position": side}
    if not any("value" in each for each in custom):
        return {}
    font = {"size": LABEL_POINTS, "color": colour(series.colour) if series.kind == "arrows" else INK}
    return {"data_labels": {"value": True, "custom": [each | {"font": font} for each in custom], "font": font}}


def _look(series: Series) -> Options:
    ink = colour(series.colour)
    if series.kind in ("columns", "bars"):
        return {"fill": {"color": ink}, "gap": 50}
    stands_out = series.kind == "line" and series.colour != FAINT
    line = {
        "color": ink,
        "width": 1.5 if stands_out else 1,
        "dash_type": "dash" if series.kind == "guide" else "solid",
    }
    shape = _MARKERS[max(0, series.colour) % len(_MARKERS)]
    marker = {
        "type": shape,
        "size": 3 if series.kind == "arrows" or len(series.x) > MOST_MARKED else 5,
        "fill": {"color": ink},
        "border": {"color": ink},
    }
    is_marked = series.kind in ("points", "arrows") or (stands_out and len(series.x) <= MOST_MARKED)
    is_joined = series.kind not in ("points", "arrows", "captions")
    return {"line": line if is_joined else {"none": True}, "marker": marker if is_marked else {"type": "none"}}


def _axis(axis: Axis) -> Options:
    return {
        "name": _literal(axis.title) or None,
        "name_font": {"bold": False},
        "num_format": "0%" if axis.style == "percent" else "General",
        "major_gridlines": {"visible": False},
        "label_position": "low",
        "major_tick_mark": "none",
        "line": {"color": _AXIS_COLOUR},
    }


def _legend(names: Sequence[str]) -> Options:
    """It gives each name once."""
    hidden = [place for place, name in enumerate(names) if not name or name in names[:place]]
    return {"position": "bottom", "delete_series": hidden} if any(names) else {"none": True}


def _legend_height(names: Sequence[str]) -> int:
    entries = [_LEGEND_KEY + _LEGEND_CHARACTER * cells(name) for name in set(names) if name]
    if not entries:
        return 0
    in_a_row = len(entries) if sum(entries) < WIDTH else max(1, WIDTH // max(entries))
    return _LEGEND_ROW * ceil(len(entries) / in_a_row)


def _literal(text: str) -> str:
    """XlsxWriter would take text such as `a!B2` for a reference to a cell, but for an unseen mark within it."""
    return printable(text).replace("!", "!\u2060")
