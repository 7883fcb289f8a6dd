"""A panel's composite scores by unit and period, from one pooled model, with their tables and figures."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from pcacli.analyses.common import naming
from pcacli.analyses.common.analysis import (
    NEEDS_GROUPS,
    NEEDS_ROWS,
    NO_ROWS,
    Analysis,
    Unavailable,
    make_chart,
    requires,
)
from pcacli.analyses.common.rows import is_panel
from pcacli.analyses.common.tables import (
    FilledColumn,
    column,
    id_and_title_columns,
    label_title,
    matrix_columns,
    object_array,
    simple_table,
)
from pcacli.analyses.common.wording import phrase_builder
from pcacli.analyses.plotting import colouring, sampling
from pcacli.analyses.plotting.axes import timeline
from pcacli.analyses.ranking import composite
from pcacli.analyses.ranking.composite import ROUNDING, composite_of
from pcacli.analyses.ranking.standings import N_NAMED, highest
from pcacli.arrays import Floats, Indices, Mask, ratio
from pcacli.blocks import Chart, Column, Table
from pcacli.blocks.plots import BLACK, FAINT, Axis, HeatMap, Plot, Series
from pcacli.detect.periods import in_years
from pcacli.errors import Notice, UsageError, notice
from pcacli.i18n import Listing, Message, add_phrases, phrase, translate
from pcacli.model.study import Study, cached
from pcacli.stats.grouping import factorize
from pcacli.stats.panels import TwoWayMeans, two_way_means
from pcacli.stats.ranks import ranks

ANALYSIS = Analysis()

MAX_TABLE_CELLS = 20_000_000
MIN_PERIOD_COVERAGE = 0.5  # of the rows of the fullest period
MAX_HEAT_MAP_UNITS = 60
MAX_ALL_COLOURED = 7  # of more units than this, only `N_COLOURED` have colours of their own
N_COLOURED = 5
MAX_FAINT_LINES = 120

NEEDS_TIME = requires("table-needs-option", lambda study: study.has("time"), option="--time")
NEEDS_PANEL = requires("table-needs-panel", is_panel)


class Periods(NamedTuple):
    """The periods that have scored rows, in order of time."""

    names: list[str]
    of_rows: Indices  # each row's index among them; −1 for a row with no period or no scores


@cached
def periods_of(study: Study) -> Periods:
    seen: dict[str, int] = {}
    codes = study.gather(lambda rows: factorize(np.where(rows.is_complete, rows.chunk.side["time"], ""), seen))
    names = object_array(list(seen))
    order = [code for code in np.argsort(in_years(names), kind="stable").tolist() if names[code]]
    if not order:
        raise UsageError("no-scored-periods", file=study.name)
    indices = np.full(len(names), -1)
    indices[order] = np.arange(len(order))
    return Periods(names[order].tolist(), indices[codes])


@cached
def _row_weights(study: Study) -> Floats:
    return study.gather(lambda rows: np.ones(len(rows.chunk)) if rows.weights is None else rows.weights)


class Panel:
    """The composite by unit, or by group, and period. Only the cells that have rows are stored."""

    def __init__(self, study: Study, side: str = "") -> None:
        periods, seen = periods_of(study), dict[str, int]()
        codes = study.gather(lambda rows: factorize(rows.chunk.side[side] if side else rows.chunk.labels, seen))
        self._is_used = periods.of_rows >= 0
        self._weights = _row_weights(study)[self._is_used]
        present, units = np.unique(codes[self._is_used], return_inverse=True)
        self.units: list[str] = object_array(list(seen))[present].tolist()
        self.n_periods = len(periods.names)
        cells, self._cells = np.unique(units * self.n_periods + periods.of_rows[self._is_used], return_inverse=True)
        self.cell_units, self.cell_periods = np.divmod(cells, self.n_periods)
        self.scores = self.cell_means(composite_of(study).scores)

    @property
    def is_balanced(self) -> bool:
        return len(self.scores) == len(self.units) * self.n_periods

    @property
    def row_units(self) -> Indices:
        return np.asarray(self.cell_units[self._cells])

    def cell_means(self, row_values: Floats) -> Floats:
        sums = np.bincount(self._cells, row_values[self._is_used] * self._weights)
        return ratio(sums, np.bincount(self._cells, self._weights))

    def count_periods(self, is_marked: Mask) -> Indices:
        """Count for each unit the periods in which it has a marked row."""
        cells = np.unique(self._cells[is_marked[self._is_used]])
        return np.bincount(self.cell_units[cells], minlength=len(self.units))

    def adjusted_means(self, row_values: Floats) -> TwoWayMeans:
        return two_way_means(self.cell_units, self.cell_periods, self.cell_means(row_values))

    def in_period(self, period: int) -> Floats:
        """Return each unit's score in one period, or NaN."""
        scores, is_in = np.full(len(self.units), np.nan), self.cell_periods == period
        scores[self.cell_units[is_in]] = self.scores[is_in]
        return scores

    def changes(self) -> Floats:
        return self.in_period(self.n_periods - 1) - self.in_period(0)

    def grid(self, units: Indices) -> Floats:
        """Return a row for each of these units and a column for each period, with NaN in the empty cells."""
        if len(units) * self.n_periods > MAX_TABLE_CELLS:
            raise UsageError("panel-too-large", most=MAX_TABLE_CELLS)
        grid_rows = np.full(len(self.units), -1)
        grid_rows[units] = np.arange(len(units))
        grid, is_in = np.full((len(units), self.n_periods), np.nan), grid_rows[self.cell_units] >= 0
        grid[grid_rows[self.cell_units[is_in]], self.cell_periods[is_in]] = self.scores[is_in]
        return grid


@cached
def panel_of(study: Study) -> Panel:
    return Panel(study)


@cached
def _group_panel(study: Study) -> Panel:
    return Panel(study, str(study.group))


def groups_keep_their_units(study: Study) -> bool:
    """Tell whether each group has the same units in every period."""
    units, groups = panel_of(study), _group_panel(study)
    n_memberships = len(np.unique(units.row_units * len(groups.units) + groups.row_units))
    return units.is_balanced and n_memberships == len(units.units)


@cached
def _adjusted_means(study: Study) -> TwoWayMeans:
    return panel_of(study).adjusted_means(composite_of(study).scores)


def ranked_means(study: Study) -> Floats:
    """Return each unit's mean, or NaN for a unit that shares no period with those that are ranked."""
    return _adjusted_means(study).units


def unranked_units(study: Study) -> list[int]:
    return list(np.flatnonzero(np.isnan(ranked_means(study))).tolist())


def _rank_order(study: Study) -> Indices:
    """Return the units from the highest mean down, and then those with no rank."""
    return np.argsort(-ranked_means(study), kind="stable")


class PeriodSummary(NamedTuple):
    """The composite's statistics over the rows of each period."""

    counts: Indices
    means: Floats
    sds: Floats


@cached
def summarize_periods(study: Study) -> PeriodSummary:
    of_rows = periods_of(study).of_rows
    is_used = of_rows >= 0
    periods, scores, weights = of_rows[is_used], composite_of(study).scores[is_used], _row_weights(study)[is_used]
    counts, totals = np.bincount(periods), np.bincount(periods, weights)
    means = np.bincount(periods, weights * scores) / totals
    variances = np.bincount(periods, weights * (scores - means[periods]) ** 2) / totals
    return PeriodSummary(counts, means, np.sqrt(ratio(variances * counts, counts - 1, np.nan)))


def comparable_means(study: Study) -> Floats:
    """Return a mean for each period that does not move merely because units come and go."""
    return summarize_periods(study).means if panel_of(study).is_balanced else _adjusted_means(study).periods


class Course(NamedTuple):
    """The mean over the periods that can be compared, which leaves out those that few units have."""

    first: int
    last: int
    start: float
    end: float
    peak: int
    trough: int
    is_steady: bool  # it moves the same way at each of two or more steps


def find_course(study: Study) -> Course | None:
    means = comparable_means(study)
    counts = summarize_periods(study).counts
    periods = np.flatnonzero(~np.isnan(means) & (counts >= MIN_PERIOD_COVERAGE * counts.max()))
    if len(periods) < 2:
        return None
    steps, (first, last) = np.diff(means[periods]), periods[[0, -1]].tolist()
    is_steady = len(steps) > 1 and bool(steps.min() > ROUNDING or steps.max() < -ROUNDING)
    peak, trough = highest(means, 1)[0], highest(-means, 1)[0]
    return Course(first, last, float(means[first]), float(means[last]), peak, trough, is_steady)


class Changes(NamedTuple):
    """What became of the units that have scores in both the first period and the last."""

    total: int
    rose: int
    fell: int
    values: Floats  # for every unit
    largest_gains: list[int]  # only of those that rose
    largest_losses: list[int]  # only of those that fell


def find_changes(panel: Panel) -> Changes:
    values = panel.changes()
    gains, losses = np.where(values > ROUNDING, values, np.nan), np.where(values < -ROUNDING, -values, np.nan)
    total, rose, fell = (int(np.count_nonzero(~np.isnan(column))) for column in (values, gains, losses))
    count = max(1, min(N_NAMED, total // 2))
    return Changes(total, rose, fell, values, highest(gains, count), highest(losses, count))


class Record(NamedTuple):
    """In how many periods a unit has a score, and in how many of them none is higher."""

    periods: int
    firsts: int


def find_record(panel: Panel, unit: int) -> Record:
    cell_ranks = ranks(panel.scores, panel.cell_periods)[panel.cell_units == unit]
    return Record(len(cell_ranks), int(np.sum(cell_ranks == 1)))


def mention_period(study: Study, period: str) -> Message:
    """Name a period for a sentence. A bare number that is no year gets its column's name, as in `week 3`."""
    return naming.period_mention(period) if naming.is_year(period) else naming.group_title(study, "time", period)


def span(study: Study) -> dict[str, object]:
    """Return the first and last periods, and a panel's count of units, as the blanks of a phrase."""
    first, last = (mention_period(study, periods_of(study).names[end]) for end in (0, -1))
    return {"first": first, "last": last, "total": len(panel_of(study).units) if is_panel(study) else 0}


def name_units(study: Study, indices: Sequence[int]) -> list[Message]:
    """Name units for a sentence. A bare number gets its column's name, as in `firm 5`."""
    units = [panel_of(study).units[index] for index in indices]
    return [
        phrase("numbered-label", name=label_title(study), label=unit) if unit.isdecimal() else unit for unit in units
    ]


# Tables


def _period_columns(study: Study, panel: Panel) -> list[FilledColumn]:
    headings = [Column(name, name) for name in periods_of(study).names]
    return matrix_columns(headings, panel.grid(np.arange(len(panel.units))))


def _change_column(panel: Panel) -> tuple[FilledColumn, Message]:
    """Return the column and its note. People are spared both if no unit has the first period and the last."""
    heading, changes = column("column.change"), panel.changes()
    if np.isnan(changes).all():
        return (heading._replace(only="machines"), changes), ""
    return (heading, changes), phrase("note.change")


def explain_means(study: Study) -> Message:
    return phrase_builder(study)("panel.plain-means" if panel_of(study).is_balanced else "panel.adjusted-means")


def _unlinked_notices(study: Study) -> Iterator[Notice]:
    if names := name_units(study, unranked_units(study)):
        yield notice("units-unlinked", names=Listing(names, 8))


@ANALYSIS.table("panel", NEEDS_ROWS, NEEDS_TIME, NEEDS_PANEL)
def panel_table(study: Study) -> Table:
    panel, means = panel_of(study), ranked_means(study)
    is_ranked, rank = ~np.isnan(means), np.full(len(means), np.nan)
    rank[is_ranked] = ranks(means[is_ranked])
    plain_means = np.bincount(panel.cell_units, panel.scores) / np.bincount(panel.cell_units)
    filled = panel.count_periods(composite.filled_rows(study))
    change, note = _change_column(panel)
    table = simple_table(
        "table.panel",
        (Column("label", label_title(study), "text"), object_array(panel.units)),
        *_period_columns(study, panel),
        (column("column.mean"), np.where(is_ranked, means, plain_means)),
        (column("column.rank", "count"), rank),
        change,
        *([(column("column.periods_filled", "count"), filled)] if filled.any() else []),
        note=note,
    )
    title = phrase_builder(study)("table.panel")
    return replace(
        table, title=title, order=_rank_order(study), of_rows=True, notices=partial(_unlinked_notices, study)
    )


@ANALYSIS.table("periods", NEEDS_ROWS, NEEDS_TIME)
def periods_table(study: Study) -> Table:
    say, summary = phrase_builder(study), summarize_periods(study)
    columns: list[FilledColumn] = [
        (Column("period", naming.column_title(study, "time"), "text"), object_array(periods_of(study).names)),
        (Column("rows", say("column.subjects"), "count"), summary.counts),
        (column("column.mean"), summary.means),
        (column("column.sd"), summary.sds),
    ]
    note: Message = ""
    if is_panel(study) and not panel_of(study).is_balanced:
        columns.append((column("column.adjusted_mean"), comparable_means(study)))
        note = say("note.adjusted-mean")
    return replace(simple_table("table.periods", *columns, note=note), title=say("table.periods"))


def _group_titles(study: Study) -> list[str]:
    return [naming.group_title(study, str(study.group), group) for group in _group_panel(study).units]


@ANALYSIS.table("group-periods", NEEDS_ROWS, NEEDS_TIME, NEEDS_PANEL, NEEDS_GROUPS)
def group_periods_table(study: Study) -> Table:
    groups, heading = _group_panel(study), naming.column_title(study, str(study.group))
    change, note = _change_column(groups)
    table = simple_table(
        "table.group-periods",
        *id_and_title_columns("column.group", groups.units, _group_titles(study), heading),
        *_period_columns(study, groups),
        change,
        note=note,
    )
    return replace(table, title=phrase_builder(study)("table.group-periods"))


# Figures


def trend_chart(study: Study) -> Chart:
    return _group_trend_chart(study) if study.group else _unit_trend_chart(study)


def _plot_lines(study: Study, names: Sequence[str], grid: Floats, colours: Sequence[int], legend: str = "") -> Plot:
    """Draw a line for each row of the grid, and the mean of all over them."""
    periods = periods_of(study).names
    axis, x = timeline(study, object_array(periods))
    series = [
        Series("line", x, scores, "" if colour == FAINT else name, [f"{name} {period}" for period in periods], colour)
        for name, scores, colour in zip(names, grid, colours, strict=True)
    ]
    mean_name = translate("legend.mean" if panel_of(study).is_balanced else "column.adjusted_mean")
    series.append(Series("line", x, comparable_means(study), mean_name, periods, BLACK))
    return Plot(axis, Axis(str(naming.composite_title(study))), series, legend=legend)


def _group_trend_chart(study: Study) -> Chart:
    say, key = phrase_builder(study), colouring.LegendKey(study, str(study.group))

    def plot() -> Plot:
        groups = _group_panel(study).units[:MAX_FAINT_LINES]
        names = [title or key.names()[FAINT] for title in _group_titles(study)[: len(groups)]]
        colours = [key.classes.get(group, FAINT) for group in groups]
        return _plot_lines(study, names, _group_panel(study).grid(np.arange(len(groups))), colours, key.title)

    def note() -> list[Message]:
        return [say("drawn.group-lines"), *colouring.colour_notes(study)]

    title = say("figure.group-trend", column=naming.column_title(study, str(study.group)))
    return make_chart("trend", title, plot, note)


def _split_by_colour(study: Study) -> tuple[Indices, Indices]:
    """Return the units at the two ends of the ranking that get colours of their own, and the others."""
    order, n_ranked = _rank_order(study), int(np.count_nonzero(~np.isnan(ranked_means(study))))
    if len(order) <= MAX_ALL_COLOURED and not study.display.labels:
        return order, order[:0]
    count = min(sampling.count_labels(study, n_ranked, N_COLOURED), colouring.MAX_CLASSES)
    ends = np.r_[: count - count // 2, n_ranked - count // 2 : n_ranked].astype(np.intp)
    return order[ends], np.delete(order, ends)


def _unit_trend_chart(study: Study) -> Chart:
    say = phrase_builder(study)

    def plot() -> Plot:
        panel, (coloured, others) = panel_of(study), _split_by_colour(study)
        if len(others) > MAX_FAINT_LINES:
            others = others[np.linspace(0, len(others) - 1, MAX_FAINT_LINES).round().astype(np.intp)]
        units, colours = np.r_[coloured, others], [*range(len(coloured)), *[FAINT] * len(others)]
        return _plot_lines(study, [panel.units[unit] for unit in units], panel.grid(units), colours)

    def note() -> Iterator[Message]:
        coloured, others = _split_by_colour(study)
        yield say("drawn.unit-lines")
        if len(others) and len(coloured):
            yield say("drawn.ends-coloured")
        if len(others) > MAX_FAINT_LINES:
            yield say("drawn.some-units", shown=MAX_FAINT_LINES, total=len(others))

    return make_chart("trend", say("figure.trend"), plot, note)


@ANALYSIS.figure("panel")
def panel_chart(study: Study) -> Chart | Unavailable:
    if not study.dataset:
        return NO_ROWS
    if not is_panel(study):
        return Unavailable(phrase("lacks.panel"))
    say, half = phrase_builder(study), MAX_HEAT_MAP_UNITS // 2

    def plot() -> HeatMap:
        panel, order = panel_of(study), _rank_order(study)
        if len(order) > MAX_HEAT_MAP_UNITS:
            order = np.r_[order[:half], order[-half:]]
        grid, names = panel.grid(order), [panel.units[unit] for unit in order]
        reach = float(np.nanmax(np.abs(grid))) or 1.0
        return HeatMap(names, periods_of(study).names, grid, str(naming.composite_title(study)), reach)

    def note() -> Iterator[Message]:
        panel = panel_of(study)
        yield say("drawn.panel")
        if unranked_units(study):
            yield say("drawn.unranked-last")
        if not panel.is_balanced:
            yield say("drawn.empty-cells")
        if len(panel.units) > MAX_HEAT_MAP_UNITS:
            yield say("drawn.both-ends", shown=half, total=len(panel.units))

    return make_chart("panel", say("figure.panel"), plot, note)


add_phrases(
    {
        "table-needs-panel": (
            "The table {table} needs a panel, in which each unit has a row for each period. Name the unit with --label and the period with --time.",
            "表 {table} 需要面板数据，即每个个体每期一行。请用 --label 指定个体列，用 --time 指定时期列。",
        ),
        "no-scored-periods": (
            "{file}: no row has both scores and a period. Check --time.",
            "{file}：没有同时具备得分和时期的行。请检查 --time。",
        ),
        "panel-too-large": (
            "A table by period may have at most {most:,} cells. Choose fewer rows with --where.",
            "按时期列出的表最多 {most:,} 个单元格。请用 --where 减少行数。",
        ),
        "units-unlinked": (
            "These units share no period with the ranked ones, so they have plain means and no rank: {names}.",
            "以下对象与参与排名的对象没有共同的时期，只给出简单平均值，不参与排名：{names}。",
        ),
        "lacks.panel": (
            "a panel: units that repeat over periods, which --label and --time can name",
            "面板数据，即同一对象在多个时期都有记录（可用 --label 和 --time 指定）",
        ),
        "panel.plain-means": ("Each mean is taken over all the periods.", "均值为各期得分的简单平均。"),
        "panel.adjusted-means": (
            "As the {units} do not all have a score in every period, the means come from a least-squares fit with an effect for each of them and for each period.",
            "由于并非每个{units}各期都有得分，均值由个体与时期双向固定效应的最小二乘拟合得到。",
        ),
        "table.panel": ("The {composite} by period, with its mean and rank", "各期{composite}与排名"),
        "table.periods": ("The {composite} over time", "{composite}的各期均值与标准差"),
        "table.group-periods": ("Mean {composite} of each group by period", "各组历期的平均{composite}"),
        "note.adjusted-mean": (
            "The adjusted mean estimates, by least squares, what the mean would be if the same {units} were present in every period.",
            "调整均值是各期{units}保持相同时均值的最小二乘估计。",
        ),
        "column.subjects": ("Count", "{subjects}数"),
        "column.periods_filled": ("Periods with gaps filled", "含填补值的期数"),
        "column.change": ("Change", "变化量"),
        "column.adjusted_mean": ("Adjusted mean", "调整均值"),
        "figure.trend": ("The {composite} of the {units} over time", "各{units}{composite}的变化趋势"),
        "figure.group-trend": ("Mean {composite} over time, by {column}", "按{column}分组的平均{composite}变化趋势"),
        "figure.panel": ("The {composite} of the {units} in each period", "各{units}各期{composite}热力图"),
        "legend.mean": ("Mean of all", "总平均"),
        "drawn.unit-lines": ("Each line but the black one is one of the {units}.", "除黑线外，每条线代表一个{units}。"),
        "drawn.group-lines": (
            "Each line but the black one is the mean of a group.",
            "除黑线外，每条线为一组的平均值。",
        ),
        "drawn.some-units": (
            "Of the other {total:,} {units}, {shown} are drawn, taken evenly through the ranking.",
            "其余 {total:,} 个{units}中，按排名等间隔绘出 {shown} 个。",
        ),
        "drawn.ends-coloured": ("The coloured lines come from the ends of the ranking.", "彩色线取自排名的两端。"),
        "drawn.panel": (
            "The {units} are in order of their means. Blue is above zero, and red below.",
            "各{units}按平均得分从高到低排列，蓝色表示得分大于零，红色表示小于零。",
        ),
        "drawn.unranked-last": ("Those with no rank come last.", "未参与排名的列在最后。"),
        "drawn.empty-cells": ("A grey cell has no score.", "灰色单元格表示该期无得分。"),
        "drawn.both-ends": (
            "The first {shown} and the last {shown} of the {total:,} {units} are drawn.",
            "共 {total:,} 个{units}，图中绘出最前和最后的各 {shown} 个。",
        ),
        "note.change": ("The change is the last period's score less the first's.", "变化量为末期得分减去首期得分。"),
    }
)
