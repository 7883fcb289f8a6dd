"""The SPE limit of a table with more indicators than rows, against numpy and against simulation."""

import json
import pickle

import numpy as np
import pandas as pd
import pytest
from helpers import close, made_up
from scipy.stats import chi2

from pcacli.io.source import Source
from pcacli.model.file import dumps, load
from pcacli.model.fitting import fit
from pcacli.options import parse


def model_of(values, **options):
    pd.DataFrame(values).add_prefix("x").to_csv("data.csv", index=False)
    return fit([Source("data.csv")], parse({"keep": 2, "cols": ":", **options})).model


def spe(model, rows):
    z = (rows - model.mean) / model.scale
    return np.sum((z - z @ model.vectors @ model.vectors.T) ** 2, axis=1)


@pytest.mark.parametrize("top", [None, 20])
@pytest.mark.parametrize("streamed", [False, True])
def test_the_limit_is_box_s_on_residuals_left_out_one_by_one(top, streamed, streaming):
    values, residuals = made_up(0, 12, 40).to_numpy(), []
    for out in range(12):
        rest = np.delete(values, out, axis=0)
        z = ((values - rest.mean(axis=0)) / rest.std(axis=0, ddof=1))[:, np.argsort(-rest.var(axis=0))[:top]]
        axes = np.linalg.svd(np.delete(z, out, axis=0))[2][:2]
        residuals.append(np.sum((z[out] - z[out] @ axes.T @ axes) ** 2))
    mean, variance = np.mean(residuals), np.var(residuals, ddof=1)
    if streamed:
        streaming(2000)
    limit = model_of(values, top=top).control_limits(0.05, new=True)[1]
    close(limit, variance / (2 * mean) * chi2.ppf(0.95, 2 * mean**2 / variance))


def test_the_limit_survives_saving_and_pickling_and_an_older_model_keeps_its_own(tmp_path):
    model = model_of(made_up(0, 12, 40))
    copy, record = pickle.loads(pickle.dumps(model)), json.loads(dumps(model))
    (tmp_path / "m.json").write_text(json.dumps(record))
    assert copy.control_limits(0.01, True) == load(Source("m.json")).control_limits(0.01, True)
    del record["held_out_spe"]
    (tmp_path / "old.json").write_text(json.dumps(record | {"version": 2}))
    first, second, third = (np.sum(model.eigenvalues[2:] ** power) for power in (1, 2, 3))
    df = second**3 / third**2
    pearson = first + (chi2.ppf(0.99, df) - df) * third / second
    close(load(Source("old.json")).control_limits(0.01, True)[1], pearson * 11 / 12 * 143 / 81)


def test_a_long_table_holds_no_rows_out():
    assert model_of(made_up(0, 12, 12)).held_out_spe is None


def test_wide_rows_without_noise_raise_no_alarm_by_rounding():
    values = made_up(0, 60, 40, noise=0).to_numpy()
    model = model_of(values[:12])
    assert spe(model, values).max() < model.control_limits(0.01, True)[1] < 1e-6


@pytest.mark.slow
@pytest.mark.parametrize(("n_samples", "covariance"), [(40, True), (60, False)])
def test_alarms_come_near_the_stated_rate_and_catch_more_noise(n_samples, covariance):
    rates = []
    for seed in range(8):
        values = made_up(seed, n_samples + 300, 300, noise=1).to_numpy()
        fitted, new = values[:n_samples], values[n_samples:]
        noisy = new + 0.6 * np.random.default_rng(seed + 100).normal(size=new.shape)
        model = model_of(fitted, covariance=covariance)
        cases = (fitted, False), (new, True), (noisy, True)
        rates.append([np.mean(spe(model, rows) > model.control_limits(0.05, is_new)[1]) for rows, is_new in cases])
    of_fitted, of_new, of_noisy = np.mean(rates, axis=0)
    assert 0.02 < of_fitted < 0.08 and 0.02 < of_new < 0.08 and of_noisy > 0.8
