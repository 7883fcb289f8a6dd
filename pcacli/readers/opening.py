"""From an input to the table that the options mean: its format, its sheet and its place."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from pcacli.errors import Error, UsageError, notice
from pcacli.options import Reading
from pcacli.readers import frames, layout
from pcacli.readers.block import Sheet, Tab, numeric
from pcacli.readers.groups import Group, GroupTable
from pcacli.readers.ranges import fold
from pcacli.readers.selection import Request
from pcacli.readers.source import Source
from pcacli.readers.table import Table

Input = Source | object  # anything else is a DataFrame or an array


def name_of(data: Input) -> str:
    return data.name if isinstance(data, Source) else type(data).__name__


def tabs(data: Input, reading: Reading) -> list[Tab]:
    if not isinstance(data, Source):
        return [Tab("", partial(frames.in_memory, data, reading))]
    if data.format == "workbook":
        from pcacli.readers import workbook

        return workbook.tabs(data, reading)
    if data.format == "text":
        from pcacli.readers import text

        return text.tabs(data, reading)
    return frames.tabs(data, reading)


def sheets(data: Input, reading: Reading) -> Iterator[Sheet]:
    """The sheet that --sheet names or else, one at a time, the visible ones."""
    found = tabs(data, reading)
    names = [tab.name for tab in found]
    if reading.sheet and any(names):
        wanted = reading.sheet
        matches = [tab for tab in found if tab.name == wanted] or [t for t in found if fold(t.name) == fold(wanted)]
        matches = matches or [tab for number, tab in enumerate(found, 1) if str(number) == wanted]
        if not matches:
            raise UsageError("unknown-sheet", file=name_of(data), name=wanted, sheets=names)
        yield matches[0].load()
        return
    for tab in [tab for tab in found if tab.visible] or found:
        sheet = tab.load()
        if others := [name for name in names if name != tab.name]:
            sheet = replace(sheet, notices=[notice("other-sheets", sheet=tab.name, others=others), *sheet.notices])
        yield sheet


def open_table(data: Input, reading: Reading, request: Request) -> Table:
    """The first usable table; failing that, the first of any kind, whose faults the caller will name."""
    if isinstance(data, Group):
        return GroupTable(data, reading.where, request)
    first = None
    for sheet in sheets(data, reading):
        if table := table_of(name_of(data), sheet, reading, request):
            if table.usable:
                return _focused(table)
            first = first or table
        if request.indicators and not reading.header and sheet.names is None:
            # One or two new rows are too few to tell a header by, but the model knows its names.
            for header in ("none", *map(str, sheet.head.rows[:10])):
                table = table_of(name_of(data), sheet, replace(reading, header=header), request)
                if table and table.usable and (header != "none" or table.layout.first_row == sheet.head.rows[0]):
                    return table
    if first is None:
        raise Error("no-table", file=name_of(data))
    return _focused(first)


def table_of(file: str, sheet: Sheet, reading: Reading, request: Request) -> Table | None:
    found = layout.find(sheet, reading)
    if found and reading.transpose:
        from pcacli.readers.transpose import turn

        sheet, reading = turn(file, sheet, found, reading)
        found = layout.find(sheet, reading)
    return Table(file, sheet, found, reading, request) if found else None


def _focused(table: Table) -> Table:
    """Where --cols points beside the first table, the table that it points at."""
    if table.request.indicators or not table.reading.cols:
        return table
    picks = table.finder.picks(table.reading.cols, "--cols")
    focus = {column for pick in picks for column in pick.columns}
    if not numeric(table.sheet.head.kinds[:, list(focus.difference(table.finder.inside))]).any():
        return table
    found = layout.find(table.sheet, table.reading, np.array(sorted(focus)))
    return Table(table.file, table.sheet, found, table.reading, table.request) if found else table
