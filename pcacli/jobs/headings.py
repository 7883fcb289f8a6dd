"""CSV has no room for a seal, so pcacli knows its own by their headings."""

import csv
import re
from collections.abc import Collection
from pathlib import Path

_LONGEST_LINE = 2**25
_COMPONENTS = r"(,[PR]C\d+)+"
_AS_WE_SPELL_A_NUMBER = r"-?\d+(\.\d+|[.\d]*e[-+]?\d+)"  # never without a point or an exponent
_ROW = "label,row(,(source|group|period))*"
# Exact wherever no name of the user's is among them, so that a column added since makes the file the user's.
_OF_OUR_TABLES = (
    "rows_read,rows_used,indicators,components",
    "kmo,chi2,df,p",
    "rule,components",
    "alpha,t2,spe",
    "component,(eigenvalue|variance),contribution,cumulative",
    "component,(equation|sentence|r2,f,p)",
    "component(,indicator)?,estimate,low,high",
    f"(component|group,size|indicator){_COMPONENTS}(,communality)?",
    "indicator,(missing,mean,sd,min,max|msa|vif|coefficient,weight|component,loading,item_total,alpha_without)",
    rf"{_ROW}{_COMPONENTS}(,(composite|rank(_[a-z_]+)?|group|cluster))*",
    f"{_ROW},(gaps|cluster|t2,tsquare,spe,flagged,responsible|observed,predicted,residual)",
    f"{_ROW},composite,index(,(rank(_[a-z_]+)?|group))+",
    "cluster,size,.+,sentence",
    "label,.+,mean,rank,change",
    r"group(,\d[^,]*)+,change",
    "term,coefficient(,(se|t|p|standardized|ols))+",
    "r2,adjusted_r2(,(rmse|cv_rmse|f|p))+",
    "scale,items,alpha",
    "period,rows,mean,sd",
    "method,spearman",
    "rows,checked,flagged",
    "first,last,flagged,responsible(,source)?",
    "kind,series,label,x,y",
    "source,rows,.+,status,report",
)
# What `transform` puts after the rows' own columns.
_RESULTS = rf"{_COMPONENTS}(,(composite|cluster|predicted|t2|tsquare|spe|flagged|responsible))*$"


def is_our_table(path: Path, draft: Path | None, indicators: Collection[str] = ()) -> bool:
    """Whether pcacli wrote the table at `path`. `draft` is the one that would replace it, if that is a table.

    `indicators` are the model's, where the draft holds the input's own columns.
    """
    names, first_row = _top(path)
    heading = ",".join(names)
    if any(re.fullmatch(pattern, heading) for pattern in _OF_OUR_TABLES):
        return True
    if _has_a_column_an_indicator(names, first_row):
        return True
    if draft is None:
        return False
    drafted = ",".join(_top(draft)[0])
    if not re.search(_RESULTS, heading):
        return heading == drafted
    if indicators and set(indicators) <= set(names):
        return True
    return re.sub(_RESULTS, "", heading) == re.sub(_RESULTS, "", drafted)


def _has_a_column_an_indicator(names: list[str], first_row: list[str]) -> bool:
    """Such a heading is mostly the user's own words, so the first row must bear it out."""
    if first_row and names[:2] == ["indicator", first_row[0]]:  # a correlation or covariance matrix
        values = first_row[1:]
    elif names[:2] == ["label", "row"] and not {"PC1", "RC1"} & set(names):
        values = first_row[3 if "source" in names else 2 :]
    else:
        return False
    return bool(values) and all(re.fullmatch(_AS_WE_SPELL_A_NUMBER, value) for value in values)


def _top(path: Path) -> tuple[list[str], list[str]]:
    """The cells of the first two lines."""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        lines = [file.readline(_LONGEST_LINE) for _ in range(2)]
    try:
        rows = csv.reader(lines, delimiter="\t" if "\t" in lines[0] else ",")
        return next(rows, []), next(rows, [])
    except csv.Error:
        return [], []
