"""What the arrows of a loading plot or a biplot show."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pcacli.analyses import figures
from pcacli.analyses.figures.planes import Pair
from pcacli.analyses.helpers import naming
from pcacli.analyses.helpers.voice import some, teller
from pcacli.arrays import Floats, Indices
from pcacli.i18n import Message, phrase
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
    tell, pair = teller(study), Pair(study, *figures.plane(study))
    arrows = pair.raw_loadings if figure == "biplot" else pair.loadings
    lengths = np.linalg.norm(arrows, axis=1)
    long = np.argsort(-lengths, kind="stable")[: np.count_nonzero(lengths >= LONG * lengths.max())]
    names, directions = [naming.mentions(study)[each] for each in long], arrows[long] / lengths[long, None]
    angles = np.degrees(np.arccos((directions @ directions.T).clip(-1, 1)))
    found = [replace(some(names, each, _MOST_NAMED), noun=tell("the-indicators")) for each in bundles(angles)]
    opposed: Message = ""
    if angles.max() >= OPPOSITE:
        one, other = np.unravel_index(angles.argmax(), angles.shape)
        opposed = phrase("arrows.opposite", names=[names[one], names[other]])
    if not found:
        return tell("arrows.apart", figure=figure, name=names[0], opposed=opposed)
    also = phrase("arrows.also", names=found[1]) if found[1:] else ""
    return tell("arrows.close", figure=figure, names=found[0], also=also, opposed=opposed)
