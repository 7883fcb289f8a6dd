"""What pcacli tells a user besides results: the plan, errors and notices."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from pcacli.i18n import Message, Phrase, phrase, translate


class PlanLine(NamedTuple):
    """One line of the plan, which shows how a table is read."""

    heading: Message
    text: Message
    needs_check: bool = False


class Error(Exception):
    """A problem that the user can mend. Its text names the cause and the way out."""

    status = 1
    plan: Sequence[PlanLine] = ()  # This holds the plan as far as reading got.

    def __init__(self, code: str, /, **details: object) -> None:
        super().__init__(translate(code, **details))
        self.code = code

    def joined_with(self, others: Sequence["Error"]) -> "Error":
        """Add a line for each other problem, so that the user can mend them all at once."""
        self.args = ("\n".join(map(str, (self, *others))),)
        return self


class UsageError(Error):
    """The options are wrong, whatever the data holds."""

    status = 2


class Notice(NamedTuple):
    """Something that was skipped, decided or is worth a second look. Its details are in no language yet.

    The kind is "plan" if the plan shows the same thing, and "advice" for statistical advice.
    """

    code: str
    details: Mapping[str, object]
    file: str = ""
    kind: Literal["notice", "plan", "advice"] = "notice"

    @property
    def words(self) -> Phrase:
        text = phrase(self.code, **self.details)
        return phrase("in-file", file=self.file, text=text) if self.file else text

    @property
    def message(self) -> str:
        return str(self.words)


def notice(code: str, /, **details: object) -> Notice:
    return Notice(code, details)
