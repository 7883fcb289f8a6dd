"""Rows far from the rest along the components (T²), or far from the components themselves (SPE)."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pcacli.analyses import plotting
from pcacli.analyses.registry import ROWS, table
from pcacli.analyses.tabulating import by_row, column, in_sentence, row_columns, row_names, simple
from pcacli.arrays import Array, Floats, Texts, ratio
from pcacli.locales import say
from pcacli.model.study import Rows, Study, shared
from pcacli.report.parts import Block, Chart, Column, Table, Text, joined
from pcacli.report.plots import Axis, Plot, Series
from pcacli.stats.limits import spe_limit, t2_limit

MOST_BLAMED = 3
MOST_LISTED = 30


class Check(NamedTuple):
    t2: Floats
    spe: Floats
    flagged: Floats  # 1, 0, or NaN for a row with gaps
    responsible: Texts


@shared
def _limits(study: Study) -> tuple[float, float]:
    model, options = study.model, study.model.options
    given = model.rows, min(model.kept, model.rank, model.rows - 1), options.ddof, options.alpha, not study.fitted
    return t2_limit(*given), spe_limit(model.eigenvalues, *given)


def check(study: Study, rows: Rows) -> Check:
    model, z = study.model, rows.z
    live = min(model.kept, model.rank)
    vectors, values = model.vectors[:, :live], model.eigenvalues[:live]
    scores = z @ vectors
    exact = live == model.width or (live == model.rank and study.fitted)
    residuals = z * 0 if exact else z - scores @ vectors.T
    t2, spe = scores**2 @ (1 / values), np.einsum("ij,ij->i", residuals, residuals)
    t2_excess, spe_excess = (np.nan_to_num(each / limit) for each, limit in zip((t2, spe), _limits(study), strict=True))
    flagged = (t2_excess > 1) | (spe_excess > 1)
    # An indicator's part in T², or by how much SPE would fall if that indicator alone were corrected.
    blame = np.where(
        (t2_excess > spe_excess)[flagged, None],
        z[flagged] * (scores[flagged] / values @ vectors.T),
        residuals[flagged] ** 2 / (1 - np.sum(vectors**2, axis=1)).clip(1e-6),
    )
    worst = np.argsort(-blame.round(9), axis=1, kind="stable")[:, :MOST_BLAMED]
    named = np.take_along_axis(blame, worst, axis=1) >= blame.max(axis=1, keepdims=True) / 2
    responsible = np.full(len(z), "", object)
    names = np.array(model.names, object)
    responsible[flagged] = ["; ".join(names[places[kept]]) for places, kept in zip(worst, named, strict=True)]
    return Check(t2, spe, np.where(np.isnan(t2), np.nan, flagged), responsible)


def check_columns() -> list[Column]:
    return [column("t2"), column("spe"), column("flagged", "flag"), column("responsible", "text")]


@table("outliers", ROWS)
def outliers(study: Study) -> Table:
    model = study.model

    def compute(rows: Rows) -> list[Array]:
        t2, *rest = check(study, rows)
        if study.eigensystem:
            scores = study.eigensystem.project(rows.z, model.rank)
        elif model.eigenvectors.shape[1] >= model.rank:
            scores = rows.z @ model.eigenvectors[:, : model.rank]
        else:  # a wide model's file holds the kept eigenvectors only
            return [t2, np.full(len(t2), np.nan), *rest]
        return [t2, scores**2 @ (1 / model.eigenvalues[: model.rank]), *rest]

    first, *others = check_columns()
    return by_row(study, "outliers", [first, column("tsquare"), *others], compute)


@table("limits")
def limits(study: Study) -> Table:
    t2, spe = _limits(study)
    return simple("limits", (column("alpha"), study.model.options.alpha), (column("t2"), t2), (column("spe"), spe))


@shared
def worst(study: Study) -> tuple[int, list[Array]]:
    """How many rows are flagged, and the furthest out of them."""
    count, parts = 0, []
    for rows in study.rows():
        found = check(study, rows)
        flagged = found.flagged == 1
        count += int(flagged.sum())
        parts.append([*row_names(study, rows.chunk.take(flagged)), *(each[flagged] for each in found)])
        whole = joined(parts, 0)
        t2, spe = (np.nan_to_num(ratio(each, limit)) for each, limit in zip(whole[-4:-2], _limits(study), strict=True))
        order = np.argsort(-np.maximum(t2, spe), kind="stable")[:MOST_LISTED]
        parts = [[each[order] for each in whole]]
    return count, parts[0]


def _plot(study: Study) -> Plot:
    rows = plotting.sample(study).rows
    found, (labels, *_, t2, spe, _, _) = check(study, rows), worst(study)[1]
    rest = ~((found.flagged == 1) & np.isin(rows.chunk.labels, labels))
    series = [Series("points", found.t2[rest], found.spe[rest], labels=rows.chunk.labels[rest].tolist(), printed=False)]
    if len(labels):
        series.append(Series("points", t2, spe, say("column.flagged"), labels.tolist(), colour=1))
    t2_at, spe_at = _limits(study)
    right = 1.05 * np.fmax(np.r_[found.t2, t2].max(initial=0), t2_at)
    top = 1.05 * np.fmax(np.r_[found.spe, spe].max(initial=0), spe_at)
    x, y = np.array([[t2_at, t2_at, np.nan, 0, right], [0, top, np.nan, spe_at, spe_at]])
    series.append(Series("guide", x, y, say("limit", alpha=f"{study.model.options.alpha:g}"), colour=-1))
    return Plot(Axis(say("column.t2")), Axis(say("column.spe")), series)


def section(study: Study) -> Iterator[Block]:
    t2_at, spe_at = _limits(study)
    if not study.dataset or np.isnan(t2_at):
        return
    alpha, (count, part) = study.model.options.alpha, worst(study)
    spe = say("outliers.spe", limit=f"{spe_at:.4g}") if spe_at > 0 else ""
    yield Text(say("outliers.method", alpha=f"{alpha:g}", limit=f"{t2_at:.4g}", spe=spe))
    chance = f"{100 * (1 - (1 - alpha) ** (1 + (spe_at > 0))):.2g}%"
    if count:
        labels = [in_sentence(study, label) for label in part[0][:5]]
        yield Text(say("outliers.some", count=count, names=labels, chance=chance), role="finding")
        grid = simple("flagged", *zip([*row_columns(study), *check_columns()], part, strict=True))
        note = say("table-cut", shown=MOST_LISTED, total=count, id="outliers") if count > MOST_LISTED else ""
        columns = [each._replace(only="machines") if each.id == "flagged" else each for each in grid.columns]
        yield replace(grid, columns=columns, note=note)
    else:
        yield Text(say("outliers.none"), role="finding" if study.new else "paragraph")
    if spe_at > 0:
        yield Chart("outliers", say("figure.outliers"), lambda: _plot(study), plotting.thinned(study))
