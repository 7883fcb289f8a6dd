"""Rows far from the rest along the components (T²), or far from the components themselves (SPE)."""

from collections.abc import Iterator, Sequence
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
from pcacli.arrays import Array, Floats, Indices, Mask, Texts, ratio
from pcacli.blocks import Column, Table
from pcacli.i18n import add_phrases, phrase
from pcacli.model.scored_rows import Rows
from pcacli.model.study import Study, cached
from pcacli.stats.imputation import Imputer

ANALYSIS = Analysis()

MAX_BLAMED = 3  # indicators that are named for one row
MAX_CORRECTED_SDS = 3  # from its mean, that a value may lie once it is corrected
MAX_EPISODE_STEP = 3  # rows from one flag of an episode to the next
MIN_EPISODE_FLAGS = 5
UNLIKELY = 0.01  # flags with less chance than this among ordinary rows are no false alarms
_MIN_RESIDUAL_VARIANCE = 1e-6  # of an indicator that the components all but fix


@cached
def limits_of(study: Study) -> tuple[float, float]:
    """Return the limits of T² and of SPE. Either is NaN where it can tell nothing."""
    return study.model.control_limits(study.model.options.alpha, new=not study.has_fitted_rows)


def leaves_one_direction(study: Study) -> bool:
    return study.model.n_components >= study.model.n_features - 1


@cached
def _imputer(study: Study) -> Imputer:
    """Give a gap the value that the model finds likeliest, so that only a row's own values can set it apart."""
    model = study.model.observed
    n_components = min(model.n_components, model.rank)
    noise = model.eigenvalues[n_components:].mean() if n_components < model.n_features else model.eigenvalues[-1]
    return Imputer.of_components(
        model.mean, model.scale, model.vectors[:, :n_components], model.eigenvalues[:n_components], noise
    )


class Check:
    """The T² and SPE of some rows. A row with gaps is checked on the values that it has; one with none has NaN."""

    def __init__(self, study: Study, rows: Rows) -> None:
        model = study.model.observed
        self._names, self._known = model.names, rows.known
        self._plausible = MAX_CORRECTED_SDS * model.sd / model.scale
        self._leaves_one_direction = leaves_one_direction(study)
        n_components = min(model.n_components, model.rank)
        self._vectors, self._values = model.vectors[:, :n_components], model.eigenvalues[:n_components]
        self._z = rows.z if rows.is_complete.all() else (_imputer(study).fill(rows.known) - model.mean) / model.scale
        self._scores = self._z @ self._vectors
        is_exact = n_components == model.n_features or (n_components == model.rank and study.has_fitted_rows)
        self._residuals = (
            np.where(np.isnan(self._z), np.nan, 0) if is_exact else self._z - self._scores @ self._vectors.T
        )
        self.t2: Floats = self._scores**2 @ (1 / self._values)
        self.spe: Floats = np.einsum("ij,ij->i", self._residuals, self._residuals)
        over = [
            np.nan_to_num(values / limit) for values, limit in zip((self.t2, self.spe), limits_of(study), strict=True)
        ]
        self.excess: Floats = np.maximum(*over)  # how many times its limit the worse of the two is
        self._by_t2 = over[0] > over[1]
        self.counts: Indices = np.count_nonzero(np.array(over) > 1, axis=1)  # of the rows past each limit
        self.checked: Mask = ~np.isnan(self.t2)
        self.is_flagged: Mask = self.excess > 1

    @cached_property
    def blame(self) -> Floats:
        """Return each indicator's part in each flagged row, which is negative where its value is too low.

        That is its part in T², or by how much SPE would fall if it alone were corrected. If the components leave only
        one direction, correcting any indicator would bring SPE to zero, so the blame is its part in SPE.
        """
        flagged = self.is_flagged
        z, residuals = self._z[flagged], self._residuals[flagged]
        in_t2 = (z * (self._scores[flagged] / self._values @ self._vectors.T)).clip(0) * np.sign(z)
        if self._leaves_one_direction:
            in_spe = (z * residuals).clip(0) * np.sign(z)
        else:
            variances = (1 - np.sum(self._vectors**2, axis=1)).clip(_MIN_RESIDUAL_VARIANCE)
            # An indicator that the components all but fix could explain anything, but only by an absurd value.
            reach = np.maximum(np.abs(z), self._plausible)
            corrections = z - (z - residuals / variances).clip(-reach, reach)
            in_spe = np.abs(corrections) * (2 * residuals - corrections * variances)
        return np.where(np.isnan(self._known[flagged]), 0, np.where(self._by_t2[flagged, None], in_t2, in_spe))

    @cached_property
    def _most_to_blame(self) -> Indices:
        return np.argsort(-np.abs(self.blame).round(9), axis=1, kind="stable")[:, :MAX_BLAMED]

    @property
    def causes(self) -> Indices:
        """Return for each flagged row the indicator most to blame."""
        return self._most_to_blame[:, 0]

    def responsible_indicators(self) -> list[Indices]:
        """Return for each flagged row the indicators with at least half as much blame as the first."""
        sizes = np.take_along_axis(np.abs(self.blame), self._most_to_blame, axis=1)
        return [indices[kept] for indices, kept in zip(self._most_to_blame, sizes >= sizes[:, :1] / 2, strict=True)]

    def responsible(self, indicator_names: Sequence[str]) -> Texts:
        names, texts = object_array(indicator_names), np.full(len(self.t2), "", object)
        texts[self.is_flagged] = ["; ".join(names[indices]) for indices in self.responsible_indicators()]
        return texts

    @property
    def flags(self) -> Floats:
        """Return 1 for a flagged row, 0 for an ordinary one, and NaN for one that could not be checked."""
        return np.where(self.checked, self.is_flagged, np.nan)

    def columns(self) -> list[Array]:
        return [self.t2, self.spe, self.flags, self.responsible(self._names)]


def check_columns() -> list[Column]:
    return [
        column("column.t2"),
        column("column.spe"),
        column("column.flagged", "flag"),
        column("column.responsible", "text"),
    ]


def _t2_on_all_components(study: Study, rows: Rows) -> Floats:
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
        return [t2, _t2_on_all_components(study, rows), *rest]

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


class Flags(NamedTuple):
    """The flagged rows, in their order."""

    indices: Indices  # among all the study's rows
    files: Indices
    rows: Indices  # in their sheets
    excess: Floats  # how many times its limit each is
    causes: Indices  # the indicator most to blame


class CheckSummary(NamedTuple):
    """What checking every row finds."""

    rows: int
    checked: int
    with_gaps: int  # of those that were checked
    flags: Flags
    blame: Floats  # each indicator's mean share of the blame; a row for being too high, and a row for too low
    over_t2: int
    over_spe: int


class Alarms(NamedTuple):
    """The counts, with the name of the indicator that is most often to blame."""

    rows: int
    checked: int
    flagged: int
    cause: str
    beyond_chance: bool  # they are more, more lasting or further out than false alarms would be


class Episode(NamedTuple):
    """A run of flagged rows."""

    first: int  # an index among the flags
    last: int
    causes: list[int]  # the indicator that is most often to blame, or the first few that tie for that
    caused: int  # how many of the flags each is most to blame for

    @property
    def has_main_cause(self) -> bool:
        return self.caused > self.flagged / 2

    @property
    def flagged(self) -> int:
        return self.last - self.first + 1


def check_chunks(study: Study, all_rows: Iterator[Rows]) -> Iterator[tuple[Rows, Check]]:
    """Check each chunk. Whoever goes through them all spares `watch` its own pass."""
    parts: list[tuple[Array, ...]] = []
    blame, counts = np.zeros((2, study.model.n_features)), np.zeros(5, np.intp)
    for rows in all_rows:
        check = Check(study, rows)
        flagged = np.flatnonzero(check.is_flagged)
        files = np.full(len(flagged), rows.chunk.file)
        parts.append((rows.span.start + flagged, files, rows.chunk.rows[flagged], check.excess[flagged], check.causes))
        shares = ratio(check.blame, np.abs(check.blame).sum(axis=1, keepdims=True))
        blame += [shares.clip(0).sum(axis=0), (-shares).clip(0).sum(axis=0)]
        counts += np.r_[len(rows.chunk), check.checked.sum(), np.sum(check.checked & ~rows.is_complete), check.counts]
        yield rows, check
    flags = Flags(*map(np.concatenate, zip(*parts, strict=True)))
    total, checked, with_gaps, over_t2, over_spe = counts.tolist()
    mean_blame = blame / max(1, len(flags.indices))
    study.cache[CheckSummary] = CheckSummary(total, checked, with_gaps, flags, mean_blame, over_t2, over_spe)


def check_all_rows(study: Study) -> CheckSummary:
    if CheckSummary not in study.cache:
        for _ in check_chunks(study, study.rows()):
            pass
    result: CheckSummary = study.cache[CheckSummary]
    return result


def causes_of_row(study: Study, index: int) -> dict[int, bool]:
    """Return the indicators that are responsible for one flagged row, each with whether its value is too high."""
    rows = study.rows_holding(index)
    check = Check(study, rows)
    flag = np.count_nonzero(check.is_flagged[: index - rows.span.start])
    return {cause: bool(check.blame[flag, cause] > 0) for cause in check.responsible_indicators()[flag].tolist()}


def _commonest(causes: Indices) -> tuple[list[int], int]:
    counts = np.bincount(causes)
    return np.flatnonzero(counts == counts.max())[:MAX_BLAMED].tolist(), int(counts.max())


@cached
def alarms(study: Study) -> Alarms:
    checks = check_all_rows(study)
    if not len(checks.flags.indices):
        return Alarms(checks.rows, checks.checked, 0, "", beyond_chance=False)
    cause = "; ".join(study.model.names[index] for index in _commonest(checks.flags.causes)[0])
    return Alarms(checks.rows, checks.checked, len(checks.flags.indices), cause, _are_beyond_chance(study))


def chance_rate(study: Study) -> float:
    """Return the share of ordinary rows that are flagged."""
    return float(1 - (1 - study.model.options.alpha) ** np.count_nonzero(~np.isnan(limits_of(study))))


def _are_beyond_chance(study: Study) -> bool:
    from scipy.special import bdtrc

    checked, flags = check_all_rows(study).checked, check_all_rows(study).flags
    too_many = bdtrc(len(flags.indices) - 1, checked, chance_rate(study)) < UNLIKELY
    outer_limits = study.model.control_limits(UNLIKELY / checked, new=not study.has_fitted_rows)
    too_far = flags.excess.max() > np.fmax.reduce(np.divide(outer_limits, limits_of(study)))
    return bool(too_many or too_far or episodes_of(study))


@cached
def episodes_of(study: Study) -> list[Episode]:
    flags = check_all_rows(study).flags
    breaks = np.flatnonzero((np.diff(flags.indices) > MAX_EPISODE_STEP) | (np.diff(flags.files) != 0))
    firsts, lasts = np.r_[0, breaks + 1], np.r_[breaks, len(flags.indices) - 1]
    is_long = lasts - firsts + 1 >= MIN_EPISODE_FLAGS
    runs = zip(firsts[is_long].tolist(), lasts[is_long].tolist(), strict=True)
    return [Episode(first, last, *_commonest(flags.causes[first : last + 1])) for first, last in runs]


@ANALYSIS.table("alarms", NEEDS_ROWS)
def alarms_table(study: Study) -> Table:
    counts = alarms(study)
    flagged = column("column.rows_flagged", "count")._replace(id="flagged"), counts.flagged
    return simple_table(
        "table.alarms",
        (column("column.rows", "count"), counts.rows),
        (column("column.checked", "count"), counts.checked),
        flagged,
    )


@ANALYSIS.table("episodes", NEEDS_ROWS)
def episodes_table(study: Study) -> Table:
    episodes, flags, names = episodes_of(study), check_all_rows(study).flags, naming.unprepared(study, brief=True)
    firsts, lasts = (np.array([episode[end] for episode in episodes], np.intp) for end in (0, 1))
    files = [(heading, object_array(study.data.files)[flags.files[firsts]]) for heading in source_column(study)]
    causes = [episode.causes for episode in episodes]

    def between(first: FilledColumn, last: FilledColumn) -> Table:
        return simple_table(
            "table.episodes",
            first,
            last,
            (column("column.rows_flagged", "count")._replace(id="flagged"), lasts - firsts + 1),
            *id_and_title_columns(
                "column.responsible",
                ["; ".join(study.model.names[cause] for cause in tied) for tied in causes],
                ["; ".join(names[cause] for cause in tied) for tied in causes],
                phrase("column.commonest-cause"),
            ),
            *files,
        )

    def for_people() -> Table:
        """Give the rows' dates or names, which take a pass to find."""
        ends = row_mentions(study, flags.indices[np.r_[firsts, lasts]].tolist())
        return between(
            message_column("column.first", ends[: len(episodes)]), message_column("column.last", ends[len(episodes) :])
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
        "table.alarms": ("Counts checked and flagged", "检查与报警的数量"),
        "table.episodes": ("Episodes of alarms", "持续异常的时段"),
        "column.checked": ("Checked", "已检查"),
        "column.rows_flagged": ("Flagged", "报警"),
        "column.first": ("From", "开始"),
        "column.last": ("To", "结束"),
        "column.commonest-cause": ("Most frequent cause", "最常见的原因"),
    }
)
