"""The hint of --transpose, on made-up tables."""

import numpy as np
import pytest
from sheets import items

from pcacli.detect.layout.orientation import looks_transposed

RANDOM = np.random.default_rng(0)
NOISE = RANDOM.lognormal(0, 0.1, (12, 8))
BY_ROWS = NOISE * 10.0 ** RANDOM.integers(0, 6, (12, 1))
COUNTS = (NOISE * RANDOM.uniform(20, 400, (12, 1))).round()
TOWNS = list("abcdefgh")
YEARS = [str(year) for year in range(2010, 2018)]
REPLICATES = [f"{stem}_{number}" for stem in ("WT", "KO") for number in range(1, 5)]


@pytest.mark.parametrize(
    ("corner", "names", "values"),
    [
        ("name", TOWNS, BY_ROWS),
        ("name", TOWNS, np.where(NOISE > 1.1, np.nan, BY_ROWS)),
        ("gene", REPLICATES, COUNTS),
        ("Series Name", TOWNS, NOISE),
        ("指标", YEARS, NOISE),
        ("Year", YEARS, NOISE),
    ],
)
def test_indicators_in_rows_are_noticed(corner, names, values):
    assert looks_transposed(corner, names, values)


@pytest.mark.parametrize(
    ("corner", "names", "values"),
    [
        ("name", list("abcdefghijkl"), BY_ROWS.T),
        ("firm", TOWNS, BY_ROWS * 10.0 ** np.arange(8)),
        ("country", YEARS, BY_ROWS),
        ("Year", TOWNS, NOISE),
        ("id", REPLICATES, items(count=8).to_numpy(float)),
        ("id", REPLICATES, NOISE * np.repeat([1, 50], 4)),
        ("id", [f"X{number}" for number in range(1, 9)], COUNTS),
        ("id", TOWNS, NOISE * 0),
    ],
    ids=["ordinary", "firm sizes", "countries", "series", "items", "repeated measures", "numbered", "zeros"],
)
def test_look_alikes_get_no_hint(corner, names, values):
    assert not looks_transposed(corner, names, values)
