"""Which rows are the header, and the names that they give. Each sheet holds the clean table."""

import numpy as np
import pandas as pd
import pytest
from sheets import CLEAN, HEADER, LINES, NAMES, gives, seen, text

BARE = [line.partition(",")[2] for line in LINES]
WHOLE = CLEAN.round().astype(int)
WHOLE_LINES = WHOLE.to_csv().splitlines()[1:]
X = ("X2", "X3", "X4", "X5")
YEARS = ("2000", "2005", "2010", "2018")

HEADERS = {
    "details above": (["Year,2020", "Rows,12", "Pages,2", "", HEADER], NAMES),
    "a detail straight above": (["Unit:,tonnes,euros,euros,euros", HEADER], NAMES),
    "a comment straight above": (["# made by hand,twice,or,more,often", HEADER], NAMES),
    "details above years": (["Base,100", "Zone,2000,2005,2010,2018"], YEARS),
    "a title between header and data": ([HEADER, ",(million tonnes)"], NAMES),
    "a title and no header": (["Some areas"], X),
    "a title in two cells and no header": (["Survey of areas,second round"], X),
    "none": ([], X),
    "a year among the names": (["Region,2020,Income,Exports,Balance"], ("2020", *NAMES[1:])),
    "units in the names": (["Zone,100m,200m,400m,800m"], ("100m", "200m", "400m", "800m")),
    "percentiles": (["Zone,90%,25%,50%,10%"], ("90%", "25%", "50%", "10%")),
    "terms": (["Zone,1,2,5,10"], ("1", "2", "5", "10")),
    "stepped wavelengths": (["Zone,90.5,92.5,94.5,96.5"], ("90.5", "92.5", "94.5", "96.5")),
    "wavelengths far from the data": (["Zone,9443.5,9490,9560.2,9665"], ("9443.5", "9490", "9560.2", "9665")),
    "falling wavenumbers": (["Zone,99665,99560.2,99490,99443.5"], ("99665", "99560.2", "99490", "99443.5")),
    "years under the same label": ([HEADER, "Region,2015,2015,2015,2015"], NAMES),
    "years beside a heading": ([HEADER, "Sample,2015,2015,2015,2015"], NAMES),
    "years over names": (["Region,2019,,2020,", ",GDP,Pop,GDP,Pop"], ("2019 GDP", "2019 Pop", "2020 GDP", "2020 Pop")),
    "years over names that repeat": ([",2019,,2020,", "Zone,a,b,a,b"], ("2019 a", "2019 b", "2020 a", "2020 b")),
    "a name that only the upper row gives": (["Zone,Farm,,,All", ",a,b,c,"], ("Farm a", "Farm b", "Farm c", "All")),
    "units": ([HEADER, "Unit,t,kg,g,mg"], ("Output t", "Income kg", "Exports g", "Balance mg")),
    "one unit for all": ([HEADER, "Unit,mm,mm,mm,mm"], NAMES),
    "one year for all": ([HEADER, ",2015,2015,2015,2015"], NAMES),
    "years inside": (["code,A1,A2,A3,A4", "year,2021,2020,2020,2019", HEADER], NAMES),
    "numbered columns": ([HEADER, "甲,(1),(2),(3),(4)"], NAMES),
    "replicates": (["Region,Output,,Income,", ",1,2,1,2"], ("Output 1", "Output 2", "Income 1", "Income 2")),
}


@pytest.mark.parametrize("name", HEADERS)
def test_headers(name):
    top, names = HEADERS[name]
    assert gives(CLEAN, text(*top, *LINES)).names == names


def test_settings_above_a_long_table_are_no_table():
    settings = ["gain,4,5", "offset,1,2", "range,7,9", ""]
    gives(pd.concat([CLEAN] * 4), text(*settings, HEADER, *LINES * 4), head=1500)


@pytest.mark.parametrize("heading", ["Sample", "样品名称", "Sample ID"])
def test_numbers_beside_a_heading_are_names(heading):
    assert gives(WHOLE, text(f"{heading},1200,450,53,6", *WHOLE_LINES)).names == ("1200", "450", "53", "6")


def test_numbers_above_dates_are_names():
    dated = [f"2020-01-{n + 1:02},{line}" for n, line in enumerate(BARE)]
    assert gives(CLEAN, text("Stichtag,0.25,2,5,10", *dated)).names == ("0.25", "2", "5", "10")
    assert "no-header" in gives(CLEAN, text(*dated)).notices


def test_numbers_that_count_the_columns_are_names():
    pair = CLEAN.iloc[:, :2]
    assert gives(pair, pair.set_axis([0, 1], axis=1).to_csv(index=False)).names == ("0", "1")
    whole = pd.DataFrame(np.random.default_rng(0).integers(0, 90, (40, 7)))
    for names in (range(1, 5), range(20, 55, 5)):
        some = whole.iloc[:, : len(names)].set_axis(names, axis=1)
        assert gives(some, some).names == tuple(map(str, names))


def test_rows_of_years_with_no_header_are_data():
    years = np.random.default_rng(0).integers(1950, 2020, (12, 3))
    gives(years, pd.DataFrame(years).to_csv(index=False, header=False))


def test_headers_that_are_a_field_short_or_long():
    assert gives(CLEAN, text(",".join(NAMES), *LINES)).labels[0] == "Area 1"
    assert gives(CLEAN, text("# a b c d", *(line.replace(",", " ") for line in BARE))).names == tuple("abcd")


def test_a_header_with_a_blank_corner_stands_above_a_row_of_rising_numbers():
    frame = pd.DataFrame({"height": range(58, 88, 2), "weight": [115 + n * n for n in range(15)]}, index=range(1, 16))
    assert gives(frame, frame.to_csv()).names == ("height", "weight")


def test_a_column_with_no_name_does_not_take_that_of_another():
    found = gives(CLEAN, text(",X1,X2,X3,Y", *LINES))
    assert found.names == ("X1", "X2", "X3", "Y") and "repeated-names" not in found.notices


def test_numbers_in_order_after_a_blank_corner_are_names():
    assert gives(WHOLE, text(",16.5,16.75,217.25,917", *WHOLE_LINES)).names == ("16.5", "16.75", "217.25", "917")
    assert len(seen(text(",1400,700,60,30", *WHOLE_LINES)).rows) == 13


def test_rising_numbers_apart_from_the_data_are_names_above_numbered_labels():
    weights = WHOLE.abs() + 240
    lines = weights.to_csv().splitlines()[1:]
    assert gives(weights, text("Rat,1,8,15,43", *lines)).names == ("1", "8", "15", "43")
    for first in ("Control,250,260,270,1200", "Control,43,8,15,1", "Area 0,1,8,15,43"):
        assert len(seen(text(first, *lines)).rows) == 13
