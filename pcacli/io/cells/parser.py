"""The cell parser, which tells what a cell holds and gives its value if that is a number."""

import re
import threading
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from enum import StrEnum
from functools import cache
from itertools import chain, compress
from math import nan
from numbers import Number
from typing import Any

import numpy as np

from pcacli.arrays import Array, Floats
from pcacli.io.cells import cell_types as ct
from pcacli.options import ReadOptions

MISSING_WORDS = {"na", "n/a", "n.a.", "n.a", "nan", "-nan", "+nan", "null", "none", "<na>", "\\n", "#n/a", "缺失"}
MISSING_WORDS |= {"-", "--", "---", "—", "——", ".", "..", "...", "…", "……", ":", "?", "/", "(空)", "(跳过)"}
UNIT_DIVISORS = {"%": 100, "‰": 1000}
_WORDS = {"true": (1.0, ct.FLAG), "false": (0.0, ct.FLAG), "inf": (nan, ct.BROKEN), "infinity": (nan, ct.BROKEN)}
_BELOW_LIMIT_SHARE = {"half": 0.5, "zero": 0.0, "limit": 1.0}
_MAX_NUMBER_LENGTH = 400
_MAX_PLAIN_INTEGER = 1e18
_HOUR = timedelta(hours=1)

_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "\u2212\u2013\u2012\u2010\u2011\ufe63\u00a0\u202f\u2009\u2007\u3000\u2019￥。",
    "------     '¥.",
    "\u200b\u200e\u200f\ufeff",
)
_CURRENCY_CODES = ("US$", "HK$", "NT$", "R$", "A$", "C$", "RMB", "CNY", "USD", "EUR", "GBP", "CHF")
_CURRENCY = "|".join([*map(re.escape, _CURRENCY_CODES), "[$€£¥₹₩₽]"])
_NUMBER = rf"""(?x) (?P<below>(?:<=?|≤)\ ?)? (?P<sign>[+-])?\ ? (?P<currency>{_CURRENCY})?\ *(?P<open>\()?
    (?P<inner>{_CURRENCY})? (?P<late_sign>[+-])? (?P<digits>[.,]?[0-9](?:[0-9.,]|[\ '](?=[0-9]))*)
    (?P<exponent>(?:[eE][+-]?|[dD][+-])[0-9]+)? (?P<minus>-)? (?P<close>\))? \ *
    (?P<unit>{_CURRENCY}|[%‰]|\*+|[°℃℉㎡㎏]?[^\W\d_]{{0,8}}(?:/[^\W\d_]{{1,4}})?[23]??) (?P<late_close>\))?"""
_SPELLINGS = {
    mark: rf"(?:[0-9]*|[1-9][0-9]{{0,2}}([{group}' ])[0-9]{{3}}(?:\1[0-9]{{3}})*{lakhs})(?:[{mark}][0-9]*)?"
    for mark, group, lakhs in ((".", ",", "|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}"), (",", ".", ""))
}
_ERROR = r"#[A-Z/0_]+[!?]|#{3,}|Err:\d+|[+-]?(?:∞|(?i:inf|infinity))"
_CLOCK = r"([0-9]+):([0-5][0-9]):([0-5][0-9](?:\.[0-9]+)?)"
_NOT_UNITS = {*"月日号班组级期届", "月份", "季度", "st", "nd", "rd", "th"}
_BAND_ENDINGS = ("以下", "以上", "以内", "之间")
_PLAIN = re.compile(r"-?(?:0|[1-9][0-9]*)(\.[0-9]+)?")
_UNITS_LOCK = threading.Lock()
_DIGIT_SHAPES = str.maketrans("23456789", "1" * 8)
_compiled = cache(re.compile)  # A sheet of stored numbers and plain labels never needs these patterns.
MAX_SAMPLED_TEXTS = 1000  # cells


class Mark(StrEnum):
    """It says what is known of the decimal mark."""

    POINT = "."
    COMMA = ","
    LIKELY_POINT = "likely"  # `1.234` is read, but `1,234` is ambiguous.
    UNKNOWN = "unknown"  # Any number with a point or a comma is ambiguous.

    @property
    def is_known(self) -> bool:
        return self in (Mark.POINT, Mark.COMMA)


class Parser:
    """It reads the cells of one sheet, under one decimal mark."""

    def __init__(self, reading: ReadOptions, mark: Mark) -> None:
        self.mark = mark
        self.points_are_decimal = mark in (Mark.POINT, Mark.LIKELY_POINT)
        self.na = {word.strip().casefold() for spec in reading.na for word in (spec, *spec.split(", "))}
        self.na_numbers = [number for word in self.na for number in _as_numbers(word)]
        self.spellings_of_missing: set[str] = set()
        self.units = {ct.PERCENT: "%"}
        self._special_prefixes = _special_prefixes(frozenset(self.na))
        self._below_limit = _BELOW_LIMIT_SHARE.get(reading.below_limit)

    def read(self, cell: Any) -> tuple[float, int]:
        """Return a cell's value and type. The value is NaN unless the cell stands for a number."""
        if isinstance(cell, str):
            return self._read_text(cell)
        if cell is None:
            return nan, ct.EMPTY
        if isinstance(cell, bool | np.bool_):
            return float(cell), ct.FLAG
        if isinstance(cell, timedelta):
            return cell / _HOUR, ct.DURATION
        if isinstance(cell, date):
            return nan, ct.DATE
        if isinstance(cell, Number) and not isinstance(cell, complex):
            return float(cell), ct.NUMBER  # type: ignore[arg-type]
        return self._read_text(cell_text(cell))

    def read_all(self, cells: Sequence[object]) -> tuple[Floats, Array]:
        values, types = np.full(len(cells), nan), np.full(len(cells), ct.TEXT, np.uint8)
        starts = [cell[:2] if type(cell) is str else "" for cell in cells]
        of_words = set(filter(self.starts_a_word, set(starts)))
        unread = ~np.fromiter(map(of_words.__contains__, starts), bool, len(cells))
        both = np.fromiter(chain.from_iterable(map(self.read, compress(cells, unread.tolist()))), float)
        values[unread], types[unread] = both[::2], both[1::2]
        return values, types

    def starts_a_word(self, cell: str) -> bool:
        """Most labels can be known as text by their first two letters."""
        return cell[:1].isalpha() and cell < "\uff00" and cell[:2].lower() not in self._special_prefixes

    def _read_text(self, cell: str) -> tuple[float, int]:
        if self.starts_a_word(cell):
            return nan, ct.TEXT
        if (plain := _PLAIN.fullmatch(cell)) and (self.points_are_decimal or not plain[1]):
            return float(cell), ct.NUMBER
        text = (cell if cell.isascii() else cell.translate(_NARROW)).strip()
        if not text:
            return nan, ct.EMPTY
        word = text.casefold()
        if word in MISSING_WORDS or (self.na and self.na & {word, cell.strip().casefold()}):
            self.spellings_of_missing.add(cell)
            return nan, ct.MISSING
        if text.isalpha():
            return _WORDS.get(word, (nan, ct.TEXT))
        if match := _match_number(text):
            return self._read_number(match)
        if ":" in text and (clock := _compiled(_CLOCK).fullmatch(text)):
            return float(clock[1]) + int(clock[2]) / 60 + float(clock[3]) / 3600, ct.CLOCK
        if _compiled(rf"(?:{_CURRENCY}) *- *").fullmatch(text):  # Accounting formats show zero like this.
            return 0.0, ct.NUMBER
        return nan, ct.BROKEN if _compiled(_ERROR).fullmatch(text) else ct.TEXT

    def _read_number(self, match: re.Match[str]) -> tuple[float, int]:
        digits, unit = match["digits"], match["currency"] or match["inner"] or match["unit"]
        readings = _interpretations(digits)
        if not readings or _is_name(digits, unit):
            return nan, ct.TEXT
        if problem := self._decimal_mark_problem(readings):
            return nan, problem
        spelled = readings[Mark.COMMA if self.mark == Mark.COMMA else Mark.POINT]
        value = float(spelled + (match["exponent"] or "").lower().replace("d", "e"))
        if "-" in (match["sign"], match["late_sign"], match["minus"]) or match["open"]:
            value = -value
        if match["below"]:
            if self._below_limit is None:
                return nan, ct.BELOW_LIMIT
            value *= self._below_limit
        if unit:
            whole_unit = unit if unit == match["unit"] else unit + match["unit"]
            cell_type = self._unit_type(whole_unit)
            return (nan if cell_type == ct.TEXT else value / UNIT_DIVISORS.get(whole_unit, 1)), cell_type
        if match[0][0] == "0" and match[0][1:].isdecimal():
            return value, ct.ZERO_LED if len(digits) == len("07") else ct.ZERO_LED_LONG
        return value, ct.NUMBER

    def _decimal_mark_problem(self, readings: dict[str, str]) -> int | None:
        if self.mark.is_known:
            return None if self.mark in readings else ct.OTHER_MARK
        if readings.get(".") == readings.get(","):
            return None
        if self.mark == Mark.UNKNOWN:
            return ct.AMBIGUOUS
        if "." not in readings:
            return ct.OTHER_MARK
        return ct.AMBIGUOUS if "." in readings.get(",", "") else None

    def _unit_type(self, unit: str) -> int:
        with _UNITS_LOCK:
            cell_type = next((code for code, known in self.units.items() if known == unit), None)
            if cell_type is None:
                free = set(ct.CURRENCIES if _compiled(_CURRENCY).fullmatch(unit) else ct.UNITS) - self.units.keys()
                if not free:
                    return ct.TEXT
                self.units[cell_type := min(free)] = unit
        return cell_type


@cache
def _special_prefixes(na: frozenset[str]) -> frozenset[str]:
    """Return the first two letters of every cell that starts with a letter and is more than text."""
    words = (*MISSING_WORDS, *_WORDS, *na, *_CURRENCY_CODES, "err:")
    return frozenset(start.lower() for word in words for start in (word[:2], word[:1] + " ") if start[:1].isalpha())


def _as_numbers(word: str) -> Iterable[float]:
    with suppress(ValueError):
        yield float(word.replace(",", "."))


def _is_name(digits: str, unit: str) -> bool:
    """Recognise `2012年`, `3rd`, `1.男` and `7小时以下`, which name something where `12 kg` measures it."""
    if unit.isalpha() and digits.endswith("."):
        return True
    return unit in _NOT_UNITS or unit.endswith(_BAND_ENDINGS) or (unit in ("年", "年度") and len(digits) == len("2012"))


def _match_number(text: str) -> re.Match[str] | None:
    match = _compiled(_NUMBER).fullmatch(text.strip()) if len(text) < _MAX_NUMBER_LENGTH else None
    if not match or bool(match["open"]) != bool(match["close"]) + bool(match["late_close"]):
        return None
    return match if sum(map(bool, match.group("sign", "late_sign", "minus", "open"))) <= 1 else None


def _interpretations(digits: str) -> dict[str, str]:
    """Spell the digits as Python does, under each decimal mark that allows them. `1.` is 1 under both."""
    if digits.removesuffix(".").isdecimal():
        return dict.fromkeys(_SPELLINGS, digits.removesuffix("."))
    return {
        mark: _compiled(f"[^0-9{mark}]").sub("", digits).replace(",", ".")
        for mark, spelling in _SPELLINGS.items()
        if _compiled(spelling).fullmatch(digits)
    }


def possible_marks(texts: Iterable[str]) -> Counter[str]:
    """Count the texts that need a decimal point (`.`), need a comma (`,`), or change with the mark (`.,`)."""
    votes: Counter[str] = Counter()
    for shape, count in Counter("\0".join(texts).translate(_DIGIT_SHAPES).split("\0")).items():
        narrow = shape if shape.isascii() else shape.translate(_NARROW)
        if ("." in narrow or "," in narrow) and (number := _match_number(narrow)):
            readings = _interpretations(number["digits"])
            if readings.get(".") != readings.get(","):
                votes["".join(readings)] += count
    return votes


def is_number(text: str) -> bool:
    """Tell whether the text is a number under either decimal mark."""
    match = _match_number(text.translate(_NARROW))
    return bool(match and _interpretations(match["digits"]))


def cell_text(cell: object) -> str:
    """Return a cell's text as its sheet shows it, so that a year is 2004 and not 2004.0."""
    if isinstance(cell, str):
        return cell.strip()
    if cell is None:
        return ""
    if isinstance(cell, float):
        if cell.is_integer() and abs(cell) < _MAX_PLAIN_INTEGER:
            return str(int(cell))
        return "" if cell != cell else f"{cell:.15g}"
    if isinstance(cell, datetime) and cell.time() == time():
        return cell.date().isoformat()
    return str(getattr(cell, "value", cell) if type(cell).__name__ == "CellError" else cell)


def majority_mark(votes: Counter[str]) -> Mark | None:
    """Return the mark that most cells need. `1,5` and `1.234,5` can each be read in only one way."""
    if votes["."] or votes[","]:
        return Mark.POINT if votes["."] >= votes[","] else Mark.COMMA
    return None


def points_may_group_digits(columns: Iterable[Sequence[str]]) -> bool:
    """Recognise `1.352` beside `622` in one column, as points between thousands would give."""
    return any("." in "".join(texts) and any(len(text) > 1 and text.isdecimal() for text in texts) for texts in columns)


def default_mark(separator: str, points_seem_decimal: bool) -> Mark:
    """Choose a mark where no cell shows it. Commas between cells speak for points, and semicolons for nothing."""
    if separator == "," or (separator != ";" and points_seem_decimal):
        return Mark.LIKELY_POINT
    return Mark.UNKNOWN


def guess_mark(reading: ReadOptions, texts: Sequence[str], separator: str = "") -> Mark:
    """Guess from any of a sheet's texts. Only the indicators decide, but a good guess saves reading them twice."""
    if reading.decimal:
        return Mark(reading.decimal)
    votes = possible_marks(texts[:: len(texts) // MAX_SAMPLED_TEXTS + 1]) if texts else Counter()
    return majority_mark(votes) or default_mark(separator, bool(votes))
