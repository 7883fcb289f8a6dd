"""The three shapes of table: a row a component or term, a row an indicator, and a row for each of the data's."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from pcacli.arrays import Array, Floats, Texts
from pcacli.locales import PHRASES, say
from pcacli.model.model import Model
from pcacli.model.study import Rows, Study
from pcacli.readers import Chunk
from pcacli.report.formulas import Math, name
from pcacli.report.parts import Column, Part, Style, Table

Filled = tuple[Column, ArrayLike]


def column(key: str, style: Style = "number") -> Column:
    return Column(key, say(f"column.{key}"), style)


def texts(key: str, values: Sequence[str]) -> Filled:
    return column(key, "text"), np.array(values, object)


def for_each_reader(key: str, ids: Sequence[str], words: Sequence[str]) -> list[Filled]:
    """One column, with ids for machines and words for people."""
    shared = column(key, "text")
    return [
        (shared._replace(only="machines"), np.array(ids, object)),
        (shared._replace(only="people"), np.array(words, object)),
    ]


def titled(key: str, columns: Sequence[Column], parts: Callable[[], Iterator[Part] | list[Part]]) -> Table:
    return Table(key, say(f"table.{key}"), columns, parts, say(f"note.{key}") if f"note.{key}" in PHRASES else "")


def simple(key: str, *filled: Filled) -> Table:
    part: Part = [np.atleast_1d(values) for _, values in filled]
    return replace(titled(key, [each for each, _ in filled], lambda: [part]), length=len(part[0]))


def titles(model: Model) -> list[str]:
    return model.preparation.titles(model.names)


def symbols(model: Model) -> list[str]:
    """X1, X2 … where the names are too long for a page's headings and figures; else empty strings."""
    widths = [len(title.encode("gb18030", "replace")) for title in titles(model)[:200]]
    crowded = max(widths) > 24 or (max(widths) > 10 and sum(widths) > 100)
    return [f"X{number}" if crowded else "" for number in range(1, model.width + 1)]


def short_titles(model: Model) -> list[str]:
    return [symbol or title for symbol, title in zip(symbols(model), titles(model), strict=True)]


def long_titles(model: Model) -> list[str]:
    return [f"{symbol} {title}".strip() for symbol, title in zip(symbols(model), titles(model), strict=True)]


def in_formulas(model: Model) -> list[Math]:
    return [name(title, symbol) for title, symbol in zip(titles(model), symbols(model), strict=True)]


def indicator_columns(model: Model, style: Style, raw: bool = False) -> list[Column]:
    """A column an indicator. `raw` ones hold the sheet's values, so they bear its names."""
    named = zip(model.names, model.names if raw else titles(model), symbols(model), strict=True)
    return [Column(key, title, style, symbol) for key, title, symbol in named]


def component_columns(names: Sequence[str], style: Style = "number", shaded: bool = False) -> list[Column]:
    return [Column(each, each, style, shaded=shaded) for each in names]


def spread(columns: Sequence[Column], matrix: Floats) -> list[Filled]:
    return list(zip(columns, matrix.T, strict=True))


def by_indicator(model: Model, key: str, *filled: Filled) -> Table:
    short = symbols(model)
    key_to_symbols = [(column("symbol", "text")._replace(only="pages"), np.array(short, object))] if short[0] else []
    return simple(key, *key_to_symbols, *for_each_reader("indicator", model.names, titles(model)), *filled)


def row_columns(study: Study) -> list[Column]:
    label = Column("label", " ".join(study.data.label_names) or say("column.row"), "text")
    return [label, column("row", "count")._replace(only="machines"), *source_column(study)]


def source_column(study: Study) -> list[Column]:
    return [column("source", "text")] if len(study.data.inputs) > 1 else []


def row_names(study: Study, chunk: Chunk) -> list[Array]:
    return [chunk.labels, chunk.rows, *sources(study, chunk)]


def sources(study: Study, chunk: Chunk) -> list[Texts]:
    return [np.full(len(chunk), study.data.files[chunk.file], object)] if len(study.data.inputs) > 1 else []


def by_row(
    study: Study, key: str, columns: Sequence[Column], compute: Callable[[Rows], Sequence[Array] | Array]
) -> Table:
    """`compute` gives a chunk's columns. It runs only as the table is written."""

    def parts() -> Iterator[Part]:
        return ([*row_names(study, rows.chunk), *compute(rows)] for rows in study.rows())

    return replace(titled(key, [*row_columns(study), *columns], parts), length=study.size, of_rows=True)


def percent(share: float) -> str:
    return f"{share:.1%}"


def in_sentence(study: Study, label: str) -> str:
    """A row without a label of its own is `row 7`, not `7`."""
    return label if study.data.label_names else say("row-place", row=label)
