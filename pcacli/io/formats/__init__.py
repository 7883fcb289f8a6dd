"""The readers of each file format. A format's libraries are imported only when such a file is read."""

from pcacli.io.cells.sheet import SheetEntry
from pcacli.io.source import Source
from pcacli.options import ReadOptions

Input = Source | object  # Anything but a Source is a DataFrame or an array.


def input_name(data: Input) -> str:
    return data.name if isinstance(data, Source) else type(data).__name__


def list_sheets(data: Input, reading: ReadOptions) -> list[SheetEntry]:
    """List an input's sheets. Only workbooks and MATLAB files have several, or names for them."""
    if not isinstance(data, Source):
        from pcacli.io.formats import dataframes

        return [SheetEntry("", lambda: dataframes.from_object(data, reading))]
    if data.format == "workbook":
        from pcacli.io.formats import workbook

        return workbook.list_sheets(data, reading)
    if data.format == "text":
        from pcacli.io.formats.delimited import TextFile

        return [SheetEntry("", lambda: TextFile(data, reading).sheet())]
    from pcacli.io.formats import statistical

    return statistical.list_sheets(data, reading)
