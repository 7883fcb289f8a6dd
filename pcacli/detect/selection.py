"""Which columns are the indicators, which name the rows, and which serve other options."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pcacli.detect import vocabulary as words
from pcacli.detect.column_spec import ColumnFinder, ColumnMatch
from pcacli.detect.context import TableContext
from pcacli.detect.facts import TableFacts
from pcacli.detect.filters import parse_condition
from pcacli.detect.kinds import find_keys
from pcacli.detect.policy import MEASURES, Decision, Role
from pcacli.detect.request import FOUND_SIDES, NUMBER_SIDES
from pcacli.detect.schema import Schema
from pcacli.errors import Error
from pcacli.options import Specs, flag

_OPTIONS_OF_MANY_COLUMNS = ("extra", "categorical")


class Selection(NamedTuple):
    """What the columns are used for. A column goes by its index in the sheet."""

    indicators: list[int]
    labels: list[int]
    side: dict[str, list[int]]
    named_singly: frozenset[int] = frozenset()  # These indicators must be used, and get no mark.
    withheld: frozenset[int] = frozenset()  # These are hidden, excepted or contact details, and reach no output.
    named: frozenset[int] = frozenset()  # Another option than --cols names these.

    @property
    def numbers(self) -> list[int]:
        """The columns that must hold numbers."""
        return self.indicators + [column for option in NUMBER_SIDES for column in self.side.get(option, ())]


class _NamedColumns:
    """The columns that the options name."""

    def __init__(self, context: TableContext, contacts: set[int]) -> None:
        finder, reading, request = context.finder, context.reading, context.request
        side = {**request.side, "time": (reading.time,)} if reading.time else request.side
        side_picks = {option: _picks(finder, option, specs) for option, specs in side.items()}
        label_picks = finder.matches(reading.label, "--label")
        self.cols = [] if request.schema else finder.matches(reading.cols, "--cols")
        if schema := request.schema:
            excepted = set(_present(finder, schema.withheld_among(context.names)))
            contacts = contacts.difference(_present(finder, schema.contacts))
        else:
            excepted = set(finder.columns(reading.except_, "--except"))
        picks = [*label_picks, *(pick for picks in side_picks.values() for pick in picks)]
        single = {pick.columns[0] for pick in picks if pick.is_single}
        self.single_cols = {pick.columns[0] for pick in self.cols if pick.is_single}
        self.withheld = frozenset((((context.hidden | contacts) - self.single_cols) | excepted) - single)
        self.labels = self.allowed(label_picks)
        self.side = {option: columns for option, picks in side_picks.items() if (columns := self.allowed(picks))}
        conditions = [each for each in map(parse_condition, reading.where) if not each.is_comparison]
        filtered = [finder.one_column(condition.column, "--where") for condition in conditions]
        self.taken = {*self.labels, *filtered, *excepted}.union(*self.side.values())

    def allowed(self, picks: list[ColumnMatch]) -> list[int]:
        return list(dict.fromkeys(column for pick in picks for column in pick.columns if column not in self.withheld))


def _picks(finder: ColumnFinder, option: str, specs: Specs) -> list[ColumnMatch]:
    if option in _OPTIONS_OF_MANY_COLUMNS:
        return finder.matches(specs, flag(option))
    return [ColumnMatch(specs[0], [finder.one_column(specs[0], flag(option))], True, False)]


def _present(finder: ColumnFinder, names: Sequence[str]) -> list[int]:
    return [column for column in finder.find_all(names) if column is not None]


def select_columns(
    context: TableContext, table: TableFacts, decisions: Mapping[int, Decision]
) -> tuple[Selection, tuple[int, ...]]:
    """Return the selection, and the columns that a pass must hash in order to tell a panel or a series."""
    roles = {column: decision.role for column, decision in decisions.items()}
    named = _NamedColumns(context, {column for column, role in roles.items() if role == Role.CONTACT})
    request = context.request
    if request.schema:
        indicators, side, labels = _match_schema(request.schema, context, named)
    else:
        if named.cols:
            indicators = _chosen_indicators(context, table, roles, named)
        else:
            indicators = _default_indicators(context, table, decisions, named)
        side, labels = named.side, named.labels
        weights = [column for column, role in roles.items() if role == Role.WEIGHT]
        if weights and "weights" not in {*side, *request.supplied} and weights[0] not in {*indicators, *named.taken}:
            side = side | {"weights": weights}
    free = roles.keys() & table.columns.keys()
    if free:
        free -= {*indicators, *named.withheld, *context.finder.joined}
    keys = find_keys(table, {c: roles[c] for c in sorted(free)}, labels, side, context.reading.as_)
    if keys.time:
        side = side | {"time": keys.time}
    if keys.group and not (request.schema or context.is_plain or "group" in {*side, *request.supplied}):
        side = side | {"class": keys.group}
    named_singly = frozenset(named.single_cols - named.taken)
    return Selection(indicators, keys.labels, side, named_singly, named.withheld, frozenset(named.taken)), keys.hashed


def _match_schema(
    schema: Schema, context: TableContext, named: _NamedColumns
) -> tuple[list[int], dict[str, list[int]], list[int]]:
    """Return the indicators, side columns and labels that have the schema's names."""
    finder, is_new = context.finder, context.request.new
    required = ["categorical"] if is_new else [option for option in schema.side if option not in FOUND_SIDES]
    names = [*schema.indicators, *(name for option in required for name in schema.side.get(option, ()))]
    columns = finder.find_all(names)
    if None in columns:
        absent = [name for name, column in zip(names, columns, strict=True) if column is None]
        raise Error(
            "missing-columns", file=finder.file, names=absent, columns=finder.describe_columns(finder.table_columns)
        )
    indicators = [column for column in columns[: len(schema.indicators)] if column is not None]
    if len(set(indicators)) < len(indicators):
        raise Error("names-collide", file=finder.file, columns=finder.describe_columns(finder.table_columns))

    def all_or_none(names: Sequence[str]) -> list[int]:
        columns = [column for column in _present(finder, names) if column not in named.withheld]
        return columns if len(columns) == len(names) else []

    side = {}
    for option, saved_names in schema.side.items():
        found = _present(finder, saved_names) if option in required else all_or_none(saved_names)
        if found and not (is_new and option == "weights"):
            side[option] = found
    return indicators, side | named.side, named.labels or all_or_none(schema.labels)


def _default_indicators(
    context: TableContext, table: TableFacts, decisions: Mapping[int, Decision], named: _NamedColumns
) -> list[int]:
    """Return all measurements, or of a questionnaire only what is numbered like its items or lies on their scale."""
    usable = (*MEASURES, Role.CONSTANT) if context.request.keep_constants else MEASURES
    barred = named.taken | named.withheld | {c for c, decision in decisions.items() if decision.role not in usable}
    columns = [column for column in context.finder.table_columns if column not in barred]
    if are_mostly_items(context, table, decisions, columns):
        return [column for column in columns if decisions.get(column, Decision()).role == Role.ITEM]
    return columns


def _chosen_indicators(
    context: TableContext, table: TableFacts, roles: Mapping[int, Role], named: _NamedColumns
) -> list[int]:
    """A range such as `--cols 2:` takes a class code or a year, but not what the file itself rules out."""
    skipped = {
        column
        for column, role in roles.items()
        if not table.is_numeric[column]
        or role in (Role.SPARSE, Role.WEIGHT, Role.FILTER)
        or (table.is_constant[column] and not context.request.keep_constants)
    }
    barred = named.taken | (skipped - named.single_cols)
    return [column for column in named.allowed(named.cols) if column not in barred]


def are_mostly_items(
    context: TableContext, table: TableFacts, decisions: Mapping[int, Decision], columns: list[int]
) -> bool:
    """Tell whether the items on the scale outnumber the other columns. A total and the time taken do not count."""
    items = {c for c, decision in decisions.items() if decision.role == Role.ITEM and decision.doubt != Role.OFF_SCALE}
    if not items or (n_items := len(items.intersection(columns))) < 2:
        return False
    others = [table.columns[column].name for column in columns if column not in items and column in table.columns]
    n_others = sum(not any(map(name.is_one_of, (words.PARADATA, words.TOTALS, words.RANKS))) for name in others)
    return context.reading.as_ == "questionnaire" or n_items > n_others
