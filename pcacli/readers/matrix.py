"""A correlation or covariance matrix given in the place of rows, whole or as one triangle."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pcacli.arrays import Floats, Indices
from pcacli.errors import Error
from pcacli.options import Reading
from pcacli.readers import layout
from pcacli.readers.block import Block, Sheet, numeric
from pcacli.readers.cells import MISSING
from pcacli.readers.header import numbered
from pcacli.readers.opening import Input, name_of, sheets
from pcacli.readers.ranges import Finder


class Matrix(NamedTuple):
    """A square table of correlations or covariances."""

    finder: Finder
    columns: list[int]
    entries: Floats
    rounding: float  # how far an entry may be from the value that it stands for

    @property
    def file(self) -> str:
        return self.finder.file

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self.finder.names.full[column] for column in self.columns)

    def among(self, specs: tuple[str, ...], option: str) -> list[int]:
        return self.finder.among(self.columns, specs, option)


def read_matrix(data: Input, reading: Reading) -> Matrix:
    file = name_of(data)
    sheet = next((sheet for sheet in sheets(data, reading) if numeric(sheet.head.kinds).any()), None)
    if sheet is None or not layout.find(sheet, reading):
        raise Error("no-table", file=file)
    # A matrix's own first row can look like a header, and its header like a row.
    headers = [reading.header] if reading.header else ["", "none", str(sheet.head.rows[0])]
    tried = [_grid(sheet, each) for header in headers if (each := layout.find(sheet, replace(reading, header=header)))]
    found, blocks, columns = next((each for each in tried if sum(map(len, each[1])) == len(each[2]) > 1), tried[0])
    rows = np.concatenate([block.rows for block in blocks])
    if not len(rows) == len(columns) > 1:
        raise Error("matrix-not-square", file=file, rows=len(rows), columns=len(columns))
    width = sheet.head.width
    values, kinds = np.vstack([b.values[:, :width] for b in blocks]), np.vstack([b.kinds[:, :width] for b in blocks])
    entries = values[:, columns]

    def cell(places: Indices) -> str:
        return sheet.cell(rows[places[0][0]], columns[places[0][1]])

    if len(unread := np.argwhere(np.isnan(entries) & (kinds[:, columns] < MISSING))):
        raise Error("matrix-cell", file=file, cell=cell(unread))
    rounding = next((0.5 * 10.0**-d for d in range(1, 13) if np.array_equal(entries.round(d), entries, True)), 1e-12)
    entries = np.where(np.isnan(entries), entries.T, entries)
    if len(gaps := np.argwhere(np.isnan(entries))):
        raise Error("matrix-cell", file=file, cell=cell(gaps))
    if len(uneven := np.argwhere(np.abs(entries - entries.T) > 2.01 * min(rounding, 0.005) + 1e-12 * np.abs(entries))):
        raise Error("matrix-not-symmetric", file=file, cell=cell(uneven))
    if len(flat := np.argwhere(np.diag(entries.diagonal() <= 0))):
        raise Error("matrix-diagonal", file=file, cell=cell(flat))

    finder = Finder(file, sheet, _named_by_rows(found, blocks, columns))
    kept = _kept(finder, columns.tolist(), reading)
    return Matrix(finder, columns[kept].tolist(), ((entries + entries.T) / 2)[np.ix_(kept, kept)], rounding)


def _grid(sheet: Sheet, found: layout.Layout) -> tuple[layout.Layout, list[Block], Indices]:
    """The rows and columns that hold numbers, less a column that only numbers the rows."""
    inside = np.arange(found.columns[0], sheet.head.width)
    blocks = [b.take((b.rows >= found.first_row) & np.any(numeric(b.kinds[:, inside]), axis=1)) for b in sheet.blocks()]
    columns = inside[np.any([np.any(numeric(block.kinds[:, inside]), axis=0) for block in blocks], axis=0)]
    first = np.concatenate([block.values[:, columns[0]] for block in blocks])
    numbers_the_rows = len(columns) == len(first) + 1 and (first == np.arange(1, len(first) + 1)).all()
    return found, blocks, columns[int(numbers_the_rows) :]


def _named_by_rows(found: layout.Layout, blocks: list[Block], columns: Indices) -> layout.Layout:
    """Without a header, the rows' labels name the indicators."""
    if found.key is None or any(any(found.names.parts[column]) for column in columns):
        return found
    labels = dict(zip(columns, np.concatenate([block.down(found.key) for block in blocks]), strict=True))
    return replace(found, names=numbered([[labels.get(column, "")] for column in range(len(found.names.full))]))


def _kept(finder: Finder, columns: list[int], reading: Reading) -> list[int]:
    asked = finder.columns(reading.cols, "--cols") or columns
    left_out = finder.columns(reading.except_, "--except")
    return [columns.index(column) for column in asked if column in columns and column not in left_out]
