"""A table printed in halves is stacked."""

import numpy as np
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


def test_names_that_start_over_without_labels_are_more_columns():
    found = gives(np.hstack([CLEAN[:6], CLEAN[6:]]), folded(CLEAN.reset_index(drop=True), 6))
    assert "Output (2)" in found.notices["repeated-names"]


def test_a_gap_in_the_first_part_takes_no_rows_from_the_second():
    frame = NAMED.copy()
    frame.iloc[2, 1:4] = np.nan
    gives(frame.iloc[:, 1:], folded(frame, 6))


def test_columns_beyond_the_parts_are_named():
    content = "".join(f"{line},,{n or 'p'}\n" for n, line in enumerate(folded(NAMED, 6).splitlines()))
    assert "column L" in gives(CLEAN, content).notices["skipped-beside"]
