"""The three shapes of table: a row a component or term, a row an indicator, and a row for each of the data's."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pcacli.analyses.helpers import naming
from pcacli.arrays import Array, Floats, Texts
from pcacli.blocks import Column, Part, Style, Table
from pcacli.dataset.chunk import Chunk
from pcacli.detect.schema import Kind
from pcacli.i18n import PHRASES, Message, phrase
from pcacli.model.rows import Rows
from pcacli.model.study import Study

Filled = tuple[Column, ArrayLike]


def column(key: str, style: Style = "number") -> Column:
    return Column(key, phrase(f"column.{key}"), style)


def objects(values: Sequence[object]) -> Texts:
    return np.fromiter(values, object, len(values))


def texts(key: str, values: Sequence[str]) -> Filled:
    return column(key, "text"), objects(values)


def worded(key: str, values: Sequence[Message]) -> Filled:
    return column(key, "words"), objects(values)


def for_each_reader(key: str, ids: Sequence[str], words: Sequence[Message], title: Message = "") -> list[Filled]:
    """One column, with ids for machines and words for people."""
    for_people = Column(key, title or phrase(f"column.{key}"), "words", only="people")
    return [(column(key, "text")._replace(only="machines"), objects(ids)), (for_people, objects(words))]


def titled(key: str, columns: Sequence[Column], parts: Callable[[], Iterator[Part] | list[Part]]) -> Table:
    note = phrase(f"note.{key}") if f"note.{key}" in PHRASES else ""
    return Table(key, phrase(f"table.{key}"), columns, parts, note)


def simple(key: str, *filled: Filled) -> Table:
    part: Part = [np.atleast_1d(values) for _, values in filled]
    return replace(titled(key, [each for each, _ in filled], lambda: [part]), length=len(part[0]))


def spread(columns: Sequence[Column], matrix: Floats) -> list[Filled]:
    return list(zip(columns, matrix.T, strict=True))


def component_ids(study: Study, plain: bool = False) -> list[str]:
    return study.model.plain_components if plain else study.model.components


def component_columns(study: Study, style: Style = "number", plain: bool = False, shaded: bool = False) -> list[Column]:
    """A column a kept component."""
    ids = enumerate(component_ids(study, plain))
    return [Column(key, naming.component_title(study, place, plain), style, shaded=shaded) for place, key in ids]


def component_rows(study: Study, ids: Sequence[str], plain: bool = False) -> list[Filled]:
    """The column that names a table's rows, where those are the first components."""
    return for_each_reader("component", ids, [naming.component_title(study, place, plain) for place in range(len(ids))])


def indicator_columns(study: Study, style: Style, titles: Sequence[Message] = ()) -> list[Column]:
    """A column an indicator."""
    if naming.is_worded(study):
        short = zip(study.model.names, naming.unprepared(study, brief=True), strict=True)
        return [Column(key, name, style) for key, name in short]
    named = zip(study.model.names, titles or naming.titles(study), naming.symbols(study), strict=True)
    return [Column(key, title, style, symbol) for key, title, symbol in named]


def indicator_rows(study: Study, keyed: bool = False, titles: Sequence[Message] = ()) -> list[Filled]:
    """The columns that name a table's rows, where those are the indicators. A `keyed` table gives their symbols."""
    heading: Message = phrase("column.item" if study.is_a(Kind.QUESTIONNAIRE) else "column.indicator")
    key: list[Filled] = []
    if naming.is_worded(study):
        key = [(Column("name", heading, "text", only="people"), objects(naming.unprepared(study, brief=True)))]
        heading = phrase("column.wording")
    if keyed and not naming.has_own_symbols(study):
        key.insert(0, (column("symbol", "words")._replace(only="pages"), objects(naming.symbols(study))))
    if naming.stem(study):
        heading = phrase("cited", name=heading, value=naming.stem(study))
    return [*key, *for_each_reader("indicator", study.model.names, titles or naming.titles(study), heading)]


def by_indicator(study: Study, key: str, *filled: Filled) -> Table:
    return simple(key, *indicator_rows(study), *filled)


def source_column(study: Study) -> list[Column]:
    return [column("source", "text")] if len(study.data.inputs) > 1 else []


def sources(study: Study, chunk: Chunk) -> list[Texts]:
    return [np.full(len(chunk), study.data.files[chunk.file], object)] if len(study.data.inputs) > 1 else []


def label_title(study: Study) -> Message:
    if not (heading := " ".join(study.data.label_names)):
        return phrase("column.row")
    # A turned table's corner cell may as well name the indicators, and a nameless column is called X1.
    if study.data.reading.transpose or re.fullmatch("X[0-9]+", heading):
        return phrase("column.period" if study.is_a(Kind.SERIES) else "column.turned-label")
    return heading


def of_chunks(
    study: Study,
    key: str,
    columns: Sequence[Column],
    computed: Callable[[], Iterable[tuple[Chunk, Sequence[Array] | Array]]],
    **more: Any,
) -> Table:
    """A table of rows. Machines get each one's label and number, and people what tells it from the others."""
    label, others = Column("label", label_title(study), "text"), [*source_column(study), *columns]

    def named(names: Sequence[Column], name: Callable[[Chunk], list[Array]]) -> Table:
        def parts() -> Iterator[Part]:
            return ([*name(chunk), *sources(study, chunk), *values] for chunk, values in computed())

        return replace(titled(key, [*names, *others], parts), of_rows=True, **more)

    def for_people() -> Table:
        study.data.verify()  # only a whole pass shows whether labels repeat
        return named([label], lambda chunk: [naming.row_titles(study, chunk)])

    number = column("row", "count")
    whole = named([label, number], lambda chunk: [chunk.labels, chunk.rows])
    return replace(whole, layout=for_people, unlabelled=lambda: named([number], lambda chunk: [chunk.rows]))


def by_row(
    study: Study, key: str, columns: Sequence[Column], compute: Callable[[Rows], Sequence[Array] | Array], **more: Any
) -> Table:
    """`compute` gives a chunk's columns. It runs only as the table is written."""
    return of_chunks(
        study, key, columns, lambda: ((rows.chunk, compute(rows)) for rows in study.rows()), length=study.size, **more
    )
