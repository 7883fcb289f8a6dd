"""Each writer renders any report in one format, and computes nothing."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from pcacli.writers import phrases as phrases

if TYPE_CHECKING:
    from pcacli.blocks import Report
    from pcacli.writers.destination import Destination


class Format(NamedTuple):
    """This describes a format that can be written."""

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
ONE_TABLE = ("csv", "tsv")
# One figure is given as a picture, or as a table of what it draws.
OF_A_FIGURE = PICTURES | {name: FORMATS[name] for name in (*ONE_TABLE, "json")}


def writer(name: str) -> "Callable[[Report, Destination], None]":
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
