"""Principal component regression."""

from collections.abc import Iterator

import numpy as np

from pcacli.analyses import plotting
from pcacli.analyses.components import score_symbols
from pcacli.analyses.registry import ROWS, option, table
from pcacli.analyses.tabulating import Filled, by_row, column, for_each_reader, percent, simple, symbols
from pcacli.arrays import Floats
from pcacli.locales import say
from pcacli.model.model import Model
from pcacli.model.study import Rows, Study
from pcacli.report.formulas import linear, name
from pcacli.report.numbers import measure
from pcacli.report.parts import Block, Chart, Table, Text
from pcacli.report.plots import Axis, Plot, Series
from pcacli.stats.regression import FOLDS, LEAVE_ONE_OUT_UP_TO, Regression

REGRESSED = option("target", lambda study: study.model.regression)
INTERCEPT = "(intercept)"


def _fitted(model: Model) -> Regression:
    assert model.regression
    return model.regression


def _target(model: Model) -> str:
    return model.side["target"][0]


def _original(model: Model) -> Floats:
    """The intercept and the slopes, on the columns as the sheet has them."""
    coefficients, preparation = _fitted(model).coefficients, model.preparation
    slopes = model.unscaled_projection @ coefficients[1:]
    intercept = coefficients[0] - model.mean @ slopes
    slopes[[*preparation.negative, *(each.indicator for each in preparation.best)]] *= -1
    return np.concatenate([[intercept], slopes])


def _terms(names: list[str]) -> list[Filled]:
    return for_each_reader("term", [INTERCEPT, *names], [say("intercept"), *names])


@table("regression", REGRESSED)
def regression(study: Study) -> Table:
    model = study.model
    return simple(
        "regression",
        *_terms(model.preparation.terms(model.names)),
        (column("coefficient", "measure"), _original(model)),
    )


@table("regression-components", REGRESSED)
def regression_components(study: Study) -> Table:
    fitted = _fitted(study.model)
    t, p = fitted.tests()
    filled = [(column("coefficient", "measure"), fitted.coefficients), (column("se", "measure"), fitted.errors)]
    return simple(
        "regression-components", *_terms(study.model.components), *filled, (column("t"), t), (column("p", "p"), p)
    )


@table("regression-fit", REGRESSED)
def regression_fit(study: Study) -> Table:
    fitted = _fitted(study.model)
    shares = [(column("r2"), fitted.r2), (column("adjusted_r2"), fitted.adjusted_r2)]
    errors = [(column("rmse", "measure"), fitted.rmse), (column("cv_rmse", "measure"), fitted.cv_rmse)]
    return simple("regression-fit", *shares, *errors)


def predicted(rows: Rows) -> Floats:
    coefficients = _fitted(rows.model).coefficients
    values: Floats = coefficients[0] + rows.scores @ coefficients[1:]
    return values


def _observed(rows: Rows) -> Floats:
    return rows.chunk.side["target"][:, 0] if "target" in rows.chunk.side else np.full(len(rows.chunk), np.nan)


@table("predictions", REGRESSED, ROWS)
def predictions(study: Study) -> Table:
    columns = [column(key, "measure") for key in ("observed", "predicted", "residual")]
    return by_row(study, "predictions", columns, lambda r: [_observed(r), predicted(r), _observed(r) - predicted(r)])


def _plot(study: Study) -> Plot:
    rows, target = plotting.sample(study).rows, _target(study.model)
    known = ~np.isnan(_observed(rows))
    x, y = _observed(rows)[known], predicted(rows)[known]
    ends = np.array([np.r_[x, y].min(), np.r_[x, y].max()]) if known.any() else np.zeros(2)
    points = Series("points", x, y, labels=rows.chunk.labels[known].tolist(), printed=plotting.prints_labels(study))
    axes = Axis(say("axis.observed", name=target)), Axis(say("axis.predicted", name=target))
    return Plot(*axes, [Series("guide", ends, ends, say("exact"), colour=-1), points])


def brief(study: Study) -> Iterator[Block]:
    model, fitted, target = study.model, _fitted(study.model), _target(study.model)
    scheme = say("cv.one" if fitted.rows <= LEAVE_ONE_OUT_UP_TO else "cv.folds", folds=FOLDS)
    errors = {"rmse": measure(fitted.rmse, 2), "cv": measure(fitted.cv_rmse, 2), "scheme": scheme}
    text = say("regression", target=target, count=model.kept, share=percent(fitted.r2), **errors)
    useless = fitted.cv_rmse**2 * (1 - fitted.r2) >= fitted.rmse**2 > 0
    outlook = (
        "regression.useless" if useless else "regression.chosen" if model.options.keep == "cv" else "regression.expect"
    )
    yield Text(text + say(outlook), role="finding")
    residuals = study.gather(lambda rows: _observed(rows) - predicted(rows)) if study.new else np.empty(0)
    if len(residuals := residuals[~np.isnan(residuals)]):
        errors = {"rmse": measure(np.sqrt(np.mean(residuals**2)), 2), "bias": measure(residuals.mean(), 2)}
        yield Text(say("regression.new", count=len(residuals), target=target, **errors), role="finding")
    yield linear(name(target), fitted.coefficients[1:], score_symbols(model), fitted.coefficients[0])
    yield regression_components(study)
    if model.width <= 60:
        yield Text(say("regression.original"))
        terms = zip(model.preparation.terms(model.names), model.names, symbols(model), strict=True)
        names = [name(term, symbol * (term == plain)) for term, plain, symbol in terms]
        yield linear(name(target), _original(model)[1:], names, _original(model)[0])
    yield regression(study)
    yield regression_fit(study)


def section(study: Study) -> Iterator[Block]:
    if study.model.regression:
        yield from brief(study)
        if study.dataset:
            yield predictions(study)
            if "target" in study.data.side_names:
                yield Chart("predictions", say("figure.predictions"), lambda: _plot(study), plotting.thinned(study))
