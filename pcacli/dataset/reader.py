"""The chosen indicators of one or more inputs, as chunks that can be read again."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import PurePath
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from pcacli.arrays import Array, Indices, Texts
from pcacli.dataset import auxiliary_columns
from pcacli.dataset.chunk import Chunk, Side
from pcacli.dataset.opening import Opened
from pcacli.dataset.stack import Stack, read_with_retry, schema_of, settle
from pcacli.detect import display, units, validation
from pcacli.detect.plan import PlannedTable
from pcacli.detect.policy import Role
from pcacli.detect.request import Request
from pcacli.detect.schema import Schema
from pcacli.errors import Error, Notice, PlanLine
from pcacli.i18n import Message, phrase
from pcacli.io.cells.block import CellBlock, as_slice
from pcacli.io.formats import Input, input_name
from pcacli.io.source import Source
from pcacli.options import ReadOptions, flag

if TYPE_CHECKING:
    from pcacli.dataset.supplied import Supplied
    from pcacli.io.temp_files import Spool

T = TypeVar("T")


def read(inputs: Sequence[Input], reading: ReadOptions, request: Request, work: Callable[[Dataset], T]) -> T:
    """Do some work on the inputs, and again if their first whole pass gives another plan than their heads did."""

    def work_on(stack: Stack) -> T:
        try:
            return work(Dataset(stack))
        except Error as error:
            error.plan = error.plan or Dataset(stack).plan_lines()
            raise

    return read_with_retry(inputs, reading, request, work_on)


class Dataset:
    """All that the rest of the program knows of reading. After a whole pass it is settled, and never changes."""

    def __init__(self, stack: Stack, figure_columns: Mapping[str, str] = {}) -> None:
        self._stack, self._figure_columns = stack, figure_columns
        self.inputs, self.reading, self.is_small = stack.inputs, stack.reading, stack.is_small
        self._is_checked = False
        self._kept: list[Chunk] | Spool[Chunk] | None = None
        self._supplied: list[Supplied] = []
        if stack.request.supplied:
            from pcacli.dataset.supplied import Supplied

            self._supplied = [Supplied(*each, self.inputs, self.reading) for each in stack.request.supplied.items()]

    def _table(self, file: int = 0) -> PlannedTable:
        return self._stack.tables[file].table

    @property
    def _tables(self) -> list[PlannedTable]:
        return [opened.table for opened in self._stack.tables]

    @property
    def name(self) -> str:
        return self._table().context.file

    @property
    def files(self) -> list[str]:
        return list(map(input_name, self.inputs))

    @cached_property
    def names(self) -> tuple[str, ...]:
        schema = self._stack.request.schema
        return schema.indicators if schema else self._table().names(self._table().plan.selection.indicators)

    @cached_property
    def label_names(self) -> tuple[str, ...]:
        return self._table().names(self._table().plan.selection.labels)

    @property
    def labels_have_heading(self) -> bool:
        """This is false if the labels' names are made up, as X1 is."""
        return any(map(self._table().context.finder.names.parts, self._table().plan.selection.labels))

    @cached_property
    def side_names(self) -> dict[str, tuple[str, ...]]:
        names = {option: self._table().names(columns) for option, columns in self._table().plan.selection.side.items()}
        names |= {option: (name,) for option, name in self._figure_columns.items()}
        return names | {each.option: (each.name,) for each in self._supplied}

    @cached_property
    def column_names(self) -> tuple[str, ...]:
        """The first file's own columns, apart from hidden ones and contact details."""
        table = self._table()
        hidden = _private_columns(table)
        return table.names([column for column in table.context.finder.table_columns if column not in hidden])

    def column_index(self, name: str) -> int:
        """Return the position of the first file's column that has this name."""
        index = self._table().context.finder.find(name)
        assert index is not None
        return index

    def verify(self) -> None:
        """Make the first whole pass if it has not been made, and refuse what cannot be analysed."""
        if not self._stack.is_settled:
            for _ in self.chunks():
                pass
        self._check()

    def _check(self) -> None:
        if self._is_checked:
            return
        stack, tables = self._stack, self._tables
        stack.check_rows()
        for file, table in enumerate(tables):
            validation.check_table(table, partial(stack.blocks_of, file))
        if stack.request.schema:
            units.check(stack.request.schema, tables)
        elif len(tables) > 1:
            units.check(schema_of(tables[0]), tables[1:])
        for supplied in self._supplied:
            supplied.check_length(sum(table.scan.counts.n_rows for table in tables))
        self._is_checked = True

    @property
    def rows(self) -> int:
        self.verify()
        return sum(table.scan.counts.n_rows for table in self._tables)

    @cached_property
    def gaps(self) -> Indices:
        """The number of gaps in each indicator."""
        self.verify()
        return np.asarray(sum(table.scan.counts.gaps[table.plan.selection.indicators] for table in self._tables))

    @cached_property
    def schema(self) -> Schema:
        self.verify()
        schema = self._stack.request.schema or schema_of(self._table())
        supplied = {each.option: (each.name,) for each in self._supplied}
        return replace(schema, side={**schema.side, **supplied}) if supplied else schema

    @cached_property
    def labels_repeat(self) -> bool:
        """This is true if some rows share their label."""
        self.verify()
        if not self.label_names:
            return False
        hashes = []
        for chunk in self.chunks():
            labels = set(chunk.labels.tolist())
            if len(labels) < len(chunk):
                return True
            hashes.append(np.fromiter(map(hash, labels), np.int64, len(labels)))
        return len(hashes) > 1 and not np.diff(np.sort(np.concatenate(hashes))).all()

    def plan_lines(self) -> list[PlanLine]:
        """Return the plan to print. It is final after the first whole pass."""
        return display.plan_lines(self._tables)

    @property
    def omitted_rows(self) -> list[display.OmittedRow]:
        self.verify()
        return [row for table in self._tables for row in display.omitted_rows(table)]

    @property
    def omitted_columns(self) -> list[display.OmittedColumn]:
        self.verify()
        return display.omitted_columns(self._table())

    def notices(self) -> Iterator[Notice]:
        return iter(self._notices if self._stack.is_settled else ())

    @cached_property
    def _notices(self) -> list[Notice]:
        if len(self.inputs) == 1:
            return display.notices(self._table())
        return [each._replace(file=table.context.file) for table in self._tables for each in display.notices(table)]

    def chunks(self) -> Iterator[Chunk]:
        """Yield every row once."""
        if self._kept is not None:
            yield from self._kept
            return
        kept: list[Chunk] | Spool[Chunk] | None = [] if self.is_small else None
        is_revisited = self._stack.is_settled or self._stack.request.revisited
        if not self.is_small and is_revisited and all(isinstance(each, Source) for each in self.inputs):
            from pcacli.io.temp_files import Spool

            kept = Spool()
        for chunk, _ in self._pass():
            if kept is not None:
                kept.append(chunk)
            yield chunk
        self._kept = kept

    def chunks_with_columns(self) -> Iterator[tuple[Chunk, list[Array]]]:
        """Yield each chunk with its input's own columns, as `column_names` lists them."""
        for chunk, block in self._pass():
            table = self._table(chunk.file)
            hidden = _private_columns(table)
            columns = [None if each in hidden else each for each in table.context.finder.find_all(self.column_names)]
            yield chunk, [auxiliary_columns.read_as_given(table, block, column) for column in columns]

    def _pass(self) -> Iterator[tuple[Chunk, CellBlock]]:
        if self._stack.is_settled:
            self._check()
        before = 0
        for file, block in self._stack.blocks():
            yield self._chunk(file, block, before), block
            before += len(block)
        self._check()

    def _chunk(self, file: int, block: CellBlock, before: int) -> Chunk:
        table = self._table(file)
        selection = table.plan.selection
        readers = {
            option: partial(auxiliary_columns.read_side, table, block, option, selection.side.get(option))
            for option in self._table().plan.selection.side
        }
        readers |= {each.option: partial(each.take, file, block.rows, before) for each in self._supplied}
        for option, name in self._figure_columns.items():
            readers[option] = partial(self._read_figure_column, file, block, name)

        def labels() -> list[Texts]:
            return [block.column_texts(column) for column in selection.labels]

        columns = as_slice(np.array(selection.indicators, np.intp))
        extent = block.extent.of_columns(columns) if "extent" in vars(block) else None
        has_gaps = extent.has_gaps if extent else len(block.non_plain_columns) > 0
        return Chunk(file, block.rows, block.values[:, columns], Side(readers), labels, extent, has_gaps)

    def _read_figure_column(self, file: int, block: CellBlock, name: str) -> Array:
        first, column = self._table().context.finder.find(name), self._table(file).context.finder.find(name)
        assert first is not None
        if auxiliary_columns.is_measurement(self._table(), first):
            return np.full(len(block), np.nan) if column is None else block.values[:, column]
        if column is None:
            return np.full(len(block), "", object)
        return auxiliary_columns.read_classes(self._table(file), block, column)

    def without_constants(self, indicators: Sequence[int]) -> Dataset:
        """Drop the indicators at these indices, which prove constant over the rows that a fit uses."""
        self.verify()
        tables = [
            Opened(table._replace(plan=table.plan.without_constants(indicators)), blocks)
            for table, blocks in self._stack.tables
        ]
        selection = self._table().plan.selection
        for column in (selection.indicators[index] for index in indicators):
            if column in selection.named_singly:
                raise validation.unusable_column(tables[0].table, column)
        return self._checked(self._stack.with_tables(tables, is_settled=True), self._figure_columns)

    def with_figure_columns(self, columns: Mapping[str, str]) -> Dataset:
        """Return the same rows and indicators, with the columns of --colour and --shape in `Chunk.side`.

        Such a column may be an indicator too. It comes as floats if it is a measurement, and else as texts.
        """
        self.verify()
        finder = self._table().context.finder
        names = {option: finder.names.full[finder.one_column(spec, flag(option))] for option, spec in columns.items()}
        return self._checked(self._stack, names)

    @staticmethod
    def _checked(stack: Stack, figure_columns: Mapping[str, str]) -> Dataset:
        dataset = Dataset(stack, figure_columns)
        dataset._is_checked = True
        return dataset

    def __reduce__(self) -> tuple[Any, ...]:
        """A small one takes its rows along. A large one reads its inputs again."""
        self.verify()
        stack = self._stack
        if not self.is_small:
            return _read_again, (stack.inputs, stack.reading, stack.request, self.names, self._figure_columns)
        return Dataset._checked, (stack, self._figure_columns)

    def indicator_indices(self, specs: Sequence[str], option: str) -> list[int]:
        """Return the indices, among the indicators, of the columns that an option such as --log names."""
        if not specs:
            return []
        self.verify()
        return self._table().context.finder.indicator_indices(self._table().plan.selection.indicators, specs, option)

    def cell(self, chunk: Chunk, row: int, indicator: int | str) -> dict[str, str]:
        """Return the file, cell and column name. `indicator` is an index, or an option such as `weights`."""
        table, number = self._table(chunk.file), int(chunk.rows[row])
        context, selection = table.context, table.plan.selection
        if isinstance(indicator, str) and indicator not in selection.side:
            place = str(context.sheet.places.rows([number]))
            return {"file": context.file, "cell": place, "column": self.side_names[indicator][0]}
        column = selection.side[indicator][0] if isinstance(indicator, str) else selection.indicators[indicator]
        return {"file": context.file, "cell": context.cell(number, column), "column": context.names[column]}

    def place(self, file: int) -> Message:
        """Describe the file without its folder, the sheet and the range."""
        table = self._table(file)
        name, sheet = PurePath(table.context.file).name, table.context.sheet.name
        return phrase("place.sheet" if sheet else "place.file", file=name, sheet=sheet, range=table.area)

    def row_places(self, file: int, rows: Sequence[int]) -> Message:
        return self._table(file).context.sheet.places.rows(rows)

    def too_few_indicators(self) -> Error:
        return validation.too_few_indicators(self._table())


def _private_columns(table: PlannedTable) -> frozenset[int]:
    return table.plan.selection.withheld & table.context.hidden.union(table.plan.columns_with(Role.CONTACT))


def _read_again(
    inputs: Sequence[Input],
    reading: ReadOptions,
    request: Request,
    names: tuple[str, ...],
    figure_columns: Mapping[str, str],
) -> Dataset:
    dataset = Dataset(read_with_retry(inputs, reading, request, settle))
    kept = set(names)
    constants = [index for index, name in enumerate(dataset.names) if name not in kept]
    return dataset.without_constants(constants).with_figure_columns(figure_columns)
