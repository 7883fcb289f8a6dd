"""Some rows of a dataset."""

from __future__ import annotations

import pickle
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from pcacli.arrays import Array, Extent, Floats, Indices, Mask, Texts, rows_where


class Side(Mapping[str, Array]):
    """Columns by option, each read when it is asked for."""

    def __init__(self, readers: Mapping[str, Callable[[], Array]]) -> None:
        self._readers, self._read = readers, dict[str, Array]()

    def __getitem__(self, option: str) -> Array:
        if option not in self._read:
            self._read[option] = self._readers[option]()
        return self._read[option]

    def __contains__(self, option: object) -> bool:
        return option in self._readers

    def __iter__(self) -> Iterator[str]:
        return iter(self._readers)

    def __len__(self) -> int:
        return len(self._readers)


class Chunk:
    """The indicators' values in some rows, with what names those rows and what travels beside them."""

    def __init__(
        self,
        file: int,
        rows: Indices,
        values: Floats,
        side: Mapping[str, Array],
        read_labels: Callable[[], list[Texts]],
        extent: Extent | None = None,
        may_have_gaps: bool = True,
    ) -> None:
        self.file = file  # which of the stacked inputs
        self.rows = rows  # sheet row numbers
        self.values = values  # NaN for gaps; they may be the user's own array, so never write to them
        self.side = side  # by option: numbers for --weights, --target and --extra, texts for the rest
        self.read_labels = read_labels  # one array a label column; most passes never ask
        self.extent = extent  # of the values, where it is known already
        self.may_have_gaps = may_have_gaps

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

        def of_side(option: str) -> Array:
            return self.side[option][which]

        def labels() -> list[Texts]:
            return [column[which] for column in self.read_labels()]

        side = Side({option: partial(of_side, option) for option in self.side})
        values = rows_where(which, self.values)
        return Chunk(self.file, self.rows[which], values, side, labels, None, self.may_have_gaps)

    def __reduce__(self) -> tuple[Any, ...]:
        """Texts are packed apart, so that a pass that does not ask for them does not unpack them."""
        side = Side({option: _packed(column) for option, column in self.side.items()})
        labels = _packed(self.read_labels())
        return Chunk, (self.file, self.rows, self.values, side, labels, self.extent, self.may_have_gaps)


def _packed(value: object) -> Callable[[], Any]:
    return partial(pickle.loads, pickle.dumps(value))
