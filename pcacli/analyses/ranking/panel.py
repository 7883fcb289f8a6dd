"""A panel's composite scores from one pooled model: by unit and period, and by period alone."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pcacli.analyses.common import naming
from pcacli.analyses.common.analysis import NEEDS_GROUPS, NEEDS_ROWS, Analysis, requires
from pcacli.analyses.common.rows import is_panel
from pcacli.analyses.common.tables import column, label_title, matrix_columns, object_array, simple_table
from pcacli.analyses.common.wording import phrase_builder
from pcacli.analyses.groups import group_column
from pcacli.analyses.ranking.composite import ranked
from pcacli.arrays import Floats, Indices, ratio
from pcacli.blocks import Column, Table
from pcacli.detect.periods import in_years
from pcacli.errors import UsageError
from pcacli.i18n import phrase
from pcacli.model.study import Study, cached
from pcacli.stats.grouping import numbered
from pcacli.stats.ranks import ranks

ANALYSIS = Analysis()


MOST_CELLS = 20_000_000  # units × periods
_TIMED = requires("table-needs-option", lambda study: study.has("time"), option="--time")
_PANEL = requires("table-needs-panel", lambda study: is_panel(study))


class Periods(NamedTuple):
    """The periods that have scored rows, in order of time."""

    names: list[str]
    of_rows: Indices  # each row's place among them; −1 for a row with no period or no scores


class UnitsByPeriod(NamedTuple):
    """Mean composites, a row a unit or group and a column a period, with NaN where there is no row."""

    names: list[str]
    values: Floats

    @property
    def means(self) -> Floats:
        return ratio(np.nansum(self.values, axis=1), np.count_nonzero(~np.isnan(self.values), axis=1), np.nan)

    @property
    def changes(self) -> Floats:
        return np.asarray(self.values[:, -1] - self.values[:, 0])


@cached
def periods_of(study: Study) -> Periods:
    known: dict[str, int] = {}
    places = study.gather(lambda rows: numbered(np.where(rows.whole, rows.chunk.side["time"], ""), known))
    names = object_array(list(known))
    order = [place for place in np.argsort(in_years(names), kind="stable").tolist() if names[place]]
    ordered = np.full(len(names), -1)
    ordered[order] = np.arange(len(order))
    if not order:
        raise UsageError("no-scored-periods", file=study.name)
    return Periods(names[order].tolist(), ordered[places])


def _grid(study: Study, members: Indices, names: list[str], scores: Floats) -> UnitsByPeriod:
    periods = periods_of(study)
    shape, used = (len(names), len(periods.names)), periods.of_rows >= 0
    if shape[0] * shape[1] > MOST_CELLS:
        raise UsageError("panel-too-large", most=MOST_CELLS)
    cells, weights = np.ravel_multi_index((members[used], periods.of_rows[used]), shape), _weights(study)[used]
    sums, totals = (np.bincount(cells, each, shape[0] * shape[1]) for each in (scores[used] * weights, weights))
    values = ratio(sums, totals, np.nan).reshape(shape)
    present = ~np.isnan(values).all(axis=1)
    return UnitsByPeriod(object_array(names)[present].tolist(), values[present])


@cached
def _weights(study: Study) -> Floats:
    return study.gather(lambda rows: np.ones(len(rows.chunk)) if rows.weights is None else rows.weights)


@cached
def _units(study: Study) -> tuple[Indices, list[str]]:
    known: dict[str, int] = {}
    return study.gather(lambda rows: numbered(rows.chunk.labels, known)), list(known)


def by_unit_of(study: Study, scores: Floats) -> UnitsByPeriod:
    return _grid(study, *_units(study), scores)


@cached
def by_unit(study: Study) -> UnitsByPeriod:
    return by_unit_of(study, ranked(study).composite)


def span(study: Study) -> dict[str, object]:
    """The first and last periods, and a panel's count of units, as the blanks of a phrase."""
    first, last = (naming.period_mention(periods_of(study).names[end]) for end in (0, -1))
    return {"first": first, "last": last, "total": len(by_unit(study).names) if is_panel(study) else 0}


@cached
def by_group(study: Study) -> UnitsByPeriod:
    known: dict[str, int] = {}
    members = study.gather(lambda rows: numbered(rows.chunk.side[str(study.group)], known))
    return _grid(study, members, list(known), ranked(study).composite)


def _period_columns(study: Study) -> list[Column]:
    return [Column(name, name) for name in periods_of(study).names]


@ANALYSIS.table("panel", NEEDS_ROWS, _TIMED, _PANEL)
def panel_table(study: Study) -> Table:
    grid = by_unit(study)
    rank = ranks(grid.means)
    found = simple_table(
        "table.panel",
        (Column("label", label_title(study), "text"), object_array(grid.names)),
        *matrix_columns(_period_columns(study), grid.values),
        (column("column.mean"), grid.means),
        (column("column.rank", "count"), rank),
        (column("column.change"), grid.changes),
        note=phrase("note.panel"),
    )
    return replace(found, order=np.argsort(rank, kind="stable"), of_rows=True)


@cached
def over_time(study: Study) -> Floats:
    """Three rows: each period's count of rows, and their composites' mean and standard deviation."""
    periods = periods_of(study)
    used = periods.of_rows >= 0
    places, composite, weights = periods.of_rows[used], ranked(study).composite[used], _weights(study)[used]
    counts, totals = np.bincount(places), np.bincount(places, weights)
    means = np.bincount(places, weights * composite) / totals
    squares = np.bincount(places, weights * (composite - means[places]) ** 2) / totals
    return np.array([counts, means, np.sqrt(ratio(squares * counts, counts - 1, np.nan))])


@ANALYSIS.table("periods", NEEDS_ROWS, _TIMED)
def periods_table(study: Study) -> Table:
    counts, means, sds = over_time(study)
    names = Column("period", naming.column_title(study, "time"), "text"), object_array(periods_of(study).names)
    rows = Column("rows", phrase_builder(study)("column.units" if is_panel(study) else "column.rows"), "count")
    return simple_table(
        "table.periods", names, (rows, counts), (column("column.mean"), means), (column("column.sd"), sds)
    )


@ANALYSIS.table("group-periods", NEEDS_ROWS, _TIMED, _PANEL, NEEDS_GROUPS)
def group_periods_table(study: Study) -> Table:
    grid = by_group(study)
    filled = [*matrix_columns(_period_columns(study), grid.values), (column("column.change"), grid.changes)]
    return simple_table("table.group-periods", (group_column(study), object_array(grid.names)), *filled)
