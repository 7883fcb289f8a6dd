"""--transpose: a sheet with its indicators in rows, turned before anything in it is judged.

Numbers and letters in the options mean places in the sheet as it stands, and names mean indicators.
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from pcacli.arrays import Indices, Mask
from pcacli.errors import Notice, UsageError, notice
from pcacli.locales import Words
from pcacli.options import Reading, Specs
from pcacli.readers.sheet import cell_types as ct
from pcacli.readers.sheet.block import CellBlock, Cells
from pcacli.readers.sheet.objects import ObjectCells
from pcacli.readers.sheet.places import Places, column_words, letter, row_words
from pcacli.readers.sheet.sheet import Sheet
from pcacli.readers.sheet.views import NOWHERE, stacked
from pcacli.readers.table import column_words as words
from pcacli.readers.table import layout as layouts
from pcacli.readers.table import row_words as row_kinds
from pcacli.readers.table.filters import in_spans, is_span
from pcacli.readers.table.finder import Finder
from pcacli.readers.table.layout import Layout


class _TurnedPlaces(Places):
    numbers_columns = False

    def __init__(self, rows: Indices) -> None:
        self._rows = rows  # the sheet row that each column was

    def cell(self, row: int, column: int) -> str:
        return f"{letter(max(0, row - 1))}{self._rows[column]}"

    def column(self, column: int) -> Words:
        return row_words(self._rows[[column]])

    def rows(self, rows: Iterable[int]) -> Words:
        return column_words(np.fromiter(rows, np.intp) - 1)

    def columns(self, columns: Iterable[int]) -> Words:
        return row_words(self._rows[list(columns)])


class _TurnedCells(Cells):
    def __init__(self, block: CellBlock, rows: Indices, columns: Indices) -> None:
        self.block, self.rows, self.columns = block, rows, columns  # places in the block, of our columns and rows
        self.has_text = block.cells.has_text

    def down(self, column: int, rows: Indices) -> list[str]:
        row = int(self.rows[column])
        return [""] * len(rows) if row == NOWHERE else self.block.across(row, self.columns[rows])

    def written(self, column: int, rows: Indices) -> list[str]:
        row = int(self.rows[column])
        at = self.block.at[[row]]
        return (
            []
            if row == NOWHERE
            else [
                text for each in self.columns[rows[:_WRITTEN]].tolist() for text in self.block.cells.written(each, at)
            ]
        )

    def across(self, row: int, columns: Indices) -> list[str]:
        rows = self.rows[columns]
        texts = iter(self.block.cells.down(int(self.columns[row]), self.block.at[rows[rows != NOWHERE]]))
        return ["" if each == NOWHERE else next(texts) for each in rows.tolist()]


_WRITTEN = 100  # cells of a row that are asked about the decimal mark, one by one


class _Cut(NamedTuple):
    """The part of the sheet that is turned."""

    rows: Indices  # by number
    naming: list[int]  # the columns that name the indicators
    samples: Indices  # the other columns
    notices: list[Notice]


def turn(file: str, sheet: Sheet, reading: Reading) -> tuple[Sheet, Reading] | None:
    """The turned sheet, and the options that remain for it. None if it holds no table."""
    sheet = sheet.in_memory()
    layout = layouts.find(sheet, reading) or layouts.of_words(sheet, reading)
    if not layout:
        return None
    finder = Finder(file, sheet.places, layout)
    (cols, named_cols), (except_, named_except), (label, named_label) = (
        _places(finder, specs) for specs in (reading.cols, reading.except_, reading.label)
    )
    by_number = [spec for spec in reading.except_rows if is_span(spec) and finder.named(spec) is None]
    rows, row_notices = _rows(sheet, layout, reading, by_number)
    naming = label or _naming_columns(sheet, layout)
    samples, column_notices = _samples(sheet, layout, naming, cols, except_)
    cut = _Cut(rows, naming, samples, row_notices + column_notices)
    has_numbers_for_names = (
        sheet.names is None and naming and naming[0] in layout.values and naming[0] < samples.min(initial=0)
    )
    remaining = replace(
        reading,
        cols=named_cols,
        except_=named_except,
        label=named_label,
        except_rows=tuple(spec for spec in reading.except_rows if spec not in by_number),
        rows="",
        header=str(naming[0] + 1) if has_numbers_for_names else "",
    )
    is_named = sheet.names is not None or bool(label) or not naming or bool(layout.row_names)
    return sheet.then(partial(_turned, cut, layout, is_named)), remaining


def _places(finder: Finder, specs: Specs) -> tuple[list[int], Specs]:
    """The sheet columns that the specs give by number or letter, and the specs that are names."""
    places, names = [], []
    for spec in specs:
        try:
            picks = finder.picks([spec], "")
        except UsageError:
            picks = []
        if picks and all(pick.is_by_place or pick.text[:1].isdecimal() for pick in picks):
            places += [column for pick in picks for column in pick.columns]
        else:
            names.append(spec)
    return places, tuple(names)


def _rows(sheet: Sheet, layout: Layout, reading: Reading, excepted: list[str]) -> tuple[Indices, list[Notice]]:
    """Those under the header, less the notes at the foot."""
    head = sheet.head
    filled = ct.among(head.types[:, layout.columns], ct.FILLED).sum(axis=1)
    keep: Mask = (head.rows >= layout.first_row) & (filled > 0)
    notices = [each for each in layout.notices if each.code == "skipped-above"]
    is_note = keep & (head.rows > head.rows[filled > 1].max(initial=0))
    for place in np.flatnonzero(keep & (filled <= 3) & (head.types[:, layout.columns[0]] == ct.TEXT)).tolist():
        is_note[place] |= row_kinds.opens_a_note(head.text(place, layout.columns[0]))
    if is_note.any():
        notices.append(notice("skipped-notes", rows=sheet.places.rows(head.rows[is_note])))
    keep &= ~is_note & (in_spans(head.rows, reading.rows) if reading.rows else True)
    if excepted and (left_out := keep & in_spans(head.rows, ",".join(excepted))).any():
        notices.append(notice("rows-excepted", rows=sheet.places.rows(head.rows[left_out])))
        keep &= ~left_out
    return head.rows[keep], notices


def _naming_columns(sheet: Sheet, layout: Layout) -> list[int]:
    """The columns of text before the first sample, or else one of codes."""
    if layout.row_names:
        return list(layout.row_names)
    leading = list(
        takewhile(lambda column: column in layout.words or _is_a_key(layout, column), layout.columns.tolist())
    )
    texts = [column for column in leading if column in layout.words and column not in sheet.hidden_columns]
    return texts or leading[-1:] or layout.words[:1].tolist()


def _is_a_key(layout: Layout, column: int) -> bool:
    """`序号` or `Entrez ID` before the first sample."""
    name = words.Name("".join(layout.names.parts(column)[-1:]))
    is_nameless = not name.text and bool(layout.names.parts(int(layout.columns[-1])))
    return (
        is_nameless
        or name.ends_in(words.CODES)
        or name.starts_with(words.CODES_FIRST)
        or name.is_one_of(words.SERIALS)
        or name.is_one_of(words.COUNTERS)
    )


def _samples(
    sheet: Sheet, layout: Layout, naming: list[int], cols: list[int], except_: list[int]
) -> tuple[Indices, list[Notice]]:
    """The columns from the first sample to the last. Those of text beyond them describe the indicators."""
    columns: list[int] = [column for column in layout.columns.tolist() if column not in naming]
    is_sample = [column not in layout.words for column in columns] if len(layout.values) else [True] * len(columns)
    first = len(
        list(
            takewhile(
                lambda column: (
                    (column in layout.words and any(is_sample) and len(layout.values) > 0) or _is_a_key(layout, column)
                ),
                columns,
            )
        )
    )
    last = len(is_sample) - len(list(takewhile(lambda each: not each, reversed(is_sample))))
    samples = [column for column in (cols or columns[first:last]) if column not in {*except_, *naming}]
    hidden = [column for column in samples if column in sheet.hidden_columns]
    outside = np.flatnonzero(ct.among(sheet.head.types[sheet.head.rows >= layout.first_row], ct.FILLED).any(axis=0))
    beside = [] if cols else sorted(set(outside.tolist()) - {*samples, *naming, *except_})
    notices = [notice("skipped-beside", columns=sheet.places.columns(beside))] if beside else []
    if hidden:
        notices.append(notice("hidden-samples", columns=sheet.places.columns(hidden)))
    return np.array(sorted(set(samples) - set(hidden)), np.intp), notices


def _turned(cut: _Cut, layout: Layout, is_named: bool, sheet: Sheet) -> Sheet:
    """With `is_named`, the naming columns give its names. Otherwise they are rows, among which its header is found."""
    head = sheet.head
    body = head.part(head.rows.searchsorted(cut.rows))
    top = _sample_names(sheet, layout)
    block = stacked([top, body]) if len(top) else body
    places = np.arange(len(block))
    if not is_named:  # an empty row becomes an empty column, past which another table may begin
        places = np.insert(
            places,
            len(top) + 1 + np.flatnonzero(np.diff(head.rows.searchsorted(cut.rows)) < np.diff(cut.rows)),
            NOWHERE,
        )
    columns = cut.samples if is_named else np.array(sorted([*cut.naming, *cut.samples.tolist()]), np.intp)
    values, types = (array[:, columns][places].T for array in (block.values, block.types))
    values[:, places == NOWHERE], types[:, places == NOWHERE] = np.nan, ct.EMPTY
    names = None
    if is_named:
        parts = zip(*(block.down(column) for column in cut.naming), strict=True)
        names = [" ".join(filter(None, each)) for each in parts] or [f"X{row}" for row in block.rows.tolist()]
        names[: len(top)] = [name if cut.naming else "" for name in names[: len(top)]]
    was = np.where(places == NOWHERE, 0, block.rows[places])
    return Sheet(
        sheet.name,
        sheet.parser,
        CellBlock(columns + 1, values, types, _TurnedCells(block, places, columns)),
        separator=sheet.separator,
        names=names,
        row_names=(0,) if len(top) and (is_named or top.types[0, cut.samples[:1]] != ct.TEXT) else (),
        hidden_columns=frozenset(np.flatnonzero(np.isin(was, sheet.hidden_rows)).tolist()),
        places=_TurnedPlaces(np.maximum(was, 1)),
        notices=[*sheet.notices, *cut.notices],
    )


def _sample_names(sheet: Sheet, layout: Layout) -> CellBlock:
    """The header, as rows of cells. One that is short, or that the format keeps apart, is made into a row."""
    if sheet.names is None and not layout.row_names:
        return layout.header
    if not any(layout.names.rows[0]):
        return layout.header.part(slice(0))
    rows = layout.header.rows[:1] if len(layout.header) else np.array([0])
    names = [layout.names.full[column] if layout.names.parts(column) else "" for column in range(sheet.head.width)]
    return ObjectCells.of(rows, [names]).block(sheet.parser)
