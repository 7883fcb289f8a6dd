"""Regularised PCA imputation (Josse and Husson, 2012)."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from pcacli.arrays import Floats
from pcacli.stats.eigen import Eigensystem

ROWS_AT_ONCE_BUDGET = 2_000_000


@dataclass(frozen=True)
class Imputer:
    """Fills a gap with `centre`, plus what the row's other values say of it along the `factors`."""

    centre: Floats
    scale: Floats
    factors: Floats  # p × rank, in units of the noise's standard deviation
    noise: float

    @staticmethod
    def constant(centre: Floats) -> Imputer:
        return Imputer(centre, np.ones_like(centre), np.empty((len(centre), 0)), 1.0)

    @staticmethod
    def low_rank(centre: Floats, scale: Floats, system: Eigensystem, rank: int, rows: int) -> Imputer:
        values = system.values[: rows - 1]
        # The residual variance of a cell, over the degrees of freedom that the fit leaves.
        noise = values[rank:].sum() * (rows - 1) / ((rows - 1 - rank) * (len(centre) - rank))
        noise = max(float(noise), 1e-9 * float(values[0]))
        factors = system.vectors(rank) * np.sqrt((values[:rank] / noise - 1).clip(0))
        return Imputer(centre, scale, factors, noise)

    def fill(self, rows: Floats) -> Floats:
        gaps = np.isnan(rows)
        filled = np.where(gaps, self.centre, rows)
        if self.factors.size:
            holed = np.flatnonzero(gaps.any(axis=1))
            for part in np.array_split(holed, len(holed) * self.factors.size // ROWS_AT_ONCE_BUDGET + 1):
                filled[part] += gaps[part] * self._expected((filled[part] - self.centre) / self.scale, ~gaps[part])
        return filled

    def _expected(self, standard: Floats, known: np.ndarray) -> Floats:
        """Where refilling a row from its shrunken reconstruction would converge, found in one solve."""
        precision = (known[:, None, :] * self.factors.T) @ self.factors + np.eye(self.factors.shape[1])
        scores = np.linalg.solve(precision, (standard @ self.factors)[:, :, None])[:, :, 0]
        return scores @ self.factors.T * self.scale
