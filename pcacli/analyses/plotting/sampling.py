"""The rows that a figure draws, and those of them that it names."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from pcacli.analyses.common import naming
from pcacli.analyses.common.wording import phrase_builder
from pcacli.analyses.outliers import check_all_rows
from pcacli.arrays import Array, Floats, Indices
from pcacli.dataset.chunk import Chunk
from pcacli.dataset.reader import Dataset
from pcacli.i18n import Message
from pcacli.model.scored_rows import Rows
from pcacli.model.study import Study

MAX_POINTS = 5000
MAX_ALL_NAMED = 60  # rows with names of their own
MAX_ALL_NUMBERED = 30  # rows without
N_FURTHEST_NAMED = 8
_MAX_FLAGGED = 4000  # which leaves room for ordinary rows to compare them with
_N_OUTERMOST = 100  # rows that any sample keeps for certain
_FIRST_COMPONENTS = 3


class ShownRows(NamedTuple):
    """Some or all of a study's rows, in their order."""

    rows: Rows
    indices: Indices  # among all the study's

    def titles(self, study: Study) -> list[str]:
        return list(naming.row_titles(study, self.rows.chunk))


def legend_columns(study: Study) -> dict[str, str]:
    asked = {"colour": study.display.colour, "shape": study.display.shape}
    return {option: spec for option, spec in asked.items() if spec}


def data_with_legend_columns(study: Study) -> Dataset:
    """Return the data with the columns of --colour and --shape added."""
    key = Dataset, study.display.colour, study.display.shape
    if key not in study.cache:
        study.cache[key] = study.data.with_figure_columns(asked) if (asked := legend_columns(study)) else study.data
    dataset: Dataset = study.cache[key]
    return dataset


def all_rows(study: Study) -> Iterator[Rows]:
    return study.rows(data_with_legend_columns(study))


def sample(study: Study, flagged_first: bool = False, most: int = MAX_POINTS) -> ShownRows:
    """Return all the rows if they are few. Otherwise take the flagged or the outermost, and others at random."""
    is_sampled = study.n_rows > most
    key = ShownRows, study.display.colour, study.display.shape, (flagged_first, most) if is_sampled else None
    if key not in study.cache:
        indices = _choose_rows(study, flagged_first, most) if is_sampled else np.arange(study.n_rows)
        study.cache[key] = ShownRows(_gather_rows(study, indices), indices)
    shown: ShownRows = study.cache[key]
    return shown


def scored_sample(study: Study, flagged_first: bool = False, most: int = MAX_POINTS) -> ShownRows:
    """Return the sample without the new rows that gaps leave with no scores."""
    rows, indices = sample(study, flagged_first, most)
    return ShownRows(
        Rows(study.model, rows.chunk.take(rows.is_complete), rows.known[rows.is_complete]), indices[rows.is_complete]
    )


def _choose_rows(study: Study, flagged_first: bool, most: int) -> Indices:
    random = np.random.default_rng(study.model.options.seed)
    if flagged_first:
        flags = check_all_rows(study).flags
        special, by_excess = flags.indices, flags.indices[largest_indices(flags.excess, len(flags.indices))]
        kept = np.r_[by_excess[:_N_OUTERMOST], random.permutation(by_excess[_N_OUTERMOST:])][:_MAX_FLAGGED]
    else:
        special = kept = _outermost_rows(study)
    ordinary = study.n_rows - len(special)
    picks = random.choice(ordinary, min(ordinary, most - len(kept)), replace=False)
    # The n-th ordinary row comes after as many special ones as have at most n ordinary rows before them.
    before = np.searchsorted(special - np.arange(len(special)), picks, side="right")
    return np.sort(np.r_[kept, picks + before])


def _outermost_rows(study: Study) -> Indices:
    """Return the rows furthest from the centre along the first components, which a reader would miss."""
    coefficients = study.model.leading(min(study.model.n_plottable, _FIRST_COMPONENTS)).coefficients
    indices, squares = np.empty(0, np.intp), np.empty(0)
    for rows in study.rows():
        indices = np.r_[indices, np.arange(rows.span.start, rows.span.stop)]
        squares = np.r_[squares, np.sum(rows.project(coefficients) ** 2, axis=1)]
        kept = largest_indices(squares, _N_OUTERMOST)
        indices, squares = indices[kept], squares[kept]
    return np.sort(indices)


def _gather_rows(study: Study, indices: Indices) -> Rows:
    parts: list[Sequence[Array]] = []
    for rows in all_rows(study):
        wanted = np.isin(np.arange(rows.span.start, rows.span.stop), indices)
        chunk = rows.chunk.take(wanted)
        parts.append((chunk.rows, chunk.labels, rows.known[wanted], rows.is_complete[wanted], *chunk.side.values()))
    numbers, labels, known, whole, *side = (np.concatenate(pieces) for pieces in zip(*parts, strict=True))
    joined = Chunk(0, numbers, np.empty((len(numbers), 0)), dict(zip(chunk.side, side, strict=True)), lambda: [labels])
    return Rows(study.model, joined, known, 0, whole)


def sample_note(study: Study, flagged_first: bool = False, most: int = MAX_POINTS) -> Message:
    """Say which rows are drawn, if not all of them are."""
    if study.n_rows <= most:
        return ""
    say, (_, indices) = phrase_builder(study), sample(study, flagged_first, most)
    if flagged_first:
        if flagged := len(check_all_rows(study).flags.indices):
            key = "drawn.all-flagged" if flagged <= _MAX_FLAGGED else "drawn.some-flagged"
            kept = min(flagged, _MAX_FLAGGED)
            return say(key, kept=kept, flagged=flagged, shown=len(indices) - kept, others=study.n_rows - flagged)
        return say("drawn.sample", shown=len(indices), total=study.n_rows)
    return say("drawn.outer-sample", outer=_N_OUTERMOST, shown=len(indices) - _N_OUTERMOST, total=study.n_rows)


def count_labels(study: Study, marks: int, usual: int) -> int:
    """Count the marks that get a name under --labels."""
    asked = study.display.labels
    return min(marks, {"": usual, "all": marks, "none": 0}[asked] if not asked.isdecimal() else int(asked))


def count_named_rows(study: Study) -> int:
    """Name all the rows while they are few. Of many, name a few that stand out, if they have names."""
    if naming.has_named_rows(study):
        usual = study.n_rows if study.n_rows <= MAX_ALL_NAMED else N_FURTHEST_NAMED
    else:
        usual = study.n_rows if study.n_rows <= MAX_ALL_NUMBERED else 0
    return count_labels(study, study.n_rows, usual)


def largest_indices(distances: Floats, count: int) -> Indices:
    return np.argsort(-distances, kind="stable")[:count]


def named_among(members: Indices, named: Indices) -> list[int]:
    """Return where the named rows stand among the members, which are in rising order."""
    return list(np.searchsorted(members, named[np.isin(named, members)]).tolist())
