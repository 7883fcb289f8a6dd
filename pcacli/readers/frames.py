"""Tables that come as named, typed columns: Parquet, SPSS, Stata, MATLAB, DataFrames and arrays."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import Any

import numpy as np

from pcacli import progress
from pcacli.arrays import Array, Indices, Mask
from pcacli.errors import Error
from pcacli.options import Reading
from pcacli.parallel import ahead
from pcacli.readers.block import Block, Cells, Patterns, Sheet, Tab
from pcacli.readers.cells import DATE, EMPTY, FLAG, MISSING, Parser, spell
from pcacli.readers.source import Source

CELLS_IN_A_BLOCK, BLOCKS_AHEAD = 1_000_000, 2
LONG = 100_000  # rows, from which polars repays its import
Batches = Callable[[int, int], Iterator[Sequence[Any]]]  # the columns from a row on, so many rows at a time


class _Columns(Cells):
    """Each column is an array, or a polars Series of text. A long table's texts are read and searched by polars."""

    def __init__(self, columns: Sequence[Any], long: bool) -> None:
        if long:
            from pcacli.readers import spelling

            columns = list(map(spelling.as_strings, columns))
        self.columns = columns

    def block(self, start: int, parser: Parser) -> Block:
        values = np.empty((len(self.columns[0]) if len(self.columns) else 0, len(self.columns)), order="F")
        kinds = np.zeros(values.shape, np.uint8, order="F")
        for place, column in enumerate(self.columns):
            if not isinstance(column, np.ndarray):
                from pcacli.readers import spelling

                values[:, place], kinds[:, place] = spelling.spelled(column, parser)
            elif column.dtype.kind in "fiub":
                values[:, place] = column
                kinds[:, place] = FLAG if column.dtype.kind == "b" else np.isnan(column) * np.uint8(MISSING)
            elif column.dtype.kind in "Mm":
                values[:, place], kinds[:, place] = np.nan, np.where(np.isnat(column), EMPTY, DATE)
            else:
                values[:, place], kinds[:, place] = parser.read_all(column.tolist())
        return Block.of(np.arange(len(values)) + start + 1, values, kinds, self, parser)

    def search(self, column: int, rows: Indices, patterns: Patterns) -> Mask:
        if isinstance(self.columns[column], np.ndarray):
            return super().search(column, rows, patterns)
        from pcacli.readers import spelling

        return spelling.holding(self.columns[column], *patterns)[rows]

    def down(self, column: int, rows: Indices) -> list[str]:
        if isinstance(cells := self.columns[column], np.ndarray):
            cells = cells[rows]
            return list(map(spell, (cells.astype("datetime64[us]") if cells.dtype.kind == "M" else cells).tolist()))
        from pcacli.readers import spelling

        return spelling.texts(spelling.picked(cells, rows))


def _sheet(name: str, names: Sequence[str], height: int, batches: Batches, reading: Reading) -> Sheet:
    step, long = max(1000, CELLS_IN_A_BLOCK // max(1, len(names))), height > LONG
    parser, first = Parser(reading), next(batches(0, step))
    parser.decide(list(zip(*(column[:2000].tolist() for column in first if column.dtype.kind in "OU"), strict=True)))

    def block(numbered: tuple[int, Sequence[Any]]) -> Block:
        progress.report("progress.reading", numbered[0] / height)
        return _Columns(numbered[1], long).block(numbered[0], parser)

    def rest() -> Iterator[Block]:
        if height > step:
            yield from ahead(block, zip(range(step, height, step), batches(step, step), strict=True), BLOCKS_AHEAD)
            progress.report("progress.working", None)

    return Sheet(name, parser, _Columns(first, long).block(0, parser), rest, names)


def _sliced(columns: Sequence[Array], first: int, step: int) -> Iterator[Sequence[Any]]:
    for start in range(first, max([1, *map(len, columns)]), step):
        yield [column[start : start + step] for column in columns]


def in_memory(data: Any, reading: Reading, name: str = "") -> Sheet:
    """A pandas DataFrame, or anything that numpy can make a matrix of."""
    if not hasattr(data, "iloc"):
        if hasattr(data, "to_dict") and hasattr(data, "schema"):
            return _polars(data.lazy(), reading)
        matrix = np.asarray(data)
        if matrix.ndim not in (1, 2) or not matrix.size:
            raise Error("not-a-matrix")
        matrix = np.atleast_2d(matrix)
        names = [""] * matrix.shape[1]
        return _sheet(name, names, len(matrix), partial(_sliced, list(matrix.T)), reading)
    frame = data.to_frame().T.infer_objects() if data.ndim == 1 else data
    names = [" ".join(map(spell, each)) if isinstance(each, tuple) else spell(each) for each in frame.columns]
    all_floats = set(frame.dtypes) == {np.dtype(float)}  # then no Series need be made of each column
    columns = list(frame.to_numpy().T) if all_floats else [_array(column) for _, column in frame.items()]
    index = frame.index
    if index.nlevels > 1 or index.name is not None or not np.array_equal(index, np.arange(len(index))):
        # An index names rows. It goes last, so that column numbers stay those of the frame.
        for level in range(index.nlevels):
            names.append(INDEX + spell(index.names[level]))
            columns.append(_array(index.get_level_values(level)))
    return _sheet(name, names, len(frame), partial(_sliced, columns), reading)


INDEX = "\0"  # marks the name of a column that holds a DataFrame's index


def _array(column: Any) -> Array:
    plain = isinstance(column.dtype, np.dtype) and column.dtype.kind != "O"
    return np.asarray(column) if plain else np.where(column.isna(), np.array(None), np.asarray(column, object))


def _polars(frame: Any, reading: Reading, guard: Callable[[], AbstractContextManager[None]] = nullcontext) -> Sheet:
    import polars as pl

    kinds = pl.selectors
    frame = frame.with_columns(
        kinds.decimal().cast(pl.Float64), kinds.struct().struct.json_encode(), kinds.array().arr.to_list()
    )

    height = frame.select(pl.len()).collect().item()

    def batches(first: int, step: int) -> Iterator[Sequence[Any]]:
        # Each slice of a Parquet file has its row groups unpacked again, so past the head a slice holds several blocks.
        size = step * (4 if first else 1)
        for start in range(first, max(1, height), size):
            with guard():
                some = frame.slice(start, size).collect()
            for part in some.iter_slices(step) if len(some) else [some]:
                yield [each if first and each.dtype == pl.String else each.to_numpy() for each in part.get_columns()]

    names = [name.replace("__index_level_0__", INDEX) for name in frame.collect_schema().names()]
    return _sheet("", names, height, batches, reading)


def tabs(source: Source, reading: Reading) -> list[Tab]:
    guard = partial(source.failing_as, "damaged", BaseException)
    with guard(), warnings.catch_warnings(action="ignore"):
        if source.format == "matlab":
            return _matlab(source, reading)
        if source.format == "parquet":
            import polars as pl

            sheet = _polars(pl.scan_parquet(source.path, glob=False), reading, guard)
        elif source.format == "spss":
            import pyreadstat

            sheet = in_memory(pyreadstat.read_sav(str(source.path))[0], reading)
        else:
            import pandas as pd

            sheet = in_memory(pd.read_stata(source.path, convert_categoricals=False, compression=None), reading)
    return [Tab("", lambda: sheet)]


def _matlab(source: Source, reading: Reading) -> list[Tab]:
    from scipy.io import loadmat

    if source.start().startswith(b"MATLAB 7.3"):
        raise Error("matlab-hdf5", file=source.name)
    variables = loadmat(str(source.path), appendmat=False)
    return [
        Tab(name, partial(in_memory, value, reading, name))
        for name, value in variables.items()
        if isinstance(value, np.ndarray) and value.ndim == 2 and value.size and value.dtype.kind in "fiu"
    ]
