"""Columns as users name them in options."""

import pytest
from helpers import refusal, run, tables, written


@pytest.fixture
def sheet():
    return written(
        "d.csv", 'id,B,"x, y",cost a,cost b,2019,2020\nr,1,5,2,8,3,1\ns,4,1,7,2,9,5\nt,2,8,3,3,1,2\nu,9,2,2,6,4,9\n'
    )


@pytest.mark.parametrize(
    ("spec", "names"),
    [
        ("6:", ["2019", "2020"]),
        (":3", ["B", "x, y"]),
        ("2,4:5", ["B", "cost a", "cost b"]),
        ("D:E", ["cost a", "cost b"]),
        ("x, y,B", ["x, y", "B"]),
        ("COST A：Cost b", ["cost a", "cost b"]),
        ("cost*", ["cost a", "cost b"]),
        ("2019:2020", ["2019", "2020"]),
        ("7，2", ["2020", "B"]),
    ],
)
def test_column_ranges(sheet, spec, names):
    assert tables("fit", sheet, "--cols", spec)["describe"].indicator.tolist() == names


def test_an_unknown_column_lists_the_real_ones(sheet):
    message = refusal("fit", sheet, "--cols", "2,nosuch", status=2)
    assert "“nosuch”" in message and "D (cost a)" in message


def test_a_range_that_is_off_by_one_says_so(sheet):
    assert "B (not in --cols)" in run("fit", sheet, "--cols", "3:").stderr
