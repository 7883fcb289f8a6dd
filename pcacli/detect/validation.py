"""What keeps a planned table from being analysed. A refusal lists all of it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from pcacli.arrays import Mask
from pcacli.detect import vocabulary as words
from pcacli.detect.advice_text import ROLE_NAMES, column_option, gap_options, shell_quote
from pcacli.detect.column_rules import MIN_INDICATORS
from pcacli.detect.column_spec import normalize
from pcacli.detect.context import find_unknown_answers
from pcacli.detect.plan import PlannedTable
from pcacli.detect.policy import MIN_ITEMS, Role
from pcacli.detect.questionnaire import off_scale_values
from pcacli.detect.schema import Kind
from pcacli.errors import Error
from pcacli.i18n import Listing, phrase
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.block import CellBlock
from pcacli.io.cells.parser import cell_text

MAX_LISTED_CELLS = 50  # `inspect` lists this many for each problem.
MAX_QUOTED_CELLS, MAX_QUOTED_LENGTH = 5, 40
MAX_GAP_SPELLINGS = 5  # With more distinct texts, --na is no remedy.
_PROBLEMS = {
    ct.AMBIGUOUS: "ambiguous-number",
    ct.OTHER_MARK: "other-decimal-mark",
    ct.BELOW_LIMIT: "below-limit",
    ct.UNCALCULATED: "uncalculated",
    ct.BROKEN: "broken-cell",
    ct.TOO_LARGE: "too-large",
}
_MIN_MATRIX_SIZE = 3
_MAX_COLUMNS_BESIDE_A_MATRIX = 4
_MATRIX_ROUNDING = 0.011  # A printed entry is off by this share at most.

ReadBlocks = Callable[[], Iterable[CellBlock]]


class BadCell(NamedTuple):
    """A cell that stops a fit."""

    address: str
    text: str
    column: int


@dataclass
class CellProblem:
    """All the cells that have one problem, which is named by the code of its error."""

    code: str
    count: int = 0
    cells: list[BadCell] = field(default_factory=list)  # These are only the first.
    columns: dict[int, None] = field(default_factory=dict)
    texts: dict[str, None] = field(default_factory=dict)  # These are distinct, and only the first.

    @property
    def gap_spellings(self) -> list[str]:
        """The texts that --na would have to name. It is no remedy for many texts, nor for numbers in another form."""
        may_be_gaps = self.code in ("stray-text", "broken-cell", "too-large", "skip-code")
        return list(self.texts) if may_be_gaps and len(self.texts) <= MAX_GAP_SPELLINGS else []


def check_table(table: PlannedTable, read_blocks: ReadBlocks) -> None:
    errors = [_cell_error(table, problem) for problem in find_cell_problems(table, read_blocks)]
    if not table.context.request.schema:
        errors = [*(unusable_column(table, column) for column in _unusable_columns(table)), *errors]
        errors += _shape_errors(table)
    if errors:
        raise errors[0].joined_with(errors[1:])


def _unusable_columns(table: PlannedTable) -> list[int]:
    """Return the columns that an option names as numbers, but that hold none that vary."""
    selection, facts, request = table.plan.selection, table.facts, table.context.request
    if request.schema:
        return []

    def is_usable(column: int) -> bool:
        if facts.is_constant[column]:
            return request.keep_constants or [column] == selection.side.get("weights")
        is_timed = column in facts.columns and facts.columns[column].holds_clock_times
        return facts.is_numeric[column] or is_timed or table.plan.role(column) == Role.FLAG

    named = {*selection.named_singly, *selection.numbers[len(selection.indicators) :]}
    return [column for column in sorted(named) if not is_usable(column)]


def unusable_column(table: PlannedTable, column: int) -> Error:
    role = Role.CONSTANT if table.facts.is_constant[column] else table.plan.role(column)
    context = table.context
    return Error(
        "unusable-column", file=context.file, column=context.finder.describe_column(column), reason=ROLE_NAMES[role]
    )


def find_cell_problems(table: PlannedTable, read_blocks: ReadBlocks) -> list[CellProblem]:
    """Find the cells that are no numbers, and the skip codes. If there are any, that takes one more pass."""
    counts, selection = table.scan.counts, table.plan.selection
    # New rows need no target, so whatever stands in its column does not stop them.
    checked = selection.indicators if table.context.request.new else selection.numbers
    with_strays = {column for column in checked if counts.strays[column]} if counts.strays.any() else set()
    with_strays.difference_update(_unusable_columns(table) if with_strays else ())
    codes = {column: each for column, each in skip_codes(table).items() if column not in selection.named_singly}
    columns = sorted({*with_strays, *codes})
    problems: dict[str, CellProblem] = {}
    for block in read_blocks() if columns else ():
        for column in columns:
            for code, is_bad in _bad_cells(table, block, column, list(codes.get(column, ()))):
                _add_cells(problems.setdefault(code, CellProblem(code)), table, block, column, is_bad)
        if not codes and sum(problem.count for problem in problems.values()) == counts.strays[columns].sum():
            break
    for problem in problems.values():
        problem.cells = sorted(problem.cells, key=lambda cell: cell.column)[:MAX_LISTED_CELLS]
        problem.columns = dict.fromkeys(sorted(problem.columns))
    return sorted(problems.values(), key=lambda problem: (problem.cells[0].column, problem.code))


def _bad_cells(table: PlannedTable, block: CellBlock, column: int, codes: list[float]) -> Iterator[tuple[str, Mask]]:
    counts, types = table.scan.counts, block.types[:, column]
    is_stray = counts.are_stray(column, block)
    for cell_type in set(types[is_stray].tolist()):
        is_mixed = cell_type in ct.READ and counts.count(ct.WITH_UNIT)[column] > 1
        yield _PROBLEMS.get(cell_type, "mixed-units" if is_mixed else "stray-text"), is_stray & (types == cell_type)
    if (is_code := np.isin(block.values[:, column], codes)).any():
        yield "skip-code", is_code


def _add_cells(problem: CellProblem, table: PlannedTable, block: CellBlock, column: int, is_bad: Mask) -> None:
    problem.count += int(is_bad.sum())
    problem.columns[column] = None
    if len(problem.texts) <= MAX_GAP_SPELLINGS:
        problem.texts.update(dict.fromkeys(block.distinct(column, is_bad)[: MAX_GAP_SPELLINGS + 1]))
    # Each column keeps its own first cells, so that the list is the same however the rows came in blocks.
    room = MAX_LISTED_CELLS - sum(cell.column <= column for cell in problem.cells)
    for index in np.flatnonzero(is_bad)[: max(0, room)].tolist():
        address = table.context.cell(int(block.rows[index]), column)
        problem.cells.append(BadCell(address, block.text(index, column), column))


def _cell_error(table: PlannedTable, problem: CellProblem) -> Error:
    quoted = [f"{cell.address} “{cell.text[:MAX_QUOTED_LENGTH]}”" for cell in problem.cells[:MAX_QUOTED_CELLS]]
    columns, spellings = list(problem.columns), sorted(problem.gap_spellings)
    if problem.code == "skip-code":
        spellings = list(map(cell_text, sorted(set().union(*skip_codes(table).values()))))
    remedies = [phrase("remedy.na", options=gap_options(spellings))] if spellings else []
    indicators = table.plan.selection.indicators
    can_be_excepted = set(columns) <= set(indicators) and len(indicators) - len(columns) >= MIN_INDICATORS
    if can_be_excepted and not table.context.request.schema:
        remedies.append(phrase("remedy.except", count=len(columns), option=column_option("--except", table, columns)))
    return Error(
        problem.code,
        file=table.context.file,
        cells=Listing(quoted, total=problem.count),
        count=problem.count,
        columns=table.names(columns),
        remedies=Listing(remedies, joiner="between-sentences"),
    )


def values_off_the_scale(table: PlannedTable) -> dict[int, tuple[set[float], set[float]]]:
    """Return each item's values that are just off its scale, and its skip codes."""
    scales, schema = table.plan.scales, table.context.request.schema
    if schema:
        pairs = zip(table.context.finder.find_all(schema.items), schema.scales, strict=True)
        scales = {column: (ends[0], ends[1]) for column, ends in pairs if column is not None}
    items = [column for column in table.plan.selection.indicators if column in scales] if scales else []
    return {column: off_scale_values(table.scan.stats.levels.get(column, ()), scales[column]) for column in items}


def skip_codes(table: PlannedTable) -> dict[int, set[float]]:
    """Only in a sure questionnaire is a value far off the scale sure to be a code."""
    if Kind.QUESTIONNAIRE not in table.plan.kinds:
        return {}
    return {column: codes for column, (_, codes) in values_off_the_scale(table).items() if codes}


def _shape_errors(table: PlannedTable) -> Iterator[Error]:
    """A table that is surely not rows by indicators, or not of the stated kind, names the option that reads it."""
    context, plan, file = table.context, table.plan, table.context.file
    if context.reading.as_ == Kind.PANEL and Kind.PANEL not in plan.kinds:
        yield Error("not-a-panel", file=file)
    if context.reading.as_ == Kind.SERIES and Kind.SERIES not in plan.kinds:
        yield Error("not-a-series", file=file)
    if context.is_plain:
        return
    if is_matrix(table):
        yield Error("is-a-matrix", file=file)
    elif context.reading.cols or "categorical" in plan.selection.side:
        return
    elif pivot := suggest_pivot(table):
        yield Error("is-long", file=file, pivot=shell_quote(pivot))
    elif not plan.scales:
        for columns, answers in unknown_answers(table):
            if len(columns) >= len(plan.selection.indicators):
                described = context.finder.describe_columns(columns)
                yield Error("unknown-answers", file=file, columns=described, answers=shell_quote(",".join(answers)))


def is_matrix(table: PlannedTable) -> bool:
    """Recognise a correlation or covariance matrix: as many rows as indicators, and the same across as down."""
    columns, n_rows, stats = table.plan.selection.indicators, table.facts.n_rows, table.scan.stats
    n_extra = len(columns) - n_rows
    if table.context.reading.rows or n_rows < _MIN_MATRIX_SIZE or not -1 <= n_extra <= _MAX_COLUMNS_BESIDE_A_MATRIX:
        return False
    labels = [normalize(text) for label in table.plan.selection.labels[:1] for text in stats.sample_texts(label)]
    if n_extra > 0:  # A paper prints each variable's mean and SD beside its correlations.
        columns = [column for column in columns if normalize(table.context.names[column]) in labels]
    if len(columns) < n_rows:  # The last column of a triangle is constant, and its last few are nearly empty.
        columns = sorted([*columns, *table.plan.columns_with(Role.CONSTANT, Role.SPARSE)])
    if len(columns) != n_rows:
        return False
    corner = stats.sample(columns)
    corner = corner[:, : len(corner)]
    roots = np.sqrt(np.abs(corner.diagonal()))
    if (np.abs(corner - corner.T) > _MATRIX_ROUNDING * np.fmax(1, np.abs(corner))).any():
        return False
    if (np.abs(corner) > np.outer(roots, roots) * (1 + _MATRIX_ROUNDING)).any():
        return False
    is_exact = len(corner) > _MIN_MATRIX_SIZE and np.array_equal(corner, corner.T)
    has_own_names = bool(labels) and labels == list(map(normalize, table.names(columns[: len(labels)])))
    return is_exact or has_own_names or bool((corner.diagonal() == 1).all())


def suggest_pivot(table: PlannedTable) -> str:
    """Return what --pivot should be if the table is a long one, with one value to a row."""
    plan, facts, indicators = table.plan, table.facts.columns, table.plan.selection.indicators
    if table.context.reading.pivot or not 0 < len(indicators) <= MIN_ITEMS or not facts.keys() >= set(indicators):
        return ""
    keys = [c for c in plan.columns_with(Role.CLASS, Role.TEXT, Role.CODE, Role.PERIOD) if c in facts]
    keys = [column for column in keys if column not in {*plan.selection.withheld, *table.context.finder.joined}]
    repeating = [c for c in keys if 1 < facts[c].n_distinct <= table.facts.n_rows // 2]
    if not (texts := [column for column in repeating if plan.role(column) in (Role.CLASS, Role.TEXT)]):
        return ""
    names = min(texts, key=lambda c: (not facts[c].name.ends_in(words.VARIABLES), facts[c].n_distinct, -c))
    values = next((column for column in indicators if facts[column].name.is_one_of(words.VALUES)), indicators[0])
    is_named_so = facts[names].name.ends_in(words.VARIABLES) and facts[values].name.is_one_of(words.VALUES)
    is_long = is_named_so or (len(indicators) == 1 and len(keys) > 1 and _repeat_for_each_name(table, keys, names))
    return "=".join(table.names([names, values])) if is_long else ""


def _repeat_for_each_name(table: PlannedTable, keys: Sequence[int], names: int) -> bool:
    """Tell whether the other keys repeat, but with another indicator's name each time."""
    texts = table.scan.stats.sample_texts
    samples = list(zip(*(texts(column) for column in keys if column != names), strict=True))
    n_pairs = len(set(zip(samples, texts(names), strict=True)))
    is_one_name = len(set(texts(names))) == 1  # A file that is sorted by name shows no repeats in its first rows.
    return n_pairs >= 0.9 * len(samples) and (is_one_name or len(set(samples)) <= 0.75 * len(samples))


def unknown_answers(table: PlannedTable) -> list[tuple[list[int], list[str]]]:
    """Return each set of columns with answers in words whose order only the user knows, and those words."""
    selection, texts = table.plan.selection, table.scan.stats.texts
    if table.context.request.schema or table.context.is_plain:
        return []
    barred = {*selection.named, *selection.withheld, *table.context.finder.joined}
    return find_unknown_answers({c: texts[c] for c in sorted(texts) if not (table.facts.is_numeric[c] or c in barred)})


def too_few_indicators(table: PlannedTable) -> Error:
    """The plan that goes with this error shows what each column was taken for."""
    n_worded = sum(not table.facts.is_numeric[column] for column in table.plan.columns_with(Role.CLASS))
    file, count = table.context.file, len(table.plan.selection.indicators)
    if n_worded >= MIN_INDICATORS:
        return Error("too-few-but-words", file=file, count=count)
    return Error("too-few-columns", file=file, count=count)
