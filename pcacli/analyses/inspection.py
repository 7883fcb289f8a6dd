"""How a file is read: its sheets, its table, each column's role and the cells that stand in the way."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from pcacli.analyses.helpers.tabulating import column, for_each_reader, simple, texts
from pcacli.analyses.reports.record import arguments, quoted
from pcacli.errors import Error, Notice, UsageError
from pcacli.locales import say
from pcacli.options import Reading
from pcacli.readers import Dataset, Source, cells
from pcacli.readers.opening import tabs
from pcacli.readers.roles import KEYS, Role
from pcacli.readers.selection import Request
from pcacli.readers.table import Stray, Table
from pcacli.report.parts import Block, Report, Section, Text

MOST_PROBLEMS = 50


def inspect(source: Source, reading: Reading) -> Report:
    found = [tab for tab in tabs(source, reading) if tab.name]
    table, refusal = None, None
    try:
        dataset = Dataset([source], reading, Request())
        table = dataset.first
        dataset.verify()
    except UsageError:
        raise
    except Error as error:
        refusal = error
    blocks: list[Block] = []
    if found:
        read = table.sheet.name if table else None
        states = [
            say("state.read" if tab.name == read else "state.other" if tab.visible else "state.hidden") for tab in found
        ]
        number = column("number", "count"), np.arange(1, len(found) + 1)
        blocks.append(simple("sheets", texts("sheet", [tab.name for tab in found]), number, texts("status", states)))
    notices: list[Notice] = []
    if table and table.census.rows:
        blocks += _described(table, source, reading)
        notices += table.notices()
    if refusal:
        blocks.append(Text(say("inspect.refused", reason=refusal)))
    return Report("", [Section("", blocks)], lambda: notices)


def _described(table: Table, source: Source, reading: Reading) -> Iterator[Block]:
    chosen, columns, names = table.chosen, table.finder.inside, table.layout.names.full
    yield Text(say("inspect.table", place=table.place, rows=table.census.rows))
    uses = dict.fromkeys(chosen.labels, "label") | dict.fromkeys(chosen.indicators, "indicator")
    roles = [uses.get(each, str(table.roles[each])) for each in columns]
    yield simple(
        "columns",
        texts("column", [table.sheet.column_place(each) for each in columns]),
        texts("name", [names[each] for each in columns]),
        *for_each_reader("role", roles, [say(f"role.{each}") for each in roles]),
        (column("missing", "count"), table.census.gaps[columns]),
    )
    strays: list[Stray] = []
    with suppress(Error):  # the fault that stopped the first pass stops this one too
        strays = table.strays(chosen.indicators, MOST_PROBLEMS)
    if strays:
        yield simple(
            "problems",
            texts("cell", [stray.cell for stray in strays]),
            texts("name", [names[stray.column] for stray in strays]),
            texts("text", [stray.text for stray in strays]),
            texts("problem", [say(f"problem.{stray.problem}") for stray in strays]),
        )
    yield Text(say("inspect.suggestion"))
    file = "-" if source.name == "stdin" else quoted(source.name)
    yield Text(" ".join(["pcacli fit", file, *arguments(reading), *_remedies(table, strays)]), role="code")


def _remedies(table: Table, strays: list[Stray]) -> Iterator[str]:
    numeric = [each + 1 for each in table.finder.inside if table.roles[each] in (Role.NUMBER, *KEYS)]
    if len(table.chosen.indicators) < 2 <= len(numeric) and not (table.reading.cols or table.reading.transpose):
        yield "--cols " + ",".join(map(str, numeric))
    problems = {stray.problem for stray in strays}
    if "below-limit" in problems:
        yield "--below-limit half"
    if "ambiguous-number" in problems:
        yield "--decimal ."
    words = dict.fromkeys(s.text for s in strays if s.problem in ("stray-text", "broken-cell", "other-decimal-mark"))
    names, census = table.layout.names.full, table.census
    unusable = [each for each in table.chosen.indicators if 2 * census.gaps[each] > census.rows]
    unusable += [each for each in table.chosen.indicators if census.count(cells.UNCALCULATED)[each]]
    if len(words) > 5:
        unusable += [stray.column for stray in strays]
    else:
        yield from (f"--na {quoted(word)}" for word in words)
    yield from (f"--except {quoted(names[each])}" for each in dict.fromkeys(unusable))
