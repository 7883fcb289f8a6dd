"""pcacli plot: where a figure goes, and in which format."""

import io
import json
import os
from pathlib import Path

import pandas as pd
import pytest
from helpers import USARRESTS, close, process, refusal, run, written
from PIL import Image

from pcacli.analyses.registry import figure_ids

EIGENVALUES = [2.4802416, 0.9897652, 0.3565632, 0.1734301]  # R's prcomp(USArrests, scale. = TRUE)


@pytest.mark.parametrize(("output", "name", "format"), [("f.tif", "f.tif", "TIFF"), ("out/", "out/scree.png", "PNG")])
@pytest.mark.slow
def test_the_extension_names_the_format(output, name, format):
    run("plot", "Scree", USARRESTS, "--size", "4x3in", "--dpi", 50, "-o", output)
    with Image.open(name) as picture:
        assert (picture.format, picture.size) == (format, (200, 150))


def test_svg_can_go_to_stdout_with_a_title():
    assert "My title" in run("plot", "scree", USARRESTS, "--title", "My title", "--format", "svg").stdout


def test_what_is_drawn_as_a_table_from_data_or_from_a_model_alone():
    run("fit", USARRESTS, "--save", "m.json")
    for _ in range(2):
        run("plot", "scree", "m.json", "-o", "f.csv")
    printed = run("plot", "scree", USARRESTS, "--format", "csv").stdout
    records = json.loads(run("plot", "scree", USARRESTS, "--format", "json").stdout)["tables"]["scree"]
    for table in (pd.read_csv("f.csv"), pd.read_csv(io.StringIO(printed)), pd.DataFrame(records)):
        assert list(table) == ["kind", "series", "label", "x", "y"]
        close(table[table.kind == "line"].y[:4], EIGENVALUES, 1e-6)
    assert "--force" in refusal("plot", "scree", USARRESTS, "-o", written("mine.csv", "x,y\n1,2\n"))


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["scree", USARRESTS], "-o figure.png"),
        ([USARRESTS, "-o", "f.png"], "biplot"),
        (["scree", USARRESTS, "-o", "f.jpg"], ".tiff"),
        (["scree", USARRESTS, "-o", "f.docx"], ".tiff"),
        (["scree", USARRESTS, "-o", "f.png", "--format", "svg"], "does not match"),
        (["scree", "-o", "f.png"], "data file"),
    ],
)
def test_a_figure_that_cannot_be_delivered(args, words):
    assert words in refusal("plot", *args, status=2)
    assert not list(Path().iterdir())


def test_the_kinds_are_in_the_help_and_are_completed():
    for language in ("en", "zh"):
        text = "".join(run("plot", "--lang", language, "--help").stdout.split())
        assert not [kind for kind in figure_ids() if kind not in text]
    words = {"_PCACLI_COMPLETE": "bash_complete", "COMP_WORDS": "pcacli plot sc", "COMP_CWORD": "2"}
    assert process(env=os.environ | words).stdout.split() == ["plain,scree", "plain,scores"]
