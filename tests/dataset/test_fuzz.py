"""Whatever comes in, a result or a clear error comes out: never a traceback."""

import json
from contextlib import suppress

import pytest
from helpers import DATA, UNTIDY, run, written
from hypothesis import given, settings
from hypothesis import strategies as st

CELLS = [
    "1",
    "2",
    "3",
    "2.5",
    "-7",
    "0",
    "2019",
    "2020",
    "",
    "",
    "a",
    "b",
    "NA",
    "Total",
    "均值",
    "5%",
    "1,234",
    "01",
    '"',
    "1e308",
]
sheets = st.lists(st.lists(st.sampled_from(CELLS[:8] * 3 + CELLS), max_size=6), max_size=9)
OPTIONS = [
    [],
    [],
    ["--transpose"],
    ["--header", "2"],
    ["--header", "none"],
    ["--rows", "3:"],
    ["--cols", "2:"],
    ["--cols", "C:E"],
]
OPTIONS += [
    ["--missing", "iterative"],
    ["--missing", "zero"],
    ["--from-matrix", "9"],
    ["--except-rows", "2"],
    ["--target", "2"],
]
OPTIONS += [
    ["--where", "1=1"],
    ["--weights", "1"],
    ["--clusters", "auto"],
    ["--composite", "normalized"],
    ["--label", "1"],
]


@pytest.mark.slow
@settings(max_examples=600)
@given(sheets, st.sampled_from(",;\t "), st.sampled_from(OPTIONS), st.sampled_from(["report", "inspect"]))
def test_any_sheet(rows, separator, options, command):
    written("d.csv", "\n".join(separator.join(row) for row in rows))
    assert run(command, "d.csv", *options, "--format", "json", status=None).exit_code in (0, 1, 2)


@pytest.mark.slow
@settings(max_examples=300)
@given(
    st.text("0123:,：，BCZb*[]=-. Output²", max_size=8),
    st.sampled_from(["--cols", "--except", "--label", "--rows", "--best", "--where", "-k"]),
)
def test_any_range(spec, option):
    assert run("fit", UNTIDY / "clean.csv", option, spec, status=None).exit_code in (0, 1, 2)


@pytest.mark.slow
@settings(max_examples=400)
@given(st.data(), st.sampled_from([None, 0, -1, 99, 0.5, 1e308, "", "x", [], [1], [[1]], {}, True]))
def test_any_edit_of_a_model(data, value):
    model = json.loads((DATA / "models" / "version-1.json").read_text("utf-8"))
    holder, key = model, data.draw(st.sampled_from(sorted(model)))
    while holder[key] and isinstance(holder[key], dict | list) and data.draw(st.booleans()):
        holder = holder[key]
        key = data.draw(st.sampled_from(sorted(holder) if isinstance(holder, dict) else range(len(holder))))
    holder[key] = value
    written("m.json", json.dumps(model))
    with suppress(RuntimeWarning):  # an absurd value that is consistent with the rest may overflow
        assert run("report", "m.json", DATA / "cars.csv", "--format", "json", status=None).exit_code in (0, 1, 2)


@settings(max_examples=150)
@given(
    st.sampled_from(["title.xlsx", "old.xls", "calc.ods", "table.parquet", "stata.dta", "packed.csv.gz", "spss.sav"]),
    st.floats(0, 0.98),
)
def test_any_truncation(name, share):
    content = (UNTIDY / name).read_bytes()
    result = run("fit", written("cut", content[: int(share * len(content))]), status=None)
    assert result.exit_code == 0 or (result.exit_code == 1 and "cut" in result.stderr)
