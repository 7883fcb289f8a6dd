"""Stacked files and new rows must be in the units of the table that they join."""

from collections.abc import Sequence

from pcacli.detect.plan import Plan
from pcacli.detect.schema import Schema
from pcacli.errors import Error
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.parser import PARTS_OF_ONE

_MULTIPLES = ("万", "亿", "千", "百", "萬", "億")
_SHORT_MULTIPLES = ("k", "K", "M", "B", "bn", "mn", "mio", "mrd", "million", "billion", "thousand")
_AROUND_A_UNIT = "()[]（）/-— "
_FAR_LARGER, _LARGER = 10, 3  # times


def units_of(plan: Plan) -> tuple[str, ...]:
    """Of each indicator; empty for bare numbers."""
    tally, columns = plan.findings.tally, plan.selection.indicators
    if not tally.has(ct.WITH_UNIT):
        return ("",) * len(columns)
    has_units = tally.count(ct.WITH_UNIT)
    return tuple(plan.site.unit_of(tally, column) if has_units[column] else "" for column in columns)


def sizes_of(plan: Plan) -> tuple[float, ...]:
    """Each indicator's largest value."""
    return tuple(plan.findings.profile.sizes[plan.selection.indicators].tolist())


def unit_row_of(plan: Plan, names: Sequence[str]) -> dict[str, str]:
    units = plan.site.layout.names.units
    pairs = zip(names, plan.selection.indicators, strict=True) if units else ()
    return {name: unit for name, column in pairs if (unit := units.get(column))}


def check(schema: Schema, plans: Sequence[Plan]) -> None:
    """Where the schema has no unit, the first file that has one sets it for the rest."""
    units = list(schema.units or [""] * len(schema.indicators))
    unit_row = dict(schema.unit_row)
    for plan in plans:
        for name, unit in unit_row_of(plan, schema.indicators).items():
            if are_other_units(unit, before := unit_row.setdefault(name, unit)):
                raise _differing(plan, schema.indicators.index(name), unit, before)
        _check_row_against_cells(plan, schema)
        if schema.units and (any(units) or plan.findings.tally.has(ct.WITH_UNIT)):
            units = _check_cells(plan, units, schema.sizes)


def _check_row_against_cells(plan: Plan, schema: Schema) -> None:
    """`g` under the name, where the fit had `5 kg` in its cells; or the other way about."""
    own_row = unit_row_of(plan, schema.indicators)
    if not (schema.units and (own_row or schema.unit_row)):
        return
    for place, (name, own, fitted) in enumerate(zip(schema.indicators, units_of(plan), schema.units, strict=True)):
        unit = own or own_row.get(name, "").strip(_AROUND_A_UNIT)
        before = fitted or schema.unit_row.get(name, "").strip(_AROUND_A_UNIT)
        if are_other_units(unit, before):
            raise _differing(plan, place, unit, before)


def _check_cells(plan: Plan, units: list[str], sizes: Sequence[float]) -> list[str]:
    own_units, own_sizes = units_of(plan), sizes_of(plan)
    for place, (unit, before) in enumerate(zip(own_units, units, strict=True)):
        bare, marked = (sizes[place], own_sizes[place]) if unit else (own_sizes[place], sizes[place])
        is_one_bare = bool(unit) != bool(before) and bare > 0
        if are_other_units(unit, before) or (
            is_one_bare and (scales(unit or before) or lacks_its_percent_sign(unit or before, bare, marked))
        ):
            raise _differing(plan, place, unit, before)
    return [before or (unit if unit not in PARTS_OF_ONE else "") for unit, before in zip(own_units, units, strict=True)]


def _differing(plan: Plan, place: int, unit: str, before: str) -> Error:
    column = plan.site.finder.described(plan.selection.indicators[place])
    return Error("units-differ", file=plan.site.file, column=column, unit=unit or "1", before=before or "1")


def are_other_units(unit: str, before: str) -> bool:
    """`g` and `kg`, or `mPa` and `MPa`. But `KG` is `kg`, and `Min` is `min`."""
    if not (unit and before) or {unit, before} == set(PARTS_OF_ONE):
        return False
    is_prefixed = len(unit) == len("mW") or (unit[1:] == before[1:] and not unit[1:].islower())
    return unit.casefold() != before.casefold() or (unit[0] != before[0] and unit[0] in "mM" and is_prefixed)


def scales(unit: str) -> bool:
    """`万` or `$k` makes a number another size, where `kg` only says what it is of."""
    multiple = unit.lstrip("$€£¥")
    return multiple.startswith(_MULTIPLES) or multiple in _SHORT_MULTIPLES


def lacks_its_percent_sign(unit: str, bare: float, marked: float) -> bool:
    """`0.78` where the rest have `0.9%`. But a workbook's 0.05 is a text file's 5%."""
    return unit in PARTS_OF_ONE and marked > 0 and bare > min(_FAR_LARGER * marked, max(1, _LARGER * marked))
