"""How people see a number. The expected texts are worked by hand."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pcacli.blocks import Column
from pcacli.blocks.numbers import NumberFormat, Unitless, format_quantity

PAPER = NumberFormat(3, adaptive=True, typeset=True)
ASKED = NumberFormat(4, typeset=True)
PLAIN = NumberFormat(4)


def column(number_format, style, values, same_unit=False, **more):
    return number_format.column(Column("c", "c", style, **more), np.array(values, float), same_unit)


@pytest.mark.parametrize(
    ("style", "values", "expected"),
    [
        ("measure", [100, 0, 45], "100 0 45"),
        ("measure", [0.8, 45, 7.3], "0.8 45.0 7.3"),
        ("measure", [7.788, 170.7612, -65.54], "7.788 170.761 −65.540"),
        ("measure", [1900.1234, 300.5678], "1900.12 300.57"),
        ("measure", [12345678.912, 15.2613, 0.00921], "12345679 15.3 0.0092"),
        ("measure", [0.0092, 1.5], "0.009 1.500"),
        ("measure", [0.0092, 0.0014, 1.5], "0.0092 0.0014 1.5000"),
        ("measure", [9.2e-7, 2.5], "9.20×10⁻⁷ 2.500"),
        ("measure", [2.5, 3.21e14, 3e-9], "2.5 3.21×10¹⁴ 3.00×10⁻⁹"),
        ("measure", [3.14159, 1e-17, np.nan], "3.142 0.000 –"),
        ("number", [0.91649, -0.0001, -0.5771, 1], "0.916 0.000 −0.577 1.000"),
        ("number", [19334.4921], "19334"),
        ("percent", [0.63725, 1], "63.7% 100.0%"),
        ("p", [0.00099, 0.001, 0.0456], "<0.001 0.001 0.046"),
        ("count", [-3, 12], "−3 12"),
    ],
)
def test_digits_suit_the_column(style, values, expected):
    assert column(PAPER, style, values) == expected.split()


def test_values_in_one_unit_share_their_decimals():
    assert column(PAPER, "measure", [52.3456, -31.2, 0.0003], same_unit=True) == ["52.35", "−31.20", "0.00"]
    assert column(PAPER, "measure", [0.00052, -0.00031], same_unit=True) == ["0.00052", "−0.00031"]
    assert column(PAPER, "measure", [5.2e-9, 0], same_unit=True) == ["5.20×10⁻⁹", "0"]


def test_digits_that_are_asked_for_are_given():
    assert column(ASKED, "measure", [100, -9.2e-7], decimals=1) == ["100.0000", "−9.200×10⁻⁷"]


def test_plain_text_can_be_read_by_a_program():
    assert column(PLAIN, "measure", [100, -9.2e-7, 0]) == ["100.0000", "-9.200e-07", "0.0000"]


def test_a_column_may_fix_its_decimals_or_leave_blanks():
    assert column(PAPER, "number", [100, 63.7254], decimals=3) == ["100.000", "63.725"]
    assert column(PAPER, "number", [0.4, -0.39, -0.41], blank_below=0.4) == ["0.400", "", "−0.410"]
    assert column(PAPER, "number", [0.5, np.nan], blank_gaps=True) == ["0.500", ""]


def test_a_number_in_a_formula():
    given = [Unitless(0.00004), 0.00004, 13.2, -170.7612, Unitless(0.5)]
    assert list(map(PAPER.number, given)) == ["0.000", "0.00004", "13.2", "−170.761", "0.500"]


def test_a_quantity_in_a_sentence():
    given = [1234.8, -12.345, 0.0092, 100.0, 0.0, 2.5e-9, np.nan]
    assert list(map(format_quantity, given)) == ["1235", "−12.3", "0.0092", "100", "0", "2.50×10⁻⁹", "–"]


@given(st.lists(st.floats(1e-4, 1e8) | st.floats(-1e8, -1e-4), min_size=1, max_size=6))
def test_no_measure_is_rounded_away(values):
    read_back = [float(text.replace("−", "-")) for text in column(PAPER, "measure", values)]
    np.testing.assert_allclose(read_back, values, rtol=0.05, atol=0.0005)
    assert all(read_back)
