"""Holds what Word documents and Excel workbooks share. Both are zip archives of XML files, with the same properties."""

import io
import zipfile
from html import escape
from urllib.parse import quote

from pcacli.blocks import Report
from pcacli.i18n import language, printable

Entries = dict[str, bytes]  # These are the files of a zip archive, by name.

PROPERTIES = "docProps/core.xml"
DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_ESCAPED_IN_LINKS = '%#" <>[]^`{}\\'


def unzip(content: bytes) -> Entries:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def add_entry(archive: zipfile.ZipFile, name: str, content: bytes) -> None:
    """Add a file with no date, so that the same report gives the same bytes. A picture is compressed already."""
    method = zipfile.ZIP_STORED if name.endswith(".png") else zipfile.ZIP_DEFLATED
    archive.writestr(zipfile.ZipInfo(name), content, method, compresslevel=1)


def link_target(file: str) -> str:
    """Return a link to a file, with only the characters that no URI may hold percent-encoded.

    Chinese stays as it is, since Windows may decode a file's link in the system's code page instead of UTF-8.
    """
    return "".join(
        quote(char, errors="surrogateescape") if char in _ESCAPED_IN_LINKS or printable(char) != char else char
        for char in file
    )


def core_properties(report: Report) -> bytes:
    """Return the XML of the title and the author. Its comments say how to repeat the report."""
    fields = {
        "title": printable(str(report.title)),
        "creator": printable(report.display.author),
        "description": "\n".join(report.provenance().lines()),
        "language": "zh-CN" if language() == "zh" else "en-US",
    }
    return (
        f"{DECLARATION}<cp:coreProperties"
        ' xmlns:cp="http://schemas.openxmlformats.org/package/2006/metadata/core-properties"'
        ' xmlns:dc="http://purl.org/dc/elements/1.1/">'
        + "".join(f"<dc:{name}>{escape(text)}</dc:{name}>" for name, text in fields.items())
        + "</cp:coreProperties>"
    ).encode()
