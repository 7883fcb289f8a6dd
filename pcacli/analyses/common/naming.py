"""What people call the indicators, the components and the rows."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pcacli.arrays import Texts
from pcacli.blocks.numbers import display_width
from pcacli.dataset.chunk import Chunk
from pcacli.detect.schema import Kind
from pcacli.errors import UsageError
from pcacli.i18n import Message, phrase, translate
from pcacli.model.study import Study, cached
from pcacli.options.values import items

YEAR = "((?:1[89]|20)[0-9]{2})年?"
_MOST_SHORTENED = 200  # indicators; no one reads more names than that
_LONG_WORDING = 32  # cells, past which a sentence uses an item's short name
_SHORTEST_STEM = 8  # cells
_BRACKETED_END = r"\s*[(（\[]([^()（）\[\]]*)[)）\]]$"
_BRACKETED_UNITS = r"(?:\s*[(（\[][^()（）\[\]]*[)）\]])+$"
_UNIT_AFTER_CHINESE = r"(?<=[一-鿿])/?[a-z%]{1,4}$"  # slow to compile, so not before it is needed


class _Inputs(NamedTuple):
    """The names of the sheet's indicators."""

    stem: str  # what they all share
    whole: Sequence[str]  # less the stem
    brief: Sequence[str]  # less their units too
    worded: bool  # whether they are long wordings, for which the short names stand
    by_place: bool = False  # whether the short names are Q1, Q2 … in the sheet's order, and nowhere in the sheet


@cached
def _inputs(study: Study) -> _Inputs:
    names, wordings = study.model.preparation.inputs, study.model.schema.wordings
    if len(names) > _MOST_SHORTENED or not names:
        return _Inputs("", names, names, False)
    if study.is_a(Kind.QUESTIONNAIRE) and not wordings and (questions := _as_questions(names)):
        return questions
    whole = [wordings.get(name) or name for name in names]
    stem, whole = _without_stem(whole if len(set(whole)) == len(whole) else list(names))
    if wordings and max(map(display_width, whole)) > _LONG_WORDING:
        return _Inputs(stem, whole, names, True)
    brief = list(map(_without_unit, whole))
    return _Inputs(stem, whole, brief if _tell_apart(brief) else whole, False)


def _as_questions(names: Sequence[str]) -> _Inputs | None:
    """`9、平台功能容易找到` is Q9 in a sentence. Whole questions with no numbers get them by their places."""
    numbered = [found for name in names if (found := re.fullmatch(r"(\d+)[、．.] ?(\D.*)", name))]
    if len({found[1] for found in numbered}) == len(names):
        return _Inputs("", [found[2] for found in numbered], [f"Q{found[1]}" for found in numbered], True)
    stem, whole = _without_stem(list(names))
    if max(map(display_width, whole)) > _LONG_WORDING:
        return _Inputs(stem, whole, [f"Q{number}" for number in range(1, len(names) + 1)], True, by_place=True)
    return None


def _without_unit(name: str) -> str:
    return re.sub(_BRACKETED_UNITS if name.isascii() else f"{_BRACKETED_UNITS}|{_UNIT_AFTER_CHINESE}", "", name)


def _tell_apart(names: Sequence[str]) -> bool:
    return len(set(names)) == len(names) and all(any(map(str.isalpha, name)) for name in names)


def common_start(names: Sequence[str]) -> str:
    first, last = min(names), max(names)
    return next((first[:place] for place, char in enumerate(first) if char != last[place]), first)


def _without_stem(names: list[str]) -> tuple[str, list[str]]:
    """`Spending: food (yuan)` and `Spending: rent (yuan)` are `food` and `rent`, under `Spending, yuan`."""
    stems = []
    start = re.match(r".*[\s_:：—-]", common_start(names))
    if (
        start
        and display_width(start[0]) >= _SHORTEST_STEM
        and _tell_apart(rest := [name[start.end() :] for name in names])
    ):
        stems, names = [start[0].strip(" _:：—-")], rest
    end = re.search(_BRACKETED_END, names[0])
    if (
        end
        and all(name.endswith(end[0]) for name in names)
        and _tell_apart(rest := [name[: -len(end[0])] for name in names])
    ):
        stems, names = [*stems, end[1]], rest
    return ", ".join(stems), names


def _prepared(study: Study, names: Sequence[str]) -> list[Message]:
    preparation = study.model.preparation
    if not preparation.steps:
        return list(names)
    return [each.name if each.source is None else each.title(names[each.source]) for each in preparation.indicators]


def titles(study: Study) -> list[Message]:
    """The indicators in a table: by their wording, with their units and what was done to them."""
    return _prepared(study, _inputs(study).whole)


@cached
def _share_a_logarithm(study: Study) -> bool:
    preparation = study.model.preparation
    marks = {each.marks for each in preparation.indicators} if preparation.steps else set()
    return marks in ({("prepared.log",)}, {("prepared.log1p",)})


def mentions(study: Study) -> list[Message]:
    """The indicators in a sentence or a figure, where shorter names serve. A logarithm of them all goes unsaid."""
    if _share_a_logarithm(study):
        return list(unprepared(study, brief=True))
    return _prepared(study, _inputs(study).brief)


def input_mentions(study: Study) -> Sequence[str]:
    """The sheet's own indicators, before any step."""
    return _inputs(study).brief


def unprepared(study: Study, brief: bool = False) -> list[str]:
    """The indicators where their values are the sheet's own."""
    names = _inputs(study).brief if brief else _inputs(study).whole
    return [each.name if each.source is None else names[each.source] for each in study.model.preparation.indicators]


def stem(study: Study) -> str:
    """What all the indicators' names share, which `titles` leaves out."""
    return _inputs(study).stem


def is_worded(study: Study) -> bool:
    """Whether `titles` are long wordings and `mentions` their short names, so that the two need a key."""
    return _inputs(study).worded


def are_numbered_by_place(study: Study) -> bool:
    return _inputs(study).by_place


@cached
def has_own_symbols(study: Study) -> bool:
    """Whether the indicators are called x1, x2 and so on already."""
    numbers = [name[1:] for name in study.model.names if re.fullmatch("[Xx][1-9][0-9]*", name)]
    return len(set(numbers)) == study.model.width


def symbols(study: Study) -> list[Message]:
    """X₁, X₂ …"""
    own = has_own_symbols(study)
    return [phrase("symbol.indicator", number=name[1:] if own else n) for n, name in enumerate(study.model.names, 1)]


def column_title(study: Study, side: str) -> str:
    """Of a column such as the target or the group."""
    name = (study.dataset.side_names if study.dataset and study.has(side) else study.model.schema.side)[side][0]
    wording = study.model.schema.wordings.get(name) or name
    return wording if display_width(wording) <= _LONG_WORDING else name


# Components. A place counts from 0, and means a rotated component if the model has one there, unless it is `plain`.


def given_names(study: Study) -> list[str]:
    """Those of --names."""
    names = items(study.display.names) if study.display.names else []
    if len(names) > study.model.kept:
        raise UsageError("too-many-names", count=len(names), kept=study.model.kept)
    return names


def given_name(study: Study, place: int, plain: bool = False) -> str:
    names = given_names(study)
    return names[place] if place < len(names) and not (plain and study.model.is_rotated) else ""


def component_symbol(study: Study, place: int, plain: bool = False) -> Message:
    """PC1 in English and F₁ in Chinese."""
    if not study.model.is_rotated:
        return phrase("symbol.component", number=place + 1)
    return phrase("symbol.unrotated" if plain or place >= study.model.kept else "symbol.rotated", number=place + 1)


def component_title(study: Study, place: int, plain: bool = False) -> Message:
    """Its symbol, with the user's name for it: a heading, or an axis."""
    symbol, name = component_symbol(study, place, plain), given_name(study, place, plain)
    return phrase("named-component", symbol=symbol, name=name) if name else symbol


def component_mention(study: Study, place: int) -> Message:
    """`the first component`, with the user's name for it."""
    words, name = phrase("nth-component", number=place + 1), given_name(study, place)
    return phrase("cited", name=words, value=name) if name else words


# Rows


def _by_period(study: Study) -> bool:
    return study.is_a(Kind.PANEL) and study.has("time")


def needs_more_than_labels(study: Study) -> bool:
    return bool(study.data.label_names) and (_by_period(study) or study.data.labels_repeat)


def row_titles(study: Study, chunk: Chunk) -> Texts:
    """Each row in a table or a figure, in the language in force: 重庆 2019, or Gentoo (row 7)."""
    if not needs_more_than_labels(study):
        return chunk.labels
    if _by_period(study):
        return np.asarray(chunk.labels + " " + chunk.side["time"])
    before, _, after = translate("label-and-row", label="", row="\0").partition("\0")
    return np.asarray(chunk.labels + before + chunk.rows.astype(str).astype(object) + after)


def period_mention(text: str) -> Message:
    found = re.fullmatch(YEAR, text)
    return phrase("year", year=found[1]) if found else text


def row_mention(study: Study, chunk: Chunk, row: int) -> Message:
    """One row in a sentence."""
    one = chunk.take(np.arange(len(chunk)) == row)
    label, number, names = one.labels[0], int(one.rows[0]), study.data.label_names
    if not names or not label:
        return phrase("row-number", row=number)
    if _by_period(study):
        return phrase("unit-and-period", unit=label, period=period_mention(one.side["time"][0]))
    if study.data.labels_repeat:
        return phrase("label-and-row", label=label, row=number)
    if names == study.data.side_names.get("time"):
        return period_mention(label)
    if not label.isdecimal():
        return phrase("label-with-a-number", label=label) if label[0].isdecimal() else str(label)
    if has_named_rows(study):  # among names that say what they are
        return phrase("bare-number", label=label)
    return phrase("numbered-label", name=names[0], label=label)


@cached
def has_named_rows(study: Study) -> bool:
    """Whether rows have names of their own that a reader would look for, and are not just numbered."""
    if not study.dataset or not study.data.label_names:
        return False
    if _by_period(study) or study.is_a(Kind.SERIES):
        return True
    return not study.data.labels_repeat and not "".join(next(study.rows()).chunk.labels.tolist()).isdecimal()
