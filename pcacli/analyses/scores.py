"""The rows on the components, and other columns beside them."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pcacli.analyses import advice, arrows, components, rotation, scores
from pcacli.analyses.common import naming, spss
from pcacli.analyses.common.analysis import (
    NEEDS_FITTED_ROWS,
    NEEDS_ROWS,
    Analysis,
    Conclusion,
    ReportProfile,
    SectionContent,
    Summary,
    if_available,
)
from pcacli.analyses.common.rows import has_scores, is_panel, row_mentions, top_rows
from pcacli.analyses.common.tables import component_columns, row_table
from pcacli.analyses.common.wording import format_fixed, join_clauses, phrase_builder
from pcacli.analyses.meanings import meanings
from pcacli.analyses.plotting.planes import Pair, are_chosen, plane
from pcacli.analyses.plotting.sampling import how_many_named
from pcacli.analyses.score_plots import biplot_chart, scores_chart
from pcacli.analyses.supplementary import extra_correlations, supplementary_table
from pcacli.analyses.trend import trend_chart
from pcacli.arrays import Array, Floats, ratio
from pcacli.blocks import Column, Table, Text
from pcacli.blocks.formulas import Math, linear, name
from pcacli.detect.periods import in_years
from pcacli.detect.schema import Kind
from pcacli.i18n import Message, add_phrases, phrase
from pcacli.model.rows import Rows
from pcacli.model.study import Study
from pcacli.stats.grouping import two_camps

ANALYSIS = Analysis()


@ANALYSIS.table("scores", NEEDS_ROWS)
def scores_table(study: Study) -> Table:
    columns = component_columns(study)
    if study.has("group"):
        columns.append(Column("group", naming.column_title(study, "group"), "text"))

    def compute(rows: Rows) -> list[Array]:
        return [*rows.scores.T, rows.chunk.side["group"]] if study.has("group") else list(rows.scores.T)

    note = phrase("note.unit-scores" if study.model.has_unit_scores else "note.plain-scores")
    return row_table(study, "table.scores", columns, compute, note="" if study.new or study.model.ordinal else note)


@ANALYSIS.table("row-contribution", NEEDS_FITTED_ROWS)
def row_contribution_table(study: Study) -> Table:
    def squares(rows: Rows) -> Floats:
        return rows.plain_scores**2 if rows.weights is None else rows.plain_scores**2 * rows.weights[:, None]

    totals = study.gather(lambda rows: squares(rows).sum(axis=0, keepdims=True)).sum(axis=0)
    columns = component_columns(study, "percent", plain=True)
    return row_table(study, "table.row-contribution", columns, lambda rows: ratio(squares(rows), totals).T)


@ANALYSIS.table("row-cos2", NEEDS_ROWS)
def row_cos2_table(study: Study) -> Table:
    def cos2(rows: Rows) -> Floats:
        return ratio(rows.plain_scores.T**2, np.sum(rows.z**2, axis=1), np.nan)

    return row_table(study, "table.row-cos2", component_columns(study, plain=True), cos2)


STEADY_TREND = 0.7  # a correlation with time
_MOST_UNNAMED_ROWS = 60  # that are still listed, as a course's exercise expects
FAR_OUT, _MOST_FOR_FAR_OUT = 4, 1000  # standard deviations, and rows
_FOLLOWED, _WITH_ENDS_NAMED = 3, 2  # components


@ANALYSIS.section("scores")
def write_scores(study: Study, profile: ReportProfile) -> SectionContent:
    if profile.has_equations and not study.display.steps:
        yield from write_equations(study)
    if has_scores(study):
        yield from of_the_rows(study, profile)


def z_symbols(study: Study) -> list[Math]:
    key = "symbol.standardized" if study.model.is_standardized else "symbol.scaled"
    own = naming.has_own_symbols(study)
    return [name("", phrase(key, number=each[1:] if own else n)) for n, each in enumerate(study.model.names, 1)]


def write_equations(study: Study) -> SectionContent:
    """Of the scores themselves, so that one symbol has one meaning."""
    model, say = study.model, phrase_builder(study)
    if spss.is_requested(study) and model.has_unit_scores:
        yield Text(say("equations.coefficients", table="score-coefficients"))
        yield replace(components.score_coefficients_table(study), note="")
    turned = phrase("equations.turned") if model.options.negative else ""
    terms = say(
        "equations.standardized" if model.is_standardized else "equations.scaled", table="describe", turned=turned
    )
    key = "equations.rotated" if model.is_rotated else "equations.plain"
    if model.is_standardized and not (model.is_rotated or model.has_unit_scores or study.display.steps):
        key = "equations.of-vectors"  # which no table has shown
    yield Text(say(key, terms=terms, count=model.kept))
    for symbol, vector in zip(components.score_symbols(study), model.coefficients.T.tolist(), strict=True):
        yield linear(symbol, vector, z_symbols(study))


def of_the_rows(study: Study, profile: ReportProfile) -> SectionContent:
    say, is_followed = phrase_builder(study), study.is_a(Kind.SERIES) and study.has("time")
    if profile.lists_rows and not profile.has_ranking:
        yield Text(say("scores.listed", table="scores"), *([] if is_followed and not study.new else _ends(study)))
        yield replace(scores.scores_table(study), note="")
    if is_followed:
        yield from _over_time(study)
    elif _calls_for_a_map(study, profile):
        yield Text(*_map(study, profile))
        yield from _two_camps(study)
        if profile.main_figure == "scores":
            yield from if_available(scores_chart(study))
    if profile.has_biplot and not study.group:
        yield Text(_biplot(study))
        yield from if_available(biplot_chart(study))
    if study.has("extra"):
        yield Text(say("extra.table", table="supplementary"), *_extras(study))
        yield supplementary_table(study)
    if advice.drivers(study):
        yield Text(_sway(study))


def _sway(study: Study) -> Message:
    """Each row once, with the first component that it drives."""
    say, named, said = phrase_builder(study), list[Message](), list[Message]()
    for each in advice.drivers(study)[:3]:
        if each.name not in named:
            named.append(each.name)
            said.append(say("sways.share", name=each.name, number=each.component + 1, share=each.share))
    return say(
        "sways.before-rotation" if study.model.is_rotated else "sways", clauses=join_clauses(said), count=len(said)
    )


def _calls_for_a_map(study: Study, profile: ReportProfile) -> bool:
    """Groups have their own. A few components hide what goes wrong in a long run of new rows."""
    if study.model.drawable < 2 or study.is_a(Kind.QUESTIONNAIRE) or study.group or is_panel(study):
        return False
    return not study.new or profile.lists_rows or "scores" in study.display.add or are_chosen(study)


def _ends(study: Study) -> Iterator[Message]:
    count, followed = max(1, min(3, study.size // 4)), min(study.model.kept, study.model.rank, _WITH_ENDS_NAMED)
    found = top_rows(study, lambda rows: np.c_[rows.scores[:, :followed], -rows.scores[:, :followed]], count)
    for place in range(followed):
        high, low = ([each for _, each in found[side]] for side in (place, followed + place))
        key = "scores.ends" if place == 0 else "scores.next-ends"
        yield phrase_builder(study)(
            key, component=naming.component_mention(study, place), high=high, low=low, count=count
        )


def _map(study: Study, profile: ReportProfile) -> Iterator[Message]:
    axes = plane(study)
    leading, pair = study.model.leading(max(axes) + 1), Pair(study, *axes)
    coefficients = pair.coefficients / pair.units
    (found,) = top_rows(
        study,
        lambda rows: np.sum(rows.along(coefficients) ** 2, axis=1, keepdims=True),
        min(3, max(1, study.size // 4)),
    )
    say, titles = phrase_builder(study), [naming.component_title(study, place) for place in axes]
    share = float(leading.shares[axes].sum())
    key = "scores.new-map" if study.new else "scores.map"
    if not study.new and rotation.is_oblique(study):
        key = "scores.oblique-map"  # the shares of correlated components make no plane's
    yield say(key, figure=profile.main_figure, components=titles, share=share)
    if how_many_named(study):
        yield say("scores.furthest", names=[each for _, each in found], count=len(found))
    elif far := _far_out(study, pair):
        yield say("scores.far-out", names=far, count=len(far), distance=FAR_OUT)


def _far_out(study: Study, pair: Pair) -> list[Message]:
    """Among so few rows that chance would put none there."""
    if study.new or study.size > _MOST_FOR_FAR_OUT or max(pair.places) >= study.model.rank:
        return []
    sds = study.gather(lambda rows: rows.along(pair.coefficients)).std(axis=0)
    (found,) = top_rows(study, lambda rows: np.abs(rows.along(pair.coefficients) / sds).max(axis=1, keepdims=True), 3)
    return [name for distance, name in found if distance > FAR_OUT]


def _two_camps(study: Study) -> SectionContent:
    """Rows that fall into two groups along the first component, though no column says so."""
    model = study.model
    if study.new or model.clustering or model.options.weights:
        return
    first = study.gather(lambda rows: rows.scores[:, 0])
    if not (below := two_camps(first)):
        return
    say, name = phrase_builder(study), naming.mentions(study)[int(np.abs(model.pattern[:, 0]).argmax())]
    sizes = below, study.size - below
    less, more = sizes if model.pattern[:, 0].max() >= -model.pattern[:, 0].min() else sizes[::-1]
    details = {"component": naming.component_mention(study, 0), "less": less, "more": more, "name": name}
    yield Text(say("camps", cut=format_fixed(np.sort(first)[below - 1 : below + 1].mean(), 2), **details))
    yield Summary(say("summary.camps", **details))
    yield Conclusion(say("conclusion.camps", **details))


def _biplot(study: Study) -> Message:
    """The textbook's steps have read the arrows already, and so give the highest row of the longest."""
    if not study.display.steps:
        return arrows.reading(study, "biplot")
    pair = Pair(study, *plane(study))
    longest = int(np.linalg.norm(pair.raw_loadings, axis=1).argmax())
    (found,) = top_rows(study, lambda rows: rows.prepared[:, [longest]], 1)
    return phrase_builder(study)(
        "biplot.arrows", figure="biplot", name=found[0][1], along=naming.mentions(study)[longest]
    )


def _way(correlation: float) -> str:
    if abs(correlation) < STEADY_TREND:
        return "wanders"
    return "rises" if correlation > 0 else "falls"


def _over_time(study: Study) -> SectionContent:
    say, followed = phrase_builder(study), min(study.model.kept, study.model.rank, _FOLLOWED)
    years = in_years(study.gather(lambda rows: rows.chunk.side["time"]))
    values = np.c_[years, study.gather(lambda rows: rows.scores[:, :followed])]
    known = np.flatnonzero(~np.isnan(values).any(axis=1))
    if len(known) < 3 or not np.ptp(values[known, 0]):
        return
    correlations = np.corrcoef(values[known].T)[0, 1:]
    ways = list(map(_way, correlations.tolist()))
    if study.new and set(ways) == {"wanders"}:
        return  # the control chart has said more
    ends = row_mentions(
        study, known[np.r_[values[known, 1:].argmax(axis=0), values[known, 1:].argmin(axis=0)]].tolist()
    )
    said = [
        say(
            "trend.wanders-too" if ways[:place][-1:] == [way] == ["wanders"] else f"trend.{way}",
            component=naming.component_mention(study, place),
            high=ends[place],
            low=ends[followed + place],
        )
        for place, way in enumerate(ways)
    ]
    yield Text(say("trend.figure", figure="trend"), *said)
    yield from if_available(trend_chart(study))
    if not study.new:
        first = naming.component_mention(study, 0)
        what = phrase("trend.level") if meanings(study)[0].is_a_level else first
        yield Conclusion(say(f"conclusion.trend-{ways[0]}", what=what))
        if ways[0] != "wanders":
            yield Summary(say(f"summary.trend-{ways[0]}", component=first))


def _extras(study: Study) -> Iterator[Message]:
    correlations = extra_correlations(study)[:, : study.model.kept]
    for column, row in list(zip(study.data.side_names["extra"], correlations, strict=True))[:6]:
        if not np.isnan(row).all():
            place = int(np.nanargmax(np.abs(row)))
            yield phrase_builder(study)(
                "extra.closest",
                name=column,
                component=naming.component_mention(study, place),
                r=format_fixed(row[place]),
            )


add_phrases(
    {
        "conclusion.camps": (
            "The {rows} seem to be of two broad types, and {name} marks the difference best.",
            "这些{rows}大致分属两种类型，{name}最能体现二者的差别。",
        ),
        "conclusion.trend-rises": ("Over the whole period, {what} rose.", "从时间上看，{what}总体呈上升趋势。"),
        "conclusion.trend-falls": ("Over the whole period, {what} fell.", "从时间上看，{what}总体呈下降趋势。"),
        "conclusion.trend-wanders": (
            "Over the whole period, {what} had no lasting direction.",
            "从时间上看，{what}有升有降，没有一致的方向。",
        ),
        "symbol.standardized": ("ZX{number:sub}", "ZX{number:sub}"),
        "symbol.scaled": ("Z{number:sub}", "Z{number:sub}"),
        "equations.coefficients": (
            "{table} gives the coefficients that turn the {indicators} into scores.",
            "由各{indicator}计算得分所用的系数见{table}。",
        ),
        "equations.standardized": (
            "ZX₁, ZX₂ and so on for the standardized values of X₁, X₂ and the rest{table:aside}{turned}",
            "ZX₁、ZX₂ 等为 X₁、X₂ 等{table:aside}的标准化值{turned}",
        ),
        "equations.scaled": (
            "Z₁, Z₂ and so on for X₁, X₂ and the rest{table:aside}, centred and scaled as in the method",
            "Z₁、Z₂ 等为 X₁、X₂ 等{table:aside}按前述方法变换后的值",
        ),
        "equations.turned": (", each reversed first where less is better", "（逆向指标先取相反数）"),
        "equations.plain": ("With {terms}, the {count:~component is|components are}", "记 {terms}，主成分的表达式为"),
        "equations.of-vectors": (
            "With {terms}, and the unit eigenvectors for coefficients, the {count:~component is|components are}",
            "记 {terms}，以特征向量（载荷除以相应特征值的平方根）为系数，得主成分的表达式",
        ),
        "equations.rotated": ("With {terms}, the rotated components are", "记 {terms}，旋转后各主成分的表达式为"),
        "scores.listed": ("{table} gives the scores of the {rows}.", "各{row}的主成分得分见{table}。"),
        "scores.ends": (
            "On {component}, {high:and} {count:~scores|score} highest, and {low:and} lowest.",
            "{component}得分最高的是{high:and}，最低的是{low:and}。",
        ),
        "scores.next-ends": (
            "On {component}, the extremes are {high:and} (high) and {low:and} (low).",
            "{component}得分以{high:and}最高，{low:and}最低。",
        ),
        "scores.map": (
            "{figure} places the {rows} on {components:and}, a plane that shows {share:.1%} of their variance.",
            "{figure}将各{row}绘在{components:and}构成的平面上（占总方差的 {share:.1%}），相距越近越相似。",
        ),
        "scores.oblique-map": (
            "{figure} places the {rows} on {components:and}.",
            "{figure}将各{row}绘在{components:and}构成的平面上。",
        ),
        "scores.new-map": (
            "{figure} places the {rows} on the model's {components:and}.",
            "{figure}将各{row}绘在模型的{components:and}构成的平面上。",
        ),
        "scores.furthest": (
            "On that plane, {names:and} {count:~lies|lie} furthest from the average.",
            "在该平面上，{names:and}偏离平均水平最远。",
        ),
        "scores.far-out": (
            "The furthest out, more than {distance:words} standard deviations from the centre, {count:~is|are} {names:and}.",
            "离中心最远的是{names:and}，距离超过{distance:words}个标准差。",
        ),
        "camps": (
            "Along {component}, the {rows} fall into two groups, on either side of a score of {cut}: {more:,} with relatively high values of {name}, and {less:,} with low ones.",
            "以{component}得分 {cut} 为界，各{row}可分为两群：{name}相对较高的有 {more} 个，相对较低的有 {less} 个。",
        ),
        "summary.camps": (
            "{component:capital} splits the {rows} into two groups, of {more:,} and {less:,}.",
            "{component}将{rows}分为两群，分别有 {more} 个和 {less} 个。",
        ),
        "biplot.arrows": (
            "{figure} joins the points and the arrows: a point far out along an arrow tends to be high in that {indicator}, as {name} is in {along}.",
            "{figure}将得分与载荷绘在一起：沿某一箭头的方向越远，该{indicator}的取值一般越大，如{name}的{along}就较大。",
        ),
        "trend.figure": ("{figure} follows the scores over time.", "得分随时间的变化见{figure}。"),
        "trend.level": ("the overall level", "综合水平"),
        "trend.rises": (
            "{component:capital} tends to rise, from its low ({low}) to its high ({high}).",
            "{component}总体上升，{low}最低，{high}最高。",
        ),
        "trend.falls": (
            "{component:capital} tends to fall, from its high ({high}) to its low ({low}).",
            "{component}总体下降，{high}最高，{low}最低。",
        ),
        "trend.wanders": (
            "{component:capital} moves between a low ({low}) and a high ({high}) with no steady trend.",
            "{component}没有持续的升降趋势，{high}最高，{low}最低。",
        ),
        "trend.wanders-too": (
            "{component:capital} also rises and falls with no steady trend.",
            "{component}同样有升有降。",
        ),
        "summary.trend-falls": ("{component:capital} tends to fall over time.", "{component}的得分随时间总体下降。"),
        "summary.trend-rises": ("{component:capital} tends to rise over time.", "{component}的得分随时间总体上升。"),
        "extra.table": (
            "{table} relates further columns, which took no part in the fit, to the scores.",
            "未参与提取的补充变量与各主成分得分的相关系数见{table}。",
        ),
        "extra.closest": ("For {name}, the closest is {component} ({r}).", "{name}与{component}的相关性最强（{r}）。"),
        "sways": (
            "The result leans on {count:~one case|a few cases}: {clauses}.",
            "个别{rows}对结果的影响较大：{clauses}。",
        ),
        "sways.before-rotation": (
            "The result leans on {count:~one case|a few cases}: before rotation, {clauses}.",
            "个别{rows}对结果的影响较大：旋转前，{clauses}。",
        ),
        "sways.share": (
            "{name} alone gives {share:.1%} of the variance of the {number:ordinal} component",
            "仅{name}就贡献了{number:ordinal}主成分方差的 {share:.1%}",
        ),
        "table.row-contribution": ("Contributions of the rows", "样品对主成分的贡献"),
        "table.row-cos2": ("Squared cosines of the rows", "样品的余弦平方"),
        "note.plain-scores": (
            "Each component's scores have its eigenvalue as their variance.",
            "各主成分得分的方差等于其特征值。",
        ),
        "note.unit-scores": ("Scores are scaled to variance 1.", "各主成分得分的方差均为 1。"),
    }
)
