"""The cell parser, on spellings whose meaning is plain to a person."""

import math
from datetime import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.parser import Mark, Parser
from pcacli.options import ReadOptions


def read(text, decimal="", **options):
    return Parser(ReadOptions(**options), Mark(decimal or "likely")).read(text)


@pytest.mark.parametrize(
    ("text", "decimal", "value"),
    [
        ("1,234.5", ".", 1234.5),
        ("1.234,5", ",", 1234.5),
        ("1\u00a0234,5", ",", 1234.5),
        ("1'234'567.5", ".", 1234567.5),
        ("12,34,567", ".", 1234567),
        ("1,234", ",", 1.234),
        ("1,234", ".", 1234),
        ("0,123", ",", 0.123),
        ("−3.5", "", -3.5),
        ("3.5-", "", -3.5),
        ("($1,000.25)", "", -1000.25),
        ("$ (7.50)", "", -7.5),
        ("-€5", "", -5),
        ("12,5 €", ",", 12.5),
        (" $ -  ", "", 0),
        ("USD 12", "", 12),
        ("+10.5%", "", 0.105),
        ("５０．５％", "", 0.505),
        ("1.5E-3", "", 0.0015),
        (".5", "", 0.5),
        ("12 kg", "", 12),
        ("3.5万元", "", 3.5),
    ],
)
def test_numbers(text, decimal, value):
    found, kind = read(text, decimal=decimal)
    assert found == pytest.approx(value) and kind in ct.READ


@pytest.mark.parametrize(
    ("kind", "texts"),
    [
        (ct.MISSING, ["NA", "n/a", "NaN", "null", "-", "--", "—", "–", "..", ":", "?", "#N/A", " na "]),
        (ct.TEXT, ["12o.5", "2020-01-02", "1.2.3", "1 2", "2019年", "3月", "1_000", "--5", "(5", "10:30", "7小时以下"]),
        (ct.BROKEN, ["#DIV/0!", "#VALUE!", "inf", "-Inf", "∞"]),
        (ct.AMBIGUOUS, ["1,234", "-12,345"]),
        (ct.BELOW_LIMIT, ["<0.01", "≤ 5"]),
        (ct.ZERO_LED, ["07"]),
        (ct.ZERO_LED_LONG, ["000001"]),
        (ct.FLAG, ["TRUE", "false"]),
    ],
)
def test_kinds(kind, texts):
    assert {text: read(text)[1] for text in texts} == dict.fromkeys(texts, kind)


def test_a_time_on_a_clock_has_its_hours_for_a_value():
    for cell, hours in [("2:10:30", 2.175), ("126:00:01.8", 126.0005), (time(2, 10, 30), 2.175)]:
        assert read(cell) == (pytest.approx(hours), ct.CLOCK)
    assert {read(text)[1] for text in ("2:75:00", "1:2:3", "2020-01-02 10:30:00")} == {ct.TEXT}


def test_detection_limits():
    assert [read("<0.5", below_limit=rule)[0] for rule in ("half", "zero", "limit")] == [0.25, 0, 0.5]


@given(st.floats(-1e12, 1e12), st.sampled_from([",.", ".,", " ,", "'."]))
def test_any_number_survives_its_spelling(value, marks):
    text = f"{value:,.2f}".translate(str.maketrans(",.", marks))
    assert read(text, decimal=marks[1])[0] == round(value, 2)


@given(st.text("0123456789.,-+()%$e '<−５¹kg", max_size=10), st.sampled_from(["", ".", ",", "unknown"]))
def test_a_cell_has_a_value_only_if_it_is_a_number(text, decimal):
    value, kind = read(text, decimal=decimal)
    assert math.isnan(value) == (kind not in ct.READ)
