"""Agreement with other tools. R is 4.2.2, with psych 2.2.9, GPArotation 2022.10.2 and FactoMineR 2.7.

Their signs are arbitrary, so expected values are signed here by pcacli's rule, and never compared by size alone.
"""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import DATA, USARRESTS, close, run, written

import pcacli
from pcacli.stats import factor_rotation, retention

SWISS = DATA / "swiss.csv"


def test_usarrests_against_r_prcomp():
    result = pcacli.fit(USARRESTS)
    close(result["variance"].eigenvalue, [2.48024158, 0.989765153, 0.356563181, 0.173430088])
    close(result["eigenvectors"].PC1, [0.535899475, 0.583183635, 0.278190875, 0.543432091])
    close(result["eigenvectors"].PC2, [-0.418180865, -0.187985604, 0.872806193, 0.167318635])
    close(result["scores"].loc["Alabama"], [0.975660448, -1.12200121])
    close(
        pcacli.fit(USARRESTS, covariance=True)["variance"].eigenvalue, [7011.11485, 201.992366, 42.1126508, 6.16424618]
    )


def test_rows_with_gaps_against_r_na_omit():
    close(
        pcacli.fit(DATA / "airquality.csv")["variance"].eigenvalue, [2.3598986, 0.894676288, 0.475749916, 0.269675196]
    )


def test_the_matlab_princomp_example():
    result = pcacli.fit(DATA / "princomp.csv", like="matlab")
    close(result["variance"].eigenvalue, [25.476, 7.5216, 2.0857, 0, 0], 1e-4)
    close(result["eigenvectors"].PC1, [-0.0633, 0.1902, 0.2114, 0.9381, 0.1876], 1e-4)
    close(result["eigenvectors"].PC3, [0.9173, -0.2886, 0.2679, 0.0577, 0.0115], 1e-4)
    close(result["scores"].PC2, [-2.6095, 1.7189, 2.9357, -2.0451], 1e-4)
    assert not result["scores"].PC5.any()
    close(result["outliers"].tsquare, [2.25] * 4)


def test_kmo_and_bartlett_against_r_psych():
    result = pcacli.fit(SWISS)
    close(result["adequacy"].loc[0, ["kmo", "chi2", "df"]], [0.625680725, 144.749552, 15])
    assert result["adequacy"].p[0] == pytest.approx(2.65128805e-23, rel=1e-6, abs=0)
    close(result["msa"].msa, [0.618431727, 0.676738714, 0.7932158, 0.555815756, 0.477877532, 0.558005004])


@pytest.mark.parametrize(
    ("method", "fertility"),
    [
        ("varimax", [-0.628336039, 0.269725641, 0.591181309]),  # stats::varimax
        ("quartimax", [0.703890373, 0.552433557, 0.128097413]),  # GPArotation
        ("oblimin", [-0.599871638, 0.152764804, 0.526394071]),  # GPArotation
    ],
)
def test_rotations_against_r(method, fertility):
    close(pcacli.fit(SWISS, keep=3, rotate=method)["rotated-loadings"].iloc[0, :3], fertility, 1e-5)


def test_weighted_rows_against_factominer():
    frame = pd.read_csv(SWISS, index_col=0).assign(w=np.resize([1, 2, 3], 47))
    result = pcacli.fit(frame, weights="w", like="factominer", keep=3)
    close(result["variance"].eigenvalue[:3], [3.25784162, 1.26243024, 0.802784542])
    close(result["scores"].iloc[0], [-0.255045624, 1.28205303, -1.07237307])
    close(result["row-contribution"].iloc[1], [0.0184979136, 0.0223982243, 0.00397734796])
    close(result["row-cos2"].iloc[1], [0.585992104, 0.274953992, 0.0310478577])
    close(result["indicator-contribution"].iloc[0], [0.214367305, 0.0798218953, 0.0480682165])


def test_parallel_analysis_against_20000_samples_of_noise_in_r():
    expected = [1.73295372, 1.39128625, 1.16938719, 0.99801719, 0.847649673, 0.687748955]
    close(retention.parallel_thresholds(47, np.ones(6), True, 0), expected, 0.012)
    assert pcacli.fit(SWISS, keep="parallel")["summary"].components[0] == 1


def test_parallel_analysis_of_wide_data_against_plain_simulation(monkeypatch):
    noise = np.random.default_rng(1).normal(size=(300, 12, 400))
    z = (noise - noise.mean(axis=1, keepdims=True)) / noise.std(axis=1, ddof=1, keepdims=True)
    expected = np.quantile(np.linalg.svd(z, compute_uv=False)[:, :11] ** 2 / 11, 0.95, axis=0)
    close(retention.parallel_thresholds(12, np.ones(400), True, 0), expected, 0.02)
    monkeypatch.setattr(retention, "MAX_EXACT_DRAW_CELLS", 0)
    close(retention.parallel_thresholds(12, np.ones(400), True, 0), expected, 0.02)


def test_t2_and_its_limits_against_r_mahalanobis_qbeta_and_qf():
    result = pcacli.fit(USARRESTS)
    close(result["outliers"].tsquare[:2], [2.33616653, 15.1680638])
    close(result["limits"].t2, [8.54557862])
    result.save("model.json")
    close(pcacli.load("model.json")["limits"].t2, [10.5721524])


def test_regression_against_r_lm():
    result = pcacli.fit(DATA / "hald.csv", target="y", keep=3)
    on_components = result["regression-components"]
    close(on_components.coefficient, [95.4230769, 9.88309466, 0.124992757, 4.55479157])
    close(on_components.se, [0.644023264, 0.448306931, 0.533943617, 1.55174242])
    close(on_components.p[2:], [0.820150695, 0.0166138636])
    close(result["regression-fit"].loc[0, ["r2", "adjusted_r2"]], [0.98213113, 0.97617484])


@pytest.mark.parametrize("options", [{}, {"negative": "x2,x4"}, {"covariance": True}, {"rotate": "oblimin"}])
def test_regression_on_every_component_is_r_lm_on_the_columns(options):
    result = pcacli.fit(DATA / "hald.csv", target="y", keep="all", **options)
    close(result["regression"].coefficient, [62.4053693, 1.55110265, 0.51016758, 0.101909404, -0.144061029], 1e-6)


def test_clusters_against_r_hclust_and_silhouette():
    result = pcacli.fit(USARRESTS, clusters=3)
    assert result["clusters"].cluster[:12].tolist() == [1, 1, 1, 2, 1, 1, 3, 2, 1, 1, 2, 3]
    close(result["cluster-profiles"][["size", "Murder"]].T, [[19, 19, 12], [12.3315789, 6.35263158, 2.86666667]])
    result.report("r.md")
    assert "silhouette is 0.377" in Path("r.md").read_text("utf-8")
    assert pcacli.fit(USARRESTS, clusters="auto")["cluster-profiles"]["size"].tolist() == [19, 31]


def test_the_composite_printed_in_si_shoukui():
    ranking = pcacli.fit(DATA / "investment.csv", keep=3)["ranking"]
    close(ranking.composite[["1984", "1985", "1993", "1998"]], [0.0531, -0.5292, 2.4464, -1.6848], 1e-4)
    assert ranking["rank"][["1993", "1984", "2000", "1997"]].tolist() == [1, 7, 7, 15]


# SPSS 29's FACTOR output in github.com/YannickDiehl/mariposa, tests/spss_reference/outputs/efa_output.txt and
# efa_ml_promax_output.txt. Its correlations have three decimals, which limits the agreement.
SPSS_MATRIX = """,v1,v2,v3,v4,v5,v6
v1,1
v2,-.587,1
v3,-.001,-.004,1
v4,-.055,.061,.006,1
v5,.002,.004,.021,.009,1
v6,.038,-.012,-.014,.030,.021,1
"""


def test_the_spss_layout_line_by_line():
    written("r.csv", SPSS_MATRIX)
    arguments = ["fit", "r.csv", "--from-matrix", 2500, "--like", "spss", "--rotate", "varimax"]
    lines = run(*arguments, "-t", "variance").stdout.splitlines()
    assert lines[0] == "Total Variance Explained"
    assert " ".join(lines[1].split()).startswith("Initial Eigenvalues Extraction Sums of Squared Loadings Rotation")
    assert all(len(cell.partition(".")[2]) == 3 for cell in lines[4].split()[1:])
    printed = [[float(cell) for cell in line.split() if cell != "–"] for line in lines[4:]]
    close(printed[0], [1, 1.600, 26.666, 26.666, 1.600, 26.666, 26.666, 1.598, 26.635, 26.635], 1e-3)
    close(printed[2], [3, 1.017, 16.955, 60.979, 1.017, 16.955, 60.979, 1.021, 17.020, 60.979], 1e-3)
    close(printed[5], [6, 0.412, 6.873, 100], 1e-3)
    kmo = next(line for line in run(*arguments, "-t", "adequacy").stdout.splitlines() if line.startswith("Kaiser"))
    close(kmo.split()[-1], 0.505, 1e-3)


@pytest.mark.parametrize(
    ("method", "largest"),
    [
        ("varimax", [0.887, -0.884, 0.789, 0.566, 0.620, 0.762]),
        ("promax", [0.887, -0.885, 0.789, 0.565, 0.621, 0.763]),
        ("oblimin", [0.887, -0.884, 0.797, 0.561, 0.613, 0.769]),
    ],
)
def test_rotations_against_spss(method, largest):
    result = pcacli.fit(written("r.csv", SPSS_MATRIX), from_matrix=2500, like="spss", rotate=method, orient="v1")
    close(result["rotated-loadings"].to_numpy()[range(6), [0, 0, 2, 1, 2, 1]], largest, 0.006)
    close(result["loadings"].communality, [0.786, 0.783, 0.668, 0.347, 0.475, 0.598], 0.006)


def test_promax_of_correlated_factors_against_pspp(monkeypatch):
    """PSPP's test "FACTOR promax" (tests/language/stats/factor.at), which follows SPSS's algorithm, at power 5."""
    both = """-.276 .154 .510 .124 -.063 -.126 .599 .085  .096 .129 -.091 .261 -.035 .000 -.033 .325
        .746 -.085 .234 .063 .762 -.175 .058 .081  -.111 .323 .206 -.058 .027 .230 .327 -.044
        .007 .260 -.083 -.069 .008 .289 .008 -.026  .366 .096 .046 .051 .344 .044 .015 .091
        -.228 .172 .509 .059 .004 -.074 .589 .020  .131 .345 -.074 .029 .097 .307 .033 .103
        .601 -.005 .098 .030 .585 -.043 -.017 .062  -.145 .166 .322 -.081 .046 .067 .382 -.109
        .607 .082 .073 -.173 .654 .151 -.029 -.145  .757 -.059 .171 -.104 .803 -.037 -.009 -.092
        -.142 .307 .226 -.066 .009 .213 .345 -.060  .175 .436 -.183 .115 .065 .376 -.036 .227
        .199 .206 -.083 .302 .054 .042 -.013 .388  -.074 .411 -.080 -.104 -.044 .434 .078 -.046
        .015 .580 -.252 -.114 -.025 .646 -.041 -.006  .365 .156 -.004 .015 .337 .133 -.013 .067"""
    unrotated, expected = np.hsplit(np.array(both.split(), float).reshape(18, 8), 2)
    monkeypatch.setattr(factor_rotation, "PROMAX_POWER", 5)
    pattern = factor_rotation.pattern(unrotated, factor_rotation.rotate(unrotated, "promax", 0))
    pattern = pattern[:, np.abs(expected.T @ pattern).argmax(axis=1)]
    close(pattern * np.sign(pattern.sum(axis=0)), expected, 0.002)


def test_significance_of_correlations_against_scipy():
    from scipy.stats import pearsonr

    frame = pd.read_csv(USARRESTS)
    lines = run("fit", USARRESTS, "--like", "spss", "-t", "correlation").stdout.splitlines()
    row = next(line for line in lines if line.startswith("Sig. (1-tailed)"))
    assert row.split()[-2] == f"{pearsonr(frame.Murder, frame.UrbanPop, alternative='greater').pvalue:.3f}"
