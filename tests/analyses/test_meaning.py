"""The rules by which a component is read, on both sides of each threshold in docs/methods.md."""

import numpy as np
import pandas as pd
import pytest

import pcacli
from pcacli.analyses import meanings
from pcacli.analyses.variance import levels_off_at


@pytest.mark.parametrize(
    ("loadings", "shape", "up", "down"),
    [
        ([0.9, 0.8, 0.5], "level", [0, 1, 2], []),
        ([0.8, 0.7, 0.49], "mainly", [0, 1, 2], []),  # one in three is too many exceptions
        ([0.9, 0.8, 0.49], "mainly", [0, 1], []),  # under 0.6 of the largest
        ([0.7, 0.9, 0.8, 0.3], "level", [1, 2, 0], [3]),
        ([0.7, 0.9, 0.8, -0.01], "mainly", [1, 2, 0], []),
        ([0.8] * 10 + [0.3] * 2, "level", list(range(10)), [10, 11]),
        ([0.8] * 10 + [0.3] * 3, "mainly", list(range(10)), []),
        ([0.87, -0.4, 0.1], "contrast", [0], [1]),
        ([0.87, -0.39, 0.1], "mainly", [0], []),
        ([0.9, 0.9, -0.43], "contrast", [0, 1], [2]),
        ([0.9, 0.9, -0.42], "mainly", [0, 1], []),  # under a tenth of the squares
        ([0.39, -0.3, 0.1, 0.2], "weak", [0, 1, 3], []),
        ([0.45, -0.44] + [0.1] * 8, "contrast", [0], [1]),
        ([0.45, -0.44] + [0.1] * 9, "weak", [0, 1, 2], []),  # two weak loadings among many
    ],
)
def test_shapes(loadings, shape, up, down):
    found = meanings.shape_of(np.array(loadings), np.array(loadings))
    assert (found.shape, found.up.tolist(), found.down.tolist()) == (shape, up, down)


@pytest.mark.parametrize(
    ("eigenvalues", "place"),
    [([5, 1.4, 0.6, 0.4, 0.3], 2), ([5, 0.7, 0.5, 0.4], 1), ([4, 3, 2, 1], None), ([1, 1, 1], None), ([3, 1], None)],
)
def test_where_the_scree_levels_off(eigenvalues, place):
    assert levels_off_at(np.array(eigenvalues, float)) == place


@pytest.mark.parametrize(
    ("inside", "outside", "word"),
    [
        (["Computers hate me", "I fear computers", "It crashes"], ["I like maths", "Maths is fun"], "computers"),
        (["Computers hate me", "I fear computers"], ["Computers help", "My computer is old"], ""),
        (["I feel tired", "I feel well"], ["Maths is fun"], ""),
        (["我对薪酬很满意", "薪酬是公平的"], ["我对同事很满意", "同事会帮助我"], "薪酬"),
    ],
)
def test_a_scale_is_named_by_a_word_that_the_other_items_lack(inside, outside, word):
    assert meanings.theme(inside, outside) == word


def sentences(frame, **options):
    return pcacli.fit(frame, **options)["interpretation"].sentence.tolist()


def factors(count, rows=400):
    """Exactly uncorrelated, with variance 1."""
    noise = np.random.default_rng(0).normal(size=(rows, count))
    return np.linalg.qr(noise - noise.mean(axis=0))[0].T * np.sqrt(rows)


def test_under_covariance_a_small_indicator_does_not_name_a_component():
    size, *noise = factors(3)
    frame = pd.DataFrame({"large": 100 * size, "tiny": size + noise[0] / 100, "other": noise[1]})
    first = sentences(frame, covariance=True, keep=1)[0]
    assert "mainly reflects large (1.000)." in first


def test_after_a_rotation_an_indicator_names_only_the_component_on_which_it_loads_most():
    one, two, *noise = factors(7)
    signal = {"a": one, "b": one, "c": two, "d": two, "both": 0.8 * one + 0.6 * two}
    frame = pd.DataFrame({name: values + each / 5 for (name, values), each in zip(signal.items(), noise, strict=True)})
    first, second, _ = sentences(frame, keep=2, rotate="varimax")
    assert "both (" in first and "both (" not in second


@pytest.mark.parametrize(("dip", "name"), [(-0.05, "level"), (-0.2, "slope")])
def test_a_curve_s_small_entries_change_no_sign(dip, name):
    size, *noise = factors(9)
    frame = pd.DataFrame(np.outer(size, [1] * 7 + [dip]) + np.transpose(noise) / 100, columns=range(400, 480, 10))
    assert sentences(frame, covariance=True, keep=1)[0].count(f"is the {name}:")


def test_curves_have_a_level_a_slope_and_a_curvature():
    along = np.linspace(-1, 1, 8)
    shapes = np.array([9 * along**0, 5 * along, 3 * (along**2 - np.mean(along**2))])
    frame = pd.DataFrame(factors(3).T @ shapes, columns=range(400, 480, 10))
    found = sentences(frame, covariance=True, keep=3)
    assert [each.partition(":")[0].split()[-1] for each in found[:3]] == ["level", "slope", "curvature"]
    assert "between 430 and 440" in found[1]


def test_a_reverse_worded_item_makes_no_contrast():
    view, *noise = factors(7)
    frame = pd.DataFrame({f"q{n}": np.rint(3 + view * (-1 if n > 3 else 1) + noise[n] / 2) for n in range(6)})
    first = sentences(frame.clip(1, 5), keep=1)[0]
    assert "gathers six items" in first and "against" not in first
