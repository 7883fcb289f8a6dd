"""The rows that a figure draws, and those of them that it names."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from pcacli.analyses.common import naming
from pcacli.analyses.common.wording import phrase_builder
from pcacli.analyses.outliers import watch
from pcacli.arrays import Array, Floats, Indices
from pcacli.dataset.chunk import Chunk
from pcacli.dataset.reader import Dataset
from pcacli.i18n import Message
from pcacli.model.rows import Rows
from pcacli.model.study import Study

MOST_POINTS = 5000
MOST_ALL_NAMED = 60  # rows with names of their own
MOST_ALL_NUMBERED = 30  # rows without
FURTHEST_NAMED = 8
_MOST_FLAGGED = 4000  # which leaves room for ordinary rows to compare them with
_OUTERMOST = 100  # rows that any sample keeps for certain
_FIRST_COMPONENTS = 3


class ShownRows(NamedTuple):
    """Some or all of a study's rows, in their order."""

    rows: Rows
    places: Indices  # among all the study's

    def titles(self, study: Study) -> list[str]:
        found: list[str] = naming.row_titles(study, self.rows.chunk).tolist()
        return found


def columns_asked(study: Study) -> dict[str, str]:
    asked = {"colour": study.display.colour, "shape": study.display.shape}
    return {option: spec for option, spec in asked.items() if spec}


def with_columns(study: Study) -> Dataset:
    """The data, with the columns of --colour and --shape beside it."""
    key = "beside", study.display.colour, study.display.shape
    if key not in study.remembered:
        study.remembered[key] = study.data.beside(asked) if (asked := columns_asked(study)) else study.data
    found: Dataset = study.remembered[key]
    return found


def all_rows(study: Study) -> Iterator[Rows]:
    return study.rows(with_columns(study))


def sample(study: Study, flagged_first: bool = False, most: int = MOST_POINTS) -> ShownRows:
    """All of the rows; or the flagged or the outermost, and others at random to make up the number."""
    is_thinned = study.size > most
    key = ShownRows, study.display.colour, study.display.shape, (flagged_first, most) if is_thinned else None
    if key not in study.remembered:
        places = _drawn(study, flagged_first, most) if is_thinned else np.arange(study.size)
        study.remembered[key] = ShownRows(_gathered(study, places), places)
    found: ShownRows = study.remembered[key]
    return found


def scored(study: Study, flagged_first: bool = False, most: int = MOST_POINTS) -> ShownRows:
    """Less the new rows that gaps leave without scores."""
    rows, places = sample(study, flagged_first, most)
    return ShownRows(Rows(study.model, rows.chunk.take(rows.whole), rows.known[rows.whole]), places[rows.whole])


def _drawn(study: Study, flagged_first: bool, most: int) -> Indices:
    random = np.random.default_rng(study.model.options.seed)
    if flagged_first:
        flags = watch(study).flags
        special, by_excess = flags.places, flags.places[furthest(flags.excess, len(flags.places))]
        kept = np.r_[by_excess[:_OUTERMOST], random.permutation(by_excess[_OUTERMOST:])][:_MOST_FLAGGED]
    else:
        special = kept = _outermost(study)
    ordinary = study.size - len(special)
    picks = random.choice(ordinary, min(ordinary, most - len(kept)), replace=False)
    # The n-th ordinary row comes after as many special ones as have at most n ordinary rows before them.
    before = np.searchsorted(special - np.arange(len(special)), picks, side="right")
    return np.sort(np.r_[kept, picks + before])


def _outermost(study: Study) -> Indices:
    """The rows furthest from the centre along the first components, which a reader would miss."""
    coefficients = study.model.leading(min(study.model.drawable, _FIRST_COMPONENTS)).coefficients
    places, squares = np.empty(0, np.intp), np.empty(0)
    for rows in study.rows():
        places = np.r_[places, np.arange(rows.span.start, rows.span.stop)]
        squares = np.r_[squares, np.sum(rows.along(coefficients) ** 2, axis=1)]
        kept = furthest(squares, _OUTERMOST)
        places, squares = places[kept], squares[kept]
    return np.sort(places)


def _gathered(study: Study, places: Indices) -> Rows:
    parts: list[Sequence[Array]] = []
    for rows in all_rows(study):
        wanted = np.isin(np.arange(rows.span.start, rows.span.stop), places)
        chunk = rows.chunk.take(wanted)
        parts.append((chunk.rows, chunk.labels, rows.known[wanted], rows.whole[wanted], *chunk.side.values()))
    numbers, labels, known, whole, *side = (np.concatenate(each) for each in zip(*parts, strict=True))
    joined = Chunk(0, numbers, np.empty((len(numbers), 0)), dict(zip(chunk.side, side, strict=True)), lambda: [labels])
    return Rows(study.model, joined, known, 0, whole)


def thinning(study: Study, flagged_first: bool = False, most: int = MOST_POINTS) -> Message:
    """What a caption must say of the sample."""
    if study.size <= most:
        return ""
    say, (_, places) = phrase_builder(study), sample(study, flagged_first, most)
    if flagged_first:
        if flagged := len(watch(study).flags.places):
            key = "drawn.all-flagged" if flagged <= _MOST_FLAGGED else "drawn.some-flagged"
            kept = min(flagged, _MOST_FLAGGED)
            return say(key, kept=kept, flagged=flagged, shown=len(places) - kept, others=study.size - flagged)
        return say("drawn.sample", shown=len(places), total=study.size)
    return say("drawn.outer-sample", outer=_OUTERMOST, shown=len(places) - _OUTERMOST, total=study.size)


def labels_asked(study: Study, marks: int, usual: int) -> int:
    """How many of the marks --labels names."""
    asked = study.display.labels
    return min(marks, {"": usual, "all": marks, "none": 0}[asked] if not asked.isdecimal() else int(asked))


def how_many_named(study: Study) -> int:
    """Of a map's rows: all while they are few, and else a few that stand out, if they have names."""
    if naming.has_named_rows(study):
        usual = study.size if study.size <= MOST_ALL_NAMED else FURTHEST_NAMED
    else:
        usual = study.size if study.size <= MOST_ALL_NUMBERED else 0
    return labels_asked(study, study.size, usual)


def furthest(distances: Floats, count: int) -> Indices:
    return np.argsort(-distances, kind="stable")[:count]


def named_among(members: Indices, named: Indices) -> list[int]:
    """Those of the named rows that are members, as places among the members, which rise."""
    places: list[int] = np.searchsorted(members, named[np.isin(named, members)]).tolist()
    return places
