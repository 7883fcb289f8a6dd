"""Builders for tables whose rows are components, indicators, or the rows of the data."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pcacli.analyses.common import naming
from pcacli.arrays import Array, Floats, Texts
from pcacli.blocks import Column, Part, Style, Table
from pcacli.dataset.chunk import Chunk
from pcacli.detect.schema import Kind
from pcacli.i18n import Message, phrase
from pcacli.model.scored_rows import Rows
from pcacli.model.study import Study

FilledColumn = tuple[Column, ArrayLike]


def column(key: str, style: Style = "number") -> Column:
    """Make the column whose title has this phrase key. `column.mean` gives the id `mean`."""
    return Column(key.removeprefix("column."), phrase(key), style)


def object_array(values: Sequence[object]) -> Texts:
    return np.fromiter(values, object, len(values))


def text_column(key: str, values: Sequence[str]) -> FilledColumn:
    return column(key, "text"), object_array(values)


def message_column(key: str, values: Sequence[Message]) -> FilledColumn:
    return column(key, "words"), object_array(values)


def id_and_title_columns(
    key: str, ids: Sequence[str], words: Sequence[Message], title: Message = ""
) -> list[FilledColumn]:
    """Make one column twice, with ids for machines and with words for people."""
    for_people = column(key, "words")._replace(title=title or phrase(key), only="people")
    return [(column(key, "text")._replace(only="machines"), object_array(ids)), (for_people, object_array(words))]


def streamed_table(key: str, columns: Sequence[Column], parts: Callable[[], Iterable[Part]]) -> Table:
    """Make the table whose title has this phrase key. `table.scores` gives the id `scores`."""
    return Table(key.removeprefix("table."), phrase(key), columns, parts)


def simple_table(key: str, *filled: FilledColumn, note: Message = "") -> Table:
    part: Part = [np.atleast_1d(values) for _, values in filled]
    table = streamed_table(key, [heading for heading, _ in filled], lambda: [part])
    return replace(table, length=len(part[0]), note=note)


def matrix_columns(columns: Sequence[Column], matrix: Floats) -> list[FilledColumn]:
    return list(zip(columns, matrix.T, strict=True))


def component_ids(study: Study, plain: bool = False) -> list[str]:
    return study.model.plain_components if plain else study.model.components


def component_columns(study: Study, style: Style = "number", plain: bool = False, shaded: bool = False) -> list[Column]:
    """Make a column for each kept component."""
    ids = enumerate(component_ids(study, plain))
    return [Column(key, naming.component_title(study, index, plain), style, shaded=shaded) for index, key in ids]


def component_rows(study: Study, ids: Sequence[str], plain: bool = False) -> list[FilledColumn]:
    """Make the column that names the rows of a table of the first components."""
    return id_and_title_columns(
        "column.component", ids, [naming.component_title(study, index, plain) for index in range(len(ids))]
    )


def indicator_columns(study: Study, style: Style, titles: Sequence[Message] = ()) -> list[Column]:
    """Make a column for each indicator."""
    if naming.is_worded(study):
        short = zip(study.model.names, naming.unprepared(study, brief=True), strict=True)
        return [Column(key, name, style) for key, name in short]
    named = zip(study.model.names, titles or naming.titles(study), naming.symbols(study), strict=True)
    return [Column(key, title, style, symbol) for key, title, symbol in named]


def indicator_rows(study: Study, keyed: bool = False, titles: Sequence[Message] = ()) -> list[FilledColumn]:
    """Make the columns that name the rows of a table of indicators. A `keyed` table gives their symbols."""
    heading: Message = phrase("column.item" if study.is_a(Kind.QUESTIONNAIRE) else "column.indicator")
    key: list[FilledColumn] = []
    if naming.is_worded(study):
        key = [(Column("name", heading, "text", only="people"), object_array(naming.unprepared(study, brief=True)))]
        heading = phrase("column.wording")
    shows_symbols = naming.has_own_symbols(study) and naming.unprepared(study, brief=True) == list(study.model.names)
    if keyed and not shows_symbols:
        key.insert(0, (column("column.symbol", "words")._replace(only="pages"), object_array(naming.symbols(study))))
    if naming.stem(study):
        heading = phrase("cited", name=heading, value=naming.stem(study))
    return [*key, *id_and_title_columns("column.indicator", study.model.names, titles or naming.titles(study), heading)]


def indicator_table(study: Study, key: str, *filled: FilledColumn, note: Message = "") -> Table:
    return simple_table(key, *indicator_rows(study), *filled, note=note)


def source_column(study: Study) -> list[Column]:
    return [column("column.source", "text")] if len(study.data.inputs) > 1 else []


def sources(study: Study, chunk: Chunk) -> list[Texts]:
    return [np.full(len(chunk), study.data.files[chunk.file], object)] if len(study.data.inputs) > 1 else []


def label_title(study: Study) -> Message:
    if not (heading := " ".join(naming.title_of(study, name) for name in study.data.label_names)):
        return phrase("column.row-number")
    # A turned table's corner cell may as well name the indicators, and a nameless column is called X1.
    if study.data.reading.transpose or not study.data.labels_have_heading:
        return phrase("column.period" if study.is_a(Kind.SERIES) else "column.turned-label")
    return heading


def chunk_table(
    study: Study,
    key: str,
    columns: Sequence[Column],
    computed: Callable[[], Iterable[tuple[Chunk, Sequence[Array] | Array]]],
    **more: Any,
) -> Table:
    """Make a table of the data's rows. Machines get each row's label and number, and people get one name for it."""
    label, others = Column("label", label_title(study), "text"), [*source_column(study), *columns]

    def named(names: Sequence[Column], name: Callable[[Chunk], list[Array]]) -> Table:
        def parts() -> Iterator[Part]:
            return ([*name(chunk), *sources(study, chunk), *values] for chunk, values in computed())

        return replace(streamed_table(key, [*names, *others], parts), of_rows=True, **more)

    def for_people() -> Table:
        study.data.verify()  # only a whole pass shows whether labels repeat
        return named([label], lambda chunk: [naming.row_titles(study, chunk)])

    number = column("column.row", "count")
    whole = named([label, number], lambda chunk: [chunk.labels, chunk.rows])
    return replace(whole, layout=for_people, unlabelled=lambda: named([number], lambda chunk: [chunk.rows]))


def row_table(
    study: Study, key: str, columns: Sequence[Column], compute: Callable[[Rows], Sequence[Array] | Array], **more: Any
) -> Table:
    """`compute` gives a chunk's columns. It runs only as the table is written."""
    return chunk_table(
        study, key, columns, lambda: ((rows.chunk, compute(rows)) for rows in study.rows()), length=study.n_rows, **more
    )
