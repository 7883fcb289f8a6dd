"""The names that people see for columns, groups and rows."""

import re

import numpy as np
import pandas as pd
import pytest
from helpers import USARRESTS, made_up, refusal, report, run, tables

import pcacli

QUESTIONS = [
    "3、I like my job",
    "5、How good is the—pay",
    "5、canteen",
    "5、office",
    "6、I would stay",
    "7、I sleep well",
]


def save_survey(names=QUESTIONS):
    answers = np.rint(made_up(0, 80, rank=1, noise=0.7) - 17).clip(1, 5).astype(int)
    answers.set_axis(names, axis=1).to_csv("d.csv", index=False)
    return answers


@pytest.mark.parametrize(
    ("language", "noun", "usual"), [("en", "cement plants", "observations|rows"), ("zh", "企业", "样品")]
)
def test_the_noun_and_the_topic_reach_the_whole_report(language, noun, usual):
    made_up(0).add(5 * np.arange(40), axis=0).to_csv("d.csv", index=False)
    text = report(
        "d.csv", "--composite", "normalized", "--clusters", 2, "--noun", noun, "--topic", "health", "--lang", language
    )
    title = text.splitlines()[0]
    assert noun in title and "health" in title
    assert not re.search(usual, text, re.I)


def test_people_see_new_names_and_programs_the_sheets():
    made_up(0).assign(sex=[1, 2] * 20).to_csv("d.csv", index=False)
    options = ["d.csv", "--group", "sex", "--rename", "v0=Yield", "--rename", "sex=Gender", "--rename", "sex:1=Men"]
    text = report(*options)
    assert all(name in text for name in ("Yield", "Men", "Gender 2")) and not re.search("v0|sex", text)
    result = tables("fit", *options, names=["loadings", "groups"])
    assert result["loadings"].indicator[0] == "v0" and result["groups"].group.tolist() == ["1", "2"]


@pytest.mark.parametrize("rename", ["v9=Yield", "sex:3=Other", "v0:1=Men"])
def test_a_name_for_nothing_is_refused(rename):
    made_up(0).assign(sex=[1, 2] * 20).to_csv("d.csv", index=False)
    assert "sex:2" in refusal("report", "d.csv", "--group", "sex", "--rename", rename, status=2)


def test_one_reports_names_do_not_reach_the_next():
    result = pcacli.fit(USARRESTS)
    result.report("first.txt", rename={"Murder": "Homicide"})
    assert "Homicide" not in repr(result)


def test_a_question_keeps_its_number_whichever_columns_are_left_out():
    save_survey()
    for options in ([], ["--except", "Q5_1"]):
        text = report("d.csv", "--as", "questionnaire", *options)
        assert re.search(r"\| Q5_3 +\| office", text.replace("\\_", "_")) and re.search(r"\| Q6 +\| I would stay", text)
    assert re.search(r"\| Q5_1 +\| pay", report("d.csv").replace("\\_", "_"))


def test_a_short_name_works_in_options():
    answers = save_survey()
    means = tables("fit", "d.csv", "--reverse", "Q5_2,Q6")["describe"]["mean"]
    assert means.tolist() == pytest.approx(
        answers.mean().mask([False, False, True, False, True, False], 6 - answers.mean()).tolist()
    )


def test_long_questions_without_numbers_go_by_their_columns():
    save_survey(
        [
            f"{word} is something that I think about every day"
            for word in ["Pay", "Food", "Rest", "Sport", "Art", "Work"]
        ]
    )
    assert re.search(r"\| Q3 +\| Rest", report("d.csv", "--as", "questionnaire", "--except", "Q2"))


def test_a_shared_stem_and_unit_are_said_once_and_the_rest_works_in_options():
    names = [f"Household spending: {word} (yuan)" for word in ("food", "rent", "travel", "books")]
    made_up(0, width=4).set_axis(names, axis=1).to_csv("d.csv", index=False)
    text = report("d.csv", "--except", "travel")
    assert "Household spending" in text and "spending: food" not in text and "food" in text and "travel" not in text


def test_a_number_that_the_questionnaire_lacks_names_no_column():
    save_survey()
    assert "Q4" in refusal("fit", "d.csv", "--except", "Q4", status=2)


def test_rows_without_names_are_numbered_from_one_for_people():
    made_up(0, 10).to_csv("d.csv", index=False)
    scores = run("fit", "d.csv", "-t", "scores").stdout
    assert re.findall(r"^ *(\d+) ", scores, re.M) == [str(number) for number in range(1, 11)]
    assert tables("fit", "d.csv")["scores"].row.tolist() == list(range(2, 12))


def test_only_a_known_heading_says_what_the_rows_are():
    frame = pd.read_csv(USARRESTS)
    for heading, noun in [("Province", "50 provinces"), ("Thing", "50 observations")]:
        frame.rename(columns={frame.columns[0]: heading}).to_csv("d.csv", index=False)
        assert noun in report("d.csv")


def test_symbols_get_a_key_when_the_table_shows_other_names():
    made_up(0, width=3).set_axis(["x1", "x2", "x3"], axis=1).to_csv("d.csv", index=False)
    assert "| Symbol" not in report("d.csv")
    assert re.search(r"\| X₂ +\| Rent", report("d.csv", "--rename", "x2=Rent"))
