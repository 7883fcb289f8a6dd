"""The rows on the components, and other columns beside them."""

import numpy as np

from pcacli.analyses.helpers import naming
from pcacli.analyses.helpers.registry import FITTED, ROWS, option, table
from pcacli.analyses.helpers.tabulating import by_row, component_columns, simple, spread, texts
from pcacli.arrays import Array, Floats, is_constant, ratio
from pcacli.blocks import Column, Table
from pcacli.i18n import phrase
from pcacli.model.rows import Rows
from pcacli.model.study import Study, cached
from pcacli.stats.moments import Moments, merged


@table("scores", ROWS)
def scores(study: Study) -> Table:
    columns = component_columns(study)
    if study.has("group"):
        columns.append(Column("group", naming.column_title(study, "group"), "text"))

    def compute(rows: Rows) -> list[Array]:
        return [*rows.scores.T, rows.chunk.side["group"]] if study.has("group") else list(rows.scores.T)

    note = phrase("note.unit-scores" if study.model.has_unit_scores else "note.plain-scores")
    return by_row(study, "scores", columns, compute, note="" if study.new else note)


@table("row-contribution", FITTED)
def row_contribution(study: Study) -> Table:
    def squares(rows: Rows) -> Floats:
        return rows.plain_scores**2 if rows.weights is None else rows.plain_scores**2 * rows.weights[:, None]

    totals = study.gather(lambda rows: squares(rows).sum(axis=0, keepdims=True)).sum(axis=0)
    columns = component_columns(study, "percent", plain=True)
    return by_row(study, "row-contribution", columns, lambda rows: ratio(squares(rows), totals).T)


@table("row-cos2", ROWS)
def row_cos2(study: Study) -> Table:
    def cos2(rows: Rows) -> Floats:
        return ratio(rows.plain_scores.T**2, np.sum(rows.z**2, axis=1), np.nan)

    return by_row(study, "row-cos2", component_columns(study, plain=True), cos2)


@cached
def extra_correlations(study: Study) -> Floats:
    """Of each column of --extra with every component that can be drawn."""
    coefficients = study.model.leading(study.model.drawable).coefficients
    joint: list[Moments | None] = [None for _ in study.data.side_names["extra"]]
    for rows in study.rows():
        along = rows.along(coefficients)
        for place, values in enumerate(rows.chunk.side["extra"].T):
            if (known := rows.whole & ~np.isnan(values)).any():
                weights = None if rows.weights is None else rows.weights[known]
                joint[place] = merged([joint[place], Moments.of(np.c_[along, values][known], weights)])
    matrix = np.full((len(joint), coefficients.shape[1]), np.nan)
    for place, moments in enumerate(joint):
        if moments and not is_constant(moments.low, moments.high)[-1]:
            roots = np.sqrt(moments.sums_of_squares)
            matrix[place] = ratio(moments.cross[-1], roots * roots[-1], np.nan)[:-1]
    return matrix


@table("supplementary", ROWS, option("extra", lambda study: study.has("extra")))
def supplementary(study: Study) -> Table:
    filled = spread(component_columns(study, shaded=True), extra_correlations(study)[:, : study.model.kept])
    return simple("supplementary", texts("indicator", study.data.side_names["extra"]), *filled)
