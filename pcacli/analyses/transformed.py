"""The table that `transform` writes: each new row's scores, and whatever else the model carries."""

from collections.abc import Iterator

import numpy as np

from pcacli.analyses import outliers
from pcacli.analyses.regression import predicted
from pcacli.analyses.scores import cluster_of
from pcacli.analyses.tabulating import column, component_columns, row_columns, row_names, source_column, sources, titled
from pcacli.arrays import Array, Mask
from pcacli.locales import say
from pcacli.model.preparation import weights_of
from pcacli.model.study import Gaps, Rows, Study
from pcacli.readers import Chunk
from pcacli.report.parts import Column, Part, Table


def _result_columns(study: Study, check: bool) -> list[Column]:
    model = study.model
    return [
        *component_columns(model.components),
        *[column("composite")] * model.options.ranks,
        *[column("cluster", "count")] * bool(model.clustering),
        *[column("predicted", "measure")] * bool(model.regression),
        *outliers.check_columns() * check,
    ]


def _results(study: Study, rows: Rows, check: bool) -> list[Array]:
    model, found = study.model, list(rows.scores.T)
    if model.options.ranks:
        found.append(rows.composite)
    if model.clustering:
        found.append(cluster_of(study, rows, rows.span))
    if model.regression:
        found.append(predicted(rows))
    if check:
        found += outliers.check(study, rows)
    return found


def transformed(study: Study, check: bool, own_names: bool) -> Table:
    """With `own_names`, the label columns keep the names that they have in the input."""
    names = study.data.label_names
    labels = [Column(name, name, "text") for name in names] or [column("row", "count")]

    def own_labels(chunk: Chunk) -> list[Array]:
        given: list[Array] = chunk.read_labels()
        if len(given) != len(names):  # a later file that names its rows otherwise
            given = [chunk.labels] * len(names)
        return [*(given or [chunk.rows]), *sources(study, chunk)]

    def parts() -> Iterator[Part]:
        flagged = 0
        for rows in study.rows():
            results = _results(study, rows, check)
            flagged += int(np.nansum(results[-2])) if check else 0
            yield [*(own_labels(rows.chunk) if own_names else row_names(study, rows.chunk)), *results]
        if check:
            study.cache[flagged_count] = flagged

    leading = labels + source_column(study) if own_names else row_columns(study)
    return titled("scores", leading + _result_columns(study, check), parts)


def flagged_count(study: Study) -> int:
    """Known already if the table above has been written."""
    count: int = study.cache[flagged_count] if flagged_count in study.cache else outliers.worst(study)[0]
    return count


def appended(study: Study, check: bool = False, key: str = "scores") -> Table:
    """The input's own columns, with the results beside them."""
    own = [Column(name, name, "cell") for name in study.data.column_names]

    def parts() -> Iterator[Part]:
        gaps, start = Gaps(study.data), 0
        for chunk, cells in study.data.chunks_with_columns():
            prepared = study.prepare(chunk, gaps)
            used = np.ones(len(chunk), bool)
            if study.fitted:  # rows that the fit left out keep their place, with no results
                weights = weights_of(chunk)
                used = ~np.any(np.isnan(prepared), axis=1) & (True if weights is None else weights > 0)
            results = _results(study, Rows(study.model, chunk.take(used), prepared[used], start), check)
            start += int(used.sum())
            yield [*cells, *sources(study, chunk), *(_in_place(each, used) for each in results)]
        study.remark(gaps.notice("rows-unscored") if study.new else None)

    return Table(key, say("table.appended"), [*own, *source_column(study), *_result_columns(study, check)], parts)


def _in_place(values: Array, used: Mask) -> Array:
    if used.all():
        return values
    placed = np.full(len(used), np.nan)
    placed[used] = values
    return placed
