"""The regression on the components, as a course marks it."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pcacli.analyses import components, figures, regression
from pcacli.analyses.helpers import finding, naming
from pcacli.analyses.helpers.tabulating import column
from pcacli.analyses.helpers.voice import SIGNIFICANT, fixed, how_many, opposed, p_value, some, teller, with_values
from pcacli.analyses.regression import regression_of
from pcacli.analyses.sections import Conclusion, Passage, Summary, custom
from pcacli.analyses.sections.scores import is_listed
from pcacli.arrays import Floats
from pcacli.blocks import Text
from pcacli.blocks.formulas import Math, linear, name
from pcacli.blocks.numbers import format_quantity
from pcacli.i18n import Message, phrase
from pcacli.model.study import Study
from pcacli.stats.regression import FOLDS, LEAVE_ONE_OUT_UP_TO

SEVERE_VIF = 10
_MAIN_EFFECT = 0.5  # of the largest standardized coefficient
_MOST_TERMS = 20


def write(study: Study) -> Passage:
    if not study.model.regression:
        return
    if study.new:
        yield from _of_new_rows(study)
        return
    yield from _on_the_components(study)
    yield from _in_original_units(study)
    if study.fitted:
        (found,) = finding.highest(
            study, lambda rows: np.abs(regression.observed(rows) - regression.predicted(study, rows))[:, None], 1
        )
        miss = teller(study)(
            "regression.figure", figure="predictions", name=found[0][1], miss=format_quantity(found[0][0])
        )
        yield Text(_outlook(study), miss)
        yield from figures.charts(study, "predictions")
    else:
        yield Text(_outlook(study))


def _target(study: Study) -> str:
    return naming.column_title(study, "target")


def _on_the_components(study: Study) -> Passage:
    model, tell, fitted = study.model, teller(study), regression_of(study.model)
    (f, p), each = fitted.f_test(), fitted.tests()[1][1:]
    details = {"target": _target(study), "count": model.kept, "r2": fixed(fitted.r2), "share": fitted.r2}
    yield Text(tell("regression.lead", fitted=fitted.rows, **details))
    yield linear(name(_target(study)), fitted.coefficients[1:], components.score_symbols(study), fitted.coefficients[0])
    if np.isnan(p):
        yield Text(tell("regression.saturated"))
        return
    test = phrase("f-test", one=fitted.terms, other=fitted.freedom, f=fixed(f, 2), p=p_value(p))
    verdict = "significant" if p < SIGNIFICANT else "not-significant"
    titles = [naming.component_title(study, place) for place in range(model.kept)]
    telling = np.flatnonzero(each < SIGNIFICANT)
    which = how_many(len(telling), model.kept)
    yield Text(
        tell(f"regression.{verdict}", test=test, adjusted=fixed(fitted.adjusted_r2), **details),
        tell(
            f"regression.terms-{which}", table="regression-components", names=some(titles, telling), count=len(telling)
        ),
    )
    yield replace(regression.regression_components(study), note="")
    yield Summary(tell(f"summary.regression-{verdict}", p=p_value(p), **details))


def _terms(study: Study) -> list[Math]:
    """By their symbols, where a table has given those and no step stands between."""
    named = zip(regression.term_titles(study), naming.symbols(study), study.model.preparation.indicators, strict=True)
    is_keyed = custom.has_equations(study)
    return [
        name(title, symbol if is_keyed and not each.marks and each.term == each.name else "")
        for title, symbol, each in named
    ]


def _in_original_units(study: Study) -> Passage:
    model, tell, fitted = study.model, teller(study), regression_of(study.model)
    if model.width <= _MOST_TERMS:
        original = regression.in_original_units(model)
        yield Text(tell("regression.original"))
        yield linear(name(_target(study)), original[1:], _terms(study), original[0])
    standardized, names = np.nan_to_num(regression.standardized(model)), naming.unprepared(study, brief=True)
    strongest = np.argsort(-np.abs(standardized), kind="stable")[: min(3, model.width // 2)]
    weights = tell(
        "regression.standardized",
        table="regression",
        names=with_values(names, standardized, strongest),
        count=len(strongest),
    )
    yield Text(weights, *_collinearity(study))
    if custom.tabulates_indicators(study):
        table = regression.regression(study)
        if fitted.direct:
            vif = column("vif")._replace(blank_gaps=True, decimals=2), np.r_[np.nan, fitted.direct.vif]
            p = column("ols_p", "p")._replace(blank_gaps=True), np.r_[np.nan, fitted.direct.p]
            table = replace(table, layout=lambda: regression.regression(study, p, vif))
        yield table
    if fitted.f_test()[1] < SIGNIFICANT:
        effects = opposed(list(_effects(study, standardized)))
        found = tell("conclusion.regression", target=_target(study), share=fitted.r2, effects=effects)
        yield Conclusion(found, *_lesson(study))
    else:
        yield Conclusion(tell("conclusion.no-regression", target=_target(study)))


def _effects(study: Study, standardized: Floats) -> Iterator[Message]:
    sizes, names = np.abs(standardized), naming.unprepared(study, brief=True)
    main = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes >= _MAIN_EFFECT * sizes.max())]
    for way, places in (("raises", main[standardized[main] > 0]), ("lowers", main[standardized[main] < 0])):
        if len(places):
            yield phrase(f"effect.{way}", names=some(names, places, 4), count=len(places))


def _turned(study: Study) -> tuple[list[int], list[int]]:
    """The indicators whose sign is against their clear correlation with the target: in least squares, and here."""
    model, direct = study.model, regression_of(study.model).direct
    assert direct
    slopes = model.unscaled_coefficients @ regression_of(model).coefficients[1:]
    clear = np.where(np.abs(direct.correlations) > 2 / np.sqrt(regression_of(model).rows), direct.correlations, 0)
    first, second = (np.flatnonzero(each * clear < 0).tolist() for each in (direct.coefficients[1:], slopes))
    return first, second


def _collinearity(study: Study) -> Iterator[Message]:
    tell, direct, names = teller(study), regression_of(study.model).direct, naming.unprepared(study, brief=True)
    if not direct:
        yield tell("ols.impossible")
        return
    severe, worst = int(np.count_nonzero(direct.vif > SEVERE_VIF)), int(direct.vif.argmax())
    details = {
        "r2": fixed(direct.r2),
        "vif": format_quantity(direct.vif[worst]),
        "name": names[worst],
        "least": SEVERE_VIF,
    }
    yield tell("ols.collinear" if severe else "ols.sound", count=severe, **details)
    turned, still = _turned(study)
    if severe and (unsure := int(np.count_nonzero(direct.p >= SIGNIFICANT))):
        yield tell("ols.unsure" if unsure < len(names) else "ols.all-unsure", count=unsure, total=len(names))
    if turned:
        yield tell("ols.turned", target=_target(study), names=some(names, turned), count=len(turned))
    if turned and not {*turned} & {*still}:
        yield tell("ols.mended", count=len(turned))


def _lesson(study: Study) -> Iterator[Message]:
    direct = regression_of(study.model).direct
    if direct and direct.vif.max() > SEVERE_VIF:
        yield teller(study)("conclusion.collinear")


def _outlook(study: Study) -> Message:
    fitted = regression_of(study.model)
    scheme = phrase("cv.one" if fitted.rows <= LEAVE_ONE_OUT_UP_TO else "cv.folds", folds=FOLDS)
    is_useless = fitted.cv_rmse**2 * (1 - fitted.r2) >= fitted.rmse**2 > 0
    key = "chosen" if study.model.options.keep == "cv" else "expect"
    if is_useless:
        key = "useless"
    return teller(study)(
        f"errors.{key}", rmse=format_quantity(fitted.rmse), cv=format_quantity(fitted.cv_rmse), scheme=scheme
    )


def _of_new_rows(study: Study) -> Passage:
    if not custom.has_scores(study):
        return
    tell, fitted = teller(study), regression_of(study.model)
    seen, expected = study.gather(lambda rows: np.c_[regression.observed(rows), regression.predicted(study, rows)]).T
    details = {
        "target": _target(study),
        "low": format_quantity(np.nanmin(expected)),
        "high": format_quantity(np.nanmax(expected)),
    }
    sentences = [tell("predictions.range", table="predictions", cv=format_quantity(fitted.cv_rmse), **details)]
    if len(misses := (seen - expected)[~np.isnan(seen - expected)]):
        errors = {"rmse": format_quantity(np.sqrt(np.mean(misses**2))), "bias": format_quantity(misses.mean())}
        sentences.append(tell("predictions.errors", figure="predictions", count=len(misses), **errors, **details))
    yield Text(*sentences)
    if is_listed(study):
        yield regression.predictions(study)
    if len(misses):
        yield from figures.charts(study, "predictions")
    yield Summary(tell("summary.predictions", **details))
