"""Composite evaluation (综合评价): one score a row, its rank, and how far that can be trusted."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from pcacli.analyses.common import naming, spss
from pcacli.analyses.common.analysis import NEEDS_FITTED_ROWS, NEEDS_ROWS, Analysis
from pcacli.analyses.common.rows import row_mentions
from pcacli.analyses.common.tables import (
    column,
    component_columns,
    id_and_title_columns,
    indicator_table,
    row_table,
    simple_table,
)
from pcacli.arrays import Array, Extent, Floats, Indices, ratio
from pcacli.blocks import Column, Table
from pcacli.errors import Notice, notice
from pcacli.i18n import Listing, Message, phrase
from pcacli.model.rows import Rows
from pcacli.model.study import Study, cached
from pcacli.stats.eigen import sign_margins
from pcacli.stats.grouping import numbered
from pcacli.stats.ranks import entropy_weights, ranks, spearman

ANALYSIS = Analysis()


FRAGILE = 0.05  # the share of resamples that flip a sign, from which that is worth a warning
WIDEST_RESAMPLED = 200  # indicators, past which trying the signs would take many times as long as the fit
_FIRM_MARGIN = 0.6  # of a sign that is not worth resampling
_MOST_DOUBTS = 3
_ROUNDING = 1e-12
_UNIT_OF_TIME = r"(?i)[(（\[/_](?:s|secs?|seconds|mins?|minutes|秒|分钟)[)）\]]?$"
CHECKS = ("first-component", "equal-weights", "entropy")


class Ranked(NamedTuple):
    """Every row's composite, and the groups inside which rows are ranked."""

    composite: Floats
    groups: Indices
    names: list[str]  # of the groups

    def rank(self, composite: Floats) -> Floats:
        """NaN where gaps leave no composite."""
        known = ~np.isnan(composite)
        result = np.full(len(composite), np.nan)
        result[known] = ranks(composite[known], self.groups[known])
        return result


class Movement(NamedTuple):
    """How the ranks would change, with the row that would move furthest."""

    changed: int
    total: int
    label: Message
    before: int
    after: int


@cached
def ranked(study: Study) -> Ranked:
    composite, known = study.gather(lambda rows: rows.composite), dict[str, int]()
    if not study.has("rank_within"):
        return Ranked(composite, np.zeros(len(composite), np.intp), [])
    return Ranked(composite, study.gather(lambda rows: numbered(rows.chunk.side["rank_within"], known)), list(known))


@cached
def ranks_of(study: Study) -> Floats:
    return ranked(study).rank(ranked(study).composite)


def _ranks_with(study: Study, factors: Floats) -> Floats:
    """The ranks if each component's scores were multiplied by its factor."""
    return ranked(study).rank(study.gather(lambda rows: rows.scores @ (study.model.composite_weights * factors)))


@cached
def _other_convention(study: Study) -> Floats:
    roots = np.sqrt(study.model.variances)
    return _ranks_with(study, roots if study.model.has_unit_scores else ratio(1, roots))


def _movement(study: Study, other: Floats) -> Movement:
    rank = ranks_of(study)
    moves = np.nan_to_num(np.abs(other - rank))
    most = int(moves.argmax())
    before, after = np.nan_to_num([rank[most], other[most]]).astype(int).tolist()
    total = int(np.count_nonzero(~np.isnan(rank)))
    return Movement(int(np.count_nonzero(moves)), total, row_mentions(study, [most])[0], before, after)


def coefficients(study: Study) -> Floats:
    """Z times these is the composite."""
    return study.model.coefficients @ study.model.composite_weights


@cached
def fragile_signs(study: Study) -> list[tuple[int, float, Movement]]:
    """The components whose sign often flips in resamples: each with how often, and what a flip does to the ranks."""
    model = study.model
    loose = (sign_margins(model.signed, model.options.sign) < _FIRM_MARGIN) & (model.variances > 0)
    loose[: len(model.oriented)] = False
    if not (study.fitted and loose.any()) or model.width > WIDEST_RESAMPLED:
        return []
    from pcacli.model.resampling import flip_rates

    rates, found = flip_rates(study), []
    for place in np.flatnonzero(loose & (rates >= FRAGILE))[:_MOST_DOUBTS].tolist():
        movement = _movement(study, _ranks_with(study, np.where(np.arange(model.kept) == place, -1.0, 1.0)))
        if movement.changed:
            found.append((place, float(rates[place]), movement))
    return found


def lowering(study: Study) -> Indices:
    """The indicators of which more, or a better value, lowers the composite."""
    return np.flatnonzero(coefficients(study) < -_ROUNDING)


def has_mixed_signs(study: Study) -> bool:
    """Say whether some indicators raise the composite while others lower it, so that it is no overall measure."""
    return len(lowering(study)) > 0 and coefficients(study).max() > _ROUNDING


def is_of_times(study: Study) -> bool:
    """Whether the highest composite is the slowest: each indicator's name gives a unit of time, and none was turned."""
    options, wordings = study.model.options, study.model.schema.wordings
    if options.negative or options.best or options.bootstrap or options.rank_within or len(lowering(study)):
        return False
    return all(re.search(_UNIT_OF_TIME, wordings.get(name) or name) for name in study.model.names)


def is_the_only_score(study: Study) -> bool:
    return study.model.kept == 1 and study.model.options.composite == "normalized"


def _weight_caveats(study: Study) -> Iterator[Notice]:
    indicators = [study.model.preparation.indicators[place] for place in lowering(study)]
    for code, turned in (("lowers-rank", False), ("direction-lost", True)):
        if names := [each.name for each in indicators if each.turned == turned and each.source is not None]:
            yield notice(code, names=Listing(names, 8))


def caveats(study: Study) -> Iterator[Notice]:
    """What the author should know before trusting the ranks."""
    yield from _weight_caveats(study)
    if not study.dataset:
        return
    if (absent := study.model.schema.side.get("rank_within")) and not study.has("rank_within"):
        yield notice("no-rank-groups", column=absent)
    for place, rate, movement in fragile_signs(study):
        yield notice("sign-arbitrary", component=naming.component_symbol(study, place), rate=rate, **movement._asdict())
    if spss.is_requested(study) and (movement := _movement(study, _other_convention(study))).changed:
        yield notice("conventions-differ", **movement._asdict())
    if study.fitted and study.model.options.bootstrap:
        from pcacli.analyses import bootstrap

        if not bootstrap.can_rank(study):
            yield notice("no-rank-intervals", most=bootstrap.MOST_HELD)


def _around(study: Study) -> tuple[list[tuple[Column, Array]], list[tuple[Column, Array]]]:
    """The columns that come before the figures of a ranking, and those that come after."""
    found, before, after = ranked(study), [], []
    if found.names:
        before = [
            (
                Column("group", naming.column_title(study, "rank_within"), "text"),
                np.array(found.names, object)[found.groups],
            )
        ]
    if study.fitted and study.model.options.bootstrap:
        from pcacli.analyses import bootstrap

        if bootstrap.can_rank(study):
            low, high = bootstrap.rank_intervals(study, found.rank)
            after = [(column("column.rank_low", "count"), low), (column("column.rank_high", "count"), high)]
    return before, after


@ANALYSIS.table("results", NEEDS_ROWS)
def results_table(study: Study, rising: bool = False) -> Table:
    """`rising` ranks the lowest first."""
    (before, after), found = _around(study), ranked(study)
    rank = found.rank(-found.composite) if rising else ranks_of(study)
    after = [(column("column.composite"), found.composite), (column("column.rank", "count"), rank), *after]

    def compute(rows: Rows) -> list[Array]:
        return [*(each[rows.span] for _, each in before), *rows.scores.T, *(each[rows.span] for _, each in after)]

    scores = [each._replace(only="machines" if is_the_only_score(study) else "") for each in component_columns(study)]
    columns = [*(each for each, _ in before), *scores, *(each for each, _ in after)]
    return replace(
        row_table(study, "table.results", columns, compute, order=np.lexsort((rank, found.groups))),
        notices=partial(caveats, study),
    )


@ANALYSIS.table("ranking", NEEDS_ROWS)
def ranking_table(study: Study) -> Table:
    model, composite, rank = study.model, ranked(study).composite, ranks_of(study)
    # New rows are put on the fit's scale or on none, so that a row's index never depends on its company.
    low, high = model.composite_range or ((composite.min(), composite.max()) if study.fitted else (np.nan, np.nan))
    filled: list[tuple[Column, Array]] = [
        (column("column.composite"), composite),
        (column("column.index"), 100 * ratio(composite - low, high - low, np.nan)),
        (column("column.rank", "count")._replace(only="machines" if spss.is_requested(study) else ""), rank),
    ]
    if spss.is_requested(study):
        other = _other_convention(study)
        unit, root = (rank, other) if model.has_unit_scores else (other, rank)
        filled += [(column("column.rank_unit", "count"), unit), (column("column.rank_root_lambda", "count"), root)]
    before, after = _around(study)
    filled = [*before, *filled, *after]
    note = phrase(
        "note.convention",
        scores=phrase("scores.unit" if model.has_unit_scores else "scores.root"),
        weights=phrase(f"weights.{model.options.composite or 'contribution'}"),
    )
    columns, order = [each for each, _ in filled], np.lexsort((rank, ranked(study).groups))
    return replace(
        row_table(
            study,
            "table.ranking",
            columns,
            lambda rows: [each[rows.span] for _, each in filled],
            order=order,
            note=note,
        ),
        notices=partial(caveats, study),
    )


@ANALYSIS.table("weights")
def weights_table(study: Study) -> Table:
    own = coefficients(study)
    shares = np.abs(own) / np.abs(own).sum()
    style = column("column.coefficient", "number" if study.model.is_standardized else "measure")
    return replace(
        indicator_table(
            study,
            "table.weights",
            (style, own),
            (column("column.weight", "percent"), shares),
            note=phrase("note.weights"),
        ),
        notices=partial(_weight_caveats, study),
    )


@cached
def alternatives(study: Study) -> Floats:
    """Every row's score by each of the CHECKS, a column each."""
    model, described = study.model, study.model.description
    assert described
    spans = described.high - described.low
    sums, log_sums = np.zeros((2, model.width))
    for rows in study.rows():
        scaled = (rows.prepared - described.low) / spans
        sums += Extent.of(scaled).sums
        log_sums += np.sum(scaled * np.log(np.where(scaled > 0, scaled, 1)), axis=0)
    others = np.c_[model.vectors[:, 0] / model.scale, 1 / model.sd, entropy_weights(sums, log_sums, model.rows) / spans]
    return study.gather(lambda rows: rows.along(others))


@cached
def agreement(study: Study) -> Floats:
    return np.array([spearman(ranked(study).composite, each) for each in alternatives(study).T])


def check_name(study: Study, check: str) -> str:
    """As the ending of a phrase's key."""
    return "first-unrotated" if check == CHECKS[0] and study.model.is_rotated else check


def table_of_checks(study: Study, checks: Sequence[str], correlations: Floats) -> Table:
    titles = [phrase(f"check.{check_name(study, each)}") for each in checks]
    return simple_table(
        "table.ranking-checks",
        *id_and_title_columns("column.method", checks, titles),
        (column("column.spearman"), correlations),
    )


@ANALYSIS.table("ranking-checks", NEEDS_FITTED_ROWS)
def ranking_checks_table(study: Study) -> Table:
    return table_of_checks(study, CHECKS, agreement(study))
