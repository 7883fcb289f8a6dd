"""The eigenvalues, and how many components to keep."""

from collections.abc import Iterator

import numpy as np

from pcacli.analyses import spss
from pcacli.analyses.data import what_was_kept
from pcacli.analyses.registry import table
from pcacli.analyses.tabulating import column, for_each_reader, simple, texts
from pcacli.locales import say
from pcacli.model.fitting import parallel_thresholds
from pcacli.model.model import Model
from pcacli.model.study import Study, shared
from pcacli.report.parts import Block, Chart, Table, Text
from pcacli.report.plots import Axis, Plot, Series
from pcacli.stats import retention as rules

LONGEST_SCREE = 30


def count(model: Model) -> int:
    return model.width if model.options.keep == "all" else max(model.rank, min(model.rows - 1, model.width))


@table("variance")
def variance(study: Study) -> Table:
    model, shown = study.model, count(study.model)
    grid = simple(
        "variance",
        texts("component", [f"PC{number}" for number in range(1, shown + 1)]),
        (column("eigenvalue", "measure" if model.options.covariance else "number"), model.eigenvalues[:shown]),
        (column("contribution", "percent"), model.contributions[:shown]),
        (column("cumulative", "percent"), (np.cumsum(model.eigenvalues) / np.cumsum(model.eigenvalues)[-1])[:shown]),
    )
    return spss.arranged(study, grid)


@shared
def _counts(study: Study) -> dict[str, int]:
    values = study.model.eigenvalues
    return {f"{share}%": rules.by_share(values, share / 100) for share in (80, 85, 90)} | {
        "kaiser": rules.by_kaiser(values),
        "parallel": rules.by_parallel(values, parallel_thresholds(study.model)),
        "broken-stick": rules.by_broken_stick(values),
    }


@table("retention")
def retention(study: Study) -> Table:
    counts = _counts(study)
    names = [say("rule.share" if rule.endswith("%") else f"rule.{rule}", share=rule) for rule in counts]
    return simple(
        "retention",
        *for_each_reader("rule", list(counts), names),
        (column("components", "count"), list(counts.values())),
    )


def scree(model: Model) -> Chart:
    shown = min(count(model), LONGEST_SCREE)
    numbers = np.arange(1.0, shown + 1)
    labels = [f"PC{number}" for number in range(1, shown + 1)]
    series = [
        Series("columns", numbers, model.eigenvalues[:shown], say("column.eigenvalue"), labels, printed=False),
        Series("line", numbers, np.cumsum(model.contributions)[:shown], say("column.cumulative"), colour=1, right=True),
    ]
    if model.kept < shown:
        cut = np.full(2, model.kept + 0.5)
        series.append(Series("guide", cut, np.array([0.0, 1.0]), say("cut", count=model.kept), colour=-1, right=True))
    axes = Axis(say("column.component"), style="count"), Axis(say("column.eigenvalue"))
    plot = Plot(*axes, series, Axis(say("column.cumulative"), style="percent"))
    note = say("figure-first", shown=shown, total=count(model)) if shown < count(model) else ""
    return Chart("scree", say("figure.scree"), lambda: plot, note, sketched=True)


def choice_blocks(study: Study) -> Iterator[Block]:
    yield Text(what_was_kept(study), role="finding")
    counts = _counts(study).values()
    yield Text(say("rules-differ" if min(counts) < max(counts) else "rules-agree", low=min(counts), high=max(counts)))
    yield retention(study)


def section(study: Study) -> Iterator[Block]:
    yield variance(study)
    yield scree(study.model)
    yield from choice_blocks(study)
