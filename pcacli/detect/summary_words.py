"""The words that mark a total or another summary row."""

import re


def _spaced(words: str) -> str:
    return "|".join("[ \u3000]*".join(word) for word in words.split())


_TOTAL = "total(?:s|e|es)?|sum|summe|insgesamt|gesamt"
_MEAN = "mean|average|avg|moyenne|mittelwert"
_SPREAD = r"sd|s\.d|std|(?:st|std|standard)\.? ?(?:dev(?:iation)?|err(?:or)?)|variance|median|min|minimum|max|maximum"
_LATIN = f"sub-?total|{_TOTAL}|{_MEAN}|{_SPREAD}"
_CHINESE_TOTAL = _spaced("合计 总计 共计 总和 总数 求和 汇总 合計 總計 全国 全省 全市 全区 全县")
_CHINESE_MEAN = _spaced("平均") + "(?:值|数|分|水平)?|均值"
_CHINESE_SPREAD = "中位数|标准偏?差|标准误差?|方差|最[大小]值?|极[大小]值|最[高低][值分]|极差|变异系数"
_CHINESE = f"{_spaced('小计')}|{_CHINESE_TOTAL}|{_CHINESE_MEAN}|{_CHINESE_SPREAD}"
# These are ordinary labels too. A region must sum its neighbours, and a statistic must follow another.
_REGIONS = ("东部", "中部", "西部", "东北", "华北", "华东", "华中", "华南", "西南", "西北")
_COUNTS = {"n", "count", "valid n", "obs", "observations", "个数", "样本量", "样本数", "计数"}
_ERRORS = {"se", "s.e.", "s.e", "sem"}
_STATISTICS = _COUNTS | _ERRORS | {"range", "cv", "cv%", "rsd", "var", "iqr", "mode", "skewness", "kurtosis"}
_STATISTICS |= {"q1", "q2", "q3", "25%", "50%", "75%", "1st qu.", "3rd qu.", "偏度", "峰度", "众数"}
# Rows that stand for the whole, or hold what their columns are measured against.
_WHOLES = (
    r"(?:all|overall|whole|national|nationwide|world|global)(?: [a-z]+s| country| sample)?|total (?:all|of|for) .*"
    r"|eu ?-?\d*|euro(?: area|pean union).*|oecd|全[国省市区县部体球校班年].{0,2}|世界|总体|整体"
)
_REFERENCES = (
    r"(?:lsd|cv|rsd|lo[dq]|mdl)\b.*|weights?|(?:blank|qc|空白)[ _-]?\d*"
    r"|.*\b(?:quartile|percentile|detection limits?|background values?)"
    r"|.*(?:权重|背景值|标准值|限值|检出限|分位数|指标(?:方向|属性|性质)).*"
)
_LONGEST = 60  # characters

# Every text that `mentions` a summary holds one of these, which are quick to search for.
_LATIN_HINTS = "total sum gesamt mean average avg moyenne mittelwert sd s.d std dev err variance median min max"
HINTS = (*_LATIN_HINTS.split(), *"计計总均和全差误最极", "中位", "系数", *_REGIONS)


def mentions(text: str) -> bool:
    return is_region(text) or bool(re.search(f"(?<![a-z])(?:{_LATIN})(?![a-z])|{_CHINESE}", text.lower()))


def says_so(text: str) -> bool:
    """`Mean`, `Grand total (net)` or `OECD average`, but not `Total Oil` or `Below average`."""
    text = text[:_LONGEST].lower()
    if not any(hint in text for hint in HINTS) or re.match("above|below|over|under|[高低]于", text):
        return False
    alone = rf"(?:(?:grand|overall|column|sample|总|样本)?\W?(?:{_LATIN}|{_CHINESE})){{1,3}}"
    ending = f".* (?:total|{_MEAN})|.*(?:合计|小计|{_CHINESE_MEAN})"
    return bool(re.fullmatch(rf"\W*(?:{alone}|{ending})(?:\W*|\s*[(（].*)", text))


def is_statistic(text: str) -> bool:
    """`Range`, `Q3` or `变异系数 CV/%`, which under a mean is no sample's name."""
    return text.lower() in _STATISTICS or bool(re.match(f"(?:{_CHINESE_SPREAD}) ?[a-z]", text.lower()))


def may_sum_up(text: str) -> bool:
    """`All regions`, `LSD (0.05)` or `权重`."""
    return bool(re.fullmatch(f"{_WHOLES}|{_REFERENCES}", text[:_LONGEST].lower()))


def is_region(text: str) -> bool:
    return text.removesuffix("地区") in _REGIONS


def is_total(text: str) -> bool:
    return bool(re.search(f"total|{_CHINESE_TOTAL}|小计", text.lower()))


def is_count(text: str) -> bool:
    return text.lower() in _COUNTS


def is_standard_error(text: str) -> bool:
    return text.lower() in _ERRORS


def is_mean(text: str) -> bool:
    return bool(re.search(f"{_MEAN}|{_CHINESE_MEAN}|全国", text.lower()))


def closes(text: str) -> bool:
    """A plain total or mean, after which no data is to be expected."""
    return bool(re.fullmatch(rf"(?:grand )?(?:{_TOTAL}|{_MEAN}|{_CHINESE_TOTAL}|{_CHINESE_MEAN})\W*", text.lower()))
