"""Figures of the eigenvalues and the indicators, which need no rows."""

import numpy as np
import pandas as pd
import pytest
from helpers import USARRESTS, close, made_up, run

import pcacli


@pytest.mark.parametrize(
    ("options", "level"),
    [(["-k", "85%"], 0.85), (["-k", "kaiser"], 1), (["-k", "2"], 1), (["-k", "kaiser", "--covariance"], None)],
)
def test_the_scree_has_the_line_of_the_rule_in_use(drawn, options, level):
    frame = pd.read_csv(USARRESTS, index_col=0)
    values = np.linalg.eigvalsh(frame.corr() if level else frame.cov())[::-1]
    marks = drawn("scree", USARRESTS, *options)
    close(marks("line").y[:4], values)
    close(marks("limit").y[:2], level or values.mean())


def test_parallel_analysis_keeps_the_eigenvalues_above_its_line(drawn):
    made_up(0, 80, 8, rank=3).to_csv("d.csv", index=False)
    marks = drawn("scree", "d.csv", "-k", "parallel")
    above = marks("line").y.to_numpy() > marks("limit").query("series == 'Random data'").y.to_numpy()
    assert above.sum() > 1 and set(marks("limit").x[-2:]) == {above.sum() + 0.5}


def test_a_supplementary_column_is_in_the_circle(drawn):
    arrows = drawn("circle", USARRESTS, "--extra", "Murder")("arrow").set_index("label")
    # FactoMineR: PCA(USArrests, quanti.sup = 1)$quanti.sup$coord
    close(arrows.loc["Murder", ["x", "y"]], [0.63764875, -0.47592719])
    assert arrows.series["Murder"] == "Supplementary" != arrows.series["Rape"]


def test_contributions_to_the_plane_come_from_a_model_alone(drawn):
    run("fit", USARRESTS, "--save", "m.json")
    marks = drawn("contributions", "m.json")
    totals = marks("bar").groupby("label", sort=False).x.sum()
    # FactoMineR's $var$contrib of the two components, weighted by their eigenvalues
    close(totals, [0.27260470, 0.25515272, 0.25317383, 0.21906876])
    assert totals.index.tolist() == ["UrbanPop", "Murder", "Assault", "Rape"] and set(marks("limit").x) == {0.25}


def test_heat_maps_hold_the_correlations_and_the_loadings(drawn):
    close(drawn("correlation", USARRESTS)("cell").y, pd.read_csv(USARRESTS, index_col=0).corr().to_numpy().ravel())
    cells = drawn("loadings", USARRESTS, "-k", "2", "--rotate", "varimax")("cell")
    expected = pcacli.fit(USARRESTS, keep=2, rotate="varimax")["rotated-loadings"]
    close(cells.pivot(index="label", columns="x", values="y").loc[expected.index], expected[["RC1", "RC2"]])
    assert cells.label.iloc[3] == "UrbanPop"  # alone on the second component


def test_a_figure_with_too_many_indicators_says_how_many_it_draws(described):
    for kind in ("circle", "loadings", "correlation"):
        assert "Of the 70 indicators, the 60 with" in str(described(kind, made_up(0, 90, 70)).note)
    assert len(described("correlation", made_up(0, 90, 70)).plot().rows) == 60


def test_curves_are_eigenvectors_over_their_true_maturities(drawn):
    frame = made_up(0, 30, 6).set_axis(["3M", "6M", "1Y", "2Y", "10Y", "30Y"], axis=1)
    frame.to_csv("d.csv", index=False)
    lines = drawn("loadings", "d.csv", "--covariance", "-k", "2")("line")
    close(lines.x, [0.25, 0.5, 1, 2, 10, 30] * 2)
    close(lines.y.abs(), np.abs(np.linalg.eigh(frame.cov())[1][:, :-3:-1].T).ravel())


@pytest.mark.parametrize(
    ("name", "first", "title"),
    [
        ("{}nm", 400, "Wavelength (nm)"),
        ("{} cm-1", 600, "Wavenumber (cm⁻¹)"),
        ("{}", 1990, "Year"),
        ("{}", 400, "Channel"),
    ],
)
def test_the_axis_of_curves_claims_only_what_their_names_show(described, name, first, title):
    frame = made_up(0, 30, 24).set_axis([name.format(first + n) for n in range(24)], axis=1)
    assert described("loadings", frame).plot().x.title == title


@pytest.mark.parametrize(("sign", "degrees"), [(1, "45.0°"), (-1, "−45.0°")])
def test_two_standardized_indicators_turn_by_45_degrees(described, sign, degrees):
    chart = described("geometry", pd.read_csv(USARRESTS, index_col=0).iloc[:, :2] * [1, sign])
    arrows = next(each for each in chart.plot().series if each.kind == "arrows")
    close(arrows.y / arrows.x, [sign, -sign])
    assert f"θ = {degrees}" in str(chart.note)
