"""What a figure is drawn on: a pair of components, the indicators that it has room for, or time."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from pcacli.analyses.common import naming
from pcacli.analyses.common.analysis import Unavailable
from pcacli.analyses.common.wording import phrase_builder
from pcacli.analyses.plotting.sampling import largest_indices
from pcacli.arrays import Floats, Indices, Texts
from pcacli.blocks.plots import Axis
from pcacli.detect.periods import in_years
from pcacli.errors import UsageError
from pcacli.i18n import Message, phrase, translate
from pcacli.model.study import Study
from pcacli.options import DisplayOptions

NO_PLANE = Unavailable(phrase("lacks.plane"))
MAX_SPREAD_RATIO = 3.0  # the ratio of the two spreads, past which one scale for both would leave a thin band
MAX_DRAWN_INDICATORS = 60
MAX_NAMED_PERIODS = 16  # periods other than years that are named as the sheet names them
_YEARS = 1000, 3000  # between which a number is a year of the calendar


def title_with_share(study: Study, component: int) -> str:
    """Return an axis title such as `PC1 (62.0%)`."""
    share = float(study.model.leading(component + 1).shares[component])
    key = "axis.component" if share >= 0.001 else "axis.slight-component"
    return translate(key, name=naming.component_title(study, component), share=share)


def has_chosen_axes(study: Study) -> bool:
    return study.display.axes != DisplayOptions().axes


def chosen_pair(study: Study) -> "Pair | None":
    """Return the pair that --axes names, or None if the data has only one component."""
    components = chosen_components(study)
    return Pair(study, *components) if max(components) < study.model.n_plottable else None


class Pair:
    """Two components, kept or not, counted from 0."""

    def __init__(self, study: Study, first: int, second: int) -> None:
        self.study, self.components = study, [first, second]
        self._leading = study.model.leading(max(first, second) + 1)

    @property
    def coefficients(self) -> Floats:
        return self._leading.coefficients[:, self.components]

    @property
    def loadings(self) -> Floats:
        return self._leading.loadings[:, self.components]

    @property
    def raw_loadings(self) -> Floats:
        """Return the loadings in the units that were analysed, where an indicator counts by its size."""
        return np.asarray(self.loadings * (self.study.model.sd / self.study.model.scale)[:, None])

    @cached_property
    def covariance(self) -> Floats:
        """Return the covariance of the fitted rows' scores, which an oblique rotation leaves correlated."""
        return self.study.model.score_covariance(self.coefficients)

    @property
    def units(self) -> Floats:
        """Return the lengths that look alike along the two axes. Both are 1 unless that leaves a thin band."""
        spreads = np.sqrt(self.covariance.diagonal())
        return spreads if spreads.all() and spreads.max() >= MAX_SPREAD_RATIO * spreads.min() else np.ones(2)

    @property
    def axes(self) -> tuple[Axis, Axis]:
        return Axis(title_with_share(self.study, self.components[0])), Axis(
            title_with_share(self.study, self.components[1])
        )

    @property
    def symbols(self) -> dict[str, Message]:
        """Return the two symbols as the blanks of a phrase."""
        first, second = (naming.component_symbol(self.study, component) for component in self.components)
        return {"first": first, "second": second}


def chosen_components(study: Study) -> list[int]:
    """Return the two components that --axes names, from 0. The default ones may be more than the data has."""
    components = [int(number) - 1 for number in study.display.axes.split(",")]
    if max(components) >= study.model.n_plottable and has_chosen_axes(study):
        raise UsageError("no-such-axis", axes=study.display.axes, most=study.model.n_plottable)
    return components


def strongest_indicators(loadings: Floats, most: int = MAX_DRAWN_INDICATORS) -> Indices:
    """Return the indicators that a figure has room for, in their own order."""
    return np.sort(largest_indices(np.sum(loadings**2, axis=1), most))


def chosen_arrows(study: Study, loadings: Floats, usual_count: int) -> Indices:
    """Return the indicators that get an arrow: those that --arrows names, or else the longest."""
    arrows = study.display.arrows
    if arrows and not arrows.isdecimal():
        return np.array(sorted(naming.find_indicators(study, arrows, "--arrows")))
    return strongest_indicators(loadings, int(arrows or usual_count))


def arrows_note(study: Study, shown: int) -> Message:
    if shown == study.model.n_features:
        return ""
    are_named = study.display.arrows and not study.display.arrows.isdecimal()
    key = "drawn.chosen-arrows" if are_named else "drawn.longest-arrows"
    return phrase_builder(study)(key, shown=shown, total=study.model.n_features)


def indicator_labels(study: Study, indices: Indices) -> list[str]:
    mentions = naming.mentions(study)
    return [str(mentions[index]) for index in indices.tolist()]


def fewer_indicators_note(study: Study) -> Message:
    if study.model.n_features <= MAX_DRAWN_INDICATORS:
        return ""
    return phrase_builder(study)("drawn.strongest", shown=MAX_DRAWN_INDICATORS, total=study.model.n_features)


class Timeline(NamedTuple):
    """An axis of time, with where each of some periods lies on it. An empty period lies at NaN."""

    axis: Axis
    positions: Floats


def timeline(study: Study, periods: Texts) -> Timeline:
    title, years, given = naming.column_title(study, "time"), in_years(periods), periods != ""
    known = years[given]
    if (known % 1 == 0).all():
        return Timeline(Axis(title, style="count"), years)
    names = list(dict.fromkeys(periods[given][np.argsort(known, kind="stable")].tolist()))
    if len(names) > MAX_NAMED_PERIODS and np.isfinite(known).all():
        is_dated = _YEARS[0] <= known.min() and known.max() < _YEARS[1]
        return Timeline(Axis(title, style="date" if is_dated else "number"), years)
    positions = dict(zip(names, range(len(names)), strict=True))
    return Timeline(Axis(title, names), np.array([positions.get(name, np.nan) for name in periods.tolist()], float))
