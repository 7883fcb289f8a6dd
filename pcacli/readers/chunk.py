"""Some rows of a dataset."""

from __future__ import annotations

import pickle
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from pcacli.arrays import Array, Extent, Floats, Indices, Mask, Texts, rows_where


@dataclass(frozen=True)
class Chunk:
    file: int  # which of the stacked inputs
    rows: Indices  # sheet row numbers
    values: Floats  # the indicators, with NaN for gaps
    side: Mapping[str, Array]  # by option: numbers for --weights, --target and --extra, texts for the rest
    read_labels: Callable[[], list[Texts]]  # one array a label column; most passes never ask
    extent: Extent | None = None  # of the values, where it is known already

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def labels(self) -> Texts:
        first, *others = self.read_labels() or [self.rows.astype(str).astype(object)]
        for column in others:
            first = first + " " + column
        return first

    def take(self, which: Mask) -> Chunk:
        if which.all():
            return self
        side = {option: column[which] for option, column in self.side.items()}
        values = rows_where(which, self.values)
        return Chunk(self.file, self.rows[which], values, side, lambda: [each[which] for each in self.read_labels()])

    def __reduce__(self) -> tuple[object, ...]:
        """The labels are packed apart, so that a pass that does not ask for them does not unpack them."""
        labels = partial(pickle.loads, pickle.dumps(self.read_labels()))
        return Chunk, (self.file, self.rows, self.values, self.side, labels, self.extent)
