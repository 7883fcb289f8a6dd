"""Describes where a writer writes."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import IO

from pcacli.errors import Notice


@dataclass(eq=False, repr=False)
class Destination:
    """A writer fills the stream, and adds anything that the user should know to the notices."""

    stream: IO[bytes]
    format: str
    is_file: bool = False
    # This saves a figure beside the document and returns its relative path. It is None if there is no such place.
    attach: Callable[[str, bytes], str] | None = None
    notices: list[Notice] = field(default_factory=list)

    def lines(self, lines: Iterable[str]) -> None:
        self.stream.writelines(f"{line}\n".encode(errors="replace") for line in lines)
