"""The syntax of the options that name things for people."""

import pytest

from pcacli.errors import UsageError
from pcacli.options import parse


@pytest.mark.parametrize(
    "given",
    [
        ["Size (1=big)=Size", "sex:1=Men"],
        {"Size (1=big)": "Size", "sex:1": "Men"},
        {"Size (1=big)": "Size", "sex": {1: "Men"}},
    ],
)
def test_rename_takes_texts_and_dicts(given):
    assert parse({"rename": given}).display.new_names == {"Size (1=big)": "Size", "sex:1": "Men"}


@pytest.mark.parametrize("given", [["Pay=Q1:Q4", "Team=Q6,Q7"], {"Pay": "Q1:Q4", "Team": ["Q6", "Q7"]}])
def test_scale_takes_texts_and_dicts(given):
    assert parse({"scale": given}).display.scale_columns == {"Pay": "Q1:Q4", "Team": "Q6,Q7"}


@pytest.mark.parametrize(("given", "expected"), [(5, "5"), (["a", "b"], "a,b"), ("C:G", "C:G")])
def test_arrows_takes_a_count_or_columns(given, expected):
    assert parse({"arrows": given}).display.arrows == expected


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("rename", "Output"),
        ("rename", "Output="),
        ("rename", "=Yield"),
        ("rename", ["a=b", "a=c"]),
        ("scale", "Q1:Q4"),
        ("scale", "=Q1:Q4"),
        ("scale", ["Pay=Q1,Q2", "Pay=Q3,Q4"]),
        ("arrows", "a,,b"),
        ("noun", " "),
    ],
)
def test_bad_syntax_is_refused_with_the_name_of_the_option(name, value):
    with pytest.raises(UsageError, match=f"--{name}"):
        parse({name: value})
