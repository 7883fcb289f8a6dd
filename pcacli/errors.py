"""What pcacli tells a user besides results: errors and notices."""

from collections.abc import Mapping
from typing import NamedTuple

from pcacli.i18n import Phrase, phrase, translate


class Error(Exception):
    """A problem that the user can mend. Its text names the cause and the way out."""

    status = 1

    def __init__(self, code: str, /, **details: object) -> None:
        super().__init__(translate(code, **details))
        self.code = code


class UsageError(Error):
    """The options are wrong, whatever the data holds."""

    status = 2


class Notice(NamedTuple):
    """Something that was skipped, decided or is worth a second look. Its details are in no language yet."""

    code: str
    details: Mapping[str, object]
    file: str = ""

    @property
    def words(self) -> Phrase:
        text = phrase(self.code, **self.details)
        return phrase("in-file", file=self.file, text=text) if self.file else text

    @property
    def message(self) -> str:
        return str(self.words)


def notice(code: str, /, **details: object) -> Notice:
    return Notice(code, details)
