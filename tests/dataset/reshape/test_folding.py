"""A table printed in halves is stacked."""

import pandas as pd
import pytest
from sheets import CLEAN, gives, refused

NAMED = CLEAN.reset_index()
NUMBERED = NAMED.assign(Region=range(1, 13)).rename(columns={"Region": "序号"})


def folded(frame, height, spacer=False, header=True):
    parts = [frame[start : start + height].astype(object).reset_index(drop=True) for start in range(0, 12, height)]
    gap = [pd.DataFrame({"": []})] if spacer else []
    return pd.concat([each for part in parts for each in (*gap, part)][len(gap) :], axis=1).to_csv(
        index=False, header=header
    )


@pytest.mark.parametrize("frame", [NAMED, NUMBERED], ids=["named", "numbered"])
@pytest.mark.parametrize("height", [4, 6, 7])
@pytest.mark.parametrize("spacer", [False, True])
def test_parts_are_stacked(frame, height, spacer):
    found = gives(CLEAN, "A title\n" + folded(frame, height, spacer) + "Source: a yearbook\n")
    assert found.labels == frame.iloc[:, 0].astype(str).tolist() and "unfolded" in found.notices


def test_without_a_header_the_count_must_go_on():
    gives(CLEAN, folded(NUMBERED, 6, header=False))


def test_a_bad_cell_is_named_where_it_stands():
    assert "H3 “x”" in refused(folded(NAMED, 6).replace(str(CLEAN.Income.iloc[7]), "x"))


def test_names_that_start_over_without_labels_end_the_table():
    gives(CLEAN[:6], folded(CLEAN.reset_index(drop=True), 6))
