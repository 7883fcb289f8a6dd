"""The alarms among some rows, and the episodes that they make."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pcacli.analyses.helpers import finding, naming
from pcacli.analyses.helpers.registry import ROWS, table
from pcacli.analyses.helpers.tabulating import Filled, column, for_each_reader, objects, simple, source_column, worded
from pcacli.analyses.outliers import Check, limits_at, limits_of
from pcacli.arrays import Array, Floats, Indices, Mask
from pcacli.blocks import Table
from pcacli.model.rows import Rows
from pcacli.model.study import Study, cached

FURTHEST_APART = 3  # rows, between two flags of one episode
FEWEST_IN_AN_EPISODE = 5
MANY_GAPS = 0.1  # of the rows
_UNLIKELY = 0.01  # that chance alone raises so many flags


class Flags(NamedTuple):
    """The flagged rows, in their order."""

    places: Indices  # among all the study's rows
    files: Indices
    rows: Indices  # in their sheets
    excess: Floats  # how many times its limit each is
    causes: Indices  # the indicator most to blame
    too_high: Mask  # whether that is


class Watch(NamedTuple):
    """What checking every row finds."""

    rows: int
    checked: int
    flags: Flags
    blame: Floats  # each indicator's mean signed share of the blame, over the flagged rows
    counts: Indices  # of the rows past the limit of T², and of SPE


class Alarms(NamedTuple):
    """The counts, with the name of the indicator that is most often to blame."""

    rows: int
    checked: int
    flagged: int
    cause: str
    beyond_chance: bool  # whether they are more, more lasting or further out than false alarms would be


class Episode(NamedTuple):
    """A run of flagged rows."""

    first: int  # a place among the flags
    last: int
    cause: int
    too_high: bool

    @property
    def flagged(self) -> int:
        return self.last - self.first + 1


def watching(study: Study, all_rows: Iterator[Rows]) -> Iterator[tuple[Rows, Check]]:
    """Check each chunk. Whoever goes through them all spares `watch` its own pass."""
    count = checked = 0
    parts: list[tuple[Array, ...]] = []
    blame, counts = np.zeros(study.model.width), np.zeros(2, np.intp)
    for rows in all_rows:
        check = Check(study, rows)
        count, checked = count + len(rows.chunk), checked + int(check.checked.sum())
        flagged = np.flatnonzero(check.is_flagged)
        files = np.full(len(flagged), rows.chunk.file)
        parts.append((rows.span.start + flagged, files, rows.chunk.rows[flagged], check.excess[flagged], *check.causes))
        blame += np.sum(check.blame / np.abs(check.blame).sum(axis=1, keepdims=True).clip(np.finfo(float).tiny), axis=0)
        counts += check.counts
        yield rows, check
    flags = Flags(*map(np.concatenate, zip(*parts, strict=True)))
    study.remembered[Watch] = Watch(count, checked, flags, blame / max(1, len(flags.places)), counts)


def watch(study: Study) -> Watch:
    if Watch not in study.remembered:
        for _ in watching(study, study.rows()):
            pass
    found: Watch = study.remembered[Watch]
    return found


def main_cause(flags: Flags, among: slice = slice(None)) -> tuple[int, bool]:
    """The indicator most often to blame, and whether it is more often too high than too low."""
    causes = flags.causes[among]
    cause = int(np.bincount(causes).argmax())
    return cause, bool(flags.too_high[among][causes == cause].mean() >= 0.5)


@cached
def alarms(study: Study) -> Alarms:
    rows, checked, flags, *_ = watch(study)
    cause = study.model.names[main_cause(flags)[0]] if len(flags.places) else ""
    return Alarms(rows, checked, len(flags.places), cause, bool(cause) and _are_beyond_chance(study))


def chance_rate(study: Study) -> float:
    """The share of ordinary rows that are flagged."""
    return float(1 - (1 - study.model.options.alpha) ** np.count_nonzero(~np.isnan(limits_of(study))))


def _are_beyond_chance(study: Study) -> bool:
    from scipy.special import bdtrc

    _, checked, flags, *_ = watch(study)
    too_many = bdtrc(len(flags.places) - 1, checked, chance_rate(study)) < _UNLIKELY
    furthest_by_chance = np.fmax.reduce(np.divide(limits_at(study, _UNLIKELY / checked), limits_of(study)))
    return bool(too_many or episodes_of(study) or flags.excess.max() > furthest_by_chance)


@cached
def episodes_of(study: Study) -> list[Episode]:
    flags = watch(study).flags
    breaks = np.flatnonzero((np.diff(flags.places) > FURTHEST_APART) | (np.diff(flags.files) != 0))
    firsts, lasts = np.r_[0, breaks + 1], np.r_[breaks, len(flags.places) - 1]
    long = lasts - firsts + 1 >= FEWEST_IN_AN_EPISODE
    runs = zip(firsts[long].tolist(), lasts[long].tolist(), strict=True)
    return [Episode(first, last, *main_cause(flags, slice(first, last + 1))) for first, last in runs]


@table("alarms", ROWS)
def alarms_table(study: Study) -> Table:
    found = alarms(study)
    flagged = column("rows_flagged", "count")._replace(id="flagged"), found.flagged
    return simple("alarms", (column("rows", "count"), found.rows), (column("checked", "count"), found.checked), flagged)


@table("episodes", ROWS)
def episodes(study: Study) -> Table:
    found, flags, mentions = episodes_of(study), watch(study).flags, naming.mentions(study)
    firsts, lasts = (np.array([each[end] for each in found], np.intp) for end in (0, 1))
    files = [(each, objects(study.data.files)[flags.files[firsts]]) for each in source_column(study)]
    causes = [each.cause for each in found]

    def between(first: Filled, last: Filled) -> Table:
        return simple(
            "episodes",
            first,
            last,
            (column("rows_flagged", "count")._replace(id="flagged"), lasts - firsts + 1),
            *for_each_reader(
                "responsible", [study.model.names[each] for each in causes], [mentions[each] for each in causes]
            ),
            *files,
        )

    def for_people() -> Table:
        """By the rows' dates or names, which take a pass to find."""
        names = finding.at(study, flags.places[np.r_[firsts, lasts]].tolist())
        return between(worded("first", names[: len(found)]), worded("last", names[len(found) :]))

    numbered = between((column("first", "count"), flags.rows[firsts]), (column("last", "count"), flags.rows[lasts]))
    return replace(numbered, layout=for_people)
