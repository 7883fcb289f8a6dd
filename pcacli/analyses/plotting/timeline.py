"""Periods as places along an axis."""

from typing import NamedTuple

import numpy as np

from pcacli.analyses.common import naming
from pcacli.arrays import Floats, Texts
from pcacli.blocks.plots import Axis
from pcacli.detect.periods import in_years
from pcacli.model.study import Study

MOST_SPELLED = 16  # periods other than years that are named as the sheet names them
_YEARS = 1000, 3000  # between which a number is a year of the calendar


class Timeline(NamedTuple):
    """An axis of time, with where each of some periods lies on it. An empty period lies at NaN."""

    axis: Axis
    places: Floats


def timeline(study: Study, periods: Texts) -> Timeline:
    title, years, given = naming.column_title(study, "time"), in_years(periods), periods != ""
    known = years[given]
    if (known % 1 == 0).all():
        return Timeline(Axis(title, style="count"), years)
    names = list(dict.fromkeys(periods[given][np.argsort(known, kind="stable")].tolist()))
    if len(names) > MOST_SPELLED and np.isfinite(known).all():
        is_dated = _YEARS[0] <= known.min() and known.max() < _YEARS[1]
        return Timeline(Axis(title, style="date" if is_dated else "number"), years)
    places = dict(zip(names, range(len(names)), strict=True))
    return Timeline(Axis(title, names), np.array([places.get(name, np.nan) for name in periods.tolist()], float))
