"""What was read, and the indicators before any component is formed."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePath

import numpy as np

from pcacli.analyses.registry import FITTED, ROWS, need, table, those_that_apply
from pcacli.analyses.tabulating import (
    by_indicator,
    by_row,
    column,
    indicator_columns,
    percent,
    row_columns,
    row_names,
    simple,
    symbols,
    titled,
    titles,
)
from pcacli.locales import say
from pcacli.model.preparation import usable
from pcacli.model.study import Study
from pcacli.report.parts import Block, Column, Part, Style, Table, Text


@table("summary")
def summary(study: Study) -> Table:
    model = study.model
    read = study.data.rows if study.dataset else model.description.rows_read if model.description else model.rows
    used = sum(int(rows.whole.sum()) for rows in study.rows()) if study.new else model.rows
    counts = {"rows_read": read, "rows_used": used, "indicators": model.width, "components": model.kept}
    grid = simple("summary", *((column(key, "count"), count) for key, count in counts.items()))
    return replace(grid, title="", prose=[Text(what_was_read(study)), Text(what_was_kept(study))])


def what_was_read(study: Study) -> str:
    model, file = study.model, PurePath(study.name).name
    names = titles(model)
    if len(names) > 20 or len("".join(names)) > 160:
        names = [say("from-to", first=names[0], last=names[-1])] if len(names) > 2 else names
    details = {"rows": model.rows, "count": model.width, "names": names}
    if not study.dataset:
        return say("read.matrix" if model.options.from_matrix else "read.model", file=file, **details)
    files = len(study.data.inputs)
    place = say("place.files", file=file, count=files) if files > 1 else study.data.place(0)
    if study.new:
        return say("read.new", place=place, new=study.size, **details)
    return say(
        "read.all" if study.data.rows == model.rows else "read.some", place=place, read=study.data.rows, **details
    )


def what_was_kept(study: Study) -> str:
    model, rule = study.model, study.model.options.keep
    reason = say(
        "keep.share" if rule.endswith("%") else "keep.count" if rule.isdecimal() else f"keep.{rule}", share=rule
    )
    matrix = say("matrix.covariance" if model.options.covariance else "matrix.correlation")
    return say("kept", count=model.kept, share=percent(model.shares.sum()), reason=reason, matrix=matrix)


@table("describe", need("table-needs-rows", lambda study: study.model.description))
def describe(study: Study) -> Table:
    model, described = study.model, study.model.description
    assert described
    measures = {"mean": model.mean, "sd": model.sd, "min": described.low, "max": described.high}
    filled = [(column(key, "measure"), values) for key, values in measures.items()]
    return by_indicator(model, "describe", (column("missing", "count"), described.missing), *filled)


@table("standardized", ROWS)
def standardized(study: Study) -> Table:
    style: Style = "measure" if study.model.options.covariance else "number"
    return by_row(study, "standardized", indicator_columns(study.model, style), lambda rows: rows.z.T)


@table("reconstruction", ROWS)
def reconstruction(study: Study) -> Table:
    names = study.model.preparation.rebuilt(study.model.names)
    columns = [Column(name, name, "measure", symbol) for name, symbol in zip(names, symbols(study.model), strict=True)]
    return by_row(study, "reconstruction", columns, lambda rows: study.model.rebuild(rows.scores).T)


@table("dropped", FITTED)
def dropped(study: Study) -> Table:
    names = np.array(study.model.names, object)

    def parts() -> Iterator[Part]:
        for chunk, _, whole in usable(study.data, study.model.preparation):
            lost = chunk.take(~whole)
            patterns, which = np.unique(np.isnan(lost.values), axis=0, return_inverse=True)
            causes = [", ".join(names[gaps] if gaps.any() else study.data.side_names["weights"]) for gaps in patterns]
            yield [*row_names(study, lost), np.array(causes, object)[which.ravel()]]

    grid = titled("dropped", [*row_columns(study), column("gaps", "text")], parts)
    return replace(grid, length=study.data.rows - study.size)


def rows_lost(study: Study) -> list[Table]:
    return [dropped(study)] if study.fitted and study.data.rows > study.size else []


def section(study: Study) -> Iterator[Block]:
    options, preparation = study.model.options, study.model.preparation
    yield Text(what_was_read(study), role="finding")
    yield Text(
        say(
            "method.covariance" if options.covariance else "method.correlation",
            divisor="n\u00a0−\u00a01" if options.ddof else "n",
        )
    )
    if study.new:
        yield Text(say("method.new"))
    if options.weights:
        yield Text(say("method.weights", column=study.model.side["weights"]))
    best = [each.indicator for each in preparation.best]
    for key, places in (("log", preparation.log), ("negative", preparation.negative), ("best", best)):
        if places:
            yield Text(say(f"method.{key}", names=[study.model.names[place] for place in places], best=options.best))
    yield from those_that_apply(study, "describe")
    if not options.ranks:
        yield from rows_lost(study)
