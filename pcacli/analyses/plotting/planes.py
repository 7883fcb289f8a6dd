"""The pair of components that a figure is drawn on."""

from functools import cached_property

import numpy as np

from pcacli.analyses.common import naming
from pcacli.analyses.common.analysis import Unavailable
from pcacli.analyses.common.wording import phrase_builder
from pcacli.analyses.plotting.sampling import furthest
from pcacli.arrays import Floats, Indices
from pcacli.blocks.plots import Axis
from pcacli.errors import UsageError
from pcacli.i18n import Message, phrase, translate
from pcacli.model.study import Study
from pcacli.options import DisplayOptions

NO_PLANE = Unavailable(phrase("lacks.plane"))
MOST_UNEQUAL = 3.0  # the ratio of the two spreads, past which one scale for both would leave a thin band


def with_share(study: Study, place: int) -> str:
    """PC1 (62.0%)"""
    share = float(study.model.leading(place + 1).shares[place])
    key = "axis.component" if share >= 0.001 else "axis.slight-component"
    return translate(key, name=naming.component_title(study, place), share=share)


def are_chosen(study: Study) -> bool:
    return study.display.axes != DisplayOptions().axes


def chosen(study: Study) -> "Pair | None":
    """That of --axes. None where the data has only one component."""
    places = plane(study)
    return Pair(study, *places) if max(places) < study.model.drawable else None


class Pair:
    """Two components, kept or not, counted from 0."""

    def __init__(self, study: Study, first: int, second: int) -> None:
        self.study, self.places = study, [first, second]
        self._leading = study.model.leading(max(first, second) + 1)

    @property
    def coefficients(self) -> Floats:
        return self._leading.coefficients[:, self.places]

    @property
    def loadings(self) -> Floats:
        return self._leading.loadings[:, self.places]

    @property
    def raw_loadings(self) -> Floats:
        """In the units that were analysed, where an indicator counts by its size."""
        return np.asarray(self.loadings * (self.study.model.sd / self.study.model.scale)[:, None])

    @cached_property
    def covariance(self) -> Floats:
        """Of the fitted rows' scores, which an oblique rotation leaves correlated."""
        return self.study.model.score_covariance(self.coefficients)

    @property
    def units(self) -> Floats:
        """The lengths that look alike along the two axes of a score plot. Both are 1 unless that leaves a thin band."""
        spreads = np.sqrt(self.covariance.diagonal())
        return spreads if spreads.all() and spreads.max() >= MOST_UNEQUAL * spreads.min() else np.ones(2)

    @property
    def axes(self) -> tuple[Axis, Axis]:
        return Axis(with_share(self.study, self.places[0])), Axis(with_share(self.study, self.places[1]))

    @property
    def symbols(self) -> dict[str, Message]:
        """As the blanks of a phrase."""
        first, second = (naming.component_symbol(self.study, place) for place in self.places)
        return {"first": first, "second": second}


def plane(study: Study) -> list[int]:
    """The two components that --axes names, counted from 0. By default they may be more than the data has."""
    places = [int(number) - 1 for number in study.display.axes.split(",")]
    if max(places) >= study.model.drawable and study.display.axes != DisplayOptions().axes:
        raise UsageError("no-such-axis", axes=study.display.axes, most=study.model.drawable)
    return places


MOST_INDICATORS = 60


def strongest(loadings: Floats, most: int = MOST_INDICATORS) -> Indices:
    """The indicators that a figure has room for, in their own order."""
    return np.sort(furthest(np.sum(loadings**2, axis=1), most))


def chosen_arrows(study: Study, loadings: Floats, usual_count: int) -> Indices:
    """Return the indicators that get an arrow: those that --arrows names, or else the longest."""
    arrows = study.display.arrows
    if arrows and not arrows.isdecimal():
        return np.array(sorted(naming.find_indicators(study, arrows, "--arrows")))
    return strongest(loadings, int(arrows or usual_count))


def arrows_note(study: Study, shown: int) -> Message:
    if shown == study.model.width:
        return ""
    are_named = study.display.arrows and not study.display.arrows.isdecimal()
    key = "drawn.chosen-arrows" if are_named else "drawn.longest-arrows"
    return phrase_builder(study)(key, shown=shown, total=study.model.width)


def arrow_names(study: Study, places: Indices) -> list[str]:
    mentions = naming.mentions(study)
    return [str(mentions[place]) for place in places.tolist()]


def fewer_indicators_note(study: Study) -> Message:
    if study.model.width <= MOST_INDICATORS:
        return ""
    return phrase_builder(study)("drawn.strongest", shown=MOST_INDICATORS, total=study.model.width)
