"""Each writer renders any report in one format, and computes nothing."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from pcacli.report.parts import Report
    from pcacli.writers.destination import Destination


class Format(NamedTuple):
    module: str  # imported only when it is used
    extensions: tuple[str, ...]
    binary: bool = False
    document: bool = False  # something that a person may have worked on


FORMATS = {
    "table": Format("terminal", (".txt",)),
    "csv": Format("delimited", (".csv",)),
    "tsv": Format("delimited", (".tsv",)),
    "json": Format("records", (".json",)),
    "md": Format("markdown", (".md", ".markdown"), document=True),
    "latex": Format("latex", (".tex",), document=True),
    "html": Format("page", (".html", ".htm"), document=True),
    "xlsx": Format("excel", (".xlsx",), binary=True, document=True),
    "docx": Format("word", (".docx",), binary=True, document=True),
}
SIGNATURE = "Written by pcacli"  # how pcacli knows its own documents


def writer(name: str) -> "Callable[[Report, Destination], None]":
    write: Callable[[Report, Destination], None] = import_module(f"pcacli.writers.{FORMATS[name].module}").write
    return write
