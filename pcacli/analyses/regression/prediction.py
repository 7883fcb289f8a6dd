"""A regression on the components: its findings, tables and figures."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from pcacli.analyses import suitability
from pcacli.analyses.common import naming
from pcacli.analyses.common.analysis import (
    NEEDS_CORRELATIONS,
    NEEDS_ROWS,
    NO_ROWS,
    Analysis,
    Unavailable,
    make_chart,
    requires,
    requires_option,
)
from pcacli.analyses.common.tables import (
    FilledColumn,
    column,
    id_and_title_columns,
    indicator_table,
    row_table,
    simple_table,
)
from pcacli.analyses.common.wording import SIGNIFICANT, meaningful_f, phrase_builder
from pcacli.analyses.outliers import Check
from pcacli.analyses.plotting import colouring, sampling
from pcacli.arrays import Floats
from pcacli.blocks import Chart, Table
from pcacli.blocks.plots import NEUTRAL, Axis, Plot, Series
from pcacli.errors import Notice, notice
from pcacli.i18n import Message, add_phrases, phrase, translate
from pcacli.model.model import Model
from pcacli.model.scored_rows import Rows
from pcacli.model.study import Study, cached
from pcacli.stats.least_squares import FOLDS, MAX_LEAVE_ONE_OUT_ROWS, Regression, variance_inflation

ANALYSIS = Analysis()

SEVERE_VIF = 10
MIN_UNEXPLAINED = 1e-9  # of the target's variance, under which a fit is exact
N_LARGEST_SLOPES = 3
MIN_COUNTS_DRAWN = 20  # The curve of the error goes on to twice the count that matters, or this far.


class Accuracy(NamedTuple):
    """How well the regression predicts rows that it has not seen."""

    cv_rmse: float
    target_sd: float  # NaN where the model holds no trace of it
    best_count: int  # of components, with the least error; 0 if the model has no curve
    best_rmse: float


class OrdinaryFit(NamedTuple):
    """Least squares on the indicators themselves."""

    r2: float
    most_inflated: int
    max_vif: float
    n_severe: int
    n_significant: int
    opposed: list[int]  # the indicators whose slope and whose correlation with the target differ in sign
    opposed_on_components: list[int]  # the same, in the regression on the components


class Predictions(NamedTuple):
    """The predictions for new rows."""

    n_predicted: int
    low: float
    high: float
    n_flagged: int  # that lie beyond the model's limit of T² or SPE
    n_observed: int
    rmse: float
    bias: float  # the mean of observed less predicted


def regression_of(model: Model) -> Regression:
    assert model.regression
    return model.regression


def original_coefficients(model: Model) -> Floats:
    """Return the intercept and the slopes in the indicators' own units."""
    coefficients = regression_of(model).coefficients
    slopes = model.unscaled_coefficients @ coefficients[1:]
    return np.concatenate([[coefficients[0] - model.mean @ slopes], slopes * model.preparation.signs])


def standardized_slopes(model: Model) -> Floats:
    fit = regression_of(model)
    sd_ratios = fit.sd_ratios
    if sd_ratios is None:  # A model of format 1 has the target's spread only through its errors.
        sd = model.sd * np.sqrt(1 - model.options.ddof / model.n_samples)
        sd_ratios = sd * np.sqrt(1 - fit.r2) / (fit.rmse or np.nan)
    return np.asarray(original_coefficients(model)[1:] * sd_ratios)


def largest_slopes(model: Model) -> list[tuple[int, float]]:
    """Return the indicators whose standardized slopes are largest in size, with those slopes."""
    slopes, count = np.nan_to_num(standardized_slopes(model)), min(N_LARGEST_SLOPES, (model.n_features + 1) // 2)
    return [(int(index), float(slopes[index])) for index in sampling.largest_indices(np.abs(slopes), count)]


def predicted(study: Study, rows: Rows) -> Floats:
    coefficients = regression_of(study.model).coefficients
    return np.asarray(coefficients[0] + rows.scores @ coefficients[1:])


def observed(rows: Rows) -> Floats:
    return rows.chunk.side["target"][:, 0] if "target" in rows.chunk.side else np.full(len(rows.chunk), np.nan)


def _target_sd(model: Model) -> float:
    """Recover the target's standard deviation, with divisor n, from what a saved model holds."""
    fit = regression_of(model)
    if 1 - fit.r2 > MIN_UNEXPLAINED:
        return float(fit.rmse / np.sqrt(1 - fit.r2))
    if fit.sd_ratios is None or fit.rows != model.n_samples:
        return np.nan
    return float(model.sd.sum() / fit.sd_ratios.sum() * np.sqrt(1 - model.options.ddof / model.n_samples))


def measure_accuracy(model: Model) -> Accuracy:
    fit = regression_of(model)
    target_sd = _target_sd(model) * float(np.sqrt(fit.rows / (fit.rows - 1)))
    if not fit.cross_validation:
        return Accuracy(fit.cv_rmse, target_sd, 0, np.nan)
    errors = fit.cross_validation.rmse
    return Accuracy(fit.cv_rmse, target_sd, int(errors.argmin()) + 1, float(errors.min()))


def fit_ordinary(model: Model) -> OrdinaryFit | None:
    fit = regression_of(model)
    if not (direct := fit.direct):
        return None
    component_slopes = model.unscaled_coefficients @ fit.coefficients[1:]
    return OrdinaryFit(
        r2=direct.r2,
        most_inflated=int(direct.vif.argmax()),
        max_vif=float(direct.vif.max()),
        n_severe=int(np.sum(direct.vif > SEVERE_VIF)),
        n_significant=int(np.sum(direct.p < SIGNIFICANT)),
        opposed=np.flatnonzero(direct.coefficients[1:] * direct.correlations < 0).tolist(),
        opposed_on_components=np.flatnonzero(component_slopes * direct.correlations < 0).tolist(),
    )


@cached
def summarize_predictions(study: Study) -> Predictions:
    count = n_flagged = n_observed = 0
    low, high, total, squares = np.inf, -np.inf, 0.0, 0.0
    for rows in study.rows():
        values = predicted(study, rows)[rows.is_complete]
        residuals = observed(rows)[rows.is_complete] - values
        count += len(values)
        low, high = values.min(initial=low), values.max(initial=high)
        n_flagged += int(np.sum(Check(study, rows).is_flagged[rows.is_complete]))
        n_observed += int(np.sum(~np.isnan(residuals)))
        total += np.nansum(residuals)
        squares += np.nansum(residuals**2)
    divisor = n_observed or np.nan
    return Predictions(count, low, high, n_flagged, n_observed, np.sqrt(squares / divisor), total / divisor)


# Tables

_NEEDS_TARGET = requires_option("--target", lambda study: study.model.regression)


def term_titles(study: Study, brief: bool = False) -> list[str]:
    """Name the indicators as the equation has them, such as ln(income)."""
    titles = []
    for indicator, title in zip(study.model.preparation.indicators, naming.unprepared(study, brief), strict=True):
        before, name, after = indicator.term.rpartition(indicator.name)
        titles.append(before + title + after if name else indicator.term)
    return titles


def _term_columns(ids: Sequence[str], titles: Sequence[Message]) -> list[FilledColumn]:
    return id_and_title_columns("column.term", ["(intercept)", *ids], [phrase("intercept"), *titles])


@ANALYSIS.table("regression", _NEEDS_TARGET)
def regression_table(study: Study, *more: FilledColumn) -> Table:
    model, direct = study.model, regression_of(study.model).direct
    ordinary = (
        direct.coefficients * np.r_[1, model.preparation.signs] if direct else np.full(model.n_features + 1, np.nan)
    )
    return simple_table(
        "table.regression",
        *_term_columns([indicator.term for indicator in model.preparation.indicators], term_titles(study)),
        (column("column.coefficient", "measure"), original_coefficients(model)),
        (column("column.standardized")._replace(blank_gaps=True), np.r_[np.nan, standardized_slopes(model)]),
        (column("column.ols", "measure")._replace(only="" if direct else "machines"), ordinary),
        *more,
    )


def regression_table_with_vif(study: Study) -> Table:
    table = regression_table(study)
    if not (direct := regression_of(study.model).direct):
        return table
    p = column("column.ols_p", "p")._replace(blank_gaps=True), np.r_[np.nan, direct.p]
    vif = column("column.vif")._replace(blank_gaps=True, decimals=2), np.r_[np.nan, direct.vif]
    return replace(table, layout=partial(regression_table, study, p, vif))


@ANALYSIS.table("regression-components", _NEEDS_TARGET)
def regression_components_table(study: Study) -> Table:
    model, fit = study.model, regression_of(study.model)
    t, p = fit.tests()
    return simple_table(
        "table.regression-components",
        *_term_columns(model.components, [naming.component_title(study, index) for index in range(model.n_components)]),
        (column("column.coefficient", "measure"), fit.coefficients),
        (column("column.se", "measure"), fit.errors),
        (column("column.t"), t),
        (column("column.p", "p"), p),
        note=phrase("note.regression-components"),
    )


@ANALYSIS.table("regression-fit", _NEEDS_TARGET)
def regression_fit_table(study: Study) -> Table:
    fit = regression_of(study.model)
    f, p = fit.f_test()
    return simple_table(
        "table.regression-fit",
        (column("column.r2"), fit.r2),
        (column("column.adjusted_r2"), fit.adjusted_r2),
        (column("column.rmse", "measure"), fit.rmse),
        (column("column.cv_rmse", "measure"), fit.cv_rmse),
        (column("column.f"), meaningful_f(f)),
        (column("column.p", "p"), p),
    )


@ANALYSIS.table(
    "cross-validation",
    _NEEDS_TARGET,
    requires("table-needs-new-fit", lambda study: regression_of(study.model).cross_validation),
)
def cross_validation_table(study: Study) -> Table:
    curve = regression_of(study.model).cross_validation
    assert curve
    return simple_table(
        "table.cross-validation",
        (column("column.components", "count"), np.arange(1, len(curve.rmse) + 1)),
        (column("column.rmse", "measure"), curve.rmse),
        (column("column.se", "measure"), curve.se),
    )


def _vif_notices(study: Study) -> Iterator[Notice]:
    if reason := suitability.why_singular(study):
        yield notice("no-vif", reason=reason)


@ANALYSIS.table("collinearity", _NEEDS_TARGET, NEEDS_CORRELATIONS)
def collinearity_table(study: Study) -> Table:
    direct = regression_of(study.model).direct
    vif = direct.vif if direct else variance_inflation(suitability.correlations(study))
    filled = column("column.vif"), np.full(study.model.n_features, np.nan) if vif is None else vif
    return replace(indicator_table(study, "table.collinearity", filled), notices=partial(_vif_notices, study))


@ANALYSIS.table("predictions", _NEEDS_TARGET, NEEDS_ROWS)
def predictions_table(study: Study) -> Table:
    columns = [column(key, "measure") for key in ("column.observed", "column.predicted", "column.residual")]
    if not study.has("target"):
        columns = [heading if heading.id == "predicted" else heading._replace(only="machines") for heading in columns]
    if study.has_new_rows:
        columns.append(column("column.flagged", "flag")._replace(title=phrase("predictions.outside")))

    def compute(rows: Rows) -> list[Floats]:
        actual, estimate = observed(rows), predicted(study, rows)
        flags = [np.where(rows.is_complete, Check(study, rows).is_flagged, np.nan)] if study.has_new_rows else []
        return [actual, estimate, actual - estimate, *flags]

    return row_table(study, "table.predictions", columns, compute)


# Figures


def describe_scheme(fit: Regression) -> Message:
    return phrase("cv.leave-one-out" if fit.rows <= MAX_LEAVE_ONE_OUT_ROWS else "cv.folds", folds=FOLDS)


@ANALYSIS.figure("cross-validation")
def cross_validation_chart(study: Study) -> Chart | Unavailable:
    if not (fit := study.model.regression):
        return Unavailable(phrase("lacks.option", option="--target"))
    if not (curve := fit.cross_validation):
        return Unavailable(phrase("lacks.new-fit"))
    kept, target = study.model.n_components, naming.column_title(study, "target")
    n_drawn = max(MIN_COUNTS_DRAWN, 2 * kept, 2 * measure_accuracy(study.model).best_count)
    rmse, se = curve.rmse[:n_drawn], curve.se[:n_drawn]

    def plot() -> Plot:
        counts, breaks = np.arange(1.0, len(rmse) + 1), np.full(len(rmse), np.nan)
        series = [
            Series("line", counts, rmse, translate("column.cv_rmse")),
            Series("path", np.c_[counts, counts, breaks].ravel(), np.c_[rmse - se, rmse + se, breaks].ravel()),
        ]
        if kept <= len(rmse):
            series.append(Series("points", counts[[kept - 1]], rmse[[kept - 1]], translate("legend.cv-kept"), colour=1))
        x, y = Axis(translate("column.components"), style="count"), Axis(translate("axis.cv-rmse", name=target))
        return Plot(x, y, series)

    def note() -> Iterator[Message]:
        yield phrase("drawn.cross-validation", scheme=describe_scheme(fit))
        if len(rmse) < len(curve.rmse):
            yield phrase("drawn.first-counts", shown=len(rmse), total=len(curve.rmse))

    return make_chart("cross-validation", phrase("figure.cross-validation"), plot, note)


@ANALYSIS.figure("predictions")
def predictions_chart(study: Study) -> Chart | Unavailable:
    if not study.model.regression:
        return Unavailable(phrase("lacks.option", option="--target"))
    if not study.dataset:
        return NO_ROWS
    if not any(np.isfinite(observed(rows)[rows.is_complete]).any() for rows in study.rows()):
        return Unavailable(phrase("lacks.observed"))
    say, target = phrase_builder(study), naming.column_title(study, "target")

    def plot() -> Plot:
        rows, indices = sampling.scored_sample(study)
        known = np.isfinite(observed(rows))
        drawn = sampling.ShownRows(Rows(study.model, rows.chunk.take(known), rows.known[known]), indices[known])
        xy = np.c_[observed(drawn.rows), predicted(study, drawn.rows)]
        ends = np.array([xy.min(), xy.max()]) if xy.size else np.zeros(2)
        x = Axis(translate("axis.observed", name=target))
        y = Axis(translate("axis.predicted" if study.has_new_rows else "axis.fitted", name=target))
        diagonal = Plot(x, y, [Series("guide", ends, ends, colour=NEUTRAL)])
        named = sampling.largest_indices(np.abs(xy[:, 0] - xy[:, 1]), sampling.count_named_rows(study))
        by_alarm = partial(colouring.alarm_colours, Check(study, drawn.rows).is_flagged) if study.has_new_rows else None
        return colouring.with_points(study, diagonal, drawn, xy, colouring.colours_of(study, drawn, by_alarm), named)

    def note() -> Iterator[Message]:
        yield say("drawn.predictions")
        yield from colouring.colour_notes(study)
        yield sampling.sample_note(study)
        if 0 < (count := sampling.count_named_rows(study)) < study.n_rows:
            yield say("drawn.worst-named", count=count)

    title = phrase("figure.predictions" if study.has_new_rows else "figure.fitted-values", name=target)
    return make_chart("predictions", title, plot, note)


add_phrases(
    {
        "no-vif": (
            "VIF and ordinary least squares are undefined, because {reason}.",
            "由于{reason}，VIF 和普通最小二乘回归无定义。",
        ),
        "table-needs-new-fit": (
            "The table {table} is not in this model, which an earlier release saved. Fit the data again.",
            "该模型由旧版本保存，其中没有表 {table}。请重新拟合。",
        ),
        "lacks.new-fit": ("a new fit, since an earlier release saved this model", "重新拟合，因为该模型由旧版本保存"),
        "lacks.observed": ("observed values of the target, and these rows have none", "因变量的实际值，而这些行中没有"),
        "intercept": ("(intercept)", "（常数项）"),
        "table.regression": ("Regression coefficients of the indicators", "原始指标的回归系数"),
        "table.regression-components": ("Regression on the components", "主成分的回归系数"),
        "table.regression-fit": ("Fit of the regression", "回归的拟合效果"),
        "table.cross-validation": ("Cross-validated error of prediction", "交叉验证的预测误差"),
        "table.collinearity": ("Variance inflation factors", "方差膨胀因子"),
        "table.predictions": ("Predictions", "预测值"),
        "note.regression-components": (
            "Standard errors treat the components as given.",
            "标准误以主成分已给定为前提。",
        ),
        "column.term": ("Term", "项"),
        "column.se": ("Standard error", "标准误"),
        "column.t": ("t", "t"),
        "column.f": ("F", "F"),
        "column.r2": ("R²", "R²"),
        "column.adjusted_r2": ("Adjusted R²", "调整后 R²"),
        "column.rmse": ("RMSE", "均方根误差"),
        "column.cv_rmse": ("Cross-validated RMSE", "交叉验证均方根误差"),
        "column.observed": ("Observed", "实际值"),
        "column.residual": ("Residual", "残差"),
        "column.standardized": ("Standardized", "标准化系数"),
        "column.ols": ("Ordinary least squares", "普通最小二乘系数"),
        "column.ols_p": ("OLS p", "普通回归的 p"),
        "column.vif": ("VIF", "VIF"),
        "predictions.outside": ("Outside the model", "超出模型范围"),
        "figure.cross-validation": ("Error of prediction by the number of components", "预测误差随主成分个数的变化"),
        "figure.predictions": ("Predicted against observed {name}", "{name}的预测值与实际值"),
        "figure.fitted-values": ("Fitted against observed {name}", "{name}的拟合值与实际值"),
        "axis.cv-rmse": ("RMSE of {name}", "{name}的均方根误差"),
        "axis.observed": ("Observed {name}", "{name}（实际值）"),
        "axis.predicted": ("Predicted {name}", "{name}（预测值）"),
        "axis.fitted": ("Fitted {name}", "{name}（拟合值）"),
        "legend.cv-kept": ("Number kept", "保留的个数"),
        "drawn.cross-validation": (
            "The errors are from {scheme}. Each bar spans one standard error on either side.",
            "误差由{scheme}得到，竖线表示上下各一个标准误。",
        ),
        "drawn.first-counts": (
            "Up to {total} components were tried, and up to {shown} are drawn.",
            "最多试到 {total} 个主成分，图中绘至 {shown} 个。",
        ),
        "drawn.predictions": (
            "The points are the {rows}. On the dashed line, the regression gives the observed value exactly.",
            "图中的点为各{rows}；虚线表示回归所得的值等于实际值。",
        ),
        "drawn.worst-named": (
            "The {count:point|points} furthest from that line {count:~is|are} named.",
            "图中标出误差最大的 {count:,} 个点的名称。",
        ),
        "cv.leave-one-out": ("leave-one-out cross-validation", "留一法交叉验证"),
        "cv.folds": ("{folds}-fold cross-validation", "{folds} 折交叉验证"),
    }
)
