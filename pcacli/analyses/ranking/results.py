"""A ranking of the rows: its tables, its figure and its section."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from pcacli.analyses import components
from pcacli.analyses.common import naming, spss
from pcacli.analyses.common.analysis import (
    NEEDS_FITTED_ROWS,
    NEEDS_ROWS,
    NO_ROWS,
    Analysis,
    Conclusion,
    ReportProfile,
    SectionContent,
    Summary,
    Unavailable,
    make_chart,
)
from pcacli.analyses.common.rows import has_scores, is_panel, row_mentions
from pcacli.analyses.common.tables import column, component_columns, indicator_table, object_array, row_table
from pcacli.analyses.common.wording import phrase_builder
from pcacli.analyses.plotting import colouring, sampling
from pcacli.analyses.plotting.outlines import MAX_OUTLINED
from pcacli.analyses.ranking import composite, panel, standings
from pcacli.analyses.ranking.composite import composite_of
from pcacli.analyses.ranking.standings import MAX_NAMED, N_NAMED, Standings, highest
from pcacli.arrays import Array, Floats, Indices, ratio
from pcacli.blocks import Chart, Column, Table, Text
from pcacli.blocks.formulas import Formula, Math, Node, factor, linear, math, name, row
from pcacli.blocks.numbers import Unitless
from pcacli.blocks.plots import Axis, Plot, Series
from pcacli.i18n import Message, add_phrases, phrase, translate
from pcacli.model.scored_rows import Rows
from pcacli.model.study import Study
from pcacli.stats.ranks import ranks

ANALYSIS = Analysis()

MAX_BARS = 60
MIN_BINS, MAX_BINS = 8, 50
MAX_FRACTION_TERMS = 4
MAX_RANKED_UNNAMED_ROWS = 200  # more get a histogram in place of a table
MAX_GROUP_LEADERS = 8
N_PARTS = 2  # of one score, that the conclusion names

ColumnValues = tuple[Column, Array]


class Parts(NamedTuple):
    """The indicators that move one row's composite furthest in one direction."""

    indicators: list[int]
    terms: Floats  # for every indicator; they add up to the row's composite
    is_high: list[bool]  # for every indicator, whether the row lies above its mean as the sheet has it


def largest_parts(study: Study, index: int, sign: int) -> Parts:
    """Find what raises a row's score most, or with a sign of −1 what lowers it most."""
    rows = study.rows_holding(index)
    z = rows.z[index - rows.span.start]
    terms = z * composite.coefficients(study)
    is_high = [(value > 0) != naming.is_negated(study, indicator) for indicator, value in enumerate(z.tolist())]
    return Parts(highest(np.where(sign * terms > composite.ROUNDING, sign * terms, np.nan), N_PARTS), terms, is_high)


def heaviest_indicators(study: Study) -> list[int]:
    """Return the indicators with the largest weights. Weights that are printed alike count as equal."""
    return highest(composite.weights(study).round(3), min(N_NAMED, study.model.n_features // 2))


def group_leaders(study: Study) -> list[int]:
    """Return the rows that rank first within their groups, in the order of the groups."""
    leaders = np.flatnonzero(composite.row_ranks(study) == 1)
    ordered: list[int] = leaders[np.argsort(composite_of(study).groups[leaders], kind="stable")].tolist()
    return ordered


def doubtful_group_leaders(study: Study) -> list[int]:
    """Return the groups' leaders to which some other weighting does not give first place."""
    if not study.has_fitted_rows:
        return []
    other_ranks = np.array([ranks(scores, composite_of(study).groups) for scores in composite.check_scores(study).T])
    return [leader for leader in group_leaders(study) if other_ranks[:, leader].max() > 1]


def count_rows(study: Study) -> tuple[int, int]:
    """Count the rows that score above zero, and those that had values filled in."""
    above = np.count_nonzero(composite_of(study).scores > composite.ROUNDING)
    return int(above), int(np.count_nonzero(composite.filled_rows(study)))


# Tables


def _is_one_component(study: Study) -> bool:
    return study.model.n_components == 1 and study.model.options.composite == "normalized"


def _group_titles(study: Study) -> list[str]:
    return [naming.group_title(study, "rank_within", group) for group in composite_of(study).group_names]


def _table_of_ranks(
    study: Study, key: str, middle: Sequence[ColumnValues], scores: Sequence[Column] = (), note: Message = ""
) -> Table:
    """Set the groups and any component scores before these columns, and the intervals and filled values after."""
    overall = composite_of(study)
    before: list[ColumnValues] = []
    if overall.group_names:
        heading = Column("group", naming.column_title(study, "rank_within"), "text")
        before.append((heading._replace(only="machines"), object_array(overall.group_names)[overall.groups]))
        before.append((heading._replace(only="people"), object_array(_group_titles(study))[overall.groups]))
    after = list(middle)
    if intervals := composite.rank_intervals(study):
        after += zip((column("column.rank_low", "count"), column("column.rank_high", "count")), intervals, strict=True)
    if composite.filled_rows(study).any():
        after.append((column("column.filled", "flag"), composite.filled_rows(study)))

    def compute(rows: Rows) -> list[Array]:
        own_scores = rows.scores.T if scores else ()
        return [*(values[rows.span] for _, values in before), *own_scores, *(values[rows.span] for _, values in after)]

    columns = [*(heading for heading, _ in before), *scores, *(heading for heading, _ in after)]
    order = np.lexsort((composite.row_ranks(study), overall.groups))
    table = row_table(study, key, columns, compute, order=order, note=note)
    return replace(table, notices=partial(composite.caveats, study))


def _composite_column(study: Study) -> ColumnValues:
    return Column("composite", naming.composite_title(study)), composite_of(study).scores


@ANALYSIS.table("results", NEEDS_ROWS)
def results_table(study: Study) -> Table:
    scores = [score._replace(only="machines" if _is_one_component(study) else "") for score in component_columns(study)]
    middle = [_composite_column(study), (column("column.rank", "count"), composite.row_ranks(study))]
    return _table_of_ranks(study, "table.results", middle, scores)


@ANALYSIS.table("ranking", NEEDS_ROWS)
def ranking_table(study: Study) -> Table:
    model, scores, rank = study.model, composite_of(study).scores, composite.row_ranks(study)
    # New rows are put on the fit's scale or on none, so that a row's index never depends on its company.
    low, high = model.composite_range or ((scores.min(), scores.max()) if study.has_fitted_rows else (np.nan, np.nan))
    middle = [
        _composite_column(study),
        (column("column.index"), 100 * ratio(scores - low, high - low, np.nan)),
        (column("column.rank", "count")._replace(only="machines" if spss.is_requested(study) else ""), rank),
    ]
    if spss.is_requested(study):
        other = composite.ranks_by_other_convention(study)
        unit, root = (rank, other) if model.has_unit_scores else (other, rank)
        middle += [(column("column.rank_unit", "count"), unit), (column("column.rank_root_lambda", "count"), root)]
    note = phrase(
        "note.convention",
        scores=phrase("ranking.unit-scores" if model.has_unit_scores else "ranking.plain-scores"),
        weights=phrase("ranking.by-kept-share" if model.options.composite == "normalized" else "ranking.by-share"),
    )
    return _table_of_ranks(study, "table.ranking", middle, note=note)


def _has_directions(study: Study) -> bool:
    return any(indicator.turned for indicator in study.model.preparation.indicators)


@ANALYSIS.table("weights")
def weights_table(study: Study) -> Table:
    style = column("column.coefficient", "number" if study.model.is_standardized else "measure")
    table = indicator_table(
        study,
        "table.weights",
        (style, composite.coefficients(study)),
        (column("column.weight", "percent"), composite.weights(study)),
        note=phrase("note.weights"),
    )
    return replace(table, notices=partial(composite.weight_notices, study))


ANALYSIS.table("ranking-checks", NEEDS_FITTED_ROWS)(standings.row_checks_table)


# Figures


@ANALYSIS.figure("ranking")
def ranking_chart(study: Study) -> Chart | Unavailable:
    if not study.dataset:
        return NO_ROWS
    say = phrase_builder(study)
    if is_panel(study) and len(panel.panel_of(study).units) <= MAX_BARS:
        title = say("figure.mean-ranking")
        return make_chart("ranking", title, partial(_plot_units, study), lambda: [panel.explain_means(study)])
    if study.n_rows > MAX_BARS:
        title = say("figure.histogram")
        return make_chart("ranking", title, partial(_plot_histogram, study), lambda: [say("drawn.histogram")])

    def note() -> Iterator[Message]:
        yield say("drawn.ranking")
        if study.has("rank_within"):
            yield say("drawn.ranked-within", column=naming.column_title(study, "rank_within"))

    return make_chart("ranking", say("figure.ranking"), partial(_plot_rows, study), note)


def _plot_rows(study: Study) -> Plot:
    shown, overall = sampling.scored_sample(study), composite_of(study)
    scores = overall.scores[shown.indices]
    key = colouring.class_key(study)
    if overall.group_names and not study.display.colour:
        key = colouring.LegendKey(study, "rank_within")
    if key and key.side != "cluster" and 0 < len(key.classes) <= MAX_OUTLINED:
        colours = colouring.Colours(key.title, key.colours(*shown), key.names())
    else:
        colours = colouring.Colours.plain(len(scores))
    return _plot_bars(study, shown.titles(study), scores, np.lexsort((-scores, overall.groups[shown.indices])), colours)


def _plot_units(study: Study) -> Plot:
    units, means = panel.panel_of(study).units, panel.ranked_means(study)
    order = np.array(highest(means, len(means)), np.intp)
    return _plot_bars(study, units, means, order, colouring.Colours.plain(len(units)))


def _plot_bars(study: Study, titles: list[str], scores: Floats, order: Indices, colours: colouring.Colours) -> Plot:
    labels, series = object_array(titles)[order], []
    for colour, legend in colours.names.items():
        if len(bars := np.flatnonzero(colours.codes[order] == colour)):
            series.append(
                Series("bars", scores[order][bars], bars.astype(float), legend, labels[bars].tolist(), colour)
            )
    return Plot(
        Axis(str(naming.composite_title(study))), Axis(categories=labels.tolist()), series, legend=colours.title
    )


def _plot_histogram(study: Study) -> Plot:
    scores = composite_of(study).scores
    scores = scores[np.isfinite(scores)]
    counts, edges = np.histogram(scores, int(np.clip(2 * len(scores) ** (1 / 3), MIN_BINS, MAX_BINS)))
    lows, highs = edges[:-1], edges[1:]
    ranges = [translate("legend.range", low=low, high=high) for low, high in zip(lows, highs, strict=True)]
    bins = Series("columns", (lows + highs) / 2, counts.astype(float), labels=ranges, width=edges[1] - edges[0])
    return Plot(Axis(str(naming.composite_title(study))), Axis(translate("axis.count"), style="count"), [bins])


# Text


@ANALYSIS.section("ranking")
def write_ranking(study: Study, profile: ReportProfile) -> SectionContent:
    say = phrase_builder(study)
    weights = [] if study.has_new_rows else [*_describe_weights(study), *_describe_direction(study)]
    if _is_one_component(study):
        yield Text(say("composite.of-one"), *weights)
    else:
        yield Text(say("composite.formula"))
        yield _formula(study)
        if weights:
            yield Text(*weights)
    if weights and profile.tabulates_indicators:
        yield weights_table(study)
    if has_scores(study) and not is_panel(study):  # a panel's units are ranked in its own section
        yield from _write_ranks(study, profile)


def _formula(study: Study) -> Formula:
    model, left, symbols = study.model, name("", phrase("symbol.composite")), components.score_symbols(study)
    if model.options.composite != "normalized" or not 1 < model.n_components <= MAX_FRACTION_TERMS:
        return linear(left, model.composite_weights, symbols)
    terms: list[Math] = []
    for share, symbol in zip(model.shares, symbols, strict=True):
        terms += ["+", Unitless(share), factor(symbol)]
    return Formula((math("# = #", left, Node("frac", (row(*terms[1:]), Unitless(model.shares.sum())))),))


def _describe_weights(study: Study) -> Iterator[Message]:
    say, names, weights = phrase_builder(study), naming.unnegated_mentions(study), composite.weights(study)
    heaviest = heaviest_indicators(study)
    if len(heaviest) == len(names) or len(heaviest) > MAX_NAMED:
        yield say("composite.weights-table", table="weights")
        return
    cited = [phrase("cited", name=names[index], value=f"{weights[index]:.1%}") for index in heaviest]
    yield say("composite.heaviest", table="weights", names=cited)


def _describe_direction(study: Study) -> Iterator[Message]:
    """Speak of the values as the sheet has them, so that an indicator where less is better is not turned round."""
    say, negative = phrase_builder(study), composite.negative_indicators(study).tolist()
    if not negative and study.model.options.diff:
        yield say("composite.none-negative")
    elif not negative:
        yield say("composite.better-raises" if _has_directions(study) else "composite.higher-raises")
    elif len(negative) > MAX_NAMED:
        yield say("composite.many-negative", count=len(negative), total=study.model.n_features)
    else:
        indicators = study.model.preparation.indicators
        names, sheet_names = naming.mentions(study), naming.unprepared(study, brief=True)
        if plain := [names[index] for index in negative if not indicators[index].turned]:
            yield say("composite.higher-lowers", names=plain, count=len(plain))
        if turned := [sheet_names[index] for index in negative if indicators[index].turned]:
            yield say("composite.better-lowers", names=turned, count=len(turned))


def _write_ranks(study: Study, profile: ReportProfile) -> SectionContent:
    say, name_rows = phrase_builder(study), partial(row_mentions, study)
    ranking = standings.find_standings(study, composite_of(study).scores)
    sentences = [
        *standings.describe_ends(study, ranking, name_rows, say("ranking.measure")),
        *_describe_counts(study, ranking),
    ]
    if profile.lists_rows or study.n_rows <= MAX_RANKED_UNNAMED_ROWS:
        intervals = say("ranking.intervals", table="results") if composite.rank_intervals(study) else ""
        yield Text(_introduce_table(study), *sentences, intervals)
        yield results_table(study)
    else:
        yield Text(say("ranking.spread", figure="ranking"), *sentences)
        yield ranking_chart(study)
    yield from standings.write_checks(study, ranking)
    if ranking.total < 2:
        return
    caveats = standings.describe_caveats(study, ranking, name_rows, composite.filled_rows(study))
    yield Summary(*_describe_answer(study, ranking), *caveats)
    yield Conclusion(*_describe_parts(study, ranking), *standings.describe_firmness(study, ranking, name_rows))


def _introduce_table(study: Study) -> Message:
    say = phrase_builder(study)
    if study.has("rank_within"):
        return say("ranking.table-within", table="results", column=naming.column_title(study, "rank_within"))
    return say("ranking.table", table="results")


def _describe_counts(study: Study, ranking: Standings) -> Iterator[Message]:
    say, (above, filled) = phrase_builder(study), count_rows(study)
    # With weights, zero is not the mean of the scores that the table lists.
    if ranking.total > 1 and study.has_fitted_rows and "weights" not in study.model.schema.side:
        yield say("ranking.above-mean", count=above, total=ranking.total)
    if filled:
        yield say("ranking.filled", count=filled)


def _describe_answer(study: Study, ranking: Standings) -> Iterator[Message]:
    say = phrase_builder(study)
    measure = say("ranking.measure-overall" if study.has("rank_within") else "ranking.measure")
    yield standings.describe_leaders(study, ranking, partial(row_mentions, study), measure)
    if study.has("rank_within"):
        yield from _describe_group_leaders(study)
        return
    intervals = composite.rank_intervals(study)
    if intervals and len(ranking.first) == 1 and (worst := int(intervals[1][ranking.first[0]])) > 1:
        best = int(intervals[0][ranking.first[0]])
        yield say("ranking.leader-interval", name=row_mentions(study, ranking.first)[0], best=best, worst=worst)


def _describe_group_leaders(study: Study) -> Iterator[Message]:
    leaders, titles, groups = group_leaders(study), _group_titles(study), composite_of(study).groups
    if len(leaders) <= MAX_GROUP_LEADERS:
        pairs = zip(row_mentions(study, leaders), leaders, strict=True)
        cited = [phrase("cited", name=label, value=titles[groups[index]] or "–") for label, index in pairs]
        yield phrase("ranking.group-leaders", column=naming.column_title(study, "rank_within"), names=cited)
        if doubtful := doubtful_group_leaders(study):
            yield phrase("ranking.doubtful-leaders", names=row_mentions(study, doubtful), count=len(doubtful))


def _describe_parts(study: Study, ranking: Standings) -> Iterator[Message]:
    names = naming.unnegated_mentions(study)
    for end, sign, key in ((ranking.first, 1, "ranking.raised-by"), (ranking.last, -1, "ranking.lowered-by")):
        parts = largest_parts(study, end[0], sign)
        if len(end) == 1 and 0 < len(parts.indicators) <= MAX_NAMED:
            causes = [
                phrase("ranking.high" if parts.is_high[index] else "ranking.low", name=names[index])
                for index in parts.indicators
            ]
            yield phrase(key, name=row_mentions(study, end)[0], names=causes)


add_phrases(
    {
        "symbol.composite": ("Composite", "F"),
        "composite.formula": (
            "The weighted sum of the components gives the {composite}:",
            "将各主成分得分加权求和，得{composite}",
        ),
        "composite.of-one": (
            "As only one component is kept, its score is the {composite}.",
            "只提取了一个主成分，故以其得分作为{composite}。",
        ),
        "composite.heaviest": (
            "Written out in the {indicators}{table:aside}, it gives most weight to {names:and}.",
            "将其展开为各{indicators}的线性组合{table:aside}，权重最大的是{names:and}。",
        ),
        "composite.weights-table": (
            "{table} writes it out in the {indicators}.",
            "将其展开为各{indicators}的线性组合，系数见{table}。",
        ),
        "composite.higher-raises": (
            "No coefficient is negative, so a higher score means larger values overall.",
            "各系数均不为负，故得分越高，各{indicators}的取值总体越大。",
        ),
        "composite.none-negative": ("No coefficient is negative.", "各系数均不为负。"),
        "composite.better-raises": (
            "No coefficient is negative, so a higher score means better values overall.",
            "各系数均不为负，故得分越高，各{indicators}的表现总体越好。",
        ),
        "composite.higher-lowers": (
            "The {count:~coefficient|coefficients} of {names:and} {count:~is|are} negative, so a higher value there lowers the score.",
            "{names:and}的系数为负，其值越大，得分越低。",
        ),
        "composite.better-lowers": (
            "For {names:and}, a better value lowers the score instead of raising it.",
            "{names:and}在正向化后系数为负，其值越优，得分反而越低。",
        ),
        "composite.many-negative": (
            "Of the {total:,} coefficients, {count:,} are negative.",
            "{total} 个系数中有 {count} 个为负。",
        ),
        "ranking.table": (
            "{table} gives the scores and the ranks of the {rows}.",
            "各{rows}的得分与排名见{table}。",
        ),
        "ranking.table-within": (
            "{table} ranks the {rows} by their {composite} within each {column}.",
            "各{rows}的得分见{table}，名次在同一{column}内按{composite}排定。",
        ),
        "ranking.spread": ("{figure} shows how the {composite} is spread.", "{composite}的分布见{figure}。"),
        "ranking.above-mean": (
            "Zero is the mean, and {count:,} of the {total:,} {rows} {count:~scores|score} above it.",
            "{total} {counter}{rows}中有 {count} 个得分大于零，即高于平均水平。",
        ),
        "ranking.filled": (
            "Gaps were filled for {count:,} of the {rows}, so {count:~that rank rests|those ranks rest} in part on estimates.",
            "有 {count} {counter}{rows}的部分数值经过填补，其名次部分依据估计值。",
        ),
        "ranking.intervals": (
            "{table} also gives the best and the worst rank of each over the middle 95% of resamples.",
            "{table}同时给出了各名次在重抽样中的 95% 区间。",
        ),
        "ranking.leader-interval": (
            "Over the middle 95% of resamples, the rank of {name} runs from {best} to {worst}.",
            "在重抽样中，{name}名次的 95% 区间为第 {best} 至第 {worst} 名。",
        ),
        "ranking.group-leaders": (
            "Within each {column}, first place goes to {names:and}.",
            "按{column}分别排名，居首的是{names:and}。",
        ),
        "ranking.doubtful-leaders": (
            "Under at least one other weighting, {names:and} {count:~loses that place|lose those places}.",
            "其中{names:and}在至少一种其他赋权方法下不再居首。",
        ),
        "ranking.measure": ("{composite}", "{composite}"),
        "ranking.measure-overall": ("{composite} over all the groups", "{composite}在不分组时"),
        "ranking.raised-by": (
            "The score of {name} gains most from {names:and}.",
            "{name}的得分中，加分最多的因素是{names:and}。",
        ),
        "ranking.lowered-by": (
            "The score of {name} loses most to {names:and}.",
            "{name}的得分中，减分最多的因素是{names:and}。",
        ),
        "ranking.high": ("above-average {name}", "{name}高于平均"),
        "ranking.low": ("below-average {name}", "{name}低于平均"),
        "table.results": ("Scores, composite and rank", "主成分得分、综合得分与排名"),
        "table.ranking": ("Composite scores and ranks", "综合得分与排名"),
        "table.weights": ("Weights of the indicators", "指标权重"),
        "note.weights": (
            "A weight is the size of a coefficient as a share of all their sizes.",
            "权重为系数的绝对值占各系数绝对值之和的比例。",
        ),
        "note.convention": (
            "The composite is of scores {scores}, each weighted by {weights}.",
            "各主成分得分的{scores}，权数为{weights}。",
        ),
        "ranking.unit-scores": ("of variance 1", "方差为 1"),
        "ranking.plain-scores": ("whose variance is the eigenvalue", "方差等于特征值"),
        "ranking.by-share": ("its share of the variance", "方差贡献率"),
        "ranking.by-kept-share": ("its share of the variance that is kept", "方差贡献率占累计贡献率的比重"),
        "column.filled": ("Gaps filled", "含填补值"),
        "column.index": ("Index (0–100)", "百分制得分"),
        "column.rank_unit": ("Rank (unit scores)", "排名（单位方差）"),
        "column.rank_root_lambda": ("Rank (√λ scores)", "排名（乘 √λ）"),
        "column.rank_low": ("Best rank (95%)", "最好名次（95%）"),
        "column.rank_high": ("Worst rank (95%)", "最差名次（95%）"),
        "column.weight": ("Weight", "权重"),
        "figure.ranking": ("The {rows} in order of their {composite}", "各{rows}的{composite}排名"),
        "figure.mean-ranking": ("The {units} in order of their mean {composite}", "各{units}的平均{composite}排名"),
        "figure.histogram": ("Distribution of the {composite}", "{composite}的分布"),
        "drawn.ranking": (
            "The {composite} is a weighted sum of the component scores, and 0 is the mean of the model's data.",
            "{composite}为各主成分得分的加权和，0 为建模数据的平均水平。",
        ),
        "drawn.ranked-within": ("The {rows} are ranked within each {column}.", "各{rows}在同一{column}内排序。"),
        "drawn.histogram": (
            "Each bar counts the {rows} whose {composite} lies in its range.",
            "条形高度为{composite}落在该区间内的{rows}个数。",
        ),
        "axis.count": ("Count", "频数"),
        "legend.range": ("{low:z.3g} to {high:z.3g}", "{low:z.3g}～{high:z.3g}"),
    }
)
