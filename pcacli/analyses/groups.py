"""Whether groups of rows differ, on which components, and through which indicators."""

from typing import NamedTuple

import numpy as np

from pcacli.analyses.helpers import naming
from pcacli.analyses.helpers.registry import FITTED, GROUPED, ROWS, need, obstacle, table
from pcacli.analyses.helpers.tabulating import column, component_columns, for_each_reader, objects, simple, spread
from pcacli.analyses.helpers.voice import SIGNIFICANT
from pcacli.arrays import Floats, Indices, Mask
from pcacli.blocks import Column, Table
from pcacli.i18n import phrase
from pcacli.model.model import FIRST_COMPONENTS
from pcacli.model.rows import Rows
from pcacli.model.study import Study, cached
from pcacli.stats import anova
from pcacli.stats.grouping import added, numbered, sums_by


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


@table("groups", ROWS, GROUPED)
def groups(study: Study) -> Table:
    found = groups_of(study)
    means = spread(component_columns(study), found.means @ study.model.coefficients)
    shown = [name or phrase("no-group") for name in found.names]
    names = for_each_reader("group", found.names, shown, group_column(study).title)
    return simple("groups", *names, (column("size", "count"), found.sizes), *means)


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


@table(
    "group-tests",
    FITTED,
    GROUPED,
    need("test-takes-no-weights", lambda study: not study.model.options.weights),
    need("groups-cannot-be-compared", _can_be_compared),
)
def group_tests(study: Study) -> Table:
    model, (components, whole) = study.model, tests_of(study)
    titles = [*(naming.component_title(study, place) for place in range(model.kept)), phrase("all-indicators")]
    figures = [
        (column(key, style), np.r_[getattr(components, key)[: model.kept], getattr(whole, key)])
        for key, style in zip(("r2", "f", "p"), objects(["number", "number", "p"]), strict=True)
    ]
    return simple("group-tests", *for_each_reader("component", [*model.components, "all"], titles), *figures)


def are_tested(study: Study) -> bool:
    return not obstacle(study, "group-tests")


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
