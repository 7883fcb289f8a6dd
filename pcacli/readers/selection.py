"""Which columns are the indicators, which name the rows, and which serve other options."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pcacli.arrays import Array, Floats
from pcacli.errors import Error, Notice, notice
from pcacli.locales import say
from pcacli.options import Reading, Specs, flag
from pcacli.readers.block import Block
from pcacli.readers.ranges import Finder
from pcacli.readers.roles import KEYS, Role
from pcacli.readers.schema import Schema

NUMBER_OPTIONS = ("weights", "target", "extra")


@dataclass(frozen=True, repr=False, eq=False)
class Units:
    """How a table's indicators were written, so that another table can be held to the same."""

    names: tuple[str, ...]  # empty for bare numbers
    sizes: Floats  # the largest value of each


class Request(NamedTuple):
    """What a job needs of a table, besides the reading options."""

    side: Mapping[str, Specs] = {}  # the columns that options such as --target name
    indicators: Specs = ()  # a model's or an earlier file's; `side` then holds names too, which may be absent
    labels: Specs = ()
    keep_constants: bool = False
    units: Units | None = None  # of those indicators
    new: bool = False  # rows to score, not to fit
    revisited: bool = False  # whether more passes are sure to follow the first
    schema: Schema | None = None  # the model's, for new rows
    # Values for `group`, `weights` or `target` that come from Python, by option: a Series or an array.
    supplied: Mapping[str, object] = {}


class Selection(NamedTuple):
    indicators: list[int]
    singles: frozenset[int]
    labels: list[int]
    side: dict[str, list[int]]

    @property
    def numbers(self) -> list[int]:
        return self.indicators + [column for option in NUMBER_OPTIONS for column in self.side.get(option, ())]


def select(finder: Finder, roles: Array, head: Block, reading: Reading, request: Request) -> Selection:
    labels = finder.columns(reading.label, "--label")
    if request.indicators:
        found = [finder.named(name) for name in request.indicators]
        if absent := [name for name, column in zip(request.indicators, found, strict=True) if column is None]:
            raise Error("missing-columns", file=finder.file, names=absent, columns=finder.describe(finder.inside))
        indicators = [column for column in found if column is not None]
        if len(set(indicators)) < len(indicators):
            raise Error("names-collide", file=finder.file, columns=finder.describe(finder.inside))
        side = {option: _present(finder, names) for option, names in request.side.items()}
        side = {option: columns for option, columns in side.items() if columns}
        labels = labels or _present(finder, request.labels)
        singles = frozenset(indicators)
    else:
        side = {
            option: finder.columns(specs, flag(option))
            if option in ("extra", "categorical")
            else [finder.one(specs[0], flag(option))]
            for option, specs in request.side.items()
        }
        filters = [finder.one(condition.partition("=")[0], "--where") for condition in reading.where]
        taken = {*labels, *filters, *finder.columns(reading.except_, "--except")}.union(*side.values())
        indicators, singles = _indicators(finder, roles, reading, taken, request.keep_constants)
    free = sorted(set(finder.inside) - set(indicators))
    return Selection(indicators, singles, labels or default_label(free, roles, head), side)


def _present(finder: Finder, names: Specs) -> list[int]:
    found = [column for name in names if (column := finder.named(name)) is not None]
    return found if len(found) == len(names) else []


def _indicators(
    finder: Finder, roles: Array, reading: Reading, taken: set[int], keep_constants: bool
) -> tuple[list[int], frozenset[int]]:
    usable = (Role.NUMBER, Role.CONSTANT) if keep_constants else (Role.NUMBER,)
    role_of = roles.tolist()
    if not reading.cols:
        return [column for column in finder.inside if role_of[column] in usable and column not in taken], frozenset()
    picks = finder.picks(reading.cols, "--cols")
    singles = frozenset(pick.columns[0] for pick in picks if pick.single) - taken
    chosen = dict.fromkeys(column for pick in picks for column in pick.columns if column not in taken)
    in_a_range = (*usable, *KEYS)
    return [column for column in chosen if role_of[column] in in_a_range or column in singles], singles


def default_label(columns: list[int], roles: Array, head: Block) -> list[int]:
    if texts := [column for column in columns if roles[column] == Role.TEXT][:50]:
        sample = head.take(np.arange(len(head)) < 5000)
        return [max(texts, key=lambda column: len({*sample.down(column)} - {""})) if len(texts) > 1 else texts[0]]
    return [column for role in (Role.YEAR, Role.DATE, *KEYS) for column in columns if roles[column] == role][:1]


def notices(finder: Finder, roles: Array, chosen: Selection, reading: Reading, request: Request) -> Iterator[Notice]:
    """The columns that were left out, each with its reason."""
    if request.indicators:
        used = {*chosen.numbers, *chosen.labels}
        unused = [column for column in finder.inside if column not in used and roles[column] == Role.NUMBER]
        if unused and not (request.new or reading.cols or reading.except_):
            yield notice("not-in-first-file", columns=finder.describe(unused))
        return
    explained = {*chosen.numbers, *finder.columns([*reading.label, *reading.except_], "--except")}
    explained.update(finder.one(condition.partition("=")[0], "--where") for condition in reading.where)
    explained.update(*chosen.side.values())
    asked = set(finder.columns(reading.cols, "--cols") if reading.cols else finder.inside)
    left_out = [column for column in finder.inside if column not in explained]
    left_out = [c for c in left_out if roles[c] != Role.EMPTY or finder.names.full[c] != f"X{c + 1}"]
    for role in Role:
        columns = [c for c in left_out if roles[c] == role and c in asked and (role in KEYS or c not in chosen.labels)]
        if columns:
            yield notice("left-out", columns=finder.describe(columns), reason=say(f"role.{role}"))
    if unasked := [column for column in left_out if column not in asked and roles[column] == Role.NUMBER]:
        yield notice("not-in-cols", columns=finder.describe(unasked))
    if keys := [column for column in chosen.indicators if roles[column] in KEYS and column not in chosen.singles]:
        yield notice("key-as-indicator", columns=finder.describe(keys))
