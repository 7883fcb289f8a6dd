"""One column beside the clean table: what it is taken for. The expected roles are those of docs/reading.md."""

import datetime

import numpy as np
import pandas as pd
import pyreadstat
import pytest
from helpers import DATA, close
from sheets import CLEAN, HEADER, LINES, NAMES, gives, refused, saved, seen, text

import pcacli
from pcacli.dataset.inspection import survey
from pcacli.dataset.matrix import read_matrix
from pcacli.io.source import Source
from pcacli.options import ReadOptions

SCATTERED = [1990, 1951, 2004, 1987, 2020, 1999, 1960, 2001, 1975, 2010, 1955, 1993]
WHOLE = [6599, 5758, 1550, 4210, 8733, 2904, 7121, 3348, 9012, 1877, 2171, 5811]
SHUFFLED = [5, 11, 2, 8, 1, 12, 7, 3, 10, 4, 9, 6]
THREE = [2, 1, 2, 3, 1, 3, 2, 1, 3, 2, 1, 3]
CENTRED = (CLEAN.Income * CLEAN.Exports - (CLEAN.Income * CLEAN.Exports).mean()).round(3).tolist()
MONTHS = [202011 + n % 2 + 100 * (n // 2) for n in range(12)]


def facts(name, values, first=False):
    frame = CLEAN.reset_index(drop=first)
    frame.insert(0 if first else len(frame.columns), name, values, allow_duplicates=True)
    seen(frame)
    return survey(Source(str(saved(frame))), ReadOptions()).columns[0 if first else -1]


@pytest.mark.parametrize(
    ("name", "values", "role"),
    [
        ("smokes", [True, False] * 6, "flag"),
        ("when", [f"{2001 + n}年" for n in range(12)], "period"),
        ("when", [f"{2001 + n // 4}Q{n % 4 + 1}" for n in range(12)], "period"),
        ("when", [f"2010-01-{n + 4:02},一" for n in range(12)], "period"),
        ("soil", ["clay", "sand"] * 6, "class"),
        ("remark", ["late", "late", "lost", "", "", "", "", "", "", "", "", ""], "text"),
        ("sleep", ["7小时以下", "8小时", "9小时", "8小时"] * 3, "class"),
        ("born", ["20s", "30s", "40s", "30s"] * 3, "class"),
        ("owns", ["1", "2", "1,3", "3", "1,2", "2"] * 2, "text"),
        ("room", [f"{n * 7 % 9 + 1}{'abcdef'[n % 6]}" for n in range(12)], "text"),
        ("Year", SCATTERED, "period"),
        ("月份", THREE, "period"),
        ("Visit", THREE, "period"),
        ("Day", sorted(WHOLE), "period"),
        ("trade_date", [value + 40_000 for value in WHOLE], "period"),
        ("Year", [value + 0.5 for value in SCATTERED], "period"),
        ("Time", SCATTERED, "period"),
        ("Year built", SCATTERED, "period"),
        ("Time", [n / 2 for n in range(12)], "period"),
        ("Fiscal year", SCATTERED, "period"),
        ("x", [2019, 2020, 2021] * 4, "period"),
        ("x", list(range(2012, 2000, -1)), "period"),
        ("x", MONTHS, "period"),
        ("序号", WHOLE, "serial"),
        ("No.", WHOLE, "serial"),
        *((name, sorted(WHOLE), "serial") for name in ("Index", "#", "Tube number")),
        ("x", list(range(101, 113)), "serial"),
        *((name, WHOLE, "code") for name in ("股票代码", "PatientNo", "USERID", "Subject", "用户ID", "ID patient")),
        *((name, WHOLE, "code") for name in ("学生号", "病历号", "區劃碼", "學號", "citycode", "CUSTID", "Roll No")),
        ("时间/min", [n / 2 for n in range(12)], "period"),
        ("Date", [45_000.5 + value for value in sorted(WHOLE)], "period"),
        ("Type of glass", [1, 2, 3, 5, 6, 7] * 2, "class"),
        ("组号", THREE, "class"),
        *((name, CENTRED, "result") for name in ("PC1_score", "scores.Comp.1", "公因子1", "主成分一", "PA1", "F1得分")),
        ("Plot index", [n // 2 for n in SHUFFLED], "code"),
        ("Plot", [n // 2 for n in SHUFFLED], "code"),
        ("ICD code", [value / 100 for value in WHOLE], "code"),
        *((name, [13_900_000_000 + value for value in WHOLE], "code") for name in ("Phone", "手机号")),
        ("x", [f"{value % 997:04}" for value in WHOLE], "code"),
        ("x", [f"{value % 17:02}" for value in WHOLE], "code"),
        ("Firm", [n // 2 + 1 for n in range(12)], "code"),
        ("School", sorted(WHOLE[:4] * 3), "code"),
        *((name, THREE, "class") for name in ("group", "Blood type", "类别", "3、您的性别（1=男）", "组")),
        ("cluster", [n // 2 for n in SHUFFLED], "class"),
        ("treatment", [10 * value for value in THREE], "class"),
        ("CLU3_1", THREE, "result"),
        *((name, CENTRED, "result") for name in ("FAC1_1", "PC1", "Dim.2", "RC1", "第一主成分", "F1", "综合得分")),
        ("ZIncome", ((CLEAN.Income - CLEAN.Income.mean()) / CLEAN.Income.std()).round(4).tolist(), "result"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_surely_no_measurement_is_left_out(name, values, role):
    assert facts(name, values).role == role


@pytest.mark.parametrize(
    ("name", "values", "role"),
    [
        ("x", [1, 2, 4, 5, 6, 7, 9, 10, 11, 12, 13, 14], "label"),
        ("x", ["1", "2", "3部位1", *map(str, range(4, 13))], "label"),
        ("x", ["1", "2", "3", "3风化点", "4", "4风化点", *map(str, range(5, 11))], "label"),
        ("", WHOLE, "label"),
        ("x", [1978, 1980, 1985, 1990, *range(2000, 2008)], "label"),
        ("", [1962.25 + n / 4 for n in range(12)], "label"),
        ("Sample", sorted(WHOLE), "label"),
    ],
)
def test_a_first_column_that_numbers_the_rows_is_their_label(name, values, role):
    assert facts(name, values, first=True).role == role


@pytest.mark.parametrize(
    ("name", "values"),
    [
        *((name, SCATTERED) for name in ("Elevation", "NO", "COD", "Years of school", "Rain per year", "Doctors No.")),
        *((name, WHOLE) for name in ("acid", "XCentroid", "Class size", "Number of species", "Mobile", "P")),
        ("I am glad of the dress code", WHOLE),
        ("ID", [value / 100 for value in WHOLE]),
        ("PC1", WHOLE),
        ("PC1", CLEAN.Income.tolist()[::-1]),
        *((name, [value + 100 for value in CENTRED[::-1]]) for name in ("ZIncome", "Zinc", "ZRegion")),
        *((name, WHOLE) for name in ("信号", "3号", "大号", "Aphid", "Lines of code")),
        ("reads", [20, 31, 25, 26, 25, 26, 22, 29, 21, 30, 24, 27]),
        ("Pod number", [value % 90 for value in WHOLE]),
        ("Depth", [*range(900, 999, 9), 999]),
        ("Sample", [value / 100 for value in WHOLE]),
        ("Store index", WHOLE),
        ("I would buy this again from the same shop or site", WHOLE),
        ("Population", sorted(WHOLE)),
        ("Time", sorted(value / 100 for value in WHOLE)),
        ("x", ["39", "11", "08", "48", "29", "41", "45", "59", "31", "22", "12", "53"]),
        ("lap", [f"{value % 50 + 20}s" for value in WHOLE]),
        ("cyl", [2 * value + 2 for value in THREE]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_real_indicators_stay_without_a_word(name, values):
    assert facts(name, values)[2:4] == ("indicator", "")


@pytest.mark.parametrize(
    ("name", "values", "doubt"),
    [
        ("coastal", [0, 0, 1] * 4, "flag"),
        ("x", THREE, "class"),
        ("Sector", WHOLE, "class"),
        ("x", SHUFFLED, "code"),
        ("x", [value + 100 for value in SHUFFLED], "code"),
        ("x", [*range(1, 8), *range(1, 6)], "code"),
        ("x", [n // 2 + 1 for n in range(12)], "code"),
        ("x", sorted(WHOLE[:3] * 4), "class"),
        ("Time", WHOLE[:6] * 2, "class"),
        ("Sample", WHOLE, "code"),
        ("week", [value % 52 for value in WHOLE], "code"),
        ("x", [31_000_000 + value for value in WHOLE], "code"),
        ("x", [2, 2, 4] * 4, "flag"),
        *((name, WHOLE, "code") for name in ("gid", "Car No", "student_num", "Ticket")),
        *((name, WHOLE, "sum") for name in ("Rank", "World rank", "综合位次")),
        ("规模因子", CENTRED[::-1], "sum"),
        ("Points", (CLEAN @ [0.1, 0.3, 2, -3]).round().tolist(), "sum"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_only_may_be_none_stays_and_is_named(name, values, doubt):
    assert facts(name, values)[2:4] == ("indicator", f"may-be-{doubt}")
    assert "--except" in seen(CLEAN.assign(**{name: values})).notices["doubtful"]
    assert "doubtful" not in seen(CLEAN.assign(**{name: values}), cols=[*NAMES, name]).notices


@pytest.mark.parametrize(("name", "values"), [("x", sorted(WHOLE)), ("obs", WHOLE)])
def test_a_first_column_that_may_number_the_rows_is_named(name, values):
    assert facts(name, values, first=True)[2:4] == ("indicator", "may-be-code")


def measurements(rows, count):
    return pd.DataFrame(np.random.default_rng(0).uniform(1, 9, (rows, count)).round(2)).add_prefix("v")


@pytest.mark.parametrize(
    ("count", "codes"), [(60, [0, 1]), (60, [0, 1, 2]), (4, list(range(1, 13))), (4, [1, 2, 3, 5, 6, 7])], ids=str
)
def test_a_last_column_of_codes_is_named_however_wide_the_table(count, codes):
    frame = measurements(48, count).assign(y=np.resize(codes, 48))
    assert "(y)" in gives(frame, frame).notices["doubtful"]


def test_a_first_column_before_the_text_or_with_no_header_is_named():
    frame = CLEAN.reset_index()
    frame.insert(0, "x", WHOLE)
    assert "A (x)" in seen(frame.assign(Staff=SCATTERED)).notices["doubtful"]
    assert "A (X1)" in seen(measurements(12, 3).set_axis(WHOLE).to_csv(header=False)).notices["doubtful"]


def test_the_unit_of_a_panel_is_named_whatever_it_is_called():
    frame = measurements(36, 3).assign(stk=WHOLE * 3, year=np.repeat([2019, 2020, 2021], 12))
    assert "(stk)" in seen(frame).notices["doubtful"]


def test_year_above_names_and_beside_years_heads_a_turned_table():
    assert "--transpose" in seen(CLEAN.set_axis(range(2001, 2013)).T.rename_axis("Year")).notices["may-be-turned"]


def test_copies_on_another_scale_are_named():
    frame = measurements(30, 5)
    scaled = ((frame - frame.min()) / (frame.max() - frame.min())).round(4).add_prefix("scaled ")
    assert seen(frame.join(scaled)).notices["doubtful"].count("scaled") == 5


@pytest.mark.parametrize("code", [-999, -99.9, 99999])
def test_a_code_for_a_gap_among_measurements_is_named(code):
    frame = measurements(30, 3)
    frame.loc[25, "v1"] = code
    assert f"--na={code}" in gives(frame, frame).notices["may-be-missing"]
    assert "may-be-missing" not in seen(frame, na=str(code)).notices


def test_a_large_value_that_is_near_the_rest_is_no_code():
    assert not seen(CLEAN.assign(Depth=[value % 900 for value in WHOLE[1:]] + [999])).notices


def test_a_variable_label_raises_the_doubt_that_the_name_does_not():
    labels = {"V1": "患者编号", "V2": "Region"}
    pyreadstat.write_sav(CLEAN.assign(V1=WHOLE, V2=SCATTERED), "d.sav", column_labels=labels)
    assert [each.reason for each in survey(Source("d.sav"), ReadOptions()).columns[-2:]] == [
        "may-be-code",
        "may-be-class",
    ]


def test_a_matrix_is_known_with_no_names_or_with_its_means_beside_it():
    assert "--from-matrix" in refused(CLEAN.cov().round(2).reset_index(drop=True))
    matrix = CLEAN.corr().rename_axis("variable")
    beside = matrix.assign(M=CLEAN.mean(), SD=CLEAN.std())
    assert "--from-matrix" in refused(beside)
    for printed in (beside, beside.T.rename_axis("variable")):
        close(read_matrix(Source(str(saved(printed))), ReadOptions()).entries, matrix)


def test_a_day_beside_its_month_is_a_period():
    gives(CLEAN, CLEAN.assign(Month=THREE, Day=[value % 28 + 1 for value in WHOLE]))


def test_a_few_packed_dates_need_a_name():
    gives(CLEAN[:4], CLEAN[:4].assign(Time=MONTHS[:4]))
    assert "x" in seen(CLEAN[:4].assign(x=MONTHS[:4])).names


def test_dates_with_a_few_words_among_them_are_periods():
    days = [datetime.date(2020, 1, n + 1) if n % 4 else f"lost in week {n}" for n in range(12)]
    rows = [[*HEADER.split(","), "x"], *([*row, day] for row, day in zip(CLEAN.itertuples(), days, strict=True))]
    assert survey(Source(str(saved(rows))), ReadOptions()).columns[-1].role == "period"


def test_ticks_beside_decimal_commas_are_named_and_halves_are_numbers():
    def with_commas(cells):
        return CLEAN.assign(owns=cells * 3).to_csv(sep=";", decimal=",")

    assert "owns" in seen(with_commas(["1", "1,3", "2", "2,4"])).notices["doubtful"]
    halves = CLEAN.round().astype(int).assign(mark=["1", "1,5", "2", "2,5"] * 3).to_csv(sep=";")
    assert seen(halves).values[:4, -1].tolist() == [1, 1.5, 2, 2.5]


def test_parts_of_a_whole_counts_and_flags_that_are_the_data_raise_no_doubt():
    random = np.random.default_rng(0)
    shares = pd.DataFrame(random.dirichlet([2, 3, 4], 30) * 100, columns=["sand", "silt", "clay"]).round(2)
    counts = pd.DataFrame(random.poisson([0.2, 0.5, 1, 3, 8, 0.1], (30, 6)), columns=list("abcdef"))
    for frame in (shares, counts, (counts > 0).astype(int).drop(columns="e")):
        assert not gives(frame, frame).notices


def test_mtcars_keeps_its_whole_and_few_valued_indicators():
    cars = pd.read_csv(DATA / "cars.csv", index_col=0)
    random = np.random.default_rng(0)
    levels = {"cyl": [4, 6, 8], "vs": [0, 1], "am": [0, 1], "gear": [3, 4, 5], "carb": [1, 2, 3, 4, 6, 8]}
    cars = cars.assign(**{name: random.choice(each, len(cars)) for name, each in levels.items()})
    assert not gives(cars, cars).kinds


def test_the_factors_of_a_design_are_classes_if_indicators_remain():
    design = {"dose": np.repeat([10, 20, 40], 4), "rig": [1, 2] * 6}
    assert "dose" in gives(CLEAN, CLEAN.assign(**design)).notices["left-out"]
    assert seen(CLEAN[["Output"]].assign(**design)).names == ("Output", "dose", "rig")
    assert len(seen(CLEAN.assign(dose=design["dose"], rig=[1] * 6 + [2] * 6)).names) == 6


def test_a_sheet_of_nothing_but_scores_keeps_them():
    scores = (CLEAN - CLEAN.mean()).round(3).set_axis(["PC1", "PC2", "PC3", "PC4"], axis=1)
    gives(scores, scores)


def test_a_range_takes_keys_with_a_notice_and_a_single_name_without():
    frame = CLEAN.assign(group=THREE, soil="clay", born=["20s", "30s"] * 6)
    found = seen(frame, cols="2:")
    assert found.names == (*NAMES, "group") and "a class" in found.notices["key-as-indicator"]
    assert "key-as-indicator" not in seen(frame, cols="Output,group").notices
    assert "text" in refused(frame, cols="Output,soil")


def test_a_stored_index_names_the_rows():
    frame = CLEAN.set_axis(pd.Index(WHOLE, name="farm"))
    frame.to_parquet("d.parquet")
    assert pcacli.fit("d.parquet")["scores"].index.tolist() == list(map(str, WHOLE))
    assert pcacli.fit(frame)["describe"].index.tolist() == list(NAMES)


def test_dates_are_periods_and_durations_are_hours():
    rows = [[*HEADER.split(","), "day", "spent"]]
    for n, (label, values) in enumerate(CLEAN.iterrows()):
        rows.append([label, *values, datetime.date(2020, 1, n + 1), datetime.timedelta(minutes=WHOLE[n])])
    found = gives(CLEAN.assign(spent=np.array(WHOLE) / 60), rows)
    assert found.side_names["time"] == ("day",) and "spent" in found.notices["durations"]
    frame = CLEAN.assign(spent=pd.to_timedelta(WHOLE, "min"))
    assert pcacli.fit(frame)["describe"]["mean"]["spent"] == pytest.approx(np.mean(WHOLE) / 60)


def test_a_column_is_judged_by_all_the_files_that_are_stacked():
    frame = CLEAN.assign(Staff=[5, 6, 7, 3, 9, 2, 8, 8, 1, 4, 6, 2], Rate=[1.5] * 3 + [2.5] * 9)
    numbered = frame.assign(x=[1, 2, 3, *range(1, 10)], soil=["clay"] * 3 + ["sand"] * 9)
    found = gives(frame, numbered[:3], numbered[3:].assign(More=CLEAN.Output))
    assert found.side_names == {"class": ("soil",)} and "More" in found.notices["not-in-first-file"]


def test_words_at_the_start_of_a_column_of_numbers_stop_the_fit():
    lines = [f"{line},{'pending' if n < 14 else f'${n}.50'}" for n, line in enumerate(LINES * 4)]
    assert "F2 “pending”" in refused(text(HEADER + ",price", *lines))
