"""Periods, however they are spelled, as places in time."""

import re

import numpy as np

from pcacli.arrays import Floats, Texts


def in_years(periods: Texts) -> Floats:
    """When each period begins: 2012年 is 2012.0 and 2020Q3 is 2020.5. NaN for a text that is no period.

    Plain numbers stay as they are, and months without a year (March, 3月) lie in the year 0.
    """
    found = {text: re.match(r"\d+", text) for text in set(periods.tolist())}
    return np.array([float(year[0]) if (year := found[text]) else np.nan for text in periods.tolist()])
