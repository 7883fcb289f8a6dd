"""--pivot: a long table, with one value to a row, made into one with a column for each indicator."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from pcacli.arrays import Indices
from pcacli.detect import display
from pcacli.detect.column_spec import ColumnFinder
from pcacli.detect.context import locate
from pcacli.detect.filters import parse_condition
from pcacli.detect.plan import PlannedTable, plan_head
from pcacli.detect.policy import Role
from pcacli.detect.request import Request
from pcacli.errors import Error, UsageError, notice
from pcacli.i18n import Message
from pcacli.io import size_limits
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.block import NOWHERE, CellBlock, Cells, stack_blocks
from pcacli.io.cells.sheet import Places, Sheet
from pcacli.options import ReadOptions


class _PivotedCells(Cells):
    """It gives each cell of the wide table its row and column in the long one."""

    def __init__(self, block: CellBlock, rows: Indices, columns: Indices) -> None:
        self.block, self.rows, self.columns, self.has_text = block, rows, columns, block.cells.has_text

    def column_texts(self, column: int, rows: Indices) -> list[str]:
        block, indices = self.block, self.rows[rows, column]
        texts = iter(block.cells.column_texts(int(self.columns[column]), block.at[indices[indices != NOWHERE]]))
        return ["" if index == NOWHERE else next(texts) for index in indices.tolist()]

    def stored_texts(self, column: int, rows: Indices) -> list[str]:
        indices = self.rows[rows, column]
        return self.block.cells.stored_texts(int(self.columns[column]), self.block.at[indices[indices != NOWHERE]])


class _PivotedPlaces(Places):
    """A row has the number of the first of the rows that it was made from."""

    has_column_letters = False

    def __init__(self, places: Places, sources: _PivotedCells, numbers: Indices, area: str) -> None:
        self._places, self._sources, self._numbers, self._area = places, sources, numbers, area

    def cell(self, row: int, column: int) -> str:
        source = int(self._sources.rows[self._numbers.searchsorted(row), column])
        return self._places.cell(
            row if source == NOWHERE else int(self._sources.block.rows[source]), int(self._sources.columns[column])
        )

    def column(self, column: int) -> Message:
        return self._places.column(int(self._sources.columns[column]))

    def area(self, top: int, left: int, bottom: int, right: int) -> str:
        return self._area


def pivot(file: str, sheet: Sheet, reading: ReadOptions, request: Request) -> tuple[Sheet, ReadOptions] | None:
    """Return the wide sheet and the options that remain for it, or None if the sheet holds no table."""
    if not (context := locate(file, sheet.in_memory(), replace(reading, cols=()), Request())):
        return None
    finder, (names_spec, _, values_spec) = context.finder, reading.pivot.partition("=")
    names, values = finder.one_column(names_spec.strip(), "--pivot"), finder.one_column(values_spec.strip(), "--pivot")
    if names == values:
        raise UsageError("expects.pivot", option="--pivot", value=reading.pivot)
    # What names no column of the long table is for the wide one.
    where = tuple(spec for spec in reading.where if finder.valid_items([parse_condition(spec).column]))
    except_ = finder.valid_items(
        request.schema.withheld_among(finder.names.full) if request.schema else reading.except_
    )
    long = ReadOptions(
        label=reading.label,
        except_=except_,
        where=where,
        rows=reading.rows,
        header=reading.header,
        decimal=reading.decimal,
        keep_totals=True,
    )
    table, blocks = plan_head(
        context._replace(reading=long, request=Request({"by": (names_spec.strip(),), "target": (values_spec.strip(),)}))
    )
    for error in table.scan.rows.filtered.unmatched.values():
        raise UsageError(error.code, **error.details)
    if not blocks:
        raise Error("no-rows", file=file)
    labels = tuple(finder.names.full[column] for column in finder.columns(reading.label, "--label"))
    remaining = replace(
        reading,
        label=labels,
        where=tuple(spec for spec in reading.where if spec not in where),
        except_=tuple(spec for spec in finder.items(reading.except_) if spec not in except_),
        rows="",
        header="",
    )
    return _wide_sheet(
        table, stack_blocks(blocks), names, values, table.plan.selection.labels if labels else []
    ), remaining


def _combine(columns: Iterable[Indices]) -> Indices:
    """Number the combinations of several columns' codes, in the order of their first appearance."""
    combined, *others = columns
    for codes in others:
        _, firsts, inverse = np.unique(combined * (codes.max() + 1) + codes, return_index=True, return_inverse=True)
        combined = firsts.argsort().argsort()[inverse]
    return combined


def _first_rows(codes: Indices) -> Indices:
    """Return the row in which each code first appears. The codes must be numbered in that order."""
    return np.flatnonzero(np.diff(np.maximum.accumulate(codes), prepend=-1))


def _depends_on(codes: Indices, key: Indices) -> bool:
    return bool((codes == codes[_first_rows(key)][key]).all())


def _is_key(table: PlannedTable, column: int, codes: Indices, indicator: Indices) -> bool:
    """`city` and `year` tell rows apart. The `unit` of each indicator does not, nor a serial number, nor an error."""
    is_measured = table.plan.role(column) == Role.NUMBER and not table.scan.stats.is_whole[column]
    describes_indicators = codes.any() and _depends_on(codes, indicator)
    return not (is_measured or table.plan.role(column) == Role.SERIAL or describes_indicators)


def _check_keys(finder: ColumnFinder, keys: dict[int, Indices], indicator: Indices, n_rows: int) -> None:
    """Refuse a mostly empty wide table if one key alone makes it so, as a date for each value does.

    Only the user knows whether values of different dates belong in one row.
    """
    for extra in reversed(keys) if len(keys) > 1 else ():
        others = [column for column in keys if column != extra]
        row = _combine(keys[column] for column in others)
        has_one_value_each = _combine([row, indicator]).max() + 1 == len(row)
        if has_one_value_each and 2 * (row.max() + 1) <= n_rows:
            label, every = (",".join(finder.names.full[column] for column in chosen) for chosen in (others, keys))
            raise Error(
                "pivot-splits-rows", file=finder.file, column=finder.describe_column(extra), label=label, every=every
            )


def _wide_sheet(table: PlannedTable, block: CellBlock, names: int, values: int, labels: list[int]) -> Sheet:
    context, finder = table.context, table.context.finder
    indicator, titles = block.factorize(names)
    is_named = indicator != (titles.index("") if "" in titles else NOWHERE)
    if len(nameless := block.rows[~is_named]):
        block = block.take(is_named)
        indicator, titles = block.factorize(names)
    unused = {names, values, *table.plan.selection.withheld}
    others = {column: block.factorize(column)[0] for column in finder.table_columns if column not in unused}
    keys = labels or [column for column, codes in others.items() if _is_key(table, column, codes, indicator)]
    if not keys or not len(block):
        raise Error("pivot-needs-label", file=context.file)
    row = _combine(others[column] if column in others else block.factorize(column)[0] for column in keys)
    firsts = _first_rows(row)
    if not labels and 2 * len(block) <= len(firsts) * len(titles):
        _check_keys(finder, {column: others[column] for column in keys}, indicator, len(firsts))
    if len(firsts) * len(titles) > size_limits.WORKBOOK_CELLS:
        raise Error(
            "pivot-too-large", file=context.file, rows=len(firsts), columns=len(titles), most=size_limits.WORKBOOK_CELLS
        )
    indices = np.full((len(firsts), len(titles)), len(block))
    np.minimum.at(indices, (row, indicator), np.arange(len(block)))
    indices[indices == len(block)] = NOWHERE
    for second in np.flatnonzero(indices[row, indicator] != np.arange(len(block)))[:1].tolist():
        label = " ".join(block.text(second, column) for column in keys)
        rows = context.sheet.places.rows(block.rows[[indices[row[second], indicator[second]], second]])
        raise Error("pair-twice", file=context.file, label=label, name=titles[indicator[second]], rows=rows)
    carried = [column for column, codes in others.items() if _depends_on(codes, row)]
    sources = _PivotedCells(
        block, np.column_stack([*[firsts] * len(carried), indices]), np.array([*carried, *[values] * len(titles)])
    )
    wide_values, wide_types = block.values[sources.rows, sources.columns], block.types[sources.rows, sources.columns]
    wide_values[sources.rows == NOWHERE], wide_types[sources.rows == NOWHERE] = np.nan, ct.EMPTY
    all_notices = display.row_notices(table)
    if len(nameless):
        all_notices.append(
            notice("pivot-nameless", rows=context.sheet.places.rows(nameless), column=finder.describe_column(names))
        )
    if dropped := [column for column in others if column not in carried]:
        all_notices.append(notice("not-pivoted", columns=finder.describe_columns(dropped)))
    return Sheet(
        context.sheet.name,
        context.sheet.parser,
        CellBlock(block.rows[firsts], wide_values, wide_types, sources),
        separator=context.sheet.separator,
        names=[*(finder.names.full[column] for column in carried), *titles],
        withheld=[finder.names.full[column] for column in sorted(table.plan.selection.withheld)],
        places=_PivotedPlaces(context.sheet.places, sources, block.rows[firsts], table.area),
        notices=all_notices,
    )
