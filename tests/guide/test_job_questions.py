"""Each job asks only for what it needs. All the data here is made up."""

import json

import numpy as np
import pandas as pd
import pytest
from helpers import close, made_up, run

DOWN, CLEAR = "\x1b[B", "\x15"
pytestmark = pytest.mark.slow


def save(frame):
    frame.to_csv("data.csv", index=False)
    return "data.csv"


def saved_table(name):
    printed = run("report", "--config", "data.toml", "-t", name, "--format", "json", "-o", "-").stdout
    return pd.DataFrame(json.loads(printed)["tables"][name])


def survey():
    """Return a survey tool's export with two matrix questions, one item worded backwards, and a skip code."""
    random = np.random.default_rng(0)
    traits = np.repeat(random.normal(size=(150, 2)), 4, axis=1)
    answers = (3 + traits + 0.6 * random.normal(size=(150, 8))).round().clip(1, 5).astype(int)
    answers[:, 2], answers[7, 5] = 6 - answers[:, 2], -3
    pay = ["16、薪酬—工资合理", "16、奖金，津贴：满意", "16、收入太低", "16、福利好"]
    team = ["17、请根据您最近一年的实际情况评价以下说法—同事友好", "17、沟通顺畅", "17、互相帮助", "17、氛围好"]
    return pd.DataFrame(answers, columns=[*pay, *team])


def prices():
    steps = np.random.default_rng(0).normal(0.01, 0.01, size=(60, 4))
    frame = pd.DataFrame(100 * np.exp(steps.cumsum(axis=0)), columns=["oil", "gas", "coal", "iron"])
    return frame.assign(year=range(1960, 2020))


def test_awkward_names_survive_the_options_and_the_config_file(guide):
    names = ["cost, per unit", "cost", "per unit", "a:b", "2", 'say "\\"', "价格，元", "x*"]
    frame = made_up(0, width=8).set_axis(names, axis=1)
    guide(save(frame), keys=[("want to do", "Rank"), ("less better", f" {DOWN * 3} {DOWN} {DOWN} {DOWN} {DOWN} ")])
    signs = np.array([-1, 1, 1, -1, -1, -1, -1, -1])
    close(saved_table("correlation").iloc[:, 1:], (frame * signs).corr())


def test_a_matrix_question_is_offered_as_a_scale(guide):
    frame = survey()
    answers = guide(save(frame), keys=[("A short name", CLEAR + "团队"), ("backwards", "太低 ")])
    assert answers["scale"] == ["薪酬=Q16_1,Q16_2,Q16_3,Q16_4", "团队=Q17_1,Q17_2,Q17_3,Q17_4"]
    assert (answers["na"], answers["reverse"]) == (["-3"], ["Q16_3"])
    assert [title for title in guide.offered("backwards") if "CHECK" in title] == [
        "Q16_3 收入太低 (CHECK: runs against its scale)"
    ]
    items = frame.drop(index=7).iloc[:, :4] * [1, 1, -1, 1]
    close(saved_table("reliability").alpha[0], 4 / 3 * (1 - items.var().sum() / items.sum(axis=1).var()))
    assert guide("--config", "data.toml") == answers


def test_no_item_is_reversed_by_default_and_scales_may_be_declined(guide):
    answers = guide(save(survey()), keys=[("blocks", "\x01")])
    assert not answers.keys() & {"scale", "reverse"}
    assert guide("--config", "data.toml") == answers


def test_an_item_that_is_unticked_later_leaves_its_scale(guide):
    guide(save(survey()), keys=[("backwards", "太低 ")])
    answers = guide("--config", "data.toml", keys=[("Which columns", "太低 ")])
    assert answers["scale"][0] == "薪酬=Q16_1,Q16_2,Q16_4" and "reverse" not in answers
    assert len(guide.offered("blocks")) == 2


def test_ordered_answers_can_have_polychoric_correlations(guide):
    assert guide(save(survey()), keys=[("Go on with", "polychoric")])["polychoric"] is True


def test_numbered_groups_get_names_which_go_with_the_job(guide):
    frame = made_up(0).assign(gender=[1, 2] * 20)
    answers = guide(
        save(frame), keys=[("want to do", "groups"), ("1 mean", "Men"), ("2 mean", "a=b\r" + CLEAR + "Women")]
    )
    assert (answers["group"], answers["rename"]) == ("gender", ["gender:1=Men", "gender:2=Women"])
    assert not guide("--config", "data.toml", keys=[("want to do", "Rank")]).keys() & {"group", "rename"}


def test_groups_are_not_offered_without_a_column_for_them(guide):
    guide(save(made_up(0)))
    assert "Compare groups" not in guide.offered("want to do")


def test_a_prediction_is_cross_validated_and_its_target_may_be_unticked(guide):
    answers = guide(save(made_up(0)), keys=[("Which columns", " "), ("want to do", "Predict")])
    assert (answers["target"], answers["keep"]) == ("v0", "cv")
    assert not guide("--config", "data.toml", keys=[("want to do", "Describe")]).keys() & {"target", "keep"}


def test_a_shared_trend_brings_the_question_of_changes(guide):
    frame = prices()
    assert "diff" not in guide(save(frame), keys=[("drift", "")])
    answers = guide("--config", "data.toml", keys=[("drift", "returns")])
    close(saved_table("correlation").iloc[:, 1:], np.log(frame.iloc[:, :4]).diff().corr())
    assert guide("--config", "data.toml") == answers
    assert not guide("--config", "data.toml", keys=[("want to do", "Rank")]).keys() & {"diff", "log"}


@pytest.mark.parametrize(
    ("n_gaps", "keys", "expected"),
    [
        (2, "", {"missing": "drop"}),
        (2, "other", {"missing": "iterative"}),
        (2, "that has", {"except": ["v1"]}),
        (30, "", {"missing": "mean"}),
    ],
)
def test_gaps(guide, n_gaps, keys, expected):
    frame = made_up(0)
    frame.loc[: n_gaps - 1, "v1"] = np.nan
    assert guide(save(frame), keys=[("with the gaps", keys)]).items() >= expected.items()
    assert ("Leave out the rows that have gaps (2 of 40)" in guide.offered("with the gaps")) == (n_gaps == 2)


def test_zeros_bring_in_no_column_that_was_not_ticked(guide):
    frame = made_up(0, width=4)
    frame.loc[0, "v1"], frame.loc[2:, "v3"] = np.nan, np.nan
    guide(save(frame), keys=[("with the gaps", "zero")])
    assert list(saved_table("describe").indicator) == ["v0", "v1", "v2"]


def test_a_job_that_the_data_cannot_do_leads_back(guide):
    keys = [("want to do", "Predict"), ("What should be done?", ""), ("want to do", "Rank")]
    assert "target" not in guide(save(made_up(0, width=2)), keys=keys)


def test_enter_alone_stops_when_a_problem_comes_again(guide):
    guide(save(made_up(0, width=2)), "--target", "v1", status=1)
    assert guide.questions.count("What should be done?") == 2
