"""Columns that took no part in the fit (--extra), correlated with the components."""

import numpy as np

from pcacli.analyses.common.analysis import NEEDS_ROWS, Analysis, requires_option
from pcacli.analyses.common.tables import component_columns, matrix_columns, simple_table, text_column
from pcacli.arrays import Floats, is_constant, ratio
from pcacli.blocks import Table
from pcacli.i18n import add_phrases
from pcacli.model.study import Study, cached
from pcacli.stats.moments import Moments, merged

ANALYSIS = Analysis()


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


@ANALYSIS.table("supplementary", NEEDS_ROWS, requires_option("--extra", lambda study: study.has("extra")))
def supplementary_table(study: Study) -> Table:
    filled = matrix_columns(component_columns(study, shaded=True), extra_correlations(study)[:, : study.model.kept])
    return simple_table("table.supplementary", text_column("column.indicator", study.data.side_names["extra"]), *filled)


add_phrases(
    {
        "table.supplementary": (
            "Correlations of the supplementary columns with the scores",
            "补充指标与得分的相关系数",
        ),
    }
)
