"""Whether groups of rows differ, on which components, and in which indicator most."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from string import ascii_letters
from typing import NamedTuple

import numpy as np

from pcacli.analyses import score_plots
from pcacli.analyses.common import naming
from pcacli.analyses.common.analysis import (
    NEEDS_FITTED_ROWS,
    NEEDS_GROUPS,
    NEEDS_ROWS,
    NO_ROWS,
    Analysis,
    Conclusion,
    ReportProfile,
    SectionContent,
    Summary,
    Unavailable,
    make_chart,
    requires,
)
from pcacli.analyses.common.rows import has_scores, is_panel
from pcacli.analyses.common.sheet_means import explain_sheet_means, sheet_means, sheet_titles
from pcacli.analyses.common.tables import (
    FilledColumn,
    column,
    component_columns,
    id_and_title_columns,
    matrix_columns,
    object_array,
    simple_table,
)
from pcacli.analyses.common.wording import SIGNIFICANT, describe_f_test, format_apart, meaningful_f, phrase_builder
from pcacli.analyses.plotting.axes import Pair, chosen_components
from pcacli.arrays import Floats, Indices, ratio
from pcacli.blocks import Chart, Column, Table, Text
from pcacli.detect.schema import Kind
from pcacli.i18n import Message, add_phrases, phrase
from pcacli.model.model import N_LEADING_COMPONENTS
from pcacli.model.scored_rows import Rows
from pcacli.model.study import Study, cached
from pcacli.stats import anova
from pcacli.stats.clustering import nearest
from pcacli.stats.grouping import add_group_sums, factorize, sums_by

ANALYSIS = Analysis()

MAX_PAIRED_GROUPS = 100
MAX_LETTERED_GROUPS = 20


class Groups(NamedTuple):
    """The groups in order of first appearance. The rows that have none form a group named ""."""

    names: list[str]
    sizes: Indices
    means: Floats  # of Z, with a row for each group

    def named(self) -> "Groups":
        keep = [index for index, name in enumerate(self.names) if name]
        return Groups([self.names[index] for index in keep], self.sizes[keep], self.means[keep])


class GroupTests(NamedTuple):
    """Analyses of variance over the rows that have a group."""

    components: anova.Anova  # of each of the first components, kept or not
    within: Floats  # each of those components' variance within the groups
    overall: anova.Anova  # PERMANOVA of Z
    smallest_p: float  # that PERMANOVA can give with groups of these sizes


class Pairs(NamedTuple):
    """Tukey's test, with a row for each pair of named groups and a column for each kept component."""

    first: Indices
    second: Indices
    difference: Floats  # the second's mean score less the first's
    p: Floats


class Difference(NamedTuple):
    """Where the groups differ most, among the indicators or among the kept components."""

    column: int
    r2: float  # the share of that column's variance that lies between the groups
    lowest: int  # of the named groups
    highest: int
    low: float
    high: float


@cached
def find_groups(study: Study) -> Groups:
    known: dict[str, int] = {}
    sums = np.zeros((0, study.model.n_features + 2))
    for rows in study.rows():
        weights = np.ones(len(rows.chunk)) if rows.weights is None else rows.weights
        terms = np.c_[rows.z * weights[:, None], weights, np.ones(len(weights))][rows.is_complete]
        labels = factorize(rows.chunk.side[str(study.group)][rows.is_complete], known)
        sums = add_group_sums(sums, sums_by(labels, terms, len(known)))
    return Groups(list(known), sums[:, -1].astype(np.intp), sums[:, :-2] / sums[:, -2:-1])


def _group_labels(study: Study, rows: Rows) -> Indices:
    """Return each fitted row's index among the named groups, or −1 if it has no group."""
    indices = {name: index for index, name in enumerate(["", *find_groups(study).named().names])}
    return factorize(rows.chunk.side[str(study.group)], indices) - 1


def mean_scores(study: Study, groups: Groups) -> Floats:
    return groups.means @ study.model.coefficients


@cached
def compare_groups(study: Study) -> GroupTests:
    model, (_, sizes, means) = study.model, find_groups(study).named()
    n_components = max(model.n_components, min(model.n_plottable, N_LEADING_COMPONENTS))
    coefficients = model.leading(n_components).coefficients * model.scale[:, None]
    n_samples = int(sizes.sum())
    centre = sizes @ means / n_samples
    can_permute = n_samples * min(model.n_features, n_samples) <= anova.MAX_PERMUTED_CELLS

    totals, overall_total, chunks = np.zeros(n_components), 0.0, []
    for rows in study.rows():
        z = rows.z[_group_labels(study, rows) >= 0] - centre
        totals += np.sum((z @ coefficients) ** 2, axis=0)
        overall_total += float(np.einsum("ij,ij->", z, z))
        if can_permute:
            chunks.append(z)
    between = sizes @ ((means - centre) @ coefficients) ** 2
    overall_between = float(sizes @ np.sum((means - centre) ** 2, axis=1))

    if can_permute:
        by_chance = anova.permuted(np.vstack(chunks), sizes, model.options.seed)
    else:
        shares = anova.limiting(model.observed.contributions, len(sizes), model.options.seed)
        by_chance = overall_total / (n_samples - 1) * shares
    return GroupTests(
        components=anova.one_way(between, totals, sizes),
        within=(totals - between).clip(0) / (n_samples - len(sizes)),
        overall=anova.permanova(overall_between, overall_total, sizes, by_chance),
        smallest_p=anova.smallest_p(sizes),
    )


@cached
def compare_pairs(study: Study) -> Pairs:
    groups, tests = find_groups(study).named(), compare_groups(study)
    first, second = np.triu_indices(len(groups.names), 1)
    scores = mean_scores(study, groups)
    difference = scores[second] - scores[first]
    variance = (
        np.outer(1 / groups.sizes[first] + 1 / groups.sizes[second], tests.within[: study.model.n_components]) / 2
    )
    q = np.where(np.abs(difference) > 0, ratio(np.abs(difference), np.sqrt(variance), np.inf), 0)
    return Pairs(first, second, difference, anova.tukey_p(q, len(groups.names), tests.components.df[1]))


def assign_letters(means: Floats, differing: list[tuple[int, int]]) -> list[str]:
    """Letter the groups so that two share a letter unless they differ. The highest mean gets `a`."""
    sets = {frozenset(range(len(means)))}
    for pair in differing:
        split = {members - {dropped} if members >= set(pair) else members for members in sets for dropped in pair}
        sets = {members for members in split if not any(members < other for other in split)}
    ordered = sorted(sets, key=lambda members: sorted((-means[group], group) for group in members))
    lettered = list(zip(ascii_letters, ordered, strict=False))
    return ["".join(letter for letter, members in lettered if group in members) for group in range(len(means))]


def tukey_letters(study: Study) -> dict[int, list[str]]:
    """Return the named groups' letters on each component where some pair differs. Two groups need none."""
    groups = find_groups(study).named()
    if not 2 < len(groups.names) <= MAX_LETTERED_GROUPS:
        return {}
    pairs, letters = compare_pairs(study), {}
    for component, means in enumerate(mean_scores(study, groups).T):
        differ = pairs.p[:, component] < SIGNIFICANT
        if differ.any():
            differing = zip(pairs.first[differ].tolist(), pairs.second[differ].tolist(), strict=True)
            letters[component] = assign_letters(means, list(differing))
    return letters


@cached
def count_nearest_own_group(study: Study) -> int:
    """Count the rows whose scores lie nearer the mean of their own group than that of any other."""
    centres = mean_scores(study, find_groups(study).named())
    return sum(int(np.sum(nearest(rows.scores, centres) == _group_labels(study, rows))) for rows in study.rows())


def separating_plane(study: Study) -> tuple[int, int] | None:
    """Return the two components on which the groups differ most, if the best is a later one and beyond chance."""
    if not are_tested(study):
        return None
    tests = compare_groups(study).components
    order = np.argsort(-np.nan_to_num(tests.r2[:N_LEADING_COMPONENTS]), kind="stable").tolist()
    corrected_p = tests.p[order[0]] * len(order)  # Bonferroni's correction allows for the search.
    return (min(order[:2]), max(order[:2])) if order[0] >= 2 and corrected_p < SIGNIFICANT else None


def largest_difference(means: Floats, r2: Floats) -> Difference:
    """Compare the columns of `means`, which has a row for each group."""
    best = int(np.nan_to_num(r2[: means.shape[1]]).argmax())
    lowest, highest = int(np.nanargmin(means[:, best])), int(np.nanargmax(means[:, best]))
    return Difference(best, float(r2[best]), lowest, highest, means[lowest, best], means[highest, best])


# Tables and figures


def _can_be_compared(study: Study) -> bool:
    sizes = find_groups(study).named().sizes
    return bool(2 <= len(sizes) < sizes.sum())


_NEEDS_TESTS = (
    NEEDS_FITTED_ROWS,
    NEEDS_GROUPS,
    requires("test-takes-no-weights", lambda study: not study.model.options.weights),
    requires("groups-cannot-be-compared", _can_be_compared),
)


def are_tested(study: Study) -> bool:
    return not ANALYSIS.tables["group-tests"].obstacle(study)


def _can_be_paired(study: Study) -> bool:
    return len(find_groups(study).named().names) <= MAX_PAIRED_GROUPS


def _group_titles(study: Study, names: list[str]) -> list[Message]:
    return [naming.group_title(study, str(study.group), name) if name else phrase("no-group") for name in names]


def _groups_table_with(study: Study, columns: list[FilledColumn], note: Message = "") -> Table:
    names, sizes, _ = find_groups(study)
    titles = id_and_title_columns(
        "column.group", names, _group_titles(study, names), naming.column_title(study, str(study.group))
    )
    return simple_table("table.groups", *titles, (column("column.size", "count"), sizes), *columns, note=note)


@ANALYSIS.table("groups", NEEDS_ROWS, NEEDS_GROUPS)
def groups_table(study: Study) -> Table:
    return _groups_table_with(study, matrix_columns(component_columns(study), mean_scores(study, find_groups(study))))


def _lettered_groups_table(study: Study, letters: dict[int, list[str]]) -> Table:
    groups, columns = find_groups(study), []
    for component, (heading, means) in enumerate(matrix_columns(component_columns(study), mean_scores(study, groups))):
        if component not in letters:
            columns.append((heading, means))
            continue
        by_name = dict(zip(groups.named().names, letters[component], strict=True))
        letter_heading = Column(f"{heading.id}_letters", phrase("column.letters"), "text", group=heading.title)
        columns.append((heading._replace(title=phrase("column.mean"), group=heading.title), means))
        columns.append((letter_heading, object_array([by_name.get(name, "") for name in groups.names])))
    return _groups_table_with(study, columns, phrase("note.letters"))


@ANALYSIS.table("group-tests", *_NEEDS_TESTS)
def group_tests_table(study: Study) -> Table:
    kept, tests = study.model.n_components, compare_groups(study)
    titles = [*(naming.component_title(study, index) for index in range(kept)), phrase("all-indicators")]
    return simple_table(
        "table.group-tests",
        *id_and_title_columns("column.component", [*study.model.components, "all"], titles),
        (column("column.r2"), np.r_[tests.components.r2[:kept], tests.overall.r2]),
        (column("column.f"), meaningful_f(np.r_[tests.components.f[:kept], tests.overall.f])),
        (column("column.p", "p"), np.r_[tests.components.p[:kept], tests.overall.p]),
        note=phrase("note.group-tests"),
    )


@ANALYSIS.table("group-pairs", *_NEEDS_TESTS, requires("too-many-pairs", _can_be_paired, most=MAX_PAIRED_GROUPS))
def group_pairs_table(study: Study) -> Table:
    model, pairs, names = study.model, compare_pairs(study), find_groups(study).named().names
    components = [index for index in range(model.n_components) for _ in pairs.first]
    first, second = ([names[index] for index in side] * model.n_components for side in (pairs.first, pairs.second))
    return simple_table(
        "table.group-pairs",
        *id_and_title_columns(
            "column.component",
            [model.components[index] for index in components],
            [naming.component_title(study, index) for index in components],
        ),
        *id_and_title_columns("column.first", first, _group_titles(study, first), phrase("groups.first")),
        *id_and_title_columns("column.second", second, _group_titles(study, second)),
        (column("column.difference"), pairs.difference.T.ravel()),
        (column("column.p", "p"), pairs.p.T.ravel()),
        note=phrase("note.group-pairs"),
    )


@ANALYSIS.figure("separation")
def separation_chart(study: Study) -> Chart | Unavailable:
    if not study.dataset:
        return NO_ROWS
    if not study.group:
        return Unavailable(phrase("lacks.option", option="--group"))
    plane = separating_plane(study)
    if not plane or set(plane) == set(chosen_components(study)):
        return Unavailable(phrase("lacks.separation"))
    pair = Pair(study, *plane)
    title = phrase("figure.separation", **pair.symbols)
    return make_chart(
        "separation", title, partial(score_plots.score_plot, study, pair), partial(score_plots.score_note, study)
    )


# Text


@ANALYSIS.section("groups")
def write_groups(study: Study, profile: ReportProfile) -> SectionContent:
    if not (study.group and has_scores(study)):
        return
    say, separation = phrase_builder(study), list[Message]()
    means = say("groups.means", table="groups", column=naming.column_title(study, study.group))
    if are_tested(study):
        yield from _write_tests(study)
        letters, table = tukey_letters(study), groups_table(study)
        yield Text(means)
        yield replace(table, layout=partial(_lettered_groups_table, study, letters)) if letters else table
        if _can_be_paired(study):
            count, total = count_nearest_own_group(study), int(find_groups(study).named().sizes.sum())
            separation.append(
                say("groups.nearest", count=count, total=total, share=count / total, kept=study.model.n_components)
            )
    else:
        yield Text(means, say("groups.weighted") if study.has_fitted_rows and study.model.options.weights else "")
        yield groups_table(study)
    yield Text(say("groups.figure", figure=profile.main_figure), *separation)
    yield score_plots.biplot_chart(study) if profile.main_figure == "biplot" else score_plots.scores_chart(study)


def _write_tests(study: Study) -> SectionContent:
    say = phrase_builder(study)
    method = say("groups.method", table="group-tests", permutations=anova.PERMUTATIONS)
    results = [*_describe_overall_test(study), *_describe_best_component(study)]
    if n_ungrouped := int(find_groups(study).sizes.sum() - find_groups(study).named().sizes.sum()):
        results.append(say("groups.ungrouped", count=n_ungrouped))
    if is_panel(study) or study.is_a(Kind.SERIES):
        results.append(say("groups.over-time"))
    if study.group == "group":
        yield Text(method)
        yield Summary(*results)
        if compare_groups(study).overall.p[0] < SIGNIFICANT:
            yield Conclusion(_describe_best_indicator(study), explain_sheet_means(study))
    else:  # A test on the sheet's own classes is one that nobody asked for.
        yield Text(method, *results)
    yield group_tests_table(study)


def _describe_overall_test(study: Study) -> Iterator[Message]:
    say, tests, sizes = phrase_builder(study), compare_groups(study), find_groups(study).named().sizes
    details = {
        "column": naming.column_title(study, str(study.group)),
        "count": len(sizes),
        "share": float(tests.overall.r2[0]),
    }
    if tests.smallest_p >= SIGNIFICANT:
        yield say("groups.too-few", total=int(sizes.sum()), smallest=int(tests.smallest_p * 1000) / 1000, **details)
        return
    f, p = tests.overall.f[0], tests.overall.p[0]
    key = "groups.significant" if p < SIGNIFICANT else "groups.not-significant"
    yield say(key, test=describe_f_test(phrase("symbol.pseudo-f"), f, p, decimals=1), **details)


def _describe_best_indicator(study: Study) -> Message:
    names = _group_titles(study, find_groups(study).named().names)
    sheet = sheet_means(study, partial(_group_labels, study), len(names))
    best = largest_difference(sheet.means, sheet.r2)
    low, high = format_apart(best.low, best.high)
    return phrase_builder(study)(
        "groups.conclusion",
        name=sheet_titles(study, brief=True)[best.column],
        share=best.r2,
        low=low,
        high=high,
        lowest=names[best.lowest],
        highest=names[best.highest],
    )


def _describe_best_component(study: Study) -> Iterator[Message]:
    tests, groups = compare_groups(study).components, find_groups(study).named()
    best, names = largest_difference(mean_scores(study, groups), tests.r2), _group_titles(study, groups.names)
    symbol = phrase("symbol.f", one=tests.df[0], other=tests.df[1])
    yield phrase(
        "groups.best-component" if study.model.n_components > 1 else "groups.only-component",
        component=naming.component_mention(study, best.column),
        share=best.r2,
        test=describe_f_test(symbol, tests.f[best.column], tests.p[best.column], decimals=1),
    )
    if tests.p[best.column] < SIGNIFICANT:
        yield phrase("groups.ends", highest=names[best.highest], lowest=names[best.lowest])


add_phrases(
    {
        "test-takes-no-weights": (
            "The table {table} cannot take --weights, since its tests assume rows that count alike.",
            "表 {table} 的检验要求各样品等权，不能与 --weights 同用。",
        ),
        "groups-cannot-be-compared": (
            "The table {table} needs two or more groups, of which at least one has several rows. Check --group.",
            "表 {table} 需要至少两个组，且至少有一组包含多个样品。请检查 --group。",
        ),
        "too-many-pairs": (
            "The table {table} compares at most {most} groups. Check --group, or choose some rows with --where.",
            "表 {table} 最多比较 {most} 个组。请检查 --group，或用 --where 选取部分样品。",
        ),
        "lacks.separation": (
            "groups that differ most, and beyond chance, outside the plane that `scores` draws. These do not",
            "各组在 scores 图所绘平面之外有最大且显著的差异，而这份数据没有",
        ),
        "no-group": ("(none)", "（空）"),
        "all-indicators": ("All indicators", "全部指标"),
        "table.groups": ("Mean scores of each group", "各组的平均得分"),
        "table.group-tests": ("Tests of the differences between groups", "组间差异的检验"),
        "table.group-pairs": ("Differences between pairs of groups", "各组的两两比较"),
        "column.letters": ("Letters", "标记"),
        "groups.first": ("First group", "前一组"),
        "column.second": ("Second group", "后一组"),
        "column.difference": ("Difference", "均值差"),
        "note.group-tests": (
            "R² is the share of the variance that lies between the groups. The last row is PERMANOVA.",
            "R² 为组间差异占总方差的比例；末行为置换多元方差分析。",
        ),
        "note.group-pairs": (
            "The difference is the second group's mean score less the first's. p is from Tukey's HSD test.",
            "均值差为后一组的平均得分减去前一组；p 值来自 Tukey HSD 检验。",
        ),
        "note.letters": (
            "Means in a column that share no letter differ at the 5% level, by Tukey's test. A component on which no pair differs has no letters.",
            "同列均值无相同字母者，差异在 0.05 水平上显著（Tukey 法）；两两差异均不显著的主成分不标字母。",
        ),
        "figure.separation": (
            "Scores on {first} and {second}, where the groups separate best",
            "组间差异最明显的{first}、{second}得分图",
        ),
        "groups.significant": (
            "The {count:words} groups defined by {column} differ significantly, and account for {share:.1%} of the total variance ({test} by permutation).",
            "按{column}划分的{count:words}组之间差异显著，组间差异占总方差的 {share:.1%}（置换检验，{test}）。",
        ),
        "groups.not-significant": (
            "The {count:words} groups defined by {column} account for {share:.1%} of the total variance, which is not significant ({test} by permutation).",
            "按{column}划分的{count:words}组，组间差异占总方差的 {share:.1%}，未达到显著水平（置换检验，{test}）。",
        ),
        "groups.too-few": (
            "The {count:words} groups defined by {column} account for {share:.1%} of the total variance. With {total:words} {rows} in groups of these sizes, a permutation test cannot give p under {smallest:g}, however far apart the groups are.",
            "按{column}划分的{count:words}组，组间差异占总方差的 {share:.1%}。{rows}只有 {total} 个，按这样的分组，无论差异多大，置换检验的 p 值都不会小于 {smallest:g}。",
        ),
        "groups.over-time": (
            "The tests treat the {rows} as independent although they follow one another in time, so the p-values may be too small.",
            "检验假定各{rows}相互独立，而它们在时间上前后相连，p 值可能偏小。",
        ),
        "groups.method": (
            "All the {indicators} were tested together by PERMANOVA (Euclidean distances, {permutations} permutations), and each component by one-way analysis of variance{table:aside}.",
            "对全部{indicators}的检验采用置换多元方差分析（PERMANOVA，欧氏距离，置换 {permutations} 次），对各主成分的检验采用单因素方差分析{table:aside}。",
        ),
        "groups.means": (
            "{table} gives the mean scores by {column}.",
            "按{column}分组的平均得分见{table}。",
        ),
        "groups.weighted": (
            "The means are weighted. The usual tests do not hold for weighted {rows}, so none is given.",
            "表中为加权均值；常用的检验不适用于加权数据，故未作检验。",
        ),
        "groups.best-component": (
            "Of the components kept, the groups differ most on {component}, where they account for {share:.1%} of the variance ({test}).",
            "在保留的主成分中，{component}的组间差异最大，占其方差的 {share:.1%}（{test}）。",
        ),
        "groups.only-component": (
            "On {component}, the groups account for {share:.1%} of the variance ({test}).",
            "{component}的组间差异占其方差的 {share:.1%}（{test}）。",
        ),
        "groups.ends": (
            "The mean score there is highest for {highest} and lowest for {lowest}.",
            "该主成分的平均得分以{highest}最高，{lowest}最低。",
        ),
        "groups.figure": ("{figure} shows where the groups lie.", "各组的分布见{figure}。"),
        "groups.nearest": (
            "By their scores on the {kept:~component|components} kept, {count:,} of the {total:,} {rows} ({share:.1%}) lie nearest the mean of their own group.",
            "按保留的主成分得分计算，{total} {counter}{rows}中有 {count} 个（{share:.1%}）距本组的中心最近。",
        ),
        "groups.conclusion": (
            "Among the {indicators}, the groups differ most in {name}, where they account for {share:.1%} of the variance. Its mean runs from {low} for {lowest} to {high} for {highest}.",
            "各{indicators}中，{name}的组间差异最大，占其方差的 {share:.1%}；其均值以{highest}最高（{high}），{lowest}最低（{low}）。",
        ),
        "symbol.pseudo-f": ("pseudo-F", "伪 F"),
        "groups.ungrouped": (
            "The tests leave out {count:words} of the {rows}, which {count:~has|have} no group.",
            "有 {count} {counter}{rows}没有组别，未参与检验。",
        ),
    }
)
