"""What each component measures, in words. Every claim rests on a loading or a communality."""

from dataclasses import replace

import numpy as np

from pcacli.analyses.components import homes
from pcacli.analyses.helpers import naming
from pcacli.analyses.helpers.registry import table
from pcacli.analyses.helpers.tabulating import simple, texts, worded
from pcacli.analyses.helpers.voice import fixed, some, teller, with_values
from pcacli.analyses.meaning import Meaning, along_the_curve, is_read_from_eigenvectors, meanings, theme
from pcacli.arrays import Indices
from pcacli.blocks import Table, Text
from pcacli.blocks.numbers import display_width
from pcacli.detect.schema import Kind
from pcacli.i18n import Listing, Message, phrase
from pcacli.model.study import Study, cached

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
    stem = naming.common_start(inside).rstrip("0123456789_-. ")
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
    return teller(study)("gist.long-side", leader=names[0], count=len(side) - 1, total=len(side))


def gist(study: Study, place: int) -> Message:
    """A component's name: the user's, or else a plain one made from its indicators."""
    meaning, names, tell = meanings(study)[place], naming.mentions(study), teller(study)
    if given := naming.given_name(study, place):
        return phrase("quoted", text=given)
    up, down = ([names[each] for each in side[:_IN_A_NAME]] for side in (meaning.up, meaning.down))
    if meaning.shape == "contrast":
        return tell("gist.contrast", up=_side(study, meaning, meaning.up), down=_side(study, meaning, meaning.down))
    if meaning.shape == "curve":
        changes = len(meaning.down)
        return tell(
            f"gist.{_CURVE_NAMES[changes]}-of-curve" if changes < len(_CURVE_NAMES) else "gist.wave", count=changes
        )
    if meaning.shape == "level":
        return tell("gist.level-but" if down else "gist.level", names=down)
    if meaning.shape != "mainly":
        return tell(f"gist.{meaning.shape}", up=up, down=down)
    if study.is_a(Kind.QUESTIONNAIRE) and (found := _theme(study, place)):
        return found
    leading = meaning.up if len(meaning.up) else meaning.down
    if study.is_a(Kind.QUESTIONNAIRE) and naming.is_worded(study):
        return phrase("gist.items-like", text=naming.titles(study)[leading[0]])
    if len(leading) > _MOST_A_SIDE:
        return tell("gist.led-by", count=len(leading), names=[names[each] for each in leading[:_IN_A_NAME]])
    return tell("gist.mainly" if len(meaning.up) else "gist.inversely", names=[names[each] for each in leading])


def reading(study: Study, place: int) -> Message:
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
    if are_scales(study) and place not in homes(model.pattern):
        return tell("means.no-scale", **details)
    noun = tell("the-indicators")
    up, down = (replace(with_values(names, values, side), noun=noun) for side in (meaning.up, meaning.down))
    key: str = meaning.shape
    if meaning.shape == "level":
        key = "level-but" if len(meaning.down) else "level"
        up = with_values(names, values, meaning.up[:_IN_A_NAME])
        details |= {"least": fixed(np.floor(values[meaning.up].min() * 100) / 100, 2), "count": len(meaning.up)}
    elif meaning.shape == "mainly" and study.is_a(Kind.QUESTIONNAIRE):
        return _of_a_scale(study, place, details)
    elif meaning.shape == "mainly" and len(meaning.down):
        key = "mainly-and-inversely" if len(meaning.up) else "inversely"
    elif meaning.shape == "contrast":
        key = _CONTRASTS[sum(each.shape == "contrast" for each in meanings(study)[:place]) % len(_CONTRASTS)]
    return tell(f"means.{key}", up=up, down=down, falling=len(meaning.down), **details)


def _of_a_scale(study: Study, place: int, details: dict[str, object]) -> Message:
    meaning = meanings(study)[place]
    members = np.r_[meaning.up, meaning.down]
    lead = int(members[np.abs(meaning.values[members]).argmax()])
    name = naming.titles(study)[lead]
    item = phrase("quoted", text=name) if naming.is_worded(study) else name
    key = "means.named-scale" if _theme(study, place) else "means.scale"
    return teller(study)(key, count=len(members), item=item, value=fixed(meaning.values[lead]), **details)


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
    return teller(study)(f"means.{key}-of-curve", count=changes, **places, **details)


def coverage(study: Study) -> Message:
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


def _has_a_name(study: Study, place: int) -> bool:
    """One that is worth repeating."""
    if naming.given_name(study, place):
        return True
    if are_scales(study):
        return place in homes(study.model.pattern)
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


@table("interpretation")
def interpretation(study: Study) -> Table:
    sentences = [*(reading(study, place) for place in range(study.model.kept)), coverage(study)]
    grid = simple("interpretation", texts("component", [*study.model.components, ""]), worded("sentence", sentences))
    return replace(grid, prose=[Text(sentence) for sentence in sentences])
