"""The section on a regression: how well it predicts, its equations, and its predictions for new rows."""

from collections.abc import Iterator, Sequence
from math import isnan

from pcacli.analyses import components
from pcacli.analyses.common import naming
from pcacli.analyses.common.analysis import Analysis, Conclusion, ReportProfile, SectionContent, Summary
from pcacli.analyses.common.rows import has_scores
from pcacli.analyses.common.wording import SIGNIFICANT, describe_f_test, format_apart, format_fixed, phrase_builder
from pcacli.analyses.regression.prediction import (
    SEVERE_VIF,
    cross_validation_chart,
    describe_scheme,
    fit_ordinary,
    largest_slopes,
    measure_accuracy,
    original_coefficients,
    predictions_chart,
    predictions_table,
    regression_components_table,
    regression_of,
    regression_table_with_vif,
    summarize_predictions,
    term_titles,
)
from pcacli.blocks import Text, formulas
from pcacli.blocks.numbers import format_quantity
from pcacli.i18n import Listing, Message, add_phrases, phrase
from pcacli.model.study import Study

ANALYSIS = Analysis()

MAX_EQUATION_TERMS = 20
MAX_NAMED = 8


@ANALYSIS.section("regression")
def write_regression(study: Study, profile: ReportProfile) -> SectionContent:
    if not study.model.regression:
        return
    target = naming.column_title(study, "target")
    if study.has_new_rows:
        yield from _write_predictions(study, profile, target)
        return
    yield from _write_accuracy(study, profile, target)
    yield from _write_fit(study, target)
    yield from _write_coefficients(study, profile, target)
    if study.has_fitted_rows:
        yield Text(phrase_builder(study)("regression.figure", figure="predictions"))
        yield predictions_chart(study)


def _write_accuracy(study: Study, profile: ReportProfile, target: str) -> SectionContent:
    say, fit, accuracy = phrase_builder(study), regression_of(study.model), measure_accuracy(study.model)
    error, sd = format_quantity(accuracy.cv_rmse), format_quantity(accuracy.target_sd)
    is_chosen = study.model.options.keep == "cv"
    yield Summary(say("regression.summary", target=target, count=study.model.n_components, error=error))
    if not isnan(accuracy.target_sd):
        key = "regression.target-sd" if accuracy.cv_rmse < accuracy.target_sd else "regression.no-better"
        yield Summary(say(key, target=target, sd=sd))
    if "weights" in study.model.schema.side:
        yield Summary(say("regression.weighted", column=naming.column_title(study, "weights")))
    if is_chosen:
        yield Summary(say("regression.optimistic"))
    if profile.is_coursework and fit.freedom:
        yield Summary(say("regression.summary-fit", r2=format_fixed(fit.r2)))

    method = say("regression.method", scheme=describe_scheme(fit))
    has_curve = fit.cross_validation and len(fit.cross_validation.rmse) > 1
    if has_curve and (is_chosen or not profile.is_coursework):
        least = format_quantity(accuracy.best_rmse)
        yield Text(method, say("regression.curve", figure="cross-validation", count=accuracy.best_count, error=least))
        yield cross_validation_chart(study)
    else:
        yield Text(method)


def _write_fit(study: Study, target: str) -> SectionContent:
    say, fit, kept = phrase_builder(study), regression_of(study.model), study.model.n_components
    if kept <= MAX_EQUATION_TERMS:
        yield Text(say("regression.equation", target=target, count=kept, fitted=fit.rows))
        symbols = components.score_symbols(study)
        yield formulas.linear(formulas.name(target), fit.coefficients[1:], symbols, fit.coefficients[0])
    if not fit.freedom:
        yield Text(say("regression.saturated"))
        return
    f, p = fit.f_test()
    test = describe_f_test(phrase("symbol.f", one=fit.terms, other=fit.freedom), f, p, decimals=2)
    details = {"r2": format_fixed(fit.r2), "adjusted": format_fixed(fit.adjusted_r2), "rmse": format_quantity(fit.rmse)}
    yield Text(
        say("regression.significant" if p < SIGNIFICANT else "regression.not-significant", test=test),
        say("regression.fit", **details),
        say("regression.terms", table="regression-components"),
    )
    yield regression_components_table(study)


def _equation_terms(study: Study, profile: ReportProfile) -> Sequence[formulas.Math]:
    """Write each indicator as its symbol, where a table has given those and no step has changed it."""
    terms, indicators = [], study.model.preparation.indicators
    for title, symbol, indicator in zip(term_titles(study), naming.symbols(study), indicators, strict=True):
        has_symbol = profile.has_equations and not indicator.marks and indicator.term == indicator.name
        terms.append(formulas.name(title, symbol if has_symbol else ""))
    return terms


def _write_coefficients(study: Study, profile: ReportProfile, target: str) -> SectionContent:
    model, say, names = study.model, phrase_builder(study), term_titles(study, brief=True)
    if model.n_features <= MAX_EQUATION_TERMS:
        coefficients = original_coefficients(model)
        yield Text(say("regression.original"))
        yield formulas.linear(formulas.name(target), coefficients[1:], _equation_terms(study, profile), coefficients[0])
    yield Text(say("regression.coefficients", table="regression"), *_describe_ordinary(study, target))
    if profile.tabulates_indicators:
        yield regression_table_with_vif(study)
    # With one component, the slopes only repeat its loadings, whatever the target.
    if model.n_components > 1 and regression_of(model).f_test()[1] < SIGNIFICANT:
        slopes = [
            phrase("cited", name=names[index], value=format_fixed(slope)) for index, slope in largest_slopes(model)
        ]
        yield Conclusion(say("regression.largest", target=target, names=slopes))


def _describe_ordinary(study: Study, target: str) -> Iterator[Message]:
    say, fit, ordinary = phrase_builder(study), regression_of(study.model), fit_ordinary(study.model)
    width, names = study.model.n_features, term_titles(study, brief=True)
    if not ordinary:
        if fit.rows <= width:
            yield say("ols.too-few-rows", fitted=fit.rows, count=width)
        return
    if fit.rows > width + 1:
        yield say("ols.fit", r2=format_fixed(ordinary.r2), count=ordinary.n_significant, total=width)
    yield say(
        "ols.collinear" if ordinary.n_severe else "ols.not-collinear",
        count=ordinary.n_severe,
        vif=format_quantity(ordinary.max_vif),
        name=names[ordinary.most_inflated],
        least=SEVERE_VIF,
    )

    def list_names(indices: list[int]) -> Message:
        if not indices:
            return say("ols.no-indicators")
        if len(indices) > MAX_NAMED:
            return say("ols.many-indicators", count=len(indices))
        return Listing([names[index] for index in indices])

    if ordinary.n_severe and (ordinary.opposed or ordinary.opposed_on_components):
        here, there = list_names(ordinary.opposed_on_components), list_names(ordinary.opposed)
        yield say("ols.signs", target=target, ordinary=there, on_components=here)


def _write_predictions(study: Study, profile: ReportProfile, target: str) -> SectionContent:
    if not has_scores(study):
        return
    say, predictions = phrase_builder(study), summarize_predictions(study)
    low, high = format_apart(predictions.low, predictions.high)
    values = low if low == high else phrase("predictions.between", low=low, high=high)
    expected = format_quantity(regression_of(study.model).cv_rmse)
    yield Summary(say("predictions.range", target=target, values=values, expected=expected))
    if predictions.n_flagged:
        yield Summary(say("predictions.flagged", flagged=predictions.n_flagged, total=predictions.n_predicted))
    if not predictions.n_observed:  # The table of new rows has each prediction, beside its flag.
        yield Text(say("predictions.listed", table="new-rows"))
        return
    yield Summary(say("predictions.errors", known=predictions.n_observed, rmse=format_quantity(predictions.rmse)))
    bias = say("predictions.bias", figure="predictions", bias=format_quantity(predictions.bias))
    yield Text(bias, say("predictions.listed", table="predictions"))
    if profile.lists_rows:
        yield predictions_table(study)
    yield predictions_chart(study)


add_phrases(
    {
        "regression.target-sd": (
            "For comparison, the standard deviation of {target} is {sd}.",
            "作为参照，{target}的标准差为 {sd}。",
        ),
        "regression.no-better": (
            "That is no less than the standard deviation of {target} ({sd}), so the regression is of little use for prediction.",
            "这不小于{target}的标准差（{sd}），因此该回归几乎没有预测价值。",
        ),
        "regression.weighted": ("These figures are weighted by {column}.", "以上数值均按{column}加权。"),
        "regression.optimistic": (
            "The same cross-validation chose the number of components, so the error for new {rows} may be somewhat larger.",
            "主成分个数也是由这次交叉验证选定的，对新{rows}的误差可能略大。",
        ),
        "regression.curve": (
            "Of all the numbers of components tried{figure:aside}, {count:words} gives the least error, {error}.",
            "比较不同的主成分个数{figure:aside}，取{count:words}个时误差最小，为 {error}。",
        ),
        "regression.summary": (
            "A regression on {count:words} {count:~component|components} predicts {target} with a cross-validated error (RMSE) of {error}.",
            "用{count:words}个主成分回归预测{target}，交叉验证误差（均方根）为 {error}。",
        ),
        "regression.equation": (
            "Fitted to {fitted:,} {rows}, the regression of {target} on the {count:~component|components} is",
            "以{target}为因变量、主成分为自变量，对 {fitted} {counter}{rows}作回归，得",
        ),
        "regression.saturated": (
            "There are no more {rows} than coefficients, so the fit is exact and cannot be tested.",
            "{rows}数不多于系数的个数，拟合是精确的，无法检验。",
        ),
        "regression.significant": ("The regression is significant ({test}).", "回归方程显著（{test}）。"),
        "regression.not-significant": ("The regression is not significant ({test}).", "回归方程不显著（{test}）。"),
        "regression.original": (
            "In terms of the {indicators} themselves, the equation is",
            "将主成分还原为原始{indicators}，得",
        ),
        "regression.largest": (
            "The prediction of {target} leans most on {names:and}, by the standardized coefficients.",
            "从标准化系数看，对{target}的预测值影响最大的依次是{names:and}。",
        ),
        "regression.figure": (
            "{figure} sets the fitted values against the observed ones.",
            "拟合值与实际值的对比见{figure}。",
        ),
        "ols.too-few-rows": (
            "With {fitted:,} {rows} and {count:,} {indicators}, ordinary least squares on the {indicators} themselves has no unique solution.",
            "{rows}只有 {fitted} 个而{indicators}有 {count} 个，直接对原始{indicators}作普通最小二乘回归没有唯一解。",
        ),
        "ols.fit": (
            "Ordinary least squares on the {indicators} themselves gives R²\u00a0=\u00a0{r2}, with {count} of its {total} slopes significant at the 5% level.",
            "作为对照，直接对原始{indicators}作普通最小二乘回归，R²\u00a0=\u00a0{r2}，{total} 个系数中在 0.05 的水平上显著的有 {count} 个。",
        ),
        "ols.not-collinear": (
            "The largest variance inflation factor (VIF) is {vif}, for {name}; severe collinearity is usually taken to begin at {least}.",
            "方差膨胀因子（VIF）最大为 {vif}（{name}），未超过严重多重共线性的常用界限 {least}。",
        ),
        "ols.collinear": (
            "The variance inflation factor (VIF) is above {least}, the usual mark of severe collinearity, for {count:words} of the {indicators}, and reaches {vif} for {name}.",
            "有{count:words}个{indicators}的方差膨胀因子（VIF）超过严重多重共线性的常用界限 {least}，最大为 {vif}（{name}）。",
        ),
        "ols.signs": (
            "A slope has the opposite sign to the correlation with {target} for {ordinary:and} in ordinary least squares, and for {on_components:and} in the regression on the components.",
            "将系数的符号与各{indicators}同{target}的相关系数对照，二者相反的在普通回归中有{ordinary:and}，在主成分回归中有{on_components:and}。",
        ),
        "ols.no-indicators": ("none of the {indicators}", "0 个"),
        "ols.many-indicators": ("{count} of the {indicators}", "{count} 个"),
        "predictions.between": (
            "between {low} and {high}",
            "{low}～{high}",
        ),
        "predictions.range": (
            "The predicted {target} is {values}. On the model's own data, the cross-validated error (RMSE) was {expected}.",
            "{target}的预测值为 {values}。建模数据的交叉验证误差（均方根）为 {expected}。",
        ),
        "predictions.flagged": (
            "Of the {total:,} {rows} predicted, {flagged:,} {flagged:~lies|lie} outside the model, and may be predicted much less well.",
            "得到预测值的 {total} {counter}{rows}中有 {flagged} 个超出模型范围，其预测误差可能大得多。",
        ),
        "predictions.errors": (
            "For the {known:,} with an observed value, the RMSE is {rmse}.",
            "有实际值的 {known} {counter}{rows}，预测的均方根误差为 {rmse}。",
        ),
        "predictions.listed": (
            "{table} gives each prediction, and marks any of the {rows} that exceed the limits.",
            "各{rows}的预测值及是否超限见{table}。",
        ),
        "regression.method": (
            "The root mean squared error (RMSE) of prediction was estimated by {scheme}.",
            "预测的均方根误差用{scheme}估计。",
        ),
        "regression.fit": (
            "On the fitted {rows}, R² is {r2} (adjusted {adjusted}) and the RMSE is {rmse}.",
            "R²\u00a0=\u00a0{r2}，调整后 R²\u00a0=\u00a0{adjusted}，拟合的均方根误差为 {rmse}。",
        ),
        "regression.terms": ("{table} tests each coefficient.", "各系数的 t 检验见{table}。"),
        "predictions.bias": (
            "Observed less predicted averages {bias}{figure:aside}.",
            "实际值减预测值平均为 {bias}{figure:aside}。",
        ),
        "regression.summary-fit": (
            "The fitted equation has R²\u00a0=\u00a0{r2}.",
            "回归方程的决定系数 R²\u00a0=\u00a0{r2}。",
        ),
        "regression.coefficients": (
            "{table} gives the coefficients of the {indicators}.",
            "各{indicators}的回归系数见{table}。",
        ),
    }
)
