"""Opens an input as the table that the options mean: it chooses the sheet, reshapes it, and makes a first plan."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from pcacli.detect.column_spec import normalize
from pcacli.detect.context import TableContext, locate
from pcacli.detect.filters import has_filters
from pcacli.detect.joining import JoinedTable, index_table
from pcacli.detect.layout import bounds as layouts
from pcacli.detect.layout.bounds import find_folds
from pcacli.detect.plan import PlannedTable, is_worth_analysing, plan_head
from pcacli.detect.request import Request
from pcacli.errors import Error, Notice, UsageError, notice
from pcacli.io.cells.block import CellBlock
from pcacli.io.cells.sheet import Sheet
from pcacli.io.formats import Input, input_name, list_sheets
from pcacli.io.paths import expand_home
from pcacli.io.source import Source
from pcacli.options import ReadOptions

_MAX_HEADER_TRIES = 10


class Opened(NamedTuple):
    """It holds an input's table. If all its rows have been seen, the plan is final and the rows come with it."""

    table: PlannedTable
    blocks: Iterable[CellBlock] | None = None  # These can be iterated many times.


class PartOfSource(Source):
    """It stands for some of a source's rows, and opens them in its own way."""

    def opened(self, reading: ReadOptions, request: Request) -> Opened:
        raise NotImplementedError


def sheet_names(data: Input, reading: ReadOptions) -> list[str]:
    """Return the names of the visible sheets that hold anything."""
    return [
        entry.name for entry in list_sheets(data, reading) if entry.name and entry.is_visible and not entry.is_empty()
    ]


def candidate_sheets(data: Input, reading: ReadOptions) -> Iterator[tuple[Sheet, list[Notice]]]:
    """Yield the sheet that --sheet names, or else each visible sheet with a notice of the others."""
    entries = list_sheets(data, reading)
    names = [entry.name for entry in entries]
    if reading.sheet and any(names):
        wanted = reading.sheet
        matches = [entry for entry in entries if entry.name == wanted] or [
            t for t in entries if normalize(t.name) == normalize(wanted)
        ]
        matches = matches or [entry for number, entry in enumerate(entries, 1) if str(number) == wanted]
        if not matches:
            raise UsageError("unknown-sheet", file=input_name(data), name=wanted, sheets=names)
        yield matches[0].load(), []
        return
    used = [entry for entry in entries if len(entries) == 1 or not entry.is_empty()]
    for entry in [entry for entry in used if entry.is_visible] or used:
        others = [other.name for other in used if other is not entry]
        choice = notice(
            "other-sheets", sheet=entry.name, others=others, number=entries.index(entry) + 1, count=len(entries)
        )
        yield entry.load(), [choice] if others else []


def open_table(data: Input, reading: ReadOptions, request: Request) -> Opened:
    """Open the first table that is worth analysing. If there is none, open the first table, or raise its error."""
    if isinstance(data, PartOfSource):
        return data.opened(reading, request)
    file, fallback = input_name(data), list[Opened | Error]()
    for sheet, notices in candidate_sheets(data, reading):
        has_other_sheets = bool(notices)
        if request.new and reading.transpose:
            notices.append(notice("turned"))
        try:
            if not (context := _reshape_and_locate(file, sheet, reading, request)):
                continue
            table, blocks = plan_head(context._replace(notices=notices))
        except Error as error:
            if not has_other_sheets or not _may_be_another_sheet(error, file, sheet, reading):
                raise
            fallback.append(error)
            continue
        opened = Opened(table, None if context.sheet.rest else blocks)
        if (
            request.schema
            or not has_other_sheets
            or is_worth_analysing(table)
            or (has_filters(reading) and _is_worth_analysing_unfiltered(context))
        ):
            return opened
        fallback.append(opened)
    first = fallback[0] if fallback else Error("no-table", file=file)
    if isinstance(first, Error):
        raise first
    return first


def _may_be_another_sheet(error: Error, file: str, sheet: Sheet, reading: ReadOptions) -> bool:
    """Tell whether the sheet lacks a model's columns, or is one that the options cannot have meant."""
    if error.code == "missing-columns" or (reading.pivot and error.code == "unknown-column"):
        return True
    context = locate(file, sheet, ReadOptions(), Request())
    return context is None or not _is_worth_analysing_unfiltered(context)


def _is_worth_analysing_unfiltered(context: TableContext) -> bool:
    bare = ReadOptions(header=context.reading.header, decimal=context.reading.decimal, answers=context.reading.answers)
    return is_worth_analysing(plan_head(context._replace(reading=bare, request=Request()))[0])


def _reshape_and_locate(file: str, sheet: Sheet, reading: ReadOptions, request: Request) -> TableContext | None:
    shaped: tuple[Sheet, ReadOptions] | None = sheet, reading
    if reading.transpose:
        from pcacli.dataset.reshape.transpose import transpose

        shaped = transpose(file, sheet, reading)
    if shaped and reading.pivot:
        from pcacli.dataset.reshape.pivot import pivot

        shaped = pivot(file, *shaped, request)
    context = shaped and _locate_by_names(file, *shaped, request)
    if context and context.sheet.places.has_column_letters and (parts := find_folds(context.sheet, context.layout))[1]:
        from pcacli.dataset.reshape.unfold import unfold

        context = locate(file, unfold(context.uncoded, context.layout, *parts), context.reading, request)
    if context and reading.join:
        context = locate(file, context.uncoded, context.reading, request, _read_second_table(context))
    return context or None


def _locate_by_names(file: str, sheet: Sheet, reading: ReadOptions, request: Request) -> TableContext | None:
    """Locate the table. One or two new rows are too few to tell a header by, but the model knows its names."""
    context, schema = locate(file, sheet, reading, request), request.schema
    if not schema or reading.header or sheet.names is not None:
        return context
    rows = sheet.head.rows[:_MAX_HEADER_TRIES]
    headers = ["none", *map(str, rows)]
    if context and _has_columns(context, schema.indicators):
        # The same header may stand further up too, above a few rows that passed for a title.
        headers = list(map(str, rows[rows < context.layout.header.rows[:1].max(initial=0) - 1]))
    for header in headers:
        other = locate(file, sheet, replace(reading, header=header), request)
        if other and _has_columns(other, schema.indicators) and (header != "none" or other.layout.first_row == rows[0]):
            return other
    return context


def _has_columns(context: TableContext, names: tuple[str, ...]) -> bool:
    return None not in context.finder.find_all(names)


def joined_file(join: str) -> str:
    """Return the path in --join, without its sheet."""
    return join if "#" not in join or os.path.exists(join) else join.rpartition("#")[0]  # noqa: PTH110


def _read_second_table(context: TableContext) -> JoinedTable:
    keys = _label_columns(context)
    if not keys:
        raise Error("join-needs-label", file=context.file)
    reading, path = context.reading, joined_file(context.reading.join)
    own = ReadOptions(sheet=reading.join[len(path) + 1 :], na=reading.na, below_limit=reading.below_limit)
    source = Source(expand_home(path))
    for sheet, _ in candidate_sheets(source, own):
        if layout := layouts.find_text_layout(sheet := sheet.in_memory(), own):
            other = index_table(
                source.name, sheet, layout, keys, [context.finder.names.full[column] for column in keys]
            )
            if not context.request.schema:
                other.check_matches(context.file, context.sheet, context.layout)
            return other
    raise Error("nothing-to-join", file=source.name)


def _label_columns(context: TableContext) -> list[int]:
    """Find the label columns of the table alone, since the options may name columns that the join has yet to add."""
    reading, finder, schema = context.reading, context.finder, context.request.schema
    if reading.label:
        return finder.columns(reading.label, "--label")
    if schema and schema.labels and _has_columns(context, schema.labels):
        return [column for column in finder.find_all(schema.labels) if column is not None]
    excepted = finder.valid_items(schema.withheld_among(finder.names.full) if schema else reading.except_)
    alone = replace(reading, cols=(), where=(), except_rows=(), time="", except_=excepted)
    return plan_head(context._replace(reading=alone, request=Request()))[0].plan.selection.labels
