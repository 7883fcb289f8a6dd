"""Data and method: what the rows are, and everything that was done to them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from pcacli.analyses import data, gaps, variance
from pcacli.analyses.common import naming
from pcacli.analyses.common.analysis import Analysis, ReportProfile, SectionContent
from pcacli.analyses.common.rows import is_panel
from pcacli.analyses.common.wording import join_clauses, list_names, phrase_builder
from pcacli.analyses.ranking import panel
from pcacli.blocks import Text
from pcacli.blocks.formulas import formula
from pcacli.blocks.numbers import format_quantity
from pcacli.detect.schema import Kind
from pcacli.i18n import PHRASES, Message, add_phrases, phrase
from pcacli.model.study import Study

ANALYSIS = Analysis()


@ANALYSIS.section("data")
def write_data(study: Study, profile: ReportProfile) -> SectionContent:
    opening = [each for each in (*_scope(study), *_left_out(study), *_span(study)) if each]
    rest = [*_preparation(study), *_described(study, profile)]
    if len(opening) == 1 and rest and isinstance(following := rest[0], Text):  # one sentence makes no paragraph
        opening += following.sentences
        del rest[0]
    yield Text(*opening)
    yield from rest
    yield Text(*_method(study, profile))


def _scope(study: Study) -> Iterator[Message]:
    model, say, names = study.model, phrase_builder(study), naming.input_mentions(study)
    read = model.description.rows_read if model.description else model.rows
    details = {"read": read, "count": len(names)}
    if model.options.from_matrix:
        yield say("data.matrix", **details)
    elif not study.fitted:
        yield say("data.model", fitted=model.rows, **details)
        yield say("data.new", new=study.size) if study.new else ""
    elif not names:
        yield say("data.categories", **details)
    elif study.is_a(Kind.QUESTIONNAIRE):
        scales = [phrase("span", low=low, high=high) for low, high in dict.fromkeys(model.schema.scales)]
        yield say("data.questionnaire", scales=scales, **details)
        anchors = [model.schema.anchors.get(item, ()) for item in model.schema.items]
        if len({str(each).lower() for each in anchors}) == len(scales) == 1 and (ends := anchors[0]):
            yield phrase("data.anchors", lowest=ends[0], highest=ends[1])
    elif study.is_a(Kind.CURVES):
        yield say("data.curves", first=names[0], last=names[-1], **details)
    else:
        yield say("data.panel" if is_panel(study) else "data.plain", **details)


def _left_out(study: Study) -> Iterator[Message]:
    if not (study.fit and study.fitted):
        return
    reading, say = study.fit.reading, phrase_builder(study)
    if reading.where:
        yield say("data.where", conditions=[each.replace("==", "=").replace("=", " = ", 1) for each in reading.where])
    if reading.except_rows:
        yield say("data.excepted", names=list(reading.except_rows))
    if any(each.code == "totals" for each in study.data.notices()):
        yield say("data.totals")
    if reading.na:
        yield say("data.na", words=[phrase("quoted", text=word) for word in reading.na])
    if reading.below_limit:
        yield say(f"data.below-limit.{reading.below_limit}")
    if study.losses.count:
        yield _losses(study)


def _losses(study: Study) -> Message:
    say, causes, others = phrase_builder(study), list(gaps.whole_losses(study)), gaps.row_names(study)
    counts = {"count": study.losses.count, "left": study.model.rows}
    why = gaps.why_lost(study)
    if causes:
        if others.total:
            causes.append(say("lost.others", names=others))
        return say("data.lost-by-cause", causes=join_clauses(causes), why=why, **counts)
    if naming.has_named_rows(study):
        return say("data.lost-named", names=others, why=why, **counts)
    return say("data.lost", why=why, **counts)


def _span(study: Study) -> Iterator[Message]:
    if not (study.fitted and study.has("time") and (is_panel(study) or study.is_a(Kind.SERIES))):
        return
    yield phrase_builder(study)("data.pooled" if is_panel(study) else "data.series", **panel.span(study))


def _preparation(study: Study) -> SectionContent:
    """Each step in a sentence, with its formula."""
    model, say, sentences = study.model, phrase_builder(study), list[Message]()
    cells = gaps.filled_cells(study)
    for step in model.preparation.steps:
        if step.fills and not cells:
            continue
        key = f"step.{model.options.missing}" if step.fills else f"step.{step.key}"
        sentences.append(say(key, cells=cells, **step.details(naming.input_mentions(study))))
        if key in ("step.mean", "step.iterative") and study.fitted and (hollow := gaps.mostly_filled(study)).total:
            sentences.append(say("data.mostly-filled", names=hollow, count=hollow.total))
        if step.formula:
            yield Text(*sentences)
            yield formula(step.formula)
            sentences = [say(f"{key}.where")] if f"{key}.where" in PHRASES else []
    if model.options.weights:
        sentences.append(say("step.weights", column=model.schema.side["weights"]))
    if sentences:
        yield Text(*sentences)


def _described(study: Study, profile: ReportProfile) -> SectionContent:
    model = study.model
    if not (model.description and profile.tabulates_indicators) or study.new:
        return
    changes = [step.key for step in model.preparation.steps if not step.fills]
    table, names = data.describe_table(study, keyed=profile.has_equations), naming.mentions(study)
    lead = "data.described-curves" if study.is_a(Kind.CURVES) else "data.described"
    if changes == ["negative"]:  # nobody wants to read of a negative rate of unemployment
        lead, names = "data.described-unturned", list(naming.unprepared(study, brief=True))
        table = replace(table, layout=lambda: data.describe_table(study, profile.has_equations, unturned=True))
    elif changes:
        lead = "data.described-prepared"
    yield Text(
        phrase_builder(study)(lead, table="describe"), *_extremes(study, names, is_raw=changes in ([], ["negative"]))
    )
    yield table


def _extremes(study: Study, names: Sequence[Message], is_raw: bool) -> Iterator[Message]:
    """Standard deviations in unlike units cannot be compared, but those of positive amounts can by their means."""
    model, described = study.model, study.model.description
    assert described
    lowest = np.minimum(model.preparation.signs * described.low, model.preparation.signs * described.high)
    if study.is_a(Kind.QUESTIONNAIRE) or study.is_a(Kind.CURVES):
        key, values, blank = "data.means", model.mean, "at"
    elif model.is_standardized and is_raw and lowest.min() >= 0:
        key, values, blank = "data.variation", model.sd / np.abs(model.mean), "cited"
    else:
        key, values, blank = "data.spread", model.sd, "at"
    if np.ptp(values):
        low, high = (
            phrase(blank, value=format_quantity(values[p]), name=names[p])
            for p in (int(values.argmin()), int(values.argmax()))
        )
        yield phrase_builder(study)(key, low=low, high=high)


def _method(study: Study, profile: ReportProfile) -> Iterator[Message]:
    model, say, options = study.model, phrase_builder(study), study.model.options
    if options.from_matrix:
        yield say("method.given", matrix=variance.matrix_of(model))
    elif model.preparation.levels:
        how = phrase(f"scaled.{model.scaling}")
        yield say("method.mixed" if model.preparation.sources else "method.levels-alone", how=how)
    elif study.is_a(Kind.QUESTIONNAIRE) and model.is_standardized:
        yield say("method.items", matrix=variance.matrix_of(model))
    else:
        yield say(f"method.{model.scaling}", matrix=variance.matrix_of(model))
    if model.ordinal:
        yield phrase("method.polychoric")
        yield phrase("method.polychoric-smoothed" if model.ordinal.is_smoothed else "method.polychoric-bartlett")
    if not options.ddof:
        yield say("method.over-n")
    yield say(f"method.keep.{variance.rule_of(model)}", share=options.keep, count=model.kept)
    if model.is_rotated:
        yield say("method.rotation", method=phrase(f"rotate.{options.rotate}"))
    if not study.new:
        yield from _conventions(study, profile)
    if profile.has_ranking:
        yield say("method.composite", weights=phrase(f"weights.{options.composite or 'contribution'}"))
    if study.fitted and (uses := list(_uses(study))):
        yield say("method.then", uses=uses)


def _conventions(study: Study, profile: ReportProfile) -> Iterator[Message]:
    model, say, options = study.model, phrase_builder(study), study.model.options
    if model.oriented:
        yield say(
            "method.oriented", names=list_names(naming.mentions(study), model.oriented), count=len(model.oriented)
        )
    if len(model.oriented) < model.kept:
        which = phrase("method.the-others" if model.oriented else "method.each")
        sums_are_zero = np.allclose(model.signed[:, len(model.oriented) :].sum(axis=0), 0)  # as under clr
        yield say("method.sign.largest" if sums_are_zero else f"method.sign.{options.sign}", which=which)
    shows_scores = study.group or profile.has_ranking or not study.is_a(Kind.QUESTIONNAIRE)
    if model.has_unit_scores and shows_scores and not (options.from_matrix or model.ordinal):
        yield say("method.unit-scores")


def _uses(study: Study) -> Iterator[Message]:
    say, skipped = phrase_builder(study), study.display.skip
    if study.group and "groups" not in skipped:
        yield say("use.groups", column=naming.column_title(study, study.group))
    if study.model.clustering and "clusters" not in skipped:
        yield say("use.clusters")
    if study.model.regression and "regression" not in skipped:
        yield say("use.target", column=naming.column_title(study, "target"))


add_phrases(
    {
        "data.plain": (
            "The data consist of {count:words} {indicators} for {read:,} {rows}.",
            "数据包含 {read} 个{rows}的 {count} 个{indicators}。",
        ),
        "data.categories": (
            "The data consist of {read:,} {rows}, described by categories alone.",
            "数据包含 {read} 个{rows}，全部为分类变量。",
        ),
        "data.panel": (
            "The data are a panel of {read:,} {rows} of {count:words} {indicators}.",
            "数据为面板数据，共 {read} 个{rows}、{count} 个{indicators}。",
        ),
        "data.questionnaire": (
            "The data are the answers of {read:,} {rows} to {count} {indicators}, scored from {scales:and}.",
            "数据为 {read} 名{rows}对 {count} 个{indicators}的回答，各题按 {scales:and} 分计分。",
        ),
        "data.anchors": (
            "The lowest score stands for “{lowest}”, and the highest for “{highest}”.",
            "最低分表示“{lowest}”，最高分表示“{highest}”。",
        ),
        "data.curves": (
            "The data are {read:,} curves, each measured at {count} {indicators} from {first} to {last}.",
            "数据为 {read} 条曲线，每条有 {count} 个{indicators}，从{first}到{last}。",
        ),
        "data.matrix": (
            "The analysis starts from a given matrix of {count:words} {indicators}, which was computed from {read:,} {rows}.",
            "分析从给定的矩阵出发，该矩阵由 {read} 个{rows}的 {count} 个{indicators}算得。",
        ),
        "data.model": (
            "The model was fitted to {fitted:,} {rows} of {count:words} {indicators}.",
            "模型由 {fitted} 个{rows}的 {count} 个{indicators}拟合而得。",
        ),
        "data.new": (
            "The {new:,} new {new:~row is|rows are} scaled with the model's own means and spreads, and {new:~takes|take} no part in the fit.",
            "{new} 个新{rows}沿用建模数据的预处理和标度参数，不参与模型的拟合。",
        ),
        "data.where": (
            "They are the part of the table in which {conditions:and}.",
            "数据取自原表中{conditions}的部分。",
        ),
        "data.excepted": ("The following were set aside beforehand: {names}.", "事先剔除了{names}。"),
        "data.totals": (
            "The table's totals and averages are not counted as data.",
            "原表中的合计、平均等汇总行不计入数据。",
        ),
        "data.na": ("Entries of {words:and} count as missing.", "取值为{words:and}的记录视为缺失。"),
        "data.below-limit.half": (
            "A value below a detection limit is taken as half that limit.",
            "低于检出限的值按检出限的一半计。",
        ),
        "data.below-limit.zero": ("A value below a detection limit is taken as zero.", "低于检出限的值按零计。"),
        "data.below-limit.limit": (
            "A value below a detection limit is taken as that limit.",
            "低于检出限的值按检出限计。",
        ),
        "data.lost": (
            "Of these, {count:words} had {why} and {count:~was|were} left out, which leaves {left:,}.",
            "其中 {count} 个{rows}因{why}而剔除，实际参与分析的有 {left} 个。",
        ),
        "data.lost-named": (
            "Of these, {count:words} had {why} and {count:~was|were} left out ({names}), which leaves {left:,}.",
            "其中 {count} 个{rows}因{why}而剔除（{names}），实际参与分析的有 {left} 个。",
        ),
        "data.lost-by-cause": (
            "Of these, {count:words} had {why} and {count:~was|were} left out: {causes}. That leaves {left:,}.",
            "其中 {count} 个{rows}因{why}而剔除：{causes}。剔除后剩余 {left} 个{rows}。",
        ),
        "data.pooled": (
            "They cover {total:,} {units} from {first} to {last}, and are pooled in one analysis so that scores can be compared between periods.",
            "分析对象为{first}至{last}的 {total} 个{units}。为便于跨期比较，将各期数据合并后统一提取主成分。",
        ),
        "data.series": ("They run from {first} to {last}.", "时间跨度为{first}至{last}。"),
        "data.described": ("{table} describes the {indicators}.", "各{indicators}的描述统计见{table}。"),
        "data.described-curves": (
            "{table} summarizes the values at each {indicator}.",
            "各{indicator}上取值的描述统计见{table}。",
        ),
        "data.described-prepared": (
            "{table} describes the {indicators} as prepared.",
            "预处理后各{indicators}的描述统计见{table}。",
        ),
        "data.described-unturned": (
            "{table} describes the {indicators}, before any change of sign.",
            "各{indicators}取相反数之前的描述统计见{table}。",
        ),
        "data.means": ("Their means range from {low} to {high}.", "均值最低的是{low}，最高的是{high}。"),
        "data.spread": (
            "Their standard deviations range from {low} to {high}.",
            "标准差最小的是{low}，最大的是{high}。",
        ),
        "data.variation": (
            "The coefficient of variation is greatest for {high} and least for {low}.",
            "从变异系数看，差异最大的是{high}，最小的是{low}。",
        ),
        "step.zero": (
            "The {cells:,} missing {cells:~value was|values were} taken as zero.",
            "将 {cells} 个缺失值按零处理。",
        ),
        "step.mean": (
            "The {cells:,} missing {cells:~value was|values were} replaced by the {indicator}'s mean.",
            "{cells} 个缺失值以相应{indicator}的均值填补。",
        ),
        "step.iterative": (
            "The {cells:,} missing {cells:~value was|values were} estimated from the other {indicators} by regularised iterative principal components (Josse and Husson, 2012).",
            "{cells} 个缺失值用正则化迭代主成分法（Josse 和 Husson，2012）由其余{indicators}估计。",
        ),
        "data.mostly-filled": (
            "For {names:and}, over half the values were filled in this way, so {count:~its|their} scores mean little.",
            "其中{names:and}半数以上的数值系填补所得，其得分仅供参考。",
        ),
        "step.interpolate": (
            "The {cells:,} missing {cells:~value was|values were} filled by linear interpolation in time{within}:",
            "{cells} 个缺失值{within}按时间作线性插值：",
        ),
        "step.interpolate.where": (
            "Here a and b are the nearest periods with a value before and after period t; at either end, the nearest value is taken.",
            "式中 a、b 为第 t 期前后最近的有值时期；位于首尾的缺失值取最近一期的值。",
        ),
        "step.reverse": (
            "The scoring of {names:and} was reversed on the scale of {scales:and}:",
            "{names:and}为反向题，按 {scales:and} 分的量尺反向计分：",
        ),
        "step.sum": (
            "Each value was divided by the sum of its {row}, so that only the proportions count:",
            "将每个数值除以所在{row}的总和，只保留比例信息：",
        ),
        "step.snv": (
            "Each {row} was turned into standard normal variates, which removes its own offset and scale:",
            "对每个{row}作标准正态变量变换，以消除其自身的平移和尺度差异：",
        ),
        "step.snv.where": (
            "Here m and d are the mean and the standard deviation of that {row}'s own values.",
            "式中 m、d 分别为该{row}自身各数值的均值和标准差。",
        ),
        "step.clr": (
            "The data are parts of a whole, so they were turned into centred log-ratios{zeros}:",
            "数据为成分数据，各成分之和受约束，故{zeros}作中心化对数比变换：",
        ),
        "step.clr.where": (
            "Here x is a part as measured and y its log-ratio, i counts the {rows} and j the parts, and p is the number of parts.",
            "式中 x 为原始含量，y 为变换后的值，下标 i、j 分别表示{row}和成分，p 为成分的个数。",
        ),
        "step.log": ("Natural logarithms were taken of {names:and}.", "对{names:and}取自然对数。"),
        "step.log1p": (
            "Logarithms were taken of {names:and}, with 1 added to allow for zeros:",
            "对{names:and}加 1 后取自然对数，以容纳零值：",
        ),
        "step.negative": (
            "Less is better for {names:and}, so {count:~its|their} sign was reversed.",
            "{names:and}越小越好，故取其相反数。",
        ),
        "step.best": (
            "There is a best value for {names:and}, so minus the distance from it is used.",
            "{names:and}存在最优值，故取其与最优值距离的相反数。",
        ),
        "step.top": (
            "Of the {total:,} {indicators}, the {count:,} with the greatest variance were analysed.",
            "在 {total} 个{indicators}中，选取方差最大的 {count} 个进行分析。",
        ),
        "step.categorical": (
            "As in factor analysis of mixed data, {names:and} {count:~enters|enter} with a 0/1 indicator d for each level, centred and divided by the root of the level's share q:",
            "参照混合数据因子分析，{names:and}的每个水平各设一个 0/1 指标 d，中心化后除以该水平所占比例 q 的平方根：",
        ),
        "step.weights": ("Each {row} is weighted by {column}.", "各{row}按{column}加权。"),
        "method.standardized": (
            "Each {indicator} was standardized to mean 0 and variance 1, and the components were extracted from the {matrix}.",
            "为消除量纲的影响，先将各{indicator}标准化，再由{matrix}提取主成分。",
        ),
        "method.items": (
            "Each item was standardized, and the components were extracted from the {matrix}.",
            "主成分由各题项的{matrix}提取。",
        ),
        "method.centred": (
            "Each {indicator}'s values were centred but not scaled, and the components were extracted from the {matrix}.",
            "各{indicator}只作中心化，不作标准化，由{matrix}提取主成分。",
        ),
        "method.pareto": (
            "Each {indicator} was centred and divided by the square root of its standard deviation s (Pareto scaling, (x − mean)/√s), and the components were extracted from the covariances of the result.",
            "各{indicator}中心化后除以其标准差 s 的平方根（帕累托标度，(x − 均值)/√s），再由其协方差矩阵提取主成分。",
        ),
        "method.mixed": (
            "The numeric {indicators} were {how}, and the components were extracted from all the columns together.",
            "数值型{indicators}经{how}后，与各水平的指标一并提取主成分。",
        ),
        "scaled.standardized": ("standardized", "标准化"),
        "scaled.centred": ("centred", "中心化"),
        "scaled.pareto": ("centred and divided by the root of their standard deviations", "帕累托标度"),
        "method.levels-alone": ("The components were extracted from these indicators.", "主成分由这些指标提取。"),
        "method.given": ("The components were extracted from the {matrix}.", "主成分由{matrix}提取。"),
        "method.over-n": ("Variances are divided by n, not n − 1.", "方差的除数取 n 而非 n − 1。"),
        "method.keep.share": (
            "The fewest components that explain at least {share} of the variance were retained.",
            "主成分的个数按累计方差贡献率达到 {share} 的原则确定。",
        ),
        "method.keep.count": (
            "The first {count:words} {count:~was|were} retained.",
            "本文保留前{count:words}个主成分。",
        ),
        "method.keep.above-one": (
            "Those with an eigenvalue above 1 were kept (Kaiser's rule).",
            "主成分的个数按特征值大于 1 的原则确定。",
        ),
        "method.keep.kaiser": (
            "Those with an eigenvalue above the mean were kept (Kaiser's rule).",
            "主成分的个数按特征值大于其均值的原则确定。",
        ),
        "method.keep.parallel": (
            "The number to keep was found by parallel analysis, against the 95th percentile of random data of the same size.",
            "主成分的个数用平行分析确定，以同等规模随机数据特征值的第 95 百分位数为界。",
        ),
        "method.keep.cv": (
            "The number to keep was the one with the least cross-validated error.",
            "主成分的个数按交叉验证误差最小的原则确定。",
        ),
        "method.keep.econ": ("All that the data allow were kept.", "保留数据所允许的全部主成分。"),
        "method.keep.all": ("All were kept.", "保留全部主成分。"),
        "method.keep.five": ("Up to five were kept.", "至多保留五个主成分。"),
        "method.rotation": (
            "They were rotated by {method}, with Kaiser normalization.",
            "为便于解释，再用{method}旋转（凯撒正态化）。",
        ),
        "method.oriented": (
            "The {count:~sign was|signs were} chosen so that {names:and} {count:~loads|load} positively on the first {count:~component|components in turn}.",
            "前{count:words}个主成分的方向依次取{names:and}的载荷为正。",
        ),
        "method.sign.sum": (
            "{which} oriented so that its coefficients sum to a positive value.",
            "{which}的方向以系数之和大于零为准。",
        ),
        "method.sign.largest": (
            "{which} oriented so that its largest coefficient is positive.",
            "{which}的方向以绝对值最大的系数大于零为准。",
        ),
        "method.each": ("Each component is", "各主成分"),
        "method.the-others": ("Each of the others is", "其余主成分"),
        "method.unit-scores": ("Scores are scaled to variance 1.", "主成分得分已标准化（方差为 1）。"),
        "method.composite": (
            "The composite score weights each component by {weights}.",
            "综合得分以各主成分的{weights}为权数。",
        ),
        "method.then": ("The scores were then used {uses:and}.", "随后用主成分得分{uses}。"),
        "use.groups": ("to compare the groups defined by {column}", "比较不同{column}间的差异"),
        "use.clusters": ("to cluster the {rows}", "对各{row}作聚类分析"),
        "use.target": (
            "to predict {column}, with ordinary least squares for comparison",
            "建立{column}的回归方程，并与普通最小二乘回归对照",
        ),
        "at": ("{value} for {name}", "{name}（{value}）"),
    }
)
