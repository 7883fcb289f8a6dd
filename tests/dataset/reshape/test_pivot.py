"""--pivot, against the wide table that pandas melted."""

import numpy as np
import pandas as pd
import pytest
from helpers import close, run, transformed
from sheets import CLEAN, NAMES, gives, refused, saved, seen

from pcacli.detect.request import Request

LONG = CLEAN.reset_index().melt("Region", var_name="measure")


@pytest.mark.parametrize(
    ("frame", "pivot"),
    [
        (LONG, "measure=value"),
        (LONG.set_axis(["who", "what", "amount"], axis=1), "what=amount"),
        (LONG.assign(se=np.arange(48) % 7 + 0.5), "measure=value"),
    ],
)
def test_a_long_table_names_its_option(frame, pivot):
    assert f"--pivot {pivot}" in refused(frame)
    found = gives(CLEAN, frame, pivot=pivot)
    assert found.names == NAMES and found.labels == list(CLEAN.index)


def test_units_and_serial_numbers_tell_no_rows_apart():
    frame = LONG.assign(unit=np.repeat(["t", "kg", "g", "mg"], 12), 序号=range(1, 49))
    assert "unit" in gives(CLEAN, frame, pivot="measure=value").notices["not-pivoted"]


def test_a_long_panel():
    wide = CLEAN.reset_index(drop=True).assign(city=np.repeat(["A", "B", "C"], 4), year=[2018, 2019, 2020, 2021] * 3)
    long = wide.melt(["city", "year"])
    assert gives(CLEAN, long, pivot="variable=value").kinds == {"panel"}
    gives(CLEAN.iloc[1::4, :2], long, pivot="variable=value", where=["year=2019", "variable=Output,Income"])
    gives(CLEAN.iloc[:, 1:], long, pivot="variable=value", except_="Output")
    assert "“A” has two values of Output (rows 2–3)" in refused(long, pivot="variable=value", label="city")


def test_other_columns_travel_with_the_label_unless_they_are_excepted():
    frame = LONG.assign(soil=["clay", "sand"] * 24)
    found = seen(frame, pivot="measure=value", label="Region", request=Request({"group": ("soil",)}))
    assert found.side["group"] == ["clay", "sand"] * 6
    found = seen(frame, pivot="measure=value", except_="soil")
    assert not found.side and found.schema.withheld_among(frame) == ("soil",)


def test_a_pair_that_is_lacking_is_a_gap_and_a_bad_cell_is_named_where_it_stands():
    assert np.isnan(seen(LONG.drop(index=17), pivot="measure=value").values[5, 1])
    assert "C19 “x”" in refused(LONG.to_csv(index=False).replace("750.48", "x"), pivot="measure=value")
    assert "Area 3" in refused(pd.concat([LONG, LONG[2:3]]), pivot="measure=value")


def test_a_model_pivots_new_rows():
    run("fit", saved(LONG), "--pivot", "measure=value", "--save", "m.json")
    expected = transformed("m.json", "d.csv").PC1
    close(transformed("m.json", saved(LONG[LONG.Region == "Area 2"], "new.csv")).PC1, expected[1:2])


def test_a_date_for_each_value_is_a_question_with_two_answers():
    dated = LONG.assign(date=pd.date_range("2024-01-01", periods=len(LONG)))
    message = refused(dated, pivot="measure=value")
    assert '--label "Region" ' in message and '--label "Region,date" ' in message
    gives(CLEAN, dated, pivot="measure=value", label="Region")
    assert len(seen(dated, pivot="measure=value", label="Region,date").rows) == len(LONG)


def test_sparse_counts_of_repeated_visits_are_not_questioned():
    visits = [(site, f"2024-0{month}-01") for site in "ABC" for month in (1, 2, 3)]
    rows = [(*visit, f"species {'abcdefg'[(n + k) % 7]}", n + k) for n, visit in enumerate(visits) for k in (0, 1)]
    frame = pd.DataFrame(rows, columns=["site", "date", "species", "count"])
    assert len(seen(frame, pivot="species=count").rows) == len(visits)


def test_a_value_that_names_no_indicator_is_named():
    frame = LONG.assign(measure=LONG.measure.mask(LONG.index == 17))
    assert "row 19" in seen(frame, pivot="measure=value").notices["pivot-nameless"]


def test_spaces_around_a_key_and_the_order_of_the_rows_change_nothing():
    padded = LONG.assign(Region=LONG.Region + np.where(LONG.index % 5, "", " ")).sample(frac=1, random_state=0)
    found = seen(padded, pivot="measure=value")
    close(found.values, CLEAN.loc[found.labels, list(found.names)])
    assert sorted(found.labels) == sorted(CLEAN.index)
