"""What people call the indicators, the components, the groups and the rows."""

import os.path
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pcacli.arrays import Texts
from pcacli.dataset.chunk import Chunk
from pcacli.detect.periods import are_years
from pcacli.detect.schema import Kind
from pcacli.detect.short_names import STEM_SEPARATOR, is_long, split_question, without_unit
from pcacli.errors import UsageError
from pcacli.i18n import Listing, Message, phrase, translate
from pcacli.i18n.wrapping import display_width
from pcacli.model.study import Study, cached
from pcacli.options.values import items

MAX_SHORTENED_NAMES = 200  # nobody reads more names than that
MIN_STEM_WIDTH = 8
_BRACKETED_END = r"\s*[(（\[]([^()（）\[\]]*)[)）\]]$"
_GROUPING_COLUMNS = ("group", "class", "rank_within")


# Indicators


class InputNames(NamedTuple):
    """The names of the sheet's indicators, before any step of preparation."""

    stem: str  # what they all share
    full: Sequence[str]  # for tables; they lack the stem
    short: Sequence[str]  # for sentences and figures
    are_wordings: bool = False  # the full names are questions, and the short names stand for them


@cached
def _sheet_names(study: Study) -> InputNames:
    schema, names = study.model.schema, study.model.preparation.inputs
    if len(names) > MAX_SHORTENED_NAMES or not names:
        return InputNames("", names, names)
    if schema.short_names:
        short = [schema.short_names.get(name, name) for name in names]
        stem, full = _remove_stem([split_question(*pair)[1] for pair in zip(names, short, strict=True)])
        return InputNames(stem, full, short, are_wordings=True)
    full = [schema.wordings.get(name) or name for name in names]
    stem, full = _remove_stem(full if len(set(full)) == len(full) else list(names))
    if schema.wordings and any(map(is_long, full)):
        return InputNames(stem, full, names, are_wordings=True)
    short = [without_unit(name) for name in full]
    return InputNames(stem, full, short if _are_distinct_words(short) else full)


def _are_distinct_words(names: Sequence[str]) -> bool:
    return len(set(names)) == len(names) and all(any(map(str.isalpha, name)) for name in names)


def _remove_stem(names: list[str]) -> tuple[str, list[str]]:
    """Turn `Spending: food (yuan)` and `Spending: rent (yuan)` into `Spending, yuan`, with `food` and `rent`."""
    stems = []
    start = re.match(f".*{STEM_SEPARATOR}", os.path.commonprefix(names))  # noqa: RUF071
    if start and display_width(start[0]) >= MIN_STEM_WIDTH:
        rest = [name.removeprefix(start[0]) for name in names]
        if _are_distinct_words(rest):
            stems, names = [start[0].strip(" _:：—-")], rest
    end = re.search(_BRACKETED_END, names[0])
    if end and all(name.endswith(end[0]) for name in names):
        rest = [name.removesuffix(end[0]) for name in names]
        if _are_distinct_words(rest):
            stems, names = [*stems, end[1]], rest
    return ", ".join(stems), names


def _input_names(study: Study) -> InputNames:
    """Return the sheet's names, with those of --rename in their place."""
    names, renames = _sheet_names(study), study.display.new_names
    if not renames:
        return names
    full, short = list(names.full), list(names.short)
    for index, name in enumerate(study.model.preparation.inputs):
        if new_name := renames.get(name) or renames.get(short[index]):
            full[index] = short[index] = new_name
    return names._replace(full=full, short=short)


def _with_steps(study: Study, names: Sequence[str]) -> list[Message]:
    preparation = study.model.preparation
    if not preparation.steps:
        return list(names)
    return [
        indicator.name if indicator.source is None else indicator.title(names[indicator.source])
        for indicator in preparation.indicators
    ]


def titles(study: Study) -> list[Message]:
    """Name the indicators for a table: by their wording, with their units and what was done to them."""
    return _with_steps(study, _input_names(study).full)


def mentions(study: Study) -> list[Message]:
    """Name the indicators for a sentence or a figure. What was done to all of them alike is left to the method."""
    if _were_prepared_alike(study):
        return list(unprepared(study, brief=True))
    return _with_steps(study, _input_names(study).short)


@cached
def _were_prepared_alike(study: Study) -> bool:
    """A change of sign is never left unsaid, because it turns the meaning of "high" round."""
    preparation = study.model.preparation
    if not preparation.steps:
        return False
    marks = {indicator.marks for indicator in preparation.indicators}
    unsaid = ["prepared.log", "prepared.log1p"]
    if study.is_a(Kind.CURVES):  # There a name stands for a place along the curve.
        unsaid += ["prepared.sum", "prepared.snv", "prepared.clr"]
    return any(marks == {(mark,)} for mark in unsaid)


def is_negated(study: Study, index: int) -> bool:
    """Tell whether less is better for this indicator, so that a high prepared value is a low one in the sheet."""
    indicator = study.model.preparation.indicators[index]
    return indicator.turned and not indicator.is_distance


def unnegated_mentions(study: Study) -> list[Message]:
    """Name the indicators for a sentence that calls their values high or low as the sheet has them."""
    names, plain_names = mentions(study), unprepared(study, brief=True)
    for index, indicator in enumerate(study.model.preparation.indicators):
        if is_negated(study, index):
            marks = tuple(mark for mark in indicator.marks if mark != "prepared.negative")
            names[index] = indicator._replace(marks=marks).title(plain_names[index])
    return names


def input_titles(study: Study) -> Sequence[str]:
    """Name the sheet's own indicators in full."""
    return _input_names(study).full


def input_mentions(study: Study) -> Sequence[str]:
    """Name the sheet's own indicators, of which --top may have left some out."""
    return _input_names(study).short


def unprepared(study: Study, brief: bool = False) -> list[str]:
    """Name the indicators where their values are the sheet's own."""
    names = _input_names(study).short if brief else _input_names(study).full
    return [
        indicator.name if indicator.source is None else names[indicator.source]
        for indicator in study.model.preparation.indicators
    ]


def stem(study: Study) -> str:
    """Return what all the indicators' names share, which `titles` leaves out."""
    return _sheet_names(study).stem


def is_worded(study: Study) -> bool:
    """Tell whether `titles` are questions and `mentions` their short names, so that a table must give both."""
    return _sheet_names(study).are_wordings


@cached
def has_own_symbols(study: Study) -> bool:
    """Tell whether the indicators are called x1, x2 and so on already."""
    numbers = [name[1:] for name in study.model.names if re.fullmatch("[Xx][1-9][0-9]*", name)]
    return len(set(numbers)) == study.model.n_features


def symbol_numbers(study: Study) -> list[int]:
    if has_own_symbols(study):
        return [int(name[1:]) for name in study.model.names]
    return list(range(1, study.model.n_features + 1))


def symbols(study: Study) -> list[Message]:
    """Return X₁, X₂ and so on."""
    return [phrase("symbol.indicator", number=number) for number in symbol_numbers(study)]


def find_indicators(study: Study, spec: str, option: str) -> list[int]:
    """Return the indices, among the model's indicators, of the columns that an option names."""
    inputs = (
        study.data.indicator_indices([spec], option) if study.dataset else _find_inputs_by_name(study, spec, option)
    )
    indices = {source: index for index, source in enumerate(study.model.preparation.sources)}
    if not indices.keys() & inputs:
        raise UsageError("no-such-indicator", option=option, name=spec, names=Listing(study.model.names))
    return [indices[source] for source in dict.fromkeys(inputs) if source in indices]


def _find_inputs_by_name(study: Study, spec: str, option: str) -> list[int]:
    """A model has no sheet, so it knows names and ranges of names, but no column numbers."""
    inputs = study.model.preparation.inputs
    known = {name: index for names in (_sheet_names(study).short, inputs) for index, name in enumerate(names)}
    indices: list[int] = []
    for item in [spec] if spec in known else items(spec):
        first, _, last = item.partition(":")
        if item in known:
            indices.append(known[item])
        elif first in known and last in known:
            indices += range(known[first], known[last] + 1)
        else:
            raise UsageError("no-such-indicator", option=option, name=item, names=Listing(inputs))
    return indices


# Other columns and their groups


def _side_names(study: Study) -> dict[str, tuple[str, ...]]:
    return {**study.model.schema.side, **(study.data.side_names if study.dataset else {})}


def title_of(study: Study, name: str) -> str:
    """Name a column that is no indicator, given its name in the sheet."""
    if name in study.display.new_names:
        return study.display.new_names[name]
    wording = study.model.schema.wordings.get(name) or name
    return name if is_long(wording) else wording


def column_title(study: Study, side: str) -> str:
    """Name the column that serves an option, such as `target` or `group`."""
    return title_of(study, _side_names(study)[side][0])


def group_title(study: Study, side: str, value: str) -> str:
    """Name one group. A bare number gets its column's name, since "1 scores above 2" cannot be read."""
    if new_name := study.display.new_names.get(f"{_side_names(study)[side][0]}:{value}"):
        return new_name
    if re.fullmatch(r"-?\d+(\.\d+)?", value):
        return f"{column_title(study, side)} {value}"
    return value


def composite_title(study: Study) -> Message:
    """Name the composite for a heading or an axis."""
    topic = study.display.topic
    return (
        phrase("composite.title-of-topic", topic=topic[0].upper() + topic[1:]) if topic else phrase("composite.title")
    )


def check_names(study: Study) -> None:
    """Refuse names that the user gave to something that is not there, since a slip would otherwise pass unseen."""
    given_names(study)
    if not study.display.new_names:
        return
    sides = _side_names(study)
    known = [
        *study.model.preparation.inputs,
        *study.model.schema.labels,
        *(name for names in sides.values() for name in names),
    ]
    for side in filter(study.has, _GROUPING_COLUMNS):
        values = {value for chunk in study.data.chunks() for value in chunk.side[side].tolist() if value}
        known += [f"{sides[side][0]}:{value}" for value in sorted(values)]
    for name in study.display.new_names:
        # New rows need not hold every group of the fit.
        is_absent_group = not study.has_fitted_rows and name.rpartition(":")[0] in known
        if name not in known and name not in _sheet_names(study).short and not is_absent_group:
            raise UsageError("nothing-to-rename", name=name, names=Listing(known, 40))


# Components. An index counts from 0, and means a rotated component if the model has one there, unless it is `plain`.


def given_names(study: Study) -> list[str]:
    """Return the names of --names."""
    names = items(study.display.names) if study.display.names else []
    if len(names) > study.model.n_components:
        raise UsageError("too-many-names", count=len(names), kept=study.model.n_components)
    return names


def given_name(study: Study, index: int, plain: bool = False) -> str:
    names = given_names(study)
    if index >= len(names) or (plain and study.model.is_rotated):
        return ""
    return names[index]


def component_symbol(study: Study, index: int, plain: bool = False) -> Message:
    """Return PC1 in English and F₁ in Chinese."""
    if not study.model.is_rotated:
        return phrase("symbol.component", number=index + 1)
    return phrase(
        "symbol.unrotated" if plain or index >= study.model.n_components else "symbol.rotated", number=index + 1
    )


def component_title(study: Study, index: int, plain: bool = False) -> Message:
    """Name a component for a heading or an axis: its symbol, with the user's name for it."""
    symbol, name = component_symbol(study, index, plain), given_name(study, index, plain)
    return phrase("named-component", symbol=symbol, name=name) if name else symbol


def component_mention(study: Study, index: int) -> Message:
    """Return `the first component`, with the user's name for it."""
    ordinal, name = phrase("nth-component", number=index + 1), given_name(study, index)
    return phrase("cited", name=ordinal, value=name) if name else ordinal


# Rows


def _are_named_by_period(study: Study) -> bool:
    return study.is_a(Kind.PANEL) and study.has("time")


@cached
def row_offset(study: Study) -> int:
    """Return how many of the sheet's rows stand above the data, so that unnamed rows can be numbered from 1."""
    if study.data.label_names or len(study.data.inputs) > 1:
        return 0
    return next((int(chunk.rows[0]) - 1 for chunk in study.data.chunks() if len(chunk)), 0)


def row_titles(study: Study, chunk: Chunk) -> Texts:
    """Name each row for a table or a figure, in the language in force: 7, 重庆 2019, or Gentoo (row 7)."""
    if not study.data.label_names:
        return (chunk.rows - row_offset(study)).astype(str).astype(object)
    if _are_named_by_period(study):
        return np.asarray(chunk.labels + " " + chunk.side["time"])
    if not study.data.labels_repeat:
        return chunk.labels
    before, _, after = translate("label-and-row", label="", row="\0").partition("\0")
    return np.asarray(chunk.labels + before + chunk.rows.astype(str).astype(object) + after)


def is_year(period: str) -> bool:
    digits = period.removesuffix("年")
    return len(digits) == 4 and digits.isdecimal() and bool(are_years(int(digits)))


def period_mention(period: str) -> Message:
    return phrase("year", year=period.removesuffix("年")) if is_year(period) else period


def row_mention(study: Study, chunk: Chunk, index: int) -> Message:
    """Name one row for a sentence. "Row 7" always means the sheet's row 7."""
    row = chunk.take(np.arange(len(chunk)) == index)
    label, number, label_names = row.labels[0], int(row.rows[0]), study.data.label_names
    if row_offset(study):
        return phrase("bare-number", label=number - row_offset(study))
    if not label_names or not label:
        return phrase("row-number", row=number)
    if _are_named_by_period(study):
        return phrase("unit-and-period", unit=label, period=period_mention(row.side["time"][0]))
    if study.data.labels_repeat:
        return phrase("label-and-row", label=label, row=number)
    if label_names == study.data.side_names.get("time"):
        return period_mention(label)
    if not label.isdecimal():
        return phrase("label-with-a-number", label=label) if label[0].isdecimal() else str(label)
    if has_named_rows(study) or not study.data.labels_have_heading:
        return phrase("bare-number", label=label)
    return phrase("numbered-label", name=title_of(study, label_names[0]), label=label)


@cached
def has_named_rows(study: Study) -> bool:
    """Tell whether rows have names that a reader would look for, and are not just numbered."""
    if not study.dataset or not study.data.label_names:
        return False
    if _are_named_by_period(study) or study.is_a(Kind.SERIES):
        return True
    return not study.data.labels_repeat and not "".join(next(study.rows()).chunk.labels.tolist()).isdecimal()
