"""Intervals from resampling the rows."""

import warnings
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from pcacli.analyses.common import naming
from pcacli.analyses.common.analysis import NEEDS_FITTED_ROWS, Analysis, ReportProfile, SectionContent, requires_option
from pcacli.analyses.common.tables import FilledColumn, column, component_rows, id_and_title_columns, simple_table
from pcacli.analyses.common.wording import phrase_builder
from pcacli.analyses.components import SALIENT
from pcacli.arrays import Floats
from pcacli.blocks import Table, Text
from pcacli.blocks.numbers import format_quantity
from pcacli.errors import UsageError
from pcacli.i18n import add_phrases
from pcacli.model.model import N_LEADING_COMPONENTS
from pcacli.model.preparation import Preparation
from pcacli.model.resampling import bootstrap_projections, reindex_like_fit, rule_signs
from pcacli.model.scored_rows import Rows
from pcacli.model.steps.step import apply_steps
from pcacli.model.study import Study, cached

ANALYSIS = Analysis()

MAX_STORED_NUMBERS = 50_000_000  # over all the resamples
NEEDS_BOOTSTRAP = requires_option("--bootstrap", lambda study: study.model.options.bootstrap)
_QUANTILES = (0.025, 0.975)


class Resamples(NamedTuple):
    """The results of each resample, along the first axis."""

    eigenvalues: Floats
    loadings: Floats  # NaN for an indicator that the resample's --top left out
    composites: Floats  # the composite's coefficients on the resample's prepared indicators
    preparations: tuple[Preparation, ...]


@cached
def resamples_of(study: Study) -> Resamples:
    model = study.model
    if model.options.bootstrap * model.n_features * model.n_components > MAX_STORED_NUMBERS:
        raise UsageError("bootstrap-too-large", most=MAX_STORED_NUMBERS // (model.n_features * model.n_components))
    count, results = max(model.n_components, min(model.rank, N_LEADING_COMPONENTS)), []
    for refit in bootstrap_projections(study, count):
        # It is signed as a fit of this resample would be, so that a sign that may flip widens the ranks' intervals.
        composite = refit.unscaled_coefficients @ (refit.composite_weights * rule_signs(model, refit))
        loadings = reindex_like_fit(model, refit, refit.pattern, np.nan)
        results.append((refit.eigenvalues[:count].copy(), loadings, composite, refit.preparation))
    eigenvalues, all_loadings, composites, preparations = zip(*results, strict=True)
    return Resamples(np.array(eigenvalues), np.array(all_loadings), np.array(composites), preparations)


def intervals(resamples: Floats) -> Floats:
    """Return the low ends and the high ends of the middle 95%."""
    if not np.isnan(resamples).any():
        return np.asarray(np.quantile(resamples, _QUANTILES, axis=0))
    with warnings.catch_warnings(action="ignore"):  # an indicator that no resample took has no interval
        return np.asarray(np.nanquantile(resamples, _QUANTILES, axis=0))


def can_rank(study: Study) -> bool:
    return study.model.options.bootstrap * study.n_rows <= MAX_STORED_NUMBERS


def rank_intervals(study: Study, rank: Callable[[Floats], Floats]) -> tuple[Floats, Floats]:
    """Rank the fitted rows by each resample's composite, and return the ends of each row's middle 95%."""
    resamples = resamples_of(study)

    def composites_of(rows: Rows) -> Floats:
        if not study.model.preparation.learns:
            return rows.project(resamples.composites.T)
        pairs = zip(resamples.preparations, resamples.composites, strict=True)
        return np.column_stack([apply_steps(own.steps, rows.chunk, study.data)[0] @ weights for own, weights in pairs])

    ranks = study.gather(composites_of)
    for scores in ranks.T:
        scores[:] = rank(scores)
    low, high = _QUANTILES
    return np.quantile(ranks, low, axis=1, method="lower"), np.quantile(ranks, high, axis=1, method="higher")


class Stability(NamedTuple):
    """The first eigenvalue's interval, and how many large loadings have an interval that leaves out zero."""

    eigenvalue: float
    low: float
    high: float
    large_loadings: int
    clear_of_zero: int


def find_stability(study: Study) -> Stability:
    resamples, is_large = resamples_of(study), np.abs(study.model.pattern) >= SALIENT
    low, high = intervals(resamples.eigenvalues)[:, 0].tolist()
    lows, highs = intervals(resamples.loadings)
    is_clear = is_large & (lows * highs > 0)
    return Stability(float(study.model.eigenvalues[0]), low, high, int(is_large.sum()), int(is_clear.sum()))


def _with_intervals(estimates: Floats, resamples: Floats) -> list[FilledColumn]:
    figures = zip(("column.estimate", "column.low", "column.high"), (estimates, *intervals(resamples)), strict=True)
    return [(column(key), values.T.ravel()) for key, values in figures]


@ANALYSIS.table("bootstrap-variance", NEEDS_BOOTSTRAP, NEEDS_FITTED_ROWS)
def bootstrap_variance_table(study: Study) -> Table:
    resamples = resamples_of(study).eigenvalues
    count = resamples.shape[1]
    names = component_rows(study, [f"PC{number + 1}" for number in range(count)], plain=True)
    return simple_table(
        "table.bootstrap-variance", *names, *_with_intervals(study.model.eigenvalues[:count], resamples)
    )


@ANALYSIS.table("bootstrap-loadings", NEEDS_BOOTSTRAP, NEEDS_FITTED_ROWS)
def bootstrap_loadings_table(study: Study) -> Table:
    model, names = study.model, naming.mentions(study)
    pairs = [(component, indicator) for component in range(model.n_components) for indicator in range(model.n_features)]
    titles = [naming.component_title(study, component) for component, _ in pairs]
    return simple_table(
        "table.bootstrap-loadings",
        *id_and_title_columns("column.component", [model.components[component] for component, _ in pairs], titles),
        *id_and_title_columns(
            "column.indicator", [model.names[index] for _, index in pairs], [names[index] for _, index in pairs]
        ),
        *_with_intervals(model.pattern, resamples_of(study).loadings),
    )


@ANALYSIS.section("bootstrap")
def write_bootstrap(study: Study, profile: ReportProfile) -> SectionContent:
    if not (study.has_fitted_rows and study.model.options.bootstrap):
        return
    say, stability = phrase_builder(study), find_stability(study)
    value, low, high = map(format_quantity, (stability.eigenvalue, stability.low, stability.high))
    yield Text(
        say("bootstrap.method", count=study.model.options.bootstrap),
        say("bootstrap.fixed-fills") if study.model.description and study.model.description.n_filled else "",
        say("bootstrap.eigenvalue", table="bootstrap-variance", value=value, low=low, high=high),
    )
    yield bootstrap_variance_table(study)
    counts = {"count": stability.clear_of_zero, "total": stability.large_loadings, "least": SALIENT}
    yield Text(
        say("bootstrap.loadings", table="bootstrap-loadings"),
        say("bootstrap.clear-of-zero", **counts) if stability.large_loadings else "",
    )
    if profile.tabulates_indicators:
        yield bootstrap_loadings_table(study)


add_phrases(
    {
        "bootstrap-too-large": (
            "With this many indicators and components, --bootstrap can hold at most {most} resamples. Lower it, or -k.",
            "指标和主成分较多，--bootstrap 最多只能是 {most}。请减小它或 -k。",
        ),
        "bootstrap.fixed-fills": (
            "The filled values were the same in every resample, so the intervals leave out their uncertainty.",
            "各次重抽样所用的填补值相同，故区间未计入填补的不确定性。",
        ),
        "bootstrap.method": (
            "To see how far the results depend on these particular {rows}, the analysis was repeated on {count:,} resamples drawn with replacement. Each interval holds the middle 95% of the results.",
            "为考察结果对样本的依赖程度，对各{rows}有放回地重抽样 {count} 次并逐次重新分析，取结果居中的 95% 作为区间。",
        ),
        "bootstrap.eigenvalue": (
            "The first eigenvalue is {value}, and its interval runs from {low} to {high}{table:aside}.",
            "第一特征值为 {value}，其区间为 {low}～{high}{table:aside}。",
        ),
        "bootstrap.loadings": ("{table} gives the intervals of the loadings.", "各载荷的区间见{table}。"),
        "bootstrap.clear-of-zero": (
            "The interval leaves out zero for {count:,} of the {total:loading|loadings} of {least} or more in size.",
            "绝对值不小于 {least} 的 {total} 个载荷中，有 {count} 个的区间不包含零。",
        ),
        "table.bootstrap-variance": ("Eigenvalues with 95% intervals", "特征值的 95% 置信区间"),
        "table.bootstrap-loadings": ("Loadings with 95% intervals", "载荷的 95% 置信区间"),
        "column.estimate": ("Estimate", "估计值"),
        "column.low": ("Low", "下限"),
        "column.high": ("High", "上限"),
    }
)
