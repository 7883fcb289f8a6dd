"""Intervals from resampling the rows."""

import warnings
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from pcacli.analyses import bootstrap
from pcacli.analyses.common import naming
from pcacli.analyses.common.analysis import (
    NEEDS_FITTED_ROWS,
    Analysis,
    ReportProfile,
    SectionContent,
    requires_option,
)
from pcacli.analyses.common.tables import FilledColumn, column, component_rows, id_and_title_columns, simple_table
from pcacli.analyses.common.wording import phrase_builder
from pcacli.analyses.components import SALIENT
from pcacli.arrays import Floats
from pcacli.blocks import Table, Text
from pcacli.blocks.numbers import format_quantity
from pcacli.errors import UsageError
from pcacli.i18n import add_phrases
from pcacli.model.model import FIRST_COMPONENTS
from pcacli.model.preparation import Preparation
from pcacli.model.resampling import on_fitted_indicators, resampled, signs_by_the_rule
from pcacli.model.rows import Rows
from pcacli.model.steps.step import applied
from pcacli.model.study import Study, cached

ANALYSIS = Analysis()


MOST_HELD = 50_000_000  # numbers, over all resamples
_ASKED = requires_option("--bootstrap", lambda study: study.model.options.bootstrap)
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


def _with_intervals(estimates: Floats, resamples: Floats) -> list[FilledColumn]:
    figures = zip(("column.estimate", "column.low", "column.high"), (estimates, *intervals(resamples)), strict=True)
    return [(column(key), values.T.ravel()) for key, values in figures]


@ANALYSIS.table("bootstrap-variance", _ASKED, NEEDS_FITTED_ROWS)
def bootstrap_variance_table(study: Study) -> Table:
    resamples = draws(study).eigenvalues
    count = resamples.shape[1]
    names = component_rows(study, [f"PC{number + 1}" for number in range(count)], plain=True)
    return simple_table(
        "table.bootstrap-variance", *names, *_with_intervals(study.model.eigenvalues[:count], resamples)
    )


@ANALYSIS.table("bootstrap-loadings", _ASKED, NEEDS_FITTED_ROWS)
def bootstrap_loadings_table(study: Study) -> Table:
    model, names = study.model, naming.mentions(study)
    pairs = [(place, indicator) for place in range(model.kept) for indicator in range(model.width)]
    titles = [naming.component_title(study, place) for place, _ in pairs]
    return simple_table(
        "table.bootstrap-loadings",
        *id_and_title_columns("column.component", [model.components[place] for place, _ in pairs], titles),
        *id_and_title_columns(
            "column.indicator", [model.names[each] for _, each in pairs], [names[each] for _, each in pairs]
        ),
        *_with_intervals(model.pattern, draws(study).loadings),
    )


@ANALYSIS.section("bootstrap")
def write_bootstrap(study: Study, profile: ReportProfile) -> SectionContent:
    model, say = study.model, phrase_builder(study)
    if not (study.fitted and model.options.bootstrap):
        return
    draws = bootstrap.draws(study)
    low, high = bootstrap.intervals(draws.eigenvalues)[:, 0]
    first = say("bootstrap.first", table="bootstrap-variance", low=format_quantity(low), high=format_quantity(high))
    yield Text(say("bootstrap.method", count=model.options.bootstrap), first)
    yield bootstrap.bootstrap_variance_table(study)
    lows, highs = bootstrap.intervals(draws.loadings)
    salient = np.abs(model.pattern) >= SALIENT
    firm = int(np.count_nonzero(salient & (lows * highs > 0)))
    key = "bootstrap.all-firm" if firm == salient.sum() else "bootstrap.some-firm"
    yield Text(say(key, table="bootstrap-loadings", count=firm, total=int(salient.sum()), least=SALIENT))
    if profile.tabulates_indicators:
        yield bootstrap.bootstrap_loadings_table(study)


add_phrases(
    {
        "bootstrap-too-large": (
            "With this many indicators and components, --bootstrap can hold at most {most} resamples. Lower it, or -k.",
            "指标和主成分较多，--bootstrap 最多只能是 {most}。请减小它或 -k。",
        ),
        "bootstrap.method": (
            "To see how far the results depend on these particular {rows}, the analysis was repeated on {count:,} resamples drawn with replacement.",
            "为考察结果对样本的依赖程度，有放回地重抽样 {count} 次，并逐次重新分析。",
        ),
        "bootstrap.first": (
            "The middle 95% of the first eigenvalues lie between {low} and {high}{table:aside}.",
            "第一特征值的 95% 置信区间为 {low}～{high}{table:aside}。",
        ),
        "bootstrap.all-firm": (
            "No loading of {least} or more in size has an interval that reaches zero{table:aside}.",
            "绝对值不小于 {least} 的载荷，其置信区间均不包含零{table:aside}。",
        ),
        "bootstrap.some-firm": (
            "Of the {total} loadings of {least} or more in size, {count} {count:~has|have} an interval that stays clear of zero{table:aside}; the sign of the rest is in doubt.",
            "绝对值不小于 {least} 的 {total} 个载荷中，{count} 个的置信区间不包含零{table:aside}，其余的符号尚不确定。",
        ),
        "table.bootstrap-variance": ("Eigenvalues with 95% intervals", "特征值的 95% 置信区间"),
        "table.bootstrap-loadings": ("Loadings with 95% intervals", "载荷的 95% 置信区间"),
        "column.estimate": ("Estimate", "估计值"),
        "column.low": ("Low", "下限"),
        "column.high": ("High", "上限"),
    }
)
