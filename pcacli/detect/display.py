"""The plan as people see it, and the notices that tell programs the same things."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from pcacli.arrays import Floats
from pcacli.detect import validation
from pcacli.detect.advice_text import ROLE_NAMES, column_option, gap_options, shell_quote
from pcacli.detect.layout.orientation import looks_transposed
from pcacli.detect.plan import PlannedTable, source_line
from pcacli.detect.policy import MEASURES, Role
from pcacli.detect.row_rules import RowLabel
from pcacli.detect.scan import MAX_UNMATCHED_KEYS
from pcacli.detect.schema import Kind
from pcacli.errors import Notice, PlanLine, notice
from pcacli.i18n import Listing, Message, phrase
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.parser import UNIT_DIVISORS, Mark, cell_text
from pcacli.options import flag

NAMES_AT_THE_START, NAMES_AT_THE_END = 9, 3  # A longer list is cut in the middle.
_GAP_CODES = (-99999, -9999, -999.9, -999, -99.99, -99.9, -99, 999, 999.9, 9999, 99999)
_MAX_COLUMNS_FOR_SUMS, _ROWS_FOR_SUMS, _MIN_ROWS_FOR_PATTERNS = 100, 20, 5
_MAX_SAMPLED_COLUMNS = 200
_KIND_NAMES = {
    Kind.QUESTIONNAIRE: phrase("plan.questionnaire"),
    Kind.PANEL: phrase("plan.panel"),
    Kind.SERIES: phrase("plan.series"),
    Kind.CURVES: phrase("plan.curves"),
}


class OmittedRow(NamedTuple):
    """A total or another summary row that pcacli itself left out. Its label may be empty."""

    file: str
    row: int
    label: str


class OmittedColumn(NamedTuple):
    """A numeric column that pcacli itself left out. The reason reads like "a serial number"."""

    name: str
    role: str
    reason: Message


def omitted_rows(table: PlannedTable) -> list[OmittedRow]:
    rows = table.plan.summary_rows.items()
    return [OmittedRow(table.context.file, row, _shown_label(table, label)) for row, label in rows]


def omitted_columns(table: PlannedTable) -> list[OmittedColumn]:
    """Leave out what the user or the sheet's owner chose not to use, the rows' labels and their nameless index."""
    selection, reasons = table.plan.selection, unused_columns(table)
    chosen = _chosen_columns(table)
    return [
        OmittedColumn(table.context.names[column], table.plan.role(column), reason)
        for column, reason in reasons.items()
        if table.facts.is_numeric[column] and column in chosen and column not in selection.named | selection.withheld
        if table.plan.role(column) != Role.SERIAL or table.context.finder.names.parts(column)
    ]


def _chosen_columns(table: PlannedTable) -> set[int]:
    finder, cols = table.context.finder, table.context.reading.cols
    return set(finder.columns(cols, "--cols") if cols else finder.table_columns)


def unused_columns(table: PlannedTable) -> dict[int, Message]:
    """Return why each column is unused, unless it has neither a name nor a cell."""
    context, plan, selection = table.context, table.plan, table.plan.selection
    used = {*selection.indicators, *selection.labels}.union(*(c for o, c in selection.side.items() if o != "class"))
    chosen = _chosen_columns(table)
    reasons: dict[int, Message] = {}
    for column in (column for column in context.finder.table_columns if column not in used):
        role = plan.role(column)
        if role == Role.EMPTY and not context.finder.names.parts(column):
            continue
        if column in selection.named:
            reasons[column] = phrase("unused.excepted" if column in selection.withheld else "unused.filter")
        elif column in context.hidden:
            reasons[column] = phrase("unused.hidden")
        elif role not in MEASURES:
            reasons[column] = ROLE_NAMES[role]
        else:
            reasons[column] = phrase("unused.not-an-item" if column in chosen else "unused.not-chosen")
    return reasons


def plan_lines(tables: Sequence[PlannedTable], whole: bool = False) -> list[PlanLine]:
    """Show how these stacked tables are read. Long lists are cut, unless they are wanted `whole`."""
    table, selection = tables[0], tables[0].plan.selection

    def cut(items: Sequence[Message], joiner: str = "comma") -> Listing:
        return _cut(items, joiner) if not whole else Listing(items, len(items), joiner=joiner)

    sources = [source_line(each.context, each.area if _has_counted_rows(each) else "").text for each in tables]
    lines = [PlanLine(phrase("plan.read"), cut(sources, "semicolon"))]
    if kinds := [_KIND_NAMES[kind] for kind in table.plan.kinds if kind in _KIND_NAMES]:
        lines.append(PlanLine(phrase("plan.kind"), Listing(kinds)))
    if all(each.scan.is_complete for each in tables):
        lines.append(PlanLine(phrase("plan.rows"), _describe_rows(tables, whole)))
    lines.append(
        PlanLine(phrase("plan.using"), cut(table.names(selection.indicators)) if selection.indicators else "–")
    )
    side = {option: columns for option, columns in selection.side.items() if option not in ("time", "class")}
    if side:
        uses = [phrase("cited", name=cut(table.names(columns)), value=flag(option)) for option, columns in side.items()]
        lines.append(PlanLine(phrase("plan.also"), Listing(uses, joiner="semicolon")))
    if not table.context.request.schema and (groups := _group_by_reason(unused_columns(table))):
        parts = [phrase("cited", name=cut(_titles(table, columns)), value=reason) for reason, columns in groups]
        joiner = "comma" if all(len(columns) == 1 for _, columns in groups) else "semicolon"
        lines.append(PlanLine(phrase("plan.unused"), Listing(parts, joiner=joiner)))
    for each in tables:
        file = each.context.file if len(tables) > 1 else ""
        checks = _things_to_check(each) if each.scan.counts.n_rows else ()
        lines += [PlanLine(phrase("plan.check"), check._replace(file=file).words, True) for check in checks]
    return lines


def _titles(table: PlannedTable, columns: Sequence[int]) -> list[Message]:
    """Call a column by its place if the sheet gives it no name."""
    names, places = table.context.finder.names, table.context.sheet.places
    return [names.full[column] if names.parts(column) else places.columns([column]) for column in columns]


def _has_counted_rows(table: PlannedTable) -> bool:
    return table.scan.is_complete and table.scan.counts.n_rows > 0


def _cut(items: Sequence[Message], joiner: str = "comma") -> Listing:
    n_skipped = len(items) - NAMES_AT_THE_START - NAMES_AT_THE_END
    if n_skipped > 1:
        items = [*items[:NAMES_AT_THE_START], phrase("plan.more", count=n_skipped), *items[-NAMES_AT_THE_END:]]
    return Listing(items, joiner=joiner)


def _group_by_reason(reasons: Mapping[int, Message]) -> list[tuple[Message, list[int]]]:
    groups: dict[str, tuple[Message, list[int]]] = {}
    for column, reason in reasons.items():
        groups.setdefault(str(reason), (reason, []))[1].append(column)
    return list(groups.values())


def _describe_rows(tables: Sequence[PlannedTable], whole: bool) -> Message:
    table, selection = tables[0], tables[0].plan.selection
    parts: list[Message] = [f"{sum(each.scan.counts.n_rows for each in tables):,}"]
    if selection.labels:
        parts.append(phrase("plan.named-by", names=_titles(table, selection.labels)))
    if time := [column for column in selection.side.get("time", ()) if column not in selection.labels]:
        parts.append(phrase("plan.dated-by", names=table.names(time)))
    left_out: list[Message] = []
    if rows := [name for each in tables for name in _summary_row_names(each)]:
        count = sum(len(each.plan.summary_rows) for each in tables)
        left_out.append(phrase("plan.totals", rows=Listing(rows, len(rows)) if whole else _cut(rows), count=count))
    if n_unwanted := sum(each.scan.rows.filtered.unwanted for each in tables):
        left_out.append(phrase("plan.filtered", count=n_unwanted, option="--where"))
    if n_excepted := sum(len(each.scan.rows.filtered.excepted) for each in tables):
        left_out.append(phrase("plan.filtered", count=n_excepted, option="--except-rows"))
    text = Listing(parts, joiner="plan.comma")
    return phrase("plan.left-out", text=text, rows=Listing(left_out, joiner="semicolon")) if left_out else text


def _shown_label(table: PlannedTable, label: RowLabel) -> str:
    is_shown = any(map(str.isalpha, label.text)) and label.column not in table.plan.selection.withheld
    return " ".join(label.text.split()) if is_shown else ""


def _summary_row_names(table: PlannedTable) -> Iterator[Message]:
    """Name each label once, with all its rows."""
    by_label = defaultdict(list)
    for row, label in table.plan.summary_rows.items():
        by_label[_shown_label(table, label)].append(row)
    for text, rows in by_label.items():
        places = table.context.sheet.places.rows(rows)
        yield phrase("plan.label-in", label=text, rows=places) if text else places


def _cite_rows(table: PlannedTable, rows: Mapping[int, RowLabel]) -> Listing:
    places = {row: table.context.sheet.places.rows([row]) for row in rows}
    texts = {row: _shown_label(table, label) for row, label in rows.items()}
    return _cut([phrase("cited", name=places[row], value=text) if text else places[row] for row, text in texts.items()])


def _things_to_check(table: PlannedTable) -> Iterator[Notice]:
    """Yield what stays in on one sign, and whatever else the table's owner should look at."""
    context, rows = table.context, table.scan.rows
    if table.plan.doubtful_rows:
        cited, count = _cite_rows(table, table.plan.doubtful_rows), len(table.plan.doubtful_rows)
        yield notice("doubtful-rows", rows=cited, count=count, option=_except_rows_option(table))
    yield from _notice_of_rows_below(table)
    for row in rows.skipped.sections[:1]:
        yield notice("may-be-another-table", row=context.sheet.places.rows([row]), last=row - 1)
    if rows.n_hidden_rows:
        yield notice("hidden-rows", count=rows.n_hidden_rows)
    if context.is_plain:
        return
    if not context.request.schema:
        yield from _doubtful_columns(table)
        yield from _doubtful_shape(table)
        yield from _names_given_once(table)
    off_scale = {column: near | far for column, (near, far) in validation.values_off_the_scale(table).items()}
    if columns := [column for column, values in off_scale.items() if values]:
        options = gap_options(map(cell_text, sorted(set().union(*off_scale.values()))))
        yield notice("off-the-scale", columns=_cut(table.names(columns)), options=options)
    if codes := _gap_codes(table):
        options = gap_options(map(cell_text, sorted(set(codes.values()))))
        yield notice("may-be-missing", columns=_cut(table.names(codes)), options=options)


def _notice_of_rows_below(table: PlannedTable) -> Iterator[Notice]:
    skipped, context = table.scan.rows.skipped, table.context
    if skipped.end:
        row, option = context.sheet.places.rows([skipped.end]), f"--rows {table.scan.counts.first_row}:{skipped.last}"
        yield notice("skipped-below", row=row, count=skipped.n_below, option=option)


def _except_rows_option(table: PlannedTable) -> str:
    """Name the rows by their labels where --except-rows looks for those. A class would name other rows too."""
    rows = table.plan.doubtful_rows
    labels = [column for column in table.plan.selection.labels if table.plan.role(column) != Role.CLASS]
    if all(_shown_label(table, each) and each.column in labels and "," not in each.text for each in rows.values()):
        return "--except-rows " + shell_quote(",".join(dict.fromkeys(" ".join(e.text.split()) for e in rows.values())))
    if any(table.facts.is_numeric[column] for column in table.plan.selection.labels):
        return "--except-rows " + ",".join(f"{row}:{row}" for row in rows)  # A bare number would be read as a label.
    return "--except-rows " + ",".join(map(str, rows))


def column_doubts(table: PlannedTable) -> dict[int, Role]:
    """Return what each doubtful indicator may be. A range in --cols may take in what is surely no measurement."""
    plan, selection = table.plan, table.plan.selection
    if table.context.is_plain:
        return {}
    doubts = dict.fromkeys(_sums_of_neighbours(table), Role.DERIVED)
    for column in plan.decisions.keys() & set(selection.indicators):
        decision = plan.decisions[column]
        if doubt := decision.doubt if decision.role in (*MEASURES, Role.CONSTANT) else decision.role:
            doubts[column] = doubt
    return {column: doubts[column] for column in sorted(doubts) if column not in selection.named_singly}


def _doubtful_columns(table: PlannedTable) -> Iterator[Notice]:
    plan, selection, context = table.plan, table.plan.selection, table.context
    by_doubt = defaultdict(list)
    for column, doubt in column_doubts(table).items():
        by_doubt[doubt].append(column)
    if 2 * len(items := by_doubt.pop(Role.ITEM, [])) > len(selection.indicators):
        yield notice("may-be-items", columns=_cut(table.names(items)))
    for doubt, columns in by_doubt.items():
        option, names = column_option("--except", table, columns), _cut(table.names(columns))
        yield notice("doubtful", columns=names, count=len(columns), role=ROLE_NAMES[doubt], option=option)
    used = {*selection.numbers, *selection.labels, *selection.named, *selection.withheld}
    timed = [c for c, column in table.facts.columns.items() if column.holds_clock_times and c not in used]
    if timed and not context.reading.cols:
        option = column_option("--cols", table, selection.indicators) + " " + column_option("--cols", table, timed)
        yield notice("clock-times", columns=table.names(timed), count=len(timed), option=option)
    for columns, answers in validation.unknown_answers(table) if plan.selection.indicators else ():
        yield notice("uncoded-answers", columns=_cut(table.names(columns)), answers=shell_quote(",".join(answers)))


def _doubtful_shape(table: PlannedTable) -> Iterator[Notice]:
    selection, reading = table.plan.selection, table.context.reading
    if len(selection.indicators) < 2:
        return
    sample = table.scan.stats.sample(selection.indicators[:_MAX_SAMPLED_COLUMNS])
    if len(sample) == table.facts.n_rows and _are_orthonormal(sample):
        yield notice("may-be-eigenvectors")
    elif not (reading.transpose or reading.pivot or reading.as_ or Kind.QUESTIONNAIRE in table.plan.kinds):
        is_found = len(selection.labels) == 1 and not reading.label
        corner = table.facts.columns.get(selection.labels[0]) if is_found else None
        heading = corner.title if corner and table.plan.role(selection.labels[0]) != Role.PERIOD else ""
        if looks_transposed(heading, table.names(selection.indicators), sample):
            yield notice("may-be-turned")


def _names_given_once(table: PlannedTable) -> Iterator[Notice]:
    """Mark a first column that names only the first row of each unit, as merged cells do when they are saved as CSV."""
    column = table.context.finder.table_columns[0]
    if table.plan.role(column) != Role.TEXT or column in table.plan.selection.withheld:
        return
    if (facts := table.facts.columns.get(column)) and facts.is_mostly_empty and facts.n_distinct > 1:
        yield notice("names-given-once", column=_titles(table, [column])[0], count=facts.n_filled)


def _are_orthonormal(values: Floats) -> bool:
    if len(values) < max(3, values.shape[1]) or not (np.abs(values) < 1).all():
        return False
    return bool(np.abs(values.T @ values - np.eye(values.shape[1])).max() < 0.02)


def _sums_of_neighbours(table: PlannedTable) -> list[int]:
    """Find the indicators that add up a run of two or more others, just before or just after them."""
    columns = table.plan.selection.indicators
    if not 2 < len(columns) <= _MAX_COLUMNS_FOR_SUMS:
        return []
    values = table.scan.stats.sample(columns)
    values = values[~np.isnan(values).any(axis=1)][:_ROWS_FOR_SUMS]
    if len(values) < _MIN_ROWS_FOR_PATTERNS:
        return []
    # The sum of a run is the difference of two running totals. The row with fewest zeros rules out nearly every run.
    values = values[np.argsort(-np.count_nonzero(values, axis=1))]
    running = np.column_stack([np.zeros(len(values)), values.cumsum(axis=1)])
    is_mostly_zero = 2 * np.count_nonzero(values, axis=0) < len(values)
    tolerances, sums = np.where(is_mostly_zero, -1, 0.001 * np.abs(values)), []
    for edges, sign in ((running[:, :-1], 1), (running[:, 1:], -1)):
        targets = edges - sign * values
        for index, other in np.argwhere(np.abs(targets[0, :, None] - running[0]) <= tolerances[0, :, None]).tolist():
            n_parts = index - other if sign > 0 else other - index - 1
            if n_parts > 1 and (np.abs(targets[:, index] - running[:, other]) <= tolerances[:, index]).all():
                sums.append(columns[index])
    return sums


def _gap_codes(table: PlannedTable) -> dict[int, float]:
    """Find the likes of −999 among measurements from 3 to 40, by column."""
    stats, codes = table.scan.stats, {}
    columns = np.array(table.plan.selection.indicators if stats.n_rows else [], np.intp)
    for ends in (stats.low, stats.high):
        for column in columns[(ends[columns, None] == _GAP_CODES).any(axis=1)].tolist():
            code, values = float(ends[column]), stats.sample([column])
            others = values[(values != code) & (values == values)]
            is_far = len(others) >= _MIN_ROWS_FOR_PATTERNS and np.abs(others - code).min() > 2 * np.ptp(others)
            if is_far and column not in table.plan.scales:
                codes[column] = code
    return codes


def notices(table: PlannedTable) -> list[Notice]:
    """Return all that was skipped, decided or doubted. New rows get no plan, so all their notices are ordinary."""
    context = table.context
    in_plan = [*_notices_of_rows_left_out(table), *_notices_of_columns_left_out(table), *_things_to_check(table)]
    of_sheet = list(context.notices)
    if not context.request.new:
        in_plan = [each._replace(kind="plan") for each in in_plan]
        of_sheet = [each._replace(kind="plan") if each.code == "other-sheets" else each for each in of_sheet]
    return [*of_sheet, *_notices_of_layout(table), *in_plan, *_notices_of_cells(table)]


def row_notices(table: PlannedTable) -> list[Notice]:
    """Return the notices of a long table that still hold when it has been pivoted."""
    return [*_notices_of_layout(table), *_notice_of_rows_below(table), *_notices_of_rows_left_out(table)]


def _notices_of_layout(table: PlannedTable) -> Iterator[Notice]:
    context, rows, places = table.context, table.scan.rows, table.context.sheet.places
    yield from (*context.sheet.notices, *context.layout.notices)
    if rows.columns_outside:
        yield notice("skipped-beside", columns=places.columns(rows.columns_outside))
    if repeated := context.layout.names.repeated:
        yield notice("repeated-names", names=repeated)
    if rows.skipped.repeated_headers:
        yield notice("repeated-header", rows=places.rows(rows.skipped.repeated_headers))
    if rows.skipped.notes:
        yield notice("skipped-notes", rows=places.rows(rows.skipped.notes))
    if rows.skipped.bracketed:
        yield notice("skipped-brackets", rows=places.rows(rows.skipped.bracketed))
    if context.joined and rows.n_unmatched:
        total = rows.n_unmatched if len(rows.unmatched_keys) >= MAX_UNMATCHED_KEYS else 0
        keys = Listing([key or "“”" for key in rows.unmatched_keys], total=total)
        yield notice("unmatched", file=context.joined.file, count=rows.n_unmatched, keys=keys)


def _notices_of_rows_left_out(table: PlannedTable) -> Iterator[Notice]:
    filtered = table.scan.rows.filtered
    if table.plan.summary_rows:
        yield notice("totals", rows=_cite_rows(table, table.plan.summary_rows))
    if filtered.unwanted:
        yield notice("rows-unwanted", count=filtered.unwanted, where=table.context.reading.where)
    if filtered.excepted:
        yield notice("rows-excepted", rows=table.context.sheet.places.rows(filtered.excepted))


def _notices_of_columns_left_out(table: PlannedTable) -> Iterator[Notice]:
    selection = table.plan.selection
    if table.context.request.schema:
        if contacts := [column for column in table.plan.columns_with(Role.CONTACT) if column in selection.withheld]:
            yield notice("contacts-withheld", columns=table.names(contacts))
        return
    reasons = {column: reason for column, reason in unused_columns(table).items() if column not in selection.named}
    # A year or a code that names the rows is a number all the same.
    for column in (*selection.labels, *selection.side.get("time", ())):
        if table.facts.is_numeric[column] and column not in {*selection.named, *table.context.layout.row_names}:
            reasons[column] = ROLE_NAMES[table.plan.role(column)]
    for reason, columns in _group_by_reason(dict(sorted(reasons.items()))):
        yield notice("left-out", columns=table.context.finder.describe_columns(columns), reason=reason)


def _notices_of_cells(table: PlannedTable) -> Iterator[Notice]:
    context, counts, selection = table.context, table.scan.counts, table.plan.selection
    describe, numbers = context.finder.describe_columns, selection.numbers
    if table.plan.decimal == (Mark.COMMA, True) and not context.reading.decimal:
        yield notice("decimal-comma")
    if context.request.schema and not (context.request.new or context.reading.cols or context.reading.except_):
        unused = [c for c in unused_columns(table) if table.plan.role(c) in MEASURES]
        if unused := [column for column in unused if column not in selection.withheld | selection.named]:
            yield notice("not-in-first-file", columns=describe(unused))
    by_scale, by_unit = defaultdict(list), defaultdict(list)
    for column in context.assumptions.answers.keys() & set(numbers) if not context.request.schema else ():
        by_scale[context.assumptions.answers[column]].append(column)
    for scale, columns in sorted(by_scale.items(), key=lambda pair: min(pair[1])):
        yield notice("answers-coded", count=len(columns), codes=[f"{n} = {word}" for n, word in enumerate(scale, 1)])
    n_times = counts.count(ct.DURATION) + counts.count(ct.CLOCK)
    if n_times.any() and (timed := [column for column in numbers if n_times[column]]):
        yield notice("durations", columns=describe(timed))
    for column in sorted(set(numbers).intersection(counts.mixed_columns)) if counts.has(ct.WITH_UNIT) else ():
        by_unit[context.unit_of(counts, column)].append(column)
    for unit, columns in by_unit.items():
        if unit:
            yield notice("percent" if unit in UNIT_DIVISORS else "unit-dropped", columns=describe(columns), unit=unit)
