"""Totals and other summary rows. The sums and means are pandas'."""

import itertools

import numpy as np
import pandas as pd
import pytest
from sheets import CLEAN, HEADER, LINES, gives, new_rows, numbers, seen, text

SUMS, MEANS, SDS = numbers(CLEAN.sum()), numbers(CLEAN.mean(), "{:.3f}"), numbers(CLEAN.std())
EAST, WEST = numbers(CLEAN[:4].sum()), numbers(CLEAN[4:].sum())
LAST = numbers(CLEAN[9:].sum())
WEIGHTED = numbers(np.average(CLEAN, axis=0, weights=range(1, 13)))
DESCRIBED = CLEAN.describe().round(3).to_csv().splitlines()[1:]
BARE = [line.partition(",")[2] for line in (HEADER, *LINES)]

SUMMARIES = {
    "named at the foot": [*LINES, "Grand total," + SUMS, "SD," + SDS, "Max," + numbers(CLEAN.max())],
    "a total that passes the sum": [*LINES, "合计," + numbers(CLEAN.sum() * 1.4)],
    "a weighted average on top": ["全    国," + WEIGHTED, *LINES],
    "a weighted average at the foot": [*LINES, "Average," + WEIGHTED],
    "sums beside ratios": ["全国," + numbers([*CLEAN.sum()[:2], 60, 5]), *LINES],
    "a word in the label of an exact mean": [*LINES, "OECD average," + MEANS],
    "a region above its rows": ["东部地区," + SUMS, *LINES],
    "subtotals": [*LINES[:4], "East total," + EAST, *LINES[4:], "West total," + WEST],
    "heads of sections": ["全国," + SUMS, "东部," + EAST, *LINES[:4], "西部," + WEST, *LINES[4:]],
    "a subtotal with a few rows beneath": [*LINES[:9], "East subtotal," + numbers(CLEAN[:9].sum()), *LINES[9:]],
    "means of sections": [*LINES[:4], "Mean," + numbers(CLEAN[:4].mean()), *LINES[4:]],
    "two totals of one name": [*LINES[:9], "Total," + numbers(CLEAN[:9].sum()), *LINES[9:], "Total," + LAST],
    "a sum under any name": [*LINES, "Итого," + SUMS],
    "a mean under any name": [*LINES, "Typical," + numbers(CLEAN.mean(), "{:.1f}")],
    "a sum under any name on top": ["All," + SUMS, *LINES],
    "a mean under any name on top": ["Typical," + MEANS, *LINES],
    "a sum in the order of the alphabet": [*LINES[:7], "World," + SUMS, *LINES[7:]],
    "sums beside a mean": [*LINES, "All," + numbers([*CLEAN.sum()[:2], *CLEAN.mean()[2:]], "{:.3f}")],
    "no label on top": ["," + SUMS, *LINES],
    "a count first": [*LINES, "N,12,12,12,12", "Mean," + MEANS, "SD," + SDS],
    "as pandas describes": [*LINES, *DESCRIBED],
    "a standard error": [*LINES, "Std. Error," + numbers(CLEAN.sem())],
    "a range and a variance": [*LINES, "极差," + numbers(CLEAN.max() - CLEAN.min()), "方差," + numbers(CLEAN.var())],
    "in two languages": [*LINES, "平均值 Mean," + MEANS, "变异系数 CV/%," + numbers(100 * CLEAN.std() / CLEAN.mean())],
}


@pytest.mark.parametrize("name", SUMMARIES)
def test_summaries_are_left_out(name):
    notices = gives(CLEAN, text(HEADER, *SUMMARIES[name])).notices
    assert "totals" in notices and "doubtful-rows" not in notices
    assert len(seen(text(HEADER, *SUMMARIES[name]), keep_totals=True).rows) == len(SUMMARIES[name])


DOUBTFUL = {
    "Asia": ["Asia," + numbers(CLEAN.sum() * 1.2), *LINES],
    "Overall": [*LINES, "Overall," + WEIGHTED],
    "Total": [*LINES, "Total," + WEIGHTED],
    "Mean": [*LINES, "Mean,1,2,3,4"],
    "Max": [*LINES, "Max," + numbers(CLEAN.max() + 1)],
    "SD": [*LINES, "SD," + WEIGHTED],
    "Average": [*LINES[:6], "Average," + WEIGHTED, *LINES[6:]],
    "Colgate Total": [*LINES, "Colgate Total," + WEIGHTED],
    "权重": [*LINES, "权重,0.2,0.3,0.1,0.4"],
    "东部地区": [*LINES[:6], "东部地区,1,2,3,4", *LINES[6:]],
    "Streuung": [*LINES, "均值," + MEANS, "Streuung," + SDS],
}


@pytest.mark.parametrize("label", DOUBTFUL)
def test_a_row_with_one_sign_stays_and_is_marked(label):
    content = text(HEADER, *DOUBTFUL[label])
    result = seen(content)
    assert len(result.rows) == 13 and f"({label})" in result.notices["doubtful-rows"]
    assert "doubtful-rows" not in gives(CLEAN, content, except_rows=label).notices


@pytest.mark.parametrize("statistic", ["max", "min"])
def test_a_row_that_only_equals_the_extremes_is_data(statistic):
    frame = pd.concat([CLEAN[:9], CLEAN.agg(statistic).to_frame("Best").T, CLEAN[9:]]).rename_axis("Region")
    for rows in (frame, frame.sort_values("Output"), frame.sort_values("Output", ascending=False)):
        assert not gives(rows, rows).notices


def test_errors_that_excel_made_negative_are_no_rows():
    rows = [
        [None, *(-values.abs() / 9)] if is_error else [label, *values]
        for label, values in CLEAN.iterrows()
        for is_error in (False, True)
    ]
    assert "skipped-brackets" in gives(CLEAN, [HEADER.split(","), *rows]).notices


def test_regions_that_are_the_data_raise_no_doubt():
    regions = CLEAN.set_axis(pd.Index(["东部", "中部", "西部"] * 4, name="区域"))
    assert not gives(regions, regions).notices


def test_a_last_row_that_repeats_the_greatest_is_data():
    rising = CLEAN.abs().cumsum().round(2)
    frame = pd.concat([rising, rising[-1:].rename(index={"Area 12": "Area 13"})])
    gives(frame, frame)


def test_a_total_in_a_table_with_no_labels():
    gives(CLEAN, text(*BARE, SUMS))
    gives(CLEAN, text("Year," + BARE[0], *(f"{2001 + n},{line}" for n, line in enumerate(BARE[1:])), "合计," + SUMS))


def test_keys_need_not_add_up():
    lines = [f"{n + 1},{line},{n % 3 + 1}" for n, line in enumerate([*LINES, "All," + SUMS])]
    gives(CLEAN, text(f"序号,{HEADER},group", *lines))


def test_a_footnote_with_a_summary_word_parts_no_section():
    lines = [f"{line},{'see total' if n == 1 else ''}" for n, line in enumerate(SUMMARIES["subtotals"])]
    gives(CLEAN, text(HEADER + ",note", *lines))


def test_a_word_outside_the_label_counts_if_the_numbers_agree():
    lines = [f"{line},F" for line in LINES]
    gives(CLEAN, text(HEADER + ",sex", *lines[:4], f"East,{EAST},Total", *lines[4:]))


@pytest.mark.parametrize("label", ["Max", "Min", "SD", "SE", "N", "Total Oil", "Q3", "Range", "Below average"])
def test_a_last_row_with_such_a_name_is_data(label):
    gives(CLEAN, CLEAN.rename(index={"Area 12": label}))


def test_a_summary_word_that_is_a_value_is_data():
    gives(CLEAN, CLEAN.assign(rating=["Good"] * 11 + ["Average"]))
    gives(CLEAN, CLEAN.set_axis(pd.Index(["Average", *["Good", "Poor"] * 5, "Average"], name="grade")))
    many = pd.concat([CLEAN + n for n in range(6)])
    graded = many.assign(rating=["Average", "Good"] * 36).to_csv()
    gives(many, graded + f"Total,{numbers(many.sum())},\n")


def test_quarters_above_their_total_are_data():
    quarters = CLEAN[:3].set_axis(pd.Index(["Q1", "Q2", "Q3"], name="quarter"))
    gives(quarters, quarters.to_csv() + "Total," + numbers(quarters.sum()))


def test_the_centre_point_of_a_design_is_data():
    low, high = np.array([101.5, 30.25, 1.512, 2507, 44.06]), np.array([208.1, 97.31, 4.734, 7519, 81.38])
    runs = [*itertools.product(*zip(low, high, strict=True)), ((low + high) / 2).round(3)]
    gives(runs, pd.DataFrame(runs, columns=list("abcde")))


def test_only_numbers_rule_out_a_new_row():
    request = new_rows(CLEAN)
    for label in ("Max", "Total", "Mean"):
        assert seen(text(HEADER, *LINES[:2], f"{label},9999,9999,999,99"), request=request).labels[-1] == label
    assert seen(text(HEADER, *LINES, "Mean," + MEANS, "SD," + SDS), request=request).labels[-2:] == ["Area 12", "SD"]
    gives(CLEAN, text(HEADER, *LINES, "Total," + SUMS), request=request)


def ordinary(kind, random):
    """Clean tables of the kinds on which a rule for untidy ones could misfire."""
    rows = int(random.integers(5, 40))
    ratings = pd.DataFrame(random.integers(1, 6, (rows, 4)), columns=list("abcd"))
    named = pd.Index([f"A{n}" for n in range(rows)], name="name")
    survey = ratings.set_axis(pd.Index(np.resize(["F", "M"], rows), name="sex")).astype(float)
    survey.iloc[3] = np.nan
    return {
        "process": pd.DataFrame(random.normal([12, 80], 0.1, (rows, 2)).round(1), columns=["a", "b"]),
        "presence": pd.DataFrame(np.vstack([np.eye(3), random.random((rows, 3)) < 0.15]), columns=list("abc")),
        "yes or no": ratings.assign(smokes=random.choice(["Y", "N"], rows)),
        "skewed": pd.DataFrame(random.lognormal(0, 2, (rows, 3)).round(), named, list("abc")),
        "states": (ratings + 60).set_axis(pd.Index([*named[:-1], "SD"], name="state")),
        "a blank survey": survey,
        "numbered items": ratings.set_axis([1, 2, 3, 4], axis=1).set_axis(named),
    }[kind]


@pytest.mark.parametrize(
    "kind", ["process", "presence", "yes or no", "skewed", "states", "a blank survey", "numbered items"]
)
def test_ordinary_tables_lose_no_row(kind):
    for seed in range(20):
        frame = ordinary(kind, np.random.default_rng(seed))
        assert len(seen(frame).rows) == len(frame)


def test_a_row_that_has_a_class_like_the_others_is_only_marked():
    marks = CLEAN.assign(Form=["A", "B"] * 6)
    marks.loc["Max"] = [*CLEAN.max(), "A"]
    assert "--except-rows Max" in gives(marks.iloc[:, :4], marks).notices["doubtful-rows"]
    for form in ("", "All"):
        marks.loc["Max", "Form"] = form
        gives(CLEAN, marks)


def test_a_label_that_names_other_rows_too_is_no_sign():
    firms = pd.concat([CLEAN, CLEAN + 1, CLEAN + 2, CLEAN.min().to_frame().T])
    firms = firms.set_axis(pd.Index(["BNK"] * 14 + ["MIN"] * 4 + ["AGR"] * 18 + ["MIN"], name="sector"))
    assert "--except-rows 38" in gives(firms, firms).notices["doubtful-rows"]


@pytest.mark.parametrize("label", ["", "Nord"])
@pytest.mark.parametrize("n_sections", [3, 40])
def test_subtotals_without_a_summary_word_are_marked(label, n_sections):
    sections = [CLEAN.sample(4, random_state=seed) for seed in range(n_sections)]
    lines = [line for part in sections for line in (*part.to_csv().splitlines()[1:], f"{label},{numbers(part.sum())}")]
    rows = ",".join(str(6 + 5 * section) for section in range(n_sections))
    assert f"--except-rows {rows} " in seen(text(HEADER, *lines)).notices["doubtful-rows"]
    assert "doubtful-rows" not in gives(pd.concat(sections), text(HEADER, *lines), except_rows=rows).notices


def test_small_counts_that_add_up_by_chance_are_not_marked():
    counts = pd.DataFrame([[1, 2, 1], [2, 1, 3], [3, 3, 4]] * 2 + [[2, 5, 1], [4, 1, 3], [1, 4, 6], [5, 2, 2]] * 2)
    frame = counts.set_axis(["oak", "ash", "elm"], axis=1)
    assert "doubtful-rows" not in gives(frame, frame).notices
