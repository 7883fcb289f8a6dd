"""The words that mark a total or another summary row. The patterns expect lower case."""

import re


def _spaced(words: str) -> str:
    return "|".join("[ \u3000]*".join(word) for word in words.split())


_TOTAL = "total(?:s|e|es)?|sum|summe|insgesamt|gesamt"
_MEAN = "mean|average|avg|moyenne|mittelwert"
_SPREAD = r"sd|s\.d|std|(?:st|std|standard)\.? ?dev(?:iation)?|variance|median|min|minimum|max|maximum"
_LATIN = f"sub-?total|{_TOTAL}|{_MEAN}|{_SPREAD}"
_CHINESE_TOTAL = _spaced("合计 总计 共计 总和 总数 求和 汇总 合計 總計 全国 全省 全市")
_CHINESE_MEAN = _spaced("平均") + "(?:值|数|水平)?|均值"
_CHINESE = f"{_spaced('小计')}|{_CHINESE_TOTAL}|{_CHINESE_MEAN}|中位数|标准偏?差|方差|最大值?|最小值?|极差|变异系数"
# These are also ordinary labels. A region must sum its neighbours, and a statistic must follow another.
_REGIONS = "(?:[东中西]部|东北|华[北东中南]|西[南北])(?:地区)?"
_STATISTICS = "n|count|range|cv|se|sem|var|skewness|kurtosis|偏度|峰度|个数|样本量"

# Quick to search for, but found inside words too. As one pattern, Python would search ten times as slowly.
HINTS = (f"{_LATIN}|{_CHINESE}", f"^(?:{_REGIONS}|{_STATISTICS})$")


def mentions(text: str) -> bool:
    return bool(re.search(f"(?<![a-z])(?:{_LATIN})(?![a-z])|{_CHINESE}|^(?:{_REGIONS}|{_STATISTICS})$", text.lower()))


def says_so(text: str) -> bool:
    """`Mean`, `Grand total (net)` or `OECD average`, but not `Total Oil`."""
    alone = rf"(?:(?:grand|overall|column|sample|总|样本)?\W?(?:{_LATIN}|{_CHINESE})){{1,3}}"
    ending = f".* (?:total|{_MEAN})|.*(?:合计|小计|{_CHINESE_MEAN})"
    return bool(re.fullmatch(rf"\W*(?:{alone}|{ending})(?:\W*|\s*[(（].*)", text[:60].lower()))


def is_statistic(text: str) -> bool:
    return bool(re.fullmatch(_STATISTICS, text.lower()))


def is_mean(text: str) -> bool:
    return bool(re.search(f"{_MEAN}|{_CHINESE_MEAN}|全国", text.lower()))


def closes(text: str) -> bool:
    """A plain total or mean, after which no data is to be expected."""
    return bool(re.fullmatch(rf"(?:grand )?(?:{_TOTAL}|{_MEAN}|{_CHINESE_TOTAL}|{_CHINESE_MEAN})\W*|", text.lower()))
