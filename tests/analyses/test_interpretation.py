"""What is said of a component is true of its loadings. Expected values come from numpy's own eigenvectors."""

import re

import numpy as np
import pandas as pd
import pytest
from helpers import USARRESTS, made_up, report

import pcacli
from pcacli.analyses.interpretation import find_curve_shape, find_pattern, find_patterns

ALONG = np.linspace(-1, 1, 41)


def numpy_loadings(frame):
    values, vectors = np.linalg.eigh(frame.corr())
    loadings = (vectors * np.sqrt(values.clip(0)))[:, ::-1]
    return pd.DataFrame(loadings * np.sign(loadings.sum(axis=0)), frame.columns)


@pytest.mark.parametrize("seed", range(40))
def test_every_sentence_agrees_with_the_loadings(seed):
    frame = made_up(seed, rows=30, width=3 + seed % 9, rank=1 + seed % 4, noise=0.2 + seed % 3)
    if seed % 5 == 0:
        frame = frame.add(3 * np.random.default_rng(seed).normal(size=30), axis=0)
    loadings = numpy_loadings(frame)
    sentences = pcacli.fit(frame, keep=3)["interpretation"].sentence.tolist()
    for index, sentence in enumerate(sentences[:3]):
        own = loadings[index]
        cited = {name: float(value.replace("−", "-")) for name, value in re.findall(r"(v\d+) \((−?[\d.]+)\)", sentence)}
        assert cited == pytest.approx(own[list(cited)].to_dict(), abs=6e-4)
        if "overall level" in sentence:
            assert own.min() > 0 and list(cited) == [own.idxmax(), own.idxmin()]
        elif "against" in sentence:
            before, after = (re.findall(r"v\d+", side) for side in sentence.split("against"))
            assert before == own.nlargest(len(before)).index.tolist() and own[before].min() >= 0.4
            assert after == own.nsmallest(len(after)).index.tolist() and own[after].max() <= -0.4
        else:
            assert list(cited) == own.abs().nlargest(len(cited)).index.tolist()
            assert ("has no loading" in sentence) == (own.abs().max() < 0.4)
    communalities = (loadings[[0, 1, 2]] ** 2).sum(axis=1)
    if frame.shape[1] > 3:
        assert re.findall(r"v\d+", sentences[3]) == [communalities.idxmax(), communalities.idxmin()]


@pytest.mark.parametrize(
    ("loadings", "shape"),
    [
        ([0.9, 0.8, 0.7, 0.1], "level"),
        ([0.9, 0.8, 0.7, -0.01], "loadings"),
        ([0.9, 0.3, 0.2, 0.1], "loadings"),
        ([0.3, 0.2, -0.3, 0.1], "weak"),
    ],
)
def test_a_level_has_only_positive_loadings_and_most_are_large(loadings, shape):
    assert find_pattern(np.array(loadings)).shape == shape


def test_a_rotated_component_is_never_called_a_level():
    frame = made_up(1, rank=2).add(4 * np.random.default_rng(9).normal(size=40), axis=0)
    assert find_patterns(pcacli.fit(frame, keep=2)._study)[0].shape == "level"
    assert "level" not in [each.shape for each in find_patterns(pcacli.fit(frame, keep=2, rotate="varimax")._study)]


@pytest.mark.parametrize(
    ("curve", "shape"),
    [
        (1 + 0.2 * ALONG, "level"),
        (ALONG, "slope"),
        (-np.tanh(2 * ALONG), "slope"),
        (ALONG**2 - 0.4, "curvature"),
        (np.where(ALONG < -0.95, -0.1, 1.0), "curve"),  # a flat offset that dips under zero at one end
        (np.where(ALONG > 0.96, 1.0, -0.03), "curve"),  # a spike at one end
        (np.where(abs(ALONG) < 0.04, 1.0, -0.3), "curve"),  # a spike in the middle
        (np.where(ALONG > 0.9, 1.0, -0.4), "curve"),  # a step near one end
        (np.sin(8 * ALONG), "curve"),
        (np.array([-0.2, -0.14, 0.08, 0.15, 0.1, -0.03, 0.7, 0.11, -0.11, -0.62]), "curve"),  # one row's zigzag
        (ALONG * np.exp(-20 * ALONG**2), "curve"),  # a peak that shifts, with flat ends
        (np.exp(-20 * ALONG**2), "curve"),  # a lone peak
        # The short end of a yield curve, which a central bank holds still, must not decide the shape.
        (np.array([1, 3, 10, 20, 30, 43, 40, 30, 25, 20]), "level"),
        (np.array([-2, 9, 28, 39, 30, 6, -11, -29, -39, -41]), "slope"),
        (np.array([31, 43, 25, 10, -2, -34, -27, -11, 26, 35]), "curvature"),
    ],
)
def test_a_curve_is_named_only_for_a_shape_that_it_has(curve, shape):
    assert find_curve_shape(curve) == shape


@pytest.mark.parametrize(("language", "introduced"), [("en", "is called “Violence”"), ("zh", "命名为“Violence”")])
def test_the_users_name_is_introduced_and_then_used(language, introduced):
    before, after = report(USARRESTS, "--names", "Violence,Towns", "--lang", language).rsplit(introduced, 1)
    assert "“Violence”" in before and "Violence" in after


@pytest.mark.parametrize("seed", range(8))
def test_the_conclusion_gives_the_loss_and_who_bears_it(seed):
    frame = made_up(seed, rank=3)
    frame.to_csv("d.csv", index=False)
    kept = numpy_loadings(frame)[0] ** 2
    conclusion = report("d.csv", "-k", 1).split("Conclusion")[1]
    assert f"loses {1 - kept.mean():.1%}" in conclusion
    assert re.findall(r"v\d", conclusion) == kept.index[kept < 0.5].tolist()
