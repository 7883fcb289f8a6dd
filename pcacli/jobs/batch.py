"""Many reports at once: one a file, sheet or group, and an index that compares them."""

import os
import signal
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pcacli import progress, scratch
from pcacli.analyses.tabulating import column, simple, texts
from pcacli.analyses.transformed import flagged_count, transformed
from pcacli.errors import Error, Notice, notice
from pcacli.jobs import studies
from pcacli.jobs.delivery import ONE_TABLE, Delivery
from pcacli.jobs.inputs import Identity
from pcacli.jobs.items import Item
from pcacli.jobs.outputs import Outputs
from pcacli.locales import say, speaking
from pcacli.model.model import Model
from pcacli.model.study import Study
from pcacli.options import Fitting
from pcacli.report.parts import Block, Link, Part, Report, Section, Table, Text
from pcacli.stats.adequacy import adequacy


class Outcome(NamedTuple):
    failure: str = ""
    figures: tuple[float, ...] = (np.nan,) * 4  # rows; KMO, or under a model the rows flagged; components; their share
    notices: Sequence[Notice] = ()
    skipped: bool = False


@dataclass(frozen=True)
class Batch:
    options: Fitting
    model: Model | None
    model_file: str
    tables: tuple[str, ...]
    steps: bool
    delivery: Delivery
    inputs: frozenset[Identity]
    force: bool
    language: str

    def study(self, item: Item) -> Study:
        assert item.source
        if self.model:
            return studies.of_new(self.model, [item.source], item.reading, self.model_file)
        return studies.fitted([item.source], item.reading, self.options, self.tables)

    def destination(self, item: Item) -> Delivery:
        delivery = replace(self.delivery, figures=self.delivery.figures and self.delivery.figures / item.stem)
        if delivery.path and delivery.format in ONE_TABLE:
            return replace(delivery, path=delivery.path / item.stem)
        return delivery.named(item.stem)

    def run_one(self, item: Item) -> Outcome:
        if item.failure:
            return Outcome(item.failure)
        with speaking(self.language):
            try:
                with Outputs(self.inputs, self.force) as outputs:
                    delivery, said = self.destination(item), []
                    delivery.claim(outputs, make_folder=True)
                    study = self.study(item)
                    if delivery.path or delivery.figures:
                        report = studies.report_of(study, self.tables, delivery, True, self.steps)
                        said = delivery.write(
                            replace(report, title=report.title and say("report-title", name=item.stem)), outputs
                        )
                    return Outcome("", _figures(study), [*study.notices, *said])
            except Error as error:
                if item.one_of_the_sheets and error.code == "no-table":  # a cover sheet is no fault
                    return Outcome(skipped=True)
                return Outcome(str(error))

    def run(self, items: Sequence[Item]) -> list[Outcome]:
        # A helper takes a while to start, which a few plain reports would not repay.
        slow = self.delivery.format in ("docx", "md", "latex") or any(i.source and i.source.size > 2e6 for i in items)
        helpers = min(os.cpu_count() or 1, 8, len(items) // (1 if slow else 8)) - 1
        # Each helper would sort a large file's groups for itself.
        if helpers < 1 or any(item.source and item.source.is_large_group for item in items):
            return [self.run_one(item) for item in progress.track(items, "progress.reports")]
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import get_context

        size = 1 + len(items) // 100
        lots = [items[start : start + size] for start in range(0, len(items), size)]
        with ProcessPoolExecutor(helpers, get_context("spawn"), _start_worker) as pool:
            futures, own = [pool.submit(self._run_lot, lot) for lot in lots], {}
            # The helpers work from the front, and this process from the back.
            for place in reversed(range(len(lots))):
                progress.report("progress.reports", sum(future.done() for future in futures) / len(lots))
                own[place] = self._run_lot(lots[place]) if futures[place].cancel() else futures[place].result()
        return [outcome for place in range(len(lots)) for outcome in own[place]]

    def _run_lot(self, items: Sequence[Item]) -> list[Outcome]:
        return list(map(self.run_one, items))

    def index(self, items: Sequence[Item], outcomes: Sequence[Outcome]) -> Report:
        done = [item for item, outcome in zip(items, outcomes, strict=True) if not (outcome.failure or outcome.skipped)]
        files = {item.stem: path.name for item in done if (path := self.destination(item).path)}
        figures = np.array([outcome.figures for outcome in outcomes], float).T
        columns = (
            column("rows", "count"),
            column("rows_flagged", "count") if self.model else column("kmo"),
            column("components", "count"),
            column("contribution", "percent"),
        )
        table = simple(
            "index",
            texts("source", [item.title for item in items]),
            *zip(columns, figures, strict=True),
            texts(
                "status",
                [say("status.no-table") if each.skipped else each.failure or say("status.ok") for each in outcomes],
            ),
            (
                column("report", "text")._replace(only="machines"),
                np.array([files.get(i.stem, "") for i in items], object),
            ),
        )
        said = [notice("one-model", file=Path(self.model_file).name) if self.model else notice("separate-fits")]
        said += [notice("no-reports-written")] * (not self.delivery.path)
        blocks: list[Block] = [Text(said[0].message), table, *(Link(i.title, files[i.stem]) for i in done if files)]
        if self.model and done and not self.delivery.holds_one_table:
            blocks.append(self._scores(done))
        return Report(say("index-title"), [Section("", blocks)], lambda: said)

    def _scores(self, items: Sequence[Item]) -> Table:
        first = transformed(self.study(items[0]), check=True, own_names=False)

        def parts() -> Iterator[Part]:
            for item in items:
                study = self.study(item)
                study.data.verify()
                for part in transformed(study, check=True, own_names=False).parts():
                    yield [np.full(len(part[0]), item.title, object), *part]

        return replace(first, columns=[column("source", "text"), *first.columns], parts=parts)


def _figures(study: Study) -> tuple[float, ...]:
    model, rows = study.model, study.size
    if study.new:
        return rows, flagged_count(study), model.kept, model.shares.sum()
    kmo = np.nan if model.correlation is None else adequacy(model.correlation, model.rows).kmo
    return rows, kmo, model.kept, model.shares.sum()


def _start_worker() -> None:
    def stop(*_: object) -> None:
        scratch.remove_all()
        os._exit(1)

    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
