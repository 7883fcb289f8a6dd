"""--transpose: a sheet with its indicators in rows, turned before anything in it is judged.

Numbers and letters in the options mean places in the sheet as it stands, and names mean indicators.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import compress, dropwhile, takewhile
from typing import NamedTuple

import numpy as np

from pcacli.arrays import Indices
from pcacli.detect import vocabulary as words
from pcacli.detect.column_spec import ColumnFinder
from pcacli.detect.filters import in_row_ranges, is_row_range
from pcacli.detect.layout import bounds as layouts
from pcacli.detect.layout import row_words
from pcacli.detect.layout.bounds import Layout
from pcacli.errors import Error, Notice, notice
from pcacli.i18n import Message, phrase
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.block import NOWHERE, CellBlock, Cells, stack_blocks
from pcacli.io.cells.objects import ObjectCells
from pcacli.io.cells.sheet import Places, Sheet, column_letter
from pcacli.options import ReadOptions, Specs

_MAX_SAMPLED_CELLS = 100  # Only so many cells of a row are asked about the decimal mark.
_MAX_NOTE_CELLS = 3


class _TransposedPlaces(Places):
    has_column_letters = False

    def __init__(self, rows: Indices) -> None:
        self._rows = rows  # the sheet row that each column was

    def cell(self, row: int, column: int) -> str:
        return f"{column_letter(max(0, row - 1))}{self._rows[column]}"

    def column(self, column: int) -> Message:
        return super().rows(self._rows[[column]])

    def rows(self, rows: Iterable[int]) -> Message:
        return super().columns(row - 1 for row in rows)

    def columns(self, columns: Iterable[int]) -> Message:
        return super().rows(self._rows[list(columns)])


class _TransposedCells(Cells):
    def __init__(self, block: CellBlock, rows: Indices, columns: Indices) -> None:
        self.block, self.rows, self.columns = block, rows, columns  # These index the block as it was.
        self.has_text = block.cells.has_text

    def column_texts(self, column: int, rows: Indices) -> list[str]:
        row = int(self.rows[column])
        return [""] * len(rows) if row == NOWHERE else self.block.row_texts(row, self.columns[rows])

    def stored_texts(self, column: int, rows: Indices) -> list[str]:
        if (row := int(self.rows[column])) == NOWHERE:
            return []
        at, sources = self.block.at[[row]], self.columns[rows[:_MAX_SAMPLED_CELLS]].tolist()
        return [text for source in sources for text in self.block.cells.stored_texts(source, at)]

    def row_texts(self, row: int, columns: Indices) -> list[str]:
        rows = self.rows[columns]
        texts = iter(self.block.cells.column_texts(int(self.columns[row]), self.block.at[rows[rows != NOWHERE]]))
        return ["" if index == NOWHERE else next(texts) for index in rows.tolist()]


class _Region(NamedTuple):
    """It describes the part of the sheet that is turned."""

    layout: Layout  # of the sheet as it stands
    rows: Indices  # by number
    naming: list[int]  # the columns that name the indicators
    samples: list[int]  # the other columns
    is_named: bool  # If the names are not final, they become rows in which a header is sought.
    notices: list[Notice]


def transpose(file: str, sheet: Sheet, reading: ReadOptions) -> tuple[Sheet, ReadOptions] | None:
    """Return the turned sheet and the options that remain for it, or None if the sheet holds no table."""
    sheet = sheet.in_memory()
    if not (layout := layouts.find_layout(sheet, reading) or layouts.find_text_layout(sheet, reading)):
        return None
    finder = ColumnFinder(file, sheet.places, layout)
    (cols, named_cols), (except_, named_except), (label, named_label) = (
        _split_specs(finder, specs) for specs in (reading.cols, reading.except_, reading.label)
    )
    by_number = [spec for spec in reading.except_rows if is_row_range(spec) and finder.find(spec) is None]
    rows, row_notices = _select_rows(sheet, layout, reading, by_number)
    naming = label or _naming_columns(sheet, layout)
    samples, column_notices = _select_samples(sheet, layout, naming, cols, except_)
    except_rows = tuple(spec for spec in reading.except_rows if spec not in by_number)
    if not reading.answers and (texts := _text_samples(sheet, layout, rows, samples)):
        samples, except_rows = _drop_text_samples(finder, samples, texts, except_rows)
    is_named = bool(_stores_header_apart(sheet, layout) or label or not naming or naming[0] in layout.numeric_columns)
    region = _Region(layout, rows, naming, samples, is_named, row_notices + column_notices)
    named = {"cols": named_cols, "except_": named_except, "label": named_label, "except_rows": except_rows}
    return sheet.apply(partial(_transpose_region, region)), replace(reading, rows="", header="", **named)  # type: ignore[arg-type]


def _stores_header_apart(sheet: Sheet, layout: Layout) -> bool:
    """Tell whether the samples' names are stored apart, and not in a row of cells above the samples."""
    return sheet.names is not None or bool(layout.row_names)


def _split_specs(finder: ColumnFinder, specs: Specs) -> tuple[list[int], Specs]:
    """Return the sheet columns that the specs give by number or letter, and the specs that are names."""
    columns, names = [], []
    for spec in specs:
        picks = finder.matches([spec], "") if finder.valid_items([spec]) == (spec,) else []
        if picks and all(pick.is_by_place or pick.text[:1].isdecimal() for pick in picks):
            columns += [column for pick in picks for column in pick.columns]
        else:
            names.append(spec)
    return columns, tuple(names)


def _select_rows(
    sheet: Sheet, layout: Layout, reading: ReadOptions, excepted: list[str]
) -> tuple[Indices, list[Notice]]:
    """Return the rows from the first that reaches across the table, less notes and what the options leave out."""
    head, rows = sheet.head, sheet.head.rows
    filled = ct.is_in(head.types[:, layout.columns], ct.FILLED).sum(axis=1)
    top = min([layout.first_row, *layout.header.rows[:1].tolist()])
    if _stores_header_apart(sheet, layout):
        top = layout.first_row
    elif not reading.header:
        top = min([top, *rows[filled == len(layout.columns)][:1].tolist()])
    is_below, is_note = rows >= layout.first_row, rows > rows[filled > 1].max(initial=0)
    for index in np.flatnonzero(is_below & (filled <= _MAX_NOTE_CELLS)).tolist():
        is_note[index] |= row_words.is_note(head.text(index, layout.columns[0]))
    is_asked = ~is_below | in_row_ranges(rows, reading.rows or ":")
    is_excepted = (
        is_below & is_asked & in_row_ranges(rows, ",".join(excepted)) if excepted else np.zeros(len(rows), bool)
    )
    is_above = rows < min([top, *layout.header.rows[:1].tolist()])
    causes = {"skipped-above": is_above, "skipped-notes": is_note, "rows-excepted": is_excepted}
    skipped = {code: rows[which & (filled > 0)] for code, which in causes.items()}
    notices = [notice(code, rows=sheet.places.rows(numbers)) for code, numbers in skipped.items() if len(numbers)]
    return rows[(rows >= top) & (filled > 0) & is_asked & ~is_note & ~is_excepted], notices


def _naming_columns(sheet: Sheet, layout: Layout) -> list[int]:
    """Return the columns of text before the first sample, or else one column of codes."""
    if layout.row_names:
        return list(layout.row_names)
    if not len(layout.numeric_columns):
        return [int(layout.columns[0])]
    leading = list(takewhile(partial(_is_annotation, layout), layout.columns.tolist()))
    texts = [column for column in leading if column in layout.text_columns and column not in sheet.hidden_columns]
    if len(texts) > 1:
        texts = [column for column in texts if not _says_the_same(sheet, layout, column)] or texts
    return texts or leading[-1:] or layout.text_columns[:1].tolist()


def _says_the_same(sheet: Sheet, layout: Layout, column: int) -> bool:
    """Recognise `chr1` beside every gene, which tells no indicator apart. One unit for all is still worth keeping."""
    texts = sheet.head.distinct(column, sheet.head.rows >= layout.first_row)
    return len(texts) == 1 and not row_words.labels_units(layout.names.full[column])


def _is_annotation(layout: Layout, column: int) -> bool:
    """Recognise a column of text, or one such as `序号` or `Entrez ID` before the first sample."""
    name = words.Name("".join(layout.names.parts(column)[-1:]))
    is_nameless = not name.text and bool(layout.names.parts(int(layout.columns[-1])))
    is_numbered = any(map(str.isdecimal, name.text))  # `ID1` names one sample of several.
    is_a_code = not is_numbered and (name.ends_in(words.CODES) or name.starts_with(words.CODES))
    return column in layout.text_columns or is_nameless or is_a_code or name.is_one_of(words.SERIALS)


def _select_samples(
    sheet: Sheet, layout: Layout, naming: list[int], cols: list[int], except_: list[int]
) -> tuple[list[int], list[Notice]]:
    """Return the columns from the first sample to the last. Those beyond them describe the indicators."""
    columns: list[int] = layout.columns.tolist()
    if len(layout.numeric_columns):
        columns = [c for c in dropwhile(partial(_is_annotation, layout), columns) if c <= layout.numeric_columns[-1]]
    samples = set(cols or columns) - {*except_, *naming}
    used = np.flatnonzero(ct.is_in(sheet.head.types[sheet.head.rows >= layout.first_row], ct.FILLED).any(axis=0))
    outside = set() if cols else set(used.tolist()) - {*samples, *naming, *except_}
    skipped = {"skipped-beside": outside, "hidden-samples": samples & sheet.hidden_columns}
    notices = [notice(code, columns=sheet.places.columns(sorted(which))) for code, which in skipped.items() if which]
    return sorted(samples - sheet.hidden_columns), notices


def _text_samples(sheet: Sheet, layout: Layout, rows: Indices, samples: list[int]) -> list[int]:
    """Find the columns among the samples that hold no number, such as `Strand`."""
    if not len(layout.numeric_columns):
        return []
    texts = sorted(set(samples).intersection(layout.text_columns.tolist()))
    types = sheet.head.types[:, texts][np.isin(sheet.head.rows, rows[rows >= layout.first_row])]
    return list(compress(texts, ~np.any(ct.is_in(types, ct.MEANT_AS_NUMBERS), axis=0)))


def _drop_text_samples(
    finder: ColumnFinder, samples: list[int], texts: list[int], except_rows: Specs
) -> tuple[list[int], Specs]:
    """Apply --except-rows up to the last column of text, and return the samples and the specs that remain.

    A column of text that stayed would give every indicator a bad cell, so it is refused.
    """
    early = [column for column in samples if column <= texts[-1]]
    items = [
        item for spec in except_rows for item in (re.split("[,，]", spec) if finder.find(spec) is None else [spec])
    ]
    dropped = {item: column for item in items if (column := finder.find(item.strip())) in early}
    early = [column for column in early if column not in dropped.values()]
    if texts := [column for column in texts if column in early]:
        options = " ".join(f'--except-rows "{finder.names.full[column]}"' for column in texts)
        if not all(map(finder.names.parts, texts)):
            options = "--except " + ",".join(map(column_letter, texts))
        numeric = [column for column in early if column not in texts]
        more = phrase("numbers-before-text", columns=finder.describe_columns(numeric)) if numeric else ""
        columns = finder.describe_columns(texts)
        raise Error("text-among-samples", file=finder.file, columns=columns, options=options, more=more)
    remaining = tuple(item for item in items if item not in dropped)
    return [column for column in samples if column not in dropped.values()], remaining


def _transpose_region(region: _Region, sheet: Sheet) -> Sheet:
    layout, at = region.layout, sheet.head.rows.searchsorted(region.rows)
    block, indices = sheet.head.part(at), np.arange(len(at))
    if _stores_header_apart(sheet, layout) and any(layout.names.rows[0]):
        block, indices = stack_blocks([_header_row(sheet, layout), block]), np.arange(len(at) + 1)
    elif not region.is_named:  # An empty row becomes an empty column, past which another table may begin.
        filled = np.cumsum(ct.is_in(sheet.head.types, ct.FILLED).any(axis=1))[at]
        indices = np.insert(indices, 1 + np.flatnonzero(np.diff(filled) < np.diff(region.rows)), NOWHERE)
    columns = np.array(region.samples if region.is_named else sorted([*region.naming, *region.samples]), np.intp)
    values, types = (array[:, columns][indices].T for array in (block.values, block.types))
    values[:, indices == NOWHERE], types[:, indices == NOWHERE] = np.nan, ct.EMPTY
    was = np.where(indices == NOWHERE, 0, block.rows[indices])
    names_the_samples = len(block) > 0 and block.rows[0] < layout.first_row
    return Sheet(
        sheet.name,
        sheet.parser,
        CellBlock(columns + 1, values, types, _TransposedCells(block, indices, columns)),
        separator=sheet.separator,
        names=_indicator_names(block, region.naming, layout.first_row) if region.is_named else None,
        row_names=(0,) if names_the_samples else (),
        hidden_columns=frozenset(np.flatnonzero(np.isin(was, sheet.hidden_rows)).tolist()),
        places=_TransposedPlaces(np.maximum(was, 1)),
        notices=[*sheet.notices, *region.notices],
    )


def _header_row(sheet: Sheet, layout: Layout) -> CellBlock:
    names = [name if layout.names.parts(column) else "" for column, name in enumerate(layout.names.full)]
    return ObjectCells.of(np.array([layout.first_row - 1]), [names]).block(sheet.parser)


def _indicator_names(block: CellBlock, naming: list[int], first_row: int) -> list[str]:
    if not naming:
        return [f"X{row}" if row >= first_row else "" for row in block.rows.tolist()]
    return [" ".join(filter(None, parts)) for parts in zip(*map(block.column_texts, naming), strict=True)]
