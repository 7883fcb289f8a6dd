"""What keeps a planned table from being analysed."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from pcacli.arrays import Floats, Mask
from pcacli.detect import column_words as words
from pcacli.detect.columns import SKIP_CODES
from pcacli.detect.finder import fold
from pcacli.detect.plan import Plan
from pcacli.detect.roles import FEWEST_INDICATORS, Role
from pcacli.detect.schema import Kind
from pcacli.errors import Error
from pcacli.i18n import phrase
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.block import CellBlock
from pcacli.io.cells.parser import spell
from pcacli.io.limits import FEWEST_ITEMS

MOST_QUOTED, LONGEST_QUOTED = 5, 40  # cells, and characters of each
_MOST_LISTED = 1000  # columns
_PROBLEMS = {
    ct.AMBIGUOUS: "ambiguous-number",
    ct.OTHER_MARK: "other-decimal-mark",
    ct.BELOW_LIMIT: "below-limit",
    ct.UNCALCULATED: "uncalculated",
    ct.BROKEN: "broken-cell",
    ct.TOO_LARGE: "too-large",
}
_SMALLEST_MATRIX = 3
_MOST_BESIDE_A_MATRIX = 4  # columns
_NEARLY_ALL = 0.9
_ROUNDED_BY = 0.011  # of an entry, in a printed matrix

Blocks = Callable[[], Iterable[CellBlock]]  # the plan's rows of data


class BadCell(NamedTuple):
    """One that stops a fit. Its problem is the code of an error."""

    cell: str
    text: str
    column: int
    problem: str


def check(plan: Plan, blocks: Blocks) -> None:
    site, chosen = plan.site, plan.selection
    if not site.request.schema:
        for column in sorted({*chosen.singles, *chosen.numbers[len(chosen.indicators) :]}):
            if not _can_be_used(plan, column):
                raise unusable(plan, column, plan.roles.of(column))
    if found := bad_cells(plan, blocks, MOST_QUOTED):
        same = [each for each in found if each.problem == found[0].problem]
        raise Error(
            found[0].problem,
            file=site.file,
            cells=[f"{each.cell} “{each.text[:LONGEST_QUOTED]}”" for each in same],
            columns=list(dict.fromkeys(site.finder.names.full[each.column] for each in same)),
            first=found[0].text[:LONGEST_QUOTED],
            count=int(plan.findings.tally.strays[_checked(plan)].sum()),
            codes=" ".join(f"--na={spell(code)}" for code in sorted(set().union(*skip_codes(plan).values()))),
        )
    if not site.request.schema and (error := _of_another_shape(plan)):
        raise error


def _can_be_used(plan: Plan, column: int) -> bool:
    table, chosen = plan.columns, plan.selection
    if table.are_constant[column]:
        return plan.site.request.keep_constants or [column] == chosen.side.get("weights")
    return bool(table.hold_numbers[column]) or plan.roles.of(column) == Role.FLAG


def unusable(plan: Plan, column: int, role: Role) -> Error:
    reason = phrase(f"role.{Role.CONSTANT if plan.columns.are_constant[column] else role}")
    return Error("unusable-column", file=plan.site.file, column=plan.site.finder.described(column), reason=reason)


def _checked(plan: Plan) -> list[int]:
    """New rows need no target, so whatever stands in its column does not stop them."""
    return plan.selection.indicators if plan.site.request.new else plan.selection.numbers


def bad_cells(plan: Plan, blocks: Blocks, most: int) -> list[BadCell]:
    """The first cells that are no numbers, or else the first skip codes. Finding them takes one more pass."""
    tally = plan.findings.tally
    if tally.strays.any() and (columns := [column for column in _checked(plan) if tally.strays[column]]):
        return _first_cells(plan, blocks, columns, tally.are_stray, min(most, int(tally.strays[columns].sum())))
    if codes := {column: each for column, each in skip_codes(plan).items() if column not in plan.selection.singles}:
        found = _first_cells(
            plan, blocks, list(codes), lambda c, block: np.isin(block.values[:, c], list(codes[c])), most
        )
        return [each._replace(problem="skip-code") for each in found]
    return []


def _first_cells(
    plan: Plan, blocks: Blocks, columns: list[int], are_bad: Callable[[int, CellBlock], Mask], most: int
) -> list[BadCell]:
    found, with_units = [], plan.findings.tally.count(ct.WITH_UNIT)
    for block in blocks():
        for row, place in np.argwhere(np.column_stack([are_bad(column, block) for column in columns]))[:most].tolist():
            column, cell_type = columns[place], int(block.types[row, columns[place]])
            is_mixed = cell_type in ct.READ and with_units[column] > 1
            problem = _PROBLEMS.get(cell_type, "mixed-units" if is_mixed else "stray-text")
            found.append(
                BadCell(plan.site.cell(int(block.rows[row]), column), block.text(row, column), column, problem)
            )
        if len(found) >= most:
            break
    return found[:most]


def off_the_scale(plan: Plan) -> dict[int, tuple[set[float], set[float]]]:
    """By item among the indicators: its values one step off its scale, and its skip codes."""
    scales, schema = plan.roles.scales, plan.site.request.schema
    if schema:
        columns = plan.site.finder.all_named(schema.items)
        scales = {
            column: (ends[0], ends[1])
            for column, ends in zip(columns, schema.scales, strict=True)
            if column is not None
        }
    if not scales:
        return {}
    from pcacli.detect import batteries

    levels = plan.findings.profile.levels
    return {
        c: batteries.off_the_scale(levels.get(c, set()), scales[c]) for c in plan.selection.indicators if c in scales
    }


def skip_codes(plan: Plan) -> dict[int, set[float]]:
    """Where the items are not most of the table they may be counts, so only the usual codes are taken for such."""
    schema = plan.site.request.schema
    is_sure = Kind.QUESTIONNAIRE in (schema.kinds if schema else plan.kinds)
    found = {
        c: {code for code in far if is_sure or code < 0 or code in SKIP_CODES}
        for c, (_, far) in off_the_scale(plan).items()
    }
    return {column: codes for column, codes in found.items() if codes}


def _of_another_shape(plan: Plan) -> Error | None:
    """A table that is surely not rows by indicators names the option that reads it."""
    site, file = plan.site, plan.site.file
    if is_a_matrix(plan):
        return Error("is-a-matrix", file=file)
    if site.reading.cols or "categorical" in plan.selection.side:
        return None
    if pivot := long_table(plan):
        return Error("is-long", file=file, pivot=pivot)
    for columns, answers in unknown_batteries(plan):
        if would_be_the_items(plan, columns):
            return Error("unknown-answers", file=file, columns=site.finder.describe(columns), answers=",".join(answers))
    return None


def is_a_matrix(plan: Plan) -> bool:
    """`1, 0.86, 0.94` above `0.86, 1, 0.84`: as many rows as indicators, and the same across as down."""
    columns, profile = plan.selection.indicators, plan.findings.profile
    if plan.site.reading.rows or not _SMALLEST_MATRIX <= profile.rows <= len(columns) + 1:
        return False
    if profile.rows < len(columns):
        columns = _named_by_the_rows(plan, columns)
    if not 0 <= profile.rows - len(columns) <= 1:
        return False
    if profile.rows > len(columns):  # a triangle's last column is constant
        columns = sorted([*columns, *plan.roles.having(Role.CONSTANT)])
    corner = plan.columns.sample(columns)
    corner = corner[:, : len(corner)]
    if profile.rows != len(columns) or (np.abs(corner - corner.T) > _ROUNDED_BY * np.fmax(1, np.abs(corner))).any():
        return False
    roots = np.sqrt(np.abs(corner.diagonal()))
    is_bounded = not (np.abs(corner) > np.outer(roots, roots) * (1 + _ROUNDED_BY)).any()
    is_exact = len(corner) > _SMALLEST_MATRIX and np.array_equal(corner, corner.T)
    has_ones = bool((corner.diagonal() == 1).all())
    return is_bounded and (is_exact or has_ones or _has_its_columns_names(plan, corner, columns))


def _named_by_the_rows(plan: Plan, columns: list[int]) -> list[int]:
    """A paper prints each variable's mean and SD beside its correlations."""
    if len(columns) - plan.findings.profile.rows > _MOST_BESIDE_A_MATRIX:
        return []
    labels = {fold(text) for label in plan.selection.labels[:1] for text in plan.columns[label].first_texts}
    return [column for column in columns if fold(plan.site.finder.names.full[column]) in labels]


def _has_its_columns_names(plan: Plan, corner: Floats, columns: list[int]) -> bool:
    labels = [text for label in plan.selection.labels[:1] for text in plan.columns[label].first_texts[: len(corner)]]
    return bool(labels) and list(map(fold, labels)) == [
        fold(plan.site.finder.names.full[c]) for c in columns[: len(labels)]
    ]


def long_table(plan: Plan) -> str:
    """What --pivot should be, if the table is a long one."""
    table, chosen, names = plan.columns, plan.selection, plan.site.finder.names.full
    if plan.site.reading.pivot or not 0 < len(chosen.indicators) <= FEWEST_ITEMS:
        return ""
    keys = plan.roles.having(Role.CLASS, Role.TEXT, Role.CODE, Role.PERIOD)
    keys = [column for column in keys if column not in chosen.withheld and column < plan.site.finder.width]
    texts = [
        c for c in keys if plan.roles.of(c) in (Role.CLASS, Role.TEXT) and 1 < table[c].variety <= table[c].rows // 2
    ]
    if not texts:
        return ""
    texts.sort(key=lambda c: (not table[c].name.ends_in(words.VARIABLES), table[c].variety, -c))
    values = [column for column in chosen.indicators if table[column].name.is_one_of(words.VALUES)] or chosen.indicators
    is_long = is_named_as_long(plan, texts[0], values[0]) or has_one_value_to_a_pair(plan, keys)
    return f"{names[texts[0]]}={names[values[0]]}" if is_long else ""


def is_named_as_long(plan: Plan, names: int, values: int) -> bool:
    """`measure` and `value`, whatever else stands beside them."""
    return plan.columns[names].name.ends_in(words.VARIABLES) and plan.columns[values].name.is_one_of(words.VALUES)


def has_one_value_to_a_pair(plan: Plan, keys: list[int]) -> bool:
    """`who, what, amount`: one column of numbers, and others that tell its rows apart."""
    if len(plan.selection.indicators) > 1 or len(keys) < 2:
        return False
    rows = list(zip(*(plan.columns[column].first_texts for column in keys), strict=True))
    return len(set(rows)) >= _NEARLY_ALL * len(rows)


def unknown_batteries(plan: Plan) -> list[tuple[list[int], list[str]]]:
    chosen, texts = plan.selection, plan.findings.profile.texts
    columns = [
        c for c in texts if not plan.columns.hold_numbers[c] and c not in chosen.explained and c not in chosen.withheld
    ]
    if len(columns) < FEWEST_ITEMS or plan.site.request.schema:
        return []
    from pcacli.detect import answers

    return answers.unknown_batteries(
        {column: texts[column] for column in sorted(columns) if column < plan.site.finder.width}
    )


def would_be_the_items(plan: Plan, columns: Sequence[int]) -> bool:
    """Seven columns of `never, often, daily` beside an age, and no battery that is coded."""
    return not plan.roles.scales and len(columns) >= len(plan.selection.indicators)


def too_few_indicators(plan: Plan) -> Error:
    site, finder = plan.site, plan.site.finder
    roles = (Role.HIDDEN if column in site.hidden else plan.roles.of(column) for column in finder.inside)
    listed = [
        phrase("in-file", file=finder.described(c), text=phrase(f"role.{role}"))
        for c, role in islice(zip(finder.inside, roles, strict=True), _MOST_LISTED)
    ]
    worded = [column for column in plan.roles.having(Role.CLASS) if not plan.columns.hold_numbers[column]]
    code = "too-few-but-words" if len(worded) >= FEWEST_INDICATORS else "too-few-indicators"
    return Error(code, file=site.file, count=len(plan.selection.indicators), columns=listed)
