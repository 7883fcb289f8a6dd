"""This module finds the eigensystem of a correlation or covariance matrix, the same on every machine."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from pcacli.arrays import ROUNDING, Floats, Indices, ratio
from pcacli.stats.moments import Moments

TIE = 1e-9
_CELLS_PER_BLOCK = 400_000


class Eigensystem:
    """It holds the eigenvalues and eigenvectors of a p×p matrix."""

    def __init__(self, values: Floats, columns: Floats, n_features: int) -> None:
        self._columns = columns
        self.count = columns.shape[1]  # This counts the eigenvectors, and is at least the rank.
        self.values = np.pad(values, (0, n_features - len(values)))  # There are p of them, in falling order.
        self.rank = int(np.count_nonzero(values))
        self._break_ties(values[: self.count])

    def vectors(self, count: int | None = None) -> Floats:
        """Return the first eigenvectors, one in each column."""
        return self._to_features(self._columns[:, :count])

    def project(self, rows: Floats, count: int) -> Floats:
        """Return `rows @ vectors(count)`."""
        return rows @ self._columns[:, :count]

    def _to_features(self, columns: Floats) -> Floats:
        return columns

    def _break_ties(self, values: Floats) -> None:
        """Any basis fits equal eigenvalues, so pick the one that leans most on the first indicators."""
        edges = np.flatnonzero(np.r_[True, values[1:] < values[:-1] * (1 - 1e-12), True])
        lean = 1 / np.sqrt(np.arange(1, len(self.values) + 1))
        for start, stop in pairwise(edges):
            if stop - start > 1:
                basis = self._to_features(tied := self._columns[:, start:stop])
                tied[:] = tied @ np.linalg.eigh(basis.T * lean @ basis)[1][:, ::-1]


class _DualEigensystem(Eigensystem):
    """It is found from the n×n matrix. An eigenvector is a mixture of the rows, and is formed only on demand."""

    def __init__(self, moments: Moments, scale: Floats) -> None:
        self._roots, self._scale = moments.roots or (np.zeros((1, len(scale))),), scale
        gram = sum(block @ block.T for _, block in self._column_blocks())
        values, sides = _sorted_eigh(np.asarray(gram), moments.count - 1)
        rank = np.count_nonzero(values)
        super().__init__(values, sides[:, :rank] / np.sqrt(values[:rank]), len(scale))

    def _column_blocks(self) -> Iterator[tuple[slice, Floats]]:
        """Yield the scaled rows some columns at a time, which spares a copy of them all."""
        step = max(1000, _CELLS_PER_BLOCK // sum(map(len, self._roots)))
        for columns in (slice(start, start + step) for start in range(0, len(self._scale), step)):
            block = np.vstack([root[:, columns] for root in self._roots])
            yield columns, np.divide(block, self._scale[columns], out=block)

    def project(self, rows: Floats, count: int) -> Floats:
        products = sum(rows[:, columns] @ block.T for columns, block in self._column_blocks())
        return super().project(np.asarray(products), count)

    def _to_features(self, columns: Floats) -> Floats:
        return np.vstack([block.T @ columns for _, block in self._column_blocks()])


def decompose(moments: Moments, scale: Floats, ddof: int, complete: bool = False) -> Eigensystem:
    """Decompose the smaller of the p×p and n×n sides. `complete` asks for the null eigenvectors too."""
    divisor = moments.divisor(ddof)
    if moments.square is not None or complete:
        return decompose_matrix(moments.cross / divisor / np.outer(scale, scale), moments.count - 1)
    return _DualEigensystem(moments, scale * np.sqrt(divisor))


def decompose_matrix(matrix: Floats, max_rank: int) -> Eigensystem:
    return Eigensystem(*_sorted_eigh(matrix, max_rank), len(matrix))


def decompose_in_blocks(matrix: Floats, basis: Floats, n_first: int) -> tuple[Floats, Floats]:
    """Diagonalize a matrix within the span of the first columns of an orthonormal basis, and within the rest."""
    values, vectors = [], []
    for block in np.hsplit(basis, [n_first]):
        own_values, turn = np.linalg.eigh(block.T @ matrix @ block)
        values.append(own_values[::-1])
        vectors.append(block @ turn[:, ::-1])
    all_values = np.concatenate(values)
    return np.where(all_values > ROUNDING * np.trace(matrix), all_values, 0), np.hstack(vectors)


def _sorted_eigh(matrix: Floats, max_rank: int) -> tuple[Floats, Floats]:
    values, vectors = np.linalg.eigh(matrix)
    values, vectors = values[::-1].copy(), vectors[:, ::-1].copy()
    values[values <= ROUNDING * np.sqrt(len(values)) * values.max(initial=0)] = 0
    values[max_rank:] = 0
    return values, vectors


def signs(vectors: Floats, rule: str, positive: Sequence[int] = ()) -> Floats:
    """Return the factor, 1 or −1, that signs each column by the rule `sum` or `largest`.

    The first columns are instead made positive in the rows that `positive` gives.
    """
    sums = vectors.sum(axis=0) if rule == "sum" else np.zeros(vectors.shape[1])
    lengths = np.sqrt(len(vectors) * np.einsum("ij,ij->j", vectors, vectors))
    for column in np.flatnonzero(np.abs(sums) <= TIE * lengths):
        sizes = np.abs(vectors[:, column])
        sums[column] = vectors[np.argmax(sizes >= sizes.max() * (1 - TIE)), column]
    for index, row in enumerate(positive):
        if abs(vectors[row, index]) > TIE:
            sums[index] = vectors[row, index]
    return np.where(sums < 0, -1.0, 1.0)


def sign_margins(vectors: Floats, rule: str) -> Floats:
    """Return how firmly the rule keeps each sign, from 1 through 0 (a tie) to −1 (it would reverse the column)."""
    if rule == "sum":
        return ratio(vectors.sum(axis=0), np.abs(vectors).sum(axis=0))
    up, down = vectors.max(axis=0).clip(0), (-vectors).max(axis=0).clip(0)
    return ratio(up - down, np.maximum(up, down))


def align(reference: Floats, vectors: Floats) -> tuple[Indices, Floats]:
    """Return which vector matches each reference vector, and with which sign. The closest pair is matched first."""
    products = reference.T @ vectors
    free = np.abs(products)
    order = np.zeros(reference.shape[1], np.intp)
    for _ in order:
        row, column = np.unravel_index(np.argmax(free), free.shape)
        order[row] = column
        free[row, :] = free[:, column] = -1
    return order, np.where(products[np.arange(len(order)), order] < 0, -1.0, 1.0)
