"""The notices of a study: what was skipped or decided, and the ways in which a PCA most often goes wrong."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pcacli.analyses import variance
from pcacli.analyses.common import naming
from pcacli.arrays import Floats, ratio
from pcacli.detect.schema import Kind
from pcacli.errors import Notice, notice
from pcacli.i18n import Listing, Message, add_phrases, phrase
from pcacli.model.study import Study, cached

MIN_ROWS, MIN_ROWS_PER_INDICATOR = 5, 2
MIN_ROWS_TO_JUDGE = 8  # with fewer, any row looks influential and any column skewed
MIN_SKEWNESS = 3.0
MAX_NAMED = 5
MAX_CHECKED_COMPONENTS = 3
# A row's sum is constant if its standard deviation is this small beside that of unrelated columns, and beside its mean.
MAX_SUM_SPREAD, MAX_SUM_VARIATION = 0.2, 0.02
# A row is influential if it gives this many times its even share of a component's variance, within these bounds.
INFLUENCE_FACTOR, MIN_INFLUENCE, MAX_INFLUENCE = 10, 0.25, 0.6


class InfluentialRow(NamedTuple):
    """A row that gives much of a component's variance."""

    name: Message
    sheet_row: int
    component: int
    share: float


def has_few_rows(study: Study) -> bool:
    """Neighbouring points of a curve are so alike that their number says nothing."""
    width = 0 if study.is_a(Kind.CURVES) else study.model.n_features
    return study.model.n_samples < max(MIN_ROWS_PER_INDICATOR * width, MIN_ROWS)


def shares_a_trend(study: Study) -> bool:
    return study.fit is not None and any(item.code == "shared-trend" for item in study.fit.notices)


@cached
def _first_rows(study: Study) -> Floats | None:
    """Return the first fitted rows, if they are enough to judge by and are as the sheet has them."""
    model = study.model
    if not (study.fit and study.has_fitted_rows) or model.n_samples < MIN_ROWS_TO_JUDGE:
        return None
    if any(not step.fills for step in model.preparation.steps):
        return None
    return np.vstack(study.fit.first_rows)


def has_constant_sum(study: Study) -> bool:
    """Tell whether the indicators are parts of a whole."""
    sample = _first_rows(study)
    if sample is None or study.model.n_features < 3 or sample.min() < 0:
        return False
    sums = sample.sum(axis=1)
    return bool(sums.std() <= min(MAX_SUM_SPREAD * np.sqrt(sample.var(axis=0).sum()), MAX_SUM_VARIATION * sums.mean()))


def find_skewed(study: Study) -> list[int]:
    """Find the indicators that a logarithm would help: amounts with a very long tail to the right."""
    model, sample = study.model, _first_rows(study)
    if sample is None or model.description is None or study.is_a(Kind.QUESTIONNAIRE):
        return []
    z = (sample - sample.mean(axis=0)) / model.sd
    squares = z * z
    skewness = ratio(np.einsum("ij,ij->j", squares, z) / len(z), squares.mean(axis=0) ** 1.5)
    low, high = model.description.low, model.description.high
    candidates = np.flatnonzero((skewness > MIN_SKEWNESS) & (low >= 0))
    values = sample[:, candidates]
    has_two_values = ((values == low[candidates]) | (values == high[candidates])).all(axis=0)
    return list(candidates[~has_two_values].tolist())


@cached
def find_influential_rows(study: Study) -> list[InfluentialRow]:
    """Find each such row, once for each component that it drives."""
    model, description = study.model, study.model.description
    if not (description and study.has_fitted_rows) or study.has("weights") or model.n_samples < MIN_ROWS_TO_JUDGE:
        return []
    count = min(model.n_components, model.rank, MAX_CHECKED_COMPONENTS)
    directions = model.coefficients[:, :count]
    coefficients = directions / np.linalg.norm(directions, axis=0) / model.scale[:, None]
    totals = model.score_covariance(coefficients).diagonal() * (model.n_samples - model.options.ddof)
    limit = float(np.clip(INFLUENCE_FACTOR / model.n_samples, MIN_INFLUENCE, MAX_INFLUENCE))
    furthest = np.maximum(description.high - model.mean, model.mean - description.low) / model.scale
    if furthest @ furthest < limit * totals.min():
        return []  # No row is far enough out, so a large file is spared the pass.
    influential = []
    for rows in study.rows():
        shares = rows.project(coefficients) ** 2 / totals
        for row, component in np.argwhere(shares > limit).tolist():
            name = naming.row_mention(study, rows.chunk, row)
            influential.append(
                InfluentialRow(name, int(rows.chunk.rows[row]), component, float(shares[row, component]))
            )
    return sorted(influential, key=lambda row: row.component)


def fit_notices(study: Study) -> list[Notice]:
    """Return what reading and fitting skipped or decided."""
    model, options = study.model, study.model.options
    notices = list(study.data.notices()) if study.dataset else []
    if study.fit:
        notices += study.fit.notices
    if study.dataset:
        if study.losses.count or study.data.gaps.any():
            from pcacli.analyses import gaps

            notices += gaps.notices(study)
        notices += [item for step in study.preparation.steps for item in step.notices()]
    if not study.fit:
        return notices
    if options.rotate and not model.is_rotated:
        notices.append(notice("nothing-to-rotate"))
    if model.clustering and options.clusters != "auto" and len(model.clustering.centres) < int(options.clusters):
        notices.append(notice("fewer-clusters", count=len(model.clustering.centres)))
    if model.regression and model.regression.rows < model.n_samples:
        notices.append(
            notice("no-target", count=model.n_samples - model.regression.rows, column=model.schema.side["target"])
        )
    return notices


def statistical_advice(study: Study) -> list[Notice]:
    """Return the advice on a fit, the most important first."""
    return [item._replace(kind="advice") for item in _advice(study)] if study.fit else []


def _advice(study: Study) -> Iterator[Notice]:
    model, retention = study.model, variance.find_retention(study)
    if retention.none_passes:
        yield notice("rule-keeps-none", rule=model.options.keep)
    if retention.dominant is not None:
        yield notice("dominant-indicator", name=model.names[retention.dominant], share=retention.dominant_share)
    if has_constant_sum(study):
        yield notice("constant-sum")
    for row in find_influential_rows(study):
        name = row.name if study.data.label_names else phrase("row-number", row=row.sheet_row)
        yield notice(
            "row-drives",
            name=name,
            component=naming.component_symbol(study, row.component),
            share=row.share,
        )
    if has_few_rows(study):
        yield notice("few-rows", rows=model.n_samples, count=model.n_features)
    if skewed := find_skewed(study):
        has_zeros = model.description is not None and model.description.low[skewed].min() == 0
        names = Listing([model.names[index] for index in skewed], MAX_NAMED)
        yield notice("skewed", names=names, option="--log1p" if has_zeros else "--log")
    if retention.is_close_cut:
        last, following = (
            naming.component_symbol(study, index, plain=True) for index in (model.n_components - 1, model.n_components)
        )
        yield notice("close-eigenvalues", last=last, following=following)


add_phrases(
    {
        "nothing-to-rotate": (
            "One component is kept, so nothing was rotated; -k 2 keeps two.",
            "只保留了一个主成分，因此未旋转；-k 2 可保留两个。",
        ),
        "fewer-clusters": (
            "Rows are tied, so there are only {count} clusters.",
            "部分样品完全相同，只能分为 {count} 类。",
        ),
        "no-target": (
            "{count:row has|rows have} no {column}. Such rows take no part in the regression, and still get predictions.",
            "{count} 行没有 {column} 的值，不参与回归，但仍给出预测值。",
        ),
        "rule-keeps-none": (
            "No component passes -k {rule}, so the data may have no structure to summarize. The first is kept all the same.",
            "没有主成分符合 -k {rule}，数据可能没有可概括的结构。仍保留了第一个。",
        ),
        "dominant-indicator": (
            "{name} holds {share:.1%} of all the variance. If the columns have different units, use --correlation to standardize them.",
            "{name} 占总方差的 {share:.1%}。若各指标量纲不同，请使用 --correlation 作标准化。",
        ),
        "constant-sum": (
            "Every row has nearly the same sum, which forces false negative correlations on its parts. --normalize clr --covariance is the usual way to analyse a composition.",
            "各行之和几乎相同，这会造成虚假的负相关。成分数据通常用 --normalize clr --covariance 分析。",
        ),
        "row-drives": (
            "{name:capital} alone gives {share:.1%} of the variance of {component}. Check it, and compare the fit without it (--except-rows).",
            "仅{name}就贡献了{component}方差的 {share:.1%}。请核对该行，并与排除它（--except-rows）后的结果比较。",
        ),
        "few-rows": (
            "{rows} rows are very few for {count} indicators, so the loadings may not hold in other data.",
            "{rows} 个样品对 {count} 个指标来说很少，载荷在其他数据上未必成立。",
        ),
        "skewed": (
            "A few very large values dominate {names}. {option} would even them out.",
            "少数很大的值主导了{names}。可考虑用 {option} 取对数。",
        ),
        "close-eigenvalues": (
            "{last} is kept and {following} is not, but their eigenvalues are nearly equal. Consider keeping both or neither with -k.",
            "保留了{last}而未保留{following}，但二者的特征值很接近。可考虑用 -k 同时保留或同时舍去。",
        ),
    }
)
