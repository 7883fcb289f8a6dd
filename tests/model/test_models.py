"""Saved models, and `transform`."""

import json
from pathlib import Path

import numpy as np
import pytest
from helpers import ROOT, SAMPLE, USARRESTS, close, made_up, refusal, run, tables, transformed, written

import pcacli


@pytest.fixture
def model():
    run("fit", USARRESTS, "--save", "model.json")
    return Path("model.json")


def test_a_model_holds_no_rows_and_no_paths(model):
    assert "Alabama" not in model.read_text() and "usarrests" not in model.read_text()


def test_one_new_row_by_name_in_any_order_and_case(model):
    written("new.csv", "extra, RAPE ,urbanpop,Ａssault,Murder,name\n7,21.2,58,236,13.2,Alabama\n")
    found = transformed(model, "new.csv")
    assert list(found.columns) == ["name", "PC1", "PC2"]
    close(found.iloc[0, 1:], [0.975660448, -1.12200121])  # R's prcomp


def test_a_row_with_a_gap_keeps_its_place(model):
    written("new.csv", "name,Murder,Assault,UrbanPop,Rape,code\na,1,2,3,4,007\nb,,2,3,4,008\nc,5,6,7,8.5,009\n")
    assert transformed(model, "new.csv").PC1.isna().tolist() == [False, True, False]
    assert run("transform", model, "new.csv", "--append").stdout.splitlines()[2] == "b,,2,3,4.0,008,,"


def test_a_missing_column_is_named(model):
    assert "lacks the columns Assault" in refusal(
        "transform", model, written("new.csv", "Murder,UrbanPop,Rape\n1,2,3\n")
    )


def test_check_flags_the_mistyped_sample_row():
    run("fit", SAMPLE, "--cols", "3:", "-k", 2, "--save", "m.json")
    for more in ([], ["--append"]):
        found = transformed("m.json", ROOT / "sample_data" / "new-rows.csv", "--check", *more, status=3)
        assert found.flagged.iloc[-1] and found.responsible.iloc[-1] == "Irrigation"
    assert not transformed("m.json", SAMPLE, "--check").flagged.any()


def test_a_report_from_the_model_alone_has_the_fit_s_tables(model):
    names = ("summary", "describe", "correlation", "covariance", "variance", "loadings", "adequacy", "equations")
    saved, fitted = tables("report", model, names=names), tables("fit", USARRESTS, names=names)
    assert all(saved[name].equals(fitted[name]) for name in names)
    assert "needs rows" in refusal("report", model, "-t", "scores", status=2)
    assert "fixed by the model" in refusal("report", model, "--rotate", "varimax", status=2)


def test_a_wide_model_keeps_only_the_first_eigenvectors():
    frame = made_up(0, 20, 300)
    result = pcacli.fit(frame, keep=2)
    result.save("m.json")
    assert np.shape(json.loads(Path("m.json").read_text())["eigenvectors"]) == (300, 10)
    close(pcacli.load("m.json").transform(frame), result["scores"])


def test_model_and_data_in_each_other_s_place(model):
    assert "not a pcacli model" in refusal("transform", USARRESTS, model)
    assert "saved model, not data" in refusal("fit", model)


def test_new_rows_are_judged_by_the_model_and_need_no_target():
    frame = made_up(0)
    frame.to_csv("old.csv", index=False)
    run("fit", "old.csv", "--target", "v0", "--clusters", 2, "--save", "m.json")
    frame.assign(v0=frame.v0 + 50).to_csv("shifted.csv", index=False)
    assert "Observed less predicted averages 50" in run("report", "m.json", "shifted.csv").stdout
    frame.assign(v0=["pending", *frame.v0[1:]]).to_csv("pending.csv", index=False)
    assert transformed("m.json", "pending.csv").predicted.notna().all()
    (frame[:1] + 30).to_csv("far.csv", index=False)
    assert "1 lies outside the model" in run("report", "m.json", "far.csv").stdout


@pytest.mark.slow
def test_a_wide_fit_resamples_and_measures_the_components_that_it_does_not_keep():
    frame = made_up(0, 30, 250, rank=8)
    few, all_ten = (pcacli.fit(frame, keep=keep, bootstrap=20) for keep in (2, 10))
    close(few["bootstrap-variance"], all_ten["bootstrap-variance"])
    # With as many components as rows allow, every row lies at this distance: (n − 1)²/n.
    close(few["outliers"]["tsquare"], [29**2 / 30] * 30)
