"""The rotated components."""

from dataclasses import replace

import numpy as np

from pcacli.analyses.common.analysis import Analysis, requires, requires_option
from pcacli.analyses.common.tables import (
    column,
    component_columns,
    component_rows,
    indicator_table,
    matrix_columns,
    simple_table,
)
from pcacli.analyses.components import loadings_with_communalities
from pcacli.arrays import Floats
from pcacli.blocks import Table
from pcacli.i18n import add_phrases, phrase
from pcacli.model.study import Study
from pcacli.stats import rotation

ANALYSIS = Analysis()


def is_oblique(study: Study) -> bool:
    return study.model.options.rotate in rotation.OBLIQUE


_ROTATED = requires_option("--rotate", lambda study: study.model.options.rotate)
_OBLIQUE = requires("table-needs-option", is_oblique, option="--rotate promax|oblimin")


def axes(study: Study) -> Floats:
    """A lone component is left as it is."""
    return np.eye(1) if study.model.axes is None else study.model.axes


@ANALYSIS.table("rotated-loadings", _ROTATED)
def rotated_loadings_table(study: Study) -> Table:
    grid = loadings_with_communalities(study, "table.rotated-loadings", study.model.pattern, plain=False)
    return replace(grid, title=phrase("table.pattern")) if is_oblique(study) else grid


@ANALYSIS.table("rotated-variance", _ROTATED)
def rotated_variance_table(study: Study) -> Table:
    model = study.model
    return simple_table(
        "table.rotated-variance",
        *component_rows(study, model.components),
        (column("column.variance", "number" if model.is_standardized else "measure"), model.variances),
        (column("column.contribution", "percent"), model.shares),
        (column("column.cumulative", "percent"), np.cumsum(model.shares)),
    )


@ANALYSIS.table("rotation-matrix", _ROTATED)
def rotation_matrix_table(study: Study) -> Table:
    """The loadings times this are the rotated loadings."""
    matrix = rotation.pattern(np.eye(study.model.kept), axes(study))
    before = component_rows(study, study.model.plain_components, plain=True)
    return simple_table("table.rotation-matrix", *before, *matrix_columns(component_columns(study), matrix))


@ANALYSIS.table("structure", _OBLIQUE)
def structure_table(study: Study) -> Table:
    return indicator_table(
        study,
        "table.structure",
        *matrix_columns(component_columns(study, shaded=True), study.model.loadings @ axes(study)),
    )


@ANALYSIS.table("component-correlation", _OBLIQUE)
def component_correlation_table(study: Study) -> Table:
    filled = matrix_columns(component_columns(study), axes(study).T @ axes(study))
    return simple_table("table.component-correlation", *component_rows(study, study.model.components), *filled)


add_phrases(
    {
        "table.rotated-loadings": ("Rotated loadings", "旋转后的成分矩阵"),
        "table.pattern": ("Rotated loadings (pattern matrix)", "模式矩阵"),
        "table.rotated-variance": ("Variance after rotation", "旋转载荷平方和"),
        "table.structure": ("Structure matrix", "结构矩阵"),
        "table.component-correlation": ("Correlations of the components", "成分相关系数矩阵"),
        "column.variance": ("Variance", "方差"),
        "table.rotation-matrix": ("Component transformation matrix", "成分转换矩阵"),
    }
)
