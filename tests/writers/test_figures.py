"""Each format, read back by another program."""

from pathlib import Path

import pytest
from helpers import DATA, USARRESTS, made_up, run

import pcacli
from pcacli.analyses import compose
from pcacli.report.parts import Chart
from pcacli.writers.figures import painting
from pcacli.writers.figures.drawing import draw
from pcacli.writers.figures.marks import SMALL, Words, length

HOSTILE = ["=1+1", "<b>", "a|b", "50%_$x$", "[red]", "a\\b{c}", "&amp;", "*x*"]


def test_labels_in_figures_do_not_overlap():
    study = pcacli.fit(made_up(1, 50, 30, rank=3).rename(lambda n: f"Region {n}"))._study
    for chart in (
        each for each in compose.whole(study).blocks() if isinstance(each, Chart) and each.id in ("scores", "circle")
    ):
        words = [mark for mark in draw(chart.plot()).marks if isinstance(mark, Words) and mark.text[:1] in ("R", "v")]
        assert len(words) >= 30
        for place, one in enumerate(words):
            for other in words[:place]:
                apart = abs(one.at[0] - other.at[0]) >= (length(one.text) + length(other.text)) / 2 - 1e-6
                assert apart or abs(one.at[1] - other.at[1]) >= SMALL


@pytest.mark.parametrize(("kind", "start"), [("png", b"\x89PNG"), ("svg", b"<svg"), ("pdf", b"%PDF")])
def test_figures_are_saved(kind, start):
    printed = run("report", USARRESTS, "--cols", "2:3", "--figures", "f", "--figure-format", kind).stdout
    assert Path(f"f/geometry.{kind}").read_bytes().startswith(start) and "θ = 45.0°" in printed


def test_without_a_chinese_font_the_user_is_told_what_to_install(monkeypatch):
    monkeypatch.setattr(painting, "_families", lambda: iter(["DejaVu Sans"]))
    assert "fonts-noto-cjk" in run("report", DATA / "investment.csv", "-o", "r.md").stderr
    assert "fonts-noto-cjk" not in run("report", DATA / "investment.csv", "-o", "r.html").stderr
