"""Short names for columns. Reports use them in sentences and figures, and options accept them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

MAX_NAME_WIDTH = 32  # in terminal cells; a longer name does not fit in a sentence

_NUMBERED_QUESTION = r"(?s)(\d+)[、．.] ?(\D.*)"
_BRACKETED_UNITS = r"(?:\s*[(（\[][^()（）\[\]]*[)）\]])+$"
_UNIT_AFTER_CHINESE = r"(?<=[一-鿿])/?[a-z%]{1,4}$"
STEM_SEPARATOR = r"[\s_:：—-]"


def is_long(name: str) -> bool:
    wide = sum(unicodedata.east_asian_width(char) in "WF" for char in name)
    return len(name) + wide > MAX_NAME_WIDTH


def question_numbers(header: Sequence[str]) -> dict[str, str]:
    """Map each question to its short name. Give the whole header, so that leaving a column out renames no other.

    `9、I like it` is Q9, and the third column that starts with `16、` is Q16_3. If the questionnaire has no numbers
    of its own, a long name gets its column's number.
    """
    numbers = {name: match[1] for name in header if (match := re.fullmatch(_NUMBERED_QUESTION, name))}
    block_sizes, seen = Counter(numbers.values()), Counter[str]()
    short_names = {}
    for name, number in numbers.items():
        seen[number] += 1
        short_names[name] = f"Q{number}_{seen[number]}" if block_sizes[number] > 1 else f"Q{number}"
    if not numbers:
        short_names = {name: f"Q{column}" for column, name in enumerate(header, 1) if is_long(name)}
    taken = {name.upper() for name in header}
    return {name: short for name, short in short_names.items() if short not in taken}


def split_question(name: str, short_name: str) -> tuple[str, str]:
    """Return a question's stem and its own wording. In a matrix, `16、stem—first item` has both."""
    match = re.fullmatch(_NUMBERED_QUESTION, name)
    wording = match[2] if match else name
    stem, _, item = wording.rpartition("—")
    if "_" in short_name and stem and item.strip():
        return stem.strip("— "), item.strip()
    return "", wording


def without_unit(name: str) -> str:
    # The pattern for Chinese is slow to compile, so it is used only where it can match.
    return re.sub(_BRACKETED_UNITS if name.isascii() else f"{_BRACKETED_UNITS}|{_UNIT_AFTER_CHINESE}", "", name)


def aliases(header: Sequence[str]) -> dict[str, list[int]]:
    """Map every short name that a report may use to the columns that could have it, counted from 0.

    They are a question's number, and a name without its unit or without a stem that it shares with another name.
    """
    numbers = question_numbers(header)
    stems = [[name[: match.end()] for match in re.finditer(STEM_SEPARATOR, name)] for name in header]
    stem_counts = Counter(stem for own in stems for stem in own)
    columns: dict[str, list[int]] = {}
    for column, name in enumerate(header):
        tails = [name, *(name.removeprefix(stem) for stem in stems[column] if stem_counts[stem] > 1)]
        for alias in {numbers.get(name, name), *tails, *map(without_unit, tails)} - {""}:
            columns.setdefault(alias, []).append(column)
    return columns
