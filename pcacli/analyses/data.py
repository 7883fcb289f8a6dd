"""What was read, and the indicators before any component is formed."""

from dataclasses import replace
from pathlib import PurePath

import numpy as np

from pcacli.analyses.helpers import naming
from pcacli.analyses.helpers.registry import ROWS, need, table
from pcacli.analyses.helpers.tabulating import by_row, column, indicator_columns, indicator_rows, simple
from pcacli.analyses.variance import how_many
from pcacli.blocks import Style, Table, Text
from pcacli.i18n import Listing, Message, phrase
from pcacli.model.study import Study

_MOST_NAMED = 20


@table("summary")
def summary(study: Study) -> Table:
    model = study.model
    read = used = model.rows
    if study.dataset:
        read, used = study.data.rows, study.data.rows - study.losses.count
    elif model.description:
        read = model.description.rows_read
    counts = {"rows_read": read, "rows_used": used, "indicators": model.width, "components": model.kept}
    grid = simple("summary", *((column(key, "count"), count) for key, count in counts.items()))
    return replace(grid, title="", prose=[Text(_what_was_read(study)), Text(how_many(study, "variance.kept"))])


def _what_was_read(study: Study) -> Message:
    model, file, names = study.model, PurePath(study.name).name, naming.mentions(study)
    named = Listing(names) if len(names) <= _MOST_NAMED else phrase("from-to", first=names[0], last=names[-1])
    details = {"rows": model.rows, "count": model.width, "names": named}
    if not study.dataset:
        return phrase("read.matrix" if model.options.from_matrix else "read.model", file=file, **details)
    files = len(study.data.inputs)
    place = phrase("place.files", file=file, count=files) if files > 1 else study.data.place(0)
    if study.new:
        return phrase("read.new", place=place, new=study.size, **details)
    return phrase("read.some" if study.losses.count else "read.all", place=place, read=study.data.rows, **details)


@table("describe", need("table-needs-rows", lambda study: study.model.description))
def describe(study: Study, keyed: bool = False, unturned: bool = False) -> Table:
    """`unturned` undoes --negative, where that is all that was done."""
    model, described = study.model, study.model.description
    assert described
    missing = np.pad(described.missing[model.preparation.sources], (0, model.preparation.levels))
    gaps = column("missing", "count")._replace(only="" if missing.any() else "machines")
    signs = model.preparation.signs if unturned else 1
    low, high = np.sort([signs * described.low, signs * described.high], axis=0)
    measures = {"mean": signs * model.mean, "sd": model.sd, "min": low, "max": high}
    filled = [(column(key, "measure"), values) for key, values in measures.items()]
    grid = simple(
        "describe",
        *indicator_rows(study, keyed, naming.unprepared(study) if unturned else ()),
        (gaps, missing),
        *filled,
    )
    if missing.any() and model.rows < described.rows_read:
        return replace(grid, note=phrase("note.gaps-of-all-rows", read=described.rows_read, used=model.rows))
    return grid


@table("standardized", ROWS)
def standardized(study: Study) -> Table:
    style: Style = "number" if study.model.is_standardized else "measure"
    title = phrase(f"table.z.{study.model.scaling}")
    return by_row(study, "standardized", indicator_columns(study, style), lambda rows: rows.z.T, title=title)


@table("reconstruction", ROWS)
def reconstruction(study: Study) -> Table:
    model = study.model
    named = zip(
        indicator_columns(study, "measure", naming.unprepared(study)), model.preparation.undone_names, strict=True
    )
    columns = [each if each.id == name else each._replace(id=name, title=name) for each, name in named]
    note = phrase(f"note.rebuilt.{model.options.normalize}") if model.options.normalize else ""
    return by_row(study, "reconstruction", columns, lambda rows: model.rebuild(rows.scores).T, note=note)
