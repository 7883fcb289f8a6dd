"""These functions check and normalize options' values. Each raises ValueError for what it cannot read."""

import codecs
import re
from collections.abc import Callable

KEEP_RULES = ("kaiser", "parallel", "cv", "econ", "all")
LAST_ROW = 2**62
MAX_HEADER_ROWS = 20
_SEPARATORS = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";", "bar": "|"}
_DECIMAL_MARKS = {"point": ".", "comma": ",", ".": ".", ",": ","}
_PER_INCH = {"in": 1.0, "cm": 2.54, "mm": 25.4}
_MIN_SIDE, _MAX_SIDE = 1, 50  # inches


def _require(holds: object) -> None:
    if not holds:
        raise ValueError


def between(low: float, high: float = 2**53) -> Callable[[float], float]:
    def check(value: float) -> float:
        _require(low <= value <= high)
        return value

    return check


def level(value: float) -> float:
    _require(0 < value < 1)
    return value


def items(text: str) -> list[str]:
    """Split at commas, whether Western or Chinese."""
    return [item.strip() for item in re.split("[,，]", text)]


def listing(specs: tuple[str, ...]) -> tuple[str, ...]:
    """Read ids that are given one by one or with commas."""
    return tuple(dict.fromkeys(item.lower() for spec in specs for item in items(spec)))


def row_spans(text: str) -> list[tuple[int, int]]:
    """Read `2:10,15,20:` as inclusive pairs of sheet row numbers."""
    spans = []
    for item in items(text):
        first, colon, last = item.replace("：", ":").partition(":")
        span = (int(first or 1), int(last or LAST_ROW)) if colon else (int(first), int(first))
        _require(1 <= span[0] <= span[1] <= LAST_ROW)
        spans.append(span)
    return spans


def row_bounds(spec: str) -> tuple[int, int]:
    """Return the first and last row that --rows allows."""
    spans = row_spans(spec) if spec else [(1, LAST_ROW)]
    return min(spans)[0], max(last for _, last in spans)


def rows(text: str) -> str:
    row_spans(text)
    return text


def header(text: str) -> str:
    text = text.lower().replace("：", ":")
    if text != "none":
        ((first, last),) = row_spans(text)
        _require(last - first < MAX_HEADER_ROWS)
    return text


def conditions(specs: tuple[str, ...]) -> tuple[str, ...]:
    _require(all(set(condition) & set("=<>") for condition in specs))
    return specs


def pivot(text: str) -> str:
    names, _, values = text.partition("=")
    _require(names.strip() and values.strip())
    return text


def answers(scales: tuple[str, ...]) -> tuple[str, ...]:
    """Python's `["never", "often"]` is one scale, as `"never,often"` is."""
    if all(len(items(scale)) == 1 for scale in scales):
        scales = (",".join(scales),)
    for words in map(items, scales):
        _require(all(words) and len(set(words)) == len(words) > 1)
    return scales


def separator(text: str) -> str:
    text = _SEPARATORS.get(text.lower(), text)
    _require(len(text) == 1 and text not in '"\r\n')
    return text


def decimal_mark(text: str) -> str:
    return _DECIMAL_MARKS[text.lower()]


def encoding(text: str) -> str:
    name = codecs.lookup(text).name
    "".encode(name)  # This refuses codecs that are not text encodings, such as hex.
    return name


def keep(text: str) -> str:
    """Return a rule's name, a count, or a share written as a percentage."""
    text = text.strip().lower()
    if text in KEEP_RULES:
        return text
    if text.isdecimal() and int(text) > 0:
        return str(int(text))
    percent = float(text[:-1]) if text.endswith(("%", "％")) else float(text) * 100
    _require(0 < percent <= 100)
    return f"{percent:.12g}%"


def rotation(text: str) -> str:
    return "" if text == "none" else text


def clusters(text: str) -> str:
    text = text.lower()
    _require(text == "auto" or int(text) >= 2)
    return text


def axes(text: str) -> str:
    first, second = (int(item.lower().removeprefix("pc").removeprefix("rc")) for item in items(text))
    _require(first != second and min(first, second) >= 1)
    return f"{first},{second}"


def labels(text: str) -> str:
    text = text.lower()
    _require(text in ("all", "none") or text.isdecimal())
    return text


def arrows(text: str) -> str:
    """Check a count of arrows, or a list of columns."""
    text = text.strip()
    _require(all(items(text)))
    return text


def one_line(text: str) -> str:
    text = " ".join(text.split())
    _require(text)
    return text


def split_rename(spec: str) -> tuple[str, str]:
    """Split at the last equals sign, because a heading such as `Sex (1=male)` may hold one."""
    old, _, new = spec.rpartition("=")
    return one_line(old), one_line(new)


def renames(specs: tuple[str, ...]) -> tuple[str, ...]:
    _require(len(dict(map(split_rename, specs))) == len(specs))
    return specs


def split_scale(spec: str) -> tuple[str, str]:
    name, _, columns = spec.partition("=")
    _require(all(items(columns)))
    return one_line(name), columns.strip()


def scales(specs: tuple[str, ...]) -> tuple[str, ...]:
    _require(len(dict(map(split_scale, specs))) == len(specs))
    return specs


def inches(text: str) -> tuple[float, float]:
    """Read `85x60mm` or `4inx3in` as a width and a height."""
    match = re.fullmatch(r"([\d.]+) ?(mm|cm|in|) ?[x×*,] ?([\d.]+) ?(mm|cm|in)", text.strip().lower())
    if not match:
        raise ValueError
    width, height = float(match[1]) / _PER_INCH[match[2] or match[4]], float(match[3]) / _PER_INCH[match[4]]
    _require(min(width, height) >= _MIN_SIDE and max(width, height) <= _MAX_SIDE)
    return width, height


def size(text: str) -> str:
    inches(text)
    return text
