"""Names of classes that the cell parser would take for numbers or for gaps."""

import re
from collections.abc import Collection

_NUMBERED = r"(\d{1,3})\s*([^\W\d_]+)"
_REGION_CODE = r"[A-Z]{2,5}"


def are_numbered_classes(texts: Collection[str]) -> bool:
    """Recognise `1 North, 2 East, 3 South` among a column's distinct texts.

    Each number has a word of its own. Amounts such as `1 kg, 2 kg, 500 g` share a unit, or lie far apart.
    """
    matches = [re.fullmatch(_NUMBERED, text) for text in texts]
    numbers, words = ({match[group] for match in matches if match} for group in (1, 2))
    is_one_to_one = len(numbers) == len(words) == len(matches) > 1
    return is_one_to_one and max(map(int, numbers)) - min(map(int, numbers)) < 2 * len(numbers)


def na_is_a_name(others: Collection[str]) -> bool:
    """Tell whether `NA` is North America or Namibia, as it is among `AS` and `EU`. Among `M` and `F` it is a gap."""
    is_yes_or_no = not {"YES", "TRUE", "FALSE"}.isdisjoint(others)
    return bool(others) and not is_yes_or_no and all(re.fullmatch(_REGION_CODE, text) for text in others)
