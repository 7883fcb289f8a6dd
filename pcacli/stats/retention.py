"""These rules choose how many components to keep. Each takes all p eigenvalues, and may keep none."""

from __future__ import annotations

import numpy as np

from pcacli.arrays import Floats, Mask
from pcacli.stats.eigen import TIE

MAX_DRAWS, MIN_DRAWS = 1000, 20
WORK_FOR_DRAWS = 3e8
MAX_EXACT_DRAW_CELLS = 500_000


def by_share(values: Floats, share: float) -> int:
    return int(np.argmax(np.cumsum(values) >= (share - 1e-12) * values.sum())) + 1


def by_kaiser(values: Floats) -> int:
    return _count_leading(values > values.mean() * (1 + TIE))


def by_broken_stick(values: Floats) -> int:
    pieces = np.cumsum(1 / np.arange(len(values), 0, -1))[::-1]
    return _count_leading(values > pieces * values.mean())


def by_parallel(values: Floats, thresholds: Floats) -> int:
    return _count_leading(values[: len(thresholds)] > thresholds)


def by_noise_edge(values: Floats, n_samples: int) -> int:
    """Count the eigenvalues above the largest that noise as strong as the later ones would give (Marchenko–Pastur)."""
    later = np.cumsum(values[::-1])[::-1] / np.arange(len(values), 0, -1)
    return _count_leading(values > later * (1 + np.sqrt(len(values) / (n_samples - 1))) ** 2)


def _count_leading(passes: Mask) -> int:
    return int(np.cumprod(passes).sum())


def parallel_thresholds(n_samples: int, variances: Floats, standardized: bool, seed: int) -> Floats:
    """Return Horn's thresholds, the 95th percentile of each eigenvalue of uncorrelated normal data."""
    rng = np.random.default_rng(seed)
    df, n_features = n_samples - 1, len(variances)
    side = min(df, n_features)
    # Past this size, the n×n side of wide noise is drawn directly.
    by_side = df < n_features and standardized and df * n_features > MAX_EXACT_DRAW_CELLS
    work = side * side * (side if by_side else n_features)

    def draw() -> Floats:
        if by_side:
            values = np.linalg.svd(_wishart_root(rng, side, n_features), compute_uv=False) ** 2
            # Columns of one length spread the eigenvalues less than a Wishart matrix does, by this factor.
            return np.asarray(
                n_features / side * (1 + (values / values.mean() - 1) * np.sqrt(side / (side + 2))), float
            )
        root = _wishart_root(rng, n_features, df) if df >= n_features else rng.normal(size=(df, n_features))
        root *= 1 / np.linalg.norm(root, axis=0) if standardized else np.sqrt(variances / df)
        return np.asarray(np.linalg.eigvalsh(root @ root.T)[::-1], float)

    draws = int(np.clip(WORK_FOR_DRAWS / work, MIN_DRAWS, MAX_DRAWS))
    thresholds: Floats = np.quantile([draw() for _ in range(draws)], 0.95, axis=0)
    return thresholds


def _wishart_root(rng: np.random.Generator, side: int, df: int) -> Floats:
    """Draw R so that RᵀR is distributed as the cross-products of `df` rows of noise (Bartlett's decomposition)."""
    root = np.triu(rng.normal(size=(side, side)), 1)
    np.fill_diagonal(root, np.sqrt(rng.chisquare(df - np.arange(side))))
    return root
