"""What the regression on the components claims, against R and against refits with NumPy."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from helpers import DATA, close, made_up, report, tables
from scipy import stats

import pcacli
from pcacli.analyses import registry, variance
from pcacli.analyses.regression import prediction

HALD = DATA / "hald.csv"


def with_target(seed, rows=30, width=6, noise=1.0):
    frame, random = made_up(seed, rows, width, noise=0.1), np.random.default_rng(seed + 100)
    frame = frame.assign(y=frame @ random.normal(size=width) + noise * random.normal(size=rows))
    frame.to_csv("d.csv", index=False)
    return frame


def held_out_residuals(frame, n_components):
    residuals = []
    for index in frame.index:
        train = frame.drop(index=index)
        z = ((frame - train.mean()) / train.std()).drop(columns="y")
        scores = z @ np.linalg.svd(z.drop(index=index))[2][:n_components].T
        slopes = np.linalg.lstsq(scores.drop(index=index), train.y - train.y.mean())[0]
        residuals.append(frame.y[index] - train.y.mean() - scores.loc[index] @ slopes)
    return np.array(residuals)


def test_the_regression_agrees_with_lm_in_r():
    hald = pd.read_csv(HALD)
    result = pcacli.fit(hald, target="y", keep=2, negative="x3")
    table = result["regression"]
    close(table.ols, [62.405369300, 1.551102648, 0.510167580, 0.101909404, -0.144061029])
    close(table.standardized[1:], table.coefficient[1:] * hald.std()[table.index[1:]] / hald.y.std())
    close(result["collinearity"].vif, [38.4962115, 254.4231659, 46.8683863, 282.5128648])
    close(result["regression-fit"].loc[0, ["f", "p"]], [137.959165, stats.f.sf(137.959165, 2, 10)])


def test_the_errors_agree_with_refits_that_leave_one_row_out():
    frame = with_target(0, 15, 4)
    result = pcacli.fit(frame, target="y", keep=2)
    residuals = np.array([held_out_residuals(frame, count) for count in range(1, 5)])
    rmse = np.sqrt(np.mean(residuals**2, axis=1))
    close(result["cross-validation"].rmse, rmse)
    close(result["cross-validation"].se, stats.sem(residuals, axis=1))
    close(prediction.measure_accuracy(result._study.model), [rmse[1], frame.y.std(), rmse.argmin() + 1, rmse.min()])

    line, bars, kept = registry.build_figure(result._study, "cross-validation").plot().series
    close(line.y, rmse)
    close(bars.y[1::3], rmse + stats.sem(residuals, axis=1))
    close([kept.x[0], kept.y[0]], [2, rmse[1]])


def test_the_summary_gives_the_error_of_prediction_and_not_r2():
    summary = report(HALD, "--cols", "1:", "--target", "y", "-k", 3).split("\n## ")[1]
    assert "2.63" in summary  # R's pls::pcr gives 2.6315.
    assert "R²" not in summary


def test_a_regression_on_noise_is_called_useless_and_an_exact_one_is_not():
    with_target(1, noise=1000)
    assert "of little use" in report("d.csv", "--target", "y", "-k", 4)
    with_target(1, noise=0)
    assert "of little use" not in report("d.csv", "--target", "y", "-k", "all")


def test_a_fit_that_is_exact_for_want_of_rows_is_still_compared_with_the_targets_spread():
    frame = with_target(2, 6, 9)
    close(prediction.measure_accuracy(pcacli.fit(frame, target="y", keep=5)._study.model).target_sd, frame.y.std())


@pytest.mark.parametrize("seed", range(5))
def test_the_signs_of_both_regressions_are_compared_with_the_correlations(seed):
    frame = with_target(seed)
    result, x = pcacli.fit(frame, target="y", keep=2, negative="v1"), frame.drop(columns="y")
    ordinary, correlations = prediction.fit_ordinary(result._study.model), x.corrwith(frame.y).to_numpy()
    slopes = np.linalg.lstsq(x.assign(constant=1), frame.y)[0][:-1]
    on_components = np.linalg.lstsq(x.assign(constant=1), result["predictions"].predicted)[0][:-1]
    assert ordinary.opposed == np.flatnonzero(slopes * correlations < 0).tolist()
    assert ordinary.opposed_on_components == np.flatnonzero(on_components * correlations < 0).tolist()
    vif = np.linalg.inv(x.corr()).diagonal()
    close([ordinary.max_vif, ordinary.most_inflated, ordinary.n_severe], [vif.max(), vif.argmax(), np.sum(vif > 10)])


def test_ordinary_least_squares_is_reported_only_where_it_exists():
    with_target(0, 8, 12)
    text = report("d.csv", "--target", "y", "-k", 2)
    assert "no unique solution" in text and "VIF" not in text
    with_target(0, 30, 12)
    text = report("d.csv", "--target", "y", "-k", 2)
    assert "no unique solution" not in text and "VIF" in text


@pytest.mark.parametrize("has_target", [True, False])
def test_new_rows_outside_the_model_are_flagged_beside_their_predictions(has_target):
    frame = with_target(3, 106)
    pcacli.fit(frame[:100], target="y", keep=2, alpha=0.0001).save("m.json")
    new = frame[100:].copy()
    new.iloc[1, 0] += 40
    new.iloc[2, 0] = np.nan
    (new if has_target else new.drop(columns="y")).to_csv("new.csv", index=False)

    table = tables("transform", "m.json", "new.csv", names=("predictions",))["predictions"]
    assert table.flagged.tolist() == [False, True, None, False, False, False]
    text = report("m.json", "new.csv")
    assert "Of the 5 observations predicted, 1 lies outside the model" in text.split("\n## ")[1]
    if has_target:
        rmse = np.sqrt(np.mean((new.y.to_numpy() - table.predicted) ** 2))
        assert f"the RMSE is {rmse:#.3g}" in text


def test_a_model_of_an_earlier_format_has_no_curve_but_still_a_report():
    old = [path for path in sorted((DATA / "models").rglob("*.json")) if pcacli.load(path)._study.model.regression]
    old = [path for path in old if not pcacli.load(path)._study.model.regression.cross_validation]
    assert old
    for path in old:
        assert "cross-validated error" in report(path)
        with pytest.raises(pcacli.Error, match="Fit the data again"):
            pcacli.load(path)["cross-validation"]


def test_a_model_of_an_earlier_format_is_not_said_to_follow_todays_rule():
    with_target(0)
    model = pcacli.fit("d.csv", target="y", keep="cv")._study.model
    earlier = replace(model, regression=model.regression._replace(cross_validation=None))
    assert (variance._rule_in_use(model), variance._rule_in_use(earlier)) == ("cv", "count")
