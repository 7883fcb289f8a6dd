"""SPSS, Stata and MATLAB files, as pyreadstat and SciPy write them."""

import struct
from pathlib import Path

import numpy as np
import pandas as pd
import pyreadstat
import pytest
from helpers import close, run
from scipy.io import savemat
from sheets import CLEAN, gives, items, refused, seen

import pcacli
from pcacli.io.formats import list_sheets
from pcacli.io.source import Source
from pcacli.options import ReadOptions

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


def test_a_code_with_labels_of_its_own_is_no_item(labelled):
    frame = items()
    frame["Q7"] = frame.Q7.clip(upper=4)
    labels = dict.fromkeys(frame, AGREE) | {"Q7": dict(enumerate("ABCD", 1))}
    path = labelled(frame, labels)
    gives(frame.drop(columns="Q7"), path)
    assert "Q7" in run("fit", path).stderr


def test_encoding_reaches_an_spss_file():
    pyreadstat.write_sav(BARE.assign(city=["####", *(f"c{n}" for n in range(11))]), "d.sav")
    Path("d.sav").write_bytes(Path("d.sav").read_bytes().replace(b"####", "北京".encode("gbk")))
    assert "--encoding" in refused(Path("d.sav"))
    assert seen(Path("d.sav"), encoding="gbk").labels[0] == "北京"


def old_file(kind, texts, encoding):
    """A file that states no encoding, with these texts in a column. The first is also a variable's label."""
    stand_ins = [f"@{number:02}".ljust(len(text.encode(encoding)), "~") for number, text in enumerate(texts)]
    frame, path = BARE.assign(city=stand_ins), Path("old.bin")
    if kind == "spss":
        pyreadstat.write_sav(frame, path, column_labels={"Output": stand_ins[0]})
    else:
        frame.to_stata(path, write_index=False, version=kind, variable_labels={"Output": stand_ins[0]})
    content = path.read_bytes().replace(struct.pack("<i", 65001), struct.pack("<i", 2))
    content = content.replace(struct.pack("<4i", 7, 20, 1, 5) + b"UTF-8", b"")
    for stand_in, text in zip(stand_ins, texts, strict=True):
        content = content.replace(stand_in.encode(), text.encode(encoding))
    path.write_bytes(content)
    return path


CHINESE = "北京 天津 河北 山西 内蒙古 辽宁 吉林 黑龙江 上海 江苏 浙江 安徽".split()  # noqa: SIM905
EUROPEAN = "Zürich Genève Köln Málaga Besançon Århus Malmö Lyon Paris Wien Graz Gent".split()  # noqa: SIM905


@pytest.mark.parametrize("kind", ["spss", 114, 117])
@pytest.mark.parametrize(("texts", "encoding"), [(CHINESE, "gbk"), (CHINESE, "utf-8"), (EUROPEAN, "cp1252")])
def test_an_old_file_s_encoding_is_detected(kind, texts, encoding):
    found = gives(BARE, old_file(kind, texts, encoding))
    assert found.labels == texts and found.schema.wordings == {"Output": texts[0]}
    assert ("encoding" in found.notices) == (encoding != "utf-8")


def test_a_stated_encoding_is_believed():
    path = old_file("spss", EUROPEAN, "utf-8")
    path.write_bytes(path.read_bytes().replace(struct.pack("<3i", 1, 2, 2), struct.pack("<3i", 1, 2, 1252)))
    assert seen(path).labels[0] == "Zürich".encode().decode("cp1252")


def weighted_file(frame, record):
    """pyreadstat cannot write a weight, so the number of its record is put in the header afterwards."""
    labels, missing = {"Output": "Farm output"}, {"Income": [{"lo": -9, "hi": -7}, -1]}
    pyreadstat.write_sav(frame, "d.sav", column_labels=labels, missing_ranges=missing)
    content = Path("d.sav").read_bytes()
    Path("d.sav").write_bytes(content[:76] + struct.pack("<i", record) + content[80:])
    return Path("d.sav")


@pytest.mark.parametrize(("record", "column"), [(0, None), (4, 1), (8, 5)])
def test_the_weight_column_is_found_past_long_texts_and_labels(record, column):
    frame = pd.concat([pd.Series(["twenty letters long."] * 12, name="note"), BARE.assign(w=2.0)], axis=1)
    (tab,) = list_sheets(Source(str(weighted_file(frame, record))), ReadOptions())
    assert tab.load().weight_column == column


def test_a_library_s_own_failure_is_not_blamed_on_the_file(labelled, monkeypatch):
    path = labelled(BARE, {})
    for name in ("read_sav", "read_dta"):
        monkeypatch.setattr(pyreadstat, name, lambda path: None)  # as an old version that lacks our arguments
    with pytest.raises(TypeError):
        seen(path)


def test_a_file_that_is_cut_short_is_called_damaged(labelled):
    path = labelled(BARE, {})
    path.write_bytes(path.read_bytes()[:200])
    assert "damaged" in refused(path)


def test_matlab_s_workspace_is_no_sheet(monkeypatch):
    savemat("d.mat", {"x": CLEAN.to_numpy()})
    found = {"__function_workspace__": np.ones((1, 99), np.uint8), "x": CLEAN.to_numpy()}
    monkeypatch.setattr("scipy.io.loadmat", lambda file: found)  # savemat cannot write it
    assert "workspace" not in run("fit", "d.mat").stderr + run("inspect", "d.mat").stdout


def test_a_file_s_own_weight_counts_each_row_so_many_times():
    frame = BARE.assign(v5=[1.0, 3.0, 2.0] * 4)
    repeated = np.corrcoef(BARE.loc[BARE.index.repeat(frame.v5)].T)
    result = pcacli.fit(weighted_file(frame, 5))
    close(result["variance"].eigenvalue, np.linalg.eigvalsh(repeated)[::-1])
    plain = pcacli.fit(Path("d.sav"), except_="v5")
    close(plain["variance"].eigenvalue, np.linalg.eigvalsh(BARE.corr())[::-1])
