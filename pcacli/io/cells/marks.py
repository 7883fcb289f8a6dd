"""What some cells tell of the decimal mark."""

from collections import Counter
from collections.abc import Iterable, Sequence

from pcacli.io.cells.parser import Mark, possible_marks
from pcacli.options import ReadOptions

GUESSED_FROM = 1000  # cells


def shown_mark(votes: Counter[str]) -> Mark | None:
    """`1,5` or `1.234,5` can be read in only one way. Most such cells decide."""
    if votes["."] or votes[","]:
        return Mark.POINT if votes["."] >= votes[","] else Mark.COMMA
    return None


def points_may_group(columns: Iterable[Sequence[str]]) -> bool:
    """`1.352` beside `622` in one column, as thousands points would give."""
    return any("." in "".join(texts) and any(len(each) > 1 and each.isdecimal() for each in texts) for texts in columns)


def open_mark(separator: str, points_seem_decimal: bool) -> Mark:
    """Where no cell shows the mark. Commas between cells speak for points, and semicolons for nothing."""
    if separator == "," or (separator != ";" and points_seem_decimal):
        return Mark.LIKELY_POINT
    return Mark.UNKNOWN


def first_guess(reading: ReadOptions, texts: Sequence[str], separator: str = "") -> Mark:
    """From any of a sheet's texts. Only the indicators' cells decide, but a good guess spares reading them twice."""
    if reading.decimal:
        return Mark(reading.decimal)
    votes = possible_marks(texts[:: len(texts) // GUESSED_FROM + 1]) if texts else Counter()
    return shown_mark(votes) or open_mark(separator, bool(votes))
