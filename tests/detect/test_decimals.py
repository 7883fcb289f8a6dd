"""The decimal mark is decided by the cells that are used as numbers."""

import numpy as np
import pytest
from sheets import CLEAN, gives, new_rows, refused, seen

WHOLE = CLEAN.round().astype(int).assign(Output=[3301 + 100 * n * n % 2900 for n in range(12)])
GROUPED = WHOLE.assign(Output=[f"{value:,}".replace(",", ".") for value in WHOLE.Output])


@pytest.mark.parametrize(
    "content",
    [
        GROUPED.to_csv(sep=";"),
        GROUPED.assign(Nr=[f"{n}." for n in range(1, 13)]).to_csv(sep=";"),
        "2.1;Umsatz nach Land\n" + GROUPED.to_csv(sep=";"),
        GROUPED.assign(code=[f"A1.{n}" for n in range(12)]).to_csv(sep=";"),
        GROUPED.assign(version="1.2").to_csv(sep=";"),
        GROUPED.assign(Output=["622", *GROUPED.Output[1:]]).to_csv(sep="\t"),
        GROUPED.assign(Output=GROUPED.Output.str.replace(".", ","), Address=["4,5 Elm"] + ["The Mill"] * 11).to_csv(),
    ],
    ids=["nothing", "ordinals", "a title", "a code", "a version", "whole numbers beside it", "an address"],
)
def test_what_is_no_indicator_settles_nothing(content):
    assert "--decimal point or --decimal comma" in refused(content)


def test_any_indicator_settles_it_wherever_its_evidence_lies():
    late = GROUPED.astype(str).assign(Balance=[*WHOLE.Balance[:-1], "2,5"])
    found = gives(WHOLE.assign(Balance=[*WHOLE.Balance[:-1], 2.5]), late.to_csv(sep=";"))
    assert "decimal-comma" in found.notices and found.schema.decimal == ","
    gives(WHOLE, GROUPED.to_csv(sep=";"), decimal="comma")


def test_a_title_cannot_outvote_the_indicators():
    titles = "".join(f"Version;1.{n}\n" for n in range(2)) + "\n"
    gives(
        WHOLE.assign(Balance=[2.5, *WHOLE.Balance[1:]]),
        titles + GROUPED.assign(Balance=["2,5", *WHOLE.Balance[1:]]).to_csv(sep=";"),
    )


def test_three_decimals_in_every_cell_are_decimals_between_commas_or_tabs():
    frame = (WHOLE.abs() % 7 + 1.125).astype(float)
    for separator in ",\t":
        gives(frame, frame.to_csv(sep=separator))


def test_new_rows_with_no_evidence_keep_the_model_s_mark():
    request = new_rows(GROUPED.to_csv(sep=";"), decimal="comma")
    gives(WHOLE[:1], GROUPED[:1].assign(version="1.2").to_csv(sep=";"), request=request)
    gives(CLEAN, CLEAN.to_csv(), request=request)


def test_a_cell_with_the_other_mark_is_named():
    assert "C7 “750,48”" in refused(CLEAN.to_csv().replace("750.48", '"750,48"'))


def test_names_with_points_above_whole_numbers_stay_a_header():
    names = ["400.5", "402.5", "404.5", "406.5"]
    found = seen(WHOLE.set_axis(names, axis=1).rename_axis("Zone").to_csv(sep="\t"))
    assert list(found.names) == names and np.array_equal(found.values, WHOLE)
