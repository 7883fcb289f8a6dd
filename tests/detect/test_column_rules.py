"""One column beside the clean table: what it is taken for. The expected roles are those of docs/reading.md."""

import datetime

import numpy as np
import pandas as pd
import pyreadstat
import pytest
from helpers import close
from sheets import CLEAN, HEADER, LINES, NAMES, gives, refused, saved, seen, text

import pcacli
from pcacli.dataset.inspection import inspect_table
from pcacli.detect.request import Request
from pcacli.io.source import Source
from pcacli.options import ReadOptions

YEARS = [1990, 1951, 2004, 1987, 2020, 1999, 1960, 2001, 1975, 2010, 1955, 1993]
FOUR_DIGITS = [6599, 5758, 1550, 4210, 8733, 2904, 7121, 3348, 9012, 1877, 2171, 5811]
AMOUNTS = [599, 5758, 50, 4210, 733, 2904, 121, 3348, 9012, 877, 2171, 811]
FRACTIONS = [amount / 100 for amount in AMOUNTS]
SHUFFLED = [5, 11, 2, 8, 1, 12, 7, 3, 10, 4, 9, 6]
THREE = [2, 1, 2, 3, 1, 3, 2, 1, 3, 2, 1, 3]
MONTHS = [202011 + n % 2 + 100 * (n // 2) for n in range(12)]
SCORES = (np.array(FRACTIONS) / 7 - np.mean(FRACTIONS) / 7).round(4).tolist()
PHONES = [13_900_000_000 + number for number in FOUR_DIGITS]


def by_name(value):
    return value if isinstance(value, str) else ""


def summary(name, values, first=False):
    frame = CLEAN.reset_index(drop=first)
    frame.insert(0 if first else len(frame.columns), name, values, allow_duplicates=True)
    return inspect_table(Source(str(saved(frame))), ReadOptions()).columns[0 if first else -1]


def measurements(n_rows, n_columns):
    return pd.DataFrame(np.random.default_rng(0).uniform(1, 9, (n_rows, n_columns)).round(2)).add_prefix("v")


@pytest.mark.parametrize(
    ("name", "values", "role"),
    [
        ("smokes", [True, False] * 6, "flag"),
        ("when", [f"{2001 + n}年" for n in range(12)], "period"),
        ("when", [f"{2001 + n // 4}Q{n % 4 + 1}" for n in range(12)], "period"),
        ("when", [f"{n + 8}:00:00" for n in range(12)], "period"),
        ("marathon", [f"{n % 3 + 2}:{n + 10}:05" for n in range(12)], "clock"),
        ("soil", ["clay", "sand"] * 6, "class"),
        ("remark", ["late", "late", "lost", *[""] * 9], "text"),
        ("sleep", ["7小时以下", "8小时", "9小时", "8小时"] * 3, "class"),
        ("onset", ["< 20 yrs", "> 20 yrs", "< 20 yrs"] * 4, "class"),
        ("x", [f"{code:02}" for code in THREE], "code"),
        ("camera", ["1 North", "2 East", "3 South"] * 4, "class"),
        ("owns", ["1", "2", "1,3", "3", "1,2", "2"] * 2, "class"),
        ("room", [f"{n * 7 % 9 + 1}{'abcdef'[n % 6]}" for n in range(12)], "text"),
        ("rate", [1.5] * 12, "constant"),
        ("filter_$", [0, 1, 1] * 4, "filter"),
        ("x", [f"{amount % 997:04}" for amount in AMOUNTS], "code"),
        ("x", list(range(1, 13)), "serial"),
        *((name, list(range(2012, 2000, -1)), "period") for name in ("V1", "T")),
    ],
    ids=by_name,
)
def test_certain_evidence_leaves_a_column_out(name, values, role):
    assert summary(name, values).use == role


@pytest.mark.parametrize(
    ("name", "values", "role"),
    [
        *((name, YEARS, "period") for name in ("Year", "年份", "Time", "Fiscal year")),
        *((name, THREE, "period") for name in ("月份", "Quarter", "Visit")),
        *((name, MONTHS, "period") for name in ("Period", "trade_date")),
        ("Date", [45_000.5 + amount for amount in AMOUNTS], "period"),
        ("Day", list(range(0, 84, 7)), "period"),
        *((name, [n / 2 for n in range(12)], "period") for name in ("Time", "时间/min")),
        ("序号", AMOUNTS, "serial"),
        *((name, list(range(12)), "serial") for name in ("Index", "#")),
        *((name, AMOUNTS, "code") for name in ("ID", "股票代码", "USERID", "Subject", "用户ID", "學號", "citycode")),
        *((name, FOUR_DIGITS, "code") for name in ("PatientNo", "Sample number", "No.")),
        ("Roll No", [200_000 + number for number in FOUR_DIGITS], "code"),
        ("What is your phone number?", [number + 5_550_000 for number in FOUR_DIGITS], "contact"),
        *((name, SHUFFLED, "code") for name in ("No.", "Sample")),
        ("Firm", [n // 2 + 1 for n in range(12)], "code"),
        *((name, PHONES, "contact") for name in ("Phone", "手机号")),
        *((name, THREE, "class") for name in ("group", "Blood type", "Type of glass", "类别", "3、您的性别（1=男）")),
        ("treatment", [10 * code for code in THREE], "class"),
        ("CLU3_1", THREE, "result"),
        *((name, SCORES, "result") for name in ("FAC1_1", "PC1", "Dim.2", "第一主成分", "F1", "TC1", "综合得分")),
        ("ZIncome", ((CLEAN.Income - CLEAN.Income.mean()) / CLEAN.Income.std()).round(4).tolist(), "result"),
    ],
    ids=by_name,
)
def test_two_signs_leave_a_column_out(name, values, role):
    column = summary(name, values)
    assert (column.use, str(column.evidence)) == (role, "by its name and its values")


@pytest.mark.parametrize(
    ("name", "values", "doubt"),
    [
        *((name, FRACTIONS, "an identifier") for name in ("ID", "ICD code")),
        *((name, AMOUNTS, "an identifier") for name in ("Student number", "Sample", "Code coverage")),
        ("Seed number", FOUR_DIGITS, "an identifier"),
        ("Once", ["39", "11", "07", "48", "07", "41", "45", "59", "07", "22", "12", "53"], "an identifier"),
        *((name, [amount * 30_001 for amount in AMOUNTS], "contact details") for name in ("Mobile", "固定电话")),
        ("Middle class", [code + 40 for code in THREE], "a class"),
        ("Gear number", [code + 2 for code in THREE], "an identifier"),
        ("Height", list(range(58, 70)), "an identifier"),
        ("x", SHUFFLED, "an identifier"),
        ("x", PHONES, "an identifier"),
        ("Sn", AMOUNTS, "a serial number"),
        ("Elevation", sorted(YEARS), "a year or period"),
        ("Week", sorted(AMOUNTS), "a year or period"),
        ("Week", [code + 20 for code in THREE], "a year or period"),
        ("Year built", YEARS, "a year or period"),
        ("x", MONTHS, "a year or period"),
        *((name, AMOUNTS, "a year or period") for name in ("Year", "Month", "Date", "week", "Time")),
        ("coastal", [0, 0, 1] * 4, "a class"),
        ("x", THREE, "a class"),
        ("Sector", AMOUNTS, "a class"),
        ("PC1", FRACTIONS, "a saved result"),
        *((name, np.round(SCORES, 1).tolist(), "a saved result") for name in ("TC1", "axis1")),
        *((name, SCORES, "a saved result") for name in ("规模因子", "z", "ZIncome")),
        *((name, FRACTIONS, "coordinates") for name in ("longitude", "Lat", "纬度")),
        *((name, AMOUNTS, "computed from other columns") for name in ("Total", "World rank")),
        ("Points", CLEAN.sum(axis=1).round(2).tolist(), "computed from other columns"),
    ],
    ids=by_name,
)
def test_one_sign_keeps_a_column_and_marks_it(name, values, doubt):
    column = summary(name, values)
    assert (column.use, str(column.doubt)) == ("indicator", f"may be {doubt}")


@pytest.mark.parametrize(
    ("name", "values"),
    [
        *((name, YEARS) for name in ("Elevation", "COD", "COD mg/L", "Price index", "V1")),
        *((name, AMOUNTS) for name in ("acid", "Class size", "Number of species", "Mobile", "Phone minutes", "P")),
        *((name, AMOUNTS) for name in ("Sales to date", "Heading date", "Lines of code", "Rain per year", "ID (mm)")),
        *((name, AMOUNTS) for name in ("信号", "3号", "号码长度", "类胡萝卜素", "PC sales", "Group income")),
        *((name, [score + 0.01 for score in SCORES]) for name in ("y", "z", "Zinc")),
        ("I am glad of the dress code", AMOUNTS),
        ("T", [year + 0.3 for year in sorted(YEARS)]),
        *((name, [code * code + 1 for code in THREE]) for name in ("Bird species", "植物种类", "MPG.city")),
        ("Mobile revenue", [amount * 1_000_001 for amount in AMOUNTS]),
        ("Hospital", FOUR_DIGITS),
        ("Sample", FRACTIONS),
        ("Population", sorted(AMOUNTS)),
        ("x", ["39", "11", "08", "48", "29", "41", "45", "59", "31", "22", "12", "53"]),
        ("weight", [f"{code * 2} kg" for code in THREE]),
        ("cyl", [2 * code + 2 for code in THREE]),
    ],
    ids=by_name,
)
def test_look_alikes_stay_without_a_mark(name, values):
    column = summary(name, values)
    assert (column.use, column.doubt) == ("indicator", "")


@pytest.mark.parametrize(
    ("name", "values", "use"),
    [
        ("", sorted(AMOUNTS), "label"),
        ("", [1962.25 + n / 4 for n in range(12)], "label"),
        ("x", ["01", "02", "03部位1", *(f"{n:02}" for n in range(4, 13))], "label"),
        ("", AMOUNTS, "label"),
        ("", AMOUNTS[:6] * 2, "indicator"),
        ("Population", sorted(AMOUNTS), "indicator"),
    ],
)
def test_a_first_column_that_may_number_the_rows(name, values, use):
    column = summary(name, values, first=True)
    assert column.use == use and bool(column.doubt) == (use == "indicator")


def test_a_sorted_first_column_is_data_where_no_column_has_a_name():
    frame = measurements(12, 3).set_axis(sorted(AMOUNTS))
    gives(frame.reset_index(), frame.to_csv(header=False))


def test_a_run_needs_no_name_from_five_rows_if_it_starts_at_1_and_otherwise_from_fifty():
    for start, n_rows, is_kept in ((1, 4, True), (1, 5, False), (58, 49, True), (58, 50, False)):
        frame = measurements(n_rows, 2).assign(x=range(start, start + n_rows))
        assert ("x" in seen(frame).names) == is_kept


def test_a_serial_number_is_known_although_a_filter_leaves_gaps_in_it():
    gives(CLEAN[1::2], CLEAN.assign(x=range(1, 13), soil=["clay", "sand"] * 6), where="soil=sand")


def test_a_day_beside_its_month_is_a_period():
    gives(CLEAN, CLEAN.assign(Month=THREE, Day=[amount % 28 + 1 for amount in AMOUNTS]))
    sums = CLEAN.assign(Month=AMOUNTS, Week=[amount // 4 for amount in AMOUNTS])
    gives(sums, sums)


def test_a_nearly_empty_column_is_left_out_unless_it_is_named_or_gaps_are_zeros():
    frame = measurements(30, 3).assign(rare=[1.5, 2.5, 4, *[np.nan] * 27])
    assert "(rare) (nearly empty)" in gives(frame.iloc[:, :3], frame).notices["left-out"]
    assert "rare" not in seen(frame, cols="1:").names
    assert "rare" in seen(frame, cols="1:,rare").names
    assert "rare" in pcacli.fit(frame, missing="zero")["describe"].index
    frame.loc[3, "rare"] = 7
    assert "rare" in seen(frame).names


def test_a_variable_label_is_the_name_under_a_placeholder():
    pyreadstat.write_sav(CLEAN.assign(V1=AMOUNTS, V2=THREE), "d.sav", column_labels={"V1": "患者编号", "V2": "Region"})
    assert [column.use for column in inspect_table(Source("d.sav"), ReadOptions()).columns[-2:]] == ["label", "class"]


def test_value_labels_make_a_class_unless_they_only_mark_a_missing_answer():
    labels = {"a": {1: "North", 2: "South", 3: "West"}, "b": {99: "No answer"}}
    pyreadstat.write_sav(CLEAN.assign(a=THREE, b=AMOUNTS), "d.sav", variable_value_labels=labels)
    assert list(pcacli.fit("d.sav")["describe"].index) == [*NAMES, "b"]


def test_dates_with_a_few_words_among_them_are_periods():
    days = [datetime.date(2020, 1, n + 1) if n % 4 else f"lost in week {n}" for n in range(12)]
    rows = [[*HEADER.split(","), "x"], *([*row, day] for row, day in zip(CLEAN.itertuples(), days, strict=True))]
    assert inspect_table(Source(str(saved(rows))), ReadOptions()).columns[-1].use == "period"


def test_halves_with_a_decimal_comma_are_no_ticked_boxes():
    halves = CLEAN.round().astype(int).assign(mark=["1", "1,5", "2", "2,5"] * 3).to_csv(sep=";")
    assert seen(halves).values[:4, -1].tolist() == [1, 1.5, 2, 2.5]


def test_shares_counts_flags_and_scores_that_are_the_data_get_no_mark():
    random = np.random.default_rng(0)
    shares = pd.DataFrame(random.dirichlet([2, 3, 4], 30) * 100, columns=["sand", "silt", "clay"]).round(2)
    counts = pd.DataFrame(random.poisson([0.2, 0.5, 1, 3, 8, 0.1], (30, 6)), columns=list("abcdef"))
    scores = (CLEAN - CLEAN.mean()).round(3).set_axis(["PC1", "PC2", "PC3", "PC4"], axis=1)
    for frame in (shares, counts, (counts > 0).astype(int).drop(columns="e"), scores):
        assert not gives(frame, frame).notices


def test_a_last_column_of_codes_is_marked_however_wide_the_table():
    frame = measurements(12, 1100).assign(y=THREE)
    assert "--except y " in inspect_table(Source(str(saved(frame))), ReadOptions()).notices[-1].message


def test_a_range_takes_a_key_with_a_mark_and_a_single_name_takes_it_without():
    frame = CLEAN.assign(group=THREE, soil="clay")
    result = seen(frame, cols="2:")
    assert result.names == (*NAMES, "group") and "group may be a class" in result.notices["doubtful"]
    assert "doubtful" not in seen(frame, cols="Output,group").notices
    assert "text" in refused(frame, cols="Output,soil")


def test_a_stored_index_names_the_rows():
    frame = CLEAN.set_axis(pd.Index(AMOUNTS, name="farm"))
    frame.to_parquet("d.parquet")
    assert pcacli.fit("d.parquet")["scores"].index.tolist() == list(map(str, AMOUNTS))
    assert pcacli.fit(frame, as_="plain")["describe"].index.tolist() == list(NAMES)


def test_durations_and_times_that_are_asked_for_are_hours():
    frame = CLEAN.assign(spent=pd.to_timedelta(AMOUNTS, "min"))
    assert pcacli.fit(frame)["describe"]["mean"]["spent"] == pytest.approx(np.mean(AMOUNTS) / 60)
    timed = CLEAN.assign(run=[f"{n % 3 + 2}:{n + 10}:00" for n in range(12)])
    close(seen(timed, cols="Output,run").values[:, 1], [n % 3 + 2 + (n + 10) / 60 for n in range(12)])


def test_a_column_is_judged_by_all_the_files_that_are_stacked():
    frame = CLEAN.assign(Staff=[1, 2, 3, 3, 9, 2, 8, 8, 1, 4, 6, 2], Rate=[1.5] * 3 + [2.5] * 9)
    numbered = frame.assign(x=[1, 2, 3, *range(1, 10)], soil=["clay"] * 3 + ["sand"] * 9)
    result = gives(frame, numbered[:3], numbered[3:].assign(More=CLEAN.Output))
    assert result.side_names == {"class": ("soil",)} and "More" in result.notices["not-in-first-file"]


def test_words_at_the_start_of_a_column_of_numbers_stop_the_fit():
    lines = [f"{line},{'pending' if n < 14 else f'${n}.50'}" for n, line in enumerate(LINES * 4)]
    assert "F2 “pending”" in refused(text(HEADER + ",price", *lines))


def test_plain_guesses_nothing():
    frame = CLEAN.assign(ID=range(1, 13), Year=YEARS, group=THREE, PC1=SCORES, rare=[1, *[np.nan] * 11])
    frame.loc["Total"] = frame.sum().round(4)
    frame.loc["Total", "rare"] = 2
    result = gives(frame, frame.assign(soil=["clay", "sand"] * 6 + [""], rate=1), as_="plain")
    assert result.label_names == ("Region",) and not result.kinds and list(result.notices) == ["left-out"]
    gives(frame, frame, as_="plain", request=Request(schema=result.schema, new=True))


def test_na_is_a_group_among_regions_and_a_gap_elsewhere():
    assert seen(CLEAN.assign(market=["AS", "EU", "NA"] * 4)).side["class"][:3] == ["AS", "EU", "NA"]
    assert seen(CLEAN.assign(market=["AS", "EU", "NA"] * 4), na="NA").side["class"][2] == ""
    assert seen(CLEAN.assign(sex=["M", "F", "NA"] * 4)).side["class"][2] == ""
