"""The components in terms of the indicators: eigenvectors, loadings and equations."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pcacli.analyses.common import naming, spss
from pcacli.analyses.common.analysis import Analysis
from pcacli.analyses.common.tables import (
    column,
    component_columns,
    indicator_table,
    matrix_columns,
    object_array,
    streamed_table,
)
from pcacli.arrays import Floats, Indices
from pcacli.blocks import Part, Style, Table
from pcacli.blocks.formulas import Formula, Math, linear, name, resolve_names, row, to_text
from pcacli.detect.schema import Kind
from pcacli.i18n import Message, add_phrases, phrase
from pcacli.model.study import Study

ANALYSIS = Analysis()

_TERM_NOTES = {
    "standardized": "note.terms.standardized",
    "centred": "note.terms.centred",
    "pareto": "note.terms.pareto",
}


SALIENT = 0.4  # the size from which a loading counts


def are_curves(study: Study) -> bool:
    """Tell whether every indicator has a position on a curve. The levels of a category have none."""
    return study.is_a(Kind.CURVES) and not study.model.preparation.levels


def curve_order(study: Study) -> Indices:
    """Return the indicators in rising order of wavelength or maturity."""
    positions = np.array(study.model.schema.positions)[study.model.preparation.sources]
    return np.argsort(positions, kind="stable")


def are_read_from_eigenvectors(study: Study) -> bool:
    """Where indicators keep their sizes, a small one may correlate well with a component and add nothing to it."""
    model = study.model
    return not model.is_rotated and (model.scaling != "standardized" or are_curves(study))


def _unrotated_table(study: Study, key: str, matrix: Floats, style: Style = "number", note: Message = "") -> Table:
    return indicator_table(study, key, *matrix_columns(component_columns(study, style, plain=True), matrix), note=note)


@ANALYSIS.table("eigenvectors")
def eigenvectors_table(study: Study) -> Table:
    return _unrotated_table(study, "table.eigenvectors", study.model.vectors, note=phrase("note.eigenvectors"))


def primary_components(loadings: Floats) -> Indices:
    """Return the component on which each indicator loads most."""
    return np.asarray(np.abs(loadings).round(12).argmax(axis=1))


def loadings_with_communalities(study: Study, key: str, loadings: Floats, plain: bool, note: Message = "") -> Table:
    """Tabulate loadings with communalities. People see a questionnaire's items by component, and no small loadings."""
    columns = component_columns(study, plain=plain, shaded=True)
    communalities = column("column.communality"), study.model.communalities
    if not study.is_a(Kind.QUESTIONNAIRE) or (plain and study.model.is_rotated):
        return indicator_table(study, key, *matrix_columns(columns, loadings), communalities, note=note)
    table = indicator_table(
        study,
        key,
        *matrix_columns([heading._replace(blank_below=SALIENT) for heading in columns], loadings),
        communalities,
    )
    order = np.lexsort((-np.abs(loadings).max(axis=1), primary_components(loadings)))
    return replace(table, order=order, note=phrase("note.sorted-loadings", least=SALIENT))


@ANALYSIS.table("loadings")
def loadings_table(study: Study) -> Table:
    table = loadings_with_communalities(
        study, "table.loadings", study.model.loadings, plain=True, note=phrase("note.loadings")
    )
    return spss.with_spss_layout(study, table) if table.order is None else table


@ANALYSIS.table("raw-loadings")
def raw_loadings_table(study: Study) -> Table:
    return _unrotated_table(
        study, "table.raw-loadings", study.model.raw_loadings, "number" if study.model.is_standardized else "measure"
    )


def score_symbols(study: Study, plain: bool = False) -> list[Math]:
    return [name("", naming.component_symbol(study, index, plain)) for index in range(study.model.n_components)]


def _equations(left: Sequence[Math], coefficients: Floats, names: Sequence[Message]) -> list[Formula]:
    terms = list(map(name, names))
    return [linear(symbol, vector, terms) for symbol, vector in zip(left, coefficients.T.tolist(), strict=True)]


@ANALYSIS.table("equations")
def equations_table(study: Study) -> Table:
    """Give the equations of the eigenvectors, and then those of the rotated scores."""
    model, rotated = study.model, study.model.components if study.model.is_rotated else []
    coefficients = np.hstack([model.vectors, model.score_coefficients]) if rotated else model.vectors

    def parts() -> list[Part]:
        left = [f"F{number}" for number in range(1, model.n_components + 1)] + rotated
        names = [indicator.title(indicator.name) for indicator in model.preparation.indicators]
        formulas = _equations(list(map(name, left)), coefficients, names)
        spelled = [to_text(row(*resolve_names(formula, short=False).terms)) for formula in formulas]
        return [[object_array(model.plain_components + rotated), object_array(spelled)]]

    symbols = score_symbols(study, plain=True) + (score_symbols(study) if rotated else [])
    note = phrase(_TERM_NOTES[model.scaling])
    if model.preparation.levels:
        note = phrase("note.terms.levels", terms=note)
    if model.options.unit_scores and not rotated:
        note = phrase("note.terms-over-roots", terms=note)
    table = streamed_table(
        "table.equations", [column("column.component", "text"), column("column.equation", "text")], parts
    )
    return replace(table, prose=_equations(symbols, coefficients, naming.mentions(study)), note=note)


@ANALYSIS.table("score-coefficients")
def score_coefficients_table(study: Study) -> Table:
    columns = component_columns(study, "number" if study.model.is_standardized else "measure")
    return indicator_table(
        study,
        "table.score-coefficients",
        *matrix_columns(columns, study.model.score_coefficients),
        note=phrase("note.score-coefficients"),
    )


@ANALYSIS.table("indicator-contribution")
def indicator_contribution_table(study: Study) -> Table:
    return _unrotated_table(study, "table.indicator-contribution", study.model.vectors**2, "percent")


@ANALYSIS.table("indicator-cos2")
def indicator_cos2_table(study: Study) -> Table:
    return _unrotated_table(study, "table.indicator-cos2", study.model.loadings**2)


add_phrases(
    {
        "note.terms.standardized": (
            "Each indicator stands for its z-score: (value − mean) / standard deviation.",
            "式中各指标均为标准化值：（原值 − 均值）/ 标准差。",
        ),
        "note.terms.centred": ("Each indicator stands for its value minus its mean.", "式中各指标均为原值减去均值。"),
        "note.terms.pareto": (
            "Each indicator stands for (value − mean) / √(standard deviation).",
            "式中各指标均为（原值 − 均值）/ √标准差。",
        ),
        "table.eigenvectors": ("Eigenvectors", "特征向量"),
        "note.eigenvectors": (
            "Eigenvectors are the coefficients of the equations; each has length 1.",
            "特征向量即主成分表达式的系数，长度均为 1。",
        ),
        "column.communality": ("Communality", "共同度"),
        "note.sorted-loadings": (
            "Items are sorted by the component on which they load most. Loadings under {least} in size are left blank.",
            "题项按其载荷最大的主成分排列；绝对值小于 {least} 的载荷未列出。",
        ),
        "table.raw-loadings": ("Raw loadings", "原始成分矩阵"),
        "note.terms.levels": (
            "{terms} A category's level stands for (0 or 1, less its share) / √share.",
            "{terms}分类水平为（0 或 1 减去其比例）/ √比例。",
        ),
        "note.terms-over-roots": (
            "{terms} Scores of variance 1 are these over √λ.",
            "{terms}再除以 √λ 即得方差为 1 的得分。",
        ),
        "table.equations": ("Equations", "主成分表达式"),
        "column.equation": ("Equation", "表达式"),
        "table.score-coefficients": ("Score coefficients", "成分得分系数矩阵"),
        "note.score-coefficients": (
            "These multiply the indicators, as they stand in the equations, to give scores of variance 1.",
            "主成分表达式中的各指标乘以这些系数，即得方差为 1 的得分。",
        ),
        "table.indicator-contribution": ("Contributions of the indicators", "指标对主成分的贡献"),
        "table.indicator-cos2": ("Squared cosines of the indicators", "指标的余弦平方"),
    }
)
