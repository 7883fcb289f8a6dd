"""What the reliability of scales claims, against R's psych and Cronbach's formula."""

import numpy as np
import pandas as pd
import pytest
from helpers import DATA, close, refusal, report, run, tables

import pcacli
from pcacli.analyses import reliability

ITEMS = DATA / "items.csv"


def cronbach(items):
    return items.shape[1] / (items.shape[1] - 1) * (1 - items.var().sum() / items.sum(axis=1).var())


def survey(seed, reverse=()):
    """Made-up answers from 1 to 5, with three scales of five items."""
    random = np.random.default_rng(seed)
    values = np.repeat(random.normal(size=(300, 3)), 5, axis=1) + 0.8 * random.normal(size=(300, 15))
    frame = pd.DataFrame((values + 3).round().clip(1, 5), columns=[f"Q{number}" for number in range(1, 16)])
    frame = frame.astype(int).assign(**{name: 6 - frame[name].astype(int) for name in reverse})
    frame.to_csv("survey.csv", index=False)
    return frame


def test_alpha_agrees_with_psych():
    """alpha(items[, 1:5], keys = "A1")."""
    result = pcacli.fit(ITEMS, keep=2, rotate="varimax")
    items = result["items"][:5]
    scale = result["reliability"].loc[items.component["A1"]]
    close([scale["items"], scale.alpha], [5, 0.696657765])
    assert scale.reversed == "A1"
    close(items.item_total, [0.282930886, 0.576555512, 0.554986340, 0.388215172, 0.502448619])
    close(items.alpha_without, [0.715726720, 0.602902043, 0.602292261, 0.680411885, 0.626437552])


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("rotate", ["varimax", "promax"])
def test_just_the_reverse_worded_items_are_reversed(seed, rotate):
    reverse = ["Q2", "Q6", "Q9"]
    frame = survey(seed, reverse)
    result = pcacli.fit(frame, keep=3, rotate=rotate, orient="Q2" if seed % 2 else None)
    items, scales = result["items"], result["reliability"]
    assert list(items.index[items.reversed.astype(bool)]) == reverse
    for name, members in items.groupby("component"):
        assert scales["items"][name] == len(members) == 5
        close(scales.alpha[name], cronbach(survey(seed)[members.index]))


def test_every_alpha_follows_from_the_reversals_in_its_row():
    frame = survey(0, ["Q2", "Q6"])
    scales = pcacli.fit(frame, keep=3, rotate="varimax")["reliability"]
    named = scales.reversed["all"].split("; ")
    close(scales.alpha["all"], cronbach(frame.assign(**{name: -frame[name] for name in named})))
    close(scales.alpha["all-unreversed"], cronbach(frame))


def test_people_see_all_the_items_unreversed_and_the_same_reversals_everywhere():
    frame = survey(0, ["Q2", "Q6"])
    text = report("survey.csv")
    assert f"without that reversal, α is {cronbach(frame):.3f}" in text
    assert "assumes that Q2 and Q6 are" in text and "Q2 and Q6 run against" in text
    assert "computed with Q2 and Q6 reversed" in text
    lines = run("fit", "survey.csv", "-k", 3, "--rotate", "varimax", "-t", "reliability").stdout.splitlines()
    assert lines[-1].split() == ["All", "items", "15", f"{cronbach(frame):.4f}"]
    assert sorted(line.split()[-1] for line in lines if "Q" in line) == ["Q2", "Q6"]


def test_unrotated_components_are_no_scales_unless_there_is_one():
    survey(1)
    found = tables("fit", "survey.csv", "-k", 3, names=("reliability",))
    assert not found["reliability"].scale.str.startswith("PC").any()
    assert "no-scales" in found["notices"]
    assert "not divided into scales" in report("survey.csv", "--rotate", "none")
    assert tables("fit", "survey.csv", "-k", 1, names=("reliability",))["reliability"].scale[0] == "PC1"


def test_the_users_scales_reverse_nothing_unasked():
    frame, scales = survey(2, ["Q2", "Q3"]), ["Pay=Q1:Q5", "Mixed=Q5,Q4", "Lone=Q9"]
    result = pcacli.fit(frame, scale=scales)
    table = result["reliability"]
    assert list(table.index) == ["Pay", "Mixed", "Lone", "all"]
    close(table.alpha, [cronbach(frame.iloc[:, :5]), cronbach(frame[["Q4", "Q5"]]), np.nan, cronbach(frame)])
    assert reliability.unreversed_items(result._study, reliability.find_scales(result._study)) == [1, 2]
    assert "if Q2 and Q3 are scored the wrong way round" in report("survey.csv", "--scale", scales[0])
    overdone = report("survey.csv", "--scale", scales[0], "--reverse", "Q2,Q3,Q4")
    assert "if Q4 (reversed) is scored the wrong way round" in overdone and "worded in reverse" not in overdone

    mended = pcacli.fit(frame, scale=scales, reverse="Q2,Q3")
    close(mended["reliability"].alpha["Pay"], cronbach(survey(2).iloc[:, :5]))
    assert not reliability.unreversed_items(mended._study, reliability.find_scales(mended._study))


def test_scales_bring_their_table_and_section_without_being_asked():
    arguments = DATA / "swiss.csv", "--scale", "Schooling=Examination,Education"
    assert "Schooling" in run("fit", *arguments).stdout
    assert "for Schooling (2 items)" in report(*arguments)
    assert "Nowhere" in refusal("fit", DATA / "swiss.csv", "--scale", "A=Nowhere", status=None)


@pytest.mark.parametrize("seed", range(3))
def test_the_checks_of_items_agree_with_pandas(seed):
    frame = survey(seed).assign(Q3=np.random.default_rng(seed).integers(1, 6, 300))
    study = pcacli.fit(frame, scale="Pay=Q1:Q5")._study
    checks, pay = reliability.check_items(study, reliability.find_scales(study)), frame.iloc[:, :5]
    rests = [pay.drop(columns=name) for name in pay]
    assert checks.weak == [index for index, rest in enumerate(rests) if pay.iloc[:, index].corr(rest.sum(axis=1)) < 0.3]
    assert checks.lowering == [index for index, rest in enumerate(rests) if cronbach(rest) >= cronbach(pay) + 0.01]
    assert checks.weak == [2]


def test_alpha_is_of_the_answers_under_polychoric_correlations():
    frame = survey(0)
    close(
        pcacli.fit(frame, polychoric=True, scale="Pay=Q1:Q5")["reliability"].alpha["Pay"], cronbach(frame.iloc[:, :5])
    )
