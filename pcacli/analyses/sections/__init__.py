"""One file a section. Its `write` yields the section's blocks, and what it adds to the summary and conclusion."""

from collections.abc import Iterator
from typing import TypeAlias

from pcacli.blocks import Block
from pcacli.i18n import Message


class Summary:
    """Sentences for the report's opening, with the figures that matter most."""

    def __init__(self, *sentences: Message) -> None:
        self.sentences = sentences


class Conclusion:
    """A paragraph for the report's end: what was found, in other words than the summary's. Caveats come last."""

    def __init__(self, *sentences: Message, is_a_caveat: bool = False) -> None:
        self.sentences, self.is_a_caveat = sentences, is_a_caveat


Passage: TypeAlias = Iterator[Block | Summary | Conclusion]
