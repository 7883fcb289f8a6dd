"""What a report shows and says of the alarms: control charts, the indicators to blame, and the text."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from pcacli.analyses import outliers, transformed
from pcacli.analyses.common import naming
from pcacli.analyses.common.analysis import (
    NO_ROWS,
    Analysis,
    Conclusion,
    ReportProfile,
    SectionContent,
    Summary,
    Unavailable,
    make_chart,
)
from pcacli.analyses.common.rows import row_mentions
from pcacli.analyses.common.tables import chunk_table, column, object_array
from pcacli.analyses.common.wording import format_apart, format_fixed, phrase_builder
from pcacli.analyses.outliers import Check, Episode, check_all_rows, limits_of
from pcacli.analyses.plotting import sampling
from pcacli.analyses.plotting.axes import Timeline, timeline
from pcacli.analyses.plotting.colouring import alarm_colours
from pcacli.arrays import Array, Floats, Indices, ratio
from pcacli.blocks import Chart, Table, Text
from pcacli.blocks.numbers import format_quantity
from pcacli.blocks.plots import FAINT, NEUTRAL, Axis, Plot, Series
from pcacli.dataset.chunk import Chunk
from pcacli.detect.schema import Kind
from pcacli.i18n import Message, add_phrases, phrase, translate
from pcacli.model.study import Study

ANALYSIS = Analysis()

MAX_BLAME_BARS = 15
MAX_LABELLED_ALARMS = 12  # where there are more, none stands out
MAX_LISTED_ALARMS = 30
MIN_CHARTED_ROWS = 5
MIN_ROWS_FOR_SHIFT = 10
MIN_MEAN_SHIFT = 1  # standard deviations
LOGARITHMIC_FROM = 12  # times the limit, which would otherwise lie flat on the axis
_STATISTICS = ("T²", "SPE")


class Blame(NamedTuple):
    """Each indicator's mean share of the alarms, by whether its value in the sheet was too high or too low."""

    too_high: Floats
    too_low: Floats
    totals: Floats
    order: Indices  # from the largest total down


class Shift(NamedTuple):
    """How far an indicator lay from the model's mean during an episode."""

    mean: float
    usual: float
    sds: float


def find_blame(study: Study) -> Blame:
    shares = check_all_rows(study).blame
    is_negated = [naming.is_negated(study, index) for index in range(study.model.n_features)]
    too_high, too_low = np.where(is_negated, shares[::-1], shares)
    return Blame(too_high, too_low, too_high + too_low, np.argsort(-(too_high + too_low), kind="stable"))


def find_shift(study: Study, episode: Episode) -> Shift | None:
    """Measure the episode's main cause, unless a step has taken it out of the sheet's units."""
    model, cause = study.model, episode.causes[0]
    if not all(step.fills or step.key == "negative" for step in model.preparation.steps):
        return None
    flagged = check_all_rows(study).flags.indices[episode.first : episode.last + 1]
    mean = float(np.nanmean(study.gather(lambda rows: rows.known[:, cause])[flagged]))
    usual, sign = float(model.mean[cause]), -1 if naming.is_negated(study, cause) else 1
    return Shift(sign * mean, sign * usual, abs(mean - usual) / float(model.sd[cause]))


def furthest_flags(study: Study) -> Indices:
    """Return the indices of the flags, from the furthest out."""
    return np.argsort(-check_all_rows(study).flags.excess, kind="stable")


def _episodes_in_time(study: Study) -> list[Episode]:
    """A run of fitted rows means nothing unless they have an order in time."""
    return outliers.episodes_of(study) if study.has_new_rows or study.has("time") else []


# Tables


def _flagged_table(study: Study) -> Table:
    """List for people the rows that are furthest out, in the sheet's order."""
    listed = check_all_rows(study).flags.indices[furthest_flags(study)[:MAX_LISTED_ALARMS]]

    def compute() -> Iterator[tuple[Chunk, list[Array]]]:
        for rows in study.rows():
            is_listed = np.isin(np.arange(rows.span.start, rows.span.stop), listed)
            if is_listed.any():
                check = Check(study, rows)
                columns = check.t2, check.spe, check.responsible(naming.unprepared(study, brief=True))
                yield rows.chunk.take(is_listed), [values[is_listed] for values in columns]

    headings = [column("column.t2"), column("column.spe"), column("column.responsible", "text")]
    title = phrase_builder(study)("table.flagged")
    table = chunk_table(study, "table.outliers", headings, compute, length=len(listed), title=title)
    return table.layout() if table.layout else table


# Figures


def _axis(title: str, values: Floats, limit: float) -> Axis:
    known = values[np.isfinite(values)]
    is_spread = len(known) and known.min() > 0 and known.max() > LOGARITHMIC_FROM * limit
    return Axis(translate("axis.logarithmic", name=title), style="log") if is_spread else Axis(title)


def _points(study: Study, x: Floats, y: Floats, excess: Floats) -> Iterator[Series]:
    """Yield the rows within the limit, and those past it, whose excess is over 1."""
    titles, colours = object_array(sampling.sample(study, flagged_first=True).titles(study)), alarm_colours(excess > 1)
    flagged = int(colours.codes.sum())
    named = sampling.largest_indices(
        excess, sampling.count_labels(study, len(x), flagged if flagged <= MAX_LABELLED_ALARMS else 0)
    )
    for colour, name in colours.names.items():
        if len(members := np.flatnonzero((colours.codes == colour) & np.isfinite(x + y))):
            labels, among = titles[members].tolist(), sampling.named_among(members, named)
            yield Series("points", x[members], y[members], name, labels, colour, named=among)


def _limit(study: Study, x: list[float], y: list[float]) -> Series:
    name = translate("legend.limit", level=f"{100 * (1 - study.model.options.alpha):.10g}%")
    return Series("guide", np.array(x), np.array(y), name, colour=NEUTRAL)


def _note(study: Study, key: str) -> Iterator[Message]:
    say = phrase_builder(study)
    yield say("drawn.t2-and-spe" if np.isfinite(limits_of(study)).all() else "drawn.one-statistic")
    yield say(key, level=f"{100 * (1 - study.model.options.alpha):.10g}%")
    if not study.display.labels and outliers.alarms(study).flagged > MAX_LABELLED_ALARMS:
        yield phrase("drawn.few-alarms-named", most=MAX_LABELLED_ALARMS)
    yield sampling.sample_note(study, flagged_first=True)


def _row_axis(study: Study, drawn: sampling.ShownRows) -> Timeline:
    """Place the rows by date, or by the numbers that sentences give them."""
    if study.has("time") and not study.is_a(Kind.PANEL):
        by_date = timeline(study, drawn.rows.chunk.side["time"])
        if np.isfinite(by_date.positions).all():
            return by_date
    if len(study.data.inputs) > 1:
        return Timeline(
            Axis(str(phrase_builder(study)("axis.order")), style="count"), np.asarray(drawn.indices + 1, float)
        )
    title = translate("axis.number" if naming.row_offset(study) else "axis.row")
    return Timeline(Axis(title, style="count"), np.asarray(drawn.rows.chunk.rows - naming.row_offset(study), float))


@ANALYSIS.figure("control")
def control_chart(study: Study) -> Chart | Unavailable:
    if not study.dataset:
        return NO_ROWS
    limits = limits_of(study)
    if np.isnan(limits).all():
        return Unavailable(phrase("lacks.limits"))

    def plot() -> Plot:
        drawn = sampling.sample(study, flagged_first=True)
        check, (axis, x) = Check(study, drawn.rows), _row_axis(study, drawn)
        order, stack = np.argsort(x, kind="stable"), []
        for title, values, limit in zip(_STATISTICS, (check.t2, check.spe), limits, strict=True):
            if np.isfinite(limit):
                series = [*_points(study, x, values, np.nan_to_num(values / limit))]
                series.append(_limit(study, [x.min(), x.max()], [limit, limit]))
                if len(x) == study.n_rows:  # a line through a sample would join rows that are not neighbours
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
    """Describe the `contributions` figure of new rows."""
    say, flagged = phrase_builder(study), outliers.alarms(study).flagged
    if not flagged:
        return Unavailable(phrase("lacks.alarms"))

    def plot() -> Plot:
        blame, all_names = find_blame(study), naming.unnegated_mentions(study)
        shown, series = blame.order[:MAX_BLAME_BARS], []
        names = object_array([str(all_names[index]) for index in shown])
        for key, colour, shares in (("legend.too-high", 1, blame.too_high), ("legend.too-low", 0, -blame.too_low)):
            if len(bars := np.flatnonzero(shares[shown])):
                labels = names[bars].tolist()
                series.append(Series("bars", shares[shown][bars], bars.astype(float), translate(key), labels, colour))
        return Plot(Axis(translate("axis.blame"), style="percent"), Axis(categories=names.tolist()), series)

    def note() -> Iterator[Message]:
        yield say("drawn.blame", spe=say("blame.part" if outliers.leaves_one_direction(study) else "blame.fall"))
        if study.model.n_features > MAX_BLAME_BARS:
            yield say("drawn.largest-bars", shown=MAX_BLAME_BARS, total=study.model.n_features)

    return make_chart("contributions", say("figure.blame"), plot, note)


# Text


@ANALYSIS.section("outliers")
def write_outliers(study: Study, profile: ReportProfile) -> SectionContent:
    if not study.dataset or np.isnan(limits_of(study)[0]):
        return
    say, alarms, episodes = phrase_builder(study), outliers.alarms(study), _episodes_in_time(study)
    longest = max(episodes, key=lambda episode: episode.flagged, default=None)
    yield Text(*_describe_check(study))
    if episodes:
        rule = {"least": outliers.MIN_EPISODE_FLAGS, "step": outliers.MAX_EPISODE_STEP}
        yield Text(say("episodes.table", table="episodes", **rule))
        yield outliers.episodes_table(study)
    yield from _write_rows(study, profile)
    if alarms.checked >= MIN_CHARTED_ROWS:
        yield Text(say("alarms.chart", figure="control"))
        yield control_chart(study)
    if study.has_new_rows and alarms.flagged:
        yield Text(_describe_blame(study))
        yield blame_chart(study)
    if not (
        study.has_new_rows and study.model.regression
    ):  # The summary of predictions counts the flagged rows itself.
        yield Summary(*_describe_answer(study, longest))
    if study.has_new_rows and not alarms.beyond_chance and alarms.checked >= MIN_ROWS_FOR_SHIFT:
        yield Summary(*_describe_mean_shift(study))
    yield Summary(*_describe_gaps(study))
    if alarms.beyond_chance:
        yield Conclusion(*(_describe_cause(study, longest) if longest else ()), *_describe_kind(study))


def _describe_check(study: Study) -> Iterator[Message]:
    say, alarms, (t2, spe) = phrase_builder(study), outliers.alarms(study), limits_of(study)
    limits = {"alpha": f"{study.model.options.alpha:g}", "t2": format_quantity(t2), "spe": format_quantity(spe)}
    yield say("limits.t2" if np.isnan(spe) else "limits.both", **limits)
    if study.model.held_out_spe and study.has_new_rows and not np.isnan(spe):
        yield say("limits.held-out")
    if alarms.checked:
        rate = format_quantity(100 * outliers.chance_rate(study), 2)
        yield say("alarms.share", share=alarms.flagged / alarms.checked, rate=rate)


def _describe_gaps(study: Study) -> Iterator[Message]:
    say, checks = phrase_builder(study), check_all_rows(study)
    if checks.with_gaps and study.data.gaps.any():
        name = naming.input_mentions(study)[int(study.data.gaps.argmax())]
        yield say("alarms.with-gaps", count=checks.with_gaps, name=name)
    if checks.checked < checks.rows:
        yield say("alarms.unchecked", count=checks.rows - checks.checked, total=checks.rows)


def _describe_mean_shift(study: Study) -> Iterator[Message]:
    """Each row is checked on its own, so all of them can shift together and stay within the limits."""
    model = study.model.observed
    sums, counts = np.zeros((2, model.n_features))
    for rows in study.rows():
        sums += np.nansum(rows.known - model.mean, axis=0)
        counts += np.count_nonzero(~np.isnan(rows.known), axis=0)
    shifts = np.where(counts >= MIN_ROWS_FOR_SHIFT, np.abs(ratio(sums, counts * model.sd)), 0)
    if shifts.max() >= MIN_MEAN_SHIFT:
        name = naming.unnegated_mentions(study)[int(shifts.argmax())]
        yield phrase("summary.mean-shift", name=name, sds=format_fixed(shifts.max(), 1))


def _describe_answer(study: Study, longest: Episode | None) -> Iterator[Message]:
    say, alarms = phrase_builder(study), outliers.alarms(study)
    counts = {"count": alarms.flagged, "total": alarms.checked}
    if alarms.beyond_chance:
        yield say("summary.out-of-control" if study.has_new_rows else "summary.outliers", **counts)
        if not longest:
            yield _describe_furthest(study)
        else:
            details = _episode_details(study, longest)
            blame = say("episode.cause" if longest.has_main_cause else "episode.no-cause", **details)
            yield say(
                "summary.episode" if len(_episodes_in_time(study)) == 1 else "summary.longest-episode",
                blame=blame,
                **details,
            )
    elif alarms.flagged:
        yield say("summary.by-chance", **counts)
    elif alarms.checked:
        yield say("summary.no-alarms", total=alarms.checked)


def _episode_details(study: Study, episode: Episode) -> dict[str, Any]:
    checks = check_all_rows(study)
    ends = checks.flags.indices[[episode.first, episode.last]].tolist()
    first, last = row_mentions(study, ends)
    return {
        "first": first,
        "last": phrase("episode.the-end") if ends[1] == checks.rows - 1 else last,
        "count": episode.flagged,
        "cause": naming.unnegated_mentions(study)[episode.causes[0]],
        "caused": phrase("episode.all" if episode.caused == episode.flagged else "episode.some", count=episode.caused),
    }


def _write_rows(study: Study, profile: ReportProfile) -> SectionContent:
    """List every new row if a reader would look one up. Otherwise list the flagged, unless episodes sum them up."""
    say, flagged = phrase_builder(study), outliers.alarms(study).flagged
    if study.has_new_rows and (profile.lists_rows or study.model.regression):
        yield Text(say("alarms.every-row", table="new-rows"))
        yield transformed.new_rows_table(study)
    elif flagged and not (flagged > MAX_LISTED_ALARMS and _episodes_in_time(study)):
        key = "alarms.listed" if flagged <= MAX_LISTED_ALARMS else "alarms.furthest-listed"
        yield Text(say(key, table="outliers", count=MAX_LISTED_ALARMS))
        yield replace(outliers.outliers_table(study), layout=lambda: _flagged_table(study))


def _describe_cause(study: Study, episode: Episode) -> Iterator[Message]:
    if episode.has_main_cause and (shift := find_shift(study, episode)):
        (mean, usual), sds = format_apart(shift.mean, shift.usual), format_fixed(shift.sds, 1)
        yield phrase("conclusion.shift", **_episode_details(study, episode), mean=mean, usual=usual, sds=sds)
    yield _describe_furthest(study)


def _describe_furthest(study: Study) -> Message:
    flags, index = check_all_rows(study).flags, furthest_flags(study)[0]
    row, names = int(flags.indices[index]), naming.unnegated_mentions(study)
    causes = [
        phrase("alarms.too-high" if is_high != naming.is_negated(study, cause) else "alarms.too-low", name=names[cause])
        for cause, is_high in outliers.causes_of_row(study, row).items()
    ]
    times = format_quantity(flags.excess[index], 3)
    return phrase("alarms.furthest", name=row_mentions(study, [row])[0], times=times, causes=causes)


def _describe_blame(study: Study) -> Message:
    blame, names = find_blame(study), naming.unnegated_mentions(study)
    largest = [phrase("cited", name=names[index], value=f"{blame.totals[index]:.0%}") for index in blame.order[:2]]
    return phrase_builder(study)("alarms.blame", figure="contributions", names=largest)


def _describe_kind(study: Study) -> Iterator[Message]:
    """Say which kind of departure most alarms are, where most come from one statistic alone."""
    if np.isnan(limits_of(study)[1]):
        return
    say, checks, flagged = phrase_builder(study), check_all_rows(study), outliers.alarms(study).flagged
    for key, alone in (
        ("conclusion.by-spe", flagged - checks.over_t2),
        ("conclusion.by-t2", flagged - checks.over_spe),
    ):
        if alone > max(1, flagged / 2):
            yield say(key, count=alone, total=flagged)


add_phrases(
    {
        "lacks.limits": ("control limits, for which the fit has too few rows", "控制限，而拟合所用的行数太少"),
        "lacks.both-limits": (
            "limits for both T² and SPE, which takes fewer components (-k) or more rows",
            "T² 和 SPE 都有控制限：请减少主成分个数（-k）或增加行数",
        ),
        "lacks.alarms": (
            "a flagged row among the new ones, and there is none. Give the model alone for its own contributions",
            "新数据中有超限的行，而这里没有。只给出模型，可绘制模型本身的贡献图",
        ),
        "alarms.with-gaps": (
            "Because of gaps, most often in {name}, {count:,} of the {rows} {count:~was|were} checked only on the values present.",
            "有 {count} {counter}{rows}的数据不全（{name}缺失最多），只按已有的数值检查。",
        ),
        "alarms.unchecked": (
            "For lack of values, {count:,} of all {total:,} {rows} could not be checked.",
            "全部 {total} {counter}{rows}中，有 {count} 个因缺少所需的数值而无法检查。",
        ),
        "alarms.every-row": ("{table} gives the result for each of the {rows}.", "各{rows}的结果见{table}。"),
        "alarms.listed": ("{table} lists the flagged {rows}.", "超限的{rows}见{table}。"),
        "alarms.furthest-listed": (
            "{table} lists the {count} that are furthest out.",
            "超限最多的 {count} 个见{table}。",
        ),
        "alarms.furthest": (
            "The furthest out is {name}, at {times} times its limit, with {causes:and}.",
            "超限最多的是{name}，为控制限的 {times} 倍，主要原因是{causes:and}。",
        ),
        "alarms.too-high": ("{name} higher than expected", "{name}高于预期"),
        "alarms.too-low": ("{name} lower than expected", "{name}低于预期"),
        "drawn.few-alarms-named": (
            "Alarms have no labels where a chart has more than {most} of them.",
            "超限点多于 {most} 个的图不标名称。",
        ),
        "alarms.chart": ("{figure} is the control chart.", "控制图见{figure}。"),
        "alarms.blame": (
            "Averaged over the alarms, the largest contributions are those of {names:and}{figure:aside}.",
            "将报警分解到各{indicators}{figure:aside}，平均贡献最大的是{names:and}。",
        ),
        "episode.all": ("them all", "每一次"),
        "episode.some": ("{count:,} of them", "其中 {count} 次"),
        "episode.the-end": ("the end", "最后"),
        "limits.both": (
            "The check uses Hotelling's T² and the squared prediction error (SPE), whose limits at α\u00a0=\u00a0{alpha} are {t2} and {spe}.",
            "检查采用霍特林 T² 和平方预测误差（SPE）两个统计量，在 α\u00a0=\u00a0{alpha} 下，其控制限分别为 {t2} 和 {spe}。",
        ),
        "limits.t2": (
            "The check uses Hotelling's T², whose limit at α\u00a0=\u00a0{alpha} is {t2}.",
            "检查采用霍特林 T² 统计量，在 α\u00a0=\u00a0{alpha} 下，其控制限为 {t2}。",
        ),
        "limits.held-out": (
            "The limit of SPE comes from cross-validated residuals, by Box's approximation.",
            "SPE 的控制限由交叉验证的残差按 Box 近似求得。",
        ),
        "summary.no-alarms": (
            "All {total:,} {rows} checked lie within the control limits.",
            "所检查的 {total} {counter}{rows}全部在控制限以内。",
        ),
        "summary.by-chance": (
            "{count:,} of the {total:,} {rows} checked {count:~is|are} flagged, which chance alone could explain.",
            "所检查的 {total} {counter}{rows}中有 {count} 个超限，尚在偶然波动的范围内。",
        ),
        "summary.mean-shift": (
            "However, the mean of {name} lies {sds} standard deviations from its mean in the model's data.",
            "不过，{name}的均值与建模数据的均值相差 {sds} 个标准差。",
        ),
        "summary.out-of-control": (
            "{count:,} of the {total:,} {rows} checked {count:~is|are} out of control.",
            "所检查的 {total} {counter}{rows}中有 {count} 个失控。",
        ),
        "summary.outliers": (
            "{count:,} of the {total:,} {rows} {count:~lies|lie} beyond a control limit.",
            "{total} {counter}{rows}中有 {count} 个超出控制限。",
        ),
        "summary.episode": (
            "A run of {count:,} alarms lasts from {first} to {last}, and {blame}.",
            "从{first}到{last}持续报警 {count} 次，{blame}。",
        ),
        "summary.longest-episode": (
            "The largest run, of {count:,} alarms, lasts from {first} to {last}, and {blame}.",
            "报警最多的一段从{first}到{last}，共 {count} 次，{blame}。",
        ),
        "conclusion.shift": (
            "In the alarms from {first} to {last}, {cause} averaged {mean}, against {usual} in the model's data: a shift of {sds} standard deviations.",
            "在从{first}到{last}的各次报警中，{cause}平均为 {mean}，而建模数据的均值为 {usual}，相差 {sds} 个标准差。",
        ),
        "conclusion.by-spe": (
            "In {count:,} of the {total:alarm|alarms}, only SPE is over its limit, which means that the {indicators} depart from their usual relations to one another.",
            "{total} 次报警中有 {count} 次仅 SPE 超限，即各{indicators}偏离了彼此之间原有的关系。",
        ),
        "conclusion.by-t2": (
            "In {count:,} of the {total:alarm|alarms}, only T² is over its limit, which means that the {indicators} keep their usual relations but lie far from the centre.",
            "{total} 次报警中有 {count} 次仅 T² 超限，即各{indicators}保持着原有的关系，但偏离中心过远。",
        ),
        "table.flagged": ("Flagged {rows}", "超出控制限的{rows}"),
        "figure.blame": ("Contributions of the {indicators} to the alarms", "各{indicators}对报警的贡献"),
        "figure.control": ("Control chart of {names:and}", "{names:and}控制图"),
        "figure.outliers": ("SPE against T²", "T² 与 SPE 散点图"),
        "drawn.blame": (
            "Each bar is a share of the blame, averaged over the alarms. In an alarm on T², the blame is the {indicator}'s part of T²; in one on SPE, it is {spe}. Bars point left for values that were lower than the model expects, and right for those that were higher.",
            "条形长度为该{indicator}的贡献份额，按各次报警取平均。T² 超限时，贡献为该{indicator}在 T² 中所占的部分；SPE 超限时，贡献为{spe}。取值低于模型预期的部分向左，高于预期的部分向右。",
        ),
        "blame.part": ("its part of SPE", "它在 SPE 中所占的部分"),
        "blame.fall": (
            "how far SPE would fall if that {indicator} alone were corrected",
            "单独校正该{indicator}后 SPE 的下降量",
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
        "axis.blame": ("Mean signed share of the alarms", "对报警的平均贡献"),
        "axis.logarithmic": ("{name} (log scale)", "{name}（对数刻度）"),
        "axis.row": ("Row", "行号"),
        "axis.number": ("Number", "序号"),
        "axis.order": ("Order of the {rows}", "{rows}顺序"),
        "alarms.share": (
            "Of the {rows} checked, {share:.1%} are beyond a limit. About {rate}% would be by chance, if the data were normally distributed.",
            "所检查的{rows}中，超出控制限的占 {share:.1%}；若数据服从正态分布，偶然超限的约占 {rate}%。",
        ),
        "episodes.table": (
            "{table} lists the episodes, which are runs of at least {least:words} alarms, each at most {step:words} {rows} after the one before.",
            "若报警连续出现{least:words}次及以上，且每次都在上一次之后的{step:words}{counter}{rows}之内，则视为一段持续异常，见{table}。",
        ),
        "episode.cause": ("{cause} is the main cause of {caused}", "{caused}的主要原因是{cause}"),
        "episode.no-cause": (
            "no one {indicator} is the main cause of most of them",
            "没有哪个{indicator}是其中多数报警的主要原因",
        ),
    }
)
