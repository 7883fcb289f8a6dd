"""What a plan skipped, decided or doubts, for the user to see."""

from collections.abc import Iterator, Mapping

from pcacli.detect import doubtful_rows, doubts, faults
from pcacli.detect.plan import Plan
from pcacli.detect.roles import MEASURES, Role
from pcacli.detect.scan import MOST_NAMED
from pcacli.detect.summaries import SummaryRow
from pcacli.errors import Notice, notice
from pcacli.i18n import Listing, Message, phrase
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.parser import PARTS_OF_ONE, Mark, spell
from pcacli.io.cells.places import MOST_SPANS


def notices(plan: Plan) -> Iterator[Notice]:
    yield from of_rows(plan)
    if plan.decimal == (Mark.COMMA, True) and not plan.site.reading.decimal:
        yield notice("decimal-comma")
    if not plan.site.request.schema:
        yield from _of_columns_left_out(plan)
        yield from _of_indicators(plan)
    elif not (plan.site.request.new or plan.site.reading.cols or plan.site.reading.except_):
        unused = [column for column in _unused(plan) if plan.roles.of(column) in MEASURES]
        if unused:
            yield notice("not-in-first-file", columns=plan.site.finder.describe(unused))
    yield from _of_cells(plan)


def of_rows(plan: Plan) -> Iterator[Notice]:
    """And of where the table is."""
    site, sifted, places = plan.site, plan.findings.sifted, plan.site.sheet.places
    yield from (*site.notices, *site.sheet.notices, *site.layout.notices)
    if sifted.beside:
        yield notice("skipped-beside", columns=places.columns(sifted.beside))
    if repeated := site.layout.names.repeated:
        yield notice("repeated-names", names=repeated)
    notes, headers, bracketed, end, _ = sifted.skipped
    for code, rows in (("repeated-header", headers), ("skipped-notes", notes), ("skipped-brackets", bracketed)):
        if rows:
            yield notice(code, rows=places.rows(rows))
    if end:
        yield notice("skipped-below", row=places.rows([end]))
    if plan.summaries:
        yield notice("totals", rows=_cited(plan, plan.summaries))
    if doubted := doubtful_rows.find(plan):
        yield notice("doubtful-rows", rows=_cited(plan, doubted))
    if sifted.hidden_rows:
        yield notice("hidden-rows", count=sifted.hidden_rows)
    if sifted.filtered.unwanted:
        yield notice("rows-unwanted", count=sifted.filtered.unwanted, where=site.reading.where)
    if sifted.filtered.excepted:
        yield notice("rows-excepted", rows=places.rows(sifted.filtered.excepted))
    if site.joined and sifted.unmatched.rows:
        yield notice("unmatched", file=site.joined.file, count=sifted.unmatched.rows, keys=_unmatched_keys(plan))


def _cited(plan: Plan, rows: Mapping[int, SummaryRow]) -> Message:
    return Listing([_summary(plan, row, rows[row]) for row in sorted(rows)[:MOST_SPANS]], total=len(rows))


def _summary(plan: Plan, row: int, name: SummaryRow) -> Message:
    (text, column), place = name, plan.site.sheet.places.rows([row])
    is_shown = any(map(str.isalpha, text)) and column not in plan.selection.withheld
    return phrase("cited", name=place, value=text) if is_shown else place


def _unmatched_keys(plan: Plan) -> Message:
    rows, keys = plan.findings.sifted.unmatched
    return Listing([key or "“”" for key in keys], total=rows if len(keys) >= MOST_NAMED else 0)


def _unused(plan: Plan) -> list[int]:
    chosen = plan.selection
    used = {*chosen.numbers, *chosen.explained, *chosen.withheld}
    return [column for column in plan.site.finder.inside if column not in used]


def _of_columns_left_out(plan: Plan) -> Iterator[Notice]:
    site, chosen, finder = plan.site, plan.selection, plan.site.finder
    unused = _unused(plan)
    asked = set(finder.columns(site.reading.cols, "--cols")) if site.reading.cols else set(unused) | site.hidden
    hidden = sorted(site.hidden & chosen.withheld & asked - chosen.explained)
    if hidden := [column for column in hidden if column in finder.inside and plan.columns.held[column]]:
        yield notice("hidden-columns", columns=finder.describe(hidden))
    worded = set[int]()
    for columns, answers in faults.unknown_batteries(plan):
        worded.update(columns)
        yield notice("uncoded-answers", columns=finder.describe(columns), answers=",".join(answers))
    by_role: dict[Role, list[int]] = {}
    for column in (each for each in unused if each in asked and each not in worded and _needs_a_reason(plan, each)):
        role = Role.CONSTANT if site.reading.cols and plan.columns.are_constant[column] else plan.roles.of(column)
        by_role.setdefault(role, []).append(column)
    for role in (each for each in Role if each in by_role):
        code = "beside-the-items" if role in MEASURES else "left-out"
        yield notice(code, columns=finder.describe(by_role[role]), reason=phrase(f"role.{role}"))
    if unasked := [column for column in unused if column not in asked and plan.roles.of(column) in MEASURES]:
        yield notice("not-in-cols", columns=finder.describe(unasked))


def _needs_a_reason(plan: Plan, column: int) -> bool:
    """A label or period in words does not, nor a column with neither a name nor a cell."""
    if plan.roles.of(column) == Role.EMPTY:
        return bool(plan.site.finder.names.parts(column))
    is_shown = column in plan.selection.labels or column in plan.selection.side.get("time", ())
    return not is_shown or (bool(plan.columns.hold_numbers[column]) and column not in plan.site.layout.row_names)


def _of_indicators(plan: Plan) -> Iterator[Notice]:
    chosen, finder = plan.selection, plan.site.finder
    if plan.site.reading.cols:
        taken_in = set(chosen.indicators) - chosen.singles
        for role in (Role.SERIAL, Role.CODE, Role.PERIOD, Role.CLASS, Role.RESULT, Role.PARADATA):
            if columns := [column for column in plan.roles.having(role) if column in taken_in]:
                yield notice("key-as-indicator", columns=finder.describe(columns), reason=phrase(f"role.{role}"))
    if doubts.has_indicators_in_rows(plan):
        yield notice("may-be-turned", name=plan.columns[chosen.labels[0]].title)
    for key, columns in doubts.find(plan).items():
        yield notice(
            "doubtful", columns=finder.describe(columns), count=len(columns), reason=phrase(f"reason.may-be-{key}")
        )


def _of_cells(plan: Plan) -> Iterator[Notice]:
    site, tally, numbers = plan.site, plan.findings.tally, plan.selection.numbers
    by_scale: dict[tuple[str, ...], list[int]] = {}
    for column in (each for each in numbers if each in site.premises.answers and not site.request.schema):
        by_scale.setdefault(site.premises.answers[column], []).append(column)
    for scale, columns in by_scale.items():
        codes = [f"{code} = {word}" for code, word in enumerate(scale, 1)]
        yield notice("answers-coded", count=len(columns), codes=codes)
    if off := [column for column, values in faults.off_the_scale(plan).items() if any(values)]:
        yield notice("off-the-scale", columns=site.finder.describe(off))
    if marked := doubts.codes_for_a_gap(plan):
        codes = [f"--na={spell(code)}" for code in sorted(set(marked.values()))]
        yield notice("may-be-missing", columns=site.finder.describe(list(marked)), codes=" ".join(codes))
    durations = tally.count(ct.DURATION)
    if durations.any() and (timed := [column for column in numbers if durations[column]]):
        yield notice("durations", columns=site.finder.describe(timed))
    by_unit: dict[str, list[int]] = {}
    for column in sorted(set(numbers).intersection(tally.mixed)) if tally.has(ct.WITH_UNIT) else ():
        by_unit.setdefault(site.unit_of(tally, column), []).append(column)
    for unit, columns in by_unit.items():
        if unit:
            code = "percent" if unit in PARTS_OF_ONE else "unit-dropped"
            yield notice(code, columns=site.finder.describe(columns), unit=unit)
