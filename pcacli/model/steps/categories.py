"""--categorical adds a 0/1 indicator for each level of a column of categories."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Self

import numpy as np

from pcacli.arrays import Floats, Mask
from pcacli.dataset.chunk import Chunk
from pcacli.dataset.reader import Dataset
from pcacli.errors import Error
from pcacli.i18n import Message, natural_key, phrase
from pcacli.model.steps.step import Indicator, Sample, Step, require
from pcacli.options import FitOptions

MAX_CATEGORIES = 200  # A column with more levels holds names, not categories.


class Categories(Step):
    """The levels' indicators follow the others. A gap or an unseen level makes all of its column's levels NaN."""

    key = "categorical"
    formula = r"z = \frac{d − q}{\sqrt{q}}"

    def __init__(self, levels: Mapping[str, Sequence[str]]) -> None:
        self.levels = levels  # by column

    @classmethod
    def from_options(cls, options: FitOptions, sample: Sample) -> Self | None:
        if not options.categorical:
            return None
        dataset = sample.dataset
        dataset.verify()
        seen = {name: set[str]() for name in dataset.side_names["categorical"]}
        for part in sample.usable():
            texts = part.chunk.side["categorical"]
            for (name, levels), column in zip(seen.items(), texts[(texts != "").all(axis=1)].T, strict=True):
                levels.update(column.tolist())
                if len(levels) > MAX_CATEGORIES:
                    raise Error("too-many-levels", file=dataset.name, column=name, most=MAX_CATEGORIES)
        for name, levels in seen.items():
            if len(levels) < 2:
                raise Error("one-level", file=dataset.name, column=name)
        return cls({name: sorted(levels, key=natural_key) for name, levels in seen.items()})

    @classmethod
    def from_record(cls, record: Mapping[str, Any], n_features: int) -> Self:
        levels = dict(record["levels"])
        require(all(type(level) is str for names in levels.values() for level in names), "levels")
        return cls(levels)

    def bind(self, sample: Sample) -> Self:
        if "categorical" not in sample.dataset.side_names:
            raise Error("no-categories", file=sample.dataset.name, names=list(self.levels))
        return self

    def apply(self, values: Floats, chunk: Chunk, dataset: Dataset) -> Floats:
        blocks = [values]
        for levels, texts in zip(self.levels.values(), chunk.side["categorical"].T, strict=True):
            codes = {level: code for code, level in enumerate(levels)}
            rows = np.vstack([np.eye(len(levels)), np.full(len(levels), np.nan)])
            blocks.append(rows[[codes.get(text, -1) for text in texts.tolist()]])
        return np.hstack(blocks)

    def unseen(self, chunk: Chunk) -> Iterator[str]:
        for (name, levels), texts in zip(self.levels.items(), chunk.side["categorical"].T, strict=True):
            yield from (f"{name}={text}" for text in sorted({*texts.tolist()} - {"", *levels}))

    def undo(self, values: Floats, undoable: Mask) -> Floats:
        return values[:, : -sum(map(len, self.levels.values()))]

    def rename_columns(self, indicators: list[Indicator]) -> list[Indicator]:
        names = [f"{column}={level}" for column, levels in self.levels.items() for level in levels]
        return [*indicators, *(Indicator(name, None, name) for name in names)]

    def details(self, names: Sequence[Message]) -> dict[str, object]:
        cited = [phrase("step.levels", name=name, count=len(levels)) for name, levels in self.levels.items()]
        return {"names": cited, "count": len(cited)}

    @property
    def relations(self) -> int:
        return len(self.levels)
