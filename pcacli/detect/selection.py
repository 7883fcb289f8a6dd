"""Which columns are the indicators, which name the rows, and which serve other options."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pcacli.detect import column_words as words
from pcacli.detect import labelling
from pcacli.detect.columns import FLAGS, Columns
from pcacli.detect.filters import parse_condition
from pcacli.detect.finder import Finder, Pick
from pcacli.detect.request import FOUND_SIDES, NUMBER_SIDES
from pcacli.detect.roles import MEASURES, Role, Roles, is_a_survey_export
from pcacli.detect.schema import Schema
from pcacli.detect.site import Site
from pcacli.errors import Error
from pcacli.io.limits import FEWEST_ITEMS
from pcacli.options import Specs, flag

_SEVERAL = ("extra", "categorical")


class Selection(NamedTuple):
    """By sheet column."""

    indicators: list[int]
    labels: list[int]
    side: dict[str, list[int]]
    singles: frozenset[int] = frozenset()  # indicators that were named alone, and so must be used
    withheld: frozenset[int] = frozenset()  # hidden or excepted, and named singly by no option
    explained: frozenset[int] = frozenset()  # named by an option, so that no notice need say why they are left out

    @property
    def numbers(self) -> list[int]:
        return self.indicators + [column for option in NUMBER_SIDES for column in self.side.get(option, ())]


class _Asked:
    """The columns that the options name."""

    def __init__(self, site: Site) -> None:
        finder, reading, request = site.finder, site.reading, site.request
        side = {**request.side, "time": (reading.time,)} if reading.time else request.side
        picks = {option: _picks(finder, option, specs) for option, specs in side.items()}
        labels = finder.picks(reading.label, "--label")
        self.cols = [] if request.schema else finder.picks(reading.cols, "--cols")
        conditions = map(parse_condition, reading.where)
        self.filters = {finder.one(each.column, "--where") for each in conditions if not each.is_comparison}
        if request.schema:
            self.excepted = set(_present(finder, request.schema.withheld_among(finder.names.full)))
        else:
            self.excepted = set(finder.columns(reading.except_, "--except"))
        others = [*labels, *(pick for each in picks.values() for pick in each)]
        singles = {pick.columns[0] for pick in (*others, *self.cols) if pick.is_single}
        named_for_more = {pick.columns[0] for pick in others if pick.is_single}
        self.withheld = frozenset((site.hidden - singles) | (self.excepted - named_for_more))
        self.labels = self.allowed(labels)
        self.side = {option: columns for option, each in picks.items() if (columns := self.allowed(each))}
        self.taken = {*self.labels, *self.filters, *self.excepted}.union(*self.side.values())

    def allowed(self, picks: list[Pick]) -> list[int]:
        return list(dict.fromkeys(column for pick in picks for column in pick.columns if column not in self.withheld))


def _picks(finder: Finder, option: str, specs: Specs) -> list[Pick]:
    if option in _SEVERAL:
        return finder.picks(specs, flag(option))
    return [Pick(specs[0], [finder.one(specs[0], flag(option))], True, False)]


def _present(finder: Finder, names: Sequence[str]) -> list[int]:
    return [column for column in finder.all_named(names) if column is not None]


def select(table: Columns, roles: Roles) -> tuple[Selection, tuple[int, ...]]:
    """With the columns whose keys a pass must compare, to tell a panel or a series."""
    site, asked = table.site, _Asked(table.site)
    if schema := site.request.schema:
        indicators, side, labels = _as_in(schema, site, asked)
        singles = frozenset[int]()
    else:
        indicators, singles = _indicators(table, roles, asked)
        side, labels = asked.side, asked.labels
    free = [column for column in sorted(roles.verdicts) if column < site.finder.width and column not in asked.withheld]
    if free:
        used = set(indicators)
        free = [column for column in free if column in table.site.finder.inside and column not in used]
    found = labelling.find(table, roles, free, labels, side)
    if schema:
        found = found._replace(group=[])
    side = side | {
        option: columns for option, columns in zip(FOUND_SIDES, (found.time, found.group), strict=True) if columns
    }
    return Selection(indicators, found.labels, side, singles, asked.withheld, frozenset(asked.taken)), found.keyed


def _as_in(schema: Schema, site: Site, asked: _Asked) -> tuple[list[int], dict[str, list[int]], list[int]]:
    """The indicators, side columns and labels that have the schema's names."""
    finder = site.finder
    needed = ["categorical"] if site.request.new else [option for option in schema.side if option not in FOUND_SIDES]
    names = [*schema.indicators, *(name for option in needed for name in schema.side.get(option, ()))]
    found = finder.all_named(names)
    if None in found:
        absent = [name for name, column in zip(names, found, strict=True) if column is None]
        raise Error("missing-columns", file=finder.file, names=absent, columns=finder.describe(finder.inside))
    indicators = _present(finder, schema.indicators) if len(names) > len(schema.indicators) else _whole(found)
    if len(set(indicators)) < len(indicators):
        raise Error("names-collide", file=finder.file, columns=finder.describe(finder.inside))

    def optional(names: Sequence[str]) -> list[int]:
        columns = [column for column in _present(finder, names) if column not in asked.withheld]
        return columns if len(columns) == len(names) else []

    saved: Mapping[str, Sequence[str]] = {
        k: v for k, v in schema.side.items() if k != "weights" or not site.request.new
    }
    side = {option: _present(finder, names) if option in needed else optional(names) for option, names in saved.items()}
    return indicators, {k: v for k, v in side.items() if v} | asked.side, asked.labels or optional(schema.labels)


def _whole(found: list[int | None]) -> list[int]:
    return [column for column in found if column is not None]


def _indicators(table: Columns, roles: Roles, asked: _Asked) -> tuple[list[int], frozenset[int]]:
    """And those of them that were named alone."""
    usable = (*MEASURES, Role.CONSTANT) if table.site.request.keep_constants else MEASURES
    barred = asked.taken | asked.withheld
    if not asked.cols:
        barred |= {column for column, verdict in roles.verdicts.items() if verdict.role not in usable}
        columns = [column for column in table.site.finder.inside if column not in barred]
        return [each for each in columns if each in roles.scales] if is_a_questionnaire(
            table, roles, columns
        ) else columns, frozenset()
    singles = frozenset(pick.columns[0] for pick in asked.cols if pick.is_single) - asked.taken
    barred |= {column for column in roles.verdicts if not a_range_takes(table, roles, column)} - singles
    return [column for column in asked.allowed(asked.cols) if column not in barred], singles


def a_range_takes(table: Columns, roles: Roles, column: int) -> bool:
    """`--cols 2:` takes a class code or a year, but no text, and no band such as `20s`."""
    if table.are_constant[column] and not table.site.request.keep_constants:
        return False
    is_numeric = table.hold_numbers[column] and roles.verdicts[column].reason not in ("bands", "ticks")
    return bool(is_numeric)


def is_a_questionnaire(table: Columns, roles: Roles, indicators: list[int]) -> bool:
    """`Q1` to `Q7` beside an age. The time taken and a total score do not count against them."""
    if (items := sum(column in roles.scales for column in indicators) if roles.scales else 0) < FEWEST_ITEMS:
        return False
    others = [table[column] for column in indicators if column not in roles.scales]
    if is_a_survey_export(table):  # which gives each box of a multiple choice a column
        others = [column for column in others if column.levels not in FLAGS]
    added = words.PARADATA, words.TOTALS, words.RANKS
    return items > sum(not any(map(column.name.is_one_of, added)) for column in others)
