"""The section on data and method: what the rows are, what was left out, and everything that was done to the rest."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pcacli.analyses import data, gaps, rotation, variance
from pcacli.analyses.common import naming
from pcacli.analyses.common.analysis import Analysis, ReportProfile, SectionContent
from pcacli.analyses.common.rows import is_panel
from pcacli.analyses.common.wording import join_clauses, list_names, phrase_builder
from pcacli.analyses.ranking import panel
from pcacli.blocks import Text
from pcacli.blocks.formulas import formula
from pcacli.detect.filters import parse_condition
from pcacli.detect.schema import Kind
from pcacli.i18n import Listing, Message, add_phrases, phrase
from pcacli.model.study import Study

ANALYSIS = Analysis()

MAX_NAMED = 6  # rows or columns that were left out; more are only counted
ZERO_SUM = 1e-8

# Each step's sentence. A step that fills gaps goes by the value of --missing.
_STEP_SENTENCES = {
    "zero": "step.zero",
    "mean": "step.mean",
    "iterative": "step.iterative",
    "interpolate": "step.interpolate",
    "reverse": "step.reverse",
    "sum": "step.sum",
    "snv": "step.snv",
    "clr": "step.clr",
    "log": "step.log",
    "log1p": "step.log1p",
    "diff": "step.diff",
    "negative": "step.negative",
    "best": "step.best",
    "top": "step.top",
    "categorical": "step.categorical",
}
_FORMULA_KEYS = {"interpolate": "step.interpolate.where", "snv": "step.snv.where", "clr": "step.clr.where"}
_BELOW_LIMIT_SENTENCES = {
    "half": "data.below-limit.half",
    "zero": "data.below-limit.zero",
    "limit": "data.below-limit.limit",
}
_SCALING_SENTENCES = {"standardized": "method.standardized", "centred": "method.centred", "pareto": "method.pareto"}
_SCALING_WORDS = {"standardized": "scaled.standardized", "centred": "scaled.centred", "pareto": "scaled.pareto"}


@ANALYSIS.section("data")
def write_data(study: Study, profile: ReportProfile) -> SectionContent:
    opening, losses = (
        [*_describe_scope(study), *_describe_selection(study)],
        [*_describe_losses(study), *_describe_span(study)],
    )
    # Which rows are lost to changes can be understood only after the changes have been introduced.
    before, after = ([], losses) if study.model.options.diff else (losses, [])
    yield from _write_preparation(study, profile, opening + before)
    yield Text(*after, *_describe_extraction(study), *_describe_conventions(study))


def _describe_scope(study: Study) -> Iterator[Message]:
    model, say, names = study.model, phrase_builder(study), naming.input_mentions(study)
    details = {"read": model.description.rows_read if model.description else model.n_samples, "count": len(names)}
    if model.options.from_matrix:
        yield say("data.matrix", **details)
    elif not study.has_fitted_rows:
        yield say("data.model", fitted=model.n_samples, **details)
        if model.description and model.description.rows_read > model.n_samples:
            yield say("data.model-lost", count=model.description.rows_read - model.n_samples)
        if study.has_new_rows:
            yield say("data.new")
    elif not names:
        yield say("data.categories", **details)
    elif study.is_a(Kind.QUESTIONNAIRE):
        yield say("data.questionnaire", **details)
        yield from _describe_answers(study)
    elif study.is_a(Kind.CURVES):
        yield say("data.curves", first=names[0], last=names[-1], **details)
    else:
        yield say("data.panel" if is_panel(study) else "data.plain", **details)


def _describe_answers(study: Study) -> Iterator[Message]:
    """Say what the lowest and the highest answers mean, if the file gives the same words for every item."""
    schema = study.model.schema
    anchors = {tuple(word.lower() for word in schema.anchors.get(name, ())) for name in schema.indicators}
    if len(anchors) == len(set(schema.scales)) == 1 and anchors != {()}:
        (low, high), (lowest, highest) = schema.scales[0], schema.anchors[schema.indicators[0]]
        yield phrase("data.anchors", low=low, high=high, lowest=lowest, highest=highest)


def _describe_selection(study: Study) -> Iterator[Message]:
    """Say what the user's options left out of the sheet, and then what pcacli did."""
    if not study.dataset:
        return
    reading, say = study.data.reading, phrase_builder(study)
    if reading.rows:
        yield say("data.rows", spans=reading.rows.replace(":", "–"))
    if reading.where:
        conditions = [" ".join(parse_condition(condition)).replace("==", "=") for condition in reading.where]
        yield say("data.where", conditions=[text.replace(">=", "≥").replace("<=", "≤") for text in conditions])
    if reading.except_rows:
        yield say("data.excepted", names=list(reading.except_rows))
    if rows := [row.label or phrase("row-number", row=row.row) for row in study.data.omitted_rows]:
        yield say("data.omitted-rows", count=len(rows), names=_named_if_few(rows))
    if study.has_fitted_rows and study.data.omitted_columns:
        yield _describe_omitted_columns(study)
    if reading.na:
        yield say("data.na", words=[phrase("quoted", text=word) for word in reading.na])
    if reading.below_limit:
        yield say(_BELOW_LIMIT_SENTENCES[reading.below_limit])


def _describe_omitted_columns(study: Study) -> Message:
    say, columns = phrase_builder(study), study.data.omitted_columns
    if len(columns) > MAX_NAMED:
        return say("data.many-omitted-columns", count=len(columns))
    names = [phrase("cited", name=phrase("quoted", text=column.name), value=column.reason) for column in columns]
    return say("data.omitted-columns", count=len(columns), names=names)


def _named_if_few(names: Sequence[Message] | Listing) -> Message:
    count = names.total if isinstance(names, Listing) else len(names)
    return phrase("data.namely", names=names) if count <= MAX_NAMED else ""


def _describe_losses(study: Study) -> Iterator[Message]:
    if not (study.has_fitted_rows and study.losses.count):
        return
    say, causes, others = phrase_builder(study), list(gaps.describe_lost_groups(study)), gaps.row_names(study)
    why = gaps.why_lost(study) if study.model.options.missing == "drop" else phrase("lost.unfillable")
    key, n_read = "data.lost", study.data.rows
    if study.model.options.diff:
        key, n_read = "data.lost-changes", n_read - study.preparation.n_skipped
    if causes and others.total:
        names = phrase("aside", text=others) if others.total <= MAX_NAMED else ""
        causes.append(say("lost.more", count=others.total, names=names))
    which = phrase("data.because", causes=join_clauses(causes)) if causes else _named_if_few(others)
    yield say(key, count=study.losses.count, read=n_read, left=study.model.n_samples, why=why, names=which)


def _describe_span(study: Study) -> Iterator[Message]:
    if study.has_fitted_rows and is_panel(study):
        yield phrase_builder(study)("data.pooled", **panel.span(study))
    elif study.has_fitted_rows and study.has("time") and study.is_a(Kind.SERIES):
        yield phrase_builder(study)("data.series", **panel.span(study))


def _write_preparation(study: Study, profile: ReportProfile, sentences: list[Message]) -> SectionContent:
    """Go on from the opening sentences with each step of preparation and its formula, and then the statistics."""
    model, say, n_filled = study.model, phrase_builder(study), gaps.filled_cells(study)
    for step in model.preparation.steps:
        if step.fills and not n_filled:
            continue
        name = model.options.missing if step.fills else step.key
        sentences.append(say(_STEP_SENTENCES[name], cells=n_filled, **step.details(naming.input_mentions(study))))
        if step.formula:
            yield Text(*sentences)
            yield formula(step.formula)
            sentences = [say(_FORMULA_KEYS[name])] if name in _FORMULA_KEYS else []
    if "weights" in model.schema.side:
        sentences.append(say("step.weights", column=naming.column_title(study, "weights")))
    if model.description and profile.tabulates_indicators and not study.has_new_rows:
        yield from _write_statistics(study, profile, sentences)
    elif sentences:
        yield Text(*sentences)


def _write_statistics(study: Study, profile: ReportProfile, sentences: list[Message]) -> SectionContent:
    model, say = study.model, phrase_builder(study)
    assert model.description
    changes = [step.key for step in model.preparation.steps if not step.fills]
    table = data.describe_table(study, keyed=profile.has_equations)
    key = "data.described-prepared" if changes else "data.described"
    if changes == ["negative"]:
        # Nobody wants to read of a negative rate of unemployment.
        key = "data.described-unturned"
        table = replace(table, layout=lambda: data.describe_table(study, profile.has_equations, unturned=True))
    yield Text(
        *sentences,
        say(key, table="describe"),
        say("data.observed-only") if model.description.observed and model.description.n_filled else "",
    )
    yield table


def _describe_extraction(study: Study) -> Iterator[Message]:
    model, say = study.model, phrase_builder(study)
    if model.options.from_matrix:
        yield say("method.given", matrix=variance.matrix_name(model))
    elif model.ordinal:
        yield phrase("method.polychoric")
        yield phrase("method.polychoric-smoothed" if model.ordinal.is_smoothed else "method.polychoric-bartlett")
    elif model.preparation.levels:
        key = "method.mixed" if model.preparation.sources else "method.levels-alone"
        yield say(key, how=phrase(_SCALING_WORDS[model.scaling]))
    else:
        yield say(_SCALING_SENTENCES[model.scaling], matrix=variance.matrix_name(model))
    if not model.options.ddof:
        yield say("method.over-n")
    if model.options.keep == "parallel":
        yield say("method.parallel")
    if model.is_rotated:
        yield say("method.rotation", method=rotation.method_name(study))


def _describe_conventions(study: Study) -> Iterator[Message]:
    model, say = study.model, phrase_builder(study)
    if study.has_new_rows:
        return
    if model.oriented:
        yield say(
            "method.oriented", names=list_names(naming.mentions(study), model.oriented), count=len(model.oriented)
        )
    if len(model.oriented) < model.n_components:
        which = phrase("method.the-others" if model.oriented else "method.each")
        # Where the coefficients sum to zero, as under --normalize clr, the largest of them decides.
        sums = model.signed[:, len(model.oriented) :].sum(axis=0)
        what = phrase("method.rotated-loading" if model.is_rotated else "word.coefficient")
        if model.options.sign == "largest" or abs(sums).max() <= ZERO_SUM:
            yield say("method.sign.largest", which=which, what=what)
        else:
            yield say("method.sign.sum" if abs(sums).min() > ZERO_SUM else "method.sign.mixed", which=which, what=what)
    if model.has_unit_scores and not (model.options.from_matrix or model.ordinal):
        yield say("method.unit-scores")


add_phrases(
    {
        "step.zero": (
            "The {cells:,} missing {cells:~value was|values were} taken as zero.",
            "将 {cells} 个缺失值按零处理。",
        ),
        "step.mean": (
            "The {cells:,} missing {cells:~value was|values were} replaced by the {indicator}'s mean.",
            "{cells} 个缺失值以相应{indicator}的均值填补。",
        ),
        "step.iterative": (
            "The {cells:,} missing {cells:~value was|values were} estimated from the other {indicators} by regularised iterative principal components (Josse and Husson, 2012), with {rank:component|components}.",
            "{cells} 个缺失值用正则化迭代主成分法（Josse 和 Husson，2012，取 {rank} 个主成分）由其余{indicators}估计。",
        ),
        "step.interpolate": (
            "The {cells:,} missing {cells:~value was|values were} filled by linear interpolation in time{within}:",
            "{cells} 个缺失值{within}按时间作线性插值：",
        ),
        "step.reverse": (
            "The scoring of {names:and} was reversed on the scale of {scales:and}:",
            "{names:and}为反向题，按 {scales:and} 分的量尺反向计分：",
        ),
        "step.sum": (
            "For each of the {rows}, the values were divided by their sum, so that only the proportions count:",
            "将每个数值除以所在{rows}的总和，只保留比例信息：",
        ),
        "step.snv": (
            "Each of the {rows} was turned into standard normal variates, which removes its own offset and scale:",
            "对每{counter}{rows}作标准正态变量变换，以消除其自身的平移和尺度差异：",
        ),
        "step.clr": (
            "The data were treated as parts of a whole, and turned into centred log-ratios{zeros}:",
            "数据按成分数据处理，{zeros}作中心化对数比变换：",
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
        "step.interpolate.where": (
            "Here a and b are the nearest periods with a value before and after period t; at either end, the nearest value is taken.",
            "式中 a、b 为第 t 期前后最近的有值时期；位于首尾的缺失值取最近一期的值。",
        ),
        "step.snv.where": (
            "Here m and d are the mean and the standard deviation of its own values.",
            "式中 m、d 分别为该{rows}自身各数值的均值和标准差。",
        ),
        "step.clr.where": (
            "Here x is a part as measured and y its log-ratio, i counts the {rows} and j the parts, and p is the number of parts.",
            "式中 x 为原始含量，y 为变换后的值，下标 i、j 分别表示{rows}和成分，p 为成分的个数。",
        ),
        "data.below-limit.half": (
            "A value below a detection limit is taken as half that limit.",
            "低于检出限的值按检出限的一半计。",
        ),
        "data.below-limit.zero": ("A value below a detection limit is taken as zero.", "低于检出限的值按零计。"),
        "data.below-limit.limit": (
            "A value below a detection limit is taken as that limit.",
            "低于检出限的值按检出限计。",
        ),
        "method.standardized": (
            "Each {indicator} was standardized to mean 0 and variance 1, and the components were extracted from the {matrix}.",
            "为消除量纲的影响，先将各{indicator}标准化，再由{matrix}提取主成分。",
        ),
        "method.centred": (
            "Each {indicator}'s values were centred but not scaled, and the components were extracted from the {matrix}.",
            "各{indicator}只作中心化，不作标准化，由{matrix}提取主成分。",
        ),
        "method.pareto": (
            "Each {indicator} was centred and divided by the square root of its standard deviation s (Pareto scaling, (x − mean)/√s), and the components were extracted from the covariances of the result.",
            "各{indicator}中心化后除以其标准差 s 的平方根（帕累托标度，(x − 均值)/√s），再由其协方差矩阵提取主成分。",
        ),
        "scaled.standardized": ("standardized", "标准化"),
        "scaled.centred": ("centred", "中心化"),
        "scaled.pareto": ("centred and divided by the root of their standard deviations", "帕累托标度"),
        "data.matrix": (
            "The analysis starts from a given matrix of {count:words} {indicators}, which was computed from {read:,} {rows}.",
            "分析从给定的矩阵出发，该矩阵由 {read} {counter}{rows}的 {count} 个{indicators}算得。",
        ),
        "data.model": (
            "The model was fitted to {fitted:,} {rows} of {count:words} {indicators}.",
            "模型由 {fitted} {counter}{rows}的 {count} 个{indicators}拟合而得。",
        ),
        "data.new": (
            "The new {rows} are prepared and scaled as those were, and take no part in the fit.",
            "新{rows}沿用建模数据的预处理和标度参数，不参与模型的拟合。",
        ),
        "data.categories": (
            "The data consist of {read:,} {rows}, described by categories alone.",
            "数据包含 {read} {counter}{rows}，全部为分类变量。",
        ),
        "data.questionnaire": (
            "The data are the answers of {read:,} {rows} to {count} {indicators}.",
            "数据为 {read} {counter}{rows}对 {count} 个{indicators}的回答。",
        ),
        "data.curves": (
            "The data consist of {read:,} {rows}, each measured at {count} {indicators} from {first} to {last}.",
            "数据包含 {read} {counter}{rows}，每个在 {count} 个{indicators}上取值，从{first}到{last}。",
        ),
        "data.panel": (
            "The data are a panel of {read:,} {rows} of {count:words} {indicators}.",
            "数据为面板数据，共 {read} {counter}{rows}、{count} 个{indicators}。",
        ),
        "data.plain": (
            "The data consist of {count:words} {indicators} for {read:,} {rows}.",
            "数据包含 {read} {counter}{rows}的 {count} 个{indicators}。",
        ),
        "data.anchors": (
            "Answers run from {low:g} (“{lowest}”) to {high:g} (“{highest}”).",
            "各题按 {low:g}（“{lowest}”）至 {high:g}（“{highest}”）计分。",
        ),
        "data.rows": ("They come from rows {spans} of the sheet.", "数据取自原表的第 {spans} 行。"),
        "data.where": (
            "They are the part of the table in which {conditions:and}.",
            "数据取自原表中{conditions}的部分。",
        ),
        "data.excepted": ("The following were set aside beforehand: {names}.", "事先剔除了{names}。"),
        "data.omitted-rows": (
            "The analysis leaves out {count:words} summary {count:~row|rows} of the sheet{names}.",
            "原表中有 {count} 个汇总行未计入数据{names}。",
        ),
        "data.omitted-columns": (
            "The numeric {count:~column|columns} {names:and} {count:~is|are} not among the {indicators}.",
            "数值列{names:and}未作为{indicators}。",
        ),
        "data.many-omitted-columns": (
            "The {indicators} do not include {count:words} other numeric {count:~column|columns} of the sheet.",
            "原表中另有 {count} 个数值列未作为{indicators}。",
        ),
        "data.na": ("Entries of {words:and} count as missing.", "取值为{words:and}的记录视为缺失。"),
        "lost.unfillable": ("too many missing values to fill", "缺失过多、无法填补"),
        "data.lost": (
            "Of the {read:,} {rows}, {count:words} had {why} and {count:~was|were} left out{names}. That leaves {left:,}.",
            "{read} {counter}{rows}中有 {count} {counter}因{why}而剔除{names}。实际参与分析的有 {left} {counter}。",
        ),
        "lost.more": ("and {count:words} more{names}", "另有 {count} 个{names}"),
        "data.pooled": (
            "The analysis covers {total:,} {units} from {first} to {last}. All periods are pooled, so that scores can be compared between them.",
            "分析对象为{first}至{last}的 {total} 个{units}。为便于跨期比较，将各期数据合并后统一提取主成分。",
        ),
        "data.series": ("The {rows} analysed run from {first} to {last}.", "分析的时间跨度为{first}至{last}。"),
        "step.weights": ("The {rows} are weighted by {column}.", "各{rows}按{column}加权。"),
        "data.described-prepared": (
            "{table} describes the {indicators} as prepared.",
            "预处理后各{indicators}的描述统计见{table}。",
        ),
        "data.described": ("{table} describes the {indicators}.", "各{indicators}的描述统计见{table}。"),
        "data.described-unturned": (
            "{table} describes the {indicators}, before any change of sign.",
            "各{indicators}取相反数之前的描述统计见{table}。",
        ),
        "data.observed-only": ("It leaves out the values that were filled in.", "表中不含填补的数值。"),
        "method.given": ("The components were extracted from the {matrix}.", "主成分由{matrix}提取。"),
        "method.mixed": (
            "The numeric {indicators} were {how}, and the components were extracted from all the columns together.",
            "数值型{indicators}经{how}后，与各水平的指标一并提取主成分。",
        ),
        "method.levels-alone": ("The components were extracted from these indicators.", "主成分由这些指标提取。"),
        "method.over-n": ("Variances are divided by n, not n − 1.", "方差的除数取 n 而非 n − 1。"),
        "method.parallel": (
            "Parallel analysis compared each eigenvalue with the 95th percentile of those of random data of the same size.",
            "平行分析以同等规模随机数据特征值的第 95 百分位数为界。",
        ),
        "method.rotation": (
            "The components were rotated by {method}, with Kaiser normalization.",
            "为便于解释，再用{method}旋转（凯撒正态化）。",
        ),
        "method.oriented": (
            "The {count:~sign was|signs were} chosen so that {names:and} {count:~loads|load} positively on the first {count:~component|components in turn}.",
            "{count:~第一主成分的方向|前几个主成分的方向依次}取{names:and}的载荷为正。",
        ),
        "method.the-others": ("Each of the others is", "其余主成分"),
        "method.each": ("Each component is", "各主成分"),
        "method.rotated-loading": ("rotated loading", "旋转后载荷"),
        "method.sign.sum": (
            "{which} oriented so that its {what}s sum to a positive value.",
            "{which}的方向以{what}之和大于零为准。",
        ),
        "method.sign.largest": (
            "{which} oriented so that its largest {what} is positive.",
            "{which}的方向以绝对值最大的{what}大于零为准。",
        ),
        "method.sign.mixed": (
            "{which} oriented so that its {what}s sum to a positive value or, if they sum to zero, so that the largest is positive.",
            "{which}的方向以{what}之和大于零为准；和为零时，以绝对值最大的{what}大于零为准。",
        ),
        "method.unit-scores": ("Scores are scaled to variance 1.", "主成分得分已标准化（方差为 1）。"),
        "data.namely": (": {names:and}", "，即{names:and}"),
        "data.because": (": {causes}", "：{causes}"),
        "data.lost-changes": (
            "Of the {read:,} changes, {count:words} had a gap in that period or the one before and {count:~was|were} left out{names}. That leaves {left:,}.",
            "差分后的 {read} 个观测中有 {count} 个因本期或上期有缺失值而剔除{names}。实际参与分析的有 {left} 个。",
        ),
        "data.model-lost": (
            "Another {count:,} in that table lacked values that the fit needed, and {count:~was|were} left out.",
            "建模数据中另有 {count} 行缺少所需的数值，未参与拟合。",
        ),
    }
)
