"""Every pair of options gives a right answer or a clear refusal."""

import re

import numpy as np
import pytest
from helpers import close, made_up

import pcacli
from pcacli.i18n import use_language
from pcacli.model import resampling
from pcacli.options import DisplayOptions
from pcacli.report import outline
from pcacli.writers.document import Capabilities, lay_out

OPTIONS = [
    {"covariance": True},
    {"pareto": True},
    {"keep": 1},
    {"keep": "all"},
    {"keep": "parallel"},
    {"rotate": "varimax"},
    {"rotate": "promax"},
    {"like": "spss"},
    {"like": "factominer"},
    {"weights": "v5"},
    {"missing": "mean"},
    {"missing": "zero"},
    {"missing": "iterative"},
    {"missing": "interpolate"},
    {"reverse": "v3"},
    {"normalize": "sum"},
    {"normalize": "snv"},
    {"normalize": "clr"},
    {"log": "v0"},
    {"log1p": "v2"},
    {"diff": True},
    {"negative": "v0,v1"},
    {"best": "v2=19.9:20.1"},
    {"top": 4},
    {"categorical": "kind"},
    {"group": "side"},
    {"rank_within": "side"},
    {"orient": "v3"},
    {"clusters": "auto"},
    {"target": "v4", "keep": "cv"},
    {"bootstrap": 20},
    {"extra": "v6"},
]
REFUSALS = "cannot be rotated|cannot go with|needs whole rows|--top leaves out|after an earlier step"
SLOW = ("retention", "equations")


@pytest.fixture(autouse=True)
def few_resamples(monkeypatch):
    monkeypatch.setattr(resampling, "_MAX_DRAWS_FOR_SIGNS", 2)


def town_panel(seed, rows, width):
    frame = made_up(seed, rows, width, rank=3)
    frame.iloc[2, 1] = np.nan
    towns, years = np.divmod(np.arange(rows), 4)
    side = np.where(towns % 2, "left", "right")
    return frame.assign(
        town=[f"t{each}" for each in towns], year=2011 + years, side=side, kind=np.resize(["a", "b", "c"], rows)
    )


def check_the_numbers(frame, options, result):
    found = {name: result[name] for name in result.tables if name not in SLOW}
    scores, z = found["scores"].select_dtypes("number"), found["standardized"]
    assert np.isfinite(scores).all(axis=None)
    if "weights" not in options:
        live = scores.columns[scores.std() > 0]
        correlations = np.corrcoef(z.T, scores[live].T)[: z.shape[1], z.shape[1] :]
        close(found.get("structure", found.get("rotated-loadings", found["loadings"]))[live], correlations, 1e-6)
    result.save("model.json")
    again = pcacli.load("model.json").transform(frame, check=True).dropna(subset=scores.columns[0])
    close(again[scores.columns], scores)
    for table, column in (("results", "composite"), ("predictions", "predicted")):
        if column in again:
            close(again[column], found[table][column])


def check_the_prose(result, language, steps):
    study = result._study.with_display(DisplayOptions(steps=steps))
    with use_language(language):
        text = " ".join(getattr(piece, "text", "") for piece in lay_out(outline.full_report(study), Capabilities(), []))
    assert not re.search(r"\bnan\b|\binf\b|--[a-z]|[{}]", text), text
    if not study.model.is_standardized:
        assert not re.search("z-score|ZX₁", text)


@pytest.mark.slow
@pytest.mark.parametrize("shape", [(24, 8), (8, 14)])
@pytest.mark.parametrize("first", range(len(OPTIONS) - 1))
def test_every_pair_of_options(shape, first):
    """The shapes share the pairs between them."""
    frame = town_panel(first, *shape)
    for number, second in enumerate(OPTIONS[first + 1 :]):
        if number % 3 == 2 if shape[0] > shape[1] else number % 3 != 2:
            continue
        options = {"label": "town", **OPTIONS[first], **second}
        try:
            result = pcacli.fit(frame, **options)
        except pcacli.Error as refused:
            assert re.search(REFUSALS, str(refused)), options
            continue
        try:
            check_the_numbers(frame, options, result)
            check_the_prose(result, ("en", "zh")[number % 2], steps=number % 4 > 1)
        except Exception as failure:
            failure.add_note(str(options))
            raise
