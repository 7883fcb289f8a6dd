"""Checks that stacked files and new rows are in the units of the table that they join."""

from collections.abc import Sequence

from pcacli.detect.plan import PlannedTable
from pcacli.detect.schema import Schema
from pcacli.errors import Error
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.parser import UNIT_DIVISORS

_MULTIPLES = ("万", "亿", "千", "百", "萬", "億")
_SHORT_MULTIPLES = ("k", "K", "M", "B", "bn", "mn", "mio", "mrd", "million", "billion", "thousand")
_UNIT_PUNCTUATION = "()[]（）/-— "
_FAR_LARGER, _LARGER = 10, 3  # times


def units_of(table: PlannedTable) -> tuple[str, ...]:
    """Return each indicator's unit, which is empty for bare numbers."""
    counts, columns = table.scan.counts, table.plan.selection.indicators
    if not counts.has(ct.WITH_UNIT):
        return ("",) * len(columns)
    has_units = counts.count(ct.WITH_UNIT)
    return tuple(table.context.unit_of(counts, column) if has_units[column] else "" for column in columns)


def sizes_of(table: PlannedTable) -> tuple[float, ...]:
    """Return each indicator's largest value."""
    return tuple(table.scan.stats.sizes[table.plan.selection.indicators].tolist())


def unit_row_of(table: PlannedTable, names: Sequence[str]) -> dict[str, str]:
    units = table.context.layout.names.units
    pairs = zip(names, table.plan.selection.indicators, strict=True) if units else ()
    return {name: unit for name, column in pairs if (unit := units.get(column))}


def check(schema: Schema, tables: Sequence[PlannedTable]) -> None:
    """Raise an error if any unit differs. Where the schema has no unit, the first file that has one sets it."""
    units = list(schema.units or [""] * len(schema.indicators))
    unit_row = dict(schema.unit_row)
    for table in tables:
        for name, unit in unit_row_of(table, schema.indicators).items():
            if _are_different(unit, before := unit_row.setdefault(name, unit)):
                raise _units_error(table, schema.indicators.index(name), unit, before)
        _check_row_against_cells(table, schema)
        if schema.units and (any(units) or table.scan.counts.has(ct.WITH_UNIT)):
            units = _check_cells(table, units, schema.sizes)


def _check_row_against_cells(table: PlannedTable, schema: Schema) -> None:
    """Catch `g` under the name where the fit had `5 kg` in its cells, or the other way round."""
    own_row = unit_row_of(table, schema.indicators)
    if not (schema.units and (own_row or schema.unit_row)):
        return
    for index, (name, own, fitted) in enumerate(zip(schema.indicators, units_of(table), schema.units, strict=True)):
        unit = own or own_row.get(name, "").strip(_UNIT_PUNCTUATION)
        before = fitted or schema.unit_row.get(name, "").strip(_UNIT_PUNCTUATION)
        if _are_different(unit, before):
            raise _units_error(table, index, unit, before)


def _check_cells(table: PlannedTable, units: list[str], sizes: Sequence[float]) -> list[str]:
    own_units, own_sizes = units_of(table), sizes_of(table)
    for index, (unit, before) in enumerate(zip(own_units, units, strict=True)):
        bare, marked = (sizes[index], own_sizes[index]) if unit else (own_sizes[index], sizes[index])
        is_one_bare = bool(unit) != bool(before) and bare > 0
        if _are_different(unit, before) or (
            is_one_bare and (_is_multiplier(unit or before) or _lacks_percent_sign(unit or before, bare, marked))
        ):
            raise _units_error(table, index, unit, before)
    return [
        before or (unit if unit not in UNIT_DIVISORS else "") for unit, before in zip(own_units, units, strict=True)
    ]


def _units_error(table: PlannedTable, index: int, unit: str, before: str) -> Error:
    column = table.context.finder.describe_column(table.plan.selection.indicators[index])
    return Error("units-differ", file=table.context.file, column=column, unit=unit or "1", before=before or "1")


def _are_different(unit: str, before: str) -> bool:
    """`g` differs from `kg`, and `mPa` from `MPa`. But `KG` is `kg`, and `Min` is `min`."""
    if not (unit and before) or {unit, before} == set(UNIT_DIVISORS):
        return False
    is_prefixed = len(unit) == len("mW") or (unit[1:] == before[1:] and not unit[1:].islower())
    return unit.casefold() != before.casefold() or (unit[0] != before[0] and unit[0] in "mM" and is_prefixed)


def _is_multiplier(unit: str) -> bool:
    """`万` or `$k` multiplies a number, whereas `kg` only says what it measures."""
    multiple = unit.lstrip("$€£¥")
    return multiple.startswith(_MULTIPLES) or multiple in _SHORT_MULTIPLES


def _lacks_percent_sign(unit: str, bare: float, marked: float) -> bool:
    """Recognise `0.78` where the rest have `0.9%`. A workbook's 0.05, however, is a text file's 5%."""
    return unit in UNIT_DIVISORS and marked > 0 and bare > min(_FAR_LARGER * marked, max(1, _LARGER * marked))
