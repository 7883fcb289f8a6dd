"""The worker process changes no output, and never outlives the command."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from helpers import USARRESTS

from pcacli.blocks import Chart
from pcacli.blocks.plots import Axis, Plane, Plot, Series
from pcacli.errors import UsageError
from pcacli.i18n import use_language
from pcacli.options import DisplayOptions, parse
from pcacli.writers import figure_worker, figures
from pcacli.writers.figures import rendering

DISPLAY = DisplayOptions(dpi=50)


def make_charts(name="row"):
    """Each has labels that must be left off, so that its remark is in the current language."""
    xy = np.random.default_rng(0).normal(size=(2, 80)).round()
    series = Series("points", *xy, labels=[f"{name} {n}" for n in range(80)], named=range(80))
    plot = Plot(Axis("x"), Axis("y"), [series], planes=[Plane("a", "A", lambda: plot)])
    return [Chart(f"chart{number}", "", lambda: plot) for number in range(3)]


@pytest.fixture
def worker(monkeypatch):
    monkeypatch.setattr(figure_worker, "current", worker := figure_worker.Worker())
    yield worker
    worker.stop()


@pytest.mark.slow
@pytest.mark.parametrize(("format", "language"), [("svg", "zh"), ("png", "en"), ("pdf", "en")])
def test_the_worker_draws_the_last_chart_exactly_as_this_process_would(worker, monkeypatch, format, language):
    charts, render, drawn_here = make_charts(), rendering.render, []
    monkeypatch.setattr(rendering, "render", lambda chart, *more: drawn_here.append(chart.id) or render(chart, *more))
    with use_language(language):
        expected = {chart.id: render(chart, format, DISPLAY, []) for chart in charts}
        assert list(figures.render_charts(charts, format, DISPLAY, []).items()) == list(expected.items())
    assert "chart2" not in drawn_here and expected["chart2"].remark


@pytest.mark.slow
def test_if_the_worker_dies_this_process_draws_everything(worker):
    worker.process.kill()
    charts = make_charts()
    expected = {chart.id: rendering.render(chart, "svg", DISPLAY, []) for chart in charts}
    assert figures.render_charts(charts, "svg", DISPLAY, []) == expected


@pytest.mark.slow
def test_an_error_or_a_notice_about_the_workers_chart_reaches_the_user(worker):
    charts = [make_charts()[0], make_charts("\u0378")[2]]  # U+0378 is in no font.
    expected = []
    rendering.render(charts[1], "png", DISPLAY, expected)
    figures.render_charts(charts, "png", DISPLAY, notices := [])
    assert notices == expected != []
    with pytest.raises(UsageError, match="--dpi"):
        figures.render_charts(charts[1:], "png", DisplayOptions(size="50x50in", dpi=2400), [])


@pytest.mark.slow
def test_the_worker_ends_by_itself_when_the_command_is_gone(worker):
    worker.process.stdin.close()
    assert worker.process.stdout.read() == b""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "has_worker"),
    [
        ({"output": "r.DOCX"}, True),
        ({"output": "r.html"}, True),
        ({"output": "r.xlsx"}, False),
        ({"output": "folder/", "format": "html"}, False),
        ({"output": "r.html", "table": ["scores"]}, False),
        ({"output": "r.html", "style": "s.mplstyle"}, False),
        ({}, False),
    ],
)
def test_only_one_illustrated_report_has_a_worker_and_an_interruption_ends_it(monkeypatch, options, has_worker):
    monkeypatch.delitem(sys.modules, "matplotlib")
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    with pytest.raises(KeyboardInterrupt), figure_worker.running(parse(options)):
        worker = figure_worker.current
        raise KeyboardInterrupt
    assert bool(worker) == has_worker and figure_worker.current is None
    assert not worker or worker.process.poll() is not None


@pytest.mark.slow
def test_the_command_writes_the_same_page_with_a_worker_and_runs_no_module_of_the_users():
    Path("pickle.py").write_text("open('imported', 'w')")
    arguments = ["report", str(USARRESTS), "--lang", "zh", "-o", "r.html"]
    subprocess.run([sys.executable, "-P", "-m", "pcacli", *arguments], check=True, capture_output=True)
    with_worker = Path("r.html").read_bytes()
    # A process that already has matplotlib starts no worker.
    without_worker = "import matplotlib, runpy; runpy.run_module('pcacli', run_name='__main__')"
    subprocess.run([sys.executable, "-P", "-c", without_worker, *arguments, "--force"], check=True, capture_output=True)
    assert Path("r.html").read_bytes() == with_worker and not Path("imported").exists()
