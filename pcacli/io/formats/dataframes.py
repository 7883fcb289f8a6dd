"""Tables that come as named, typed columns: DataFrames, arrays, and the files that libraries read into them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import cached_property, partial
from typing import Any

import numpy as np

from pcacli import progress
from pcacli.arrays import Array, Extent, Floats, Indices, Mask
from pcacli.errors import Error
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.block import CellBlock, Cells
from pcacli.io.cells.parser import Mark, Parser, cell_text, guess_mark
from pcacli.io.cells.sheet import Sheet
from pcacli.io.size_limits import LARGEST
from pcacli.options import ReadOptions

BLOCK_CELLS, MIN_BLOCK_ROWS, BLOCKS_AHEAD = 1_000_000, 1000, 2
MIN_POLARS_ROWS = 100_000  # With fewer rows, polars does not repay the time of its import.
_MAX_COPIED_CELLS = 100_000  # A small array is copied column by column, the order in which it is read fastest.
_MAX_CONVERTED_CELLS = 2000
_SAMPLED_ROWS = 60
_BLOCKS_PER_SLICE = 4  # Each slice of a Parquet file has its row groups unpacked again.

Batches = Callable[[int, int], Iterator[Sequence[Any]]]  # Given a first row and a size, it yields lists of columns.
ValueLabels = Mapping[int, Mapping[Any, str]]


def from_object(data: Any, reading: ReadOptions) -> Sheet:
    """Read a pandas or polars DataFrame, or anything that numpy can make a matrix of."""
    if hasattr(data, "iloc"):
        return _from_pandas(data.to_frame().T.infer_objects() if data.ndim == 1 else data, reading)
    if hasattr(data, "to_dict") and hasattr(data, "schema"):
        return from_polars(data.lazy(), reading)
    matrix = np.asarray(data)
    if matrix.ndim not in (1, 2) or not matrix.size:
        raise Error("not-a-matrix")
    matrix = np.atleast_2d(matrix)
    names = [""] * matrix.shape[1]
    return (
        _from_matrix(matrix, names, reading) if matrix.dtype.kind in "fiu" else from_arrays([*matrix.T], names, reading)
    )


def _from_pandas(frame: Any, reading: ReadOptions) -> Sheet:
    names = np.asarray(frame.columns, object).tolist()
    if set(map(type, names)) != {str}:
        names = [" ".join(map(cell_text, name)) if isinstance(name, tuple) else cell_text(name) for name in names]
    levels = range(frame.index.nlevels if _has_row_names(frame.index) else 0)
    matrix = _numeric_matrix(frame)
    if matrix is not None and matrix.size and not levels:
        return _from_matrix(matrix, names, reading)
    columns = [_to_array(column) for _, column in frame.items()] if matrix is None else list(matrix.T)
    # The index goes last, so that column numbers stay those of the frame.
    columns += [_to_array(frame.index.get_level_values(level)) for level in levels]
    row_names = tuple(len(names) + level for level in levels)
    names += [cell_text(frame.index.names[level]) for level in levels]
    return from_arrays(columns, names, reading, row_names=row_names)


def _numeric_matrix(frame: Any) -> Array | None:
    """Return the frame as a matrix if it holds only numbers. For a small frame, converting is quicker than asking."""
    rows, columns = frame.shape
    if rows * columns > _MAX_CONVERTED_CELLS and any(
        dtype.kind not in "fiu" or not isinstance(dtype, np.dtype) for dtype in set(frame.dtypes.to_numpy().tolist())
    ):
        return None
    matrix: Array = frame.to_numpy()
    return matrix if matrix.dtype.kind in "fiu" else None


def _has_row_names(index: Any) -> bool:
    if index.nlevels > 1 or index.name is not None:
        return True
    if hasattr(index, "step"):
        return (index.start, index.step) != (0, 1)
    return not np.array_equal(index, np.arange(len(index)))


def _to_array(column: Any) -> Array:
    is_plain = isinstance(column.dtype, np.dtype) and column.dtype.kind != "O"
    return np.asarray(column) if is_plain else np.where(column.isna(), np.array(None), np.asarray(column, object))


def _block_rows(width: int) -> int:
    return max(MIN_BLOCK_ROWS, BLOCK_CELLS // max(1, width))


class _NumberCells(Cells):
    has_text = False

    def __init__(self, matrix: Array) -> None:
        self.matrix = matrix

    def column_texts(self, column: int, rows: Indices) -> list[str]:
        return list(map(cell_text, self.matrix[rows, column].tolist()))


class _PlainBlock(CellBlock):
    """It holds nothing but numbers, which are neither copied nor searched for their bounds unless someone asks."""

    def __init__(self, rows: Indices, values: Floats, cells: Cells, sums: Floats) -> None:
        super().__init__(rows, values, np.ndarray(values.shape, np.uint8, b"\0", strides=(0, 0)), cells)
        self.sums, self.non_plain_columns = sums, rows[:0]

    @cached_property
    def extent(self) -> Extent:
        return Extent(self.values.min(axis=0), self.values.max(axis=0), self.sums)


def _from_matrix(matrix: Array, names: Sequence[str], reading: ReadOptions) -> Sheet:
    parser, step = Parser(reading, guess_mark(reading, ())), _block_rows(len(names))
    if matrix.size <= _MAX_COPIED_CELLS:
        matrix = matrix.copy(order="F")

    def block(start: int) -> CellBlock:
        cells = _NumberCells(matrix[start : start + step])
        values, rows = np.asarray(cells.matrix, float), np.arange(start + 1, start + 1 + len(cells.matrix))
        with np.errstate(all="ignore"):
            if not parser.na_numbers and _sum_of_squares(values) <= LARGEST**2:
                return _PlainBlock(rows, values, cells, np.ones(len(values)) @ values)
        values = values.copy(order="K")
        return CellBlock.of(rows, values, _gaps_as_types(np.isnan(values)), cells, parser)

    rest = partial(_with_progress, block, range(step, len(matrix), step)) if len(matrix) > step else None
    return Sheet("", parser, block(0), rest, names=names)


def _sum_of_squares(values: Floats) -> float:
    """This sum exposes any gap, infinity or vast number, and BLAS finds it faster than numpy finds a bound."""
    lines = values.reshape(1, -1) if values.flags.c_contiguous else values.T
    return float(np.vecdot(lines, lines).sum())


def _with_progress(block: Callable[[int], CellBlock], starts: range) -> Iterator[CellBlock]:
    return map(block, progress.track(starts, "progress.reading"))


def _gaps_as_types(gaps: Mask) -> Array:
    return np.where(gaps, np.uint8(ct.EMPTY), np.uint8(ct.NUMBER))


class _ColumnCells(Cells):
    """It gives the texts of columns, each of which is an array or a polars Series of text."""

    def __init__(self, columns: Sequence[Any], value_labels: ValueLabels) -> None:
        self.columns, self.value_labels = columns, value_labels
        self.has_text = not all(isinstance(column, np.ndarray) and column.dtype.kind in "fiubMm" for column in columns)

    def block(self, start: int, parser: Parser) -> CellBlock:
        values = np.empty((len(self.columns[0]) if len(self.columns) else 0, len(self.columns)), order="F")
        types = np.zeros(values.shape, np.uint8, order="F")
        for index, column in enumerate(self.columns):
            values[:, index], types[:, index] = _parse_column(column, parser)
        return CellBlock.of(np.arange(len(values)) + start + 1, values, types, self, parser)

    @cached_property
    def _series(self) -> Cells:
        from pcacli.io.formats.polars_text import SeriesList

        return SeriesList(self.columns)

    def _is_array(self, column: int) -> bool:
        return isinstance(self.columns[column], np.ndarray)

    def search(self, column: int, rows: Indices, words: Sequence[str]) -> Mask:
        return (super().search if self._is_array(column) else self._series.search)(column, rows, words)

    def distinct(self, column: int, rows: Indices) -> list[str]:
        return (super().distinct if self._is_array(column) else self._series.distinct)(column, rows)

    def factorize(self, column: int, rows: Indices) -> tuple[Indices, list[str]]:
        return (super().factorize if self._is_array(column) else self._series.factorize)(column, rows)

    def stored_texts(self, column: int, rows: Indices) -> list[str]:
        if not self._is_array(column):
            return self.column_texts(column, rows)
        cells = self.columns[column]
        return [cell for cell in cells[rows].tolist() if type(cell) is str] if cells.dtype.kind in "OU" else []

    def column_texts(self, column: int, rows: Indices) -> list[str]:
        if not self._is_array(column):
            return self._series.column_texts(column, rows)
        cells = self.columns[column][rows]
        if cells.dtype.kind in "Mm":
            times = cells.astype(f"{cells.dtype.kind}8[us]").tolist()
            return list(map({time: cell_text(time) for time in set(times)}.__getitem__, times))
        if labels := self.value_labels.get(column):
            return [labels.get(cell) or cell_text(cell) for cell in cells.tolist()]
        return list(map(cell_text, cells.tolist()))


def _parse_column(column: Any, parser: Parser) -> tuple[Array | float, Array | int]:
    """Return the values and the types of a column's cells."""
    if not isinstance(column, np.ndarray):
        from pcacli.io.formats import polars_text

        return polars_text.read_words(column, parser)
    match column.dtype.kind:
        case "b":
            return column, ct.FLAG
        case "i" | "u":
            return column, ct.NUMBER
        case "f":
            return column, _gaps_as_types(gaps) if (gaps := np.isnan(column)).any() else ct.NUMBER
        case "m":
            return column / np.timedelta64(1, "h"), np.where(np.isnat(column), ct.EMPTY, ct.DURATION)
        case "M":
            return np.nan, np.where(np.isnat(column), ct.EMPTY, ct.DATE)
    return parser.read_all(column.tolist())


def _as_series(column: Any) -> Any:
    """Convert a column to a polars Series if each of its cells is text or None."""
    if isinstance(column, np.ndarray) and column.dtype.kind in "OU":
        import polars as pl

        with suppress(TypeError, ValueError):
            return pl.Series(column.tolist(), dtype=pl.String)
    return column


def _from_batches(batches: Batches, height: int, reading: ReadOptions, **details: Any) -> Sheet:
    """Make a sheet that reads its rows in batches. `details` are fields of the sheet, and include its `names`."""
    step, labelled = _block_rows(len(details["names"])), details.get("value_labels", {})
    first = next(batches(0, step))

    def block(parser: Parser, numbered: tuple[int, Sequence[Any]]) -> CellBlock:
        start, columns = numbered
        if height > MIN_POLARS_ROWS:
            progress.report("progress.reading", start / height)
            columns = [cells if index in labelled else _as_series(cells) for index, cells in enumerate(columns)]
        return _ColumnCells(columns, labelled).block(start, parser)

    def rest(parser: Parser) -> Iterator[CellBlock]:
        from pcacli.parallel import map_ahead

        numbered = zip(range(step, height, step), batches(step, step), strict=True)
        yield from map_ahead(partial(block, parser), numbered, BLOCKS_AHEAD)
        progress.report("progress.working", None)

    def sheet(mark: Mark) -> Sheet:
        parser = Parser(reading, mark)
        more = partial(rest, parser) if height > step else None
        return Sheet("", parser, block(parser, (0, first)), more, sheet, **details)

    samples = (column[:_SAMPLED_ROWS].tolist() for column in first if column.dtype.kind in "OU")
    return sheet(guess_mark(reading, [cell for cells in samples for cell in cells if type(cell) is str]))


def from_arrays(columns: Sequence[Array], names: Sequence[str], reading: ReadOptions, **details: Any) -> Sheet:
    height = max(map(len, columns), default=0)

    def batches(first: int, step: int) -> Iterator[Sequence[Any]]:
        for start in range(first, max(1, height), step):
            yield [column[start : start + step] for column in columns]

    return _from_batches(batches, height, reading, names=names, **details)


def from_polars(
    frame: Any, reading: ReadOptions, guard: Callable[[], AbstractContextManager[None]] = nullcontext
) -> Sheet:
    import polars as pl

    select = pl.selectors
    frame = frame.with_columns(
        select.decimal().cast(pl.Float64), select.struct().struct.json_encode(), select.array().arr.to_list()
    )
    height = frame.select(pl.len()).collect().item()

    def batches(first: int, step: int) -> Iterator[Sequence[Any]]:
        size = step * _BLOCKS_PER_SLICE if first else step
        for start in range(first, max(1, height), size):
            with guard():
                rows = frame.slice(start, size).collect()
            for part in rows.iter_slices(step) if len(rows) else [rows]:
                yield [
                    column if first and column.dtype == pl.String else column.to_numpy()
                    for column in part.get_columns()
                ]

    return _from_batches(batches, height, reading, names=frame.collect_schema().names())
