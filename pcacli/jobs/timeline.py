"""The order in time of a batch's files, from their names or the periods inside them."""

import re
from collections.abc import Sequence
from itertools import product

import numpy as np

from pcacli.arrays import Floats
from pcacli.detect.periods import in_years
from pcacli.jobs.items import shared_start

_WORDS = re.compile(r"\d+|[A-Za-z]+|.")
_FIRST_YEAR = 1000  # a smaller number is a month's or a file's own
_A_MONTH = 32 / 365


def natural(name: str) -> list[str | int]:
    """A key that sorts `run2` before `run10`."""
    return [int(part) if place % 2 else part.casefold() for place, part in enumerate(re.split(r"(\d+)", name))]


def in_order(names: Sequence[str], starts: Floats, usable: Sequence[bool]) -> list[int]:
    """The places of the names, earliest first, or as they are if nothing tells. Those of no known time come last.

    `starts` are the first periods inside, or NaN. Only the `usable` need have a time, since the rest may be strays.
    """
    named = _named_times(names, usable)
    has_years = named is not None and np.nanmin(named) >= _FIRST_YEAR
    if not has_years and _tells_apart(starts, usable):
        times = starts
    elif named is None:
        times = np.zeros(len(names))
    else:
        times = _across_new_year(named)
    return list(np.argsort(times, kind="stable").tolist())


def _tells_apart(times: Floats, usable: Sequence[bool]) -> bool:
    known = times[list(usable)]
    return bool(len(known) and np.isfinite(known).all() and known.min() < known.max())


def _named_times(names: Sequence[str], usable: Sequence[bool]) -> Floats | None:
    """Words that all the names begin or end with are dropped, as few as will leave periods: `plant_Mar_final`."""
    words = [_WORDS.findall(re.sub("[_/]", " ", name)) for name in names]
    sample = [each for each, is_usable in zip(words, usable, strict=True) if is_usable]
    heads, tails = shared_start(sample), shared_start([each[::-1] for each in sample])
    for head, tail in sorted(product(range(heads + 1), range(tails + 1)), key=sum):
        times = in_years(np.array(["".join(each[head : len(each) - tail]).strip() for each in words], object))
        if _tells_apart(times, usable):
            return times
    return None


def _across_new_year(times: Floats) -> Floats:
    """Months without a year that run unbroken through December, as Nov, Dec, Jan, Feb, begin where the run does."""
    months = np.sort(times[np.isfinite(times)])
    breaks = np.flatnonzero(np.diff(months) > _A_MONTH)
    if months[-1] < 1 and len(breaks) == 1 and months[0] + 1 - months[-1] <= _A_MONTH:
        return np.where(times <= months[breaks[0]], times + 1, times)
    return times
