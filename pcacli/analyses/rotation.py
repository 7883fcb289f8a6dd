"""The rotated components: their tables, and what a report says before and after it describes them."""

from dataclasses import replace

import numpy as np

from pcacli.analyses import components
from pcacli.analyses.common import spss
from pcacli.analyses.common.analysis import Analysis, ReportProfile, SectionContent, requires, requires_option
from pcacli.analyses.common.tables import (
    column,
    component_columns,
    component_rows,
    indicator_table,
    matrix_columns,
    simple_table,
)
from pcacli.analyses.common.wording import phrase_builder
from pcacli.analyses.components import loadings_with_communalities
from pcacli.arrays import Floats
from pcacli.blocks import Table, Text
from pcacli.i18n import Message, add_phrases, phrase
from pcacli.model.study import Study
from pcacli.stats import factor_rotation

ANALYSIS = Analysis()


def is_oblique(study: Study) -> bool:
    return study.model.options.rotate in factor_rotation.OBLIQUE


_ROTATED = requires_option("--rotate", lambda study: study.model.options.rotate)
_OBLIQUE = requires("table-needs-option", is_oblique, option="--rotate promax|oblimin")


def axes(study: Study) -> Floats:
    """Return the rotated axes. A lone component is left as it is."""
    return np.eye(1) if study.model.axes is None else study.model.axes


@ANALYSIS.table("rotated-loadings", _ROTATED)
def rotated_loadings_table(study: Study) -> Table:
    table = loadings_with_communalities(study, "table.rotated-loadings", study.model.pattern, plain=False)
    return replace(table, title=phrase("table.pattern")) if is_oblique(study) else table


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
    """Give the matrix by which the loadings are multiplied to make the rotated loadings."""
    matrix = factor_rotation.pattern(np.eye(study.model.n_components), axes(study))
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


# Text

_METHOD_PHRASES = {
    "varimax": "rotate.varimax",
    "quartimax": "rotate.quartimax",
    "promax": "rotate.promax",
    "oblimin": "rotate.oblimin",
}


def method_name(study: Study) -> Message:
    return phrase(_METHOD_PHRASES[study.model.options.rotate])


def write_before_rotation(study: Study, profile: ReportProfile) -> SectionContent:
    if study.model.is_rotated and profile.is_coursework and profile.tabulates_indicators:
        yield Text(phrase_builder(study)("unrotated.table", table="loadings"))
        yield replace(components.loadings_table(study), note="")


def write_after_rotation(study: Study, profile: ReportProfile) -> SectionContent:
    if not study.model.is_rotated:
        return
    say = phrase_builder(study)
    if is_oblique(study):
        yield Text(say("oblique.correlations", table="component-correlation"))
        yield component_correlation_table(study)
        if spss.is_requested(study) and profile.tabulates_indicators:
            yield Text(say("oblique.structure", table="structure"))
            yield structure_table(study)
    elif profile.is_coursework:
        yield Text(say("rotation.matrix", table="rotation-matrix"))
        yield rotation_matrix_table(study)


add_phrases(
    {
        "table.rotated-loadings": ("Rotated loadings", "旋转后的成分矩阵"),
        "table.pattern": ("Rotated loadings (pattern matrix)", "模式矩阵"),
        "table.rotated-variance": ("Variance after rotation", "旋转载荷平方和"),
        "column.variance": ("Variance", "方差"),
        "table.rotation-matrix": ("Component transformation matrix", "成分转换矩阵"),
        "table.structure": ("Structure matrix", "结构矩阵"),
        "table.component-correlation": ("Correlations of the components", "成分相关系数矩阵"),
        "rotate.varimax": ("varimax", "最大方差法"),
        "rotate.quartimax": ("quartimax", "四次幂极大法"),
        "rotate.promax": ("promax", "最优斜交法"),
        "rotate.oblimin": ("direct oblimin", "直接斜交法"),
        "unrotated.table": ("{table} gives the loadings before rotation.", "旋转前的载荷见{table}。"),
        "oblique.correlations": (
            "The rotation lets the components correlate, and {table} gives their correlations.",
            "斜交旋转允许主成分相关，其相关系数见{table}。",
        ),
        "oblique.structure": (
            "{table} gives the plain correlations of the {indicators} with the components, which include what the components share.",
            "{table}的结构矩阵是各{indicator}与主成分的简单相关系数，其中含有主成分之间相关的影响。",
        ),
        "rotation.matrix": (
            "The loadings before rotation, multiplied by the matrix in {table}, give those after it.",
            "旋转前的成分矩阵右乘{table}的成分转换矩阵，即得旋转后的成分矩阵。",
        ),
    }
)
