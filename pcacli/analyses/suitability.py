"""The correlations, and whether they are strong enough for a PCA."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from pcacli.analyses import advice
from pcacli.analyses.common import naming, spss
from pcacli.analyses.common.analysis import (
    NEEDS_CORRELATIONS,
    Analysis,
    ReportProfile,
    SectionContent,
    Summary,
    Unavailable,
    make_chart,
)
from pcacli.analyses.common.tables import column, indicator_columns, indicator_table, matrix_columns, simple_table
from pcacli.analyses.common.wording import SIGNIFICANT, format_fixed, format_p, phrase_builder
from pcacli.analyses.plotting.axes import fewer_indicators_note, indicator_labels, strongest_indicators
from pcacli.arrays import Floats
from pcacli.blocks import Chart, Table, Text
from pcacli.blocks.plots import HeatMap
from pcacli.errors import Notice, notice
from pcacli.i18n import Listing, Message, add_phrases, phrase, translate
from pcacli.model.model import MAX_MATRIX_FEATURES
from pcacli.model.study import Study

ANALYSIS = Analysis()

MIN_KMO = 0.6
NOTABLE_CORRELATION = 0.3
MAX_PRINTED_WIDTH = 12  # indicators in a correlation matrix that is printed as a table

_RELATION_PHRASES = {
    "sum": "singular.sum",
    "snv": "singular.snv",
    "clr": "singular.clr",
    "categorical": "singular.categorical",
}


class CorrelationStrength(NamedTuple):
    """How strongly the pairs of indicators are correlated."""

    pairs: int
    notable_pairs: int
    first: int  # this and the next are the most strongly correlated indicators
    second: int
    strongest: float


def correlations(study: Study) -> Floats:
    assert study.model.correlation is not None
    return study.model.correlation


def find_strength(study: Study) -> CorrelationStrength:
    firsts, seconds = np.triu_indices(study.model.n_features, 1)
    values = correlations(study)[firsts, seconds]
    top, notable = np.abs(values).argmax(), int(np.count_nonzero(np.abs(values) >= NOTABLE_CORRELATION))
    return CorrelationStrength(len(values), notable, int(firsts[top]), int(seconds[top]), float(values[top]))


def _has_dependent_columns(study: Study) -> bool:
    """Tell whether the sheet's own columns determine one another, as a total and its parts do."""
    model = study.model
    if model.n_samples <= model.n_features or model.preparation.relations or model.ordinal:
        return False
    return len(study.model.adequacy.dependent) > 0


def why_singular(study: Study) -> Message | None:
    """Return a clause that says why the correlation matrix has no inverse, if it has none."""
    model, dependent = study.model, study.model.adequacy.dependent
    step = next((step for step in model.preparation.steps if step.relations), None)
    if step and len(dependent):
        return phrase(_RELATION_PHRASES[step.key])
    if model.ordinal and model.ordinal.is_smoothed:
        return phrase("singular.smoothed")
    if model.n_samples <= model.n_features:
        return phrase("singular.rows", rows=model.n_samples, count=model.n_features)
    if _has_dependent_columns(study):
        return phrase("singular.columns", names=Listing([naming.mentions(study)[index] for index in dependent]))
    return None


def _singular_notices(study: Study) -> Iterator[Notice]:
    if reason := why_singular(study):
        yield notice("singular" if _has_dependent_columns(study) else "singular-as-it-must-be", reason=reason)


# Tables and the figure


@ANALYSIS.table("correlation", NEEDS_CORRELATIONS)
def correlation_table(study: Study) -> Table:
    columns = [heading._replace(shaded=True) for heading in indicator_columns(study, "number")]
    return spss.with_spss_layout(
        study, indicator_table(study, "table.correlation", *matrix_columns(columns, correlations(study)))
    )


@ANALYSIS.table("covariance", NEEDS_CORRELATIONS)
def covariance_table(study: Study) -> Table:
    return indicator_table(
        study, "table.covariance", *matrix_columns(indicator_columns(study, "measure"), study.model.covariance)
    )


@ANALYSIS.table("adequacy", NEEDS_CORRELATIONS)
def adequacy_table(study: Study) -> Table:
    tests = study.model.adequacy
    table = simple_table(
        "table.adequacy",
        (column("column.kmo"), tests.kmo),
        (column("column.chi2"), tests.chi2),
        (column("column.df", "count"), tests.df),
        (column("column.p", "p"), tests.p),
    )
    return replace(spss.with_spss_layout(study, table), notices=partial(_singular_notices, study))


@ANALYSIS.table("msa", NEEDS_CORRELATIONS)
def msa_table(study: Study) -> Table:
    table = indicator_table(study, "table.msa", (column("column.msa"), study.model.adequacy.msa))
    return replace(table, notices=partial(_singular_notices, study))


@ANALYSIS.figure("correlation")
def correlation_chart(study: Study) -> Chart | Unavailable:
    if study.model.correlation is None:
        return Unavailable(phrase("lacks.square", most=MAX_MATRIX_FEATURES))
    say = phrase_builder(study)

    def plot() -> HeatMap:
        shown = strongest_indicators(study.model.loadings)
        names = indicator_labels(study, shown)
        return HeatMap(names, names, correlations(study)[np.ix_(shown, shown)], translate("axis.correlation"))

    def note() -> Iterator[Message]:
        yield say("drawn.polychoric" if study.model.ordinal else "drawn.correlation")
        yield fewer_indicators_note(study)

    return make_chart("correlation", say("figure.correlation"), plot, note)


# Text


@ANALYSIS.section("suitability")
def write_suitability(study: Study, profile: ReportProfile) -> SectionContent:
    if study.model.correlation is not None:
        yield from _write_correlations(study, profile)
        yield from _write_tests(study, profile)


def _write_correlations(study: Study, profile: ReportProfile) -> SectionContent:
    model, say, names, strength = study.model, phrase_builder(study), naming.mentions(study), find_strength(study)
    pair = {"first": names[strength.first], "second": names[strength.second], "r": format_fixed(strength.strongest)}
    if model.preparation.levels:
        finding: Message = ""  # The levels of one category are correlated whatever the data.
    elif strength.pairs == 1:
        finding = say("correlations.of-two", **pair)
    else:
        counts = {"notable": strength.notable_pairs, "pairs": strength.pairs, "least": NOTABLE_CORRELATION}
        finding = say("correlations.count", **counts, **pair)
    if profile.is_coursework and model.n_features <= MAX_PRINTED_WIDTH:
        if study.display.steps and model.scaling == "centred":
            yield Text(say("correlations.in-covariance-table", table="covariance"), finding)
            yield covariance_table(study)
        else:
            yield Text(say("correlations.in-correlation-table", table="correlation"), finding)
            yield correlation_table(study)
    elif model.n_features > 2:
        yield Text(say("correlations.in-figure", figure="correlation"), finding)
        yield correlation_chart(study)
    elif finding:
        yield Text(finding)


def _write_tests(study: Study, profile: ReportProfile) -> SectionContent:
    say, tests = phrase_builder(study), study.model.adequacy
    if reason := why_singular(study):
        yield Text(say("adequacy.undefined", reason=reason))
        if _has_dependent_columns(study):
            yield Summary(say("summary.counted-twice"))
        return
    if advice.has_constant_sum(study):
        yield Text(say("adequacy.constant-sum"))
        return
    if not tests.kmo > 0:
        return  # No two indicators are correlated at all, which has been said.
    numbers = {
        "kmo": format_fixed(tests.kmo),
        "chi2": format_fixed(tests.chi2, 2),
        "df": tests.df,
        "p": format_p(tests.p),
    }
    if tests.p >= SIGNIFICANT:
        verdict, caveat = say("adequacy.uncorrelated"), say("summary.uncorrelated", **numbers)
    elif study.model.n_features == 2:
        verdict, caveat = say("adequacy.of-two"), ""
    elif round(tests.kmo, 3) < MIN_KMO:
        verdict, caveat = say("adequacy.weak", least=MIN_KMO), say("summary.weak", least=MIN_KMO, **numbers)
    else:
        verdict, caveat = say("adequacy.suitable", least=MIN_KMO), ""
    if advice.shares_a_trend(study):
        verdict = say("adequacy.trending")
    yield Text(say("adequacy.tests", table="adequacy", **numbers), verdict)
    if profile.is_coursework:
        yield adequacy_table(study)
    if caveat:
        yield Summary(caveat)


add_phrases(
    {
        "singular.sum": ("each row's shares sum to 1", "每个样品各成分的比例之和恒为 1"),
        "singular.snv": ("each row's normal variates sum to zero", "每个样品变换后的数值之和恒为零"),
        "singular.clr": ("each row's centred log-ratios sum to zero", "每个样品的中心化对数比之和恒为零"),
        "singular.categorical": (
            "the 0/1 indicators of a category's levels sum to 1",
            "同一分类变量各水平的 0/1 指标之和恒为 1",
        ),
        "singular.rows": ("{rows} rows are too few for {count} indicators", "样品数（{rows}）不多于指标数（{count}）"),
        "singular.columns": ("{names:and} are exactly related to one another", "{names:and}之间存在精确的线性关系"),
        "singular": (
            "KMO and Bartlett's test are undefined, because {reason}. Leave one out with --except.",
            "由于{reason}，KMO 和巴特利特检验无定义。请用 --except 排除其中之一。",
        ),
        "singular-as-it-must-be": (
            "KMO and Bartlett's test are undefined, because {reason}.",
            "由于{reason}，KMO 和巴特利特检验无定义。",
        ),
        "table.covariance": ("Covariance matrix", "协方差矩阵"),
        "column.kmo": ("KMO", "KMO"),
        "column.chi2": ("Approx. χ²", "近似卡方"),
        "column.df": ("df", "自由度"),
        "table.msa": ("Sampling adequacy of each indicator", "各指标的取样适切性"),
        "column.msa": ("MSA", "MSA"),
        "lacks.square": ("at most {most:,} indicators", "指标不超过 {most:,} 个"),
        "axis.correlation": ("Correlation", "相关系数"),
        "drawn.polychoric": (
            "Each cell is a polychoric correlation: blue if positive and red if negative, and darker as it is stronger.",
            "各单元格为多分格相关系数，蓝色为正，红色为负，颜色越深相关越强。",
        ),
        "drawn.correlation": (
            "Each cell is a Pearson correlation: blue if positive and red if negative, and darker as it is stronger.",
            "各单元格为 Pearson 相关系数，蓝色为正，红色为负，颜色越深相关越强。",
        ),
        "figure.correlation": ("Correlations among the {indicators}", "各{indicators}的相关系数热力图"),
        "correlations.of-two": (
            "The correlation of {first} with {second} is {r}.",
            "{first}与{second}的相关系数为 {r}。",
        ),
        "correlations.count": (
            "Of the {pairs:,} pairs, {notable:,} {notable:~has|have} a correlation of at least {least} in absolute value. The strongest is between {first} and {second} ({r}).",
            "{pairs} 对{indicators}中，有 {notable} 对的相关系数绝对值不小于 {least}；{first}与{second}的相关性最强（{r}）。",
        ),
        "correlations.in-covariance-table": ("{table} gives the covariances.", "各{indicators}间的协方差见{table}。"),
        "correlations.in-correlation-table": (
            "{table} gives the correlations.",
            "各{indicators}间的相关系数见{table}。",
        ),
        "correlations.in-figure": (
            "{figure} shows how the {indicators} correlate.",
            "{figure}显示了各{indicators}间的相关性。",
        ),
        "adequacy.undefined": (
            "The Kaiser–Meyer–Olkin measure and Bartlett's test do not apply, because {reason}, which leaves the correlation matrix without an inverse.",
            "由于{reason}，相关系数矩阵不可逆，KMO 和巴特利特检验不适用。",
        ),
        "summary.counted-twice": (
            "Some {indicators} follow exactly from others, so what they measure is counted more than once.",
            "部分{indicators}可由其他{indicators}精确算出，相应的信息被重复计入。",
        ),
        "adequacy.constant-sum": (
            "The {indicators} add up to nearly the same total in all the {rows}, which forces negative correlations on them. The Kaiser–Meyer–Olkin measure and Bartlett's test are then no guide.",
            "各{rows}的{indicators}之和近似为常数，这会人为造成负相关，KMO 和巴特利特检验不宜作为判断依据。",
        ),
        "adequacy.uncorrelated": (
            "The test cannot rule out that the {indicators} are uncorrelated.",
            "检验不能拒绝各{indicators}互不相关的假设。",
        ),
        "summary.uncorrelated": (
            "The correlations are not significant (Bartlett's test, {p}), so the components may reflect chance.",
            "各{indicators}的相关性不显著（巴特利特检验，{p}），所得主成分可能只是偶然的结果。",
        ),
        "adequacy.of-two": (
            "With only two {indicators}, KMO is always 0.5 and tells nothing.",
            "只有两个{indicators}时，KMO 值恒为 0.5，没有参考意义。",
        ),
        "adequacy.weak": (
            "The correlations are significant, but KMO is under the usual minimum of {least}.",
            "相关性显著，但 KMO 值低于通常要求的 {least}。",
        ),
        "summary.weak": (
            "Sampling adequacy is low (KMO\u00a0=\u00a0{kmo}, under {least}), so the components should be read with care.",
            "KMO 值为 {kmo}，低于 {least}，解释主成分时宜谨慎。",
        ),
        "adequacy.suitable": (
            "The correlations are significant and KMO reaches the usual minimum of {least}, so the data suit principal component analysis.",
            "相关性显著，且 KMO 值不低于 {least}，数据适合作主成分分析。",
        ),
        "adequacy.trending": (
            "These tests assume independent {rows}, and a trend over time inflates both.",
            "这两项检验假定各{rows}相互独立，时间趋势会使其结果偏高。",
        ),
        "adequacy.tests": (
            "The Kaiser–Meyer–Olkin (KMO) measure is {kmo}, and Bartlett's test of sphericity gives χ²({df})\u00a0=\u00a0{chi2}, {p}{table:aside}.",
            "KMO 值为 {kmo}；巴特利特球形度检验的近似卡方为 {chi2}，自由度为 {df}，{p}{table:aside}。",
        ),
    }
)
