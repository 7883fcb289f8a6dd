"""Totals and other summary rows. The sums and means are pandas'."""

import itertools

import numpy as np
import pandas as pd
import pytest
from sheets import CLEAN, HEADER, LINES, gives, new_rows, numbers, seen, text

SUMS, MEANS, SDS = numbers(CLEAN.sum()), numbers(CLEAN.mean(), "{:.3f}"), numbers(CLEAN.std())
EAST, WEST = numbers(CLEAN[:4].sum()), numbers(CLEAN[4:].sum())
LAST = numbers(CLEAN[9:].sum())
ODD, EVEN = numbers(CLEAN[::2].sum()), numbers(CLEAN[1::2].sum())
DESCRIBED = CLEAN.describe().round(3).to_csv().splitlines()[1:]
BARE = [line.partition(",")[2] for line in (HEADER, *LINES)]

SUMMARIES = {
    "named at the foot": [*LINES, "Grand total," + SUMS, "SD,1,2,3,4", "Max,9999,999,99,99"],
    "named, though its numbers are other": [*LINES, "OECD average,1,2,3,4"],
    "named at the top": ["全    国,1,2,3,4", *LINES],
    "a region above its rows": ["东部地区," + SUMS, *LINES],
    "subtotals": [*LINES[:4], "East total," + EAST, *LINES[4:], "West total," + WEST],
    "a subtotal with a few rows beneath": [*LINES[:8], "East subtotal," + numbers(CLEAN[:8].sum()), *LINES[8:]],
    "means of sections": [*LINES[:4], "Mean," + numbers(CLEAN[:4].mean()), *LINES[4:]],
    "two totals of one name": [*LINES[:9], "Total," + numbers(CLEAN[:9].sum()), *LINES[9:], "Total," + LAST],
    "a sum under any name": [*LINES, "Итого," + SUMS],
    "a mean under any name": [*LINES, "Typical," + numbers(CLEAN.mean(), "{:.1f}")],
    "a sum under any name on top": ["All," + SUMS, *LINES],
    "a mean under any name on top": ["Typical," + MEANS, *LINES],
    "a sum in the order of the alphabet": [*LINES[:7], "World," + SUMS, *LINES[7:]],
    "sums beside a ratio": ["China," + numbers([*CLEAN.sum()[:3], 5]), *LINES],
    "sums beside a mean": [*LINES, "All," + numbers([*CLEAN.sum()[:2], *CLEAN.mean()[2:]], "{:.3f}")],
    "no label on top": ["," + SUMS, *LINES],
    "no label, and right in most columns": [*LINES, "," + numbers([*CLEAN.sum()[:3], 999])],
    "a word outside the run, and right in most columns": [
        *LINES,
        "Total," + numbers([*CLEAN.sum()[:3], 999]),
        "离散度,1,2,3,4",
    ],
    "a count first": [*LINES, "N,12,12,12,12", "Mean," + MEANS, "SD," + SDS],
    "as pandas describes": [*LINES, *DESCRIBED],
    "a standard error": [*LINES, "Std. Error," + numbers(CLEAN.sem())],
    "SE that is one": [*LINES, "SE," + numbers(CLEAN.sem())],
    "quartiles": [*LINES, "Min,-99,-9,-9,-99", "Q1,1,2,3,4", "Q3,2,3,4,5", "Range,1,2,3,4"],
    "no label under a word": [*LINES, "Mean,1,2,3,4", ",5,6,7,9"],
    "any names under a mean": [*LINES, "均值," + MEANS, "离散度,1,2,3,4"],
    "subtotals under any name": [*LINES[:4], "Coast," + EAST, *LINES[4:], "Inland," + WEST],
    "heads of sections under their total": ["Land," + SUMS, "Coast," + EAST, *LINES[:4], "Inland," + WEST, *LINES[4:]],
    "other groupings on top": ["Land," + SUMS, "Odd," + ODD, "Even," + EVEN, *LINES],
    "other groupings at the foot": [*LINES, "Odd," + ODD, "Even," + EVEN],
    "extremes under any name": [*LINES, "Best," + numbers(CLEAN.max()), "Worst," + numbers(CLEAN.min())],
    "a spread under any name": [*LINES, "Streuung," + SDS],
    "a count under any name": [*LINES, "样品数,12,12,12,12"],
    "as SPSS names them in Chinese": [*LINES, "极大值,1,2,3,4", "平均分,1,2,3,4"],
    "in two languages": [*LINES, "平均值 Mean,1,2,3,4", "变异系数 CV/%,1,2,3,5"],
    "no labels under a mean": [*LINES, "," + MEANS, ",1,2,3,4"],
}


@pytest.mark.parametrize("name", SUMMARIES)
def test_summaries_are_left_out(name):
    assert "totals" in gives(CLEAN, text(HEADER, *SUMMARIES[name])).notices
    assert len(seen(text(HEADER, *SUMMARIES[name]), keep_totals=True).rows) == len(SUMMARIES[name])


DOUBTFUL = {
    "Asia": ["Asia," + numbers(CLEAN.sum() * 1.2), *LINES],
    "Overall": [*LINES, "Overall," + numbers(CLEAN.mean() * 1.1)],
    "权重": [*LINES, "权重,0.2,0.3,0.1,0.4"],
    "特征值": [*LINES, "", "特征值,2.9,0.7,0.3,0.1"],
    "东部地区": [*LINES[:6], "东部地区,1,2,3,4", *LINES[6:]],
    "全国": [*LINES[:6], "全国,1,2,3,4", *LINES[6:]],
    "Growth": [*(f"{2001 + n},{line}" for n, line in enumerate(BARE[1:])), "Growth,1,2,3,4"],
}


@pytest.mark.parametrize("label", DOUBTFUL)
def test_a_row_that_may_be_a_summary_stays_and_is_named(label):
    content = text(HEADER, *DOUBTFUL[label])
    found = seen(content)
    assert len(found.rows) == 13 and f"({label})" in found.notices["doubtful-rows"]
    assert "doubtful-rows" not in gives(CLEAN, content, except_rows=label).notices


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
    gives(CLEAN, text(HEADER, *LINES, "Mean," + MEANS, "SD," + SDS), request=request)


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
