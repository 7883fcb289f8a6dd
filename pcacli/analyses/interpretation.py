"""What each component measures, by its largest loadings. docs/reports.md states the rules."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from pcacli.analyses import advice, components, rotation, variance
from pcacli.analyses.common import naming, spss
from pcacli.analyses.common.analysis import Analysis, Conclusion, ReportProfile, SectionContent, Summary
from pcacli.analyses.common.tables import message_column, simple_table, text_column
from pcacli.analyses.common.wording import format_fixed, join_clauses, list_with_values, phrase_builder
from pcacli.analyses.components import SALIENT
from pcacli.analyses.loading_plots import (
    angle_of_first_component,
    circle_chart,
    contributions_chart,
    geometry_chart,
    loadings_chart,
)
from pcacli.arrays import Floats
from pcacli.blocks import Table, Text
from pcacli.detect.schema import Kind
from pcacli.i18n import Message, add_phrases, phrase
from pcacli.model.study import Study, cached

ANALYSIS = Analysis()

LARGE = 0.5
MIN_LARGE_SHARE = 0.75  # of a level's loadings
MIN_LEVEL_WIDTH = 3
MIN_NOTABLE_HEIGHT = 0.1  # of a curve's coefficient, beside the largest; smaller ones count as zero
MIN_RUN_SHARE = 0.15  # of a curve's points, that each side of a slope or a curvature must hold
MIN_RUN_HEIGHT = 0.25  # that each side must reach, beside the largest coefficient
MIN_SLOPE_FIT = 0.5  # R² of a straight line
MIN_CURVATURE_FIT = 0.6  # R² of a parabola, which fits more by chance
POORLY_REPRESENTED = 0.5
MAX_NAMED = 6  # indicators in a component's description
MAX_NAMED_IN_SUMMARY = 3
MAX_DESCRIBED = 8  # components
MAX_SUMMARIZED = 3
MAX_INTERPRETED_FOR_NEW_ROWS = 20  # indicators; whoever watches more goes by the contributions

Shape = Literal["null", "level", "slope", "curvature", "curve", "loadings", "weak"]


class Pattern(NamedTuple):
    """The shape of one component's loadings, or of its coefficients."""

    shape: Shape
    values: Floats
    largest: list[int]  # the indicators that count, the largest in size first

    def sides(self, most: int) -> tuple[list[int], list[int]]:
        """Split the largest into the positive and the negative. Each side keeps at least its first, if it has one."""
        positive = [index for index in self.largest if self.values[index] > 0]
        negative = [index for index in self.largest if self.values[index] < 0]
        named = list(dict.fromkeys([*positive[:1], *negative[:1], *self.largest]))[:most]
        return [index for index in positive if index in named], [index for index in negative if index in named]


def find_pattern(values: Floats, reference: float = 1.0, may_be_level: bool = True) -> Pattern:
    """Classify loadings. Coefficients have no natural size, so their `reference` is the largest of them."""
    sizes = np.abs(values) / reference
    order = np.argsort(-sizes.round(12), kind="stable").tolist()
    is_level = len(values) >= MIN_LEVEL_WIDTH and values.min() > 0 and np.mean(sizes >= LARGE) >= MIN_LARGE_SHARE
    if is_level and may_be_level:
        return Pattern("level", values, order)
    if largest := [index for index in order if sizes[index] >= SALIENT]:
        return Pattern("loadings", values, largest)
    return Pattern("weak", values, order[:1])


def find_curve_shape(curve: Floats) -> Shape:
    """Classify the coefficients of a curve, given in order of wavelength or maturity, by their runs of one sign."""
    heights = curve / np.abs(curve).max()
    notable = heights[np.abs(heights) >= MIN_NOTABLE_HEIGHT]
    if len(curve) < MIN_LEVEL_WIDTH or len(notable) < MIN_LARGE_SHARE * len(curve):
        return "curve"
    if curve.min() > 0:
        return "level"
    runs = np.split(notable, np.flatnonzero(np.diff(notable > 0)) + 1)
    if any(len(run) < MIN_RUN_SHARE * len(curve) or np.abs(run).max() < MIN_RUN_HEIGHT for run in runs):
        return "curve"
    if len(runs) == 2 and _polynomial_fit(curve, degree=1) >= MIN_SLOPE_FIT:
        return "slope"
    if len(runs) == 3 and _polynomial_fit(curve, degree=2) >= MIN_CURVATURE_FIT:
        return "curvature"
    return "curve"


def _polynomial_fit(curve: Floats, degree: int) -> float:
    """Return the R² of a straight line or a parabola through the coefficients."""
    powers = np.vander(np.linspace(-1, 1, len(curve)), degree + 1)
    residuals = curve - powers @ np.linalg.lstsq(powers, curve)[0]
    return float(1 - residuals.var() / curve.var())


@cached
def find_patterns(study: Study) -> list[Pattern]:
    model, patterns = study.model, []
    by_vectors = components.are_read_from_eigenvectors(study)
    for index, values in enumerate((model.vectors if by_vectors else model.pattern).T):
        if not model.variances[index]:
            patterns.append(Pattern("null", values, []))
            continue
        pattern = find_pattern(values, np.abs(values).max() if by_vectors else 1.0, may_be_level=not model.is_rotated)
        if by_vectors and components.are_curves(study):
            pattern = pattern._replace(shape=find_curve_shape(values[components.curve_order(study)]))
        patterns.append(pattern)
    return patterns


@ANALYSIS.table("interpretation")
def interpretation_table(study: Study) -> Table:
    sentences = [
        *(describe_component(study, index) for index in range(study.model.n_components)),
        _describe_coverage(study),
    ]
    table = simple_table(
        "table.interpretation",
        text_column("column.component", [*study.model.components, ""]),
        message_column("column.sentence", sentences),
    )
    return replace(table, prose=[Text(sentence) for sentence in sentences])


# Sentences

_SHAPE_SENTENCES = {
    "null": "means.null",
    "level": "means.level",
    "slope": "means.slope",
    "curvature": "means.curvature",
    "curve": "means.curve",
    "weak": "means.weak",
}
_SHAPE_CLAUSES = {"level": "gist.level", "slope": "gist.slope", "curvature": "gist.curvature"}


def describe_component(study: Study, index: int) -> Message:
    say, pattern, names = phrase_builder(study), find_patterns(study)[index], naming.mentions(study)

    def cited(indices: Sequence[int]) -> Message:
        return list_with_values(names, pattern.values, indices)

    positive, negative = pattern.sides(MAX_NAMED)
    details = {
        "component": phrase("nth-component", number=index + 1),
        "symbol": naming.component_symbol(study, index),
        "share": float(study.model.shares[index]),
        "loading": phrase("word.coefficient" if components.are_read_from_eigenvectors(study) else "word.loading"),
        "highest": cited([int(pattern.values.round(9).argmax())]),
        "lowest": cited([int(pattern.values.round(9).argmin())]),
    }
    if pattern.shape != "loadings":
        sentence = say(_SHAPE_SENTENCES[pattern.shape], largest=cited(pattern.largest[:1]), least=SALIENT, **details)
    elif positive and negative:
        sentence = say("means.contrast", positive=cited(positive), negative=cited(negative), **details)
    else:
        named = positive or negative
        sentence = say(
            "means.largest" if positive else "means.negative", names=cited(named), count=len(named), **details
        )
    if naming.is_worded(study) and pattern.shape == "loadings" and not components.are_curves(study):
        leader = pattern.largest[0]
        short_name, wording = naming.unprepared(study, brief=True)[leader], naming.unprepared(study)[leader]
        if short_name != wording:
            sentence = phrase("means.with-wording", sentence=sentence, name=short_name, wording=wording)
    if name := naming.given_name(study, index):
        return phrase("means.with-name", sentence=sentence, name=name)
    return sentence


def _describe_coverage(study: Study) -> Message:
    communalities, names, say = study.model.communalities, naming.mentions(study), phrase_builder(study)
    if format_fixed(communalities.min()) == format_fixed(communalities.max()):
        return say("represented.evenly", value=format_fixed(communalities.min()))
    lowest, highest = (
        list_with_values(names, communalities, [int(index)])
        for index in (communalities.round(9).argmin(), communalities.round(9).argmax())
    )
    return say("represented.range", lowest=lowest, highest=highest)


def _gist(study: Study, index: int) -> Message:
    """Return a clause on a component for the summary, or nothing where there is nothing short to say."""
    say, pattern, names = phrase_builder(study), find_patterns(study)[index], naming.mentions(study)
    positive, negative = ([names[indicator] for indicator in side] for side in pattern.sides(MAX_NAMED_IN_SUMMARY))
    if pattern.shape in _SHAPE_CLAUSES:
        return say(_SHAPE_CLAUSES[pattern.shape], number=index + 1)
    if pattern.shape != "loadings" or naming.is_worded(study) or study.is_a(Kind.QUESTIONNAIRE):
        return ""  # A questionnaire's summary is about its scales, and a question's number would say nothing.
    if positive and negative:
        return say("gist.contrast", number=index + 1, positive=positive, negative=negative)
    return say("gist.largest" if positive else "gist.negative", number=index + 1, names=positive or negative)


# Sections


@ANALYSIS.section("components")
def write_components(study: Study, profile: ReportProfile) -> SectionContent:
    model, say = study.model, phrase_builder(study)
    yield from rotation.write_before_rotation(study, profile)
    yield from _write_descriptions(study, profile)
    yield from rotation.write_after_rotation(study, profile)
    if profile.has_circle:
        yield Text(say("circle.figure", figure="circle"))
        yield circle_chart(study)
    if model.n_features == 2:
        yield Text(say("geometry", figure="geometry", angle=angle_of_first_component(model)))
        yield geometry_chart(study)
    if not study.has_new_rows:
        yield Summary(*_summarize(study))
        yield Conclusion(*_conclude(study))


@ANALYSIS.section("model")
def write_model(study: Study, profile: ReportProfile) -> SectionContent:
    """In a report on new rows, describe the model that they are held to."""
    yield Text(phrase("model.lead"), *variance.describe_choice(study))
    yield variance.leading_eigenvalues_table(study)
    if study.model.n_features <= MAX_INTERPRETED_FOR_NEW_ROWS:
        yield from _write_descriptions(study, profile)


def _write_descriptions(study: Study, profile: ReportProfile) -> SectionContent:
    model, say = study.model, phrase_builder(study)
    introduction, evidence = _evidence(study, profile)
    count = min(model.n_components, max(MAX_DESCRIBED, len(naming.given_names(study))))
    sentences = [describe_component(study, index) for index in range(count)]
    if count < model.n_components:
        sentences.append(say("means.others", count=model.n_components - count, share=float(model.shares[count:].sum())))
    if not components.are_read_from_eigenvectors(study):
        sentences.append(_describe_coverage(study))
    yield Text(introduction, say("components.latent") if model.ordinal else "", *sentences)
    yield from evidence
    if spss.is_requested(study) and not model.is_standardized and profile.tabulates_indicators:
        yield Text(say("read-from.raw", table="raw-loadings"))
        yield components.raw_loadings_table(study)


def _evidence(study: Study, profile: ReportProfile) -> tuple[Message, SectionContent]:
    """Return the table or figure that the components are read from, with the sentence that introduces it."""
    say = phrase_builder(study)
    if components.are_curves(study):
        return say("read-from.curves", figure="loadings"), iter([loadings_chart(study)])
    if not profile.tabulates_indicators:
        return say("read-from.contributions", figure="contributions"), iter([contributions_chart(study)])
    if study.model.is_rotated:
        key = "read-from.pattern" if rotation.is_oblique(study) else "read-from.rotated"
        table = rotation.rotated_loadings_table(study)
    elif components.are_read_from_eigenvectors(study):
        key, table = "read-from.eigenvectors", components.eigenvectors_table(study)
        if study.display.steps and not study.has_new_rows:
            return say(key, table=table.id), iter(())  # An earlier step shows the table.
    else:
        key = "read-from.stepwise" if study.display.steps else "read-from.loadings"
        table = components.loadings_table(study)
    # The sentence says what the table's note would, unless the table is sorted.
    return say(key, table=table.id), iter([replace(table, note="") if table.order is None else table])


def _summarize(study: Study) -> Iterator[Message]:
    model, say = study.model, phrase_builder(study)
    details = {
        "count": model.n_components,
        "width": model.n_features,
        "fitted": model.n_samples,
        "share": float(model.shares.sum()),
    }
    if model.is_rotated:
        yield say("summary.rotated", method=rotation.method_name(study), **details)
    else:
        yield say("summary.components", **details)
    if model.ordinal:
        yield say("summary.latent")
    if "weights" in model.schema.side:
        yield say("summary.weighted", column=naming.column_title(study, "weights"))
    if model.options.diff:
        yield phrase("summary.changes")
    if names := naming.given_names(study):
        key = "summary.names" if len(names) == model.n_components else "summary.first-names"
        yield say(key, names=[phrase("quoted", text=name) for name in names], count=len(names))
    elif gists := [gist for index in range(min(model.n_components, MAX_SUMMARIZED)) if (gist := _gist(study, index))]:
        yield say("summary.gists", gists=join_clauses(gists))
    retention = variance.find_retention(study)
    if retention.dominant is not None:
        yield say("summary.dominant", name=naming.mentions(study)[retention.dominant], share=retention.dominant_share)
    if retention.none_passes:
        yield say("summary.none-passes")
    if advice.shares_a_trend(study):
        yield say("summary.trending")
    if advice.has_few_rows(study):
        yield say("summary.few-rows", fitted=model.n_samples, width=model.n_features)


def _conclude(study: Study) -> Iterator[Message]:
    model, say = study.model, phrase_builder(study)
    if model.n_components >= model.rank:
        yield say("conclusion.nothing-lost")
        return
    yield say("conclusion.loss", count=model.n_components, width=model.n_features, share=1 - float(model.shares.sum()))
    if model.ordinal:
        yield say("conclusion.latent")
    poor = [
        name
        for name, value in zip(naming.mentions(study), model.communalities, strict=True)
        if value < POORLY_REPRESENTED
    ]
    if len(poor) > MAX_NAMED:
        yield say("conclusion.many-poorly-kept", count=len(poor))
    elif poor:
        yield say("conclusion.poorly-kept", names=poor, count=len(poor))
    else:
        yield say("conclusion.all-kept")


add_phrases(
    {
        "table.interpretation": ("Interpretation", "主成分的解释"),
        "means.null": ("{component:capital} has no variance.", "{component}的方差为零。"),
        "means.level": (
            "{component:capital} ({symbol}, {share:.1%}) measures the overall level: all its {loading}s are positive, the highest being that of {highest} and the lowest that of {lowest}.",
            "各{indicators}在{component}（{symbol}，{share:.1%}）上的{loading}均为正，最高的是{highest}，最低的是{lowest}，因此它反映总体水平。",
        ),
        "means.slope": (
            "{component:capital} ({symbol}, {share:.1%}) is a slope: one side of the curve moves against the other. It is highest at {highest} and lowest at {lowest}.",
            "{component}（{symbol}，{share:.1%}）使曲线的前段与后段反向变动，反映曲线的斜率，其系数在{highest}处最高，在{lowest}处最低。",
        ),
        "means.curvature": (
            "{component:capital} ({symbol}, {share:.1%}) is a curvature: the middle of the curve moves against both ends. It is highest at {highest} and lowest at {lowest}.",
            "{component}（{symbol}，{share:.1%}）使曲线的中段与两端反向变动，反映曲线的曲率，其系数在{highest}处最高，在{lowest}处最低。",
        ),
        "means.curve": (
            "The coefficients of {component} ({symbol}, {share:.1%}) are highest at {highest} and lowest at {lowest}.",
            "{component}（{symbol}，{share:.1%}）的系数在{highest}处最高，在{lowest}处最低。",
        ),
        "means.weak": (
            "{component:capital} ({symbol}, {share:.1%}) has no {loading} of {least} or more in size; the largest is that of {largest}.",
            "{component}（{symbol}，{share:.1%}）上各{loading}的绝对值均小于 {least}，最大的是{largest}。",
        ),
        "summary.latent": (
            "That is the variance of the continuous variables that are assumed to lie behind the ordered values.",
            "这里的方差是就各有序取值背后假定的连续变量而言的。",
        ),
        "conclusion.latent": (
            "This again concerns the continuous variables that are assumed to lie behind the values.",
            "这同样是就假定的连续变量而言的。",
        ),
        "summary.weighted": (
            "In finding the components, the {rows} count in proportion to {column}.",
            "提取主成分时，各{rows}按{column}加权。",
        ),
        "components.latent": (
            "Here each {indicator} stands for the continuous variable behind it, whose correlations are usually stronger than those of the observed values.",
            "这里各{indicator}均指其背后的连续变量，其相关性通常强于观测值之间的相关性。",
        ),
        "summary.changes": (
            "The analysis is of the changes from one period to the next, not the values themselves.",
            "分析的是相邻两期之间的变化，而非原始数值。",
        ),
        "gist.level": (
            "the {number:ordinal} component measures the overall level",
            "{number:ordinal}主成分反映总体水平",
        ),
        "gist.slope": ("the {number:ordinal} component is a slope", "{number:ordinal}主成分反映曲线的斜率"),
        "gist.curvature": ("the {number:ordinal} component is a curvature", "{number:ordinal}主成分反映曲线的曲率"),
        "word.coefficient": ("coefficient", "系数"),
        "word.loading": ("loading", "载荷"),
        "means.contrast": (
            "{component:capital} ({symbol}, {share:.1%}) mainly sets {positive:and} against {negative:and}.",
            "{component}（{symbol}，{share:.1%}）在{positive:and}上有较大的正{loading}，在{negative:and}上有较大的负{loading}，反映两方面的对比。",
        ),
        "means.largest": (
            "{component:capital} ({symbol}, {share:.1%}) has its largest {loading}{count:~|s} on {names:and}.",
            "{component}（{symbol}，{share:.1%}）上{loading}最大的是{names:and}。",
        ),
        "means.negative": (
            "{component:capital} ({symbol}, {share:.1%}) has its largest {loading}{count:~|s} in size on {names:and}.",
            "{component}（{symbol}，{share:.1%}）上{loading}绝对值最大的是{names:and}。",
        ),
        "means.with-wording": ("{sentence} {name} reads “{wording}”.", "{sentence}其中{name}为“{wording}”。"),
        "means.with-name": ("{sentence} This component is called “{name}”.", "{sentence}将其命名为“{name}”。"),
        "represented.evenly": (
            "Every {indicator} has a communality of {value}.",
            "各{indicators}的共同度均为 {value}。",
        ),
        "represented.range": (
            "The communality, which is the share of each {indicator}'s variance that is kept, is highest for {highest} and lowest for {lowest}.",
            "共同度最高的是{highest}，最低的是{lowest}。",
        ),
        "gist.contrast": (
            "the {number:ordinal} component mainly sets {positive:and} against {negative:and}",
            "{number:ordinal}主成分主要反映{positive}与{negative}的对比",
        ),
        "gist.largest": (
            "the {number:ordinal} component is led by {names:and}",
            "{number:ordinal}主成分以{names:and}为代表",
        ),
        "gist.negative": (
            "the {number:ordinal} component is led, negatively, by {names:and}",
            "{number:ordinal}主成分以{names:and}（负向）为代表",
        ),
        "circle.figure": ("{figure} draws the loadings as arrows.", "{figure}用箭头绘出了各{indicators}的载荷。"),
        "model.lead": (
            "The control limits rest on the components of the data to which the model was fitted.",
            "控制限依据的是建模数据的主成分。",
        ),
        "means.others": (
            "The other {count:words} kept {count:~component holds|components hold} {share:.1%} of the variance and {count:~is|are} not interpreted here.",
            "其余{count:words}个主成分合计占总方差的 {share:.1%}，不再逐一解释。",
        ),
        "read-from.raw": (
            "{table} gives the loadings in the {indicators}' own units.",
            "按各{indicator}原有单位计的载荷见{table}。",
        ),
        "read-from.curves": (
            "{figure} draws each component as a curve over the {indicators}.",
            "{figure}将各主成分绘成随{indicator}变化的曲线。",
        ),
        "read-from.contributions": (
            "The {indicators} are too many to list, so {figure} shows those that contribute most.",
            "{indicators}较多，不逐一列出，贡献最大的若干个见{figure}。",
        ),
        "read-from.pattern": (
            "{table} gives the pattern loadings on the rotated components (RC).",
            "斜交旋转后的模式矩阵见{table}，以下所称主成分均指旋转后的主成分。",
        ),
        "read-from.rotated": (
            "{table} gives the loadings on the rotated components (RC).",
            "旋转后的载荷见{table}，以下所称主成分均指旋转后的主成分。",
        ),
        "read-from.eigenvectors": (
            "As the {indicators} keep their own scales, each component is read from the coefficients of its eigenvector ({table}).",
            "由于各{indicator}保留了尺度差异，各主成分按其特征向量的系数来解释（{table}）。",
        ),
        "read-from.stepwise": ("{table} gives the results.", "计算结果见{table}。"),
        "read-from.loadings": (
            "{table} gives the loadings, which are the correlations of the {indicators} with the components.",
            "各{indicator}在主成分上的载荷（即二者的相关系数）见{table}。",
        ),
        "summary.rotated": (
            "Across {fitted:,} {rows}, {count:words} principal components, rotated by {method}, hold {share:.1%} of the variance of {width:words} {indicators}.",
            "对 {fitted} {counter}{rows}的 {width} 个{indicators}提取{count:words}个主成分并用{method}旋转，累计方差贡献率为 {share:.1%}。",
        ),
        "summary.components": (
            "Across {fitted:,} {rows}, {count:words} principal {count:~component holds|components hold} {share:.1%} of the variance of {width:words} {indicators}.",
            "对 {fitted} {counter}{rows}的 {width} 个{indicators}提取{count:words}个主成分，累计方差贡献率为 {share:.1%}。",
        ),
        "summary.names": (
            "{count:~It is|They are} called {names:and}.",
            "{count:~该主成分|各主成分依次}命名为{names:and}。",
        ),
        "summary.first-names": (
            "The first {count:~is|ones are} called {names:and}.",
            "{count:~第一主成分|前几个主成分依次}命名为{names:and}。",
        ),
        "summary.gists": ("{gists:capital}.", "{gists}。"),
        "summary.dominant": (
            "By itself, {name} has {share:.1%} of the total variance.",
            "仅{name}一项就占总方差的 {share:.1%}。",
        ),
        "summary.none-passes": (
            "No component passes the rule for keeping one, so the data may have no structure to summarize.",
            "没有主成分达到保留的标准，数据可能没有可概括的结构。",
        ),
        "summary.trending": (
            "Most of the {indicators} drift over time, which by itself makes them correlate.",
            "多数{indicators}具有时间趋势，趋势本身就会使它们彼此相关。",
        ),
        "summary.few-rows": (
            "With only {fitted:words} {rows} for {width:words} {indicators}, other data may give different components.",
            "{rows}只有 {fitted} {counter}而{indicators}有 {width} 个，换一批数据所得的主成分可能有所不同。",
        ),
        "conclusion.nothing-lost": (
            "The components restate the {indicators} without any loss.",
            "所保留的主成分包含了原有{indicators}的全部信息。",
        ),
        "conclusion.loss": (
            "Using the {count:~component|components} in place of the {width:words} {indicators} loses {share:.1%} of their total variance.",
            "用{count:words}个主成分代替原有的 {width} 个{indicators}，损失总方差的 {share:.1%}。",
        ),
        "conclusion.many-poorly-kept": (
            "For {count:words} of them, more than half the variance is lost.",
            "其中 {count} 个{indicators}损失的方差超过一半。",
        ),
        "conclusion.poorly-kept": (
            "More than half the variance of {names:and} is lost, so {count:~it|they} should also be looked at directly.",
            "{names:and}损失的方差超过一半，宜单独考察。",
        ),
        "conclusion.all-kept": (
            "Every {indicator} keeps at least half of its own.",
            "每个{indicator}都保留了至少一半的方差。",
        ),
    }
)
