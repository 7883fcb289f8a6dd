"""The rows that are lost to missing values, and why."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from pcacli.analyses.common import naming
from pcacli.analyses.common.analysis import NEEDS_FITTED_ROWS, Analysis
from pcacli.analyses.common.tables import chunk_table, column, object_array
from pcacli.analyses.common.wording import phrase_builder
from pcacli.arrays import Array, Indices, Mask
from pcacli.blocks import Table
from pcacli.dataset.chunk import Chunk
from pcacli.detect.schema import Kind
from pcacli.errors import Notice, notice
from pcacli.i18n import Listing, Message, add_phrases, phrase
from pcacli.model.steps.step import Sample
from pcacli.model.study import Study, cached
from pcacli.model.summarizing import columns_with_gaps

ANALYSIS = Analysis()


MAX_NAMED = 6

_FILL_PHRASES = {
    "mean": "fill.mean",
    "zero": "fill.zero",
    "iterative": "fill.iterative",
    "interpolate": "fill.interpolate",
}


class LostGroup(NamedTuple):
    """Periods or units of a panel that have no row left."""

    names: list[str]
    rows: int
    causes: Indices  # the sheet's indicators that they lack most


def _lost_rows(study: Study) -> Iterator[tuple[Chunk, Mask, Mask]]:
    """Yield each chunk, which of its rows are lost, and those rows' gaps."""
    steps = study.model.preparation.steps
    # Interpolation fills what it can first, so the gaps that it leaves are the ones to blame.
    first = steps[:1] if study.model.options.missing == "interpolate" else ()
    for part, whole in Sample.of(study.data, steps).judged():
        lost = part.chunk.take(~whole)
        if first:
            yield part.chunk, ~whole, np.isnan(first[0].apply(lost.values.copy(), lost, study.data))
        else:
            yield part.chunk, ~whole, study.preparation.gaps(lost)


@ANALYSIS.table("dropped", NEEDS_FITTED_ROWS)
def dropped_table(study: Study) -> Table:
    names, side = object_array(study.data.names), study.data.side_names
    otherwise = [*side.get("categorical", ()), *side.get("weights", ())]

    def computed() -> Iterator[tuple[Chunk, list[Array]]]:
        for chunk, lost, gaps in _lost_rows(study):
            patterns, which = np.unique(gaps, axis=0, return_inverse=True)
            causes = object_array([", ".join(names[pattern] if pattern.any() else otherwise) for pattern in patterns])
            yield chunk.take(lost), [causes[which.ravel()]]

    return chunk_table(study, "table.dropped", [column("column.gaps", "text")], computed, length=study.losses.count)


@cached
def lost_groups(study: Study) -> dict[str, LostGroup]:
    """Return a panel's `periods` and `units` that have no row left."""
    by_unit = study.is_a(Kind.PANEL) or (study.model.options.missing == "interpolate" and study.data.labels_repeat)
    if not (study.has_fitted_rows and study.losses.count and by_unit and study.has("time")):
        return {}
    groups = {"periods": _find_lost(study, by_period=True), "units": _find_lost(study, by_period=False)}
    return {key: lost for key, lost in groups.items() if lost.names}


def _find_lost(study: Study, by_period: bool) -> LostGroup:
    surviving, counts, gaps_of = set[str](), Counter[str](), dict[str, Array]()
    for chunk, lost, gaps in _lost_rows(study):
        keys = chunk.side["time"] if by_period else chunk.labels
        surviving.update(keys[~lost].tolist())
        for key, row in zip(keys[lost].tolist(), gaps, strict=True):
            if key not in surviving:
                counts[key] += 1
                gaps_of[key] = gaps_of.get(key, 0) + row.astype(int)
    names = [name for name in counts if name not in surviving]
    causes = {index for name in names for index in np.flatnonzero(gaps_of[name] == gaps_of[name].max(initial=1))}
    return LostGroup(names, sum(counts[name] for name in names), np.array(sorted(causes), np.intp))


def describe_lost_groups(study: Study) -> Iterator[Message]:
    """Yield clauses such as `all of 2020 and 2021, for lack of population`."""
    for key, lost in lost_groups(study).items():
        names = Listing([naming.period_mention(name) for name in lost.names], MAX_NAMED)
        if len(lost.causes):
            yield phrase(
                "lost.periods" if key == "periods" else "lost.units",
                names=names,
                causes=[naming.input_mentions(study)[index] for index in lost.causes],
            )


def _list_first_rows(study: Study, marked: Iterable[tuple[Chunk, Mask]]) -> Listing:
    """List the first of the marked rows, and count them all."""
    names, total = list[Message](), 0
    for chunk, mask in marked:
        names += [naming.row_mention(study, chunk, row) for row in np.flatnonzero(mask)[: MAX_NAMED - len(names)]]
        total += int(mask.sum())
    return Listing(names, MAX_NAMED, total)


def row_names(study: Study) -> Listing:
    """List the lost rows that are not in a lost period or unit."""

    def lost_singly() -> Iterator[tuple[Chunk, Mask]]:
        gone = lost_groups(study)
        for chunk, lost, _ in _lost_rows(study):
            for key, group in gone.items():
                lost &= ~np.isin(chunk.side["time"] if key == "periods" else chunk.labels, group.names)
            yield chunk, lost

    return _list_first_rows(study, lost_singly())


def notices(study: Study) -> Iterator[Notice]:
    dataset, losses, missing = study.data, study.losses, study.model.options.missing
    if study.has_new_rows:
        if losses.unseen:
            yield notice("unseen-levels", levels=Listing(list(losses.unseen), MAX_NAMED))
        if losses.count:
            yield notice("rows-unscored", count=losses.count, rows=losses.places(dataset))
        return
    if losses.count:
        causes = list(describe_lost_groups(study))
        if causes and (others := row_names(study)).total:
            causes.append(phrase_builder(study)("lost.others", names=others))
        rows = Listing(causes, joiner="semicolon") if causes else losses.places(dataset)
        if not causes and missing != "drop":
            rows = row_names(study)
        yield notice(
            "rows-dropped" if missing == "drop" else "rows-unfilled", count=losses.count, rows=rows, why=why_lost(study)
        )
    if cells := filled_cells(study):
        columns = Listing(columns_with_gaps(dataset), MAX_NAMED)
        yield notice("gaps-filled", count=cells, columns=columns, how=phrase(_FILL_PHRASES[missing]))


def why_lost(study: Study) -> Message:
    return phrase("lost.gaps-or-weight" if study.has("weights") else "lost.gaps")


@cached
def filled_cells(study: Study) -> int:
    """Count the gaps that were filled in the rows that the fit used."""
    model = study.model
    if model.options.missing == "drop" or not model.description:
        return 0
    return model.description.n_filled


add_phrases(
    {
        "fill.mean": ("the column's mean", "列均值"),
        "fill.zero": ("zero", "零"),
        "fill.iterative": ("regularised PCA estimates", "正则化主成分估计值"),
        "fill.interpolate": ("values interpolated in time", "按时间插值的结果"),
        "table.dropped": ("Rows left out for gaps", "因缺失而排除的样品"),
        "column.gaps": ("Gaps in", "缺失的列"),
        "lost.periods": ("all of {names:and}, for lack of {causes:and}", "{names:and}缺少{causes:and}，整期剔除"),
        "lost.units": ("all of {names:and}, for lack of {causes:and}", "{names:and}缺少{causes:and}，全部剔除"),
        "unseen-levels": (
            "The model has not seen {levels}, so those rows have no scores.",
            "模型中没有 {levels}，相应的行没有得分。",
        ),
        "rows-unscored": (
            "{count:row has|rows have} gaps, and so no scores ({rows}).",
            "{count} 行有缺失值，因此没有得分（{rows}）。",
        ),
        "rows-dropped": (
            "Left out {count:row|rows} with {why} ({rows}). -t dropped lists them; --missing fills gaps instead.",
            "已排除 {count} 个{why}的行（{rows}）。-t dropped 可列出它们；--missing 可改为填补。",
        ),
        "rows-unfilled": (
            "Left out {count:row|rows} with too many gaps to fill, or with no weight ({rows}). -t dropped lists them.",
            "已排除 {count} 个缺失过多而无法填补或权重为零的行（{rows}）。-t dropped 可列出它们。",
        ),
        "gaps-filled": (
            "Filled {count:gap|gaps} with {how}. The gaps in the whole table are in {columns}.",
            "已用{how}填补 {count} 个缺失值。全表的缺失值分布于：{columns}。",
        ),
        "lost.gaps-or-weight": ("missing values or no weight", "有缺失值或权重为零"),
        "lost.gaps": ("missing values", "有缺失值"),
    }
)
