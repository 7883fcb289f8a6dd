"""The count and the rotation that a questionnaire implies. The made-up answers have three scales by construction."""

import numpy as np
import pandas as pd
import pytest
from helpers import close, made_up, run

import pcacli
from pcacli.io.source import Source
from pcacli.model.fitting import fit
from pcacli.options import parse


def answers(n_scales=3):
    random = np.random.default_rng(0)
    latent = np.repeat(random.normal(size=(200, n_scales)), 12 // n_scales, axis=1) + random.normal(size=(200, 12))
    return pd.DataFrame((latent + 3).round().clip(1, 5).astype(int), columns=[f"Q{n}" for n in range(1, 13)])


def fitted(frame, for_report=False, **options):
    frame.to_csv("data.csv", index=False)
    study = fit([Source("data.csv")], parse(options), for_report=for_report)
    return study.model, {each.code: each.message for each in study.fit.notices}


@pytest.mark.parametrize("for_report", [False, True])
@pytest.mark.parametrize(
    ("options", "keep", "rotate"),
    [
        ({}, "parallel", "varimax"),
        ({"keep": "80%"}, "80%", "varimax"),
        ({"rotate": "none"}, "parallel", ""),
        ({"rotate": "promax"}, "parallel", "promax"),
        ({"like": "spss"}, "kaiser", ""),
    ],
)
def test_each_option_replaces_only_its_own_default(for_report, options, keep, rotate):
    model, _ = fitted(answers(), for_report, as_=None if for_report else "questionnaire", **options)
    assert (model.options.keep, model.options.rotate, model.is_rotated) == (keep, rotate, bool(rotate))


def test_a_report_finds_the_scales_and_says_what_it_assumed():
    model, notices = fitted(answers(), for_report=True)
    assert model.n_components == 3
    assert "uses -k parallel --rotate varimax." in notices["questionnaire-assumed"]
    assert "uses --rotate varimax." in fitted(answers(), for_report=True, keep=2)[1]["questionnaire-assumed"]


def test_a_fit_stays_plain_and_names_the_option():
    model, notices = fitted(answers())
    assert (model.options.keep, model.is_rotated, list(notices)) == ("80%", False, ["questionnaire-option"])
    assert not fitted(answers(), rotate="varimax")[1]
    assert not fitted(answers(), as_="questionnaire")[1]


def test_a_report_of_measurements_assumes_nothing():
    model, notices = fitted(made_up(0), for_report=True)
    assert (model.options.keep, model.is_rotated, notices) == ("80%", False, {})


def test_a_single_scale_is_saved_without_a_complaint_about_the_rotation():
    result = pcacli.fit(answers(n_scales=1), as_="questionnaire")
    assert not any("rotated" in each for each in result.notices)
    result.save("m.json")
    assert list(pcacli.load("m.json").transform(answers())) == ["PC1"]


def test_a_matrix_may_be_a_questionnaire_too():
    answers().corr().to_csv("matrix.csv")
    expected = pcacli.fit(answers(), keep=3, rotate="varimax")["rotated-loadings"]
    close(pcacli.fit("matrix.csv", from_matrix=200, as_="questionnaire")["rotated-loadings"], expected)


@pytest.mark.slow
def test_the_recorded_command_turns_the_defaults_off_again():
    answers().to_csv("data.csv", index=False)
    printed = run("report", "data.csv", "-k", "80%", "--rotate", "none", "--format", "md").stdout
    assert "--keep 80% --rotate none" in printed.replace("\\", "").replace("-&#45;", "--")
