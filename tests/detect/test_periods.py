"""Periods as places in time. Dates are checked against Python's own calendar."""

import re
from datetime import datetime, timedelta

import numpy as np
import pytest
from helpers import close
from hypothesis import given
from hypothesis import strategies as st

from pcacli.detect.periods import DAYS_IN_A_YEAR, in_years, starts_with_year


def times(*texts):
    return in_years(np.array(texts, object))


@pytest.mark.parametrize(
    ("time", "texts"),
    [
        (2012, ["2012", "2012年", "2012年度", "FY2012", "2012-2016", "2012-13", "２０１２"]),
        (2020.5, ["2020Q3", "2020-Q3", "Q3 2020", "3Q20", "2020年第三季度", "2020H2", "2020下半年", "2020.5"]),
        (2020 + 2 / 12, ["202003", "2020-03", "2020/3", "2020 03", "2020M03", "03/2020", "2020年3月", "2020年三月"]),
        (2020 + 2 / 12, ["Mar 2020", "march 2020", "2020 mar", "Mar-20"]),
        (11 / 12, ["December", "Dec", "12月", "十二月", "12月份"]),
        (0.25, ["Q2", "第二季度"]),
        (7, ["7"]),
    ],
)
def test_spellings(time, texts):
    close([times(text)[0] for text in texts], [time] * len(texts))


def test_what_is_no_period():
    texts = [
        "",
        "Area 1",
        "sales Mar",
        "S1",
        "M2",
        "111-22",
        "2020-14",
        "2020-02-30",
        "13月",
        "Mayor",
        "10.2.3.4",
        "Q5",
    ]
    assert [text for text in texts if not np.isnan(times(text)[0])] == []


@given(
    st.lists(st.datetimes(datetime(1970, 1, 1), datetime(2060, 1, 1)), max_size=5),
    st.sampled_from(
        [
            *("%Y-%m-%d", "%Y/%m/%d", "%Y%m%d", "%Y年%m月%d日", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "%m/%d/%y"),
            *("%d %B %Y", "%b %d, %Y", "%d-%b-%y", "%a, %d %b %Y"),
            *("%Y-%m-%d %H:%M:%S", "%Y-%m-%dT%H:%M", "%m/%d/%Y %I:%M:%S %p", "%Y/%m/%d %H:%M"),
        ]
    ),
)
def test_dates_are_linear_in_time(moments, spelling):
    # Part by part, as Windows' strftime refuses characters that its locale lacks.
    texts = [
        re.sub("%.", lambda part, at=each: at.strftime(part[0]), spelling) for each in [datetime(2021, 3, 25), *moments]
    ]
    days = [(datetime.strptime(text, spelling) - datetime(2000, 1, 1)) / timedelta(1) for text in texts]
    np.testing.assert_allclose((times(*texts) - 2000) * DAYS_IN_A_YEAR, days, atol=1e-6)


def test_the_other_periods_tell_what_a_doubtful_one_means():
    close(times("2009-10", "2010-11", "2011-12", "2012-13"), [2009, 2010, 2011, 2012])
    close(np.diff(times("2020.10", "2020.11", "2020.12", "2021.01")), [1 / 12] * 3)
    close(np.diff(times("01/11/2020", "01/12/2020", "01/01/2021")) * DAYS_IN_A_YEAR, [30, 31])


def test_a_name_starts_with_a_year():
    assert all(map(starts_with_year, ["2019", "2019年", "1850 [YR1850]"]))
    assert not any(map(starts_with_year, ["2019.5", "20190", "1200", "Q1", ""]))
