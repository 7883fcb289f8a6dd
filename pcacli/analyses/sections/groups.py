"""Whether the groups differ, and how."""

from collections.abc import Iterator

import numpy as np

from pcacli.analyses import figures, groups, panel
from pcacli.analyses.figures import colouring, outlines, sampling
from pcacli.analyses.figures.planes import Pair
from pcacli.analyses.helpers import naming
from pcacli.analyses.helpers.voice import SIGNIFICANT, fixed, how_many, opposed, p_value, some, teller
from pcacli.analyses.sections import Conclusion, Passage, Summary, arrows, custom
from pcacli.blocks import Text
from pcacli.i18n import Message, phrase
from pcacli.model.study import Study
from pcacli.stats.anova import PERMUTATIONS
from pcacli.stats.grouping import numbered, overlaps

NOTABLE = 0.5  # standard deviations between a group and the others
WELL_APART = 0.9  # of each group's points, that are nearest to its own centre
_MOST_DISCUSSED = 3  # components


def write(study: Study) -> Passage:
    if not (study.group and custom.has_scores(study)):
        return
    tell, found = teller(study), groups.groups_of(study)
    column = naming.column_title(study, study.group)
    means = tell("groups.means", table="groups", count=int(found.named.sum()), column=column)
    if groups.are_tested(study):
        yield from _tested(study, column, means)
    else:
        yield Text(means, *_untested(study))
        yield groups.groups(study)
    if study.model.drawable > 1:
        reads_arrows = custom.has_biplot(study) and not study.display.steps
        yield Text(_overlap(study), arrows.reading(study, "biplot") if reads_arrows else "")
        yield from figures.charts(study, custom.map_kind(study))
    yield from _elsewhere(study)


def _names(study: Study) -> list[str]:
    return [name for name in groups.groups_of(study).names if name]


def _untested(study: Study) -> Iterator[Message]:
    found, names = groups.groups_of(study), _names(study)
    if len(names) > 1:
        first = found.means[found.named] @ study.model.coefficients[:, 0]
        ends = {"high": names[first.argmax()], "low": names[first.argmin()]}
        yield teller(study)("groups.ends", component=naming.component_mention(study, 0), **ends)
    if study.model.options.weights and study.fitted:
        yield teller(study)("groups.weighted")


def _tested(study: Study, column: str, means: Message) -> Passage:
    tell, (each, whole), count = teller(study), groups.tests_of(study), len(_names(study))
    overall = {
        "column": column,
        "count": count,
        "share": float(whole.r2[0]),
        "f": fixed(whole.f[0], 1),
        "p": _p(whole.p[0]),
    }
    differ = whole.p[0] < SIGNIFICANT
    yield Text(means, tell("groups.method", table="group-tests", permutations=PERMUTATIONS))
    yield groups.groups(study)
    yield groups.group_tests(study)
    kept = each.r2[: study.model.kept]
    telling = [
        place for place in np.argsort(-np.nan_to_num(kept), kind="stable").tolist() if each.p[place] < SIGNIFICANT
    ]
    sentences = [tell("groups.differ" if differ else "groups.alike", **overall)]
    sentences += [
        _on_a_component(study, place, column, place == telling[0], differ) for place in telling[:_MOST_DISCUSSED]
    ]
    if panel.is_panel(study):
        sentences.append(tell("groups.repeated"))
    if not differ:
        yield Text(*sentences)
        yield Summary(tell("summary.groups-alike", **overall))
        yield Conclusion(tell("conclusion.groups-alike", column=column))
        return
    apart = int(np.linalg.norm(groups.contrasts(study), axis=1).argmax()) if count > 2 else 0
    details = {
        "name": _names(study)[apart],
        "other": _names(study)[1 - apart if count == 2 else apart],
        "traits": _traits(study, apart),
    }
    kind = "two" if count == 2 else "apart"
    yield Text(*sentences, tell(f"groups.{kind}", **details))
    yield Summary(tell(f"summary.groups-{kind}", **overall, **details))
    leading = int(np.abs(groups.contrasts(study)[apart] * study.model.scale / study.model.sd).argmax())
    yield Conclusion(tell(f"conclusion.groups-{kind}", **overall, by=naming.mentions(study)[leading], **details))


def _p(p: float) -> str:
    """A permutation test's p has no smaller value than its last."""
    return f"p\u00a0=\u00a0{p:.3f}"


def _on_a_component(study: Study, place: int, column: str, is_best: bool, differ: bool) -> Message:
    each, names = groups.tests_of(study).components, _names(study)
    gaps = groups.contrasts(study) @ study.model.coefficients[:, place]
    apart = int(np.abs(gaps).argmax()) if len(names) > 2 else int(gaps.argmax())
    test = phrase(
        "f-test", one=each.freedom[0], other=each.freedom[1], f=fixed(each.f[place], 1), p=p_value(each.p[place])
    )
    key = "groups.next"
    if is_best:
        key = "groups.best" if differ else "groups.only"
    way = phrase("groups.above" if gaps[apart] > 0 else "groups.below", name=names[apart])
    if len(names) == 2:
        way = phrase("groups.above-the-other", name=names[apart], other=names[1 - apart])
    component = naming.component_mention(study, place)
    return teller(study)(key, component=component, column=column, share=float(each.r2[place]), test=test, way=way)


def _traits(study: Study, group: int) -> Message:
    model, names = study.model, naming.mentions(study)
    gaps = groups.contrasts(study)[group] * model.scale / model.sd
    found = groups.groups_of(study)
    means = found.means[found.named]
    is_at_an_end = np.where(gaps > 0, means.argmax(axis=0), means.argmin(axis=0)) == group
    if is_at_an_end.any():
        gaps = np.where(is_at_an_end, gaps, 0)  # or one of the other groups would belie the sentence
    order = np.argsort(-np.abs(gaps), kind="stable")
    notable = order[: max(1, np.count_nonzero(np.abs(gaps) >= NOTABLE))]
    sides = (("higher", notable[gaps[notable] > 0]), ("lower", notable[gaps[notable] < 0]))
    return opposed(
        [teller(study)(f"groups.{way}", names=some(names, places, 4)) for way, places in sides if len(places)]
    )


def _elsewhere(study: Study) -> Passage:
    if not (found := groups.separation(study)):
        return
    tell, share = teller(study), float(groups.tests_of(study).components.r2[found.place])
    component = naming.component_title(study, found.place)
    key = "groups.elsewhere" if found.place >= study.model.kept else "groups.off-the-map"
    details = {"component": component, "share": share, "p": p_value(found.p), "searched": found.searched}
    yield Text(tell(key, **details), tell("groups.plane", figure="separation"))
    yield from figures.charts(study, "separation")
    if found.place >= study.model.kept:
        yield Summary(tell("summary.elsewhere", **details))
        yield Conclusion(tell("conclusion.elsewhere", **details))


def _overlap(study: Study) -> Message:
    """Which groups keep to themselves among the points that the map draws."""
    tell, kind, known = teller(study), custom.map_kind(study), dict[str, int]()
    rows = sampling.scored(study, flagged_first=study.new).rows
    texts = rows.chunk.side[str(study.group)]
    labels = numbered(texts[texts != ""], known)
    if not (1 < len(known) <= colouring.MOST_CLASSES and np.bincount(labels).min() >= outlines.FEWEST_ROWS["data"]):
        return tell("groups.map", figure=kind)
    points = rows.along(Pair(study, *figures.plane(study)).coefficients)[texts != ""]
    is_clear, nearest_to_their_own = overlaps(labels, points)
    clear = np.flatnonzero(is_clear)
    key = f"groups.{how_many(len(clear), len(known))}-clear"
    if not is_clear.all() and nearest_to_their_own[~is_clear].min() >= WELL_APART:
        key = "groups.well-apart"
    return tell(key, figure=kind, names=some(list(known), clear))
