"""The chosen indicators of one or more inputs, as chunks that can be read again."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from typing import TypeVar

import numpy as np

from pcacli.arrays import Array, Texts
from pcacli.errors import Error, Notice
from pcacli.locales import Words, say
from pcacli.options import Reading
from pcacli.readers import cells
from pcacli.readers.block import Block, as_slice
from pcacli.readers.chunk import Chunk
from pcacli.readers.opening import Input, name_of, open_table
from pcacli.readers.roles import Role
from pcacli.readers.schema import Schema
from pcacli.readers.selection import NUMBER_OPTIONS, Request, Units
from pcacli.readers.source import Source
from pcacli.readers.spool import Spool
from pcacli.readers.table import Misjudged, Table, settled

T = TypeVar("T")
HELD_IN_MEMORY = 40_000_000  # bytes of input


class Dataset:
    def __init__(self, inputs: Sequence[Input], reading: Reading, request: Request) -> None:
        if reading.time:
            request = request._replace(side={**request.side, "time": (reading.time,)})
        if schema := request.schema:
            side = {option: names for option, names in schema.side.items() if option != "weights"}
            units = Units(schema.units, np.array(schema.sizes)) if schema.units else None
            request = request._replace(side=side, indicators=schema.indicators, labels=schema.labels, units=units)
            reading = replace(reading, decimal=reading.decimal or ("," if schema.decimal == "," else ""))
        self.inputs, self.reading, self.request = inputs, reading, request
        # A column may be constant in each file and still vary across them.
        keep_constants = request.keep_constants or len(inputs) > 1
        self.tables = [open_table(inputs[0], reading, request._replace(keep_constants=keep_constants))]
        self.small = sum(map(_size, inputs)) <= HELD_IN_MEMORY
        self.verified = False
        self._kept: list[Chunk] | Spool[Chunk] | None = None
        self._beside: dict[str, int] = {}
        self._followed: tuple[tuple[str, ...], ...] = ()

    @property
    def first(self) -> Table:
        return self.tables[0]

    @property
    def name(self) -> str:
        return self.first.file

    def _named(self, columns: Sequence[int]) -> tuple[str, ...]:
        return tuple(map(self.first.layout.names.full.__getitem__, columns))

    @property
    def names(self) -> tuple[str, ...]:
        return self._named(self.first.chosen.indicators)

    @property
    def label_names(self) -> tuple[str, ...]:
        return self._named(self.first.chosen.labels)

    @property
    def side_names(self) -> dict[str, tuple[str, ...]]:
        return {option: self._named(columns) for option, columns in self.first.chosen.side.items()}

    @property
    def rows(self) -> int:
        self.verify()
        return sum(table.census.rows for table in self.tables)

    @property
    def gaps(self) -> Array:
        self.verify()
        return np.asarray(sum(table.census.gaps[table.chosen.indicators] for table in self.tables))

    def verify(self) -> None:
        if not self.verified:
            settled(lambda: sum(1 for _ in self.chunks()))

    def cell(self, chunk: Chunk, row: int, indicator: int | str) -> dict[str, str]:
        """The file, cell and column name, for a message. `indicator` is a number, or an option such as `weights`."""
        table = self.tables[chunk.file]
        column = table.chosen.side[indicator][0] if isinstance(indicator, str) else table.chosen.indicators[indicator]
        place = table.sheet.cell(int(chunk.rows[row]), column)
        return {"file": table.file, "cell": place, "column": table.layout.names.full[column]}

    def without_constants(self, indicators: Sequence[int]) -> "Dataset":
        """Less the indicators that prove constant over the rows that a fit uses."""
        self.first.leave_out_constants(self.first.chosen.indicators[place] for place in indicators)
        self.verified, self._kept = False, None
        return self

    def chunks(self) -> Iterator[Chunk]:
        """Every row, once. The first pass ends in Misjudged if it has to be repeated: see `settled`."""
        if self._kept is not None:
            yield from self._kept
            return
        spooled = (self.verified or self.request.revisited) and all(isinstance(each, Source) for each in self.inputs)
        kept: list[Chunk] | Spool[Chunk] | None = [] if self.small else Spool() if spooled else None
        for file, block in self._blocks():
            chunk = self._chunk(file, block)
            if kept is not None:
                kept.append(chunk)
            yield chunk
        self._kept = kept

    def chunks_with_columns(self) -> Iterator[tuple[Chunk, list[Array]]]:
        """Each chunk with all of the input's own columns, in the first file's order."""
        for file, block in self._blocks():
            table = self.tables[file]
            columns = [table.finder.named(name) for name in self.column_names]
            yield self._chunk(file, block), [_own_column(table, block, column) for column in columns]

    @property
    def column_names(self) -> tuple[str, ...]:
        return self._named(self.first.finder.inside)

    def _blocks(self) -> Iterator[tuple[int, Block]]:
        for file in range(len(self.inputs)):
            for block in self._table(file).blocks():
                yield file, block
        if self.verified:
            return
        if not self.request.indicators and len(self.tables) > 1:
            numeric = (
                t.layout.names.full[c] for t in self.tables[1:] for c in t.finder.inside if t.roles[c] == Role.NUMBER
            )
            if self.first.promote(set(numeric)):
                raise Misjudged
        unmatched = [table.filter.unmatched() if table.filter else {} for table in self.tables]
        for item, error in unmatched[0].items():
            if all(item in others for others in unmatched):
                raise error
        if not any(table.census.rows for table in self.tables):
            raise Error("no-rows", file=self.name)
        self.verified = True

    def _table(self, file: int) -> Table:
        """Later files are matched to the first by name."""
        if file:
            if self._followed != (self.names, self.label_names):
                self._followed, self.tables = (self.names, self.label_names), self.tables[:1]
            if file == len(self.tables):
                self.tables.append(self._follower(self.inputs[file]))
        return self.tables[file]

    def _follower(self, data: Input) -> Table:
        if self.request.indicators:
            return open_table(data, self.reading, self.request)
        request = Request(self.side_names, self.names, self.label_names, units=self.first.units)
        table = open_table(data, self.reading, request)
        if absent := [name for option in request.side.keys() - table.chosen.side for name in request.side[option]]:
            real = table.finder.describe(table.finder.inside)
            raise Error("missing-columns", file=table.file, names=absent, columns=real)
        return table

    @property
    def schema(self) -> Schema:
        units = self.first.units
        return Schema(
            self.names,
            self.label_names,
            self.side_names,
            units=units.names,
            sizes=tuple(units.sizes.tolist()),
            decimal=self.first.sheet.parser.decimal,
        )

    @property
    def files(self) -> list[str]:
        return list(map(name_of, self.inputs))

    @property
    def labels_repeat(self) -> bool:
        """Whether some rows share their label."""
        return False

    def place(self, file: int) -> Words:
        """The file's name without its folder, the sheet and the range."""
        return self.tables[file].place

    def row_places(self, file: int, rows: Sequence[int]) -> Words:
        return self.tables[file].sheet.row_places(rows)

    def among(self, specs: Sequence[str], option: str) -> list[int]:
        """The places, among the indicators, of the columns that an option such as --log names."""
        return self.first.finder.among(self.first.chosen.indicators, specs, option)

    def too_few_indicators(self) -> Error:
        table = self.first
        columns = zip(table.finder.inside, table.finder.describe(table.finder.inside), strict=True)
        found = [f"{name}: {say(f'role.{Role(table.roles[column])}')}" for column, name in columns]
        return Error("too-few-indicators", file=self.name, count=len(self.names), columns=found)

    def beside(self, columns: Mapping[str, str]) -> "Dataset":
        """The same rows and indicators, with more columns in `Chunk.side`: for --colour and --shape, by option.

        Such a column may be an indicator too. It comes as floats if it is a measurement, and else as texts.
        """
        other = copy(self)
        other._kept, other._beside = None, {k: self.first.finder.one(spec, f"--{k}") for k, spec in columns.items()}
        return other

    def _chunk(self, file: int, block: Block) -> Chunk:
        chosen = self.tables[file].chosen
        side: dict[str, Array] = {
            option: block.values[:, columns] if option in NUMBER_OPTIONS else block.down(columns[0])
            for option, columns in chosen.side.items()
        }
        if "categorical" in side:
            side["categorical"] = np.column_stack([block.down(column) for column in chosen.side["categorical"]])
        for option, column in self._beside.items():
            is_number = self.first.roles[column] == Role.NUMBER
            side[option] = block.values[:, column] if is_number else block.down(column)

        def labels() -> list[Texts]:
            return [block.down(column) for column in chosen.labels]

        columns = as_slice(np.array(chosen.indicators, np.intp))
        return Chunk(file, block.rows, block.values[:, columns], side, labels, block.extent.of_columns(columns))

    def notices(self) -> Iterator[Notice]:
        for table in self.tables if self.verified else ():
            for each in table.notices():
                yield each._replace(file=table.file) if len(self.inputs) > 1 else each


def read(inputs: Sequence[Input], reading: Reading, request: Request, work: Callable[[Dataset], T]) -> T:
    """Do some work on the inputs, and again if their first whole pass gives another plan than their heads did."""
    dataset = Dataset(inputs, reading, request)
    return settled(lambda: work(dataset))


def _size(data: Input) -> int:
    if isinstance(data, Source):
        return data.size * (5 if data.format == "parquet" else 1)
    return 8 * int(np.prod(getattr(data, "shape", 0)))


def _own_column(table: Table, block: Block, column: int | None) -> Array:
    if column is None:
        return np.full(len(block), "", object)
    values, kinds = block.values[:, column], block.kinds[:, column]
    if table.roles[column] in (Role.NUMBER, Role.CONSTANT) and np.isin(kinds, (cells.NUMBER, cells.EMPTY)).all():
        if not (values % 1 == 0).all():
            return values
        if (np.abs(values) < 2**53).all():
            return values.astype(np.int64)
    return block.down(column)
