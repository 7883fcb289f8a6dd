"""Each format as sheets. A format's libraries are imported only when a file of that format is read."""

from pcacli.io.cells.sheet import Tab
from pcacli.io.source import Source
from pcacli.options import ReadOptions

Input = Source | object  # anything else is a DataFrame or an array


def name_of(data: Input) -> str:
    return data.name if isinstance(data, Source) else type(data).__name__


def tabs(data: Input, reading: ReadOptions) -> list[Tab]:
    """Only workbooks and MATLAB files have several, and names for them."""
    if not isinstance(data, Source):
        from pcacli.io.formats import frames

        return [Tab("", lambda: frames.sheet_of(data, reading))]
    if data.format == "workbook":
        from pcacli.io.formats.workbook import book

        return book.tabs(data, reading)
    if data.format == "text":
        from pcacli.io.formats.text.file import TextFile

        return [Tab("", lambda: TextFile(data, reading).sheet())]
    from pcacli.io.formats import statistical

    return statistical.tabs(data, reading)
