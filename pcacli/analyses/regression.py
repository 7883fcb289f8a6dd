"""Principal component regression, with ordinary least squares beside it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from pcacli.analyses import components, regression, suitability
from pcacli.analyses.common import naming
from pcacli.analyses.common.analysis import (
    NEEDS_CORRELATIONS,
    NEEDS_ROWS,
    Analysis,
    Conclusion,
    ReportProfile,
    SectionContent,
    Summary,
    Unavailable,
    if_available,
    requires_option,
)
from pcacli.analyses.common.rows import has_scores, top_rows
from pcacli.analyses.common.tables import (
    FilledColumn,
    column,
    id_and_title_columns,
    indicator_table,
    row_table,
    simple_table,
)
from pcacli.analyses.common.wording import (
    SIGNIFICANT,
    format_fixed,
    format_p,
    how_many,
    join_with_but,
    list_names,
    list_with_values,
    phrase_builder,
)
from pcacli.analyses.plotting import colouring, sampling
from pcacli.analyses.plotting.captions import NO_ROWS, make_chart
from pcacli.arrays import Floats
from pcacli.blocks import Chart, Table, Text
from pcacli.blocks.formulas import Math, linear, name
from pcacli.blocks.numbers import format_quantity
from pcacli.blocks.plots import NEUTRAL, Axis, Plot, Series
from pcacli.errors import Notice, notice
from pcacli.i18n import Message, add_phrases, phrase, translate
from pcacli.model.model import Model
from pcacli.model.rows import Rows
from pcacli.model.study import Study
from pcacli.stats.regression import FOLDS, LEAVE_ONE_OUT_UP_TO, Regression, inflation

ANALYSIS = Analysis()


_REGRESSED = requires_option("--target", lambda study: study.model.regression)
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


def _terms(ids: Sequence[str], titles: Sequence[Message]) -> list[FilledColumn]:
    return id_and_title_columns("column.term", [INTERCEPT, *ids], [phrase("intercept"), *titles])


@ANALYSIS.table("regression", _REGRESSED)
def regression_table(study: Study, *more: FilledColumn) -> Table:
    model = study.model
    return simple_table(
        "table.regression",
        *_terms([each.term for each in model.preparation.indicators], term_titles(study)),
        (column("column.coefficient", "measure"), in_original_units(model)),
        (column("column.standardized")._replace(blank_gaps=True), np.r_[np.nan, standardized(model)]),
        (
            column("column.ols", "measure")._replace(only="" if regression_of(model).direct else "machines"),
            ordinary(model),
        ),
        *more,
    )


@ANALYSIS.table("regression-components", _REGRESSED)
def regression_components_table(study: Study) -> Table:
    model, fitted = study.model, regression_of(study.model)
    t, p = fitted.tests()
    return simple_table(
        "table.regression-components",
        *_terms(model.components, [naming.component_title(study, place) for place in range(model.kept)]),
        (column("column.coefficient", "measure"), fitted.coefficients),
        (column("column.se", "measure"), fitted.errors),
        (column("column.t"), t),
        (column("column.p", "p"), p),
        note=phrase("note.regression-components"),
    )


@ANALYSIS.table("regression-fit", _REGRESSED)
def regression_fit_table(study: Study) -> Table:
    fitted = regression_of(study.model)
    f, p = fitted.f_test()
    return simple_table(
        "table.regression-fit",
        (column("column.r2"), fitted.r2),
        (column("column.adjusted_r2"), fitted.adjusted_r2),
        (column("column.rmse", "measure"), fitted.rmse),
        (column("column.cv_rmse", "measure"), fitted.cv_rmse),
        (column("column.f"), f),
        (column("column.p", "p"), p),
    )


def _vif_caveats(study: Study) -> Iterator[Notice]:
    if reason := suitability.why_singular(study):
        yield notice("no-vif", reason=reason)


@ANALYSIS.table("collinearity", _REGRESSED, NEEDS_CORRELATIONS)
def collinearity_table(study: Study) -> Table:
    return replace(
        indicator_table(study, "table.collinearity", (column("column.vif"), vif(study))),
        notices=partial(_vif_caveats, study),
    )


def predicted(study: Study, rows: Rows) -> Floats:
    coefficients = regression_of(study.model).coefficients
    return np.asarray(coefficients[0] + rows.scores @ coefficients[1:])


def observed(rows: Rows) -> Floats:
    return rows.chunk.side["target"][:, 0] if "target" in rows.chunk.side else np.full(len(rows.chunk), np.nan)


@ANALYSIS.table("predictions", _REGRESSED, NEEDS_ROWS)
def predictions_table(study: Study) -> Table:
    def compute(rows: Rows) -> list[Floats]:
        seen, expected = observed(rows), predicted(study, rows)
        return [seen, expected, seen - expected]

    return row_table(
        study,
        "table.predictions",
        [column(key, "measure") for key in ("column.observed", "column.predicted", "column.residual")],
        compute,
    )


@ANALYSIS.figure("predictions")
def predictions_chart(study: Study) -> Chart | Unavailable:
    if not study.model.regression:
        return Unavailable(phrase("lacks.option", option="--target"))
    if not study.dataset:
        return NO_ROWS
    if not any(np.isfinite(observed(rows)[rows.whole]).any() for rows in study.rows()):
        return Unavailable(phrase("lacks.observed"))
    say, target = phrase_builder(study), naming.column_title(study, "target")

    def plot() -> Plot:
        rows, places = sampling.scored(study)
        known = np.isfinite(observed(rows))
        drawn = sampling.ShownRows(Rows(study.model, rows.chunk.take(known), rows.known[known]), places[known])
        xy = np.c_[observed(drawn.rows), predicted(study, drawn.rows)]
        ends = np.array([xy.min(), xy.max()]) if xy.size else np.zeros(2)
        axes = Axis(translate("axis.observed", name=target)), Axis(translate("axis.predicted", name=target))
        bare = Plot(*axes, [Series("guide", ends, ends, colour=NEUTRAL)])
        named = sampling.furthest(np.abs(xy[:, 0] - xy[:, 1]), sampling.how_many_named(study))
        return colouring.with_points(study, bare, drawn, xy, colouring.colours_of(study, drawn), named)

    def note() -> Iterator[Message]:
        yield say("drawn.predictions")
        yield from colouring.sentences(study)
        yield sampling.thinning(study)
        if 0 < (count := sampling.how_many_named(study)) < study.size:
            yield say("drawn.worst-named", count=count)

    return make_chart("predictions", say("figure.predictions", name=target), plot, note)


SEVERE_VIF = 10
_MAIN_EFFECT = 0.5  # of the largest standardized coefficient
_MOST_TERMS = 20


@ANALYSIS.section("regression")
def write_regression(study: Study, profile: ReportProfile) -> SectionContent:
    if not study.model.regression:
        return
    if study.new:
        yield from _of_new_rows(study, profile)
        return
    yield from _on_the_components(study)
    yield from _in_original_units(study, profile)
    if study.fitted:
        (found,) = top_rows(
            study, lambda rows: np.abs(regression.observed(rows) - regression.predicted(study, rows))[:, None], 1
        )
        miss = phrase_builder(study)(
            "regression.figure", figure="predictions", name=found[0][1], miss=format_quantity(found[0][0])
        )
        yield Text(_outlook(study), miss)
        yield from if_available(predictions_chart(study))
    else:
        yield Text(_outlook(study))


def _target(study: Study) -> str:
    return naming.column_title(study, "target")


def _on_the_components(study: Study) -> SectionContent:
    model, say, fitted = study.model, phrase_builder(study), regression_of(study.model)
    (f, p), each = fitted.f_test(), fitted.tests()[1][1:]
    details = {"target": _target(study), "count": model.kept, "r2": format_fixed(fitted.r2), "share": fitted.r2}
    yield Text(say("regression.lead", fitted=fitted.rows, **details))
    yield linear(name(_target(study)), fitted.coefficients[1:], components.score_symbols(study), fitted.coefficients[0])
    if np.isnan(p):
        yield Text(say("regression.saturated"))
        return
    test = phrase("f-test", one=fitted.terms, other=fitted.freedom, f=format_fixed(f, 2), p=format_p(p))
    verdict = "significant" if p < SIGNIFICANT else "not-significant"
    titles = [naming.component_title(study, place) for place in range(model.kept)]
    telling = np.flatnonzero(each < SIGNIFICANT)
    which = how_many(len(telling), model.kept)
    yield Text(
        say(f"regression.{verdict}", test=test, adjusted=format_fixed(fitted.adjusted_r2), **details),
        say(
            f"regression.terms-{which}",
            table="regression-components",
            names=list_names(titles, telling),
            count=len(telling),
        ),
    )
    yield replace(regression.regression_components_table(study), note="")
    yield Summary(say(f"summary.regression-{verdict}", p=format_p(p), **details))


def _equation_terms(study: Study, profile: ReportProfile) -> list[Math]:
    """By their symbols, where a table has given those and no step stands between."""
    named = zip(regression.term_titles(study), naming.symbols(study), study.model.preparation.indicators, strict=True)
    is_keyed = profile.has_equations
    return [
        name(title, symbol if is_keyed and not each.marks and each.term == each.name else "")
        for title, symbol, each in named
    ]


def _in_original_units(study: Study, profile: ReportProfile) -> SectionContent:
    model, say, fitted = study.model, phrase_builder(study), regression_of(study.model)
    if model.width <= _MOST_TERMS:
        original = regression.in_original_units(model)
        yield Text(say("regression.original"))
        yield linear(name(_target(study)), original[1:], _equation_terms(study, profile), original[0])
    standardized, names = np.nan_to_num(regression.standardized(model)), naming.unprepared(study, brief=True)
    strongest = np.argsort(-np.abs(standardized), kind="stable")[: min(3, model.width // 2)]
    weights = say(
        "regression.standardized",
        table="regression",
        names=list_with_values(names, standardized, strongest),
        count=len(strongest),
    )
    yield Text(weights, *_collinearity(study))
    if profile.tabulates_indicators:
        table = regression.regression_table(study)
        if fitted.direct:
            vif = column("column.vif")._replace(blank_gaps=True, decimals=2), np.r_[np.nan, fitted.direct.vif]
            p = column("column.ols_p", "p")._replace(blank_gaps=True), np.r_[np.nan, fitted.direct.p]
            table = replace(table, layout=lambda: regression.regression_table(study, p, vif))
        yield table
    if fitted.f_test()[1] < SIGNIFICANT:
        effects = join_with_but(list(_effects(study, standardized)))
        found = say("conclusion.regression", target=_target(study), share=fitted.r2, effects=effects)
        yield Conclusion(found, *_lesson(study))
    else:
        yield Conclusion(say("conclusion.no-regression", target=_target(study)))


def _effects(study: Study, standardized: Floats) -> Iterator[Message]:
    sizes, names = np.abs(standardized), naming.unprepared(study, brief=True)
    main = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes >= _MAIN_EFFECT * sizes.max())]
    for way, places in (("raises", main[standardized[main] > 0]), ("lowers", main[standardized[main] < 0])):
        if len(places):
            yield phrase(f"effect.{way}", names=list_names(names, places, 4), count=len(places))


def _turned(study: Study) -> tuple[list[int], list[int]]:
    """The indicators whose sign is against their clear correlation with the target: in least squares, and here."""
    model, direct = study.model, regression_of(study.model).direct
    assert direct
    slopes = model.unscaled_coefficients @ regression_of(model).coefficients[1:]
    clear = np.where(np.abs(direct.correlations) > 2 / np.sqrt(regression_of(model).rows), direct.correlations, 0)
    first, second = (np.flatnonzero(each * clear < 0).tolist() for each in (direct.coefficients[1:], slopes))
    return first, second


def _collinearity(study: Study) -> Iterator[Message]:
    say, direct, names = phrase_builder(study), regression_of(study.model).direct, naming.unprepared(study, brief=True)
    if not direct:
        yield say("ols.impossible")
        return
    severe, worst = int(np.count_nonzero(direct.vif > SEVERE_VIF)), int(direct.vif.argmax())
    details = {
        "r2": format_fixed(direct.r2),
        "vif": format_quantity(direct.vif[worst]),
        "name": names[worst],
        "least": SEVERE_VIF,
    }
    yield say("ols.collinear" if severe else "ols.sound", count=severe, **details)
    turned, still = _turned(study)
    if severe and (unsure := int(np.count_nonzero(direct.p >= SIGNIFICANT))):
        yield say("ols.unsure" if unsure < len(names) else "ols.all-unsure", count=unsure, total=len(names))
    if turned:
        yield say("ols.turned", target=_target(study), names=list_names(names, turned), count=len(turned))
    if turned and not {*turned} & {*still}:
        yield say("ols.mended", count=len(turned))


def _lesson(study: Study) -> Iterator[Message]:
    direct = regression_of(study.model).direct
    if direct and direct.vif.max() > SEVERE_VIF:
        yield phrase_builder(study)("conclusion.collinear")


def _outlook(study: Study) -> Message:
    fitted = regression_of(study.model)
    scheme = phrase("cv.one" if fitted.rows <= LEAVE_ONE_OUT_UP_TO else "cv.folds", folds=FOLDS)
    is_useless = fitted.cv_rmse**2 * (1 - fitted.r2) >= fitted.rmse**2 > 0
    key = "chosen" if study.model.options.keep == "cv" else "expect"
    if is_useless:
        key = "useless"
    return phrase_builder(study)(
        f"errors.{key}", rmse=format_quantity(fitted.rmse), cv=format_quantity(fitted.cv_rmse), scheme=scheme
    )


def _of_new_rows(study: Study, profile: ReportProfile) -> SectionContent:
    if not has_scores(study):
        return
    say, fitted = phrase_builder(study), regression_of(study.model)
    seen, expected = study.gather(lambda rows: np.c_[regression.observed(rows), regression.predicted(study, rows)]).T
    details = {
        "target": _target(study),
        "low": format_quantity(np.nanmin(expected)),
        "high": format_quantity(np.nanmax(expected)),
    }
    sentences = [say("predictions.range", table="predictions", cv=format_quantity(fitted.cv_rmse), **details)]
    if len(misses := (seen - expected)[~np.isnan(seen - expected)]):
        errors = {"rmse": format_quantity(np.sqrt(np.mean(misses**2))), "bias": format_quantity(misses.mean())}
        sentences.append(say("predictions.errors", figure="predictions", count=len(misses), **errors, **details))
    yield Text(*sentences)
    if profile.lists_rows:
        yield regression.predictions_table(study)
    if len(misses):
        yield from if_available(predictions_chart(study))
    yield Summary(say("summary.predictions", **details))


add_phrases(
    {
        "figure.predictions": ("Predicted against observed {name}", "{name}的预测值与实际值"),
        "axis.observed": ("Observed {name}", "{name}（实际值）"),
        "axis.predicted": ("Predicted {name}", "{name}（预测值）"),
        "conclusion.regression": (
            "The components account for {share:.1%} of the variation in {target}. With the other {indicators} held fixed, the main effects are {effects}.",
            "主成分回归可以解释{target}变动的 {share:.1%}。其他{indicators}不变时，{effects}。",
        ),
        "conclusion.collinear": (
            "The {indicators} are too collinear for ordinary least squares to give stable coefficients. Those from the components are steadier, at some cost in fit.",
            "部分{indicators}高度相关，普通最小二乘法的系数不够稳定；主成分回归缓解了多重共线性，代价是拟合优度有所下降。",
        ),
        "conclusion.no-regression": ("These components do not predict {target}.", "这些主成分不足以预测{target}。"),
        "drawn.predictions": (
            "Each point is one {row}, predicted by the regression on the components. On the dashed line, a prediction is exact.",
            "每个点代表一个{row}，预测值由主成分回归得到；虚线表示预测值等于实际值。",
        ),
        "drawn.worst-named": (
            "The {count:point|points} furthest from that line {count:~is|are} named.",
            "图中标出误差最大的 {count:,} 个点的名称。",
        ),
        "lacks.observed": ("observed values of the target, and these rows have none", "因变量的实际值，而这些行中没有"),
        "no-vif": (
            "VIF and ordinary least squares are undefined, because {reason}.",
            "由于{reason}，VIF 和普通最小二乘回归无定义。",
        ),
        "intercept": ("(intercept)", "（常数项）"),
        "regression.lead": (
            "Regressing {target} on the {count:~component|components} by least squares, over {fitted:,} {rows}, gives",
            "以{target}为因变量、{count:words}个主成分为自变量，对 {fitted} 个{rows}作最小二乘回归，得",
        ),
        "regression.saturated": (
            "There are no more {rows} than coefficients, so the fit is exact and cannot be tested.",
            "{row}数不多于系数的个数，拟合是精确的，无法检验。",
        ),
        "regression.significant": (
            "The regression is significant ({test}), and explains {share:.1%} of the variance of {target} (R²\u00a0=\u00a0{r2}, adjusted {adjusted}).",
            "回归方程显著（{test}），R²\u00a0=\u00a0{r2}，调整后 R²\u00a0=\u00a0{adjusted}，即主成分解释了{target}变异的 {share:.1%}。",
        ),
        "regression.not-significant": (
            "The regression is not significant ({test}), and explains {share:.1%} of the variance of {target} (R²\u00a0=\u00a0{r2}, adjusted {adjusted}).",
            "回归方程不显著（{test}），R²\u00a0=\u00a0{r2}，调整后 R²\u00a0=\u00a0{adjusted}，主成分解释了{target}变异的 {share:.1%}。",
        ),
        "regression.terms-all": (
            "At the 5% level, {count:~the|every} component's coefficient differs from zero{table:aside}.",
            "各主成分的系数在 0.05 的水平上均显著{table:aside}。",
        ),
        "regression.terms-some": (
            "At the 5% level, only the {count:~coefficient|coefficients} of {names:and} {count:~differs|differ} from zero{table:aside}. The others remain in the equations below, which should be read with that in mind.",
            "在 0.05 的水平上，只有{names:and}的系数显著{table:aside}。其余主成分仍保留在下面的方程中，解释各系数时宜谨慎。",
        ),
        "regression.terms-none": (
            "At the 5% level, no component's coefficient differs from zero{table:aside}.",
            "各主成分的系数在 0.05 的水平上均不显著{table:aside}。",
        ),
        "regression.original": (
            "In terms of the {indicators} themselves, the equation is",
            "将主成分还原为原始{indicators}，得",
        ),
        "regression.standardized": (
            "By the standardized coefficients{table:aside}, {names:and} {count:~counts|count} for most.",
            "从标准化系数看{table:aside}，{names:and}的作用最大。",
        ),
        "regression.figure": (
            "{figure} sets the predicted values against the observed ones; the largest miss is {miss}, for {name}.",
            "预测值与实际值的对比见{figure}，偏差最大的是{name}，相差 {miss}。",
        ),
        "ols.impossible": (
            "Ordinary least squares on the {indicators} themselves cannot be set beside it, since they are too many or follow from one another.",
            "由于{indicators}过多或彼此完全共线，无法直接对原始{indicators}作普通最小二乘回归。",
        ),
        "ols.sound": (
            "Ordinary least squares on the {indicators} themselves gives R²\u00a0=\u00a0{r2}. Its largest variance inflation factor (VIF) is {vif}, for {name}, so none is above {least}, the usual mark of severe collinearity.",
            "作为对照，直接对原始{indicators}作普通最小二乘回归，R²\u00a0=\u00a0{r2}；方差膨胀因子（VIF）最大为 {vif}（{name}），均未超过严重多重共线性的常用界限 {least}。",
        ),
        "ols.collinear": (
            "Ordinary least squares on the {indicators} themselves gives R²\u00a0=\u00a0{r2}, but suffers from collinearity: the variance inflation factor (VIF) is above {least} for {count:words} of them, and reaches {vif} for {name}.",
            "作为对照，直接对原始{indicators}作普通最小二乘回归，R²\u00a0=\u00a0{r2}，但有{count:words}个{indicators}的方差膨胀因子（VIF）超过 {least}，{name}高达 {vif}，存在严重的多重共线性。",
        ),
        "ols.turned": (
            "In that fit, {names:and} {count:~takes|take} the opposite sign to {count:~its|their} clear correlation with {target}.",
            "{names:and}与{target}明显相关，普通回归的系数却与相关的方向相反。",
        ),
        "ols.unsure": (
            "Of its {total:words} slopes, {count:words} {count:~is|are} not significant.",
            "普通回归的 {total} 个系数中有 {count} 个不显著。",
        ),
        "ols.all-unsure": ("None of its {total:words} slopes is significant.", "普通回归的 {total} 个系数均不显著。"),
        "ols.mended": (
            "The regression on the components gives {count:~it|them} the expected sign.",
            "改用主成分回归后，{count:~该|这些}系数的符号与相关的方向一致。",
        ),
        "errors.expect": (
            "The root mean squared error is {rmse} on the fitted {rows} and {cv} under {scheme}, which is the better guide for new ones.",
            "拟合的均方根误差为 {rmse}，{scheme}的均方根误差为 {cv}，后者更能代表对新数据的预测精度。",
        ),
        "errors.chosen": (
            "The root mean squared error is {rmse} on the fitted {rows} and {cv} under {scheme}. As the number of components was chosen by that error, it is somewhat optimistic.",
            "拟合的均方根误差为 {rmse}，{scheme}的均方根误差为 {cv}；由于主成分个数是按后者选定的，它略偏乐观。",
        ),
        "errors.useless": (
            "The root mean squared error is {rmse} on the fitted {rows} but {cv} under {scheme}, which is no better than guessing the mean.",
            "拟合的均方根误差为 {rmse}，而{scheme}的均方根误差为 {cv}，并不优于直接用均值预测。",
        ),
        "cv.one": ("leave-one-out cross-validation", "留一法交叉验证"),
        "cv.folds": ("{folds}-fold cross-validation", "{folds} 折交叉验证"),
        "summary.regression-significant": (
            "A regression on the {count:~component|components} explains {share:.1%} of the variance of {target} ({p}).",
            "主成分回归解释了{target}变异的 {share:.1%}（{p}）。",
        ),
        "summary.regression-not-significant": (
            "A regression of {target} on the {count:~component|components} is not significant ({p}).",
            "{target}对主成分的回归不显著（{p}）。",
        ),
        "effect.raises": ("positive for {names:and}", "{names:and}的效应为正"),
        "effect.lowers": ("negative for {names:and}", "{names:and}的效应为负"),
        "predictions.range": (
            "The predicted values of {target} run from {low} to {high}{table:aside}. Cross-validation on the model's data suggests errors of about {cv}.",
            "{target}的预测值介于 {low} 与 {high} 之间{table:aside}；按建模数据的交叉验证，预测误差约为 {cv}。",
        ),
        "predictions.errors": (
            "Over the {count:,} new {count:~row|rows} where it is known, the root mean squared error is {rmse}, and the mean of observed less predicted is {bias}{figure:aside}.",
            "在有实际值的 {count} 个新样品上，均方根误差为 {rmse}，实际值减预测值平均为 {bias}{figure:aside}。",
        ),
        "summary.predictions": (
            "The model predicts {target} between {low} and {high}.",
            "模型预测的{target}为 {low}～{high}。",
        ),
        "table.regression-components": ("Regression on the components", "主成分的回归系数"),
        "table.regression-fit": ("Fit of the regression", "回归的拟合效果"),
        "table.predictions": ("Predictions", "预测值"),
        "note.regression-components": (
            "Standard errors treat the components as given.",
            "标准误以主成分已给定为前提。",
        ),
        "column.term": ("Term", "项"),
        "column.se": ("Standard error", "标准误"),
        "column.t": ("t", "t"),
        "column.r2": ("R²", "R²"),
        "column.adjusted_r2": ("Adjusted R²", "调整后 R²"),
        "column.rmse": ("RMSE", "均方根误差"),
        "column.cv_rmse": ("Cross-validated RMSE", "交叉验证均方根误差"),
        "column.observed": ("Observed", "实际值"),
        "column.residual": ("Residual", "残差"),
        "table.collinearity": ("Variance inflation factors", "方差膨胀因子"),
        "table.regression": ("Regression coefficients of the indicators", "原始指标的回归系数"),
        "column.f": ("F", "F"),
        "column.standardized": ("Standardized", "标准化系数"),
        "column.ols": ("Ordinary least squares", "普通最小二乘系数"),
        "column.ols_p": ("OLS p", "普通回归的 p"),
        "column.vif": ("VIF", "VIF"),
    }
)
