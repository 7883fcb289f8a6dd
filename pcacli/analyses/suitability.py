"""The correlations, and whether they are strong enough for a PCA."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from pcacli.analyses import advice, suitability
from pcacli.analyses.common import naming, spss
from pcacli.analyses.common.analysis import (
    NEEDS_CORRELATIONS,
    Analysis,
    Conclusion,
    ReportProfile,
    SectionContent,
    Summary,
    Unavailable,
    if_available,
)
from pcacli.analyses.common.tables import column, indicator_columns, indicator_table, matrix_columns, simple_table
from pcacli.analyses.common.wording import (
    SIGNIFICANT,
    format_fixed,
    format_p,
    how_many,
    list_with_values,
    phrase_builder,
)
from pcacli.analyses.plotting import planes
from pcacli.analyses.plotting.captions import make_chart
from pcacli.analyses.plotting.planes import arrow_names, strongest
from pcacli.arrays import Floats
from pcacli.blocks import Chart, Table, Text
from pcacli.blocks.plots import HeatMap
from pcacli.detect.schema import Kind
from pcacli.errors import Notice, notice
from pcacli.i18n import Listing, Message, add_phrases, phrase, translate
from pcacli.model.model import WIDEST
from pcacli.model.study import Study
from pcacli.stats import adequacy as statistics

ANALYSIS = Analysis()


def correlations(study: Study) -> Floats:
    assert study.model.correlation is not None
    return study.model.correlation


def covariances(study: Study) -> Floats:
    return study.model.covariance


@ANALYSIS.table("correlation", NEEDS_CORRELATIONS)
def correlation_table(study: Study) -> Table:
    columns = [each._replace(shaded=True) for each in indicator_columns(study, "number")]
    return spss.with_spss_layout(
        study, indicator_table(study, "table.correlation", *matrix_columns(columns, correlations(study)))
    )


@ANALYSIS.table("covariance", NEEDS_CORRELATIONS)
def covariance_table(study: Study) -> Table:
    return indicator_table(
        study, "table.covariance", *matrix_columns(indicator_columns(study, "measure"), covariances(study))
    )


def tests(study: Study) -> statistics.Adequacy:
    return study.model.adequacy


def why_singular(study: Study) -> Message | None:
    """A clause that says why the correlation matrix has no inverse, if it has none."""
    model, dependent = study.model, tests(study).dependent
    if model.ordinal and model.ordinal.is_smoothed:
        return phrase("singular.smoothed")
    step = next((step for step in model.preparation.steps if step.relations), None)
    if step and len(dependent):
        return phrase(f"singular.{step.key}")
    if model.rows <= model.width:
        return phrase("singular.rows", rows=model.rows, count=model.width)
    return phrase("singular.columns", names=Listing([model.names[p] for p in dependent], 8)) if len(dependent) else None


def caveats(study: Study) -> Iterator[Notice]:
    if reason := why_singular(study):
        has_remedy = study.model.rows > study.model.width and not (
            study.model.preparation.relations or study.model.ordinal
        )
        yield notice("singular" if has_remedy else "singular-as-it-must-be", reason=reason)


@ANALYSIS.table("adequacy", NEEDS_CORRELATIONS)
def adequacy_table(study: Study) -> Table:
    found = tests(study)
    filled = [
        (column("column.kmo"), found.kmo),
        (column("column.chi2"), found.chi2),
        (column("column.df", "count"), found.df),
    ]
    return replace(
        spss.with_spss_layout(study, simple_table("table.adequacy", *filled, (column("column.p", "p"), found.p))),
        notices=partial(caveats, study),
    )


@ANALYSIS.table("msa", NEEDS_CORRELATIONS)
def msa_table(study: Study) -> Table:
    return replace(
        indicator_table(study, "table.msa", (column("column.msa"), tests(study).msa)), notices=partial(caveats, study)
    )


@ANALYSIS.figure("correlation")
def correlation_chart(study: Study) -> Chart | Unavailable:
    matrix, say = study.model.correlation, phrase_builder(study)
    if matrix is None:
        return Unavailable(phrase("lacks.square", most=WIDEST))

    def plot() -> HeatMap:
        shown = strongest(study.model.loadings)
        names = arrow_names(study, shown)
        return HeatMap(names, names, matrix[np.ix_(shown, shown)], translate("axis.correlation"))

    return make_chart(
        "correlation",
        say("figure.correlation"),
        plot,
        lambda: [say("drawn.correlation"), planes.fewer_indicators_note(study)],
    )


KMO_GRADES = (0.5, 0.6, 0.7, 0.8, 0.9)  # Kaiser (1974)
FAIR_KMO, LEAST_MSA = 0.6, 0.5
NOTABLE_CORRELATION = 0.3
NEARLY_SINGULAR = 1e-4  # the least eigenvalue
_WIDEST_PRINTED = 12  # indicators


@ANALYSIS.section("suitability")
def write_suitability(study: Study, profile: ReportProfile) -> SectionContent:
    if study.model.correlation is not None:
        yield from write_matrix(study, profile)
        yield from write_tests(study, profile)


def write_matrix(study: Study, profile: ReportProfile) -> SectionContent:
    model, say, names = study.model, phrase_builder(study), naming.mentions(study)
    correlations, pairs = suitability.correlations(study), np.triu_indices(model.width, 1)
    sizes = np.abs(correlations[pairs])
    first, second = (int(index[sizes.argmax()]) for index in pairs)
    strong = int(np.count_nonzero(sizes >= NOTABLE_CORRELATION))
    key = "of-two" if len(sizes) == 1 else how_many(strong, len(sizes))
    details = {"first": names[first], "second": names[second], "r": format_fixed(correlations[first, second])}
    found = say(
        f"correlations.{key}",
        strong=strong,
        pairs=len(sizes),
        least=NOTABLE_CORRELATION,
        weakest=format_fixed(sizes.min()),
        **details,
    )
    is_printed = study.display.steps or (profile.is_coursework and not study.is_a(Kind.QUESTIONNAIRE))
    if is_printed and model.width <= _WIDEST_PRINTED:
        is_covariance = study.display.steps and model.scaling == "centred"
        table = suitability.covariance_table(study) if is_covariance else suitability.correlation_table(study)
        yield Text(say(f"correlations.in-{table.id}-table", table=table.id), found)
        yield table
    elif model.width > 2:
        yield Text(say("correlations.in-figure", figure="correlation"), found)
        yield from if_available(correlation_chart(study))
    else:
        yield Text(found)


def write_tests(study: Study, profile: ReportProfile) -> SectionContent:
    say, found = phrase_builder(study), suitability.tests(study)
    if reason := suitability.why_singular(study):
        yield Text(say("adequacy.undefined", reason=reason))
        return
    if advice.has_a_constant_sum(study):
        yield Text(say("adequacy.constant-sum"))
        return
    if np.isnan(found.kmo):
        return  # no two indicators are correlated at all, which has been said
    kmo = round(found.kmo, 3)
    verdict = "weak" if kmo < FAIR_KMO else "suitable"
    if found.p >= SIGNIFICANT:
        verdict = "uncorrelated"
    figures_ = {"kmo": format_fixed(kmo), "chi2": format_fixed(found.chi2, 2), "df": found.df, "p": format_p(found.p)}
    grade = phrase(f"kmo.{np.searchsorted(KMO_GRADES, kmo, 'right')}")
    said = say("adequacy.tests", table="adequacy", grade=grade, **figures_)
    yield Text(said, *_weak_indicators(study), phrase(f"adequacy.{verdict}"), *_near_singularity(study))
    if profile.is_coursework:
        yield replace(suitability.adequacy_table(study), note="")
    if verdict != "suitable":
        yield Conclusion(say("conclusion.weak" if verdict == "weak" else "conclusion.uncorrelated"), is_a_caveat=True)
    elif study.is_a(Kind.QUESTIONNAIRE):
        yield Summary(say("summary.adequacy", **figures_))


def _near_singularity(study: Study) -> Iterator[Message]:
    if np.linalg.eigvalsh(suitability.correlations(study))[0] < NEARLY_SINGULAR:
        yield phrase_builder(study)("adequacy.nearly-singular")


def _weak_indicators(study: Study) -> Iterator[Message]:
    msa = suitability.tests(study).msa
    weak = np.argsort(msa)[: np.count_nonzero(msa.round(3) < LEAST_MSA)]
    if 0 < len(weak) < len(msa):
        yield phrase_builder(study)(
            "adequacy.low", names=list_with_values(naming.mentions(study), msa, weak, 3), count=len(weak)
        )


add_phrases(
    {
        "figure.correlation": ("Correlations among the {indicators}", "各{indicators}的相关系数热力图"),
        "axis.correlation": ("Correlation", "相关系数"),
        "conclusion.weak": (
            "Since the sampling adequacy is low, these components are best checked on more data.",
            "由于 KMO 值偏低，上述结果宜用更多数据加以验证。",
        ),
        "conclusion.uncorrelated": (
            "Since the {indicators} are hardly correlated, these components may be no more than chance.",
            "由于各{indicators}几乎不相关，上述主成分可能只是偶然的结果。",
        ),
        "drawn.correlation": (
            "Each cell is a Pearson correlation: blue if positive and red if negative, and darker as it is stronger.",
            "各单元格为 Pearson 相关系数，蓝色为正，红色为负，颜色越深相关越强。",
        ),
        "lacks.square": ("at most {most:,} indicators", "指标不超过 {most:,} 个"),
        "singular": (
            "KMO and Bartlett's test are undefined, because {reason}. Leave one out with --except.",
            "由于{reason}，KMO 和巴特利特检验无定义。请用 --except 排除其中之一。",
        ),
        "singular-as-it-must-be": (
            "KMO and Bartlett's test are undefined, because {reason}.",
            "由于{reason}，KMO 和巴特利特检验无定义。",
        ),
        "correlations.in-correlation-table": (
            "{table} gives the correlations.",
            "各{indicators}间的相关系数见{table}。",
        ),
        "correlations.in-covariance-table": ("{table} gives the covariances.", "各{indicators}间的协方差见{table}。"),
        "correlations.in-figure": (
            "{figure} shows how the {indicators} correlate.",
            "{figure}显示了各{indicators}间的相关性。",
        ),
        "correlations.some": (
            "Of the {pairs:words} correlations, {strong:words} {strong:~is|are} at least {least} in absolute value; the strongest is between {first} and {second} ({r}).",
            "{pairs} 对{indicators}中，有 {strong} 对的相关系数绝对值不小于 {least}，其中{first}与{second}的相关性最强（{r}）。",
        ),
        "correlations.all": (
            "Every correlation is at least {weakest} in absolute value; the strongest is between {first} and {second} ({r}).",
            "各相关系数的绝对值最小为 {weakest}，{first}与{second}的相关性最强（{r}）。",
        ),
        "correlations.none": (
            "No correlation reaches {least} in absolute value; the strongest is between {first} and {second} ({r}).",
            "各相关系数的绝对值均小于 {least}，最大的是{first}与{second}（{r}）。",
        ),
        "correlations.of-two": (
            "The correlation of {first} with {second} is {r}.",
            "{first}与{second}的相关系数为 {r}。",
        ),
        "adequacy.tests": (
            "The Kaiser–Meyer–Olkin measure is {kmo}, which is {grade}, and Bartlett's test of sphericity gives χ²({df})\u00a0=\u00a0{chi2}, {p}{table:aside}.",
            "KMO 值为 {kmo}，取样适切性{grade}；巴特利特球形度检验的近似卡方为 {chi2}，自由度为 {df}，{p}{table:aside}。",
        ),
        "adequacy.suitable": (
            "On the whole, the data are suitable for principal component analysis.",
            "总体而言，数据适合作主成分分析。",
        ),
        "adequacy.weak": (
            "The correlations are significant, but with so low a measure the components should be read with some care.",
            "各变量显著相关，但 KMO 值偏低，解释主成分时宜谨慎。",
        ),
        "adequacy.uncorrelated": (
            "The correlations are no more than chance could give, so there is little for components to summarize.",
            "不能拒绝各变量互不相关的假设，主成分的降维效果有限。",
        ),
        "adequacy.undefined": (
            "The Kaiser–Meyer–Olkin measure and Bartlett's test do not apply, because {reason}, which leaves the correlation matrix without an inverse. The components themselves need none.",
            "由于{reason}，相关系数矩阵不可逆，KMO 和巴特利特检验不适用；这不影响主成分的提取。",
        ),
        "adequacy.constant-sum": (
            "The {indicators} add up to nearly the same total in every {row}, so the correlation matrix is nearly singular, and the Kaiser–Meyer–Olkin measure and Bartlett's test are no guide.",
            "每个{row}的各{indicator}之和近似为常数，相关系数矩阵接近奇异，KMO 和巴特利特检验不宜作为判断依据。",
        ),
        "adequacy.low": (
            "Sampling adequacy is under 0.5 for {names:and}.",
            "就单个变量而言，{names:and}的取样适切性低于 0.5。",
        ),
        "adequacy.nearly-singular": (
            "Some {indicators} follow almost exactly from others, though, so these tests are only a rough guide.",
            "不过部分{indicators}几乎可由其他{indicators}线性表示，上述检验仅供参考。",
        ),
        "singular.sum": ("each row's shares sum to 1", "每个样品各成分的比例之和恒为 1"),
        "singular.snv": ("each row's normal variates sum to zero", "每个样品变换后的数值之和恒为零"),
        "singular.clr": ("each row's centred log-ratios sum to zero", "每个样品的中心化对数比之和恒为零"),
        "singular.categorical": (
            "the 0/1 indicators of a category's levels sum to 1",
            "同一分类变量各水平的 0/1 指标之和恒为 1",
        ),
        "singular.rows": ("{rows} rows are too few for {count} indicators", "样品数（{rows}）不多于指标数（{count}）"),
        "singular.columns": ("{names:and} follow exactly from one another", "{names:and}之间存在精确的线性关系"),
        "kmo.0": ("unacceptable", "很差"),
        "kmo.1": ("poor", "较差"),
        "kmo.2": ("fair", "尚可"),
        "kmo.3": ("good", "中等"),
        "kmo.4": ("very good", "良好"),
        "kmo.5": ("excellent", "很好"),
        "summary.adequacy": (
            "The items are suitable for this analysis (KMO\u00a0=\u00a0{kmo}).",
            "KMO 值为 {kmo}，数据适合作此分析。",
        ),
        "table.covariance": ("Covariance matrix", "协方差矩阵"),
        "table.msa": ("Sampling adequacy of each indicator", "各指标的取样适切性"),
        "column.kmo": ("KMO", "KMO"),
        "column.chi2": ("Approx. χ²", "近似卡方"),
        "column.df": ("df", "自由度"),
        "column.msa": ("MSA", "MSA"),
    }
)
