"""Signs that a table has its indicators in rows, and needs --transpose."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from pcacli.arrays import Floats, nanmedian
from pcacli.detect import periods

_INDICATOR_HEADINGS = {"indicator", "indicators", "variable", "variables", "parameter", "seriesname"}
_INDICATOR_HEADINGS |= {"指标", "指标名称", "变量"}
_YEAR_HEADINGS = {"year", "年", "年份", "年度"}
_REPLICATE = r"(.*[^\W\d_].*?)[ _.-]*(?:rep|r)?[ _.-]*(\d{1,2})"
_MIN_COLUMNS = 6
_MAX_COLUMNS = 200  # that are compared
_MIN_ROW_SPREAD = 1.0  # as a standard deviation, in powers of ten
_ROW_TO_COLUMN_SPREAD = 5  # times
_MAX_SCALE_POINTS = 11


def looks_transposed(corner: str, names: Sequence[str], values: Floats) -> bool:
    """`corner` is the heading of the labels, and `values` are the first rows of the columns called `names`."""
    heading = "".join(corner.casefold().replace("_", " ").split())
    if heading in _INDICATOR_HEADINGS or (heading in _YEAR_HEADINGS and all(map(periods.starts_with_year, names))):
        return True
    if len(names) < _MIN_COLUMNS or len(values) < 2:
        return False
    sizes = _log_sizes(values[:, :_MAX_COLUMNS])
    if not sizes.size:
        return False
    row_sizes = nanmedian(sizes, axis=1)[:, None]
    row_spread, column_spread = row_sizes.std(), nanmedian(sizes - row_sizes, axis=0).std()
    if row_spread < _ROW_TO_COLUMN_SPREAD * column_spread:
        return False
    # Years as names are left alone, since countries by years differ in size down the rows too.
    if row_spread >= _MIN_ROW_SPREAD and not any(map(periods.starts_with_year, names)):
        return True
    return _are_replicates(names) and len(np.unique(sizes)) > _MAX_SCALE_POINTS


def _log_sizes(values: Floats) -> Floats:
    """Return each number's power of ten, in the rows and columns that hold any number but zero."""
    known = np.abs(values) > 0
    sizes = np.log10(np.where(known, np.abs(values), np.nan))
    return sizes[known.any(axis=1)][:, known.any(axis=0)]


def _are_replicates(names: Sequence[str]) -> bool:
    """Recognise `WT_1, WT_2, WT_3, KO_1, KO_2, KO_3`: several stems, each numbered from 1."""
    counts: Counter[str] = Counter()
    for name in names:
        if not (match := re.fullmatch(_REPLICATE, name)):
            return False
        counts[match[1]] += 1
        if int(match[2]) != counts[match[1]]:
            return False
    return len(counts) > 1 and min(counts.values()) > 1
