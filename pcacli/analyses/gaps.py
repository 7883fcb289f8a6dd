"""The rows that gaps cost, and why."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from pcacli.analyses.helpers import naming
from pcacli.analyses.helpers.registry import FITTED, table
from pcacli.analyses.helpers.tabulating import column, objects, of_chunks
from pcacli.analyses.helpers.voice import some, teller
from pcacli.arrays import Array, Indices, Mask
from pcacli.blocks import Table
from pcacli.dataset.chunk import Chunk
from pcacli.detect.schema import Kind
from pcacli.errors import Notice, notice
from pcacli.i18n import Listing, Message, phrase
from pcacli.model.measuring import gappy_columns
from pcacli.model.steps.step import Sample
from pcacli.model.study import Study, cached

_MOST_NAMED = 6
_MOSTLY = 0.5


class Lost(NamedTuple):
    """Periods or units of a panel that have no row left."""

    names: list[str]
    rows: int
    causes: Indices  # the sheet's indicators that they lack most


def _judged(study: Study) -> Iterator[tuple[Chunk, Mask, Mask]]:
    """Each chunk, its lost rows, and those rows' gaps."""
    steps = study.model.preparation.steps
    # Interpolation fills what it can first, so the gaps that it leaves are the ones to blame.
    first = steps[:1] if study.model.options.missing == "interpolate" else ()
    for part, whole in Sample.of(study.data, steps).judged():
        lost = part.chunk.take(~whole)
        values = first[0].apply(lost.values.copy(), lost, study.data) if first else lost.values
        yield part.chunk, ~whole, np.isnan(values)


@table("dropped", FITTED)
def dropped(study: Study) -> Table:
    names, side = objects(study.data.names), study.data.side_names
    otherwise = [*side.get("categorical", ()), *side.get("weights", ())]

    def computed() -> Iterator[tuple[Chunk, list[Array]]]:
        for chunk, lost, gaps in _judged(study):
            patterns, which = np.unique(gaps, axis=0, return_inverse=True)
            causes = objects([", ".join(names[each] if each.any() else otherwise) for each in patterns])
            yield chunk.take(lost), [causes[which.ravel()]]

    return of_chunks(study, "dropped", [column("gaps", "text")], computed, length=study.losses.count)


@cached
def wholly_lost(study: Study) -> dict[str, Lost]:
    """Of a panel: under `periods` and `units`, those that are lost altogether."""
    by_unit = study.is_a(Kind.PANEL) or (study.model.options.missing == "interpolate" and study.data.labels_repeat)
    if not (study.fitted and study.losses.count and by_unit and study.has("time")):
        return {}
    found = {"periods": _lost(study, by_period=True), "units": _lost(study, by_period=False)}
    return {key: lost for key, lost in found.items() if lost.names}


def _lost(study: Study, by_period: bool) -> Lost:
    surviving, counts, gaps_of = set[str](), Counter[str](), dict[str, Array]()
    for chunk, lost, gaps in _judged(study):
        keys = chunk.side["time"] if by_period else chunk.labels
        surviving.update(keys[~lost].tolist())
        for key, row in zip(keys[lost].tolist(), gaps, strict=True):
            if key not in surviving:
                counts[key] += 1
                gaps_of[key] = gaps_of.get(key, 0) + row.astype(int)
    names = [name for name in counts if name not in surviving]
    causes = {place for name in names for place in np.flatnonzero(gaps_of[name] == gaps_of[name].max(initial=1))}
    return Lost(names, sum(counts[name] for name in names), np.array(sorted(causes), np.intp))


def whole_losses(study: Study) -> Iterator[Message]:
    """Clauses such as `all of 2020 and 2021, for lack of population`."""
    for key, lost in wholly_lost(study).items():
        names = Listing([naming.period_mention(name) for name in lost.names], _MOST_NAMED)
        if len(lost.causes):
            yield phrase(f"lost.{key}", names=names, causes=some(naming.input_mentions(study), lost.causes, 3))


def _first_named(study: Study, marked: Iterable[tuple[Chunk, Mask]]) -> Listing:
    """The first of the marked rows, and how many there are."""
    found, total = list[Message](), 0
    for chunk, mask in marked:
        found += [naming.row_mention(study, chunk, row) for row in np.flatnonzero(mask)[: _MOST_NAMED - len(found)]]
        total += int(mask.sum())
    return Listing(found, _MOST_NAMED, total)


def row_names(study: Study) -> Listing:
    """The lost rows that are not in a lost period or unit."""

    def lost_singly() -> Iterator[tuple[Chunk, Mask]]:
        gone = wholly_lost(study)
        for chunk, lost, _ in _judged(study):
            for key, each in gone.items():
                lost &= ~np.isin(chunk.side["time"] if key == "periods" else chunk.labels, each.names)
            yield chunk, lost

    return _first_named(study, lost_singly())


def notices(study: Study) -> Iterator[Notice]:
    dataset, losses, missing = study.data, study.losses, study.model.options.missing
    if study.new:
        if losses.unseen:
            yield notice("unseen-levels", levels=Listing(list(losses.unseen), _MOST_NAMED))
        if losses.count:
            yield notice("rows-unscored", count=losses.count, rows=losses.places(dataset))
        return
    if losses.count:
        causes = list(whole_losses(study))
        if causes and (others := row_names(study)).total:
            causes.append(teller(study)("lost.others", names=others))
        rows = Listing(causes, joiner="semicolon") if causes else losses.places(dataset)
        yield notice(
            "rows-dropped" if missing == "drop" else "rows-unfilled", count=losses.count, rows=rows, why=why_lost(study)
        )
    if cells := filled_cells(study):
        columns = Listing(gappy_columns(dataset), _MOST_NAMED)
        yield notice("gaps-filled", count=cells, columns=columns, how=phrase(f"fill.{missing}"))


def why_lost(study: Study) -> Message:
    return phrase("lost.gaps-or-weight" if study.model.options.weights else "lost.gaps")


@cached
def filled_cells(study: Study) -> int:
    """In the rows that the fit used."""
    model = study.model
    if model.options.missing == "drop" or not model.description:
        return 0
    if not (study.fitted and study.losses.count):
        return int(model.description.missing.sum())
    return sum(int(np.isnan(rows.chunk.values).sum()) for rows in study.rows())


def mostly_filled(study: Study) -> Listing:
    """The fitted rows that lacked most of their values."""
    chunks = (rows.chunk for rows in study.rows())
    return _first_named(study, ((each, np.isnan(each.values).mean(axis=1) > _MOSTLY) for each in chunks))
