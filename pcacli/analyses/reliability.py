"""Which items form which scale, and whether each scale is reliable."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pcacli.analyses import reliability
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
from pcacli.analyses.common.wording import (
    format_fixed,
    how_many,
    join_clauses,
    list_names,
    list_with_values,
    phrase_builder,
)
from pcacli.analyses.components import SALIENT, primary_components
from pcacli.analyses.suitability import covariances
from pcacli.arrays import Floats, Indices
from pcacli.blocks import Table, Text
from pcacli.i18n import Message, add_phrases, phrase
from pcacli.model.study import Study, cached
from pcacli.stats import reliability as statistics

ANALYSIS = Analysis()


class Scales(NamedTuple):
    """The components as scales, with the items that load negatively reversed."""

    homes: Indices  # of each item
    loadings: Floats  # there
    item_total: Floats
    alpha_without: Floats
    alphas: Floats  # of each component, and then of all the items


@cached
def scales(study: Study) -> Scales:
    model, covariance = study.model, covariances(study)
    home = primary_components(model.pattern)
    own = model.pattern[np.arange(model.width), home]

    def of(members: Indices, loadings: Floats) -> statistics.Reliability:
        signs = np.where(loadings[members] < 0, -1, 1)
        return statistics.reliability(covariance[np.ix_(members, members)] * np.outer(signs, signs))

    item_total, alpha_without, alphas = np.empty(model.width), np.empty(model.width), []
    for place in range(model.kept):
        members = np.flatnonzero(home == place)
        alpha, item_total[members], alpha_without[members] = of(members, own)
        alphas.append(alpha)
    alphas.append(of(np.arange(model.width), model.loadings[:, 0]).alpha)
    return Scales(home, own, item_total, alpha_without, np.array(alphas))


@ANALYSIS.table("items", NEEDS_CORRELATIONS)
def items_table(study: Study) -> Table:
    model, found = study.model, scales(study)
    titles = [naming.component_title(study, place) for place in found.homes.tolist()]
    grid = simple_table(
        "table.items",
        *id_and_title_columns("column.indicator", model.names, naming.mentions(study), phrase("column.item")),
        *id_and_title_columns("column.component", [model.components[place] for place in found.homes], titles),
        (column("column.loading"), found.loadings),
        (column("column.item_total"), found.item_total),
        (column("column.alpha_without"), found.alpha_without),
    )
    return replace(grid, order=np.lexsort((-np.abs(found.loadings), found.homes)))


@ANALYSIS.table("reliability", NEEDS_CORRELATIONS)
def reliability_table(study: Study) -> Table:
    model, found = study.model, scales(study)
    titles = [*(naming.component_title(study, place) for place in range(model.kept)), phrase("all-items")]
    return simple_table(
        "table.reliability",
        *id_and_title_columns("column.scale", [*model.components, "all"], titles),
        (column("column.items", "count"), np.r_[np.bincount(found.homes, minlength=model.kept), model.width]),
        (column("column.cronbach")._replace(id="alpha"), found.alphas),
    )


ALPHA_GRADES = (0.6, 0.7, 0.8)  # poor, marginal, acceptable, good
ACCEPTABLE = 0.7
WORTH_DROPPING = 0.01  # the rise in α
WEAK_ITEM = 0.3  # its correlation with the sum of the others


@ANALYSIS.section("reliability")
def write_reliability(study: Study, profile: ReportProfile) -> SectionContent:
    if study.model.correlation is None:
        return
    say, alphas = phrase_builder(study), reliability.scales(study).alphas
    turned = np.flatnonzero(study.model.loadings[:, 0] < 0)
    whole = {
        "alpha": format_fixed(alphas[-1]),
        "names": list_names(naming.mentions(study), turned),
        "turned": len(turned),
    }
    yield Text(*_misfits(study))
    yield Text(
        say("reliability.method", table="reliability"),
        *_grades(study),
        say("reliability.whole-reversed" if len(turned) else "reliability.whole", count=study.model.width, **whole),
    )
    yield reliability.reliability_table(study)
    yield Text(say("items.table", table="items"), *_weak_items(study))
    yield reliability.items_table(study)
    scored = alphas[:-1][~np.isnan(alphas[:-1])]
    if len(scored):
        key = "summary.alphas" if len(scored) > 1 else "summary.alpha"
        yield Summary(say(key, low=format_fixed(scored.min(), 2), high=format_fixed(scored.max(), 2)))
        yield Conclusion(*_conclusion(study))


def _titles(study: Study) -> list[Message]:
    return [naming.component_title(study, place) for place in range(study.model.kept)]


def _grades(study: Study) -> Iterator[Message]:
    say, alphas = phrase_builder(study), reliability.scales(study).alphas[:-1]
    grades = np.where(np.isnan(alphas), -1, np.searchsorted(ALPHA_GRADES, alphas.round(3), "right"))
    found = [
        say(f"alpha.{grade}", names=list_with_values(_titles(study), alphas, np.flatnonzero(grades == grade), 10))
        for grade in reversed(range(len(ALPHA_GRADES) + 1))
        if grade in grades
    ]
    if found:
        yield say("reliability.grades", grades=join_clauses(found))
    if len(lone := np.flatnonzero(grades < 0)):
        yield say("reliability.too-few", names=list_names(_titles(study), lone), count=len(lone))


def _weak_items(study: Study) -> Iterator[Message]:
    say, found, names = phrase_builder(study), reliability.scales(study), naming.mentions(study)
    weak = np.flatnonzero(found.item_total < WEAK_ITEM)
    if len(weak):
        yield say("items.weak", names=list_with_values(names, found.item_total, weak), least=WEAK_ITEM, count=len(weak))
    elif not np.isnan(found.item_total).all():
        yield say("items.none-weak", least=WEAK_ITEM)
    gains = np.flatnonzero(found.alpha_without - found.alphas[found.homes] >= WORTH_DROPPING)
    yield say(
        "items.gain" if len(gains) else "items.no-gain",
        names=list_names(names, gains),
        count=len(gains),
        least=WORTH_DROPPING,
    )


def _doubtful(study: Study) -> dict[str, Indices]:
    salient = np.count_nonzero(np.abs(study.model.pattern) >= SALIENT, axis=1)
    own = reliability.scales(study).loadings
    return {
        "twice": np.flatnonzero(salient > 1),
        "nowhere": np.flatnonzero(salient == 0),
        "reversed": np.flatnonzero(own <= -SALIENT),
    }


def _misfits(study: Study) -> Iterator[Message]:
    say, names, doubtful = phrase_builder(study), naming.mentions(study), _doubtful(study)
    for key, places in doubtful.items():
        if len(places):
            yield say(f"items.{key}", names=list_names(names, places, 10), count=len(places), least=SALIENT)
    if not (len(doubtful["twice"]) or len(doubtful["nowhere"])):
        yield say("items.clean", least=SALIENT)


def _conclusion(study: Study) -> Iterator[Message]:
    say, alphas, doubtful = phrase_builder(study), reliability.scales(study).alphas[:-1].round(3), _doubtful(study)
    sound, unsound = np.flatnonzero(alphas >= ACCEPTABLE), np.flatnonzero(alphas < ACCEPTABLE)
    key = how_many(len(sound), len(sound) + len(unsound))
    details = {"sound": list_names(_titles(study), sound, 10), "unsound": list_names(_titles(study), unsound, 10)}
    yield say(f"conclusion.reliable-{key}", count=len(sound), others=len(unsound), **details)
    if len(sound) and len(doubtful["reversed"]):
        turned = doubtful["reversed"]
        yield say("conclusion.reverse-first", names=list_names(naming.mentions(study), turned, 10), count=len(turned))
    weak = np.flatnonzero(reliability.scales(study).item_total < WEAK_ITEM)
    if len(places := np.unique(np.r_[doubtful["twice"], doubtful["nowhere"], weak])):
        yield phrase("conclusion.review-items", names=list_names(naming.mentions(study), places, 10), count=len(places))


add_phrases(
    {
        "conclusion.reliable-all": (
            "The items of {sound:and} are consistent enough to be summed into scale scores.",
            "{sound:and}的内部一致性均达到要求，可以分别计算维度得分。",
        ),
        "conclusion.reliable-some": (
            "The items of {sound:and} are consistent enough to be summed into scale scores. {unsound:and} {others:~is|are} not yet reliable enough, and {others:~needs|need} more or better items.",
            "{sound:and}的内部一致性达到要求，可以计算维度得分；{unsound:and}尚未达到，需要增补或修改题项。",
        ),
        "conclusion.reliable-none": (
            "No scale is yet consistent enough for its items to be summed.",
            "各维度的内部一致性均未达到要求，不宜直接计算维度得分。",
        ),
        "conclusion.reverse-first": (
            "{names:and} must be reversed before {count:~its scale is|their scales are} summed.",
            "计分时须先将{names:and}反向。",
        ),
        "conclusion.review-items": (
            "Before the questionnaire is used again, {names:and} should be reviewed.",
            "再次使用该问卷前，宜修订{names:and}。",
        ),
        "all-items": ("All items", "全部题项"),
        "reliability.method": (
            "Each item is counted in the scale on which it loads most, and is reversed if it loads negatively. {table} gives Cronbach's α for each scale.",
            "各题项归入其载荷最大的维度，载荷为负者反向计分。各维度的克隆巴赫 α 系数见{table}。",
        ),
        "reliability.grades": ("Reliability is {grades}.", "{grades}。"),
        "alpha.3": ("good for {names:and}", "{names:and}的信度良好"),
        "alpha.2": ("acceptable for {names:and}", "{names:and}的信度可以接受"),
        "alpha.1": ("marginal for {names:and}", "{names:and}的信度勉强可用"),
        "alpha.0": ("poor for {names:and}", "{names:and}的信度不足"),
        "reliability.too-few": (
            "{names:and} {count:~has|have} fewer than two items, and so no α.",
            "{names:and}的题项少于两个，无法计算 α 系数。",
        ),
        "reliability.whole": (
            "For all {count} items together, α is {alpha}.",
            "全部 {count} 个题项的 α 系数为 {alpha}。",
        ),
        "reliability.whole-reversed": (
            "For all {count} items together it is {alpha}, after reversing {names:and}, which {turned:~runs|run} against the rest.",
            "将与其余题项方向相反的{names:and}反向计分后，全部 {count} 个题项的 α 系数为 {alpha}。",
        ),
        "items.table": (
            "{table} gives each item's correlation with the sum of the others in its scale, and the scale's α without it.",
            "各题项校正的项总计相关性及删除该题后的 α 系数见{table}。",
        ),
        "items.weak": ("That correlation is under {least} for {names:and}.", "{names:and}的项总计相关性低于 {least}。"),
        "items.none-weak": ("All those correlations are {least} or more.", "各题项的项总计相关性均不低于 {least}。"),
        "items.gain": (
            "Dropping {names:and} would {count:~|each }raise α by {least} or more.",
            "删除{names:and}可使所在维度的 α 系数提高 {least} 以上。",
        ),
        "items.no-gain": (
            "Removing any one item would not raise α by as much as {least}.",
            "删除任一题项都不会使 α 系数提高 {least} 以上。",
        ),
        "items.twice": (
            "{names:and} {count:~loads|load} {least} or more on more than one component, so {count:~it does|they do} not belong cleanly to one scale.",
            "{names:and}同时在多个维度上的载荷达到 {least}，归属不够明确。",
        ),
        "items.nowhere": (
            "{names:and} {count:~reaches|reach} {least} on no component.",
            "{names:and}在各维度上的载荷均未达到 {least}。",
        ),
        "items.reversed": (
            "{names:and} {count:~loads|load} negatively, and so {count:~seems|seem} to be worded in reverse.",
            "{names:and}的载荷为负，应属反向题。",
        ),
        "items.clean": (
            "Every item loads {least} or more on just one component.",
            "每个题项都只在一个维度上的载荷达到 {least}，结构清晰。",
        ),
        "summary.alphas": (
            "Cronbach's α of the scales runs from {low} to {high}.",
            "各维度的克隆巴赫 α 系数为 {low}～{high}。",
        ),
        "summary.alpha": ("Cronbach's α of the scale is {low}.", "该维度的克隆巴赫 α 系数为 {low}。"),
        "table.items": ("Each item within its scale", "题项分析"),
        "table.reliability": ("Reliability of the scales", "各维度的信度"),
        "column.items": ("Items", "题项数"),
        "column.scale": ("Scale", "维度"),
        "column.cronbach": ("Cronbach's α", "克隆巴赫 α 系数"),
        "column.loading": ("Loading", "载荷"),
        "column.item_total": ("Item–total correlation", "校正的项总计相关性"),
        "column.alpha_without": ("α if deleted", "删除该题后的 α"),
    }
)
