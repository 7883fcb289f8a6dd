"""Which rows are filled, and the statistics of the values that were observed. Expected values come from pandas."""

import numpy as np
import pandas as pd
import pytest
from helpers import close, made_up, refusal

import pcacli
from pcacli.io.source import Source
from pcacli.model.file import dumps, load
from pcacli.model.fitting import fit
from pcacli.options import parse

both_ways = pytest.mark.parametrize("missing", ["mean", "iterative"])


def with_gaps():
    """Of six values, row 0 lacks four, row 1 exactly half, and row 2 one."""
    frame = made_up(0)
    frame.iloc[0] = [90, 80, *[np.nan] * 4]
    frame.iloc[1, :3] = frame.iloc[2, 4] = np.nan
    return frame


def study_of(frame, **options):
    frame.to_csv("data.csv", index=False)
    return fit([Source("data.csv")], parse({"cols": "v0:v5", **options}))


@both_ways
def test_a_row_that_lacks_most_values_counts_for_nothing(missing):
    result = pcacli.fit(with_gaps(), missing=missing, keep=2)
    assert list(result["scores"].index) == list(range(1, 40))
    close(result["scores"], pcacli.fit(with_gaps()[1:], missing=missing, keep=2)["scores"])
    assert result.transform(with_gaps()[:3]).PC1.isna().tolist() == [True, False, False]


def test_zeros_fill_any_row_and_are_no_estimates():
    study = study_of(with_gaps(), missing="zero")
    close(study.model.column_summary.mean, with_gaps().fillna(0).mean())
    assert not study.gather(lambda rows: rows.is_filled).any()


@both_ways
def test_the_summary_is_of_the_observed_values_and_is_saved(missing, streaming, tmp_path):
    streaming()
    study = study_of(with_gaps() + 1e6, missing=missing, log="v1", top=5)
    observed = (with_gaps() + 1e6)[1:].drop(columns="v1")
    (tmp_path / "m.json").write_text(dumps(study.model))
    for model in (study.model, load(Source("m.json"))):
        close(np.array(model.column_summary), observed.agg(["mean", "std", "min", "max"]), 1e-9)
        assert model.description.n_filled == 4
    assert np.flatnonzero(study.gather(lambda rows: rows.is_filled)).tolist() == [0, 1]


def test_the_summary_is_weighted():
    frame = with_gaps().assign(w=np.resize([1, 2, 4], 40))
    known = frame[1:].dropna(subset="v4")
    summary = study_of(frame, missing="mean", weights="w", ddof=0).model.column_summary
    close(summary.mean[4], np.average(known.v4, weights=known.w))
    close(summary.sd[4] ** 2, np.cov(known.v4, aweights=known.w, ddof=0))


def test_a_table_of_mostly_empty_rows_is_refused_with_advice_that_can_work():
    frame = pd.concat([made_up(0), made_up(1, rows=50).iloc[:, :2]])
    frame.to_csv("data.csv", index=False)
    message = refusal("fit", "data.csv", "--missing", "mean", "--cols", ":")
    assert "50 of the 90 rows" in message and "--except" in message and "--missing" not in message
