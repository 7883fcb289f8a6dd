"""Composite evaluation (综合评价): one score a row, its rank, and how far that can be trusted."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pcacli.analyses import bootstrap
from pcacli.analyses.components import score_symbols
from pcacli.analyses.data import rows_lost
from pcacli.analyses.registry import ROWS, table
from pcacli.analyses.scores import numbered
from pcacli.analyses.tabulating import by_indicator, by_row, column, in_formulas, in_sentence
from pcacli.arrays import Array, Floats, Indices, ratio
from pcacli.errors import Notice, notice
from pcacli.locales import say
from pcacli.model.study import Study, shared
from pcacli.report.formulas import linear, math
from pcacli.report.parts import Block, Chart, Column, Table, Text
from pcacli.report.plots import Axis, Plot, Series
from pcacli.stats.eigen import sign_margins
from pcacli.stats.ranks import ranks

FIRM_SIGN = 0.2
MOST_DOUBTS = 3
MOST_BARS = 60


class Ranked(NamedTuple):
    composite: Floats
    groups: Indices
    names: list[str]  # of the groups

    def rank(self, composite: Floats) -> Floats:
        """NaN where gaps leave no composite."""
        known = ~np.isnan(composite)
        result = np.full(len(composite), np.nan)
        result[known] = ranks(composite[known], self.groups[known])
        return result


@shared
def _ranked(study: Study) -> Ranked:
    composite, known = study.gather(lambda rows: rows.composite), dict[str, int]()
    if "rank_within" not in study.data.side_names:
        if absent := study.model.side.get("rank_within"):
            study.remark(notice("no-rank-groups", column=absent))
        return Ranked(composite, np.zeros(len(composite), np.intp), [])
    return Ranked(composite, study.gather(lambda rows: numbered(rows.chunk.side["rank_within"], known)), list(known))


@shared
def _ranks(study: Study) -> Floats:
    return _ranked(study).rank(_ranked(study).composite)


def _ranks_with(study: Study, factors: Floats) -> Floats:
    """The ranks if each component's scores were multiplied by its factor."""
    return _ranked(study).rank(study.gather(lambda rows: rows.scores @ (study.model.composite_weights * factors)))


@shared
def _other_convention(study: Study) -> Floats:
    roots = np.sqrt(study.model.variances)
    return _ranks_with(study, roots if study.model.has_unit_scores else ratio(1, roots))


def _intervals(study: Study) -> Floats | None:
    if not study.fitted or not study.model.options.bootstrap:
        return None
    if study.model.options.bootstrap * study.size > bootstrap.MOST_HELD:
        study.remark(notice("no-rank-intervals", most=bootstrap.MOST_HELD))
        return None
    coefficients = bootstrap.draws(study).composites
    composites = study.gather(lambda rows: (rows.prepared - study.model.mean) @ coefficients.T)
    for each in composites.T:
        each[:] = _ranked(study).rank(each)
    ends = (0.025, "lower"), (0.975, "higher")
    return np.array([np.quantile(composites, share, axis=1, method=method) for share, method in ends])  # type: ignore[call-overload]


@table("ranking", ROWS)
def ranking(study: Study) -> Table:
    model, ranked, rank = study.model, _ranked(study), _ranks(study)
    low, high = model.composite_range or (np.fmin.reduce(ranked.composite), np.fmax.reduce(ranked.composite))
    filled: list[tuple[Column, Array]] = [
        (column("composite"), ranked.composite),
        (column("index"), 100 * ratio(ranked.composite - low, high - low, np.nan)),
        (column("rank", "count"), rank),
    ]
    if ranked.names:
        title = study.data.side_names["rank_within"][0]
        filled.insert(0, (Column("group", title, "text"), np.array(ranked.names, object)[ranked.groups]))
    if model.options.like == "spss":
        unit, root = (rank, _other_convention(study))[:: 1 if model.has_unit_scores else -1]
        filled[-1] = filled[-1][0]._replace(only="machines"), rank
        filled += [(column("rank_unit", "count"), unit), (column("rank_root_lambda", "count"), root)]
    if (intervals := _intervals(study)) is not None:
        filled += [(column("rank_low", "count"), intervals[0]), (column("rank_high", "count"), intervals[1])]
    study.remark(*doubts(study))
    grid = by_row(study, "ranking", [each for each, _ in filled], lambda rows: [each[rows.span] for _, each in filled])
    scores = say("scores.unit" if model.has_unit_scores else "scores.root")
    weights = say("weights.normalized" if model.options.composite == "normalized" else "weights.contribution")
    note = say("convention", scores=scores, weights=weights, sign=say(f"sign.{model.options.sign}"))
    return replace(grid, order=np.lexsort((rank, ranked.groups)), note=note)


def _coefficients(study: Study) -> Floats:
    return study.model.projection @ study.model.composite_weights


@table("weights")
def weights(study: Study) -> Table:
    coefficients = _coefficients(study)
    shares = np.abs(coefficients) / np.abs(coefficients).sum()
    return by_indicator(
        study.model, "weights", (column("coefficient"), coefficients), (column("weight", "percent"), shares)
    )


def _label(study: Study, place: int) -> str:
    rows = next(rows for rows in study.rows() if rows.span.stop > place)
    return in_sentence(study, rows.chunk.labels[place - rows.span.start])


def _movement(study: Study, other: Floats) -> dict[str, object]:
    rank = _ranks(study)
    moves = np.nan_to_num(np.abs(other - rank))
    most = int(moves.argmax())
    counts = {"changed": int(np.count_nonzero(moves)), "total": int(np.count_nonzero(~np.isnan(rank)))}
    return {**counts, "label": _label(study, most), "before": f"{rank[most]:.0f}", "after": f"{other[most]:.0f}"}


@shared
def doubts(study: Study) -> list[Notice]:
    """What a reader should know before trusting the ranks."""
    model, found = study.model, []
    if lowering := [name for name, value in zip(model.names, _coefficients(study), strict=True) if value < -1e-12]:
        turned = {
            model.names[place]
            for place in (*model.preparation.negative, *(b.indicator for b in model.preparation.best))
        }
        if plain := [name for name in lowering if name not in turned]:
            found.append(notice("lowers-rank", names=plain))
        if backwards := [name for name in lowering if name in turned]:
            found.append(notice("direction-lost", names=backwards))
    if not study.dataset:
        return found
    loose = np.flatnonzero((sign_margins(model.signed, model.options.sign) < FIRM_SIGN) & (model.variances > 0))
    for place in loose[loose >= len(model.oriented)][:MOST_DOUBTS].tolist():
        movement = _movement(study, _ranks_with(study, np.where(np.arange(model.kept) == place, -1.0, 1.0)))
        if movement["changed"]:
            found.append(notice("sign-arbitrary", component=model.components[place], **movement))
    if model.options.like == "spss" and (movement := _movement(study, _other_convention(study)))["changed"]:
        found.append(notice("conventions-differ", **movement))
    return found


def _formulas(study: Study) -> Iterator[Block]:
    model = study.model
    yield Text(say("composite"))
    yield linear(math("F"), model.composite_weights, score_symbols(model))
    if model.width <= 60:
        yield Text(say("composite.centred" if model.options.covariance else "composite.z-scores"))
        yield linear(math("F"), _coefficients(study), in_formulas(model))


def brief(study: Study) -> Iterator[Block]:
    yield from _formulas(study)
    yield weights(study)
    if study.dataset:
        yield ranking(study)
        yield from rows_lost(study)


def blocks(study: Study) -> Iterator[Block]:
    yield from brief(study)
    study.remark(*doubts(study))
    yield from doubts(study)
    if not study.dataset:
        return
    rank, ranked = _ranks(study), _ranked(study)
    if (count := int(np.count_nonzero(~np.isnan(rank)))) < 2:
        return
    order = np.argsort(-ranked.composite, kind="stable")[:count]
    ends = max(1, min(3, count // 2))
    high, low = ([_label(study, place) for place in places] for places in (order[:ends], order[::-1][:ends]))
    yield Text(say("ranking", high=high, low=low), role="finding")

    def bars() -> Plot:
        shown = replace(ranking(study), order=order).for_people(MOST_BARS)
        labels, values = shown.whole()[0].tolist(), ranked.composite[order[:MOST_BARS]]
        series = Series(
            "bars", values, np.arange(len(values), dtype=float), say("column.composite"), labels, printed=False
        )
        return Plot(Axis(say("column.composite")), Axis(categories=labels), [series])

    yield Chart(
        "ranking", say("figure.ranking"), bars, say("figure-first", shown=MOST_BARS, total=count) * (count > MOST_BARS)
    )


def section(study: Study) -> Iterator[Block]:
    if study.model.options.ranks:
        yield from blocks(study)
