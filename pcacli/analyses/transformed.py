"""The table that `transform` writes: each new row's scores, and whatever else the model carries."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace

from pcacli.analyses.common.rows import cluster_of
from pcacli.analyses.common.tables import chunk_table, column, component_columns, source_column, sources, streamed_table
from pcacli.arrays import Array
from pcacli.blocks import Column, Part, Table
from pcacli.dataset.chunk import Chunk
from pcacli.errors import Notice, notice
from pcacli.i18n import add_phrases, phrase
from pcacli.model.rows import Rows
from pcacli.model.study import Study


def _result_columns(study: Study, check: bool) -> list[Column]:
    model, columns = study.model, component_columns(study)
    if model.options.ranks:
        columns.append(column("column.composite"))
    if model.clustering:
        columns.append(column("column.cluster", "count"))
    if model.regression:
        columns.append(column("column.predicted", "measure"))
    if check:
        from pcacli.analyses.outliers import check_columns

        columns += check_columns()
    return columns


def _results(study: Study, all_rows: Iterator[Rows], check: bool) -> Iterator[tuple[Chunk, list[Array]]]:
    if not (check or study.model.regression):
        return ((rows.chunk, _carried(study, rows)) for rows in all_rows)
    from pcacli.analyses.outliers import watching

    return (
        (rows.chunk, _carried(study, rows) + (found.columns() if check else []))
        for rows, found in watching(study, all_rows)
    )


def _prediction_notices(study: Study, check: bool) -> Iterator[Notice]:
    """Warn of predictions for rows that lie outside the model, unless the table flags those rows itself."""
    if study.model.regression and not check:
        from pcacli.analyses.outliers import alarms

        counts = alarms(study)
        if counts.flagged:
            yield notice("predictions-outside-model", count=counts.flagged, total=counts.rows)


def _carried(study: Study, rows: Rows) -> list[Array]:
    model, found = study.model, list(rows.scores.T)
    if model.options.ranks:
        found.append(rows.composite)
    if model.clustering:
        found.append(cluster_of(study, rows))
    if model.regression:
        from pcacli.analyses.regression import predicted

        found.append(predicted(study, rows))
    return found


def transformed(study: Study, check: bool, own_names: bool) -> Table:
    """With `own_names`, machines get the label columns under the names that they have in the input."""
    columns = _result_columns(study, check)
    table = chunk_table(study, "table.scores", columns, lambda: _results(study, study.rows(), check))
    table = replace(table, notices=lambda: _prediction_notices(study, check))
    if not own_names:
        return table
    names = study.data.label_names

    def labels(chunk: Chunk) -> list[Array]:
        given: list[Array] = chunk.read_labels()
        if len(given) != len(names):  # a later file that names its rows otherwise
            given = [chunk.labels for _ in names]
        return given or [chunk.rows]

    def parts() -> Iterator[Part]:
        for chunk, results in _results(study, study.rows(), check):
            yield [*labels(chunk), *sources(study, chunk), *results]

    leading = [Column(name, name, "text") for name in names] or [column("column.row", "count")]
    named = streamed_table("table.scores", [*leading, *source_column(study), *columns], parts)
    return replace(named, layout=table.layout, notices=table.notices)


def appended(study: Study, check: bool = False) -> Table:
    """New rows' own columns, with the results beside them."""
    own = [Column(name, name, "cell") for name in study.data.column_names]

    def parts() -> Iterator[Part]:
        waiting: deque[list[Array]] = deque()

        def chunks() -> Iterator[Chunk]:
            for chunk, cells in study.data.chunks_with_columns():
                waiting.append(cells)
                yield chunk

        for chunk, results in _results(study, study.new_rows(chunks()), check):
            yield [*waiting.popleft(), *sources(study, chunk), *results]

    columns = [*own, *source_column(study), *_result_columns(study, check)]
    return Table("scores", phrase("table.appended"), columns, parts, notices=lambda: _prediction_notices(study, check))


add_phrases(
    {
        "predictions-outside-model": (
            "{count:,} of {total:row|rows} {count:~lies|lie} outside the model's limits, so {count:~its prediction|their predictions} may be unreliable. --check shows which.",
            "{total} 个样品中有 {count} 个超出模型的控制限，其预测值可能不可靠。--check 可标出这些样品。",
        ),
        "table.appended": ("The data with its scores", "原始数据与得分"),
    }
)
