"""The one policy for leaving a column or a row out.

Leaving out real data is worse than keeping a doubtful column in plain view. So it takes either certain evidence or two
independent signs: what the thing is called, and what it holds. With one sign it stays in, and the plan marks it.
"""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

MIN_ITEMS = 5  # It takes this many like columns to show a questionnaire.


class Role(StrEnum):
    """What a column or a row holds."""

    NUMBER = "number"
    ITEM = "item"  # of a questionnaire
    SERIAL = "serial"
    CODE = "code"
    PERIOD = "period"
    CLASS = "class"
    RESULT = "result"  # saved by an earlier analysis
    PARADATA = "paradata"  # recorded by a survey tool
    CONTACT = "contact"
    WEIGHT = "weight"
    FILTER = "filter"
    CONSTANT = "constant"
    SPARSE = "sparse"
    CLOCK = "clock"
    FLAG = "flag"
    TEXT = "text"
    EMPTY = "empty"
    SUMMARY = "summary"  # a row of totals or statistics

    # These are only ever doubts.
    COORDINATE = "coordinate"
    DERIVED = "derived"  # a total or a rank of other columns
    OFF_SCALE = "off-scale"


MEASURES = (Role.NUMBER, Role.ITEM)
KEYS = (Role.PERIOD, Role.CODE, Role.SERIAL)


class Guess(NamedTuple):
    """What one rule makes of a column or a row, and on which signs."""

    role: Role
    by_name: bool = False
    by_values: bool = False
    is_certain: bool = False  # The file itself says so, or the pattern needs no name.

    @property
    def is_decisive(self) -> bool:
        return self.is_certain or (self.by_name and self.by_values)


class Decision(NamedTuple):
    """A role, with the guess that settled it. Data that stays in may have a guess too, which is then a doubt."""

    role: Role = Role.NUMBER
    guess: Guess | None = None

    @property
    def doubt(self) -> Role | None:
        return self.guess.role if self.guess and not self.guess.is_decisive else None


def decide(guesses: Iterable[Guess | None]) -> Decision:
    """The first decisive guess gives the role. Otherwise the first guess with any sign is a doubt."""
    doubt = None
    for guess in filter(None, guesses):
        if guess.is_decisive:
            return Decision(guess.role, guess)
        if not doubt and (guess.by_name or guess.by_values):
            doubt = guess
    return Decision(Role.NUMBER, doubt)
