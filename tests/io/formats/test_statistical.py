"""SPSS, Stata and MATLAB files, as pyreadstat and SciPy write them."""

from pathlib import Path

import numpy as np
import pyreadstat
import pytest
from helpers import run
from scipy.io import savemat
from sheets import CLEAN, gives, items, refused, seen

BARE = CLEAN.reset_index(drop=True)
REGIONS = {1: "North", 2: "South", 3: "West"}
AGREE = dict(enumerate(["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"], 1))


@pytest.fixture(params=[pyreadstat.write_sav, pyreadstat.write_dta], ids=["spss", "stata"])
def labelled(request):
    def write(frame, labels, wordings=None):
        request.param(frame, "d.bin", column_labels=wordings, variable_value_labels=labels)
        return Path("d.bin")

    return write


def test_value_labels_make_a_class_and_name_its_groups(labelled):
    path = labelled(BARE.assign(v5=[1, 2, 3] * 4), {"v5": REGIONS}, {"Output": "Farm output"})
    found = gives(BARE, path)
    assert found.side["class"][:2] == ["North", "South"] and found.schema.wordings == {"Output": "Farm output"}
    for value in ("north", "1", "=North"):
        gives(BARE[::3], path, where=f"v5={value}")


def test_a_label_for_no_answer_makes_no_class(labelled):
    frame = BARE.assign(rep78=[3, 4, 5, 2, 3, 3] * 2)
    gives(frame, labelled(frame, {"rep78": {99: "refused"}}))


def test_ratings_that_share_their_labels_are_no_classes(labelled):
    frame = items(count=3)
    gives(frame, labelled(frame, dict.fromkeys(frame, AGREE)))


def test_labelled_items_have_their_labels_scale(labelled):
    frame = items().clip(upper=4)
    labels = dict.fromkeys(frame, AGREE) | {"Q2": {code: word.upper() for code, word in AGREE.items()} | {9: "None"}}
    found = gives(frame, labelled(frame.assign(v8=[1, 2, 3] * 20), labels | {"v8": REGIONS}))
    assert set(found.schema.scales) == {(1, 5)} and found.kinds == {"questionnaire", "groups"}
    assert found.schema.anchors["Q1"] == ("Strongly disagree", "Strongly agree")


def test_an_item_with_labels_of_its_own_is_named(labelled):
    frame = items()
    labels = dict.fromkeys(frame, AGREE) | {"Q7": dict(enumerate("ABCDE", 1))}
    assert "Q7" in gives(frame, labelled(frame, labels)).notices["doubtful"]


def test_encoding_reaches_an_spss_file():
    pyreadstat.write_sav(BARE.assign(city=["####", *(f"c{n}" for n in range(11))]), "d.sav")
    Path("d.sav").write_bytes(Path("d.sav").read_bytes().replace(b"####", "北京".encode("gbk")))
    assert "--encoding" in refused(Path("d.sav"))
    assert seen(Path("d.sav"), encoding="gbk").labels[0] == "北京"


def test_matlab_s_workspace_is_no_sheet(monkeypatch):
    savemat("d.mat", {"x": CLEAN.to_numpy()})
    found = {"__function_workspace__": np.ones((1, 99), np.uint8), "x": CLEAN.to_numpy()}
    monkeypatch.setattr("scipy.io.loadmat", lambda file: found)  # savemat cannot write it
    assert "workspace" not in run("fit", "d.mat").stderr + run("inspect", "d.mat").stdout
