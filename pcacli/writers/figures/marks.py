"""What can be on a canvas. Units are pixels, from the top left."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from pcacli.locales import printable
from pcacli.writers.document import cells
from pcacli.writers.figures.palette import INK

Point = tuple[float, float]
SMALL, NORMAL = 11.0, 13.0


class Shape(NamedTuple):
    corners: Sequence[Point]
    colour: str
    hover: str = ""


class Disc(NamedTuple):
    at: Point
    radius: float
    colour: str
    hover: str = ""


class Stroke(NamedTuple):
    points: Sequence[Point]
    colour: str
    width: float = 1.0
    dashed: bool = False


class Words(NamedTuple):
    at: Point  # the middle of the line's height
    text: str
    anchor: Literal["start", "middle", "end"] = "middle"
    size: float = SMALL
    colour: str = INK
    angle: float = 0.0  # degrees, anticlockwise


Mark = Shape | Disc | Stroke | Words


class Drawing(NamedTuple):
    width: float
    height: float
    marks: Sequence[Mark]


def box(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def length(text: str, size: float = SMALL) -> float:
    """About how wide the text is drawn, erring on the wide side."""
    wide = cells(text) - len(text)
    return size * (wide + 0.6 * (len(text) - wide))


def fitted(text: str, room: float, size: float = SMALL) -> str:
    text = printable(text)
    if length(text, size) <= room:
        return text
    kept = text[: int(room / size / 0.6)]
    while length(kept + "…", size) > room:
        kept = kept[:-1]
    return kept + "…"
