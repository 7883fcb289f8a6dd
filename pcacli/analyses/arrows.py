"""What the arrows of a loading plot or a biplot show."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pcacli.analyses.common import naming
from pcacli.analyses.common.wording import list_names, phrase_builder
from pcacli.analyses.plotting.planes import Pair, plane
from pcacli.arrays import Floats, Indices
from pcacli.i18n import Message, add_phrases, phrase
from pcacli.model.study import Study

CLOSE, OPPOSITE = 20, 150  # degrees: from the middle of a bundle, and between two arrows
LONG = 0.5  # of the longest arrow, for one whose direction is worth reading
_MOST_NAMED = 4


def bundles(angles: Floats) -> Iterator[Indices]:
    """The sets of arrows that lie close together, the largest first, given the angle between each two."""
    near = angles <= CLOSE
    while (sizes := near.sum(axis=1)).max() > 1:
        yield (members := np.flatnonzero(near[sizes.argmax()]))
        near[members] = near[:, members] = False


def reading(study: Study, figure: str) -> Message:
    say, pair = phrase_builder(study), Pair(study, *plane(study))
    arrows = pair.raw_loadings if figure == "biplot" else pair.loadings
    lengths = np.linalg.norm(arrows, axis=1)
    long = np.argsort(-lengths, kind="stable")[: np.count_nonzero(lengths >= LONG * lengths.max())]
    names, directions = [naming.mentions(study)[each] for each in long], arrows[long] / lengths[long, None]
    angles = np.degrees(np.arccos((directions @ directions.T).clip(-1, 1)))
    found = [replace(list_names(names, each, _MOST_NAMED), noun=say("the-indicators")) for each in bundles(angles)]
    opposed: Message = ""
    if angles.max() >= OPPOSITE:
        one, other = np.unravel_index(angles.argmax(), angles.shape)
        opposed = phrase("arrows.opposite", names=[names[one], names[other]])
    if not found:
        return say("arrows.apart", figure=figure, name=names[0], opposed=opposed)
    also = phrase("arrows.also", names=found[1]) if found[1:] else ""
    return say("arrows.close", figure=figure, names=found[0], also=also, opposed=opposed)


add_phrases(
    {
        "arrows.close": (
            "In {figure}, the arrows of {names:and} lie close together{also}; within such a set, {indicators} tend to rise and fall together.{opposed}",
            "{figure}中，{names:and}的箭头方向相近{also}，同一组内的{indicators}大体同升同降。{opposed}",
        ),
        "arrows.also": (", as do those of {names:and}", "，{names:and}也是如此"),
        "arrows.apart": (
            "In {figure}, the longer arrows all point in different directions, and the longest is that of {name}.{opposed}",
            "{figure}中，较长的箭头方向各不相同，以{name}的最长。{opposed}",
        ),
        "arrows.opposite": (" Those of {names:and} point nearly opposite ways.", "{names:and}的方向则近乎相反。"),
    }
)
