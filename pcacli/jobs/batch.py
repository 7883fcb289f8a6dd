"""Many reports at once: one a file, sheet or group."""

import math
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pcacli.analyses.common.rows import row_mentions
from pcacli.analyses.outliers import Alarms, alarms, chance_rate, episodes_of, watch
from pcacli.analyses.transformed import transformed
from pcacli.blocks import Link, Part, Table
from pcacli.detect.periods import in_years
from pcacli.errors import Error, Notice
from pcacli.i18n import Message, Phrase, phrase, use_language
from pcacli.jobs import studies
from pcacli.jobs.delivery import Delivery
from pcacli.jobs.failures import of_the_system
from pcacli.jobs.inputs import STDIN, named_in
from pcacli.jobs.items import Item
from pcacli.jobs.outputs import Outputs
from pcacli.jobs.sharing import shared_out
from pcacli.jobs.subject import Subject
from pcacli.model.study import Study
from pcacli.report import compose
from pcacli.stats.adequacy import adequacy
from pcacli.writers import ONE_TABLE

INDEX = "index"
_QUICK_REPORTS_A_HELPER = 8
_LARGE_FILE = 2_000_000  # bytes
_MOST_ROWS_KEPT = 1000  # of an item's scores; more are made again when the index is written


class FitDigest(NamedTuple):
    """What the index says of an item that was fitted on its own."""

    rows: int
    kmo: float
    components: int
    contribution: float


class CheckDigest(NamedTuple):
    """What the index says of an item that was held to a model."""

    alarms: Alarms
    with_gaps: int  # rows
    chance_rate: float  # the share of ordinary rows that are flagged
    onset: float  # the sheet's row at which the first run of flagged rows begins, or NaN
    spell: Sequence[Message]  # what people call that row and the last of the last run, or nothing
    start: float  # the first of its periods in years, or NaN
    scores: Part | None  # if they are few


class Outcome(NamedTuple):
    """How an item went. One with neither a result nor a failure was a sheet with no table."""

    result: FitDigest | CheckDigest | None = None
    failure: str = ""
    notices: Sequence[Notice] = ()


@dataclass(frozen=True)
class Batch:
    """All that the items share. Helpers get a copy."""

    subject: Subject
    delivery: Delivery
    outputs: Outputs
    language: str

    @property
    def title(self) -> Phrase:
        return phrase("index.checks-title" if self.subject.model else "index-title")

    def run(self, items: Sequence[Item]) -> list[Outcome]:
        sources = [item.source for item in items if item.source]
        draws = self.delivery.figures or (self.delivery.draws_figures and not self.subject.options.job.table)
        if any(source.is_large_group for source in sources):  # each helper would sort the file's groups for itself
            least_share = len(items) + 1
        elif draws or any(source.size > _LARGE_FILE for source in sources):
            least_share = 1
        else:
            least_share = _QUICK_REPORTS_A_HELPER
        return shared_out(self._attempt, items, least_share)

    def destination(self, item: Item) -> Delivery:
        delivery = replace(self.delivery, figures=self.delivery.figures and self.delivery.figures / item.stem)
        if delivery.path and delivery.format in ONE_TABLE:
            return replace(delivery, path=delivery.path / item.stem)
        return delivery.named(item.stem)

    def study(self, item: Item) -> Study:
        assert item.source
        options = self.subject.options._replace(reading=item.reading)
        return self.subject._replace(options=options).study([item.source])

    def _attempt(self, item: Item) -> Outcome:
        with use_language(self.language):
            try:
                return self._failed(item, item.failure) if item.failure else self._write(item)
            except Error as error:
                is_cover_sheet = self.subject.options.job.all_sheets and item.parts and error.code == "no-table"
                return Outcome() if is_cover_sheet else self._failed(item, str(error))
            except OSError as failure:
                return self._failed(item, str(of_the_system(failure)))

    def _write(self, item: Item) -> Outcome:
        delivery, options = self.destination(item), self.subject.options
        with self.outputs.anew() as outputs:
            delivery.claim(outputs, make_folder=True)
            study = self.study(item)
            result = _check(study) if self.subject.model else _fit(study)
            if not (delivery.path or delivery.figures):
                return Outcome(result, notices=self._worth_saying(compose.study_notices(study)))
            report = studies.report_of(study, options.job.table, delivery, True)
            if report.title:
                home = Link(self.title, f"{INDEX}{delivery.extension}")
                report = replace(report, title=phrase("cited", name=report.title, value=item.name), home=home)
            said = delivery.write(report, outputs)
            return Outcome(result, notices=self._worth_saying([*report.notices(), *said]))

    def _worth_saying(self, notices: Sequence[Notice]) -> list[Notice]:
        """That a group's analysis leaves out the other groups' rows goes without saying."""
        return [each for each in notices if not (self.subject.options.job.by and each.code == "rows-unwanted")]

    def _failed(self, item: Item, reason: str) -> Outcome:
        """The reason goes into the index, so it must not tell where any file lies."""
        others = self.subject.model_file, *named_in(self.subject.options)
        shown = {path: Path(path).name for path in others if path}
        shown |= {f"{folder}{os.sep}": "" for folder in (self.delivery.path, self.delivery.figures) if folder}
        if item.path != STDIN:
            shown[item.path] = item.file
        for path in sorted(shown, key=len, reverse=True):
            if Path(path).name:
                reason = reason.replace(path, shown[path])
        return Outcome(failure=reason)


def scores_of(study: Study) -> Table:
    return transformed(study, check=True, own_names=False)


def _fit(study: Study) -> FitDigest:
    model = study.model
    kmo = math.nan if model.correlation is None else adequacy(model.correlation, model.rows).kmo
    return FitDigest(study.size, kmo, model.kept, float(model.shares.sum()))


def _check(study: Study) -> CheckDigest:
    scores = scores_of(study).whole() if study.size <= _MOST_ROWS_KEPT else None
    with_gaps = sum(int(np.isnan(chunk.values).any(axis=1).sum()) for chunk in study.data.chunks())
    onset, spell = math.nan, list[Message]()
    if episodes := episodes_of(study):
        flags, first, last = watch(study).flags, episodes[0].first, episodes[-1].last
        onset, spell = float(flags.rows[first]), row_mentions(study, flags.places[[first, last]].tolist())
        if flags.places[last] == study.size - 1:
            spell[1] = phrase("index.to-the-end")
    return CheckDigest(alarms(study), with_gaps, chance_rate(study), onset, spell, _start(study), scores)


def _start(study: Study) -> float:
    if not study.has("time"):
        return math.nan
    return float(np.fmin.reduce(in_years(next(study.data.chunks()).side["time"]), initial=math.nan))
