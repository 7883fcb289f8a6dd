"""Which rows are out of control: how many, from when, and because of which indicator."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pcacli.analyses import figures, monitoring, outliers
from pcacli.analyses.helpers import finding, naming
from pcacli.analyses.helpers.tabulating import column, of_chunks
from pcacli.analyses.helpers.voice import fixed, teller
from pcacli.analyses.monitoring import Episode
from pcacli.analyses.sections import Conclusion, Passage, Summary
from pcacli.arrays import Array
from pcacli.blocks import Table, Text
from pcacli.blocks.numbers import format_quantity
from pcacli.dataset.chunk import Chunk
from pcacli.i18n import Message, phrase
from pcacli.model.study import Study

_MOST_EPISODES = 8
_MOST_LISTED = 30  # flagged rows
_FAR_MORE = 2  # times
_MOST_NAMED = 3
_FEWEST_FOR_A_CHART = 5  # rows


def write(study: Study) -> Passage:
    tell, (t2, spe) = teller(study), outliers.limits_of(study)
    if not study.dataset or np.isnan(t2):
        return
    found, episodes = monitoring.alarms(study), monitoring.episodes_of(study)
    verdict = "none"
    if found.flagged:
        verdict = "trouble" if found.beyond_chance else "chance"
    counts = {"count": found.flagged, "total": found.checked, "rate": monitoring.chance_rate(study)}
    counts["share"] = found.flagged / max(1, found.checked)
    lead = tell(f"alarms.{verdict}", table="alarms", **counts) if found.checked else ""
    yield Text(lead, *_unchecked(study))
    if study.new and found.checked < found.rows:  # or it would only repeat the sentence
        yield monitoring.alarms_table(study)
    yield from _episodes(study)
    if found.flagged and (not episodes or found.flagged <= _MOST_LISTED):
        yield from _flagged(study)
    limits = {"alpha": f"{study.model.options.alpha:g}", "t2": format_quantity(t2), "spe": format_quantity(spe)}
    method = tell("limits.t2" if np.isnan(spe) else "limits.both", **limits)
    if found.checked >= _FEWEST_FOR_A_CHART:
        yield Text(method, _chart(study))
        yield from figures.charts(study, "control")
    else:
        yield Text(method)
    if study.new and found.flagged:
        yield Text(_blame(study))
        yield from figures.charts(study, "contributions")
    if found.checked:
        yield from _findings(study, verdict, counts)


def _chart(study: Study) -> Message:
    t2, spe = monitoring.watch(study).counts.tolist()
    if not monitoring.episodes_of(study):
        look = "scattered" if t2 or spe else "quiet"
    elif np.isnan(outliers.limits_of(study)[1]):
        look = "episodes"
    elif max(t2, spe) < _FAR_MORE * min(t2, spe):
        look = "by-both"
    else:
        look = "by-t2" if t2 > spe else "by-spe"
    return teller(study)(f"control.{look}", figure="control", t2=t2, spe=spe)


def _unchecked(study: Study) -> Iterator[Message]:
    found, tell = monitoring.alarms(study), teller(study)
    if unchecked := found.rows - found.checked:
        yield tell("alarms.unchecked", count=unchecked)
    yield from _gaps(study, "alarms.partly")


def _gaps(study: Study, key: str) -> Iterator[Message]:
    found = monitoring.alarms(study)
    if study.new and (partly := study.losses.count - (found.rows - found.checked)) and study.data.gaps.any():
        yield teller(study)(key, count=partly, name=naming.input_mentions(study)[int(study.data.gaps.argmax())])


def _cause(study: Study, indicator: int, too_high: bool) -> Message:
    return phrase("too-high" if too_high else "too-low", name=naming.mentions(study)[indicator])


def _told(study: Study, episode: Episode, key: str) -> Message:
    watch = monitoring.watch(study)
    places = watch.flags.places[[episode.first, episode.last]].tolist()
    first, last = finding.at(study, places)
    span = phrase("episode.to-the-end" if places[1] == watch.rows - 1 else "episode.to", last=last)
    cause = _cause(study, episode.cause, episode.too_high)
    return teller(study)(
        key, first=first, span=span, count=episode.flagged, cause=cause, name=naming.mentions(study)[episode.cause]
    )


def _size(study: Study, episode: Episode) -> Iterator[Message]:
    """How far the indicator most to blame moved, where that is in the sheet's own units."""
    model, cause = study.model, episode.cause
    if any(not step.fills for step in model.preparation.steps):
        return
    places = monitoring.watch(study).flags.places[episode.first : episode.last + 1]
    mean = float(np.nanmean(study.gather(lambda rows: rows.known[:, cause])[places]))
    figures_ = {"mean": format_quantity(mean), "usual": format_quantity(model.mean[cause])}
    shift = fixed(abs(mean - model.mean[cause]) / model.sd[cause], 1)
    yield teller(study)("episode.size", name=naming.mentions(study)[cause], shift=shift, **figures_)


def _episodes(study: Study) -> Passage:
    tell, episodes, flagged = teller(study), monitoring.episodes_of(study), monitoring.alarms(study).flagged
    if not episodes:
        return
    longest = sorted(sorted(episodes, key=lambda each: -each.flagged)[:_MOST_EPISODES])
    sentences = [
        tell(
            "episodes.count",
            count=len(episodes),
            apart=monitoring.FURTHEST_APART,
            fewest=monitoring.FEWEST_IN_AN_EPISODE,
        )
    ]
    for place, each in enumerate(longest):
        sentences.append(_told(study, each, "episode.next" if place else "episode.first"))
        if each == max(longest, key=lambda episode: episode.flagged):
            sentences += _size(study, each)
    if len(episodes) > len(longest):
        sentences.append(tell("episodes.others", table="episodes", count=len(episodes) - len(longest)))
    if scattered := flagged - sum(each.flagged for each in episodes):
        sentences.append(tell("episodes.scattered", count=scattered))
    yield Text(*sentences)
    if len(episodes) > len(longest):
        yield monitoring.episodes(study)


def _flagged(study: Study) -> Passage:
    tell, flags = teller(study), monitoring.watch(study).flags
    worst = np.argsort(-flags.excess, kind="stable")[:_MOST_LISTED]
    named = zip(finding.at(study, flags.places[worst[:_MOST_NAMED]].tolist()), worst.tolist(), strict=False)
    said = [
        tell(
            "flagged.other" if place else "flagged.worst",
            name=name,
            cause=_cause(study, flags.causes[at], flags.too_high[at]),
            times=format_quantity(flags.excess[at], 2),
        )
        for place, (name, at) in enumerate(named)
    ]
    yield Text(
        tell(
            "flagged.table" if len(worst) == len(flags.places) else "flagged.cut-table",
            table="outliers",
            count=len(worst),
        ),
        said[0],
        tell("flagged.next", others=said[1:], count=len(said) - 1) if said[1:] else "",
    )
    yield replace(outliers.outliers(study), layout=lambda: _listed(study, np.sort(flags.places[worst])))


def _listed(study: Study, places: Array) -> Table:
    def computed() -> Iterator[tuple[Chunk, list[Array]]]:
        for rows in study.rows():
            wanted = np.isin(np.arange(rows.span.start, rows.span.stop), places)
            if wanted.any():
                check = outliers.Check(study, rows)
                yield rows.chunk.take(wanted), [each[wanted] for each in (check.t2, check.spe, check.responsible)]

    columns = [column("t2"), column("spe"), column("responsible", "text")]
    table = of_chunks(study, "outliers", columns, computed, length=len(places), title=phrase("table.flagged"))
    return table.layout() if table.layout else table


def _blame(study: Study) -> Message:
    blame = monitoring.watch(study).blame
    first, second = np.argsort(-np.abs(blame), kind="stable")[:2].tolist()
    names, (share, next_share) = naming.mentions(study), np.abs(blame[[first, second]]).tolist()
    return teller(study)(
        "blame", figure="contributions", first=names[first], second=names[second], share=share, next=next_share
    )


def _course(study: Study, episode: Episode) -> str:
    """The ending of a phrase's key, by whether the trouble is over."""
    places = monitoring.watch(study).flags.places
    if episode != monitoring.episodes_of(study)[-1]:
        return "latest-episode"
    if study.size - 1 - places[episode.last] > monitoring.FURTHEST_APART:
        return "past-episode"
    return "episode" if places[episode.first] else "episode-throughout"


def _findings(study: Study, verdict: str, counts: dict[str, float]) -> Passage:
    tell, episodes, flags = teller(study), monitoring.episodes_of(study), monitoring.watch(study).flags
    sentences = [tell(f"summary.alarms-{verdict}", **counts)]
    if episodes:
        longest = max(episodes, key=lambda each: each.flagged)
        sentences.append(_told(study, longest, "summary.episode" if len(episodes) == 1 else "summary.longest-episode"))
        closing = _told(study, longest, f"conclusion.{_course(study, longest)}")
    elif verdict == "trouble":
        worst = int(flags.excess.argmax())
        (name,) = finding.at(study, [int(flags.places[worst])])
        cause = _cause(study, flags.causes[worst], flags.too_high[worst])
        sentences.append(tell("summary.worst-row", name=name, cause=cause))
        closing = tell("conclusion.flagged", name=name, indicator_name=naming.mentions(study)[flags.causes[worst]])
    else:
        closing = tell("conclusion.in-control" if study.new else "conclusion.no-outliers")
    if unchecked := monitoring.alarms(study).rows - int(counts["total"]):
        sentences.append(tell("summary.unchecked", count=unchecked))
    yield Summary(*sentences, *_gaps(study, "summary.gaps"))
    has_many_gaps = study.losses.count >= monitoring.MANY_GAPS * study.size
    yield Conclusion(closing, *(_gaps(study, "conclusion.gaps") if has_many_gaps else ()))
