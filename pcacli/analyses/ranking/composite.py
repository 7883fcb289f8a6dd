"""The composite score: its weights, each row's rank, and what its author should know before trusting those."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pcacli.analyses import bootstrap
from pcacli.analyses.common import naming, spss
from pcacli.analyses.common.rows import row_mentions
from pcacli.arrays import Extent, Floats, Indices, Mask, ratio
from pcacli.errors import Notice, notice
from pcacli.i18n import Listing, add_phrases
from pcacli.model.resampling import flip_rates
from pcacli.model.study import Study, cached
from pcacli.stats.eigen import sign_margins
from pcacli.stats.grouping import factorize
from pcacli.stats.ranks import entropy_weights, ranks

CHECKS = ("first-component", "equal-weights", "entropy")
ROUNDING = 1e-12
MIN_FLIP_RATE = 0.05  # a sign that flips in this share of resamples is worth a notice
FIRM_SIGN_MARGIN = 0.6  # a sign with this margin is not worth resampling
MAX_RESAMPLED_INDICATORS = 200  # past this, trying the signs would take many times as long as the fit
MAX_SIGN_NOTICES = 3


class Composite(NamedTuple):
    """Every row's composite score, and the groups within which rows are ranked."""

    scores: Floats  # NaN for a new row with gaps
    groups: Indices
    group_names: list[str]  # empty where all the rows are ranked together

    def rank(self, scores: Floats) -> Floats:
        """Rank these scores within the groups. A row with no score gets NaN."""
        known = ~np.isnan(scores)
        result = np.full(len(scores), np.nan)
        result[known] = ranks(scores[known], self.groups[known])
        return result


@cached
def composite_of(study: Study) -> Composite:
    scores = study.gather(lambda rows: rows.composite)
    if not study.has("rank_within"):
        return Composite(scores, np.zeros(len(scores), np.intp), [])
    names: dict[str, int] = {}
    groups = study.gather(lambda rows: factorize(rows.chunk.side["rank_within"], names))
    return Composite(scores, groups, list(names))


@cached
def row_ranks(study: Study) -> Floats:
    composite = composite_of(study)
    return composite.rank(composite.scores)


@cached
def rank_intervals(study: Study) -> tuple[Floats, Floats] | None:
    """Return each row's best and worst rank over the middle 95% of resamples, if they were asked for."""
    if not (study.has_fitted_rows and study.model.options.bootstrap and bootstrap.can_rank(study)):
        return None
    return bootstrap.rank_intervals(study, composite_of(study).rank)


def _reweighted_ranks(study: Study, factors: Floats) -> Floats:
    """Rank the rows as if each component's scores were multiplied by its factor."""
    weights = study.model.composite_weights * factors
    return composite_of(study).rank(study.gather(lambda rows: rows.scores @ weights))


@cached
def ranks_by_other_convention(study: Study) -> Floats:
    """Rank on scores times √λ if the model's have variance 1, and the other way round."""
    roots = np.sqrt(study.model.variances)
    return _reweighted_ranks(study, roots if study.model.has_unit_scores else ratio(1, roots))


@cached
def filled_rows(study: Study) -> Mask:
    """Mark the rows whose scores rest on values that were filled in."""
    if not any(step.fills for step in study.model.preparation.steps):
        return np.zeros(study.n_rows, bool)
    return study.gather(lambda rows: rows.is_filled)


def coefficients(study: Study) -> Floats:
    """Return what the centred and scaled indicators are multiplied by to give the composite."""
    return study.model.coefficients @ study.model.composite_weights


def weights(study: Study) -> Floats:
    sizes = np.abs(coefficients(study))
    return ratio(sizes, sizes.sum())


def negative_indicators(study: Study) -> Indices:
    """Return the indicators of which a higher value, or a better one, lowers the composite."""
    return np.flatnonzero(coefficients(study) < -ROUNDING)


def has_mixed_signs(study: Study) -> bool:
    """Tell whether some indicators raise the composite while others lower it, so that it is no overall measure."""
    return bool(coefficients(study).min() < -ROUNDING and coefficients(study).max() > ROUNDING)


@cached
def check_scores(study: Study) -> Floats:
    """Score the fitted rows by each of the `CHECKS`, in a column each."""
    model, description = study.model, study.model.description
    assert description
    spans = description.high - description.low
    sums, log_sums = np.zeros((2, model.n_features))
    for rows in study.rows():
        scaled = (rows.prepared - description.low) / spans
        sums += Extent.of(scaled).sums
        log_sums += np.sum(scaled * np.log(np.where(scaled > 0, scaled, 1)), axis=0)
    entropy = entropy_weights(sums, log_sums, model.n_samples) / spans
    other_weights = np.column_stack([model.vectors[:, 0] / model.scale, 1 / model.sd, entropy])
    return study.gather(lambda rows: rows.project(other_weights))


# Notices


class RankChange(NamedTuple):
    """How many ranks another reckoning would change, and the row that it would move furthest."""

    changed: int
    total: int
    row: int
    before: int
    after: int


class UnstableSign(NamedTuple):
    """A component whose sign often flips in resamples, and what a flip would do to the ranks."""

    component: int
    rate: float
    change: RankChange


def _compare_ranks(study: Study, other: Floats) -> RankChange:
    own, other = np.nan_to_num([row_ranks(study), other]).astype(int)
    moves = np.abs(other - own)
    row = int(moves.argmax())
    return RankChange(int(np.count_nonzero(moves)), int(np.count_nonzero(own)), row, int(own[row]), int(other[row]))


@cached
def unstable_signs(study: Study) -> list[UnstableSign]:
    model = study.model
    is_loose = (sign_margins(model.signed, model.options.sign) < FIRM_SIGN_MARGIN) & (model.variances > 0)
    is_loose[: len(model.oriented)] = False
    if not (study.has_fitted_rows and is_loose.any()) or model.n_features > MAX_RESAMPLED_INDICATORS:
        return []
    rates, signs = flip_rates(study), []
    for component in np.flatnonzero(is_loose & (rates >= MIN_FLIP_RATE))[:MAX_SIGN_NOTICES].tolist():
        flip = np.where(np.arange(model.n_components) == component, -1.0, 1.0)
        change = _compare_ranks(study, _reweighted_ranks(study, flip))
        if change.changed:
            signs.append(UnstableSign(component, float(rates[component]), change))
    return signs


def weight_notices(study: Study) -> Iterator[Notice]:
    indicators = [study.model.preparation.indicators[index] for index in negative_indicators(study)]
    indicators = [indicator for indicator in indicators if indicator.source is not None]
    if names := [indicator.name for indicator in indicators if not indicator.turned]:
        yield notice("lowers-rank", names=Listing(names, 8))
    if names := [indicator.name for indicator in indicators if indicator.turned]:
        yield notice("direction-lost", names=Listing(names, 8))


def _change_details(study: Study, change: RankChange) -> dict[str, object]:
    return change._asdict() | {"label": row_mentions(study, [change.row])[0]}


def caveats(study: Study) -> Iterator[Notice]:
    """Yield what the author should know before trusting the ranks."""
    yield from weight_notices(study)
    if not study.dataset:
        return
    if (column := study.model.schema.side.get("rank_within")) and not study.has("rank_within"):
        yield notice("no-rank-groups", column=column)
    for sign in unstable_signs(study):
        symbol = naming.component_symbol(study, sign.component)
        yield notice("sign-arbitrary", component=symbol, rate=sign.rate, **_change_details(study, sign.change))
    if spss.is_requested(study):
        change = _compare_ranks(study, ranks_by_other_convention(study))
        if change.changed:
            yield notice("conventions-differ", **_change_details(study, change))
    if study.has_fitted_rows and study.model.options.bootstrap and not bootstrap.can_rank(study):
        yield notice("no-rank-intervals", most=bootstrap.MAX_STORED_NUMBERS)


add_phrases(
    {
        "lowers-rank": (
            "These indicators have negative coefficients, so a higher value lowers the rank: {names}.",
            "以下指标的系数为负，即其值越大排名越靠后：{names}。",
        ),
        "direction-lost": (
            "Despite --negative or --best, a better value of {names} lowers the rank, because its coefficient is negative.",
            "尽管使用了 --negative 或 --best，{names} 的系数仍为负，即其值越优排名越靠后。",
        ),
        "no-rank-groups": (
            "The new data has no column {column}, so its rows are ranked all together.",
            "新数据中没有 {column} 列，因此全部样品一起排名。",
        ),
        "sign-arbitrary": (
            "The sign of {component} is fragile: it flips in {rate:.0%} of resamples. That would change {changed} of {total} ranks, and move {label} from {before} to {after}. --orient settles it.",
            "{component}的符号不稳定，在 {rate:.0%} 的重抽样中反号。反号后 {total} 个排名中有 {changed} 个改变，{label}将从第 {before} 名变为第 {after} 名。可用 --orient 确定符号。",
        ),
        "conventions-differ": (
            "Some courses rank on scores of variance 1, and others on scores times √λ. Here {changed} of {total} ranks differ between the two ({label}: {before} or {after}). -t ranking gives both.",
            "教材中有的用单位方差得分排名，有的用乘以 √λ 的得分。此处 {total} 个排名中有 {changed} 个不同（{label}：第 {before} 名或第 {after} 名），-t ranking 可列出两者。",
        ),
        "no-rank-intervals": (
            "Ranks get intervals only while rows × resamples is at most {most:,}. Lower --bootstrap.",
            "只有当 行数×重抽样次数 不超过 {most:,} 时才给出排名区间。请减小 --bootstrap。",
        ),
    }
)
