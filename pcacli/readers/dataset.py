"""The chosen indicators of one or more inputs, as chunks that can be read again."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from pcacli.arrays import Array, Texts
from pcacli.errors import Error, Notice
from pcacli.options import Reading
from pcacli.readers import cells
from pcacli.readers.block import Block, as_slice
from pcacli.readers.chunk import Chunk
from pcacli.readers.opening import Input, open_table
from pcacli.readers.roles import Role
from pcacli.readers.selection import NUMBER_OPTIONS, Request
from pcacli.readers.source import Source
from pcacli.readers.spool import Spool
from pcacli.readers.table import Misjudged, Table, settled

HELD_IN_MEMORY = 40_000_000  # bytes of input


class Dataset:
    def __init__(self, inputs: Sequence[Input], reading: Reading, request: Request) -> None:
        self.inputs, self.reading, self.request = inputs, reading, request
        # A column may be constant in each file and still vary across them.
        keep_constants = request.keep_constants or len(inputs) > 1
        self.tables = [open_table(inputs[0], reading, request._replace(keep_constants=keep_constants))]
        self.small = sum(map(_size, inputs)) <= HELD_IN_MEMORY
        self.verified = False
        self.revisited = False  # whether more passes are sure to follow the first
        self._kept: list[Chunk] | Spool[Chunk] | None = None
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

    def leave_out_constants(self, indicators: Sequence[int]) -> None:
        self.first.leave_out_constants(self.first.chosen.indicators[place] for place in indicators)
        self.verified, self._kept = False, None

    def chunks(self) -> Iterator[Chunk]:
        """Every row, once. The first pass ends in Misjudged if it has to be repeated: see `settled`."""
        if self._kept is not None:
            yield from self._kept
            return
        spooled = (self.verified or self.revisited) and all(isinstance(each, Source) for each in self.inputs)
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
        table = open_table(data, replace(self.reading, doubt_points=self.has_decimal_commas), request)
        if absent := [name for option in request.side.keys() - table.chosen.side for name in request.side[option]]:
            real = table.finder.describe(table.finder.inside)
            raise Error("missing-columns", file=table.file, names=absent, columns=real)
        return table

    @property
    def has_decimal_commas(self) -> bool:
        return self.first.sheet.parser.decimal == ","

    def _chunk(self, file: int, block: Block) -> Chunk:
        chosen = self.tables[file].chosen
        side: dict[str, Array] = {
            option: block.values[:, columns] if option in NUMBER_OPTIONS else block.down(columns[0])
            for option, columns in chosen.side.items()
        }

        def labels() -> list[Texts]:
            return [block.down(column) for column in chosen.labels]

        columns = as_slice(np.array(chosen.indicators, np.intp))
        return Chunk(file, block.rows, block.values[:, columns], side, labels, block.extent.of_columns(columns))

    def notices(self) -> Iterator[Notice]:
        for table in self.tables if self.verified else ():
            for each in table.notices():
                yield each._replace(file=table.file) if len(self.inputs) > 1 else each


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
