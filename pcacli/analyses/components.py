"""The components in terms of the indicators: eigenvectors, loadings and equations."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pcacli.analyses.helpers import naming, spss
from pcacli.analyses.helpers.registry import table
from pcacli.analyses.helpers.tabulating import by_indicator, column, component_columns, objects, spread, titled
from pcacli.arrays import Floats, Indices
from pcacli.blocks import Part, Style, Table
from pcacli.blocks.formulas import Formula, Math, linear, name, resolve_names, row, to_text
from pcacli.detect.schema import Kind
from pcacli.i18n import Message, phrase
from pcacli.model.study import Study

SALIENT = 0.4  # the size from which a loading counts


def _of_plain(study: Study, key: str, matrix: Floats, style: Style = "number") -> Table:
    return by_indicator(study, key, *spread(component_columns(study, style, plain=True), matrix))


@table("eigenvectors")
def eigenvectors(study: Study) -> Table:
    return _of_plain(study, "eigenvectors", study.model.vectors)


def homes(loadings: Floats) -> Indices:
    """The component on which each indicator loads most."""
    return np.asarray(np.abs(loadings).round(12).argmax(axis=1))


def of_loadings(study: Study, key: str, loadings: Floats, plain: bool) -> Table:
    """With communalities. People see a questionnaire's items by component, and no small loadings."""
    columns = component_columns(study, plain=plain, shaded=True)
    communalities = column("communality"), study.model.communalities
    if not study.is_a(Kind.QUESTIONNAIRE) or (plain and study.model.is_rotated):
        return by_indicator(study, key, *spread(columns, loadings), communalities)
    grid = by_indicator(
        study, key, *spread([each._replace(blank_below=SALIENT) for each in columns], loadings), communalities
    )
    order = np.lexsort((-np.abs(loadings).max(axis=1), homes(loadings)))
    return replace(grid, order=order, note=phrase("note.sorted-loadings", least=SALIENT))


@table("loadings")
def loadings(study: Study) -> Table:
    grid = of_loadings(study, "loadings", study.model.loadings, plain=True)
    return spss.arranged(study, grid) if grid.order is None else grid


@table("raw-loadings")
def raw_loadings(study: Study) -> Table:
    return _of_plain(
        study, "raw-loadings", study.model.raw_loadings, "number" if study.model.is_standardized else "measure"
    )


def score_symbols(study: Study, plain: bool = False) -> list[Math]:
    return [name("", naming.component_symbol(study, place, plain)) for place in range(study.model.kept)]


def _equations(left: Sequence[Math], coefficients: Floats, names: Sequence[Message]) -> list[Formula]:
    terms = list(map(name, names))
    return [linear(each, vector, terms) for each, vector in zip(left, coefficients.T.tolist(), strict=True)]


@table("equations")
def equations(study: Study) -> Table:
    """Of the eigenvectors, and then of the rotated scores."""
    model, rotated = study.model, study.model.components if study.model.is_rotated else []
    coefficients = np.hstack([model.vectors, model.score_coefficients]) if rotated else model.vectors

    def parts() -> list[Part]:
        left = [f"F{number}" for number in range(1, model.kept + 1)] + rotated
        names = [each.title(each.name) for each in model.preparation.indicators]
        formulas = _equations(list(map(name, left)), coefficients, names)
        spelled = [to_text(row(*resolve_names(each, short=False).terms), None) for each in formulas]
        return [[objects(model.plain_components + rotated), objects(spelled)]]

    symbols = score_symbols(study, plain=True) + (score_symbols(study) if rotated else [])
    note = phrase(f"note.terms.{model.scaling}")
    if model.preparation.levels:
        note = phrase("note.terms.levels", terms=note)
    if model.options.unit_scores and not rotated:
        note = phrase("note.terms-over-roots", terms=note)
    grid = titled("equations", [column("component", "text"), column("equation", "text")], parts)
    return replace(grid, prose=_equations(symbols, coefficients, naming.mentions(study)), note=note)


@table("score-coefficients")
def score_coefficients(study: Study) -> Table:
    columns = component_columns(study, "number" if study.model.is_standardized else "measure")
    return by_indicator(study, "score-coefficients", *spread(columns, study.model.score_coefficients))


@table("indicator-contribution")
def indicator_contribution(study: Study) -> Table:
    return _of_plain(study, "indicator-contribution", study.model.vectors**2, "percent")


@table("indicator-cos2")
def indicator_cos2(study: Study) -> Table:
    return _of_plain(study, "indicator-cos2", study.model.loadings**2)
