"""Rules for how many components to keep. Each takes all p eigenvalues and may keep none."""

from __future__ import annotations

import numpy as np

from pcacli.arrays import Floats, Mask
from pcacli.stats.eigen import TIE

MOST_DRAWS, FEWEST_DRAWS = 1000, 20
WORK_FOR_DRAWS = 3e8
LARGEST_EXACT_DRAW = 500_000


def by_share(values: Floats, share: float) -> int:
    return int(np.argmax(np.cumsum(values) >= (share - 1e-12) * values.sum())) + 1


def by_kaiser(values: Floats) -> int:
    return _leading(values > values.mean() * (1 + TIE))


def by_broken_stick(values: Floats) -> int:
    pieces = np.cumsum(1 / np.arange(len(values), 0, -1))[::-1]
    return _leading(values > pieces * values.mean())


def by_parallel(values: Floats, thresholds: Floats) -> int:
    return _leading(values[: len(thresholds)] > thresholds)


def by_noise_edge(values: Floats, rows: int) -> int:
    """Those above the largest that noise as strong as the later ones would give (Marchenko and Pastur)."""
    later = np.cumsum(values[::-1])[::-1] / np.arange(len(values), 0, -1)
    return _leading(values > later * (1 + np.sqrt(len(values) / (rows - 1))) ** 2)


def _leading(passes: Mask) -> int:
    return int(np.cumprod(passes).sum())


def parallel_thresholds(rows: int, variances: Floats, standardized: bool, seed: int) -> Floats:
    """Horn's thresholds: the 95th percentile of each eigenvalue of uncorrelated normal data."""
    random = np.random.default_rng(seed)
    freedom, width = rows - 1, len(variances)
    side = min(freedom, width)
    # Past this size, the n×n side of wide noise is drawn directly.
    by_side = freedom < width and standardized and freedom * width > LARGEST_EXACT_DRAW
    work = side * side * (side if by_side else width)

    def draw() -> Floats:
        if by_side:
            values = np.linalg.svd(_wishart_root(random, side, width), compute_uv=False) ** 2
            # Columns of one length spread the eigenvalues less than a Wishart matrix does, by this factor.
            return np.asarray(width / side * (1 + (values / values.mean() - 1) * np.sqrt(side / (side + 2))), float)
        root = _wishart_root(random, width, freedom) if freedom >= width else random.normal(size=(freedom, width))
        root *= 1 / np.linalg.norm(root, axis=0) if standardized else np.sqrt(variances / freedom)
        return np.asarray(np.linalg.eigvalsh(root @ root.T)[::-1], float)

    draws = int(np.clip(WORK_FOR_DRAWS / work, FEWEST_DRAWS, MOST_DRAWS))
    thresholds: Floats = np.quantile([draw() for _ in range(draws)], 0.95, axis=0)
    return thresholds


def _wishart_root(random: np.random.Generator, side: int, freedom: int) -> Floats:
    """Bartlett's decomposition: RᵀR is distributed as the cross-products of `freedom` rows of noise."""
    root = np.triu(random.normal(size=(side, side)), 1)
    np.fill_diagonal(root, np.sqrt(random.chisquare(freedom - np.arange(side))))
    return root
