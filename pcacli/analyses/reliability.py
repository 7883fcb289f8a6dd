"""Which items form which scale, and how consistent each scale is."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from pcacli.analyses.common import naming
from pcacli.analyses.common.analysis import (
    NEEDS_CORRELATIONS,
    Analysis,
    Conclusion,
    ReportProfile,
    SectionContent,
    Summary,
)
from pcacli.analyses.common.tables import column, id_and_title_columns, simple_table
from pcacli.analyses.common.wording import format_fixed, phrase_builder
from pcacli.analyses.components import SALIENT, primary_components
from pcacli.analyses.suitability import correlations
from pcacli.arrays import Floats, Indices, Mask
from pcacli.blocks import Table, Text
from pcacli.errors import Notice, notice
from pcacli.i18n import Listing, Message, add_phrases, phrase
from pcacli.model.study import Study
from pcacli.stats.cronbach import reliability

ANALYSIS = Analysis()

USUAL_MIN_ALPHA = 0.7
MIN_ITEM_TOTAL = 0.3
MIN_GAIN = 0.01  # in α, from which deleting an item is worth a mention
MAX_NAMED = 10  # items or scales in one sentence


class Scale(NamedTuple):
    """Some items that are summed. The arrays have a value for each of them."""

    id: str
    component: int | None  # that the scale was read from
    items: Indices
    is_reversed: Mask  # for this scale's figures, beyond what the user reversed
    alpha: float
    item_total: Floats
    alpha_without: Floats

    @property
    def reversed_items(self) -> list[int]:
        return list(self.items[self.is_reversed].tolist())


class ItemChecks(NamedTuple):
    """The items that fit their scale badly, in each of four ways."""

    on_several: list[int]  # components, with a salient loading
    on_none: list[int]
    weak: list[int]  # in their correlation with the rest of the scale
    lowering: list[int]  # the scale's α


def _measure(
    study: Study, name: str, items: Indices, is_reversed: Mask | None = None, component: int | None = None
) -> Scale:
    if is_reversed is None:
        is_reversed = np.zeros(len(items), bool)
    signs = np.where(is_reversed, -1, 1)
    covariance = study.model.covariance[np.ix_(items, items)] * np.outer(signs, signs)
    return Scale(name, component, items, is_reversed, *reliability(covariance))


def _opposed_items(study: Study, items: Indices, loadings: Floats) -> Mask:
    """Mark the smaller of the two sets of items that run against each other. Of equal sets, `loadings` mark one."""
    if len(items) < 2:
        return np.zeros(len(items), bool)
    # An item's loading also reflects items of other scales, so the direction comes from the scale's own correlations.
    direction = np.linalg.eigh(correlations(study)[np.ix_(items, items)])[1][:, -1]
    if direction @ loadings < 0:
        direction = -direction
    return np.asarray(direction > 0 if np.sum(direction < 0) > len(items) / 2 else direction < 0)


def find_scales(study: Study) -> list[Scale]:
    """Return the user's scales, or else those of the components. Several unrotated components are no scales."""
    model = study.model
    if study.display.scale_columns:
        return [
            _measure(study, name, np.array(naming.find_indicators(study, columns, "--scale")))
            for name, columns in study.display.scale_columns.items()
        ]
    if model.n_components > 1 and not model.is_rotated:
        return []
    scales = []
    for component, name in enumerate(model.components):
        items = np.flatnonzero(primary_components(model.pattern) == component)
        is_reversed = _opposed_items(study, items, model.pattern[items, component])
        scales.append(_measure(study, name, items, is_reversed, component))
    return scales


def all_items(study: Study) -> Scale:
    """Return all the items as one scale, with none reversed but by the user."""
    return _measure(study, "all", np.arange(study.model.n_features))


def unreversed_items(study: Study, scales: Sequence[Scale]) -> list[int]:
    """Return the items that run against the rest of a scale that the user defined. Its first item settles a tie."""
    items: set[int] = set()
    for scale in scales:
        if scale.component is None:
            first_only = np.eye(len(scale.items))[0]
            items.update(scale.items[_opposed_items(study, scale.items, first_only)].tolist())
    return sorted(items)


def check_items(study: Study, scales: Sequence[Scale]) -> ItemChecks:
    n_salient = np.count_nonzero(np.abs(study.model.pattern) >= SALIENT, axis=1)
    from_components = not study.display.scale_columns
    weak = {int(item) for scale in scales for item in scale.items[scale.item_total < MIN_ITEM_TOTAL]}
    lowering = {int(item) for scale in scales for item in scale.items[scale.alpha_without >= scale.alpha + MIN_GAIN]}
    return ItemChecks(
        on_several=np.flatnonzero(n_salient > 1).tolist() if from_components else [],
        on_none=np.flatnonzero(n_salient == 0).tolist() if from_components else [],
        weak=sorted(weak),
        lowering=sorted(lowering),
    )


def reversed_items(scales: Sequence[Scale]) -> list[int]:
    return sorted(item for scale in scales for item in scale.reversed_items)


def with_alpha(scales: Sequence[Scale]) -> list[Scale]:
    return [scale for scale in scales if not np.isnan(scale.alpha)]


# Tables


def _scale_title(study: Study, scale: Scale) -> Message:
    if scale.component is not None:
        return naming.component_title(study, scale.component)
    return scale.id if scale.id in study.display.scale_columns else phrase("all-items")


def _notices(study: Study, scales: Sequence[Scale]) -> Iterator[Notice]:
    if not scales:
        yield notice("no-scales")
    if items := unreversed_items(study, scales):
        yield notice("items-run-against", names=[naming.unprepared(study, brief=True)[item] for item in items])


def _alpha_table(study: Study, scales: Sequence[Scale]) -> Table:
    names = naming.mentions(study)
    reversals = id_and_title_columns(
        "column.reversed",
        ["; ".join(study.model.names[item] for item in scale.reversed_items) for scale in scales],
        [Listing([names[item] for item in scale.reversed_items], len(names)) for scale in scales],
    )
    if not reversed_items(scales):
        reversals = [(heading, values) for heading, values in reversals if heading.only == "machines"]
    return simple_table(
        "table.reliability",
        *id_and_title_columns(
            "column.scale", [scale.id for scale in scales], [_scale_title(study, scale) for scale in scales]
        ),
        (column("column.items", "count"), [len(scale.items) for scale in scales]),
        (column("column.cronbach")._replace(id="alpha"), [scale.alpha for scale in scales]),
        *reversals,
    )


@ANALYSIS.table("reliability", NEEDS_CORRELATIONS)
def reliability_table(study: Study) -> Table:
    """People see all the items as they are. For programs, `all` turns the items the way of the first component."""
    scales, whole = find_scales(study), all_items(study)
    totals, against_first = [whole], study.model.loadings[:, 0] < 0
    if against_first.any() and not study.display.scale_columns:
        totals = [_measure(study, "all", whole.items, against_first), whole._replace(id="all-unreversed")]
    return replace(
        _alpha_table(study, [*scales, *totals]),
        layout=partial(_alpha_table, study, scales if _is_one_scale(study, scales) else [*scales, whole]),
        notices=partial(_notices, study, scales),
    )


def _is_one_scale(study: Study, scales: Sequence[Scale]) -> bool:
    """Return whether a figure for all the items would only repeat that of the one scale."""
    return len(scales) == 1 and len(scales[0].items) == study.model.n_features and not scales[0].reversed_items


@ANALYSIS.table("items", NEEDS_CORRELATIONS)
def items_table(study: Study) -> Table:
    model, names, own_scales = study.model, naming.mentions(study), find_scales(study)
    scales = own_scales or [all_items(study)]
    # Programs get the items in the sheet's order, and people by scale.
    items = np.concatenate([scale.items for scale in scales])
    order = np.argsort(items, kind="stable")

    def gather(values: Sequence[Floats | Mask | Indices]) -> Floats:
        return np.asarray(np.concatenate(values)[order])

    def loadings_of(scale: Scale) -> Floats:
        if scale.component is None:
            return np.full(len(scale.items), np.nan)
        return np.asarray(model.pattern[scale.items, scale.component])

    owners = gather([np.full(len(scale.items), index) for index, scale in enumerate(scales)])
    loadings = gather([loadings_of(scale) for scale in scales])
    is_reversed = gather([scale.is_reversed for scale in scales])
    table = simple_table(
        "table.items",
        *id_and_title_columns(
            "column.indicator",
            [model.names[item] for item in items[order]],
            [names[item] for item in items[order]],
            phrase("column.item"),
        ),
        *id_and_title_columns(
            "column.component",
            [scales[owner].id for owner in owners],
            [_scale_title(study, scales[owner]) for owner in owners],
            phrase("column.scale"),
        ),
        (column("column.loading")._replace(only="machines" if scales[0].component is None else ""), loadings),
        (column("column.item_total"), gather([scale.item_total for scale in scales])),
        (column("column.alpha_without"), gather([scale.alpha_without for scale in scales])),
        (column("column.reversed", "flag")._replace(only="machines"), is_reversed.astype(float)),
    )
    return replace(
        table,
        note=_describe_items(study, "note.items-reversed", reversed_items(scales)),
        order=np.lexsort((-np.abs(np.nan_to_num(loadings)), owners)),
        notices=partial(_notices, study, own_scales),
    )


# Text


@ANALYSIS.section("reliability")
def write_reliability(study: Study, profile: ReportProfile) -> SectionContent:
    if study.model.correlation is None:
        return
    say, scales = phrase_builder(study), find_scales(study)
    whole = {"count": study.model.n_features, "alpha": format_fixed(all_items(study).alpha)}
    if not scales:
        yield Text(say("reliability.no-scales"), say("reliability.all-items", **whole))
        return

    assumption = _describe_items(study, "reliability.assumption", reversed_items(scales))
    unreversed = unreversed_items(study, scales)
    sentences = [
        say("reliability.given" if study.display.scale_columns else "reliability.from-components", table="reliability"),
        phrase("reliability.not-polychoric") if study.model.options.polychoric else "",
        _describe_items(study, "reliability.reversed", reversed_items(scales)),
    ]
    if not _is_one_scale(study, scales):
        sentences.append(say("reliability.all-unreversed" if assumption else "reliability.all-items", **whole))
    yield Text(*sentences)
    yield reliability_table(study)
    if not with_alpha(scales):
        yield Text(*_compare_with_usual(study, scales))
        return

    checks = check_items(study, scales)
    yield Text(say("items.table", table="items"), *_describe_checks(study, checks))
    yield items_table(study)
    warning = _describe_items(study, "reliability.understated", unreversed)
    yield Summary(_list_alphas(study, with_alpha(scales)), assumption, warning)
    doubtful = sorted({*checks.on_several, *checks.on_none, *checks.weak})
    # An item that awaits reversal makes the others of its scale look weak too.
    key, items = ("reliability.unreversed", unreversed) if unreversed else ("reliability.conclusion", doubtful)
    yield Conclusion(*_compare_with_usual(study, scales), _describe_items(study, key, items))


def _describe_items(study: Study, key: str, items: Sequence[int], **details: object) -> Message:
    """Say something of these items, by name while they are few. Say nothing if there are none."""
    if not items:
        return ""
    mentions = naming.mentions(study)
    names = [mentions[item] for item in items] if len(items) <= MAX_NAMED else phrase("items.count", count=len(items))
    return phrase(key, names=names, count=len(items), **details)


def _list_alphas(study: Study, scales: Sequence[Scale]) -> Message:
    if len(scales) > MAX_NAMED:
        alphas = sorted(scale.alpha for scale in scales)
        return phrase(
            "reliability.range", count=len(scales), low=format_fixed(alphas[0]), high=format_fixed(alphas[-1])
        )
    parts = []
    for scale in scales:
        name, alpha = _scale_title(study, scale), format_fixed(scale.alpha)
        parts.append(phrase("reliability.of-scale", name=name, alpha=alpha, count=len(scale.items)))
    return phrase("reliability.summary", alphas=Listing(parts, joiner="semicolon"))


def _compare_with_usual(study: Study, scales: Sequence[Scale]) -> Iterator[Message]:
    kinds = {
        "reliability.reaches": [scale for scale in scales if round(scale.alpha, 3) >= USUAL_MIN_ALPHA],
        "reliability.falls-short": [scale for scale in scales if round(scale.alpha, 3) < USUAL_MIN_ALPHA],
        "reliability.too-few": [scale for scale in scales if len(scale.items) < 2],
    }
    for key, chosen in kinds.items():
        if names := [_scale_title(study, scale) for scale in chosen]:
            yield phrase(key, names=Listing(names, len(names)), count=len(names), least=USUAL_MIN_ALPHA)


def _describe_checks(study: Study, checks: ItemChecks) -> Iterator[Message]:
    weak = _describe_items(study, "items.weak", checks.weak, least=MIN_ITEM_TOTAL)
    yield weak or phrase("items.none-weak", least=MIN_ITEM_TOTAL)
    yield _describe_items(study, "items.lowering", checks.lowering, least=MIN_GAIN)
    yield _describe_items(study, "items.on-several", checks.on_several, least=SALIENT)
    yield _describe_items(study, "items.on-none", checks.on_none, least=SALIENT)


add_phrases(
    {
        "no-scales": (
            "Unrotated components are not scales, so only all the items together are given. Add --rotate varimax, or name your scales with --scale.",
            "未旋转的主成分不能当作维度，因此只给出全部题项的结果。请加上 --rotate varimax，或用 --scale 指定各维度。",
        ),
        "items-run-against": (
            "Some items run against the rest of their scale: {names}. Check their wording: --reverse should name the items that are worded in reverse, and no others.",
            "以下题项与所在维度的其余题项方向相反：{names}。请核对题意：--reverse 应当指明且只指明反向题。",
        ),
        "all-items": ("All items", "全部题项"),
        "table.items": ("Each item within its scale", "题项分析"),
        "table.reliability": ("Reliability of the scales", "各维度的信度"),
        "column.items": ("Items", "题项数"),
        "column.scale": ("Scale", "维度"),
        "column.cronbach": ("Cronbach's α", "克隆巴赫 α 系数"),
        "column.reversed": ("Reversed for α", "计算 α 时反向计分的题项"),
        "column.loading": ("Loading", "载荷"),
        "column.item_total": ("Item–total correlation", "校正的项总计相关性"),
        "column.alpha_without": ("α if deleted", "删除该题后的 α"),
        "note.items-reversed": (
            "The last two columns are computed with {names:and} reversed.",
            "后两列按{names:and}反向计分后的数据计算。",
        ),
        "items.count": ("{count} items", "{count} 个题项"),
        "reliability.no-scales": (
            "The components were not rotated, so the items are not divided into scales.",
            "主成分未经旋转，故不据此划分维度。",
        ),
        "reliability.given": (
            "{table} gives Cronbach's α for the scales that were defined in advance.",
            "预设各维度的克隆巴赫 α 系数见{table}。",
        ),
        "reliability.from-components": (
            "Each item is counted in the scale of the component on which it loads most, and {table} gives Cronbach's α.",
            "各题项按绝对值最大的载荷归入相应维度，克隆巴赫 α 系数见{table}。",
        ),
        "reliability.not-polychoric": (
            "It is computed from the answers themselves, not from the polychoric correlations.",
            "α 系数按原始作答计算，未使用多分格相关。",
        ),
        "reliability.reversed": (
            "{names:and} {count:~runs|run} against the other items of {count:~its scale|their scales}, and {count:~was|were} reversed for this purpose.",
            "{names:and}与所在维度的其余题项方向相反，计算时作了反向计分。",
        ),
        "reliability.reaches": (
            "For {names:and}, α reaches the usual standard of {least}.",
            "{names:and}的 α 系数达到常用标准 {least}。",
        ),
        "reliability.falls-short": (
            "For {names:and}, α is under the usual standard of {least}.",
            "{names:and}的 α 系数低于常用标准 {least}。",
        ),
        "reliability.too-few": (
            "{names:and} {count:~has|have} fewer than two items, and so no α.",
            "{names:and}的题项少于两个，无法计算 α 系数。",
        ),
        "reliability.all-items": (
            "For all {count} items together, α is {alpha}; this applies only if they all measure one thing and are scored the same way round.",
            "全部 {count} 个题项的 α 系数为 {alpha}；该值仅在各题测量同一特质且计分方向一致时才有意义。",
        ),
        "reliability.all-unreversed": (
            "For all {count} items together, without that reversal, α is {alpha}; this applies only if they all measure one thing and are scored the same way round.",
            "不作上述反向计分时，全部 {count} 个题项的 α 系数为 {alpha}；该值仅在各题测量同一特质且计分方向一致时才有意义。",
        ),
        "items.table": (
            "{table} gives each item's correlation with the sum of the others in its scale, and the scale's α without it.",
            "各题项校正的项总计相关性及删除该题后的 α 系数见{table}。",
        ),
        "items.none-weak": ("None of those correlations is under {least}.", "项总计相关性均不低于 {least}。"),
        "items.weak": ("That correlation is under {least} for {names:and}.", "{names:and}的项总计相关性低于 {least}。"),
        "items.lowering": (
            "For {names:and}, deleting the item would raise its scale's α by {least} or more.",
            "{count:~删除|分别删除}{names:and}，可使所在维度的 α 系数提高 {least} 以上。",
        ),
        "items.on-several": (
            "{names:and} {count:~has|have} loadings of size {least} or more on more than one component.",
            "{names:and}在不止一个主成分上的载荷绝对值达到 {least}。",
        ),
        "items.on-none": (
            "{names:and} {count:~has|have} no loading of size {least} or more.",
            "{names:and}的载荷绝对值均未达到 {least}。",
        ),
        "reliability.of-scale": ("{alpha} for {name} ({count} items)", "{name}（{count} 题）为 {alpha}"),
        "reliability.summary": ("Cronbach's α is {alphas:and}.", "从克隆巴赫 α 系数看，{alphas}。"),
        "reliability.range": (
            "Cronbach's α of the {count} scales runs from {low} to {high}.",
            "{count} 个维度的克隆巴赫 α 系数为 {low}～{high}。",
        ),
        "reliability.unreversed": (
            "{names:and} {count:~runs|run} against the other items of {count:~its scale|their scales}, so {count:~its|their} scoring should be checked.",
            "{names:and}与所在维度的其余题项方向相反，宜核对其计分方向。",
        ),
        "reliability.understated": (
            "This understates the reliability if {names:and} {count:~is|are} scored the wrong way round, as the correlations suggest.",
            "从相关系数看，{names:and}的计分方向可能有误；若确实如此，则信度被低估。",
        ),
        "reliability.assumption": (
            "This assumes that {names:and} {count:~is|are} scored in reverse.",
            "上述结果以{names:and}反向计分为前提。",
        ),
        "reliability.conclusion": (
            "{names:and} {count:~is|are} not clearly tied to just one scale, by {count:~its|their} loadings or {count:~its|their} correlation with the other items, and should be reviewed before the questionnaire is used again.",
            "从载荷或与同维度其他题项的相关看，{names:and}的维度归属不够明确，再次使用问卷前宜加以检查。",
        ),
    }
)
