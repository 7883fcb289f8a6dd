"""Rows far from the rest along the components (T²), or far from the components themselves (SPE)."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pcacli.analyses.common import naming
from pcacli.analyses.common.analysis import NEEDS_ROWS, Analysis
from pcacli.analyses.common.rows import row_mentions
from pcacli.analyses.common.tables import (
    FilledColumn,
    column,
    id_and_title_columns,
    message_column,
    object_array,
    row_table,
    simple_table,
    source_column,
)
from pcacli.arrays import Array, Floats, Indices, Mask, Texts
from pcacli.blocks import Column, Table
from pcacli.i18n import add_phrases
from pcacli.model.rows import Rows
from pcacli.model.study import Study, cached
from pcacli.stats.imputation import Imputer

ANALYSIS = Analysis()


MOST_BLAMED = 3
_LEAST_FREEDOM = 1e-6  # of an indicator that the components all but fix


@cached
def limits_of(study: Study) -> tuple[float, float]:
    return limits_at(study, study.model.options.alpha)


def limits_at(study: Study, alpha: float) -> tuple[float, float]:
    """Of T² and of SPE. Either is NaN where it can tell nothing."""
    return study.model.control_limits(alpha, new=not study.fitted)


@cached
def _completer(study: Study) -> Imputer:
    """Gives a gap the value that the model finds likeliest, so that only a row's own values can set it apart."""
    model = study.model.observed
    live = min(model.kept, model.rank)
    noise = model.eigenvalues[live:].mean() if live < model.width else model.eigenvalues[-1]
    return Imputer.of_components(model.mean, model.scale, model.vectors[:, :live], model.eigenvalues[:live], noise)


class Check:
    """T² and SPE of some rows. A row with gaps is checked on the values that it has; one with none has NaN."""

    def __init__(self, study: Study, rows: Rows) -> None:
        model = study.model.observed
        self._names, self._known = model.names, rows.known
        live = min(model.kept, model.rank)
        self._vectors, self._values = model.vectors[:, :live], model.eigenvalues[:live]
        self._z = rows.z if rows.whole.all() else (_completer(study).fill(rows.known) - model.mean) / model.scale
        self._scores = self._z @ self._vectors
        is_exact = live == model.width or (live == model.rank and study.fitted)
        self._residuals = (
            np.where(np.isnan(self._z), np.nan, 0) if is_exact else self._z - self._scores @ self._vectors.T
        )
        self.t2: Floats = self._scores**2 @ (1 / self._values)
        self.spe: Floats = np.einsum("ij,ij->i", self._residuals, self._residuals)
        over = [np.nan_to_num(each / limit) for each, limit in zip((self.t2, self.spe), limits_of(study), strict=True)]
        self.excess: Floats = np.maximum(*over)  # how many times its limit the worse of the two is
        self._by_t2 = over[0] > over[1]
        self.counts: Indices = np.count_nonzero(np.array(over) > 1, axis=1)  # of the rows past each limit
        self.checked: Mask = ~np.isnan(self.t2)
        self.is_flagged: Mask = self.excess > 1

    @cached_property
    def blame(self) -> Floats:
        """For each flagged row, each indicator's part in it: negative where its value is too low.

        That is its part in T², or by how much SPE would fall if it alone were corrected.
        """
        flagged = self.is_flagged
        z, residuals = self._z[flagged], self._residuals[flagged]
        in_t2 = (z * (self._scores[flagged] / self._values @ self._vectors.T)).clip(0) * np.sign(z)
        in_spe = residuals * np.abs(residuals) / (1 - np.sum(self._vectors**2, axis=1)).clip(_LEAST_FREEDOM)
        return np.where(np.isnan(self._known[flagged]), 0, np.where(self._by_t2[flagged, None], in_t2, in_spe))

    @cached_property
    def _most_to_blame(self) -> Indices:
        return np.argsort(-np.abs(self.blame).round(9), axis=1, kind="stable")[:, :MOST_BLAMED]

    @property
    def causes(self) -> tuple[Indices, Mask]:
        """For each flagged row, the indicator most to blame, and whether its value is too high."""
        first = self._most_to_blame[:, 0]
        return first, self.blame[np.arange(len(first)), first] > 0

    @property
    def responsible(self) -> Texts:
        sizes = np.take_along_axis(np.abs(self.blame), self._most_to_blame, axis=1)
        names, found = object_array(self._names), np.full(len(self.t2), "", object)
        named = zip(self._most_to_blame, sizes >= sizes[:, :1] / 2, strict=True)
        found[self.is_flagged] = ["; ".join(names[places[kept]]) for places, kept in named]
        return found

    def columns(self) -> list[Array]:
        return [self.t2, self.spe, np.where(self.checked, self.is_flagged, np.nan), self.responsible]


def check_columns() -> list[Column]:
    return [
        column("column.t2"),
        column("column.spe"),
        column("column.flagged", "flag"),
        column("column.responsible", "text"),
    ]


def _over_all_components(study: Study, rows: Rows) -> Floats:
    model = study.model
    if model.ordinal:
        return np.asarray(np.sum(rows.z @ np.linalg.pinv(model.ordinal.pearson, hermitian=True) * rows.z, axis=1))
    if study.fit:
        scores = study.fit.system.project(rows.z, model.rank)
    elif model.eigenvectors.shape[1] >= model.rank:
        scores = rows.z @ model.eigenvectors[:, : model.rank]
    else:  # a wide model's file holds only the first eigenvectors
        return np.full(len(rows.chunk), np.nan)
    return np.asarray(scores**2 @ (1 / model.eigenvalues[: model.rank]))


@ANALYSIS.table("outliers", NEEDS_ROWS)
def outliers_table(study: Study) -> Table:
    def compute(rows: Rows) -> list[Array]:
        t2, *rest = Check(study, rows).columns()
        return [t2, _over_all_components(study, rows), *rest]

    first, *others = check_columns()
    return row_table(study, "table.outliers", [first, column("column.tsquare"), *others], compute)


@ANALYSIS.table("limits")
def limits_table(study: Study) -> Table:
    t2, spe = limits_of(study)
    return simple_table(
        "table.limits",
        (column("column.alpha"), study.model.options.alpha),
        (column("column.t2"), t2),
        (column("column.spe"), spe),
    )


FURTHEST_APART = 3  # rows, between two flags of one episode
FEWEST_IN_AN_EPISODE = 5
MANY_GAPS = 0.1  # of the rows
_UNLIKELY = 0.01  # that chance alone raises so many flags


class Flags(NamedTuple):
    """The flagged rows, in their order."""

    places: Indices  # among all the study's rows
    files: Indices
    rows: Indices  # in their sheets
    excess: Floats  # how many times its limit each is
    causes: Indices  # the indicator most to blame
    too_high: Mask  # whether that is


class Watch(NamedTuple):
    """What checking every row finds."""

    rows: int
    checked: int
    flags: Flags
    blame: Floats  # each indicator's mean signed share of the blame, over the flagged rows
    counts: Indices  # of the rows past the limit of T², and of SPE


class Alarms(NamedTuple):
    """The counts, with the name of the indicator that is most often to blame."""

    rows: int
    checked: int
    flagged: int
    cause: str
    beyond_chance: bool  # whether they are more, more lasting or further out than false alarms would be


class Episode(NamedTuple):
    """A run of flagged rows."""

    first: int  # a place among the flags
    last: int
    cause: int
    too_high: bool

    @property
    def flagged(self) -> int:
        return self.last - self.first + 1


def watching(study: Study, all_rows: Iterator[Rows]) -> Iterator[tuple[Rows, Check]]:
    """Check each chunk. Whoever goes through them all spares `watch` its own pass."""
    count = checked = 0
    parts: list[tuple[Array, ...]] = []
    blame, counts = np.zeros(study.model.width), np.zeros(2, np.intp)
    for rows in all_rows:
        check = Check(study, rows)
        count, checked = count + len(rows.chunk), checked + int(check.checked.sum())
        flagged = np.flatnonzero(check.is_flagged)
        files = np.full(len(flagged), rows.chunk.file)
        parts.append((rows.span.start + flagged, files, rows.chunk.rows[flagged], check.excess[flagged], *check.causes))
        blame += np.sum(check.blame / np.abs(check.blame).sum(axis=1, keepdims=True).clip(np.finfo(float).tiny), axis=0)
        counts += check.counts
        yield rows, check
    flags = Flags(*map(np.concatenate, zip(*parts, strict=True)))
    study.remembered[Watch] = Watch(count, checked, flags, blame / max(1, len(flags.places)), counts)


def watch(study: Study) -> Watch:
    if Watch not in study.remembered:
        for _ in watching(study, study.rows()):
            pass
    found: Watch = study.remembered[Watch]
    return found


def main_cause(flags: Flags, among: slice = slice(None)) -> tuple[int, bool]:
    """The indicator most often to blame, and whether it is more often too high than too low."""
    causes = flags.causes[among]
    cause = int(np.bincount(causes).argmax())
    return cause, bool(flags.too_high[among][causes == cause].mean() >= 0.5)


@cached
def alarms(study: Study) -> Alarms:
    rows, checked, flags, *_ = watch(study)
    cause = study.model.names[main_cause(flags)[0]] if len(flags.places) else ""
    return Alarms(rows, checked, len(flags.places), cause, bool(cause) and _are_beyond_chance(study))


def chance_rate(study: Study) -> float:
    """The share of ordinary rows that are flagged."""
    return float(1 - (1 - study.model.options.alpha) ** np.count_nonzero(~np.isnan(limits_of(study))))


def _are_beyond_chance(study: Study) -> bool:
    from scipy.special import bdtrc

    _, checked, flags, *_ = watch(study)
    too_many = bdtrc(len(flags.places) - 1, checked, chance_rate(study)) < _UNLIKELY
    furthest_by_chance = np.fmax.reduce(np.divide(limits_at(study, _UNLIKELY / checked), limits_of(study)))
    return bool(too_many or episodes_of(study) or flags.excess.max() > furthest_by_chance)


@cached
def episodes_of(study: Study) -> list[Episode]:
    flags = watch(study).flags
    breaks = np.flatnonzero((np.diff(flags.places) > FURTHEST_APART) | (np.diff(flags.files) != 0))
    firsts, lasts = np.r_[0, breaks + 1], np.r_[breaks, len(flags.places) - 1]
    long = lasts - firsts + 1 >= FEWEST_IN_AN_EPISODE
    runs = zip(firsts[long].tolist(), lasts[long].tolist(), strict=True)
    return [Episode(first, last, *main_cause(flags, slice(first, last + 1))) for first, last in runs]


@ANALYSIS.table("alarms", NEEDS_ROWS)
def alarms_table(study: Study) -> Table:
    found = alarms(study)
    flagged = column("column.rows_flagged", "count")._replace(id="flagged"), found.flagged
    return simple_table(
        "table.alarms",
        (column("column.rows", "count"), found.rows),
        (column("column.checked", "count"), found.checked),
        flagged,
    )


@ANALYSIS.table("episodes", NEEDS_ROWS)
def episodes_table(study: Study) -> Table:
    found, flags, mentions = episodes_of(study), watch(study).flags, naming.mentions(study)
    firsts, lasts = (np.array([each[end] for each in found], np.intp) for end in (0, 1))
    files = [(each, object_array(study.data.files)[flags.files[firsts]]) for each in source_column(study)]
    causes = [each.cause for each in found]

    def between(first: FilledColumn, last: FilledColumn) -> Table:
        return simple_table(
            "table.episodes",
            first,
            last,
            (column("column.rows_flagged", "count")._replace(id="flagged"), lasts - firsts + 1),
            *id_and_title_columns(
                "column.responsible", [study.model.names[each] for each in causes], [mentions[each] for each in causes]
            ),
            *files,
        )

    def for_people() -> Table:
        """By the rows' dates or names, which take a pass to find."""
        names = row_mentions(study, flags.places[np.r_[firsts, lasts]].tolist())
        return between(
            message_column("column.first", names[: len(found)]), message_column("column.last", names[len(found) :])
        )

    numbered = between(
        (column("column.first", "count"), flags.rows[firsts]), (column("column.last", "count"), flags.rows[lasts])
    )
    return replace(numbered, layout=for_people)


add_phrases(
    {
        "table.limits": ("Control limits", "控制限"),
        "column.tsquare": ("T² on all components", "全部主成分的 T²"),
        "column.alpha": ("Level", "显著性水平"),
        "column.flagged": ("Flagged", "异常"),
        "table.alarms": ("Rows checked and flagged", "检查与报警的数量"),
        "table.episodes": ("Episodes of alarms", "持续异常的时段"),
        "column.checked": ("Checked", "已检查"),
        "column.rows_flagged": ("Flagged", "报警"),
        "column.first": ("From", "开始"),
        "column.last": ("To", "结束"),
    }
)
