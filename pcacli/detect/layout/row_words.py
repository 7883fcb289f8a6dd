"""The words by which a row shows what it is: a heading, a row of units, a note, or data with bad cells."""

import re
from collections.abc import Sequence

from pcacli.io.cells.parser import MISSING_WORDS

_HEADING_WORDS = (
    "name names id sample samples specimen subject label item object country region state city site station date time "
    "year month period wavelength wavenumber maturity gene compound variable indicator "
    "名称 姓名 编号 序号 样品 样本 地区 省份 城市 国家 日期 时间 年份 月份 波长 期限 指标 项目"
)
_HEADINGS = set(_HEADING_WORDS.split())
_UNITS_LABEL = r"(?i)[-—/(\[（]|units?\b|.*单位"
_NUMBERING_LABEL = r"(?i)[(（]?(甲|栏次|栏目|列号|栏号|column( no\.?| number)?)[)）]?"
_NOTE = (
    r"(?im)^(?:#(?:[^0-9]|$)|\*|(?:data )?(?:source|note|quelle|fonte|fuente)s? ?[:：]"
    r"|(?:资料|数据)?来源|备?注[:： 0-9]|说明)"
)
_DERIVED = (
    r"(?i)%|\b(?:per ?cent|share|standardi[sz]|normali[sz]|z.?score|log\b|rank|index|growth|statistic|correlation)"
    r"|eigen|标准化|归一化|比重|占比|构成|指数|增长|排名|统计量|相关系数|特征"
)
_NO_READING = (
    r"(?i)[<>≤≥＜＞].*|n[./]?[dq]\.?|b\.?[dq]\.?l\.?|lo[dq]|tr\.?|trace|not (?:detected|measured)|lost|failed|pending"
    r"|未检出|未测|缺测|痕量|微量"
)


def is_heading(label: str) -> bool:
    """Recognise `Sample` or `样品名称`, which heads a column of labels and is not a label itself."""
    words = re.split(r"[\s_/\\]+", label.casefold().strip(" .:："))
    return _HEADINGS.issuperset(words) or (label[:2] in _HEADINGS and label[2:] in _HEADINGS)


def labels_units(label: str) -> bool:
    """Recognise `Unit` or `(单位)` at the start of a row."""
    return bool(re.match(_UNITS_LABEL, label))


def labels_column_numbers(label: str) -> bool:
    """Recognise `甲` or `Column no.`, which starts the row in which a yearbook numbers its columns."""
    return not label.isdecimal() and bool(re.fullmatch(_NUMBERING_LABEL, label))


def is_note(text: str) -> bool:
    """Recognise `Source: a yearbook, 2020` or `# checked by hand`."""
    return bool(re.search(_NOTE, text))


def names_derived_values(caption: str) -> bool:
    """Recognise `Percent of total` or `标准化`, which heads numbers that were computed from the table's own."""
    return bool(re.search(_DERIVED, caption))


def is_continuation(caption: str) -> bool:
    """Recognise `Table 1 (continued)` or `续表`."""
    return bool(re.search(r"(?i)\bcont(?:inued|'d|d|\.)|续表|[(（]续", caption))


def are_lab_remarks(texts: Sequence[str]) -> bool:
    """Recognise `ND, BDL, ND, trace` or `>100, >100`, which a laboratory writes where numbers should be."""
    remarks = [text for text in texts if text and text.casefold() not in MISSING_WORDS]
    return 2 * sum(bool(re.fullmatch(_NO_READING, text)) for text in remarks) > len(remarks)
