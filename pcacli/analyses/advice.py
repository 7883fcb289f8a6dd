"""The notices of a study: what was skipped or decided, and the ways in which a PCA most often goes wrong."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pcacli.analyses import variance
from pcacli.analyses.common import naming
from pcacli.arrays import Floats, Indices, ratio
from pcacli.errors import Notice, notice
from pcacli.i18n import Listing, Message, add_phrases, phrase
from pcacli.model.study import Study, cached

ROWS_AN_INDICATOR, FEWEST_ROWS = 2, 5
VERY_SKEWED = 2.0
_ROWS_TO_JUDGE_BY = 8
_STEADY_SUM = 0.2  # a row sum's standard deviation, beside what unrelated columns would give it
_STEADY_SHARE = 0.02  # and beside its mean
_MOST_NAMED = 5


class Driver(NamedTuple):
    """A row that gives much of a component's variance."""

    name: Message
    component: int
    share: float


@cached
def fit_notices(study: Study) -> list[Notice]:
    """The same whatever has been asked of the study. For new rows, it takes a pass if none has been made."""
    found = list(study.fit.notices) if study.fit else []
    if study.dataset:
        if study.losses.count or study.data.gaps.any():
            from pcacli.analyses import gaps

            found += gaps.notices(study)
        found += [each for step in study.preparation.steps for each in step.notices()]
        found = [*study.data.notices(), *found]
    if study.fit:
        found += [*_on_the_fit(study), *variance.notices(study), *_on_the_components(study), *_on_the_rows(study)]
    return found


def _on_the_fit(study: Study) -> Iterator[Notice]:
    model, options = study.model, study.model.options
    if options.rotate and not model.is_rotated:
        yield notice("nothing-to-rotate")
    if model.clustering and options.clusters != "auto" and len(model.clustering.centres) < int(options.clusters):
        yield notice("fewer-clusters", count=len(model.clustering.centres))
    if model.regression and (lacking := model.rows - model.regression.rows):
        yield notice("no-target", count=lacking, column=model.schema.side["target"])


def has_few_rows(study: Study) -> bool:
    return study.model.rows < max(ROWS_AN_INDICATOR * study.model.width, FEWEST_ROWS)


def _plain(study: Study, place: int) -> Message:
    return naming.component_symbol(study, place, plain=True)


def _on_the_components(study: Study) -> Iterator[Notice]:
    model = study.model
    if found := variance.dominant(study):
        yield notice("dominant-indicator", name=model.names[found[0]], share=found[1])
    if len(close := variance.close_pairs(study)):
        pairs = [Listing([_plain(study, place), _plain(study, place + 1)], joiner="slash") for place in close.tolist()]
        yield notice("close-eigenvalues", pairs=Listing(pairs, _MOST_NAMED))
    if has_few_rows(study):
        yield notice("few-rows", rows=model.rows, count=model.width)


def _on_the_rows(study: Study) -> Iterator[Notice]:
    model = study.model
    if not (study.fit and study.fitted) or model.rows < _ROWS_TO_JUDGE_BY:
        return
    for driver in drivers(study):
        yield notice("row-drives", name=driver.name, component=_plain(study, driver.component), share=driver.share)
    if has_a_constant_sum(study):
        yield notice("constant-sum")
    elif len(candidates := _untouched(study)):
        yield from _on_skewness(study, _first_rows(study), candidates)


@cached
def _first_rows(study: Study) -> Floats:
    assert study.fit
    return np.vstack(study.fit.first_rows)[:, : len(study.model.preparation.sources)]


def _untouched(study: Study) -> Indices:
    """The indicators that are as the sheet has them."""
    if study.model.options.normalize:
        return np.empty(0, np.intp)
    if not study.model.preparation.steps:
        return np.arange(study.model.width)
    return np.flatnonzero([each.source is not None and not each.marks for each in study.model.preparation.indicators])


def has_a_constant_sum(study: Study) -> bool:
    """Whether the fitted rows are parts of a whole, by the first of them."""
    model = study.model
    if not (study.fit and study.fitted) or model.rows < _ROWS_TO_JUDGE_BY or model.width < 3:
        return False
    if len(_untouched(study)) < model.width or (sample := _first_rows(study)).min() < 0:
        return False
    sums = sample.sum(axis=1)
    return bool(sums.std() <= min(_STEADY_SUM * np.sqrt(sample.var(axis=0).sum()), _STEADY_SHARE * sums.mean()))


def _on_skewness(study: Study, sample: Floats, candidates: Indices) -> Iterator[Notice]:
    """A logarithm helps only a long tail to the right, and does nothing for a column of two values or a rating."""
    model = study.model
    assert model.description
    z = (sample - sample.mean(axis=0)) / model.sd[: sample.shape[1]]
    squares = z * z
    skewness = ratio(np.einsum("ij,ij->j", squares, z) / len(z), squares.mean(axis=0) ** 1.5)
    low, high, items = model.description.low, model.description.high, set(model.schema.items)
    by_remedy: dict[str, list[Message]] = {}
    for place in candidates[np.abs(skewness[candidates]) > VERY_SKEWED].tolist():
        if model.names[place] in items or np.isin(sample[:, place], (low[place], high[place])).all():
            continue
        if skewness[place] < 0 or low[place] < 0:
            code = "skewed"
        else:
            code = "skewed-with-zeros" if low[place] == 0 else "skewed-positive"
        by_remedy.setdefault(code, []).append(phrase("cited", name=model.names[place], value=f"{skewness[place]:.1f}"))
    for code, names in by_remedy.items():
        yield notice(code, names=Listing(names, _MOST_NAMED))


@cached
def drivers(study: Study) -> list[Driver]:
    """Rows that give over 10/n of the variance of one of the first three components, within 25% to 60%."""
    model, described = study.model, study.model.description
    if not (described and study.fitted) or model.options.weights or model.rows < _ROWS_TO_JUDGE_BY:
        return []
    count = min(model.kept, model.rank, 3)
    coefficients = model.vectors[:, :count] / model.scale[:, None]
    totals = model.score_covariance(coefficients).diagonal() * (model.rows - model.options.ddof)
    too_much = float(np.clip(10 / model.rows, 0.25, 0.6))
    furthest = np.maximum(described.high - model.mean, model.mean - described.low) / model.scale
    if furthest @ furthest < too_much * totals.min():
        return []  # no row is far enough out, so a large file is spared the pass
    found = []
    for rows in study.rows():
        shares = rows.along(coefficients) ** 2 / totals
        for row, place in np.argwhere(shares > too_much).tolist():
            found.append(Driver(naming.row_mention(study, rows.chunk, row), place, float(shares[row, place])))
    return found


add_phrases(
    {
        "slash": ("/", "/"),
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
        "close-eigenvalues": (
            "The eigenvalues of {pairs} are so close that other data could mix or swap these components. Keep and read each pair together.",
            "{pairs}的特征值非常接近，换一批数据这些主成分可能混合或互换。宜成对保留、一并解释。",
        ),
        "few-rows": (
            "{rows} rows are very few for {count} indicators, so the loadings may not hold in other data.",
            "{rows} 个样品对 {count} 个指标来说很少，载荷在其他数据上未必成立。",
        ),
        "dominant-indicator": (
            "{name} holds {share:.1%} of all the variance, so PC1 is little else. If the units differ, standardize the indicators, as --correlation does.",
            "{name} 占总方差的 {share:.1%}，第一主成分几乎只反映它。若各指标量纲不同，请使用 --correlation 作标准化。",
        ),
        "row-drives": (
            "{name:capital} alone gives {share:.1%} of the variance of {component}. Check it, and compare the fit without it (--except-rows).",
            "仅{name}就贡献了{component}方差的 {share:.1%}。请核对该行，并与排除它（--except-rows）后的结果比较。",
        ),
        "skewed": (
            "Very skewed, so that a few rows weigh heavily: {names}.",
            "以下指标偏度很大，少数样品影响过重：{names}。",
        ),
        "skewed-positive": (
            "Very skewed, so that a few rows weigh heavily: {names}. --log may help.",
            "以下指标偏度很大，少数样品影响过重：{names}。可考虑 --log。",
        ),
        "skewed-with-zeros": (
            "Very skewed, so that a few rows weigh heavily: {names}. --log1p may help, and takes their zeros.",
            "以下指标偏度很大，少数样品影响过重：{names}。可考虑 --log1p，它允许零值。",
        ),
        "constant-sum": (
            "Every row has nearly the same sum, which forces false negative correlations on its parts. --normalize clr --covariance is the usual way to analyse a composition.",
            "各行之和几乎相同，这会造成虚假的负相关。成分数据通常用 --normalize clr --covariance 分析。",
        ),
    }
)
