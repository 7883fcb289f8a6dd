"""Made-up clean tables of the kinds that a guess could harm. Every row and every column must be read."""

import numpy as np
import pandas as pd
import pytest
from sheets import saved

from pcacli.dataset.reader import read
from pcacli.detect.request import Request
from pcacli.io.source import Source
from pcacli.options import ReadOptions

N_TABLES = 12
FLAVOURS = ["oak", "plum", "smoke", "honey", "lemon", "pepper", "mint", "clove", "toast", "grass", "leather", "cedar"]
# Each has its least and greatest values, and its decimals.
MEASURES = {
    "NO": (3, 160, 0),
    "Cod catch": (200, 9000, 0),
    "Zn": (5, 300, 0),
    "Grain number": (20, 450, 0),
    "Flowering date": (60, 140, 0),
    "Rain to date": (1810, 2090, 0),
    "Altitude": (1900, 2050, 0),
    "Stock index": (1100, 9000, 0),
    "Region area": (20, 900, 0),
    "Mobile": (40, 140, 0),
    "Species": (20, 240, 0),
    "ID": (2, 40, 2),
    "PC2": (1, 30, 2),
    "F2": (-3, 3, 2),
    "Y1": (-3, 3, 1),
    "Day": (8, 16, 1),
    "Mean": (10, 90, 1),
    "Latitude": (20, 50, 3),
    "编号长度": (4, 30, 0),
    "月收入": (1800, 2100, 0),
}
LABELS = ["Max", "Min", "SD", "SE", "N", "Range", "Total", "Sum", "All", "Total Oil", "Below average", "全州", "Q1"]


def factor(random, n_rows, n_columns):
    """Return correlated standard normal columns. Each size is a range to draw from."""
    shape = random.integers(*n_rows), random.integers(*n_columns)
    return 0.7 * random.normal(size=(shape[0], 1)) + 0.7 * random.normal(size=shape)


def with_row(random, values, filling):
    values[random.choice([0, -1, random.integers(len(values))])] = filling
    return values


def named(random):
    values = factor(random, (6, 40), (5, 6))
    columns = {}
    for column, name in zip(values.T, random.choice(list(MEASURES), 5, replace=False), strict=True):
        low, high, decimals = MEASURES[name]
        columns[name] = np.interp(column, (column.min(), column.max()), (low, high)).round(decimals)
    frame = pd.DataFrame(columns)
    return frame.sort_values(frame.columns[0]) if random.random() < 0.5 else frame


def ratings(random):
    values = factor(random, (10, 50), (5, 12))
    return np.rint(6 + 1.5 * values + random.normal(0, 1.5, values.shape[1])).clip(0, 10)


def flats(random):
    values = factor(random, (20, 60), (7, 8))
    values = np.column_stack([np.rint(3 + values[:, :5]).clip(1, 5), np.rint(np.exp(6 + values[:, 5:] / 3))])
    return pd.DataFrame(values, columns=["n_rooms", "n_baths", "n_lifts", "n_doors", "n_windows", "area", "rent"])


def steady_growth(random):
    rates = random.uniform(1.05, 1.9) ** np.arange(random.integers(6, 16))[:, None]
    return np.rint(random.uniform(20, 90, 4) * rates * random.normal(1, 0.02, (len(rates), 4)))


FAMILIES = {
    "full marks": lambda random: with_row(random, np.rint(78 + 12 * factor(random, (8, 40), (3, 9))).clip(0, 100), 100),
    "an empty site": lambda random: with_row(random, random.poisson(3, (random.integers(8, 30), 9)), 0),
    "steady growth": steady_growth,
    "ratings": ratings,
    "numbered ratings": lambda random: pd.DataFrame(ratings(random)).add_prefix("Q"),
    "flats": flats,
    "few small integers": lambda random: random.integers(0, 6, (random.integers(6, 12), 3)),
    "present or absent": lambda random: random.integers(0, 2, (16, random.integers(4, 12))),
    "a run of heights": lambda random: np.column_stack([np.arange(58, 73), 50 + factor(random, (15, 16), (2, 4))]),
    "z-scores": lambda random: ((z := factor(random, (8, 30), (3, 8))) - z.mean(0)).round(3),
    "names": named,
}


def read_values(frame):
    def values(dataset):
        return np.vstack([chunk.values for chunk in dataset.chunks()])

    return read([Source(str(saved(frame)))], ReadOptions(), Request(), values)


@pytest.mark.parametrize("family", FAMILIES)
def test_no_clean_table_is_harmed(family):
    for seed in range(N_TABLES):
        random = np.random.default_rng(seed)
        frame = FAMILIES[family](random)
        frame = frame if isinstance(frame, pd.DataFrame) else pd.DataFrame(frame, columns=FLAVOURS[: frame.shape[1]])
        frame = frame.loc[:, frame.nunique() > 1]
        frame.index = pd.Index([f"case {letter}{letter * 7 % 5}x" for letter in range(len(frame))], name="name")
        np.testing.assert_allclose(read_values(frame), frame, err_msg=f"seed {seed}")


@pytest.mark.parametrize("label", LABELS)
def test_an_ordinary_row_is_kept_whatever_it_is_called(label):
    for seed in range(N_TABLES // 2):
        random = np.random.default_rng(seed)
        frame = pd.DataFrame((50 + 9 * factor(random, (6, 30), (3, 8))).round(1)).rename(columns=FLAVOURS.__getitem__)
        labels = [f"case {row}x" for row in range(len(frame))]
        labels[-(seed % 2)] = label
        np.testing.assert_allclose(read_values(frame.set_axis(pd.Index(labels, name="name"))), frame)
