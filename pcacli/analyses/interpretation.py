"""What each component measures, in words. Every claim rests on a loading or a communality."""

from dataclasses import replace

import numpy as np

from pcacli.analyses.helpers import naming
from pcacli.analyses.helpers.registry import table
from pcacli.analyses.helpers.tabulating import simple, texts, worded
from pcacli.analyses.helpers.voice import fixed, some, teller, with_values
from pcacli.analyses.meaning import Meaning, is_read_from_eigenvectors, meanings, theme
from pcacli.arrays import Indices
from pcacli.locales import Listing, Words, phrase
from pcacli.model.study import Study
from pcacli.readers import Kind
from pcacli.report.parts import Table, Text
from pcacli.report.widths import cells

POORLY_REPRESENTED = 0.5
_CURVE_NAMES = ("level", "slope", "curvature")  # by changes of sign
_EVEN = 0.8  # of a curve's largest entry, which its least reaches
_IN_A_NAME = 2  # indicators
_CLOSE_BEHIND = 0.7  # of the first one's loading
_MOST_A_SIDE, _LONGEST_SIDE = 3, 44  # indicators and cells
_CONTRASTS = ("contrast", "contrast-again", "contrast-once-more")  # so that no two in a row are worded alike


def _theme(study: Study, meaning: Meaning) -> Words:
    """Of a questionnaire's component: a word of its items' wording, or the stem of their names."""
    members, titles = {*meaning.up.tolist(), *meaning.down.tolist()}, naming.unprepared(study)
    inside = [title for place, title in enumerate(titles) if place in members]
    outside = [title for place, title in enumerate(titles) if place not in members]
    if not outside:
        return ""
    stem = naming.common_start(inside).rstrip("0123456789_-. ")
    if len(inside) > 1 and stem and not naming.is_worded(study) and not any(each.startswith(stem) for each in outside):
        return phrase("gist.items-of", stem=stem)
    return phrase("gist.theme", text=word) if (word := theme(inside, outside)) else ""


def _leaders(study: Study, meaning: Meaning, side: Indices) -> list[Words]:
    """The first of one side of a contrast, with those close behind it if they are short enough to name."""
    sizes, plain = np.abs(meaning.values[side]), naming.unprepared(study, brief=True)
    places = side[: np.count_nonzero(sizes >= _CLOSE_BEHIND * sizes[0])]
    names = [naming.mentions(study)[each] for each in places]
    if len(places) == 1 or (
        len(places) <= _MOST_A_SIDE and sum(cells(plain[each]) for each in places) <= _LONGEST_SIDE
    ):
        return names
    return [phrase("and-others", names=names[:1])]


def gist(study: Study, place: int) -> Words:
    """A component's name: the user's, or else a plain one made from its indicators."""
    meaning, names, tell = meanings(study)[place], naming.mentions(study), teller(study)
    if given := naming.given_name(study, place):
        return phrase("quoted", text=given)
    up, down = ([names[each] for each in side[:_IN_A_NAME]] for side in (meaning.up, meaning.down))
    if meaning.shape == "contrast":
        up, down = (_leaders(study, meaning, side) for side in (meaning.up, meaning.down))
    if meaning.shape == "curve":
        changes = len(meaning.down)
        return tell(
            f"gist.{_CURVE_NAMES[changes]}-of-curve" if changes < len(_CURVE_NAMES) else "gist.wave", count=changes
        )
    if meaning.shape == "level":
        return tell("gist.level-but" if down else "gist.level", names=down)
    if meaning.shape != "mainly":
        return tell(f"gist.{meaning.shape}", up=up, down=down)
    if study.is_a(Kind.QUESTIONNAIRE) and (found := _theme(study, meaning)):
        return found
    leading = meaning.up if len(meaning.up) else meaning.down
    if study.is_a(Kind.QUESTIONNAIRE) and naming.is_worded(study):
        return phrase("gist.items-like", text=naming.titles(study)[leading[0]])
    is_cut = len(meaning.up) + len(meaning.down) > _IN_A_NAME
    return tell(f"gist.{'led-by' if is_cut else 'mainly'}", names=[names[each] for each in leading[:_IN_A_NAME]])


def reading(study: Study, place: int) -> Words:
    """One sentence on a component."""
    model, meaning, names = study.model, meanings(study)[place], naming.mentions(study)
    tell, values = teller(study), meaning.values
    details: dict[str, object] = {
        "component": phrase("nth-component", number=place + 1),
        "tag": phrase("component-tag", title=naming.component_title(study, place), share=float(model.shares[place])),
        "loading": phrase("word.coefficient" if is_read_from_eigenvectors(study) else "word.loading"),
        "gist": gist(study, place),
    }
    if meaning.shape == "curve":
        return _of_a_curve(study, meaning, details)
    up, down = (with_values(names, values, side) for side in (meaning.up, meaning.down))
    key: str = meaning.shape
    if meaning.shape == "level":
        key = "level-but" if len(meaning.down) else "level"
        up = with_values(names, values, meaning.up[:_IN_A_NAME])
        details |= {"least": fixed(np.floor(values[meaning.up].min() * 100) / 100, 2), "count": len(meaning.up)}
    elif meaning.shape == "mainly" and study.is_a(Kind.QUESTIONNAIRE):
        return _of_a_scale(study, meaning, details)
    elif meaning.shape == "mainly" and len(meaning.down):
        key = "mainly-and-inversely" if len(meaning.up) else "inversely"
    elif meaning.shape == "contrast":
        key = _CONTRASTS[sum(each.shape == "contrast" for each in meanings(study)[:place]) % len(_CONTRASTS)]
    return tell(f"means.{key}", up=up, down=down, falling=len(meaning.down), **details)


def _of_a_scale(study: Study, meaning: Meaning, details: dict[str, object]) -> Words:
    members = np.r_[meaning.up, meaning.down]
    lead = int(members[np.abs(meaning.values[members]).argmax()])
    name = naming.titles(study)[lead]
    item = phrase("quoted", text=name) if naming.is_worded(study) else name
    key = "means.named-scale" if _theme(study, meaning) else "means.scale"
    return teller(study)(key, count=len(members), item=item, value=fixed(meaning.values[lead]), **details)


def _of_a_curve(study: Study, meaning: Meaning, details: dict[str, object]) -> Words:
    names, telling, changes = naming.mentions(study), meaning.up, len(meaning.down)
    values = meaning.values
    places = {
        "peak": names[int(np.abs(values).argmax())],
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
    return teller(study)(f"means.{key}-of-curve", count=changes, **places, **details)


def coverage(study: Study) -> Words:
    """How well the kept components stand for each indicator."""
    communalities, tell = study.model.communalities, teller(study)
    poor = np.argsort(communalities, kind="stable")[: np.count_nonzero(communalities < POORLY_REPRESENTED)]
    if len(poor) == len(communalities):
        return tell("represented.none", most=fixed(communalities.max()))
    if len(poor) > 3:
        return tell(
            "represented.many-poorly",
            count=len(poor),
            names=with_values(naming.mentions(study), communalities, poor[:2]),
        )
    if len(poor):
        return tell("represented.poorly", names=with_values(naming.mentions(study), communalities, poor))
    if communalities.min() > 1 - 1e-9:
        return tell("represented.wholly")
    least = np.floor(communalities.min() * 100 + 1e-9) / 100
    return tell(
        "represented.well", least=float(least), name=some(naming.mentions(study), [int(communalities.argmin())])
    )


def names_in_turn(study: Study, most: int) -> Listing:
    """A clause on each of the first components and its name. The list says if it is cut."""
    model = study.model
    live = [place for place in range(model.kept) if model.variances[place]]
    found = [
        phrase("summary.next-name" if place else "summary.name", number=place + 1, gist=gist(study, place))
        for place in live[:most]
    ]
    return Listing(found, most, joiner="semicolon")


@table("interpretation")
def interpretation(study: Study) -> Table:
    sentences = [*(reading(study, place) for place in range(study.model.kept)), coverage(study)]
    grid = simple("interpretation", texts("component", [*study.model.components, ""]), worded("sentence", sentences))
    return replace(grid, prose=[Text(sentence) for sentence in sentences])
