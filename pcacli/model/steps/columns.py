"""Steps that change some columns, each value on its own."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, Self

import numpy as np

from pcacli.arrays import Extent, Floats, Mask
from pcacli.dataset.chunk import Chunk
from pcacli.dataset.reader import Dataset
from pcacli.errors import Error, UsageError
from pcacli.i18n import Message, phrase
from pcacli.io.limits import LARGEST
from pcacli.model.steps.step import Indicator, Sample, Step, require, restored_numbers, restored_places
from pcacli.options import FitOptions, flag


class _OfColumns(Step):
    """Its key is also the option that names its columns."""

    def __init__(self, columns: tuple[int, ...]) -> None:
        self.columns = columns

    @classmethod
    def asked(cls, options: FitOptions, sample: Sample) -> Self | None:
        specs = getattr(options, cls.key)
        return cls(sample.places(specs, flag(cls.key))) if specs else None

    @classmethod
    def restored(cls, record: Mapping[str, Any], width: int) -> Self:
        return cls(restored_places(record["columns"], width))

    def column_options(self, names: Sequence[str]) -> dict[str, Sequence[str]]:
        return {self.key: [names[column] for column in self.columns]}

    def forward(self, values: Floats) -> Floats:
        raise NotImplementedError

    def backward(self, values: Floats) -> Floats:
        return self.forward(values)

    def renamed(self, indicator: Indicator, place: int) -> Indicator:
        raise NotImplementedError

    def apply(self, values: Floats, chunk: Chunk, dataset: Dataset) -> Floats:
        values[:, self.columns] = self.forward(values[:, self.columns])
        return values

    def undo(self, values: Floats, undoable: Mask) -> Floats:
        own = values[:, self.columns]
        with np.errstate(over="ignore"):
            values[:, self.columns] = np.where(undoable[list(self.columns)], self.backward(own), own)
        return values

    def named(self, indicators: list[Indicator]) -> list[Indicator]:
        found = list(indicators)
        for place, column in enumerate(self.columns):
            renamed = self.renamed(found[column], place)
            found[column] = renamed._replace(marks=(*renamed.marks, f"prepared.{self.key}"))
        return found

    def details(self, names: Sequence[Message]) -> dict[str, object]:
        named = [names[column] for column in self.columns]
        return {"names": named if len(named) < len(names) else [phrase("step.all")], "count": len(named)}


class Reverse(_OfColumns):
    """Reverse-worded items, turned end for end on their scale."""

    key = "reverse"
    formula = r"y = x_{min} + x_{max} − x"

    def __init__(self, columns: tuple[int, ...], ends: Floats | None = None) -> None:
        super().__init__(columns)
        self.ends = np.zeros((2, len(columns))) if ends is None else ends

    @classmethod
    def asked(cls, options: FitOptions, sample: Sample) -> Self | None:
        if not options.reverse:
            return None
        columns, schema = sample.places(options.reverse, "--reverse"), sample.dataset.schema
        bounds = [each for part in sample.with_gaps() for each in Extent.of(part.values[:, columns])[:2]]
        ends = np.array(Extent.of(np.array(bounds).reshape(-1, len(columns)))[:2])
        # An item outside any battery has only its own answers to show its scale.
        scales = dict(zip(schema.items, schema.scales, strict=True))
        for place, column in enumerate(columns):
            ends[:, place] = scales.get(schema.indicators[column], ends[:, place])
        return cls(columns, ends)

    @classmethod
    def restored(cls, record: Mapping[str, Any], width: int) -> Self:
        columns = restored_places(record["columns"], width)
        return cls(columns, restored_numbers(record["ends"], 2, len(columns)))

    def forward(self, values: Floats) -> Floats:
        return np.asarray(self.ends.sum(axis=0) - values)

    def renamed(self, indicator: Indicator, place: int) -> Indicator:
        return indicator._replace(term=f"({self.ends[:, place].sum():g} − {indicator.term})")

    def details(self, names: Sequence[Message]) -> dict[str, object]:
        scales = dict.fromkeys(map(tuple, self.ends.T.tolist()))
        return super().details(names) | {"scales": [phrase("span", low=low, high=high) for low, high in scales]}


class Log(_OfColumns):
    """Natural logarithms."""

    key = "log"
    shift: ClassVar[int] = 0

    def forward(self, values: Floats) -> Floats:
        return np.log(values)

    def backward(self, values: Floats) -> Floats:
        return np.exp(values)

    def apply(self, values: Floats, chunk: Chunk, dataset: Dataset) -> Floats:
        if len(too_low := np.argwhere(values[:, self.columns] <= -self.shift)):
            row, column = too_low[0][0], self.columns[too_low[0][1]]
            raise Error(
                "log-of-zero" if values[row, column] == 0 else "log-of-negative",
                option=flag(self.key),
                **dataset.cell(chunk, row, column),
            )
        return super().apply(values, chunk, dataset)

    def renamed(self, indicator: Indicator, place: int) -> Indicator:
        return indicator._replace(term=f"ln({indicator.term})")


class Log1p(Log):
    """Logarithms of one more than the value, which may be zero."""

    key = "log1p"
    formula = "y = ln(1 + x)"
    shift = 1

    @classmethod
    def asked(cls, options: FitOptions, sample: Sample) -> Self | None:
        step = super().asked(options, sample)
        if step and (twice := {*step.columns} & {*sample.places(options.log, "--log")}):
            raise UsageError("column-twice", name=sample.dataset.names[min(twice)], first="--log", second="--log1p")
        return step

    def forward(self, values: Floats) -> Floats:
        return np.log1p(values)

    def backward(self, values: Floats) -> Floats:
        return np.expm1(values)

    def renamed(self, indicator: Indicator, place: int) -> Indicator:
        return indicator._replace(term=f"ln(1 + {indicator.term})")


class Negative(_OfColumns):
    """A change of sign, where less is better."""

    key = "negative"

    def forward(self, values: Floats) -> Floats:
        return -values

    def renamed(self, indicator: Indicator, place: int) -> Indicator:
        return indicator._replace(turned=True)


class Best(_OfColumns):
    """Minus the distance from a best value or interval."""

    key = "best"

    def __init__(self, columns: tuple[int, ...], stated: Floats | None = None, ends: Floats | None = None) -> None:
        super().__init__(columns)
        self.stated = np.zeros((2, len(columns))) if stated is None else stated  # the lows and highs as given
        self.ends = self.stated if ends is None else ends  # the same after any logarithm

    @classmethod
    def asked(cls, options: FitOptions, sample: Sample) -> Self | None:
        best = {
            column: (low, high)
            for spec, low, high in _intervals(options.best)
            for column in sample.places([spec], "--best")
        }
        if not best:
            return None
        stated = np.array(list(best.values())).T
        ends = stated.copy()
        for step in (each for each in sample.steps if isinstance(each, _OfColumns)):
            for place, column in enumerate(best):
                if column not in step.columns:
                    continue
                if not isinstance(step, Log) or stated[0, place] <= -step.shift:
                    raise UsageError("best-conflicts", name=sample.dataset.names[column], option=flag(step.key))
                ends[:, place] = step.forward(ends[:, place])
        return cls(tuple(best), stated, ends)

    @classmethod
    def restored(cls, record: Mapping[str, Any], width: int) -> Self:
        columns = restored_places(record["columns"], width)
        stated, ends = (restored_numbers(record[key], 2, len(columns)) for key in ("stated", "ends"))
        require((ends[0] <= ends[1]).all(), "best")
        return cls(columns, stated, ends)

    def column_options(self, names: Sequence[str]) -> dict[str, Sequence[str]]:
        intervals = zip(self.columns, *self.stated.tolist(), strict=True)
        return {self.key: [f"{names[column]}={low}:{high}" for column, low, high in intervals]}

    def forward(self, values: Floats) -> Floats:
        return np.asarray(-np.abs(values - values.clip(*self.ends)))

    def undo(self, values: Floats, undoable: Mask) -> Floats:
        values[:, self.columns] *= -1
        undoable[list(self.columns)] = False
        return values

    def renamed(self, indicator: Indicator, place: int) -> Indicator:
        bounds = [f"{each:g}" for each in dict.fromkeys(self.stated[:, place].tolist())]
        if (self.ends[:, place] != self.stated[:, place]).any():
            bounds = [indicator.term.replace(f"{indicator.name})", f"{each})") for each in bounds]
        return indicator._replace(term=f"distance({indicator.term}, {':'.join(bounds)})", turned=True, is_distance=True)

    def details(self, names: Sequence[Message]) -> dict[str, object]:
        bests = [
            phrase("span", low=low, high=high) if low < high else f"{low:g}" for low, high in self.stated.T.tolist()
        ]
        cited = [
            phrase("cited", name=names[column], value=best) for column, best in zip(self.columns, bests, strict=True)
        ]
        return {"names": cited, "count": len(cited)}


def _intervals(specs: Sequence[str]) -> Iterator[tuple[str, float, float]]:
    """`pH=6.5:7.5,age=30` as each column with its low and high."""
    for spec in specs:
        for item in re.findall("[^=]*=[^,，]*[,，]?|.+", spec) or [spec]:
            column, _, bounds = item.rstrip(",，").rpartition("=")
            try:
                low, *rest = (float(bound) for bound in re.split("[:：]", bounds, maxsplit=1))
            except ValueError:
                raise UsageError("bad-best", value=item) from None
            high = rest[0] if rest else low
            if column and low > high:
                raise UsageError("best-backwards", value=item)
            if not (column and -LARGEST < low <= high < LARGEST):
                raise UsageError("bad-best", value=item)
            yield column, low, high
