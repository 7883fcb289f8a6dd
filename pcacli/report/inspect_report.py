"""How a file is read: its sheets, its table, summary column's role and the cells that stand in the way."""

from collections.abc import Iterator

import numpy as np

from pcacli.analyses.common.tables import column, id_and_title_columns, message_column, simple_table, text_column
from pcacli.blocks import Block, Report, Section, Text
from pcacli.dataset.inspection import ColumnSummary, Inspection, inspect_table
from pcacli.detect.advice_text import shell_quote
from pcacli.i18n import Message, phrase
from pcacli.io.source import Source
from pcacli.options import FitOptions, ReadOptions
from pcacli.report.provenance import arguments

_SHEET_STATES = {
    "read": phrase("state.read"),
    "other": phrase("state.other"),
    "hidden": phrase("state.hidden"),
    "empty": phrase("state.empty"),
}
_PROBLEMS = {
    "skip-code": phrase("problem.skip-code"),
    "too-large": phrase("problem.too-large"),
    "mixed-units": phrase("problem.mixed-units"),
    "stray-text": phrase("problem.stray-text"),
    "ambiguous-number": phrase("problem.ambiguous-number"),
    "other-decimal-mark": phrase("problem.other-decimal-mark"),
    "below-limit": phrase("problem.below-limit"),
    "uncalculated": phrase("problem.uncalculated"),
    "broken-cell": phrase("problem.broken-cell"),
}


def inspect(source: Source, reading: ReadOptions) -> Report:
    inspection = inspect_table(source, reading)
    return Report("", [Section("", list(_blocks(inspection, source)))], lambda: list(inspection.notices))


def _blocks(inspection: Inspection, source: Source) -> Iterator[Block]:
    if inspection.sheets:
        names, states = zip(*inspection.sheets, strict=True)
        numbers = column("column.number", "count"), np.arange(1, len(names) + 1)
        yield simple_table(
            "table.sheets",
            text_column("column.sheet", names),
            numbers,
            message_column("column.status", [_SHEET_STATES[state] for state in states]),
        )
    for line in inspection.plan:
        yield Text(phrase("in-file", file=line.heading, text=line.text))
    if columns := inspection.columns:
        yield simple_table(
            "table.columns",
            message_column("column.column", [summary.place for summary in columns]),
            text_column("column.name", [summary.name for summary in columns]),
            *id_and_title_columns(
                "column.role", [summary.use for summary in columns], [summary.use_name for summary in columns]
            ),
            (column("column.missing", "count"), [summary.gaps for summary in columns]),
            message_column("column.reason", list(map(_reason, columns))),
        )
    if cells := inspection.problems:
        yield simple_table(
            "table.problems",
            text_column("column.cell", [cell.address for cell in cells]),
            text_column("column.name", [cell.name for cell in cells]),
            text_column("column.text", [cell.text for cell in cells]),
            message_column("column.problem", [_PROBLEMS[cell.problem] for cell in cells]),
        )
    if inspection.refusal:
        yield Text(phrase("inspect.refused", reason=str(inspection.refusal)))
    if inspection.mended:
        yield Text(phrase("inspect.suggestion"))
        yield Text(_command(source.name, *inspection.mended), role="code")


def _reason(summary: ColumnSummary) -> Message:
    if summary.doubt:
        return phrase("cited", name=summary.doubt, value=summary.evidence) if summary.evidence else summary.doubt
    return summary.reason if summary.use == "number" else summary.evidence


def _command(file: str, reading: ReadOptions, missing: str) -> str:
    name = "-" if file == "stdin" else shell_quote(f"./{file}" if file.startswith("-") else file)
    return " ".join(["pcacli fit", name, *arguments(reading), *arguments(FitOptions(missing=missing))])
