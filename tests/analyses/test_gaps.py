"""What is said of the rows that are lost to missing values."""

import numpy as np
from helpers import made_up, tables


def test_a_cut_list_of_rows_does_not_count_a_run_as_one_row():
    frame = made_up(0, 200)
    frame.loc[[*range(0, 60, 2), *range(100, 120)], "v1"] = np.nan
    frame.to_csv("d.csv", index=False)
    message = tables("fit", "d.csv")["notices"]["rows-dropped"]
    assert "Left out 50 rows" in message and "…" in message and "more" not in message
