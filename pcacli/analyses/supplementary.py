"""Columns that took no part in the fit (--extra), correlated with the components."""

import numpy as np

from pcacli.analyses.common import naming
from pcacli.analyses.common.analysis import NEEDS_ROWS, Analysis, SectionContent, requires_option
from pcacli.analyses.common.tables import column, component_columns, id_and_title_columns, matrix_columns, simple_table
from pcacli.analyses.common.wording import phrase_builder
from pcacli.arrays import Floats, is_constant, ratio
from pcacli.blocks import Table, Text
from pcacli.i18n import add_phrases
from pcacli.model.study import Study, cached
from pcacli.stats.moments import Moments, merge_moments

ANALYSIS = Analysis()


@cached
def _joint_moments(study: Study) -> list[Moments | None]:
    """Return the moments of the scores with each column of --extra, over the rows in which it has a value."""
    coefficients = study.model.leading(study.model.n_plottable).coefficients
    joint: list[Moments | None] = [None for _ in study.data.side_names["extra"]]
    for rows in study.rows():
        along = rows.project(coefficients)
        for index, values in enumerate(rows.chunk.side["extra"].T):
            if (known := rows.is_complete & ~np.isnan(values)).any():
                weights = None if rows.weights is None else rows.weights[known]
                joint[index] = merge_moments([joint[index], Moments.of(np.c_[along, values][known], weights)])
    return joint


def extra_correlations(study: Study) -> Floats:
    """Return the correlation of each column of --extra with every component that can be drawn."""
    joint = _joint_moments(study)
    matrix = np.full((len(joint), study.model.n_plottable), np.nan)
    for index, moments in enumerate(joint):
        if moments and not is_constant(moments.low, moments.high)[-1]:
            roots = np.sqrt(moments.sums_of_squares)
            matrix[index] = ratio(moments.cross[-1], roots * roots[-1], np.nan)[:-1]
    return matrix


@ANALYSIS.table("supplementary", NEEDS_ROWS, requires_option("--extra", lambda study: study.has("extra")))
def supplementary_table(study: Study) -> Table:
    filled = matrix_columns(
        component_columns(study, shaded=True), extra_correlations(study)[:, : study.model.n_components]
    )
    counts = [moments.count if moments else 0 for moments in _joint_moments(study)]
    if min(counts) < study.n_rows:
        filled = [*filled, (column("column.rows", "count")._replace(only="people"), counts)]
    return simple_table(
        "table.supplementary",
        *id_and_title_columns("column.indicator", study.data.side_names["extra"], extra_titles(study)),
        *filled,
    )


def extra_titles(study: Study) -> list[str]:
    return [naming.title_of(study, name) for name in study.data.side_names["extra"]]


def write_supplementary(study: Study) -> SectionContent:
    if study.has("extra"):
        yield Text(phrase_builder(study)("extra.table", table="supplementary"))
        yield supplementary_table(study)


add_phrases(
    {
        "table.supplementary": (
            "Correlations of the supplementary columns with the scores",
            "补充指标与得分的相关系数",
        ),
        "extra.table": (
            "{table} relates further columns, which took no part in the fit, to the scores.",
            "未参与提取的补充变量与各主成分得分的相关系数见{table}。",
        ),
    }
)
