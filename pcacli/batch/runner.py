"""Running a batch: each item is analysed and written on its own, so that one failure does not stop the others."""

from __future__ import annotations

import math
import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pcacli import pipeline
from pcacli.batch.items import Item, list_items
from pcacli.batch.process_pool import parallel_map
from pcacli.blocks import Link, Part
from pcacli.detect.periods import in_years
from pcacli.errors import Error, Notice, notice
from pcacli.i18n import Listing, Phrase, language, phrase, translate, use_language
from pcacli.io.output import OutputFiles, system_error
from pcacli.io.paths import STDIN, FileId
from pcacli.model.study import Study
from pcacli.options import Options
from pcacli.pipeline import CheckSummary, Output
from pcacli.stats.adequacy import adequacy
from pcacli.writers import ALL_FORMATS, SINGLE_TABLE_FORMATS

INDEX = "index"
_MIN_QUICK_REPORTS_PER_PROCESS = 8
_LARGE_FILE_BYTES = 2_000_000
_MAX_CACHED_ROWS = 1000  # The scores of a longer item are computed again when the index is written.
_MAX_NAMED_FILES = 3


class FitSummary(NamedTuple):
    """What the index says of an item that was fitted on its own."""

    rows: int
    kmo: float
    components: int
    contribution: float


class Outcome(NamedTuple):
    """How one item went. With no summary and no error, it was a sheet that holds no table.

    Its messages are text, because the parent process may not have loaded the phrases that a worker used.
    """

    item: Item
    error: str = ""
    messages: Sequence[str] = ()
    fit: FitSummary | None = None
    check: CheckSummary | None = None
    rows_with_gaps: int = 0
    start_year: float = math.nan  # This is the first period in the data, if it has periods.
    scores: Part | None = None

    @property
    def succeeded(self) -> bool:
        return bool(self.fit or self.check)

    @property
    def error_message(self) -> str:
        """Return the error, beginning with the item's name."""
        title = self.item.title
        return self.error if self.error.startswith(title) else translate("in-file", file=title, text=self.error)


@dataclass(frozen=True)
class Batch:
    """Everything that the items share. Each worker gets a copy."""

    options: Options
    saved: Study | None
    output: Output
    input_ids: frozenset[FileId]
    language: str = field(default_factory=language)

    @property
    def title(self) -> Phrase:
        return phrase("index.checks-title") if self.saved else phrase("index.fits-title")

    def run(self, paths: Sequence[str]) -> list[Outcome]:
        items = list_items(paths, self.options, has_model=self.saved is not None)
        outcomes = parallel_map(self._run_item, items, self._min_items_per_process(items))
        return [outcome._replace(item=item) for item, outcome in zip(items, outcomes, strict=True)]

    def analyse(self, item: Item) -> Study:
        assert item.source
        options = self.options._replace(reading=item.reading)
        return pipeline.analyse([item.source], options, self.saved, for_report=True)

    def output_of(self, item: Item) -> Output:
        output = self.output.with_stem(item.stem)
        if output.folder and output.format in SINGLE_TABLE_FORMATS:
            output = output._replace(folder=output.folder / item.stem)
        return output._replace(figure_folder=output.figure_folder and output.figure_folder / item.stem)

    def _min_items_per_process(self, items: Sequence[Item]) -> int:
        """Return how many items make a worker worth the time that it takes to start."""
        sources = [item.source for item in items if item.source]
        if any(source.is_large_group for source in sources):  # Each worker would have to sort the file's groups again.
            return len(items) + 1
        has_figures = self.output.folder and ALL_FORMATS[self.output.format].draws and not self.options.job.table
        if has_figures or self.output.figure_folder or any(source.size > _LARGE_FILE_BYTES for source in sources):
            return 1
        return _MIN_QUICK_REPORTS_PER_PROCESS

    def _run_item(self, item: Item) -> Outcome:
        # The source stays behind, so that a worker does not send the file's content back.
        outcome = Outcome(item._replace(source=None))
        with use_language(self.language):
            try:
                if not item.error:
                    return self._write_item(item, outcome)
                message = item.error
            except Error as error:
                is_cover_sheet = self.options.job.all_sheets and item.parts and error.code == "no-table"
                message = "" if is_cover_sheet else str(error)
            except OSError as failure:
                message = str(system_error(failure))
        return outcome._replace(error=self._without_folders(message, item))

    def _write_item(self, item: Item, outcome: Outcome) -> Outcome:
        output, options = self.output_of(item), self.options
        with OutputFiles(self.input_ids, options.job.force) as files:
            pipeline.check_output(output, files)
            study = self.analyse(item)
            outcome = _with_check(outcome, study) if self.saved else outcome._replace(fit=_summarise_fit(study))
            if output.is_stdout and not output.figure_folder:
                return outcome._replace(messages=self._messages(study, pipeline.notices(study)))
            report = pipeline.build_report(study, options.job.table, output, full=True)
            if report.title:
                home = Link(self.title, f"{INDEX}{output.extension}")
                report = replace(
                    report, title=phrase("index.item-title", title=report.title, name=item.name), home=home
                )
            if output.is_stdout and output.figure_folder:
                notices = [*report.notices(), *pipeline.write_figures(report, output.figure_folder, options, files)]
            else:
                notices = pipeline.write_report(report, output, options, files).notices
            return outcome._replace(messages=self._messages(study, notices))

    def _messages(self, study: Study, notices: Sequence[Notice]) -> list[str]:
        """Return only what needs checking: the marked lines of the plan, and the notices that are not advice."""
        plan = pipeline.plan_lines(study)
        notices = [item for item in notices if item.kind == "notice" or (item.kind == "plan" and not plan)]
        if self.options.job.by:  # Of course a group's analysis leaves out the rows of the other groups.
            notices = [item for item in notices if item.code != "rows-unwanted"]
        marked = [str(line.text) for line in plan if line.needs_check]
        return marked + [item._replace(file="").message for item in notices]

    def _without_folders(self, message: str, item: Item) -> str:
        """Remove the folders from an error's paths, because the error goes into the index, which others may read."""
        other_files = [self.saved.origin if self.saved else "", *pipeline.files_named_in(self.options)]
        short = {path: Path(path).name for path in other_files if path}
        short |= {f"{folder}{os.sep}": "" for folder in (self.output.folder, self.output.figure_folder) if folder}
        if item.path != STDIN:
            short[item.path] = item.file
        for path in sorted(short, key=len, reverse=True):
            if Path(path).name:
                message = message.replace(path, short[path])
        return message


def _summarise_fit(study: Study) -> FitSummary:
    model = study.model
    kmo = math.nan if model.correlation is None else adequacy(model.correlation, model.n_samples).kmo
    return FitSummary(study.n_rows, kmo, model.n_components, float(model.shares.sum()))


def _with_check(outcome: Outcome, study: Study) -> Outcome:
    if study.n_rows <= _MAX_CACHED_ROWS:
        outcome = outcome._replace(scores=pipeline.scores_table(study, check=True).whole())
    if study.has("time"):
        years = in_years(next(study.data.chunks()).side["time"])
        outcome = outcome._replace(start_year=float(np.fmin.reduce(years, initial=math.nan)))
    rows_with_gaps = sum(int(np.isnan(chunk.values).any(axis=1).sum()) for chunk in study.data.chunks())
    return outcome._replace(check=pipeline.summarise_check(study), rows_with_gaps=rows_with_gaps)


def merged_notices(outcomes: Sequence[Outcome]) -> list[Notice]:
    """Return each message once, with the names of the items that it concerns."""
    titles = defaultdict(list)
    for outcome in outcomes:
        for message in dict.fromkeys(outcome.messages):
            titles[message].append(outcome.item.title)
    return [notice("in-file", file=Listing(names, _MAX_NAMED_FILES), text=text) for text, names in titles.items()]
