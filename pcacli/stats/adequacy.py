"""The Kaiser–Meyer–Olkin measure and Bartlett's test say whether a correlation matrix suits PCA."""

import math
from typing import NamedTuple

import numpy as np

from pcacli.arrays import Floats, Indices, ratio

SINGULAR = 1e-12
_MIN_NULL_ENTRY = 1e-3  # Rounding in the data leaves smaller entries in a null vector.


class Adequacy(NamedTuple):
    """It holds both results. They are NaN for a singular matrix."""

    kmo: float
    msa: Floats
    chi2: float
    df: int
    dependent: Indices  # the indicators that take part in an exact linear relation

    @property
    def p(self) -> float:
        return chi_square_tail(self.chi2, self.df)


def chi_square_tail(value: float, df: int) -> float:
    """Sum the finite series (Abramowitz and Stegun, 26.4.4–5), because importing SciPy would slow every report."""
    if not value > 0:
        return 1.0 if value == 0 else np.nan
    half, offset = value / 2, df % 2 / 2
    powers = np.arange(df // 2) + offset
    log_factorials = math.lgamma(offset + 1) + np.cumsum(np.log(powers.clip(1)))
    series = float(np.exp(powers * math.log(half) - half - log_factorials).sum())
    return min(1.0, series + (math.erfc(math.sqrt(half)) if offset else 0))


def adequacy(correlation: Floats, n_samples: int) -> Adequacy:
    n_features = len(correlation)
    df = n_features * (n_features - 1) // 2
    values, vectors = np.linalg.eigh(correlation)
    null = values <= SINGULAR * values[-1]
    dependent = np.flatnonzero(np.linalg.norm(vectors[:, null], axis=1) > _MIN_NULL_ENTRY)
    if null.any() or n_samples <= n_features:
        return Adequacy(np.nan, np.full(n_features, np.nan), np.nan, df, dependent)
    inverse = vectors / values @ vectors.T
    partial = inverse / np.sqrt(np.outer(inverse.diagonal(), inverse.diagonal()))
    plain, controlled = (np.sum((matrix * (1 - np.eye(n_features))) ** 2, axis=0) for matrix in (correlation, partial))
    chi2 = max(0.0, -(n_samples - 1 - (2 * n_features + 5) / 6) * float(np.log(values).sum()))
    kmo = float(ratio(plain.sum(), plain.sum() + controlled.sum(), np.nan))
    return Adequacy(kmo, ratio(plain, plain + controlled, np.nan), chi2, df, dependent)


def correlation_significance(correlation: Floats, n_samples: int) -> Floats:
    """Return one-tailed p-values, as SPSS prints them. The diagonal is NaN."""
    from scipy.special import betainc

    result: Floats = betainc((n_samples - 2) / 2, 0.5, (1 - correlation**2).clip(0, 1)) / 2
    np.fill_diagonal(result, np.nan)
    return result
