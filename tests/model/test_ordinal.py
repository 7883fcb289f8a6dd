"""--polychoric. Expected values come from R's psych 2.2.9 with `correct = 0`, whose search stops at about 1e-4."""

import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import DATA, close, refusal, report, written
from scipy.integrate import quad
from scipy.optimize import minimize_scalar
from scipy.special import ndtr
from scipy.stats import norm

import pcacli
from pcacli.stats.control_limits import spe_limit
from pcacli.stats.polychoric import parallel_thresholds, polychoric

ITEMS = pd.read_csv(DATA / "items.csv")
A1 = [
    -0.45955292,
    -0.27400137,
    -0.12705907,
    -0.21317314,
    -0.13862017,
    -0.039020015,
    -0.017808443,
    0.13545082,
    0.0700347,
]


def estimate(values):
    return polychoric([(values, None)], [np.unique(column) for column in values.T])


def answers(seed, n_samples, cuts, loading=0.7, n_features=6):
    """Make up answers whose latent correlations are all the square of the loading."""
    random = np.random.default_rng(seed)
    noise = np.sqrt(1 - loading**2) * random.normal(size=(n_samples, n_features))
    return np.searchsorted(cuts, loading * random.normal(size=(n_samples, 1)) + noise).astype(float)


@pytest.mark.parametrize("streamed", [False, True])
def test_the_matrix_and_kmo_against_psych(streamed, streaming):
    if streamed:
        streaming(500)
    result = pcacli.fit(DATA / "items.csv", polychoric=True)
    close(result["correlation"].A1[1:], A1, 1e-4)
    close(result["variance"].eigenvalue[:3], [3.227266, 1.8364042, 1.0008826], 1e-4)
    close(result["adequacy"].kmo, [0.76293146], 1e-4)
    close(result["adequacy"].chi2, [799.61608])  # This is cortest.bartlett of Pearson's matrix.
    close(result["covariance"], ITEMS.cov())


def test_two_categories_give_psych_s_tetrachoric():
    result = pcacli.fit((ITEMS > 3).astype(int), cols=":", polychoric=True)
    close(result["correlation"].A1[1:5], [-0.52901223, -0.27004346, -0.18798234, -0.15385742], 1e-4)


@pytest.mark.slow
def test_rotated_loadings_and_scores_against_psych_principal_and_after_saving():
    """psych's first component is the second here, and its varimax stops early."""
    result = pcacli.fit(ITEMS, polychoric=True, keep=2, rotate="varimax")
    columns = ["RC2", "RC1"] if abs(result["rotated-loadings"].RC1["A2"]) > 0.5 else ["RC1", "RC2"]
    close(result["rotated-loadings"][columns][:2], [[-0.011879833, -0.5525987], [0.091187844, 0.79599769]], 2e-3)
    close(result["scores"][columns][:2], [[-1.41878134, -0.58683173], [-0.20166577, -0.33550465]], 3e-3)
    result.save("m.json")
    loaded = pcacli.load("m.json")
    close(loaded.transform(ITEMS), result["scores"])
    for table in ("correlation", "covariance", "adequacy", "retention"):
        pd.testing.assert_frame_equal(loaded[table], result[table])
    record = json.loads(Path("m.json").read_text())
    del record["ordinal"]
    assert "edited" in refusal("report", written("edited.json", json.dumps(record)))


def test_a_matrix_that_is_not_positive_definite_is_smoothed_as_by_cor_smooth():
    result = pcacli.fit(ITEMS[:20], cols=":", polychoric=True)
    close(result["variance"].eigenvalue[:3], [3.3988643, 2.0338761, 1.5816198], 1e-4)
    assert any("smoothed" in each for each in result.notices)
    assert result["adequacy"].kmo.isna().all() and "smoothed" in result["adequacy"].attrs["notices"][0]
    assert not any("smoothed" in each for each in pcacli.fit(ITEMS[:30], cols=":", polychoric=True).notices)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 1, 2, 5])
def test_each_correlation_maximizes_the_likelihood_that_scipy_integrates(seed):
    cuts = np.sort(np.random.default_rng(seed).normal(size=1 + seed))
    values = answers(seed, 300, cuts, loading=[0.3, 0.9, 0.99][seed % 3], n_features=2)
    values[0] = values[:, 0].max(), values[:, 1].min()  # One answer goes against all the others.
    table = pd.crosstab(*values.T).to_numpy()
    rows, columns = (np.r_[-9, norm.ppf(np.cumsum(table.sum(axis))[:-1] / 300), 9] for axis in (1, 0))

    def probability(row, column, rho):
        def at(x):
            low, high = (columns[column : column + 2] - rho * x) / np.sqrt(1 - rho**2)
            return np.exp(-(x**2) / 2) * (ndtr(-low) - ndtr(-high) if low > 0 else ndtr(high) - ndtr(low))

        return quad(at, *rows[row : row + 2], epsabs=0)[0]

    def deviance(rho):
        return -sum(table[row, column] * np.log(probability(row, column, rho)) for row, column in np.argwhere(table))

    best = minimize_scalar(deviance, bounds=(-0.99, 0.995), options={"xatol": 1e-8}).x
    close(estimate(values).correlation[0, 1], best, 1e-5)
    close(estimate(values * [1, -1]).correlation[0, 1], -best, 1e-5)


def test_columns_that_never_disagree_have_a_correlation_of_one():
    values = np.array([[0, 0, 1], [0, 1, 0], [1, 1, 0], [1, 1, 0], [0, 0, 1]], float)
    close(estimate(values).correlation[0], [1, 1, -1])


def test_whole_weights_count_as_repeated_rows():
    weights = np.resize([1, 2, 3], len(ITEMS))
    repeated = pcacli.fit(ITEMS.loc[ITEMS.index.repeat(weights)].reset_index(drop=True), polychoric=True)
    close(pcacli.fit(ITEMS.assign(w=weights), weights="w", polychoric=True)["correlation"], repeated["correlation"])


def test_t2_and_spe_are_measured_by_the_observed_scores():
    result = pcacli.fit(ITEMS, polychoric=True, keep=3)
    z, vectors, scores = (result[name].to_numpy() for name in ("standardized", "eigenvectors", "scores"))
    residuals, outliers = z - scores @ vectors.T, result["outliers"]
    close(outliers.t2, np.sum(scores @ np.linalg.inv(np.cov(scores.T)) * scores, axis=1))
    close(outliers.tsquare, np.sum(z @ np.linalg.inv(np.cov(z.T)) * z, axis=1))
    close(outliers.spe, np.sum(residuals**2, axis=1))
    values = np.r_[np.ones(3), np.linalg.eigvalsh(np.cov(residuals.T))[:2:-1]]
    close(result["limits"].spe, [spe_limit(values, len(z), 3, 1, 0.01, new=False)])


@pytest.mark.slow
def test_parallel_analysis_finds_nothing_in_independent_yes_no_answers():
    """The thresholds of normal noise would find a component in nearly every one of these tables."""
    firsts = [np.linalg.eigvalsh(estimate(answers(seed, 3000, [1.0], 0)).correlation)[-1] for seed in range(200)]
    threshold = parallel_thresholds(3000, ((0.84, 0.16),) * 6, 0)[0]
    assert 0.01 < np.mean(np.array(firsts) > threshold) < 0.12
    noise = pcacli.fit(answers(0, 300, [1.0], 0), cols=":", polychoric=True)
    assert noise["retention"].components["parallel"] == 0


@pytest.mark.slow
def test_the_bootstrap_resamples_the_polychoric_matrix():
    """The latent first eigenvalue is 1 + 5 × 0.49, and that of Pearson's matrix is about 2.6."""
    result = pcacli.fit(answers(0, 1000, [0.0]), cols=":", polychoric=True, bootstrap=100, composite="normalized")
    interval = result["bootstrap-variance"].iloc[0]
    assert 3.1 < interval.low < 3.45 < interval.high < 3.8


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--covariance"], "--covariance"),
        (["--missing", "mean"], "--missing mean"),
        (["--normalize", "sum"], "--normalize"),
        (["--target", "A1"], "cross-validated"),
        (["--from-matrix", 30], "--from-matrix"),
    ],
)
def test_options_that_cannot_be_right_with_it_are_refused(options, words):
    message = refusal("fit", DATA / "items.csv", "--polychoric", *options, status=2)
    assert words in message and "--polychoric" in message


@pytest.mark.parametrize("n_samples", [11, 400])
def test_a_measurement_is_named(n_samples):
    frame = ITEMS.assign(height=np.random.default_rng(0).normal(170, 9, len(ITEMS)))[:n_samples]
    with pytest.raises(pcacli.Error, match=r": height has more than .* --except"):
        pcacli.fit(frame, cols=":", polychoric=True)


@pytest.mark.slow
def test_a_report_states_the_method_and_claims_no_variance_for_the_scores():
    text = report(DATA / "items.csv", "--polychoric", "--steps", "--unit-scores", "--like", "spss")
    assert "correlations are polychoric" in text and "Bartlett's test uses the Pearson" in text.replace("’", "'")
    assert not re.search("scaled to variance 1|1-tailed", text)
