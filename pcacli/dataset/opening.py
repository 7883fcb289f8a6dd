"""From an input to the table that the options mean: its format, its sheet, its shape and its first plan."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from pcacli.detect import layout as layouts
from pcacli.detect.context import TableContext, locate
from pcacli.detect.filters import has_filters
from pcacli.detect.finder import fold
from pcacli.detect.folds import folds
from pcacli.detect.plan import Table, is_worth_analysing, plan_head
from pcacli.detect.request import Request
from pcacli.errors import Error, Notice, UsageError, notice
from pcacli.io.cells.block import CellBlock
from pcacli.io.cells.sheet import Sheet
from pcacli.io.formats import Input, name_of, tabs
from pcacli.io.source import Source
from pcacli.options import ReadOptions

if TYPE_CHECKING:
    from pcacli.detect.joining import Joined

_HEADER_TRIED_IN = 10  # rows


class Opened(NamedTuple):
    """An input's plan. It is final, and comes with the rows of data, if they have all been seen."""

    table: Table
    blocks: Iterable[CellBlock] | None = None  # that can be gone through many times


class PartOfSource(Source):
    """Some of a source's rows, which it opens in its own way."""

    def opened(self, reading: ReadOptions, request: Request) -> Opened:
        raise NotImplementedError


def sheet_names(data: Input, reading: ReadOptions) -> list[str]:
    """Of the visible sheets that hold anything."""
    return [tab.name for tab in tabs(data, reading) if tab.name and tab.is_visible and not tab.is_empty()]


def sheets(data: Input, reading: ReadOptions) -> Iterator[tuple[Sheet, list[Notice]]]:
    """The sheet that --sheet names or else, one at a time, the visible ones, each with a notice of the others."""
    found = tabs(data, reading)
    names = [tab.name for tab in found]
    if reading.sheet and any(names):
        wanted = reading.sheet
        matches = [tab for tab in found if tab.name == wanted] or [t for t in found if fold(t.name) == fold(wanted)]
        matches = matches or [tab for number, tab in enumerate(found, 1) if str(number) == wanted]
        if not matches:
            raise UsageError("unknown-sheet", file=name_of(data), name=wanted, sheets=names)
        yield matches[0].load(), []
        return
    used = [tab for tab in found if len(found) == 1 or not tab.is_empty()]
    for tab in [tab for tab in used if tab.is_visible] or used:
        others = [other.name for other in used if other is not tab]
        choice = notice("other-sheets", sheet=tab.name, others=others, number=found.index(tab) + 1, count=len(found))
        yield tab.load(), [choice] if others else []


def open_table(data: Input, reading: ReadOptions, request: Request) -> Opened:
    """The first table that is worth analysing; failing that, the first of any kind, or the fault that it has."""
    if isinstance(data, PartOfSource):
        return data.opened(reading, request)
    file, fallback = name_of(data), list[Opened | Error]()
    for sheet, notices in sheets(data, reading):
        has_rivals = bool(notices)
        if request.new and reading.transpose:
            notices.append(notice("turned"))
        try:
            if not (context := _site(file, sheet, reading, request)):
                continue
            table, blocks = plan_head(context._replace(notices=notices))
        except Error as error:
            if not has_rivals or not _may_be_another_sheet(error, file, sheet, reading):
                raise
            fallback.append(error)
            continue
        opened = Opened(table, None if context.sheet.rest else blocks)
        if (
            request.schema
            or not has_rivals
            or is_worth_analysing(table)
            or (has_filters(reading) and _is_worth_it(context))
        ):
            return opened
        fallback.append(opened)
    first = fallback[0] if fallback else Error("no-table", file=file)
    if isinstance(first, Error):
        raise first
    return first


def _may_be_another_sheet(error: Error, file: str, sheet: Sheet, reading: ReadOptions) -> bool:
    """Whether the sheet lacks a model's columns, or is one that the options cannot have meant."""
    if error.code == "missing-columns" or (reading.pivot and error.code == "unknown-column"):
        return True
    context = locate(file, sheet, ReadOptions(), Request())
    return context is None or not _is_worth_it(context)


def _is_worth_it(context: TableContext) -> bool:
    bare = ReadOptions(header=context.reading.header, decimal=context.reading.decimal, answers=context.reading.answers)
    return is_worth_analysing(plan_head(context._replace(reading=bare, request=Request()))[0])


def _site(file: str, sheet: Sheet, reading: ReadOptions, request: Request) -> TableContext | None:
    shaped: tuple[Sheet, ReadOptions] | None = sheet, reading
    if reading.transpose:
        from pcacli.dataset.reshape.transpose import turn

        shaped = turn(file, sheet, reading)
    if shaped and reading.pivot:
        from pcacli.dataset.reshape.pivot import pivot

        shaped = pivot(file, *shaped, request)
    context = shaped and _located(file, *shaped, request)
    if context and context.sheet.places.numbers_columns and (found := folds(context.sheet, context.layout))[1]:
        from pcacli.dataset.reshape.unfold import unfolded

        context = locate(file, unfolded(context.uncoded, context.layout, *found), context.reading, request)
    if context and reading.join:
        context = locate(file, context.uncoded, context.reading, request, _joined(context))
    return context or None


def _located(file: str, sheet: Sheet, reading: ReadOptions, request: Request) -> TableContext | None:
    """One or two new rows are too few to tell a header by, but the model knows its names."""
    context, schema = locate(file, sheet, reading, request), request.schema
    if not schema or reading.header or sheet.names is not None or (context and _has(context, schema.indicators)):
        return context
    for header in ("none", *map(str, sheet.head.rows[:_HEADER_TRIED_IN])):
        other = locate(file, sheet, replace(reading, header=header), request)
        if (
            other
            and _has(other, schema.indicators)
            and (header != "none" or other.layout.first_row == sheet.head.rows[0])
        ):
            return other
    return context


def _has(context: TableContext, names: tuple[str, ...]) -> bool:
    return None not in context.finder.all_named(names)


def joined_file(join: str) -> str:
    """The path in --join, without its sheet."""
    return join if "#" not in join or os.path.exists(join) else join.rpartition("#")[0]  # noqa: PTH110


def _joined(context: TableContext) -> Joined:
    from pcacli.detect.joining import joined

    keys = _labels(context)
    if not keys:
        raise Error("join-needs-label", file=context.file)
    reading, path = context.reading, joined_file(context.reading.join)
    own = ReadOptions(sheet=reading.join[len(path) + 1 :], na=reading.na, below_limit=reading.below_limit)
    source = Source(os.path.expanduser(path))  # noqa: PTH111
    for sheet, _ in sheets(source, own):
        if layout := layouts.of_words(sheet := sheet.in_memory(), own):
            other = joined(source.name, sheet, layout, keys, [context.finder.names.full[column] for column in keys])
            if not context.request.schema:
                other.check_matches(context.file, context.sheet, context.layout)
            return other
    raise Error("nothing-to-join", file=source.name)


def _labels(context: TableContext) -> list[int]:
    """Of the table by itself, since the options may name columns that it has yet to get."""
    reading, finder, schema = context.reading, context.finder, context.request.schema
    if reading.label:
        return finder.columns(reading.label, "--label")
    if schema and schema.labels and _has(context, schema.labels):
        return [column for column in finder.all_named(schema.labels) if column is not None]
    excepted = finder.known(schema.withheld_among(finder.names.full) if schema else reading.except_)
    alone = replace(reading, cols=(), where=(), except_rows=(), time="", except_=excepted)
    return plan_head(context._replace(reading=alone, request=Request()))[0].plan.selection.labels
