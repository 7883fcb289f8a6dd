"""Each writer renders any report in one format, and computes nothing."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import IO, TYPE_CHECKING, NamedTuple

from pcacli.errors import Notice
from pcacli.writers import phrases as phrases

if TYPE_CHECKING:
    from pcacli.blocks import Report


class Format(NamedTuple):
    """A format that can be written."""

    extensions: tuple[str, ...]
    binary: bool = False
    draws: bool = False  # Figures take most of the time of a report that has them.


FORMATS = {
    "table": Format((".txt",)),
    "csv": Format((".csv",)),
    "tsv": Format((".tsv",)),
    "json": Format((".json",)),
    "md": Format((".md", ".markdown"), draws=True),
    "latex": Format((".tex",), draws=True),
    "html": Format((".html", ".htm"), draws=True),
    "xlsx": Format((".xlsx",), binary=True, draws=True),
    "docx": Format((".docx",), binary=True, draws=True),
}
PICTURES = {
    "png": Format((".png",), binary=True),
    "svg": Format((".svg",)),
    "pdf": Format((".pdf",), binary=True),
    "tiff": Format((".tiff", ".tif"), binary=True),
}
ALL_FORMATS = FORMATS | PICTURES
SINGLE_TABLE_FORMATS = ("csv", "tsv")
# One figure is given as a picture, or as a table of what it draws.
FIGURE_FORMATS = PICTURES | {name: FORMATS[name] for name in (*SINGLE_TABLE_FORMATS, "json")}


@dataclass(eq=False, repr=False)
class Destination:
    """A writer fills the stream, and adds anything that the user should know to the notices."""

    stream: IO[bytes]
    format: str
    is_file: bool = False
    # This saves a figure beside the document and returns its relative path. It is None if there is no such place.
    attach: Callable[[str, bytes], str] | None = None
    notices: list[Notice] = field(default_factory=list)

    def write_lines(self, lines: Iterable[str]) -> None:
        self.stream.writelines(f"{line}\n".encode(errors="replace") for line in lines)


def get_writer(name: str) -> Callable[[Report, Destination], None]:
    """Return the function that writes a format. Only that format's libraries are imported."""
    match name:
        case "table":
            from pcacli.writers.plain_text import write
        case "csv" | "tsv":
            from pcacli.writers.csv_json import write_csv as write
        case "json":
            from pcacli.writers.csv_json import write_json as write
        case "md":
            from pcacli.writers.markdown import write
        case "latex":
            from pcacli.writers.latex import write
        case "html":
            from pcacli.writers.html import write
        case "xlsx":
            from pcacli.writers.xlsx import write
        case "docx":
            from pcacli.writers.docx import write
        case _:
            from pcacli.writers.figures import write
    return write
