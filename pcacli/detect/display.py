"""The plan as people see it, and as reports and the guide ask for it."""

from typing import NamedTuple

from pcacli.detect.describing import names_of
from pcacli.detect.plan import Plan
from pcacli.errors import PlanLine
from pcacli.i18n import Listing, Message, phrase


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


def omitted_rows(plan: Plan) -> list[OmittedRow]:
    return [OmittedRow(plan.site.file, row, name.text) for row, name in sorted(plan.summaries.items())]


def omitted_columns(plan: Plan) -> list[OmittedColumn]:
    chosen, names = plan.selection, plan.site.finder.names.full
    used = {*chosen.numbers, *chosen.explained, *chosen.withheld, *chosen.labels}
    return [
        OmittedColumn(names[column], verdict.role, phrase(f"role.{verdict.role}"))
        for column, verdict in sorted(plan.roles.verdicts.items())
        if column not in used and plan.columns.hold_numbers[column] and not plan.site.reading.cols
    ]


def plan_lines(plan: Plan) -> list[PlanLine]:
    return [
        PlanLine(phrase("plan.read"), Listing([plan.site.file, plan.area])),
        PlanLine(phrase("plan.rows"), str(plan.findings.tally.rows)),
        PlanLine(phrase("plan.using"), Listing(names_of(plan, plan.selection.indicators))),
    ]
