"""What holds for every kind of figure."""

import re

import numpy as np
import pytest
from helpers import USARRESTS, made_up, refusal, run

import pcacli
from pcacli.analyses import registry
from pcacli.i18n import use_language
from pcacli.options import DisplayOptions
from pcacli.writers.figures import render_chart


@pytest.mark.parametrize(
    ("kind", "needed"),
    [
        ("pie", "scores, biplot"),
        ("trend", "--time"),
        ("panel", "a panel"),
        ("dendrogram", "--clusters"),
        ("predictions", "--target"),
        ("separation", "--group"),
        ("geometry", "two indicators"),
    ],
)
def test_a_kind_that_does_not_apply_says_what_it_needs(kind, needed):
    assert needed in refusal("plot", kind, USARRESTS, "-o", "f.png", status=2)


def test_a_figure_of_rows_needs_rows():
    run("fit", USARRESTS, "--save", "m.json")
    assert "data file" in refusal("plot", "scores", "m.json", "-o", "f.png", status=2)


AWKWARD = {
    "three rows": (made_up(0, 3, 5), {}),
    "one component": (made_up(0, 12, 1).assign(twice=lambda frame: 2 * frame.v0), {"keep": "all"}),
    "null components": (made_up(0, 4, 6), {"keep": "all", "covariance": True}),
    "tiny units": (made_up(0, 70, 3) * 1e-12, {"covariance": True, "clusters": 2}),
    "everything": (
        made_up(1, 24, 5).assign(city=np.repeat(list("abcdef"), 4), year=[2011, 2012, 2013, 2014] * 6),
        {"target": "v0", "extra": "v1", "clusters": 3, "rotate": "promax", "keep": 2, "composite": "normalized"},
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize(("name", "language"), list(zip(AWKWARD, ["en", "zh", "en", "en", "zh"], strict=True)))
def test_whatever_applies_is_drawn_with_a_caption_about_the_data(name, language):
    data, options = AWKWARD[name]
    study = pcacli.fit(data, **options)._study
    with use_language(language):
        charts = list(registry.available_figures(study, *registry.figure_ids()))
        for chart in charts:
            assert not re.search(rb"\b(nan|inf)\b", render_chart(chart, "svg", DisplayOptions(), []).content)
            assert str(chart.note).endswith((".", "。")) and not re.search(
                r"pcacli|--|[{}]", f"{chart.title}{chart.note}"
            )
    assert len(charts) >= 4


def test_making_a_chart_reads_no_row(monkeypatch):
    study = pcacli.fit(USARRESTS, clusters=3)._study
    monkeypatch.setattr(type(study), "rows", None)
    assert (
        len(list(registry.available_figures(study, "scree", "scores", "biplot", "circle", "ranking", "dendrogram")))
        == 6
    )
