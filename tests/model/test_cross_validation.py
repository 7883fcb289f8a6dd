"""Cross-validation. Expected values come from R's pls 2.8.1, with `pcr(scale = TRUE, validation = "LOO")`."""

import numpy as np
import pandas as pd
import pytest
from helpers import DATA, close, made_up

import pcacli
from pcacli.io.source import Source
from pcacli.model.file import dumps, load
from pcacli.model.fitting import fit
from pcacli.options import parse


def model_of(path, **options):
    return fit([Source(str(path))], parse(options)).model


@pytest.mark.parametrize("keep", ["cv", 2, "80%"])
def test_every_fit_with_a_target_saves_the_error_of_each_count(keep, tmp_path):
    (tmp_path / "m.json").write_text(dumps(model_of(DATA / "hald.csv", target="y", keep=keep)))
    model = load(Source("m.json"))
    rmse, se = model.regression.cross_validation
    close(rmse, [3.291739078, 3.461998707, 2.63146579, 2.913450992])
    close(se, [0.9321670043, 0.9987013816, 0.7596341067, 0.8391709026])
    assert model.regression.cv_rmse == rmse[model.n_components - 1]


@pytest.mark.parametrize(
    ("name", "target", "expected"),
    [("hald", "y", 1), ("swiss", "Fertility", 2), ("swiss", "Education", 4), ("swiss", "Agriculture", 1)],
)
def test_the_count_is_that_of_selectncomp_onesigma(name, target, expected):
    """The least errors are at 3, 5, 4 and 4 components."""
    assert model_of(DATA / f"{name}.csv", target=target, keep="cv").n_components == expected


def test_one_component_is_kept_for_a_target_that_nothing_predicts():
    frame = made_up(0).assign(y=np.random.default_rng(9).normal(size=40))
    assert pcacli.fit(frame, target="y", keep="cv")["summary"].components[0] == 1


def test_rounding_adds_no_component_to_an_exact_fit():
    frame = made_up(1, rank=2, noise=0).eval("y = v0 + 2 * v1")
    assert pcacli.fit(frame, target="y", keep="cv")["summary"].components[0] == 2


def test_wide_weighted_rows_against_leaving_each_out_with_numpy():
    frame = made_up(2, 9, 15).assign(w=np.resize([1.0, 2, 4], 9))
    frame.to_csv("data.csv", index=False)
    x, y, w = frame.to_numpy()[:, 1:-1], frame.v0.to_numpy(), frame.w.to_numpy()
    residuals = []
    for out in range(9):
        weights = np.where(np.arange(9) == out, 0, w)
        centred, mean = x - np.average(x, 0, weights), np.average(y, 0, weights)
        scores = centred @ np.linalg.svd(centred * np.sqrt(weights)[:, None])[2][:7].T
        slopes = (weights * (y - mean)) @ scores / (weights @ scores**2)
        residuals.append(mean + np.cumsum(scores[out] * slopes) - y[out])
    residuals = pd.DataFrame(residuals)
    rmse, se = model_of("data.csv", target="v0", weights="w", covariance=True, keep=2).regression.cross_validation
    close(rmse, np.sqrt(np.average(residuals**2, 0, w)))
    close(se, np.sqrt(np.average((residuals - np.average(residuals, 0, w)) ** 2, 0, w) / 8))


@pytest.mark.parametrize("n_samples", range(4, 9))
@pytest.mark.parametrize("n_features", range(2, 6))
def test_a_few_rows_against_leaving_each_out_with_numpy(n_samples, n_features):
    """Near the shape at which a fold has as many rows as columns, its moments change their form."""
    frame = made_up(0, n_samples, n_features + 1)
    frame.to_csv("few.csv", index=False)
    y, X = frame.v0.to_numpy(), frame.to_numpy()[:, 1:]
    errors = []
    for row in range(n_samples):
        train = np.arange(n_samples) != row
        z = (X - X[train].mean(axis=0)) / X[train].std(axis=0)
        scores = z @ np.linalg.svd(z[train])[2][0]
        errors.append(np.polyval(np.polyfit(scores[train], y[train], 1), scores[row]) - y[row])
    model = model_of("few.csv", target="v0", keep=1, as_="plain")
    close(model.regression.cv_rmse, np.sqrt(np.mean(np.square(errors))))
