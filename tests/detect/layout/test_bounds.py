"""Which columns belong to the table, and which only stand beside it."""

import numpy as np
import pandas as pd
import pytest
from sheets import CLEAN, HEADER, LINES, gives, text

Z = ((CLEAN - CLEAN.mean()) / CLEAN.std()).round(3)
AFTER = (CLEAN * np.random.default_rng(0).uniform(0.8, 1.2, CLEAN.shape)).round(2)


def test_replicates_in_spaced_blocks():
    rows = [["name", "Output", None, None, "Income", None], [None, 1, 2, None, 1, 2]]
    rows += [
        [label, *values[:2], None, *values[2:]] for label, values in zip(CLEAN.index, CLEAN.to_numpy(), strict=True)
    ]
    assert gives(CLEAN, rows).names == ("Output 1", "Output 2", "Income 1", "Income 2")
    rows[0][0], rows[1][0] = None, "name"
    assert gives(CLEAN, rows).names == ("Output 1", "Output 2", "Income 1", "Income 2")


def beside(*cells):
    """The clean table, an empty column, and these lines."""
    left = [HEADER, *LINES, *[",,,,"] * len(cells)][: max(len(cells), 13)]
    return text(*(f"{line},,{more}" for line, more in zip(left, [*cells, *[""] * 13], strict=False)))


BESIDE = {
    "results that stop short": beside("eigenvalue", "3.1", "0.5", "0.3", "0.1"),
    "a table half as high": beside("p,q", *(f"{n * n % 7},{n % 4}.5" for n in range(8))),
    "a longer list": beside("p", *(f"{n * n % 7}.5" for n in range(16))),
    "numbers with no name": beside("", *(f"{n * n % 7}.5" for n in range(12))),
    "a table with labels of its own": beside("Name,p", *(f"n{n},{n * n % 7}.5" for n in range(12))),
    "z-scores under the same names": pd.concat([CLEAN, Z], axis=1).to_csv(),
    "z-scores of the same rows": pd.concat([CLEAN.reset_index(), Z.reset_index()], axis=1).to_csv(index=False),
    "a late remark": text(HEADER, *LINES[:-1], LINES[-1] + ",checked"),
}


@pytest.mark.parametrize("name", BESIDE)
def test_what_stands_beside_the_table_is_skipped(name):
    assert "skipped-beside" in gives(CLEAN, BESIDE[name]).notices


def test_the_table_goes_on_past_an_empty_column():
    more = [n * n % 7 + 0.5 for n in range(12)]
    gives(CLEAN.assign(p=more), beside("p", *map(str, more)))
    gives(CLEAN.assign(p=more), text(*(f"{line},,{value}" for line, value in zip(LINES, more, strict=True))))
    late = [np.nan] * 10 + more[:2]
    gives(CLEAN.assign(p=late), beside("p", *[""] * 10, *map(str, more[:2])))


def test_the_same_names_after_a_treatment_are_more_columns():
    both = pd.concat([CLEAN, AFTER], axis=1)
    assert gives(both, both).names[4] == "Output (2)"


def replicate_blocks(values, labels, gap):
    """Three blocks of replicates 1, 2, 3, with the groups' names merged above them."""
    names = [cell for name in ("Control", "Low", "High")[: values.shape[1] // 3] for cell in (name, None, None, None)]
    rows = [[cell for block in row.reshape(-1, 3).tolist() for cell in (*block, None)] for row in values]
    body = [
        [label, *gap, *(None if each != each else each for each in row)]
        for label, row in zip(labels, rows, strict=True)
    ]
    return [[None, *gap, *names], [None, *gap, *[1, 2, 3, None] * (len(names) // 4)], *body]


@pytest.mark.parametrize("gap", [[], [None]], ids=["labels beside", "labels apart"])
@pytest.mark.parametrize("blocks_below", [1, 2, 3])
@pytest.mark.parametrize("last_rows", ["full", "first block only"])
def test_replicates_in_blocks_above_a_second_table(gap, blocks_below, last_rows):
    random = np.random.default_rng(0)
    first, second = random.uniform(200, 900, (12, 9)).round(1), random.uniform(0, 9, (8, 3 * blocks_below)).round(2)
    if last_rows != "full":
        first[-3:, 3:] = np.nan
    rows = [*replicate_blocks(first, CLEAN.index, gap), [], *replicate_blocks(second, list("abcdefgh"), gap)]
    found = gives(first, rows)
    assert found.names[-1] == "High 3" and found.labels[0] == "Area 1" and "skipped-below" in found.notices


def test_a_plain_table_takes_every_column_of_numbers():
    gives(pd.concat([CLEAN, Z], axis=1), BESIDE["z-scores under the same names"], as_="plain")
    gives(CLEAN.assign(p=[n * n % 7 + 0.5 for n in range(12)]), BESIDE["numbers with no name"], as_="plain")
