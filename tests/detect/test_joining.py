"""--join, against pandas' own matching."""

import csv
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from sheets import CLEAN, gives, refused, saved, seen

from pcacli.dataset.opening import joined_file
from pcacli.detect.request import Request

KINDS = pd.DataFrame({"kind": ["cast", "blown", "rolled"] * 4, "age": np.arange(12) * 7 % 11 + 0.5}, CLEAN.index)
GROUP = Request({"group": ("kind",)})


@pytest.fixture(autouse=True)
def second_table():
    saved(KINDS[::-1], "kinds.csv")


def test_its_columns_serve_options_and_are_indicators_only_if_named():
    assert gives(CLEAN, CLEAN, join="kinds.csv", request=GROUP).side["group"] == KINDS.kind.tolist()
    assert not gives(CLEAN, CLEAN, join="kinds.csv", cols="2:").side
    gives(CLEAN[KINDS.kind == "cast"], CLEAN, join="kinds.csv", where="kind=cast")
    gives(CLEAN.join(KINDS.age), CLEAN, join="kinds.csv", cols="2:,age")


def test_keys_are_in_the_column_of_the_label_s_name_or_else_the_first():
    for other in (KINDS.reset_index()[["kind", "Region"]], KINDS.kind.rename(str.upper).rename_axis("id").to_frame()):
        assert seen(CLEAN, join=saved(other, "k.csv"), request=GROUP).side["group"] == KINDS.kind.tolist()


def test_unmatched_rows_are_named_and_a_repeated_key_is_refused():
    found = seen(CLEAN, join=saved(KINDS[:-2], "k.csv"), request=GROUP)
    assert found.side["group"][-2:] == ["", ""] and "2 rows: Area 11, Area 12" in found.notices["unmatched"]
    assert "“Area 3” twice (rows 4, 14)" in refused(CLEAN, join=saved(pd.concat([KINDS, KINDS[2:3]]), "k.csv"))
    assert "--label" in refused(CLEAN.reset_index(drop=True), join="kinds.csv")


def test_a_turned_table_is_matched_on_its_samples():
    found = gives(CLEAN, CLEAN.T.rename_axis("gene"), transpose=True, join="kinds.csv", request=GROUP)
    assert found.side["group"] == KINDS.kind.tolist()


def test_another_sheet_of_the_same_workbook_with_codes_written_otherwise():
    book = openpyxl.Workbook()
    book.active.append(["Kinds of glass"])
    for row in [["编号", "kind"], *([n + 1, kind] for n, kind in enumerate(KINDS.kind))]:
        book.active.append(row)
    labels = ["01", "02", "03部位1", *(f"{n:02}" for n in range(4, 13))]
    for row in [
        ["采样点", *CLEAN],
        *([label, *values] for label, values in zip(labels, CLEAN.to_numpy(), strict=True)),
    ]:
        (book["Data"] if "Data" in book else book.create_sheet("Data")).append(row)
    book.save("a#b.xlsx")
    found = gives(CLEAN, Path("a#b.xlsx"), join="a#b.xlsx#1", request=GROUP)
    assert found.side["group"][:4] == ["cast", "blown", "", "cast"] and "03部位1" in found.notices["unmatched"]
    assert joined_file("a#b.xlsx#1") == joined_file("a#b.xlsx") == "a#b.xlsx"


@pytest.mark.parametrize("columns", [["kind"], ["kind", "age"]])
@pytest.mark.parametrize(("separator", "quoting"), [("\t", csv.QUOTE_MINIMAL), (" ", csv.QUOTE_NONNUMERIC)])
def test_r_writes_no_heading_for_its_row_names(columns, separator, quoting):
    content = KINDS[columns].to_csv(sep=separator, quoting=quoting, index_label=False)
    assert seen(CLEAN, join=saved(content, "k.txt"), request=GROUP).side["group"] == KINDS.kind.tolist()


@pytest.mark.parametrize("title", ["Kinds of glass", "Kinds"])
def test_a_title_is_no_header_from_r(title):
    content = f"{title}\n{KINDS.kind.to_csv()}"
    assert seen(CLEAN, join=saved(content, "k.csv"), request=GROUP).side["group"] == KINDS.kind.tolist()


def test_a_join_that_matches_nothing_shows_both_spellings():
    message = refused(CLEAN, join=saved(KINDS.rename(lambda label: label.replace("Area", "Zone")), "k.csv"))
    assert "Area 1, Area 2" in message and "Zone 1, Zone 2" in message
    assert seen(CLEAN, join=saved(KINDS[-1:], "k.csv"), request=GROUP).side["group"][-1] == "rolled"
