"""Descriptions of figures in the data's own coordinates, which any writer can draw.

A chart builds its plot only when it is shown, so a plot's text is already in the current language.
"""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from pcacli.arrays import Floats, Indices

# These colours are outside the palette. The faint grey is for marks that are only background.
NEUTRAL, FAINT, BLACK = -1, -2, -3
DAYS_IN_A_YEAR = 365.2425

Kind = Literal[
    "points",
    "line",  # This joins data points.
    "path",  # The corners of this line are not data. NaN breaks it.
    "outline",  # This is an ellipse or a hull round some rows.
    "guide",  # This dashed line shows a limit, a rule or a cut.
    "columns",  # These rise from y = 0.
    "bars",  # These run from x = 0, and are stacked if they share a y.
    "arrows",  # These start at the origin.
    "captions",  # These are labels with no mark.
]


class Axis(NamedTuple):
    """One axis of a plot. On a `date` axis, a value is 2000 + (days since 2000-01-01) / DAYS_IN_A_YEAR."""

    title: str = ""
    categories: Sequence[str] = ()  # at 0, 1, 2 …, from the top or the left
    style: Literal["number", "count", "percent", "date", "log"] = "number"
    falling: bool = False  # runs from high to low, as wavenumbers do


class Series(NamedTuple):
    """Marks of one kind and one colour."""

    kind: Kind
    x: Floats
    y: Floats
    name: str = ""  # in the legend, which gives a name once
    labels: Sequence[str] = ()  # of each mark, or of none
    colour: int = 0  # an index into the palette, which also chooses a marker and a dash
    right: bool = False  # measured on the right-hand axis
    named: Sequence[int] = ()  # indices of the marks whose labels are printed, the most important first
    shades: Floats | None = None  # of each point, on the plot's colour bar, in place of the colour
    shapes: Indices | None = None  # of each point, as indices into the plot's shapes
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


class Picture(NamedTuple):
    """A plot that has been rendered as a file."""

    content: bytes
    width: float  # in inches, as is the height
    height: float
    remark: str = ""  # what the caption must add, such as how many labels were left off
    tooltips: Sequence[tuple[str, float, float, str]] = ()  # in an SVG, each named mark's name, x, y and values
