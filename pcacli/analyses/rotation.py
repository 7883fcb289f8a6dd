"""The rotated components."""

from dataclasses import replace

import numpy as np

from pcacli.analyses.components import of_loadings
from pcacli.analyses.helpers.registry import need, option, table
from pcacli.analyses.helpers.tabulating import by_indicator, column, component_columns, component_rows, simple, spread
from pcacli.arrays import Floats
from pcacli.blocks import Table
from pcacli.i18n import phrase
from pcacli.model.study import Study
from pcacli.stats import rotation


def is_oblique(study: Study) -> bool:
    return study.model.options.rotate in rotation.OBLIQUE


_ROTATED = option("rotate", lambda study: study.model.options.rotate)
_OBLIQUE = need("table-needs-option", is_oblique, option="--rotate promax|oblimin")


def axes(study: Study) -> Floats:
    """A lone component is left as it is."""
    return np.eye(1) if study.model.axes is None else study.model.axes


@table("rotated-loadings", _ROTATED)
def rotated_loadings(study: Study) -> Table:
    grid = of_loadings(study, "rotated-loadings", study.model.pattern, plain=False)
    return replace(grid, title=phrase("table.pattern")) if is_oblique(study) else grid


@table("rotated-variance", _ROTATED)
def rotated_variance(study: Study) -> Table:
    model = study.model
    return simple(
        "rotated-variance",
        *component_rows(study, model.components),
        (column("variance", "number" if model.is_standardized else "measure"), model.variances),
        (column("contribution", "percent"), model.shares),
        (column("cumulative", "percent"), np.cumsum(model.shares)),
    )


@table("rotation-matrix", _ROTATED)
def rotation_matrix(study: Study) -> Table:
    """The loadings times this are the rotated loadings."""
    matrix = rotation.pattern(np.eye(study.model.kept), axes(study))
    before = component_rows(study, study.model.plain_components, plain=True)
    return simple("rotation-matrix", *before, *spread(component_columns(study), matrix))


@table("structure", _OBLIQUE)
def structure(study: Study) -> Table:
    return by_indicator(
        study, "structure", *spread(component_columns(study, shaded=True), study.model.loadings @ axes(study))
    )


@table("component-correlation", _OBLIQUE)
def component_correlation(study: Study) -> Table:
    filled = spread(component_columns(study), axes(study).T @ axes(study))
    return simple("component-correlation", *component_rows(study, study.model.components), *filled)
