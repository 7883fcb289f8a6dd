"""Intervals from resampling the rows."""

import warnings
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from pcacli.analyses.helpers import naming
from pcacli.analyses.helpers.registry import FITTED, option, table
from pcacli.analyses.helpers.tabulating import Filled, column, component_rows, for_each_reader, simple
from pcacli.arrays import Floats
from pcacli.blocks import Table
from pcacli.errors import UsageError
from pcacli.model.model import FIRST_COMPONENTS
from pcacli.model.preparation import Preparation
from pcacli.model.resampling import on_fitted_indicators, resampled, signs_by_the_rule
from pcacli.model.rows import Rows
from pcacli.model.steps.step import applied
from pcacli.model.study import Study, cached

MOST_HELD = 50_000_000  # numbers, over all resamples
_ASKED = option("bootstrap", lambda study: study.model.options.bootstrap)
_ENDS = (0.025, 0.975)


class Draws(NamedTuple):
    """A first axis, or an item, for each resample."""

    eigenvalues: Floats
    loadings: Floats  # NaN for an indicator that the resample's --top left out
    composites: Floats  # its coefficients on its prepared indicators
    preparations: tuple[Preparation, ...]


@cached
def draws(study: Study) -> Draws:
    model = study.model
    if model.options.bootstrap * model.width * model.kept > MOST_HELD:
        raise UsageError("bootstrap-too-large", most=MOST_HELD // (model.width * model.kept))
    count, each = max(model.kept, min(model.rank, FIRST_COMPONENTS)), []
    for again in resampled(study, count):
        # Signed as a fit of this resample would be, so that a sign that may flip widens the ranks' intervals.
        composite = again.unscaled_coefficients @ (again.composite_weights * signs_by_the_rule(model, again))
        loadings = on_fitted_indicators(model, again, again.pattern, np.nan)
        each.append((again.eigenvalues[:count].copy(), loadings, composite, again.preparation))
    eigenvalues, all_loadings, composites, preparations = zip(*each, strict=True)
    return Draws(np.array(eigenvalues), np.array(all_loadings), np.array(composites), preparations)


def intervals(resamples: Floats) -> Floats:
    """The lows, and the highs."""
    if not np.isnan(resamples).any():
        return np.asarray(np.quantile(resamples, _ENDS, axis=0))
    with warnings.catch_warnings(action="ignore"):  # an indicator that no resample took has no interval
        return np.asarray(np.nanquantile(resamples, _ENDS, axis=0))


def can_rank(study: Study) -> bool:
    return study.model.options.bootstrap * study.size <= MOST_HELD


def rank_intervals(study: Study, rank: Callable[[Floats], Floats]) -> tuple[Floats, Floats]:
    """Of the fitted rows, when each resample's composite ranks them."""
    found = draws(study)

    def composites_of(rows: Rows) -> Floats:
        if not study.model.preparation.learns:
            return rows.along(found.composites.T)
        own = zip(found.preparations, found.composites, strict=True)
        return np.column_stack([applied(each.steps, rows.chunk, study.data)[0] @ weights for each, weights in own])

    ranks = study.gather(composites_of)
    for each in ranks.T:
        each[:] = rank(each)
    return np.quantile(ranks, _ENDS[0], axis=1, method="lower"), np.quantile(ranks, _ENDS[1], axis=1, method="higher")


def _with_intervals(estimates: Floats, resamples: Floats) -> list[Filled]:
    figures = zip(("estimate", "low", "high"), (estimates, *intervals(resamples)), strict=True)
    return [(column(key), values.T.ravel()) for key, values in figures]


@table("bootstrap-variance", _ASKED, FITTED)
def bootstrap_variance(study: Study) -> Table:
    resamples = draws(study).eigenvalues
    count = resamples.shape[1]
    names = component_rows(study, [f"PC{number + 1}" for number in range(count)], plain=True)
    return simple("bootstrap-variance", *names, *_with_intervals(study.model.eigenvalues[:count], resamples))


@table("bootstrap-loadings", _ASKED, FITTED)
def bootstrap_loadings(study: Study) -> Table:
    model, names = study.model, naming.mentions(study)
    pairs = [(place, indicator) for place in range(model.kept) for indicator in range(model.width)]
    titles = [naming.component_title(study, place) for place, _ in pairs]
    return simple(
        "bootstrap-loadings",
        *for_each_reader("component", [model.components[place] for place, _ in pairs], titles),
        *for_each_reader("indicator", [model.names[each] for _, each in pairs], [names[each] for _, each in pairs]),
        *_with_intervals(model.pattern, draws(study).loadings),
    )
