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
from pcacli.dataset.stack import Stack, retried, settled
from pcacli.detect import display, faults, units
from pcacli.detect.describing import names_of, schema_of
from pcacli.detect.notices import notices
from pcacli.detect.plan import Plan, without_indicators
from pcacli.detect.request import Request
from pcacli.detect.roles import Role
from pcacli.detect.schema import Schema
from pcacli.errors import Error, Notice, PlanLine
from pcacli.i18n import Message, phrase
from pcacli.io.cells.block import CellBlock, as_slice
from pcacli.io.formats import Input, name_of
from pcacli.io.source import Source
from pcacli.options import ReadOptions, flag

if TYPE_CHECKING:
    from pcacli.dataset.supplied import Supplied
    from pcacli.io.spool import Spool

T = TypeVar("T")


def read(inputs: Sequence[Input], reading: ReadOptions, request: Request, work: Callable[[Dataset], T]) -> T:
    """Do some work on the inputs, and again if their first whole pass gives another plan than their heads did."""

    def work_on(stack: Stack) -> T:
        try:
            return work(Dataset(stack))
        except Error as error:
            error.plan = error.plan or Dataset(stack).plan_lines()
            raise

    return retried(inputs, reading, request, work_on)


class Dataset:
    """All that the rest of the program knows of reading. After a whole pass it is settled, and never changes."""

    def __init__(self, stack: Stack, beside: Mapping[str, str] = {}) -> None:
        self._stack, self._beside = stack, beside
        self.inputs, self.reading, self.small = stack.inputs, stack.reading, stack.is_small
        self._is_checked = False
        self._kept: list[Chunk] | Spool[Chunk] | None = None
        self._supplied: list[Supplied] = []
        if stack.request.supplied:
            from pcacli.dataset.supplied import Supplied

            self._supplied = [Supplied(*each, self.inputs, self.reading) for each in stack.request.supplied.items()]

    def _plan(self, file: int = 0) -> Plan:
        return self._stack.tables[file].plan

    @property
    def _plans(self) -> list[Plan]:
        return [table.plan for table in self._stack.tables]

    # Its names

    @property
    def name(self) -> str:
        return self._plan().site.file

    @property
    def files(self) -> list[str]:
        return list(map(name_of, self.inputs))

    @cached_property
    def names(self) -> tuple[str, ...]:
        schema = self._stack.request.schema
        return schema.indicators if schema else names_of(self._plan(), self._plan().selection.indicators)

    @cached_property
    def label_names(self) -> tuple[str, ...]:
        return names_of(self._plan(), self._plan().selection.labels)

    @cached_property
    def side_names(self) -> dict[str, tuple[str, ...]]:
        found = {option: names_of(self._plan(), columns) for option, columns in self._plan().selection.side.items()}
        found |= {option: (name,) for option, name in self._beside.items()}
        return found | {each.option: (each.name,) for each in self._supplied}

    @cached_property
    def column_names(self) -> tuple[str, ...]:
        """Of the first file's own columns, but for the hidden ones."""
        plan = self._plan()
        hidden = plan.site.hidden & plan.selection.withheld
        return names_of(plan, [column for column in plan.site.finder.inside if column not in hidden])

    # What a whole pass tells

    def verify(self) -> None:
        """Make the first whole pass if it has not been made, and refuse what cannot be analysed."""
        if not self._stack.is_settled:
            for _ in self.chunks():
                pass
        self._check()

    def _check(self) -> None:
        if self._is_checked:
            return
        stack, plans = self._stack, self._plans
        stack.check_rows()
        for file, plan in enumerate(plans):
            faults.check(plan, partial(stack.blocks_of, file))
        if stack.request.schema:
            units.check(stack.request.schema, plans)
        elif len(plans) > 1:
            units.check(schema_of(plans[0]), plans[1:])
        for supplied in self._supplied:
            supplied.check_length(sum(plan.findings.tally.rows for plan in plans))
        self._is_checked = True

    @property
    def rows(self) -> int:
        self.verify()
        return sum(plan.findings.tally.rows for plan in self._plans)

    @cached_property
    def gaps(self) -> Indices:
        """By indicator."""
        self.verify()
        return np.asarray(sum(plan.findings.tally.gaps[plan.selection.indicators] for plan in self._plans))

    @cached_property
    def schema(self) -> Schema:
        self.verify()
        schema = self._stack.request.schema or schema_of(self._plan())
        return (
            replace(schema, side={**schema.side, **{each.option: (each.name,) for each in self._supplied}})
            if self._supplied
            else schema
        )

    @cached_property
    def labels_repeat(self) -> bool:
        """Whether some rows share their label."""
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
        return display.plan_lines(self._plan())

    @property
    def omitted_rows(self) -> list[display.OmittedRow]:
        self.verify()
        return [row for plan in self._plans for row in display.omitted_rows(plan)]

    @property
    def omitted_columns(self) -> list[display.OmittedColumn]:
        self.verify()
        return display.omitted_columns(self._plan())

    def notices(self) -> Iterator[Notice]:
        return iter(self._notices if self._stack.is_settled else ())

    @cached_property
    def _notices(self) -> list[Notice]:
        if len(self.inputs) == 1:
            return list(notices(self._plan()))
        return [each._replace(file=plan.site.file) for plan in self._plans for each in notices(plan)]

    # Its rows

    def chunks(self) -> Iterator[Chunk]:
        """Every row, once."""
        if self._kept is not None:
            yield from self._kept
            return
        kept: list[Chunk] | Spool[Chunk] | None = [] if self.small else None
        is_revisited = self._stack.is_settled or self._stack.request.revisited
        if not self.small and is_revisited and all(isinstance(each, Source) for each in self.inputs):
            from pcacli.io.spool import Spool

            kept = Spool()
        for chunk, _ in self._pass():
            if kept is not None:
                kept.append(chunk)
            yield chunk
        self._kept = kept

    def chunks_with_columns(self) -> Iterator[tuple[Chunk, list[Array]]]:
        """Each chunk with its input's own columns, as `column_names` lists them."""
        for chunk, block in self._pass():
            plan = self._plan(chunk.file)
            hidden = plan.site.hidden & plan.selection.withheld
            columns = [None if each in hidden else each for each in plan.site.finder.all_named(self.column_names)]
            yield chunk, [auxiliary_columns.own_column(plan, block, column) for column in columns]

    def _pass(self) -> Iterator[tuple[Chunk, CellBlock]]:
        if self._stack.is_settled:
            self._check()
        before = 0
        for file, block in self._stack.blocks():
            yield self._chunk(file, block, before), block
            before += len(block)
        self._check()

    def _chunk(self, file: int, block: CellBlock, before: int) -> Chunk:
        plan = self._plan(file)
        chosen = plan.selection
        readers = {
            option: partial(auxiliary_columns.side, plan, block, option, chosen.side.get(option))
            for option in self._plan().selection.side
        }
        readers |= {each.option: partial(each.of, file, block.rows, before) for each in self._supplied}
        for option, name in self._beside.items():
            readers[option] = partial(self._column_beside, file, block, name)

        def labels() -> list[Texts]:
            return [block.down(column) for column in chosen.labels]

        columns = as_slice(np.array(chosen.indicators, np.intp))
        extent = block.extent.of_columns(columns) if "extent" in vars(block) else None
        has_gaps = extent.has_gaps if extent else len(block.odd) > 0
        return Chunk(file, block.rows, block.values[:, columns], Side(readers), labels, extent, has_gaps)

    def _column_beside(self, file: int, block: CellBlock, name: str) -> Array:
        first, column = self._plan().site.finder.named(name), self._plan(file).site.finder.named(name)
        assert first is not None
        if auxiliary_columns.is_a_measurement(self._plan(), first):
            return np.full(len(block), np.nan) if column is None else block.values[:, column]
        return np.full(len(block), "", object) if column is None else auxiliary_columns.classes(block, column)

    # Other datasets of the same rows

    def without_constants(self, indicators: Sequence[int]) -> Dataset:
        """Less the indicators in these places, which prove constant over the rows that a fit uses."""
        self.verify()
        first = self._plan()
        for column in (first.selection.indicators[place] for place in indicators):
            if column in first.selection.singles:
                raise faults.unusable(first, column, Role.CONSTANT)
        tables = [table._replace(plan=without_indicators(table.plan, indicators)) for table in self._stack.tables]
        return self._checked(self._stack.with_tables(tables, is_settled=True), self._beside)

    def beside(self, columns: Mapping[str, str]) -> Dataset:
        """The same rows and indicators, with more columns in `Chunk.side`: for --colour and --shape, by option.

        Such a column may be an indicator too. It comes as floats if it is a measurement, and else as texts.
        """
        self.verify()
        finder = self._plan().site.finder
        names = {option: finder.names.full[finder.one(spec, flag(option))] for option, spec in columns.items()}
        return self._checked(self._stack, names)

    @staticmethod
    def _checked(stack: Stack, beside: Mapping[str, str]) -> Dataset:
        dataset = Dataset(stack, beside)
        dataset._is_checked = True
        return dataset

    def __reduce__(self) -> tuple[Any, ...]:
        """A small one takes its rows along. A large one reads its inputs again."""
        self.verify()
        stack = self._stack
        if not self.small:
            return _read_again, (stack.inputs, stack.reading, stack.request, self.names, self._beside)
        return Dataset._checked, (stack, self._beside)

    # For messages

    def among(self, specs: Sequence[str], option: str) -> list[int]:
        """The places, among the indicators, of the columns that an option such as --log names."""
        if not specs:
            return []
        self.verify()
        return self._plan().site.finder.among(self._plan().selection.indicators, specs, option)

    def cell(self, chunk: Chunk, row: int, indicator: int | str) -> dict[str, str]:
        """The file, cell and column name. `indicator` is a place among them, or an option such as `weights`."""
        site, chosen, number = self._plan(chunk.file).site, self._plan(chunk.file).selection, int(chunk.rows[row])
        if isinstance(indicator, str) and indicator not in chosen.side:
            place = str(site.sheet.places.rows([number]))
            return {"file": site.file, "cell": place, "column": self.side_names[indicator][0]}
        column = chosen.side[indicator][0] if isinstance(indicator, str) else chosen.indicators[indicator]
        return {"file": site.file, "cell": site.cell(number, column), "column": site.finder.names.full[column]}

    def place(self, file: int) -> Message:
        """The file's name without its folder, the sheet and the range."""
        return place_of(self._plan(file))

    def row_places(self, file: int, rows: Sequence[int]) -> Message:
        return self._plan(file).site.sheet.places.rows(rows)

    def too_few_indicators(self) -> Error:
        return faults.too_few_indicators(self._plan())


def place_of(plan: Plan) -> Message:
    sheet = plan.site.sheet.name
    return phrase(
        "place.sheet" if sheet else "place.file", file=PurePath(plan.site.file).name, sheet=sheet, range=plan.area
    )


def _read_again(
    inputs: Sequence[Input], reading: ReadOptions, request: Request, names: tuple[str, ...], beside: Mapping[str, str]
) -> Dataset:
    dataset = Dataset(retried(inputs, reading, request, settled))
    kept = set(names)
    constants = [place for place, name in enumerate(dataset.names) if name not in kept]
    return dataset.without_constants(constants).beside(beside)
