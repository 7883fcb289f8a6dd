"""A figure, described once in the data's own coordinates.

A chart makes its plot at the moment of showing, so a plot holds text in the language in force.
"""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from pcacli.arrays import Floats, Indices

NEUTRAL, FAINT, BLACK = -1, -2, -3  # colours outside the palette; a faint grey is for what is only background
DAYS_IN_A_YEAR = 365.2425

Kind = Literal[
    "points",
    "line",  # joins its points, each of which is a datum
    "path",  # a stroke whose corners mean nothing; NaN breaks it
    "outline",  # a closed path round some rows: an ellipse or a hull
    "guide",  # a dashed path: a limit, a rule or a cut
    "columns",  # upright from y = 0
    "bars",  # level from x = 0; those at one y are stacked
    "arrows",  # from the origin
    "captions",  # labels with no mark
]


class Axis(NamedTuple):
    """What one direction measures. A `date` is 2000 plus the years, of DAYS_IN_A_YEAR each, since that one began."""

    title: str = ""
    categories: Sequence[str] = ()  # at 0, 1, 2 …, from the top or the left
    style: Literal["number", "count", "percent", "date", "log"] = "number"
    falling: bool = False  # as wavenumbers are


class Series(NamedTuple):
    """Marks of one kind and one colour."""

    kind: Kind
    x: Floats
    y: Floats
    name: str = ""  # in the legend, which gives a name once
    labels: Sequence[str] = ()  # of each mark, or of none
    colour: int = 0  # a place in the palette, which also chooses a marker and a dash
    right: bool = False  # measured on the right-hand axis
    named: Sequence[int] = ()  # the points, arrows or captions whose labels are printed, the most wanted first
    shades: Floats | None = None  # of each point, on the plot's colour bar, in place of the colour
    shapes: Indices | None = None  # of each point, as places among the plot's shapes
    width: float = 0.7  # of a column or bar, in its axis's units
    dashed: bool = False  # arrows that took no part in the fit


class Plane(NamedTuple):
    """One of the pairs of components that a figure can be drawn on."""

    name: str
    title: str
    plot: Callable[[], "Plot"]


class Plot(NamedTuple):
    """Series on a pair of axes."""

    x: Axis
    y: Axis
    series: Sequence[Series]
    right: Axis | None = None
    equal: bool = False  # a unit is as long on both axes
    crossed: bool = False  # lines through the origin
    legend: str = ""  # its title
    scale: str = ""  # the title of the colour bar
    shape_title: str = ""
    shapes: Sequence[str] = ()  # what each shape of point stands for
    below: Sequence["Plot"] = ()  # further panels, which share the x axis and the legend
    planes: Sequence[Plane] = ()  # that a page's reader can switch among; the first is this plot


class HeatMap(NamedTuple):
    """A matrix as coloured cells. NaN is an empty cell."""

    rows: Sequence[str]
    columns: Sequence[str]
    values: Floats
    scale: str = ""  # the title of the colour bar
    reach: float = 1.0  # the colours run from −reach to reach
