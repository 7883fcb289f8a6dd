"""The section on a panel: who leads over the periods, and who rose and fell."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from pcacli.analyses.common import naming
from pcacli.analyses.common.analysis import Analysis, Conclusion, ReportProfile, SectionContent, Summary
from pcacli.analyses.common.rows import is_panel
from pcacli.analyses.common.wording import format_fixed, phrase_builder
from pcacli.analyses.ranking import composite, standings
from pcacli.analyses.ranking.panel import (
    Changes,
    Course,
    explain_means,
    find_changes,
    find_course,
    find_record,
    group_periods_table,
    groups_keep_their_units,
    mention_period,
    name_units,
    panel_chart,
    panel_of,
    panel_table,
    periods_of,
    periods_table,
    ranked_means,
    span,
    trend_chart,
    unranked_units,
)
from pcacli.analyses.ranking.standings import MAX_NAMED, Standings, highest
from pcacli.blocks import Text
from pcacli.i18n import Message, add_phrases
from pcacli.model.study import Study

ANALYSIS = Analysis()

MAX_TABULATED_PERIODS = 40


@ANALYSIS.section("panel")
def write_panel(study: Study, profile: ReportProfile) -> SectionContent:
    if not (study.dataset and is_panel(study)):
        return
    say, panel, namer = phrase_builder(study), panel_of(study), partial(name_units, study)
    ranking = standings.find_standings(study, ranked_means(study), lambda scores: panel.adjusted_means(scores).units)
    is_tabulated = panel.n_periods <= MAX_TABULATED_PERIODS
    yield Text(
        say("panel.table", table="panel") if is_tabulated else say("panel.heat-map", figure="panel"),
        "" if panel.is_balanced else explain_means(study),
        *standings.describe_ends(study, ranking, namer, say("panel.mean-composite")),
    )
    yield panel_table(study) if is_tabulated else panel_chart(study)
    course = find_course(study)
    if panel.n_periods > 1:
        yield from _write_trend(study, course, is_tabulated)
    yield from standings.write_checks(study, ranking)
    yield Summary(*_describe_answer(study, ranking), *([_describe_course(study, course)] if course else []))
    yield Conclusion(*_describe_record(study, ranking), *standings.describe_firmness(study, ranking, namer))


def _describe_answer(study: Study, ranking: Standings) -> Iterator[Message]:
    say, panel, namer = phrase_builder(study), panel_of(study), partial(name_units, study)
    if ranking.total > 1:
        yield standings.describe_leaders(study, ranking, namer, say("panel.mean-composite"))
        yield from _describe_absences(study, ranking)
        yield from standings.describe_caveats(study, ranking, namer, panel.count_periods(composite.filled_rows(study)))
    if unranked := unranked_units(study):
        yield say("panel.unranked", names=standings.name_or_count(study, namer, unranked), count=len(unranked))


def _describe_absences(study: Study, ranking: Standings) -> Iterator[Message]:
    """Count the periods of each unit that the summary names, if it lacks any."""
    say, panel = phrase_builder(study), panel_of(study)
    periods = np.bincount(panel.cell_units).tolist()
    named = dict.fromkeys([*ranking.top[:MAX_NAMED], *ranking.last[:MAX_NAMED]])
    if units := [unit for unit in named if periods[unit] < panel.n_periods]:
        pairs = zip(name_units(study, units), units, strict=True)
        counts = [say("panel.present", name=name, count=periods[unit]) for name, unit in pairs]
        yield say("panel.absent", counts=counts, count=len(units), total=panel.n_periods)


def _describe_path(study: Study, course: Course) -> Message:
    say = phrase_builder(study)
    if course.is_steady:
        return say("panel.always-rose" if course.end > course.start else "panel.always-fell")
    peak, trough = (mention_period(study, periods_of(study).names[end]) for end in (course.peak, course.trough))
    return say("panel.peak", peak=peak, trough=trough)


def _describe_course(study: Study, course: Course) -> Message:
    say, periods = phrase_builder(study), periods_of(study).names
    start, end = format_fixed(course.start), format_fixed(course.end)
    mean = "panel.weighted-mean" if study.has("weights") else "panel.mean"
    key = "panel.mean-rose" if course.end > course.start else "panel.mean-fell"
    return say(
        "panel.mean-same" if start == end else key,
        mean=say(mean if panel_of(study).is_balanced else "panel.adjusted-mean"),
        first=mention_period(study, periods[course.first]),
        last=mention_period(study, periods[course.last]),
        start=start,
        end=end,
    )


def _write_trend(study: Study, course: Course | None, is_tabulated: bool) -> SectionContent:
    say, changes = phrase_builder(study), find_changes(panel_of(study))
    sentences = [say("panel.periods", table="periods") if is_tabulated else "", say("panel.figure", figure="trend")]
    if course and course.peak != course.trough and panel_of(study).is_balanced:
        sentences.append(_describe_path(study, course))
    if study.has("weights"):
        sentences.append(say("panel.weighted", column=naming.column_title(study, "weights")))
    yield Text(*sentences)
    if is_tabulated:
        yield periods_table(study)
    yield trend_chart(study)
    if changes.total > 1:
        yield Text(*_describe_changes(study, changes))
    if study.group:
        column = naming.column_title(study, study.group)
        means = say("panel.groups", table="group-periods", column=column) if is_tabulated else ""
        caveat = "" if groups_keep_their_units(study) else say("panel.groups-change")
        if means or caveat:
            yield Text(means, caveat)
        if is_tabulated:
            yield group_periods_table(study)


def _describe_changes(study: Study, changes: Changes) -> Iterator[Message]:
    say, namer = phrase_builder(study), partial(name_units, study)
    yield say("panel.changes", **span(study) | {"total": changes.total}, rose=changes.rose, fell=changes.fell)
    for units, key in ((changes.largest_gains, "panel.gains"), (changes.largest_losses, "panel.losses")):
        if units:
            yield say(key, names=standings.list_scored(study, namer, units, changes.values), count=len(units))


def _describe_record(study: Study, ranking: Standings) -> Iterator[Message]:
    """Count the leader's first places. In an unbalanced panel they may show only that its rivals were absent."""
    panel = panel_of(study)
    if len(ranking.first) != 1 or ranking.total < 2 or panel.n_periods < 2 or not panel.is_balanced:
        return
    say, record = phrase_builder(study), find_record(panel, ranking.first[0])
    key = "panel.always-first" if record.firsts == panel.n_periods else "panel.record"
    yield say(key, name=name_units(study, ranking.first)[0], count=record.firsts, total=record.periods)
    latest = highest(panel.in_period(panel.n_periods - 1), 1)
    if ranking.first[0] not in latest and len(latest) <= MAX_NAMED:
        yield say("panel.latest-leader", names=name_units(study, latest), last=span(study)["last"])


add_phrases(
    {
        "panel.table": (
            "{table} gives the {composite} of each of the {units} in each period, and ranks them by their means.",
            "各{units}历期的{composite}见{table}，按各期均值排名。",
        ),
        "panel.heat-map": (
            "{figure} shows the {composite} in each period, with the {units} ranked by their means.",
            "各{units}历期的{composite}见{figure}，按各期均值排名。",
        ),
        "panel.unranked": (
            "No shared period links {names} to the rest, so {count:~it has a plain mean|they have plain means} and no rank.",
            "{names}与其余对象没有共同的时期，只给出简单平均值，不参与排名。",
        ),
        "panel.mean-composite": ("mean {composite}", "{composite}均值"),
        "panel.absent": (
            "Of the {total:,} periods, {counts:and}, so {count:~its mean is an estimate|their means are estimates}.",
            "在 {total} 期中，{counts}，其均值为估计值。",
        ),
        "panel.present": ("{name} has a score in only {count:,}", "{name}只有 {count} 期有得分"),
        "panel.mean": ("the mean score of the {units}", "各{units}的平均得分"),
        "panel.weighted-mean": ("the weighted mean score of the {units}", "各{units}的加权平均得分"),
        "panel.adjusted-mean": (
            "the mean score, adjusted for which {units} are present,",
            "按各期{units}构成调整后的平均得分",
        ),
        "panel.mean-rose": (
            "Between {first} and {last}, {mean} rose from {start} to {end}.",
            "从{first}到{last}，{mean}由 {start} 升至 {end}。",
        ),
        "panel.mean-fell": (
            "Between {first} and {last}, {mean} fell from {start} to {end}.",
            "从{first}到{last}，{mean}由 {start} 降至 {end}。",
        ),
        "panel.mean-same": (
            "In both {first} and {last}, {mean} was {end}.",
            "{first}与{last}，{mean}均为 {end}。",
        ),
        "panel.periods": ("{table} gives the mean and the spread of each period.", "各期的均值与标准差见{table}。"),
        "panel.figure": ("{figure} follows the scores over time.", "得分的变化轨迹见{figure}。"),
        "panel.always-rose": ("The mean score rose from each period to the next.", "平均得分逐期上升。"),
        "panel.always-fell": ("The mean score fell from each period to the next.", "平均得分逐期下降。"),
        "panel.peak": (
            "The mean score was highest in {peak} and lowest in {trough}.",
            "平均得分以{peak}最高，{trough}最低。",
        ),
        "panel.changes": (
            "Of the {total:,} {units} with scores in both {first} and {last}, {rose:,} rose and {fell:,} fell.",
            "在{first}和{last}均有得分的 {total} 个{units}中，上升的有 {rose} 个，下降的有 {fell} 个。",
        ),
        "panel.gains": ("The largest {count:~gain was that|gains were those} of {names}.", "上升最多的是{names}。"),
        "panel.losses": ("The largest {count:~loss was that|losses were those} of {names}.", "下降最多的是{names}。"),
        "panel.groups": ("{table} gives the means by {column}.", "按{column}计算的各期均值见{table}。"),
        "panel.weighted": (
            "The means of the periods and of any groups are weighted by {column}, apart from any that are called adjusted.",
            "除调整后的均值外，各期及各组的均值均按{column}加权。",
        ),
        "panel.groups-change": (
            "The groups do not hold the same {units} in every period, so a change in a group's mean may reflect only who is in it.",
            "各组所含的{units}并非每期相同，组均值的变化可能只是源于其构成的不同。",
        ),
        "panel.record": (
            "Period by period, {name} is first in {count:,} of the {total:period|periods}.",
            "分期来看，{name}在 {total} 期中有 {count} 期居首。",
        ),
        "panel.always-first": ("{name} is first in every period.", "{name}历期均居首位。"),
        "panel.latest-leader": ("In {last}, first place goes to {names:and}.", "{last}居首的是{names:and}。"),
    }
)
