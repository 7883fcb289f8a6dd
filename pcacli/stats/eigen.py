"""The eigensystem of a correlation or covariance matrix, the same on every machine."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from pcacli.arrays import Floats, ratio
from pcacli.stats.moments import ROUNDING, Moments

TIE = 1e-9
_CELLS_IN_A_SLAB = 400_000


class Eigensystem:
    """The eigenvalues and eigenvectors of a p×p matrix."""

    def __init__(self, values: Floats, columns: Floats, width: int) -> None:
        self._columns = columns
        self.count = columns.shape[1]  # of eigenvectors: at least the rank
        self.values = np.pad(values, (0, width - len(values)))  # all p, in falling order
        self._untie(values[: self.count])

    def vectors(self, count: int | None = None) -> Floats:
        """The first eigenvectors, a column each."""
        return self._expanded(self._columns[:, :count])

    def project(self, rows: Floats, count: int) -> Floats:
        """`rows @ vectors(count)`."""
        return rows @ self._columns[:, :count]

    def _expanded(self, columns: Floats) -> Floats:
        return columns

    def _untie(self, values: Floats) -> None:
        """Any basis fits equal eigenvalues, so pick the one that leans most on the first indicators."""
        edges = np.flatnonzero(np.r_[True, values[1:] < values[:-1] * (1 - 1e-12), True])
        lean = 1 / np.sqrt(np.arange(1, len(self.values) + 1))
        for start, stop in pairwise(edges):
            if stop - start > 1:
                basis = self._expanded(tied := self._columns[:, start:stop])
                tied[:] = tied @ np.linalg.eigh(basis.T * lean @ basis)[1][:, ::-1]


class _OfWideRows(Eigensystem):
    """Found on the n×n side. An eigenvector is a mixture of the rows, and is formed only when it is asked for."""

    def __init__(self, moments: Moments, scale: Floats) -> None:
        self._roots, self._scale = moments.roots or (np.zeros((1, len(scale))),), scale
        values, sides = _falling(np.asarray(sum(slab @ slab.T for _, slab in self._slabs())), moments.count - 1)
        rank = np.count_nonzero(values)
        super().__init__(values, sides[:, :rank] / np.sqrt(values[:rank]), len(scale))

    def _slabs(self) -> Iterator[tuple[slice, Floats]]:
        """The scaled rows, some columns at a time, which spares a copy of them all."""
        step = max(1000, _CELLS_IN_A_SLAB // sum(map(len, self._roots)))
        for columns in (slice(start, start + step) for start in range(0, len(self._scale), step)):
            slab = np.vstack([root[:, columns] for root in self._roots])
            yield columns, np.divide(slab, self._scale[columns], out=slab)

    def project(self, rows: Floats, count: int) -> Floats:
        return super().project(np.asarray(sum(rows[:, columns] @ slab.T for columns, slab in self._slabs())), count)

    def _expanded(self, columns: Floats) -> Floats:
        return np.vstack([slab.T @ columns for _, slab in self._slabs()])


def decompose(moments: Moments, scale: Floats, ddof: int, complete: bool = False) -> Eigensystem:
    """Decompose the smaller of the p×p and n×n sides. `complete` asks for the null eigenvectors too."""
    divisor = moments.divisor(ddof)
    if moments.square is not None or complete:
        return decompose_matrix(moments.cross / divisor / np.outer(scale, scale), moments.count - 1)
    return _OfWideRows(moments, scale * np.sqrt(divisor))


def decompose_matrix(matrix: Floats, most_rank: int) -> Eigensystem:
    return Eigensystem(*_falling(matrix, most_rank), len(matrix))


def decompose_in_blocks(matrix: Floats, basis: Floats, n_first: int) -> tuple[Floats, Floats]:
    """Diagonalize a matrix within the span of the first columns of an orthonormal basis, and within the rest."""
    values, vectors = [], []
    for block in np.hsplit(basis, [n_first]):
        own_values, turn = np.linalg.eigh(block.T @ matrix @ block)
        values.append(own_values[::-1])
        vectors.append(block @ turn[:, ::-1])
    all_values = np.concatenate(values)
    return np.where(all_values > ROUNDING * np.trace(matrix), all_values, 0), np.hstack(vectors)


def _falling(matrix: Floats, most_rank: int) -> tuple[Floats, Floats]:
    values, vectors = np.linalg.eigh(matrix)
    values, vectors = values[::-1].copy(), vectors[:, ::-1].copy()
    values[values <= ROUNDING * np.sqrt(len(values)) * values.max(initial=0)] = 0
    values[most_rank:] = 0
    return values, vectors


def signs(vectors: Floats, rule: str, positive: Sequence[int] = ()) -> Floats:
    """The factor, 1 or −1, that signs each column by the rule `sum` or `largest`.

    The first columns are instead made positive in the rows that `positive` gives.
    """
    sums = vectors.sum(axis=0) if rule == "sum" else np.zeros(vectors.shape[1])
    lengths = np.sqrt(len(vectors) * np.einsum("ij,ij->j", vectors, vectors))
    for column in np.flatnonzero(np.abs(sums) <= TIE * lengths):
        sizes = np.abs(vectors[:, column])
        sums[column] = vectors[np.argmax(sizes >= sizes.max() * (1 - TIE)), column]
    for place, row in enumerate(positive):
        if abs(vectors[row, place]) > TIE:
            sums[place] = vectors[row, place]
    return np.where(sums < 0, -1.0, 1.0)


def sign_margins(vectors: Floats, rule: str) -> Floats:
    """How firmly the rule keeps each sign, from 1 through 0 (a toss-up) to −1 (it would turn the column round)."""
    if rule == "sum":
        return ratio(vectors.sum(axis=0), np.abs(vectors).sum(axis=0))
    up, down = vectors.max(axis=0).clip(0), (-vectors).max(axis=0).clip(0)
    return ratio(up - down, np.maximum(up, down))
