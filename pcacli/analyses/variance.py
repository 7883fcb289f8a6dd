"""The eigenvalues, how many components are kept, and the scree plot."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pcacli.analyses.common import naming, spss
from pcacli.analyses.common.analysis import Analysis, ReportProfile, SectionContent, make_chart
from pcacli.analyses.common.tables import column, component_rows, id_and_title_columns, simple_table
from pcacli.analyses.common.wording import format_fixed, phrase_builder
from pcacli.arrays import Floats
from pcacli.blocks import Chart, Table, Text
from pcacli.blocks.numbers import format_quantity
from pcacli.blocks.plots import NEUTRAL, Axis, Plot, Series
from pcacli.i18n import Message, add_phrases, phrase, translate
from pcacli.model.extraction import count_by_rule, parallel_thresholds
from pcacli.model.model import Model
from pcacli.model.study import Study, cached

ANALYSIS = Analysis()

LEVEL_STEP = 0.08  # a step looks level if it is less than this share of the eigenvalues' whole fall
DOMINANT_SHARE = 0.8
MAX_CLOSE_GAP = 0.1  # between two eigenvalues, as a share of the larger
MAX_QUOTED = 6  # eigenvalues in a sentence
MIN_LISTED, MAX_LISTED_WHOLE, LISTED_PAST_KEPT = 8, 15, 2
MIN_DRAWN, MAX_DRAWN_WHOLE, MAX_DRAWN, DRAWN_PAST_KEPT = 20, 30, 100, 5
MAX_LABELLED_SHARES = 5
FIXED_POINT_RANGE = 0.1, 1000  # of the eigenvalues for which three decimals serve

# The rules that the table `retention` compares, each with its title.
COMPARED_RULES = {
    "80%": "rule.share",
    "85%": "rule.share",
    "90%": "rule.share",
    "kaiser": "rule.kaiser",
    "parallel": "rule.parallel",
    "broken-stick": "rule.broken-stick",
}
_RULE_PHRASES = {
    "share": "keep.share",
    "count": "keep.count",
    "above-one": "keep.above-one",
    "kaiser": "keep.kaiser",
    "parallel": "keep.parallel",
    "cv": "keep.cv",
    "econ": "keep.econ",
    "all": "keep.all",
    "five": "keep.five",
}
_MATRIX_PHRASES = {"standardized": "matrix.standardized", "centred": "matrix.centred", "pareto": "matrix.pareto"}


class Retention(NamedTuple):
    """What there is to say of the number of components."""

    rule: str  # a key of _RULE_PHRASES
    none_passes: bool  # the rule would keep none, and one is kept because a fit must have one
    levels_off_at: int | None  # the index of the first eigenvalue after which every step is small
    is_close_cut: bool  # the first eigenvalue that is dropped is within sampling error of the last that is kept
    dominant: int | None  # an indicator that holds most of the total variance by itself
    dominant_share: float


def eigenvalue_count(model: Model) -> int:
    if model.options.keep == "all":
        return model.n_features
    return max(model.rank, min(model.n_samples - 1, model.dimension))


def _rule_in_use(model: Model) -> str:
    rule = model.options.keep
    if rule == "kaiser" and model.is_standardized and not model.preparation.relations:
        return "above-one"
    if rule == "cv" and model.regression and model.regression.cross_validation is None:
        return "count"  # Models of formats 1 and 2 took the least error, which is not today's rule.
    if rule.endswith("%"):
        return "share"
    return "count" if rule.isdecimal() else rule


def levels_off_at(eigenvalues: Floats) -> int | None:
    """Find where the eigenvalues level off. There must be a steep step before it, and two eigenvalues from it on."""
    fall = eigenvalues[0] - eigenvalues[-1]
    steep = np.flatnonzero(-np.diff(eigenvalues) >= LEVEL_STEP * fall)
    if fall <= 0 or not len(steep) or steep[-1] + 2 >= len(eigenvalues):
        return None
    return int(steep[-1]) + 1


@cached
def find_retention(study: Study) -> Retention:
    model, keep = study.model, study.model.options.keep
    eigenvalues = model.eigenvalues[: eigenvalue_count(model)]
    may_keep_none = model.n_components == 1 and keep in ("kaiser", "parallel")
    # The sampling error of an eigenvalue is that of North and others (1982).
    gap = min(MAX_CLOSE_GAP, np.sqrt(2 / model.n_samples))
    variances = (model.sd / model.scale) ** 2
    largest_share = float(variances.max() / variances.sum())
    return Retention(
        rule=_rule_in_use(model),
        none_passes=may_keep_none and not count_by_rule(keep, model.eigenvalues, model, model.options.seed),
        levels_off_at=levels_off_at(eigenvalues),
        is_close_cut=model.n_components < len(eigenvalues)
        and eigenvalues[model.n_components] > (1 - gap) * eigenvalues[model.n_components - 1],
        dominant=int(variances.argmax()) if largest_share > DOMINANT_SHARE else None,
        dominant_share=largest_share,
    )


@cached
def counts_by_rule(study: Study) -> dict[str, int]:
    model = study.model
    return {rule: count_by_rule(rule, model.eigenvalues, model, model.options.seed) for rule in COMPARED_RULES}


# Tables


@ANALYSIS.table("variance")
def variance_table(study: Study, max_rows: int | None = None) -> Table:
    model = study.model
    shown, cumulative = min(eigenvalue_count(model), max_rows or model.n_features), np.cumsum(model.eigenvalues)
    table = simple_table(
        "table.variance",
        *component_rows(study, [f"PC{number}" for number in range(1, shown + 1)], plain=True),
        (column("column.eigenvalue", "number" if model.is_standardized else "measure"), model.eigenvalues[:shown]),
        (column("column.contribution", "percent"), model.contributions[:shown]),
        (column("column.cumulative", "percent"), cumulative[:shown] / cumulative[-1]),
    )
    return spss.with_spss_layout(study, table)


def leading_eigenvalues_table(study: Study) -> Table:
    """Spare people a long tail of small eigenvalues. Programs still get them all."""
    table, total = variance_table(study), eigenvalue_count(study.model)
    shown = max(MIN_LISTED, study.model.n_components + LISTED_PAST_KEPT)
    if spss.is_requested(study) or total <= max(MAX_LISTED_WHOLE, shown):
        return table
    note = phrase("note.first-eigenvalues", shown=shown, total=total)
    return replace(table, layout=lambda: replace(variance_table(study, shown), note=note))


@ANALYSIS.table("retention")
def retention_table(study: Study) -> Table:
    titles = [phrase(key, share=rule) for rule, key in COMPARED_RULES.items()]
    return simple_table(
        "table.retention",
        *id_and_title_columns("column.rule", list(COMPARED_RULES), titles),
        (column("column.components", "count"), list(counts_by_rule(study).values())),
    )


# The scree plot

_RULE_LINE_NOTES = {
    "share": "rule-line.share",
    "above-one": "rule-line.above-one",
    "kaiser": "rule-line.kaiser",
    "parallel": "rule-line.parallel",
}


@ANALYSIS.figure("scree")
def scree_chart(study: Study) -> Chart:
    model, total = study.model, eigenvalue_count(study.model)
    shown = total
    if total > MAX_DRAWN_WHOLE:
        shown = min(total, max(MIN_DRAWN, model.n_components + DRAWN_PAST_KEPT), MAX_DRAWN)
    rule = _rule_in_use(model)
    if rule not in _RULE_LINE_NOTES:
        # Where the rule has no line of its own, correlations get the customary one at 1.
        rule = "above-one" if model.is_standardized else ""

    def plot() -> Plot:
        numbers, values = np.arange(1.0, shown + 1), model.eigenvalues[:shown]
        names = [str(naming.component_symbol(study, index, plain=True)) for index in range(shown)]
        series = [Series("line", numbers, values, translate("axis.eigenvalue"), names)]
        series += _rule_series(model, rule, numbers)
        if model.n_components < shown:
            cut, ends = np.full(2, model.n_components + 0.5), np.array([0, values[0]])
            series.append(
                Series("guide", cut, ends, translate("legend.kept", count=model.n_components), colour=NEUTRAL)
            )
        right = Axis(translate("axis.cumulative"), style="percent") if rule == "share" else None
        return Plot(
            Axis(translate("axis.component-number"), style="count"), Axis(translate("axis.eigenvalue")), series, right
        )

    def note() -> Iterator[Message]:
        yield phrase("drawn.scree-and-cumulative" if rule == "share" else "drawn.scree")
        if rule:
            yield phrase(_RULE_LINE_NOTES[rule], share=model.options.keep)
        if shown < total:
            yield phrase("drawn.first-components", shown=shown, total=total)

    return make_chart("scree", phrase("figure.scree"), plot, note)._replace(sketched=True)


def _rule_series(model: Model, rule: str, numbers: Floats) -> Iterator[Series]:
    ends, count = numbers[[0, -1]], len(numbers)
    if rule == "share":
        cumulative = np.cumsum(model.contributions)[:count]
        level = np.full(2, float(model.options.keep.removesuffix("%")) / 100)
        yield Series("line", numbers, cumulative, translate("axis.cumulative"), colour=1, right=True)
        yield Series("guide", ends, level, model.options.keep, colour=1, right=True)
        last = slice(model.n_components - 1, model.n_components)
        yield _percent_labels(numbers[last], cumulative[last], cumulative[last])._replace(right=True)
        return
    if rule == "parallel":
        thresholds = parallel_thresholds(model, model.options.seed)[:count]
        yield Series("guide", numbers[: len(thresholds)], thresholds, translate("legend.parallel"), colour=1)
    elif rule == "kaiser":
        mean = model.eigenvalues.sum() / model.dimension
        yield Series("guide", ends, np.full(2, mean), translate("legend.mean-eigenvalue"), colour=1)
    elif rule:
        yield Series("guide", ends, np.ones(2), "λ = 1", colour=1)
    first = slice(min(model.n_components, MAX_LABELLED_SHARES, count))
    yield _percent_labels(numbers[first], model.eigenvalues[first], model.contributions[first])


def _percent_labels(x: Floats, y: Floats, shares: Floats) -> Series:
    return Series("captions", x, y, labels=[f"{share:.1%}" for share in shares], named=range(len(shares)))


# Text


@ANALYSIS.section("variance")
def write_variance(study: Study, profile: ReportProfile) -> SectionContent:
    yield Text(*describe_choice(study), *describe_scree(study))
    yield leading_eigenvalues_table(study)
    yield scree_chart(study)


@ANALYSIS.section("retention")
def write_retention(study: Study, profile: ReportProfile) -> SectionContent:
    counts = counts_by_rule(study)
    low, high = min(counts.values()), max(counts.values())
    key = "retention.differ" if low < high else "retention.agree"
    yield Text(phrase_builder(study)(key, table="retention", low=low, high=high, parallel=counts["parallel"]))
    yield retention_table(study)


def matrix_name(model: Model) -> Message:
    if model.ordinal:
        return phrase("matrix.polychoric")
    return phrase("matrix.mixed" if model.preparation.levels else _MATRIX_PHRASES[model.scaling])


def rule_name(study: Study) -> Message:
    retention = find_retention(study)
    rule = phrase(_RULE_PHRASES[retention.rule], share=study.model.options.keep)
    return phrase("keep.none", rule=rule) if retention.none_passes else rule


def describe_choice(study: Study) -> Iterator[Message]:
    model, say, retention = study.model, phrase_builder(study), find_retention(study)
    kept = model.eigenvalues[: model.n_components].tolist()
    smallest, largest = FIXED_POINT_RANGE
    suits_fixed_point = model.is_standardized or smallest <= min(kept) <= max(kept) < largest
    values = [format_fixed(value) if suits_fixed_point else format_quantity(value) for value in kept]
    details = {"table": "variance", "count": model.n_components, "share": float(model.shares.sum())}
    if model.n_components == 1:
        yield say("eigenvalues.one", first=values[0], **details)
    elif model.n_components <= MAX_QUOTED:
        yield say("eigenvalues.few", values=values, **details)
    else:
        yield say("eigenvalues.many", first=values[0], last=values[-1], **details)
    if retention.none_passes:
        yield say("chosen.none", rule=phrase(_RULE_PHRASES[retention.rule]))
    elif retention.rule in ("count", "five", "econ", "all"):
        yield say("chosen.count", count=model.n_components)
    else:
        yield say("chosen.by-rule", count=model.n_components, rule=rule_name(study))


def describe_scree(study: Study) -> Iterator[Message]:
    say, retention = phrase_builder(study), find_retention(study)
    if retention.levels_off_at is None:
        yield say("scree.plain", figure="scree")
    else:
        yield say("scree.levels-off", figure="scree", number=retention.levels_off_at + 1)
    if retention.is_close_cut:
        yield say("variance.close-cut", number=study.model.n_components + 1)


add_phrases(
    {
        "rule.share": ("Cumulative contribution of {share}", "累计方差贡献率达到 {share}"),
        "rule.kaiser": ("Eigenvalue above the mean (Kaiser)", "特征值大于均值（Kaiser）"),
        "rule.parallel": ("Parallel analysis (Horn)", "平行分析（Horn）"),
        "rule.broken-stick": ("Broken stick", "折棒准则"),
        "keep.share": ("the fewest that reach {share}", "累计方差贡献率达到 {share}"),
        "keep.count": ("as asked", "按指定个数"),
        "keep.above-one": ("those with an eigenvalue above 1", "特征值大于 1"),
        "keep.kaiser": ("those with an eigenvalue above the mean", "特征值大于其均值"),
        "keep.parallel": (
            "those that stand out from random data, by parallel analysis",
            "平行分析中特征值高于随机数据",
        ),
        "keep.cv": (
            "the fewest whose cross-validated error is within one standard error of the least, as R's pls package defines it",
            "交叉验证误差与最小误差相差不超过一个标准误（按 R 的 pls 包的定义）且个数最少",
        ),
        "keep.econ": ("all that the rows allow", "样品数所允许的全部"),
        "keep.all": ("all of them", "全部保留"),
        "keep.five": ("up to five", "至多五个"),
        "matrix.standardized": ("correlation matrix", "相关系数矩阵"),
        "matrix.centred": ("covariance matrix", "协方差矩阵"),
        "matrix.pareto": ("covariance matrix of the Pareto-scaled data", "帕累托标度数据的协方差矩阵"),
        "column.eigenvalue": ("Eigenvalue", "特征值"),
        "note.first-eigenvalues": (
            "The first {shown} of {total:,} components are listed.",
            "共 {total} 个主成分，列出前 {shown} 个。",
        ),
        "table.retention": ("Components kept by each rule", "各准则保留的主成分个数"),
        "column.rule": ("Rule", "准则"),
        "rule-line.share": ("The horizontal dashed line marks {share}.", "水平虚线为{share}的标准。"),
        "rule-line.above-one": ("The horizontal dashed line marks an eigenvalue of 1.", "水平虚线表示特征值等于 1。"),
        "rule-line.kaiser": ("The horizontal dashed line marks the mean eigenvalue.", "水平虚线为特征值的平均值。"),
        "rule-line.parallel": (
            "The dashed line gives the 95th percentile of the eigenvalues of random data of the same size.",
            "虚线为同等规模随机数据特征值的第 95 百分位数。",
        ),
        "axis.eigenvalue": ("Eigenvalue", "特征值"),
        "legend.kept": ("{count} retained", "提取 {count} 个"),
        "axis.cumulative": ("Cumulative share", "累计方差贡献率"),
        "axis.component-number": ("Component", "主成分序号"),
        "drawn.scree-and-cumulative": (
            "The falling line gives the eigenvalues (left axis), and the rising line the cumulative share of variance (right axis).",
            "下降的折线为特征值（左轴），上升的折线为累计方差贡献率（右轴）。",
        ),
        "drawn.scree": (
            "The eigenvalues are in falling order, and the percentages are shares of the total variance.",
            "特征值按从大到小排列，百分数为方差贡献率。",
        ),
        "legend.parallel": ("Random data", "随机数据"),
        "legend.mean-eigenvalue": ("Mean eigenvalue", "平均特征值"),
        "retention.differ": (
            "The usual rules would keep from {low} to {high} components ({table}). Parallel analysis, which allows for sampling noise, keeps {parallel}.",
            "按不同的准则，应保留的主成分为 {low}～{high} 个（{table}）。其中平行分析考虑了抽样误差，保留 {parallel} 个。",
        ),
        "retention.agree": (
            "All the usual rules would keep {low:component|components} ({table}).",
            "各常用准则均保留 {low} 个主成分（{table}）。",
        ),
        "matrix.mixed": ("covariance matrix of the scaled data", "标度化数据的协方差矩阵"),
        "keep.none": ("the rule is to keep {rule}, but none passes", "没有主成分满足{rule}，故只保留第一个"),
        "eigenvalues.one": (
            "The first eigenvalue is {first}, which is {share:.1%} of the total variance{table:aside}.",
            "第一主成分的特征值为 {first}，方差贡献率为 {share:.1%}{table:aside}。",
        ),
        "eigenvalues.few": (
            "The first {count:words} eigenvalues are {values:and}, and together make up {share:.1%} of the total variance{table:aside}.",
            "前{count:words}个主成分的特征值分别为{values:and}，累计方差贡献率为 {share:.1%}{table:aside}。",
        ),
        "eigenvalues.many": (
            "The first {count:words} eigenvalues run from {first} down to {last}, and together make up {share:.1%} of the total variance{table:aside}.",
            "前{count:words}个主成分的特征值从 {first} 降至 {last}，累计方差贡献率为 {share:.1%}{table:aside}。",
        ),
        "chosen.none": (
            "The rule is to keep {rule}. No component passes it, so the first is kept only to have one to show.",
            "没有主成分满足{rule}的要求，以下仅以第一主成分作为示意。",
        ),
        "chosen.count": ("{count:~This component is|These components are} kept.", "本文保留这{count:words}个主成分。"),
        "chosen.by-rule": (
            "The rule is to keep {rule}, which gives {count:words} {count:~component|components}.",
            "按{rule}的原则，提取{count:words}个主成分。",
        ),
        "scree.plain": ("{figure} shows how the eigenvalues compare.", "各特征值的大小见{figure}。"),
        "scree.levels-off": (
            "In {figure}, the eigenvalues level off from the {number:ordinal}.",
            "{figure}中，特征值自{number:ordinal}个起趋于平缓。",
        ),
        "variance.close-cut": (
            "The {number:ordinal} eigenvalue is close to the last one kept, so the cut between them is not sharp.",
            "{number:ordinal}个特征值与前一个很接近，二者之间的界限并不分明。",
        ),
    }
)
