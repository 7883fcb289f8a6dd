"""The tables of new rows: each one's scores, whatever else the model carries, and its flag."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from pcacli.analyses.common import naming
from pcacli.analyses.common.analysis import Analysis, requires
from pcacli.analyses.common.rows import cluster_of
from pcacli.analyses.common.tables import (
    chunk_table,
    column,
    component_columns,
    row_table,
    source_column,
    sources,
    streamed_table,
)
from pcacli.analyses.common.wording import phrase_builder
from pcacli.analyses.outliers import Check, alarms, check_all_rows, check_chunks, check_columns
from pcacli.arrays import Array
from pcacli.blocks import Column, Part, Table
from pcacli.dataset.chunk import Chunk
from pcacli.errors import Notice, notice
from pcacli.i18n import add_phrases, phrase
from pcacli.model.scored_rows import Rows
from pcacli.model.study import Study

ANALYSIS = Analysis()

NEEDS_NEW_ROWS = requires("table-needs-new-rows", lambda study: study.has_new_rows)


def _outcome_columns(study: Study) -> list[Column]:
    model, columns = study.model, []
    if model.options.ranks:
        columns.append(Column("composite", naming.composite_title(study)))
    if model.clustering:
        columns.append(column("column.cluster", "count"))
    if model.regression:
        columns.append(column("column.predicted", "measure"))
    return columns


def _outcomes(study: Study, rows: Rows) -> list[Array]:
    model, values = study.model, []
    if model.options.ranks:
        values.append(rows.composite)
    if model.clustering:
        values.append(cluster_of(study, rows))
    if model.regression:
        # The regression feature is slow to import, and most models have none.
        from pcacli.analyses.regression.prediction import predicted

        values.append(predicted(study, rows))
    return values


def _result_columns(study: Study, check: bool) -> list[Column]:
    return [*component_columns(study), *_outcome_columns(study), *(check_columns() if check else [])]


def _results(study: Study, all_rows: Iterator[Rows], check: bool) -> Iterator[tuple[Chunk, list[Array]]]:
    if check or study.model.regression:  # predictions need the check for their notice
        for rows, checked in check_chunks(study, all_rows):
            yield rows.chunk, [*rows.scores.T, *_outcomes(study, rows), *(checked.columns() if check else [])]
    else:
        for rows in all_rows:
            yield rows.chunk, [*rows.scores.T, *_outcomes(study, rows)]


def _prediction_notices(study: Study, check: bool) -> Iterator[Notice]:
    """Warn of predictions for rows that lie outside the model, unless the table flags those rows itself."""
    if study.model.regression and not check and alarms(study).flagged:
        yield notice("predictions-outside-model", count=alarms(study).flagged, total=alarms(study).rows)


@ANALYSIS.table("new-rows", NEEDS_NEW_ROWS)
def new_rows_table(study: Study) -> Table:
    """Give each new row with what a manager looks for: its prediction, composite or cluster, and its flag."""
    *_, flagged, responsible = check_columns()
    names = naming.unprepared(study, brief=True)

    def compute(rows: Rows) -> list[Array]:
        check = Check(study, rows)
        return [*_outcomes(study, rows), check.flags, check.responsible(study.model.names), check.responsible(names)]

    columns = [
        *_outcome_columns(study),
        flagged,
        responsible._replace(only="machines"),
        responsible._replace(only="people"),
    ]
    title, marked = phrase_builder(study)("table.new-rows"), check_all_rows(study).flags.indices.tolist()
    return row_table(study, "table.new-rows", columns, compute, title=title, marked=marked)


def transformed(study: Study, check: bool, own_names: bool) -> Table:
    """With `own_names`, machines get the label columns under the names that they have in the input."""
    columns = _result_columns(study, check)
    notices = partial(_prediction_notices, study, check)
    table = chunk_table(study, "table.scores", columns, lambda: _results(study, study.rows(), check), notices=notices)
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
    """Give the new rows' own columns, with the results beside them."""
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
        "table-needs-new-rows": (
            "The table {table} is for new rows. Give a saved model and then the new data.",
            "表 {table} 用于新数据。请先给出已保存的模型，再给出新数据。",
        ),
        "table.new-rows": ("Results for the new {rows}", "新{rows}的检查结果"),
        "table.appended": ("The data with its scores", "原始数据与得分"),
    }
)
