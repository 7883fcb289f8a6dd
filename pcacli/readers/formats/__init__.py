"""Each format as sheets. A format's libraries are imported only when a file of that format is read."""

from pcacli.options import Reading
from pcacli.readers.sheet.sheet import Tab
from pcacli.readers.source.source import Source

Input = Source | object  # anything else is a DataFrame or an array


def name_of(data: Input) -> str:
    return data.name if isinstance(data, Source) else type(data).__name__


def tabs(data: Input, reading: Reading) -> list[Tab]:
    """Only workbooks and MATLAB files have several, and names for them."""
    if not isinstance(data, Source):
        from pcacli.readers.formats import frames

        return [Tab("", lambda: frames.sheet_of(data, reading))]
    if data.format == "workbook":
        from pcacli.readers.formats.workbook import book

        return book.tabs(data, reading)
    if data.format == "text":
        from pcacli.readers.formats.text.file import TextFile

        return [Tab("", lambda: TextFile(data, reading).sheet())]
    from pcacli.readers.formats import statistical

    return statistical.tabs(data, reading)
