"""pcacli.PCA among scikit-learn's own estimators."""

import subprocess
import sys

import numpy as np
import pandas as pd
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


def test_nothing_else_needs_scikit_learn():
    code = "import sys; sys.modules['sklearn'] = None; from pcacli import *; fit([[1, 2], [2, 1], [4, 7]])['scores']"
    subprocess.run([sys.executable, "-c", code], check=True)
