"""A batch's index: what its reader must know first, a line for each item, and the way to each report."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pcacli.analyses.outliers import MANY_GAPS, Alarms
from pcacli.blocks import Block, Chart, Column, Part, Report, Section, Style, Table, Text
from pcacli.blocks.plots import NEUTRAL, Axis, Plot, Series
from pcacli.errors import notice
from pcacli.i18n import Message, Phrase, Reference, listed, phrase, translate
from pcacli.jobs import timeline
from pcacli.jobs.batch import INDEX, Batch, CheckDigest, FitDigest, Outcome, scores_of
from pcacli.jobs.items import Item

_MOST_NAMED, _MOST_EXPLAINED = 6, 4
_ROWS_IN_A_WORKSHEET = 2**20 - 1
_TREND, _ALARM_COLOUR = "trend", 1
Filled = list[tuple[Column, Sequence[object]]]


class IndexLine(NamedTuple):
    """One line of the index."""

    item: Item
    outcome: Outcome

    @property
    def check(self) -> CheckDigest | None:
        return self.outcome.result if isinstance(self.outcome.result, CheckDigest) else None

    @property
    def alarms(self) -> Alarms | None:
        return self.check.alarms if self.check else None

    @property
    def unchecked(self) -> int:
        return self.alarms.rows - self.alarms.checked if self.alarms else 0

    @property
    def is_little_checked(self) -> bool:
        return bool(self.alarms and self.unchecked >= MANY_GAPS * self.alarms.rows)

    @property
    def has_many_gaps(self) -> bool:
        return bool(self.check and self.check.with_gaps >= MANY_GAPS * self.check.alarms.rows)

    @property
    def needs_a_look(self) -> bool:
        return bool(self.outcome.failure or self.is_little_checked or (self.alarms and self.alarms.beyond_chance))

    @property
    def status(self) -> Phrase:
        if not self.outcome.result:
            return phrase("status.failed" if self.outcome.failure else "status.no-table")
        if self.needs_a_look:
            return phrase("status.needs-a-look")
        if self.has_many_gaps:
            return phrase("status.many-gaps")
        if self.alarms and self.alarms.flagged:
            return phrase("status.few-flagged")
        if self.unchecked:
            return phrase("status.few-unchecked")
        return phrase("status.in-control" if self.alarms else "status.ok")

    @property
    def reason(self) -> Message:
        """Why it failed, under its name."""
        failure, title = self.outcome.failure, self.item.title
        return failure if failure.startswith(title) else phrase("in-file", file=title, text=failure)


class Trouble(NamedTuple):
    """So many of an item's rows are flagged, or unchecked."""

    name: str
    affected: int
    rows: int
    cause: str = ""


def entries_of(batch: Batch, items: Sequence[Item], outcomes: Sequence[Outcome]) -> list[IndexLine]:
    """Against one model, in the order of time."""
    entries = list(map(IndexLine, items, outcomes))
    if not batch.subject.model:
        return entries
    entries.sort(key=lambda entry: timeline.natural(entry.item.file))
    checks = [entry.check for entry in entries]
    starts = np.array([check.start if check else np.nan for check in checks])
    order = timeline.in_order([entry.item.name for entry in entries], starts, [check is not None for check in checks])
    return [entries[place] for place in order]


def index(batch: Batch, entries: Sequence[IndexLine]) -> Report:
    """All in one section, which a workbook shows as its first sheet."""
    job, model = batch.subject.options.job, batch.subject.model
    unit = "groups" if job.by else "sheets" if job.all_sheets else "files"
    tried = [entry for entry in entries if entry.outcome.result or entry.outcome.failure]
    done = [entry for entry in entries if entry.outcome.result]
    counted = phrase(f"index.{unit}", count=len(tried))
    blocks: list[Block] = [
        Text(*(_verdict if model else _overview)(tried, counted)),
        _table(batch, entries, unit, _of_checks(entries) if model else _of_fits(entries)),
    ]
    if reasons := [Text(entry.reason, role="item") for entry in entries if entry.outcome.failure]:
        blocks += Text(phrase("index.failures")), *reasons
    if model and len(done) > 1:
        blocks += _peak(done), _trend(tried, unit)
    notices, has_scores = [], bool(model and done) and not batch.delivery.holds_one_table
    if not batch.delivery.path:
        notices.append(notice("no-reports-written"))
    if not model and len(done) > 1:
        notices.append(notice("separate-fits"))
    if batch.delivery.format == "xlsx" and sum(each.alarms.rows for each in done if each.alarms) > _ROWS_IN_A_WORKSHEET:
        notices.append(notice("index-without-scores"))
        has_scores = False
    return Report(
        batch.delivery.display.title or batch.title,
        [Section("", blocks)],
        lambda: notices,
        key_tables=(INDEX, "scores"),
        key_charts=(_TREND,),
        further={"scores": lambda: _all_scores(batch, done)} if has_scores else {},
    )


def _names(entries: Sequence[IndexLine]) -> dict[str, object]:
    return {"names": listed([entry.item.name for entry in entries], _MOST_NAMED), "count": len(entries)}


def _overview(entries: Sequence[IndexLine], counted: Phrase) -> Iterator[Message]:
    failed = [entry for entry in entries if entry.outcome.failure]
    yield phrase("index.covers", items=counted, table=Reference("table", INDEX))
    if len(entries) - len(failed) > 1:
        yield phrase("index.separate")
    if failed:
        yield phrase("index.failed", **_names(failed))


def _verdict(entries: Sequence[IndexLine], counted: Phrase) -> Iterator[Message]:
    """Which items need a look and why, and then what little is wrong with the others."""
    urgent = [entry for entry in entries if entry.needs_a_look]
    calm = [entry for entry in entries if not entry.needs_a_look]
    table = Reference("table", INDEX)
    if not urgent:
        yield phrase("index.none-to-look-at", items=counted, table=table)
    elif calm:
        yield phrase("index.some-to-look-at", items=counted, table=table, **_names(urgent))
    else:
        yield phrase("index.all-to-look-at", items=counted, table=table, count=len(urgent))
    yield from _troubles(urgent)
    flagged = [entry for entry in calm if entry.alarms and entry.alarms.flagged]
    if flagged:
        rows = sum(entry.alarms.flagged for entry in flagged if entry.alarms)
        yield phrase("index.few-flagged", rows=rows, **_names(flagged))
    if unchecked := [entry for entry in calm if entry.unchecked]:
        yield phrase("index.few-unchecked", rows=sum(entry.unchecked for entry in unchecked), **_names(unchecked))
    if gappy := [entry for entry in calm if entry.has_many_gaps]:
        yield phrase("index.many-gaps", **_names(gappy))
    if calm and not (flagged or unchecked):
        yield phrase("index.others-in-control" if urgent else "index.all-in-control")


def _troubles(urgent: Sequence[IndexLine]) -> Iterator[Message]:
    """A sentence for each kind of trouble, however many items have it."""
    checked = [(entry, alarms) for entry in urgent if (alarms := entry.alarms)]
    flagged = [Trouble(entry.item.name, of.flagged, of.rows, of.cause) for entry, of in checked if of.beyond_chance]
    if len(flagged) == 1:
        yield phrase("index.flagged", **flagged[0]._asdict())
    elif len({each.cause for each in flagged}) == 1:
        yield phrase("index.flagged-alike", where=_places(flagged, "index.so-many"), cause=flagged[0].cause)
    elif flagged:
        yield phrase("index.flagged-variously", where=_places(flagged, "index.so-many-through"))
    gappy = [Trouble(entry.item.name, entry.unchecked, of.rows) for entry, of in checked if entry.is_little_checked]
    if len(gappy) == 1:
        yield phrase("index.unchecked", **gappy[0]._asdict())
    elif gappy:
        yield phrase("index.unchecked-variously", where=_places(gappy, "index.so-many"))
    if failed := [entry for entry in urgent if entry.outcome.failure]:
        yield phrase("index.failed", **_names(failed))


def _places(troubles: Sequence[Trouble], key: str) -> Phrase:
    """In the order of time; but of many, only the worst, and the very worst first."""
    is_cut = len(troubles) > _MOST_EXPLAINED
    if is_cut:
        troubles = sorted(troubles, key=lambda each: -each.affected / each.rows)[:_MOST_EXPLAINED]
    places = [phrase(key, **each._asdict()) for each in troubles]
    return phrase("index.above-all" if is_cut else "index.in", places=places)


def _column(key: str, style: Style) -> Column:
    return Column(key, phrase(f"index.column.{key}"), style, blank_gaps=True)


def _of_fits(entries: Sequence[IndexLine]) -> Filled:
    styles: tuple[Style, ...] = "count", "number", "count", "percent"
    fits = [entry.outcome.result or (np.nan,) * len(styles) for entry in entries]
    return list(zip(map(_column, FitDigest._fields, styles), zip(*fits, strict=True), strict=True))


def _of_checks(entries: Sequence[IndexLine]) -> Filled:
    """People are not shown a column that says nothing of any item."""

    def counts(key: str, count: Callable[[CheckDigest], float], always: bool = True) -> tuple[Column, list[float]]:
        values = [count(entry.check) if entry.check else np.nan for entry in entries]
        return _column(key, "count")._replace(only="" if always or np.nansum(values) else "machines"), values

    onsets = [entry.check.onset if entry.check else np.nan for entry in entries]
    spells = [(entry.check and entry.check.spell) or ("", "") for entry in entries]
    ends: Filled = [
        (_column(key, "words")._replace(only="people"), [spell[end] for spell in spells])
        for end, key in enumerate(("from", "to"))
    ]
    causes = [entry.alarms.cause if entry.alarms and entry.alarms.beyond_chance else "" for entry in entries]
    return [
        counts("rows", lambda check: check.alarms.rows),
        counts("rows_with_gaps", lambda check: check.with_gaps, always=False),
        counts("rows_checked", lambda check: check.alarms.checked),
        counts("rows_unchecked", lambda check: check.alarms.rows - check.alarms.checked),
        counts("rows_flagged", lambda check: check.alarms.flagged),
        (_column("first_row", "count")._replace(only="machines"), onsets),
        *(ends if any(ends[0][1]) else ()),
        (_column("cause", "text")._replace(only="" if any(causes) else "machines"), causes),
    ]


def _table(batch: Batch, entries: Sequence[IndexLine], unit: str, figures: Filled) -> Table:
    paths = [batch.destination(entry.item).path if entry.outcome.result else None for entry in entries]
    files = [path.name if path else "" for path in paths]
    source, status = Column("source", phrase(f"index.column.{unit}"), "text"), _column("status", "words")
    filled: Filled = [
        (source._replace(only="machines"), [entry.item.title for entry in entries]),
        (
            source._replace(only="people"),
            [entry.item.name if entry.item.parts else entry.item.title for entry in entries],
        ),
        *figures,
        (
            status._replace(only="people"),
            [phrase("index.marked", status=entry.status) if entry.needs_a_look else entry.status for entry in entries],
        ),
        (status._replace(only="machines"), [entry.outcome.failure or entry.status for entry in entries]),
        (Column("report", "", "text", only="machines"), files),
    ]
    part = [np.array(values, object if key.style in ("text", "words") else float) for key, values in filled]
    title, note = phrase("index.table"), phrase("index.table-note") if batch.subject.model else ""
    columns, marked = [column for column, _ in filled], [at for at, entry in enumerate(entries) if entry.needs_a_look]
    return Table(INDEX, title, columns, lambda: [part], note, length=len(entries), links=files, marked=marked)


def _peak(entries: Sequence[IndexLine]) -> Text:
    shares = [entry.alarms.flagged / entry.alarms.rows if entry.alarms else 0 for entry in entries]
    highest = [entry for entry, share in zip(entries, shares, strict=True) if share == max(shares)]
    key = "index.level" if len(highest) == len(entries) else "index.peak"
    return Text(
        phrase(
            key, share=f"{100 * max(shares):.3g}%", figure=Reference("figure", _TREND), names=_names(highest)["names"]
        )
    )


def _trend(entries: Sequence[IndexLine], unit: str) -> Chart:
    names = [entry.item.name for entry in entries]
    known = [(place, entry.alarms) for place, entry in enumerate(entries) if entry.alarms]
    x, rows, checked, flagged = np.array([(at, each.rows, each.checked, each.flagged) for at, each in known], float).T
    by_chance = max(entry.check.chance_rate for entry in entries if entry.check)
    has_unchecked = (checked < rows).any()

    def plot() -> Plot:
        labels = [names[place] for place, _ in known]
        series = [
            Series("line", x, flagged / rows, translate("index.column.rows_flagged"), labels, _ALARM_COLOUR),
            Series("guide", x[[0, -1]], np.full(2, by_chance), translate("index.by-chance"), colour=NEUTRAL),
        ]
        if has_unchecked:
            series.append(Series("line", x, 1 - checked / rows, translate("index.column.rows_unchecked"), labels))
        return Plot(
            Axis(translate(f"index.column.{unit}"), names), Axis(translate("index.share"), style="percent"), series
        )

    return Chart(_TREND, phrase("index.trend-and-gaps" if has_unchecked else "index.trend"), plot)


def _all_scores(batch: Batch, entries: Sequence[IndexLine]) -> Table:
    first = scores_of(batch.study(entries[0].item))

    def parts() -> Iterator[Part]:
        for entry in entries:
            kept = entry.check and entry.check.scores
            for part in [kept] if kept else scores_of(batch.study(entry.item)).parts():
                yield [np.full(len(part[0]), entry.item.title, object), *part]

    source = Column("source", phrase("index.column.files"), "text")
    return replace(first, columns=[source, *first.columns], parts=parts, layout=None, length=None)
