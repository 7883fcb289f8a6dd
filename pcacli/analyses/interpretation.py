"""What each component measures, in words. Every claim rests on a loading or a communality."""

import os.path
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pcacli.analyses import advice, arrows, components, interpretation, rotation, variance
from pcacli.analyses.common import naming, spss
from pcacli.analyses.common.analysis import Analysis, Conclusion, ReportProfile, SectionContent, Summary, if_available
from pcacli.analyses.common.rows import is_panel
from pcacli.analyses.common.tables import message_column, simple_table, text_column
from pcacli.analyses.common.wording import format_fixed, join_clauses, list_names, list_with_values, phrase_builder
from pcacli.analyses.components import SALIENT, primary_components
from pcacli.analyses.loading_plots import circle_chart, contributions_chart, geometry_chart, loadings_chart
from pcacli.analyses.meanings import Meaning, along_the_curve, is_read_from_eigenvectors, meanings, theme
from pcacli.analyses.plotting.planes import Pair, are_chosen, plane
from pcacli.analyses.ranking import panel
from pcacli.arrays import Indices
from pcacli.blocks import Table, Text
from pcacli.blocks.numbers import display_width
from pcacli.detect.schema import Kind
from pcacli.i18n import Listing, Message, add_phrases, phrase
from pcacli.model.study import Study, cached

ANALYSIS = Analysis()


POORLY_REPRESENTED = 0.5
_CURVE_NAMES = ("level", "slope", "curvature")  # by changes of sign
_EVEN = 0.8  # of a curve's largest entry, which its least reaches
_IN_A_NAME = 2  # indicators
_CLOSE_BEHIND = 0.7  # of the first one's loading
_MOST_A_SIDE, _LONGEST_SIDE = 3, 44  # indicators and cells
_CONTRASTS = ("contrast", "contrast-again", "contrast-once-more")  # so that no two in a row are worded alike


def are_scales(study: Study) -> bool:
    """Whether each component stands for the items that load on it most."""
    return study.is_a(Kind.QUESTIONNAIRE) and study.model.is_rotated


def _theme(study: Study, place: int) -> Message:
    """Of a questionnaire's component: the stem of its items' names, or a word of their wording that no other has."""
    inside, outside = _wordings(study, place)
    if not outside:
        return ""
    stem = os.path.commonprefix(inside).rstrip("0123456789_-. ")  # noqa: RUF071
    if len(inside) > 1 and stem and not naming.is_worded(study) and not any(each.startswith(stem) for each in outside):
        return phrase("gist.items-of", stem=stem)
    word = _shared_words(study)[place]
    rivals = [each for other, each in enumerate(_shared_words(study)) if each and other != place]
    is_its_own = word and not any(word in each or each in word for each in rivals)
    return phrase("gist.theme", text=word) if is_its_own else ""


def _wordings(study: Study, place: int) -> tuple[list[str], list[str]]:
    """Of a component's items, and of the others."""
    meaning, titles = meanings(study)[place], naming.unprepared(study)
    members = {*meaning.up.tolist(), *meaning.down.tolist()}
    inside = [title for item, title in enumerate(titles) if item in members]
    return inside, [title for item, title in enumerate(titles) if item not in members]


@cached
def _shared_words(study: Study) -> list[str]:
    return [theme(*_wordings(study, place)) for place in range(study.model.kept)]


def _side(study: Study, meaning: Meaning, side: Indices) -> Message:
    """Of a contrast: its first indicator with those close behind, or with a count where they are too many to name."""
    sizes, plain = np.abs(meaning.values[side]), naming.unprepared(study, brief=True)
    places = side[: np.count_nonzero(sizes >= _CLOSE_BEHIND * sizes[0])]
    names = [naming.mentions(study)[each] for each in places]
    is_short = len(places) <= _MOST_A_SIDE and sum(display_width(plain[each]) for each in places) <= _LONGEST_SIDE
    if is_short or len(places) == 1:
        return phrase("gist.side", names=names)
    return phrase_builder(study)("gist.long-side", leader=names[0], count=len(side) - 1, total=len(side))


def gist(study: Study, place: int) -> Message:
    """A component's name: the user's, or else a plain one made from its indicators."""
    meaning, names, say = meanings(study)[place], naming.mentions(study), phrase_builder(study)
    if given := naming.given_name(study, place):
        return phrase("quoted", text=given)
    up, down = ([names[each] for each in side[:_IN_A_NAME]] for side in (meaning.up, meaning.down))
    if meaning.shape == "contrast":
        return say("gist.contrast", up=_side(study, meaning, meaning.up), down=_side(study, meaning, meaning.down))
    if meaning.shape == "curve":
        changes = len(meaning.down)
        return say(
            f"gist.{_CURVE_NAMES[changes]}-of-curve" if changes < len(_CURVE_NAMES) else "gist.wave", count=changes
        )
    if meaning.shape == "level":
        return say("gist.level-but" if down else "gist.level", names=down)
    if meaning.shape != "mainly":
        return say(f"gist.{meaning.shape}", up=up, down=down)
    if study.is_a(Kind.QUESTIONNAIRE) and (found := _theme(study, place)):
        return found
    leading = meaning.up if len(meaning.up) else meaning.down
    if study.is_a(Kind.QUESTIONNAIRE) and naming.is_worded(study):
        return phrase("gist.items-like", text=naming.titles(study)[leading[0]])
    if len(leading) > _MOST_A_SIDE:
        return say("gist.led-by", count=len(leading), names=[names[each] for each in leading[:_IN_A_NAME]])
    return say("gist.mainly" if len(meaning.up) else "gist.inversely", names=[names[each] for each in leading])


def reading(study: Study, place: int) -> Message:
    """One sentence on a component."""
    model, meaning, names = study.model, meanings(study)[place], naming.mentions(study)
    say, values = phrase_builder(study), meaning.values
    details: dict[str, object] = {
        "component": phrase("nth-component", number=place + 1),
        "tag": phrase("component-tag", title=naming.component_title(study, place), share=float(model.shares[place])),
        "loading": phrase("word.coefficient" if is_read_from_eigenvectors(study) else "word.loading"),
        "gist": gist(study, place),
    }
    if meaning.shape == "curve":
        return _of_a_curve(study, meaning, details)
    if are_scales(study) and place not in primary_components(model.pattern):
        return say("means.no-scale", **details)
    noun = say("the-indicators")
    up, down = (replace(list_with_values(names, values, side), noun=noun) for side in (meaning.up, meaning.down))
    key: str = meaning.shape
    if meaning.shape == "level":
        key = "level-but" if len(meaning.down) else "level"
        up = list_with_values(names, values, meaning.up[:_IN_A_NAME])
        details |= {"least": format_fixed(np.floor(values[meaning.up].min() * 100) / 100, 2), "count": len(meaning.up)}
    elif meaning.shape == "mainly" and study.is_a(Kind.QUESTIONNAIRE):
        return _of_a_scale(study, place, details)
    elif meaning.shape == "mainly" and len(meaning.down):
        key = "mainly-and-inversely" if len(meaning.up) else "inversely"
    elif meaning.shape == "contrast":
        key = _CONTRASTS[sum(each.shape == "contrast" for each in meanings(study)[:place]) % len(_CONTRASTS)]
    return say(f"means.{key}", up=up, down=down, falling=len(meaning.down), **details)


def _of_a_scale(study: Study, place: int, details: dict[str, object]) -> Message:
    meaning = meanings(study)[place]
    members = np.r_[meaning.up, meaning.down]
    lead = int(members[np.abs(meaning.values[members]).argmax()])
    name = naming.titles(study)[lead]
    item = phrase("quoted", text=name) if naming.is_worded(study) else name
    key = "means.named-scale" if _theme(study, place) else "means.scale"
    return phrase_builder(study)(
        key, count=len(members), item=item, value=format_fixed(meaning.values[lead]), **details
    )


def _of_a_curve(study: Study, meaning: Meaning, details: dict[str, object]) -> Message:
    names = [name.replace(" ", "\u00a0") if isinstance(name, str) else name for name in naming.mentions(study)]
    values, telling, changes = meaning.values, meaning.up, len(meaning.down)
    all_changes = np.count_nonzero(np.diff(np.sign(values[along_the_curve(study)])))
    places = {
        "peak": names[int(np.abs(values).argmax())],
        "least": names[int(np.abs(values).argmin())],
        "apart": phrase("means.apart-from-zeros") if all_changes > changes else "",
        "highest": names[int(values.argmax())],
        "lowest": names[int(values.argmin())],
        "middle": names[int((values * -np.sign(values[telling[0]])).argmax())],
        "crossings": [
            phrase("between", first=names[telling[at]], second=names[telling[at + 1]]) for at in meaning.down
        ],
    }
    key = _CURVE_NAMES[changes] if changes < len(_CURVE_NAMES) else "wave"
    if not changes and np.abs(values).min() >= _EVEN * np.abs(values).max():
        key = "even-level"
    elif not changes and len(telling) < len(values):
        key = "partial-level"
    return phrase_builder(study)(f"means.{key}-of-curve", count=changes, **places, **details)


def coverage(study: Study) -> Message:
    """How well the kept components stand for each indicator."""
    communalities, say = study.model.communalities, phrase_builder(study)
    poor = np.argsort(communalities, kind="stable")[: np.count_nonzero(communalities < POORLY_REPRESENTED)]
    if len(poor) == len(communalities):
        return say("represented.none", most=format_fixed(communalities.max()))
    if len(poor) > 3:
        return say(
            "represented.many-poorly",
            count=len(poor),
            names=list_with_values(naming.mentions(study), communalities, poor[:2]),
        )
    if len(poor):
        return say("represented.poorly", names=list_with_values(naming.mentions(study), communalities, poor))
    if communalities.min() > 1 - 1e-9:
        return say("represented.wholly")
    least = np.floor(communalities.min() * 100 + 1e-9) / 100
    return say(
        "represented.well", least=float(least), name=list_names(naming.mentions(study), [int(communalities.argmin())])
    )


def _has_a_name(study: Study, place: int) -> bool:
    """One that is worth repeating."""
    if naming.given_name(study, place):
        return True
    if are_scales(study):
        return place in primary_components(study.model.pattern)
    return meanings(study)[place].shape != "weak"


def names_in_turn(study: Study, most: int) -> Listing:
    """A clause on each of the first components and its name. The list says if it is cut."""
    model = study.model
    live = [place for place in range(model.kept) if model.variances[place]]
    found = []
    for place in live[:most]:
        key = "summary.next-name" if _has_a_name(study, place) else "summary.no-name"
        found.append(phrase(key if place else "summary.name", number=place + 1, gist=gist(study, place)))
    return Listing(found, most, joiner="semicolon")


@ANALYSIS.table("interpretation")
def interpretation_table(study: Study) -> Table:
    sentences = [*(reading(study, place) for place in range(study.model.kept)), coverage(study)]
    grid = simple_table(
        "table.interpretation",
        text_column("column.component", [*study.model.components, ""]),
        message_column("column.sentence", sentences),
    )
    return replace(grid, prose=[Text(sentence) for sentence in sentences])


MOST_READ = 8  # components
_MOST_IN_THE_SUMMARY = 4
_READINGS_A_PARAGRAPH = 4
_MOST_ARROWS = 30
_LONG_ENOUGH_ARROW = 0.5  # to have a direction worth reading


@ANALYSIS.section("components")
def write_components(study: Study, profile: ReportProfile) -> SectionContent:
    model = study.model
    if model.is_rotated:
        yield from _before_rotation(study, profile)
    yield from _readings(study, profile)
    if model.is_rotated:
        yield from _after_rotation(study, profile)
    if 2 < model.width <= _MOST_ARROWS and model.drawable > 1 and _calls_for_a_circle(study, profile):
        yield Text(_circle(study))
        yield from if_available(circle_chart(study))
    if model.width == 2:
        yield from _geometry(study)
    if not study.new:
        yield from _findings(study)


def _calls_for_a_circle(study: Study, profile: ReportProfile) -> bool:
    """Where a biplot follows, that shows the same arrows."""
    if study.has("extra") or study.display.steps:
        return True
    if profile.has_biplot or (study.model.kept == 1 and not are_chosen(study)):
        return False
    return not (study.new or study.is_a(Kind.QUESTIONNAIRE) or study.is_a(Kind.CURVES))


def _before_rotation(study: Study, profile: ReportProfile) -> SectionContent:
    if not (profile.is_coursework and profile.tabulates_indicators) or study.is_a(Kind.QUESTIONNAIRE):
        return
    loadings = np.abs(study.model.loadings)
    counts = {
        "first": np.count_nonzero(loadings.argmax(axis=1) == 0),
        "shared": np.count_nonzero((loadings >= SALIENT).sum(axis=1) > 1),
    }
    key = "unrotated.all-on-first" if counts["first"] == study.model.width else "unrotated.some-on-first"
    yield Text(phrase_builder(study)(key, table="loadings", total=study.model.width, **counts))
    yield replace(components.loadings_table(study), note="")


def _evidence(study: Study, profile: ReportProfile) -> tuple[Message, SectionContent]:
    """The table or figure that the components are read from, with the sentence that introduces it."""
    model, say = study.model, phrase_builder(study)
    if study.is_a(Kind.CURVES):
        return say("read-from.curves", figure="loadings"), if_available(loadings_chart(study))
    if not profile.tabulates_indicators:
        return say("read-from.contributions", figure="contributions"), if_available(contributions_chart(study))
    if model.is_rotated:
        table, key = rotation.rotated_loadings_table(study), "pattern" if rotation.is_oblique(study) else "rotated"
    elif is_read_from_eigenvectors(study):
        table, key = components.eigenvectors_table(study), "eigenvectors"
    else:
        table, key = components.loadings_table(study), "stepwise" if study.display.steps else "loadings"
    if key == "eigenvectors" and study.display.steps:
        return say("read-from.eigenvectors", table=table.id), iter(())  # an earlier step has the table
    if table.order is None:  # only a sorted table needs its note
        table = replace(table, note="")
    return say(f"read-from.{key}", table=table.id), iter([table])


def _readings(study: Study, profile: ReportProfile) -> SectionContent:
    model, say = study.model, phrase_builder(study)
    lead, evidence = _evidence(study, profile)
    read = min(model.kept, MOST_READ)
    sentences = [interpretation.reading(study, place) for place in range(read)]
    if read < model.kept:
        sentences.append(say("means.others", count=model.kept - read, share=float(model.shares[read:].sum())))
    if not is_read_from_eigenvectors(study):
        sentences.append(interpretation.coverage(study))
    first = _READINGS_A_PARAGRAPH if len(sentences) > _READINGS_A_PARAGRAPH + 1 else len(sentences)
    yield Text(lead, *sentences[:first])
    if sentences[first:]:
        yield Text(*sentences[first:])
    yield from evidence
    if spss.is_requested(study) and not model.is_standardized and profile.tabulates_indicators:
        yield Text(say("read-from.raw", table="raw-loadings"))
        yield components.raw_loadings_table(study)


def _after_rotation(study: Study, profile: ReportProfile) -> SectionContent:
    say, axes = phrase_builder(study), rotation.axes(study)
    if rotation.is_oblique(study):
        correlations, pairs = axes.T @ axes, np.triu_indices(len(axes), 1)
        first, second = (int(index[np.abs(correlations[pairs]).argmax()]) for index in pairs)
        named = [naming.component_title(study, place) for place in (first, second)]
        yield Text(
            say(
                "oblique.correlations",
                table="component-correlation",
                names=named,
                r=format_fixed(correlations[first, second]),
            )
        )
        yield rotation.component_correlation_table(study)
        if spss.is_requested(study) and profile.tabulates_indicators:
            yield Text(say("oblique.structure", table="structure"))
            yield rotation.structure_table(study)
    elif profile.is_coursework and not study.is_a(Kind.QUESTIONNAIRE):
        angle = (
            say("rotation.angle", angle=float(np.degrees(np.arccos(min(1, abs(axes[0, 0])))))) if len(axes) == 2 else ""
        )
        yield Text(say("rotation.matrix", table="rotation-matrix"), angle)
        yield rotation.rotation_matrix_table(study)


def _circle(study: Study) -> Message:
    lengths = np.linalg.norm(Pair(study, *plane(study)).loadings, axis=1)
    if np.count_nonzero(lengths >= _LONG_ENOUGH_ARROW) < 3:
        return phrase_builder(study)(
            "circle.short", figure="circle", name=naming.mentions(study)[int(lengths.argmin())]
        )
    return arrows.reading(study, "circle")


def _geometry(study: Study) -> SectionContent:
    """With two indicators, PCA is a turn of the axes."""
    across, up = study.model.eigenvectors[:, 0]
    angle = float(np.degrees(np.arctan(up / across))) if across else 90.0
    yield Text(phrase_builder(study)("geometry", figure="geometry", angle=angle))
    yield from if_available(geometry_chart(study))


def _scope(study: Study) -> Message:
    if study.fitted and is_panel(study):
        return phrase_builder(study)("summary.units", **panel.span(study))
    key = "summary.respondents" if study.is_a(Kind.QUESTIONNAIRE) else "summary.rows"
    return phrase_builder(study)(key, fitted=study.model.rows)


def _findings(study: Study) -> SectionContent:
    model, say = study.model, phrase_builder(study)
    most = model.kept if model.kept <= _MOST_IN_THE_SUMMARY else _MOST_IN_THE_SUMMARY - 1
    yield Summary(
        say(
            "summary.components",
            scope=_scope(study),
            width=model.width,
            count=model.kept,
            share=float(model.shares.sum()),
            rotated=phrase("summary.rotated", method=phrase(f"rotate.{model.options.rotate}"))
            if model.is_rotated
            else "",
        ),
        say("summary.names", names=interpretation.names_in_turn(study, most)),
    )
    yield Conclusion(*_conclusion(study))


def _conclusion(study: Study) -> Iterator[Message]:
    model, say = study.model, phrase_builder(study)
    gists = [interpretation.gist(study, place) for place in range(min(model.kept, model.rank, _MOST_IN_THE_SUMMARY))]
    details = {"width": model.width, "count": model.kept, "share": float(model.shares.sum())}
    if interpretation.are_scales(study):
        sizes = np.bincount(components.primary_components(model.pattern), minlength=model.kept)
        scales = [
            say(
                "conclusion.scale",
                title=naming.component_symbol(study, place),
                count=int(sizes[place]),
                gist=interpretation.gist(study, place),
            )
            for place in np.flatnonzero(sizes).tolist()
        ]
        yield say("conclusion.scales", width=model.width, count=len(scales), scales=join_clauses(scales))
        return
    yield say("conclusion.reduced" if model.kept < model.dimension else "conclusion.not-reduced", **details)
    if model.is_rotated:
        each = [phrase("conclusion.dimension", number=number, gist=gist) for number, gist in enumerate(gists, 1)]
        yield say("conclusion.dimensions", gists=join_clauses(each))
    elif len(gists) > 1:
        yield say("conclusion.chiefly-and-next", first=gists[0], second=gists[1])
    else:
        yield say("conclusion.chiefly", first=gists[0])
    if advice.has_few_rows(study) and not study.is_a(Kind.CURVES):
        yield say("conclusion.few-rows", fitted=model.rows, width=model.width)


_MOST_INTERPRETED = 20  # indicators; whoever watches more goes by the contributions


@ANALYSIS.section("model")
def write_model(study: Study, profile: ReportProfile) -> SectionContent:
    yield Text(phrase_builder(study)("model.lead"), variance.choice(study))
    yield variance.leading_eigenvalues_table(study)
    if study.model.width <= _MOST_INTERPRETED:
        yield from write_components(study, profile)


add_phrases(
    {
        "model.lead": (
            "The control limits rest on the components of the data to which the model was fitted.",
            "控制限依据的是建模数据的主成分。",
        ),
        "component-tag": ("{title}, {share:.1%}", "{title}，{share:.1%}"),
        "word.loading": ("loading", "载荷"),
        "word.coefficient": ("coefficient", "系数"),
        "gist.level": ("the overall level of the {indicators}", "各{indicators}的综合水平"),
        "gist.level-but": (
            "the overall level of the {indicators} other than {names:and}",
            "{names:and}以外各项的综合水平",
        ),
        "gist.contrast": ("the contrast of {up} with {down}", "{up}与{down}的对比"),
        "gist.side": ("{names:and}", "{names}"),
        "gist.long-side": ("{leader} and {count:words} {count:~other|others}", "{leader}等 {total} 个{indicators}"),
        "gist.mainly": ("{names:and}", "{names:and}"),
        "gist.inversely": ("low values of {names:and}", "{names:and}（负向）"),
        "gist.led-by": ("{count:words} {indicators} led by {names:and}", "{names}等 {count} 个{indicators}"),
        "gist.weak": ("minor differences in {up:and}", "{up:and}等的次要差异"),
        "gist.null": ("no variation", "零方差"),
        "gist.items-of": ("the “{stem}” items", "“{stem}”组题项"),
        "gist.theme": ("the items about “{text}”", "“{text}”方面"),
        "gist.items-like": ("items such as “{text}”", "以“{text}”为代表的题项"),
        "gist.level-of-curve": ("overall level", "曲线的整体水平"),
        "gist.slope-of-curve": ("slope", "曲线的斜率"),
        "gist.curvature-of-curve": ("curvature", "曲线的曲率"),
        "gist.wave": ("finer detail", "曲线的细部起伏"),
        "read-from.loadings": (
            "{table} gives the loadings, which are the correlations of the {indicators} with the components.",
            "各{indicator}在主成分上的载荷（即二者的相关系数）见{table}。",
        ),
        "read-from.stepwise": ("{table} gives the results.", "计算结果见{table}。"),
        "read-from.rotated": (
            "{table} gives the loadings on the rotated components (RC).",
            "旋转后的载荷见{table}，以下所称主成分均指旋转后的主成分。",
        ),
        "read-from.pattern": (
            "{table} gives the pattern loadings on the rotated components (RC).",
            "斜交旋转后的模式矩阵见{table}，以下所称主成分均指旋转后的主成分。",
        ),
        "read-from.eigenvectors": (
            "As the {indicators} keep their own scales, each component is read from the coefficients of its eigenvector ({table}).",
            "由于各{indicator}保留了尺度差异，各主成分按其特征向量的系数来解释（{table}）。",
        ),
        "read-from.curves": (
            "{figure} draws each component as a curve over the {indicators}.",
            "{figure}将各主成分绘成随{indicator}变化的曲线。",
        ),
        "read-from.contributions": (
            "The {indicators} are too many to list, so {figure} shows those that contribute most.",
            "{indicators}较多，不逐一列出，贡献最大的若干个见{figure}。",
        ),
        "read-from.raw": (
            "{table} gives the loadings in the {indicators}' own units.",
            "按各{indicator}原有单位计的载荷见{table}。",
        ),
        "unrotated.all-on-first": (
            "Before rotation, all {total:words} {indicators} load most on the first component ({table}), which leaves the others hard to interpret.",
            "由{table}可见，旋转前，全部 {total} 个{indicators}的最大载荷都在第一个成分上，各成分的含义不易区分，故进行旋转。",
        ),
        "unrotated.some-on-first": (
            "Before rotation, {first:words} of the {total:words} {indicators} load most on the first component, and {shared:words} {shared:~loads|load} notably on more than one ({table}).",
            "由{table}可见，旋转前，{total} 个{indicators}中有 {first} 个的最大载荷在第一个成分上，{shared} 个同时在多个成分上有较大载荷。为便于解释，进行旋转。",
        ),
        "means.level": (
            "{component:capital} ({tag}) measures the overall level: every {loading} is {least} or more, and the largest are those of {up:and}.",
            "各{indicator}在{component}（{tag}）上的{loading}均不低于 {least}，其中{up:and}最高，因此该主成分反映各项的综合水平。",
        ),
        "means.level-but": (
            "{component:capital} ({tag}) measures the overall level apart from {down:and}: the other {count:words} {loading}s are {least} or more, and the largest are those of {up:and}.",
            "除{down:and}外，其余{count:words}个{indicators}在{component}（{tag}）上的{loading}均不低于 {least}，其中{up:and}最高，因此该主成分反映这些{indicators}的综合水平。",
        ),
        "means.contrast": (
            "{component:capital} ({tag}) sets {up:and} against {down:and}.",
            "{component}（{tag}）在{up:and}上有较大的正{loading}，在{down:and}上有较大的负{loading}，反映前者相对于后者的高低。",
        ),
        "means.contrast-again": (
            "{component:capital} ({tag}) contrasts {up:and} with {down:and}.",
            "{component}（{tag}）是{up:and}与{down:and}的对比。",
        ),
        "means.contrast-once-more": (
            "{component:capital} ({tag}) moves with {up:and}, and against {down:and}.",
            "{component}（{tag}）与{up:and}同向变动，与{down:and}反向变动。",
        ),
        "means.mainly": (
            "{component:capital} ({tag}) mainly reflects {up:and}.",
            "{component}（{tag}）主要反映{up:and}。",
        ),
        "means.mainly-and-inversely": (
            "{component:capital} ({tag}) mainly reflects {up:and}, and falls as {down:and} {falling:~rises|rise}.",
            "{component}（{tag}）主要反映{up:and}，并与{down:and}反向变动。",
        ),
        "means.inversely": (
            "{component:capital} ({tag}) is high where {down:and} {falling:~is|are} low.",
            "{component}（{tag}）主要反映{down:and}，其值越小，得分越高。",
        ),
        "means.weak": (
            "{component:capital} ({tag}) has no large {loading}, and picks up only minor differences in {up:and}.",
            "{component}（{tag}）没有较大的{loading}，相对突出的是{up:and}，含义不够明确。",
        ),
        "means.null": ("{component:capital} has no variance.", "{component}的方差为零。"),
        "means.scale": (
            "{component:capital} ({tag}) gathers {count:words} {count:~item|items}, led by {item} ({value}).",
            "{component}（{tag}）包含{count:words}个题项，载荷最大的是{item}（{value}）。",
        ),
        "means.no-scale": (
            "No item loads most on {component} ({tag}), so it forms no scale.",
            "没有题项在{component}（{tag}）上载荷最大，故它不构成独立的维度。",
        ),
        "means.named-scale": (
            "{component:capital} ({tag}) centres on {gist}; it has {count:words} {count:~item|items}, led by {item} ({value}).",
            "{component}（{tag}）包含{count:words}个题项，载荷最大的是{item}（{value}），可概括为{gist}。",
        ),
        "means.level-of-curve": (
            "{component:capital} ({tag}) is the level: its coefficients have one sign, so it moves the whole curve up or down, most of all at {peak}.",
            "{component}（{tag}）各处同号，在{peak}处最强，使整条曲线同升同降，是水平成分。",
        ),
        "means.partial-level-of-curve": (
            "{component:capital} ({tag}) is the level: it moves the curve up or down, most of all at {peak} and hardly at all at {least}.",
            "{component}（{tag}）使曲线同升同降，在{peak}处最强，在{least}处接近于零，是水平成分。",
        ),
        "means.even-level-of-curve": (
            "{component:capital} ({tag}) is the level: its coefficients are nearly equal throughout, so it moves the whole curve up or down.",
            "{component}（{tag}）各处几乎相等，使整条曲线同升同降，是水平成分。",
        ),
        "means.slope-of-curve": (
            "{component:capital} ({tag}) is the slope: {apart}it changes sign once, {crossings:and}, raising the curve around {highest} and lowering it around {lowest}.",
            "{component}（{tag}）{apart}在{crossings:and}变号一次，使曲线在{highest}附近抬高、在{lowest}附近降低，是斜率成分。",
        ),
        "means.curvature-of-curve": (
            "{component:capital} ({tag}) is the curvature: {apart}it changes sign twice, {crossings:and}, so that the curve moves one way around {middle} and the other way on both sides.",
            "{component}（{tag}）{apart}在{crossings:and}各变号一次，使曲线{middle}附近的中段与两侧反向变动，是曲率成分。",
        ),
        "means.wave-of-curve": (
            "{component:capital} ({tag}) changes sign {count:words} times, and describes finer detail, raising the curve around {highest} and lowering it around {lowest}.",
            "{component}（{tag}）变号{count:words}次，反映曲线的细部起伏，在{highest}附近抬高、在{lowest}附近降低。",
        ),
        "means.apart-from-zeros": ("apart from values near zero, ", "除接近零的部分外，"),
        "means.others": (
            "The other {count:words} kept {count:~component holds|components hold} {share:.1%} of the variance and {count:~is|are} not interpreted here.",
            "其余{count:words}个主成分合计占总方差的 {share:.1%}，不再逐一解释。",
        ),
        "represented.well": (
            "The retained components keep at least {least:.0%} of every {indicator}'s variance; the communality is lowest for {name}.",
            "各{indicator}的共同度均不低于 {least:.2f}（{name}最低），信息保留得较为充分。",
        ),
        "represented.wholly": (
            "Together the components keep all of every {indicator}'s variance.",
            "各{indicator}的共同度均为 1，信息没有损失。",
        ),
        "represented.poorly": (
            "Less than half the variance of {names:and} is retained, as the communalities show.",
            "{names:and}的共同度低于 0.5，其信息未能充分反映。",
        ),
        "represented.many-poorly": (
            "For {count:words} {indicators} the communality is under 0.5, the lowest being those of {names:and}.",
            "有 {count} 个{indicators}的共同度低于 0.5，以{names:and}为最低。",
        ),
        "represented.none": (
            "No {indicator} keeps half its variance: the highest communality is {most}.",
            "各{indicator}的共同度均低于 0.5，最高仅 {most}。",
        ),
        "rotation.matrix": (
            "The loadings before rotation, multiplied by the matrix in {table}, give those after it.",
            "旋转前的成分矩阵右乘{table}的成分转换矩阵，即得旋转后的成分矩阵。",
        ),
        "rotation.angle": (
            "This turns the first axis through {angle:.1f}°.",
            "这相当于将第一坐标轴旋转了 {angle:.1f}°。",
        ),
        "oblique.correlations": (
            "The rotation lets the components correlate ({table}). The strongest correlation, {r}, is between {names:and}.",
            "斜交旋转允许主成分相关（{table}），其中{names:and}的相关性最强，为 {r}。",
        ),
        "oblique.structure": (
            "{table} gives the plain correlations of the {indicators} with the components, which include what the components share.",
            "{table}的结构矩阵是各{indicator}与主成分的简单相关系数，其中含有主成分之间相关的影响。",
        ),
        "circle.short": (
            "In {figure}, most arrows are short, so this plane shows only part of the {indicators}' variation, and least of that of {name}.",
            "{figure}中多数箭头较短，说明该平面只反映各{indicator}的部分信息，其中{name}的反映程度最低。",
        ),
        "summary.components": (
            "In a principal component analysis of {width:words} {indicators} across {scope}, {count:words} {count:~component|components}{rotated} {count:~explains|explain} {share:.1%} of the variance.",
            "本文对{scope}的 {width} 个{indicators}作主成分分析，提取{count:words}个主成分{rotated}，累计方差贡献率为 {share:.1%}。",
        ),
        "summary.rotated": (", rotated by {method},", "并用{method}旋转"),
        "summary.rows": ("{fitted:,} {rows}", "{fitted} 个{rows}"),
        "summary.respondents": ("{fitted:,} {rows}", "{fitted} 名{rows}"),
        "summary.units": ("{total:,} {units} ({first} to {last})", "{total} 个{units}{first}至{last}"),
        "summary.names": ("{names:capital}.", "{names}。"),
        "summary.name": ("the {number:ordinal} component reflects {gist}", "{number:ordinal}主成分反映{gist}"),
        "summary.next-name": ("the {number:ordinal} reflects {gist}", "{number:ordinal}主成分反映{gist}"),
        "summary.no-name": ("the {number:ordinal} has no clear meaning", "{number:ordinal}主成分的含义不够明确"),
        "table.interpretation": ("Interpretation", "主成分的解释"),
        "conclusion.reduced": (
            "The {width:words} {indicators} can be reduced to {count:words} {count:~dimension|dimensions}, which {count:~retains|retain} {share:.1%} of their variance.",
            "{width} 个{indicators}可以归结为{count:words}个维度，保留了原始信息的 {share:.1%}。",
        ),
        "conclusion.scales": (
            "The {width:words} items form {count:words} {count:~scale|scales}: {scales}.",
            "{width} 个题项可以归入{count:words}个维度：{scales}。",
        ),
        "conclusion.scale": (
            "{title}, with {count:words} {count:~item|items}, represents {gist}",
            "{title}含 {count} 题，反映{gist}",
        ),
        "conclusion.not-reduced": (
            "The {width:words} {indicators} have been restated as {count:words} components, with nothing lost.",
            "{width} 个{indicators}已转换为{count:words}个主成分，信息没有损失。",
        ),
        "conclusion.chiefly": ("The {subjects} differ chiefly in {first}.", "各{subject}的差异主要在于{first}。"),
        "conclusion.chiefly-and-next": (
            "The {subjects} differ chiefly in {first}. To a lesser extent, they differ in {second}.",
            "各{subject}的差异首先在于{first}，其次在于{second}。",
        ),
        "conclusion.dimensions": ("Of these, {gists}.", "其中，{gists}。"),
        "conclusion.dimension": ("the {number:ordinal} represents {gist}", "{number:ordinal}个维度对应{gist}"),
        "conclusion.few-rows": (
            "With only {fitted} {rows} for {width} {indicators}, other data may give somewhat different components.",
            "由于{row}只有 {fitted} 个而{indicator}有 {width} 个，换一批数据所得的主成分可能有所不同。",
        ),
    }
)
