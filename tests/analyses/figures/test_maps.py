"""Score plots and biplots."""

import io
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import DATA, USARRESTS, close, made_up, refusal, run
from scipy import stats
from scipy.spatial import Delaunay

import pcacli

IRIS = DATA / "iris.csv"


def grouped(groups, size=6, seed=0):
    frame = made_up(seed, groups * size, 4).assign(site=[f"g{n % groups}" for n in range(groups * size)])
    frame.to_csv("d.csv", index=False)
    return frame


def squared_distances(outline, centre, covariance):
    steps = outline[["x", "y"]].to_numpy() - np.asarray(centre)
    return np.einsum("ij,ij->i", steps @ np.linalg.inv(covariance), steps)


def named(plot):
    return {series.labels[place] for series in plot.series if series.kind == "points" for place in series.named}


def test_any_two_components_are_drawn_kept_or_not(drawn):
    points = drawn("scores", USARRESTS, "-k", "1", "--axes", "3,2")("point")
    # R: prcomp(USArrests, scale = TRUE)$x
    close(points[["x", "y"]][:2].abs(), [[0.43980366, 1.1220012], [2.01950027, 1.0624269]])
    assert "--axes 1,5" in refusal("plot", "scores", USARRESTS, "--axes", "1,5", "-o", "f.png", status=2)
    assert "--axes 1,5" in refusal("report", USARRESTS, "--axes", "1,5", "-o", "r.html", status=2)


def test_axes_and_titles_use_the_components_names(described):
    chart = described("scores", USARRESTS, {"names": "Crime", "axes": "1,3"}, keep=2)
    plot = chart.plot()
    assert re.fullmatch(r"PC1.*Crime.* \(62\.0%\)", plot.x.title) and plot.y.title == "PC3 (8.9%)"
    assert str(chart.title).endswith("on PC1 and PC3")
    assert [each.name for each in plot.planes] == ["PC1 – PC3", "PC1 – PC2", "PC2 – PC3"]
    assert plot.planes[2].plot().x.title == "PC2 (24.7%)"


@pytest.mark.parametrize("style", ["data", "mean"])
def test_an_ellipse_has_the_radius_of_its_distribution(drawn, style):
    marks = drawn("scores", IRIS, "--group", "Species", "--ellipse", style)
    radius = stats.chi2.ppf(0.95, 2) if style == "data" else 2 * 49 / 48 * stats.f.ppf(0.95, 2, 48) / 50
    for name, points in marks("point").groupby("series")[["x", "y"]]:
        outline = marks("outline")[marks("outline").series == name]
        assert len(outline) > 50
        close(squared_distances(outline, points.mean(), points.cov()), radius)


def test_a_hull_holds_its_group_and_has_only_its_rows_for_corners(drawn):
    marks = drawn("scores", IRIS, "--group", "Species", "--ellipse", "hull")
    points, corners = (marks(kind).query("series == 'setosa'")[["x", "y"]] for kind in ("point", "outline"))
    assert (Delaunay(corners).find_simplex(points, tol=1e-9) >= 0).all()
    assert len(corners.merge(points.drop_duplicates())) == len(corners)


def test_the_caption_says_which_outline_is_drawn_and_which_group_has_none(described):
    frame = grouped(3)[:10]  # of 4, 3 and 3 rows
    chart = described("scores", frame, {"ellipse": "mean"}, group="site")
    assert "confidence region of the mean" in str(chart.note) and "fewer than 4" in str(chart.note)
    assert [series.name for series in chart.plot().series if series.kind == "outline"] == ["g0"]
    assert "llipse" not in str(described("scores", frame, {"ellipse": "none"}, group="site").note)


def test_new_rows_are_drawn_against_the_models_ellipse(drawn):
    fitted = made_up(0, 40, 4)
    fitted.to_csv("d.csv", index=False)
    (fitted * 3 + 50).to_csv("new.csv", index=False)
    run("fit", "d.csv", "-k", "2", "--rotate", "promax", "--save", "m.json")
    marks, own = drawn("scores", "m.json", "new.csv"), drawn("scores", "d.csv", "-k", "2", "--rotate", "promax")
    # The prediction region of Johnson and Wichern, Applied Multivariate Statistical Analysis, section 5.6.
    radius = 2 * (40**2 - 1) / (40 * 38) * stats.f.ppf(0.95, 2, 38)
    close(squared_distances(marks("outline"), [0, 0], own("point")[["x", "y"]].cov()), radius)
    assert set(marks("point").series) == {"Flagged"}


def test_a_class_gives_a_legend_and_a_number_a_colour_bar(described):
    plot = described("scores", IRIS, {"colour": "5"}).plot()
    assert plot.legend == "Species" and [each.name for each in plot.series[:3]] == ["setosa", "versicolor", "virginica"]
    chart = described("scores", IRIS, {"colour": "Petal.Width", "shape": "Species"})
    (points,) = chart.plot().series
    close(points.shades, pd.read_csv(IRIS)["Petal.Width"])
    assert chart.plot().scale == "Petal.Width" and points.shapes.tolist() == [n // 50 for n in range(150)]
    assert "Colour gives Petal.Width, and shape gives Species." in str(chart.note)
    assert "--colour" in refusal("plot", "scores", IRIS, "--shape", "Petal.Width", "-o", "f.png", status=2)


def test_a_numeric_group_keeps_its_colour(described):
    few = described("scores", made_up(0).assign(dose=[10, 2, 1, 2] * 10), group="dose").plot()
    assert [each.name for each in few.series if each.kind == "points"] == ["1", "2", "10"]
    many = described("scores", made_up(0).assign(dose=np.arange(40) / 2), group="dose").plot()
    assert many.scale == "dose" and many.series[0].shades[-1] == 19.5


def test_past_the_palette_the_caption_says_which_groups_are_grey(described):
    chart = described("scores", grouped(35, 2), group="site")
    assert len({each.colour for each in chart.plot().series}) == 33 and "the other 3 are grey" in str(chart.note)


def test_a_group_has_one_colour_in_every_figure(described):
    frame = grouped(4).assign(y=np.arange(24.0) ** 0.5)
    found = [
        {each.name: each.colour for each in described(kind, frame, group="site", target="y").plot().series if each.name}
        for kind in ("scores", "biplot", "ranking", "predictions")
    ]
    assert len(set(found[0].values())) == 4 and all(each == found[0] for each in found)


def test_labels_name_all_none_or_the_furthest_out(described):
    points = described("scores", USARRESTS).plot().series[0]
    distances = pd.Series(np.hypot(points.x, points.y), points.labels)
    for asked, count in (("", 50), ("all", 50), ("none", 0), ("3", 3)):
        chart = described("scores", USARRESTS, {"labels": asked})
        assert named(chart.plot()) == set(distances.nlargest(count).index)
        assert ("3 points furthest" in str(chart.note)) == (count == 3)
    assert not named(described("scores", made_up(0, 100)).plot())  # their numbers would say nothing


def test_a_biplots_arrows_are_the_loadings_times_one_factor_under_their_own_names(drawn):
    arrows = drawn("biplot", IRIS)("arrow")
    # FactoMineR: PCA(iris, quali.sup = 5)$var$coord
    loadings = [[0.89016876, 0.36082989], [-0.46014271, 0.88271627], [0.99155518, 0.02341519], [0.96497896, 0.06399985]]
    close(arrows[["x", "y"]] / arrows.x.iloc[0] * loadings[0][0], loadings)
    assert arrows.label.tolist() == ["Sepal.Length", "Sepal.Width", "Petal.Length", "Petal.Width"]


def test_many_rows_are_sampled_and_shaded_by_density_but_outlined_whole(described):
    frame = made_up(0, 6000, 3)
    chart = described("scores", frame, {"ellipse": "mean"})
    points, outline = chart.plot().series
    assert len(points.x) == 5000 and "Of the 6,000 observations, the 100 furthest out are drawn" in str(chart.note)
    scores = pcacli.fit(frame, keep=2)["scores"]
    close(np.sort(np.hypot(points.x, points.y))[-20:], np.sort(np.hypot(scores.PC1, scores.PC2))[-20:])
    truth = stats.norm.pdf(points.x / points.x.std()) * stats.norm.pdf(points.y / points.y.std())
    assert np.corrcoef(points.shades, truth)[0, 1] > 0.97
    close([outline.x[:-1].mean(), outline.y[:-1].mean()], 0)  # the mean of all the rows, not of the sample


def test_the_plane_where_groups_separate_is_drawn_only_if_it_is_another(drawn):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(60, 4)) * [20, 10, 5, 0.2], columns=list("abcd"))
    frame.assign(d=frame.d + np.tile([0, 2], 30), arm=["x", "y"] * 30).to_csv("d.csv", index=False)
    points = drawn("separation", "d.csv", "--covariance", "--group", "arm")("point")
    one, other = (each.y for _, each in points.groupby("series"))
    assert one.max() < other.min() or other.max() < one.min()
    assert "separation" in refusal("plot", "separation", IRIS, "--group", "Species", "-o", "f.png", status=2)


def test_a_report_passes_the_options_on_to_its_figures():
    run("report", IRIS, "--colour", "Sepal.Width", "--axes", "2,3", "--figures", "f", "--figure-format", "svg")
    assert all(f">{text}<" in Path("f/biplot.svg").read_text("utf-8") for text in ("Sepal.Width", "PC3 (3.7%)"))


def test_a_file_read_in_pieces_gives_the_same_figure(drawn, streaming):
    asked = "biplot", IRIS, "--colour", "Species", "--shape", "Species", "--ellipse", "hull"
    whole = drawn(*asked)
    streaming()
    pieces = drawn(*asked)
    for kind in ("point", "arrow", "outline"):
        one, other = (each(kind).round(7).drop_duplicates(["series", "x", "y"]) for each in (whole, pieces))
        assert len(one) == len(other) == len(one.merge(other)) > 0


@pytest.mark.parametrize("kind", ["biplot", "circle"])
def test_arrows_are_chosen_by_name_or_by_length(kind):
    def arrows(choice):
        drawn = pd.read_csv(io.StringIO(run("plot", kind, USARRESTS, "--arrows", choice, "--format", "csv").stdout))
        return drawn.label[drawn.kind.str.startswith("arrow")].tolist()

    values, vectors = np.linalg.eigh((frame := pd.read_csv(USARRESTS, index_col=0)).corr())
    assert arrows("1") == [frame.columns[(vectors[:, -2:] ** 2 @ values[-2:]).argmax()]]
    assert arrows("Rape,Murder") == ["Murder", "Rape"]
    assert "Arson" in refusal("plot", kind, USARRESTS, "--arrows", "Arson", "--format", "csv", status=2)


@pytest.mark.parametrize(("size", "is_drawn"), [(3, True), (2, False)])
def test_ellipses_that_are_asked_for_are_drawn_round_triplicates_or_explained(size, is_drawn):
    made_up(0, 3 * size).assign(kind=np.repeat(["a", "b", "c"], size)).to_csv("d.csv", index=False)
    result = run("plot", "scores", "d.csv", "--group", "kind", "--ellipse", "data", "--format", "csv")
    assert ("outline" in result.stdout) == is_drawn
    assert ("at least 3 rows" in result.stderr) != is_drawn
