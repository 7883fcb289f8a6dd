"""What some cells tell of the decimal mark."""

from collections import Counter
from collections.abc import Iterable, Sequence

from pcacli.io.cells.parser import Mark, possible_marks
from pcacli.options import ReadOptions

GUESSED_FROM = 1000  # cells


def shown_mark(votes: Counter[str]) -> Mark | None:
    """Return the mark that most cells need. `1,5` and `1.234,5` can each be read in only one way."""
    if votes["."] or votes[","]:
        return Mark.POINT if votes["."] >= votes[","] else Mark.COMMA
    return None


def points_may_group(columns: Iterable[Sequence[str]]) -> bool:
    """Recognise `1.352` beside `622` in one column, as points between thousands would give."""
    return any("." in "".join(texts) and any(len(text) > 1 and text.isdecimal() for text in texts) for texts in columns)


def open_mark(separator: str, points_seem_decimal: bool) -> Mark:
    """Choose a mark where no cell shows it. Commas between cells speak for points, and semicolons for nothing."""
    if separator == "," or (separator != ";" and points_seem_decimal):
        return Mark.LIKELY_POINT
    return Mark.UNKNOWN


def first_guess(reading: ReadOptions, texts: Sequence[str], separator: str = "") -> Mark:
    """Guess from any of a sheet's texts. Only the indicators decide, but a good guess saves reading them twice."""
    if reading.decimal:
        return Mark(reading.decimal)
    votes = possible_marks(texts[:: len(texts) // GUESSED_FROM + 1]) if texts else Counter()
    return shown_mark(votes) or open_mark(separator, bool(votes))
