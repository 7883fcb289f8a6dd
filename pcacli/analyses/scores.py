"""The rows' scores on the components, and the equations that give them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pcacli.analyses import advice, components, rotation, supplementary, trend
from pcacli.analyses.common import naming, spss
from pcacli.analyses.common.analysis import (
    NEEDS_FITTED_ROWS,
    NEEDS_ROWS,
    Analysis,
    ReportProfile,
    SectionContent,
    Summary,
)
from pcacli.analyses.common.rows import has_scores, top_rows
from pcacli.analyses.common.tables import component_columns, object_array, row_table
from pcacli.analyses.common.wording import phrase_builder
from pcacli.analyses.plotting.axes import chosen_components
from pcacli.analyses.ranking.composite import filled_rows
from pcacli.analyses.score_plots import biplot_chart, scores_chart
from pcacli.arrays import Array, Floats, ratio
from pcacli.blocks import Column, Table, Text
from pcacli.blocks.formulas import linear, name
from pcacli.i18n import Listing, Message, add_phrases, phrase
from pcacli.model.scored_rows import Rows
from pcacli.model.study import Study

ANALYSIS = Analysis()

MAX_NAMED_AT_AN_END = 3
MAX_COMPONENTS_WITH_ENDS = 2


class Extremes(NamedTuple):
    """The rows with the highest and the lowest scores on a component, the most extreme first."""

    highest: list[Message]
    lowest: list[Message]


def find_extremes(study: Study) -> list[Extremes]:
    model = study.model
    count = max(1, min(MAX_NAMED_AT_AN_END, study.n_scored // 4))
    shown = min(model.n_components, model.rank, MAX_COMPONENTS_WITH_ENDS)
    ends = top_rows(study, lambda rows: np.c_[rows.scores[:, :shown], -rows.scores[:, :shown]], count)
    names = [[row for _, row in end] for end in ends]
    return [Extremes(names[index], names[shown + index]) for index in range(shown)]


@ANALYSIS.table("scores", NEEDS_ROWS)
def scores_table(study: Study) -> Table:
    columns = component_columns(study)
    if study.has("group"):
        group = Column("group", naming.column_title(study, "group"), "text")
        columns += group._replace(only="machines"), group._replace(only="people")

    def compute(rows: Rows) -> list[Array]:
        if not study.has("group"):
            return list(rows.scores.T)
        groups = rows.chunk.side["group"]
        titles = {value: naming.group_title(study, "group", value) for value in set(groups.tolist())}
        return [*rows.scores.T, groups, object_array([titles[value] for value in groups.tolist()])]

    note = phrase("note.unit-scores" if study.model.has_unit_scores else "note.plain-scores")
    has_that_variance = not (study.has_new_rows or study.model.ordinal or study.has("weights"))
    return row_table(study, "table.scores", columns, compute, note=note if has_that_variance else "")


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


# Text


@ANALYSIS.section("scores")
def write_scores(study: Study, profile: ReportProfile) -> SectionContent:
    if profile.has_equations and not study.display.steps:
        yield from write_equations(study)
    if not has_scores(study):
        return
    if profile.lists_rows and not profile.has_ranking:
        extremes = () if profile.scores_figure == "trend" else _describe_extremes(study)
        yield Text(phrase_builder(study)("scores.listed", table="scores"), *extremes)
        yield replace(scores_table(study), note="")
    if profile.scores_figure == "trend":
        yield from trend.write_series(study, profile)
    elif profile.scores_figure:
        yield Text(_introduce_map(study, profile.scores_figure))
        yield biplot_chart(study) if profile.scores_figure == "biplot" else scores_chart(study)
    if profile.scores_figure == "scores" and profile.adds_biplot:
        yield Text(phrase_builder(study)("scores.biplot", figure="biplot"))
        yield biplot_chart(study)
    yield from supplementary.write_supplementary(study)
    yield from _write_influential_rows(study)


def _explain_symbols(study: Study) -> Message:
    """The table of statistics is the usual key to the symbols, but a given matrix has no such table."""
    if study.model.description or naming.has_own_symbols(study):
        return ""
    names = naming.mentions(study)
    return phrase_builder(study)("equations.symbols", names=Listing(names, len(names)))


def write_equations(study: Study) -> SectionContent:
    """Write the equations of the scores themselves, so that one symbol has one meaning."""
    model, say = study.model, phrase_builder(study)
    if spss.is_requested(study) and model.has_unit_scores:
        yield Text(say("equations.coefficients", table="score-coefficients"))
        yield replace(components.score_coefficients_table(study), note="")
    if model.is_standardized:
        terms_key, symbol_key = "equations.standardized", "symbol.standardized"
    else:
        terms_key, symbol_key = "equations.scaled", "symbol.scaled"
    turned = phrase("equations.turned") if model.options.negative else ""
    key = "equations.rotated" if model.is_rotated else "equations.plain"
    if model.is_standardized and not (model.is_rotated or model.has_unit_scores or study.display.steps):
        key = "equations.of-vectors"  # No table has shown them.
    numbers = naming.symbol_numbers(study)
    meaning = say(terms_key, table="describe", turned=turned, first=numbers[0], second=numbers[1])
    yield Text(_explain_symbols(study), say(key, terms=meaning, count=model.n_components))
    terms = [name("", phrase(symbol_key, number=number)) for number in numbers]
    for symbol, vector in zip(components.score_symbols(study), model.coefficients.T.tolist(), strict=True):
        yield linear(symbol, vector, terms)


def _describe_extremes(study: Study) -> Iterator[Message]:
    for index, (highest, lowest) in enumerate(find_extremes(study) if study.n_rows > 1 else ()):
        component = naming.component_mention(study, index)
        yield phrase("scores.ends", component=component, high=highest, low=lowest, count=len(highest))
    if n_filled := int(np.count_nonzero(filled_rows(study))):
        yield phrase_builder(study)("scores.filled", count=n_filled)


def _introduce_map(study: Study, figure: str) -> Message:
    say, axes = phrase_builder(study), chosen_components(study)
    titles = [naming.component_title(study, index) for index in axes]
    # The shares of correlated components do not add up to their plane's, and new rows have shares of their own.
    if study.has_new_rows or rotation.is_oblique(study):
        return say("scores.plain-map", figure=figure, components=titles)
    share = float(study.model.leading(max(axes) + 1).shares[axes].sum())
    return say("scores.map", figure=figure, components=titles, share=share)


def _write_influential_rows(study: Study) -> SectionContent:
    say, influential = phrase_builder(study), advice.find_influential_rows(study)
    if influential:
        yield Text(*(say("influence", name=row.name, number=row.component + 1, share=row.share) for row in influential))
        names = list({str(row.name): row.name for row in influential}.values())
        yield Summary(say("summary.influence", names=names, count=len(names)))


add_phrases(
    {
        "note.unit-scores": ("Scores are scaled to variance 1.", "各主成分得分的方差均为 1。"),
        "note.plain-scores": (
            "Each component's scores have its eigenvalue as their variance.",
            "各主成分得分的方差等于其特征值。",
        ),
        "table.row-contribution": ("Contributions of the rows", "样品对主成分的贡献"),
        "table.row-cos2": ("Squared cosines of the rows", "样品的余弦平方"),
        "scores.listed": ("{table} gives the scores of the {rows}.", "各{rows}的主成分得分见{table}。"),
        "equations.coefficients": (
            "{table} gives the coefficients that turn the {indicators} into scores.",
            "由各{indicator}计算得分所用的系数见{table}。",
        ),
        "equations.standardized": (
            "ZX{first:sub}, ZX{second:sub} and so on for the standardized values of X{first:sub}, X{second:sub} and the rest{table:aside}{turned}",
            "ZX{first:sub}、ZX{second:sub} 等为 X{first:sub}、X{second:sub} 等{table:aside}的标准化值{turned}",
        ),
        "symbol.standardized": ("ZX{number:sub}", "ZX{number:sub}"),
        "equations.scaled": (
            "Z{first:sub}, Z{second:sub} and so on for X{first:sub}, X{second:sub} and the rest{table:aside}, prepared as the method says{turned}",
            "Z{first:sub}、Z{second:sub} 等为 X{first:sub}、X{second:sub} 等{table:aside}按前述方法变换后的值{turned}",
        ),
        "symbol.scaled": ("Z{number:sub}", "Z{number:sub}"),
        "equations.symbols": (
            "X₁, X₂ and so on stand for {names:and}, in that order.",
            "X₁、X₂ 等依次表示{names:and}。",
        ),
        "equations.turned": (", each reversed first where less is better", "（逆向指标先取相反数）"),
        "equations.rotated": ("With {terms}, the rotated components are", "记 {terms}，旋转后各主成分的表达式为"),
        "equations.plain": ("With {terms}, the {count:~component is|components are}", "记 {terms}，主成分的表达式为"),
        "equations.of-vectors": (
            "With {terms}, and the unit eigenvectors for coefficients, the {count:~component is|components are}",
            "记 {terms}，以特征向量（载荷除以相应特征值的平方根）为系数，得主成分的表达式",
        ),
        "scores.filled": (
            "Gaps were filled for {count:,} of the {rows}, whose scores and places therefore rest in part on values that were not observed.",
            "有 {count} {counter}{rows}的部分数值经过填补，其得分和位次并非全部依据观测值。",
        ),
        "scores.ends": (
            "On {component}, {high:and} {count:~scores|score} highest, and {low:and} lowest.",
            "{component}得分最高的是{high:and}，最低的是{low:and}。",
        ),
        "scores.plain-map": (
            "{figure} places the {rows} on {components:and}.",
            "{figure}将各{rows}绘在{components:and}构成的平面上。",
        ),
        "scores.map": (
            "{figure} places the {rows} on {components:and}, which together hold {share:.1%} of the variance.",
            "{figure}将各{rows}绘在{components:and}构成的平面上，二者合计占总方差的 {share:.1%}。",
        ),
        "influence": (
            "By itself, {name} gives {share:.1%} of the variance of the {number:ordinal} component.",
            "仅{name}就贡献了{number:ordinal}主成分方差的 {share:.1%}。",
        ),
        "summary.influence": (
            "Over a quarter of a leading component's variance comes from {count:~|each of }{names:and} alone.",
            "{names:and}{count:~|各自}贡献了某个靠前的主成分四分之一以上的方差。",
        ),
        "scores.biplot": (
            "{figure} draws the scores and the loadings together.",
            "{figure}将得分与载荷绘在同一张图上。",
        ),
    }
)
