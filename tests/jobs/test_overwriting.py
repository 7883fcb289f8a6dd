"""pcacli replaces only an empty file or its own unedited output, and never an input."""

import io
import json
import os
import re
import shutil
import struct
import zipfile
import zlib
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

import docx
import openpyxl
import pandas as pd
import pytest
from helpers import DATA, SAMPLE, USARRESTS, process, refusal, run, written
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import pcacli
from pcacli.jobs import seals

SWISS = DATA / "swiss.csv"
TEXTS = ["r.html", "r.md", "r.tex", "r.json", "r.txt"]


def change(name, old, new, count=-1):
    content = Path(name).read_bytes()
    assert old in content
    return written(name, content.replace(old, new, count))


def is_kept(name, *command):
    before = Path(name).read_bytes()
    assert "--force" in refusal(*command)
    return Path(name).read_bytes() == before


@pytest.mark.parametrize("name", [*TEXTS, "r.xlsx", "r.docx", "r.csv", "r.tsv"])
def test_only_an_empty_file_or_our_own_is_replaced(name):
    Path(name).write_bytes(SAMPLE.read_bytes() if name in ("r.xlsx", "r.docx") else b"pupil,mark\nAl,7\n")
    assert is_kept(name, "fit", USARRESTS, "-o", name)
    run("fit", USARRESTS, "-o", name, "--force")
    run("fit", SWISS, "-t", "loadings", "-o", name, "--lang", "zh")
    Path(name).write_bytes(b"")
    run("fit", USARRESTS, "-o", name)


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize("ending", [b"\r\n", b"\r"])
def test_an_edit_makes_a_report_the_user_s_and_line_endings_do_not(name, ending):
    command = "fit", USARRESTS, "-o", name
    run(*command)
    change(name, b"\n", ending)
    run(*command)
    ours = Path(name).read_bytes()
    for edited in (ours.replace(b"Murder", b"Murdex", 1), ours + b"My conclusion.\n", b"Preface\n" + ours):
        assert is_kept(written(name, edited), *command)


@given(st.text("ab \t\n中", max_size=40), st.sampled_from(["md", "latex", "json", "table"]), st.integers(1, 9))
def test_a_seal_holds_wherever_the_pieces_part_a_line_ending(text, format, piece):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(seals, "_PIECE", piece)
        seals.seal(path := written("sealed", text + "\n"), format)
        assert seals.is_sealed(path) and seals.is_sealed(change(path, b"\n", b"\r\n"))
        assert not seals.is_sealed(change(path, b"\r\n", b"\r\n\r\n", 1))


def test_sealed_json_holds_what_stdout_does():
    run("fit", USARRESTS, "-o", "r.json")
    assert json.loads(Path("r.json").read_bytes()) == json.loads(run("fit", USARRESTS, "--format", "json").stdout)


@pytest.mark.parametrize(("name", "load"), [("r.xlsx", openpyxl.load_workbook), ("r.docx", docx.Document)])
def test_an_office_file_that_was_saved_again_or_added_to_is_the_user_s(name, load):
    command = "fit", USARRESTS, "-o", name
    run(*command)
    with zipfile.ZipFile(name, "a") as archive:
        assert archive.testzip() is None and archive.comment.startswith(b"Written by pcacli")
        archive.writestr("mine.xml", "<mine/>")
    assert is_kept(name, *command)
    run(*command, "--force")
    load(name).save(name)
    assert is_kept(name, *command)


def png_chunks(content):
    """The names, having checked each chunk as the PNG specification's section 5.3 says."""
    stream = io.BytesIO(content[8:])
    while length := stream.read(4):
        chunk = stream.read(4 + struct.unpack(">I", length)[0])
        assert struct.unpack(">I", stream.read(4)) == (zlib.crc32(chunk),)
        yield chunk[:4]


@pytest.mark.parametrize("format", ["png", "svg", "pdf", "tiff"])
def test_figures_are_sealed_and_stay_valid(format):
    name = f"f.{format}"
    command = "plot", "scree", USARRESTS, "--dpi", 50, "-o", name
    run(*command)
    run(*command)
    content = Path(name).read_bytes()
    if format == "png":
        assert list(png_chunks(content))[-2:] == [b"tEXt", b"IEND"]
    elif format == "svg":
        assert ElementTree.fromstring(content).tag.endswith("svg")
    elif format == "pdf":
        assert content[int(re.search(rb"startxref\n(\d+)\n%%EOF\n\Z", content)[1]) :].startswith(b"xref")
    else:
        assert Image.open(io.BytesIO(content)).convert("L").getextrema()[1] == 255
    middle = len(content) // 2
    assert is_kept(written(name, content[:middle] + b"x" + content[middle:]), *command)


def test_someone_s_file_in_a_folder_stops_all_of_the_outputs():
    Path("out").mkdir()
    written("out/scores.csv", "pupil,mark\nAl,7\n")
    assert is_kept("out/scores.csv", "fit", USARRESTS, "-t", "variance", "-t", "scores", "-o", "out/")
    written("out/scree.svg", "<svg/>")
    assert is_kept("out/scree.svg", "report", USARRESTS, "-o", "r.txt", "--figures", "out", "--figure-format", "svg")
    assert sorted(path.name for path in Path().rglob("*")) == ["out", "scores.csv", "scree.svg"]


@pytest.mark.parametrize("options", [{"rotate": "promax", "like": "spss"}, {"bootstrap": 20, "covariance": True}])
def test_any_table_of_ours_gives_way_to_any_other(options):
    frame = pd.read_csv(DATA / "iris.csv").assign(extra=lambda each: each.index % 7, y=lambda each: each.index % 11)
    frame.loc[3, frame.columns[0]] = None
    further = {"group": "Species", "extra": "extra", "target": "y", "clusters": 3, "composite": "normalized"}
    result = pcacli.fit(frame, keep=2, **further, **options)
    for table in [*result.tables, "summary"]:
        result.report("r.csv", table=table)
    assert Path("r.csv").read_text("utf-8").startswith("rows_read")


@pytest.mark.parametrize(
    "heading",
    [
        "indicator,2019,2020",
        "indicator,GDP,CPI",
        "label,x,y",
        "label,row,col",
        "group,mean,sd",
        "name,PC1,PC2",
        "label,row,PC1,PC2,my note",
        "\n",
        '"\0',
    ],
)
def test_a_heading_that_is_only_like_ours_is_the_user_s(heading):
    for table in ("correlation", "scores"):
        assert is_kept(written("r.csv", f"{heading}\nGDP,1,2\n"), "fit", USARRESTS, "-t", table, "-o", "r.csv")


def test_new_scores_replace_our_own_and_not_someone_s():
    run("fit", USARRESTS, "-k", 2, "--save", "m.json")
    run("fit", USARRESTS, "-k", 3, "--save", "three.json")
    run("transform", "m.json", USARRESTS, "-o", "s.csv")
    change("s.csv", b"\n", b"\r\n")
    run("transform", "three.json", USARRESTS, "--check", "-o", "s.csv", status=3)
    run("transform", "m.json", USARRESTS, "--append", "-o", "all.csv")
    pd.read_csv(USARRESTS).assign(备注="x").to_csv("more.csv", index=False)
    run("transform", "m.json", "more.csv", "--append", "-o", "all.csv")
    assert is_kept("all.csv", "transform", "m.json", USARRESTS, "-o", "all.csv")
    written("theirs.csv", "name,Murder,height,PC1,PC2\nAl,1,2,3,4\n")
    assert is_kept("theirs.csv", "transform", "m.json", USARRESTS, "--append", "-o", "theirs.csv")


def test_save_replaces_only_a_model_and_nothing_replaces_one():
    assert is_kept("notes.json", "fit", USARRESTS, "--save", written("notes.json", "{}"))
    run("fit", USARRESTS, "--save", "m.json")
    run("fit", USARRESTS, "--save", "m.json")
    assert is_kept("m.json", "fit", USARRESTS, "-o", "m.json")


def test_an_input_is_never_written_over_by_any_path():
    shutil.copy(USARRESTS, "d.csv")
    os.link("d.csv", "hard.csv")
    for output in (["-o", "./d.csv"], ["-o", "hard.csv"], ["--save", f"../{Path.cwd().name}/d.csv"]):
        assert "is an input" in refusal("fit", "d.csv", *output, "--force", status=2)
    with Path("d.csv").open("rb") as stdin:
        assert "is an input" in process("fit", "-", "-o", "d.csv", "--force", stdin=stdin).stderr
    assert Path("d.csv").read_bytes() == USARRESTS.read_bytes()
    assert "two outputs" in refusal("fit", "d.csv", "-o", "same.json", "--save", "./same.json", status=2)
    assert "two outputs" in refusal("fit", "d.csv", "-o", "./", "--save", "variance.csv", status=2)


@pytest.mark.parametrize(
    ("option", "value"),
    [("--template", "t.docx"), ("--style", "s.txt"), ("--config", "c.txt"), ("--join", "j.xlsx#2")],
)
def test_nor_is_a_file_that_an_option_names(option, value):
    Path(name := value.partition("#")[0]).write_text("# mine")
    assert "is an input" in refusal("report", USARRESTS, option, value, "-o", name, "--force", status=2)


@pytest.mark.parametrize(
    ("name", "lock"),
    [
        ("assignment.docx", "~$signment.docx"),
        ("results.docx", "~$esults.docx"),
        ("r.docx", "~$r.docx"),
        ("assignment.xlsx", "~$assignment.xlsx"),
        ("r.csv", ".~lock.r.csv#"),
    ],
)
def test_a_file_that_is_open_in_office_is_kept(name, lock):
    run("fit", USARRESTS, "-o", name)
    Path(lock).touch()
    assert "open in Excel" in refusal("fit", USARRESTS, "-o", name)


def test_another_file_s_lock_is_no_bar():
    run("fit", USARRESTS, "-o", "11.docx")
    Path("~$1.docx").touch()
    run("fit", USARRESTS, "-o", "11.docx")


@pytest.mark.parametrize("names", [("a b.tex", "a.b.tex"), ("a b.md", "a b.markdown"), ("r.md", "r.tex")])
def test_two_reports_never_share_a_figure_folder(names):
    def folder_of(name):
        run("report", USARRESTS, "--cols", "2:4", "--dpi", 30, "-o", name)
        (folder,) = set(re.findall(r"[({]([^(){}]+-figures)/", Path(name).read_text("utf-8")))
        return unquote(folder)

    first, second = map(folder_of, names)
    assert first != second and first in ("a-b-figures", "a b-figures", "r-figures")
    assert folder_of(names[0]) == first
    assert {path.name for path in Path().glob("*-figures")} == {first, second}
