"""Where a writer writes."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import IO

from pcacli.errors import Notice


@dataclass(eq=False, repr=False)
class Destination:
    """The stream that a writer fills, and the list to which it adds what it has to say."""

    stream: IO[bytes]
    format: str
    is_file: bool = False
    # Saves a figure beside the document and gives its relative address. None where there is no such place.
    attach: Callable[[str, bytes], str] | None = None
    notices: list[Notice] = field(default_factory=list)

    def lines(self, lines: Iterable[str]) -> None:
        self.stream.writelines(f"{line}\n".encode(errors="replace") for line in lines)
