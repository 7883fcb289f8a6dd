"""A panel over time: the trend, who leads, and who rose and fell."""

from bisect import bisect
from collections.abc import Iterator

import numpy as np

from pcacli.analyses.common import naming
from pcacli.analyses.common.analysis import Analysis, Conclusion, ReportProfile, SectionContent, Summary, if_available
from pcacli.analyses.common.rows import is_panel
from pcacli.analyses.common.wording import format_fixed, list_names, list_with_values, phrase_builder
from pcacli.analyses.ranking import checks, panel
from pcacli.analyses.trend import panel_chart, trend_chart
from pcacli.blocks import Text
from pcacli.i18n import Listing, Message, phrase
from pcacli.model.study import Study
from pcacli.stats.ranks import ranks

ANALYSIS = Analysis()


NOTABLE_CHANGE = 0.1  # in standard deviations of a period's composites
NOTABLE_SPREAD = 1.2  # times
_NAMED = 3
_MOST_PERIODS_TABULATED = 40


@ANALYSIS.section("panel")
def write_panel(study: Study, profile: ReportProfile) -> SectionContent:
    if not (study.dataset and is_panel(study)):
        return
    say, grid, periods = phrase_builder(study), panel.by_unit(study), panel.periods_of(study).names
    span = panel.span(study)
    count = max(1, min(_NAMED, len(grid.names) // 2))
    order = np.argsort(-grid.means, kind="stable")
    ends = {
        "high": list_names(grid.names, order[:count]),
        "low": list_names(grid.names, order[-count:]),
        "count": count,
    }
    if len(periods) <= _MOST_PERIODS_TABULATED:
        yield Text(say("panel.table", table="panel"), say("panel.ends", **ends), *_movers(study, span))
        yield panel.panel_table(study)
    else:
        yield Text(say("panel.heat-map", figure="panel"), say("panel.ends", **ends), *_movers(study, span))
        yield from if_available(panel_chart(study))
    yield Summary(say("summary.panel-ends", **ends))
    if len(periods) > 1:
        yield from _trend(study, span)
    yield from checks.write_checks(study)


def _movers(study: Study, span: dict[str, object]) -> Iterator[Message]:
    say, grid = phrase_builder(study), panel.by_unit(study)
    both = np.flatnonzero(~np.isnan(grid.changes))
    if len(both) < 2 or grid.values.shape[1] < 2:
        return
    order = both[np.argsort(-grid.changes[both], kind="stable")]
    rose, fell = order[grid.changes[order] > 0], order[::-1][grid.changes[order[::-1]] < 0]
    count = max(1, min(_NAMED, len(both) // 2))
    up, down = (list_with_values(grid.names, grid.changes, side[:count]) for side in (rose, fell))
    key = "rose" if len(rose) else "fell"
    if len(rose) and len(fell):
        key = "mostly-rose" if len(fell) <= count < len(rose) else "mixed"
    least = list_with_values(grid.names, grid.changes, (rose if len(rose) else fell)[::-1][:1])
    if len(rose) or len(fell):
        counts = {"rose": len(rose), "fell": len(fell)}
        yield say(f"panel.{key}", up=up, down=down, least=least, **span | counts)
    moves = (ranks(grid.values[both, 0]) - ranks(grid.values[both, -1])).astype(int)
    if moves.max() > 0 > moves.min():
        climbers, fallers = (list_names(grid.names, both[moves == end], _NAMED) for end in (moves.max(), moves.min()))
        key = "panel.places" if moves.min() < -1 else "panel.climbers"
        yield say(key, climbers=climbers, fallers=fallers, up=int(moves.max()), down=-int(moves.min()))


def _leader(study: Study, last: object) -> Message:
    grid = panel.by_unit(study)
    leader, firsts = int(grid.means.argmax()), np.nanargmax(grid.values, axis=0)
    key = "conclusion.first-on-average" if firsts[-1] == leader else "conclusion.overtaken"
    if (firsts == leader).all():
        key = "conclusion.always-first"
    return phrase(key, leader=grid.names[leader], latest=grid.names[firsts[-1]], last=last)


def _trend(study: Study, span: dict[str, object]) -> SectionContent:
    say, (_, means, sds) = phrase_builder(study), panel.over_time(study)
    change = (means[-1] - means[0]) / (np.nan_to_num(sds).mean() or 1)
    way = ("fell", "flat", "rose")[bisect((-NOTABLE_CHANGE, NOTABLE_CHANGE), change)]
    is_steady = way != "flat" and (np.sign(np.diff(means)) == np.sign(change)).all() and len(means) > 2
    growth = sds[-1] / sds[0] if sds[0] > 0 else np.nan
    spread = ("narrower", "alike", "wider")[bisect((1 / NOTABLE_SPREAD, NOTABLE_SPREAD), np.nan_to_num(growth, nan=1))]
    details = {
        "start": format_fixed(means[0]),
        "end": format_fixed(means[-1]),
        "before": format_fixed(sds[0]),
        "after": format_fixed(sds[-1]),
        **span,
    }
    sentences = [say(f"panel.mean-{way}-steadily" if is_steady else f"panel.mean-{way}", table="periods", **details)]
    if not np.isnan(growth):
        sentences.append(say(f"panel.spread-{spread}", **details))
    yield Text(*sentences, say("panel.figure", figure="trend"))
    if len(means) <= _MOST_PERIODS_TABULATED:
        yield panel.periods_table(study)
    yield from if_available(trend_chart(study))
    if study.group and len(means) <= _MOST_PERIODS_TABULATED:
        yield Text(_by_group(study))
        yield panel.group_periods_table(study)
    yield Summary(say(f"summary.panel-{way}", **details))
    gap = say(f"conclusion.gap-{spread}")
    yield Conclusion(say(f"conclusion.panel-{way}", gap=gap), _leader(study, span["last"]), *checks.firmness(study))


def _by_group(study: Study) -> Message:
    grid = panel.by_group(study)
    changes = np.nan_to_num(grid.changes)
    most, least = (
        Listing([phrase("cited", name=grid.names[at], value=format_fixed(changes[at]))])
        for at in (changes.argmax(), changes.argmin())
    )
    column, highest = naming.column_title(study, str(study.group)), grid.names[grid.means.argmax()]
    return phrase_builder(study)(
        "panel.groups", table="group-periods", column=column, highest=highest, most=most, least=least
    )
