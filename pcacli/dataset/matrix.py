"""A correlation or covariance matrix that is given instead of rows, whole or as one triangle."""

from dataclasses import replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from pcacli.arrays import Floats, Indices, Mask
from pcacli.dataset.opening import candidate_sheets
from pcacli.detect import vocabulary
from pcacli.detect.column_spec import ColumnFinder, normalize
from pcacli.detect.layout import bounds as layouts
from pcacli.detect.layout.bounds import Layout
from pcacli.detect.layout.column_names import unique_names
from pcacli.errors import Error
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.block import CellBlock
from pcacli.io.cells.sheet import Sheet
from pcacli.io.formats import Input, input_name
from pcacli.options import ReadOptions

_MAX_DECIMALS = 12
_MAX_ROUNDING = 0.005
_ROUNDINGS_APART = 2.01  # An entry and its mirror may have been rounded opposite ways.


class Matrix(NamedTuple):
    """It holds a square table of correlations or covariances."""

    finder: ColumnFinder
    columns: list[int]
    entries: Floats
    rounding: float  # how far an entry may be from the value that it stands for

    @property
    def file(self) -> str:
        return self.finder.file

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self.finder.names.full[column] for column in self.columns)

    def indicator_indices(self, specs: tuple[str, ...], option: str) -> list[int]:
        return self.finder.indicator_indices(self.columns, specs, option)


class _Square(NamedTuple):
    """It holds the rows and columns that have numbers."""

    layout: Layout
    block: CellBlock
    columns: Indices


def read_matrix(data: Input, reading: ReadOptions) -> Matrix:
    file = input_name(data)
    sheet = next((sheet for sheet, _ in candidate_sheets(data, reading) if layouts.find_layout(sheet, reading)), None)
    if sheet is None:
        raise Error("no-table", file=file)
    sheet = sheet.in_memory()
    # A matrix's own first row can look like a header, and its header like a row.
    headers = [reading.header] if reading.header else ["", "none", str(sheet.head.rows[0])]
    tried = [
        _find_square(sheet, candidate)
        for header in headers
        if (candidate := layouts.find_layout(sheet, replace(reading, header=header)))
    ]
    square = next((candidate for candidate in tried if len(candidate.block) == len(candidate.columns) > 1), tried[0])
    if not len(square.block) == len(square.columns) > 1:
        raise Error("matrix-not-square", file=file, rows=len(square.block), columns=len(square.columns))
    finder, columns = ColumnFinder(file, sheet.places, _name_indicators(file, sheet, square)), square.columns.tolist()
    entries, rounding = _read_entries(file, sheet, square)
    asked, left_out = finder.columns(reading.cols, "--cols") or columns, finder.columns(reading.except_, "--except")
    kept = [columns.index(column) for column in asked if column in columns and column not in left_out]
    return Matrix(finder, square.columns[kept].tolist(), entries[np.ix_(kept, kept)], rounding)


def _find_square(sheet: Sheet, layout: Layout) -> _Square:
    """Find the block of numbers, without a column that only numbers the rows."""
    head, inside = sheet.head, np.arange(layout.columns[0], sheet.head.width)
    block = head.take(
        (head.rows >= layout.first_row) & ct.is_in(head.types[:, inside], ct.MEANT_AS_NUMBERS).any(axis=1)
    )
    columns = inside[ct.is_in(block.types[:, inside], ct.MEANT_AS_NUMBERS).any(axis=0)]
    counts = len(columns) == len(block) + 1 and (block.values[:, columns[0]] == np.arange(1, len(block) + 1)).all()
    return _without_margins(_Square(layout, block, columns[1:] if counts else columns))


def _without_margins(square: _Square) -> _Square:
    """Leave out `Mean` and `SD`, beside or under the variables that name both a row and a column."""
    layout, block, columns = square
    if layout.label_column is None or len(block) == len(columns):
        return square
    labels, names = (
        list(map(normalize, block.column_texts(layout.label_column))),
        [normalize(layout.names.full[item]) for item in columns],
    )
    in_rows, in_columns = np.isin(labels, names), np.isin(names, labels)
    margins = [*compress(labels, ~in_rows), *compress(names, ~in_columns)]
    if not all(item == "m" or vocabulary.statistic_named(item) for item in margins):
        return square
    return _Square(layout, block.take(in_rows), columns[in_columns])


def _read_entries(file: str, sheet: Sheet, square: _Square) -> tuple[Floats, float]:
    """Return the whole matrix, and how far rounding may have moved each entry."""
    block, columns = square.block, square.columns

    def refuse(code: str, faulty: Mask) -> None:
        for row, column in np.argwhere(faulty)[:1].tolist():
            raise Error(code, file=file, cell=sheet.places.cell(block.rows[row], columns[column]))

    entries = block.values[:, columns]
    refuse("matrix-cell", np.isnan(entries) & ~ct.is_in(block.types[:, columns], ct.GAPS))
    decimals = next(
        (d for d in range(1, _MAX_DECIMALS) if np.array_equal(entries.round(d), entries, True)), _MAX_DECIMALS
    )
    rounding = 0.5 * 10.0**-decimals
    entries = np.where(np.isnan(entries), entries.T, entries)
    refuse("matrix-cell", np.isnan(entries))
    slack = _ROUNDINGS_APART * min(rounding, _MAX_ROUNDING) + 10.0**-_MAX_DECIMALS * np.abs(entries)
    refuse("matrix-not-symmetric", np.abs(entries - entries.T) > slack)
    refuse("matrix-diagonal", np.diag(entries.diagonal() <= 0))
    return (entries + entries.T) / 2, rounding


def _name_indicators(file: str, sheet: Sheet, square: _Square) -> Layout:
    """Without a header, the rows' labels name the indicators. With one, they must be its names in its order."""
    layout, block, columns = square
    if layout.label_column is None:
        return layout
    labels = dict(zip(columns.tolist(), block.column_texts(layout.label_column), strict=True))
    if not any(map(layout.names.parts, labels)):
        return layout._replace(
            names=unique_names([[labels.get(column, "") for column in range(len(layout.names.full))]])
        )
    names = {column: normalize(layout.names.full[column]) for column in labels}
    is_named_alike = not set(names.values()).isdisjoint(
        map(normalize, labels.values())
    )  # If not, one side is abbreviated.
    for row, (column, label) in zip(block.rows.tolist(), labels.items(), strict=True):
        if is_named_alike and normalize(label) != names[column]:
            cell = sheet.places.cell(row, layout.label_column)
            raise Error("matrix-names", file=file, cell=cell, label=label, name=layout.names.full[column])
    return layout
