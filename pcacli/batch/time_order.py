"""The order in time of a batch's files, judged from their names or from the periods inside them."""

import re
from collections.abc import Sequence
from itertools import product

import numpy as np

from pcacli.arrays import Floats
from pcacli.batch.items import common_prefix_length
from pcacli.detect.periods import in_years

_TOKEN = re.compile(r"\d+|[A-Za-z]+|.")
_MIN_YEAR = 1000  # A smaller time comes from a name with no year, such as `March`.
_MONTH_IN_YEARS = 32 / 365


def order_in_time(names: Sequence[str], start_years: Floats, is_usable: Sequence[bool]) -> list[int]:
    """Return the indices of the names, earliest first. Those whose time is unknown keep their order, and come last.

    `start_years` holds the first period inside each file, or NaN. A file that is not usable may be a stray one, so it
    need not have a time.
    """
    from_names = _times_in_names(names, is_usable)
    names_have_years = from_names is not None and np.nanmin(from_names) >= _MIN_YEAR
    if not names_have_years and _gives_an_order(start_years, is_usable):
        times = start_years
    elif from_names is None:
        times = np.zeros(len(names))
    else:
        times = _unwrap_new_year(from_names)
    return list(np.argsort(times, kind="stable").tolist())


def _gives_an_order(times: Floats, is_usable: Sequence[bool]) -> bool:
    usable = times[list(is_usable)]
    return bool(len(usable) and np.isfinite(usable).all() and usable.min() < usable.max())


def _times_in_names(names: Sequence[str], is_usable: Sequence[bool]) -> Floats | None:
    """Read the names as periods, after dropping as few shared words as possible from names like `plant_Mar_final`."""
    tokens = [_TOKEN.findall(re.sub("[_/]", " ", name)) for name in names]
    usable = [words for words, keep in zip(tokens, is_usable, strict=True) if keep]
    n_prefix, n_suffix = common_prefix_length(usable), common_prefix_length([words[::-1] for words in usable])
    for start, cut in sorted(product(range(n_prefix + 1), range(n_suffix + 1)), key=sum):
        times = in_years(np.array(["".join(words[start : len(words) - cut]).strip() for words in tokens], object))
        if _gives_an_order(times, is_usable):
            return times
    return None


def _unwrap_new_year(times: Floats) -> Floats:
    """Move Jan and Feb into the next year if months with no year run without a break, as Nov, Dec, Jan, Feb do."""
    months = np.sort(times[np.isfinite(times)])
    breaks = np.flatnonzero(np.diff(months) > _MONTH_IN_YEARS)
    if months[-1] < 1 and len(breaks) == 1 and months[0] + 1 - months[-1] <= _MONTH_IN_YEARS:
        return np.where(times <= months[breaks[0]], times + 1, times)
    return times
