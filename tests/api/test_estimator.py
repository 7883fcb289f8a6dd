"""pcacli.PCA among scikit-learn's own estimators."""

import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pytest
from helpers import close, made_up

import pcacli

sklearn = pytest.importorskip("sklearn")
from sklearn import decomposition, linear_model, model_selection, pipeline, preprocessing  # noqa: E402
from sklearn.utils import estimator_checks  # noqa: E402


@estimator_checks.parametrize_with_checks([pcacli.PCA()])
def test_scikit_learn_s_own_checks(estimator, check):
    check(estimator)


@pytest.mark.filterwarnings("ignore:X (has|does not have valid) feature names")
@pytest.mark.parametrize(
    "check",
    [
        "check_set_output_transform_pandas",
        "check_transformer_get_feature_names_out_pandas",
        "check_dataframe_column_names_consistency",
    ],
)
def test_scikit_learn_s_checks_with_frames(check):
    getattr(estimator_checks, check)("PCA", pcacli.PCA())


def test_it_gives_what_scikit_learn_s_scaler_and_pca_give():
    data = np.c_[made_up(0), np.arange(40)]  # the last column counts up, and is data all the same
    theirs = pipeline.make_pipeline(preprocessing.StandardScaler(), decomposition.PCA(3)).fit(data)
    ours = pcacli.PCA(keep=3, ddof=0, sign="largest").fit(data)
    close(ours.transform(data), theirs.transform(data))
    close(ours.inverse_transform(ours.transform(data)), theirs.inverse_transform(theirs.transform(data)))


def test_a_grid_search_finds_the_rank():
    frame = made_up(0, 120, 8, rank=3, noise=0.05)
    steps = pipeline.make_pipeline(pcacli.PCA(), linear_model.LinearRegression())
    search = model_selection.GridSearchCV(steps, {"pca__keep": [1, 2, 3]}).fit(frame.drop(columns="v0"), frame.v0)
    assert search.best_params_ == {"pca__keep": 3}
    assert (
        pcacli.PCA(keep="cv").fit(frame.drop(columns="v0"), frame.v0).transform(frame.drop(columns="v0")).shape[1] >= 3
    )


def test_every_row_comes_out_with_its_index():
    frame = made_up(0).set_axis([f"row {n}" for n in range(40)])
    frame.loc["Total"], frame.iloc[3, 0] = frame.sum(), np.nan
    scores = pcacli.PCA(keep=2, rotate="varimax").set_output(transform="pandas").fit_transform(frame)
    assert scores.index.equals(frame.index) and list(scores) == ["RC1", "RC2"]
    assert scores.RC1.isna().tolist() == list(pd.RangeIndex(41) == 3)


@pytest.mark.slow
def test_nothing_else_needs_scikit_learn():
    code = "import sys; sys.modules['sklearn'] = None; from pcacli import *; fit([[1, 2], [2, 1], [4, 7]])['scores']"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.slow
def test_an_old_scikit_learn_is_named_as_the_cause():
    code = "import pcacli, sklearn.base, sklearn.utils.validation as v; del v.validate_data; pcacli.PCA"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "needs scikit-learn 1.6" in done.stderr.splitlines()[-1]


@pytest.mark.parametrize("n_components", [2, 0.9])
def test_the_attributes_are_scikit_learn_s(n_components):
    frame = made_up(1, rank=4)
    frame.insert(2, "constant", 0.1)
    theirs = decomposition.PCA(n_components, svd_solver="full").fit(frame)
    ours = pcacli.PCA(n_components, covariance=True, sign="largest").fit(frame)
    for name in ("components_", "explained_variance_", "explained_variance_ratio_", "mean_", "n_components_"):
        close(getattr(ours, name), getattr(theirs, name))
    with pytest.raises(pcacli.Error, match="n_components"):
        pcacli.PCA(n_components, keep=2).fit(frame)


def test_options_that_reshape_the_table_are_refused():
    with pytest.raises(pcacli.Error, match="“transpose” has no use here"):
        pcacli.PCA(transpose=True)


def test_rotated_components_give_the_scores():
    frame = made_up(0)
    pca = pcacli.PCA(2, rotate="varimax").fit(frame)
    close((frame - pca.mean_) / frame.std() @ pca.components_.T, pca.transform(frame))


def test_it_guesses_nothing():
    frame = made_up(0).assign(ID=range(1, 41), year=2000 + np.arange(40) % 5, group=np.arange(40) % 3)
    frame.loc["Total"] = frame.sum()
    theirs = pipeline.make_pipeline(preprocessing.StandardScaler(), decomposition.PCA(3))
    close(pcacli.PCA(3, ddof=0, sign="largest").fit_transform(frame), theirs.fit_transform(frame))


@pytest.mark.parametrize("rows", [[0], [5], [39], [0, 1, 38, 39]])
def test_an_empty_row_comes_out_as_nan(rows):
    data = made_up(0).to_numpy(copy=True)
    pca = pcacli.PCA(2).fit(data)
    data[rows] = np.nan
    scores = pca.transform(data)
    assert len(scores) == 40 and np.flatnonzero(np.isnan(scores[:, 0])).tolist() == rows


def test_it_takes_polars_frames():
    frame = made_up(0)
    polars = pl.DataFrame({name: frame[name].to_numpy() for name in frame}).with_columns(note=pl.lit("x"))
    pca = pcacli.PCA(2).set_output(transform="polars").fit(polars)
    scores = pca.transform(polars)
    assert scores.columns == ["PC1", "PC2"] and pca.inverse_transform(scores).shape == (40, 7)
    close(scores, pcacli.PCA(2).fit_transform(frame))


@pytest.mark.parametrize("names", [list("abcdefgh"), list(range(8)), [" a", "a b", "Ａ１", "x\ny", "", "5", "b", "c"]])
@pytest.mark.parametrize("empty", [0, 3, 7])
def test_inverse_transform_gives_back_every_column_in_order(names, empty):
    frame = made_up(0)
    frame.insert(1, "constant", 0.1)
    frame.insert(empty, "empty", np.nan)
    frame.columns = names
    pca = pcacli.PCA(keep="all").fit(frame)
    close(pca.inverse_transform(pca.transform(frame)), frame)


def test_a_column_of_addresses_does_not_shift_the_others():
    frame = made_up(0)
    frame.insert(0, "Email", [f"person{number}@example.com" for number in range(40)])
    pca = pcacli.PCA(keep="all").fit(frame)
    close(pca.inverse_transform(pca.transform(frame)), frame.assign(Email=np.nan))


def test_categories_come_back_and_an_unseen_one_warns():
    frame = made_up(0, width=3)
    frame.insert(1, "soil", ["clay", "sand", "silt", "clay"] * 10)
    pca = pcacli.PCA(keep="all", categorical="soil", cols="v2,v0,v1").fit(frame)
    rebuilt = pd.DataFrame(pca.inverse_transform(pca.transform(frame)), columns=frame.columns)
    assert rebuilt.soil.tolist() == frame.soil.tolist()
    close(rebuilt.drop(columns="soil"), frame.drop(columns="soil"))
    frame.loc[2, "soil"] = "peat"
    with pytest.warns(UserWarning, match="soil=peat"):
        assert np.isnan(pca.transform(frame)[:, 0]).nonzero()[0].tolist() == [2]
