"""T² and SPE against their limits, and the indicators behind the alarms."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pcacli.analyses import outliers
from pcacli.analyses.common import naming
from pcacli.analyses.common.analysis import (
    Analysis,
    Conclusion,
    ReportProfile,
    SectionContent,
    Summary,
    Unavailable,
    if_available,
)
from pcacli.analyses.common.rows import row_mentions
from pcacli.analyses.common.tables import chunk_table, column, object_array
from pcacli.analyses.common.wording import format_fixed, phrase_builder
from pcacli.analyses.outliers import Check, Episode, limits_of, watch
from pcacli.analyses.plotting import sampling
from pcacli.analyses.plotting.captions import NO_ROWS, make_chart
from pcacli.analyses.plotting.colouring import by_alarm
from pcacli.analyses.plotting.planes import arrow_names
from pcacli.analyses.plotting.timeline import Timeline, timeline
from pcacli.arrays import Array, Floats
from pcacli.blocks import Chart, Table, Text
from pcacli.blocks.numbers import format_quantity
from pcacli.blocks.plots import FAINT, NEUTRAL, Axis, Plot, Series
from pcacli.dataset.chunk import Chunk
from pcacli.detect.schema import Kind
from pcacli.i18n import Message, add_phrases, phrase, translate
from pcacli.model.study import Study

ANALYSIS = Analysis()


MAX_BLAME_BARS = 15
MAX_LABELLED_ALARMS = 12  # flagged rows; where there are more, none stands out
LOGARITHMIC_FROM = 12  # times the limit, which would otherwise lie flat on the axis
_STATISTICS = ("T²", "SPE")


def _axis(title: str, values: Floats, limit: float) -> Axis:
    known = values[np.isfinite(values)]
    is_spread = len(known) and known.min() > 0 and known.max() > LOGARITHMIC_FROM * limit
    return Axis(translate("axis.logarithmic", name=title), style="log") if is_spread else Axis(title)


def _points(study: Study, x: Floats, y: Floats, excess: Floats) -> Iterator[Series]:
    """The rows within the limit, and those past it, where their excess is over 1."""
    titles, colours = object_array(sampling.sample(study, flagged_first=True).titles(study)), by_alarm(excess > 1)
    flagged = int(colours.places.sum())
    named = sampling.furthest(
        excess, sampling.labels_asked(study, len(x), flagged if flagged <= MAX_LABELLED_ALARMS else 0)
    )
    for colour, name in colours.names.items():
        if len(members := np.flatnonzero((colours.places == colour) & np.isfinite(x + y))):
            labels, among = titles[members].tolist(), sampling.named_among(members, named)
            yield Series("points", x[members], y[members], name, labels, colour, named=among)


def _limit(study: Study, x: list[float], y: list[float]) -> Series:
    name = translate("legend.limit", level=f"{100 * (1 - study.model.options.alpha):.10g}%")
    return Series("guide", np.array(x), np.array(y), name, colour=NEUTRAL)


def _note(study: Study, key: str) -> Iterator[Message]:
    say = phrase_builder(study)
    yield say("drawn.t2-and-spe" if np.isfinite(limits_of(study)).all() else "drawn.one-statistic")
    yield say(key, level=f"{100 * (1 - study.model.options.alpha):.10g}%")
    yield sampling.thinning(study, flagged_first=True)


def _order(study: Study, drawn: sampling.ShownRows) -> Timeline:
    """By date, or by the sheet's row numbers, as sentences give them."""
    if study.has("time") and not study.is_a(Kind.PANEL):
        found = timeline(study, drawn.rows.chunk.side["time"])
        if np.isfinite(found.places).all():
            return found
    if len(study.data.inputs) > 1:
        return Timeline(Axis(translate("axis.order"), style="count"), np.asarray(drawn.places + 1, float))
    return Timeline(Axis(translate("axis.row"), style="count"), drawn.rows.chunk.rows.astype(float))


@ANALYSIS.figure("control")
def control_chart(study: Study) -> Chart | Unavailable:
    if not study.dataset:
        return NO_ROWS
    limits = limits_of(study)
    if np.isnan(limits).all():
        return Unavailable(phrase("lacks.limits"))

    def plot() -> Plot:
        drawn = sampling.sample(study, flagged_first=True)
        check, (axis, x) = Check(study, drawn.rows), _order(study, drawn)
        order, stack = np.argsort(x, kind="stable"), []
        for title, values, limit in zip(_STATISTICS, (check.t2, check.spe), limits, strict=True):
            if np.isfinite(limit):
                series = [*_points(study, x, values, np.nan_to_num(values / limit))]
                series.append(_limit(study, [x.min(), x.max()], [limit, limit]))
                if len(x) == study.size:  # a line through a sample would join rows that are not neighbours
                    series.append(Series("line", x[order], values[order], colour=FAINT))
                stack.append(Plot(axis, _axis(title, values, limit), series))
        return stack[0]._replace(below=stack[1:])

    names = [name for name, limit in zip(_STATISTICS, limits, strict=True) if np.isfinite(limit)]
    return make_chart("control", phrase("figure.control", names=names), plot, lambda: _note(study, "drawn.control"))


@ANALYSIS.figure("outliers")
def outliers_chart(study: Study) -> Chart | Unavailable:
    if not study.dataset:
        return NO_ROWS
    t2, spe = limits_of(study)
    if np.isnan([t2, spe]).any():
        return Unavailable(phrase("lacks.both-limits"))

    def plot() -> Plot:
        check = Check(study, sampling.sample(study, flagged_first=True).rows)
        (left, right), (low, high) = (
            (np.nanmin(np.r_[values, limit]), np.nanmax(np.r_[values, limit]))
            for values, limit in ((check.t2, t2), (check.spe, spe))
        )
        limits = _limit(study, [t2, t2], [low, high]), _limit(study, [left, right], [spe, spe])
        axes = _axis(_STATISTICS[0], check.t2, t2), _axis(_STATISTICS[1], check.spe, spe)
        return Plot(*axes, [*_points(study, check.t2, check.spe, check.excess), *limits])

    return make_chart(
        "outliers", phrase_builder(study)("figure.outliers"), plot, lambda: _note(study, "drawn.outliers")
    )


def blame_chart(study: Study) -> Chart | Unavailable:
    """The contributions of new rows."""
    found, say = watch(study), phrase_builder(study)
    if not len(found.flags.places):
        return Unavailable(phrase("lacks.alarms"))

    def plot() -> Plot:
        shown = sampling.furthest(np.abs(found.blame), MAX_BLAME_BARS)
        shares, names, series = found.blame[shown], object_array(arrow_names(study, shown)), []
        for name, colour, which in (("legend.too-high", 1, shares >= 0), ("legend.too-low", 0, shares < 0)):
            if which.any():
                rows = np.flatnonzero(which).astype(float)
                series.append(Series("bars", shares[which], rows, translate(name), names[which].tolist(), colour))
        return Plot(Axis(translate("axis.blame"), style="percent"), Axis(categories=names.tolist()), series)

    def note() -> Iterator[Message]:
        yield say("drawn.blame", count=len(found.flags.places))
        if study.model.width > MAX_BLAME_BARS:
            yield say("drawn.largest-bars", shown=MAX_BLAME_BARS, total=study.model.width)

    return make_chart("contributions", say("figure.blame"), plot, note)


_MOST_EPISODES = 8
_MOST_LISTED = 30  # flagged rows
_FAR_MORE = 2  # times
_MOST_NAMED = 3
_FEWEST_FOR_A_CHART = 5  # rows


@ANALYSIS.section("outliers")
def write_outliers(study: Study, profile: ReportProfile) -> SectionContent:
    say, (t2, spe) = phrase_builder(study), outliers.limits_of(study)
    if not study.dataset or np.isnan(t2):
        return
    found, episodes = outliers.alarms(study), outliers.episodes_of(study)
    verdict = "none"
    if found.flagged:
        verdict = "trouble" if found.beyond_chance else "chance"
    counts = {"count": found.flagged, "total": found.checked, "rate": outliers.chance_rate(study)}
    counts["share"] = found.flagged / max(1, found.checked)
    lead = say(f"alarms.{verdict}", table="alarms", **counts) if found.checked else ""
    yield Text(lead, *_unchecked(study))
    if study.new and found.checked < found.rows:  # or it would only repeat the sentence
        yield outliers.alarms_table(study)
    yield from _episodes(study)
    if found.flagged and (not episodes or found.flagged <= _MOST_LISTED):
        yield from _flagged(study)
    limits = {"alpha": f"{study.model.options.alpha:g}", "t2": format_quantity(t2), "spe": format_quantity(spe)}
    method = say("limits.t2" if np.isnan(spe) else "limits.both", **limits)
    if found.checked >= _FEWEST_FOR_A_CHART:
        yield Text(method, _chart(study))
        yield from if_available(control_chart(study))
    else:
        yield Text(method)
    if study.new and found.flagged:
        yield Text(_blame(study))
        yield from if_available(blame_chart(study))
    if found.checked:
        yield from _findings(study, verdict, counts)


def _chart(study: Study) -> Message:
    t2, spe = outliers.watch(study).counts.tolist()
    if not outliers.episodes_of(study):
        look = "scattered" if t2 or spe else "quiet"
    elif np.isnan(outliers.limits_of(study)[1]):
        look = "episodes"
    elif max(t2, spe) < _FAR_MORE * min(t2, spe):
        look = "by-both"
    else:
        look = "by-t2" if t2 > spe else "by-spe"
    return phrase_builder(study)(f"control.{look}", figure="control", t2=t2, spe=spe)


def _unchecked(study: Study) -> Iterator[Message]:
    found, say = outliers.alarms(study), phrase_builder(study)
    if unchecked := found.rows - found.checked:
        yield say("alarms.unchecked", count=unchecked)
    yield from _gaps(study, "alarms.partly")


def _gaps(study: Study, key: str) -> Iterator[Message]:
    found = outliers.alarms(study)
    if study.new and (partly := study.losses.count - (found.rows - found.checked)) and study.data.gaps.any():
        yield phrase_builder(study)(key, count=partly, name=naming.input_mentions(study)[int(study.data.gaps.argmax())])


def _cause(study: Study, indicator: int, too_high: bool) -> Message:
    return phrase("too-high" if too_high else "too-low", name=naming.mentions(study)[indicator])


def _told(study: Study, episode: Episode, key: str) -> Message:
    watch = outliers.watch(study)
    places = watch.flags.places[[episode.first, episode.last]].tolist()
    first, last = row_mentions(study, places)
    span = phrase("episode.to-the-end" if places[1] == watch.rows - 1 else "episode.to", last=last)
    cause = _cause(study, episode.cause, episode.too_high)
    return phrase_builder(study)(
        key, first=first, span=span, count=episode.flagged, cause=cause, name=naming.mentions(study)[episode.cause]
    )


def _size(study: Study, episode: Episode) -> Iterator[Message]:
    """How far the indicator most to blame moved, where that is in the sheet's own units."""
    model, cause = study.model, episode.cause
    if any(not step.fills for step in model.preparation.steps):
        return
    places = outliers.watch(study).flags.places[episode.first : episode.last + 1]
    mean = float(np.nanmean(study.gather(lambda rows: rows.known[:, cause])[places]))
    figures_ = {"mean": format_quantity(mean), "usual": format_quantity(model.mean[cause])}
    shift = format_fixed(abs(mean - model.mean[cause]) / model.sd[cause], 1)
    yield phrase_builder(study)("episode.size", name=naming.mentions(study)[cause], shift=shift, **figures_)


def _episodes(study: Study) -> SectionContent:
    say, episodes, flagged = phrase_builder(study), outliers.episodes_of(study), outliers.alarms(study).flagged
    if not episodes:
        return
    longest = sorted(sorted(episodes, key=lambda each: -each.flagged)[:_MOST_EPISODES])
    sentences = [
        say(
            "episodes.count",
            count=len(episodes),
            apart=outliers.FURTHEST_APART,
            fewest=outliers.FEWEST_IN_AN_EPISODE,
        )
    ]
    for place, each in enumerate(longest):
        sentences.append(_told(study, each, "episode.next" if place else "episode.first"))
        if each == max(longest, key=lambda episode: episode.flagged):
            sentences += _size(study, each)
    if len(episodes) > len(longest):
        sentences.append(say("episodes.others", table="episodes", count=len(episodes) - len(longest)))
    if scattered := flagged - sum(each.flagged for each in episodes):
        sentences.append(say("episodes.scattered", count=scattered))
    yield Text(*sentences)
    if len(episodes) > len(longest):
        yield outliers.episodes_table(study)


def _flagged(study: Study) -> SectionContent:
    say, flags = phrase_builder(study), outliers.watch(study).flags
    worst = np.argsort(-flags.excess, kind="stable")[:_MOST_LISTED]
    named = zip(row_mentions(study, flags.places[worst[:_MOST_NAMED]].tolist()), worst.tolist(), strict=False)
    said = [
        say(
            "flagged.other" if place else "flagged.worst",
            name=name,
            cause=_cause(study, flags.causes[at], flags.too_high[at]),
            times=format_quantity(flags.excess[at], 2),
        )
        for place, (name, at) in enumerate(named)
    ]
    yield Text(
        say(
            "flagged.table" if len(worst) == len(flags.places) else "flagged.cut-table",
            table="outliers",
            count=len(worst),
        ),
        said[0],
        say("flagged.next", others=said[1:], count=len(said) - 1) if said[1:] else "",
    )
    yield replace(outliers.outliers_table(study), layout=lambda: _listed(study, np.sort(flags.places[worst])))


def _listed(study: Study, places: Array) -> Table:
    def computed() -> Iterator[tuple[Chunk, list[Array]]]:
        for rows in study.rows():
            wanted = np.isin(np.arange(rows.span.start, rows.span.stop), places)
            if wanted.any():
                check = outliers.Check(study, rows)
                yield rows.chunk.take(wanted), [each[wanted] for each in (check.t2, check.spe, check.responsible)]

    columns = [column("column.t2"), column("column.spe"), column("column.responsible", "text")]
    table = chunk_table(study, "table.outliers", columns, computed, length=len(places), title=phrase("table.flagged"))
    return table.layout() if table.layout else table


def _blame(study: Study) -> Message:
    blame = outliers.watch(study).blame
    first, second = np.argsort(-np.abs(blame), kind="stable")[:2].tolist()
    names, (share, next_share) = naming.mentions(study), np.abs(blame[[first, second]]).tolist()
    return phrase_builder(study)(
        "blame", figure="contributions", first=names[first], second=names[second], share=share, next=next_share
    )


def _course(study: Study, episode: Episode) -> str:
    """The ending of a phrase's key, by whether the trouble is over."""
    places = outliers.watch(study).flags.places
    if episode != outliers.episodes_of(study)[-1]:
        return "conclusion.latest-episode"
    if study.size - 1 - places[episode.last] > outliers.FURTHEST_APART:
        return "conclusion.past-episode"
    return "conclusion.episode" if places[episode.first] else "conclusion.episode-throughout"


def _findings(study: Study, verdict: str, counts: dict[str, float]) -> SectionContent:
    say, episodes, flags = phrase_builder(study), outliers.episodes_of(study), outliers.watch(study).flags
    sentences = [say(f"summary.alarms-{verdict}", **counts)]
    if episodes:
        longest = max(episodes, key=lambda each: each.flagged)
        sentences.append(_told(study, longest, "summary.episode" if len(episodes) == 1 else "summary.longest-episode"))
        closing = _told(study, longest, _course(study, longest))
    elif verdict == "trouble":
        worst = int(flags.excess.argmax())
        (name,) = row_mentions(study, [int(flags.places[worst])])
        cause = _cause(study, flags.causes[worst], flags.too_high[worst])
        sentences.append(say("summary.worst-row", name=name, cause=cause))
        closing = say("conclusion.flagged", name=name, indicator_name=naming.mentions(study)[flags.causes[worst]])
    else:
        closing = say("conclusion.in-control" if study.new else "conclusion.no-outliers")
    if unchecked := outliers.alarms(study).rows - int(counts["total"]):
        sentences.append(say("summary.unchecked", count=unchecked))
    yield Summary(*sentences, *_gaps(study, "summary.gaps"))
    has_many_gaps = study.losses.count >= outliers.MANY_GAPS * study.size
    yield Conclusion(closing, *(_gaps(study, "conclusion.gaps") if has_many_gaps else ()))


add_phrases(
    {
        "drawn.blame": (
            "Each bar is one {indicator}'s share of the statistic that raised an alarm, T² or SPE, averaged over the {count:alarm|alarms}. It is negative where the value was lower than the model expects, given the other {indicators}.",
            "条形长度为该{indicator}在超限统计量（T² 或 SPE）中所占的份额，按 {count:,} 次报警取平均；取值低于模型按其余{indicators}给出的预期时记为负。",
        ),
        "drawn.t2-and-spe": (
            "Hotelling's T² measures distance from the centre along the retained components, and the squared prediction error (SPE) measures what those leave unexplained.",
            "Hotelling T² 衡量在主成分空间内偏离中心的程度，平方预测误差（SPE）衡量主成分未能解释的部分。",
        ),
        "drawn.one-statistic": (
            "Only one of Hotelling's T² and the squared prediction error (SPE) has a limit under this model.",
            "在此模型下，Hotelling T² 和平方预测误差（SPE）中只有一个存在控制限。",
        ),
        "drawn.control": (
            "A dashed line is a {level} control limit, and triangles lie above it.",
            "虚线为{level}控制限，三角形为超限的点。",
        ),
        "drawn.outliers": (
            "The dashed lines are the {level} limits, and triangles lie past one or both.",
            "虚线为{level}控制限，三角形为至少超出一条控制限的点。",
        ),
        "legend.limit": ("{level} limit", "{level}控制限"),
        "legend.too-high": ("Higher than expected", "高于预期"),
        "legend.too-low": ("Lower than expected", "低于预期"),
        "lacks.limits": ("control limits, for which the fit has too few rows", "控制限，而拟合所用的行数太少"),
        "lacks.both-limits": (
            "limits for both T² and SPE, which takes fewer components (-k) or more rows",
            "T² 和 SPE 都有控制限：请减少主成分个数（-k）或增加行数",
        ),
        "lacks.alarms": (
            "a flagged row among the new ones, and there is none. Give the model alone for its own contributions",
            "新数据中有超限的行，而这里没有。只给出模型，可绘制模型本身的贡献图",
        ),
        "too-high": ("unexpectedly high {name}", "{name}偏高"),
        "too-low": ("unexpectedly low {name}", "{name}偏低"),
        "alarms.none": (
            "None of the {total:,} {rows} checked is beyond a control limit{table:aside}.",
            "所检查的 {total} 个{rows}均未超出控制限{table:aside}。",
        ),
        "alarms.chance": (
            "Of the {total:,} {rows} checked, {count:words} {count:~is|are} beyond a control limit{table:aside}. About {rate:.0%} would be by chance alone, so that is no sign of trouble.",
            "所检查的 {total} 个{rows}中有 {count} 个超出控制限{table:aside}。正常情况下也约有 {rate:.0%} 会偶然超限，故不足以说明存在异常。",
        ),
        "alarms.trouble": (
            "Of the {total:,} {rows} checked, {count:words} {count:~is|are} beyond a control limit{table:aside}. That is {share:.0%}, against about {rate:.0%} by chance alone.",
            "所检查的 {total} 个{rows}中有 {count} 个超出控制限{table:aside}，占 {share:.0%}，而正常情况下偶然超限的只有约 {rate:.0%}。",
        ),
        "alarms.unchecked": (
            "{count:row has|rows have} no values, and could not be checked.",
            "另有 {count} 个{rows}没有任何数值，无法检查。",
        ),
        "alarms.partly": (
            "{count:row has|rows have} gaps, chiefly in {name}, and {count:~was|were} checked on the values present.",
            "有 {count} 个{rows}的数据不全（{name}缺失最多），按其已有的数值检查。",
        ),
        "episodes.count": (
            "The alarms form {count:words} sustained {count:~episode|episodes} (at least {fewest:words} alarms, each within {apart:words} rows of the last).",
            "将前后相隔不超过{apart:words}行、连续{fewest:words}次以上的报警视为一段持续异常，共有{count:words}段。",
        ),
        "episode.first": (
            "From {first} {span}, {count:,} {rows} are flagged, most often with {cause}.",
            "从{first}{span}，共 {count} 个{rows}报警，主要原因是{cause}。",
        ),
        "episode.next": (
            "Then from {first} {span}, {count:,} are flagged, most often with {cause}.",
            "其后从{first}{span}，又有 {count} 个报警，主要原因是{cause}。",
        ),
        "episode.size": (
            "Over those {rows}, {name} averaged {mean}, against {usual} in the model's data, a shift of {shift} standard deviations.",
            "其间{name}平均为 {mean}，而建模数据的均值为 {usual}，相差 {shift} 个标准差。",
        ),
        "episode.to": ("to {last}", "到{last}"),
        "episode.to-the-end": ("to the end", "起直至结束"),
        "episodes.others": (
            "{table} also lists the {count:words} shorter {count:~one|ones}.",
            "其余{count:words}段较短，见{table}。",
        ),
        "episodes.scattered": (
            "The {count:~remaining alarm is|other alarms are} isolated.",
            "其余 {count} 次报警是零星出现的。",
        ),
        "flagged.table": ("{table} lists the flagged {rows}.", "报警的{rows}见{table}。"),
        "flagged.cut-table": ("{table} lists the {count} that are furthest out.", "超限最多的 {count} 个见{table}。"),
        "flagged.worst": (
            "The furthest out is {name}, at {times} times its limit, with {cause}.",
            "其中{name}超限最多，为控制限的 {times} 倍，主要原因是{cause}。",
        ),
        "flagged.next": ("Next {count:~comes|come} {others:and}.", "其次是{others:and}。"),
        "flagged.other": ("{name} ({times} times, with {cause})", "{name}（{times} 倍，{cause}）"),
        "limits.both": (
            "Each {row} is held to limits on Hotelling's T² and on the squared prediction error (SPE), which at α\u00a0=\u00a0{alpha} are {t2} and {spe}.",
            "检查采用霍特林 T² 和平方预测误差（SPE）两个统计量，在 α\u00a0=\u00a0{alpha} 下，其控制限分别为 {t2} 和 {spe}。",
        ),
        "limits.t2": (
            "Each {row} is held to a limit on Hotelling's T², which at α\u00a0=\u00a0{alpha} is {t2}.",
            "检查采用霍特林 T² 统计量，在 α\u00a0=\u00a0{alpha} 下，其控制限为 {t2}。",
        ),
        "control.episodes": (
            "In {figure}, the episodes are the stretches above the limit.",
            "{figure}中，持续异常表现为成段高于控制限。",
        ),
        "control.by-spe": (
            "In {figure}, SPE is above its limit for {spe:,} {rows} and T² for {t2:,}, so most alarms come from a change in how the {indicators} relate to one another.",
            "{figure}中，SPE 超限 {spe} 次，T² 超限 {t2} 次，说明异常主要在于各{indicator}之间原有的关系被破坏。",
        ),
        "control.by-t2": (
            "In {figure}, T² is above its limit for {t2:,} {rows} and SPE for {spe:,}, so the {indicators} have mainly moved too far in their usual directions.",
            "{figure}中，T² 超限 {t2} 次，SPE 超限 {spe} 次，说明异常主要在于各{indicator}沿原有的方向偏离过大。",
        ),
        "control.by-both": (
            "In {figure}, T² is above its limit for {t2:,} {rows}, and SPE for {spe:,}.",
            "{figure}中，T² 超限 {t2} 次，SPE 超限 {spe} 次。",
        ),
        "control.scattered": (
            "In {figure}, the alarms are separate points above a limit, with no lasting run.",
            "{figure}中，超限的点是分散的，没有持续成段。",
        ),
        "control.quiet": ("In {figure}, every point stays under its limit.", "{figure}中，各点均在控制限以下。"),
        "blame": (
            "Among the {indicators}, {first} contributes most to the alarms ({share:.0%}), and {second} comes next ({next:.0%}), as {figure} shows.",
            "将报警分解到各{indicator}（{figure}），贡献最大的是{first}（{share:.0%}），其次是{second}（{next:.0%}）。",
        ),
        "summary.alarms-none": (
            "All {total:,} {rows} checked are in control.",
            "所检查的 {total} 个{rows}全部处于受控状态。",
        ),
        "summary.alarms-chance": (
            "{count:,} of the {total:,} {rows} {count:~is|are} flagged, which is no more than chance would give.",
            "{total} 个{rows}中有 {count} 个报警，属于偶然波动的范围。",
        ),
        "summary.alarms-trouble": (
            "{count:,} of the {total:,} {rows} {count:~is|are} out of control.",
            "{total} 个{rows}中有 {count} 个失控。",
        ),
        "summary.episode": (
            "The trouble lasts from {first} {span}, and the main cause is {cause}.",
            "异常集中在从{first}{span}的一段，主要原因是{cause}。",
        ),
        "summary.longest-episode": (
            "The longest spell runs from {first} {span}, and its main cause is {cause}.",
            "最长的一段异常从{first}{span}，主要原因是{cause}。",
        ),
        "summary.worst-row": ("The worst is {name}, with {cause}.", "最严重的是{name}，{cause}。"),
        "summary.unchecked": ("Another {count:,} had no values to check.", "另有 {count} 个没有数值，未能检查。"),
        "summary.gaps": (
            "There are gaps in {count:,}, chiefly in {name}.",
            "其中 {count} 个的数据不全，{name}缺失最多。",
        ),
        "table.flagged": ("Flagged rows", "超出控制限的记录"),
        "figure.blame": ("Contributions of the {indicators} to the alarms", "各{indicators}对报警的贡献"),
        "figure.control": ("Control chart of {names:and}", "{names:and}控制图"),
        "figure.outliers": ("SPE against T²", "T² 与 SPE 散点图"),
        "axis.blame": ("Mean signed share of the alarms", "对报警的平均贡献"),
        "axis.logarithmic": ("{name} (log scale)", "{name}（对数刻度）"),
        "axis.row": ("Row", "行号"),
        "axis.order": ("Order of the rows", "样品顺序"),
        "conclusion.episode": (
            "From {first} onward, the data no longer behave as the model expects, and {name} should be checked first.",
            "自{first}起，数据不再符合模型所描述的正常状态，应首先排查与{name}有关的变化。",
        ),
        "conclusion.past-episode": (
            "The data were out of control from {first} {span}, and then recovered. What happened to {name} in that time should be checked first.",
            "数据从{first}{span}处于失控状态，其后恢复正常，应首先排查这期间与{name}有关的变化。",
        ),
        "conclusion.latest-episode": (
            "The longest spell out of control ran from {first} {span}, and the trouble came back later. Check {name} first.",
            "最长的一段失控从{first}{span}，其后又再次出现，应首先排查与{name}有关的变化。",
        ),
        "conclusion.episode-throughout": (
            "The data were already out of control at the first {row}. Check {name} first.",
            "数据从第一个{row}起就已失控，应首先排查与{name}有关的变化。",
        ),
        "conclusion.flagged": (
            "There is no lasting departure from the model, but the flagged {rows} should be looked into, starting with {indicator_name} for {name}.",
            "数据没有持续偏离模型，但报警的{rows}需要核查，首先是{name}的{indicator_name}。",
        ),
        "conclusion.in-control": ("The new {rows} behave as the model's own data did.", "新数据与建模数据的表现一致。"),
        "conclusion.gaps": ("The many gaps in {name} should be looked into.", "{name}缺失较多，宜查明原因。"),
        "conclusion.no-outliers": (
            "No {row} stands out more than chance would explain.",
            "没有超出偶然波动范围的异常{row}。",
        ),
    }
)
