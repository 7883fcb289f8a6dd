"""A transposed table gives what its upright twin gives."""

import csv
import io
import re
import shlex

import numpy as np
import pytest
from helpers import UNTIDY, close
from hypothesis import given, settings
from hypothesis import strategies as st
from sheets import CLEAN, NAMES, gives, refused, seen, text

import pcacli
from pcacli.detect.request import Request

TURNED = CLEAN.T.rename_axis("Region")
HEADER, *LINES = TURNED.to_csv().splitlines()
MORE = {
    "soil": ["clay", "sand"] * 6,
    "group": [1, 2, 3] * 4,
    "Year": list(range(2001, 2013)),
    "share": [f"{n * n % 17}.5%" for n in range(12)],
    "Gini average": [n * n % 13 + 0.25 for n in range(12)],
    "flat": [7] * 12,
    "gappy": ["NA", *(n * n % 7 + 0.5 for n in range(11))],
}


def turned(content):
    found = io.StringIO()
    csv.writer(found).writerows(zip(*csv.reader(io.StringIO(content)), strict=True))
    return found.getvalue()


@pytest.mark.slow
@settings(max_examples=40)
@given(st.lists(st.tuples(st.sampled_from(list(MORE)), st.integers(0, 4)), max_size=4), st.booleans(), st.booleans())
def test_twins(more, has_a_total, has_odd_samples):
    frame = CLEAN.rename(index={"Area 2": "ID", "Area 12": "Max"}) if has_odd_samples else CLEAN.copy()
    for name, place in dict(more).items():
        frame.insert(place, name, MORE[name])
    if has_a_total:
        frame.loc["All"] = CLEAN.sum().round(2)
    upright, found = seen(frame), seen(turned(frame.to_csv()), transpose=True)
    for name in ("names", "values", "rows", "labels", "side", "kinds", "schema"):
        np.testing.assert_equal(getattr(found, name), getattr(upright, name))
    assert found.notices.keys() == upright.notices.keys()


def test_titles_and_notes_are_not_turned():
    found = gives(CLEAN, text("Yearbook", "", HEADER, *LINES, "Source: a yearbook, 2020", "Checked"), transpose=True)
    assert found.names == NAMES and set(found.notices) == {"skipped-above", "skipped-notes"}


@pytest.mark.parametrize("heading", ["指标", "Indicator"])
def test_a_table_that_seems_to_need_turning_says_so(heading):
    frame = TURNED.rename_axis(heading)
    assert "--transpose" in gives(frame, frame).notices["may-be-turned"]
    assert not gives(CLEAN, frame, transpose=True).notices and not seen(frame, label=heading).notices


def test_a_second_table_below_stays_apart():
    gives(CLEAN, text(HEADER, *LINES, "", HEADER, *LINES), transpose=True)


def test_codes_and_descriptions_of_the_indicators_are_no_samples():
    frame = TURNED.reset_index().assign(note=["a b", "c d", "e f", "g h"])
    frame.insert(1, "Entrez ID", [7157, 672, 1956, 4609])
    frame.insert(0, "序号", range(1, 5))
    assert gives(CLEAN, frame, transpose=True).names == NAMES
    assert gives(CLEAN, frame, transpose=True, label="C").names == ("7157", "672", "1956", "4609")
    assert gives(CLEAN, frame.drop(columns=["序号", "Region"]), transpose=True).names[0] == "7157"


@pytest.mark.parametrize("name", ["ID of gene", ""])
def test_a_first_column_of_codes_names_the_indicators(name):
    frame = TURNED.set_axis([7157, 672, 1956, 4609]).rename_axis(name)
    assert gives(CLEAN, frame, transpose=True).names[0] == "7157"


def test_headers_that_are_short_absent_or_periods():
    assert gives(CLEAN, text(HEADER.partition(",")[2], *LINES), transpose=True).labels == list(CLEAN.index)
    assert gives(CLEAN, text(*LINES), transpose=True).names == NAMES
    gives(CLEAN, CLEAN.T.to_csv(header=False, index=False), transpose=True)
    assert gives(CLEAN, TURNED.set_axis(range(2012, 2000, -1), axis=1), transpose=True).kinds == {"series"}


def test_frames_and_arrays():
    for data in (TURNED, TURNED.reset_index(), TURNED.to_numpy()):
        close(pcacli.fit(data, transpose=True)["describe"]["mean"], CLEAN.mean())
    assert pcacli.fit(TURNED, transpose=True)["scores"].index.tolist() == list(CLEAN.index)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"cols": "C:", "except_": "Income"}, CLEAN[1:].drop(columns="Income")),
        ({"rows": "3:", "except_rows": "Area 1"}, CLEAN.iloc[1:, 1:]),
        ({"except_rows": "3", "except_": "B"}, CLEAN[1:].drop(columns="Income")),
        ({"cols": "Output:Exports"}, CLEAN.iloc[:, :3]),
    ],
)
def test_places_are_the_sheet_s_and_names_are_indicators(options, expected):
    gives(expected, UNTIDY / "transposed.xlsx", transpose=True, **options)


def test_a_row_of_classes_serves_as_groups_and_a_bad_cell_is_named_where_it_stands():
    content = text(HEADER, "Label," + ",".join(MORE["soil"]), *LINES)
    assert seen(content, transpose=True, request=Request({"group": ("Label",)})).side["group"] == MORE["soil"]
    assert "G4 “x”" in refused(content.replace("750.48", "x"), transpose=True)


@pytest.mark.parametrize("pattern", ["ID{}", "ID {}", "Code_{}", "编号{}"])
def test_numbered_samples_are_no_codes(pattern):
    names = [pattern.format(number) for number in range(1, 13)]
    assert gives(CLEAN, TURNED.set_axis(names, axis=1), transpose=True).labels == names


@pytest.mark.parametrize("name", ["Strand", "Strand, as read", ""])
def test_the_advice_on_text_among_the_samples_works_when_typed(name):
    frame = TURNED.copy()
    frame.insert(1, name, list("+-+x"))
    option, value = shlex.split(re.search(r"Add (.*?)\. Check", refused(frame, transpose=True))[1])
    gives(CLEAN, frame, transpose=True, **{"except_" if option == "--except" else "except_rows": value})


def test_a_table_of_counts_with_the_genes_positions():
    frame = TURNED.copy()
    for name, cells in {"Strand": list("+-+-"), "Start": [11, 9011, 36011, 81011], "Chr": "chr1"}.items():
        frame.insert(0, name, cells)
    assert "Check C (Start) too" in refused(frame, transpose=True)
    assert gives(CLEAN, frame, transpose=True, except_rows="Start,Strand").names == NAMES
