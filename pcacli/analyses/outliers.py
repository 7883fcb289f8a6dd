"""Rows far from the rest along the components (T²), or far from the components themselves (SPE)."""

from functools import cached_property

import numpy as np

from pcacli.analyses.helpers.registry import ROWS, table
from pcacli.analyses.helpers.tabulating import by_row, column, objects, simple
from pcacli.arrays import Array, Floats, Indices, Mask, Texts
from pcacli.blocks import Column, Table
from pcacli.model.rows import Rows
from pcacli.model.study import Study, cached
from pcacli.stats.imputation import Imputer
from pcacli.stats.limits import spe_limit, t2_limit

MOST_BLAMED = 3
_LEAST_FREEDOM = 1e-6  # of an indicator that the components all but fix


@cached
def limits_of(study: Study) -> tuple[float, float]:
    return limits_at(study, study.model.options.alpha)


def limits_at(study: Study, alpha: float) -> tuple[float, float]:
    """Of T² and of SPE. Either is NaN where it can tell nothing."""
    model, options = study.model, study.model.options
    given = model.rows, min(model.kept, model.rank, model.rows - 1), options.ddof, alpha, not study.fitted
    return t2_limit(*given), spe_limit(model.eigenvalues, *given)


@cached
def _completer(study: Study) -> Imputer:
    """Gives a gap the value that the model finds likeliest, so that only a row's own values can set it apart."""
    model = study.model
    live = min(model.kept, model.rank)
    noise = model.eigenvalues[live:].mean() if live < model.width else model.eigenvalues[-1]
    return Imputer.of_components(model.mean, model.scale, model.vectors[:, :live], model.eigenvalues[:live], noise)


class Check:
    """T² and SPE of some rows. A row with gaps is checked on the values that it has; one with none has NaN."""

    def __init__(self, study: Study, rows: Rows) -> None:
        model = study.model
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
        names, found = objects(self._names), np.full(len(self.t2), "", object)
        named = zip(self._most_to_blame, sizes >= sizes[:, :1] / 2, strict=True)
        found[self.is_flagged] = ["; ".join(names[places[kept]]) for places, kept in named]
        return found

    def columns(self) -> list[Array]:
        return [self.t2, self.spe, np.where(self.checked, self.is_flagged, np.nan), self.responsible]


def check_columns() -> list[Column]:
    return [column("t2"), column("spe"), column("flagged", "flag"), column("responsible", "text")]


def _over_all_components(study: Study, rows: Rows) -> Floats:
    model = study.model
    if study.fit:
        scores = study.fit.system.project(rows.z, model.rank)
    elif model.eigenvectors.shape[1] >= model.rank:
        scores = rows.z @ model.eigenvectors[:, : model.rank]
    else:  # a wide model's file holds only the first eigenvectors
        return np.full(len(rows.chunk), np.nan)
    return np.asarray(scores**2 @ (1 / model.eigenvalues[: model.rank]))


@table("outliers", ROWS)
def outliers(study: Study) -> Table:
    def compute(rows: Rows) -> list[Array]:
        t2, *rest = Check(study, rows).columns()
        return [t2, _over_all_components(study, rows), *rest]

    first, *others = check_columns()
    return by_row(study, "outliers", [first, column("tsquare"), *others], compute)


@table("limits")
def limits(study: Study) -> Table:
    t2, spe = limits_of(study)
    return simple("limits", (column("alpha"), study.model.options.alpha), (column("t2"), t2), (column("spe"), spe))
