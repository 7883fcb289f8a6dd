"""Years, dates and other periods, however they are spelled. This module alone defines what a year is."""

import re
import unicodedata
from contextlib import suppress
from datetime import date
from math import isnan, nan
from typing import Any

import numpy as np

from pcacli.arrays import Floats, Texts

FIRST_YEAR, LAST_YEAR = 1800, 2100
DAYS_IN_A_YEAR = 365.2425
MONTHS = 12
_EPOCH = date(2000, 1, 1)
_LAST_SHORT_YEAR = 68  # 69 is 1969, as it is for strptime.
_SECONDS_IN_A_DAY = 86_400
_AN_INSTANT = 1e-9  # seconds, so that midnight is still a time of day
_A_MILLISECOND = 0.001 / _SECONDS_IN_A_DAY  # in days
_PER_YEAR = {"half": 2, "quarter": 4, "month": MONTHS, "week": 53}

_MONTH_NAMES = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {name[:length]: n for n, name in enumerate(_MONTH_NAMES.split(), 1) for length in (3, 9)} | {"sept": 9}
_NUMERALS = {name: n for n, name in enumerate([*"一二三四五六七八九十", "十一", "十二"], 1)}
_PREFIXES = {"q": "quarter", "h": "half", "s": "half", "m": "month", "w": "week", "fy": "year", "yr": "year"}
_PREFIXES |= {name: name for name in ("year", "quarter", "month", "week")}
_SUFFIXES = {"年": "year", "月": "month", "日": "day", "号": "day", "季": "quarter", "周": "week"}
_IGNORED_TOKENS = {*"-/.,'_ 第度份", "st", "nd", "rd", "th"}
_STARTS = (*_MONTH_NUMBERS, *_NUMERALS, *_PREFIXES, *"第上下", "mon", "tue", "wed", "thu", "fri", "sat", "sun")
_TOKEN = "[0-9]+|[a-z]+|十[一二]|."
_WEEKDAY = r"(?<=\d)[, ]+(?:星期|周)?[一二三四五六日]$|^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? "
_CLOCK = r"[ t,]*([上下]午)? ?(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([ap]m)? ?(?:[a-z]{1,4})?(?:[+-][\d:]{1,5})?$"

_Parts = dict[str, Any]  # such as "year" and "month"; "clock" is a part of a day, and "number" is no date


def are_years(values: Any) -> Any:
    """Test a number, or each number in an array."""
    return (values >= FIRST_YEAR) & (values <= LAST_YEAR) & (values % 1 == 0)


def starts_with_year(text: str) -> bool:
    """Recognise `2019`, `2019年` and `2019 [YR2019]`, but not the wavelength `2019.5`."""
    match = re.match(r"[0-9]{4}(?![0-9.])", text)
    return bool(match and are_years(int(match[0])))


def are_packed_dates(values: Any) -> Any:
    """Recognise numbers such as 202001 and 20200131."""
    months = np.where(values >= FIRST_YEAR * 10_000, values // 100, values)
    days_fit = (months == values) | ((values % 100 >= 1) & (values % 100 <= 31))
    return are_years(months // 100) & (months % 100 >= 1) & (months % 100 <= MONTHS) & days_fit


def in_years(periods: Texts) -> Floats:
    """Return when each period begins: 2012年 is 2012.0 and 2020Q3 is 2020.5. A text that is no period gets NaN.

    Dates and times lie `DAYS_IN_A_YEAR` to the year from 1 January 2000. Plain numbers stay as they are, and months
    without a year (March, 3月) lie in the year 0. Give all the periods at once, since together they tell whether
    03/04/2020 is in March or in April.
    """
    texts = periods.tolist()
    distinct = list(dict.fromkeys(texts))
    days = _iso_days(distinct)
    times = _times(_parse_all(distinct)) if days is None else _EPOCH.year + days / DAYS_IN_A_YEAR
    return np.fromiter(map(dict(zip(distinct, times.tolist(), strict=True)).__getitem__, texts), float, len(texts))


def date_ranges(texts: list[str]) -> Floats:
    """Return a row for each period, with the day on which it starts and the day on which the next one starts.

    Days are counted from 1 January 2000. A text that is no period gets NaN.
    """
    if (days := _iso_days(texts)) is not None:
        return np.column_stack([days, days + [_A_MILLISECOND if ":" in text else 1 for text in texts]])
    return np.array(list(map(_date_range, _parse_all(texts))), float).reshape(-1, 2)


def _date_range(parts: _Parts) -> tuple[float, float]:
    if are_years(parts.get("number", 0)):
        parts = {"year": int(parts["number"])}
    if "number" in parts or isnan(_time(parts)):
        return nan, nan
    year = parts.get("year") or _EPOCH.year

    def first_day(month: int) -> int:
        return (date(year + month // MONTHS, month % MONTHS + 1, 1) - _EPOCH).days

    if "day" in parts or "clock" in parts:
        start = first_day(parts.get("month", 1) - 1) + parts.get("day", 1) - 1 + parts.get("clock", 0)
        return start, start + (_A_MILLISECOND if "clock" in parts else 1)
    if "week" in parts:
        start = (date.fromisocalendar(year, 1, 1) - _EPOCH).days + 7 * (parts["week"] - 1)
        return start, start + 7
    number, months = next(((parts[name], MONTHS // n) for name, n in _PER_YEAR.items() if name in parts), (1, MONTHS))
    return first_day((number - 1) * months), first_day(number * months)


def _parse_all(texts: list[str]) -> list[_Parts]:
    """Read all the texts in the usual way, or all in the other way, whichever is more regular."""
    readings = list(map(_parse, texts))
    usual, other = [first for first, _ in readings], [second for _, second in readings]
    return usual if usual == other else min(usual, other, key=lambda parts: _irregularity(_times(parts)))


def _times(parts: list[_Parts]) -> Floats:
    return np.array(list(map(_time, parts)), float)


def is_spelled_period(text: str) -> bool:
    """Tell whether the text names a period by more than a bare number."""
    return not text.replace(".", "", 1).isdecimal() and not all(isnan(_time(parts)) for parts in _parse(text))


def _iso_days(texts: list[str]) -> Floats | None:
    """numpy reads a million of them in the time that Python takes for a few thousand."""
    if texts and re.fullmatch(r"(?:\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::[\d.]+)?)?\n)+", "\n".join(texts) + "\n"):
        with suppress(ValueError):
            return np.asarray((np.array(texts, "datetime64[us]") - np.datetime64(_EPOCH)) / np.timedelta64(1, "D"))
    return None


def _irregularity(times: Floats) -> tuple[int, float]:
    """The right reading leaves the fewest texts unread, and then gives the most even steps."""
    steps = np.diff(np.sort(times[~np.isnan(times)]))
    steps = steps[steps > 0]
    return int(np.isnan(times).sum()), round(float(steps.max() / steps.min()), 3) if len(steps) else 1.0


def _parse(text: str) -> tuple[_Parts, _Parts]:
    """Return the usual reading, and the other one: day first, 2019-20 as a financial year, or 2020.03 as a month."""
    text = unicodedata.normalize("NFKC", text).strip().lower()
    if text[:1].isalpha() and not text.startswith(_STARTS):  # Most labels end here.
        return {}, {}
    if re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", text):
        return _parse_number(text)
    text = re.sub(_WEEKDAY, "", text)
    text, part_of_day = _split_clock(text) if ":" in text else (text, 0.0)
    if not text and part_of_day:
        return ({"clock": part_of_day},) * 2
    tokens = re.findall(_TOKEN, text.replace("上半年", "h1").replace("下半年", "h2"))
    if not (marked := _marked_parts(tokens)):
        return {}, {}
    usual, other = (
        parts | {"clock": part_of_day} if part_of_day and "day" in parts else parts
        for parts in _assign_numbers(*marked, text)
    )
    return usual, other


def _parse_number(text: str) -> tuple[_Parts, _Parts]:
    year, point, month = text.partition(".")
    if point:
        return {"number": float(text)}, {"year": int(year), "month": int(month)} if are_years(float(year)) else {}
    return (_parse_packed(text) if are_packed_dates(float(text)) else {"number": float(text)},) * 2


def _parse_packed(digits: str) -> _Parts:
    fields = (digits[:4], digits[4:6], digits[6:])
    return {name: int(field) for name, field in zip(("year", "month", "day"), fields, strict=True) if field}


def _split_clock(text: str) -> tuple[str, float]:
    if not (clock := re.search(_CLOCK, text)):
        return text, 0.0
    hour = int(clock[2])
    if half := clock[1] or clock[5]:
        hour = hour % 12 + (12 if half in ("pm", "下午") else 0)
    seconds = (hour * 60 + int(clock[3])) * 60 + float(clock[4] or 0)
    return text[: clock.start()], max(seconds, _AN_INSTANT) / _SECONDS_IN_A_DAY


def _marked_parts(tokens: list[str]) -> tuple[_Parts, list[str]] | None:
    """Return the parts that a word marks, and the other numbers. Return None if any word is not part of a period."""
    parts: _Parts = {}
    bare: list[str] = []
    awaited = ""
    for token in (str(_NUMERALS.get(word, word)) for word in tokens if word not in _IGNORED_TOKENS):
        if token.isascii() and token.isdecimal() and len(token) <= len("20200131"):
            if awaited:
                parts[awaited], awaited = int(token), ""
            else:
                bare.append(token)
        elif token in _MONTH_NUMBERS:
            parts["month"] = _MONTH_NUMBERS[token]
        elif bare and (token in _SUFFIXES or (token == "q" and len(bare[-1]) == 1)):
            parts[_SUFFIXES.get(token, "quarter")] = int(bare.pop())
        elif token in _PREFIXES and not awaited:
            awaited = _PREFIXES[token]
        else:
            return None
    is_a_code = not bare and len(tokens) > 1 and tokens[0] in ("s", "m", "h", "w")  # S1 and M2 name samples.
    return None if awaited or is_a_code or not (parts or bare) else (parts, bare)


def _assign_numbers(parts: _Parts, bare: list[str], text: str) -> tuple[_Parts, _Parts]:
    """Return the two ways in which the bare numbers may fill the parts that are lacking."""
    if len(bare) == 1 and not parts and are_packed_dates(float(bare[0])):
        return (_parse_packed(bare[0]),) * 2
    numbers = list(map(int, bare))
    years = [number for number, digits in zip(numbers, bare, strict=True) if len(digits) == len("2020")]
    small = [number for number, digits in zip(numbers, bare, strict=True) if len(digits) != len("2020")]
    if parts:
        return (_assign_beside_words(parts, years, small, text),) * 2
    match years, small:
        case [first, last], [] if first < last:
            return ({"year": first},) * 2
        case [year], [number]:
            is_next = numbers[0] == year and number == (year + 1) % 100
            return {"year": year, "month": number}, {"year": year} if is_next else {}
        case [year], [month, day] if numbers[0] == year:
            return ({"year": year, "month": month, "day": day},) * 2
        case ([year], [first, second]) | ([], [first, second, year]) if len(bare[-1]) > 1:
            day_first = {"year": _full_year(year), "month": second, "day": first}
            return day_first if "." in text else day_first | {"month": first, "day": second}, day_first
    return {}, {}


def _assign_beside_words(parts: _Parts, years: list[int], small: list[int], text: str) -> _Parts:
    """Place the numbers in texts such as `3 March 2020`, `Mar-20` and `Q1 2020`."""
    if "year" in parts:
        years = [*years, _full_year(parts["year"])]
    ends_in_a_year = len(small) > 1 or "month" not in parts or re.search(r"[-']\d\d$", text)
    if small and not years and ends_in_a_year:
        years, small = [_full_year(small[-1])], small[:-1]
    if len(years) > 1 or len(small) > 1 or (small and ("month" not in parts or "day" in parts)):
        return {}
    return parts | dict(zip(("year",), years, strict=False)) | dict(zip(("day",), small, strict=False))


def _full_year(year: int) -> int:
    if year >= 100:
        return year
    return year + (2000 if year <= _LAST_SHORT_YEAR else 1900)


def _time(parts: _Parts) -> float:
    """Return the start of the period in years, or NaN if there is no such period."""
    if "number" in parts:
        return float(parts["number"])
    year: int = parts.get("year", 0)
    part_of_day: float = parts.get("clock", 0.0)
    if not parts or (year and not are_years(year)):
        return nan
    if "day" in parts:
        try:
            days = (date(year or _EPOCH.year, parts.get("month", 1), parts["day"]) - _EPOCH).days
        except ValueError:
            return nan
        return (_EPOCH.year if year else 0) + (days + part_of_day) / DAYS_IN_A_YEAR
    for name, count in _PER_YEAR.items():
        if name in parts:
            return year + (int(parts[name]) - 1) / count if 1 <= parts[name] <= count else nan
    return year + part_of_day / DAYS_IN_A_YEAR
