"""Principal component regression, with ordinary least squares beside it."""

from collections.abc import Iterator, Sequence

import numpy as np

from pcacli.analyses import suitability
from pcacli.analyses.helpers import naming
from pcacli.analyses.helpers.registry import ROWS, SQUARE, option, table
from pcacli.analyses.helpers.tabulating import Filled, by_indicator, by_row, column, for_each_reader, simple
from pcacli.arrays import Floats
from pcacli.blocks import Table
from pcacli.errors import Notice, notice
from pcacli.i18n import Message, phrase
from pcacli.model.model import Model
from pcacli.model.rows import Rows
from pcacli.model.study import Study
from pcacli.stats.regression import Regression, inflation

_REGRESSED = option("target", lambda study: study.model.regression)
INTERCEPT = "(intercept)"


def regression_of(model: Model) -> Regression:
    assert model.regression
    return model.regression


def in_original_units(model: Model) -> Floats:
    """The intercept and the slopes."""
    coefficients = regression_of(model).coefficients
    slopes = model.unscaled_coefficients @ coefficients[1:]
    return np.concatenate([[coefficients[0] - model.mean @ slopes], slopes * model.preparation.signs])


def standardized(model: Model) -> Floats:
    """The slopes in standard deviations."""
    fitted = regression_of(model)
    sd_ratios = fitted.sd_ratios
    if sd_ratios is None:  # a model of format 1 has the target's spread only through its errors
        sd = model.sd * np.sqrt(1 - model.options.ddof / model.rows)
        sd_ratios = sd * np.sqrt(1 - fitted.r2) / (fitted.rmse or np.nan)
    return np.asarray(in_original_units(model)[1:] * sd_ratios)


def ordinary(model: Model) -> Floats:
    """The intercept and the slopes of least squares on the indicators themselves."""
    direct = regression_of(model).direct
    return direct.coefficients * np.r_[1, model.preparation.signs] if direct else np.full(model.width + 1, np.nan)


def vif(study: Study) -> Floats:
    direct = regression_of(study.model).direct
    found = direct.vif if direct else inflation(suitability.correlations(study))
    return np.full(study.model.width, np.nan) if found is None else found


def term_titles(study: Study) -> list[Message]:
    """The indicators as the equation has them."""
    named = zip(study.model.preparation.indicators, naming.unprepared(study), strict=True)
    return [title if each.term == each.name else each.term for each, title in named]


def _terms(ids: Sequence[str], titles: Sequence[Message]) -> list[Filled]:
    return for_each_reader("term", [INTERCEPT, *ids], [phrase("intercept"), *titles])


@table("regression", _REGRESSED)
def regression(study: Study, *more: Filled) -> Table:
    model = study.model
    return simple(
        "regression",
        *_terms([each.term for each in model.preparation.indicators], term_titles(study)),
        (column("coefficient", "measure"), in_original_units(model)),
        (column("standardized")._replace(blank_gaps=True), np.r_[np.nan, standardized(model)]),
        (column("ols", "measure")._replace(only="" if regression_of(model).direct else "machines"), ordinary(model)),
        *more,
    )


@table("regression-components", _REGRESSED)
def regression_components(study: Study) -> Table:
    model, fitted = study.model, regression_of(study.model)
    t, p = fitted.tests()
    return simple(
        "regression-components",
        *_terms(model.components, [naming.component_title(study, place) for place in range(model.kept)]),
        (column("coefficient", "measure"), fitted.coefficients),
        (column("se", "measure"), fitted.errors),
        (column("t"), t),
        (column("p", "p"), p),
    )


@table("regression-fit", _REGRESSED)
def regression_fit(study: Study) -> Table:
    fitted = regression_of(study.model)
    f, p = fitted.f_test()
    return simple(
        "regression-fit",
        (column("r2"), fitted.r2),
        (column("adjusted_r2"), fitted.adjusted_r2),
        (column("rmse", "measure"), fitted.rmse),
        (column("cv_rmse", "measure"), fitted.cv_rmse),
        (column("f"), f),
        (column("p", "p"), p),
    )


def _vif_caveats(study: Study) -> Iterator[Notice]:
    if reason := suitability.why_singular(study):
        yield notice("no-vif", reason=reason)


@table("collinearity", _REGRESSED, SQUARE, caveats=_vif_caveats)
def collinearity(study: Study) -> Table:
    return by_indicator(study, "collinearity", (column("vif"), vif(study)))


def predicted(study: Study, rows: Rows) -> Floats:
    coefficients = regression_of(study.model).coefficients
    return np.asarray(coefficients[0] + rows.scores @ coefficients[1:])


def observed(rows: Rows) -> Floats:
    return rows.chunk.side["target"][:, 0] if "target" in rows.chunk.side else np.full(len(rows.chunk), np.nan)


@table("predictions", _REGRESSED, ROWS)
def predictions(study: Study) -> Table:
    def compute(rows: Rows) -> list[Floats]:
        seen, expected = observed(rows), predicted(study, rows)
        return [seen, expected, seen - expected]

    return by_row(
        study, "predictions", [column(key, "measure") for key in ("observed", "predicted", "residual")], compute
    )
