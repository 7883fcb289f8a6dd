"""Panels, series, curves and groups, and what names their rows."""

import numpy as np
import pandas as pd
import pytest
from helpers import made_up
from sheets import CLEAN, gives, new_rows, seen

from pcacli.detect.request import Request

BARE = CLEAN.reset_index(drop=True)
CITIES, YEARS = np.repeat(["重庆", "上海", "北京"], 4), np.tile([2018, 2019, 2020, 2021], 3)
DAYS = [f"2020-01-{day:02}" for day in range(1, 13)]


@pytest.mark.parametrize("years", [YEARS, [f"{year}年" for year in YEARS], [f"2020Q{year - 2017}" for year in YEARS]])
def test_a_panel(years):
    found = gives(BARE, BARE.assign(城市=CITIES, 年份=years))
    assert found.kinds == {"panel"} and found.labels == list(CITIES) and found.labels_repeat
    assert found.side == {"time": list(map(str, years))}


def test_a_panel_s_unit_may_be_a_code_and_its_other_class_is_its_groups():
    found = seen(BARE.assign(Stkcd=np.repeat([4, 17, 23], 4), year=YEARS, sector=np.repeat(["a", "a", "b"], 4)))
    assert found.kinds == {"panel", "groups"} and found.label_names == ("Stkcd",)
    assert found.side_names == {"time": ("year",), "class": ("sector",)}


def test_a_panel_may_come_as_one_file_a_year():
    frame = BARE.assign(city=CITIES, year=YEARS)
    assert seen(*(part for _, part in frame.groupby("year"))).kinds == {"panel"}


def test_a_class_that_repeats_within_years_makes_groups_and_no_panel():
    found = seen(BARE.assign(species=CITIES, island=["a", "b"] * 6, year=[2007, 2008] * 6))
    assert found.kinds == {"groups"} and found.side_names["class"] == found.label_names == ("species",)


def test_two_rows_that_happen_to_share_a_name_make_no_panel():
    found = seen(CLEAN.rename(index={"Area 2": "Area 1"}).assign(year=YEARS))
    assert not found.kinds and found.labels_repeat


def test_a_year_and_its_month_or_quarter_are_one_period():
    found = seen(BARE.assign(year=np.repeat([2020, 2021, 2022], 4), quarter=YEARS - 2017))
    assert found.kinds == {"series"} and found.side["time"][:2] == ["2020Q1", "2020Q2"]
    found = seen(BARE.assign(city=CITIES, 年=2020, 月=YEARS - 2010))
    assert found.kinds == {"panel"} and found.side["time"][0] == "2020-8"


def test_a_series_is_named_by_its_dates_rather_than_its_weather():
    found = seen(BARE.assign(sky=["Dry", "Rainy"] * 6, day=DAYS))
    assert found.kinds == {"series", "groups"} and found.labels == found.side["time"] == DAYS
    assert not found.labels_repeat


def test_years_that_only_describe_the_rows_make_no_series():
    assert not seen(BARE.assign(year=YEARS)).kinds
    found = seen(BARE.assign(id=[n * 37 % 101 for n in range(12)], admitted=[DAYS[0], *DAYS[:-1]]))
    assert not found.kinds and found.label_names == ("id",)


def test_time_names_a_period_that_is_not_found():
    frame = BARE.assign(age=[0.5, 1.5, 4, 9.5] * 3)
    assert gives(BARE, frame.assign(city=CITIES), time="age").kinds == {"panel"}
    assert gives(BARE, frame, time="age").kinds == {"series"}


def test_groups_need_one_class_or_one_that_is_the_label():
    soil, sky = ["clay", "sand", "NA", "None"] + ["clay", "sand"] * 4, ["Dry", "Rainy"] * 6
    assert seen(CLEAN.assign(soil=soil)).side["class"][:4] == ["clay", "sand", "", "None"]
    assert not seen(CLEAN.assign(soil=soil, sky=sky)).side
    assert list(seen(CLEAN.assign(soil=soil, sky=sky), request=Request({"group": ("sky",)})).side) == ["group"]
    assert not seen(CLEAN.assign(soil=soil), except_="soil").side


def test_new_rows_may_lack_the_period_and_the_class():
    request = new_rows(CLEAN.assign(soil=["clay", "sand"] * 6, day=DAYS))
    assert not gives(CLEAN, CLEAN, request=request).side
    assert seen(CLEAN.assign(soil="clay"), request=request).side_names == {"class": ("soil",)}


@pytest.mark.parametrize(
    ("names", "positions", "are_maturities"),
    [
        (["850.0", "852.0", "854.5", "856.1"], [850, 852, 854.5, 856.1], False),
        (["700nm", "600nm", "500nm", "400nm"], [700, 600, 500, 400], False),
        ([f"X{n}" for n in range(400, 480, 10)], range(400, 480, 10), False),
        (["3 Mo", "1.5 Yr", "10 Yr"], [0.25, 1.5, 10], True),
        (["6个月", "1年", "5年期"], [0.5, 1, 5], True),
        (["100m", "200m", "400m", "800m"], [], False),
        (["1月", "2月", "3月", "4月"], [], False),
        (["1", "2", "3", "4"], [], False),
        (["2015", "2016", "2017", "2018"], [], False),
        (["400", "600", "500", "700"], [], False),
        ([f"X{n}" for n in range(1, 10)], [], False),
        ([f"X{n}" for n in range(2, 20, 2)], [], False),
        (["X400", "X410", "X420", "X430"], [], False),
    ],
    ids=lambda value: str(value[0]) if isinstance(value, list) and value else "",
)
def test_curves(names, positions, are_maturities):
    frame = pd.DataFrame(made_up(0, 12, len(names)).round(3).to_numpy(), CLEAN.index, names)
    found = gives(frame, frame, header="1")
    assert (found.schema.positions, found.schema.are_maturities) == (tuple(positions), are_maturities)
    assert ("curves" in found.kinds) == bool(positions)


def test_stating_the_kind_is_the_second_sign():
    frame = BARE.assign(stk=np.repeat([30_000_004, 30_000_017, 30_000_023], 4), when=YEARS)
    assert not seen(frame).kinds
    result = gives(BARE, frame, as_="panel")
    assert result.kinds == {"panel"} and result.label_names == ("stk",)
    assert gives(CLEAN, CLEAN.assign(when=range(2001, 2013)), as_="series").label_names == ("when",)


def test_stated_curves_go_by_their_names_or_else_by_their_order():
    assert seen(CLEAN, as_="curves").schema.positions == (1, 2, 3, 4)
    assert seen(CLEAN.set_axis(["t5", "t10", "t20", "t40"], axis=1), as_="curves").schema.positions == (5, 10, 20, 40)


def test_one_text_in_every_row_names_none_of_them():
    assert not seen(BARE.assign(unit="kg")).label_names


def test_a_serial_number_names_the_rows_before_a_class_does():
    frame = CLEAN.reset_index(drop=True).assign(sex=["F", "M"] * 6, blood=["A", "B", "O"] * 4)
    assert seen(frame).label_names == ("blood",)
    found = seen(frame.assign(Sample=range(1, 13)))
    assert found.label_names == ("Sample",) and found.side_names == {"class": ("blood",)}
    assert seen(CLEAN.assign(Sample=range(1, 13))).label_names == ("Region",)
