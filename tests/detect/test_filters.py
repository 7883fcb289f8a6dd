"""--where with comparisons, against pandas' own."""

import operator

import numpy as np
import pandas as pd
import pytest
from sheets import CLEAN, gives, refused

from pcacli.detect.filters import parse_condition

OPERATORS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
DAYS = pd.Series(
    pd.to_datetime(
        [
            *("2018-06-30", "2018-12-31", "2019-01-01", "2019-03-31", "2019-04-01", "2019-07-01"),
            *("2019-12-31", "2020-01-01", "2020-02-29", "2020-03-01", "2020-12-31", "2021-01-01"),
        ]
    ),
    CLEAN.index,
)


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("year>=2018", ("year", ">=", "2018")),
        ("x<-1.5", ("x", "<", "-1.5")),
        ("age>65=yes", ("age>65", "=", "yes")),
        ("PM<2.5>10", ("PM<2.5", ">", "10")),
        ("band=<5", ("band", "=", "<5")),
        ("band==>=5", ("band", "==", ">=5")),
        ("x>==a", ("x>", "==", "a")),
    ],
)
def test_a_condition_is_split_at_its_operator(text, parts):
    assert parse_condition(text) == parts


@pytest.mark.parametrize("sign", OPERATORS)
def test_numbers_are_compared_and_their_column_stays_an_indicator(sign):
    gives(CLEAN[OPERATORS[sign](CLEAN.Income, 622.31)], CLEAN, where=f"Income {sign} 622.31")


@pytest.mark.parametrize("sign", OPERATORS)
@pytest.mark.parametrize("spelling", ["%Y-%m-%d", "%d/%m/%Y", "%Y年%m月%d日", "%Y-%m-%d 23:59"])
@pytest.mark.parametrize(("bound", "unit"), [("2019", "Y"), ("2019Q2", "Q"), ("2020-02", "M"), ("2019-07-01", "D")])
def test_a_period_is_compared_whole(sign, spelling, bound, unit):
    wanted = OPERATORS[sign](DAYS.dt.to_period(unit), pd.Period(bound, unit))
    dates = [spelling.replace("%Y", f"{day:%Y}").replace("%m", f"{day:%m}").replace("%d", f"{day:%d}") for day in DAYS]
    gives(CLEAN[wanted], CLEAN.assign(date=dates), where=f"date{sign}{bound}")


def test_a_bound_has_its_day_where_the_column_has():
    table = CLEAN.assign(date=DAYS.dt.strftime("%d/%m/%Y"))
    gives(CLEAN[DAYS >= "2019-07-01"], table, where="date>=01/07/2019")


def test_comparisons_combine_and_a_gap_passes_none():
    years = pd.Series([f"{year}年" for year in range(2010, 2022)], CLEAN.index).mask(CLEAN.index == "Area 5")
    gives(CLEAN.iloc[[2, 3, 5, 6]], CLEAN.assign(year=years), where=("year>2011", "year<=2016"))


def test_what_cannot_be_compared_is_refused_by_its_column():
    assert "C (Income) with “high”" in refused(CLEAN, where="Income>high")
    assert "“Area 1” in column A (Region), row 2" in refused(CLEAN, where="Region>3")
    assert "C (Income)" in refused(CLEAN, where="Income>2019Q2")


def test_a_cell_that_cannot_be_compared_is_named_until_its_row_is_left_out():
    table = CLEAN.assign(year=np.where(CLEAN.index == "Area 9", "later", np.arange(2010, 2022)))
    assert "“later” in column F (year), row 10" in refused(table, where="year>2012")
    gives(CLEAN[3:].drop("Area 9"), table, where="year>2012", except_rows="Area 9", cols="B:E")
