"""Each writer renders any report in one format, and computes nothing."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from pcacli.writers import phrases as phrases

if TYPE_CHECKING:
    from pcacli.blocks import Report
    from pcacli.writers.destination import Destination


class Format(NamedTuple):
    """A format that can be written."""

    module: str  # imported only when it is used
    extensions: tuple[str, ...]
    binary: bool = False
    draws: bool = False  # whether a report in it has figures, which take most of its time


FORMATS = {
    "table": Format("terminal", (".txt",)),
    "csv": Format("delimited", (".csv",)),
    "tsv": Format("delimited", (".tsv",)),
    "json": Format("records", (".json",)),
    "md": Format("markdown", (".md", ".markdown"), draws=True),
    "latex": Format("latex", (".tex",), draws=True),
    "html": Format("page", (".html", ".htm"), draws=True),
    "xlsx": Format("excel", (".xlsx",), binary=True, draws=True),
    "docx": Format("word", (".docx",), binary=True, draws=True),
}
PICTURES = {
    "png": Format("picture", (".png",), binary=True),
    "svg": Format("picture", (".svg",)),
    "pdf": Format("picture", (".pdf",), binary=True),
    "tiff": Format("picture", (".tiff", ".tif"), binary=True),
}
ALL_FORMATS = FORMATS | PICTURES
ONE_TABLE = ("csv", "tsv")
# One figure is given as a picture, or as a table of what it draws.
OF_A_FIGURE = PICTURES | {name: FORMATS[name] for name in (*ONE_TABLE, "json")}


def writer(name: str) -> "Callable[[Report, Destination], None]":
    module = import_module(f"pcacli.writers.{ALL_FORMATS[name].module}")
    write: Callable[[Report, Destination], None] = module.write
    return write
