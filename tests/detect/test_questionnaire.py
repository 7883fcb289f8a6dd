"""Batteries of items, in numbers and in words, as survey tools export them."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyreadstat
import pytest
from helpers import close, refusal, run, transformed
from sheets import gives, items, new_rows, refused, saved, seen, text

ITEMS = items()
RANDOM = np.random.default_rng(1)
AGE, HEIGHT = RANDOM.integers(18, 70, 60), RANDOM.normal(170, 9, 60).round(1)
AGREE = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]
SEVEN = [*AGREE[:2], "Somewhat disagree", "Neither agree nor disagree", "Somewhat agree", *AGREE[3:]]


def worded(frame, words):
    return frame.map(lambda code: words[code - 1])


def few(high, low=1):
    return np.random.default_rng(high).permutation(np.resize(np.arange(low, high + 1), 60))


@pytest.mark.parametrize(("low", "high"), [(1, 5), (1, 7), (0, 10), (0, 3), (-3, 3), (1, 3)])
def test_the_items_alone_are_the_indicators(low, high):
    frame = items(low=low, high=high)
    found = gives(frame, frame.assign(years=AGE, height=HEIGHT))
    assert found.kinds == {"questionnaire"} and set(found.schema.scales) == {(low, high)}
    assert "(years)" in found.notices["left-out"]
    assert len(seen(frame.assign(years=AGE), cols="1:").names) == 8


@pytest.mark.parametrize(
    "others",
    [
        {"smokes": few(1, 0), "lives alone": few(2)},
        {"2、您的年龄": few(5), "Education": few(4)},
        {"region": few(5), "年级": few(4)},
        {"children": np.where(np.arange(60) == 9, 14, few(5))},
    ],
    ids=str,
)
def test_what_stands_beside_the_items_is_none_of_them(others):
    gives(ITEMS, pd.concat([pd.DataFrame(others), ITEMS], axis=1))


def test_a_rating_with_a_class_word_for_a_name_is_an_item():
    frame = ITEMS.set_axis(["taste", "price", "type", "smell", "look", "size", "label"], axis=1)
    gives(frame, frame)
    gives(frame, frame.assign(region=few(4)))


def test_items_that_do_not_use_the_whole_scale_belong_to_it():
    frame = ITEMS.assign(Q1=ITEMS.Q1.clip(3), Q2=ITEMS.Q2.clip(4), Q5=ITEMS.Q5.clip(upper=3))
    assert set(gives(frame, frame).schema.scales) == {(1, 5)}
    assert set(seen(ITEMS.clip(2)).schema.scales) == {(1, 5)}


def test_lettered_answers_are_offered_in_their_order():
    assert "--answers A,B,C,D,E" in refused(worded(ITEMS, "ABCDE"))


def test_two_batteries_keep_their_own_scales():
    frame = pd.concat([items(count=8, high=7).add_prefix("A"), ITEMS], axis=1)
    assert gives(frame, frame).schema.scales == ((1, 7),) * 8 + ((1, 5),) * 7


def test_flags_and_counts_make_no_battery():
    for seed in range(20):
        counts = pd.DataFrame(np.random.default_rng(seed).poisson(1.2, (60, 6)), columns=list("abcdef"))
        assert not seen(counts.assign(height=HEIGHT)).kinds
    assert not seen(items(low=0, high=1).mul(2).sub(1).assign(height=HEIGHT)).kinds


def test_a_battery_that_is_not_most_of_the_table_takes_nothing_from_it():
    frame = items(count=5).assign(**{name: np.roll(HEIGHT, n) for n, name in enumerate("vwxyz")})
    assert not gives(frame, frame).kinds


@pytest.mark.parametrize("code", [-3, -1, 9, 55, 98, 99, 999])
def test_a_skip_code_stops_the_fit(code):
    frame = ITEMS.copy()
    frame.loc[40, "Q3"] = code
    message = refused(frame)
    assert f"C42 “{code}”" in message and f"--na={code}" in message
    assert np.isnan(seen(frame, na=str(code)).values[40, 2])
    assert "Q3" in seen(frame, cols=list(frame)).notices["off-the-scale"]
    assert "C42" in refused(frame, request=new_rows(ITEMS))


def test_a_skip_code_in_every_item_is_no_end_of_the_scale():
    frame = ITEMS.copy()
    frame[::9] = -3
    assert "--na=-3" in refused(frame)


def test_a_scale_may_pass_through_zero_or_skip_it():
    for frame in (items(low=-1, high=3), items(low=-2, high=1).replace({0: 1, 1: 2})):
        assert gives(frame, frame).kinds == {"questionnaire"}


def test_totals_do_not_outnumber_the_items():
    frame = items(count=5)
    sums = {name: frame.sum(axis=1) * (n + 1.5) for n, name in enumerate(["Total", "Mean", "总分"])}
    gives(frame, frame.assign(years=AGE, height=HEIGHT, **sums))


@pytest.mark.parametrize("value", [0, 6])
def test_a_value_one_step_off_the_scale_stays_and_is_named(value):
    frame = ITEMS.copy()
    frame.loc[40, "Q3"] = value
    found = gives(frame, frame)
    assert "Q3" in found.notices["off-the-scale"] and set(found.schema.scales) == {(1, 5)}


@pytest.mark.parametrize(
    "words",
    [
        AGREE,
        SEVEN,
        ["Strongly disagree", "Somewhat disagree", "Neither agree nor disagree", "Somewhat agree", "Strongly agree"],
        ["Very dissatisfied", "Dissatisfied", "Neither satisfied nor dissatisfied", "Satisfied", "Very satisfied"],
        ["Not at all important", "Slightly important", "Moderately important", "Very important", "Extremely important"],
        ["Very unimportant", "Unimportant", "Neutral", "Important", "Very important"],
        ["STRONGLY DISAGREE", "DISAGREE", "AGREE", "STRONGLY AGREE"],
        ["非常不同意", "不同意", "一般", "同意", "非常同意"],
        ["很不满意", "不太满意", "一般", "比较满意", "非常满意"],
        ["很不同意", "不同意", "基本同意", "同意", "很同意"],
        ["非常不重要", "不重要", "有点不重要", "中立", "有点重要", "重要", "非常重要"],
        ["不满意", "一般", "基本满意", "满意", "非常满意"],
        ["非常反对", "反对", "中立", "赞成", "非常赞成"],
        ["非常不滿意", "不滿意", "普通", "滿意", "非常滿意"],
        ["A.非常不同意", "B.不同意", "C.一般", "D.同意", "E.非常同意"],
        [f"{code} - {word}" for code, word in enumerate(AGREE, 1)],
        [f"{word} ({code})" for code, word in enumerate(AGREE, 1)],
        ["完全不符合", "比较不符合", "不确定", "比较符合", "完全符合"],
    ],
    ids=lambda words: words[1],
)
def test_the_usual_answers_are_coded(words):
    frame = items(high=len(words))
    found = gives(frame, worded(frame, words))
    assert f"1 = {words[0]}" in found.notices["answers-coded"] and found.schema.anchors["Q1"] == (words[0], words[-1])


@pytest.mark.parametrize("words", [AGREE, SEVEN])
def test_an_answer_that_nobody_gave_keeps_its_place(words):
    frame = items(high=len(words))
    gives(frame.clip(2), worded(frame.clip(2), words))
    gives(frame[:2], worded(frame[:2], words), request=new_rows(worded(frame.clip(2), words)))


def test_an_answer_that_comes_late_sets_the_scale():
    frame = items(high=7)
    frame[:50] = frame[:50].replace({3: 2, 5: 6})
    gives(frame, worded(frame, SEVEN))


def test_five_and_seven_answers_side_by_side():
    longer = items(high=7, seed=2).add_prefix("B")
    gives(pd.concat([ITEMS, longer], axis=1), pd.concat([worded(ITEMS, AGREE), worded(longer, SEVEN)], axis=1))


def test_a_word_that_is_not_on_the_scale_is_named():
    frame = worded(ITEMS, AGREE)
    frame.loc[30, "Q2"] = "Don't know"
    assert "B32 “Don't know”" in refused(frame)


def test_own_answers_are_named_until_they_are_given_in_order():
    words = ["None", "Mild", "Fair", "Bad", "3+"]
    frame = worded(ITEMS, words)
    assert "--answers" in refused(frame) and "--answers" in refused(frame.assign(years=AGE, height=HEIGHT))
    gives(ITEMS, frame, answers=",".join(words))
    assert "--answers" in gives(ITEMS, pd.concat([ITEMS, frame.add_prefix("B")], axis=1)).notices["uncoded-answers"]
    assert "--answers" in refusal("fit", saved(frame.iloc[:, :3].assign(height=HEIGHT)))


def test_words_at_the_ends_of_numbers_are_not_guessed():
    words = ["Strongly disagree", "2", "3", "4", "5", "6", "Strongly agree"]
    frame = items(high=7)
    assert "Strongly" in refused(worded(frame, words))
    gives(frame, worded(frame, words), answers=",".join(words))


def test_a_model_codes_new_answers_as_the_fit_did():
    words = ["never", "rarely", "sometimes", "often", "always"]
    run("fit", saved(worded(ITEMS, words)), "--answers", ",".join(words), "--save", "m.json")
    expected = transformed("m.json", saved(ITEMS, "codes.csv")).PC1
    close(transformed("m.json", saved(worded(ITEMS, words)[:1], "new.csv")).PC1, expected[:1])


def test_an_export_of_wenjuanxing():
    lead = {
        "序号": range(1, 61),
        "提交答卷时间": [f"2024/3/15 10:{n:02}:00" for n in range(60)],
        "所用时间": [f"{n}秒" for n in AGE * 5],
        "来源": "微信",
        "来自IP": [f"10.2.{n}.7(北京-北京)" for n in AGE],
        "1、您的性别：": few(2),
        "2、您的年级是？": few(4),
        "3、每天睡眠": worded(pd.Series(few(3)), ["6小时以下", "7小时", "8小时以上"]),
    }
    frame = pd.concat([pd.DataFrame(lead), ITEMS.add_prefix("4、请评价—")], axis=1).assign(总分=ITEMS.sum(axis=1))
    found = gives(ITEMS, frame)
    assert "总分" in found.notices["left-out"] and found.label_names == ("序号",)
    sliders = items(low=0, high=100)
    assert "所用时间" in gives(sliders, pd.DataFrame(lead).join(sliders)).notices["left-out"]


def test_an_export_of_qualtrics():
    lead = {"Status": few(1, 0), "Progress": AGE, "Duration (in seconds)": AGE * 7, "Finished": few(1, 0)}
    lead |= {"ResponseId": [f"R_{n}k" for n in range(60)], "LocationLatitude": HEIGHT, "LocationLongitude": -HEIGHT}
    frame = pd.concat([pd.DataFrame(lead), ITEMS.iloc[:, :5]], axis=1)
    header, *lines = frame.to_csv(index=False).splitlines()
    wording = ",".join([*lead, *(f"Please rate these. - Part number {n} was good" for n in range(1, 6))])
    ids = ",".join(f'"{{""ImportId"":""{name}""}}"' for name in frame)
    for top in ([header, wording, ids], [header, wording]):
        found = gives(ITEMS.iloc[:, :5], text(*top, *lines))
        assert found.names[0] == "Q1" and found.schema.wordings["Q2"].endswith("Part number 2 was good")


def test_an_export_of_google_forms():
    frame = worded(ITEMS, AGREE).add_prefix("How true is this? [")
    frame.insert(0, "Timestamp", [f"2024/03/15 {n % 12 + 1}:{n:02}:00 PM GMT+8" for n in range(60)])
    assert gives(ITEMS, frame.assign(Comments=["Nice"] + [""] * 59)).kinds == {"questionnaire"}


@pytest.mark.parametrize("names", ["Q{}", "N{}", "Pay{}", "{}、我喜欢这份工作", "sat_{}x", "How true is this? [{}]"])
def test_names_are_the_second_sign(names):
    frame = ITEMS.set_axis([names.format(part) for part in ("abcdefg" if names[-1] in "x]" else range(1, 8))], axis=1)
    assert gives(frame, frame.assign(height=HEIGHT)).kinds == {"questionnaire"}


@pytest.mark.parametrize("names", ["X{}", "V{}", "n_{}x", "{}x"])
def test_a_scale_alone_is_only_marked_until_the_user_says_so(names):
    frame = ITEMS.set_axis([names.format(part) for part in ("abcdefg" if names[-1] == "x" else range(1, 8))], axis=1)
    result = gives(frame.assign(price=AGE), frame.assign(price=AGE))
    assert not result.kinds and "--as questionnaire" in result.notices["may-be-items"]
    assert gives(frame, frame.assign(price=AGE), as_="questionnaire").kinds == {"questionnaire"}


def test_a_column_within_the_scale_is_an_item_and_is_marked_if_it_is_named_otherwise():
    frame = ITEMS.assign(Overall=few(5))
    result = gives(frame, frame)
    assert "Overall" in result.schema.items and "--except Overall" in result.notices["doubtful"]


def test_a_column_that_is_numbered_like_the_items_but_off_their_scale_stays_and_is_marked():
    frame = ITEMS.assign(Q8=AGE, Q9=few(9, 0))
    result = gives(frame, frame)
    assert result.schema.items == tuple(ITEMS) and "Q8, Q9 may be on another scale" in result.notices["doubtful"]


def test_other_value_labels_make_a_nominal_code_unless_they_are_numbered_and_span_the_scale():
    labels = {name: dict(enumerate(AGREE, 1)) for name in ITEMS}
    labels |= {"Q8": dict(enumerate("NSEW", 1)), "area": dict(enumerate("CNSEW", 1))}
    labels |= {"Q9": dict(enumerate(["Always", "Often", "Sometimes", "Rarely", "Never"], 1))}
    pyreadstat.write_sav(ITEMS.assign(Q8=few(4), area=few(5), Q9=few(5)), "d.sav", variable_value_labels=labels)
    found = seen(Path("d.sav"))
    assert found.names == (*ITEMS, "Q9") and "--except Q9" in found.notices["doubtful"]


@pytest.mark.parametrize("names", ["Quiz{}", "作业{}"])
def test_marks_in_a_grade_book_take_nothing_from_it(names):
    frame = items(low=0, high=10).set_axis(list(map(names.format, range(1, 8))), axis=1).assign(Final=AGE)
    assert not gives(frame, frame).kinds


def test_an_export_without_its_numbers_goes_by_its_rows():
    lead = {"RecordedDate": "2024-03-15", "RecipientLastName": [f"Li{n}" for n in range(60)]}
    frame = ITEMS.assign(**lead, Nickname=[f"me{n}" for n in range(60)])
    assert not seen(frame).label_names
    assert seen(frame.assign(ResponseId=[f"R_{n}k" for n in range(60)])).label_names == ("ResponseId",)


def test_another_stated_kind_keeps_what_stands_beside_the_items():
    frame = ITEMS.assign(height=HEIGHT)
    assert gives(frame, frame.assign(Year=range(1950, 2010)), as_="series").kinds == {"series"}


@pytest.mark.slow
def test_a_stated_questionnaire_may_have_no_short_scale():
    run("report", saved(items(low=0, high=100)), "--as", "questionnaire", "--format", "md")


def test_a_few_small_counts_among_many_numbered_columns_make_no_questionnaire():
    counts = pd.DataFrame(np.random.default_rng(0).poisson(40, (60, 20))).add_prefix("Q1")
    frame = pd.concat([ITEMS, counts], axis=1)
    frame.loc[3, "Q2"] = 14
    found = gives(frame, frame)
    assert not found.kinds


def test_a_few_whole_scores_among_many_fractions_of_one_stem_make_no_questionnaire():
    fractions = pd.DataFrame(np.random.default_rng(0).uniform(0, 10, (60, 20)).round(2)).add_prefix("Q1")
    frame = pd.concat([ITEMS, fractions], axis=1)
    found = gives(frame, frame)
    assert not found.kinds and "another scale" not in found.notices["doubtful"]


def test_numbered_columns_off_the_scale_do_not_help_the_items_to_outnumber_the_rest():
    sizes = pd.DataFrame(np.random.default_rng(0).integers(20, 90, (60, 8)))
    sizes.columns = ["class_size", "class_hours", "class_cost", "class_area", "pay", "weight", "height", "pulse"]
    frame = pd.concat([ITEMS, sizes], axis=1)
    assert not gives(frame, frame).kinds
