"""These steps change or choose columns, and treat each row on its own."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, Self

import numpy as np

from pcacli.arrays import Extent, Floats, Mask, ratio
from pcacli.dataset.chunk import Chunk
from pcacli.dataset.reader import Dataset
from pcacli.errors import Error, UsageError
from pcacli.i18n import Message, phrase
from pcacli.io.size_limits import LARGEST
from pcacli.model.steps.step import Indicator, Sample, Step, read_indices, read_numbers, require
from pcacli.options import FitOptions, flag

_SIGNIFICANT_DIGITS = 12  # Then rounding does not choose between equal variances.


class _ColumnStep(Step):
    """Its key is also the name of the option that chooses its columns."""

    mark: ClassVar[str]  # the phrase that shows people what a column has become

    def __init__(self, columns: tuple[int, ...]) -> None:
        self.columns = columns

    @classmethod
    def from_options(cls, options: FitOptions, sample: Sample) -> Self | None:
        specs = getattr(options, cls.key)
        return cls(sample.column_indices(specs, flag(cls.key))) if specs else None

    @classmethod
    def from_record(cls, record: Mapping[str, Any], n_features: int) -> Self:
        return cls(read_indices(record["columns"], n_features))

    def column_options(self, names: Sequence[str]) -> dict[str, Sequence[str]]:
        return {self.key: [names[column] for column in self.columns]}

    def forward(self, values: Floats) -> Floats:
        raise NotImplementedError

    def backward(self, values: Floats) -> Floats:
        return self.forward(values)

    def rename_column(self, indicator: Indicator, index: int) -> Indicator:
        raise NotImplementedError

    def apply(self, values: Floats, chunk: Chunk, dataset: Dataset) -> Floats:
        values[:, self.columns] = self.forward(values[:, self.columns])
        return values

    def undo(self, values: Floats, undoable: Mask) -> Floats:
        own = values[:, self.columns]
        with np.errstate(over="ignore"):
            values[:, self.columns] = np.where(undoable[list(self.columns)], self.backward(own), own)
        return values

    def rename_columns(self, indicators: list[Indicator]) -> list[Indicator]:
        result = list(indicators)
        for index, column in enumerate(self.columns):
            renamed = self.rename_column(result[column], index)
            result[column] = renamed._replace(marks=(*renamed.marks, self.mark))
        return result

    def details(self, names: Sequence[Message]) -> dict[str, object]:
        chosen = [names[column] for column in self.columns]
        return {"names": chosen if len(chosen) < len(names) else [phrase("step.all")], "count": len(chosen)}


class Reverse(_ColumnStep):
    """It reverses the scoring of reverse-worded items on their scale."""

    key = "reverse"
    mark = "prepared.reverse"
    formula = r"y = x_{min} + x_{max} − x"

    def __init__(self, columns: tuple[int, ...], ends: Floats) -> None:
        super().__init__(columns)
        self.ends = ends

    @classmethod
    def from_options(cls, options: FitOptions, sample: Sample) -> Self | None:
        if not options.reverse:
            return None
        columns, schema = sample.column_indices(options.reverse, "--reverse"), sample.dataset.schema
        bounds = [bound for part in sample.rows_with_values() for bound in Extent.of(part.values[:, columns])[:2]]
        ends = np.array(Extent.of(np.array(bounds).reshape(-1, len(columns)))[:2])
        # An item outside any battery has only its own answers to show its scale.
        scales = dict(zip(schema.items, schema.scales, strict=True))
        for index, column in enumerate(columns):
            ends[:, index] = scales.get(schema.indicators[column], ends[:, index])
        return cls(columns, ends)

    @classmethod
    def from_record(cls, record: Mapping[str, Any], n_features: int) -> Self:
        columns = read_indices(record["columns"], n_features)
        return cls(columns, read_numbers(record["ends"], 2, len(columns)))

    def forward(self, values: Floats) -> Floats:
        return np.asarray(self.ends.sum(axis=0) - values)

    def rename_column(self, indicator: Indicator, index: int) -> Indicator:
        return indicator._replace(term=f"({self.ends[:, index].sum():g} − {indicator.term})")

    def details(self, names: Sequence[Message]) -> dict[str, object]:
        scales = dict.fromkeys(map(tuple, self.ends.T.tolist()))
        return super().details(names) | {"scales": [phrase("span", low=low, high=high) for low, high in scales]}


class Log(_ColumnStep):
    """It takes natural logarithms."""

    key = "log"
    mark = "prepared.log"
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

    def rename_column(self, indicator: Indicator, index: int) -> Indicator:
        return indicator._replace(term=f"ln({indicator.term})")


class Log1p(Log):
    """It takes the logarithm of one more than the value, which may therefore be zero."""

    key = "log1p"
    mark = "prepared.log1p"
    formula = "y = ln(1 + x)"
    shift = 1

    @classmethod
    def from_options(cls, options: FitOptions, sample: Sample) -> Self | None:
        step = super().from_options(options, sample)
        if step and (twice := {*step.columns} & {*sample.column_indices(options.log, "--log")}):
            raise UsageError("column-twice", name=sample.dataset.names[min(twice)], first="--log", second="--log1p")
        return step

    def forward(self, values: Floats) -> Floats:
        return np.log1p(values)

    def backward(self, values: Floats) -> Floats:
        return np.expm1(values)

    def rename_column(self, indicator: Indicator, index: int) -> Indicator:
        return indicator._replace(term=f"ln(1 + {indicator.term})")


class Negative(_ColumnStep):
    """It changes the sign of indicators for which less is better."""

    key = "negative"
    mark = "prepared.negative"

    def forward(self, values: Floats) -> Floats:
        return -values

    def rename_column(self, indicator: Indicator, index: int) -> Indicator:
        return indicator._replace(turned=True)


class Best(_ColumnStep):
    """It gives minus the distance from a best value or interval."""

    key = "best"
    mark = "prepared.best"

    def __init__(self, columns: tuple[int, ...], stated: Floats, ends: Floats) -> None:
        super().__init__(columns)
        self.stated = stated  # These are the lows and highs as the user gave them.
        self.ends = ends  # These are the same after any logarithm.

    @classmethod
    def from_options(cls, options: FitOptions, sample: Sample) -> Self | None:
        best = {
            column: (low, high)
            for spec, low, high in _parse_intervals(options.best)
            for column in sample.column_indices([spec], "--best")
        }
        if not best:
            return None
        stated = np.array(list(best.values())).T
        ends = stated.copy()
        for step in (earlier for earlier in sample.steps if isinstance(earlier, _ColumnStep)):
            for index, column in enumerate(best):
                if column not in step.columns:
                    continue
                if not isinstance(step, Log) or stated[0, index] <= -step.shift:
                    raise UsageError("best-conflicts", name=sample.dataset.names[column], option=flag(step.key))
                ends[:, index] = step.forward(ends[:, index])
        return cls(tuple(best), stated, ends)

    @classmethod
    def from_record(cls, record: Mapping[str, Any], n_features: int) -> Self:
        columns = read_indices(record["columns"], n_features)
        stated, ends = (read_numbers(record[key], 2, len(columns)) for key in ("stated", "ends"))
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

    def rename_column(self, indicator: Indicator, index: int) -> Indicator:
        bounds = [f"{bound:g}" for bound in dict.fromkeys(self.stated[:, index].tolist())]
        if (self.ends[:, index] != self.stated[:, index]).any():
            bounds = [indicator.term.replace(f"{indicator.name})", f"{bound})") for bound in bounds]
        return indicator._replace(term=f"distance({indicator.term}, {':'.join(bounds)})", turned=True, is_distance=True)

    def details(self, names: Sequence[Message]) -> dict[str, object]:
        bests = [
            phrase("span", low=low, high=high) if low < high else f"{low:g}" for low, high in self.stated.T.tolist()
        ]
        cited = [
            phrase("cited", name=names[column], value=best) for column, best in zip(self.columns, bests, strict=True)
        ]
        return {"names": cited, "count": len(cited)}


def _parse_intervals(specs: Sequence[str]) -> Iterator[tuple[str, float, float]]:
    """Read `pH=6.5:7.5,age=30`, and yield each column with its low and high."""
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


class Top(Step):
    """It keeps the columns of greatest variance, in the sheet's order. A tie goes to the first."""

    key = "top"
    learns = True

    def __init__(self, columns: tuple[int, ...], n_features: int) -> None:
        self.columns, self._n_features = columns, n_features

    @classmethod
    def from_options(cls, options: FitOptions, sample: Sample) -> Self | None:
        if not options.top:
            return None
        sample.dataset.verify()
        n_features = len(sample.dataset.names)
        return cls(tuple(range(options.top)), n_features).refit(sample) if options.top < n_features else None

    @classmethod
    def from_record(cls, record: Mapping[str, Any], n_features: int) -> Self:
        return cls(read_indices(record["columns"], n_features), n_features)

    def to_record(self) -> dict[str, Any]:
        return {"columns": self.columns}

    def refit(self, sample: Sample) -> Self:
        sums, squares = np.zeros((2, self._n_features))
        total, origin = 0.0, None
        for _, values, weights in sample.usable():
            origin = values[0] if origin is None else origin  # This keeps the digits of values near 1e9.
            offsets = values - origin
            weights = np.ones(len(values)) if weights is None else weights
            total, sums, squares = total + weights.sum(), sums + weights @ offsets, squares + weights @ offsets**2
        spreads = squares - ratio(sums**2, total)
        order = np.argsort(-ratio(spreads, spreads.max()).round(_SIGNIFICANT_DIGITS), kind="stable")
        return type(self)(tuple(sorted(order[: len(self.columns)].tolist())), self._n_features)

    def apply(self, values: Floats, chunk: Chunk, dataset: Dataset) -> Floats:
        return values[:, self.columns]

    def undo(self, values: Floats, undoable: Mask) -> Floats:
        spread = np.full((len(values), self._n_features), np.nan)
        spread[:, self.columns] = values
        return spread

    def rename_columns(self, indicators: list[Indicator]) -> list[Indicator]:
        return [indicators[column] for column in self.columns]

    def details(self, names: Sequence[Message]) -> dict[str, object]:
        return {"count": len(self.columns), "total": self._n_features}
