"""How a file is read: its sheets, its table, each column's role and the cells that stand in the way."""

from collections.abc import Iterator

import numpy as np

from pcacli.analyses.common.tables import column, id_and_title_columns, message_column, simple_table, text_column
from pcacli.blocks import Block, Report, Section, Text
from pcacli.dataset.inspection import Survey, survey
from pcacli.i18n import phrase
from pcacli.io.source import Source
from pcacli.options import FitOptions, ReadOptions
from pcacli.report.provenance import arguments, quoted


def inspect(source: Source, reading: ReadOptions) -> Report:
    found = survey(source, reading)
    return Report("", [Section("", list(_blocks(found, source)))], lambda: list(found.notices))


def _blocks(found: Survey, source: Source) -> Iterator[Block]:
    if found.sheets:
        names, states = zip(*found.sheets, strict=True)
        numbers = column("column.number", "count"), np.arange(1, len(names) + 1)
        yield simple_table(
            "table.sheets",
            text_column("column.sheet", names),
            numbers,
            message_column("column.status", [phrase(f"state.{each}") for each in states]),
        )
    if found.columns:
        yield Text(phrase("inspect.table", place=found.place, rows=found.rows))
        if found.kinds:
            yield Text(phrase("inspect.kinds", kinds=[phrase(f"table-kind.{each}") for each in found.kinds]))
        places, names, roles, reasons, gaps = zip(*found.columns, strict=True)
        yield simple_table(
            "table.columns",
            message_column("column.column", places),
            text_column("column.name", names),
            *id_and_title_columns("column.role", roles, [phrase(f"role.{each}") for each in roles]),
            (column("column.missing", "count"), gaps),
            message_column("column.reason", [phrase(f"reason.{each}") if each else "" for each in reasons]),
        )
    if found.problems:
        cells, names = zip(*found.problems, strict=True)
        yield simple_table(
            "table.problems",
            text_column("column.cell", [each.cell for each in cells]),
            text_column("column.name", names),
            text_column("column.text", [each.text for each in cells]),
            message_column("column.problem", [phrase(f"problem.{each.problem}") for each in cells]),
        )
    if found.refusal:
        yield Text(phrase("inspect.refused", reason=str(found.refusal)))
    if found.mended:
        yield Text(phrase("inspect.suggestion"))
        yield Text(_command(source.name, *found.mended), role="code")


def _command(file: str, reading: ReadOptions, missing: str) -> str:
    name = "-" if file == "stdin" else quoted(f"./{file}" if file.startswith("-") else file)
    return " ".join(["pcacli fit", name, *arguments(reading), *arguments(FitOptions(missing=missing))])
