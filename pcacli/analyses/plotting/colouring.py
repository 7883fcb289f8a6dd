"""What the colours and shapes of points stand for. A group has the same colour in every figure."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pcacli.analyses.common import naming
from pcacli.analyses.common.rows import cluster_of
from pcacli.analyses.common.wording import phrase_builder
from pcacli.analyses.plotting import sampling
from pcacli.arrays import Array, Floats, Indices, Mask
from pcacli.blocks.plots import FAINT, Plot, Series
from pcacli.errors import UsageError
from pcacli.i18n import Message, translate
from pcacli.model.scored_rows import Rows
from pcacli.model.study import Study

MAX_CLASSES = 32  # with a colour and marker of their own
MAX_SHAPES = 7
MAX_NUMBERED_CLASSES = 16  # more numbers than these are a measurement

RowIndices = slice | Indices  # of some rows, among all the study's


class Levels(NamedTuple):
    """The values of a column over all the rows."""

    sizes: dict[str, int]  # of its classes: rising if they are numbers, and else as they first appear
    is_measured: bool


class LegendKey:
    """A column that colours or shapes stand for."""

    def __init__(self, study: Study, side: str) -> None:
        self.study, self.side = study, side

    @property
    def title(self) -> str:
        if self.side == "cluster":
            return ""
        if self.side in ("colour", "shape"):
            return naming.title_of(self.study, sampling.data_with_legend_columns(self.study).side_names[self.side][0])
        return naming.column_title(self.study, self.side)

    def _values(self, rows: Rows, indices: RowIndices) -> Array:
        if self.side == "cluster":
            return cluster_of(self.study, rows, indices)
        return rows.chunk.side[self.side]

    def _texts(self, rows: Rows, indices: RowIndices) -> list[str]:
        values = self._values(rows, indices)
        if values.dtype.kind == "f":
            return [f"{value:.15g}" if value == value else "" for value in values.tolist()]
        texts: list[str] = values.tolist()
        return texts

    @property
    def levels(self) -> Levels:
        key = Levels, self.side, sampling.legend_columns(self.study).get(self.side)
        if key not in self.study.cache:
            self.study.cache[key] = self._count_levels()
        levels: Levels = self.study.cache[key]
        return levels

    def _count_levels(self) -> Levels:
        sizes: Counter[str] = Counter()
        for rows in sampling.all_rows(self.study):
            if self.side == "colour" and rows.chunk.side["colour"].dtype.kind == "f":
                return Levels({}, True)
            sizes.update(np.array(self._texts(rows, rows.span), object)[rows.is_complete].tolist())
        try:
            rising = sorted(sizes, key=lambda name: float(name or "inf"))
        except ValueError:
            return Levels(dict(sizes), False)
        is_measured = len(sizes) > MAX_NUMBERED_CLASSES and self.side not in ("cluster", "shape")
        return Levels({name: sizes[name] for name in rising}, is_measured)

    @cached_property
    def classes(self) -> dict[str, int]:
        """Map each of the largest classes to its index in the palette."""
        if self.side == "cluster":  # by number, whichever of them these rows fall in
            return {name: int(name) - 1 for name in self.levels.sizes if name and int(name) <= MAX_CLASSES}
        sizes = {name: size for name, size in self.levels.sizes.items() if name}
        largest = set(sorted(sizes, key=lambda name: -sizes[name])[:MAX_CLASSES])
        return {name: index for index, name in enumerate(name for name in sizes if name in largest)}

    @property
    def n_uncoloured(self) -> int:
        """Count the classes that have no colour of their own."""
        return sum(map(bool, self.levels.sizes)) - len(self.classes)

    def names(self) -> dict[int, str]:
        """Map each colour to its name in the legend."""
        names = {index: name for name, index in self.classes.items()}
        if self.side == "cluster":
            names = {index: translate("cluster-name", number=index + 1) for index in names}
        else:
            column = sampling.data_with_legend_columns(self.study).side_names[self.side][0]
            names = {index: self.study.display.new_names.get(f"{column}:{name}", name) for index, name in names.items()}
        return names | {FAINT: translate("legend.others" if self.n_uncoloured else "legend.unknown")}

    def colours(self, rows: Rows, indices: RowIndices) -> Indices:
        return np.array([self.classes.get(text, FAINT) for text in self._texts(rows, indices)], np.intp)

    def numbers(self, rows: Rows, indices: RowIndices) -> Floats:
        return np.array([float(text or "nan") for text in self._texts(rows, indices)])


def colour_key(study: Study) -> LegendKey | None:
    """Return the key of --colour, or else that of the groups, or else that of the clusters."""
    if study.display.colour:
        return LegendKey(study, "colour")
    if study.group:
        return LegendKey(study, study.group)
    return LegendKey(study, "cluster") if study.model.clustering else None


def class_key(study: Study) -> LegendKey | None:
    """Return the colours' key, unless its column is a measurement."""
    key = colour_key(study)
    return key if key and not key.levels.is_measured else None


class Colours(NamedTuple):
    """How some rows are coloured: by class, or along a scale."""

    title: str
    codes: Indices  # each row's index in the palette
    names: dict[int, str]
    shades: Floats | None = None

    @staticmethod
    def plain(count: int) -> "Colours":
        return Colours("", np.zeros(count, np.intp), {0: ""})

    @staticmethod
    def shaded(title: str, shades: Floats) -> "Colours":
        return Colours(title, np.where(np.isnan(shades), FAINT, 0), {0: "", FAINT: translate("legend.unknown")}, shades)


def colours_of(study: Study, drawn: sampling.ShownRows, otherwise: Callable[[], Colours] | None = None) -> Colours:
    if not (key := colour_key(study)):
        return otherwise() if otherwise else Colours.plain(len(drawn.indices))
    if key.levels.is_measured:
        return Colours.shaded(key.title, key.numbers(*drawn))
    return Colours(key.title, key.colours(*drawn), key.names())


def _shapes(study: Study, drawn: sampling.ShownRows) -> tuple[Indices | None, str, list[str]]:
    if not study.display.shape:
        return None, "", []
    key, colour = LegendKey(study, "shape"), colour_key(study)
    if len(key.levels.sizes) > MAX_SHAPES:
        raise UsageError("too-many-shapes", column=key.title, count=len(key.levels.sizes), most=MAX_SHAPES)
    if colour and colour.title == key.title and not colour.levels.is_measured:
        return None, "", []  # each colour has a shape of its own already
    names, codes = key.names(), key.colours(*drawn)
    listed = [names[index] for index in key.classes.values()]
    if "" in key.levels.sizes:
        listed.append(names[FAINT])
    return np.where(codes == FAINT, len(listed) - 1, codes), key.title, listed


def with_points(
    study: Study, plot: Plot, drawn: sampling.ShownRows, xy: Floats, colours: Colours, named: Indices
) -> Plot:
    """Put the rows before the plot's other series, with one series for each colour."""
    shapes, shape_title, shape_names = _shapes(study, drawn)
    titles, points = np.array(drawn.titles(study), object), []
    for colour, name in colours.names.items():
        if len(members := np.flatnonzero(colours.codes == colour)):
            series = Series("points", xy[members, 0], xy[members, 1], name, titles[members].tolist(), colour)
            points.append(
                series._replace(
                    named=sampling.named_among(members, named),
                    shades=None if colours.shades is None or colour == FAINT else colours.shades[members],
                    shapes=None if shapes is None else shapes[members],
                )
            )
    legend, scale = (colours.title, "") if colours.shades is None else ("", colours.title)
    plot = plot._replace(series=[*points, *plot.series])
    return plot._replace(legend=legend, scale=scale, shape_title=shape_title, shapes=shape_names)


def colour_notes(study: Study) -> Iterator[Message]:
    say, key = phrase_builder(study), colour_key(study)
    if key and key.title and study.display.shape and LegendKey(study, "shape").title != key.title:
        yield say("drawn.colour-and-shape", colour=key.title, shape=LegendKey(study, "shape").title)
    elif key and key.levels.is_measured:
        yield say("drawn.colour", colour=key.title)
    elif key and key.side == "cluster":
        yield say("drawn.clusters")
    if key and not key.levels.is_measured and key.n_uncoloured:
        yield say("drawn.largest-groups", shown=len(key.classes), others=key.n_uncoloured)


def alarm_colours(is_flagged: Mask) -> Colours:
    return Colours("", is_flagged.astype(np.intp), {0: translate("legend.in-control"), 1: translate("legend.flagged")})
