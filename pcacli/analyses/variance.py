"""The eigenvalues, and how many components to keep."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pcacli.analyses import variance
from pcacli.analyses.common import naming, spss
from pcacli.analyses.common.analysis import Analysis, ReportProfile, SectionContent, if_available
from pcacli.analyses.common.tables import column, component_rows, id_and_title_columns, simple_table
from pcacli.analyses.common.wording import format_fixed, phrase_builder
from pcacli.analyses.plotting.captions import make_chart
from pcacli.arrays import Floats, Indices
from pcacli.blocks import Chart, Table, Text
from pcacli.blocks.numbers import format_quantity
from pcacli.blocks.plots import NEUTRAL, Axis, Plot, Series
from pcacli.errors import Notice, notice
from pcacli.i18n import Message, add_phrases, phrase, translate
from pcacli.model.extraction import kept_by, parallel_thresholds
from pcacli.model.model import Model
from pcacli.model.study import Study, cached

ANALYSIS = Analysis()


RULES = ("80%", "85%", "90%", "kaiser", "parallel", "broken-stick")
_RULES_THAT_MAY_KEEP_NONE = ("kaiser", "parallel")


def eigenvalue_count(model: Model) -> int:
    """How many eigenvalues there are to list."""
    return model.width if model.options.keep == "all" else max(model.rank, min(model.rows - 1, model.dimension))


@ANALYSIS.table("variance")
def variance_table(study: Study, most: int | None = None) -> Table:
    model = study.model
    shown, running = min(eigenvalue_count(model), most or model.width), np.cumsum(model.eigenvalues)
    grid = simple_table(
        "table.variance",
        *component_rows(study, [f"PC{number}" for number in range(1, shown + 1)], plain=True),
        (column("column.eigenvalue", "number" if model.is_standardized else "measure"), model.eigenvalues[:shown]),
        (column("column.contribution", "percent"), model.contributions[:shown]),
        (column("column.cumulative", "percent"), running[:shown] / running[-1]),
    )
    return spss.with_spss_layout(study, grid)


@cached
def kept_by_each(study: Study) -> dict[str, int]:
    model = study.model
    return {rule: kept_by(rule, model.eigenvalues, model, model.options.seed) for rule in RULES}


@ANALYSIS.table("retention")
def retention_table(study: Study) -> Table:
    names = [phrase("rule.share" if rule.endswith("%") else f"rule.{rule}", share=rule) for rule in RULES]
    counts = column("column.components", "count"), list(kept_by_each(study).values())
    return simple_table("table.retention", *id_and_title_columns("column.rule", RULES, names), counts)


@cached
def none_passes(study: Study) -> bool:
    """Whether the one component is kept only because a fit must keep one."""
    model, rule = study.model, study.model.options.keep
    if model.kept > 1 or rule not in _RULES_THAT_MAY_KEEP_NONE:
        return False
    return not kept_by(rule, model.eigenvalues, model, model.options.seed)


def rule_of(model: Model) -> str:
    """The last part of the key of a phrase on the rule in use."""
    rule = model.options.keep
    if rule == "kaiser" and model.is_standardized and not model.preparation.relations:
        return "above-one"
    if rule.endswith("%"):
        return "share"
    return "count" if rule.isdecimal() else rule


def retention_sentence(study: Study, key: str) -> Message:
    model = study.model
    rule = f"none-{rule_of(model)}" if none_passes(study) else rule_of(model)
    reason = phrase(f"keep.{rule}", share=model.options.keep)
    return phrase(key, count=model.kept, share=float(model.shares.sum()), reason=reason, matrix=matrix_of(model))


def matrix_of(model: Model) -> Message:
    if model.ordinal:
        return phrase("matrix.polychoric")
    return phrase("matrix.mixed" if model.preparation.levels else f"matrix.{model.scaling}")


def notices(study: Study) -> Iterator[Notice]:
    if none_passes(study):
        yield notice("rule-keeps-none", rule=study.model.options.keep)


DOMINANT_SHARE = 0.8


CLOSE_RATIO = 0.9


def dominant(study: Study) -> tuple[int, float] | None:
    """An indicator that holds most of the variance by itself, with its share."""
    variances = (study.model.sd / study.model.scale) ** 2
    share = float(variances.max() / variances.sum())
    return (int(variances.argmax()), share) if share > DOMINANT_SHARE else None


def close_pairs(study: Study) -> Indices:
    """The places of eigenvalues nearer to the next than their sampling error (North and others, 1982)."""
    model = study.model
    values = model.eigenvalues[: model.kept + 1]
    close = np.flatnonzero(values[1:] > values[:-1] * (1 - min(1 - CLOSE_RATIO, np.sqrt(2 / model.rows))))
    return close[close == model.kept - 1] if model.is_rotated else close


MOST_WHOLE = 30  # eigenvalues that are all drawn
FEWEST_OF_MANY, MOST_OF_MANY = 20, 100
_PAST_THE_KEPT = 5
_MOST_SHARES = 5  # that are printed


@ANALYSIS.figure("scree")
def scree_chart(study: Study) -> Chart:
    model, total = study.model, variance.eigenvalue_count(study.model)
    shown = min(total, int(np.clip(model.kept + _PAST_THE_KEPT, FEWEST_OF_MANY, MOST_OF_MANY)))
    shown = total if total <= MOST_WHOLE else shown
    rule = _drawn_rule(model)

    def plot() -> Plot:
        numbers, values = np.arange(1.0, shown + 1), model.eigenvalues[:shown]
        names = [str(naming.component_symbol(study, place, plain=True)) for place in range(shown)]
        series = [
            Series("line", numbers, values, translate("axis.eigenvalue"), names),
            *_of_the_rule(model, rule, numbers),
        ]
        if model.kept < shown:
            cut, ends = np.full(2, model.kept + 0.5), np.array([0, values[0]])
            series.append(Series("guide", cut, ends, translate("legend.kept", count=model.kept), colour=NEUTRAL))
        right = Axis(translate("axis.cumulative"), style="percent") if rule == "share" else None
        return Plot(
            Axis(translate("axis.component-number"), style="count"), Axis(translate("axis.eigenvalue")), series, right
        )

    def note() -> Iterator[Message]:
        yield phrase("drawn.scree-and-cumulative" if rule == "share" else "drawn.scree")
        if rule:
            yield phrase(f"rule-line.{rule}", share=model.options.keep)
        if shown < total:
            yield phrase("drawn.first-components", shown=shown, total=total)

    return make_chart("scree", phrase("figure.scree"), plot, note)._replace(sketched=True)


def _drawn_rule(model: Model) -> str:
    """Where the rule has no line, correlations get the customary one at 1."""
    rule = variance.rule_of(model)
    if rule in ("share", "above-one", "kaiser", "parallel"):
        return rule
    return "above-one" if model.is_standardized else ""


def _of_the_rule(model: Model, rule: str, numbers: Floats) -> Iterator[Series]:
    ends, count = numbers[[0, -1]], len(numbers)
    if rule == "share":
        running = np.cumsum(model.contributions)[:count]
        level = np.full(2, float(model.options.keep.removesuffix("%")) / 100)
        yield Series("line", numbers, running, translate("axis.cumulative"), colour=1, right=True)
        yield Series("guide", ends, level, model.options.keep, colour=1, right=True)
        last = slice(model.kept - 1, model.kept)
        yield _percentages(numbers[last], running[last], running[last])._replace(right=True)
        return
    if rule == "parallel":
        thresholds = parallel_thresholds(model, model.options.seed)[:count]
        yield Series("guide", numbers[: len(thresholds)], thresholds, translate("legend.parallel"), colour=1)
    elif rule == "kaiser":
        mean = model.eigenvalues.sum() / model.dimension
        yield Series("guide", ends, np.full(2, mean), translate("legend.mean-eigenvalue"), colour=1)
    elif rule:
        yield Series("guide", ends, np.ones(2), "λ = 1", colour=1)
    first = slice(min(model.kept, _MOST_SHARES, count))
    yield _percentages(numbers[first], model.eigenvalues[first], model.contributions[first])


def _percentages(x: Floats, y: Floats, shares: Floats) -> Series:
    return Series("captions", x, y, labels=[f"{share:.1%}" for share in shares], named=range(len(shares)))


LEVEL_STEP = 0.08  # of the eigenvalues' whole fall: a step that is smaller looks level
SHARP = 3  # times any later step
_USUAL_SIZES = 0.1, 1000  # of eigenvalues for which three decimals serve
_FAIRLY_REPRESENTED, _NOTABLE_GAIN = 0.7, 0.2  # communalities
_MOST_QUOTED = 6  # eigenvalues in a sentence
_MOST_LISTED_WHOLE, _LISTED_BEYOND_THE_KEPT, _FEWEST_LISTED = 15, 2, 8


@ANALYSIS.section("variance")
def write_variance(study: Study, profile: ReportProfile) -> SectionContent:
    yield Text(choice(study), *need_of_the_last(study), *shape(study))
    yield leading_eigenvalues_table(study)
    yield from if_available(scree_chart(study))


def leading_eigenvalues_table(study: Study) -> Table:
    """People are spared a long tail of small ones."""
    table, total = variance.variance_table(study), variance.eigenvalue_count(study.model)
    shown = max(_FEWEST_LISTED, study.model.kept + _LISTED_BEYOND_THE_KEPT)
    if spss.is_requested(study) or total <= max(_MOST_LISTED_WHOLE, shown):
        return table
    note = phrase("note.first-eigenvalues", shown=shown, total=total)
    return replace(table, layout=lambda: replace(variance.variance_table(study, shown), note=note))


def choice(study: Study) -> Message:
    model, say = study.model, phrase_builder(study)
    kept = model.eigenvalues[: model.kept]
    is_usual = model.is_standardized or _USUAL_SIZES[0] <= kept.min() <= kept.max() < _USUAL_SIZES[1]
    values = [format_fixed(each) if is_usual else format_quantity(each) for each in kept]
    key = "few" if model.kept <= _MOST_QUOTED else "many"
    if model.kept == 1:
        key = "one"
    rule = variance.rule_of(model)
    reason = say(
        f"chosen.none-{rule}" if variance.none_passes(study) else f"chosen.{rule}",
        share=model.options.keep,
        count=model.kept,
    )
    details = {"values": values, "first": values[0], "last": values[-1], "share": float(model.shares.sum())}
    return say(f"eigenvalues.{key}", table="variance", count=model.kept, reason=reason, **details)


def need_of_the_last(study: Study) -> Iterator[Message]:
    """Why a component that was asked for is worth keeping, though Kaiser's rule would drop it."""
    model = study.model
    if variance.rule_of(model) != "count" or not model.is_standardized or model.eigenvalues[model.kept - 1] >= 1:
        return
    without = np.sum(model.loadings[:, :-1] ** 2, axis=1)
    worst = int(without.argmin())
    if without[worst] < _FAIRLY_REPRESENTED and model.communalities[worst] - without[worst] >= _NOTABLE_GAIN:
        name = naming.mentions(study)[worst]
        yield phrase("variance.needed", number=model.kept, name=name, share=float(without[worst]))


def levels_off_at(values: Floats) -> int | None:
    """The place of the first eigenvalue after which every step is small, if some steps are large and some follow."""
    steep = np.flatnonzero(-np.diff(values) >= LEVEL_STEP * (values[0] - values[-1]))
    return int(steep[-1]) + 1 if len(steep) and steep[-1] + 2 < len(values) and values[0] > values[-1] else None


def shape(study: Study) -> Iterator[Message]:
    """What the scree plot shows, and what to bear in mind about the choice."""
    model, say = study.model, phrase_builder(study)
    values = model.eigenvalues[: variance.eigenvalue_count(model)]
    place, steps = levels_off_at(values), -np.diff(values)
    is_sharp = len(steps) > 1 and steps[0] > SHARP * steps[1:].max()
    if is_sharp and not (place and min(2, model.kept) <= place <= model.kept):
        yield say("scree.first-dominates", figure="scree")
    elif place is not None:
        yield say("scree.levels-off", figure="scree", number=place + 1)
    else:
        yield say("scree.no-elbow" if len(values) > 2 else "scree.plain", figure="scree")
    if found := variance.dominant(study):
        yield say("variance.dominant", name=naming.mentions(study)[found[0]], share=found[1])
    if model.kept - 1 in variance.close_pairs(study):
        yield say("variance.close-cut", number=model.kept + 1)


@ANALYSIS.section("retention")
def write_retention(study: Study, profile: ReportProfile) -> SectionContent:
    counts = variance.kept_by_each(study)
    low, high = min(counts.values()), max(counts.values())
    key = "retention.differ" if low < high else "retention.agree"
    verdict = ("fewer", "as-many", "more")[1 + np.sign(counts["parallel"] - study.model.kept)]
    details = {"low": low, "high": high, "parallel": counts["parallel"], "so": phrase(f"retention.{verdict}")}
    yield Text(phrase_builder(study)(key, table="retention", **details))
    yield variance.retention_table(study)


add_phrases(
    {
        "axis.component-number": ("Component", "主成分序号"),
        "axis.eigenvalue": ("Eigenvalue", "特征值"),
        "axis.cumulative": ("Cumulative share", "累计方差贡献率"),
        "drawn.scree": (
            "The eigenvalues are in falling order, and the percentages are shares of the total variance.",
            "特征值按从大到小排列，百分数为方差贡献率。",
        ),
        "drawn.scree-and-cumulative": (
            "The falling line gives the eigenvalues (left axis), and the rising line the cumulative share of variance (right axis).",
            "下降的折线为特征值（左轴），上升的折线为累计方差贡献率（右轴）。",
        ),
        "rule-line.share": ("The horizontal dashed line marks {share}.", "水平虚线为{share}的标准。"),
        "rule-line.above-one": ("The horizontal dashed line marks an eigenvalue of 1.", "水平虚线表示特征值等于 1。"),
        "rule-line.kaiser": ("The horizontal dashed line marks the mean eigenvalue.", "水平虚线为特征值的平均值。"),
        "rule-line.parallel": (
            "The dashed line gives the 95th percentile of the eigenvalues of random data of the same size.",
            "虚线为同等规模随机数据特征值的第 95 百分位数。",
        ),
        "legend.kept": ("{count} retained", "提取 {count} 个"),
        "legend.parallel": ("Random data", "随机数据"),
        "legend.mean-eigenvalue": ("Mean eigenvalue", "平均特征值"),
        "rule-keeps-none": (
            "No component passes -k {rule}, so the data may have no structure to summarize. The first is kept all the same.",
            "没有主成分符合 -k {rule}，数据可能没有可概括的结构。仍保留了第一个。",
        ),
        "keep.share": ("the fewest that reach {share}", "达到 {share} 所需的最少个数"),
        "keep.count": ("as asked", "按指定个数"),
        "keep.above-one": ("eigenvalues above 1", "特征值大于 1"),
        "keep.kaiser": ("eigenvalues above their mean", "特征值大于其均值"),
        "keep.parallel": ("above noise, by parallel analysis", "平行分析中高于随机噪声"),
        "keep.cv": ("the least cross-validated error", "交叉验证误差最小"),
        "keep.econ": ("all that the rows allow", "样品数所允许的全部"),
        "keep.all": ("all of them", "全部保留"),
        "keep.five": ("up to five", "至多五个"),
        "keep.none-above-one": (
            "no eigenvalue is above 1, so only the first is kept",
            "没有大于 1 的特征值，故只保留第一个",
        ),
        "keep.none-kaiser": (
            "no eigenvalue is above the mean, so only the first is kept",
            "没有大于均值的特征值，故只保留第一个",
        ),
        "keep.none-parallel": (
            "none stands out from noise, so only the first is kept",
            "各主成分均不高于随机噪声，故只保留第一个",
        ),
        "matrix.standardized": ("correlation matrix", "相关系数矩阵"),
        "matrix.centred": ("covariance matrix", "协方差矩阵"),
        "matrix.pareto": ("covariance matrix of the Pareto-scaled data", "帕累托标度数据的协方差矩阵"),
        "matrix.mixed": ("covariance matrix of the scaled data", "标度化数据的协方差矩阵"),
        "eigenvalues.one": (
            "The first eigenvalue is {first}, which is {share:.1%} of the total variance{table:aside}{reason}",
            "第一主成分的特征值为 {first}，方差贡献率为 {share:.1%}{table:aside}{reason}",
        ),
        "eigenvalues.few": (
            "The first {count:words} eigenvalues are {values:and}, and together make up {share:.1%} of the total variance{table:aside}{reason}",
            "前{count:words}个主成分的特征值分别为{values:and}，累计方差贡献率达 {share:.1%}{table:aside}{reason}",
        ),
        "eigenvalues.many": (
            "The first {count:words} eigenvalues run from {first} down to {last}, and together make up {share:.1%} of the total variance{table:aside}{reason}",
            "前{count:words}个主成分的特征值从 {first} 降至 {last}，累计方差贡献率达 {share:.1%}{table:aside}{reason}",
        ),
        "chosen.share": (
            ". That reaches {share}, so {count:words} {count:~component is|components are} kept.",
            "，满足 {share} 的要求，故提取{count:words}个主成分。",
        ),
        "chosen.count": (".", "。"),
        "chosen.above-one": (
            ". No other is above 1, so {count:words} {count:~component is|components are} kept.",
            "，其余特征值均不大于 1，故提取{count:words}个主成分。",
        ),
        "chosen.kaiser": (
            ". No other is above the mean, so {count:words} {count:~component is|components are} kept.",
            "，其余特征值均不大于均值，故提取{count:words}个主成分。",
        ),
        "chosen.parallel": (
            ". The next is no larger than random data would give, so {count:words} {count:~component is|components are} kept.",
            "，其后的特征值不高于随机数据的水平，故提取{count:words}个主成分。",
        ),
        "chosen.cv": (
            ". With {count:words} {count:~component|components}, the cross-validated error is least.",
            "，此时交叉验证误差最小，故提取{count:words}个主成分。",
        ),
        "chosen.econ": (". The data allow no more.", "，这已是数据所允许的全部主成分。"),
        "chosen.all": (". No component is dropped.", "，全部予以保留。"),
        "chosen.five": (".", "。"),
        "chosen.none-above-one": (
            ". No eigenvalue is above 1, so the first component is kept only to have one to show.",
            "。没有大于 1 的特征值，以下仅以第一主成分作为示意。",
        ),
        "chosen.none-kaiser": (
            ". No eigenvalue is above the mean, so the first component is kept only to have one to show.",
            "。没有大于均值的特征值，以下仅以第一主成分作为示意。",
        ),
        "chosen.none-parallel": (
            ". Even that is no more than random data would give, so the first component is kept only to have one to show.",
            "。它也不高于随机数据的水平，以下仅以第一主成分作为示意。",
        ),
        "scree.levels-off": (
            "In {figure}, the eigenvalues level off from the {number:ordinal}.",
            "{figure}中，特征值自{number:ordinal}个起趋于平缓。",
        ),
        "scree.first-dominates": (
            "In {figure}, the eigenvalues drop sharply after the first, and then fall slowly.",
            "{figure}中，特征值在第一个之后陡降，其后下降缓慢。",
        ),
        "scree.no-elbow": (
            "In {figure}, the eigenvalues keep falling, with no clear elbow.",
            "{figure}中，特征值持续下降，没有明显的平缓段。",
        ),
        "scree.plain": ("{figure} compares the eigenvalues.", "{figure}对比了各特征值的大小。"),
        "variance.dominant": (
            "By itself, {name} has {share:.1%} of the total variance, so the first component is little else.",
            "仅{name}一项就占总方差的 {share:.1%}，第一主成分几乎只反映它。",
        ),
        "variance.needed": (
            "Although the {number:ordinal} eigenvalue is under 1, without it {name} would keep only {share:.0%} of its variance.",
            "{number:ordinal}个特征值虽小于 1，但若舍去，{name}的共同度仅为 {share:.2f}，故予保留。",
        ),
        "variance.close-cut": (
            "The {number:ordinal} eigenvalue is close to the last one kept, so the cut between them is not sharp.",
            "{number:ordinal}个特征值与前一个很接近，二者之间的界限并不分明。",
        ),
        "retention.differ": (
            "The usual rules would keep from {low} to {high} components ({table}). Parallel analysis, which allows for sampling noise, keeps {parallel:words}{so}.",
            "按不同的准则，应保留的主成分为 {low}～{high} 个（{table}）。其中平行分析考虑了抽样误差，保留{parallel:words}个{so}。",
        ),
        "retention.as-many": (", which supports the choice made here", "，与本文一致"),
        "retention.fewer": (", so whatever is kept beyond that may be noise", "，其后的主成分可能只反映随机波动"),
        "retention.more": (
            ", so some real structure may lie beyond the components kept here",
            "，说明未保留的主成分中可能仍有信息",
        ),
        "retention.agree": (
            "All the usual rules would keep {low:component|components} ({table}).",
            "各常用准则均保留 {low} 个主成分（{table}）。",
        ),
        "table.retention": ("Components kept by each rule", "各准则保留的主成分个数"),
        "column.eigenvalue": ("Eigenvalue", "特征值"),
        "column.rule": ("Rule", "准则"),
        "rule.share": ("Cumulative contribution of {share}", "累计方差贡献率达到 {share}"),
        "rule.kaiser": ("Eigenvalue above the mean (Kaiser)", "特征值大于均值（Kaiser）"),
        "rule.parallel": ("Parallel analysis (Horn)", "平行分析（Horn）"),
        "rule.broken-stick": ("Broken stick", "折棒准则"),
        "note.first-eigenvalues": (
            "The first {shown} of {total:,} components are listed.",
            "共 {total} 个主成分，列出前 {shown} 个。",
        ),
    }
)
