"""The one cell parser: what a cell holds, and its value if that is a number."""

import re
import threading
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from itertools import chain, compress
from math import nan
from numbers import Number
from typing import Any

import numpy as np

from pcacli.arrays import Array, Extent, Floats
from pcacli.options import Reading

# Kinds of cell. The order matters: below FLAG a cell is meant as a number, and from MISSING on it holds nothing.
NUMBER, PADDED, PERCENT = 0, 1, 2
CURRENCIES, UNITS = range(3, 20), range(20, 200)
BELOW_LIMIT, AMBIGUOUS, OTHER_MARK, BROKEN, UNCALCULATED, TOO_LARGE = range(200, 206)
FLAG, DATE, TEXT = range(210, 213)
MISSING, EMPTY, ABSENT = range(220, 223)  # ABSENT lies past the end of a short line

LARGEST = 1e140  # squares of anything larger, summed, overflow

MISSING_WORDS = {"na", "n/a", "n.a.", "n.a", "nan", "null", "none", "<na>", "\\n", "#n/a", "缺失"}
MISSING_WORDS |= {"-", "--", "---", "—", "——", ".", "..", "...", "…", "……", ":", "?", "/"}
_WORDS = {"true": (1.0, FLAG), "false": (0.0, FLAG), "inf": (nan, BROKEN), "infinity": (nan, BROKEN)}
_BELOW_LIMIT_SHARE = {"half": 0.5, "zero": 0.0, "limit": 1.0}

_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "\u2212\u2013\u2012\u2010\u2011\ufe63\u00a0\u202f\u2009\u2007\u3000\u2019￥。",
    "------     '¥.",
    "\u200b\u200e\u200f\ufeff",
)
_CURRENCY_CODES = ("US$", "HK$", "NT$", "R$", "A$", "C$", "RMB", "CNY", "USD", "EUR", "GBP", "CHF")
_CURRENCY = "|".join([*map(re.escape, _CURRENCY_CODES), "[$€£¥₹₩₽]"])
_NUMBER = re.compile(
    rf"""(?P<below>(?:<=?|≤)\ ?)? (?P<sign>[+-])?\ ? (?P<currency>{_CURRENCY})?\ *(?P<open>\()?(?P<inner>{_CURRENCY})?
    (?P<late_sign>[+-])? (?P<digits>[.,]?[0-9](?:[0-9.,]|[\ '](?=[0-9]))*) (?P<exponent>(?:[eE][+-]?|[dD][+-])[0-9]+)?
    (?P<minus>-)? (?P<close>\))? \ * (?P<unit>{_CURRENCY}|[%‰]|\*+|[°℃℉㎡㎏]?[^\W\d_]{{0,8}}(?:/[^\W\d_]{{1,4}})?[23]??)
    (?P<late_close>\))?""",
    re.VERBOSE,
)
_PLAIN = re.compile(r"-?(?:0|[1-9][0-9]*)(\.[0-9]+)?")
_SPELLINGS = {
    mark: re.compile(
        rf"(?:[0-9]*|[1-9][0-9]{{0,2}}([{group}' ])[0-9]{{3}}(?:\1[0-9]{{3}})*{lakhs})(?:[{mark}][0-9]*)?",
    )
    for mark, group, lakhs in ((".", ",", "|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}"), (",", ".", ""))
}
_ERROR = re.compile(r"#[A-Z/0_]+[!?]|#{3,}|Err:\d+|[+-]?(?:∞|(?i:inf|infinity))")
_NOT_A_UNIT = re.compile(r"[月日号班组级期届]|月份|季度|st|nd|rd|th")
_NAMING_UNITS = threading.Lock()
_DIGIT_SHAPES = str.maketrans("23456789", "1" * 8)


class Parser:
    """Reads the cells of one sheet, under that sheet's decimal mark."""

    def __init__(self, reading: Reading) -> None:
        self.decimal = reading.decimal  # empty while nothing settles it
        self.points_are_decimal = reading.decimal == "." if reading.decimal else True
        self.na = {word.strip().casefold() for spec in reading.na for word in (spec, *spec.split(", "))}
        self.spellings_of_missing: set[str] = set()
        self.units = {PERCENT: "%"}
        self._below_limit = _BELOW_LIMIT_SHARE.get(reading.below_limit)
        words = (*MISSING_WORDS, *_WORDS, *self.na, *_CURRENCY_CODES, "err:")
        self._starts = {start.lower() for word in words for start in (word[:2], word[:1] + " ") if start}

    def decide(self, rows: Sequence[Sequence[object]], separator: str = "", partly: bool = False) -> None:
        """Settle the decimal mark from the cells that can be read in only one way. `partly` if more follow."""
        if self.decimal:
            return
        shapes = Counter(
            "\0".join(c for row in rows for c in row if type(c) is str).translate(_DIGIT_SHAPES).split("\0")
        )
        votes: Counter[str] = Counter()
        for shape, count in shapes.items():
            if re.search("[.,]", shape := shape.translate(_NARROW)) and (found := _match(shape)):
                votes["".join(_readings(found["digits"]))] += count
        if votes["."] or votes[","]:
            self.decimal = max(".,", key=votes.__getitem__)
            self.points_are_decimal = self.decimal == "."
        elif separator == ";" or (separator != "," and (_points_may_group(rows) if votes[".,"] else partly)):
            self.points_are_decimal = False

    def read(self, cell: Any) -> tuple[float, int]:
        if isinstance(cell, str):
            return self._read_text(cell)
        if cell is None:
            return nan, EMPTY
        if isinstance(cell, bool | np.bool_):
            return float(cell), FLAG
        if isinstance(cell, date | time | timedelta):
            return nan, DATE
        if isinstance(cell, Number) and not isinstance(cell, complex):
            return float(cell), NUMBER  # type: ignore[arg-type]
        return self._read_text(spell(cell))

    def read_all(self, cells: Sequence[object]) -> tuple[Floats, Array]:
        values, kinds = np.full(len(cells), nan), np.full(len(cells), TEXT, np.uint8)
        starts = [cell[:2] if type(cell) is str else "" for cell in cells]
        of_words = set(filter(self.starts_a_word, set(starts)))
        unread = ~np.fromiter(map(of_words.__contains__, starts), bool, len(cells))
        both = np.fromiter(chain.from_iterable(map(self.read, compress(cells, unread.tolist()))), float)
        values[unread], kinds[unread] = both[::2], both[1::2]
        return values, kinds

    def finish(self, values: Floats, kinds: Array) -> Extent:
        """Apply to numbers that a library has read the rules that it does not know."""
        for word in self.na:
            with suppress(ValueError):
                coded = (values == float(word.replace(",", "."))) & (kinds <= PADDED)
                values[coded], kinds[coded] = nan, MISSING
        extent = Extent.of(values)
        gappy = np.flatnonzero(np.isnan(extent.sums))
        some = gappy if 4 * len(gappy) < len(extent.sums) else slice(None)
        unmarked_gaps = (np.isnan(values[:, some]) & (kinds[:, some] < BELOW_LIMIT)).any()
        if not (unmarked_gaps or (np.fmax(-extent.low, extent.high) > LARGEST).any()):
            return extent
        odd = (kinds < BELOW_LIMIT) > (np.abs(values) <= LARGEST)
        kinds[odd] = np.select([np.isnan(values[odd]), np.isinf(values[odd])], [MISSING, BROKEN], TOO_LARGE)
        values[odd] = nan
        return Extent.of(values)

    def starts_a_word(self, cell: str) -> bool:
        """Most labels are known as text by their first two letters."""
        return cell[:1].isalpha() and cell < "\uff00" and cell[:2].lower() not in self._starts

    def _read_text(self, cell: str) -> tuple[float, int]:
        if self.starts_a_word(cell):
            return nan, TEXT
        if (plain := _PLAIN.fullmatch(cell)) and (self.points_are_decimal or not plain[1]):
            return float(cell), NUMBER
        text = (cell if cell.isascii() else cell.translate(_NARROW)).strip()
        if not text:
            return nan, EMPTY
        word = text.casefold()
        if word in MISSING_WORDS or (self.na and self.na & {word, cell.strip().casefold()}):
            self.spellings_of_missing.add(cell)
            return nan, MISSING
        if found := _match(text):
            return self._read_number(found)
        if re.fullmatch(rf"(?:{_CURRENCY}) *- *", text):  # how accounting formats show zero
            return 0.0, NUMBER
        return (nan, BROKEN) if _ERROR.fullmatch(text) else _WORDS.get(word, (nan, TEXT))

    def _read_number(self, found: re.Match[str]) -> tuple[float, int]:
        digits, unit = found["digits"], found["currency"] or found["inner"] or found["unit"]
        readings = _readings(digits)
        if not readings or _NOT_A_UNIT.fullmatch(unit) or (unit in ("年", "年度") and len(digits) == 4):
            return nan, TEXT
        if len(set(readings.values())) == 1 and not self.decimal:
            mark = "." if self.points_are_decimal else next(iter(readings))
        elif not (mark := self.decimal or ("." if self.points_are_decimal and "," not in digits else "")):
            return nan, AMBIGUOUS
        if mark not in readings:
            return nan, OTHER_MARK
        value = float(readings[mark] + (found["exponent"] or "").lower().replace("d", "e"))
        if "-" in (found["sign"], found["late_sign"], found["minus"]) or found["open"]:
            value = -value
        if found["below"]:
            if self._below_limit is None:
                return nan, BELOW_LIMIT
            value *= self._below_limit
        if unit:
            if unit != found["unit"]:
                unit += found["unit"]
            return value / {"%": 100, "‰": 1000}.get(unit, 1), self._kind_of(unit)
        return value, PADDED if digits[0] == "0" and digits[1:].isdecimal() else NUMBER

    def _kind_of(self, unit: str) -> int:
        with _NAMING_UNITS:
            kind = next((kind for kind, known in self.units.items() if known == unit), None)
            if kind is None:
                free = set(CURRENCIES if re.fullmatch(_CURRENCY, unit) else UNITS) - self.units.keys()
                if not free:
                    return TEXT
                self.units[kind := min(free)] = unit
        return kind


def _match(text: str) -> re.Match[str] | None:
    found = _NUMBER.fullmatch(text.strip()) if len(text) < 400 else None
    if not found or bool(found["open"]) != bool(found["close"]) + bool(found["late_close"]):
        return None
    return found if sum(map(bool, found.group("sign", "late_sign", "minus", "open"))) < 2 else None


def _readings(digits: str) -> dict[str, str]:
    """The digits as Python writes them, under each decimal mark that allows them."""
    return {
        mark: re.sub(f"[^0-9{mark}]", "", digits).replace(",", ".")
        for mark, spelling in _SPELLINGS.items()
        if spelling.fullmatch(digits)
    }


def _points_may_group(rows: Sequence[Sequence[object]]) -> bool:
    """Whether some column has `1.352` beside `622`, as thousands points would give."""
    seen: dict[bool, set[int]] = {True: set(), False: set()}
    for row in rows[1:]:
        for column, cell in enumerate(row):
            if isinstance(cell, str) and (plain := _PLAIN.fullmatch(cell.strip())) and len(cell) > 1:
                seen[bool(plain[1])].add(column)
    return bool(seen[True] & seen[False])


def is_number(text: str) -> bool:
    """Whether the text is a number under either decimal mark."""
    found = _match(text.translate(_NARROW))
    return bool(found and _readings(found["digits"]))


def spell(cell: object) -> str:
    """A cell's text as its sheet shows it: a year is not 2004.0."""
    if isinstance(cell, str):
        return cell.strip()
    if cell is None:
        return ""
    if isinstance(cell, float):
        return "" if cell != cell else str(int(cell)) if cell.is_integer() and abs(cell) < 1e18 else f"{cell:.15g}"
    if isinstance(cell, datetime) and cell.time() == time():
        return cell.date().isoformat()
    return str(getattr(cell, "value", cell) if type(cell).__name__ == "CellError" else cell)
