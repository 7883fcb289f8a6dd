"""Rankings, trends, control charts, trees and predictions."""

import numpy as np
import pandas as pd
import pytest
from helpers import USARRESTS, close, made_up, refusal, run, transformed
from scipy.cluster.hierarchy import ward

import pcacli
from pcacli.analyses.plotting import sampling


def test_a_ranking_is_bars_in_order_and_for_many_rows_a_histogram(drawn):
    bars = drawn("ranking", USARRESTS, "--composite", "normalized")("bar")
    expected = pcacli.fit(USARRESTS, composite="normalized")["ranking"].composite.sort_values(ascending=False)
    close(bars.x, expected)
    assert bars.label.tolist() == expected.index.tolist()
    made_up(0, 61).to_csv("d.csv", index=False)
    bins = drawn("ranking", "d.csv")("bar")
    assert len(bins) < 12 and bins.y.sum() == 61


def test_a_series_is_drawn_in_order_of_time(described):
    days = pd.date_range("2020-01-01", periods=40, freq="10D")
    frame = made_up(0).set_axis(days.strftime("%Y-%m-%d")).rename_axis("date")[::-1]
    frame.to_csv("d.csv")
    plot, scores = described("trend", "d.csv", keep=2).plot(), pcacli.fit("d.csv", keep=2)["scores"].sort_index()
    assert plot.x.style == "date"
    close(np.diff(plot.series[0].x), 10 / 365.2425)
    close([plot.series[0].y, plot.below[0].series[0].y], scores[["PC1", "PC2"]].T)


@pytest.fixture
def fault():
    frame = made_up(0, 400, 6)
    frame[:200].to_csv("d.csv", index=False)
    run("fit", "d.csv", "-k", "2", "--save", "m.json")
    frame.loc[300:339, "v4"] -= 9
    frame.loc[210, "v0"] = np.nan
    frame[200:].to_csv("new.csv", index=False)
    return transformed("m.json", "new.csv", "--check", status=3)


def test_a_control_chart_has_every_row_on_its_side_of_the_limit(drawn, fault):
    marks = drawn("control", "m.json", "new.csv")
    for name, column in (("T²", "t2"), ("SPE", "spe")):
        points, limit = (marks(kind)[marks(kind).series.str.startswith(name)] for kind in ("point", "limit"))
        close(points.sort_values("x")[["x", "y"]], np.c_[1:201, fault[column]])
        assert (points.series.str.endswith("Flagged") == (points.y > limit.y.iloc[0])).all()
    assert (drawn("outliers", "m.json", "new.csv")("point").series == "Flagged").sum() == fault.flagged.sum() >= 40


def test_the_contributions_to_alarms_are_signed(drawn, fault):
    bars = drawn("contributions", "m.json", "new.csv")("bar").sort_values("x")
    assert (bars.label.iloc[0], bars.series.iloc[0]) == ("v4", "Lower than expected") and bars.x.iloc[0] < -0.5
    pd.read_csv("d.csv").mean().to_frame().T.to_csv("calm.csv", index=False)
    assert "flagged" in refusal("plot", "contributions", "m.json", "calm.csv", "-o", "f.png", status=2)


def test_a_sample_keeps_every_flagged_row_and_says_so(described):
    frame = made_up(0, 12_000, 4)
    flagged = pcacli.fit(frame, keep=2)["outliers"].flagged
    chart = described("outliers", frame, keep=2)
    ordinary, alarms = chart.plot().series[:2]
    assert len(alarms.x) == flagged.sum() > 100 and len({*ordinary.labels, *alarms.labels}) == sampling.MAX_POINTS
    assert f"all drawn ({flagged.sum()})" in str(chart.note)


def test_a_dendrogram_has_wards_heights_and_the_colours_of_the_map(described):
    result = pcacli.fit(USARRESTS, clusters=10)
    tree, scores = (described(kind, USARRESTS, clusters=10).plot().series for kind in ("dendrogram", "scores"))
    heights = np.concatenate([each.x for each in tree if each.kind == "path"])
    close(np.unique(heights[heights > 0]), ward(result["scores"].to_numpy())[:, 2])
    leaves, points = (
        {label: each.colour + 1 for each in series if each.kind == "points" for label in each.labels}
        for series in (tree, scores)
    )
    assert leaves == points == result["clusters"].cluster.to_dict()


def test_predictions_are_drawn_against_the_observed(drawn):
    points = drawn("predictions", USARRESTS, "--target", "Murder", "-k", "all")("point")
    frame = pd.read_csv(USARRESTS, index_col=0)
    design = np.c_[np.ones(50), frame.iloc[:, 1:]]
    close(points[["x", "y"]], np.c_[frame.Murder, design @ np.linalg.lstsq(design, frame.Murder)[0]])
