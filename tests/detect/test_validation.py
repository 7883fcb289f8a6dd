"""A refusal lists all that blocks a fit, and its advice works when it is typed as shown."""

import re
import shlex

import pytest
from helpers import close, refusal, run
from sheets import CLEAN, new_rows, refused, saved

from pcacli.dataset.matrix import read_matrix
from pcacli.io.source import Source
from pcacli.options import ReadOptions


def with_cells(**cells):
    frame = CLEAN.astype(object)
    for column, texts in cells.items():
        frame.loc[frame.index[3 : 3 + len(texts)], column] = texts
    return frame


def test_every_problem_has_its_line():
    frame = with_cells(Output=["12o.5"], Income=["<0.01"], Exports=["#DIV/0!"]).assign(soil="clay")
    lines = refused(frame, cols="2:5,soil").splitlines()
    assert len(lines) == 4
    for line, expected in zip(lines, ["(soil)", "B5 “12o.5”", "C5 “<0.01”", "D5 “#DIV/0!”"], strict=True):
        assert expected in line


@pytest.mark.parametrize("pattern", [r"(--na=.*) counts", r"(--except .*) leaves"])
def test_the_advice_covers_every_bad_cell(pattern):
    frame = with_cells(Output=["lost", "n. d."], Income=["it's $5", "-x"])
    run("fit", saved(frame), *shlex.split(re.search(pattern, refused(frame))[1]))


def test_na_is_not_advised_for_many_texts_or_for_numbers_in_another_unit():
    assert "--na" not in refused(with_cells(Output=["a", "b", "c"], Income=["d", "e", "f"]))
    assert "--na" not in refused(CLEAN.assign(mass=["5 kg", "7 kg", "900 g", "8 kg"] * 3))


def test_except_is_not_advised_where_it_could_not_work():
    assert "--except" not in refused(with_cells(Output=["a"], Income=["a"], Exports=["a"]))
    assert "--except" not in refused(with_cells(Output=["a"]), request=new_rows(CLEAN))


def test_a_matrix_is_known_with_no_names_or_with_its_means_beside_it():
    assert "--from-matrix" in refused(CLEAN.cov().round(2).reset_index(drop=True))
    matrix = CLEAN.corr().rename_axis("variable")
    with_means = matrix.assign(M=CLEAN.mean(), SD=CLEAN.std())
    assert "--from-matrix" in refused(with_means)
    for printed in (with_means, with_means.T.rename_axis("variable")):
        close(read_matrix(Source(str(saved(printed))), ReadOptions()).entries, matrix)
    run("fit", saved(matrix), "--as", "plain")


@pytest.mark.parametrize("kind", ["panel", "series"])
def test_a_stated_kind_needs_its_periods(kind):
    assert "--time" in refused(CLEAN, as_=kind)


def test_a_table_with_one_measurement_for_each_person_is_not_long():
    frame = CLEAN[["Output"]].assign(Sex=["F", "M"] * 6)
    assert "--pivot" not in refusal("fit", saved(frame))
