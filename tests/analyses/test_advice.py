"""Advice comes where the data calls for it, and only there."""

import numpy as np
import pandas as pd
import pytest
from helpers import made_up

import pcacli
from pcacli.model.resampling import flip_rates


def advice(data, **options):
    return " ".join(pcacli.fit(data, **options).notices)


def skewed(data):
    return np.exp(4 * data.v1 - 80)


@pytest.mark.parametrize(
    ("change", "options", "words"),
    [
        (lambda data: data.assign(v2=data.v2 * 100), {"covariance": True}, "v2 holds"),
        (lambda data: data[:7], {}, "7 rows are very few"),
        (lambda data: data.assign(v1=skewed(data)), {}, "--log would"),
        (lambda data: data.assign(v1=skewed(data).round()), {}, "--log1p would"),
        (lambda data: data.div(data.sum(axis=1) / 100, axis=0).round(1), {}, "--normalize clr"),
        (lambda data: pd.concat([data, data[:1] + 60], ignore_index=True), {}, "Row 41 alone"),
        (lambda data: np.linalg.qr(data - data.mean())[0], {}, "nearly equal"),
    ],
)
def test_advice_comes_only_where_it_applies(change, options, words):
    assert words in advice(change(made_up(8)), **options)
    assert words not in advice(made_up(8), **options)


@pytest.mark.parametrize(
    "column", [lambda data: (data.index < 2) * 1.0, lambda data: -skewed(data), lambda data: skewed(data) - 5]
)
def test_no_logarithm_is_suggested_where_it_could_not_help(column):
    data = made_up(8)
    assert "--log" not in advice(data.assign(v1=column(data)), cols=":")


def test_a_step_that_was_taken_is_not_suggested():
    data = made_up(8)
    assert "--normalize" not in advice(data.div(data.sum(axis=1), axis=0), normalize="clr")


def opposed(weight):
    level = np.random.default_rng(0).normal(size=(40, 1))
    return level * [1, 1, 1, -weight, -weight, -weight] + 0.5 * np.random.default_rng(1).normal(size=(40, 6))


def test_a_sign_is_called_fragile_only_if_it_often_flips():
    assert "40 of 40 ranks" in advice(opposed(1), composite="contribution", keep=1)
    assert "fragile" not in advice(opposed(1), composite="contribution", keep=1, orient="X1")
    # Four against three is a narrow margin, but with strong loadings it hardly ever flips.
    narrow = np.c_[opposed(1), opposed(1)[:, 0] + 0.3 * np.random.default_rng(2).normal(size=40)]
    assert "fragile" not in advice(narrow, composite="contribution", keep=1)


@pytest.mark.parametrize(("weight", "copies"), [(1, 1), (0.75, 1), (0.97, 150)])
def test_the_rate_of_flips_against_refitting_resamples_with_numpy(weight, copies):
    """6,000 rows are more than are resampled, so there the rate is scaled from a part of them."""
    random = np.random.default_rng(5)
    data = np.tile(opposed(weight), (copies, 1))[random.permutation(40 * copies)]

    def first_vector(rows):
        vector = np.linalg.eigh(np.corrcoef(rows.T))[1][:, -1]
        return vector * np.sign(vector.sum())

    flips = [first_vector(random.choice(data, len(data))) @ first_vector(data) < 0 for _ in range(400)]
    assert flip_rates(pcacli.fit(data, keep=1)._study)[0] == pytest.approx(np.mean(flips), abs=0.09)
