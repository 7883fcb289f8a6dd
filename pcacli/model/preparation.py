"""What is done to the indicators before anything else: logarithms, directions and the filling of gaps."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pcacli.arrays import Floats, Mask, rows_where
from pcacli.errors import Error, UsageError
from pcacli.locales import say
from pcacli.options import Fitting
from pcacli.readers.cells import LARGEST
from pcacli.readers.chunk import Chunk
from pcacli.readers.dataset import Dataset
from pcacli.stats.imputation import Imputer


@dataclass(frozen=True)
class Best:
    indicator: int
    low: float
    high: float


@dataclass(frozen=True)
class Preparation:
    log: tuple[int, ...] = ()
    negative: tuple[int, ...] = ()
    best: tuple[Best, ...] = ()
    zero: bool = False
    imputer: Imputer | None = None

    @staticmethod
    def asked(dataset: Dataset, options: Fitting) -> Preparation:
        def places(specs: tuple[str, ...], option: str) -> tuple[int, ...]:
            return tuple(dict.fromkeys(dataset.first.finder.among(dataset.first.chosen.indicators, specs, option)))

        log, negative = places(options.log, "--log"), places(options.negative, "--negative")
        best = {
            place: Best(place, low, high)
            for column, low, high in _intervals(options.best)
            for place in places((column,), "--best")
        }
        for each in best.values():
            if each.indicator in negative or (each.indicator in log and each.low <= 0):
                raise UsageError("best-conflicts", name=dataset.names[each.indicator])
        return Preparation(log, negative, tuple(best.values()), options.missing == "zero")

    def apply(self, dataset: Dataset, chunk: Chunk) -> tuple[Floats, Mask]:
        """The prepared values, and which rows are whole. A row with no value at all is never filled."""
        values = self.transformed(dataset, chunk)
        if chunk.extent and not chunk.extent.has_gaps:
            return values, np.ones(len(chunk), bool)
        gaps = np.isnan(chunk.values)
        if self.imputer:
            values = self.imputer.fill(values)
        return values, ~(np.all(gaps, axis=1) if self.imputer or self.zero else np.any(gaps, axis=1))

    def transformed(self, dataset: Dataset, chunk: Chunk) -> Floats:
        values = chunk.values
        if not (self.log or self.negative or self.best or self.zero):
            return values
        values = np.nan_to_num(values) if self.zero else values.copy(order="K")
        if len(low := np.argwhere(values[:, self.log] <= 0)):
            raise Error("log-not-positive", **dataset.cell(chunk, low[0][0], self.log[low[0][1]]))
        values[:, self.log] = np.log(values[:, self.log])
        values[:, self.negative] *= -1
        for each in self.best:
            bounds = np.log([each.low, each.high]) if each.indicator in self.log else (each.low, each.high)
            values[:, each.indicator] = -np.abs(values[:, each.indicator] - values[:, each.indicator].clip(*bounds))
        return values

    def undo(self, values: Floats) -> Floats:
        """Back to the sheet's units. A distance from the best value cannot be undone, and stays."""
        values = values.copy()
        values[:, [*self.negative, *(each.indicator for each in self.best)]] *= -1
        logged = sorted({*self.log} - {each.indicator for each in self.best})
        with np.errstate(over="ignore"):
            values[:, logged] = np.exp(values[:, logged])
        return values

    def terms(self, names: tuple[str, ...]) -> list[str]:
        """What each indicator has become, apart from a change of sign."""
        terms = [f"ln({name})" if place in self.log else name for place, name in enumerate(names)]
        for each in self.best:
            spelling = "ln({:g})" if each.indicator in self.log else "{:g}"
            best = ":".join(map(spelling.format, dict.fromkeys((each.low, each.high))))
            terms[each.indicator] = f"distance({terms[each.indicator]}, {best})"
        return terms

    def rebuilt(self, names: tuple[str, ...]) -> list[str]:
        """The names of the columns that `undo` gives."""
        distances, terms = {each.indicator for each in self.best}, self.terms(names)
        return [terms[place] if place in distances else name for place, name in enumerate(names)]

    def titles(self, names: tuple[str, ...]) -> list[str]:
        """The names for people, who must see that a reversed indicator is not the sheet's column."""
        titles = [f"ln({name})" if place in self.log else name for place, name in enumerate(names)]
        for place in self.negative:
            titles[place] = say("reversed", name=titles[place])
        for each in self.best:
            titles[each.indicator] = say("closeness", name=titles[each.indicator])
        return titles


def _intervals(specs: tuple[str, ...]) -> Iterator[tuple[str, float, float]]:
    for spec in specs:
        for item in re.findall("[^=]*=[^,，]*[,，]?|.+", spec) or [spec]:
            column, _, bounds = item.rstrip(",，").rpartition("=")
            try:
                low, *rest = (float(bound) for bound in re.split("[:：]", bounds, maxsplit=1))
            except ValueError:
                raise UsageError("bad-best", value=item) from None
            high = rest[0] if rest else low
            if not column or not -LARGEST < low <= high < LARGEST:
                raise UsageError("best-backwards" if column and low > high else "bad-best", value=item)
            yield column, low, high


def usable(dataset: Dataset, preparation: Preparation) -> Iterator[tuple[Chunk, Floats, Mask]]:
    """Each chunk with its prepared values, and the rows that a fit can use."""
    for chunk in dataset.chunks():
        values, whole = preparation.apply(dataset, chunk)
        if (weights := weights_of(chunk)) is not None:
            if len(below := np.flatnonzero(weights < 0)):
                raise Error("negative-weight", **dataset.cell(chunk, below[0], "weights"))
            whole &= weights > 0
        yield chunk, values, whole


def used(dataset: Dataset, preparation: Preparation) -> Iterator[tuple[Chunk, Floats]]:
    """The rows that a fit uses."""
    for chunk, values, whole in usable(dataset, preparation):
        if whole.any():
            kept = chunk.take(whole)
            yield kept, kept.values if values is chunk.values else rows_where(whole, values)


def weights_of(chunk: Chunk) -> Floats | None:
    return chunk.side["weights"][:, 0] if "weights" in chunk.side else None
