"""A series' highs, lows and trend, against pandas."""

import numpy as np
import pandas as pd
import pytest
from helpers import close, made_up, report

import pcacli
from pcacli.analyses import trend
from pcacli.analyses.common.analysis import Summary
from pcacli.report.profiles import choose_profile


def series(seed, slope):
    """Return the fit of a made-up series whose rows are out of order."""
    days = pd.date_range("2020-01-01", periods=40, freq="10D").strftime("%Y-%m-%d")
    frame = made_up(seed).add(slope * np.arange(40), axis=0).set_axis(days).rename_axis("date")
    frame.sample(frac=1, random_state=seed).to_csv("d.csv")
    return pcacli.fit("d.csv", keep=2)


@pytest.mark.parametrize("slope", [-0.3, 0, 0.3])
@pytest.mark.parametrize("seed", range(2))
def test_paths_against_pandas(seed, slope):
    result = series(seed, slope)
    scores = result["scores"].sort_index()
    for path, name in zip(trend.find_paths(result._study), ["PC1", "PC2"], strict=True):
        own = scores[name]
        assert (path.high_period, path.low_period) == (own.idxmax(), own.idxmin())
        close([path.high, path.low], [own.max(), own.min()])
        close(path.correlation, own.corr(pd.Series(range(40), own.index), method="spearman"))


@pytest.mark.parametrize(("slope", "claims"), [(-0.3, ["fall"]), (0, []), (0.3, ["rise"])])
def test_only_a_steady_trend_reaches_the_summary(slope, claims):
    study = series(0, slope)._study
    content = trend.write_series(study, choose_profile(study))
    said = "".join(str(item.sentences[0]) for item in content if isinstance(item, Summary))
    assert [word for word in ("rise", "fall") if f"tend to {word}" in said] == claims


def test_scores_of_changes_are_called_so_and_give_the_summary_no_trend():
    made_up(0).add(np.arange(40) ** 2, axis=0).set_axis(range(1980, 2020)).rename_axis("year").to_csv("d.csv")
    levels, changes = report("d.csv"), report("d.csv", "--diff")
    assert "tend to rise over time" in levels and "of the changes" not in levels
    assert "tend to rise over time" not in changes.split("\n## ")[1] and "those of the changes" in changes
