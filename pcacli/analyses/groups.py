"""Whether groups of rows differ, on which components, and through which indicators."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from pcacli.analyses import arrows, groups, score_plots
from pcacli.analyses.common import naming
from pcacli.analyses.common.analysis import (
    NEEDS_FITTED_ROWS,
    NEEDS_GROUPS,
    NEEDS_ROWS,
    Analysis,
    Conclusion,
    ReportProfile,
    SectionContent,
    Summary,
    Unavailable,
    if_available,
    requires,
)
from pcacli.analyses.common.rows import has_scores, is_panel
from pcacli.analyses.common.tables import (
    column,
    component_columns,
    id_and_title_columns,
    matrix_columns,
    object_array,
    simple_table,
)
from pcacli.analyses.common.wording import (
    SIGNIFICANT,
    format_fixed,
    format_p,
    how_many,
    join_with_but,
    list_names,
    phrase_builder,
)
from pcacli.analyses.plotting import colouring, outlines, planes, sampling
from pcacli.analyses.plotting.captions import NO_ROWS, make_chart
from pcacli.analyses.plotting.planes import Pair, plane
from pcacli.analyses.score_plots import biplot_chart, scores_chart
from pcacli.arrays import Floats, Indices, Mask
from pcacli.blocks import Chart, Column, Table, Text
from pcacli.i18n import Message, add_phrases, phrase
from pcacli.model.model import FIRST_COMPONENTS
from pcacli.model.rows import Rows
from pcacli.model.study import Study, cached
from pcacli.stats import anova
from pcacli.stats.anova import PERMUTATIONS
from pcacli.stats.grouping import added, numbered, overlaps, sums_by

ANALYSIS = Analysis()


class Groups(NamedTuple):
    """The groups in order of first appearance. One may be named "", for the rows that have none."""

    names: list[str]
    sizes: Floats
    weights: Floats
    means: Floats  # of Z, a row a group

    @property
    def named(self) -> Mask:
        return np.array([bool(name) for name in self.names])


class Tests(NamedTuple):
    """Analyses of variance by group."""

    components: anova.Anova  # of each of the first components, kept or not
    whole: anova.Anova  # PERMANOVA, of Z


class Separation(NamedTuple):
    """A component that is not drawn by default, on which the groups differ most."""

    plane: tuple[int, int]  # it and the next best, counted from 0
    place: int
    p: float  # allowing for the search
    searched: int


def _labels(study: Study, rows: Rows, known: dict[str, int]) -> Indices:
    return numbered(rows.chunk.side[str(study.group)][rows.whole], known)


@cached
def groups_of(study: Study) -> Groups:
    known: dict[str, int] = {}
    sums = np.zeros((0, study.model.width + 2))
    for rows in study.rows():
        weights = np.ones(len(rows.chunk)) if rows.weights is None else rows.weights
        terms = np.c_[rows.z * weights[:, None], weights, np.ones(len(weights))][rows.whole]
        sums = added(sums, sums_by(_labels(study, rows, known), terms, len(known)))
    return Groups(list(known), sums[:, -1], sums[:, -2], sums[:, :-2] / sums[:, -2:-1])


def group_column(study: Study) -> Column:
    return Column("group", naming.column_title(study, str(study.group)), "text")


@ANALYSIS.table("groups", NEEDS_ROWS, NEEDS_GROUPS)
def groups_table(study: Study) -> Table:
    found = groups_of(study)
    means = matrix_columns(component_columns(study), found.means @ study.model.coefficients)
    shown = [name or phrase("no-group") for name in found.names]
    names = id_and_title_columns("column.group", found.names, shown, group_column(study).title)
    return simple_table("table.groups", *names, (column("column.size", "count"), found.sizes), *means)


def _can_be_compared(study: Study) -> bool:
    sizes = groups_of(study).sizes[groups_of(study).named]
    return 2 <= len(sizes) < sizes.sum()


@cached
def tests_of(study: Study) -> Tests:
    """Over the rows that have a group."""
    model, found = study.model, groups_of(study)
    coefficients = (
        model.leading(max(model.kept, min(model.drawable, FIRST_COMPONENTS))).coefficients * model.scale[:, None]
    )
    sizes, means = found.sizes[found.named], found.means[found.named]
    centre = sizes @ means / sizes.sum()
    is_small = sizes.sum() * min(model.width, sizes.sum()) <= anova.MOST_PERMUTED_CELLS
    known, held = dict(zip(found.names, range(len(found.names)), strict=True)), []
    totals, whole_total = np.zeros(coefficients.shape[1]), 0.0
    for rows in study.rows():
        labels = _labels(study, rows, known)
        z = rows.z[found.named[labels]] - centre
        totals += np.sum((z @ coefficients) ** 2, axis=0)
        whole_total += float(np.einsum("ij,ij->", z, z))
        if is_small:
            held.append(z)
    between = sizes @ ((means - centre) @ coefficients) ** 2
    whole_between = float(sizes @ np.sum((means - centre) ** 2, axis=1))
    seed, counts = model.options.seed, sizes.astype(np.intp)
    if is_small:
        shuffled = anova.permuted(np.vstack(held), counts, seed)
    else:
        shuffled = whole_total / (sizes.sum() - 1) * anova.limiting(model.contributions, len(sizes), seed)
    return Tests(anova.one_way(between, totals, counts), anova.permanova(whole_between, whole_total, counts, shuffled))


@ANALYSIS.table(
    "group-tests",
    NEEDS_FITTED_ROWS,
    NEEDS_GROUPS,
    requires("test-takes-no-weights", lambda study: not study.model.options.weights),
    requires("groups-cannot-be-compared", _can_be_compared),
)
def group_tests_table(study: Study) -> Table:
    model, (components, whole) = study.model, tests_of(study)
    titles = [*(naming.component_title(study, place) for place in range(model.kept)), phrase("all-indicators")]
    figures = [
        (column("column." + key, style), np.r_[getattr(components, key)[: model.kept], getattr(whole, key)])
        for key, style in zip(("r2", "f", "p"), object_array(["number", "number", "p"]), strict=True)
    ]
    return simple_table(
        "table.group-tests",
        *id_and_title_columns("column.component", [*model.components, "all"], titles),
        *figures,
        note=phrase("note.group-tests"),
    )


def are_tested(study: Study) -> bool:
    return not ANALYSIS.tables["group-tests"].obstacle(study)


@cached
def separation(study: Study) -> Separation | None:
    """Where the groups separate best, if that is beyond the first plane and beyond chance."""
    if not are_tested(study):
        return None
    found = tests_of(study).components
    order = np.argsort(-np.nan_to_num(found.r2[:FIRST_COMPONENTS]), kind="stable").tolist()
    p = min(1.0, float(found.p[order[0]]) * len(order))  # Bonferroni's
    if order[0] < 2 or p >= SIGNIFICANT:
        return None
    return Separation((min(order[:2]), max(order[:2])), order[0], p, len(order))


def contrasts(study: Study) -> Floats:
    """For each named group, its mean Z less that of all the others."""
    found = groups_of(study)
    weights, means = found.weights[found.named], found.means[found.named]
    return np.asarray((means - weights @ means / weights.sum()) / (1 - weights / weights.sum())[:, None])


@ANALYSIS.figure("separation")
def separation_chart(study: Study) -> Chart | Unavailable:
    if not study.dataset:
        return NO_ROWS
    if not study.group:
        return Unavailable(phrase("lacks.option", option="--group"))
    found, usual = separation(study), planes.chosen(study)
    if not found or (usual and set(found.plane) == set(usual.places)):
        return Unavailable(phrase("lacks.separation"))
    pair = Pair(study, *found.plane)
    title = phrase_builder(study)("figure.separation", **pair.symbols)
    return make_chart(
        "separation", title, partial(score_plots.score_plot, study, pair), partial(score_plots.score_note, study)
    )


NOTABLE_DIFFERENCE = 0.5  # standard deviations between a group and the others
WELL_APART = 0.9  # of each group's points, that are nearest to its own centre
_MOST_DISCUSSED = 3  # components


@ANALYSIS.section("groups")
def write_groups(study: Study, profile: ReportProfile) -> SectionContent:
    if not (study.group and has_scores(study)):
        return
    say, found = phrase_builder(study), groups.groups_of(study)
    column = naming.column_title(study, study.group)
    means = say("groups.means", table="groups", count=int(found.named.sum()), column=column)
    if groups.are_tested(study):
        yield from _tested(study, column, means)
    else:
        yield Text(means, *_untested(study))
        yield groups.groups_table(study)
    if study.model.drawable > 1:
        reads_arrows = profile.has_biplot and not study.display.steps
        yield Text(_overlap(study, profile), arrows.reading(study, "biplot") if reads_arrows else "")
        yield from if_available(biplot_chart(study) if profile.main_figure == "biplot" else scores_chart(study))
    yield from _elsewhere(study)


def _names(study: Study) -> list[str]:
    return [name for name in groups.groups_of(study).names if name]


def _untested(study: Study) -> Iterator[Message]:
    found, names = groups.groups_of(study), _names(study)
    if len(names) > 1:
        first = found.means[found.named] @ study.model.coefficients[:, 0]
        ends = {"high": names[first.argmax()], "low": names[first.argmin()]}
        yield phrase_builder(study)("groups.ends", component=naming.component_mention(study, 0), **ends)
    if study.model.options.weights and study.fitted:
        yield phrase_builder(study)("groups.weighted")


def _tested(study: Study, column: str, means: Message) -> SectionContent:
    say, (each, whole), count = phrase_builder(study), groups.tests_of(study), len(_names(study))
    overall = {
        "column": column,
        "count": count,
        "share": float(whole.r2[0]),
        "f": format_fixed(whole.f[0], 1),
        "p": _p(whole.p[0]),
    }
    differ = whole.p[0] < SIGNIFICANT
    yield Text(means, say("groups.method", table="group-tests", permutations=PERMUTATIONS))
    yield groups.groups_table(study)
    yield groups.group_tests_table(study)
    kept = each.r2[: study.model.kept]
    telling = [
        place for place in np.argsort(-np.nan_to_num(kept), kind="stable").tolist() if each.p[place] < SIGNIFICANT
    ]
    sentences = [say("groups.differ" if differ else "groups.alike", **overall)]
    sentences += [
        _on_a_component(study, place, column, place == telling[0], differ) for place in telling[:_MOST_DISCUSSED]
    ]
    if is_panel(study):
        sentences.append(say("groups.repeated"))
    if not differ:
        yield Text(*sentences)
        yield Summary(say("summary.groups-alike", **overall))
        yield Conclusion(say("conclusion.groups-alike", column=column))
        return
    apart = int(np.linalg.norm(groups.contrasts(study), axis=1).argmax()) if count > 2 else 0
    details = {
        "name": _names(study)[apart],
        "other": _names(study)[1 - apart if count == 2 else apart],
        "traits": _traits(study, apart),
    }
    kind = "two" if count == 2 else "apart"
    yield Text(*sentences, say(f"groups.{kind}", **details))
    yield Summary(say(f"summary.groups-{kind}", **overall, **details))
    leading = int(np.abs(groups.contrasts(study)[apart] * study.model.scale / study.model.sd).argmax())
    yield Conclusion(say(f"conclusion.groups-{kind}", **overall, by=naming.mentions(study)[leading], **details))


def _p(p: float) -> str:
    """A permutation test's p has no smaller value than its last."""
    return f"p\u00a0=\u00a0{p:.3f}"


def _on_a_component(study: Study, place: int, column: str, is_best: bool, differ: bool) -> Message:
    each, names = groups.tests_of(study).components, _names(study)
    gaps = groups.contrasts(study) @ study.model.coefficients[:, place]
    apart = int(np.abs(gaps).argmax()) if len(names) > 2 else int(gaps.argmax())
    test = phrase(
        "f-test",
        one=each.freedom[0],
        other=each.freedom[1],
        f=format_fixed(each.f[place], 1),
        p=format_p(each.p[place]),
    )
    key = "groups.next"
    if is_best:
        key = "groups.best" if differ else "groups.only"
    way = phrase("groups.above" if gaps[apart] > 0 else "groups.below", name=names[apart])
    if len(names) == 2:
        way = phrase("groups.above-the-other", name=names[apart], other=names[1 - apart])
    component = naming.component_mention(study, place)
    return phrase_builder(study)(
        key, component=component, column=column, share=float(each.r2[place]), test=test, way=way
    )


def _traits(study: Study, group: int) -> Message:
    model, names = study.model, naming.mentions(study)
    gaps = groups.contrasts(study)[group] * model.scale / model.sd
    found = groups.groups_of(study)
    means = found.means[found.named]
    is_at_an_end = np.where(gaps > 0, means.argmax(axis=0), means.argmin(axis=0)) == group
    if is_at_an_end.any():
        gaps = np.where(is_at_an_end, gaps, 0)  # or one of the other groups would belie the sentence
    order = np.argsort(-np.abs(gaps), kind="stable")
    notable = order[: max(1, np.count_nonzero(np.abs(gaps) >= NOTABLE_DIFFERENCE))]
    sides = (("higher", notable[gaps[notable] > 0]), ("lower", notable[gaps[notable] < 0]))
    return join_with_but(
        [
            phrase_builder(study)(f"groups.{way}", names=list_names(names, places, 4))
            for way, places in sides
            if len(places)
        ]
    )


def _elsewhere(study: Study) -> SectionContent:
    if not (found := groups.separation(study)):
        return
    say, share = phrase_builder(study), float(groups.tests_of(study).components.r2[found.place])
    component = naming.component_title(study, found.place)
    key = "groups.elsewhere" if found.place >= study.model.kept else "groups.off-the-map"
    details = {"component": component, "share": share, "p": format_p(found.p), "searched": found.searched}
    yield Text(say(key, **details), say("groups.plane", figure="separation"))
    yield from if_available(separation_chart(study))
    if found.place >= study.model.kept:
        yield Summary(say("summary.elsewhere", **details))
        yield Conclusion(say("conclusion.elsewhere", **details))


def _overlap(study: Study, profile: ReportProfile) -> Message:
    """Which groups keep to themselves among the points that the map draws."""
    say, kind, known = phrase_builder(study), profile.main_figure, dict[str, int]()
    rows = sampling.scored(study, flagged_first=study.new).rows
    texts = rows.chunk.side[str(study.group)]
    labels = numbered(texts[texts != ""], known)
    if not (1 < len(known) <= colouring.MOST_CLASSES and np.bincount(labels).min() >= outlines.FEWEST_ROWS["data"]):
        return say("groups.map", figure=kind)
    points = rows.along(Pair(study, *plane(study)).coefficients)[texts != ""]
    is_clear, nearest_to_their_own = overlaps(labels, points)
    clear = np.flatnonzero(is_clear)
    key = f"groups.{how_many(len(clear), len(known))}-clear"
    if not is_clear.all() and nearest_to_their_own[~is_clear].min() >= WELL_APART:
        key = "groups.well-apart"
    return say(key, figure=kind, names=list_names(list(known), clear))


add_phrases(
    {
        "lacks.separation": (
            "groups that differ most, and beyond chance, outside the plane that `scores` draws. These do not",
            "各组在 scores 图所绘平面之外有最大且显著的差异，而这份数据没有",
        ),
        "test-takes-no-weights": (
            "The table {table} cannot take --weights, since its tests assume rows that count alike.",
            "表 {table} 的检验要求各样品等权，不能与 --weights 同用。",
        ),
        "groups-cannot-be-compared": (
            "The table {table} needs two or more groups, of which at least one has several rows. Check --group.",
            "表 {table} 需要至少两个组，且至少有一组包含多个样品。请检查 --group。",
        ),
        "no-group": ("(none)", "（空）"),
        "all-indicators": ("All indicators", "全部指标"),
        "groups.means": (
            "{table} gives the mean scores of the {count:words} groups defined by {column}.",
            "按{column}分为{count:words}组，各组的平均得分见{table}。",
        ),
        "groups.method": (
            "Each component was tested by one-way analysis of variance, and all the {indicators} together by PERMANOVA, on the Euclidean distances between the scaled {rows} with {permutations} permutations{table:aside}.",
            "对各主成分作单因素方差分析，并对全部{indicators}作基于欧氏距离的置换多元方差分析（PERMANOVA，置换 {permutations} 次）{table:aside}。",
        ),
        "groups.differ": (
            "The groups differ: {column} accounts for {share:.1%} of all the variation (pseudo-F\u00a0=\u00a0{f}, {p}).",
            "各组之间存在显著差异，{column}解释了总变异的 {share:.1%}（伪 F\u00a0=\u00a0{f}，{p}）。",
        ),
        "groups.alike": (
            "Taken over all the {indicators}, the groups do not differ significantly: {column} accounts for {share:.1%} of the variation (pseudo-F\u00a0=\u00a0{f}, {p}).",
            "就全部{indicators}而言，各组之间没有显著差异，{column}只解释了总变异的 {share:.1%}（伪 F\u00a0=\u00a0{f}，{p}）。",
        ),
        "groups.best": (
            "They differ most on {component}, where {column} accounts for {share:.1%} of the variance ({test}) and {way}.",
            "在保留的主成分中，差异以{component}最为明显，{column}解释了其方差的 {share:.1%}（{test}），其中{way}。",
        ),
        "groups.only": (
            "There is some difference along {component}, where {column} accounts for {share:.1%} of the variance ({test}) and {way}.",
            "{component}上有一定差异，{column}解释了其方差的 {share:.1%}（{test}），其中{way}。",
        ),
        "groups.next": (
            "On {component}, the share is {share:.1%} ({test}), and {way}.",
            "在{component}上这一比例为 {share:.1%}（{test}），其中{way}。",
        ),
        "groups.above": ("{name} has the highest mean", "{name}的平均得分最高"),
        "groups.below": ("{name} has the lowest mean", "{name}的平均得分最低"),
        "groups.above-the-other": ("{name} scores above {other}", "{name}高于{other}"),
        "groups.repeated": (
            "These tests treat each {unit}'s periods as independent, so their p-values are too small.",
            "上述检验把同一{unit}的各期视为相互独立，p 值因而偏小。",
        ),
        "groups.apart": (
            "{name} lies furthest from the others: it is {traits}.",
            "{name}与其余各组相距最远：{traits}。",
        ),
        "groups.two": ("Compared with {other}, {name} is {traits}.", "与{other}相比，{name}的{traits}。"),
        "groups.higher": ("higher in {names:and}", "{names:and}较高"),
        "groups.lower": ("lower in {names:and}", "{names:and}较低"),
        "groups.map": ("{figure} places the groups on the components.", "各组在主成分平面上的分布见{figure}。"),
        "groups.all-clear": ("{figure} shows the groups clearly apart.", "由{figure}可见，各组界限分明。"),
        "groups.well-apart": (
            "{figure} shows the groups well separated, with little overlap.",
            "由{figure}可见，各组基本分开，只有少量重叠。",
        ),
        "groups.some-clear": (
            "{figure} shows {names:and} clear of the other groups, which partly overlap.",
            "由{figure}可见，{names:and}与其他组界限分明，其余各组则有所重叠。",
        ),
        "groups.none-clear": ("{figure} shows that the groups overlap.", "由{figure}可见，各组的分布有所重叠。"),
        "groups.ends": (
            "On {component}, {high} has the highest mean and {low} the lowest.",
            "{component}的平均得分以{high}最高，{low}最低。",
        ),
        "groups.weighted": (
            "The means are weighted, and the usual tests do not hold for weighted {rows}, so none is given.",
            "上述均值为加权均值；常用的检验不适用于加权数据，故未作检验。",
        ),
        "groups.elsewhere": (
            "The groups separate best on {component}, which is not among those kept: there they account for {share:.1%} of the variance ({p}, allowing for the search over {searched:words} components).",
            "各组在未保留的{component}上分得最开，组间差异占其方差的 {share:.1%}（{p}，已按所考察的{searched:words}个主成分作校正）。",
        ),
        "groups.off-the-map": (
            "The groups separate best on {component}, outside the first plane ({p}, allowing for the search over {searched:words} components).",
            "各组在{component}上分得最开（{p}，已按所考察的{searched:words}个主成分作校正），而它不在前两个主成分的平面内。",
        ),
        "groups.plane": (
            "{figure} draws the plane in which they are furthest apart.",
            "{figure}绘出了各组区分最明显的平面。",
        ),
        "summary.groups-apart": (
            "The {count:words} groups defined by {column} differ (R²\u00a0=\u00a0{share:.2f}, {p}), and {name} stands furthest apart.",
            "按{column}划分的{count:words}组差异显著（R²\u00a0=\u00a0{share:.2f}，{p}），以{name}最为特殊。",
        ),
        "summary.groups-two": (
            "{name} and {other} differ (R²\u00a0=\u00a0{share:.2f}, {p}).",
            "{name}与{other}两组差异显著（R²\u00a0=\u00a0{share:.2f}，{p}）。",
        ),
        "summary.groups-alike": (
            "Overall, the groups defined by {column} do not differ significantly ({p}).",
            "总体上，按{column}划分的各组没有显著差异（{p}）。",
        ),
        "summary.elsewhere": (
            "The groups separate best on {component}, beyond the kept components.",
            "各组在未保留的{component}上区分最明显。",
        ),
        "table.groups": ("Mean scores of each group", "各组的平均得分"),
        "column.group": ("Group", "组别"),
        "table.group-tests": ("Tests of the differences between groups", "组间差异的检验"),
        "note.group-tests": (
            "R² is the share of the variance that lies between the groups. The last row is PERMANOVA.",
            "R² 为组间差异占总方差的比例；末行为置换多元方差分析。",
        ),
        "figure.separation": (
            "Scores on {first} and {second}, where the groups separate best",
            "组间差异最明显的{first}、{second}得分图",
        ),
        "conclusion.groups-apart": (
            "Differences in {column} account for {share:.0%} of the total variance. The most distinct group is {name}, chiefly in {by}.",
            "{column}解释了总变异的 {share:.0%}，其中{name}最容易区分，最能体现其特点的是{by}。",
        ),
        "conclusion.groups-two": (
            "Differences in {column} account for {share:.0%} of the total variance, and {name} differs from {other} chiefly in {by}.",
            "{column}解释了总变异的 {share:.0%}，最能区分{name}与{other}的是{by}。",
        ),
        "conclusion.groups-alike": (
            "The data give no evidence that the bulk of the variation goes with {column}.",
            "没有证据表明数据的主要差异与{column}有关。",
        ),
        "conclusion.elsewhere": (
            "The clearest difference between the groups lies along {component}, so a plot of the first two components alone would miss it.",
            "组间最明显的差异体现在{component}上，只看前两个主成分会忽略它。",
        ),
    }
)
