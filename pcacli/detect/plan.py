"""The plan: how a table is read, as a pure function of one pass's findings and the options."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from pcacli.detect import decimals, kinds, summaries
from pcacli.detect.columns import Columns
from pcacli.detect.decimals import Decision
from pcacli.detect.kinds import Curves
from pcacli.detect.layout import outlasts, reaches_the_foot
from pcacli.detect.roles import KEYS, MEASURES, Role, Roles, Verdict, judge
from pcacli.detect.scan import Census, Findings, Sifting
from pcacli.detect.schema import Kind
from pcacli.detect.selection import Selection, select
from pcacli.detect.site import Premises, Site, answers_among
from pcacli.detect.summaries import SummaryRow
from pcacli.io.cells import cell_types as ct
from pcacli.io.cells.block import CellBlock
from pcacli.io.cells.parser import Mark

MOST_REVISIONS = 8  # of the premises, after which they stand; each fault of a sheet costs one at most
FEWEST_ROWS = 3  # of a sheet that is chosen unasked
_MOST_ANSWERS = 30  # different texts in a column of answers, with its strays


class Plan(NamedTuple):
    """Where the table is, what each column is for and why, which rows are left out and why, and its kinds."""

    findings: Findings
    columns: Columns
    roles: Roles
    selection: Selection
    summaries: Mapping[int, SummaryRow]  # by row
    decimal: Decision
    kinds: tuple[Kind, ...]
    curves: Curves
    premises: Premises  # for the next pass
    is_sound: bool  # whether the pass that it comes from had premises as good

    @property
    def site(self) -> Site:
        return self.findings.site

    @property
    def area(self) -> str:
        """Such as A1:G19."""
        layout, tally = self.site.layout, self.findings.tally
        top = int(layout.header.rows[0]) if len(layout.header) else tally.first_row
        return self.site.sheet.places.area(top, int(layout.columns[0]), tally.last_row, int(layout.columns[-1]))

    def next_site(self) -> Site:
        return self.site.under(self.premises)

    def blocks(self) -> Iterator[CellBlock]:
        """The rows of data, in a pass that judges nothing. It may stop early, or run beside another."""
        site = self.next_site()
        return Sifting(site, judges=False).blocks(site.sheet.blocks())


def plan_of(findings: Findings) -> Plan:
    site, table = findings.site, Columns(findings)
    roles = judge(table)
    selection, keyed = select(table, roles)
    found = _summaries(findings, roles)
    decimal = decimals.decide(findings, selection.numbers)
    assumed, sifted = site.premises, findings.sifted
    premises = Premises(
        decimal.mark,
        _answers(table, selection),
        _annexed(findings),
        frozenset(found),
        sifted.last_row,
        sifted.filtered.seen,
        tuple(selection.labels) if site.reading.except_rows else (),
        keyed,
        assumed.revisions,
    )
    is_sound = (
        (premises.mark == assumed.mark or _read_alike(findings, premises))
        and (premises.answers, premises.annexed, premises.labels) == (assumed.answers, assumed.annexed, assumed.labels)
        and premises.summaries == sifted.held_out
        and sifted.filtered.is_sound
        and set(keyed) <= set(assumed.keyed)
    )
    if not is_sound:
        is_sound = assumed.revisions >= MOST_REVISIONS
        premises = assumed if is_sound else premises._replace(revisions=assumed.revisions + 1)
    elif findings.is_whole:
        premises = premises._replace(mark=assumed.mark)
    return Plan(
        findings, table, roles, selection, found, decimal, *kinds.find(table, roles, selection), premises, is_sound
    )


def _read_alike(findings: Findings, premises: Premises) -> bool:
    """Points were taken for decimal marks, as they have proved to be, and no cell was left in doubt."""
    has_proved = (findings.site.premises.mark, premises.mark) == (Mark.LIKELY_POINT, Mark.POINT)
    return findings.is_whole and has_proved and not findings.tally.has(ct.BADLY_MARKED)


def _summaries(findings: Findings, roles: Roles) -> dict[int, SummaryRow]:
    if not (candidates := findings.sifted.candidates):
        return {}
    measured = np.array([roles.of(column) not in (*KEYS, Role.CLASS) for column in candidates.columns.tolist()], bool)
    return summaries.judge(candidates, measured, by_words=not findings.site.request.new)


def _answers(table: Columns, selection: Selection) -> Mapping[int, tuple[str, ...]]:
    site = table.site
    if schema := site.request.schema:
        named = zip(site.finder.all_named(list(schema.answers)), schema.answers.values(), strict=True)
        saved = {column: words for column, words in named if column is not None}
        if not site.reading.answers:
            return saved
        return {**site.premises.answers, **saved}
    as_text = {*selection.side.get("categorical", ()), *selection.side.get("group", ())}
    texts = {
        c: each
        for c, each in table.profile.texts.items()
        if 0 < len(each) <= _MOST_ANSWERS and c < site.finder.width and c not in as_text
    }
    mixed = [column for column in texts if table[column].count(ct.NUMBER)]
    return answers_among(texts, mixed, site.reading, site.request)


def _annexed(findings: Findings) -> Mapping[int, bool]:
    """An annex that has been set apart stays so, since the rows that showed it too long are then no longer read."""
    sifted, site = findings.sifted, findings.site
    found = dict(site.premises.annexed)
    for first, reach in sifted.reach.items() if findings.is_whole else ():
        belongs = reaches_the_foot(reach, sifted.height) and not outlasts(reach, sifted.height)
        if belongs != (first in site.finder.inside) and found.get(first, True):
            found[first] = belongs
    return found


def of_head(site: Site) -> tuple[Plan, list[CellBlock]]:
    """The plan that a sheet's head gives, with the head's rows of data. It is final if the head is all there is."""
    filters = True
    while True:
        sifting, census = Sifting(site, filters=filters), Census(site)
        sifting.before_filters = [census.see_order]
        blocks = list(sifting.blocks([site.sheet.head]))
        for block in blocks:
            census.add(block)
        if census.tally.rows < FEWEST_ROWS and sifting.filter and site.sheet.rest:
            filters = False  # the rows that are wanted come later, and these are the best guide to them
            continue
        plan = plan_of(census.found(sifting.found(), is_whole=not site.sheet.rest))
        if plan.is_sound:
            return plan, blocks
        site = plan.next_site()


def without_indicators(plan: Plan, places: Sequence[int]) -> Plan:
    """Less those in these places, which have proved constant."""
    chosen, gone = plan.selection, set(places)
    constants = {chosen.indicators[place]: Verdict(Role.CONSTANT) for place in gone}
    kept = [column for column in chosen.indicators if column not in constants]
    positions = tuple(each for place, each in enumerate(plan.curves.positions) if place not in gone)
    return plan._replace(
        roles=plan.roles._replace(verdicts={**plan.roles.verdicts, **constants}),
        selection=chosen._replace(indicators=kept),
        curves=plan.curves._replace(positions=positions),
    )


def is_worth_analysing(plan: Plan) -> bool:
    """Whether a sheet that was not asked for holds enough, whatever the options choose from it."""
    finder = plan.site.finder
    measures = len(finder.inside) - sum(
        v.role not in MEASURES and c in finder.inside for c, v in plan.roles.verdicts.items()
    )
    return (
        plan.findings.profile.order.rows >= FEWEST_ROWS
        and measures + len(plan.selection.side.get("categorical", ())) >= 2
    )
