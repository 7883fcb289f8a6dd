"""Gaps are filled by regularised PCA (Josse and Husson, 2012)."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from pcacli.arrays import Floats, Mask
from pcacli.stats import retention
from pcacli.stats.eigen import Eigensystem

_CELLS_AT_ONCE = 2_000_000
_DEFAULT_SHARE = 0.8
_FEW_COMPONENTS = 10
_MIN_NOISE = 1e-9  # as a share of the first eigenvalue


def default_rank(values: Floats, rows: int) -> int:
    """Take the larger of Kaiser's and the 80% rule's counts. Past ten, take only what stands out from noise."""
    usual = max(1, retention.by_kaiser(values[: rows - 1]), retention.by_share(values, _DEFAULT_SHARE))
    return min(usual, max(_FEW_COMPONENTS, retention.by_noise_edge(values, rows)))


class Imputer(NamedTuple):
    """It fills a gap with `centre`, plus what the row's other values say of it along the `factors`."""

    centre: Floats
    scale: Floats
    factors: Floats  # p × rank, in units of the noise's standard deviation

    @staticmethod
    def constant(centre: Floats) -> Imputer:
        return Imputer(centre, np.ones_like(centre), np.empty((len(centre), 0)))

    @staticmethod
    def of_components(centre: Floats, scale: Floats, vectors: Floats, values: Floats, noise: float) -> Imputer:
        """Build an imputer for rows that vary by `values` along the `vectors`, and by `noise` in other directions."""
        noise = max(noise, _MIN_NOISE * float(values.max(initial=0)))
        return Imputer(centre, scale, vectors * np.sqrt((values / noise - 1).clip(0)))

    @staticmethod
    def low_rank(centre: Floats, scale: Floats, system: Eigensystem, rank: int, rows: int) -> Imputer:
        values = system.values[: rows - 1]
        # The residual variance of a cell, over the degrees of freedom that the fit leaves.
        noise = values[rank:].sum() * (rows - 1) / ((rows - 1 - rank) * (len(centre) - rank))
        return Imputer.of_components(centre, scale, system.vectors(rank), values[:rank], float(noise))

    def fill(self, rows: Floats) -> Floats:
        """Fill the gaps. A row with no value at all stays empty."""
        gaps = np.isnan(rows)
        gaps[gaps.all(axis=1)] = False
        filled = np.where(gaps, self.centre, rows)
        if self.factors.size:
            holed = np.flatnonzero(gaps.any(axis=1))
            for part in np.array_split(holed, len(holed) * self.factors.size // _CELLS_AT_ONCE + 1):
                expected = self._expected((filled[part] - self.centre) / self.scale, ~gaps[part])
                filled[part] += np.where(gaps[part], expected, 0)
        return filled

    def _expected(self, standard: Floats, known: Mask) -> Floats:
        """Return where refilling a row from its shrunken reconstruction would converge, by one linear solve."""
        n_features, rank = self.factors.shape
        if n_features * rank**2 <= _CELLS_AT_ONCE:  # Then one large product beats a small one for each row.
            squares = (self.factors[:, :, None] * self.factors[:, None, :]).reshape(n_features, -1)
            precision = (known @ squares).reshape(-1, rank, rank)
        else:
            precision = (known[:, None, :] * self.factors.T) @ self.factors
        scores = np.linalg.solve(precision + np.eye(rank), (standard @ self.factors)[:, :, None])[:, :, 0]
        return scores @ self.factors.T * self.scale
